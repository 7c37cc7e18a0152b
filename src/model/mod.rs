//! Plain data that the stages pass to one another. Nothing here does I/O.

pub mod campaign_report;
pub mod cause;
pub mod control;
pub mod diagnostic;
pub mod diff;
pub mod environment;
pub mod evaluation;
pub mod fact;
pub mod finding;
pub mod growth;
pub mod instability;
pub mod program;
pub mod project;
pub mod seed;
pub mod signature;
pub mod strength;
pub mod support;
pub mod upstream;
pub mod verdict;
pub mod withheld;
pub mod witness;

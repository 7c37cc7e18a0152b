//! The workspace and the other files that Pytifex reads and writes.

pub mod corpus;
pub mod files;
pub mod inputs;
pub mod panics;
pub mod rule_files;
pub mod runs;
pub mod seeds;
pub mod upstream;
pub mod workspace;

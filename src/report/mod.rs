//! Rendering for people. Nothing here decides anything.

pub mod campaign;
pub mod diff;
pub mod findings;
pub mod html;
mod markdown;
pub mod progress;
pub mod project;
pub mod scoreboard;
pub mod sites;
pub mod terminal;

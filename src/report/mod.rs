//! Rendering for people. Nothing here decides anything.

pub mod campaign;
pub mod findings;
pub mod html;
pub mod progress;
pub mod scoreboard;
pub mod sites;
pub mod terminal;

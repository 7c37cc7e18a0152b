//! How much CPU time a checker usually needs.

use super::driver;
use crate::model::diagnostic::Tool;

/// Rough seconds of CPU, for scheduling and for telling when a batch has gone on too long.
#[derive(Debug, Clone, Copy)]
pub struct Cost {
    /// For a run with nothing to check.
    pub start: f64,
    /// For a program of about 40 lines.
    pub program: f64,
}

/// How soon a checker answers on one program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// In about a tenth of a second.
    Quick,
    /// Within a second.
    Moderate,
    Slow,
}

impl Cost {
    pub fn of(tool: Tool) -> Self {
        driver(tool).cost()
    }

    pub fn pace(self) -> Pace {
        match self.start {
            ..0.25 => Pace::Quick,
            0.25..1.0 => Pace::Moderate,
            _ => Pace::Slow,
        }
    }

    /// The seconds that one more program adds to a run.
    pub fn of_text(self, text: &str) -> f64 {
        self.program * (0.3 + text.len() as f64 / 2000.0)
    }
}

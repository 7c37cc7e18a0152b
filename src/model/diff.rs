//! What `diff` found between two builds of one checker.

use std::collections::BTreeMap;

use serde::Serialize;

use super::diagnostic::Tool;
use super::evaluation::Skipped;
use super::support::Support;

#[derive(Debug, Serialize)]
pub struct BuildDiff {
    pub checker: Tool,
    /// As the user wrote it, such as `ty@1.5.0`.
    pub base: String,
    pub new: String,
    /// What `base`, `new` and each reference give as their version.
    pub versions: BTreeMap<String, String>,
    pub seed: u64,
    /// How many programs and files of projects both builds checked.
    pub checked: usize,
    /// The regressed first, then the undecided, then the fixed.
    pub changes: Vec<Change>,
    /// Changes that did not repeat. Their direction is `Undecided`.
    pub flaky: Vec<Change>,
    pub skipped: Vec<Skipped>,
}

/// The statements on which the builds differ in one way, shown by one of them.
#[derive(Debug, Clone, Serialize)]
pub struct Change {
    pub direction: Direction,
    pub effect: Effect,
    pub rule: Option<String>,
    /// The file in which that statement was met, or else the name of the program's generator.
    pub path: String,
    /// It was met in a generated program, which is in no file.
    pub generated: bool,
    /// In that file, or else in `program`. `None` for a crash or a hang.
    pub line: Option<u32>,
    pub program: String,
    /// In `program`, or in the supporting `file`.
    pub program_line: Option<u32>,
    pub file: Option<String>,
    pub support: Support,
    /// If not, `program` is the whole program, or the project's statement alone.
    pub reduced: bool,
    pub count: usize,
    /// What `base`, `new` and each reference say at the statement. Empty for one that accepts it.
    pub answers: BTreeMap<String, Vec<String>>,
    /// What proves one of the builds wrong.
    pub evidence: Option<String>,
    /// `new` is proved wrong here, under a rule that `base` lacks and that is more often proved right.
    pub outweighed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Regressed,
    Undecided,
    Fixed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    FailureAdded,
    FailureRemoved,
    ErrorAdded,
    ErrorRemoved,
    /// `reveal_type` gives another type.
    TypeChanged,
}

impl BuildDiff {
    pub fn with_direction(&self, direction: Direction) -> impl Iterator<Item = &Change> {
        self.changes
            .iter()
            .filter(move |it| it.direction == direction)
    }
}

//! What experiments on a reduced program showed about the cause of its fault.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// Features, and plainer parts of a program that signatures leave out, such as `union`.
pub type Constructs = BTreeSet<String>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    /// Results are compared only within one revision of the experiments.
    pub revision: u32,
    /// The id of the program on which they ran.
    pub program_id: String,
    /// The program's constructs, except those without which the fault remained.
    pub needs: Constructs,
    /// The constructs without which the checker gave the right answer.
    pub cures: Constructs,
    /// `None` if the site holds no value to ask about.
    pub revealed: Option<Revealed>,
}

/// What the accused checker takes the values at the site for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Revealed {
    /// It reveals nothing, or `Never`.
    Unreachable,
    /// One of them is `Any` or `Unknown`.
    Unknown,
    Known,
}

impl Cause {
    /// Raise it when the experiments change. The next recheck then repeats them.
    pub const REVISION: u32 = 1;
}

impl Revealed {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unreachable => "unreachable",
            Self::Unknown => "unknown",
            Self::Known => "known",
        }
    }
}

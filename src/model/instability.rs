//! An answer that moves when it should not: the checker contradicts itself on one program.

use serde::{Deserialize, Serialize};

use super::diagnostic::Outcome;
use super::strength::Strength;
use super::support::Support;

/// A change that must leave a checker's answer as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Variation {
    SecondRun,
    /// Many threads in place of one.
    Threads,
    /// The program's definitions are imported from another module.
    Module,
    /// They are imported from a stub.
    Stub,
    /// The module that they are imported from is read from the checker's cache.
    WarmCache,
}

impl Variation {
    /// An answer that moves under several of them is put down to the first.
    pub const ALL: [Self; 5] = [
        Self::SecondRun,
        Self::Threads,
        Self::Module,
        Self::Stub,
        Self::WarmCache,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::SecondRun => "second-run",
            Self::Threads => "threads",
            Self::Module => "module",
            Self::Stub => "stub",
            Self::WarmCache => "warm-cache",
        }
    }

    /// Completes "The answer changes ...".
    pub fn circumstance(self) -> &'static str {
        match self {
            Self::SecondRun => "on another run",
            Self::Threads => "with many threads",
            Self::Module => "once the definitions move to another module",
            Self::Stub => "once the definitions move to a stub",
            Self::WarmCache => "when the imported module comes from the cache",
        }
    }

    /// The spec lets a stub leave things out, and checkers allow for that on purpose. So an answer
    /// that moves with a stub is only a lead.
    pub fn strength(self) -> Strength {
        if self == Self::Stub {
            Strength::ANALYSIS
        } else {
            Strength::CONTROL
        }
    }

    /// Only some runs show it, so runs that agree do not show that it is gone.
    pub fn is_by_chance(self) -> bool {
        matches!(self, Self::SecondRun | Self::Threads)
    }

    /// Both runs read the same files, so even the wording of the answer must stay.
    pub fn keeps_files(self) -> bool {
        !matches!(self, Self::Module | Self::Stub)
    }
}

/// Two runs of one checker that should agree and do not.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Instability {
    pub variation: Variation,
    pub first: CheckerRun,
    pub second: CheckerRun,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckerRun {
    /// The text of `repro.py` in this run, which the lines of `outcome` refer to.
    pub program: String,
    #[serde(default, skip_serializing_if = "Support::is_empty")]
    pub support: Support,
    /// What a maintainer types beside those files.
    pub command: String,
    pub outcome: Outcome,
}

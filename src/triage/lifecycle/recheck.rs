//! Decides what a recheck shows, by comparing the selected build with a baseline.
//!
//! The *baseline* is the answer of the build on which the finding was found, to today's
//! `repro.py` under today's arguments, judged by today's rules. If that is no longer proved wrong,
//! Pytifex has changed its mind. If it is, and the selected build answers otherwise, the checker
//! has been fixed.

use std::fmt;

use super::KnownFault;
use crate::model::evaluation::ProgramResult;
use crate::model::finding::Unproved;
use crate::model::withheld::JudgeReason;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Recheck {
    /// At the site that holds this line.
    Proved {
        line: u32,
    },
    Fixed,
    /// The known difference of this id allows the answer.
    Silenced(String),
    Unproved(Unproved),
    /// The finding stays as it is.
    Unclear(Doubt),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    InternalError,
    OtherOptions,
    Edited,
    NoBaseline,
    NoReferences,
    Inconclusive,
}

/// How this recheck differs from the run that found the finding.
#[derive(Debug, Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "any mix of them can occur")]
pub struct Conditions {
    /// The selected build is the published release on which the finding was found.
    pub is_same_release: bool,
    /// The baseline ran with another command line, or the fault depends on a time or memory limit.
    pub may_have_other_options: bool,
    /// `--checker-args` gives the accused checker arguments.
    pub has_extra_arguments: bool,
    /// Someone has changed `repro.py`.
    pub is_edited: bool,
}

impl Recheck {
    /// What the selected build's result shows by itself, if anything.
    pub fn without_baseline(fault: &KnownFault, selected: &ProgramResult) -> Option<Self> {
        if fault.is_proved_in(selected) {
            return Some(Self::Proved { line: fault.line });
        }
        if selected.internal_error.is_some() {
            return Some(Self::Unclear(Doubt::InternalError));
        }
        (fault.silenced_by(selected)).map(|difference| Self::Silenced(difference.to_owned()))
    }

    pub fn of(
        fault: &KnownFault,
        baseline: &ProgramResult,
        selected: &ProgramResult,
        conditions: Conditions,
    ) -> Self {
        if let Some(recheck) = Self::without_baseline(fault, selected) {
            return recheck;
        }
        match Self::without_baseline(fault, baseline) {
            Some(Self::Proved { .. }) => {}
            Some(recheck) => return recheck,
            // Arguments that may switch checks off rule out any proof, but not a comparison.
            None if fault.is_withheld_for(baseline, JudgeReason::CheckerArguments) => {}
            None => return Self::without_proof(fault, baseline, conditions),
        }
        if !conditions.is_same_release && fault.is_fixed(baseline, selected) {
            Self::Fixed
        } else if conditions.has_extra_arguments {
            Self::Unclear(Doubt::OtherOptions)
        } else {
            Self::Unclear(Doubt::Inconclusive)
        }
    }

    /// The baseline is not proved wrong. That withdraws the finding, unless the user's options or
    /// edits account for it.
    fn without_proof(fault: &KnownFault, baseline: &ProgramResult, conditions: Conditions) -> Self {
        let has_other_answer = !fault.is_answered_as_accused(baseline);
        if conditions.may_have_other_options && (conditions.has_extra_arguments || has_other_answer)
        {
            return Self::Unclear(Doubt::OtherOptions);
        }
        let is_suppressed = fault.is_withheld_for(baseline, JudgeReason::IgnoreComment);
        if conditions.is_edited && (has_other_answer || is_suppressed) {
            return Self::Unclear(Doubt::Edited);
        }
        Self::Unproved(Unproved {
            withheld: fault.withheld(baseline).cloned(),
        })
    }
}

/// A clause that can follow "since".
impl fmt::Display for Doubt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::InternalError => "Pytifex failed on the program",
            Self::OtherOptions => "the checker's arguments or limits may hide the fault",
            Self::Edited => {
                "repro.py was edited, and no longer shows the fault on the release that had it"
            }
            Self::NoBaseline => "the build that had the fault cannot be run for comparison",
            Self::NoReferences => "the other checkers cannot be run for comparison",
            Self::Inconclusive => "the selected build's answer shows neither the fault nor a fix",
        })
    }
}

//! How a finding's status moves as releases change.

pub mod bisect;
mod fault;
mod mark;
mod merge;
mod recheck;
#[cfg(test)]
mod tests;

use pep440_rs::Version;

use crate::model::finding::{Finding, Status};
pub use fault::KnownFault;
pub use mark::{Decision, learn};
pub use merge::merge;
pub use recheck::{Conditions, Doubt, Recheck};

/// Moves `finding` by what a recheck on the release `version` showed.
pub fn observe(finding: &mut Finding, recheck: &Recheck, version: &str) {
    match recheck {
        Recheck::Proved { line } => {
            (finding.silenced_by, finding.unproved) = (None, None);
            finding.line = *line;
            let predates_fix = finding
                .fixed_in
                .as_ref()
                .is_some_and(|fix| is_older(version, fix));
            match finding.status {
                Status::New => finding.move_to(Status::Known, Some(version)),
                Status::Fixed if !predates_fix => {
                    finding.fixed_in = None;
                    finding.move_to(Status::Regressed, Some(version));
                }
                _ => {}
            }
        }
        Recheck::Fixed => {
            // A known difference that still applied would have given `Silenced`.
            finding.silenced_by = None;
            // A release from before the bug has not fixed it.
            let regressions = finding
                .history
                .iter()
                .filter(|it| it.status == Status::Regressed);
            let bad = regressions
                .filter_map(|it| it.version.as_ref())
                .chain([&finding.version]);
            let predates_bug = bad.into_iter().any(|bad| is_older(version, bad));
            let is_settled = matches!(
                finding.status,
                Status::Fixed | Status::Wontfix | Status::Invalid
            );
            if !is_settled && !predates_bug {
                finding.fixed_in.get_or_insert_with(|| version.to_owned());
                finding.move_to(Status::Fixed, Some(version));
            }
        }
        Recheck::Silenced(difference) => {
            (finding.silenced_by, finding.unproved) = (Some(difference.clone()), None);
        }
        Recheck::Unproved(unproved) => {
            (finding.silenced_by, finding.unproved) = (None, Some(unproved.clone()));
        }
        Recheck::Unclear(_) => {}
    }
}

/// A version that does not parse is that of a local build, which counts as the newest.
pub fn is_older(version: &str, other: &str) -> bool {
    match (version.parse::<Version>(), other.parse::<Version>()) {
        (Ok(version), Ok(other)) => version < other,
        (parsed, _) => parsed.is_ok(),
    }
}

//! Rechecks an answer that moves, by making both runs again.

use anyhow::Result;

use super::experiment::program_of;
use crate::campaign::stability::Experiment;
use crate::checkers::CheckerSet;
use crate::model::diagnostic::Outcome;
use crate::model::finding::Unproved;
use crate::model::instability::Variation;
use crate::store::corpus::Entry;
use crate::triage::lifecycle::{Doubt, Recheck};
use crate::triage::movement::Movement;

/// `selected` holds one checker.
pub fn recheck(selected: &CheckerSet, entry: &Entry, variation: Variation) -> Result<Recheck> {
    let (finding, program) = (&entry.finding, program_of(entry));
    let experiment = Experiment {
        checker: selected.clone(),
        variation,
    };
    // Any movement will do: a release that only rewords its error has fixed nothing.
    if let Some((Movement { line, .. }, _)) = experiment.confirm(&program, |_| true)? {
        return Ok(Recheck::Proved {
            line: line.unwrap_or(1),
        });
    }
    let has_answered = || -> Result<bool> {
        let outcomes = selected.check(&[&program], &|_| ())?.concat();
        Ok(matches!(outcomes[..], [Outcome::Diagnostics(_)]))
    };
    let is_same_release = selected.is_release(0) && selected.ids()[0].version == finding.version;
    Ok(if finding.program_id.as_ref() != Some(&program.id) {
        Recheck::Unclear(Doubt::Edited)
    } else if selected.command_line(0, &program) != finding.command {
        Recheck::Unclear(Doubt::OtherOptions)
    } else if variation.is_by_chance() || !has_answered()? {
        Recheck::Unclear(Doubt::Inconclusive)
    } else if is_same_release || !experiment.applies_to(&program) {
        Recheck::Unproved(Unproved { withheld: None })
    } else {
        Recheck::Fixed
    })
}

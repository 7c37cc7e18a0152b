//! Narrows the results of a search to the selected checkers, as with `--checkers ty`.

use crate::model::evaluation::{ProgramResult, SiteResult};

/// Drops the crashes of `references`, and the programs on which only they can be wrong.
pub fn leave_out(references: &[String], results: &mut Vec<ProgramResult>) {
    if references.is_empty() {
        return;
    }
    results.retain_mut(|result| {
        (result.failures).retain(|failed| !references.contains(&failed.checker));
        !result.failures.is_empty()
            || result.accusations().next().is_some()
            || (result.sites.iter()).any(|site| casts_doubt(site, references))
    });
}

/// Whether a selected checker has no majority on its side.
fn casts_doubt(site: &SiteResult, references: &[String]) -> bool {
    let (flagging, accepting) = site.votes();
    // If all flag it or all accept it, they differ in the types that they reveal.
    let is_about_types = flagging == 0 || accepting == 0;
    let mut selected = (site.answers.iter())
        .filter(|(checker, answer)| !references.contains(checker) && !answer.allowed);
    site.divergent
        && selected.any(|(_, answer)| {
            let own = if answer.flags { flagging } else { accepting };
            is_about_types || 2 * own <= flagging + accepting
        })
}

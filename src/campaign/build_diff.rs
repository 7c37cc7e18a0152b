//! Compares builds of one checker, as in `--checkers ty@latest,ty=./ty`.

use std::collections::BTreeSet;

use crate::model::diagnostic::Tool;
use crate::model::evaluation::Results;

/// `results` without the sites and failures that all builds share. `None` unless the selection is
/// two or more builds of a single checker.
pub fn differences(results: &Results) -> Option<Results> {
    let builds = results.checkers.len();
    let tools = results.checkers.keys().map(|name| Tool::name_in(name));
    if builds < 2 || tools.collect::<BTreeSet<_>>().len() > 1 {
        return None;
    }
    let mut changes = results.clone();
    for program in &mut changes.programs {
        if program.failures.len() == builds {
            program.failures.clear();
        }
        program.sites.retain(|site| site.divergent);
        program.divergent = !program.failures.is_empty() || !program.sites.is_empty();
    }
    Some(changes)
}

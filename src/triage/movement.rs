//! Compares two answers of one checker that should be the same, statement by statement.

use std::collections::{BTreeMap, BTreeSet};

use super::complaint::Complaint;
use crate::model::diagnostic::{Diagnostic, FailureKind, Outcome, Severity};
use crate::model::instability::Variation;
use crate::syntax::{Module, Sites};

/// One way in which the second answer differs from the first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Movement {
    /// Where the site starts in the program. A crash has none.
    pub line: Option<u32>,
    /// What changes, without names or types, as in `gains arg-type: Argument _ to _ has ...`.
    pub key: String,
    /// The same for a reader, with the checker's own words.
    pub description: String,
}

/// A checker's outcome on a program, or on the main file that is left of it after a split.
pub struct Observed<'a> {
    pub outcome: &'a Outcome,
    /// After a split, the program's line for each line of the main file.
    pub old_lines: Option<&'a [Option<u32>]>,
}

type BySite<'a> = BTreeMap<u32, Vec<&'a Diagnostic>>;

/// Empty if the answers agree, or cannot fairly be compared.
pub fn between(
    module: &Module,
    variation: Variation,
    first: &Observed<'_>,
    second: &Observed<'_>,
) -> Vec<Movement> {
    let sites = Sites::of(module);
    let Some(before) = first.by_site(&sites) else {
        return Vec::new();
    };
    // After an error in a definition, a checker may give it any type.
    let has_moved = |line: &u32| {
        second
            .old_lines
            .is_some_and(|it| !it.contains(&Some(*line)))
    };
    if (before.iter()).any(|(line, said)| has_moved(line) && first_error(said).is_some()) {
        return Vec::new();
    }
    if let Outcome::Failure(failure) = second.outcome
        && failure.kind == FailureKind::Crash
    {
        return vec![Movement {
            line: None,
            key: format!("crashes with {}", failure.signature),
            description: format!(
                "It checks the program, but crashes {}.",
                variation.circumstance()
            ),
        }];
    }
    let Some(after) = second.by_site(&sites) else {
        return Vec::new();
    };
    let lines: BTreeSet<u32> = before.keys().chain(after.keys()).copied().collect();
    let movement = |line: u32| {
        let [before, after] =
            [&before, &after].map(|it| it.get(&line).map_or(&[][..], Vec::as_slice));
        let (key, description) = at_site(variation, line, before, after)?;
        Some(Movement {
            line: Some(line),
            key,
            description,
        })
    };
    lines.into_iter().filter_map(movement).collect()
}

fn at_site(
    variation: Variation,
    line: u32,
    before: &[&Diagnostic],
    after: &[&Diagnostic],
) -> Option<(String, String)> {
    let when = variation.circumstance();
    let first_line = |it: &Diagnostic| it.to_string().lines().next().unwrap_or_default().to_owned();
    let (verb, diagnostic, description) = match (first_error(before), first_error(after)) {
        (None, Some(new)) => {
            let said = first_line(new);
            (
                "gains",
                new,
                format!("It accepts line {line}, but {when} it reports {said}"),
            )
        }
        (Some(old), None) => {
            let said = first_line(old);
            (
                "loses",
                old,
                format!("It accepts line {line} {when}, but otherwise reports {said}"),
            )
        }
        _ if variation.keeps_files() => {
            let only_in = |one: &[&Diagnostic], other: &[&Diagnostic]| {
                let is_shared =
                    |it: &Diagnostic| other.iter().any(|other| other.message == it.message);
                one.iter().position(|it| !is_shared(it))
            };
            let old = only_in(before, after).map(|it| before[it]);
            let new = only_in(after, before).map(|it| after[it]);
            let [was, is] = [old, new].map(|it| it.map_or("less".to_owned(), ToString::to_string));
            let description = format!("On line {line} it says {was}\nBut {when} it says {is}");
            ("rewords", old.or(new)?, description)
        }
        _ => return None,
    };
    let key = format!("{verb} {}", Complaint::of(diagnostic).key());
    Some((key, description))
}

fn first_error<'a>(said: &[&'a Diagnostic]) -> Option<&'a Diagnostic> {
    said.iter()
        .copied()
        .find(|it| it.severity != Severity::Note)
}

impl Observed<'_> {
    /// By the first line of each site. `None` if the checker failed, gave up, or objects to one of
    /// the imports that a split added.
    fn by_site(&self, sites: &Sites<'_>) -> Option<BySite<'_>> {
        let Outcome::Diagnostics(all) = self.outcome else {
            return None;
        };
        let mut by_site = BySite::new();
        // Other notes only help the reader.
        let is_answer = |it: &&Diagnostic| it.severity != Severity::Note || it.revealed.is_some();
        for diagnostic in all.iter().filter(is_answer) {
            let line = match self.old_lines {
                Some(old) => (*old.get((diagnostic.line as usize).checked_sub(1)?)?)?,
                None => diagnostic.line,
            };
            let site = &sites[sites.index_at(line)?];
            by_site.entry(site.start_line).or_default().push(diagnostic);
        }
        (!all.iter().any(Diagnostic::is_blocker)).then_some(by_site)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After the split, line 1 of the main file is the import and line 2 is the call.
    fn movements(
        variation: Variation,
        first: &[(u32, &str)],
        second: &[(u32, &str)],
    ) -> Vec<(u32, String)> {
        let module = Module::parse("def f(x: int) -> None:\n    pass\nf(1)\n").unwrap();
        let [first, second] = [first, second].map(|said| {
            let error = |&(line, message): &(u32, &str)| Diagnostic {
                line,
                column: 1,
                severity: Severity::Error,
                rule: Some("misc".to_owned()),
                message: message.to_owned(),
                revealed: None,
            };
            Outcome::Diagnostics(said.iter().map(error).collect())
        });
        let old_lines = (!variation.keeps_files()).then_some(&[None, Some(3)][..]);
        let first = Observed {
            outcome: &first,
            old_lines: None,
        };
        let found = between(
            &module,
            variation,
            &first,
            &Observed {
                outcome: &second,
                old_lines,
            },
        );
        found
            .into_iter()
            .map(|it| (it.line.unwrap(), it.key))
            .collect()
    }

    #[test]
    fn an_error_that_comes_or_goes_is_named_by_the_programs_line() {
        let moved = |first, second| movements(Variation::Module, first, second);
        assert_eq!(
            moved(&[], &[(2, "Bad `f`")]),
            [(3, "gains misc: Bad _".to_owned())]
        );
        assert_eq!(
            moved(&[(3, "Bad `f`")], &[]),
            [(3, "loses misc: Bad _".to_owned())]
        );
    }

    #[test]
    fn wording_counts_only_where_the_files_are_the_same() {
        let (first, second) = ([(3, "Bad `f`")], "Bad `lib.f`");
        assert_eq!(movements(Variation::Module, &first, &[(2, second)]), []);
        assert_eq!(movements(Variation::SecondRun, &first, &first), []);
        assert_eq!(
            movements(Variation::SecondRun, &first, &[(3, second)]),
            [(3, "rewords misc: Bad _".to_owned())]
        );
    }

    #[test]
    fn an_error_in_a_moved_definition_or_on_its_import_excuses_the_checker() {
        assert_eq!(
            movements(Variation::Module, &[(1, "Bad")], &[(2, "Bad")]),
            []
        );
        assert_eq!(
            movements(Variation::Stub, &[], &[(1, "Bad"), (2, "Bad")]),
            []
        );
    }
}

//! Writes the programs for the judge's experiments. It runs nothing and sees no checker's output.
//!
//! | Part | Writes |
//! |---|---|
//! | `slice` | The program cut down to one site and what that depends on |
//! | `rewrites` | Controls: programs on which a checker should give the same answer as on the original |
//! | `split` | The program with its definitions in a second module or a stub |
//! | `probe` | The program with `reveal_type` calls, which ask a checker what it knows |

mod disputed;
pub mod probe;
mod rewrites;
pub mod slice;
pub mod split;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;

use crate::model::control::{Control, ControlKind};
use crate::syntax::edit::{self, Edit};
use crate::syntax::{Module, Sites};
use disputed::Disputed;
pub use rewrites::ALL as REWRITES;

/// One rewrite may suit many places in a site. Only the first few are tried.
const MOST_PER_REWRITE: usize = 5;
/// In bytes. Some rewrites take time that grows faster than the program does.
const LONGEST_PROGRAM: usize = 20_000;

pub struct Rewrite {
    pub id: &'static str,
    pub kind: ControlKind,
    /// A checker must reject the control if it rejects the original, and also the other way round.
    /// This is false of a rewrite that takes an expression out of its context, which may fairly
    /// make it fail.
    pub is_reversible: bool,
    propose: fn(&Disputed<'_>) -> Vec<Change>,
}

/// What a rewrite would do at one place.
struct Change {
    /// Completes "It accepts the same code ...".
    description: String,
    /// One edit for each case. Only a control by cases has several.
    cases: Vec<Edit>,
}

impl Change {
    fn new(description: impl Into<String>, edit: Edit) -> Self {
        Self {
            description: description.into(),
            cases: vec![edit],
        }
    }
}

/// A control that no checker has seen yet.
pub struct Proposal {
    pub rewrite: &'static Rewrite,
    /// Completes "It accepts the same code ...".
    pub description: String,
    pub cases: Vec<Rewritten>,
}

pub struct Rewritten {
    pub text: String,
    /// For each line, the line of the original that it comes from.
    old_lines: Vec<Option<u32>>,
    /// The lines that the disputed site became, and those that the rewrite added.
    pub site_lines: BTreeSet<u32>,
}

impl Rewritten {
    /// `None` for a line that the rewrite added.
    pub fn old_line(&self, line: u32) -> Option<u32> {
        *self.old_lines.get((line as usize).checked_sub(1)?)?
    }
}

impl Proposal {
    /// `original` is the text that the proposal was made from.
    pub fn control(&self, original: &str) -> Option<Control> {
        let (first, others) = self.cases.split_first()?;
        let old: Vec<&str> = original.lines().collect();
        let is_changed = |&(line, text): &(u32, &str)| {
            let before = first.old_line(line).and_then(|it| old.get(it as usize - 1));
            !text.trim().is_empty() && before.is_none_or(|before| before.trim() != text.trim())
        };
        let changed = (1..).zip(first.text.lines()).filter(is_changed);
        Some(Control {
            rewrite: self.rewrite.id.to_owned(),
            kind: self.rewrite.kind,
            program: first.text.clone(),
            lines: changed.map(|(line, _)| line).collect(),
            other_cases: others.iter().map(|case| case.text.clone()).collect(),
        })
    }
}

/// The controls for the site that holds `line`, from the rewrites that `is_wanted` picks. Those
/// that make the plainest bug report come first.
pub fn propose(module: &Module, line: u32, is_wanted: impl Fn(&Rewrite) -> bool) -> Vec<Proposal> {
    let is_affordable = module.text().len() <= LONGEST_PROGRAM;
    let disputed = is_affordable.then(|| Disputed::new(module, line)).flatten();
    let Some(disputed) = disputed.filter(|it| !it.reads_name_too_early()) else {
        return Vec::new();
    };
    let mut seen = BTreeSet::from([vec![module.text().to_owned()]]);
    let mut proposals = Vec::new();
    for rewrite in REWRITES.iter().filter(|it| is_wanted(it)) {
        let usable = (rewrite.propose)(&disputed)
            .into_iter()
            .filter_map(|change| {
                let cases = change.cases.iter().map(|edit| apply(&disputed, edit));
                let cases: Vec<Rewritten> = cases.collect::<Option<_>>()?;
                let texts = cases.iter().map(|case| case.text.clone()).collect();
                seen.insert(texts).then_some(Proposal {
                    rewrite,
                    description: change.description,
                    cases,
                })
            });
        proposals.extend(usable.take(MOST_PER_REWRITE));
    }
    proposals
}

/// Whether the site that holds `line` tests how a type is inferred, narrowed or printed. A
/// rewrite may fairly change that, so an error that it brings there shows nothing about the original.
pub fn is_type_test(module: &Module, line: u32) -> bool {
    Disputed::new(module, line).is_some_and(|site| {
        ["reveal_type", "assert_type", "assert_never"]
            .iter()
            .any(|it| site.calls_by_name(it))
    })
}

/// `None` if the edit overlaps itself, breaks the syntax or leaves nothing of the site.
fn apply(disputed: &Disputed<'_>, edit: &Edit) -> Option<Rewritten> {
    let edited = edit.apply(disputed.view.module.text())?;
    let old_lines = edited.old_lines();
    let text = edited.into_text();
    let module = Module::parse(&text).ok()?;
    let is_of_site = |line: u32| match old_lines.get(line as usize - 1) {
        Some(Some(old)) => (disputed.site.start_line..=disputed.site.end_line).contains(old),
        _ => false,
    };
    let is_added = |line: u32| {
        old_lines.get(line as usize - 1) == Some(&None) && !module.line(line).trim().is_empty()
    };
    let sites = Sites::of(&module);
    let spans = || sites.iter().map(|site| site.start_line..=site.end_line);
    if !spans().flatten().any(is_of_site) {
        return None;
    }
    let touched = spans().filter(|span| span.clone().any(|it| is_of_site(it) || is_added(it)));
    Some(Rewritten {
        site_lines: touched.flatten().collect(),
        text,
        old_lines,
    })
}

/// The text with no more than two blank lines in a row, and none at its start or end. A slice
/// keeps the line numbers of its program, and so has long gaps.
pub fn without_gaps(module: &Module) -> Edit {
    let text = module.text();
    let (mut edit, mut blank_lines) = (Edit::default(), 2);
    let code_end = module.body().last().map(Ranged::end).unwrap_or_default();
    for token in module.tokens() {
        let line = edit::between(edit::line_start(text, token.start()), token.end());
        if token.kind() == TokenKind::NonLogicalNewline && module.source(line).trim().is_empty() {
            blank_lines += 1;
            if blank_lines > 2 || token.start() > code_end {
                edit = edit.delete(line);
            }
        } else {
            blank_lines = 0;
        }
    }
    edit
}

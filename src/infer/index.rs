//! The semantic index: each name with its type and its definitions, and what went wrong where.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::log::{Limit, Problem as Logged, ProblemKind, Role, Span};
use super::machine::Machine;
use super::value::FileId;
use crate::model::evaluation::Skipped;
use crate::syntax::Directive;

#[derive(Serialize)]
pub struct Index {
    pub files: Vec<FileIndex>,
    pub skipped: Vec<Skipped>,
}

#[derive(Default, Serialize)]
pub struct FileIndex {
    /// Relative to the folder analysed.
    pub path: String,
    #[serde(skip)]
    pub text: String,
    pub names: Vec<Name>,
    pub problems: Vec<Problem>,
    pub imprecise: Vec<Imprecision>,
}

#[derive(Serialize)]
pub struct Name {
    #[serde(rename = "name")]
    pub text: String,
    pub line: u32,
    pub column: u32,
    pub role: Role,
    #[serde(rename = "type")]
    pub ty: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub definitions: Vec<Position>,
    #[serde(skip)]
    pub bytes: Range<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Position {
    pub path: String,
    pub line: u32,
    pub column: u32,
}

#[derive(Serialize)]
pub struct Problem {
    pub line: u32,
    pub column: u32,
    pub kind: ProblemKind,
    /// The operation failed for every value that reached it; otherwise for some.
    pub certain: bool,
    pub message: String,
}

#[derive(Serialize)]
pub struct Imprecision {
    pub line: u32,
    pub limit: Limit,
}

impl Machine<'_> {
    /// `paths` has the name to show for each of the project's files.
    pub fn index(&self, paths: &BTreeMap<FileId, String>) -> Vec<FileIndex> {
        let position = |span: Span| {
            let file = &self.files[span.file];
            let module = file.module.filter(|_| file.path.is_absolute())?;
            Some(Position {
                path: paths
                    .get(&span.file)
                    .cloned()
                    .unwrap_or_else(|| file.path.display().to_string()),
                line: module.line_at(span.start),
                column: module.column_at(span.start),
            })
        };
        let mut files: BTreeMap<FileId, FileIndex> = BTreeMap::new();
        for (&file, path) in paths {
            let text = self.files[file]
                .module
                .map_or("", |module| module.text())
                .to_owned();
            files.insert(
                file,
                FileIndex {
                    path: path.clone(),
                    text,
                    ..FileIndex::default()
                },
            );
        }
        let mut entries: Vec<_> = self.log.entries.iter().collect();
        entries.sort_unstable_by_key(|entry| entry.0);
        let mut shown = FxHashMap::default();
        for (&span, entry) in entries {
            let (Some(file), Some(at)) = (files.get_mut(&span.file), position(span)) else {
                continue;
            };
            let mut definitions: Vec<_> = entry
                .slot
                .origins
                .iter()
                .copied()
                .filter_map(position)
                .collect();
            definitions.sort();
            file.names.push(Name {
                text: file.text[span.range()].to_owned(),
                line: at.line,
                column: at.column,
                role: entry.role,
                ty: shown
                    .entry(entry.slot.ty)
                    .or_insert_with(|| self.show(entry.slot.ty))
                    .clone(),
                definitions,
                bytes: span.range().into(),
            });
        }
        for (span, problem, certain) in self.problems() {
            // Which paths leave a `None` behind is mostly decided by what cannot be followed.
            let is_worth_telling = (certain || !problem.culprit.is_none) && !self.is_silenced(span);
            if let (Some(file), Some(Position { line, column, .. }), true) =
                (files.get_mut(&span.file), position(span), is_worth_telling)
            {
                let (kind, message) = (problem.failure.kind, problem.failure.message.clone());
                file.problems.push(Problem {
                    line,
                    column,
                    kind,
                    certain,
                    message,
                });
            }
        }
        for &(span, limit) in &self.log.limits {
            if let (Some(file), Some(Position { line, .. })) =
                (files.get_mut(&span.file), position(span))
            {
                file.imprecise.push(Imprecision { line, limit });
            }
        }
        files.into_values().collect()
    }

    /// The author has told a checker to look away from this line.
    fn is_silenced(&self, span: Span) -> bool {
        self.files[span.file].module.is_some_and(|module| {
            let mut lines = module.line_at(span.start)..=module.line_at(span.end);
            lines.any(|line| {
                Directive::all_in(module.line(line)).any(|it| it == Directive::TypeIgnore)
            })
        })
    }

    /// Each with whether it is certain.
    pub fn problems(&self) -> impl Iterator<Item = (Span, &Logged, bool)> {
        self.log.problems.iter().filter_map(|(&span, problem)| {
            let has_passed = self.log.successes.contains(&span);
            // A variable is unset on a loop's first round, which a flag usually guards.
            let has_value = self
                .log
                .entries
                .get(&span)
                .is_some_and(|entry| !entry.slot.origins.is_empty());
            let is_excused = problem.failure.kind == ProblemKind::UndefinedName
                && has_value
                && !problem.is_inevitable;
            let is_mixed = has_passed && problem.failure.kind != ProblemKind::BrokenAnnotation;
            let is_certain = problem.is_inevitable || !(is_mixed || problem.culprit.is_partial);
            (!is_excused).then_some((span, problem, is_certain))
        })
    }
}

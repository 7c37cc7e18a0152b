//! The semantic index: each name with its type and its definitions, and what went wrong where.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::infer::log::{Certainty, Entry, Limit, ProblemKind, Role, Span};
use crate::infer::machine::Machine;
use crate::infer::modules::environment_branches;
use crate::infer::values::{FileId, Ty};
use crate::model::evaluation::Skipped;
use crate::syntax::{Directive, Module};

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
    /// The code fails whenever it runs, or certainly breaks an annotation.
    pub certain: bool,
    pub message: String,
}

impl Problem {
    /// Its level and its message.
    pub fn text(&self) -> String {
        let level = if self.certain {
            "error"
        } else {
            "possible error"
        };
        format!("{level}: {}", self.message)
    }
}

#[derive(Serialize)]
pub struct Imprecision {
    pub line: u32,
    pub limit: Limit,
}

/// Builds the index of a finished analysis, one file at a time.
pub struct Indexer<'m, 'a> {
    machine: &'m Machine<'a>,
    /// The name to show for each of the project's files.
    paths: &'m BTreeMap<FileId, String>,
    entries: BTreeMap<Span, &'m Entry<'a>>,
    shown: FxHashMap<Ty<'a>, String>,
}

impl<'a> Machine<'a> {
    pub fn indexer<'m>(&'m self, paths: &'m BTreeMap<FileId, String>) -> Indexer<'m, 'a> {
        Indexer {
            machine: self,
            paths,
            entries: self
                .log
                .entries()
                .iter()
                .map(|(&span, entry)| (span, entry))
                .collect(),
            shown: FxHashMap::default(),
        }
    }

    /// The problems to show for a file, after the review.
    pub fn shown_problems(&self, file: FileId) -> Vec<Problem> {
        let Some(module) = self.files[file].module else {
            return Vec::new();
        };
        let portable = LazyCell::new(|| environment_branches(module, &self.files[file].scopes));
        let is_portable = |span: Span| {
            let after = portable.partition_point(|branches| branches.end() <= span.start);
            portable
                .get(after)
                .is_some_and(|branches| branches.contains(span.start))
        };
        // A `None` that is only one member of a union is usually ruled out by logic that the
        // analysis cannot follow, so it is not reported.
        let shown = self.problems(file).filter(|&(span, problem, certain)| {
            (certain || !problem.failing.is_none) && !self.is_silenced(span)
        });
        shown
            .map(|(span, problem, certain)| Problem {
                line: module.line_at(span.start),
                column: module.column_at(span.start),
                kind: problem.failure.kind,
                certain: certain
                    && (problem.certainty == Certainty::Inevitable || !is_portable(span)),
                message: problem.failure.message.clone(),
            })
            .collect()
    }

    /// Whether the code has a `# type: ignore` comment.
    fn is_silenced(&self, span: Span) -> bool {
        self.files[span.file].module.is_some_and(|module| {
            let mut lines = module.line_at(span.start)..=module.line_at(span.end);
            lines.any(|line| {
                Directive::all_in(module.line(line)).any(|it| it == Directive::TypeIgnore)
            })
        })
    }
}

impl Indexer<'_, '_> {
    /// All but the problems, which are known only after the review.
    pub fn file(&mut self, file: FileId) -> FileIndex {
        let machine = self.machine;
        let Some(module) = machine.files[file].module else {
            return FileIndex::default();
        };
        let limits = machine.log.limits_in(file);
        FileIndex {
            path: self.paths[&file].clone(),
            text: module.text().to_owned(),
            names: self.names(file, module),
            problems: Vec::new(),
            imprecise: limits
                .map(|(span, limit)| Imprecision {
                    line: module.line_at(span.start),
                    limit,
                })
                .collect(),
        }
    }

    fn names(&mut self, file: FileId, module: &Module) -> Vec<Name> {
        let mut names = Vec::new();
        for (span, entry) in self.entries.range(Span::all_in(file)) {
            let origins = entry.slot.origins.iter();
            let mut definitions: Vec<_> = origins
                .filter_map(|&origin| self.position(origin))
                .collect();
            definitions.sort();
            let ty = entry.slot.ty;
            let shown = self
                .shown
                .entry(ty)
                .or_insert_with(|| self.machine.show(ty));
            names.push(Name {
                text: module.source(span.range()).to_owned(),
                line: module.line_at(span.start),
                column: module.column_at(span.start),
                role: entry.role,
                ty: shown.clone(),
                definitions,
                bytes: span.range().into(),
            });
        }
        names
    }

    /// `None` for code that has no file, such as the text of an `exec`.
    fn position(&self, span: Span) -> Option<Position> {
        let file = &self.machine.files[span.file];
        let module = file.module.filter(|_| file.path.is_absolute())?;
        let path = self.paths.get(&span.file).cloned();
        Some(Position {
            path: path.unwrap_or_else(|| file.path.display().to_string()),
            line: module.line_at(span.start),
            column: module.column_at(span.start),
        })
    }
}

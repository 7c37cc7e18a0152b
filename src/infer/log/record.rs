//! The log itself, and positions in the source.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ruff_text_size::{Ranged, TextRange, TextSize};
use rustc_hash::{FxHashMap, FxHashSet};

use super::limits::Limit;
use super::names::{Entry, Variable};
use super::problems::{Operation, Problem};
use crate::infer::machine::Machine;
use crate::infer::values::{FileId, Ty};
use crate::process::Panicked;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: TextSize,
    pub end: TextSize,
}

impl Span {
    pub fn new(file: FileId, node: impl Ranged) -> Self {
        let (start, end) = (node.start(), node.end());
        Self { file, start, end }
    }

    /// The bounds of all spans in a file, for a sorted map.
    pub fn all_in(file: FileId) -> Range<Self> {
        Self::new(file, TextRange::default())..Self::new(file + 1, TextRange::default())
    }

    pub fn range(self) -> TextRange {
        TextRange::new(self.start, self.end)
    }
}

#[derive(Default)]
pub struct Log<'a> {
    pub(super) entries: FxHashMap<Span, Entry<'a>>,
    pub(super) variables: BTreeMap<Variable<'a>, Ty<'a>>,
    pub(super) problems: BTreeMap<Span, Problem>,
    /// The operations that worked at least once.
    pub(super) successes: FxHashSet<(Span, Operation)>,
    pub(super) limits: BTreeSet<(Span, Limit)>,
    /// The unreachable blocks that have been indexed.
    pub(super) unreachable_blocks: FxHashSet<Span>,
    /// Every value of every expression, by where it starts. Kept for `flow` alone.
    pub(super) seen: BTreeSet<(TextSize, Ty<'a>)>,
    /// The files whose allowance of steps ran out.
    cut_short: FxHashSet<FileId>,
    /// The first panic in each file that had one.
    panics: BTreeMap<FileId, Panicked>,
}

impl<'a> Log<'a> {
    pub fn entries(&self) -> &FxHashMap<Span, Entry<'a>> {
        &self.entries
    }

    pub fn variables(&self) -> &BTreeMap<Variable<'a>, Ty<'a>> {
        &self.variables
    }

    pub fn limits_in(&self, file: FileId) -> impl Iterator<Item = (Span, Limit)> {
        let all = Span::all_in(file);
        self.limits
            .range((all.start, Limit::Fuel)..(all.end, Limit::Fuel))
            .copied()
    }

    pub fn has_problem_within(&self, code: Span) -> bool {
        let [start, end] =
            [code.start, code.end].map(|at| Span::new(code.file, TextRange::empty(at)));
        self.problems.range(start..end).next().is_some()
    }

    pub fn seen(&self) -> &BTreeSet<(TextSize, Ty<'a>)> {
        &self.seen
    }

    /// Logs the place at which a file's allowance of steps was first found to be spent.
    pub fn note_cut_short(&mut self, at: Span) {
        if self.cut_short.insert(at.file) {
            self.limits.insert((at, Limit::Work));
        }
    }

    pub fn is_cut_short(&self, file: FileId) -> bool {
        self.cut_short.contains(&file)
    }

    pub fn note_panic(&mut self, file: FileId, panicked: Panicked) {
        self.panics.entry(file).or_insert(panicked);
    }

    pub fn panic_in(&self, file: FileId) -> Option<&Panicked> {
        self.panics.get(&file)
    }

    /// True only the first time that it is asked about `code`.
    pub fn first_visit_of_unreachable(&mut self, code: Span) -> bool {
        self.unreachable_blocks.insert(code)
    }
}

impl Machine<'_> {
    pub fn span(&self, node: impl Ranged) -> Span {
        Span::new(self.frame.file(), node)
    }

    pub fn is_reporting(&self) -> bool {
        self.files[self.frame.file()].is_reported
    }
}

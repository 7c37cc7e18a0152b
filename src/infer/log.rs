//! What the interpreter notes as it goes: types at names, failures, and precision given up.

use std::collections::{BTreeMap, BTreeSet};

use ruff_text_size::{Ranged, TextRange, TextSize};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::machine::{FIRST_EPOCH, Machine, Purpose};
use super::slot::Slot;
use super::value::{Atom, FileId, Ty};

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

    pub fn range(self) -> TextRange {
        TextRange::new(self.start, self.end)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Reference,
    Variable,
    Attribute,
    Parameter,
    Function,
    Class,
    Import,
}

/// One name in the source, over all the times that it was reached.
pub struct Entry<'a> {
    pub role: Role,
    pub slot: Slot<'a>,
    pub is_ghost: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemKind {
    UndefinedName,
    UndefinedAttribute,
    NotCallable,
    WrongArguments,
    UnsupportedOperation,
    BrokenAnnotation,
    NotExhaustive,
    Unreachable,
}

pub struct Failure {
    pub kind: ProblemKind,
    pub message: String,
}

impl ProblemKind {
    pub fn because(self, message: String) -> Failure {
        Failure {
            kind: self,
            message,
        }
    }
}

pub struct Problem {
    pub failure: Failure,
    /// Met on a path that takes no undecided branch.
    pub is_inevitable: bool,
    pub culprit: Culprit,
}

/// The value that an operation failed on.
#[derive(Clone, Copy, Default)]
pub struct Culprit {
    pub is_none: bool,
    /// It is one member of a union, and others did better.
    pub is_partial: bool,
}

impl Culprit {
    pub fn of(atom: Atom, is_partial: bool) -> Self {
        Self {
            is_none: atom == Atom::None,
            is_partial,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    Fuel,
    Contexts,
    Depth,
    Loop,
    TypeSize,
    Import,
}

impl Limit {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Fuel => "the module's later calls were summarised",
            Self::Contexts => "a function was called with too many kinds of argument",
            Self::Depth => "calls or imports nest too deeply",
            Self::Loop => "a loop's types were still growing",
            Self::TypeSize => "a type was too large or too deep",
            Self::Import => "an import was not found",
        }
    }
}

/// Where a fact's variable stands, the function around it, and its name.
pub type Variable<'a> = (FileId, TextSize, &'a str, String);

#[derive(Default)]
pub struct Log<'a> {
    pub entries: FxHashMap<Span, Entry<'a>>,
    pub variables: BTreeMap<Variable<'a>, Ty<'a>>,
    pub problems: BTreeMap<Span, Problem>,
    /// The operations that worked at least once.
    pub successes: FxHashSet<Span>,
    pub limits: BTreeSet<(Span, Limit)>,
    /// The dead blocks that have been read.
    pub ghosts: FxHashSet<Span>,
    /// Every value of every expression, by where it starts. Kept for `flow` alone.
    pub seen: BTreeSet<(TextSize, Ty<'a>)>,
}

impl<'a> Machine<'a> {
    pub fn span(&self, node: impl Ranged) -> Span {
        Span::new(self.frame.file, node)
    }

    pub fn is_reporting(&self) -> bool {
        self.files[self.frame.file].is_reported
    }

    pub fn note(&mut self, node: impl Ranged, role: Role, slot: Slot<'a>) {
        if !self.is_reporting() {
            return;
        }
        let (span, is_ghost, values) = (self.span(node), self.mode.is_ghost, self.values);
        let fresh = || Entry {
            role,
            slot,
            is_ghost,
        };
        let entry = self.log.entries.entry(span).or_insert_with(fresh);
        if entry.is_ghost == is_ghost {
            entry.slot = entry.slot.join(slot, values);
            // The target of `+=` is read first.
            if role != Role::Reference {
                entry.role = role;
            }
        } else if entry.is_ghost {
            *entry = fresh();
        }
    }

    /// Notes an assignment to `name`, and to the elements that it holds under constant keys.
    pub fn note_variable(&mut self, start: TextSize, name: &str, ty: Ty<'a>) {
        if self.purpose != Purpose::Facts || !self.is_reporting() || self.mode.is_ghost {
            return;
        }
        let activation = &self.activations[self.frame.activation];
        let (function, name) = match activation.class {
            Some(_) => ("", format!("{}.{name}", activation.qualified)),
            None => (activation.qualified, name.to_owned()),
        };
        let mut pending = vec![(name, ty, 0)];
        while let Some((name, ty, depth)) = pending.pop() {
            for (key, element) in self.constant_elements(ty).into_iter().filter(|_| depth < 3) {
                pending.push((format!("{name}[{key}]"), element, depth + 1));
            }
            let variable = (self.frame.file, start, function, name);
            let held = self.log.variables.entry(variable).or_insert(Ty::NEVER);
            *held = self.values.join(*held, self.values.widen(ty));
        }
    }

    fn constant_elements(&self, ty: Ty<'a>) -> Vec<(String, Ty<'a>)> {
        let numbered = |(index, item): (usize, Ty<'a>)| (index.to_string(), item);
        let mut elements = Vec::new();
        for atom in ty.iter() {
            match atom {
                Atom::Tuple(items) => {
                    elements.extend(items.iter().copied().enumerate().map(numbered));
                }
                Atom::Object(class, object) if class == self.known.list => {
                    let items = self.objects[object].entries.iter().map(|entry| entry.1);
                    elements.extend(items.enumerate().map(numbered));
                }
                Atom::Object(class, object) if class == self.known.dict => {
                    let entries = self.objects[object].entries.iter();
                    elements
                        .extend(entries.filter_map(|&(key, item)| Some((key_text(key)?, item))));
                }
                _ => {}
            }
        }
        elements
    }

    pub fn note_success(&mut self) {
        if self.is_reporting() && !self.mode.is_ghost {
            self.log.successes.insert(self.span(self.frame.at));
        }
    }

    pub fn report(&mut self, failure: Failure) {
        self.blame(failure, Culprit::default());
    }

    pub fn blame(&mut self, failure: Failure, culprit: Culprit) {
        if !self.is_reporting() || self.mode.is_ghost || self.mode.is_guarded {
            return;
        }
        let problem = Problem {
            failure,
            is_inevitable: self.mode.epoch == FIRST_EPOCH && !culprit.is_partial,
            culprit,
        };
        let span = self.span(self.frame.at);
        if problem.is_inevitable || !self.log.problems.contains_key(&span) {
            self.log.problems.insert(span, problem);
        }
    }

    pub fn give_up(&mut self, limit: Limit) {
        if self.depth > 0 && self.is_reporting() && !self.mode.is_ghost {
            self.log.limits.insert((self.span(self.frame.at), limit));
        }
    }
}

/// A constant key as Python writes it.
pub fn key_text(key: Ty) -> Option<String> {
    match key.single()? {
        Atom::Int(number) => number.map(|number| number.to_string()),
        Atom::Str(text) => text.map(|text| format!("'{text}'")),
        Atom::Bool(truth) => Some(if truth { "True" } else { "False" }.to_owned()),
        _ => None,
    }
}

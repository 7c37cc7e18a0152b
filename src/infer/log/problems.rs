//! Operations that fail, and how sure that is.

use serde::Serialize;

use super::record::Span;
use crate::infer::control::FIRST_EPOCH;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, FileId};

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
    /// It happens whenever the module runs: no undecided branch leads to it.
    pub is_inevitable: bool,
    pub failing: FailingValue,
}

/// The value that an operation failed on.
#[derive(Clone, Copy, Default)]
pub struct FailingValue {
    pub is_none: bool,
    /// It is one member of a union, and the operation works for another.
    pub is_partial: bool,
}

impl FailingValue {
    pub fn of(atom: Atom, is_partial: bool) -> Self {
        Self {
            is_none: atom == Atom::None,
            is_partial,
        }
    }
}

impl Machine<'_> {
    pub fn note_success(&mut self) {
        if self.is_reporting() && !self.mode().is_unreachable {
            self.log.successes.insert(self.span(self.frame.at));
        }
    }

    pub fn report(&mut self, failure: Failure) {
        self.report_on(failure, FailingValue::default());
    }

    pub fn report_on(&mut self, failure: Failure, failing: FailingValue) {
        if !self.is_reporting()
            || self.mode().is_unreachable
            || self.mode().is_failure_expected
            || self.budget.is_spent()
        {
            return;
        }
        let problem = Problem {
            failure,
            is_inevitable: self.mode().epoch == FIRST_EPOCH && !failing.is_partial,
            failing,
        };
        let span = self.span(self.frame.at);
        if problem.is_inevitable || !self.log.problems.contains_key(&span) {
            self.log.problems.insert(span, problem);
        }
    }

    /// Each problem, and whether it is certain.
    pub fn problems(&self, file: FileId) -> impl Iterator<Item = (Span, &Problem, bool)> {
        self.log
            .problems
            .range(Span::all_in(file))
            .filter_map(|(&span, problem)| {
                let has_passed = self.log.successes.contains(&span);
                // A variable that is unset only in a loop's first iteration is usually guarded by a
                // flag.
                //     for item in items:
                //         if not first: print(previous)
                //         first, previous = False, item
                let has_value = self
                    .log
                    .entries
                    .get(&span)
                    .is_some_and(|entry| !entry.slot.origins.is_empty());
                let is_excused = problem.failure.kind == ProblemKind::UndefinedName
                    && has_value
                    && !problem.is_inevitable;
                let is_mixed = has_passed && problem.failure.kind != ProblemKind::BrokenAnnotation;
                let is_certain = problem.is_inevitable || !(is_mixed || problem.failing.is_partial);
                (!is_excused).then_some((span, problem, is_certain))
            })
    }
}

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
    /// The real value may well support the operation, though its stub or its class does not say so.
    pub is_guess: bool,
}

impl ProblemKind {
    pub fn because(self, message: String) -> Failure {
        Failure {
            kind: self,
            message,
            is_guess: false,
        }
    }

    /// Such code raises nothing, and checkers report it only on request.
    pub fn is_harmless(self) -> bool {
        matches!(self, Self::NotExhaustive | Self::Unreachable)
    }
}

impl Failure {
    pub fn guess_if(mut self, is_guess: bool) -> Self {
        self.is_guess |= is_guess;
        self
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It fails for some of the values that were seen, or for a guess at them.
    Possible,
    /// It fails for whatever any caller may pass; see `review.rs`.
    Confirmed,
    /// It happens whenever the module runs: no undecided branch leads to it.
    Inevitable,
}

pub struct Problem {
    pub failure: Failure,
    pub certainty: Certainty,
    pub failing: FailingValue,
}

/// Tells apart two operations on one span, as in `for item in call()`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Operation {
    Call,
    #[default]
    Other,
}

/// The value that an operation failed on.
#[derive(Clone, Copy, Default)]
pub struct FailingValue {
    pub is_none: bool,
    /// It is one member of a union, and the operation works for another.
    pub is_partial: bool,
    pub operation: Operation,
}

impl FailingValue {
    pub fn of(atom: Atom, is_partial: bool) -> Self {
        Self {
            is_none: atom == Atom::None,
            is_partial,
            ..Self::default()
        }
    }
}

impl Machine<'_> {
    pub fn note_success(&mut self, operation: Operation) {
        if self.is_reporting() && !self.mode().is_unreachable {
            self.log
                .successes
                .insert((self.span(self.frame.at), operation));
        }
    }

    pub fn report(&mut self, failure: Failure) {
        self.report_on(failure, FailingValue::default());
    }

    pub fn report_on(&mut self, failure: Failure, failing: FailingValue) {
        let mode = self.mode();
        if !self.is_reporting()
            || mode.is_unreachable
            || mode.is_failure_expected
            || self.budget.is_spent()
        {
            return;
        }
        let is_unsure = failing.is_partial || failure.is_guess || mode.is_guessing;
        let certainty = if is_unsure || failure.kind.is_harmless() {
            Certainty::Possible
        } else if mode.epoch == FIRST_EPOCH {
            Certainty::Inevitable
        } else if self.stands_for_every_caller() {
            Certainty::Confirmed
        } else {
            Certainty::Possible
        };
        let span = self.span(self.frame.at);
        let earlier = self.log.problems.get(&span);
        if earlier.is_none_or(|earlier| earlier.certainty < certainty) {
            let problem = Problem {
                failure,
                certainty,
                failing,
            };
            self.log.problems.insert(span, problem);
        }
    }

    /// Each problem, and whether it is certain.
    pub fn problems(&self, file: FileId) -> impl Iterator<Item = (Span, &Problem, bool)> {
        let problems = self.log.problems.range(Span::all_in(file));
        problems.filter_map(|(&span, problem)| {
            let kind = problem.failure.kind;
            // A variable that is unset only in a loop's first iteration is usually guarded by a
            // flag.
            //     for item in items:
            //         if not first: print(previous)
            //         first, previous = False, item
            let entry = self.log.entries.get(&span);
            let has_value = entry.is_some_and(|entry| !entry.slot.origins.is_empty());
            let has_passed = kind != ProblemKind::BrokenAnnotation
                && (self.log.successes).contains(&(span, problem.failing.operation));
            let is_certain = match problem.certainty {
                Certainty::Inevitable => true,
                _ if kind == ProblemKind::UndefinedName && has_value => return None,
                Certainty::Confirmed => !has_passed,
                Certainty::Possible => false,
            };
            Some((span, problem, is_certain))
        })
    }
}

//! Calls of the program's own functions: interpreted again for each call, or summarised by argument
//! types.

use ruff_python_ast as ast;

use super::arguments::Arguments;
use super::closures::Closure;
use crate::infer::control::Mode;
use crate::infer::log::{Failure, Limit, ProblemKind};
use crate::infer::machine::Machine;
use crate::infer::values::{ClosureId, Ty};

/// How many calls may be in progress. A deeper one gives an unknown result.
const MAX_CALL_DEPTH: usize = 120;
/// How often a function may call itself with constants before it is summarised.
const MAX_RECURSION: u32 = 4;
/// A function of another module that is longer than this is always summarised. Otherwise each
/// importer would spend its fuel on it.
const MAX_FOREIGN_BYTES: usize = 1500;
/// How many summaries a function may have is this divided by its size in bytes, kept within
/// `CONTEXTS`. So the work stays in proportion to the code.
const SUMMARY_BYTES: usize = 6000;
const CONTEXTS: (usize, usize) = (3, 24);
/// All the closures of one `def` together may have this many times the summaries of one closure.
const CLOSURES: usize = 6;

#[derive(Clone, Copy)]
pub struct Summary<'a> {
    result: Ty<'a>,
    is_finished: bool,
    is_recursive: bool,
}

impl<'a> Machine<'a> {
    pub fn call_function(
        &mut self,
        closure: ClosureId,
        arguments: &Arguments<'a>,
    ) -> Result<Ty<'a>, Failure> {
        let inputs = self.inputs(closure, arguments).map_err(|mismatch| {
            let name = self.definition_of(closure).qualified;
            ProblemKind::WrongArguments.because(mismatch.describe(name))
        })?;
        if self.mode().is_unreachable {
            return Ok(Ty::UNKNOWN);
        }
        self.frame.narrowed.forget_constants();
        if self.budget.depth() > MAX_CALL_DEPTH {
            self.note_limit(Limit::Depth);
            for &input in &inputs {
                self.escape(input);
            }
            return Ok(Ty::UNKNOWN);
        }
        let is_deep = self.definition_of(closure).running >= MAX_RECURSION;
        let Closure { span, code, .. } = self.closures[closure];
        let is_costly =
            span.file != self.frame.file() && usize::from(code.range().len()) > MAX_FOREIGN_BYTES;
        if self.mode().is_summary || !self.budget.has_fuel() || is_deep || is_costly {
            return Ok(self.summarise(closure, inputs));
        }
        self.definition_of(closure).running += 1;
        let result = self.run_function(closure, &inputs, self.mode());
        self.definition_of(closure).running -= 1;
        Ok(result)
    }

    fn summarise(&mut self, closure: ClosureId, inputs: Vec<Ty<'a>>) -> Ty<'a> {
        let key: Vec<_> = inputs
            .iter()
            .map(|&input| self.values.widen(input))
            .collect();
        // The summary ignores the values of constants, so it may give results that this call
        // cannot.
        let lost_constants = key != inputs;
        let size = usize::from(self.closures[closure].code.range().len());
        let share = (SUMMARY_BYTES / size.max(1)).clamp(CONTEXTS.0, CONTEXTS.1);
        let is_spent = self.definition_of(closure).summaries >= share * CLOSURES;
        let summaries = &self.closures[closure].summaries;
        if summaries.contains_key(&key) || (summaries.len() < share && !is_spent) {
            let result = self.summary(closure, key, self.mode().is_failure_expected);
            return if lost_constants && result.atoms().len() > 1 {
                self.values.open(result)
            } else {
                result
            };
        }
        self.note_limit(Limit::Contexts);
        for input in inputs {
            self.escape(input);
        }
        let general = self.unknown_inputs(closure);
        if is_spent && !self.closures[closure].summaries.contains_key(&general) {
            return Ty::UNKNOWN;
        }
        let result = self.summary(closure, general, false);
        if result.is_never() {
            result
        } else {
            self.values.open(result)
        }
    }

    fn summary(
        &mut self,
        closure: ClosureId,
        key: Vec<Ty<'a>>,
        is_failure_expected: bool,
    ) -> Ty<'a> {
        if let Some(known) = self.closures.all[closure].summaries.get_mut(&key) {
            known.is_recursive |= !known.is_finished;
            return known.result;
        }
        self.definition_of(closure).summaries += 1;
        let is_unreachable = self.definition_of(closure).is_unreachable;
        let mut summary = Summary {
            result: Ty::OPEN,
            is_finished: false,
            is_recursive: false,
        };
        // In the first pass a recursive call has no known result. In the second it has the result
        // of the first.
        for _ in 0..2 {
            self.closures.all[closure]
                .summaries
                .insert(key.clone(), summary);
            let mode = Mode {
                epoch: self.new_epoch(),
                is_summary: true,
                is_unreachable,
                is_failure_expected,
                ..Mode::TOP_LEVEL
            };
            let file = self.closures[closure].span.file;
            summary.result =
                self.paid_by(file, |machine| machine.run_function(closure, &key, mode));
            if !self.closures[closure].summaries[&key].is_recursive || summary.result == Ty::OPEN {
                break;
            }
            summary.result = self.values.open(summary.result);
        }
        summary.is_finished = true;
        self.closures.all[closure].summaries.insert(key, summary);
        summary.result
    }

    /// Runs a function with unknown arguments if nothing has called it. A fully annotated function
    /// is always run once more, with everything that its annotations admit.
    pub fn run_if_uncalled(&mut self, closure: ClosureId, takes_helpers: bool) {
        let Closure {
            span, code, parent, ..
        } = self.closures[closure];
        let is_nested =
            self.activations[parent].parent.is_some() && self.owner_at(parent).is_none();
        let is_private = code
            .def()
            .is_none_or(|node| node.name.starts_with('_') && !node.name.ends_with("__"));
        if !self.files[span.file].is_reported || (!takes_helpers && (is_nested || is_private)) {
            return;
        }
        let definition = self.definition_of(closure);
        let parameters = code
            .parameters()
            .into_iter()
            .flat_map(ast::Parameters::iter);
        let mut parameters = parameters
            .skip(usize::from(definition.owner.is_some()))
            .peekable();
        let is_annotated = (parameters.peek().is_some()
            || code.def().is_some_and(|node| node.returns.is_some()))
            && parameters.all(|parameter| parameter.annotation().is_some());
        let was_called = definition.was_called;
        if !std::mem::replace(&mut definition.was_run_uncalled, true)
            && (is_annotated || !was_called)
        {
            self.call_with_unknown_arguments(closure);
            self.definition_of(closure).was_called = was_called;
        }
    }

    /// Runs a function in a confirming frame; see `review.rs`.
    pub fn run_to_confirm(&mut self, closure: ClosureId) {
        let inputs = self.unknown_inputs(closure);
        let mode = Mode {
            epoch: self.new_epoch(),
            is_summary: true,
            is_confirming: true,
            ..Mode::TOP_LEVEL
        };
        let file = self.closures[closure].span.file;
        self.paid_by(file, |machine| machine.run_function(closure, &inputs, mode));
    }

    pub fn call_with_unknown_arguments(&mut self, closure: ClosureId) -> Ty<'a> {
        let inputs = self.unknown_inputs(closure);
        self.summary(closure, inputs, false)
    }
}

//! Code that no path reaches. It is interpreted once, so that the index has its names.

use ruff_python_ast::Expr;
use ruff_text_size::{Ranged, TextRange};

use super::frame::{Frame, Mode};
use crate::infer::machine::Machine;
use crate::infer::values::Ty;

impl<'a> Machine<'a> {
    /// Interprets unreachable code with `read`, and then undoes its effects on variables.
    pub fn index_unreachable(&mut self, code: TextRange, read: impl FnOnce(&mut Self)) {
        if !self.is_reporting() || !self.log.first_visit_of_unreachable(self.span(code)) {
            return;
        }
        let (activation, mode) = (self.frame.activation, self.frame.mode);
        let slots = self.activations[activation].slots.clone();
        self.budget.spend_on_items(slots.cost_of_copy());
        let last_epoch = self.epochs.last;
        self.epochs.last = self.epochs.last_unreachable.max(last_epoch);
        let inner = Mode {
            epoch: self.new_epoch(),
            is_unreachable: true,
            ..mode
        };
        let inner = Frame::new(self.frame.file, activation, inner);
        let outer = std::mem::replace(&mut self.frame, inner);
        read(self);
        if !mode.is_unreachable {
            self.epochs.last_unreachable = std::mem::replace(&mut self.epochs.last, last_epoch);
        }
        self.frame = outer;
        self.activations.restore(activation, slots);
    }

    pub fn evaluate_even_if_unreachable(&mut self, node: &'a Expr) -> Ty<'a> {
        if !self.frame.is_live {
            self.index_unreachable(node.range(), |machine| {
                machine.evaluate(node);
            });
        }
        self.evaluate(node)
    }
}

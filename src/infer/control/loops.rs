//! Loops.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::paths::PathState;
use crate::infer::expressions::MAX_UNROLLED;
use crate::infer::heap::Items;
use crate::infer::log::Limit;
use crate::infer::machine::Machine;
use crate::infer::values::Ty;

/// The most iterations spent on finding a loop's fixed point, by its depth among such loops.
const MAX_ROUNDS: [usize; 5] = [4, 3, 2, 2, 2];

impl<'a> Machine<'a> {
    pub fn jump(&mut self, is_break: bool) {
        let here = self.snapshot();
        let frame = &mut self.frame;
        let earlier = if is_break {
            frame.at_break.take()
        } else {
            frame.at_continue.take()
        };
        let all = self.merge(earlier, here);
        *(if is_break {
            &mut self.frame.at_break
        } else {
            &mut self.frame.at_continue
        }) = all;
        self.frame.jumps += 1;
        self.frame.is_live = false;
    }

    /// Sets up `break` and `continue` for `run`, which interprets the loop and ends on the path
    /// that leaves it without `break`. Then runs the `else` block.
    fn in_loop(&mut self, otherwise: &'a [Stmt], run: impl FnOnce(&mut Self)) {
        let outer = (self.frame.at_break.take(), self.frame.at_continue.take());
        run(self);
        let broken = self.frame.at_break.take();
        (self.frame.at_break, self.frame.at_continue) = outer;
        self.block(otherwise);
        if broken.is_some() {
            self.resume(self.merge_current(broken));
        }
    }

    fn loop_body(&mut self, body: &'a [Stmt]) {
        self.block(body);
        if let Some(continued) = self.frame.at_continue.take() {
            self.resume(self.merge_current(Some(continued)));
        }
    }

    /// Repeats `round` until the state at the top of the loop includes the state at its bottom.
    /// Returns the state at the bottom, and leaves the frame in the state at the top.
    fn run_to_fixed_point(
        &mut self,
        header: &'a Expr,
        mut round: impl FnMut(&mut Self),
    ) -> Option<PathState<'a>> {
        let mut top = self.snapshot()?;
        let depth = self.frame.loop_depth as usize;
        let rounds = MAX_ROUNDS
            .get(depth)
            .copied()
            .filter(|_| !self.frame.mode.is_unreachable)
            .unwrap_or(1);
        let mut bottom = None;
        self.frame.loop_depth += 1;
        for count in 1..=rounds {
            let changes = self.epochs.changes;
            self.conditionally(true, &mut round);
            bottom = self.snapshot();
            let Some(mut next) = self.merge(Some(top.clone()), bottom.clone()) else {
                break;
            };
            let is_ending = count + 1 >= rounds;
            let mut is_stable = next.narrowed.keep_unchanged(&top.narrowed);
            next.slots.combine(&top.slots, |mut slot, old| {
                if slot.ty != old.ty {
                    slot.ty = self.values.widen(slot.ty);
                    if is_ending && count > 1 {
                        slot.ty = self.values.open(slot.ty);
                    }
                    is_stable &= slot.ty == old.ty;
                }
                slot
            });

            top = next;
            self.resume(Some(top.clone()));
            if bottom.is_none() || (is_stable && (changes == self.epochs.changes || count > 1)) {
                break;
            }
            if count == rounds && !is_stable {
                self.frame.at = header.range();
                self.note_limit(Limit::Loop);
            }
        }
        self.frame.loop_depth -= 1;
        if self.frame.loop_depth == 0 {
            self.frame.made.clear();
        }
        bottom
    }

    pub fn while_loop(&mut self, node: &'a ast::StmtWhile) {
        self.in_loop(&node.orelse, |machine| {
            let mut finished = None;
            let mut round = |machine: &mut Self| {
                let outcome = machine.test(&node.test);
                let is_undecided = outcome.is_undecided();
                finished = machine.merge(finished.take(), outcome.if_false);
                machine.resume(outcome.if_true);
                machine.conditionally(is_undecided, |machine| machine.loop_body(&node.body));
            };
            let epochs = machine.epochs.last();
            for _ in 0..MAX_UNROLLED {
                if machine.frame.is_live && machine.can_unroll() && epochs == machine.epochs.last()
                {
                    round(machine);
                }
            }
            machine.run_to_fixed_point(&node.test, round);
            machine.resume(finished);
        });
    }

    pub fn for_loop(&mut self, node: &'a ast::StmtFor) {
        let items = if node.is_async {
            self.async_items(&node.iter)
        } else {
            self.items_of(&node.iter)
        };
        let runs_once = matches!(&items, Items::Exactly(items) if !items.is_empty());
        let (rounds, is_general) = self.iterations(items);
        let round = |machine: &mut Self, item| {
            machine.assign(&node.target, item);
            machine.loop_body(&node.body);
        };
        self.in_loop(&node.orelse, |machine| {
            if rounds.is_empty() || !machine.frame.is_live {
                return machine
                    .index_unreachable(node.target.range(), |machine| round(machine, Ty::UNKNOWN));
            }
            if !is_general {
                for item in rounds {
                    if machine.frame.is_live {
                        round(machine, item);
                    }
                }
                return;
            }
            let bottom =
                machine.run_to_fixed_point(&node.iter, |machine| round(machine, rounds[0]));
            if runs_once && bottom.is_none() {
                machine.resume(None);
            }
        });
    }
}

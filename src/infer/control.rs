//! Branches and loops.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::heap::Items;
use super::iterate::MAX_UNROLLED;
use super::log::Limit;
use super::machine::Machine;
use super::path::Path;
use super::value::Ty;

/// How often a loop is run in search of a fixed point, by how many such loops are around it.
const MAX_ROUNDS: [usize; 5] = [4, 3, 2, 2, 2];

impl<'a> Machine<'a> {
    pub fn choose(
        &mut self,
        test: Option<&'a Expr>,
        body: &'a [Stmt],
        rest: &'a [ast::ElifElseClause],
    ) {
        let Some(test) = test else {
            return self.block(body);
        };
        if !self.frame.is_live {
            return self.haunt(test.range(), |machine| {
                machine.choose(Some(test), body, rest);
            });
        }
        let outcome = self.test(test);
        self.maybe(outcome.is_undecided(), |machine| {
            machine.resume(outcome.if_true);
            machine.block(body);
            let after = machine.snapshot();
            machine.resume(outcome.if_false);
            if let Some((next, rest)) = rest.split_first() {
                machine.choose(next.test.as_ref(), &next.body, rest);
            }
            if after.is_some() {
                machine.resume(machine.gather(after));
            }
        });
    }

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

    /// `run` goes round the loop and leaves the path on which it ends without `break`.
    fn in_loop(&mut self, otherwise: &'a [Stmt], run: impl FnOnce(&mut Self)) {
        let outer = (self.frame.at_break.take(), self.frame.at_continue.take());
        run(self);
        let broken = self.frame.at_break.take();
        (self.frame.at_break, self.frame.at_continue) = outer;
        self.block(otherwise);
        if broken.is_some() {
            self.resume(self.gather(broken));
        }
    }

    fn round(&mut self, body: &'a [Stmt]) {
        self.block(body);
        if let Some(continued) = self.frame.at_continue.take() {
            self.resume(self.gather(Some(continued)));
        }
    }

    /// Repeats `round` until the state at the top of the loop takes in the state at its bottom.
    /// Gives the state at the bottom, and stays at the top.
    fn settle(&mut self, header: &'a Expr, mut round: impl FnMut(&mut Self)) -> Option<Path<'a>> {
        let mut top = self.snapshot()?;
        let depth = self.frame.loop_depth as usize;
        let rounds = MAX_ROUNDS
            .get(depth)
            .copied()
            .filter(|_| !self.mode.is_ghost)
            .unwrap_or(1);
        let mut bottom = None;
        self.frame.loop_depth += 1;
        for count in 1..=rounds {
            let changes = self.changes;
            self.maybe(true, &mut round);
            bottom = self.snapshot();
            let Some(mut next) = self.merge(Some(top.clone()), bottom.clone()) else {
                break;
            };
            let is_ending = count + 1 >= rounds;
            let mut is_stable = next.narrowed.len() == top.narrowed.len();
            for (slot, old) in next
                .slots
                .iter_mut()
                .zip(&top.slots)
                .filter(|(new, old)| new.ty != old.ty)
            {
                slot.ty = self.values.widen(slot.ty);
                if is_ending && count > 1 {
                    slot.ty = self.values.open(slot.ty);
                }
                is_stable &= slot.ty == old.ty;
            }
            next.narrowed.retain(|known| top.narrowed.contains(known));
            is_stable &= next.narrowed.len() == top.narrowed.len();
            top = next;
            self.resume(Some(top.clone()));
            if bottom.is_none() || (is_stable && (changes == self.changes || count > 1)) {
                break;
            }
            if count == rounds && !is_stable {
                self.frame.at = header.range();
                self.give_up(Limit::Loop);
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
                machine.maybe(is_undecided, |machine| machine.round(&node.body));
            };
            let epochs = machine.epochs;
            for _ in 0..MAX_UNROLLED {
                if machine.frame.is_live && machine.can_unroll() && epochs == machine.epochs {
                    round(machine);
                }
            }
            machine.settle(&node.test, round);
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
        let (rounds, is_general) = self.rounds(items);
        let round = |machine: &mut Self, item| {
            machine.assign(&node.target, item);
            machine.round(&node.body);
        };
        self.in_loop(&node.orelse, |machine| {
            if rounds.is_empty() || !machine.frame.is_live {
                return machine.haunt(node.target.range(), |machine| round(machine, Ty::UNKNOWN));
            }
            if !is_general {
                for item in rounds {
                    if machine.frame.is_live {
                        round(machine, item);
                    }
                }
                return;
            }
            let bottom = machine.settle(&node.iter, |machine| round(machine, rounds[0]));
            if runs_once && bottom.is_none() {
                machine.resume(None);
            }
        });
    }
}

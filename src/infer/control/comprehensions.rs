//! Comprehensions and generator expressions.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use crate::infer::heap::{Items, MAX_ENTRIES};
use crate::infer::machine::Machine;
use crate::infer::values::Ty;

/// What a comprehension has produced so far: keys, if it has them, and elements.
type Produced<'a> = Vec<(Ty<'a>, Ty<'a>)>;

impl<'a> Machine<'a> {
    pub fn comprehension(
        &mut self,
        node: &'a Expr,
        key: Option<&'a Expr>,
        element: &'a Expr,
        clauses: &'a [ast::Comprehension],
    ) -> Ty<'a> {
        let first = self.clause_items(&clauses[0]);
        let (outer, narrowed) = (self.frame.activation, self.frame.narrowed.clone());
        self.activations.set_epoch(outer, self.frame.mode.epoch);
        let inner = self.activate(self.frame.file, Some(node.range()), Some(outer));
        self.frame.activation = inner;
        // The comprehension's variables are not those of an enclosing `try`, so its states are not
        // recorded for the handlers.
        let at_raise = self.frame.at_raise.take();
        let (epochs, was_live, mut produced) =
            (self.epochs.last(), self.frame.is_live, Produced::new());
        self.run_clauses(first, clauses, &mut |machine| {
            let key = key.map_or(Ty::NEVER, |key| machine.evaluate_even_if_unreachable(key));
            let element = machine.evaluate_even_if_unreachable(element);
            if machine.frame.is_live {
                produced.push((key, element));
            }
        });
        let is_exact = epochs == self.epochs.last() && produced.len() <= MAX_ENTRIES;
        (
            self.frame.activation,
            self.frame.at_raise,
            self.frame.is_live,
        ) = (outer, at_raise, was_live);
        self.frame.narrowed = narrowed;
        self.release(inner);

        self.frame.at = node.range();
        let object = self.allocate(match node {
            Expr::ListComp(_) => self.known.list,
            Expr::SetComp(_) => self.known.set,
            Expr::DictComp(_) => self.known.dict,
            _ => self.known.generator,
        });
        if !is_exact {
            self.forget_shape(object);
        }
        for (key, element) in produced {
            match (is_exact, node.is_dict_comp_expr()) {
                (true, true) => self.put(object, key, element),
                (true, false) => self.extend(object, Items::Exactly(vec![element])),
                (false, _) => self.add_unordered(object, key, element),
            }
        }
        if node.is_generator_expr() && clauses.iter().any(|clause| clause.is_async) {
            return self.instance(
                self.known.async_generator,
                &[self.contents(object).1, Ty::NONE],
            );
        }
        self.object_type(object)
    }

    fn clause_items(&mut self, clause: &'a ast::Comprehension) -> Items<'a> {
        if clause.is_async {
            self.async_items(&clause.iter)
        } else {
            self.items_of(&clause.iter)
        }
    }

    fn run_clauses(
        &mut self,
        items: Items<'a>,
        clauses: &'a [ast::Comprehension],
        produce: &mut dyn FnMut(&mut Self),
    ) {
        let (rounds, is_general) = self.iterations(items);
        let Some(start) = self.snapshot() else { return };
        let mut round = |machine: &mut Self, item| {
            machine.assign(&clauses[0].target, item);
            let mut is_undecided = false;
            for condition in &clauses[0].ifs {
                let outcome = machine.test(condition);
                is_undecided |= outcome.is_undecided();
                machine.resume(outcome.if_true);
            }
            machine.conditionally(is_undecided, |machine| match clauses.get(1) {
                Some(next) => {
                    let items = machine.clause_items(next);
                    machine.run_clauses(items, &clauses[1..], produce);
                }
                None => produce(machine),
            });
        };
        if rounds.is_empty() {
            self.index_unreachable(clauses[0].range, |machine| round(machine, Ty::UNKNOWN));
        }
        for item in rounds {
            if !self.step(clauses[0].range) {
                return;
            }
            self.resume(Some(start.clone()));
            self.conditionally(is_general, |machine| round(machine, item));
        }
    }
}

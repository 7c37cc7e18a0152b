//! `try` and `with`: the paths that an exception may take.

use ruff_python_ast::{self as ast, AnyNodeRef, ExceptHandler, Expr, Stmt};
use ruff_text_size::Ranged;

use super::paths::PathState;
use crate::infer::log::Role;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, Ty};
use crate::syntax::{last_name, walk};

/// Code under a handler for one of these exceptions is expected to fail at times, so nothing in it
/// is reported.
const EXPECTING: [&str; 8] = [
    "AttributeError",
    "TypeError",
    "NameError",
    "UnboundLocalError",
    "ImportError",
    "ModuleNotFoundError",
    "Exception",
    "BaseException",
];

fn expects_failure(caught: &Expr) -> bool {
    let mut is_expected = false;
    walk(caught, |node| {
        is_expected |=
            matches!(node, AnyNodeRef::ExprName(name) if EXPECTING.contains(&name.id.as_str()));
        true
    });
    is_expected
}

impl<'a> Machine<'a> {
    /// Runs `body`, and gives the states from which an exception may leave it.
    fn collecting_raises(
        &mut self,
        is_failure_expected: bool,
        body: &'a [Stmt],
    ) -> Option<PathState<'a>> {
        let outer = self.frame.at_raise.replace(None);
        self.expecting_failure(is_failure_expected, |machine| machine.block(body));
        let raised = self.frame.at_raise.take().flatten();
        self.frame.at_raise = outer.map(|outer| self.merge(outer, raised.clone()));
        raised
    }

    pub fn try_statement(&mut self, node: &'a ast::StmtTry) {
        let handlers = node
            .handlers
            .iter()
            .map(|ExceptHandler::ExceptHandler(handler)| handler);
        let is_failure_expected = handlers.clone().any(|handler| {
            // A bare `except:` that ends in `raise` only cleans up, and expects no failure.
            let passes_on =
                matches!(handler.body.last(), Some(Stmt::Raise(raise)) if raise.exc.is_none());
            handler.type_.as_deref().map_or(!passes_on, expects_failure)
        });
        let mut raised = None;
        self.conditionally(!node.handlers.is_empty(), |machine| {
            raised = machine.collecting_raises(is_failure_expected, &node.body);
            machine.block(&node.orelse);
            let mut after = machine.snapshot();
            for handler in handlers {
                machine.resume(raised.clone());
                let caught = handler
                    .type_
                    .as_ref()
                    .map_or(Ty::UNKNOWN, |caught| machine.evaluate(caught));
                if let Some(name) = handler.name.as_ref().filter(|_| machine.frame.is_live) {
                    let exception = if node.is_star {
                        Ty::UNKNOWN
                    } else {
                        machine.exception(caught)
                    };
                    machine.bind(name, name, Role::Variable, exception);
                }
                // Such a handler usually holds code for another Python or platform, which would
                // fail on this one.
                let is_fallback = handler
                    .type_
                    .as_deref()
                    .and_then(last_name)
                    .is_some_and(|name| name == "ImportError" || name == "NameError");
                machine.expecting_failure(is_fallback, |machine| machine.block(&handler.body));
                after = machine.merge_current(after);
            }
            machine.resume(after);
        });
        if node.finalbody.is_empty() {
            return;
        }
        // `finally` is interpreted once: on the normal path if there is one, and otherwise on the
        // path of an exception.
        let goes_on = self.frame.is_live;
        if !goes_on {
            self.resume(raised);
        }
        self.expecting_failure(!goes_on, |machine| machine.block(&node.finalbody));
        self.frame.is_live &= goes_on;
    }

    fn exception(&self, caught: Ty<'a>) -> Ty<'a> {
        self.values
            .join_all(caught.iter().map(|atom| {
                match atom {
                    Atom::Class(class) => self.instance(class, &[]),
                    Atom::Tuple(classes) if self.budget.spend(classes.len()) => self
                        .values
                        .join_all(classes.iter().map(|&class| self.exception(class))),
                    Atom::Open => Ty::OPEN,
                    _ => Ty::UNKNOWN,
                }
            }))
            .or(Ty::UNKNOWN)
    }

    pub fn with(&mut self, node: &'a ast::StmtWith) {
        let (enter, exit) = if node.is_async {
            ("__aenter__", "__aexit__")
        } else {
            ("__enter__", "__exit__")
        };
        let (mut managers, mut is_failure_expected) = (Vec::new(), false);
        for item in &node.items {
            let manager = self.evaluate(&item.context_expr);
            self.frame.at = item.context_expr.range();
            let mut entered = self.for_each_member(manager, |machine, atom| {
                (machine.call_special(atom, enter, &[]))
                    .ok_or_else(|| machine.unsupported(atom, "is not a context manager"))
            });
            if node.is_async {
                entered = self.await_result(entered);
            }
            if let Some(target) = &item.optional_vars {
                self.assign(target, entered.or(Ty::OPEN));
            }
            is_failure_expected |= expects_failure(&item.context_expr);
            managers.extend(manager.iter());
        }
        let raised = self.collecting_raises(is_failure_expected, &node.body);
        let after = self.snapshot();
        self.resume(after.clone().or_else(|| raised.clone()));
        let mut swallows = is_failure_expected;
        for manager in managers {
            let answer = self
                .call_special(manager, exit, &[Ty::UNKNOWN; 3])
                .unwrap_or(Ty::NONE);
            // By the typing specification, `__exit__` may suppress an exception only if it returns
            // `bool`, and not if it returns `bool | None`.
            swallows |=
                answer.atoms().contains(&Atom::Bool(true)) && !answer.atoms().contains(&Atom::None);
        }
        self.resume(if swallows {
            self.merge(after, raised)
        } else {
            after
        });
    }
}

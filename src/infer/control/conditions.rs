//! Conditions: which ways they can go, and what each way shows about the values tested.

use ruff_python_ast::{self as ast, AnyNodeRef, CmpOp, Expr, UnaryOp};
use ruff_text_size::Ranged;

use super::paths::PathState;
use crate::infer::annotations::{Form, Namespace, Solution};
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, Ty};
use crate::syntax::walk;

pub struct Branches<'a> {
    pub value: Ty<'a>,
    pub if_true: Option<PathState<'a>>,
    pub if_false: Option<PathState<'a>>,
}

impl Branches<'_> {
    pub fn is_undecided(&self) -> bool {
        self.if_true.is_some() && self.if_false.is_some()
    }
}

/// The members that may pass a test, and those that may fail it.
pub type Split<'a> = (Ty<'a>, Ty<'a>);

impl<'a> Machine<'a> {
    pub fn test(&mut self, node: &'a Expr) -> Branches<'a> {
        match node {
            Expr::BoolOp(chain) => return self.test_chain(chain.op.is_and(), &chain.values),
            Expr::UnaryOp(negation) if negation.op == UnaryOp::Not => {
                let inner = self.test(&negation.operand);
                return Branches {
                    value: Ty::BOOL,
                    if_true: inner.if_false,
                    if_false: inner.if_true,
                };
            }
            _ if !self.frame.is_live => {
                self.evaluate_even_if_unreachable(node);
                return Branches {
                    value: Ty::NEVER,
                    if_true: None,
                    if_false: None,
                };
            }
            _ => {}
        }
        let outer = self.frame.tested_unions.replace(Vec::new());
        let (value, shown) = match node {
            Expr::Compare(comparison) => self.test_comparison(comparison),
            Expr::Call(call) => self.test_call(call),
            _ => {
                let value = self.evaluate(node);
                (value, Some((node, self.split_by_truth(value))))
            }
        };
        let attributes = std::mem::replace(&mut self.frame.tested_unions, outer);
        self.observe(node, value);
        let truth = self.truth(value);
        if truth.is_none() {
            self.open_tested_unions(node, shown.map(|(place, _)| place));
            // The place that the test is understood for gets its own type below.
            for (place, ty) in attributes.into_iter().flatten() {
                self.frame.narrowed.set(place, self.values.open(ty));
            }
        }
        let before = self.snapshot();
        let [if_true, if_false] = [true, false].map(|way| {
            let narrowed = shown.map(|(place, split)| (place, if way { split.0 } else { split.1 }));
            let is_closed = truth == Some(!way) || narrowed.is_some_and(|(_, ty)| ty.is_never());
            if is_closed && !self.frame.mode.is_unreachable {
                return None;
            }
            let Some((place, ty)) = narrowed else {
                return before.clone();
            };
            self.resume(before.clone());
            self.narrow(place, ty.or(Ty::UNKNOWN));
            self.snapshot()
        });
        Branches {
            value,
            if_true,
            if_false,
        }
    }

    /// Opens the union of each variable in a test that gives no narrowing. The test may still rule
    /// out some members, so they must not be reported.
    ///
    /// ```python
    /// if is_text(x):
    ///     x.upper()   # x: int | str
    /// ```
    pub fn open_tested_unions(&mut self, test: &'a Expr, understood: Option<&'a Expr>) {
        walk(test, |node| {
            let is_understood = understood
                .is_some_and(|place| place.range() == node.range() && place.is_name_expr());
            if let (AnyNodeRef::ExprName(name), false) = (node, is_understood)
                && let Some(slot) = self.slot_in(self.frame.activation, &name.id)
                && self.is_mixed(slot.ty)
            {
                self.set_slot(
                    self.frame.activation,
                    &name.id,
                    slot.with(self.values.open(slot.ty)),
                );
            }
            true
        });
    }

    fn is_mixed(&self, ty: Ty<'a>) -> bool {
        ty.iter().any(|atom| {
            self.class_of(atom) != self.class_of(ty.atoms()[0])
                || matches!(atom, Atom::Tuple(_)) && ty.single().is_none()
        })
    }

    /// Keeps the type of an attribute that a test reads, to be opened as those of variables are.
    pub fn note_tested_attribute(&mut self, node: &'a ast::ExprAttribute, ty: Ty<'a>) {
        if self.frame.tested_unions.is_some() && !ty.is_incomplete() && self.is_mixed(ty) {
            let read = (self.source(node), ty);
            self.frame.tested_unions.get_or_insert_default().push(read);
        }
    }

    /// Opens the unions in a condition that is stored and not yet branched on.
    ///
    /// ```python
    /// is_text = isinstance(x, str)
    /// if is_text: x.upper()
    /// ```
    pub fn open_stored_condition(&mut self, value: &'a Expr, ty: Ty<'a>) {
        if ty == Ty::BOOL {
            self.open_tested_unions(value, None);
        }
    }

    /// The text by which later code names a place: `x.a` for `(x := f()).a`.
    fn place_text(&self, place: &'a Expr) -> &'a str {
        let (base, step) = match place {
            Expr::Named(named) => return self.source(&*named.target),
            Expr::Attribute(member) => (&*member.value, format!(".{}", member.attr)),
            Expr::Subscript(item) => (&*item.value, format!("[{}]", self.source(&*item.slice))),
            _ => return self.source(place),
        };
        self.values
            .name(&format!("{}{step}", self.place_text(base)))
    }

    fn test_chain(&mut self, is_and: bool, operands: &'a [Expr]) -> Branches<'a> {
        let (mut value, mut cut_short, epoch) = (Ty::NEVER, None, self.frame.mode.epoch);
        for (place, operand) in operands.iter().enumerate() {
            let outcome = self.test(operand);
            if outcome.is_undecided() {
                self.frame.mode.epoch = self.new_epoch();
            }
            let (truthy, falsy) = self.split_by_truth(outcome.value);
            let (going_on, stopping, kept) = if is_and {
                (outcome.if_true, outcome.if_false, falsy)
            } else {
                (outcome.if_false, outcome.if_true, truthy)
            };
            let is_last = place + 1 == operands.len();
            if is_last || stopping.is_some() {
                value = self
                    .values
                    .join(value, if is_last { outcome.value } else { kept });
            }
            cut_short = self.merge(cut_short, stopping);
            self.resume(going_on);
        }
        self.frame.mode.epoch = epoch;
        let (if_true, if_false) = if is_and {
            (self.snapshot(), cut_short)
        } else {
            (cut_short, self.snapshot())
        };
        Branches {
            value,
            if_true,
            if_false,
        }
    }

    pub fn narrow(&mut self, place: &'a Expr, ty: Ty<'a>) {
        let current = self.frame.activation;
        match place {
            Expr::Named(named) => self.narrow(&named.target, ty),
            Expr::Name(name) if self.activation_of(current, &name.id, false) == Some(current) => {
                if let Some(slot) = self.slot_in(current, &name.id) {
                    self.set_slot(current, &name.id, slot.with(ty));
                }
            }
            Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) => {
                let text = Some(self.source(place)).filter(|text| !text.contains(":="));
                let text = text.unwrap_or_else(|| self.place_text(place));
                self.frame.narrowed.set(text, ty);
            }
            _ => {}
        }
    }

    fn test_comparison(
        &mut self,
        node: &'a ast::ExprCompare,
    ) -> (Ty<'a>, Option<(&'a Expr, Split<'a>)>) {
        let (left, right, value) = self.comparison(node);
        let ([operator], [other]) = (&*node.ops, &*node.comparators) else {
            return (value, None);
        };
        let (place, ty, against) =
            if node.left.is_literal_expr() && !matches!(operator, CmpOp::In | CmpOp::NotIn) {
                (other, right, left)
            } else {
                (&*node.left, left, right)
            };
        let (yes, no) = match operator {
            CmpOp::Is | CmpOp::IsNot => self.split_by_value(ty, against, true),
            CmpOp::Eq | CmpOp::NotEq => self.split_by_value(ty, against, false),
            CmpOp::In | CmpOp::NotIn => {
                let Some(items) = self.exact_items(against) else {
                    return (value, None);
                };
                items
                    .into_iter()
                    .fold((Ty::NEVER, ty), |(yes, rest), item| {
                        let (same, different) = self.split_by_value(rest, item, false);
                        (self.values.join(yes, same), different)
                    })
            }
            _ => return (value, None),
        };
        let is_negative = matches!(operator, CmpOp::IsNot | CmpOp::NotEq | CmpOp::NotIn);
        (
            value,
            Some((place, if is_negative { (no, yes) } else { (yes, no) })),
        )
    }

    fn test_call(&mut self, node: &'a ast::ExprCall) -> (Ty<'a>, Option<(&'a Expr, Split<'a>)>) {
        let (callee, arguments, value) = self.call_expression(node);
        let value = if self.frame.is_live {
            value.or(Ty::OPEN)
        } else {
            value
        };
        let (Some(place), Some(&subject)) =
            (node.arguments.args.first(), arguments.positional.first())
        else {
            return (value, None);
        };
        let (name, returns) = match callee.single() {
            Some(Atom::Stub(id)) => {
                let function = self.stubs[id];
                let returns = function.overloads[0].returns.as_deref();
                (
                    function.name,
                    returns.map(|returns| self.form(returns, Namespace::Stub(function.file))),
                )
            }
            Some(Atom::Function(closure)) => ("", self.declared_return(closure)),
            _ => ("", None),
        };
        let split = match (name, arguments.positional.get(1), returns) {
            ("isinstance", Some(&classes), _) => self.split_by_class(subject, classes),
            ("callable", ..) => self.split(subject, Self::is_callable),
            ("hasattr", Some(name), _) => {
                let Some(name) = name.text() else {
                    return (value, None);
                };
                let (yes, no) =
                    self.split(subject, |machine, atom| machine.holds_attribute(atom, name));
                (
                    if yes.is_never() && self.frame.mode.is_summary {
                        Ty::UNKNOWN
                    } else {
                        yes
                    },
                    no,
                )
            }
            (_, _, Some(Form::Guard(guarded, is_strict))) => {
                let admitted = self.instantiate(*guarded, &Solution::default());
                let (_, rest) = self.split_by_class(subject, self.classes_of(admitted));
                (
                    self.values.open(admitted),
                    if is_strict {
                        self.values.open(rest)
                    } else {
                        subject
                    },
                )
            }
            _ => return (value, None),
        };
        (value, Some((place, split)))
    }
}

//! Unary and binary operators.

use ruff_python_ast::{Operator, UnaryOp};

use crate::infer::heap::Items;
use crate::infer::log::{FailingValue, Failure, ProblemKind};
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, ClassId, Ty};

impl<'a> Machine<'a> {
    pub fn unsupported(&self, subject: Atom<'a>, complaint: &str) -> Failure {
        let message = format!("`{}` {complaint}", self.show(self.values.one(subject)));
        ProblemKind::UnsupportedOperation.because(message)
    }

    pub fn binary(
        &mut self,
        left: Ty<'a>,
        operator: Operator,
        right: Ty<'a>,
        is_in_place: bool,
    ) -> Ty<'a> {
        if right.is_never() {
            return right;
        }
        self.for_each_member(left, |machine, a| {
            let (mut result, mut refused) = (Ty::NEVER, None);
            for b in right.iter() {
                match machine.apply(a, operator, b, is_in_place) {
                    // An open right operand keeps the result open, but adds no members to it.
                    Some(ty) if b == Atom::Open && right != Ty::OPEN => {
                        result = machine
                            .values
                            .join(result, if ty.is_never() { ty } else { Ty::OPEN });
                    }
                    Some(ty) => result = machine.values.join(result, ty),
                    None => refused = Some(b),
                }
            }
            let Some(b) = refused.filter(|_| !right.is_incomplete()) else {
                return Ok(result.or(Ty::UNKNOWN));
            };
            let other = machine.show(machine.values.one(b));
            let failure =
                machine.unsupported(a, &format!("does not support `{operator}` with `{other}`"));
            if result.is_never() {
                return Err(failure.guess_if(machine.may_be_of_subclass(b)));
            }
            machine.report_on(failure, FailingValue::of(b, true));
            Ok(result)
        })
    }

    fn apply(
        &mut self,
        a: Atom<'a>,
        operator: Operator,
        b: Atom<'a>,
        is_in_place: bool,
    ) -> Option<Ty<'a>> {
        if let Some(result) = self.apply_to_builtins(a, operator, b, is_in_place) {
            return Some(result);
        }
        let (left, right) = (self.values.one(a), self.values.one(b));
        let in_place = is_in_place.then_some((a, operator.in_place_dunder(), right));
        let attempts = in_place.into_iter().chain([
            (a, operator.dunder(), right),
            (b, operator.reflected_dunder(), left),
        ]);
        let mut result = Ty::NEVER;
        for (receiver, name, argument) in attempts {
            // Python offers any operand to these methods, whatever their annotations say.
            let outcome = self.guessing(true, |machine| {
                machine.call_special(receiver, name, &[argument])
            });
            let Some(ty) = outcome else {
                continue;
            };
            let answer = self
                .values
                .filter(ty, |atom| !self.is_not_implemented(atom));
            result = self.values.join(result, answer.or(Ty::OPEN));
            if answer == ty {
                break;
            }
        }
        // An unknown right operand may supply the result through its reflected method, such as
        // `__radd__`.
        if b.is_incomplete() && !result.is_never() {
            let is_number = self
                .class_of(a)
                .is_some_and(|class| [self.known.int, self.known.bool].contains(&class));
            return Some(if is_number {
                right
            } else {
                self.values.open(result)
            });
        }
        Some(result).filter(|result| !result.is_never())
    }

    pub fn is_not_implemented(&self, atom: Atom<'a>) -> bool {
        matches!(atom, Atom::Instance(class, _) if self.classes[class].name.ends_with("NotImplementedType"))
    }

    /// Computes the operators on builtins whose results have known constants, lengths or keys.
    /// `None` leaves the operator to the stubs.
    fn apply_to_builtins(
        &mut self,
        a: Atom<'a>,
        operator: Operator,
        b: Atom<'a>,
        is_in_place: bool,
    ) -> Option<Ty<'a>> {
        let values = self.values;
        let is_type = |atom| matches!(atom, Atom::Class(_) | Atom::Form(_) | Atom::None);
        Some(match (a, operator, b) {
            (Atom::Int(_), Operator::Div | Operator::MatMult, Atom::Int(_))
            | (Atom::Int(_), Operator::Pow, Atom::Int(Some(..0))) => return None,
            (Atom::Int(x), _, Atom::Int(y)) => {
                values.one(Atom::Int(x.zip(y).and_then(|(x, y)| fold(x, operator, y))))
            }
            (Atom::Str(Some(x)), Operator::Add, Atom::Str(Some(y))) => {
                values.str(values.name(&[x, y].concat()))
            }
            (Atom::Str(_), Operator::Add, Atom::Str(_)) | (Atom::Str(_), Operator::Mod, _) => {
                Ty::STR
            }
            (Atom::Tuple(x), Operator::Add, Atom::Tuple(y)) => {
                self.tuple_of(Items::Exactly([x, y].concat()))
            }
            (_, Operator::BitOr, _)
                if is_type(a) && is_type(b) && (a, b) != (Atom::None, Atom::None) =>
            {
                self.form_value(
                    self.union_form(&[Self::as_form(values.one(a)), Self::as_form(values.one(b))]),
                )
            }
            (Atom::Object(class, own), _, Atom::Object(other, _))
                if class == other && self.joining_operator(class) == Some(operator) =>
            {
                let target = if is_in_place {
                    own
                } else {
                    self.allocate(class)
                };
                for part in [a, b].into_iter().skip(usize::from(is_in_place)) {
                    if class == self.known.dict {
                        self.update(target, values.one(part));
                    } else {
                        let items = self.iterate(values.one(part));
                        self.extend(target, items);
                    }
                }
                self.object_type(target)
            }
            _ => return None,
        })
    }

    /// The operator that puts the contents of two containers of this class into one.
    fn joining_operator(&self, class: ClassId) -> Option<Operator> {
        if class == self.known.list {
            return Some(Operator::Add);
        }
        (class == self.known.dict).then_some(Operator::BitOr)
    }

    pub fn unary(&mut self, operator: UnaryOp, operand: Ty<'a>) -> Ty<'a> {
        let name = match operator {
            UnaryOp::Not => return self.values.bool(self.truth(operand).map(|truth| !truth)),
            UnaryOp::USub => "__neg__",
            UnaryOp::UAdd => "__pos__",
            UnaryOp::Invert => "__invert__",
        };
        self.for_each_member(operand, |machine, atom| match (atom, operator) {
            (Atom::Int(Some(number)), UnaryOp::USub) => Ok(machine.values.int(-i128::from(number))),
            _ => (machine.call_special(atom, name, &[])).ok_or_else(|| {
                machine.unsupported(atom, &format!("does not support unary `{operator}`"))
            }),
        })
    }
}

fn fold(x: i64, operator: Operator, y: i64) -> Option<i64> {
    match operator {
        Operator::Add => x.checked_add(y),
        Operator::Sub => x.checked_sub(y),
        Operator::Mult => x.checked_mul(y),
        Operator::FloorDiv if y > 0 => x.checked_div_euclid(y),
        Operator::Mod if y > 0 => x.checked_rem_euclid(y),
        Operator::Pow => x.checked_pow(y.try_into().ok()?),
        Operator::BitAnd => Some(x & y),
        Operator::BitOr => Some(x | y),
        Operator::BitXor => Some(x ^ y),
        _ => None,
    }
}

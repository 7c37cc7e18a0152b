//! Comparison, membership and truth, decided where constants allow.

use ruff_python_ast::{self as ast, CmpOp};

use crate::infer::classes::ClassKind;
use crate::infer::log::Failure;
use crate::infer::machine::{Machine, Purpose};
use crate::infer::values::{Atom, Ty};

impl<'a> Machine<'a> {
    /// Returns the first two operands and the result. Narrowing by `x is None` needs the operands.
    pub fn comparison(&mut self, node: &'a ast::ExprCompare) -> (Ty<'a>, Ty<'a>, Ty<'a>) {
        let first = self.evaluate(&node.left);
        let (mut left, mut second, mut result) = (first, None, Ty::NEVER);
        for (&operator, operand) in node.ops.iter().zip(&node.comparators) {
            let right = self.evaluate(operand);
            self.frame.at = node.range;
            let step = match self.decide_version_test(node) {
                None => self.compare(left, operator, right),
                truth => self.values.bool(truth),
            };
            result = match (self.truth(result), second) {
                (_, None) | (Some(true), _) => step,
                (Some(false), _) => result,
                (None, _) => self.values.join(result, step),
            };
            second.get_or_insert(right);
            left = right;
        }
        (first, second.unwrap_or(Ty::UNKNOWN), result)
    }

    fn compare(&mut self, left: Ty<'a>, operator: CmpOp, right: Ty<'a>) -> Ty<'a> {
        let (name, reflected) = match operator {
            CmpOp::Is | CmpOp::IsNot => {
                let truth = self.is_same(left, right, true);
                return self
                    .values
                    .bool(truth.map(|truth| truth == (operator == CmpOp::Is)));
            }
            CmpOp::In | CmpOp::NotIn => {
                let truth = self.contains(right, left);
                return self
                    .values
                    .bool(truth.map(|truth| truth == (operator == CmpOp::In)));
            }
            CmpOp::Eq | CmpOp::NotEq => {
                let name = if operator == CmpOp::Eq {
                    "__eq__"
                } else {
                    "__ne__"
                };
                if let Some(atom @ (Atom::Object(class, _) | Atom::Instance(class, _))) =
                    left.single()
                    && self.source_member(self.classes[class].mro, name).is_some()
                    && let Some(result) =
                        self.guessing(true, |machine| machine.call_special(atom, name, &[right]))
                    && !result.iter().any(|atom| self.is_not_implemented(atom))
                {
                    return result;
                }
                let truth = self.is_same(left, right, false);
                return self
                    .values
                    .bool(truth.map(|truth| truth == (operator == CmpOp::Eq)));
            }
            CmpOp::Lt => ("__lt__", "__gt__"),
            CmpOp::LtE => ("__le__", "__ge__"),
            CmpOp::Gt => ("__gt__", "__lt__"),
            CmpOp::GtE => ("__ge__", "__le__"),
        };
        if let (Some(x), Some(y)) = (left.integer(), right.integer()) {
            let is_inclusive = matches!(operator, CmpOp::LtE | CmpOp::GtE);
            let is_less = matches!(operator, CmpOp::Lt | CmpOp::LtE);
            return self.values.bool(Some(if x == y {
                is_inclusive
            } else {
                (x < y) == is_less
            }));
        }
        if left.is_incomplete() || right.is_incomplete() {
            return Ty::BOOL;
        }
        let (left, right) = (self.values.widen(left), self.values.widen(right));
        self.for_each_member(left, |machine, atom| {
            let itself = machine.values.one(atom);
            let result = machine.call_special(atom, name, &[right]).or_else(|| {
                (right.iter()).find_map(|other| machine.call_special(other, reflected, &[itself]))
            });
            // `total_ordering` and `dataclass(order=True)` write these methods.
            let is_own = machine
                .class_of(atom)
                .is_some_and(|class| !machine.classes[class].is_stub);
            let result = result.map(|ty| {
                machine
                    .values
                    .filter(ty, |atom| !machine.is_not_implemented(atom))
                    .or(Ty::BOOL)
            });
            result.or(is_own.then_some(Ty::BOOL)).ok_or_else(|| {
                machine.unsupported(
                    atom,
                    &format!(
                        "does not support `{operator}` with `{}`",
                        machine.show(right)
                    ),
                )
            })
        })
    }

    /// Decides `is`, or else `==`, if every pair of members agrees.
    pub fn is_same(&self, left: Ty<'a>, right: Ty<'a>, is_identity: bool) -> Option<bool> {
        self.budget
            .spend_on_items(left.atoms().len() * right.atoms().len());
        let mut answers = left.iter().flat_map(|a| {
            right
                .iter()
                .map(move |b| self.is_same_atom(a, b, is_identity))
        });
        let first = answers.next()??;
        answers.all(|answer| answer == Some(first)).then_some(first)
    }

    fn is_same_atom(&self, a: Atom<'a>, b: Atom<'a>, is_identity: bool) -> Option<bool> {
        let is_plain = |atom| {
            matches!(
                atom,
                Atom::None | Atom::Int(_) | Atom::Str(_) | Atom::Bool(_)
            )
        };
        let known = &self.known;
        match (a, b) {
            _ if a.is_incomplete() || b.is_incomplete() => None,
            (Atom::Bool(_), Atom::Int(_)) | (Atom::Int(_), Atom::Bool(_)) => {
                is_identity.then_some(false)
            }
            (Atom::EnumMember(class, _), other) | (other, Atom::EnumMember(class, _))
                if is_plain(other) && !is_identity =>
            {
                let is_mixed = self
                    .class_of(other)
                    .is_some_and(|base| self.is_subclass(class, base));
                (!is_mixed).then_some(false)
            }
            _ if a.is_constant() && b.is_constant() => Some(a == b),
            (Atom::Int(_), Atom::Int(_)) | (Atom::Str(_), Atom::Str(_)) => None,
            _ if is_plain(a) && is_plain(b) => Some(false),
            (Atom::Str(_), other) | (other, Atom::Str(_))
                if self.class_of(other).is_some_and(|class| {
                    [known.list, known.dict, known.set, known.tuple, known.float].contains(&class)
                }) =>
            {
                Some(false)
            }
            (Atom::None, other) | (other, Atom::None) => {
                (!matches!(other, Atom::Instance(class, _) if class == self.known.object))
                    .then_some(false)
            }
            (Atom::Class(_), Atom::Class(_)) if !self.mode().is_summary => Some(a == b),
            (Atom::Object(_, x), Atom::Object(_, y)) if is_identity => {
                (x != y || self.objects[x].epoch == self.mode().epoch).then_some(x == y)
            }
            _ => None,
        }
    }

    pub fn contains(&mut self, container: Ty<'a>, item: Ty<'a>) -> Option<bool> {
        if let Some(items) = self.exact_items(container) {
            let answers: Vec<_> = items
                .into_iter()
                .map(|held| self.is_same(item, held, false))
                .collect();
            return if answers.contains(&Some(true)) {
                Some(true)
            } else {
                (!answers.contains(&None)).then_some(false)
            };
        }
        self.for_each_member(container, |machine, atom| {
            let is_own = machine
                .class_of(atom)
                .is_some_and(|class| !machine.classes[class].is_stub);
            if is_own {
                machine.call_special(atom, "__contains__", &[item]);
            }
            if let Some(failure) = machine.refused_item(atom, item) {
                return Err(failure);
            }
            let ways = ["__contains__", "__iter__", "__getitem__"];
            let is_container = ways
                .into_iter()
                .any(|name| machine.has_attribute(atom, name));
            is_container
                .then_some(Ty::BOOL)
                .ok_or_else(|| machine.unsupported(atom, "does not support `in`"))
        });
        None
    }

    /// Why `item in container` raises: a string holds only strings, and a set or a dictionary must
    /// hash the item.
    fn refused_item(&mut self, container: Atom<'a>, item: Ty<'a>) -> Option<Failure> {
        let (class, known) = (self.class_of(container)?, &self.known);
        let is_refused = |atom| {
            self.class_of(atom).is_some_and(|own| match container {
                Atom::Str(_) => {
                    self.classes[own].file == known.builtins
                        && own != known.str
                        && own != known.object
                }
                _ => {
                    [known.set, known.dict].contains(&class)
                        && [known.list, known.dict].contains(&own)
                }
            })
        };
        // Type checkers do not ask whether an item can be hashed.
        let is_judged = self.purpose != Purpose::Flow || matches!(container, Atom::Str(_));
        let is_refused =
            !item.has_unknown() && item.known().next().is_some() && item.known().all(is_refused);
        (is_judged && is_refused).then(|| {
            let complaint = format!("does not support `in` with `{}`", self.show(item));
            self.unsupported(container, &complaint)
                .guess_if(item.is_incomplete())
        })
    }

    pub fn truth(&mut self, ty: Ty<'a>) -> Option<bool> {
        let mut answers = ty.iter().map(|atom| self.truth_of(atom));
        let first = answers.next()??;
        answers.all(|answer| answer == Some(first)).then_some(first)
    }

    pub fn truth_of(&mut self, atom: Atom<'a>) -> Option<bool> {
        match atom {
            Atom::None => Some(false),
            Atom::Bool(truth) => Some(truth),
            Atom::Int(number) => number.map(|number| number != 0),
            Atom::Str(text) => text.map(|text| !text.is_empty()),
            Atom::Tuple(items) => Some(!items.is_empty()),
            Atom::Object(class, object) if self.is_container(class) => self
                .exact_entries(object)
                .map(|entries| !entries.is_empty()),
            _ => {
                let class = self
                    .class_of(atom)
                    .filter(|&class| !self.is_dynamic(class) && class != self.known.object)?;
                let order = self.classes[class].mro;
                let defines_truth = ["__bool__", "__len__"].into_iter().any(|name| {
                    self.find_member(order, name).is_some() || self.subclass_has(atom, name)
                });
                let is_abstract = matches!(atom, Atom::Instance(..))
                    && self.classes[class].kind == ClassKind::Protocol;
                (!defines_truth && !is_abstract).then_some(true)
            }
        }
    }
}

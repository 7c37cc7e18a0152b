//! Evaluating expressions.

use ruff_python_ast::{self as ast, Expr, Number, UnaryOp};
use ruff_text_size::Ranged;

use crate::infer::functions::Code;
use crate::infer::heap::Items;
use crate::infer::log::{FailingValue, Failure, Operation};
use crate::infer::machine::{Machine, Purpose};
use crate::infer::values::{Atom, Ty};

impl<'a> Machine<'a> {
    pub fn source(&self, node: impl Ranged) -> &'a str {
        self.files[self.frame.file()]
            .module
            .map_or("", |module| module.source(node))
    }

    /// The type of an expression. It is `Never` if evaluating it always raises.
    pub fn evaluate(&mut self, node: &'a Expr) -> Ty<'a> {
        if !self.frame.is_live() {
            return Ty::NEVER;
        }
        if !self.step(node.range()) {
            return Ty::UNKNOWN;
        }
        self.spend_fuel();
        let ty = self.compute(node);
        self.observe(node, ty);
        if self.frame.is_live() {
            ty.or(Ty::OPEN)
        } else {
            Ty::NEVER
        }
    }

    fn compute(&mut self, node: &'a Expr) -> Ty<'a> {
        match node {
            Expr::Name(name) => self.read_name(name),
            Expr::Attribute(attribute) => {
                let receiver = self.evaluate(&attribute.value);
                self.read_attribute(attribute, receiver)
            }
            Expr::Call(call) => self.call_expression(call).2,
            Expr::Subscript(subscript) => self.read_item(node, subscript),
            Expr::BinOp(operation) => {
                let (left, right) = (
                    self.evaluate(&operation.left),
                    self.evaluate(&operation.right),
                );
                self.frame.at = operation.range;
                self.binary(left, operation.op, right, false)
            }
            Expr::UnaryOp(operation) => {
                let operand = self.evaluate(&operation.operand);
                self.frame.at = operation.range;
                self.unary(operation.op, operand)
            }
            Expr::Compare(comparison) => self.comparison(comparison).2,
            Expr::BoolOp(_) => {
                let outcome = self.test(node);
                let after = self.merge(outcome.if_true, outcome.if_false);
                self.resume(after);
                outcome.value
            }
            Expr::If(choice) => self.conditional(choice),
            Expr::Named(named) => {
                let value = self.evaluate(&named.value);
                self.assign(&named.target, value);
                value
            }
            Expr::Lambda(lambda) => self.closure(Code::Lambda(lambda), self.frame.activation()),
            Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                let items = self.display(elts);
                self.tuple_of(items)
            }
            Expr::List(ast::ExprList { elts, .. }) | Expr::Set(ast::ExprSet { elts, .. }) => {
                let items = self.display(elts);
                self.frame.at = node.range();
                self.collection(
                    if node.is_list_expr() {
                        self.known.list
                    } else {
                        self.known.set
                    },
                    items,
                )
            }
            Expr::Dict(dictionary) => self.dictionary(dictionary),
            Expr::ListComp(ast::ExprListComp {
                elt, generators, ..
            })
            | Expr::SetComp(ast::ExprSetComp {
                elt, generators, ..
            })
            | Expr::Generator(ast::ExprGenerator {
                elt, generators, ..
            }) => self.comprehension(node, None, elt, generators),
            Expr::DictComp(pairs) => {
                self.comprehension(node, pairs.key.as_deref(), &pairs.value, &pairs.generators)
            }
            Expr::Await(awaiting) => {
                let awaited = self.evaluate(&awaiting.value);
                self.frame.at = awaiting.range;
                self.await_result(awaited)
            }
            Expr::Yield(yielding) => {
                let value = yielding
                    .value
                    .as_ref()
                    .map_or(Ty::NONE, |value| self.evaluate(value));
                self.yield_value(value);
                Ty::UNKNOWN
            }
            Expr::YieldFrom(delegation) => self.yield_from(&delegation.value),
            Expr::FString(text) => {
                for part in text
                    .value
                    .elements()
                    .filter_map(|element| element.as_interpolation())
                {
                    self.evaluate(&part.expression);
                }
                Ty::STR
            }
            Expr::Slice(_) => self.key(node).ty,
            Expr::Starred(starred) => {
                self.evaluate(&starred.value);
                Ty::UNKNOWN
            }
            _ => self.literal(node),
        }
    }

    /// Unknown for anything but a literal.
    pub fn literal(&self, node: &'a Expr) -> Ty<'a> {
        match node {
            Expr::NoneLiteral(_) => Ty::NONE,
            Expr::BooleanLiteral(truth) => self.values.bool(Some(truth.value)),
            Expr::StringLiteral(text) => self.values.str(text.value.to_str()),
            Expr::BytesLiteral(_) => self.instance(self.known.bytes, &[]),
            Expr::EllipsisLiteral(_) => self.instance(self.known.ellipsis, &[]),
            Expr::NumberLiteral(number) => match &number.value {
                Number::Int(whole) => self.values.one(Atom::Int(whole.as_i64())),
                Number::Float(_) => self.instance(self.known.float, &[]),
                Number::Complex { .. } => self.instance(self.known.complex, &[]),
            },
            Expr::UnaryOp(negative) if negative.op == UnaryOp::USub => {
                let operand = self.literal(&negative.operand);
                operand
                    .integer()
                    .map_or(operand, |number| self.values.int(-i128::from(number)))
            }
            _ => Ty::UNKNOWN,
        }
    }

    fn conditional(&mut self, choice: &'a ast::ExprIf) -> Ty<'a> {
        let outcome = self.test(&choice.test);
        self.conditionally(outcome.is_undecided(), |machine| {
            let (mut result, mut after) = (Ty::NEVER, None);
            for (path, arm) in [
                (outcome.if_true, &choice.body),
                (outcome.if_false, &choice.orelse),
            ] {
                machine.resume(path);
                result = machine
                    .values
                    .join(result, machine.evaluate_even_if_unreachable(arm));
                after = machine.merge_current(after);
            }
            machine.resume(after);
            result
        })
    }

    fn display(&mut self, elements: &'a [Expr]) -> Items<'a> {
        let (mut all, mut is_exact) = (Vec::with_capacity(elements.len()), true);
        for element in elements {
            let Expr::Starred(starred) = element else {
                all.push(self.evaluate(element));
                continue;
            };
            match self.items_of(&starred.value) {
                Items::Exactly(items) => all.extend(items),
                Items::Some(item) => {
                    all.push(item);
                    is_exact = false;
                }
            }
        }
        if is_exact {
            Items::Exactly(all)
        } else {
            Items::Some(self.values.join_all(all))
        }
    }

    fn dictionary(&mut self, node: &'a ast::ExprDict) -> Ty<'a> {
        self.frame.at = node.range;
        let object = self.allocate(self.known.dict);
        for item in &node.items {
            let key = item.key.as_ref().map(|key| self.evaluate(key));
            let value = self.evaluate(&item.value);
            match key {
                Some(key) => self.put(object, key, value),
                None => self.update(object, value),
            }
        }
        self.object_type(object)
    }

    pub fn await_result(&mut self, awaited: Ty<'a>) -> Ty<'a> {
        self.for_each_member(awaited, |machine, atom| {
            let awaitable = machine.known.awaitable;
            if machine
                .class_of(atom)
                .is_some_and(|class| machine.is_subclass(class, awaitable))
            {
                let solution = machine.solution_for(atom, awaitable);
                return Ok(solution
                    .variables
                    .first()
                    .map_or(Ty::UNKNOWN, |pair| pair.1));
            }
            // A generator may have been made a coroutine by a decorator.
            let may_be =
                machine.has_attribute(atom, "__await__") || machine.has_attribute(atom, "throw");
            may_be
                .then_some(Ty::UNKNOWN)
                .ok_or_else(|| machine.unsupported(atom, "cannot be awaited"))
        })
    }

    /// Applies an operation to each member of a union, joins the results, and reports a member for
    /// which it fails.
    pub fn for_each_member(
        &mut self,
        subject: Ty<'a>,
        operation: impl FnMut(&mut Self, Atom<'a>) -> Result<Ty<'a>, Failure>,
    ) -> Ty<'a> {
        self.apply_to_members(Operation::Other, subject, operation)
    }

    pub fn apply_to_members(
        &mut self,
        kind: Operation,
        subject: Ty<'a>,
        mut operation: impl FnMut(&mut Self, Atom<'a>) -> Result<Ty<'a>, Failure>,
    ) -> Ty<'a> {
        let (mut result, mut failure, mut has_passed) = (Ty::NEVER, None, false);
        let mut is_guess = subject.is_incomplete();
        self.conditionally(subject.known().nth(1).is_some(), |machine| {
            machine.budget.spend(subject.atoms().len() / 2);
            for atom in subject.iter() {
                let outcome = match atom {
                    Atom::Unknown => Ok(Ty::UNKNOWN),
                    Atom::Open => Ok(Ty::OPEN),
                    _ => machine.guessing(subject.single().is_none(), |machine| {
                        operation(machine, atom)
                    }),
                };
                match outcome {
                    Ok(ty) => {
                        has_passed |= atom != Atom::Open;
                        result = machine.values.join(result, ty);
                    }
                    Err(error) => {
                        is_guess |= error.is_guess || machine.may_be_of_subclass(atom);
                        failure = Some((error, atom));
                    }
                }
            }
        });
        if has_passed {
            self.note_success(kind);
        }
        let Some((failure, failing)) = failure else {
            return result;
        };
        // In an open union, `None` is usually a placeholder that code not seen here replaces, and a
        // class stands for any of its subclasses. Neither is reported.
        let is_stand_in = match failing {
            Atom::Class(class) => {
                !self.classes[class].subclasses.is_empty()
                    || self.classes[class].is_stub
                    || self.purpose == Purpose::Flow
            }
            other => other == Atom::None,
        };
        if !subject.is_incomplete() || !(has_passed || is_stand_in) {
            let failing = FailingValue {
                operation: kind,
                ..FailingValue::of(failing, has_passed)
            };
            self.report_on(failure.guess_if(is_guess), failing);
        }
        result.or(Ty::UNKNOWN)
    }
}

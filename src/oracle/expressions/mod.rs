//! Infers the types of expressions, and checks the operations in them.

mod calls;
mod containers;
mod operators;
mod references;

use ruff_python_ast::{self as ast, Expr, Number};
use ruff_text_size::Ranged;

use super::checker::OracleChecker;
use super::flow::{Flow, Reachability, reference_key};
use super::validity::{Inferred, valid_if};
use crate::model::withheld::OracleReason as Reason;
use crate::syntax::ScopeKind;
use crate::types::{Symbol, Type, constant};

/// Functions that never return, and that the library's stub lacks.
const EXITS: [&str; 5] = [
    "sys.exit",
    "os._exit",
    "os.abort",
    "builtins.exit",
    "builtins.quit",
];

impl OracleChecker<'_, '_> {
    /// Checks an expression, enters it in the ledger, and gives its type.
    pub fn infer(&mut self, expression: &Expr) -> Type {
        let Inferred { ty, mut validity } = match constant(expression) {
            Some(literal) => {
                self.ledger.record_whole(expression, Ok(()));
                Inferred::valid(literal)
            }
            None => self.evaluate(expression),
        };
        let mut ty = ty.bounded();
        if self.never_completes(expression, &ty) {
            self.flow.may_exit();
        }
        if !expression.is_named_expr()
            && let Some(key) = reference_key(expression)
            && let Some(narrowed) = self.flow.known.get(&key)
        {
            ty = if key.contains('[') && *narrowed != ty {
                validity = validity.and(Err(Reason::NarrowedItem));
                // A checker may keep the narrowing, or drop it when the container is changed.
                if *narrowed.high() == Type::Unknown {
                    Type::Unknown
                } else {
                    ty.or_narrower()
                }
            } else {
                narrowed.clone()
            };
        }
        match ty.high() {
            Type::Unknown => validity = validity.and(Err(self.why_unknown(expression))),
            Type::None if expression.is_call_expr() => {
                validity = validity.and(Err(Reason::NoneResultUsed));
            }
            _ => {}
        }
        self.ledger.record(expression, validity);
        self.types.insert(expression.range(), ty.clone());
        ty
    }

    /// Whether a checker may take whatever follows this expression for unreachable.
    fn never_completes(&self, expression: &Expr, ty: &Type) -> bool {
        match expression {
            Expr::Call(call) if EXITS.contains(&self.symbol(&call.func).path()) => true,
            Expr::Call(_) | Expr::Await(_) => *ty.low() == Type::Never,
            _ => *ty == Type::Never,
        }
    }

    fn why_unknown(&self, expression: &Expr) -> Reason {
        match expression {
            _ if matches!(self.symbol(expression), Symbol::External(_)) => Reason::OutsideLibrary,
            Expr::Name(_) => Reason::UnknownVariable,
            Expr::Attribute(_) => Reason::UnknownAttribute,
            Expr::Subscript(_) => Reason::UnknownSubscript,
            Expr::Call(_) => Reason::UnknownCall,
            Expr::BinOp(_) | Expr::UnaryOp(_) | Expr::Compare(_) => Reason::UnknownOperator,
            _ => Reason::UnknownType,
        }
    }

    /// The type of an expression before any narrowing of it.
    fn evaluate(&mut self, expression: &Expr) -> Inferred {
        let model = self.model;
        match expression {
            Expr::Name(name) => self.name(name),
            Expr::NumberLiteral(number) => Inferred::valid(match number.value {
                Number::Int(_) => model.builtin("int", &[]).or_narrower(),
                Number::Float(_) => model.builtin("float", &[]),
                Number::Complex { .. } => model.builtin("complex", &[]),
            }),
            Expr::FString(text) => self.f_string(text),
            Expr::Attribute(part) => self.attribute(expression, part),
            Expr::Subscript(part) => self.subscript(expression, part),
            Expr::Call(call) => self.call(expression, call),
            Expr::Tuple(tuple) => self.tuple(tuple),
            Expr::List(list) => self.collection("list", &list.elts),
            Expr::Set(set) => {
                let are_literals = set.iter().all(Expr::is_literal_expr);
                self.collection("set", &set.elts)
                    .and(valid_if(are_literals, Reason::DisplayKeys))
            }
            Expr::Dict(dict) => self.dictionary(dict),
            Expr::Named(walrus) => {
                let ty = self.infer(&walrus.value);
                self.assign(&walrus.target, &ty);
                self.allow_narrowing_through_alias(&walrus.value);
                let held = reference_key(expression).and_then(|key| self.flow.known.get(&key));
                let held = held.cloned().unwrap_or(Type::Unknown);
                Inferred::valid(Type::between(model.settled(&ty), held))
            }
            Expr::If(choice) => Inferred::valid(self.conditional(choice)),
            Expr::BoolOp(chain) => {
                let before = self.flow.reachability;
                self.flow = Flow::join(before, self.check_test(expression).into());
                let operands = chain.values.iter().map(|value| self.type_at(value));
                Inferred::valid(Type::union(operands).or_narrower())
            }
            Expr::BinOp(pair) => {
                let (left, right) = (self.infer(&pair.left), self.infer(&pair.right));
                self.binary(expression, &left, pair.op, &right)
            }
            Expr::UnaryOp(unary) => self.unary(unary),
            Expr::Compare(comparison) => self.comparison(comparison),
            Expr::Await(inner) => self.await_expression(&inner.value),
            Expr::Yield(inner) => self.yield_expression(inner),
            Expr::YieldFrom(inner) => self.yield_from(inner),
            Expr::ListComp(list) => {
                let item = self.comprehension(expression, &list.generators, &list.elt);
                Inferred::valid(model.builtin("list", &[Type::Fresh(Box::new(item))]))
            }
            Expr::SetComp(ast::ExprSetComp {
                generators, elt, ..
            })
            | Expr::Generator(ast::ExprGenerator {
                generators, elt, ..
            }) => {
                self.comprehension(expression, generators, elt);
                Inferred::unknown(Reason::UnknownType)
            }
            Expr::Lambda(_) => Inferred::unknown(Reason::Lambda),
            Expr::Slice(_) => Inferred::unknown(Reason::UnknownSubscript),
            _ => Inferred::unknown(Reason::UnknownType),
        }
    }

    fn f_string(&mut self, text: &ast::ExprFString) -> Inferred {
        let model = self.model;
        let (mut is_dynamic, mut is_plain) = (false, true);
        for part in text
            .value
            .elements()
            .filter_map(|element| element.as_interpolation())
        {
            let ty = self.infer(&part.expression);
            is_plain &=
                part.format_spec.is_none() && !model.is_builtin(&model.widened(&ty), "bytes");
            is_dynamic |= model.is_builtin(&ty, "str");
        }
        // An f-string made only of literal strings may be a `LiteralString`.
        let text = model.builtin("str", &[]);
        let ty = if is_dynamic { text } else { text.or_narrower() };
        Inferred::new(ty, valid_if(is_plain, Reason::FormattedValue))
    }

    fn conditional(&mut self, choice: &ast::ExprIf) -> Type {
        let before = self.flow.reachability;
        let (mut types, mut ends) = (Vec::new(), Vec::new());
        let flows = self.check_test(&choice.test);
        for (flow, branch) in flows.into_iter().zip([&choice.body, &choice.orelse]) {
            self.flow = flow;
            let ty = self.infer(branch);
            let is_sure = before.min(self.flow.reachability) == Reachability::Reachable;
            types.push(if is_sure { ty } else { ty.or_narrower() });
            ends.push(self.flow.clone());
        }
        self.flow = Flow::join(before, ends);
        // For `1 if flag else "a"`, some checkers infer `int | str` and others a common base class.
        let is_alike = self.model.widened(&types[0]) == self.model.widened(&types[1]);
        let united = Type::union(types);
        if is_alike {
            united
        } else {
            Type::between(united, Type::Unknown)
        }
    }

    fn await_expression(&mut self, operand: &Expr) -> Inferred {
        let awaited = self.infer(operand);
        let ty = match self.argument_of(awaited.high(), "Awaitable", 0) {
            Some(ty) if awaited.low() == &Type::Unknown => ty.or_narrower(),
            found => found.unwrap_or(Type::Unknown),
        };
        let is_async =
            matches!(self.scope_kind(), ScopeKind::Function(function) if function.is_async);
        Inferred::new(ty, valid_if(is_async, Reason::AwaitOutsideCoroutine))
    }

    fn yield_expression(&mut self, node: &ast::ExprYield) -> Inferred {
        let declared = self.declared_returns.clone();
        let ty = node
            .value
            .as_ref()
            .map_or(Type::None, |value| self.infer(value));
        let validity = self.check_assignable("yield-type", node, &ty, &declared.yields);
        Inferred::new(declared.receives, validity)
    }

    fn yield_from(&mut self, node: &ast::ExprYieldFrom) -> Inferred {
        let declared = self.declared_returns.clone();
        let source = self.infer(&node.value);
        let item = self
            .argument_of(&source, "Iterable", 0)
            .unwrap_or(Type::Unknown);
        let mut validity = self.check_assignable("yield-type", node, &item, &declared.yields);
        let sent = self.argument_of(&source, "Generator", 1);
        if let Some(sent) = sent.filter(|sent| *sent != Type::None) {
            validity =
                validity.and(self.check_assignable("yield-type", node, &declared.receives, &sent));
        }
        Inferred::new(Type::Unknown, validity)
    }

    /// A type argument of `ty`, seen as an instance of the library's class `name`.
    pub fn argument_of(&self, ty: &Type, name: &str, at: usize) -> Option<Type> {
        let (class, _) = self.model.nominal(&self.model.builtin(name, &[]))?;
        self.model
            .arguments_for_ancestor(ty, class)?
            .get(at)
            .cloned()
    }
}

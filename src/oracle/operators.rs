//! Operators, comparisons and the indexing of tuples.

use ruff_python_ast::{self as ast, CmpOp, Operator, UnaryOp};
use ruff_text_size::Ranged;

use super::review::OracleChecker;
use crate::types::{Literal, OperationResult, SemanticModel, Ternary, Type};

impl OracleChecker<'_, '_> {
    pub fn binary(
        &mut self,
        at: impl Ranged,
        left: &Type,
        operator: Operator,
        right: &Type,
    ) -> Type {
        let methods = [operator.dunder(), operator.reflected_dunder()];
        let outcome = operate(self.program, left, methods, right, operator.as_str());
        let ty = self.accept(at, outcome);
        // Some checkers compute with literals.
        let is_literal = |ty: &Type| {
            ty.low()
                .members()
                .iter()
                .any(|each| !matches!(each, Type::Instance(..)))
        };
        if is_literal(left) && is_literal(right) {
            ty.or_narrower()
        } else {
            ty
        }
    }

    pub fn unary(&mut self, unary: &ast::ExprUnaryOp) -> Type {
        let method = match unary.op {
            UnaryOp::Not => {
                let before = self.flow.reach;
                self.flow = super::flow::Flow::join(before, self.test(&unary.operand).into());
                return self.program.builtin("bool", &[]).or_narrower();
            }
            UnaryOp::USub => "__neg__",
            UnaryOp::UAdd => "__pos__",
            UnaryOp::Invert => "__invert__",
        };
        let operand = self.infer(&unary.operand);
        self.accept(unary, self.program.call_method(&operand, method, &[]))
            .or_narrower()
    }

    pub fn comparison(&mut self, comparison: &ast::ExprCompare) -> Type {
        let program = self.program;
        let boolean = program.builtin("bool", &[]);
        let (mut left, mut results) = (self.infer(&comparison.left), Vec::new());
        for (operator, right) in comparison.ops.iter().zip(&comparison.comparators) {
            let right = self.infer(right);
            let ordered = |methods| operate(program, &left, methods, &right, operator.as_str());
            let outcome = match operator {
                CmpOp::Is | CmpOp::IsNot => OperationResult::valid(boolean.clone()),
                CmpOp::Eq => ordered(["__eq__", "__eq__"]).or_unknown(),
                CmpOp::NotEq => ordered(["__ne__", "__ne__"]).or_unknown(),
                CmpOp::Lt => ordered(["__lt__", "__gt__"]),
                CmpOp::LtE => ordered(["__le__", "__ge__"]),
                CmpOp::Gt => ordered(["__gt__", "__lt__"]),
                CmpOp::GtE => ordered(["__ge__", "__le__"]),
                CmpOp::In | CmpOp::NotIn => OperationResult {
                    ty: boolean.clone(),
                    ..program
                        .call_method(&right, "__contains__", &[left])
                        .or_unknown()
                },
            };
            results.push(self.accept(comparison, outcome));
            left = right;
        }
        Type::union(results).or_narrower()
    }
}

fn operate(
    program: &SemanticModel<'_>,
    left: &Type,
    [method, reflected]: [&str; 2],
    right: &Type,
    sign: &str,
) -> OperationResult {
    // A constrained variable takes the same type on both sides.
    let is_constrained = |ty: &Type| {
        ty.variables()
            .iter()
            .any(|var| program.is_constrained(*var))
    };
    if is_constrained(left) || is_constrained(right) || right.high().has_any() {
        return OperationResult::UNKNOWN;
    }
    program.across(left, &|left| {
        program.across(right, &|right| {
            let forward = program.call_method(left, method, std::slice::from_ref(right));
            let classes = program
                .nominal(left)
                .zip(program.nominal(right))
                .map(|((left, _), (right, _))| (left, right));
            let may_go_first = classes.is_some_and(|(left, right)| {
                left != right
                    && program.library_name(right).is_empty()
                    && (program.inherits(right, left) || program.mro(right).is_open)
            });
            match forward.answer {
                Ternary::No => {
                    match program.call_method(right, reflected, std::slice::from_ref(left)) {
                        backward if backward.answer != Ternary::No => backward,
                        _ => OperationResult::invalid(
                            "operator",
                            format!(
                                "`{sign}` is not supported for `{}` and `{}`",
                                program.show(left),
                                program.show(right)
                            ),
                        ),
                    }
                }
                Ternary::Yes if !may_go_first => forward,
                _ => OperationResult::UNKNOWN,
            }
        })
    })
}

pub fn tuple_item(program: &SemanticModel<'_>, items: &[Type], index: &Type) -> OperationResult {
    program.across(index, &|index| match (index, items) {
        (_, [Type::Repeated(item)]) if program.is_builtin(&program.widened(index), "int") => {
            OperationResult::valid((**item).clone())
        }
        (Type::Literal(Literal::Int(at)), _) if !items.iter().any(Type::is_variadic) => {
            let distance = usize::try_from(at.unsigned_abs()).unwrap_or(usize::MAX);
            let position = if *at < 0 {
                items.len().checked_sub(distance)
            } else {
                Some(distance)
            };
            match position.and_then(|position| items.get(position)) {
                Some(item) => OperationResult::valid(item.clone()),
                None => OperationResult::invalid(
                    "tuple-length",
                    format!(
                        "the index {at} is outside a tuple of length {}",
                        items.len()
                    ),
                ),
            }
        }
        _ => OperationResult::UNKNOWN,
    })
}

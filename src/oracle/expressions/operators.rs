//! Operators, comparisons and the indexing of tuples.

use ruff_python_ast::{self as ast, CmpOp, Operator, UnaryOp};
use ruff_text_size::Ranged;

use crate::model::withheld::OracleReason as Reason;
use crate::oracle::checker::OracleChecker;
use crate::oracle::flow::Flow;
use crate::oracle::validity::{Inferred, valid_if};
use crate::types::{ClassKind, Literal, OperationResult, SemanticModel, Ternary, Type};

impl OracleChecker<'_, '_> {
    pub fn binary(
        &mut self,
        at: impl Ranged,
        left: &Type,
        operator: Operator,
        right: &Type,
    ) -> Inferred {
        let methods = [operator.dunder(), operator.reflected_dunder()];
        let outcome = operate(self.model, left, methods, right, operator.as_str());
        let result = self.check_operation(at, outcome, Reason::UnknownOperator);
        let may_fail = |divisor: &Type| match (operator, divisor) {
            (Operator::Div | Operator::FloorDiv | Operator::Mod, Type::Literal(value)) => {
                matches!(value, Literal::Int(0) | Literal::Bool(false))
            }
            _ => false,
        };
        let result = result.and(valid_if(
            !right.low().members().iter().any(may_fail),
            Reason::LiteralOperands,
        ));
        // Some checkers give `1 + 2` the type `Literal[3]`.
        let is_literal = |ty: &Type| {
            ty.low()
                .members()
                .iter()
                .any(|each| !matches!(each, Type::Instance(..)))
        };
        if is_literal(left) && is_literal(right) {
            result.map(Type::or_narrower)
        } else {
            result
        }
    }

    pub fn unary(&mut self, unary: &ast::ExprUnaryOp) -> Inferred {
        let method = match unary.op {
            UnaryOp::Not => {
                let before = self.flow.reachability;
                self.flow = Flow::join(before, self.check_test(&unary.operand).into());
                return Inferred::valid(self.model.builtin("bool", &[]).or_narrower());
            }
            UnaryOp::USub => "__neg__",
            UnaryOp::UAdd => "__pos__",
            UnaryOp::Invert => "__invert__",
        };
        let operand = self.infer(&unary.operand);
        let outcome = self.model.call_method(&operand, method, &[]);
        self.check_operation(unary, outcome, Reason::UnknownOperator)
            .map(Type::or_narrower)
    }

    pub fn comparison(&mut self, comparison: &ast::ExprCompare) -> Inferred {
        let model = self.model;
        let boolean = model.builtin("bool", &[]);
        let (mut left, mut results) = (self.infer(&comparison.left), Vec::new());
        let mut validity = Ok(());
        for (operator, right) in comparison.ops.iter().zip(&comparison.comparators) {
            let right = self.infer(right);
            let ordered = |methods| operate(model, &left, methods, &right, operator.as_str());
            let is_identity = matches!(operator, CmpOp::Is | CmpOp::IsNot);
            let is_constant = |ty: &Type| matches!(ty, Type::Literal(_) | Type::None);
            let is_decided =
                is_identity && is_constant(&left) && is_constant(&right) && left != right;
            validity = validity.and(valid_if(!is_decided, Reason::ImpossibleTest));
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
                    ..model
                        .call_method(&right, "__contains__", &[left])
                        .or_unknown()
                },
            };
            let result = self.check_operation(comparison, outcome, Reason::UnknownOperator);
            validity = validity.and(result.validity);
            results.push(result.ty);
            left = right;
        }
        Inferred::new(Type::union(results).or_narrower(), validity)
    }
}

/// Tries the left operand's method, and then the right operand's reflected one.
fn operate(
    model: &SemanticModel<'_>,
    left: &Type,
    [method, reflected]: [&str; 2],
    right: &Type,
    sign: &str,
) -> OperationResult {
    // In `a + b` with both of type `AnyStr`, the operands are both `str` or both `bytes`. Trying
    // each pair would find an error that is not there.
    let is_constrained = |ty: &Type| ty.variables().iter().any(|var| model.is_constrained(*var));
    if is_constrained(left) || is_constrained(right) || right.high().has_any() {
        return OperationResult::UNKNOWN;
    }
    model.across(left, &|left| {
        model.across(right, &|right| {
            let forward = model.call_method(left, method, std::slice::from_ref(right));
            let classes = model
                .nominal(left)
                .zip(model.nominal(right))
                .map(|((left, _), (right, _))| (left, right));
            let may_go_first = classes.is_some_and(|(left, right)| {
                left != right
                    && model.library_name(right).is_empty()
                    && (model.inherits(right, left) || model.mro(right).is_open)
            });
            match forward.answer {
                Ternary::No => {
                    match model.call_method(right, reflected, std::slice::from_ref(left)) {
                        // Python skips `__radd__` if both operands have the same class, though a
                        // subclass may stand behind either type.
                        backward
                            if backward.answer != Ternary::No
                                && reflected.starts_with("__r")
                                && may_share_class(model, left, right) =>
                        {
                            OperationResult::UNKNOWN
                        }
                        backward if backward.answer != Ternary::No => backward,
                        _ => OperationResult::invalid(
                            "operator",
                            format!(
                                "`{sign}` is not supported for `{}` and `{}`",
                                model.show(left),
                                model.show(right)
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

/// Whether two types name one class, or may stand for one through a bound or a `NewType`.
fn may_share_class(model: &SemanticModel<'_>, left: &Type, right: &Type) -> bool {
    let [left, right] = [left, right].map(|ty| {
        let mro = model.mro(model.nominal(&model.upper_bound(ty))?.0);
        mro.ancestors()
            .find(|class| model.kind(*class) != ClassKind::NewType)
    });
    left.is_some() && left == right
}

pub fn tuple_item(model: &SemanticModel<'_>, items: &[Type], index: &Type) -> OperationResult {
    // For a union of indexes, a checker may give the items that they select or any item.
    if index.members().len() > 1 && !matches!(items, [Type::Repeated(_)]) {
        return OperationResult::UNKNOWN;
    }
    model.across(index, &|index| match (index, items) {
        (_, [Type::Repeated(item)]) if model.is_builtin(&model.widened(index), "int") => {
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

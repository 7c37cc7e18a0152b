//! `cast`, `assert_type` and `reveal_type`.

use ruff_python_ast::{self as ast, Expr};

use super::super::review::OracleChecker;
use crate::types::{Ternary, Type};

pub fn check(review: &mut OracleChecker<'_, '_>, name: &str, call: &ast::ExprCall) -> Type {
    let arguments = &call.arguments;
    if !arguments.keywords.is_empty() || arguments.args.iter().any(Expr::is_starred_expr) {
        return review.unknown();
    }
    match (name, &*arguments.args) {
        ("reveal_type", [value]) => {
            review.is_proved = false;
            review.infer(value)
        }
        ("cast", [written, value]) => {
            review.infer(value);
            // Checkers warn of casts that are needless or hopeless.
            review.is_proved = false;
            review.read_type(review.place, written)
        }
        ("assert_type", [value, written]) => {
            let (given, wanted) = (review.infer(value), review.read_type(review.place, written));
            assert_type(review, call, value, &given, &wanted);
            given
        }
        _ => {
            review.report(
                "call-arguments",
                call,
                format!("`{name}` is given the wrong number of arguments"),
            );
            Type::Unknown
        }
    }
}

fn assert_type(
    review: &mut OracleChecker<'_, '_>,
    call: &ast::ExprCall,
    value: &Expr,
    given: &Type,
    wanted: &Type,
) {
    let program = review.program;
    let is_callable = |ty: &Type| {
        ty.contains(&mut |part| {
            matches!(
                part,
                Type::Callable(_) | Type::Class(..) | Type::TypeGuard(_) | Type::TypeIs(_)
            )
        })
    };
    let is_written_out = !value.is_name_expr() && program.widened(given) != *given;
    let answer = if is_callable(given) {
        Ternary::Unknown
    } else if given.is_exact() && !is_written_out {
        program.is_equivalent(given, wanted)
    } else {
        let given = program.inferred(given);
        let widest = if given.contains(&mut |part| matches!(part, Type::SelfOf(_))) {
            Type::Unknown
        } else {
            given.high().clone()
        };
        program
            .is_assignable(given.low(), wanted)
            .min(program.is_assignable(wanted, &widest))
            .and_unknown()
    };
    // Whether `self` is a `Self` or an instance of its class is left open.
    let answer = if matches!(given, Type::SelfOf(_) | Type::Subclass(_)) {
        Ternary::Unknown
    } else {
        answer
    };
    review.is_proved &= answer == Ternary::Yes && given == wanted;
    if answer == Ternary::No {
        review.report(
            "assert-type",
            call,
            format!(
                "the type is `{}`, not `{}`",
                program.show(given),
                program.show(wanted)
            ),
        );
    }
}

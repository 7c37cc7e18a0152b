//! `cast`, `assert_type` and `reveal_type`.

use ruff_python_ast::{self as ast, Expr};

use crate::model::withheld::OracleReason as Reason;
use crate::oracle::checker::OracleChecker;
use crate::oracle::flow::reference_key;
use crate::oracle::validity::{Inferred, Validity, valid_if};
use crate::types::{Ternary, Type};

pub fn check(oracle: &mut OracleChecker<'_, '_>, name: &str, call: &ast::ExprCall) -> Inferred {
    let arguments = &call.arguments;
    if !arguments.keywords.is_empty() || arguments.args.iter().any(Expr::is_starred_expr) {
        return Inferred::unknown(Reason::UnknownCall);
    }
    match (name, &*arguments.args) {
        ("reveal_type", [value]) => {
            // Checkers differ on whether the value keeps its context and its literal type.
            let is_unused = oracle.ledger.is_whole_statement(call);
            Inferred::new(oracle.infer(value), valid_if(is_unused, Reason::Directive))
        }
        ("cast", [written, value]) => {
            oracle.infer(value);
            Inferred::new(
                oracle.read_type(oracle.place, written),
                Err(Reason::Directive),
            )
        }
        ("assert_type", [value, written]) => {
            let (given, wanted) = (oracle.infer(value), oracle.read_type(oracle.place, written));
            let validity = assert_type(oracle, call, value, &given, &wanted);
            Inferred::new(given, validity)
        }
        _ => {
            oracle.report(
                "call-arguments",
                call,
                format!("`{name}` is given the wrong number of arguments"),
            );
            Inferred::unknown(Reason::BreaksRule)
        }
    }
}

fn assert_type(
    oracle: &mut OracleChecker<'_, '_>,
    call: &ast::ExprCall,
    value: &Expr,
    given: &Type,
    wanted: &Type,
) -> Validity {
    let model = oracle.model;
    let is_callable = |ty: &Type| {
        ty.contains(&mut |part| {
            matches!(
                part,
                Type::Callable(_) | Type::Class(..) | Type::TypeGuard(_) | Type::TypeIs(_)
            )
        })
    };
    let is_written_out = !value.is_name_expr() && model.widened(given) != *given;
    let answer = if is_callable(given) {
        Ternary::Unknown
    } else if given.is_exact() && !is_written_out {
        model.is_equivalent(given, wanted)
    } else {
        let given = model.inferred(given);
        let widest = if given.contains(&mut |part| matches!(part, Type::SelfOf(_))) {
            Type::Unknown
        } else {
            given.high().clone()
        };
        model
            .is_assignable(given.low(), wanted)
            .min(model.is_assignable(wanted, &widest))
            .and_unknown()
    };
    // Whether `self` is a `Self` or an instance of its class is left open.
    let answer = if matches!(given, Type::SelfOf(_) | Type::Subclass(_)) {
        Ternary::Unknown
    } else {
        answer
    };

    if answer == Ternary::No {
        oracle.report(
            "assert-type",
            call,
            format!(
                "the type is `{}`, not `{}`",
                model.show(given),
                model.show(wanted)
            ),
        );
    }
    let is_refined = reference_key(value).is_some_and(|key| oracle.refined.contains(&key));
    valid_if(
        answer == Ternary::Yes && given == wanted && !is_refined,
        Reason::InferredTypeAsserted,
    )
}

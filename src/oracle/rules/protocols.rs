//! The definition of a protocol, and what `isinstance` and `issubclass` accept.

use ruff_python_ast::{self as ast, Expr};

use crate::model::withheld::OracleReason as Reason;
use crate::oracle::checker::OracleChecker;
use crate::oracle::validity::{Inferred, Validity, valid_if};
use crate::types::{ClassId, ClassKind, MemberKind, Symbol, Type, VarKind, Variance, items};

pub fn class<'a>(oracle: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let model = oracle.model;
    let mro = model.mro(class);
    if mro.kind != ClassKind::Protocol || mro.is_open {
        return;
    }
    for (base, _) in mro.bases.iter().filter_map(|base| model.nominal(base)) {
        if model.kind(base) != ClassKind::Protocol
            && !matches!(model.library_name(base), "object" | "ABC")
        {
            oracle.report(
                "protocol-base",
                &node.name,
                format!("`{}` is not a protocol", model.class(base).name),
            );
        }
    }
    for &var in model
        .type_parameters(class)
        .unwrap_or_default()
        .iter()
        .filter(|var| var.kind == VarKind::Plain)
    {
        let declaration = model.declaration(var.declaration);
        let used = match model.inferred_variance(class, var) {
            Variance::Unused => Variance::Covariant,
            used => used,
        };
        if used != Variance::Unknown
            && declaration
                .variance
                .is_some_and(|declared| declared != used)
            && !model.is_constrained(var)
        {
            let message = format!(
                "`{}` must be {}",
                declaration.name,
                format!("{used:?}").to_lowercase()
            );
            oracle.report_with("protocol-variance", &node.name, message, &[node.range]);
        }
    }
}

pub fn instance_check(
    oracle: &mut OracleChecker<'_, '_>,
    call: &ast::ExprCall,
    of_subclass: bool,
) -> Inferred {
    let ([subject, classes], []) = (&*call.arguments.args, &*call.arguments.keywords) else {
        return Inferred::unknown(Reason::UnknownCall);
    };
    oracle.infer(subject);
    oracle.infer(classes);
    let mut validity = valid_if(!of_subclass, Reason::ClassCheck);
    for written in items(classes) {
        if let Some((rule, problem)) = problem(oracle, written, of_subclass) {
            oracle.report(rule, written, problem);
        }
        validity = validity.and(class_argument_validity(oracle, written));
    }
    Inferred::new(oracle.model.builtin("bool", &[]).or_narrower(), validity)
}

/// A class to check against is valid if it is known and is no protocol, or is `type(value)`.
fn class_argument_validity(oracle: &OracleChecker<'_, '_>, written: &Expr) -> Validity {
    let is_plain = match oracle.type_at(written) {
        Type::Class(class, _) => {
            let mro = oracle.model.mro(class);
            !mro.is_open && mro.kind != ClassKind::Protocol
        }
        other => written.is_call_expr() && matches!(other.high(), Type::Subclass(_)),
    };
    valid_if(is_plain, Reason::ClassCheck)
}

/// The rule that a class argument breaks, and how.
fn problem(
    oracle: &OracleChecker<'_, '_>,
    written: &Expr,
    of_subclass: bool,
) -> Option<(&'static str, &'static str)> {
    let model = oracle.model;
    if matches!(oracle.symbol(written), Symbol::Alias(alias) if model.alias(alias).parameters.is_some())
    {
        return Some(("alias-value", "a `TypeAliasType` is not a class"));
    }
    let Type::Class(class, arguments) = oracle.type_at(written) else {
        return None;
    };
    let mro = model.mro(class);
    let is_data = |name: &&str| {
        model.member(class, name).is_some_and(|member| {
            matches!(member.kind, MemberKind::Declared | MemberKind::ClassVar)
        })
    };
    let is_checkable = || {
        mro.ancestors()
            .any(|each| model.is_decorated(each, "runtime_checkable"))
    };
    Some(match mro.kind {
        _ if mro.is_open => return None,
        _ if arguments.is_some() => (
            "instance-check",
            "a subscripted class cannot be checked at run time",
        ),
        ClassKind::TypedDict => (
            "instance-check",
            "a TypedDict cannot be checked at run time",
        ),
        ClassKind::NewType => ("instance-check", "a `NewType` is not a class"),
        ClassKind::Protocol if !is_checkable() => (
            "runtime-protocol",
            "the protocol is not `@runtime_checkable`",
        ),
        ClassKind::Protocol if of_subclass && model.protocol_members(class).iter().any(is_data) => {
            (
                "runtime-protocol",
                "`issubclass` cannot check a protocol with data members",
            )
        }
        _ => return None,
    })
}

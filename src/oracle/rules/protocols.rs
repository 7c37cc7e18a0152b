//! The definition of a protocol, and what `isinstance` and `issubclass` accept.

use ruff_python_ast::{self as ast, Expr};

use super::super::review::OracleChecker;
use crate::types::{ClassId, ClassKind, MemberKind, Symbol, Type, VarKind, Variance, items};

pub fn class<'a>(review: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let program = review.program;
    let mro = program.mro(class);
    if mro.kind != ClassKind::Protocol || mro.is_open {
        return;
    }
    for (base, _) in mro.bases.iter().filter_map(|base| program.nominal(base)) {
        if program.kind(base) != ClassKind::Protocol
            && !matches!(program.library_name(base), "object" | "ABC")
        {
            review.report(
                "protocol-base",
                &node.name,
                format!("`{}` is not a protocol", program.class(base).name),
            );
        }
    }
    for &var in program
        .parameters(class)
        .unwrap_or_default()
        .iter()
        .filter(|var| var.kind == VarKind::Plain)
    {
        let declaration = program.declaration(var.declaration);
        let used = match program.inferred_variance(class, var) {
            Variance::Unused => Variance::Covariant,
            used => used,
        };
        if used != Variance::Unknown
            && declaration
                .variance
                .is_some_and(|declared| declared != used)
            && !program.is_constrained(var)
        {
            let message = format!(
                "`{}` must be {}",
                declaration.name,
                format!("{used:?}").to_lowercase()
            );
            review.report_with("protocol-variance", &node.name, message, &[node.range]);
        }
    }
}

pub fn instance_check(
    review: &mut OracleChecker<'_, '_>,
    call: &ast::ExprCall,
    of_subclass: bool,
) -> Type {
    let ([subject, classes], []) = (&*call.arguments.args, &*call.arguments.keywords) else {
        return review.unknown();
    };
    review.infer(subject);
    review.infer(classes);
    review.is_proved &= !of_subclass;
    for written in items(classes) {
        if let Some((rule, problem)) = problem(review, written, of_subclass) {
            review.report(rule, written, problem);
        }
    }
    review.program.builtin("bool", &[]).or_narrower()
}

fn problem(
    review: &mut OracleChecker<'_, '_>,
    written: &Expr,
    of_subclass: bool,
) -> Option<(&'static str, &'static str)> {
    let program = review.program;
    if matches!(review.symbol(written), Symbol::Alias(alias) if program.alias(alias).parameters.is_some())
    {
        return Some(("alias-value", "a `TypeAliasType` is not a class"));
    }
    let Type::Class(class, arguments) = review.type_at(written) else {
        review.is_proved &=
            written.is_call_expr() && matches!(review.type_at(written).high(), Type::Subclass(_));
        return None;
    };
    let is_data = |name: &&str| {
        program.member(class, name).is_some_and(|member| {
            matches!(member.kind, MemberKind::Declared | MemberKind::ClassVar)
        })
    };
    match program.kind(class) {
        _ if program.mro(class).is_open => review.is_proved = false,
        _ if arguments.is_some() => {
            return Some((
                "instance-check",
                "a subscripted class cannot be checked at run time",
            ));
        }
        ClassKind::TypedDict => {
            return Some((
                "instance-check",
                "a TypedDict cannot be checked at run time",
            ));
        }
        ClassKind::NewType => return Some(("instance-check", "a `NewType` is not a class")),
        ClassKind::Protocol
            if !program
                .mro(class)
                .ancestors()
                .any(|each| program.is_decorated(each, "runtime_checkable")) =>
        {
            return Some((
                "runtime-protocol",
                "the protocol is not `@runtime_checkable`",
            ));
        }
        ClassKind::Protocol
            if of_subclass && program.protocol_members(class).iter().any(is_data) =>
        {
            return Some((
                "runtime-protocol",
                "`issubclass` cannot check a protocol with data members",
            ));
        }
        ClassKind::Protocol => review.is_proved = false,
        _ => {}
    }
    None
}

//! Type aliases in their three forms, and `NewType`.

use ruff_python_ast::{self as ast, Expr};

use super::super::review::OracleChecker;
use super::generics;
use crate::types::{AliasId, ClassKind, Symbol, Type};

pub fn explicit(review: &mut OracleChecker<'_, '_>, assign: &ast::StmtAnnAssign) {
    let Some(value) = &assign.value else { return };
    let ty = review.read_type(review.place, value);
    let program = review.program;
    if review.class_here().is_some()
        && ty
            .variables()
            .iter()
            .any(|var| var.owner == Some(review.place.scope))
    {
        review.report(
            "unbound-type-variable",
            &**value,
            "an alias cannot use the type variables of its class",
        );
    }
    if let Some(Symbol::Alias(alias)) = assign
        .target
        .as_name_expr()
        .map(|name| program.defined(review.place, &name.id))
    {
        circularity(review, alias);
    }
}

pub fn statement(review: &mut OracleChecker<'_, '_>, node: &ast::StmtTypeAlias) {
    let program = review.program;
    let place = node
        .type_params
        .as_deref()
        .map_or(review.place, |list| program.body_of(review.place, list));
    generics::parameter_list(review, place, node.type_params.as_deref());
    if let Symbol::Alias(alias) = review.symbol(&node.name) {
        listed(review, alias);
    }
}

pub fn assigned(review: &mut OracleChecker<'_, '_>, id: AliasId, value: &Expr) {
    let alias = review.program.alias(id);
    if value.is_call_expr() {
        listed(review, id);
    } else if alias.is_implicit && std::ptr::eq(alias.value, value) {
        // Without `TypeAlias` it may be meant as a value, so only a malformed subscript is wrong.
        let before = review.violations.len();
        review.read_type(alias.place, value);
        let found = review.violations.split_off(before);
        review
            .violations
            .extend(found.into_iter().filter(|finding| {
                matches!(
                    finding.rule,
                    "unbounded-unpacks"
                        | "typevartuple-unpacking"
                        | "type-argument-count"
                        | "type-argument-bound"
                )
            }));
    }
}

/// An alias that lists its type parameters.
fn listed(review: &mut OracleChecker<'_, '_>, id: AliasId) {
    let (program, alias) = (review.program, review.program.alias(id));
    review.read_type(alias.place, alias.value);
    let own = alias.parameters.clone().unwrap_or_default();
    for named in program.mentions(alias.place, [alias.value]).variables {
        let var = program.variable(alias.place, named);
        if var.owner.is_none() && !own.contains(&var) {
            let name = program.declaration(named).name;
            review.report(
                "unbound-type-variable",
                alias.value,
                format!("`{name}` is not a type parameter of this alias"),
            );
        }
    }
    circularity(review, id);
}

fn circularity(review: &mut OracleChecker<'_, '_>, id: AliasId) {
    let (program, alias) = (review.program, review.program.alias(id));
    let arguments: Vec<Type> = program
        .alias_parameters(id)
        .unwrap_or_default()
        .iter()
        .map(|var| var.as_argument())
        .collect();
    if program
        .expand(id, &arguments)
        .members()
        .iter()
        .any(|member| matches!(member, Type::Alias(other, _) if *other == id))
    {
        // Any alias on the cycle may take the blame.
        let others = program.scopes[alias.place.scope]
            .parent
            .into_iter()
            .chain([alias.place.scope]);
        let names = others.flat_map(|scope| program.scopes[scope].symbols.iter());
        let text = program.module.source(alias.value);
        let related: Vec<_> = names
            .filter(|(name, _)| text.contains(**name))
            .flat_map(|(_, all)| all)
            .map(|binding| binding.range)
            .collect();
        review.report_with(
            "circular-alias",
            alias.value,
            format!("`{}` is defined as itself", alias.name),
            &related,
        );
    }
}

pub fn new_type(review: &mut OracleChecker<'_, '_>, call: &ast::ExprCall) {
    let program = review.program;
    let [_, base] = &*call.arguments.args else {
        if call.arguments.keywords.is_empty()
            && !call.arguments.args.iter().any(Expr::is_starred_expr)
        {
            review.report("newtype-base", call, "`NewType` takes a name and one base");
        }
        return;
    };
    let what = match review.read_type(review.place, base) {
        Type::Union(_) => "a union",
        Type::Literal(_) => "a literal",
        Type::Any => "`Any`",
        Type::Instance(class, _) if program.kind(class) == ClassKind::Protocol => "a protocol",
        Type::Instance(class, _) if program.kind(class) == ClassKind::TypedDict => "a TypedDict",
        ty if ty.variables().iter().any(|var| var.owner.is_none()) => "generic",
        _ => return,
    };
    review.report(
        "newtype-base",
        base,
        format!("the base of a `NewType` cannot be {what}"),
    );
}

//! Type aliases in their three forms, and `NewType`.

use ruff_python_ast::{self as ast, Expr};

use super::generics;
use crate::oracle::checker::OracleChecker;
use crate::syntax::view::identifiers;
use crate::types::{AliasId, ClassKind, Symbol, Type};

pub fn explicit(oracle: &mut OracleChecker<'_, '_>, assign: &ast::StmtAnnAssign) {
    let Some(value) = &assign.value else { return };
    let ty = oracle.read_type(oracle.place, value);
    let model = oracle.model;
    if oracle.class_here().is_some()
        && ty
            .variables()
            .iter()
            .any(|var| var.owner == Some(oracle.place.scope))
    {
        oracle.report(
            "unbound-type-variable",
            &**value,
            "an alias cannot use the type variables of its class",
        );
    }
    if let Some(Symbol::Alias(alias)) = assign
        .target
        .as_name_expr()
        .map(|name| model.defined(oracle.place, &name.id))
    {
        circularity(oracle, alias);
    }
}

pub fn statement(oracle: &mut OracleChecker<'_, '_>, node: &ast::StmtTypeAlias) {
    let model = oracle.model;
    let place = node
        .type_params
        .as_deref()
        .map_or(oracle.place, |list| model.body_of(oracle.place, list));
    generics::parameter_list(oracle, place, node.type_params.as_deref());
    if let Symbol::Alias(alias) = oracle.symbol(&node.name) {
        listed(oracle, alias);
    }
}

pub fn assigned(oracle: &mut OracleChecker<'_, '_>, id: AliasId, value: &Expr) {
    let alias = oracle.model.alias(id);
    if value.is_call_expr() {
        listed(oracle, id);
    } else if alias.is_implicit && std::ptr::eq(alias.value, value) {
        // Without `TypeAlias` it may be meant as a value, so only a malformed subscript is wrong.
        // `form = Self[int]` is never checked as a type unless it is used as one.
        let is_special_form = !oracle.model.head(alias.place, value).special().is_empty();
        let is_about_subscript = |rule: &str| match rule {
            "type-argument-count" => !is_special_form,
            _ => matches!(
                rule,
                "unbounded-unpacks" | "typevartuple-unpacking" | "type-argument-bound"
            ),
        };
        oracle.keeping_rules(is_about_subscript, |oracle| {
            oracle.read_type(alias.place, value)
        });
    }
}

/// Checks a `type` statement or a `TypeAliasType`, which list their type parameters.
fn listed(oracle: &mut OracleChecker<'_, '_>, id: AliasId) {
    let (model, alias) = (oracle.model, oracle.model.alias(id));
    oracle.read_type(alias.place, alias.value);
    let own = alias.parameters.clone().unwrap_or_default();
    for named in model.mentions(alias.place, [alias.value]).variables {
        let var = model.variable(alias.place, named);
        if var.owner.is_none() && !own.contains(&var) {
            let name = model.declaration(named).name;
            oracle.report(
                "unbound-type-variable",
                alias.value,
                format!("`{name}` is not a type parameter of this alias"),
            );
        }
    }
    circularity(oracle, id);
}

fn circularity(oracle: &mut OracleChecker<'_, '_>, id: AliasId) {
    let (model, alias) = (oracle.model, oracle.model.alias(id));
    let arguments: Vec<Type> = model
        .alias_parameters(id)
        .unwrap_or_default()
        .iter()
        .map(|var| var.as_argument())
        .collect();
    if model
        .expand(id, &arguments)
        .members()
        .iter()
        .any(|member| matches!(member, Type::Alias(other, _) if *other == id))
    {
        // A checker may report the cycle at any alias on it.
        let words = identifiers(model.module.source(alias.value));
        let named = words.filter_map(|word| oracle.locate(alias.place.scope, word));
        let bindings = named.filter_map(|(home, name)| model.scopes.bindings(home, name).first());
        let related: Vec<_> = bindings.map(|binding| binding.range).collect();
        oracle.report_with(
            "circular-alias",
            alias.value,
            format!("`{}` is defined as itself", alias.name),
            &related,
        );
    }
}

pub fn new_type(oracle: &mut OracleChecker<'_, '_>, call: &ast::ExprCall) {
    let model = oracle.model;
    let [_, base] = &*call.arguments.args else {
        if call.arguments.keywords.is_empty()
            && !call.arguments.args.iter().any(Expr::is_starred_expr)
        {
            oracle.report("newtype-base", call, "`NewType` takes a name and one base");
        }
        return;
    };
    let what = match oracle.read_type(oracle.place, base) {
        Type::Union(_) => "a union",
        Type::Literal(_) => "a literal",
        Type::Any => "`Any`",
        Type::Instance(class, _) if model.kind(class) == ClassKind::Protocol => "a protocol",
        Type::Instance(class, _) if model.kind(class) == ClassKind::TypedDict => "a TypedDict",
        ty if ty.variables().iter().any(|var| var.owner.is_none()) => "generic",
        _ => return,
    };
    oracle.report(
        "newtype-base",
        base,
        format!("the base of a `NewType` cannot be {what}"),
    );
}

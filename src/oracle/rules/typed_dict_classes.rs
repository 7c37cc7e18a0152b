//! The definition of a TypedDict, and what it may change of its bases.

use ruff_python_ast::{self as ast, Expr, Stmt};

use crate::oracle::checker::OracleChecker;
use crate::types::{ClassId, ClassKind, Qualifier, Ternary, Type, TypedDictShape, flag};

const DEFINITION: &str = "typeddict-definition";
const INHERITANCE: &str = "typeddict-inheritance";

pub fn call(oracle: &mut OracleChecker<'_, '_>, call: &ast::ExprCall) {
    match call.arguments.args.get(1) {
        Some(Expr::Dict(items)) => {
            for item in items {
                oracle.read(oracle.place, &item.value, |reader| {
                    reader.annotation(&item.value)
                });
                if let Some(key) = item
                    .key
                    .as_ref()
                    .filter(|key| key.is_literal_expr() && !key.is_string_literal_expr())
                {
                    oracle.report(DEFINITION, key, "a key must be a string");
                }
            }
        }
        Some(other) => oracle.report(
            DEFINITION,
            other,
            "the items must be written as a dictionary",
        ),
        None => return,
    }
    keywords(oracle, &call.arguments);
}

fn keywords(oracle: &mut OracleChecker<'_, '_>, arguments: &ast::Arguments) {
    for keyword in &arguments.keywords {
        match keyword.arg.as_deref() {
            Some("total" | "closed")
                if !keyword.value.is_boolean_literal_expr()
                    && !keyword.value.is_none_literal_expr() =>
            {
                oracle.report(DEFINITION, keyword, "this must be `True` or `False`");
            }
            Some("extra_items") => {
                let annotation = oracle.model.annotation(oracle.place, &keyword.value);
                if annotation.has(Qualifier::Required) || annotation.has(Qualifier::NotRequired) {
                    oracle.report(
                        "typeddict-qualifier",
                        keyword,
                        "extra items are never required",
                    );
                }
            }
            Some("total" | "closed") | None => {}
            Some(other) => oracle.report(
                DEFINITION,
                keyword,
                format!("a TypedDict takes no `{other}`"),
            ),
        }
    }
}

pub fn class<'a>(oracle: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let model = oracle.model;
    let mro = model.mro(class);
    if mro.kind != ClassKind::TypedDict {
        return;
    }
    node.arguments
        .iter()
        .for_each(|arguments| keywords(oracle, arguments));
    for statement in &node.body {
        match statement {
            Stmt::FunctionDef(method) => oracle.report_with(
                DEFINITION,
                &method.name,
                "a TypedDict cannot have methods",
                &[method.range],
            ),
            Stmt::AnnAssign(item) if item.value.is_some() => {
                oracle.report(DEFINITION, item, "an item cannot have a default");
            }
            _ => {}
        }
    }
    let own = model.shape(&Type::Instance(class, model.own_arguments(class)));
    for base in &mro.bases {
        match (model.shape(base), &own) {
            (Some(above), Some(own)) => extends(oracle, node, own, &above),
            (None, _)
                if model
                    .nominal(base)
                    .is_some_and(|(base, _)| model.has_only_known_members(base)) =>
            {
                oracle.report(
                    DEFINITION,
                    &node.name,
                    "a TypedDict can inherit only from TypedDicts",
                );
            }
            _ => {}
        }
    }
}

fn extends(
    oracle: &mut OracleChecker<'_, '_>,
    node: &ast::StmtClassDef,
    own: &TypedDictShape,
    above: &TypedDictShape,
) {
    let model = oracle.model;
    for item in &own.items {
        let Some(inherited) = above.item(&item.name).or(above.extra.as_ref()) else {
            continue;
        };
        let is_local = node.range.contains_range(item.range);
        // Where two bases have the key, a checker may take it from either, so an inherited item is
        // wrong only if neither fits the other.
        let is_wrong = model.item_fits(item, inherited) == Ternary::No
            && (is_local || model.item_fits(inherited, item) == Ternary::No);
        if is_wrong {
            let at = if is_local {
                item.range
            } else {
                node.name.range
            };
            oracle.report_with(
                INHERITANCE,
                at,
                format!("`{}` does not fit what a base says of that key", item.name),
                &[node.name.range],
            );
        }
    }
    let (Some(extra), Some(inherited)) = (&own.extra, &above.extra) else {
        return;
    };
    let is_reopened = node
        .arguments
        .as_deref()
        .and_then(|all| flag(all, "closed"))
        == Some(false);
    if is_reopened || model.item_fits(extra, inherited) == Ternary::No {
        oracle.report(
            INHERITANCE,
            &node.name,
            "the extra items do not fit those of a base",
        );
    }
}

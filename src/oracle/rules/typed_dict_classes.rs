//! The definition of a TypedDict, and what it may change of its bases.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::super::review::OracleChecker;
use crate::types::{ClassId, ClassKind, Qualifier, Shape, Ternary, Type, flag};

const DEFINITION: &str = "typeddict-definition";
const INHERITANCE: &str = "typeddict-inheritance";

pub fn call(review: &mut OracleChecker<'_, '_>, call: &ast::ExprCall) {
    match call.arguments.args.get(1) {
        Some(Expr::Dict(items)) => {
            for item in items {
                review.read(review.place, |reader| reader.annotation(&item.value));
                if let Some(key) = item
                    .key
                    .as_ref()
                    .filter(|key| key.is_literal_expr() && !key.is_string_literal_expr())
                {
                    review.report(DEFINITION, key, "a key must be a string");
                }
            }
        }
        Some(other) => review.report(
            DEFINITION,
            other,
            "the items must be written as a dictionary",
        ),
        None => return,
    }
    keywords(review, &call.arguments);
}

fn keywords(review: &mut OracleChecker<'_, '_>, arguments: &ast::Arguments) {
    for keyword in &arguments.keywords {
        match keyword.arg.as_deref() {
            Some("total" | "closed")
                if !keyword.value.is_boolean_literal_expr()
                    && !keyword.value.is_none_literal_expr() =>
            {
                review.report(DEFINITION, keyword, "this must be `True` or `False`");
            }
            Some("extra_items") => {
                let annotation = review.program.annotation(review.place, &keyword.value);
                if annotation.has(Qualifier::Required) || annotation.has(Qualifier::NotRequired) {
                    review.report(
                        "typeddict-qualifier",
                        keyword,
                        "extra items are never required",
                    );
                }
            }
            Some("total" | "closed") | None => {}
            Some(other) => review.report(
                DEFINITION,
                keyword,
                format!("a TypedDict takes no `{other}`"),
            ),
        }
    }
}

pub fn class<'a>(review: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let program = review.program;
    let mro = program.mro(class);
    if mro.kind != ClassKind::TypedDict {
        return;
    }
    node.arguments
        .iter()
        .for_each(|arguments| keywords(review, arguments));
    for statement in &node.body {
        match statement {
            Stmt::FunctionDef(method) => review.report_with(
                DEFINITION,
                &method.name,
                "a TypedDict cannot have methods",
                &[method.range],
            ),
            Stmt::AnnAssign(item) if item.value.is_some() => {
                review.report(DEFINITION, item, "an item cannot have a default");
            }
            _ => {}
        }
    }
    let own = program.shape(&Type::Instance(class, program.own_arguments(class)));
    for base in &mro.bases {
        match (program.shape(base), &own) {
            (Some(above), Some(own)) => extends(review, node, own, &above),
            (None, _)
                if program
                    .nominal(base)
                    .is_some_and(|(base, _)| program.is_closed(base)) =>
            {
                review.report(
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
    review: &mut OracleChecker<'_, '_>,
    node: &ast::StmtClassDef,
    own: &Shape,
    above: &Shape,
) {
    let program = review.program;
    for item in &own.items {
        let Some(inherited) = above.item(&item.name).or(above.extra.as_ref()) else {
            continue;
        };
        let is_local = node.range.contains_range(item.range);
        // Of two bases, the later may as well supply the item.
        let is_wrong = program.item_fits(item, inherited) == Ternary::No
            && (is_local
                || program.item_fits(inherited, item) == Ternary::No
                || item.is_required != inherited.is_required);
        if is_wrong {
            let at = if is_local {
                item.range
            } else {
                node.name.range
            };
            review.report_with(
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
    if is_reopened || program.item_fits(extra, inherited) == Ternary::No {
        review.report(
            INHERITANCE,
            &node.name,
            "the extra items do not fit those of a base",
        );
    }
}

//! Replaces an expression by a part of it, or by a constant.

use ruff_python_ast::{AnyNodeRef, Expr};
use ruff_text_size::Ranged;

use super::types::type_expressions;
use crate::syntax::edit::{Edit, hoist, replace};
use crate::syntax::last_name;
use crate::syntax::view::View;

pub fn hoist_operands(view: &View<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in view.outside_guards() {
        let parts: Vec<&Expr> = match *node {
            AnyNodeRef::ExprBoolOp(it) => it.values.iter().collect(),
            AnyNodeRef::ExprBinOp(it) if !it.op.is_bit_or() => vec![&it.left, &it.right],
            AnyNodeRef::ExprUnaryOp(it) => vec![&it.operand],
            AnyNodeRef::ExprNamed(it) => vec![&it.value],
            AnyNodeRef::ExprAwait(it) => vec![&it.value],
            AnyNodeRef::ExprListComp(it) => vec![&it.elt],
            AnyNodeRef::ExprSubscript(it) => match &*it.value {
                Expr::Tuple(display) => display.elts.iter().collect(),
                Expr::List(display) => display.elts.iter().collect(),
                _ => continue,
            },
            AnyNodeRef::ExprIf(it) => vec![&it.body, &it.orelse],
            AnyNodeRef::ExprCompare(it) => vec![&it.left],
            AnyNodeRef::ExprCall(it) if last_name(&it.func) == Some("assert_never") => continue,
            AnyNodeRef::ExprCall(it) => {
                let receiver = it.func.as_attribute_expr().map(|method| &*method.value);
                it.arguments.args.iter().take(2).chain(receiver).collect()
            }
            AnyNodeRef::StmtAssign(it) => vec![&it.value],
            AnyNodeRef::StmtMatch(it)
                if view.overlaps_site(&*it.subject) || !view.overlaps_site(it) =>
            {
                vec![&it.subject]
            }
            AnyNodeRef::StmtAnnAssign(it) => it.value.as_deref().into_iter().collect(),
            AnyNodeRef::StmtExpr(it) => {
                let attribute = it.value.as_attribute_expr();
                attribute.map(|it| &*it.value).into_iter().collect()
            }
            _ => continue,
        };
        // A bare name or constant is no useful statement; `drop_statements` tries removing it.
        let is_statement = node.is_statement()
            || view
                .nodes
                .iter()
                .any(|it| it.is_stmt_expr() && it.range() == node.range());
        let does_nothing =
            |part: &Expr| is_statement && (part.is_name_expr() || part.is_literal_expr());
        edits.extend(
            parts
                .into_iter()
                .filter(|it| !does_nothing(it))
                .map(|it| hoist(node, it)),
        );
    }
    edits
}

pub fn simplify_values(view: &View<'_>) -> Vec<Edit> {
    let types = type_expressions(view);
    let mut values: Vec<&Expr> = Vec::new();
    for node in view.outside_guards() {
        match *node {
            AnyNodeRef::ExprCall(it) if last_name(&it.func) == Some("assert_never") => {}
            AnyNodeRef::ExprCall(it) => {
                let keywords = it.arguments.keywords.iter().map(|keyword| &keyword.value);
                values.extend(it.arguments.args.iter().chain(keywords));
            }
            AnyNodeRef::ExprCompare(it) => values.extend(&it.comparators),
            AnyNodeRef::ExprTuple(it) => values.extend(&it.elts),
            AnyNodeRef::ExprList(it) => values.extend(&it.elts),
            AnyNodeRef::ExprDict(it) => values.extend(it.iter_values()),
            AnyNodeRef::StmtAssign(it) => values.push(&it.value),
            AnyNodeRef::StmtAugAssign(it) => values.push(&it.value),
            AnyNodeRef::ExprNamed(it) => values.push(&it.value),
            AnyNodeRef::ExprYield(it) => values.extend(it.value.as_deref()),
            AnyNodeRef::StmtAnnAssign(it) => values.extend(it.value.as_deref()),
            AnyNodeRef::StmtReturn(it) => values.extend(it.value.as_deref()),
            AnyNodeRef::ParameterWithDefault(it) => values.extend(it.default.as_deref()),
            _ => {}
        }
    }
    let is_plain = |value: &Expr| value.is_literal_expr() && view.source(value).len() <= 8;
    let is_type = |value: &Expr| {
        types
            .iter()
            .any(|it| it.range().contains_range(value.range()))
    };
    let is_parameter = |value: &Expr| {
        view.functions()
            .any(|it| it.parameters.includes(view.source(value)))
    };
    values.retain(|value| !is_plain(value) && !is_type(value));
    let mut edits = Vec::new();
    for value in values {
        let constants: &[&str] = match value {
            _ if matches!(view.source(value), "[]" | "()" | "{}") || is_parameter(value) => &["0"],
            Expr::StringLiteral(_) | Expr::FString(_) => &["\"\""],
            _ => &["0", "\"\"", "[]"],
        };
        edits.extend(constants.iter().map(|constant| replace(value, *constant)));
    }
    edits
}

//! `if rows[-1].tag: use(rows[-1].tag)` becomes `value = rows[-1].tag`, `if value: use(value)`.
//!
//! The path is a name followed by attributes and literal indexes, which every checker narrows in
//! some form. Between the test and the site nothing is assigned or called, so both reads give the
//! same value.

use ruff_python_ast::{AnyNodeRef, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::evaluation_order::movable;
use crate::control::disputed::{Disputed, new};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{between, replace};
use crate::syntax::last_name;

pub const REWRITE: Rewrite = Rewrite {
    id: "bind-narrowed-path",
    kind: ControlKind::SameMeaning,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let scope = site
        .function()
        .map_or(site.view.everything(), Ranged::range);
    let is_guard = |statement: &&Stmt| {
        matches!(statement, Stmt::If(_) | Stmt::Assert(_) | Stmt::Match(_))
            && scope.contains_range(statement.range())
            && statement.start() <= site.site.range.start()
    };
    let blocks = site.view.blocks().into_iter();
    let around = blocks.filter(|block| block.iter().any(|it| site.view.overlaps_site(it)));
    let mut changes = Vec::new();
    for guard in around
        .flatten()
        .filter(is_guard)
        .filter(|_| !site.is_in_class_body())
    {
        let tested = movable(guard).into_iter().map(|it| it.expression);
        let paths = tested.filter(|it| !it.is_name_expr() && is_path(it));
        changes.extend(paths.filter_map(|path| bind(site, guard, path)));
    }
    changes
}

fn bind(site: &Disputed<'_>, guard: &Stmt, path: &Expr) -> Option<Change> {
    let (text, stretch) = (
        site.source(path),
        between(guard.start(), site.site.range.end()),
    );
    let is_read = |node: &AnyNodeRef<'_>| {
        (node.is_expr_attribute() || node.is_expr_subscript()) && site.source(node) == text
    };
    let reads: Vec<TextRange> = site
        .view
        .within(stretch)
        .filter(is_read)
        .map(|it| it.range())
        .collect();
    let last = *reads
        .last()
        .filter(|it| reads.len() > 1 && site.view.overlaps_site(it))?;
    let disturbs = |node: &AnyNodeRef<'_>| match node {
        AnyNodeRef::ExprName(it) => !it.ctx.is_load() && it.end() <= site.site.range.start(),
        AnyNodeRef::ExprAttribute(it) => !it.ctx.is_load(),
        AnyNodeRef::ExprSubscript(it) => !it.ctx.is_load(),
        AnyNodeRef::ExprCall(it) => {
            let only_looks = matches!(last_name(&it.func), Some("isinstance" | "len" | "callable"));
            it.end() <= last.start() && !only_looks
        }
        AnyNodeRef::ExprLambda(_) | AnyNodeRef::ExprGenerator(_) | AnyNodeRef::ExprNamed(_) => true,
        _ => false,
    };
    let is_in_loop = (site.enclosing.iter())
        .any(|it| it.start() > guard.start() && (it.is_stmt_for() || it.is_stmt_while()));
    if is_in_loop || site.view.within(stretch).any(|it| disturbs(&it)) {
        return None;
    }
    let name = site.fresh_name("value");
    let binding = site.insert_before(guard, vec![new(format!("{name} = {text}"))])?;
    let edit = binding.and(reads.iter().map(|read| replace(read, &name)).collect());
    let description = format!("with `{text}` bound to a variable before it is tested");
    Some(Change::new(description, edit))
}

fn is_path(expression: &Expr) -> bool {
    let is_literal = |index: &Expr| match index {
        Expr::UnaryOp(it) => it.operand.is_number_literal_expr(),
        _ => index.is_number_literal_expr() || index.is_string_literal_expr(),
    };
    match expression {
        Expr::Name(_) => true,
        Expr::Attribute(it) => !it.attr.starts_with("__") && is_path(&it.value),
        Expr::Subscript(it) => is_literal(&it.slice) && is_path(&it.value),
        _ => false,
    }
}

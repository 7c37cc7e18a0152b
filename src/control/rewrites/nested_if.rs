//! `if a and b:` becomes `if a:` with `if b:` inside it. The statement has no `elif` or `else`.

use ruff_python_ast::{Expr, StmtIf};
use ruff_text_size::Ranged;

use crate::control::disputed::{Disputed, new};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{between, compose};
use crate::syntax::view::span;

pub const REWRITE: Rewrite = Rewrite {
    id: "nested-if",
    kind: ControlKind::SameMeaning,
    is_reversible: true,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let around = site.site.nodes.iter().chain(site.enclosing.iter().rev());
    let statements = around.filter_map(|node| node.stmt_if());
    statements.filter_map(|it| split(site, it)).collect()
}

fn split(site: &Disputed<'_>, statement: &StmtIf) -> Option<Change> {
    let test = statement
        .test
        .as_bool_op_expr()
        .filter(|it| it.op.is_and())?;
    let (indent, body) = (site.view.indent(statement)?, span(&statement.body));
    let inner_indent = site.view.indent(body)?;
    if !statement.elif_else_clauses.is_empty() || !inner_indent.ends_with(' ') {
        return None;
    }
    let (last, first) = test.values.split_last()?;
    let mut parts = vec![new(format!("{indent}if "))];
    for (position, operand) in first.iter().enumerate() {
        parts.push(new(if position == 0 { "" } else { " and " }));
        match operand {
            Expr::BoolOp(_) | Expr::If(_) | Expr::Lambda(_) => {
                parts.extend([vec![new("(")], site.copied(operand), vec![new(")")]].concat());
            }
            _ => parts.extend(site.copied(operand)),
        }
    }
    parts.push(new(format!(":\n{inner_indent}if ")));
    parts.extend(site.copied(last));
    parts.push(new(":\n"));
    let body = site.view.lines(body);
    let header = between(site.view.line_start(statement.start()), body.start());
    let edit = compose(header, parts).and(site.indent_lines(body)?);
    Some(Change::new("with `and` written as a nested `if`", edit))
}

//! Drops cases, `elif`, `else`, `except` and `finally` clauses, and turns an empty `if` around.

use ruff_python_ast::{self as ast, AnyNodeRef, CmpOp, Expr, Stmt};
use ruff_text_size::{Ranged, TextSize};

use crate::syntax::edit::{Edit, between, delete, hoist, replace};
use crate::syntax::view::{View, is_filler, span};

pub fn drop_branches(view: &View<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    // Deletes the `else:` or `finally:` line that follows `after`, and its suite.
    let clause = |after: TextSize, suite: &[Stmt]| {
        let end = suite.last()?.end();
        Some(delete(between(view.line_end(after), view.line_end(end))))
    };
    for node in &view.nodes {
        match *node {
            AnyNodeRef::MatchCase(_)
            | AnyNodeRef::ElifElseClause(_)
            | AnyNodeRef::ExceptHandlerExceptHandler(_) => edits.push(delete(view.lines(node))),
            AnyNodeRef::StmtIf(it) => edits.extend(drop_first_branch(view, it)),
            AnyNodeRef::StmtFor(it) => edits.extend(clause(span(&it.body).end(), &it.orelse)),
            AnyNodeRef::StmtWhile(it) => edits.extend(clause(span(&it.body).end(), &it.orelse)),
            AnyNodeRef::StmtTry(it) => {
                let handled = it
                    .handlers
                    .last()
                    .map_or(span(&it.body), Ranged::range)
                    .end();
                edits.extend(clause(handled, &it.orelse));
                edits.extend(clause(handled.max(span(&it.orelse).end()), &it.finalbody));
            }
            _ => {}
        }
    }
    edits
}

fn drop_first_branch(view: &View<'_>, statement: &ast::StmtIf) -> Option<Edit> {
    let next = statement.elif_else_clauses.first()?;
    if next.test.is_some() {
        return Some(delete(between(
            statement.start(),
            next.start() + TextSize::of("el"),
        )));
    }
    view.indent(span(&next.body))?;
    let header_end = view.line_end(statement.test.end());
    let rest = between(header_end, view.line_start(span(&next.body).start()));
    let is_empty =
        statement.body.iter().all(is_filler) && view.indent(span(&statement.body)).is_some();
    is_empty.then(|| negate(view, &statement.test).delete(rest))
}

pub fn negate(view: &View<'_>, test: &Expr) -> Edit {
    if let Expr::UnaryOp(not) = test
        && not.op.is_not()
    {
        return hoist(test, &*not.operand);
    }
    if let Expr::Compare(it) = test
        && let ([operator], [right]) = (&*it.ops, &*it.comparators)
        && !matches!(operator, CmpOp::Lt | CmpOp::LtE | CmpOp::Gt | CmpOp::GtE)
    {
        let (left, right) = (view.atom(&it.left), view.atom(right));
        return replace(test, format!("{left} {} {right}", operator.negate()));
    }
    replace(test, format!("not {}", view.atom(test)))
}

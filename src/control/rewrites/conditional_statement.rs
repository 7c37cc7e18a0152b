//! `use(a if ready else b)` becomes `if ready: use(a)` and `else: use(b)`.
//!
//! The statement is a `return` or a call, so repeating it declares nothing twice. The conditional
//! is its whole value, or an argument: inside a display it would change what the display holds.

use ruff_python_ast::{Expr, ExprIf, Stmt};
use ruff_text_size::Ranged;

use super::evaluation_order::movable;
use crate::control::disputed::{Disputed, is_special_call, new};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Part, between, compose};

pub const REWRITE: Rewrite = Rewrite {
    id: "conditional-statement",
    kind: ControlKind::SameMeaning,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let Some(statement @ (Stmt::Return(_) | Stmt::Expr(_))) = site.statement() else {
        return Vec::new();
    };
    let suitable = movable(statement).into_iter().filter(|it| match it.parent {
        // A generic function may need one type for both branches.
        Some(Expr::Call(call)) => {
            let callee = site.callee(call).filter(|_| !is_special_call(call));
            callee.is_some_and(|it| !site.mentions_type_variable(&*it.parameters))
        }
        parent => parent.is_none(),
    });
    let conditionals = suitable.filter_map(|it| it.expression.as_if_expr());
    conditionals
        .filter_map(|it| split(site, statement, it))
        .collect()
}

fn split(site: &Disputed<'_>, statement: &Stmt, conditional: &ExprIf) -> Option<Change> {
    let indent = site.view.indent(statement)?;
    let branch = |value: &Expr| {
        let before = Part::Copied(between(statement.start(), conditional.start()));
        let after = Part::Copied(between(conditional.end(), statement.end()));
        let start = vec![new(format!(":\n{indent}    ")), before];
        [start, site.copied(value), vec![after]].concat()
    };
    let parts = [
        vec![new("if ")],
        site.copied(&conditional.test),
        branch(&conditional.body),
        vec![new(format!("\n{indent}else"))],
        branch(&conditional.orelse),
    ];
    let description = "with the conditional expression written as an `if` statement";
    Some(Change::new(description, compose(statement, parts.concat())))
}

//! `emit(sorted(words))` becomes `value = sorted(words)` and `emit(value)`.
//!
//! The expression loses its context, which may fairly make the code fail but should never make it
//! pass. That holds only where a checker looks at the expression's type alone. So these stay:
//! literals, which a variable widens; displays whose length or keys matter; callees, whose
//! signatures a variable may lose; and whatever may be a type.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use super::evaluation_order::{Movable, movable};
use crate::control::disputed::{Disputed, is_special_call, new};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::last_name;

pub const REWRITE: Rewrite = Rewrite {
    id: "bind-subexpression",
    kind: ControlKind::SameMeaning,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let Some(statement) = site.statement().filter(|_| !site.is_in_class_body()) else {
        return Vec::new();
    };
    let name = site.fresh_name("value");
    let bind = |Movable { expression, .. }: Movable<'_>| {
        let parts = [vec![new(format!("{name} = "))], site.copied(expression)].concat();
        let edit = site.insert_before(statement, parts)?;
        let description = format!(
            "with `{}` bound to a variable first",
            site.brief(expression)
        );
        Some(Change::new(description, edit.replace(expression, &name)))
    };
    let suitable = movable(statement).into_iter();
    let suitable = suitable.filter(|it| is_judged_by_type_alone(site, statement, *it));
    suitable.filter_map(bind).collect()
}

fn is_judged_by_type_alone(site: &Disputed<'_>, statement: &Stmt, part: Movable<'_>) -> bool {
    let Movable { expression, parent } = part;
    let is_display = matches!(
        expression,
        Expr::List(_) | Expr::Set(_) | Expr::Dict(_) | Expr::Tuple(_)
    );
    let is_value = match expression {
        Expr::Call(call) => !is_special_call(call),
        Expr::Subscript(it) => !site.may_be_type(&it.value),
        Expr::BinOp(it) => !it.op.is_bit_or() && !it.left.is_literal_expr(),
        Expr::Attribute(it) => !site.may_be_type(&it.value),
        Expr::If(_)
        | Expr::BoolOp(_)
        | Expr::Await(_)
        | Expr::ListComp(_)
        | Expr::SetComp(_)
        | Expr::DictComp(_)
        | Expr::Generator(_) => true,
        _ => is_display,
    };
    let is_plain_place = match (parent, statement) {
        (Some(Expr::Call(call)), _) => {
            let is_checked_as_syntax = is_special_call(call)
                || is_display && (call.func.is_attribute_expr() || site.may_be_type(&call.func));
            call.func.range() != expression.range() && !is_checked_as_syntax
        }
        (Some(Expr::Subscript(it)), _) => it.value.range() == expression.range() && !is_display,
        (Some(Expr::List(_) | Expr::Tuple(_) | Expr::Set(_)), _) | (None, Stmt::Return(_)) => true,
        (None, Stmt::AnnAssign(it)) => {
            !matches!(last_name(&it.annotation), Some("TypeAlias" | "Final"))
        }
        (None, Stmt::Assign(it)) => !is_display && !it.targets.iter().all(Expr::is_name_expr),
        (None, Stmt::Expr(_) | Stmt::If(_) | Stmt::Assert(_)) => false,
        _ => !is_display,
    };
    is_value && is_plain_place
}

//! Finds the expressions of a statement that can be evaluated just before it, with the same result.

use ruff_python_ast::{Expr, Stmt};

use crate::control::disputed::is_special_call;
use crate::syntax::operands;

#[derive(Clone, Copy)]
pub struct Movable<'a> {
    pub expression: &'a Expr,
    /// `None` for an expression that stands directly in the statement.
    pub parent: Option<&'a Expr>,
}

/// Those that the statement always evaluates, once, before anything else that has an effect.
/// Outer ones come before those inside them.
///
/// Reading a name, an attribute or an item is taken to have no effect, as checkers take it.
pub fn movable(statement: &Stmt) -> Vec<Movable<'_>> {
    let first = match statement {
        Stmt::Expr(it) => Some(&*it.value),
        Stmt::Return(it) => it.value.as_deref(),
        Stmt::Assign(it) => Some(&*it.value),
        Stmt::AnnAssign(it) => it.value.as_deref(),
        Stmt::AugAssign(it) => Some(&*it.value).filter(|_| !has_effect(&it.target)),
        Stmt::If(it) => Some(&*it.test),
        Stmt::For(it) => Some(&*it.iter),
        Stmt::Match(it) => Some(&*it.subject),
        Stmt::With(it) => it.items.first().map(|item| &item.context_expr),
        Stmt::Raise(it) => it.exc.as_deref(),
        Stmt::Assert(it) => Some(&*it.test),
        _ => None,
    };
    let mut found = Vec::new();
    if let Some(first) = first {
        collect(first, None, &mut found);
    }
    found
}

fn collect<'a>(expression: &'a Expr, parent: Option<&'a Expr>, found: &mut Vec<Movable<'a>>) {
    found.push(Movable { expression, parent });
    let always_evaluated: Vec<&Expr> = match expression {
        Expr::BoolOp(it) => it.values.iter().take(1).collect(),
        Expr::If(it) => vec![&*it.test],
        Expr::Compare(_) => operands(expression).into_iter().take(2).collect(),
        Expr::Named(it) => vec![&*it.value],
        Expr::Call(call) if is_special_call(call) => call.arguments.args.iter().take(1).collect(),
        Expr::ListComp(it) => it.generators.iter().take(1).map(|it| &it.iter).collect(),
        Expr::SetComp(it) => it.generators.iter().take(1).map(|it| &it.iter).collect(),
        Expr::DictComp(it) => it.generators.iter().take(1).map(|it| &it.iter).collect(),
        Expr::Generator(it) => it.generators.iter().take(1).map(|it| &it.iter).collect(),
        Expr::Lambda(_) | Expr::FString(_) | Expr::TString(_) => Vec::new(),
        _ => operands(expression),
    };
    for operand in always_evaluated {
        collect(operand, Some(expression), found);
        if has_effect(operand) {
            break;
        }
    }
}

pub fn has_effect(expression: &Expr) -> bool {
    match expression {
        Expr::Call(_) | Expr::Await(_) | Expr::Yield(_) | Expr::YieldFrom(_) | Expr::Named(_) => {
            true
        }
        Expr::Lambda(_) => false,
        _ => operands(expression).into_iter().any(has_effect),
    }
}

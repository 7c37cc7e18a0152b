//! Asks the accused checker for the types of the values at the site.

use ruff_python_ast::{AnyNodeRef, Expr};
use ruff_text_size::Ranged;

use crate::control::probe::{self, Probe};
use crate::model::cause::Revealed;
use crate::model::diagnostic::Outcome;
use crate::syntax::Spelling;
use crate::syntax::view::View;

/// Asks about the site's value, or for a call about its callee and positional arguments.
pub fn question(view: &View<'_>) -> Option<Probe> {
    let site = view.site?;
    let statement = (view.nodes.iter()).find(|it| it.is_statement() && it.range() == site)?;
    let value: &Expr = match *statement {
        AnyNodeRef::StmtExpr(it) => &it.value,
        AnyNodeRef::StmtAssign(it) => &it.value,
        AnyNodeRef::StmtAnnAssign(it) => it.value.as_deref()?,
        AnyNodeRef::StmtReturn(it) => it.value.as_deref()?,
        _ => return None,
    };
    let values = match value {
        Expr::Call(call) => [&*call.func]
            .into_iter()
            .chain(&call.arguments.args)
            .collect(),
        Expr::Yield(_) | Expr::YieldFrom(_) => return None,
        _ => vec![value],
    };
    let inner = |value: &Expr| match value {
        Expr::Starred(it) => it.value.range(),
        Expr::Named(it) => it.value.range(),
        _ => value.range(),
    };
    let ranges: Vec<_> = values.into_iter().map(inner).collect();
    probe::about_values(view.module, &ranges)
}

/// `None` if the checker failed on the question.
pub fn answer(probe: &Probe, outcome: &Outcome) -> Option<Revealed> {
    let Outcome::Diagnostics(diagnostics) = outcome else {
        return None;
    };
    let there = diagnostics
        .iter()
        .filter(|it| (probe.questions.iter()).any(|asked| asked.answer_lines.contains(&it.line)));
    let types: Vec<Spelling<'_>> = (there.filter_map(|it| it.revealed.as_deref()))
        .map(Spelling::parse)
        .collect();
    let has = |names: &[&str]| {
        (types.iter()).any(|it| matches!(it, Spelling::Named { path, .. } if names.contains(path)))
    };
    Some(if types.is_empty() || has(&["Never", "NoReturn"]) {
        Revealed::Unreachable
    } else if has(&["Any", "Unknown"]) {
        Revealed::Unknown
    } else {
        Revealed::Known
    })
}

//! Asks the accused checker for the types of the values at the site.

use std::fmt::Write;

use ruff_python_ast::{AnyNodeRef, Expr};
use ruff_text_size::Ranged;

use crate::model::cause::Revealed;
use crate::model::diagnostic::Outcome;
use crate::syntax::Spelling;
use crate::syntax::edit::insert;
use crate::syntax::view::View;
use crate::triage::Draft;

/// The program with a line of `reveal_type` calls above the site. The draft's `line` is that line.
pub fn question(view: &View<'_>) -> Option<Draft> {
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
    let mut line = "from typing_extensions import reveal_type".to_owned();
    for value in values {
        let value = value.as_starred_expr().map_or(value, |it| &it.value);
        let _ = write!(line, "; reveal_type({})", view.atom(value));
    }
    let edit = insert(site.start(), format!("{line}\n{}", view.indent(site)?));
    Some(Draft {
        text: edit.apply(view.module.text())?.into_text(),
        line: Some(view.module.line_at(site.start())),
    })
}

/// `None` if the checker failed on the question.
pub fn answer(question: &Draft, outcome: &Outcome) -> Option<Revealed> {
    let Outcome::Diagnostics(diagnostics) = outcome else {
        return None;
    };
    let there = diagnostics
        .iter()
        .filter(|it| Some(it.line) == question.line);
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

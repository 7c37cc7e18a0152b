//! Makes the accused statement `assert_never(x)`.
//!
//! A checker that takes a branch for unreachable accepts any statement in it. `assert_never` states
//! that fault directly, so programs with different statements there reduce to the same one.

use ruff_python_ast::{AnyNodeRef, Stmt};
use ruff_text_size::Ranged;

use crate::syntax::edit::{Edit, replace};
use crate::syntax::view::View;

const WITNESS: &str = "assert_never";

pub fn replace_site(view: &View<'_>) -> Vec<Edit> {
    attempt(view).into_iter().collect()
}

fn attempt(view: &View<'_>) -> Option<Edit> {
    let site = view.site?;
    let function = view
        .functions()
        .filter(|it| view.overlaps_site(it))
        .last()?;
    let is_simple = view
        .nodes
        .iter()
        .any(|it| it.is_statement() && it.range() == site);
    if !is_simple || view.source(site).starts_with(WITNESS) {
        return None;
    }
    let is_variable = |name: &str| {
        let mut names = view.within(function).filter_map(AnyNodeRef::expr_name);
        function.parameters.includes(name) || names.any(|it| it.id == name && it.ctx.is_store())
    };
    let subject = if let Some(claim) = view.within(site).find_map(AnyNodeRef::stmt_ann_assign) {
        view.source(&**claim.value.as_ref()?)
    } else {
        let read = view.mentions.iter().filter(|it| site.contains_range(it.1));
        let parameters = function.parameters.iter().map(|it| it.name().as_str());
        read.map(|it| it.0)
            .chain(parameters)
            .find(|name| is_variable(name))?
    };
    let edit = replace(site, format!("{WITNESS}({subject})"));
    let mut imported = view.nodes.iter().filter_map(|node| node.alias());
    if imported.any(|alias| alias.name.as_str() == WITNESS) {
        return Some(edit);
    }
    let is_future = |statement: &&Stmt| view.source(statement).starts_with("from __future__");
    let first = view.module.body().iter().find(|it| !is_future(it))?;
    Some(edit.insert(first.start(), format!("from typing import {WITNESS}\n")))
}

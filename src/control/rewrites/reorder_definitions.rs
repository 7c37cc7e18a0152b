//! Moves the top-level function or class that holds the site below the definitions that follow it.
//!
//! The site is in a function's body, so it runs only later. None of the definitions that it passes
//! names it, outside their own functions' bodies.

use ruff_python_ast::Stmt;
use ruff_text_size::{Ranged, TextRange};

use crate::control::disputed::{Disputed, new};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Part, compose};
use crate::syntax::view::{defined_name, span};

pub const REWRITE: Rewrite = Rewrite {
    id: "reorder-definitions",
    kind: ControlKind::SameMeaning,
    is_reversible: true,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    Vec::from_iter(site.function().and_then(|_| move_down(site)))
}

fn move_down(site: &Disputed<'_>) -> Option<Change> {
    let body = site.view.module.body();
    let position = body.iter().position(|it| site.view.overlaps_site(it))?;
    let (moved, name) = (&body[position], defined_name(&body[position])?);
    site.definition(name)?;
    let bodies: Vec<TextRange> = site.view.functions().map(|it| span(&it.body)).collect();
    let is_independent = |statement: &&Stmt| {
        let is_definition = matches!(
            statement,
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) | Stmt::TypeAlias(_)
        );
        let needs = |(read, place): (&str, TextRange)| {
            read == name && !bodies.iter().any(|body| body.contains_range(place))
        };
        is_definition
            && defined_name(statement).is_some_and(|it| site.definition(it).is_some())
            && !site.mentions(statement.range()).any(needs)
    };
    let passed: Vec<&Stmt> = body[position + 1..]
        .iter()
        .take_while(is_independent)
        .collect();
    let is_used = |it: &&Stmt| {
        site.mentions(moved)
            .any(|(read, _)| Some(read) == defined_name(it))
    };
    let last = passed.into_iter().rfind(is_used)?;
    let (lines, below) = (site.view.lines(moved), site.view.lines(last).end());
    let edit = compose(
        TextRange::empty(below),
        vec![new("\n"), Part::Copied(lines)],
    )
    .delete(lines);
    let description = format!("with `{name}` defined after `{}`", defined_name(last)?);
    Some(Change::new(description, edit))
}

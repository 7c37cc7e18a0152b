//! `rows = load(); rows = sorted(rows); use(rows)` becomes `...; rows2 = sorted(rows); use(rows2)`.
//!
//! The variable has no annotation, since a checker need not narrow one that has. The assignment is
//! its last, and stands before the site, directly in a function that has no closure.

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{between, replace};
use crate::syntax::view::{defined_name, span};
use crate::syntax::{BindingKind, ScopeId, holds};

pub const REWRITE: Rewrite = Rewrite {
    id: "new-variable",
    kind: ControlKind::SameMeaning,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let (body, scope) = match site.function() {
        Some(function) => (&function.body[..], site.scopes.opened_by(function)),
        None => (site.view.module.body(), Some(ScopeId::MODULE)),
    };
    let rename = |statement: &Stmt| {
        let (assignment, name) = statement.as_assign_stmt().zip(defined_name(statement))?;
        let [earlier @ .., last] = site.scopes.bindings(scope?, name) else {
            return None;
        };
        let is_read = || site.mentions(site.site.range).any(|(read, _)| read == name);
        if earlier.is_empty() || last.range != assignment.targets[0].range() || !is_read() {
            return None;
        }
        let is_undeclared = earlier
            .iter()
            .all(|it| matches!(it.kind, BindingKind::Assigned(_)));
        let is_captured = body.iter().any(|statement| {
            holds(statement, |it| {
                let opens_scope = it.is_expression() || it.is_statement();
                opens_scope
                    && site.scopes.opened_by(it).is_some()
                    && site.mentions(it).any(|(read, _)| read == name)
            })
        });
        let reads = site
            .view
            .reads(name, between(statement.end(), span(body).end()));
        let is_suitable =
            is_undeclared && !is_captured && reads.iter().any(|read| site.view.overlaps_site(read));
        let fresh = site.fresh_name(name);
        let renamed = reads
            .iter()
            .chain([&last.range])
            .map(|it| replace(it, &fresh));
        let description = format!("with the last assignment to `{name}` going to a new variable");
        is_suitable.then(|| Change::new(description, renamed.collect()))
    };
    body.iter().filter_map(rename).collect()
}

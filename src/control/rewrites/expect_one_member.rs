//! `def write(row: list[str] | bytes)` becomes `def write(row: list[str])`, for a call at the site.
//!
//! A value that fits one member of a union fits the union. The union is the declared type of a
//! parameter, a result or a variable, and names no type variable.

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::replace;

pub const REWRITE: Rewrite = Rewrite {
    id: "expect-one-member",
    kind: ControlKind::Substitution,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let mut changes = Vec::new();
    for (_, annotation) in site.expected_types() {
        let members = site.members(annotation);
        if members.len() < 2 || site.mentions_type_variable(annotation) {
            continue;
        }
        // A function that calls itself, or the site of a declaration that it reads, would also get
        // a narrower value.
        let is_also_read = site.functions().any(|function| {
            site.concerns(function)
                && site
                    .view
                    .within(function)
                    .any(|it| it.ptr_eq(annotation.into()))
        });
        for member in members
            .into_iter()
            .filter(|it| *it != "None" && !is_also_read)
        {
            let description = format!(
                "where `{member}` is expected in place of `{}`",
                site.brief(annotation)
            );
            changes.push(Change::new(description, replace(annotation, member)));
        }
    }
    changes
}

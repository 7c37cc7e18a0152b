//! `def query(limit, /)` becomes `def query(limit2, /)`. No caller can name such a parameter.
//!
//! The function is at the site, or the site names it. No call passes a keyword of that name, which
//! would be an error that the new name could hide. The parameter is annotated, since pyright gives one
//! that is not the type of its namesake in a base class.

use ruff_python_ast::{AnyNodeRef, StmtFunctionDef};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, replace};
use crate::syntax::view::span;

pub const REWRITE: Rewrite = Rewrite {
    id: "rename-positional-only",
    kind: ControlKind::SameMeaning,
    is_reversible: true,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let functions = site.view.functions().filter(|it| site.concerns(it));
    functions.filter_map(|it| rename(site, it)).collect()
}

fn rename(site: &Disputed<'_>, function: &StmtFunctionDef) -> Option<Change> {
    let scope = site.scopes.opened_by(function)?;
    let mut edit = Edit::default();
    for parameter in &function.parameters.posonlyargs {
        let name = parameter.name();
        let is_rebound_inside = (site.scopes.iter())
            .filter(|(id, _)| *id != scope && site.scopes.ancestors(*id).any(|it| it == scope))
            .any(|(_, inner)| {
                inner.symbols.contains_key(name.as_str())
                    || inner.nonlocals.contains(&name.as_str())
            });
        if ["self", "cls"].contains(&name.as_str())
            || parameter.annotation().is_none()
            || is_rebound_inside
            || site.scopes.bindings(scope, name).len() > 1
        {
            continue;
        }
        let (fresh, reads) = (
            site.fresh_name(name),
            site.view.reads(name, span(&function.body)),
        );
        let renamed = reads
            .into_iter()
            .chain([name.range()])
            .map(|it| replace(it, &fresh));
        edit = edit.and(renamed.collect());
    }
    let shares_name = |node: &AnyNodeRef<'_>| {
        let keyword = node.keyword().and_then(|it| it.arg.as_ref());
        keyword.is_some_and(|it| {
            function
                .parameters
                .posonlyargs
                .iter()
                .any(|own| own.name().id == it.id)
        })
    };
    let description = format!(
        "with the positional-only parameters of `{}` renamed",
        function.name
    );
    (!site.nodes().iter().any(shares_name)).then(|| Change::new(description, edit))
}

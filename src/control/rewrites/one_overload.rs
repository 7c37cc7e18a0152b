//! Keeps one overload of a function that the site calls, as its only signature.
//!
//! A call that matches one overload matches the function. Another overload may come first and give
//! another result, so the site must not use the result.

use ruff_python_ast::StmtFunctionDef;
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, delete};
use crate::syntax::last_name;

pub const REWRITE: Rewrite = Rewrite {
    id: "one-overload",
    kind: ControlKind::Substitution,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let Some(name) = site.unused_call().and_then(|call| last_name(&call.func)) else {
        return Vec::new();
    };
    let family: Vec<&StmtFunctionDef> = site
        .view
        .functions()
        .filter(|it| it.name.as_str() == name)
        .collect();
    let is_one_family = (site.view.blocks().into_iter()).any(|block| {
        family
            .iter()
            .all(|it| block.iter().any(|own| own.range() == it.range()))
    });
    let keep = |(number, kept): (usize, &&StmtFunctionDef)| {
        let mut decorators = kept.decorator_list.iter();
        let marker = decorators.find(|it| last_name(&it.expression) == Some("overload"))?;
        let others = family.iter().filter(|it| it.range() != kept.range());
        let edit: Edit = others.map(|it| delete(site.view.lines(it))).collect();
        let description = format!("when `{name}` has only its overload {}", number + 1);
        Some(Change::new(
            description,
            edit.delete(site.view.lines(marker)),
        ))
    };
    let overloads = family.iter().enumerate().filter(|_| is_one_family);
    overloads.filter_map(keep).collect()
}

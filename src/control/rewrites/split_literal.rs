//! `Literal["a", Literal[1, None]]` becomes `Literal["a"] | Literal[1] | None`.
//!
//! Every value is one that `Literal` allows: a string, bytes, an integer, a boolean or `None`.

use ruff_python_ast::{AnyNodeRef, Expr, Number};

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::replace;
use crate::syntax::view::items;
use crate::syntax::walk;

pub const REWRITE: Rewrite = Rewrite {
    id: "split-literal",
    kind: ControlKind::SameMeaning,
    is_reversible: true,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let mut edits = Vec::new();
    walk(site.view.module.tree(), |node| {
        let AnyNodeRef::ExprSubscript(applied) = node else {
            return true;
        };
        let is_literal = site.source(&*applied.value) == "Literal" && site.is_typing("Literal");
        let members = is_literal.then(|| members(site, &applied.slice)).flatten();
        let members = members.filter(|it| it.len() > 1 && it[0] != "None");
        edits.extend(members.map(|it| replace(applied, it.join(" | "))));
        !is_literal
    });
    let description = "with each `Literal` of several values written as a union";
    vec![Change::new(description, edits.into_iter().collect())]
}

fn members(site: &Disputed<'_>, values: &Expr) -> Option<Vec<String>> {
    if values.as_tuple_expr().is_some_and(|it| it.parenthesized) {
        return None;
    }
    let member = |value: &Expr| match value {
        Expr::NoneLiteral(_) => Some(vec!["None".to_owned()]),
        Expr::Subscript(it) if site.source(&*it.value) == "Literal" => members(site, &it.slice),
        Expr::NumberLiteral(it) if !matches!(it.value, Number::Int(_)) => None,
        Expr::StringLiteral(_)
        | Expr::BytesLiteral(_)
        | Expr::BooleanLiteral(_)
        | Expr::NumberLiteral(_) => Some(vec![format!("Literal[{}]", site.source(value))]),
        _ => None,
    };
    Some(
        items(values)
            .iter()
            .map(member)
            .collect::<Option<Vec<_>>>()?
            .concat(),
    )
}

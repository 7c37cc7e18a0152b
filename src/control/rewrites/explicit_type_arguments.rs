//! `box: Box[int] = Box(item)` becomes `box: Box[int] = Box[int](item)`.
//!
//! The arguments come from the type that the program declares for the call's result.

use ruff_python_ast::Expr;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::replace;
use crate::syntax::view::union_members;

pub const REWRITE: Rewrite = Rewrite {
    id: "explicit-type-arguments",
    kind: ControlKind::SpelledOut,
    is_reversible: false,
    propose,
};

fn propose<'a>(site: &Disputed<'a>) -> Vec<Change> {
    let specialise = |(value, annotation): (&Expr, &'a Expr)| {
        let class = &*value.as_call_expr()?.func;
        let mut applied = union_members(annotation)
            .into_iter()
            .filter_map(Expr::as_subscript_expr);
        let applied = applied.find(|it| site.source(&*it.value) == site.source(class))?;
        let description = format!("with the call written as `{}(...)`", site.brief(applied));
        Some(Change::new(
            description,
            replace(class, site.source(applied)),
        ))
    };
    site.expected_types()
        .into_iter()
        .filter_map(specialise)
        .collect()
}

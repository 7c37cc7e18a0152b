//! `write([name])` becomes `value: list[str] = [name]` and `write(value)`.
//!
//! The annotation is the one that the program declares for that parameter or result.

use ruff_python_ast::Expr;
use ruff_text_size::Ranged;

use super::evaluation_order::movable;
use crate::control::disputed::{Disputed, new};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;

pub const REWRITE: Rewrite = Rewrite {
    id: "annotate-temporary",
    kind: ControlKind::SpelledOut,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let Some(statement) = site.statement().filter(|_| !site.is_in_class_body()) else {
        return Vec::new();
    };
    let name = site.fresh_name("value");
    let declare = |(value, annotation): (&Expr, &Expr)| {
        let is_movable = movable(statement)
            .iter()
            .any(|it| it.expression.range() == value.range());
        let is_inferred = !value.is_name_expr() && !value.is_literal_expr();
        if !is_movable
            || !is_inferred
            || site.view.overlaps_site(annotation)
            || site.mentions_type_variable(annotation)
        {
            return None;
        }
        let declaration = new(format!("{name}: {} = ", site.source(annotation)));
        let edit =
            site.insert_before(statement, [vec![declaration], site.copied(value)].concat())?;
        let description = format!(
            "with `{}` declared as `{}` first",
            site.brief(value),
            site.brief(annotation)
        );
        Some(Change::new(description, edit.replace(value, &name)))
    };
    site.expected_types()
        .into_iter()
        .filter_map(declare)
        .collect()
}

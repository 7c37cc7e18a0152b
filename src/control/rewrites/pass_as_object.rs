//! `pick(first, second)` becomes `pick(cast(object, first), second)`, for `def pick[T](a: T, b: T)`.
//!
//! A function that takes any object in some place takes this one. The parameter is a bare type
//! variable of the program's own function. The result may get another type, so the site must not use it.

use ruff_python_ast::Expr;
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;

pub const REWRITE: Rewrite = Rewrite {
    id: "pass-as-object",
    kind: ControlKind::Substitution,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let call = site.unused_call().filter(|_| site.is_unbound("object"));
    let Some((call, import)) = call.zip(site.import_from_typing("cast")) else {
        return Vec::new();
    };
    let is_suitable = |(value, annotation): &(&Expr, &Expr)| {
        let mut arguments = call.arguments.iter_source_order();
        arguments.any(|it| it.value().range() == value.range())
            && annotation.is_name_expr()
            && site.mentions_type_variable(annotation)
    };
    let widen = |(value, _): (&Expr, &Expr)| {
        let edit = (import.clone())
            .insert(value.start(), "cast(object, ")
            .insert(value.end(), ")");
        let description = format!("with `{}` passed as an `object`", site.brief(value));
        Change::new(description, edit)
    };
    let arguments = site.expected_types().into_iter();
    arguments.filter(is_suitable).map(widen).collect()
}

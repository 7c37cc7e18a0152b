//! `rows = Table[int](load)` becomes `rows: Table[int] = Table(load)`.
//!
//! A checker that finds the type arguments by itself should accept them when they are given. The
//! variable is assigned nowhere else, so declaring it changes nothing.

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{hoist, insert};
use crate::syntax::view::defined_name;

pub const REWRITE: Rewrite = Rewrite {
    id: "infer-type-arguments",
    kind: ControlKind::Substitution,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    Vec::from_iter(site.statement().and_then(|it| declare(site, it)))
}

fn declare(site: &Disputed<'_>, statement: &Stmt) -> Option<Change> {
    let (assignment, name) = statement.as_assign_stmt().zip(defined_name(statement))?;
    let applied = assignment.value.as_call_expr()?.func.as_subscript_expr()?;
    let is_suitable = site.bindings(name).count() == 1
        && site.may_be_type(&applied.value)
        && !site.is_in_class_body();
    let declaration = insert(
        assignment.targets[0].end(),
        format!(": {}", site.source(applied)),
    );
    let description = format!(
        "with `{}` as the variable's declared type",
        site.brief(applied)
    );
    is_suitable.then(|| {
        Change::new(
            description,
            declaration.and(hoist(applied, &*applied.value)),
        )
    })
}

//! `class Point(NamedTuple("Point", fields))` becomes `Base = NamedTuple("Base", fields)` and
//! `class Point(Base)`.
//!
//! Only a named tuple moves, since checkers need not follow any other call among the bases. The class
//! has no type parameters that its fields could name, and does not stand in another class.

use ruff_python_ast::{Expr, StmtClassDef};
use ruff_text_size::Ranged;

use crate::control::disputed::{Disputed, new};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Part, between};
use crate::syntax::last_name;

pub const REWRITE: Rewrite = Rewrite {
    id: "name-base",
    kind: ControlKind::SameMeaning,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let class = site.site.nodes[0].stmt_class_def();
    let plain = class.filter(|it| it.type_params.is_none() && !site.is_in_class_body());
    let changes = plain
        .into_iter()
        .flat_map(|class| (class.bases().iter()).filter_map(move |base| bind(site, class, base)));
    changes.collect()
}

fn bind(site: &Disputed<'_>, class: &StmtClassDef, base: &Expr) -> Option<Change> {
    let call = base.as_call_expr()?;
    matches!(last_name(&call.func)?, "NamedTuple" | "namedtuple").then_some(())?;
    let own_name = call.arguments.args.first()?.as_string_literal_expr()?;
    // Checkers want the tuple to have the name of its variable.
    let name = site.fresh_name("Base");
    let definition = vec![
        new(format!("{name} = ")),
        Part::Copied(between(call.start(), own_name.start())),
        new(format!("\"{name}\"")),
        Part::Copied(between(own_name.end(), call.end())),
    ];
    Some(Change::new(
        "with its base bound to a name first",
        site.insert_before(class, definition)?.replace(base, name),
    ))
}

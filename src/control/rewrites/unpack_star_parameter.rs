//! `def area(*sides: *tuple[float, float])` becomes `def area(sides2: float, sides3: float, /)`.
//!
//! The tuple has a fixed length, the function has no other parameter that it could pass by keyword,
//! and its body does not read the tuple.

use ruff_python_ast::{Expr, StmtFunctionDef};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, replace};
use crate::syntax::last_name;
use crate::syntax::view::items;

pub const REWRITE: Rewrite = Rewrite {
    id: "unpack-star-parameter",
    kind: ControlKind::SameMeaning,
    is_reversible: true,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    // The site may use a method without naming it, as an assignment to a callback protocol does.
    let functions = site.view.functions();
    let edit = functions.filter_map(|it| unpack(site, it)).collect();
    vec![Change::new(
        "with the unpacked tuple of `*args` written as parameters",
        edit,
    )]
}

fn unpack(site: &Disputed<'_>, function: &StmtFunctionDef) -> Option<Edit> {
    let (parameters, star) = (&function.parameters, function.parameters.vararg.as_deref()?);
    let tuple = match star.annotation()? {
        Expr::Starred(it) => &*it.value,
        Expr::Subscript(it) if last_name(&it.value) == Some("Unpack") => &*it.slice,
        _ => return None,
    };
    let tuple = tuple
        .as_subscript_expr()
        .filter(|it| matches!(last_name(&it.value), Some("tuple" | "Tuple")))?;
    let is_fixed = |it: &Expr| {
        !it.is_starred_expr()
            && !it.is_ellipsis_literal_expr()
            && !site.source(it).contains("Unpack")
    };
    let (types, name) = (items(&tuple.slice), &star.name);
    let is_suitable = !types.is_empty()
        && types.iter().all(is_fixed)
        && parameters.posonlyargs.is_empty()
        && parameters.kwonlyargs.is_empty()
        && parameters
            .args
            .iter()
            .all(|it| ["self", "cls"].contains(&it.name().as_str()))
        && site.view.reads(name, function).is_empty();
    let spelled = (1..).zip(types).map(|(number, it)| {
        format!(
            "{}: {}, ",
            site.fresh_name(&format!("{name}_{number}")),
            site.source(it)
        )
    });
    is_suitable.then(|| replace(star.range(), spelled.collect::<String>() + "/"))
}

//! Counts the constructs of a program, so that an edit can be named by what it removes.

use std::collections::BTreeMap;

use ruff_python_ast::{AnyNodeRef, Expr, Stmt};

use crate::syntax::last_name;
use crate::syntax::view::{View, defined_name};
use crate::triage::signature::features;

/// A statement below the accused one that uses what it defines.
pub const LATER_USE: &str = "later use";

/// The constructs that are no features, because many unrelated programs have them.
pub const PLAIN: [&str; 5] = [
    "base class",
    "dataclass",
    LATER_USE,
    "nested definition",
    "union",
];
/// These only account for edits, so that their effect is not put down to a feature that went with
/// them. They are not compared.
pub const UBIQUITOUS: [&str; 3] = ["attribute declaration", "default value", "return"];

/// A feature counts once, however often it occurs.
pub fn count(view: &View<'_>) -> BTreeMap<String, usize> {
    let mut counts: BTreeMap<String, usize> = (features::of_view(view).into_iter())
        .map(|feature| (feature, 1))
        .collect();
    let mut add = |construct: &str, times: usize| {
        if times > 0 {
            *counts.entry(construct.to_owned()).or_default() += times;
        }
    };
    let is_own_class = |base: &&Expr| {
        let name = last_name(base.as_subscript_expr().map_or(base, |it| &it.value));
        view.classes().any(|it| Some(it.name.as_str()) == name)
    };
    for node in &view.nodes {
        match *node {
            AnyNodeRef::StmtClassDef(it) => {
                let fields = it.body.iter().filter_map(Stmt::as_ann_assign_stmt);
                add("attribute declaration", fields.clone().count());
                add("default value", fields.flat_map(|it| &it.value).count());
                add("base class", it.bases().iter().filter(is_own_class).count());
            }
            AnyNodeRef::StmtFunctionDef(it) => {
                let is_definition =
                    |it: &&Stmt| it.is_function_def_stmt() || it.is_class_def_stmt();
                add(
                    "nested definition",
                    it.body.iter().filter(is_definition).count(),
                );
            }
            AnyNodeRef::ExprName(it) if it.id == "dataclass" => add("dataclass", 1),
            AnyNodeRef::ParameterWithDefault(it) => add("default value", it.default.iter().count()),
            AnyNodeRef::StmtReturn(_) => add("return", 1),
            AnyNodeRef::ExprBinOp(it) if it.op.is_bit_or() => add("union", 1),
            _ => {}
        }
    }
    let body = view.module.body();
    if let Some(accused) = body.iter().rposition(|it| view.overlaps_site(it))
        && let Some(name) = defined_name(&body[accused])
    {
        let later = body[accused + 1..].iter();
        add(
            LATER_USE,
            later.filter(|it| !view.reads(name, it).is_empty()).count(),
        );
    }
    counts
}

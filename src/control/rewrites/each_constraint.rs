//! `def net[M: (int, Decimal)](a: M, b: M) -> M` becomes one function for `int` and one for `Decimal`.
//!
//! The spec defines a function over a constrained type variable as valid if it is for each
//! constraint. The site is in the body of such a function. A method of a generic class must not use
//! its receiver, whose type would keep the variable.

use ruff_python_ast::{Expr, StmtFunctionDef, TypeParam};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, delete, drop_item, ranges, replace};
use crate::syntax::view::span;

pub const REWRITE: Rewrite = Rewrite {
    id: "each-constraint",
    kind: ControlKind::ByCases,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let Some(function) = site.functions().last() else {
        return Vec::new();
    };
    let mut names: Vec<&str> = site
        .mentions(&*function.parameters)
        .map(|it| it.0)
        .collect();
    names.sort_unstable();
    names.dedup();
    let split = |name: &str| {
        let (constraints, undeclare) = constraints(site, function, name)?;
        let case = |constraint: &&str| {
            let uses = site.mentions(function).filter(|it| it.0 == name);
            let edit: Edit = uses.map(|(_, place)| replace(place, *constraint)).collect();
            edit.and(undeclare.clone())
        };
        (constraints.len() > 1).then(|| Change {
            description: format!(
                "for each constraint of `{name}`: `{}`",
                constraints.join("`, `")
            ),
            cases: constraints.iter().map(case).collect(),
        })
    };
    names.into_iter().filter_map(split).collect()
}

/// Also gives the edit that takes the variable from the function's type parameters.
fn constraints<'a>(
    site: &Disputed<'a>,
    function: &'a StmtFunctionDef,
    name: &str,
) -> Option<(Vec<&'a str>, Edit)> {
    let spelled = |all: &'a [Expr]| all.iter().map(|it| site.source(it)).collect();
    if let Some(all) = &function.type_params {
        let position = all.iter().position(|it| it.name() == name)?;
        let TypeParam::TypeVar(variable) = &all[position] else {
            return None;
        };
        let undeclare = match all.len() {
            1 => delete(all.range()),
            _ => drop_item(&ranges(all), position),
        };
        return Some((
            spelled(&variable.bound.as_deref()?.as_tuple_expr()?.elts),
            undeclare,
        ));
    }
    let mut classes = site
        .enclosing
        .iter()
        .filter_map(|node| node.stmt_class_def());
    let receiver = function
        .parameters
        .iter()
        .next()
        .map(|it| it.name().as_str());
    let body = span(&function.body);
    let uses_receiver =
        (site.mentions(body)).any(|(read, _)| Some(read) == receiver || read == "super");
    if uses_receiver
        && classes.any(|it| {
            it.bases()
                .iter()
                .any(|base| site.mentions_type_variable(base))
        })
    {
        return None;
    }
    if name == "AnyStr" && site.is_typing(name) {
        return Some((vec!["str", "bytes"], Edit::default()));
    }
    Some((
        spelled(site.old_type_variable(name)?.arguments.args.get(1..)?),
        Edit::default(),
    ))
}

//! `def apply(f, x)` and `apply(len, "a")` become `def apply(x, f)` and `apply("a", len)`.
//!
//! A solution for a function's type variables does not depend on the order of its parameters. The
//! function is generic, has only plain parameters without defaults, and is only ever called.
//! Each call passes all arguments by position, and at most one of them has an effect.

use ruff_python_ast::{ExprCall, StmtFunctionDef};

use super::evaluation_order::has_effect;
use crate::control::disputed::{Disputed, has_unpacking};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, Part, compose, ranges};
use crate::syntax::holds;

pub const REWRITE: Rewrite = Rewrite {
    id: "reorder-parameters",
    kind: ControlKind::SameMeaning,
    // A checker may fairly infer a lambda's parameters only from the arguments before it.
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let callees = site.calls().into_iter().filter_map(|it| site.callee(it));
    callees.filter_map(|it| reverse(site, it)).collect()
}

fn reverse(site: &Disputed<'_>, function: &StmtFunctionDef) -> Option<Change> {
    let (name, plain) = (function.name.as_str(), &function.parameters.args);
    let is_call = |it: &&ExprCall| site.source(&*it.func) == name;
    let calls: Vec<&ExprCall> = site.view.calls().filter(is_call).collect();
    let can_reverse = |call: &&ExprCall| {
        let given = &call.arguments.args;
        !has_unpacking(call)
            && (given.len(), call.arguments.len()) == (plain.len(), plain.len())
            && given.iter().filter(|it| has_effect(it)).count() <= 1
            && !holds(&call.arguments, |it| it.is_expr_named())
    };
    let is_suitable = plain.len() > 1
        && plain.len() == function.parameters.len()
        && plain.iter().all(|it| it.default.is_none())
        && site.mentions_type_variable(&*function.parameters)
        && site.view.reads(name, site.view.everything()).len() == calls.len()
        && calls.iter().all(can_reverse);
    let lists = calls.iter().map(|it| ranges(&it.arguments.args[..]));
    let swaps = lists.chain([ranges(&plain[..])]).map(|places| {
        let pairs = places.iter().zip(places.iter().rev());
        let moves = pairs.map(|(place, moved)| compose(*place, vec![Part::Copied(*moved)]));
        moves.collect::<Edit>()
    });
    let description = format!("with the parameters of `{name}` in reverse order");
    is_suitable.then(|| Change::new(description, swaps.collect()))
}

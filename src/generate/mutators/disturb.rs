//! Swaps expressions for others from the same program, which makes the cycles and misuses that crash checkers.

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::Ranged;

use super::Mutator;
use super::parent::Parent;
use crate::generate::rng::SeededRng;
use crate::syntax::edit::{self, Edit};

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:disturb",
    is_equivalent: false,
    mutate,
};

fn mutate(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    let expressions = parent.find(|node| match node {
        AnyNodeRef::ExprName(name) if name.ctx.is_load() => Some(name.range),
        AnyNodeRef::ExprCall(_) | AnyNodeRef::ExprSubscript(_) | AnyNodeRef::ExprAttribute(_) => {
            Some(node.range())
        }
        _ => None,
    });
    let definitions = parent.find(|node| match node {
        AnyNodeRef::StmtClassDef(class) => Some(class.name.range),
        AnyNodeRef::StmtFunctionDef(function) => Some(function.name.range),
        AnyNodeRef::ExprName(name) if name.ctx.is_store() => Some(name.range),
        _ => None,
    });
    let mut edits = Vec::new();
    for _ in 0..=rng.below(3) {
        let (targets, sources) = match rng.below(7) {
            0 => (&definitions, &definitions),
            1..=3 => (&expressions, &definitions),
            _ => (&expressions, &expressions),
        };
        edits.push(edit::replace(
            rng.pick(targets)?,
            parent.module.source(rng.pick(sources)?),
        ));
    }
    Some(Edit::from_iter(edits))
}

//! Swaps expressions for others from the same program, which makes the cycles and misuses that crash checkers.

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::Ranged;

use super::Mutator;
use super::edit::Edit;
use super::subject::Subject;
use crate::generate::rng::SeededRng;

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:disturb",
    is_equivalent: false,
    edits,
};

fn edits(subject: &Subject<'_>, rng: &mut SeededRng) -> Option<Vec<Edit>> {
    let expressions = subject.find(|node| match node {
        AnyNodeRef::ExprName(name) if name.ctx.is_load() => Some(name.range),
        AnyNodeRef::ExprCall(_) | AnyNodeRef::ExprSubscript(_) | AnyNodeRef::ExprAttribute(_) => {
            Some(node.range())
        }
        _ => None,
    });
    let definitions = subject.find(|node| match node {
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
        edits.push(Edit::replace(
            rng.pick(targets)?,
            subject.module.source(rng.pick(sources)?),
        ));
    }
    Some(edits)
}

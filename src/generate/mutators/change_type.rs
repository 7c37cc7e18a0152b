//! Replaces a type with another from the same program, or with a special one such as `Never`.

use super::Mutator;
use super::parent::Parent;
use crate::generate::rng::SeededRng;
use crate::syntax::edit::{self, Edit};

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:change-type",
    is_equivalent: false,
    mutate,
};

const TYPES: [&str; 20] = [
    "int",
    "str",
    "bool",
    "float",
    "None",
    "object",
    "Never",
    "Self",
    "LiteralString",
    "Literal[0]",
    "Hashable",
    "Sequence[str]",
    "tuple[()]",
    "tuple[int, ...]",
    "tuple[int, *tuple[str, ...]]",
    "type[object]",
    "type[None]",
    "Callable[[], int]",
    "Mapping[str, object]",
    "int | str",
];

fn mutate(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    let types = parent.types();
    let target = *rng.pick(&types)?;
    let replacement = match rng.below(5) {
        0 | 1 => parent.module.source(rng.pick(&types)?),
        2 => rng.pick(&parent.classes())?.name.as_str(),
        _ => rng.pick(&TYPES)?,
    };
    // Changing every occurrence more often leaves the program well typed.
    let everywhere = rng.percent(40);
    let old = parent.module.source(target);
    let is_target = |each: &&&ruff_python_ast::Expr| {
        std::ptr::eq(**each, target) || everywhere && parent.module.source(each) == old
    };
    let targets = types.iter().filter(is_target);
    Some(
        targets
            .map(|each| edit::replace(each, replacement))
            .collect(),
    )
}

//! Puts another type in the place of one: a neighbour from the program, or a special one.

use super::Mutator;
use super::edit::Edit;
use super::subject::Subject;
use crate::generate::rng::SeededRng;

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:change-type",
    is_equivalent: false,
    edits,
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

fn edits(subject: &Subject<'_>, rng: &mut SeededRng) -> Option<Vec<Edit>> {
    let types = subject.types();
    let target = *rng.pick(&types)?;
    let replacement = match rng.below(5) {
        0 | 1 => subject.module.source(rng.pick(&types)?),
        2 => rng.pick(&subject.classes())?.name.as_str(),
        _ => rng.pick(&TYPES)?,
    };
    // Changing every copy keeps more programs consistent, and so reaches deeper.
    let everywhere = rng.percent(40);
    let old = subject.module.source(target);
    let is_target = |each: &&&ruff_python_ast::Expr| {
        std::ptr::eq(**each, target) || everywhere && subject.module.source(each) == old
    };
    let targets = types.iter().filter(is_target);
    Some(
        targets
            .map(|each| Edit::replace(each, replacement))
            .collect(),
    )
}

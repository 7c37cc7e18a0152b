//! Wraps a type in another: `int` becomes `list[int]`.

use super::Mutator;
use super::parent::Parent;
use crate::generate::rng::SeededRng;
use crate::syntax::edit::{self, Edit};

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:wrap-type",
    is_equivalent: false,
    mutate,
};

const FORMS: [&str; 16] = [
    "Optional[@]",
    "Optional[@]",
    "Union[@, int]",
    "Union[@, list[@]]",
    "Union[@, Callable[[], @]]",
    "list[@]",
    "Sequence[@]",
    "type[@]",
    "tuple[@, ...]",
    "tuple[@, *tuple[@, ...]]",
    "Callable[[@], @]",
    "Awaitable[@]",
    "Mapping[str, @]",
    "Annotated[@, 0]",
    "Unpack[tuple[@]]",
    "TypeGuard[@]",
];

fn mutate(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    let target = *rng.pick(&parent.types())?;
    Some(edit::wrap(target, rng.pick(&FORMS)?))
}

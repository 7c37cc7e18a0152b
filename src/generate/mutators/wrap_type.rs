//! Builds a larger type around one.

use super::Mutator;
use super::edit::Edit;
use super::subject::Subject;
use crate::generate::rng::SeededRng;

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:wrap-type",
    is_equivalent: false,
    edits,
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

fn edits(subject: &Subject<'_>, rng: &mut SeededRng) -> Option<Vec<Edit>> {
    let target = *rng.pick(&subject.types())?;
    Some(vec![Edit::wrap(target, rng.pick(&FORMS)?)])
}

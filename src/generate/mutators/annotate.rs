//! Wraps the types of parameters in `Annotated`, whose metadata means nothing to a checker.

use super::Mutator;
use super::edit::Edit;
use super::subject::Subject;
use crate::generate::rng::SeededRng;

pub const MUTATOR: Mutator = Mutator {
    name: "rewrite:annotated",
    is_equivalent: true,
    edits,
};

fn edits(subject: &Subject<'_>, rng: &mut SeededRng) -> Option<Vec<Edit>> {
    if subject.shadows("Annotated") {
        return None;
    }
    let chosen = subject
        .parameter_annotations()
        .into_iter()
        .filter(|_| rng.percent(70));
    Some(
        chosen
            .map(|annotation| Edit::wrap(annotation, "Annotated[@, 0]"))
            .collect(),
    )
}

//! Wraps the types of parameters in `Annotated`, whose metadata means nothing to a checker.

use super::Mutator;
use super::parent::Parent;
use crate::generate::rng::SeededRng;
use crate::syntax::edit::{self, Edit};

pub const MUTATOR: Mutator = Mutator {
    name: "rewrite:annotated",
    is_equivalent: true,
    mutate,
};

fn mutate(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    if parent.shadows("Annotated") {
        return None;
    }
    let chosen = parent
        .parameter_annotations()
        .into_iter()
        .filter(|_| rng.percent(70));
    Some(
        chosen
            .map(|annotation| edit::wrap(annotation, "Annotated[@, 0]"))
            .collect(),
    )
}

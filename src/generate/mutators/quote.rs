//! Turns the annotations of parameters into strings.

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::Ranged;

use super::Mutator;
use super::parent::Parent;
use crate::generate::rng::SeededRng;
use crate::syntax::edit::{self, Edit};
use crate::syntax::walk;

pub const MUTATOR: Mutator = Mutator {
    name: "rewrite:quote",
    is_equivalent: true,
    mutate,
};

fn mutate(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    let mut annotations = parent.parameter_annotations();
    annotations.retain(|annotation| {
        // A name that is bound further down may mean something else once it is quoted.
        let mut is_settled = true;
        walk(*annotation, |node| {
            if let AnyNodeRef::ExprName(name) = node {
                is_settled &= !parent
                    .bindings(&name.id)
                    .iter()
                    .any(|binding| binding.end() > annotation.start());
            }
            true
        });
        is_settled
            && !parent
                .module
                .source(annotation)
                .contains(['"', '\'', '\n', '\\'])
            && rng.percent(70)
    });
    let edits = annotations
        .into_iter()
        .map(|annotation| edit::wrap(annotation, "\"@\""));
    Some(edits.collect()).filter(|edit: &Edit| !edit.is_empty())
}

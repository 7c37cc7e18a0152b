//! Turns the annotations of parameters into strings.

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::Ranged;

use super::Mutator;
use super::edit::Edit;
use super::subject::Subject;
use crate::generate::rng::SeededRng;
use crate::syntax::walk;

pub const MUTATOR: Mutator = Mutator {
    name: "rewrite:quote",
    is_equivalent: true,
    edits,
};

fn edits(subject: &Subject<'_>, rng: &mut SeededRng) -> Option<Vec<Edit>> {
    let mut annotations = subject.parameter_annotations();
    annotations.retain(|annotation| {
        // A name that is bound further down may mean something else once it is quoted.
        let mut is_settled = true;
        walk(*annotation, |node| {
            if let AnyNodeRef::ExprName(name) = node {
                is_settled &= !subject
                    .bindings(&name.id)
                    .iter()
                    .any(|binding| binding.end() > annotation.start());
            }
            true
        });
        is_settled
            && !subject
                .module
                .source(annotation)
                .contains(['"', '\'', '\n', '\\'])
            && rng.percent(70)
    });
    let edits = annotations
        .into_iter()
        .map(|annotation| Edit::wrap(annotation, "\"@\""));
    Some(edits.collect()).filter(|edits: &Vec<Edit>| !edits.is_empty())
}

//! Changes how a parameter is taken, or how an argument is passed.

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::Ranged;

use super::Mutator;
use super::parent::Parent;
use crate::generate::rng::SeededRng;
use crate::syntax::edit::{self, Edit};

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:parameter-kind",
    is_equivalent: false,
    mutate,
};

fn mutate(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    if rng.percent(65) {
        parameter(parent, rng)
    } else {
        argument(parent, rng)
    }
}

fn parameter(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    let parameters = parent.find(|node| match node {
        AnyNodeRef::Parameters(all) => {
            Some(all.iter_non_variadic_params().map(move |one| (all, one)))
        }
        _ => None,
    });
    let annotated = parameters
        .into_iter()
        .flatten()
        .filter(|(_, one)| one.annotation().is_some());
    let (all, target) = *rng.pick(&annotated.collect::<Vec<_>>())?;
    let has_star = all.vararg.is_some() || !all.kwonlyargs.is_empty();
    let is_last = all
        .iter()
        .next_back()
        .is_some_and(|last| last.range() == target.range());
    let mut edits = vec![edit::replace(
        target.name(),
        format!("other_{}", target.name()),
    )];
    if !has_star {
        edits.push(edit::wrap(target, "*, @"));
        edits.push(edit::replace(
            target,
            format!("*{}", parent.module.source(&target.parameter)),
        ));
    }
    if !has_star && all.posonlyargs.is_empty() {
        edits.push(edit::wrap(target, "@, /"));
    }
    if is_last {
        edits.push(edit::replace(
            target,
            format!("**{}", parent.module.source(&target.parameter)),
        ));
    }
    if target.default.is_some() {
        edits.push(edit::replace(
            target,
            parent.module.source(&target.parameter),
        ));
    } else if is_last {
        edits.push(edit::wrap(target, "@ = None"));
    }
    Some(edits.swap_remove(rng.below(edits.len())))
}

fn argument(parent: &Parent<'_>, rng: &mut SeededRng) -> Option<Edit> {
    let calls = parent.find(|node| match node {
        AnyNodeRef::ExprCall(call) if !call.arguments.is_empty() => Some(&call.arguments),
        _ => None,
    });
    let arguments = *rng.pick(&calls)?;
    if let Some(keyword) = arguments.keywords.first() {
        return Some(edit::replace(keyword, parent.module.source(&keyword.value)));
    }
    let form = rng.pick(&["*(@,)", "*[@]", "@, @", "*(), @"])?;
    Some(edit::wrap(rng.pick(&arguments.args)?, form))
}

//! Changes how a parameter is taken, or how an argument is passed.

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::Ranged;

use super::Mutator;
use super::edit::Edit;
use super::subject::Subject;
use crate::generate::rng::SeededRng;

pub const MUTATOR: Mutator = Mutator {
    name: "mutator:parameter-kind",
    is_equivalent: false,
    edits,
};

fn edits(subject: &Subject<'_>, rng: &mut SeededRng) -> Option<Vec<Edit>> {
    let edit = if rng.percent(65) {
        parameter(subject, rng)
    } else {
        argument(subject, rng)
    };
    Some(vec![edit?])
}

fn parameter(subject: &Subject<'_>, rng: &mut SeededRng) -> Option<Edit> {
    let parameters = subject.find(|node| match node {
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
    let mut edits = vec![Edit::replace(
        target.name(),
        format!("other_{}", target.name()),
    )];
    if !has_star {
        edits.push(Edit::wrap(target, "*, @"));
        edits.push(Edit::replace(
            target,
            format!("*{}", subject.module.source(&target.parameter)),
        ));
    }
    if !has_star && all.posonlyargs.is_empty() {
        edits.push(Edit::wrap(target, "@, /"));
    }
    if is_last {
        edits.push(Edit::replace(
            target,
            format!("**{}", subject.module.source(&target.parameter)),
        ));
    }
    if target.default.is_some() {
        edits.push(Edit::replace(
            target,
            subject.module.source(&target.parameter),
        ));
    } else if is_last {
        edits.push(Edit::wrap(target, "@ = None"));
    }
    Some(edits.swap_remove(rng.below(edits.len())))
}

fn argument(subject: &Subject<'_>, rng: &mut SeededRng) -> Option<Edit> {
    let calls = subject.find(|node| match node {
        AnyNodeRef::ExprCall(call) if !call.arguments.is_empty() => Some(&call.arguments),
        _ => None,
    });
    let arguments = *rng.pick(&calls)?;
    if let Some(keyword) = arguments.keywords.first() {
        return Some(Edit::replace(
            keyword,
            subject.module.source(&keyword.value),
        ));
    }
    let form = rng.pick(&["*(@,)", "*[@]", "@, @", "*(), @"])?;
    Some(Edit::wrap(rng.pick(&arguments.args)?, form))
}

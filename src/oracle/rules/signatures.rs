//! The annotations, defaults and special parameters of a function.

use ruff_python_ast::AnyParameterRef;

use super::super::catalogue::Position;
use super::super::review::OracleChecker;
use crate::types::{Decorator, Definition, Passing, Type, is_private};

pub fn annotations<'a>(review: &mut OracleChecker<'_, 'a>, definition: &Definition<'a>) {
    let (program, node) = (review.program, definition.node);
    let header = program.header_of(definition.body);
    let plain = node
        .parameters
        .iter_non_variadic_params()
        .filter_map(|each| Some((each.annotation()?, each.default())));
    for (written, default) in plain.chain(node.returns.as_deref().map(|written| (written, None))) {
        review.match_patterns(Position::Annotation, header, written);
        let ty = review.read_type(header, written);
        review.is_proved &= ty.is_exact();
        if let Some(default) = default {
            let given = review.infer(default);
            // A default may pick a type variable, and a checker may let `None` imply `Optional`.
            let is_implied = given == Type::None
                && program.is_assignable(&given, &ty) != crate::types::Ternary::Yes;
            let wanted = if ty.variables().is_empty() && !is_implied {
                ty.clone()
            } else {
                Type::Unknown
            };
            review.require("assignment-type", default, &given, &wanted);
        }
        let Some(class) = review
            .class_here()
            .filter(|_| ty.contains(&mut |part| matches!(part, Type::SelfOf(_))))
        else {
            continue;
        };
        if definition.has(Decorator::Static) && node.name.as_str() != "__new__"
            || program.derives(class, "type")
        {
            review.report(
                "self-location",
                written,
                "`Self` has no meaning in a static method or a metaclass",
            );
        }
    }
}

/// `*args` and `**kwargs`.
pub fn variadics<'a>(review: &mut OracleChecker<'_, 'a>, definition: &Definition<'a>) {
    let (program, list) = (review.program, &definition.node.parameters);
    let header = program.header_of(definition.body);
    let written =
        [&list.vararg, &list.kwarg].map(|each| each.as_deref().and_then(|each| each.annotation()));
    let components = written.map(|each| review.read(header, |reader| reader.component(each?)));
    let problem = match &components {
        [None, None] => None,
        [Some(Type::SpecArgs(spec)), Some(Type::SpecKwargs(other))] if spec == other => {
            let plain = list
                .iter_non_variadic_params()
                .filter_map(|each| each.annotation())
                .chain(definition.node.returns.as_deref());
            let is_introduced = spec.owner != Some(definition.body.scope)
                || program
                    .mentions(header, plain)
                    .variables
                    .contains(&spec.declaration)
                || review
                    .class_here()
                    .is_some_and(|class| program.parameters(class).is_none());
            match (is_introduced, list.kwonlyargs.is_empty()) {
                (false, _) => Some("nothing brings the ParamSpec into scope"),
                (_, false) => {
                    Some("no parameter can stand between `*args: P.args` and `**kwargs: P.kwargs`")
                }
                _ => None,
            }
        }
        _ => Some("`*args: P.args` and `**kwargs: P.kwargs` must be used together"),
    };
    if let Some(problem) = problem {
        review.report("paramspec-components", &**list, problem);
    }
    for (is_kwargs, written) in [false, true]
        .into_iter()
        .zip(written)
        .filter(|_| components == [None, None])
    {
        let Some(written) = written else { continue };
        let Some(unpacked) = review.read(header, |reader| reader.unpacked(written)) else {
            review.read_type(header, written);
            continue;
        };
        review.is_proved &= !is_kwargs && matches!(unpacked, Type::Tuple(_));
        let named = list.args.iter().chain(&list.kwonlyargs);
        match program.shape(&unpacked) {
            _ if !is_kwargs => {}
            Some(shape) => {
                for clash in named.filter(|each| shape.item(each.name()).is_some()) {
                    review.report(
                        "unpack-kwargs",
                        clash,
                        format!("`{}` is also a key of the TypedDict", clash.name()),
                    );
                }
            }
            None if matches!(unpacked, Type::Var(_) | Type::Tuple(_))
                || program
                    .nominal(&unpacked)
                    .is_some_and(|(class, _)| program.is_closed(class)) =>
            {
                review.report(
                    "unpack-kwargs",
                    written,
                    "only a TypedDict can be unpacked for `**kwargs`",
                );
            }
            None => {}
        }
    }
}

pub fn positional_only<'a>(review: &mut OracleChecker<'_, 'a>, definition: &Definition<'a>) {
    let list = &definition.node.parameters;
    let skipped = usize::from(review.class_here().is_some() && !definition.has(Decorator::Static));
    let mut late = list
        .args
        .iter()
        .skip(skipped)
        .skip_while(|each| is_private(each.name()));
    if let Some(late) = late
        .find(|each| is_private(each.name()))
        .filter(|_| list.posonlyargs.is_empty())
    {
        review.report(
            "positional-only",
            late,
            format!(
                "`{}` is positional-only but follows a parameter that is not",
                late.name()
            ),
        );
    }
}

/// Functions that return `TypeGuard` or `TypeIs`.
pub fn narrowing<'a>(review: &mut OracleChecker<'_, 'a>, definition: &Definition<'a>) {
    let (program, node) = (review.program, definition.node);
    let declared = program.declared_return(definition);
    if !matches!(declared, Type::TypeGuard(_) | Type::TypeIs(_)) || definition.is_opaque() {
        return;
    }
    let skipped = usize::from(review.class_here().is_some() && !definition.has(Decorator::Static));
    let signature = program.signature(definition);
    match (signature.positional().nth(skipped), &declared) {
        (None, _)
            if node.parameters.iter().any(AnyParameterRef::is_variadic)
                || signature.find(Passing::Keyword).is_some() =>
        {
            review.is_proved = false;
        }
        (None, _) => review.report(
            "narrowing-function",
            &node.name,
            "a narrowing function needs a parameter to narrow",
        ),
        (Some(subject), Type::TypeIs(narrowed)) => {
            _ = review.require("narrowing-function", &node.name, narrowed, &subject.ty);
        }
        _ => {}
    }
}

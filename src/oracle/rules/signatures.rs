//! The annotations, defaults and special parameters of a function.

use ruff_python_ast::{AnyParameterRef, Expr};
use ruff_text_size::Ranged;

use crate::model::withheld::OracleReason as Reason;
use crate::oracle::catalogue::Position;
use crate::oracle::checker::OracleChecker;
use crate::oracle::validity::{Validity, valid_if};
use crate::types::{Decorator, Definition, Passing, Reader, Ternary, Type, is_private, items};

pub fn annotations<'a>(
    oracle: &mut OracleChecker<'_, 'a>,
    definition: &Definition<'a>,
) -> Validity {
    let (model, node) = (oracle.model, definition.node);
    let mut validity = Ok(());
    let header = model.header_of(definition.body);
    let plain = node
        .parameters
        .iter_non_variadic_params()
        .filter_map(|each| Some((each.annotation()?, each.default())));
    for (written, default) in plain.chain(node.returns.as_deref().map(|written| (written, None))) {
        oracle.match_patterns(Position::Annotation, header, written);
        let ty = oracle.read_type(header, written);
        validity = validity.and(valid_if(ty.is_exact(), Reason::UnknownAnnotation));
        if let Some(default) = default {
            let given = oracle.infer(default);
            // Two defaults are left open: `x: T = 1`, which may solve `T`, and `x: int = None`,
            // which a checker may read as `int | None`.
            let is_implied =
                given == Type::None && model.is_assignable(&given, &ty) != Ternary::Yes;
            if !ty.variables().is_empty()
                && !default.is_ellipsis_literal_expr()
                && model.is_assignable(&given, &ty) != Ternary::Yes
            {
                oracle
                    .definitions
                    .doubtful
                    .push((default.range(), Reason::GenericDefault));
            }
            let wanted = if ty.variables().is_empty() && !is_implied {
                ty.clone()
            } else {
                Type::Unknown
            };
            validity =
                validity.and(oracle.check_assignable("assignment-type", default, &given, &wanted));
        }
        let Some(class) = oracle.class_here().filter(|_| ty.mentions_self()) else {
            continue;
        };
        if definition.has(Decorator::Static) && node.name.as_str() != "__new__"
            || model.inherits_builtin(class, "type")
        {
            oracle.report(
                "self-location",
                written,
                "`Self` has no meaning in a static method or a metaclass",
            );
        }
    }
    validity
}

/// `*args` and `**kwargs`.
pub fn variadics<'a>(oracle: &mut OracleChecker<'_, 'a>, definition: &Definition<'a>) -> Validity {
    let (model, list) = (oracle.model, &definition.node.parameters);
    let header = model.header_of(definition.body);
    let written =
        [&list.vararg, &list.kwarg].map(|each| each.as_deref().and_then(|each| each.annotation()));
    // A checker may look through `Annotated[P.args, ...]`.
    let is_annotated_component = |each: &&Expr| {
        let inner = each
            .as_subscript_expr()
            .filter(|_| model.head(header, each).special() == "Annotated");
        inner
            .and_then(|it| items(&it.slice).first())
            .is_some_and(|first| Reader::strict(model, header).component(first).is_some())
    };
    if written.iter().flatten().any(is_annotated_component) {
        return Err(Reason::SpecialParameters);
    }
    let components = written.map(|each| {
        let each = each?;
        oracle.read(header, each, |reader| reader.component(each))
    });
    let problem = match &components {
        [None, None] => None,
        [Some(Type::SpecArgs(spec)), Some(Type::SpecKwargs(other))] if spec == other => {
            let plain = list
                .iter_non_variadic_params()
                .filter_map(|each| each.annotation())
                .chain(definition.node.returns.as_deref());
            let is_introduced = spec.owner != Some(definition.body.scope)
                || model
                    .mentions(header, plain)
                    .variables
                    .contains(&spec.declaration)
                || oracle
                    .class_here()
                    .is_some_and(|class| model.type_parameters(class).is_none());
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
        oracle.report("paramspec-components", &**list, problem);
    }
    let mut validity = Ok(());
    for (is_kwargs, written) in [false, true]
        .into_iter()
        .zip(written)
        .filter(|_| components == [None, None])
    {
        let Some(written) = written else { continue };
        let Some(unpacked) = oracle.read(header, written, |reader| reader.unpacked(written)) else {
            oracle.read_type(header, written);
            continue;
        };
        let is_tuple = !is_kwargs && matches!(unpacked, Type::Tuple(_));
        validity = validity.and(valid_if(is_tuple, Reason::SpecialParameters));
        let named = list.args.iter().chain(&list.kwonlyargs);
        match model.shape(&unpacked) {
            _ if !is_kwargs => {}
            Some(shape) => {
                for clash in named.filter(|each| shape.item(each.name()).is_some()) {
                    oracle.report(
                        "unpack-kwargs",
                        clash,
                        format!("`{}` is also a key of the TypedDict", clash.name()),
                    );
                }
            }
            None if matches!(unpacked, Type::Var(_) | Type::Tuple(_))
                || model
                    .nominal(&unpacked)
                    .is_some_and(|(class, _)| model.has_only_known_members(class)) =>
            {
                oracle.report(
                    "unpack-kwargs",
                    written,
                    "only a TypedDict can be unpacked for `**kwargs`",
                );
            }
            None => {}
        }
    }
    validity
}

pub fn positional_only<'a>(oracle: &mut OracleChecker<'_, 'a>, definition: &Definition<'a>) {
    let list = &definition.node.parameters;
    let skipped = usize::from(oracle.class_here().is_some() && !definition.has(Decorator::Static));
    let mut late = list
        .args
        .iter()
        .skip(skipped)
        .skip_while(|each| is_private(each.name()));
    if let Some(late) = late
        .find(|each| is_private(each.name()))
        .filter(|_| list.posonlyargs.is_empty())
    {
        oracle.report(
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
pub fn narrowing<'a>(oracle: &mut OracleChecker<'_, 'a>, definition: &Definition<'a>) -> Validity {
    let (model, node) = (oracle.model, definition.node);
    let declared = model.declared_return(definition);
    if !matches!(declared, Type::TypeGuard(_) | Type::TypeIs(_)) || definition.is_opaque() {
        return Ok(());
    }
    let skipped = usize::from(oracle.class_here().is_some() && !definition.has(Decorator::Static));
    let signature = model.signature(definition);
    match (signature.positional().nth(skipped), &declared) {
        (None, _)
            if node.parameters.iter().any(AnyParameterRef::is_variadic)
                || signature.find(Passing::Keyword).is_some() =>
        {
            Err(Reason::SpecialParameters)
        }
        (None, _) => {
            oracle.report(
                "narrowing-function",
                &node.name,
                "a narrowing function needs a parameter to narrow",
            );
            Err(Reason::BreaksRule)
        }
        (Some(subject), Type::TypeIs(narrowed)) => {
            oracle.check_assignable("narrowing-function", &node.name, narrowed, &subject.ty)
        }
        _ => Ok(()),
    }
}

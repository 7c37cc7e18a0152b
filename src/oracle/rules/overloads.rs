//! The definition of an overloaded function.

use super::header;
use crate::oracle::checker::OracleChecker;
use crate::types::{ClassKind, Decorator, Definition, SemanticModel, Signature, Ternary, Type};

pub fn function<'a>(oracle: &mut OracleChecker<'_, 'a>, definition: &Definition<'a>) {
    let (model, name) = (oracle.model, &definition.node.name);
    if definition.has(Decorator::Final) && oracle.class_here().is_none() {
        oracle.report_with(
            "final-location",
            name,
            "`@final` is only for classes and methods",
            &[header(definition.node, name)],
        );
    }
    let Some(function) = model.function(oracle.place, name.as_str()) else {
        return;
    };
    let overloads: Vec<_> = function.overloads().collect();
    let is_first = overloads
        .first()
        .is_some_and(|first| first.node.range == definition.node.range);
    if !is_first
        || function.definitions.iter().any(|each| each.is_conditional)
        || function.definitions.len() > overloads.len() + 1
    {
        return;
    }
    let related: Vec<_> = function
        .definitions
        .iter()
        .map(|each| header(each.node, &each.node.name))
        .collect();
    let implementation = function
        .definitions
        .last()
        .filter(|last| !last.has(Decorator::Overload));
    let may_omit = function.has(Decorator::Abstract)
        || oracle.class_here().is_some_and(|class| {
            model.kind(class) == ClassKind::Protocol || model.mro(class).is_open
        });
    let is_marked =
        |each: &&Definition<'_>| each.has(Decorator::Final) || each.has(Decorator::Override);
    let problem = if overloads.len() == 1 {
        Some("there must be at least two overloads")
    } else if implementation.is_none() && !may_omit {
        Some("the overloads need an implementation")
    } else if function.is_plain()
        && function
            .definitions
            .iter()
            .any(|each| each.receiver() != definition.receiver())
    {
        Some("`@staticmethod` and `@classmethod` must be on all the definitions or none")
    } else if overloads
        .iter()
        .skip(usize::from(implementation.is_none()))
        .any(is_marked)
    {
        Some("`@final` and `@override` belong on the implementation, or else on the first overload")
    } else {
        None
    };
    if let Some(problem) = problem {
        return oracle.report_with("overload-definition", name, problem, &related);
    }
    // The spec lets a checker skip a function without annotations.
    let implementation = implementation.filter(|it| function.is_plain() && it.is_annotated());
    let Some(whole) = implementation.and_then(|it| comparable_signature(model, it)) else {
        return;
    };
    for overload in overloads {
        let part = comparable_signature(model, overload);
        if part.is_some_and(|part| covers(model, &whole, &part) == Ternary::No) {
            oracle.report_with(
                "overload-implementation",
                &overload.node.name,
                "the implementation does not cover this overload",
                &related,
            );
        }
    }
}

/// The signature without its receiver, and with its type variables erased.
///
/// A method that cannot take its instance has another fault, and no signature to compare.
fn comparable_signature<'a>(
    model: &SemanticModel<'a>,
    definition: &Definition<'a>,
) -> Option<Signature> {
    let mut signature = model.signature(definition).erased(&Type::Unknown);
    if model.is_method(definition) && !definition.has(Decorator::Static) {
        if signature.positional().count() > 0 {
            signature.parameters = signature.parameters[1..].to_vec();
        } else if definition.node.parameters.vararg.is_none() {
            return None;
        }
    }
    Some(signature)
}

/// Whether the implementation takes all that the overload takes, and may return what it returns.
fn covers(model: &SemanticModel<'_>, implementation: &Signature, overload: &Signature) -> Ternary {
    let is_guard = matches!(overload.returns, Type::TypeGuard(_) | Type::TypeIs(_));
    let returns = if is_guard {
        Ternary::Unknown
    } else {
        // mypy also accepts an implementation whose return type is the narrower one.
        let narrower = model.is_assignable(&implementation.returns, &overload.returns);
        model
            .is_assignable(&overload.returns, &implementation.returns)
            .max(narrower)
    };
    returns.min(model.parameters_fit(implementation, overload))
}

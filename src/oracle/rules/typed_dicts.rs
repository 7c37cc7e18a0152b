//! Operations on a TypedDict.

use crate::types::{
    Argument, Field, OperationResult, SemanticModel, Ternary, Type, TypedDictShape,
};

/// Applies an operation to the item that each possible key names.
fn with_item(
    model: &SemanticModel<'_>,
    shape: &TypedDictShape,
    key: &Type,
    operation: &dyn Fn(&str, &Field) -> OperationResult,
) -> OperationResult {
    model.across(key, &|key| {
        let Some(key) = key.as_text() else {
            return OperationResult::UNKNOWN;
        };
        match shape.slot(key) {
            Some(item) => operation(key, item),
            None => OperationResult::invalid(
                "typeddict-key",
                format!("the TypedDict has no key `{key}`"),
            ),
        }
    })
}

pub fn read(model: &SemanticModel<'_>, shape: &TypedDictShape, key: &Type) -> OperationResult {
    // The spec lets a checker accept or reject the reading of a key that may be absent.
    with_item(model, shape, key, &|_, item| {
        if item.is_required {
            OperationResult::valid(item.ty.clone())
        } else {
            OperationResult::unproved(item.ty.clone())
        }
    })
}

/// Sets an item, or without a value removes it.
pub fn change(
    model: &SemanticModel<'_>,
    shape: &TypedDictShape,
    key: &Type,
    value: Option<&Type>,
) -> OperationResult {
    with_item(model, shape, key, &|key, item| match value
        .map(|value| (value, model.is_assignable(value, &item.ty)))
    {
        _ if item.is_read_only => {
            OperationResult::invalid("typeddict-read-only", format!("`{key}` is read-only"))
        }
        None if item.is_required => OperationResult::invalid(
            "typeddict-key",
            format!("the required key `{key}` cannot be removed"),
        ),
        Some((value, Ternary::No)) => OperationResult::invalid(
            "assignment-type",
            format!(
                "`{}` is not assignable to `{}`",
                model.show(value),
                model.show(&item.ty)
            ),
        ),
        Some((_, Ternary::Unknown)) => OperationResult::UNKNOWN,
        _ => OperationResult::valid(Type::None),
    })
}

pub fn method(
    model: &SemanticModel<'_>,
    shape: &TypedDictShape,
    name: &str,
    arguments: &[Argument],
) -> OperationResult {
    let outcome = match (name, arguments) {
        ("clear" | "popitem", []) if shape.extra.is_none() => OperationResult::invalid(
            "typeddict-key",
            format!("`{name}` could remove a required key"),
        ),
        ("pop", [Argument::Positional(key), ..])
            if key
                .as_text()
                .and_then(|key| shape.item(key))
                .is_some_and(|item| item.is_read_only) =>
        {
            change(model, shape, key, None)
        }
        ("update", [Argument::Positional(other)]) => {
            let given = model.shape(other).map_or(Vec::new(), |other| other.items);
            let is_locked = |item: &&Field| {
                item.ty != Type::Never
                    && item.ty.is_exact()
                    && shape.item(&item.name).is_some_and(|own| own.is_read_only)
            };
            given
                .iter()
                .find(is_locked)
                .map_or(OperationResult::UNKNOWN, |item| {
                    OperationResult::invalid(
                        "typeddict-read-only",
                        format!("`{}` is read-only", item.name),
                    )
                })
        }
        _ => OperationResult::UNKNOWN,
    };
    OperationResult {
        ty: Type::Unknown,
        ..outcome
    }
}

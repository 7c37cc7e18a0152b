//! Setting and deleting attributes.

use ruff_python_ast as ast;

use crate::oracle::checker::OracleChecker;
use crate::syntax::ScopeKind;
use crate::types::{
    ClassId, ClassKind, Member, MemberKind, OperationResult, SemanticModel, Ternary, Type,
    is_private,
};

/// Sets `part` on a value of type `owner`, or without a value deletes it.
pub fn change(
    oracle: &OracleChecker<'_, '_>,
    owner: &Type,
    part: &ast::ExprAttribute,
    value: Option<&Type>,
) -> OperationResult {
    let (model, name) = (oracle.model, part.attr.as_str());
    let on_class = matches!(owner, Type::Class(..) | Type::Subclass(_));
    let instance = if on_class {
        model.instance_of(owner)
    } else {
        owner.clone()
    };
    let Some((class, _)) = model.nominal(&instance) else {
        return OperationResult::UNKNOWN;
    };
    let mro = model.mro(class);
    let is_hooked = is_intercepted(model, class, on_class, name, value.is_none());
    if mro.is_open || is_hooked || is_private(name) || mro.kind == ClassKind::TypedDict {
        return OperationResult::UNKNOWN;
    }
    let Some(member) = model.member(class, name) else {
        return OperationResult {
            ty: Type::Unknown,
            ..model.attribute(owner, name)
        };
    };
    let in_initializer = matches!(oracle.scope_kind(), ScopeKind::Function(function)
        if matches!(function.name.as_str(), "__init__" | "__post_init__" | "__new__" | "__init_subclass__"));
    if member.is_final && !member.is_method() && value.is_some() {
        let may_initialize = in_initializer && (!member.has_value || mro.dataclass.is_some());
        return if may_initialize {
            OperationResult::UNKNOWN
        } else {
            OperationResult::invalid("final-assignment", format!("`{name}` is final"))
        };
    }
    if !on_class {
        if model.is_frozen(member.owner, name) && !in_initializer
            || member.kind == MemberKind::Property(None) && value.is_some()
        {
            return OperationResult::invalid(
                "read-only-attribute",
                format!("`{name}` is read-only"),
            );
        }
        if member.kind == MemberKind::ClassVar
            && value.is_some()
            && model.is_descriptor(&member.ty) == Ternary::No
            && member.ty.is_exact()
        {
            return OperationResult::invalid(
                "classvar-assignment",
                format!("the class variable `{name}` cannot be set through an instance"),
            );
        }
        if !member.has_value
            && !may_get_descriptor(model, &member, name)
            && lacks_slot(model, class, name)
        {
            return OperationResult::invalid("slots", format!("`{name}` is not in `__slots__`"));
        }
    } else if let found @ OperationResult {
        fault: Some(("generic-attribute-on-class", _)),
        ..
    } = model.attribute(owner, name)
    {
        return found;
    }
    let mut outcome = value.map_or(OperationResult::UNKNOWN, |value| {
        store(model, &member, &instance, on_class, value)
    });
    let is_special = |each| {
        model.slots(each).is_some()
            || model.own_member(each, "__slots__").is_some()
            || model
                .mro(each)
                .dataclass
                .as_ref()
                .is_some_and(|options| options.has("frozen"))
    };
    let overrides_final = mro
        .ancestors()
        .filter_map(|each| model.own_member(each, name))
        .any(|it| it.is_final);
    if mro.kind == ClassKind::Protocol
        || mro.ancestors().any(is_special)
        || overrides_final
        || member.ty.mentions_self()
        || member.kind == MemberKind::ClassVar && !on_class
    {
        outcome.answer = outcome.answer.and_unknown();
    }
    outcome
}

/// Whether code of the program's own may decide what setting or deleting `name` does.
/// `Settings.colour = 1` goes through the metaclass, as `settings.colour = 1` goes through the class.
fn is_intercepted(
    model: &SemanticModel<'_>,
    class: ClassId,
    on_class: bool,
    name: &str,
    deletes: bool,
) -> bool {
    let handler = if on_class {
        model.mro(class).metaclass
    } else {
        Some(class)
    };
    let defines = |name| {
        let member = handler.and_then(|handler| model.member(handler, name));
        member.is_some_and(|it| model.library_name(it.owner).is_empty())
    };
    defines("__setattr__") || deletes && defines("__delattr__") || on_class && defines(name)
}

/// A bare annotation in a class body may stand for a descriptor that is added later.
fn may_get_descriptor(model: &SemanticModel<'_>, member: &Member, name: &str) -> bool {
    let is_open = |ty: &Type| matches!(ty, Type::Callable(_) | Type::Any);
    (model.is_descriptor(&member.ty) != Ternary::No || member.ty.members().iter().any(is_open))
        && model.own_names(member.owner).contains(&name)
}

fn store(
    model: &SemanticModel<'_>,
    member: &Member,
    instance: &Type,
    on_class: bool,
    value: &Type,
) -> OperationResult {
    let declared = match &member.kind {
        MemberKind::Property(Some(taken)) if !on_class => taken,
        MemberKind::Declared | MemberKind::ClassVar => &member.ty,
        _ => return OperationResult::UNKNOWN,
    };
    let wanted = model.specialize_member(declared, member.owner, instance, instance);
    let has_converter = model
        .fields(member.owner)
        .is_some_and(|fields| fields.iter().any(|field| field.ty == Type::Unknown));
    if has_converter
        || model.is_descriptor(&wanted) != Ternary::No
            && !matches!(member.kind, MemberKind::Property(_))
    {
        return OperationResult::UNKNOWN;
    }
    match model.is_assignable(value, &wanted) {
        Ternary::No => OperationResult::invalid(
            "assignment-type",
            format!(
                "`{}` is not assignable to `{}`",
                model.show(value),
                model.show(&wanted)
            ),
        ),
        Ternary::Yes if !on_class || member.kind == MemberKind::ClassVar => {
            OperationResult::valid(Type::None)
        }
        _ => OperationResult::UNKNOWN,
    }
}

/// Whether the class and all its ancestors have slots, and none for `name`.
fn lacks_slot(model: &SemanticModel<'_>, class: ClassId, name: &str) -> bool {
    let mro = model.mro(class);
    mro.order.len() > 1
        && mro
            .ancestors()
            .filter(|each| model.library_name(*each) != "object")
            .all(|each| {
                let is_generated = model
                    .mro(each)
                    .dataclass
                    .as_ref()
                    .is_some_and(|options| options.has("slots"));
                match (model.slots(each), model.fields(each)) {
                    // An empty `__slots__` marks a mixin, whose subclasses hold the attributes.
                    (Some(slots), _) => {
                        !(slots.contains(&name)
                            || slots.contains(&"__dict__")
                            || slots.is_empty() && each == class)
                    }
                    (None, Some(fields)) if is_generated => {
                        fields.iter().all(|field| *field.name != *name)
                    }
                    _ => false,
                }
            })
}

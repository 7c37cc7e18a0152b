//! Setting and deleting attributes.

use ruff_python_ast as ast;

use super::super::review::OracleChecker;
use crate::syntax::ScopeKind;
use crate::types::{
    ClassId, ClassKind, Member, MemberKind, OperationResult, SemanticModel, Ternary, Type,
    is_private,
};

/// Sets `part` on a value of type `owner`, or without a value deletes it.
pub fn change(
    review: &OracleChecker<'_, '_>,
    owner: &Type,
    part: &ast::ExprAttribute,
    value: Option<&Type>,
) -> OperationResult {
    let (program, name) = (review.program, part.attr.as_str());
    let on_class = matches!(owner, Type::Class(..) | Type::Subclass(_));
    let instance = if on_class {
        program.instance_of(owner)
    } else {
        owner.clone()
    };
    let Some((class, _)) = program.nominal(&instance) else {
        return OperationResult::UNKNOWN;
    };
    let mro = program.mro(class);
    let is_hooked = program
        .member(class, "__setattr__")
        .is_some_and(|hook| program.library_name(hook.owner).is_empty());
    if mro.is_open || is_hooked || is_private(name) || mro.kind == ClassKind::TypedDict {
        return OperationResult::UNKNOWN;
    }
    let Some(member) = program.member(class, name) else {
        return OperationResult {
            ty: Type::Unknown,
            ..program.attribute(owner, name)
        };
    };
    let in_initializer = matches!(review.scope_kind(), ScopeKind::Function(function)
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
        if program.is_frozen(member.owner, name) && !in_initializer
            || member.kind == MemberKind::Property(None) && value.is_some()
        {
            return OperationResult::invalid(
                "read-only-attribute",
                format!("`{name}` is read-only"),
            );
        }
        if member.kind == MemberKind::ClassVar
            && value.is_some()
            && program.is_descriptor(&member.ty) == Ternary::No
            && member.ty.is_exact()
        {
            return OperationResult::invalid(
                "classvar-assignment",
                format!("the class variable `{name}` cannot be set through an instance"),
            );
        }
        if !member.has_value && lacks_slot(program, class, name) {
            return OperationResult::invalid("slots", format!("`{name}` is not in `__slots__`"));
        }
    } else if let found @ OperationResult {
        fault: Some(("generic-attribute-on-class", _)),
        ..
    } = program.attribute(owner, name)
    {
        return found;
    }
    let mut outcome = value.map_or(OperationResult::UNKNOWN, |value| {
        store(program, &member, &instance, on_class, value)
    });
    let is_special = |each| {
        program.slots(each).is_some()
            || program.own_member(each, "__slots__").is_some()
            || program
                .mro(each)
                .dataclass
                .as_ref()
                .is_some_and(|options| options.has("frozen"))
    };
    if mro.kind == ClassKind::Protocol || mro.ancestors().any(is_special) {
        outcome.answer = outcome.answer.and_unknown();
    }
    outcome
}

fn store(
    program: &SemanticModel<'_>,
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
    let wanted = program.seen_from(declared, member.owner, instance, instance);
    let has_converter = program
        .fields(member.owner)
        .is_some_and(|fields| fields.iter().any(|field| field.ty == Type::Unknown));
    if has_converter
        || program.is_descriptor(&wanted) != Ternary::No
            && !matches!(member.kind, MemberKind::Property(_))
    {
        return OperationResult::UNKNOWN;
    }
    match program.is_assignable(value, &wanted) {
        Ternary::No => OperationResult::invalid(
            "assignment-type",
            format!(
                "`{}` is not assignable to `{}`",
                program.show(value),
                program.show(&wanted)
            ),
        ),
        Ternary::Yes if !on_class || member.kind == MemberKind::ClassVar => {
            OperationResult::valid(Type::None)
        }
        _ => OperationResult::UNKNOWN,
    }
}

/// Whether the class and all its ancestors have slots, and none for `name`.
fn lacks_slot(program: &SemanticModel<'_>, class: ClassId, name: &str) -> bool {
    let mro = program.mro(class);
    mro.order.len() > 1
        && mro
            .ancestors()
            .filter(|each| program.library_name(*each) != "object")
            .all(|each| {
                let is_generated = program
                    .mro(each)
                    .dataclass
                    .as_ref()
                    .is_some_and(|options| options.has("slots"));
                match (program.slots(each), program.fields(each)) {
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

//! What may be a base class, and what may override what.

use ruff_python_ast as ast;

use super::header;
use crate::model::withheld::OracleReason as Reason;
use crate::oracle::checker::OracleChecker;
use crate::oracle::explanation::Traced;
use crate::oracle::validity::{Validity, valid_if};
use crate::types::{
    ClassId, ClassKind, Decorator, Definition, Member, MemberKind, Passing, Rest, SemanticModel,
    Signature, Symbol, Ternary, Type, is_private,
};

pub fn bases<'a>(oracle: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let model = oracle.model;
    let place = model.class(class).place;
    for base in node.bases() {
        match model.head(place, base) {
            Symbol::Alias(alias) if model.alias(alias).parameters.is_some() => {
                oracle.report(
                    "alias-value",
                    base,
                    "a `TypeAliasType` cannot be a base class",
                );
            }
            Symbol::Class(_) | Symbol::Alias(_) if !base.is_call_expr() => {
                _ = oracle.read_type(place, base);
            }
            symbol if symbol.special() == "Protocol" && !base.is_subscript_expr() => {
                oracle.ledger.record_whole(base, Ok(()));
            }
            symbol if symbol.special() == "Self" => _ = oracle.read_type(place, base),
            _ => {}
        }
    }
    let mro = model.mro(class);
    let bases: Vec<ClassId> = mro
        .bases
        .iter()
        .filter_map(|base| Some(model.nominal(base)?.0))
        .collect();
    for &base in &bases {
        let what = match model.mro(base) {
            above if above.is_final => "is final",
            above if above.kind == ClassKind::NewType => "is a `NewType`",
            _ if model
                .enum_members(base)
                .is_some_and(|members| !members.is_empty()) =>
            {
                "is an enum with members"
            }
            _ => continue,
        };
        oracle.report(
            "final-class",
            &node.name,
            format!(
                "`{}` {what}, and cannot be subclassed",
                model.class(base).name
            ),
        );
    }
    let is_disjoint = |each: &ClassId| {
        model.is_decorated(*each, "disjoint_base")
            || model.kind(*each) != ClassKind::Protocol
                && model
                    .slots(*each)
                    .is_some_and(|slots| slots.iter().any(|slot| !slot.starts_with("__")))
    };
    let solid: Vec<ClassId> = bases
        .iter()
        .filter_map(|base| model.mro(*base).ancestors().find(is_disjoint))
        .collect();
    if !mro.is_open
        && !solid.is_empty()
        && !solid
            .iter()
            .any(|one| solid.iter().all(|other| model.inherits(*one, *other)))
    {
        oracle.report(
            "disjoint-bases",
            &node.name,
            "no class can inherit from all of these bases",
        );
    }
}

/// Attributes that a class body declares again.
pub fn variables(oracle: &mut OracleChecker<'_, '_>, class: ClassId) {
    let model = oracle.model;
    let mro = model.mro(class);
    if mro.is_open || mro.kind == ClassKind::TypedDict {
        return;
    }
    for name in model
        .own_names(class)
        .into_iter()
        .filter(|name| !is_private(name) && !name.starts_with("__"))
    {
        let Some(own) = model
            .own_member(class, name)
            .filter(|own| !own.is_method() && !matches!(own.kind, MemberKind::Property(_)))
        else {
            continue;
        };
        let Some(above) = mro
            .ancestors()
            .skip(1)
            .find_map(|each| model.own_member(each, name))
        else {
            continue;
        };
        match (&own.kind, &above.kind) {
            _ if above.is_final && !model.is_enum(class) => oracle.report(
                "final-override",
                own.range,
                format!("`{name}` is final in a base class"),
            ),
            (MemberKind::ClassVar, MemberKind::Declared)
            | (MemberKind::Declared, MemberKind::ClassVar) => {
                let is_field = model.mro(above.owner).dataclass.is_some();
                // An `InitVar`, whose member has an unknown type, is not stored and so cannot clash.
                let is_stored = own.ty != Type::Unknown && above.ty != Type::Unknown;
                if is_field && is_stored && mro.dataclass.is_some() {
                    oracle.report(
                        "dataclass-definition",
                        own.range,
                        format!("`{name}` is a field in one class and a `ClassVar` in the other"),
                    );
                }
            }
            (
                MemberKind::Declared | MemberKind::ClassVar,
                MemberKind::Declared | MemberKind::ClassVar,
            ) if overrides(model, class, &own, &above) == Ternary::No => {
                oracle.report(
                    "override-type",
                    own.range,
                    format!("`{name}` is not assignable to the attribute that it overrides"),
                );
            }
            _ => {}
        }
    }
}

/// Compares a method with those that it overrides.
pub fn method<'a>(oracle: &mut OracleChecker<'_, 'a>, definition: &Definition<'a>) -> Validity {
    let (model, name) = (oracle.model, definition.node.name.as_str());
    let (Some(class), Some(function)) = (oracle.class_here(), model.function(oracle.place, name))
    else {
        return Ok(());
    };
    let mro = model.mro(class);
    if mro.is_open
        || is_private(name)
        || function.definitions[0].node.range != definition.node.range
    {
        return Ok(());
    }
    let mut related: Vec<_> = function
        .definitions
        .iter()
        .map(|each| header(each.node, &each.node.name))
        .collect();
    related.extend(model.class(class).node().map(|node| node.name.range));
    let at = &definition.node.name;
    let inherited: Vec<Member> = mro
        .ancestors()
        .skip(1)
        .filter_map(|each| model.own_member(each, name))
        .collect();
    if inherited.is_empty() && function.has(Decorator::Override) {
        if mro
            .ancestors()
            .skip(1)
            .all(|each| model.has_only_known_members(each))
        {
            oracle.report_with(
                "override-missing",
                at,
                format!("no base class has a `{name}` to override"),
                &related,
            );
        }
        return Err(Reason::Override);
    }
    let Some(own) = model.own_member(class, name) else {
        return Ok(());
    };
    let mut validity = Ok(());
    for (index, above) in inherited.iter().enumerate() {
        if above.is_final {
            oracle.report_with(
                "final-override",
                at,
                format!("`{name}` is final in a base class"),
                &related,
            );
        }
        if matches!(
            name,
            "__init__" | "__new__" | "__init_subclass__" | "__post_init__"
        ) && !function.has(Decorator::Override)
        {
            continue;
        }
        let answer = overrides(model, class, &own, above);
        oracle.trace(at, Traced::Override(class, above.owner, answer));
        validity = validity.and(valid_if(answer == Ternary::Yes, Reason::Override));
        if answer == Ternary::No
            && index == 0
            && function.definitions.iter().any(Definition::is_annotated)
            && !(name == "__init__" && model.library_name(above.owner) == "object")
        {
            let base = model.class(above.owner).name;
            oracle.report_with(
                "override-type",
                at,
                format!("`{name}` is not assignable to `{base}.{name}`"),
                &related,
            );
        }
    }
    validity
}

fn overrides(model: &SemanticModel<'_>, class: ClassId, own: &Member, above: &Member) -> Ternary {
    let receiver = Type::Instance(class, model.own_arguments(class));
    let [given, wanted] =
        [own, above].map(|member| model.read_member(member, &receiver, &receiver).ty);
    match (&own.kind, &above.kind) {
        (MemberKind::Property(_), MemberKind::Property(None)) => {
            model.is_assignable(&given, &wanted)
        }
        (left, right) if std::mem::discriminant(left) != std::mem::discriminant(right) => {
            Ternary::Unknown
        }
        _ if !own.is_method() => model.is_assignable(&given, &wanted).and_unknown(),
        // In `def merge(self, other: Self)`, a subclass narrows the parameter. That is unsound, and
        // the spec does not say whether it is an error.
        _ if takes_self(&above.ty) => Ternary::Unknown,
        // Checkers let an override add or drop `*args, **kwargs` to different degrees.
        _ if is_open_ended(&given) != is_open_ended(&wanted) => {
            model.is_assignable(&given, &wanted).or_unknown()
        }
        // Checkers tolerate a renamed parameter to different degrees.
        _ => match model.is_assignable(&given, &wanted) {
            Ternary::No => model.is_assignable(&given, &unnamed(&wanted)).and_unknown(),
            answer => answer,
        },
    }
}

/// Whether a later parameter has the receiver's type: `Self`, or `T` after `self: T`.
fn takes_self(method: &Type) -> bool {
    let takes = |signature: &Signature| {
        let Some((receiver, others)) = signature.parameters.split_first() else {
            return false;
        };
        let own = receiver.ty.variables();
        others.iter().any(|it| {
            it.ty.mentions_self() || it.ty.variables().iter().any(|var| own.contains(var))
        })
    };
    matches!(method, Type::Callable(overloads) if overloads.iter().any(takes))
}

/// Whether a method ends in `*args: Any, **kwargs: Any`, a ParamSpec or an unpacked TypedDict.
fn is_open_ended(method: &Type) -> bool {
    let is_open = |each: &Signature| {
        each.rest != Rest::Nothing
            || each
                .find(Passing::Kwargs)
                .is_some_and(|it| it.ty == Type::Unknown)
    };
    matches!(method, Type::Callable(overloads) if overloads.iter().any(is_open))
}

/// The method with its positional parameters made positional-only.
fn unnamed(method: &Type) -> Type {
    let Type::Callable(overloads) = method else {
        return Type::Unknown;
    };
    let mut overloads = overloads.to_vec();
    for parameter in overloads
        .iter_mut()
        .flat_map(|each| &mut each.parameters)
        .filter(|each| each.is_positional())
    {
        parameter.passing = Passing::Positional;
    }
    Type::Callable(overloads.into())
}

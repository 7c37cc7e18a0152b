//! What may be a base class, and what may override what.

use ruff_python_ast as ast;

use super::super::review::OracleChecker;
use super::header;
use crate::types::{
    ClassId, ClassKind, Decorator, Definition, Member, MemberKind, SemanticModel, Symbol, Ternary,
    Type, is_private,
};

pub fn bases<'a>(review: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let program = review.program;
    let place = program.class(class).place;
    for base in node.bases() {
        match program.head(place, base) {
            Symbol::Alias(alias) if program.alias(alias).parameters.is_some() => {
                review.report(
                    "alias-value",
                    base,
                    "a `TypeAliasType` cannot be a base class",
                );
            }
            Symbol::Class(_) | Symbol::Alias(_) if !base.is_call_expr() => {
                _ = review.read_type(place, base);
            }
            symbol if symbol.special() == "Self" => _ = review.read_type(place, base),
            _ => {}
        }
    }
    let mro = program.mro(class);
    let bases: Vec<ClassId> = mro
        .bases
        .iter()
        .filter_map(|base| Some(program.nominal(base)?.0))
        .collect();
    for &base in &bases {
        let what = match program.mro(base) {
            above if above.is_final => "is final",
            above if above.kind == ClassKind::NewType => "is a `NewType`",
            _ if program
                .enum_members(base)
                .is_some_and(|members| !members.is_empty()) =>
            {
                "is an enum with members"
            }
            _ => continue,
        };
        review.report(
            "final-class",
            &node.name,
            format!(
                "`{}` {what}, and cannot be subclassed",
                program.class(base).name
            ),
        );
    }
    let is_disjoint = |each: &ClassId| {
        program.is_decorated(*each, "disjoint_base")
            || program
                .slots(*each)
                .is_some_and(|slots| slots.iter().any(|slot| !slot.starts_with("__")))
    };
    let solid: Vec<ClassId> = bases
        .iter()
        .filter_map(|base| program.mro(*base).ancestors().find(is_disjoint))
        .collect();
    if !mro.is_open
        && !solid.is_empty()
        && !solid
            .iter()
            .any(|one| solid.iter().all(|other| program.inherits(*one, *other)))
    {
        review.report(
            "disjoint-bases",
            &node.name,
            "no class can inherit from all of these bases",
        );
    }
}

/// Attributes that a class body declares again.
pub fn variables<'a>(review: &mut OracleChecker<'_, 'a>, class: ClassId, _: &'a ast::StmtClassDef) {
    let program = review.program;
    let mro = program.mro(class);
    if mro.is_open || mro.kind == ClassKind::TypedDict {
        return;
    }
    for name in program
        .own_names(class)
        .into_iter()
        .filter(|name| !is_private(name) && !name.starts_with("__"))
    {
        let Some(own) = program
            .own_member(class, name)
            .filter(|own| !own.is_method() && !matches!(own.kind, MemberKind::Property(_)))
        else {
            continue;
        };
        let Some(above) = mro
            .ancestors()
            .skip(1)
            .find_map(|each| program.own_member(each, name))
        else {
            continue;
        };
        match (&own.kind, &above.kind) {
            _ if above.is_final && !program.is_enum(class) => review.report(
                "final-override",
                own.range,
                format!("`{name}` is final in a base class"),
            ),
            (MemberKind::ClassVar, MemberKind::Declared)
            | (MemberKind::Declared, MemberKind::ClassVar) => {
                let is_field = program.mro(above.owner).dataclass.is_some();
                // An `InitVar` has no type as a member, and is no instance variable to clash with.
                let is_stored = own.ty != Type::Unknown && above.ty != Type::Unknown;
                if is_field && is_stored && mro.dataclass.is_some() {
                    review.report(
                        "dataclass-definition",
                        own.range,
                        format!("`{name}` is a field in one class and a `ClassVar` in the other"),
                    );
                }
            }
            (
                MemberKind::Declared | MemberKind::ClassVar,
                MemberKind::Declared | MemberKind::ClassVar,
            ) if overrides(program, class, &own, &above) == Ternary::No => {
                review.report(
                    "override-type",
                    own.range,
                    format!("`{name}` is not assignable to the attribute that it overrides"),
                );
            }
            _ => {}
        }
    }
}

pub fn method<'a>(review: &mut OracleChecker<'_, 'a>, definition: &Definition<'a>) {
    let (program, name) = (review.program, definition.node.name.as_str());
    let (Some(class), Some(function)) = (review.class_here(), program.function(review.place, name))
    else {
        return;
    };
    let mro = program.mro(class);
    if mro.is_open
        || is_private(name)
        || function.definitions[0].node.range != definition.node.range
    {
        return;
    }
    let mut related: Vec<_> = function
        .definitions
        .iter()
        .map(|each| header(each.node, &each.node.name))
        .collect();
    related.extend(program.class(class).node().map(|node| node.name.range));
    let at = &definition.node.name;
    let inherited: Vec<Member> = mro
        .ancestors()
        .skip(1)
        .filter_map(|each| program.own_member(each, name))
        .collect();
    if inherited.is_empty() && function.has(Decorator::Override) {
        review.is_proved = false;
        if mro.ancestors().skip(1).all(|each| program.is_closed(each)) {
            review.report_with(
                "override-missing",
                at,
                format!("no base class has a `{name}` to override"),
                &related,
            );
        }
    }
    let Some(own) = program.own_member(class, name) else {
        return;
    };
    for (index, above) in inherited.iter().enumerate() {
        if above.is_final {
            review.report_with(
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
        let answer = overrides(program, class, &own, above);
        review.is_proved &= answer == Ternary::Yes;
        if answer == Ternary::No
            && index == 0
            && !(name == "__init__" && program.library_name(above.owner) == "object")
        {
            let base = program.class(above.owner).name;
            review.report_with(
                "override-type",
                at,
                format!("`{name}` is not assignable to `{base}.{name}`"),
                &related,
            );
        }
    }
}

fn overrides(program: &SemanticModel<'_>, class: ClassId, own: &Member, above: &Member) -> Ternary {
    let receiver = Type::Instance(class, program.own_arguments(class));
    let [given, wanted] =
        [own, above].map(|member| program.read_member(member, &receiver, &receiver).ty);
    match (&own.kind, &above.kind) {
        (MemberKind::Property(_), MemberKind::Property(None)) => {
            program.is_assignable(&given, &wanted)
        }
        (left, right) if std::mem::discriminant(left) != std::mem::discriminant(right) => {
            Ternary::Unknown
        }
        _ if !own.is_method() => program.is_assignable(&given, &wanted).and_unknown(),
        // Checkers tolerate a renamed parameter to different degrees.
        _ => match program.is_assignable(&given, &wanted) {
            Ternary::No => program
                .is_assignable(&given, &unnamed(&wanted))
                .and_unknown(),
            answer => answer,
        },
    }
}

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
        parameter.passing = crate::types::Passing::Positional;
    }
    Type::Callable(overloads.into())
}

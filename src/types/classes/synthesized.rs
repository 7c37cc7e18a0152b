//! The members that dataclasses and named tuples get without writing them.

use ruff_text_size::TextRange;

use crate::types::{
    ClassId, ClassKind, Member, MemberKind, Parameter, Passing, SemanticModel, Signature, Type,
};

impl SemanticModel<'_> {
    pub(in crate::types) fn synthesized_member(
        &self,
        class: ClassId,
        name: &str,
    ) -> Option<Member> {
        let mro = self.mro(class);
        let member = |kind, ty| Some(Member::new(class, kind, ty, TextRange::default()));
        let opaque = || member(MemberKind::Opaque, Type::Unknown);
        if mro.kind == ClassKind::NamedTuple {
            let Some(fields) = self.fields(class) else {
                return opaque();
            };
            return member(
                MemberKind::Declared,
                fields.iter().find(|field| *field.name == *name)?.ty.clone(),
            );
        }
        let options = mro.dataclass.as_ref()?;
        match name {
            "__hash__" | "__slots__" | "__match_args__" if !options.is_standard => opaque(),
            "__init__" if options.has("init") || !options.is_standard => {
                let Some(mut signature) = self
                    .dataclass_signature(class)
                    .filter(|_| options.has("init"))
                else {
                    return opaque();
                };
                signature
                    .parameters
                    .insert(0, Parameter::new("", Passing::Positional, Type::Unknown));
                member(MemberKind::Method, signature.into())
            }
            "__hash__"
                if options.has("eq") && !options.has("frozen") && !options.has("unsafe_hash") =>
            {
                member(MemberKind::ClassVar, Type::None)
            }
            "__hash__" if options.has("eq") || options.has("unsafe_hash") => opaque(),
            "__lt__" | "__le__" | "__gt__" | "__ge__" if options.has("order") => {
                let other = Parameter::new(
                    "other",
                    Passing::Positional,
                    self.filled(class, &Type::Unknown).or_narrower(),
                );
                let parameters = vec![
                    Parameter::new("", Passing::Positional, Type::Unknown),
                    other,
                ];
                member(
                    MemberKind::Method,
                    Signature::new(parameters, self.builtin("bool", &[])).into(),
                )
            }
            "__slots__" if options.has("slots") => opaque(),
            "__match_args__" if options.has("match_args") => opaque(),
            "__dataclass_fields__" | "__dataclass_params__" | "__replace__" => opaque(),
            _ => None,
        }
    }
}

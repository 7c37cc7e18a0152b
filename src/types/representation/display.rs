//! Writes a type as an annotation.

use crate::types::{
    Literal, Parameter, Passing, Rest, SemanticModel, Signature, Type, Var, VarKind,
};

impl SemanticModel<'_> {
    pub fn show(&self, ty: &Type) -> String {
        let list = |items: &[Type], separator| {
            items
                .iter()
                .map(|item| self.show(item))
                .collect::<Vec<_>>()
                .join(separator)
        };
        let applied = |name: &str, items: &[Type]| {
            if items.is_empty() {
                name.to_owned()
            } else {
                format!("{name}[{}]", list(items, ", "))
            }
        };
        let name = |var: &Var| self.declaration(var.declaration).name;
        match ty {
            Type::Unknown | Type::Any | Type::Never | Type::None | Type::LiteralString => {
                format!("{ty:?}")
            }
            Type::Literal(Literal::Int(value)) => format!("Literal[{value}]"),
            Type::Literal(Literal::Bool(value)) => {
                format!("Literal[{}]", if *value { "True" } else { "False" })
            }
            Type::Literal(Literal::Str(text)) => format!("Literal[{text:?}]"),
            Type::Literal(Literal::Bytes(bytes)) => {
                format!("Literal[b\"{}\"]", bytes.escape_ascii())
            }
            Type::Literal(Literal::Member(class, member)) => {
                format!("Literal[{}.{member}]", self.class(*class).name)
            }
            Type::Instance(class, arguments) => applied(self.class(*class).name, arguments),
            Type::Alias(alias, arguments) => applied(self.alias(*alias).name, arguments),
            Type::Tuple(items) => match &items[..] {
                [] => "tuple[()]".to_owned(),
                [Type::Repeated(item)] => format!("tuple[{}, ...]", self.show(item)),
                _ => applied("tuple", items),
            },
            Type::Repeated(item) => format!("*tuple[{}, ...]", self.show(item)),
            Type::Union(members) => list(members, " | "),
            Type::Subclass(inner) => format!("type[{}]", self.show(inner)),
            Type::Class(class, arguments) => format!(
                "type[{}]",
                applied(
                    self.class(*class).name,
                    arguments.as_deref().unwrap_or_default()
                )
            ),
            Type::Callable(overloads) => overloads
                .iter()
                .map(|each| self.show_signature(each))
                .collect::<Vec<_>>()
                .join(" and "),
            Type::Var(var) if var.kind == VarKind::Variadic => format!("*{}", name(var)),
            Type::Var(var) => name(var).to_owned(),
            Type::SelfOf(_) => "Self".to_owned(),
            Type::SpecArgs(var) => format!("{}.args", name(var)),
            Type::SpecKwargs(var) => format!("{}.kwargs", name(var)),
            Type::TypeGuard(inner) => format!("TypeGuard[{}]", self.show(inner)),
            Type::TypeIs(inner) => format!("TypeIs[{}]", self.show(inner)),
            Type::Between(low, high) => self.show(if matches!(**low, Type::Unknown | Type::Any) {
                high
            } else {
                low
            }),
            Type::Fresh(inner) => self.show(inner),
            Type::Display(pairs) => {
                let pairs = pairs.iter().map(|(key, value)| {
                    format!(
                        "{}: {}",
                        key.as_text()
                            .map_or_else(|| self.show(key), |key| format!("{key:?}")),
                        self.show(value)
                    )
                });
                format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
            }
        }
    }

    fn show_signature(&self, signature: &Signature) -> String {
        let one = |each: &Parameter| {
            let (ty, default) = (
                self.show(&each.ty),
                if each.has_default { " = ..." } else { "" },
            );
            match each.passing {
                Passing::Positional => format!("{ty}{default}"),
                Passing::Either => format!("{}: {ty}{default}", each.name),
                Passing::Keyword => format!("keyword {}: {ty}{default}", each.name),
                Passing::Args => format!("*{ty}"),
                Passing::Kwargs => format!("**{ty}"),
            }
        };
        let mut parts: Vec<String> = signature.parameters.iter().map(one).collect();
        match signature.rest {
            Rest::Nothing => {}
            Rest::Spec(spec) => {
                parts.push(format!("**{}", self.declaration(spec.declaration).name));
            }
            Rest::Anything | Rest::Unknown => parts.push("...".to_owned()),
        }
        format!(
            "({}) -> {}",
            parts.join(", "),
            self.show(&signature.returns)
        )
    }
}

//! Writes a type as an annotation.

use crate::types::{
    ClassId, Literal, Parameter, Passing, Rest, SemanticModel, Signature, Type, Var, VarKind,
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
            Type::Instance(class, arguments) => {
                applied(self.class(*class).name, &self.as_written(*class, arguments))
            }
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
                    &self.as_written(*class, arguments.as_deref().unwrap_or_default())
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

    /// The type arguments of `class`, with the tuple that stands for a TypeVarTuple spread out.
    fn as_written(&self, class: ClassId, arguments: &[Type]) -> Vec<Type> {
        let parameters = self.type_parameters(class).unwrap_or_default();
        let is_variadic = |at: usize| {
            parameters
                .get(at)
                .is_some_and(|it| it.kind == VarKind::Variadic)
        };
        let spread = arguments
            .iter()
            .enumerate()
            .flat_map(|(at, argument)| match argument {
                Type::Tuple(items) if is_variadic(at) && !items.is_empty() => items.clone(),
                _ => vec![argument.clone()],
            });
        spread.collect()
    }

    fn show_signature(&self, signature: &Signature) -> String {
        let returns = self.show(&signature.returns);
        format!("{} -> {returns}", self.show_parameters(signature))
    }

    /// As a `def` writes them, in brackets. A parameter that has no name shows only its type.
    pub fn show_parameters(&self, signature: &Signature) -> String {
        let (mut parts, mut previous) = (Vec::new(), None);
        let mut parameters = signature.parameters.iter().peekable();
        while let Some(each) = parameters.next() {
            if each.passing == Passing::Keyword
                && !matches!(previous, Some(Passing::Keyword | Passing::Args))
            {
                parts.push("*".to_owned());
            }
            parts.push(self.show_parameter(each));
            if each.passing == Passing::Positional
                && !each.name.is_empty()
                && (parameters.peek()).is_none_or(|next| next.passing != Passing::Positional)
            {
                parts.push("/".to_owned());
            }
            previous = Some(each.passing);
        }
        match signature.rest {
            Rest::Nothing => {}
            Rest::Spec(spec) => {
                parts.push(format!("**{}", self.declaration(spec.declaration).name));
            }
            Rest::Anything | Rest::Unknown => parts.push("...".to_owned()),
        }
        format!("({})", parts.join(", "))
    }

    fn show_parameter(&self, parameter: &Parameter) -> String {
        let name = match (parameter.passing, &*parameter.name) {
            (Passing::Args, "") => "*args".to_owned(),
            (Passing::Kwargs, "") => "**kwargs".to_owned(),
            (Passing::Args, name) => format!("*{name}"),
            (Passing::Kwargs, name) => format!("**{name}"),
            (_, name) => name.to_owned(),
        };
        let ty = match (parameter.passing, &parameter.ty) {
            (Passing::Args, whole @ Type::Tuple(items)) => match &items[..] {
                [Type::Repeated(item)] => self.show(item),
                [variable @ Type::Var(var)] if var.kind == VarKind::Variadic => self.show(variable),
                _ => format!("*{}", self.show(whole)),
            },
            (_, ty) => self.show(ty),
        };
        let default = if parameter.has_default { " = ..." } else { "" };
        match (name.is_empty(), &parameter.ty) {
            (true, _) => format!("{ty}{default}"),
            (false, Type::Unknown) => format!("{name}{default}"),
            (false, _) => format!("{name}: {ty}{default}"),
        }
    }
}

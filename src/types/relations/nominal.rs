//! A value's type as an instance of its class, or of one of that class's ancestors.

use crate::types::{ClassId, ClassKind, Literal, SemanticModel, Type};

impl SemanticModel<'_> {
    /// The class of a value, with its type arguments.
    pub fn nominal(&self, ty: &Type) -> Option<(ClassId, Vec<Type>)> {
        let fresh = |items: Vec<Type>| Type::Fresh(Box::new(Type::union(items)));
        let instance = match ty {
            Type::Instance(class, arguments) => return Some((*class, arguments.clone())),
            Type::SelfOf(class) => return Some((*class, self.own_arguments(*class))),
            Type::Literal(Literal::Member(class, _)) => return Some((*class, Vec::new())),
            Type::Literal(Literal::Int(_)) => self.builtin("int", &[]),
            Type::Literal(Literal::Bool(_)) | Type::TypeGuard(_) | Type::TypeIs(_) => {
                self.builtin("bool", &[])
            }
            Type::Literal(Literal::Str(_)) | Type::LiteralString => self.builtin("str", &[]),
            Type::Literal(Literal::Bytes(_)) => self.builtin("bytes", &[]),
            Type::None => self.builtin("NoneType", &[]),
            Type::Tuple(items) => self.builtin("tuple", &[element(items)]),
            Type::Display(pairs) => {
                let (keys, values) = pairs.iter().cloned().unzip();
                self.builtin("dict", &[fresh(keys), fresh(values)])
            }
            _ => return None,
        };
        if let Type::Instance(class, arguments) = instance {
            Some((class, arguments))
        } else {
            None
        }
    }

    /// The type arguments that `ty` gives to its ancestor: `[int]` for `list[int]` as a `Sequence`.
    pub fn arguments_for_ancestor(&self, ty: &Type, ancestor: ClassId) -> Option<Vec<Type>> {
        let (mut class, mut arguments) = self.nominal(ty)?;
        if !self.library_name(ancestor).is_empty()
            && ancestor != class
            && let Some(items) = self.tuple_items(ty)
            && let Some((tuple, element)) = self.nominal(&Type::Tuple(items))
            && self.inherits(tuple, ancestor)
        {
            (class, arguments) = (tuple, element);
        }
        let mro = self.mro(class);
        let (_, found) = mro.order.iter().find(|(each, _)| *each == ancestor)?;
        let solution = self.substitution(class, &arguments);
        Some(found.iter().map(|ty| ty.substitute(&solution)).collect())
    }

    /// The items of a tuple, a named tuple or a subclass of either.
    pub fn tuple_items(&self, ty: &Type) -> Option<Vec<Type>> {
        if let Type::Tuple(items) = ty {
            return Some(items.clone());
        }
        let (class, arguments) = self.nominal(ty)?;
        for (ancestor, inherited) in &self.mro(class).order {
            let mro = self.mro(*ancestor);
            let own = if mro.kind == ClassKind::NamedTuple {
                let fields = self.fields(*ancestor);
                fields.map_or(Type::repeated(Type::Unknown), |all| {
                    Type::Tuple(all.iter().map(|field| field.ty.clone()).collect())
                })
            } else if let Some(base) = mro.bases.iter().find(|base| matches!(base, Type::Tuple(_)))
            {
                base.clone()
            } else {
                continue;
            };
            let seen = own
                .substitute(&self.substitution(*ancestor, inherited))
                .substitute(&self.substitution(class, &arguments));
            return if let Type::Tuple(items) = seen {
                Some(items)
            } else {
                None
            };
        }
        None
    }
}

/// The type of any one item of a tuple.
pub fn element(items: &[Type]) -> Type {
    Type::union(items.iter().map(|item| match item {
        Type::Repeated(inner) => (**inner).clone(),
        _ if item.is_variadic() => Type::Unknown,
        _ => item.clone(),
    }))
}

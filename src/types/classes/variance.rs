//! The variance of type parameters, declared or inferred from how a class uses them.

use crate::types::{
    ClassId, ClassKind, MemberKind, Rest, SemanticModel, Signature, Type, Var, VarKind,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variance {
    Unused,
    Covariant,
    Contravariant,
    Invariant,
    Unknown,
}

impl Variance {
    /// The variance of a variable that has both of these uses.
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unused, only) | (only, Self::Unused) => only,
            (Self::Invariant, _) | (_, Self::Invariant) => Self::Invariant,
            (Self::Unknown, _) | (_, Self::Unknown) => Self::Unknown,
            _ if self == other => self,
            _ => Self::Invariant,
        }
    }

    /// The variance of a use that is nested in a position of this variance. `T` is covariant in
    /// `Callable[[Callable[[T], None]], None]`, because two contravariant positions cancel out.
    pub(in crate::types) fn compose(self, inner: Self) -> Self {
        match (self, inner) {
            (_, Self::Unused) | (Self::Unused, _) => Self::Unused,
            (Self::Unknown, _) | (_, Self::Unknown) => Self::Unknown,
            (Self::Invariant, _) | (_, Self::Invariant) => Self::Invariant,
            _ if self == inner => Self::Covariant,
            _ => Self::Contravariant,
        }
    }
}

/// A search for the uses of one variable.
struct VarianceSearch<'p, 'a> {
    model: &'p SemanticModel<'a>,
    var: Var,
    /// The variance assumed for `var` where its class mentions itself, as in
    /// `def copy(self) -> Box[T]`. The search runs twice, the second time with the first's result.
    assumed: Option<Variance>,
}

impl SemanticModel<'_> {
    pub fn variance(&self, class: ClassId, var: Var) -> Variance {
        self.declaration(var.declaration)
            .variance
            .unwrap_or_else(|| {
                let work = || match self.inferred_variance(class, var) {
                    Variance::Unused => Variance::Unknown,
                    found => found,
                };
                self.memoized(&self.cache.variances, var, work)
                    .unwrap_or(Variance::Unknown)
            })
    }

    pub fn inferred_variance(&self, class: ClassId, var: Var) -> Variance {
        let with = |assumed| {
            VarianceSearch {
                model: self,
                var,
                assumed: Some(assumed),
            }
            .in_class(class)
        };
        with(with(Variance::Unused))
    }

    /// How `ty` varies with `var`.
    pub fn variance_in(&self, ty: &Type, var: Var) -> Variance {
        VarianceSearch {
            model: self,
            var,
            assumed: None,
        }
        .within(ty)
    }
}

impl VarianceSearch<'_, '_> {
    fn in_class(&self, class: ClassId) -> Variance {
        let model = self.model;
        let mro = model.mro(class);
        let mut found = if mro.is_open || mro.kind == ClassKind::TypedDict {
            Variance::Unknown
        } else {
            Variance::Unused
        };
        found = mro
            .bases
            .iter()
            .fold(found, |found, base| found.join(self.within(base)));
        let stores = model.self_assignments(class);
        for name in model
            .own_names(class)
            .into_iter()
            .chain(stores.iter().map(|store| store.name))
        {
            let Some(member) = model
                .own_member(class, name)
                .filter(|_| !matches!(name, "__init__" | "__new__" | "__slots__"))
            else {
                continue;
            };
            let read = || self.within(&member.ty);
            let is_private = name.starts_with('_') && !name.ends_with("__");
            found = found.join(match (&member.kind, &member.ty) {
                (MemberKind::Method | MemberKind::ClassMethod, Type::Callable(overloads)) => {
                    let uses = overloads.iter().map(|each| {
                        match each.parameters.first().map(|first| &first.ty) {
                            Some(Type::Unknown | Type::Var(_) | Type::SelfOf(_)) => {
                                self.in_signature(each, 1)
                            }
                            _ => Variance::Unknown,
                        }
                    });
                    uses.fold(Variance::Unused, Variance::join)
                }
                (MemberKind::Property(Some(taken)), _) => {
                    read().join(Variance::Contravariant.compose(self.within(taken)))
                }
                (MemberKind::Property(None) | MemberKind::StaticMethod, _) => read(),
                // Python 3.13 gives a frozen dataclass and a named tuple `__replace__`, which
                // takes each field.
                _ if model.is_frozen(class, name) => Variance::Unknown.compose(read()),
                _ if member.is_final => read(),
                _ if is_private && mro.kind != ClassKind::Protocol => match read() {
                    Variance::Unused => Variance::Unused,
                    _ if member.kind == MemberKind::Inferred
                        && model.declaration(self.var.declaration).variance.is_none() =>
                    {
                        read()
                    }
                    _ => Variance::Unknown,
                },
                _ => Variance::Invariant.compose(read()),
            });
        }
        found
    }

    fn in_signature(&self, signature: &Signature, skipped: usize) -> Variance {
        let taken = signature
            .parameters
            .iter()
            .skip(skipped)
            .map(|each| self.within(&each.ty));
        let rest = match signature.rest {
            Rest::Spec(spec) if spec == self.var => Variance::Covariant,
            Rest::Unknown => Variance::Unknown,
            _ => Variance::Unused,
        };
        Variance::Contravariant
            .compose(taken.fold(rest, Variance::join))
            .join(self.within(&signature.returns))
    }

    fn within(&self, ty: &Type) -> Variance {
        let all = |items: &[Type]| {
            items
                .iter()
                .map(|item| self.within(item))
                .fold(Variance::Unused, Variance::join)
        };
        match ty {
            Type::Var(var) if *var == self.var => Variance::Covariant,
            Type::Unknown => Variance::Unknown,
            Type::Union(items) | Type::Tuple(items) => all(items),
            Type::Repeated(inner)
            | Type::Subclass(inner)
            | Type::TypeGuard(inner)
            | Type::Between(_, inner) => self.within(inner),
            Type::TypeIs(inner) => Variance::Invariant.compose(self.within(inner)),
            Type::Alias(_, items) => Variance::Unknown.compose(all(items)),
            Type::Callable(overloads) => overloads
                .iter()
                .map(|each| self.in_signature(each, 0))
                .fold(Variance::Unused, Variance::join),
            Type::Instance(class, arguments) => {
                let Some(parameters) = self.model.type_parameters(*class) else {
                    return Variance::Unknown;
                };
                let uses = parameters.iter().zip(arguments).map(|(&var, argument)| {
                    let inner = match self.within(argument) {
                        Variance::Unused => return Variance::Unused,
                        inner if var.kind == VarKind::Spec => {
                            Variance::Contravariant.compose(inner)
                        }
                        inner => inner,
                    };
                    self.assumed
                        .filter(|_| var == self.var)
                        .unwrap_or_else(|| self.model.variance(*class, var))
                        .compose(inner)
                });
                uses.fold(Variance::Unused, Variance::join)
            }
            _ => Variance::Unused,
        }
    }
}

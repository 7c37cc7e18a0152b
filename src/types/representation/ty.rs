//! Types as plain data.

use std::rc::Rc;

use crate::syntax::ScopeId;
use crate::types::representation::signature::Signature;

/// A three-valued answer, ordered so that `min` is "and" and `max` is "or".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ternary {
    No,
    Unknown,
    Yes,
}

impl Ternary {
    pub fn all(answers: impl IntoIterator<Item = Self>) -> Self {
        let mut result = Self::Yes;
        for answer in answers {
            result = result.min(answer);
            if result == Self::No {
                break;
            }
        }
        result
    }

    pub fn any(answers: impl IntoIterator<Item = Self>) -> Self {
        !Self::all(answers.into_iter().map(|answer| !answer))
    }

    /// Keeps a `Yes` and gives up on a `No`.
    pub fn or_unknown(self) -> Self {
        self.max(Self::Unknown)
    }

    /// Keeps a `No` and gives up on a `Yes`.
    pub fn and_unknown(self) -> Self {
        self.min(Self::Unknown)
    }
}

impl From<bool> for Ternary {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

impl std::ops::Not for Ternary {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Unknown => Self::Unknown,
            Self::Yes => Self::No,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClassId(pub(in crate::types) usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AliasId(pub(in crate::types) usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct DeclarationId(pub(in crate::types) usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum VarKind {
    Plain,
    Spec,
    Variadic,
}

/// A type variable, together with the class or function that binds it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Var {
    pub declaration: DeclarationId,
    pub kind: VarKind,
    pub owner: Option<ScopeId>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Literal {
    Int(i64),
    Bool(bool),
    Str(Rc<str>),
    Bytes(Rc<[u8]>),
    Member(ClassId, Rc<str>),
}

#[derive(Debug, Clone, PartialEq)]
#[expect(
    clippy::enum_variant_names,
    reason = "`TypeGuard` and `TypeIs` are the spec's names"
)]
pub enum Type {
    /// Not understood. Unlike `Any`, it proves nothing valid.
    Unknown,
    Any,
    Never,
    None,
    LiteralString,
    Literal(Literal),
    /// One argument a parameter: a `Tuple` for a TypeVarTuple, a `Callable` for a ParamSpec.
    Instance(ClassId, Vec<Type>),
    Tuple(Vec<Type>),
    /// `*tuple[T, ...]`, as an item of a `Tuple`.
    Repeated(Box<Type>),
    Union(Vec<Type>),
    /// `type[X]`.
    Subclass(Box<Type>),
    /// The class object itself; without arguments until it is subscripted.
    Class(ClassId, Option<Vec<Type>>),
    /// Several signatures are overloads.
    Callable(Rc<[Signature]>),
    Var(Var),
    SelfOf(ClassId),
    SpecArgs(Var),
    SpecKwargs(Var),
    TypeGuard(Box<Type>),
    TypeIs(Box<Type>),
    /// A recursive alias's mention of itself.
    Alias(AliasId, Vec<Type>),
    /// The narrowest and the widest type that a reasonable checker may infer. An error must hold
    /// for the first, and validity for the second.
    Between(Box<Type>, Box<Type>),
    /// A type argument of a new object, which its context may widen: `[1]` can be a `list[object]`.
    Fresh(Box<Type>),
    /// The keys and values of a `{...}`, which may become a `dict` or a TypedDict.
    Display(Vec<(Type, Type)>),
}

/// Larger types come from definitions that double at each step.
const MAX_NODES: usize = 400;

impl Type {
    pub fn union(members: impl IntoIterator<Item = Self>) -> Self {
        Self::unite(&members.into_iter().collect::<Vec<_>>())
    }

    fn unite(members: &[Self]) -> Self {
        if members.iter().any(|ty| matches!(ty, Self::Between(..))) {
            let low = Self::union(members.iter().map(|ty| ty.low().clone()));
            return Self::between(low, Self::union(members.iter().map(|ty| ty.high().clone())));
        }
        let mut flat: Vec<Self> = Vec::new();
        for member in members.iter().flat_map(Self::members) {
            if *member == Self::Unknown || flat.len() > MAX_NODES {
                return Self::Unknown;
            }
            if !flat.contains(member) {
                flat.push(member.clone());
            }
        }
        match flat.len() {
            0 | 1 => flat.pop().unwrap_or(Self::Never),
            _ => Self::Union(flat),
        }
    }

    pub fn between(low: Self, high: Self) -> Self {
        let low = if let Self::Between(low, _) = low {
            *low
        } else {
            low
        };
        let high = if let Self::Between(_, high) = high {
            *high
        } else {
            high
        };
        if low == high {
            low
        } else {
            Self::Between(Box::new(low), Box::new(high))
        }
    }

    /// This type, or anything that narrowing may make of it.
    pub fn or_narrower(self) -> Self {
        Self::between(Self::Unknown, self)
    }

    pub fn low(&self) -> &Self {
        if let Self::Between(low, _) = self {
            low
        } else {
            self
        }
    }

    pub fn high(&self) -> &Self {
        if let Self::Between(_, high) = self {
            high
        } else {
            self
        }
    }

    /// `tuple[item, ...]`.
    pub fn repeated(item: Self) -> Self {
        Self::Tuple(vec![Self::Repeated(Box::new(item))])
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Literal(Literal::Str(text)) = self {
            Some(text)
        } else {
            None
        }
    }

    pub fn members(&self) -> &[Self] {
        match self {
            Self::Union(members) => members,
            Self::Never => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// Whether, as an item of a tuple, it stands for any number of items.
    pub fn is_variadic(&self) -> bool {
        matches!(
            self,
            Self::Repeated(_)
                | Self::Var(Var {
                    kind: VarKind::Variadic,
                    ..
                })
        )
    }

    /// Whether `test` holds for this type or any inside it.
    pub fn contains(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Instance(_, items)
                | Self::Tuple(items)
                | Self::Union(items)
                | Self::Class(_, Some(items))
                | Self::Alias(_, items) => items.iter().any(|item| item.contains(test)),
                Self::Repeated(inner)
                | Self::Subclass(inner)
                | Self::TypeGuard(inner)
                | Self::TypeIs(inner)
                | Self::Fresh(inner) => inner.contains(test),
                Self::Between(low, high) => low.contains(test) || high.contains(test),
                Self::Display(pairs) => pairs
                    .iter()
                    .any(|(k, v)| k.contains(test) || v.contains(test)),
                Self::Callable(overloads) => overloads.iter().any(|each| each.contains(test)),
                _ => false,
            }
    }

    /// Whether every checker sees just this type.
    pub fn is_exact(&self) -> bool {
        !self.contains(&mut |ty| {
            matches!(
                ty,
                Self::Unknown | Self::Between(..) | Self::Fresh(_) | Self::Display(_)
            )
        })
    }

    pub fn has_any(&self) -> bool {
        self.contains(&mut |ty| *ty == Self::Any)
    }

    /// The type variables in it, each once.
    pub fn variables(&self) -> Vec<Var> {
        let mut found = Vec::new();
        self.contains(&mut |ty| {
            if let Self::Var(var) | Self::SpecArgs(var) | Self::SpecKwargs(var) = ty
                && !found.contains(var)
            {
                found.push(*var);
            }
            false
        });
        found
    }

    /// `Unknown` in place of a type too large to work with.
    pub fn bounded(self) -> Self {
        let mut nodes = 0;
        let is_huge = self.contains(&mut |_| {
            nodes += 1;
            nodes > MAX_NODES
        });
        if is_huge { Self::Unknown } else { self }
    }

    /// Rebuilds the type, taking `replace`'s answer wherever it has one.
    pub fn map(&self, replace: &dyn Fn(&Self) -> Option<Self>) -> Self {
        if let Some(replaced) = replace(self) {
            return replaced;
        }
        let each = |items: &[Self]| {
            items
                .iter()
                .map(|item| item.map(replace))
                .collect::<Vec<_>>()
        };
        let boxed = |inner: &Self| Box::new(inner.map(replace));
        match self {
            Self::Instance(class, items) => Self::Instance(*class, each(items)),
            Self::Class(class, Some(items)) => Self::Class(*class, Some(each(items))),
            Self::Alias(alias, items) => Self::Alias(*alias, each(items)),
            Self::Union(items) => Self::union(each(items)),
            Self::Tuple(items) => {
                let mut flat = Vec::new();
                for item in items {
                    match item.map(replace) {
                        Self::Tuple(inner) if item.is_variadic() => flat.extend(inner),
                        other if item.is_variadic() && !other.is_variadic() => {
                            return Self::Unknown;
                        }
                        other => flat.push(other),
                    }
                }
                Self::Tuple(flat)
            }
            Self::Repeated(inner) => Self::Repeated(boxed(inner)),
            Self::Subclass(inner) => inner.map(replace).subclass(),
            Self::TypeGuard(inner) => Self::TypeGuard(boxed(inner)),
            Self::TypeIs(inner) => Self::TypeIs(boxed(inner)),
            Self::Fresh(inner) => Self::Fresh(boxed(inner)),
            Self::Between(low, high) => Self::between(low.map(replace), high.map(replace)),
            Self::Callable(all) => {
                Self::Callable(all.iter().map(|each| each.map(replace)).collect())
            }
            _ => self.clone(),
        }
    }

    /// `type[self]`, which distributes over a union.
    pub fn subclass(&self) -> Self {
        match self {
            // The spec gives `type[...]` of a special form no meaning.
            Self::Unknown
            | Self::Between(..)
            | Self::Fresh(_)
            | Self::Never
            | Self::LiteralString => Self::Unknown,
            Self::Union(members) => Self::union(members.iter().map(Self::subclass)),
            _ => Self::Subclass(Box::new(self.clone())),
        }
    }

    pub fn substitute(&self, solution: &[(Var, Self)]) -> Self {
        self.specialize(solution, None)
    }

    /// Replaces type variables and, given a receiver, `Self`.
    pub fn specialize(&self, solution: &[(Var, Self)], receiver: Option<&Self>) -> Self {
        self.map(&|ty| match ty {
            Self::Var(var) => solution
                .iter()
                .find(|(key, _)| key == var)
                .map(|(_, ty)| ty.clone()),
            Self::SelfOf(_) => receiver.cloned(),
            _ => None,
        })
    }
}

impl Var {
    /// The argument that leaves this variable open, made of `Any` or `Unknown`.
    pub fn filled_with(self, filler: &Type) -> Type {
        match self.kind {
            VarKind::Plain => filler.clone(),
            VarKind::Variadic => Type::repeated(filler.clone()),
            VarKind::Spec if *filler == Type::Any => Signature::gradual(Type::None).into(),
            VarKind::Spec => Type::Unknown,
        }
    }

    /// The variable as its own argument.
    pub fn as_argument(self) -> Type {
        match self.kind {
            VarKind::Plain => Type::Var(self),
            VarKind::Variadic => Type::Tuple(vec![Type::Var(self)]),
            VarKind::Spec => Signature::of_spec(self).into(),
        }
    }
}

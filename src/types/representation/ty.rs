//! Types as plain data.

use std::rc::Rc;

use crate::syntax::ScopeId;
use crate::types::Signature;
use crate::types::budget::MAX_TYPE_SIZE;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClassId(pub(in crate::types) usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AliasId(pub(in crate::types) usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct DeclarationId(pub(in crate::types) usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum VarKind {
    Plain,
    /// A `ParamSpec`.
    Spec,
    /// A `TypeVarTuple`.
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
    /// A type that this model does not understand. Using an `Any` is valid, whereas using an
    /// `Unknown` is neither proved valid nor proved an error.
    Unknown,
    Any,
    Never,
    None,
    LiteralString,
    Literal(Literal),
    /// An instance of a class, with one type argument for each type parameter. The argument for a
    /// TypeVarTuple is a `Tuple`, and the one for a ParamSpec is a `Callable`.
    Instance(ClassId, Vec<Type>),
    Tuple(Vec<Type>),
    /// `*tuple[T, ...]`, as an item of a `Tuple`.
    Repeated(Box<Type>),
    Union(Vec<Type>),
    /// `type[X]`.
    Subclass(Box<Type>),
    /// Exactly this class object. It has type arguments only if it is subscripted: `list[int]`.
    Class(ClassId, Option<Vec<Type>>),
    /// A callable with one signature, or with one for each overload.
    Callable(Rc<[Signature]>),
    Var(Var),
    /// `Self`, in the body of this class.
    SelfOf(ClassId),
    /// `P.args`.
    SpecArgs(Var),
    /// `P.kwargs`.
    SpecKwargs(Var),
    TypeGuard(Box<Type>),
    TypeIs(Box<Type>),
    /// An alias that is left unexpanded because it is recursive: the inner `J` of
    /// `type J = int | list[J]`.
    Alias(AliasId, Vec<Type>),
    /// The narrowest and the widest type that a reasonable checker may infer. An error must hold
    /// for the first, and validity for the second.
    Between(Box<Type>, Box<Type>),
    /// A type argument of a new object, which its context may widen: `[1]` can be a `list[object]`.
    Fresh(Box<Type>),
    /// The keys and values of a `{...}`, which may become a `dict` or a TypedDict.
    Display(Vec<(Type, Type)>),
}

impl Type {
    pub fn union(members: impl IntoIterator<Item = Self>) -> Self {
        Self::union_of(&members.into_iter().collect::<Vec<_>>())
    }

    fn union_of(members: &[Self]) -> Self {
        if members.iter().any(|ty| matches!(ty, Self::Between(..))) {
            let low = Self::union(members.iter().map(|ty| ty.low().clone()));
            return Self::between(low, Self::union(members.iter().map(|ty| ty.high().clone())));
        }
        let mut flat: Vec<Self> = Vec::new();
        for member in members.iter().flat_map(Self::members) {
            if *member == Self::Unknown || flat.len() > MAX_TYPE_SIZE {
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

    /// What a variable of this declared type may hold once it is assigned again. `Any` is assignable
    /// to everything, but ty and pyrefly narrow it to the value's type, which is not.
    pub fn after_assignment(self) -> Self {
        if self.has_any() {
            Self::Unknown
        } else {
            self.or_narrower()
        }
    }

    /// The range from an unknown narrower type up to this one, for a value that may be narrowed.
    pub fn or_narrower(self) -> Self {
        Self::between(Self::Unknown, self)
    }

    /// The narrowest type of a range, or else the type itself.
    pub fn low(&self) -> &Self {
        if let Self::Between(low, _) = self {
            low
        } else {
            self
        }
    }

    /// The widest type of a range, or else the type itself.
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

    /// The members of a union. Any other type is its own only member, and `Never` has none.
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

    /// Whether every checker infers exactly this type: no part of it is unknown, a range, or
    /// still open to its context.
    pub fn is_exact(&self) -> bool {
        !self.contains(&mut |ty| {
            matches!(
                ty,
                Self::Unknown | Self::Between(..) | Self::Fresh(_) | Self::Display(_)
            )
        })
    }

    pub fn mentions_self(&self) -> bool {
        self.contains(&mut |ty| matches!(ty, Self::SelfOf(_)))
    }

    /// Whether the expected type may still shape it, as it may `[]` or `{"a": 1}`.
    pub fn depends_on_context(&self) -> bool {
        self.contains(&mut |ty| matches!(ty, Self::Fresh(_) | Self::Display(_)))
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

    /// The number of its parts: 3 for `dict[str, int]`.
    pub fn size(&self) -> usize {
        let mut parts = 0;
        self.contains(&mut |_| {
            parts += 1;
            false
        });
        parts
    }

    /// `Unknown` in place of a type too large to work with.
    pub fn bounded(self) -> Self {
        if self.size() > MAX_TYPE_SIZE {
            Self::Unknown
        } else {
            self
        }
    }

    /// Rebuilds the type from the outside in. A part for which `replace` returns a type is
    /// replaced by it, and is not searched further.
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
}

impl Var {
    /// The type argument that says nothing about this variable. `filler` is `Any` or `Unknown`;
    /// a TypeVarTuple gets `*tuple[filler, ...]`, and a ParamSpec gets `...` or `Unknown`.
    pub fn filled_with(self, filler: &Type) -> Type {
        match self.kind {
            VarKind::Plain => filler.clone(),
            VarKind::Variadic => Type::repeated(filler.clone()),
            VarKind::Spec if *filler == Type::Any => Signature::gradual(Type::None).into(),
            VarKind::Spec => Type::Unknown,
        }
    }

    /// The variable in the form of a type argument, as `T`, `*Ts` and `P` are in `C[T, *Ts, P]`.
    pub fn as_argument(self) -> Type {
        match self.kind {
            VarKind::Plain => Type::Var(self),
            VarKind::Variadic => Type::Tuple(vec![Type::Var(self)]),
            VarKind::Spec => Signature::of_spec(self).into(),
        }
    }
}

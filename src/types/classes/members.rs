//! What a class has under each name: what its body declares, and what it inherits.

use ruff_python_ast::Expr;
use ruff_text_size::TextRange;

use crate::syntax::BindingKind;
use crate::types::definitions::functions::Function;
use crate::types::{
    Annotation, ClassId, ClassKind, Decorator, Definition, Literal, Qualifier, SemanticModel,
    Ternary, Type, constant,
};

#[derive(Debug, Clone, PartialEq)]
pub enum MemberKind {
    Method,
    ClassMethod,
    StaticMethod,
    /// A property, with the type that its setter takes if it has one.
    Property(Option<Type>),
    ClassVar,
    /// Annotated, in the body or through `self`.
    Declared,
    /// Assigned without an annotation.
    Inferred,
    /// It exists, and no more is known.
    Opaque,
}

#[derive(Debug, Clone)]
pub struct Member {
    pub owner: ClassId,
    pub kind: MemberKind,
    /// Written in terms of the owner's type parameters. A method is unbound: it still takes `self`.
    pub ty: Type,
    pub range: TextRange,
    pub is_final: bool,
    pub is_abstract: bool,
    /// The class object itself holds a value for it.
    pub has_value: bool,
}

impl Member {
    pub(in crate::types) fn new(
        owner: ClassId,
        kind: MemberKind,
        ty: Type,
        range: TextRange,
    ) -> Self {
        Self {
            owner,
            kind,
            ty,
            range,
            is_final: false,
            is_abstract: false,
            has_value: true,
        }
    }

    pub fn is_method(&self) -> bool {
        matches!(
            self.kind,
            MemberKind::Method | MemberKind::ClassMethod | MemberKind::StaticMethod
        )
    }
}

impl<'a> SemanticModel<'a> {
    /// The first definition along the class's ancestors.
    pub fn member(&self, class: ClassId, name: &str) -> Option<Member> {
        let mro = self.mro(class);
        let mut all = mro
            .ancestors()
            .filter_map(|ancestor| self.own_member(ancestor, name));
        let first = all.next()?;
        match (
            &first.kind,
            all.find(|above| above.kind != MemberKind::Inferred),
        ) {
            // Checkers differ on whether an inherited declaration or the new value decides.
            (MemberKind::Inferred, Some(above))
                if above.kind == MemberKind::Declared && !first.has_value =>
            {
                Some(above)
            }
            (MemberKind::Inferred, Some(_)) => Some(Member {
                kind: MemberKind::Opaque,
                ty: Type::Unknown,
                ..first
            }),
            _ => Some(first),
        }
    }

    /// A member that this class defines itself: in its body, by synthesis or through `self`.
    pub fn own_member(&self, class: ClassId, name: &str) -> Option<Member> {
        let work = || {
            self.body_member(class, name)
                .or_else(|| self.synthesized_member(class, name))
                .or_else(|| self.instance_member(class, name))
        };
        let opaque = || {
            Some(Member::new(
                class,
                MemberKind::Opaque,
                Type::Unknown,
                TextRange::default(),
            ))
        };
        self.memoized(&self.cache.members, (class, name.to_owned()), work)
            .unwrap_or_else(opaque)
    }

    /// The names that the class body binds.
    pub fn own_names(&self, class: ClassId) -> Vec<&'a str> {
        let body = self.class(class).body();
        body.map_or(Vec::new(), |body| {
            self.scopes_of(body)[body.scope]
                .symbols
                .keys()
                .copied()
                .collect()
        })
    }

    fn body_member(&self, class: ClassId, name: &str) -> Option<Member> {
        let body = self.class(class).body()?;
        let (&name, bindings) = self.scopes_of(body)[body.scope]
            .symbols
            .get_key_value(name)?;
        let first = bindings.first()?;
        let member = |kind, ty| Member::new(class, kind, ty, first.range);
        // Under an `if`, the class may or may not get the member.
        if bindings.iter().any(|binding| binding.is_conditional) {
            let is_abstract = self
                .function(body, name)
                .is_some_and(|it| self.is_abstract(&it, self.kind(class)));
            return Some(Member {
                is_abstract,
                ..member(MemberKind::Opaque, Type::Unknown)
            });
        }
        if self.is_enum_member(class, name) == Ternary::Yes {
            let ty = Type::Literal(Literal::Member(class, name.into()));
            return Some(Member {
                is_final: true,
                ..member(MemberKind::ClassVar, ty)
            });
        }
        if let Some(function) = self.function(body, name) {
            let (kind, ty) = self.method_type(&function);
            let is_abstract = self.is_abstract(&function, self.kind(class));
            return Some(Member {
                is_final: function.has(Decorator::Final),
                is_abstract,
                ..member(kind, ty)
            });
        }
        let may_be_member = self.is_enum(class) && !body.in_library && name != "_value_";
        Some(match (first.kind, bindings.len()) {
            (BindingKind::Annotated(assign), 1) if !may_be_member => {
                let annotation = self.annotation(body, &assign.annotation);
                let declared =
                    self.annotated_member(class, &annotation, assign.value.as_deref(), first.range);
                Member {
                    has_value: assign.value.is_some(),
                    ..declared
                }
            }
            (BindingKind::Assigned(value), 1)
                if !may_be_member
                    && self
                        .self_assignments(class)
                        .iter()
                        .all(|store| store.name != name) =>
            {
                match constant(value).filter(|ty| *ty != Type::None || name == "__hash__") {
                    Some(ty) => member(MemberKind::Inferred, self.inferred(&ty)),
                    None => member(MemberKind::Opaque, Type::Unknown),
                }
            }
            _ => member(MemberKind::Opaque, Type::Unknown),
        })
    }

    pub(in crate::types) fn annotated_member(
        &self,
        class: ClassId,
        annotation: &Annotation,
        value: Option<&Expr>,
        range: TextRange,
    ) -> Member {
        let kind = if annotation.has(Qualifier::ClassVar) {
            MemberKind::ClassVar
        } else {
            MemberKind::Declared
        };
        let implied = || value.and_then(constant).map(|ty| self.inferred(&ty));
        let ty = annotation
            .ty
            .clone()
            .or_else(implied)
            .filter(|_| !annotation.has(Qualifier::InitVar));
        Member {
            is_final: annotation.has(Qualifier::Final),
            ..Member::new(class, kind, ty.unwrap_or(Type::Unknown), range)
        }
    }

    fn method_type(&self, function: &Function<'a>) -> (MemberKind, Type) {
        let first = &function.definitions[0];
        if !first.has(Decorator::Property) {
            return match (self.function_type(function), first.receiver()) {
                (Type::Unknown, _) => (MemberKind::Opaque, Type::Unknown),
                (ty, Some(Decorator::Static)) => (MemberKind::StaticMethod, ty),
                (ty, Some(_)) => (MemberKind::ClassMethod, ty),
                (ty, None) => (MemberKind::Method, ty),
            };
        }
        let is_accessor =
            |each: &Definition<'a>| each.has(Decorator::Setter) || each.has(Decorator::Deleter);
        let getter = self.signature(first);
        let is_simple = matches!(&getter.parameters[..], [only] if only.ty == Type::Unknown)
            && first.receiver().is_none();
        if !function.is_plain() || !is_simple || !function.definitions[1..].iter().all(is_accessor)
        {
            return (MemberKind::Opaque, Type::Unknown);
        }
        let setter = function
            .definitions
            .iter()
            .find(|each| each.has(Decorator::Setter))
            .map(|each| self.signature(each));
        let is_overloaded = function.has(Decorator::Overload);
        let taken = setter.map(|setter| {
            if is_overloaded || setter.returns == Type::Never {
                return Type::Unknown;
            }
            setter
                .erased(&Type::Unknown)
                .parameters
                .get(1)
                .map_or(Type::Unknown, |value| value.ty.clone())
        });
        (
            MemberKind::Property(taken),
            getter.erased(&Type::Unknown).returns,
        )
    }

    /// Whether a class attribute of this type goes through `__get__` or `__set__`.
    pub fn is_descriptor(&self, ty: &Type) -> Ternary {
        Ternary::any(ty.members().iter().map(|member| {
            match member {
                Type::Instance(class, _) if self.mro(*class).is_open => Ternary::Unknown,
                Type::Instance(class, _) => ["__get__", "__set__"]
                    .iter()
                    .any(|name| self.member(*class, name).is_some())
                    .into(),
                _ => Ternary::No,
            }
        }))
    }

    /// An abstract member is replaced by a bare declaration, a slot or an attribute of the instance.
    /// Checkers and CPython differ on whether that implements it.
    pub(in crate::types) fn implements_without_value(&self, class: ClassId) -> bool {
        let mro = self.mro(class);
        let is_defined = |name: &str| {
            let first = mro.ancestors().find_map(|each| self.own_member(each, name));
            first.is_some_and(|it| it.has_value && self.own_names(it.owner).contains(&name))
        };
        mro.ancestors().skip(1).any(|above| {
            self.own_names(above).into_iter().any(|name| {
                self.own_member(above, name)
                    .is_some_and(|it| it.is_abstract)
                    && !is_defined(name)
            })
        })
    }

    /// The abstract methods that a class has not implemented, and protocol variables without a value.
    pub fn unimplemented(&self, class: ClassId) -> Vec<&'a str> {
        let mro = self.mro(class);
        let mut names: Vec<&str> = mro
            .ancestors()
            .skip(usize::from(mro.kind == ClassKind::Protocol))
            .flat_map(|each| self.own_names(each))
            .collect();
        names.sort_unstable();
        names.dedup();
        names.retain(|name| {
            let first = mro.ancestors().find_map(|each| self.own_member(each, name));
            first.is_some_and(|member| {
                let is_unset = member.kind == MemberKind::ClassVar
                    && !member.has_value
                    && self.kind(member.owner) == ClassKind::Protocol;
                member.is_abstract
                    || is_unset
                        && mro
                            .ancestors()
                            .filter(|each| self.own_member(*each, name).is_some())
                            .count()
                            == 1
            })
        });
        names
    }
}

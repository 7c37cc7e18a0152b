//! Reading an attribute of a value or of a class.

use crate::types::{
    Argument, ClassId, ClassKind, Field, Literal, Member, MemberKind, OperationResult, Parameter,
    SemanticModel, Signature, Ternary, Type, is_private,
};

impl SemanticModel<'_> {
    pub fn attribute(&self, receiver: &Type, name: &str) -> OperationResult {
        if is_private(name) {
            return OperationResult::UNKNOWN;
        }
        self.across(receiver, &|one| match one {
            Type::Var(var) if self.is_constrained(*var) => OperationResult {
                ty: Type::Unknown,
                ..self.attribute(&self.upper_bound(one), name)
            },
            Type::Var(_) => match self.upper_bound(one) {
                bound @ Type::Instance(..) => self.instance_attribute(&bound, one, name),
                _ => OperationResult::UNKNOWN,
            },
            Type::Class(..) | Type::Subclass(_) => self.class_attribute(one, name),
            _ => self.instance_attribute(one, one, name),
        })
    }

    /// Calls a method, as an operator does.
    pub fn call_method(&self, receiver: &Type, name: &str, arguments: &[Type]) -> OperationResult {
        let arguments: Vec<Argument> = arguments
            .iter()
            .cloned()
            .map(Argument::Positional)
            .collect();
        self.across(receiver, &|one| match one {
            Type::Class(..) | Type::Subclass(_) => OperationResult::UNKNOWN,
            _ => self
                .attribute(one, name)
                .then(|method| self.call(method, &arguments)),
        })
    }

    /// Whether every member of the class is known.
    pub fn has_only_known_members(&self, class: ClassId) -> bool {
        let mro = self.mro(class);
        let is_dynamic = |each| {
            let has_unknown_slots = || {
                self.library_name(each).is_empty()
                    && self.class(each).body().is_some_and(|body| {
                        !self
                            .scopes_of(body)
                            .bindings(body.scope, "__slots__")
                            .is_empty()
                    })
                    && self.slots(each).is_none()
            };
            self.is_decorated(each, "has_unlisted_members")
                || has_unknown_slots()
                || self.library_name(each).is_empty()
                    && ["__getattr__", "__getattribute__"]
                        .iter()
                        .any(|name| self.own_member(each, name).is_some())
        };
        !mro.is_open && mro.kind != ClassKind::TypedDict && !mro.ancestors().any(is_dynamic)
    }

    fn missing_attribute(&self, class: ClassId, receiver: &Type, name: &str) -> OperationResult {
        // A bare `type` means `type[Any]`.
        if !self.has_only_known_members(class) || self.library_name(class) == "type" {
            return OperationResult::UNKNOWN;
        }
        OperationResult::invalid(
            "missing-attribute",
            format!("`{}` has no attribute `{name}`", self.show(receiver)),
        )
    }

    /// The type `ty` of a member of `owner`, with the type arguments of `instance` substituted and
    /// `receiver` in place of `Self`.
    pub fn specialize_member(
        &self,
        ty: &Type,
        owner: ClassId,
        instance: &Type,
        receiver: &Type,
    ) -> Type {
        let arguments = self
            .arguments_for_ancestor(&self.settled(instance), owner)
            .unwrap_or_default();
        let receiver = match receiver {
            Type::Literal(_) => self.inferred(receiver),
            _ => self.settled(receiver),
        };
        ty.specialize(&self.substitution(owner, &arguments), Some(&receiver))
            .bounded()
    }

    pub(in crate::types) fn instance_attribute(
        &self,
        instance: &Type,
        receiver: &Type,
        name: &str,
    ) -> OperationResult {
        let Some((class, _)) = self.nominal(instance) else {
            return OperationResult::UNKNOWN;
        };
        let mro = self.mro(class);
        if mro.is_open || mro.kind == ClassKind::TypedDict {
            return OperationResult::UNKNOWN;
        }
        let Some(member) = self.member(class, name) else {
            // A metaclass may put the attribute into each class that it makes.
            let made = mro.metaclass.and_then(|meta| self.member(meta, name));
            return match made {
                Some(made) if !made.has_value && self.library_name(made.owner).is_empty() => {
                    OperationResult::UNKNOWN
                }
                _ => self.missing_attribute(class, receiver, name),
            };
        };
        // `__new__` is a static method, so its first argument decides what `Self` stands for.
        if name == "__new__" {
            return OperationResult::UNKNOWN;
        }
        let is_init_only = |fields: std::rc::Rc<[Field]>| {
            fields
                .iter()
                .any(|field| field.is_init_only && *field.name == *name)
        };
        if !member.has_value
            && self.fields(member.owner).is_some_and(is_init_only)
            && self
                .self_assignments(class)
                .iter()
                .all(|store| store.name != name)
        {
            return OperationResult::invalid(
                "dataclass-init-var",
                format!("`{name}` is an `InitVar`, not an attribute"),
            );
        }
        self.read_member(&member, instance, receiver)
    }

    /// The value of a member on an instance.
    pub fn read_member(
        &self,
        member: &Member,
        instance: &Type,
        receiver: &Type,
    ) -> OperationResult {
        let ty = self.specialize_member(&member.ty, member.owner, instance, receiver);
        match member.kind {
            MemberKind::Opaque => OperationResult::UNKNOWN,
            // In typeshed, many methods of `str` have an overload that returns `LiteralString` for
            // a literal receiver. `library.stub` leaves those out, so the result may be narrower.
            MemberKind::Method
                if *receiver == Type::LiteralString || receiver.as_text().is_some() =>
            {
                let narrowed = |each: &Signature| Signature {
                    returns: each.returns.clone().or_narrower(),
                    ..each.clone()
                };
                match &ty {
                    Type::Callable(all) => self.bind_method(
                        &Type::Callable(all.iter().map(narrowed).collect()),
                        receiver,
                    ),
                    _ => OperationResult::UNKNOWN,
                }
            }
            MemberKind::Method => self.bind_method(&ty, receiver),
            MemberKind::ClassMethod => self.bind_method(&ty, &self.widened(receiver).subclass()),
            MemberKind::StaticMethod | MemberKind::Property(_) => OperationResult::valid(ty),
            // Whether a callable in a class body is bound to the instance is not specified.
            _ if (member.has_value || member.kind == MemberKind::ClassVar)
                && member
                    .ty
                    .members()
                    .iter()
                    .any(|ty| matches!(ty, Type::Callable(_))) =>
            {
                OperationResult::UNKNOWN
            }
            _ if matches!(ty, Type::Literal(Literal::Member(..))) && member.is_final => {
                OperationResult::UNKNOWN
            }
            _ => match self.is_descriptor(&ty) {
                Ternary::No => OperationResult::valid(ty),
                Ternary::Yes if member.has_value && self.mro(member.owner).dataclass.is_none() => {
                    self.call_method(&ty, "__get__", &[receiver.clone(), receiver.subclass()])
                        .or_unknown()
                }
                _ => OperationResult::UNKNOWN,
            },
        }
    }

    /// The instance that a class object makes, with unknown arguments if it has none yet.
    pub fn instance_of(&self, class_object: &Type) -> Type {
        match class_object {
            Type::Class(class, Some(arguments)) => Type::Instance(*class, arguments.clone()),
            Type::Class(class, None) if self.library_name(*class) == "NoneType" => Type::None,
            Type::Class(class, None) => self.filled(*class, &Type::Unknown),
            Type::Subclass(instance) => (**instance).clone(),
            _ => Type::Unknown,
        }
    }

    fn class_attribute(&self, class_object: &Type, name: &str) -> OperationResult {
        let receiver = self.instance_of(class_object);
        let instance = self.upper_bound(&receiver);
        let Some((class, _)) = self.nominal(&instance) else {
            return OperationResult::UNKNOWN;
        };
        let mro = self.mro(class);
        // A protocol's metaclass derives from `ABCMeta`, which allows `Sized.register(C)`.
        let has_protocol = mro
            .ancestors()
            .any(|each| self.kind(each) == ClassKind::Protocol);
        let implied = self.builtin(if has_protocol { "ABCMeta" } else { "type" }, &[]);
        let on_metaclass = match (mro.metaclass, implied) {
            (Some(meta), _) | (None, Type::Instance(meta, _)) => {
                self.member(meta, name).is_some()
                    || !self.has_only_known_members(meta)
                    || self.mro(meta).metaclass.is_some()
            }
            _ => true,
        };
        if mro.is_open || matches!(mro.kind, ClassKind::TypedDict | ClassKind::NewType) {
            return OperationResult::UNKNOWN;
        }
        let Some(member) = self.member(class, name) else {
            let is_generic_machinery = matches!(
                name,
                "__parameters__"
                    | "__orig_bases__"
                    | "__class_getitem__"
                    | "__origin__"
                    | "__args__"
            );
            return if on_metaclass || is_generic_machinery || self.inherits_builtin(class, "type") {
                OperationResult::UNKNOWN
            } else {
                self.missing_attribute(class, class_object, name)
            };
        };
        // A data descriptor of the metaclass comes before the class's own member.
        let metaclass_member = mro.metaclass.and_then(|meta| self.member(meta, name));
        if metaclass_member
            .is_some_and(|it| !it.is_method() && self.library_name(it.owner).is_empty())
        {
            return OperationResult::UNKNOWN;
        }
        let ty = self.specialize_member(&member.ty, member.owner, &instance, &receiver);
        match member.kind {
            _ if member.is_abstract || mro.kind == ClassKind::Protocol => OperationResult::UNKNOWN,
            MemberKind::StaticMethod if name != "__new__" => OperationResult::valid(ty),
            MemberKind::ClassMethod => self.bind_method(&ty, class_object),
            MemberKind::Declared
                if matches!(class_object, Type::Class(..))
                    && !member.ty.variables().is_empty()
                    && self
                        .type_parameters(class)
                        .is_some_and(|own| !own.is_empty())
                    && !matches!(member.ty, Type::Callable(_)) =>
            {
                OperationResult::invalid(
                    "generic-attribute-on-class",
                    format!("the type of `{name}` depends on an instance's type arguments"),
                )
            }
            MemberKind::Method if !name.starts_with("__") => OperationResult::unproved(ty),
            MemberKind::ClassVar | MemberKind::Declared | MemberKind::Inferred
                if member.has_value
                    && self.is_descriptor(&ty) == Ternary::No
                    && self.fields(member.owner).is_none() =>
            {
                OperationResult::valid(ty)
            }
            _ => OperationResult::UNKNOWN,
        }
    }

    /// A method without its first parameter, keeping the overloads that accept the receiver.
    pub(in crate::types) fn bind_method(&self, method: &Type, receiver: &Type) -> OperationResult {
        let Type::Callable(overloads) = method else {
            return OperationResult::UNKNOWN;
        };
        let mut kept: Vec<Signature> = Vec::new();
        for overload in overloads.iter() {
            match self.bind_self(overload, receiver) {
                (Ternary::Yes, signature) => kept.push(signature),
                (Ternary::No, _) => {}
                (Ternary::Unknown, _) => return OperationResult::UNKNOWN,
            }
        }
        if kept.is_empty() {
            return OperationResult::invalid(
                "argument-type",
                format!(
                    "the method does not accept `{}` as its receiver",
                    self.show(receiver)
                ),
            );
        }
        OperationResult::valid(Type::Callable(kept.into()))
    }

    fn bind_self(&self, method: &Signature, receiver: &Type) -> (Ternary, Signature) {
        let mut signature = method.clone();
        if !signature
            .parameters
            .first()
            .is_some_and(Parameter::is_positional)
        {
            return (Ternary::Unknown, signature);
        }
        let wanted = signature.parameters.remove(0).ty;
        if wanted == Type::Unknown {
            return (Ternary::Yes, signature);
        }
        let mut asked = Signature::of_items(vec![wanted.clone()]);
        asked.own = wanted.variables();
        asked.own.retain(|var| method.own.contains(var));
        let pairs = [(wanted, receiver.clone())];
        let solution: Vec<_> = self
            .solve(&asked.own, &pairs)
            .into_iter()
            .map(|(var, ty)| {
                (
                    var,
                    if let Type::Fresh(ty) = ty {
                        self.inferred(&ty)
                    } else {
                        ty
                    },
                )
            })
            .collect();
        let answer = self
            .call_signature(&asked, &[Argument::Positional(receiver.clone())])
            .answer;
        (answer, signature.substitute(&solution))
    }
}

//! Calling a class.

use crate::types::{
    Argument, ClassId, ClassKind, Field, Member, MemberKind, OperationResult, Parameter, Passing,
    SemanticModel, Signature, Ternary, Type,
};

impl SemanticModel<'_> {
    pub(in crate::types) fn construct(
        &self,
        class_object: &Type,
        arguments: &[Argument],
    ) -> OperationResult {
        let instance_type = self.instance_of(class_object);
        let Type::Instance(class, _) = self.upper_bound(&instance_type) else {
            return OperationResult::UNKNOWN;
        };
        let mro = self.mro(class);
        if mro.is_open || self.inherits_builtin(class, "type") {
            return OperationResult::UNKNOWN;
        }
        if self.is_enum(class) {
            return if arguments.len() == 1 {
                OperationResult::unproved(instance_type)
            } else {
                OperationResult::UNKNOWN
            };
        }
        // Calling a `NewType` makes no new object, so its base may be abstract.
        let missing = if mro.kind == ClassKind::NewType {
            Vec::new()
        } else {
            self.unimplemented(class)
        };
        if let Type::Class(..) = class_object {
            let name = self.class(class).name;
            if mro.kind == ClassKind::Protocol {
                return OperationResult::invalid(
                    "protocol-instantiation",
                    format!("the protocol `{name}` cannot be instantiated"),
                );
            }
            let is_enforced = mro
                .metaclass
                .is_some_and(|meta| self.inherits_builtin(meta, "ABCMeta"))
                || mro
                    .ancestors()
                    .any(|each| self.kind(each) == ClassKind::Protocol);
            // A method with a decorator that is not understood may no longer be abstract.
            let is_understood = |name: &&&str| {
                (self.member(class, name)).is_some_and(|it| it.kind != MemberKind::Opaque)
            };
            if let (Some(first), true, None) = (
                missing.iter().find(is_understood),
                is_enforced,
                self.member_not_from_object(class, "__new__"),
            ) {
                return OperationResult::invalid(
                    "abstract-instantiation",
                    format!("`{name}` leaves `{first}` abstract"),
                );
            }
        }
        if let Some(replaced) = self.non_instance_constructor(class_object, class) {
            return self.call(&replaced, arguments);
        }
        let Some(steps) = self.constructor_steps(class_object) else {
            return OperationResult::UNKNOWN;
        };
        let mut outcome = OperationResult::valid(instance_type.clone());
        for step in &steps {
            outcome = outcome.then(|_| self.call(step, arguments));
        }
        // `__new__` and `__init__` may solve the class's type variables differently.
        let is_unsure = steps.len() > 1 && !instance_type.is_exact();
        if is_unsure && outcome.answer != Ternary::No {
            return OperationResult::unproved(instance_type);
        }
        let has_unset = mro.ancestors().any(|each| {
            self.kind(each) == ClassKind::Protocol
                && self.own_names(each).iter().any(|name| {
                    self.member(class, name).is_some_and(|member| {
                        member.owner == each && self.library_name(each).is_empty()
                    })
                })
        });
        // An unknown decorator, such as `@abstractproperty`, may make a method abstract.
        let is_decorated = |owner: ClassId| {
            let body = self.class(owner).body().filter(|body| !body.in_library);
            let function = |name| self.function(body?, name);
            self.own_names(owner)
                .into_iter()
                .filter_map(function)
                .any(|it| !it.is_plain())
        };
        let may_be_abstract = mro.metaclass.is_some() && mro.ancestors().any(is_decorated);
        if may_be_abstract
            || !missing.is_empty()
            || has_unset
            || self.implements_without_value(class)
        {
            outcome.answer = outcome.answer.and_unknown();
        }
        outcome
    }

    /// What a call of `callee` passes its arguments to, in order. Each comes with the method's name
    /// where a class has more than one way to be constructed. Empty if that is not understood.
    pub fn called(&self, callee: &Type) -> Vec<(Option<&'static str>, Type)> {
        if !matches!(callee, Type::Class(..) | Type::Subclass(_)) {
            return vec![(None, self.as_callable(callee))];
        }
        let Type::Instance(class, _) = self.upper_bound(&self.instance_of(callee)) else {
            return Vec::new();
        };
        if let Some(replaced) = self.non_instance_constructor(callee, class) {
            let call = (self.mro(class).metaclass).and_then(|meta| self.member(meta, "__call__"));
            let is_own = call.is_some_and(|it| self.library_name(it.owner).is_empty());
            return vec![(Some(if is_own { "__call__" } else { "__new__" }), replaced)];
        }
        let steps = self.constructor_steps(callee).unwrap_or_default();
        let names = ["__new__", "__init__"].map(|name| (steps.len() > 1).then_some(name));
        names.into_iter().zip(steps).collect()
    }

    /// The metaclass's `__call__`, or else `__new__`, if it returns something other than an instance.
    fn non_instance_constructor(&self, class_object: &Type, class: ClassId) -> Option<Type> {
        let call = self
            .mro(class)
            .metaclass
            .and_then(|meta| self.member(meta, "__call__"));
        let constructor = call
            .filter(|call| self.library_name(call.owner).is_empty())
            .or_else(|| self.member_not_from_object(class, "__new__"))?;
        let Type::Callable(overloads) = &constructor.ty else {
            return None;
        };
        let [only] = &**overloads else { return None };
        let is_plain = only.parameters.first()?.ty == Type::Unknown
            && !constructor
                .ty
                .contains(&mut |part| matches!(part, Type::Var(_) | Type::SelfOf(_)));
        let returns_other_type =
            self.is_assignable(&only.returns, &self.filled(class, &Type::Any)) == Ternary::No;
        (is_plain && returns_other_type && !only.returns.has_any())
            .then(|| self.bind_method(&constructor.ty, class_object).ty)
    }

    /// The class as a `Callable`. `Unknown` if it has both `__new__` and `__init__`, or is special.
    pub(in crate::types) fn constructor_type(&self, class_object: &Type) -> Type {
        let Type::Class(class, _) = *class_object else {
            return Type::Unknown;
        };
        let is_usual = !self.is_enum(class)
            && self.kind(class) != ClassKind::Protocol
            && self.unimplemented(class).is_empty();
        match self
            .constructor_steps(class_object)
            .filter(|_| is_usual && self.library_name(class).is_empty())
            .as_deref()
        {
            Some([only]) => only.clone(),
            _ => Type::Unknown,
        }
    }

    /// A method that does not come from `object`.
    fn member_not_from_object(&self, class: ClassId, name: &str) -> Option<Member> {
        self.member(class, name)
            .filter(|member| self.library_name(member.owner) != "object")
    }

    /// The callables that a call of the class passes its arguments to, in order: usually `__new__`
    /// and `__init__`, bound and made to return the instance. `None` if they are not understood.
    fn constructor_steps(&self, class_object: &Type) -> Option<Vec<Type>> {
        let (instance_type, open) = match class_object {
            Type::Class(class, None) => (
                Type::Instance(*class, self.own_arguments(*class)),
                self.type_parameters(*class)?.to_vec(),
            ),
            _ => (self.instance_of(class_object), Vec::new()),
        };
        let instance = self.upper_bound(&instance_type);
        let Type::Instance(class, _) = instance else {
            return None;
        };
        let mro = self.mro(class);
        let has_call = |meta| {
            self.inherits_builtin(meta, "EnumMeta")
                || self
                    .member(meta, "__call__")
                    .is_some_and(|call| self.library_name(call.owner) != "type")
        };
        if mro.is_open || mro.metaclass.is_some_and(has_call) || self.library_name(class) == "tuple"
        {
            return None;
        }
        let finish = |signature: Signature| Signature {
            returns: instance_type.clone(),
            own: [signature.own.clone(), open.clone()].concat(),
            ..signature
        };
        let only = |parameters| Some(vec![finish(Signature::new(parameters, Type::None)).into()]);
        if mro.kind == ClassKind::NewType {
            return only(vec![Parameter::new(
                "",
                Passing::Positional,
                mro.bases.first()?.clone(),
            )]);
        }
        if let Some(shape) = self.shape(&instance) {
            let mut keywords: Vec<_> = shape
                .items
                .iter()
                .map(|item| item.parameter(Passing::Keyword))
                .collect();
            keywords.extend(
                shape
                    .extra
                    .iter()
                    .filter(|extra| extra.ty != Type::Never)
                    .map(|extra| extra.parameter(Passing::Kwargs)),
            );
            let whole = vec![Parameter::new("", Passing::Positional, Type::Unknown)];
            let copy = Signature {
                parameters: whole,
                ..Signature::unknown(Type::None)
            };
            return Some(vec![Type::Callable(
                [Signature::new(keywords, Type::None), copy]
                    .map(finish)
                    .into(),
            )]);
        }
        if let Some(named) = mro
            .ancestors()
            .find(|each| self.kind(*each) == ClassKind::NamedTuple)
        {
            let is_replaced = mro
                .ancestors()
                .take_while(|each| *each != named)
                .any(|each| {
                    ["__new__", "__init__"]
                        .iter()
                        .any(|name| self.own_member(each, name).is_some())
                });
            let seen = |field: &Field| Parameter {
                ty: self.specialize_member(&field.ty, named, &instance, &instance_type),
                ..field.parameter(Passing::Either)
            };
            return only(
                self.fields(named)
                    .filter(|_| !is_replaced)?
                    .iter()
                    .map(seen)
                    .collect(),
            );
        }
        let steps = self.new_and_init(class, &instance_type, &finish)?;
        if steps.is_empty() {
            only(Vec::new())
                .filter(|_| self.has_only_known_members(class) && mro.kind == ClassKind::Plain)
        } else {
            Some(steps)
        }
    }

    /// The `__new__` and `__init__` that the class or a base defines.
    fn new_and_init(
        &self,
        class: ClassId,
        instance_type: &Type,
        finish: &dyn Fn(Signature) -> Signature,
    ) -> Option<Vec<Type>> {
        let instance = self.upper_bound(instance_type);
        let mut steps = Vec::new();
        for name in ["__new__", "__init__"] {
            let Some(member) = self.member_not_from_object(class, name) else {
                continue;
            };
            let Type::Callable(overloads) =
                self.specialize_member(&member.ty, member.owner, &instance, instance_type)
            else {
                return None;
            };
            let step = |overload: &Signature| {
                let mut signature = overload.clone();
                let first = signature
                    .parameters
                    .first()
                    .filter(|first| first.is_positional())?;
                let makes_instance =
                    member.kind == MemberKind::Method || signature.returns == *instance_type;
                (first.ty == Type::Unknown && makes_instance).then_some(())?;
                signature.parameters.remove(0);
                Some(finish(signature))
            };
            steps.push(Type::Callable(
                overloads.iter().map(step).collect::<Option<_>>()?,
            ));
        }
        Some(steps)
    }
}

//! Calling a class.

use crate::types::classes::members::MemberKind;
use crate::types::classes::mro::ClassKind;
use crate::types::operations::calls::Argument;
use crate::types::operations::operation_result::OperationResult;
use crate::types::representation::signature::{Parameter, Passing, Signature};
use crate::types::representation::ty::{ClassId, Ternary, Type};
use crate::types::semantic_model::SemanticModel;

impl SemanticModel<'_> {
    pub(in crate::types) fn construct(
        &self,
        class_object: &Type,
        arguments: &[Argument],
    ) -> OperationResult {
        let made = self.instance_of(class_object);
        let Type::Instance(class, _) = self.upper_bound(&made) else {
            return OperationResult::UNKNOWN;
        };
        let mro = self.mro(class);
        if mro.is_open || self.derives(class, "type") {
            return OperationResult::UNKNOWN;
        }
        if self.is_enum(class) {
            return if arguments.len() == 1 {
                OperationResult::unproved(made)
            } else {
                OperationResult::UNKNOWN
            };
        }
        let missing = self.unimplemented(class);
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
                .is_some_and(|meta| self.derives(meta, "ABCMeta"))
                || mro
                    .ancestors()
                    .any(|each| self.kind(each) == ClassKind::Protocol);
            // An unknown decorator may give something that is not abstract.
            let is_understood = |name: &&&str| {
                (self.member(class, name)).is_some_and(|it| it.kind != MemberKind::Opaque)
            };
            if let (Some(first), true, None) = (
                missing.iter().find(is_understood),
                is_enforced,
                self.custom(class, "__new__"),
            ) {
                return OperationResult::invalid(
                    "abstract-instantiation",
                    format!("`{name}` leaves `{first}` abstract"),
                );
            }
        }
        if let Some(replaced) = self.foreign_maker(class_object, class) {
            return self.call(&replaced, arguments);
        }
        let Some(steps) = self.construction(class_object) else {
            return OperationResult::UNKNOWN;
        };
        let mut outcome = OperationResult::valid(made.clone());
        for step in &steps {
            outcome = outcome.then(|_| self.call(step, arguments));
        }
        // Each step may solve the class's variables in its own way.
        let is_unsure = steps.len() > 1 && !made.is_exact();
        if is_unsure && outcome.answer != Ternary::No {
            return OperationResult::unproved(made);
        }
        let has_unset = mro.ancestors().any(|each| {
            self.kind(each) == ClassKind::Protocol
                && self.own_names(each).iter().any(|name| {
                    self.member(class, name).is_some_and(|member| {
                        member.owner == each && self.library_name(each).is_empty()
                    })
                })
        });
        if !missing.is_empty() || has_unset || self.implements_without_value(class) {
            outcome.answer = outcome.answer.and_unknown();
        }
        outcome
    }

    /// The metaclass's `__call__`, or else `__new__`, if it returns something other than an instance.
    fn foreign_maker(&self, class_object: &Type, class: ClassId) -> Option<Type> {
        let call = self
            .mro(class)
            .metaclass
            .and_then(|meta| self.member(meta, "__call__"));
        let maker = call
            .filter(|call| self.library_name(call.owner).is_empty())
            .or_else(|| self.custom(class, "__new__"))?;
        let Type::Callable(overloads) = &maker.ty else {
            return None;
        };
        let [only] = &**overloads else { return None };
        let is_plain = only.parameters.first()?.ty == Type::Unknown
            && !maker
                .ty
                .contains(&mut |part| matches!(part, Type::Var(_) | Type::SelfOf(_)));
        let is_foreign =
            self.is_assignable(&only.returns, &self.filled(class, &Type::Any)) == Ternary::No;
        (is_plain && is_foreign && !only.returns.has_any())
            .then(|| self.bound_to(&maker.ty, class_object).ty)
    }

    /// A class as a callable, where one method decides what it takes.
    pub(in crate::types) fn constructor_type(&self, class_object: &Type) -> Type {
        let Type::Class(class, _) = *class_object else {
            return Type::Unknown;
        };
        let is_usual = !self.is_enum(class)
            && self.kind(class) != ClassKind::Protocol
            && self.unimplemented(class).is_empty();
        match self
            .construction(class_object)
            .filter(|_| is_usual && self.library_name(class).is_empty())
            .as_deref()
        {
            Some([only]) => only.clone(),
            _ => Type::Unknown,
        }
    }

    /// A method that does not come from `object`.
    fn custom(&self, class: ClassId, name: &str) -> Option<crate::types::Member> {
        self.member(class, name)
            .filter(|member| self.library_name(member.owner) != "object")
    }

    /// The callables that the arguments go to, each returning the instance.
    fn construction(&self, class_object: &Type) -> Option<Vec<Type>> {
        let (made, open) = match class_object {
            Type::Class(class, None) => (
                Type::Instance(*class, self.own_arguments(*class)),
                self.parameters(*class)?.to_vec(),
            ),
            _ => (self.instance_of(class_object), Vec::new()),
        };
        let instance = self.upper_bound(&made);
        let Type::Instance(class, _) = instance else {
            return None;
        };
        let mro = self.mro(class);
        let has_call = |meta| {
            self.member(meta, "__call__")
                .is_some_and(|call| self.library_name(call.owner) != "type")
        };
        if mro.is_open || mro.metaclass.is_some_and(has_call) || self.library_name(class) == "tuple"
        {
            return None;
        }
        let finish = |signature: Signature| Signature {
            returns: made.clone(),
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
            let seen = |field: &crate::types::Field| Parameter {
                ty: self.seen_from(&field.ty, named, &instance, &made),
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
        let steps = self.written_steps(class, &made, &finish)?;
        if steps.is_empty() {
            only(Vec::new()).filter(|_| self.is_closed(class) && mro.kind == ClassKind::Plain)
        } else {
            Some(steps)
        }
    }

    /// The `__new__` and `__init__` that the class or a base defines.
    fn written_steps(
        &self,
        class: ClassId,
        made: &Type,
        finish: &dyn Fn(Signature) -> Signature,
    ) -> Option<Vec<Type>> {
        let instance = self.upper_bound(made);
        let mut steps = Vec::new();
        for name in ["__new__", "__init__"] {
            let Some(member) = self.custom(class, name) else {
                continue;
            };
            let Type::Callable(overloads) =
                self.seen_from(&member.ty, member.owner, &instance, made)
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
                    member.kind == MemberKind::Method || signature.returns == *made;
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

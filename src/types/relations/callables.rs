//! Assignability by structure: protocols and callables.

use crate::types::classes::members::{Member, MemberKind};
use crate::types::classes::mro::ClassKind;
use crate::types::relations::nominal::element;
use crate::types::representation::signature::{Parameter, Passing, Rest, Signature};
use crate::types::representation::ty::{ClassId, Ternary, Type};
use crate::types::semantic_model::SemanticModel;

/// Names in a protocol's body that are not part of its interface.
const NOT_MEMBERS: [&str; 7] = [
    "__slots__",
    "__init__",
    "__new__",
    "__doc__",
    "__class_getitem__",
    "__init_subclass__",
    "__match_args__",
];

impl<'a> SemanticModel<'a> {
    pub fn protocol_members(&self, protocol: ClassId) -> Vec<&'a str> {
        let mro = self.mro(protocol);
        let parts = mro
            .ancestors()
            .filter(|each| self.kind(*each) == ClassKind::Protocol);
        parts
            .flat_map(|each| self.own_names(each))
            .filter(|name| !NOT_MEMBERS.contains(name))
            .collect()
    }

    pub(in crate::types) fn satisfies(&self, from: &Type, protocol: &Type) -> Ternary {
        let Type::Instance(class, _) = protocol else {
            return Ternary::Unknown;
        };
        let each = |name: &str| match self.member(*class, name) {
            Some(wanted) => self.provides(from, protocol, name, &wanted),
            None => Ternary::Unknown,
        };
        self.assuming(from, protocol, || {
            Ternary::all(self.protocol_members(*class).into_iter().map(each))
        })
    }

    fn provides(&self, from: &Type, protocol: &Type, name: &str, wanted: &Member) -> Ternary {
        let receiver = self.widened(from);
        let seen = |ty: &Type| self.seen_from(ty, wanted.owner, protocol, &receiver);
        let expected = match wanted.kind {
            MemberKind::Method | MemberKind::ClassMethod => {
                self.read_member(wanted, protocol, &receiver).ty
            }
            _ => seen(&wanted.ty),
        };
        let Some((class, _)) = self.nominal(from) else {
            return match from {
                _ if name == "__call__" => self.is_assignable(from, &expected),
                Type::Callable(_) if !name.starts_with("__") => Ternary::No,
                _ => Ternary::Unknown,
            };
        };
        let Some(given) = self
            .member(class, name)
            .filter(|_| !self.mro(class).is_open)
        else {
            return Ternary::from(!self.is_closed(class) || self.derives(class, "type"))
                .and_unknown();
        };
        let actual = self.instance_attribute(from, from, name).ty;
        let mut readable = self.is_assignable(&actual, &expected);
        if !from.is_exact()
            || wanted
                .ty
                .contains(&mut |part| matches!(part, Type::SelfOf(_)))
                && given.is_method()
                && readable == Ternary::Yes
        {
            readable = readable.and_unknown();
        }
        // Defining `__eq__` alone takes away the inherited `__hash__`.
        let equality = self.member(class, "__eq__").map(|method| method.owner);
        let loses_hash = equality
            .is_some_and(|owner| owner != given.owner && self.library_name(owner).is_empty());
        // A protocol or an abstract class of the library also stands for values that have none.
        let may_lack_hash = self.library_name(given.owner) == "object"
            && (self.kind(class) == ClassKind::Protocol || !self.library_name(class).is_empty());
        if name == "__hash__" && (loses_hash || may_lack_hash) {
            return readable.and_unknown();
        }
        let written = match &wanted.kind {
            MemberKind::Declared | MemberKind::ClassVar if !wanted.is_final => expected,
            MemberKind::Property(Some(taken)) => seen(taken),
            MemberKind::Method if given.kind == MemberKind::Method => return readable,
            MemberKind::Property(None) if !given.is_method() => return readable,
            _ if wanted.kind == given.kind => return readable,
            _ => return readable.and_unknown(),
        };
        let writable = match &given.kind {
            _ if given.is_final || self.is_frozen(given.owner, name) => Ternary::No,
            MemberKind::Property(None) => Ternary::No,
            MemberKind::Property(Some(taken)) => {
                self.is_assignable(&written, &self.seen_from(taken, given.owner, from, from))
            }
            MemberKind::ClassVar if wanted.kind != MemberKind::ClassVar => Ternary::No,
            MemberKind::Declared | MemberKind::Inferred if wanted.kind == MemberKind::ClassVar => {
                Ternary::from(given.has_value).and_unknown()
            }
            MemberKind::Declared | MemberKind::ClassVar
                if self.is_descriptor(&given.ty) == Ternary::No =>
            {
                self.is_assignable(&written, &actual)
            }
            MemberKind::Inferred if actual == written => Ternary::Yes,
            _ => Ternary::Unknown,
        };
        readable.min(writable)
    }

    /// Whether `name` is a field of a named tuple or a frozen dataclass.
    pub fn is_frozen(&self, owner: ClassId, name: &str) -> bool {
        let mro = self.mro(owner);
        let is_immutable = mro.kind == ClassKind::NamedTuple
            || mro
                .dataclass
                .as_ref()
                .is_some_and(|options| options.has("frozen"));
        is_immutable
            && self
                .fields(owner)
                .is_some_and(|fields| fields.iter().any(|field| *field.name == *name))
    }

    /// What calling a value looks like; `Never` if it cannot be called.
    pub(in crate::types) fn as_callable(&self, ty: &Type) -> Type {
        match ty {
            Type::Callable(_) => ty.clone(),
            Type::Class(..) => self.constructor_type(ty),
            Type::Subclass(_) => Type::Unknown,
            _ => match self.attribute(ty, "__call__") {
                found if found.answer == Ternary::No => Type::Never,
                found if matches!(found.ty, Type::Callable(_)) => found.ty,
                _ => Type::Unknown,
            },
        }
    }

    pub(in crate::types) fn relate_to_callable(
        &self,
        from: &Type,
        wanted: &[Signature],
    ) -> Ternary {
        let given = match self.as_callable(from) {
            Type::Callable(given) => given,
            Type::Never => return Ternary::No,
            _ => return Ternary::Unknown,
        };
        Ternary::all(wanted.iter().map(|wanted| {
            let answer = Ternary::any(given.iter().map(|given| self.signature_fits(given, wanted)));
            // Several overloads together may cover a union that none covers alone.
            let splits = given.len() > 1
                && wanted
                    .parameters
                    .iter()
                    .any(|each| self.cases(&each.ty).is_some());
            if splits { answer.or_unknown() } else { answer }
        }))
    }

    pub fn signature_fits(&self, given: &Signature, wanted: &Signature) -> Ternary {
        if given.own.is_empty() {
            return self
                .parameters_fit(given, wanted)
                .min(self.is_assignable(&given.returns, &wanted.returns));
        }
        let pairs: Vec<_> = given
            .positional()
            .zip(wanted.positional())
            .map(|(a, b)| (a.ty.clone(), b.ty.clone()))
            .collect();
        let plain = |(var, ty)| {
            (
                var,
                if let Type::Fresh(inner) = ty {
                    *inner
                } else {
                    ty
                },
            )
        };
        let solution: Vec<_> = self
            .solve(&given.own, &pairs)
            .into_iter()
            .map(plain)
            .collect();
        let limits = Ternary::all(
            solution
                .iter()
                .map(|(var, ty)| self.is_within_limits(ty, *var)),
        );
        match limits.min(self.signature_fits(&given.substitute(&solution), wanted)) {
            Ternary::Yes => Ternary::Yes,
            _ => self
                .signature_fits(&given.erased(&Type::Unknown), wanted)
                .and_unknown(),
        }
    }

    /// Whether `given` accepts every call that `wanted` does.
    pub fn parameters_fit(&self, given: &Signature, wanted: &Signature) -> Ternary {
        let is_loose =
            |signature: &Signature| matches!(signature.rest, Rest::Anything | Rest::Unknown);
        if let Some(answer) = self.variadics_fit(given, wanted) {
            return answer;
        }
        let takes = |wanted: &Type, given: Option<Type>, is_loose: bool| {
            given.map_or(is_loose.into(), |given| self.is_assignable(wanted, &given))
        };
        let spare = |signature: &Signature, passing| {
            signature.find(passing).map(|each| match &each.ty {
                Type::Tuple(items) if passing == Passing::Args => element(items),
                other => other.clone(),
            })
        };
        let (args, kwargs) = (
            || spare(given, Passing::Args),
            || spare(given, Passing::Kwargs),
        );
        let mut answer = rests_fit(given, wanted);
        let mut unmatched: Vec<&Parameter> = given
            .parameters
            .iter()
            .filter(|each| each.is_positional() || each.is_named())
            .collect();
        for parameter in &wanted.parameters {
            let found = match parameter.passing {
                Passing::Positional | Passing::Either => {
                    unmatched.iter().position(|each| each.is_positional())
                }
                Passing::Keyword => unmatched
                    .iter()
                    .position(|each| each.is_named() && each.name == parameter.name),
                Passing::Args | Passing::Kwargs => continue,
            };
            let ty = &parameter.ty;
            if found.is_some_and(|at| may_be_given_twice(unmatched[at], parameter, wanted)) {
                answer = answer.and_unknown();
            }
            answer = answer.min(
                match (found.map(|at| unmatched.remove(at)), parameter.passing) {
                    (Some(each), passing) => {
                        let is_renamed = passing == Passing::Either
                            && (each.passing != passing || each.name != parameter.name);
                        let name = if is_renamed {
                            Ternary::from(kwargs().is_some() || is_loose(given)).and_unknown()
                        } else {
                            Ternary::Yes
                        };
                        self.is_assignable(ty, &each.ty)
                            .min(name)
                            .min((each.has_default || !parameter.has_default).into())
                    }
                    (None, Passing::Positional) => takes(ty, args(), is_loose(given)),
                    (None, Passing::Keyword) => takes(ty, kwargs(), is_loose(given)),
                    (None, _) if given.named(&parameter.name).is_some() => {
                        takes(ty, args(), is_loose(given)).and_unknown()
                    }
                    (None, _) => {
                        takes(ty, args(), is_loose(given)).min(takes(ty, kwargs(), is_loose(given)))
                    }
                },
            );
        }
        for (passing, own) in [(Passing::Args, args()), (Passing::Kwargs, kwargs())] {
            if let Some(ty) = spare(wanted, passing) {
                let reached = unmatched.iter().filter(|each| {
                    if passing == Passing::Args {
                        each.is_positional()
                    } else {
                        each.is_named()
                    }
                });
                if passing == Passing::Args
                    && unmatched.iter().any(|each| each.passing == Passing::Either)
                {
                    answer = answer.and_unknown();
                }
                answer = answer
                    .min(takes(&ty, own, is_loose(given)))
                    .min(Ternary::all(
                        reached.map(|each| self.is_assignable(&ty, &each.ty)),
                    ));
            }
        }
        let is_gradual =
            spare(wanted, Passing::Args).is_some_and(|ty| matches!(ty, Type::Any | Type::Unknown));
        answer = answer
            .min((is_loose(wanted) || unmatched.iter().all(|each| !each.is_required())).into());
        if is_gradual {
            answer.or_unknown()
        } else {
            answer
        }
    }

    /// Decides where either `*args` is more than one repeated type.
    fn variadics_fit(&self, given: &Signature, wanted: &Signature) -> Option<Ternary> {
        let is_irregular = |signature: &Signature| {
            signature.find(Passing::Args).is_some_and(|args| !matches!(&args.ty, Type::Tuple(items) if matches!(items[..], [Type::Repeated(_)])))
        };
        if is_irregular(given) || is_irregular(wanted) {
            let is_plain = |each: &Signature| {
                each.rest == Rest::Nothing
                    && each.parameters.iter().all(|p| {
                        !p.has_default && !matches!(p.passing, Passing::Keyword | Passing::Kwargs)
                    })
            };
            let is_comparable =
                is_plain(given) && is_plain(wanted) && wanted.find(Passing::Either).is_none();
            return Some(if is_comparable {
                self.items_fit(&wanted.items(), &given.items())
            } else {
                Ternary::Unknown
            });
        }
        None
    }
}

/// A call of `wanted` may fill `own`, which stands for its `parameter`, by position and by name.
fn may_be_given_twice(own: &Parameter, parameter: &Parameter, wanted: &Signature) -> bool {
    own.passing == Passing::Either
        && match parameter.passing {
            Passing::Positional => {
                wanted.find(Passing::Kwargs).is_some() || wanted.named(&own.name).is_some()
            }
            Passing::Keyword => wanted.find(Passing::Args).is_some(),
            _ => false,
        }
}

/// Compares what follows the listed parameters: `...`, a ParamSpec or nothing.
fn rests_fit(given: &Signature, wanted: &Signature) -> Ternary {
    match (given.rest, wanted.rest) {
        (Rest::Unknown, _) | (_, Rest::Unknown) => Ternary::Unknown,
        (Rest::Anything, _) | (_, Rest::Anything) => Ternary::Yes,
        (Rest::Nothing, Rest::Spec(_)) if given.find(Passing::Args).is_some() => Ternary::Unknown,
        (left, right) => (left == right).into(),
    }
}

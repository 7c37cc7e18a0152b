//! Whether one callable accepts every call that another does, and returns what it returns.

use crate::types::{Parameter, Passing, Rest, SemanticModel, Signature, Ternary, Type, element};

impl SemanticModel<'_> {
    /// The signatures with which a value can be called, as a `Callable`. `Never` if it cannot be
    /// called, and `Unknown` if that is not known.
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
                .map(|(var, ty)| self.meets_bound_or_constraints(ty, *var)),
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
        let variadic_type = |signature: &Signature, passing| {
            signature.find(passing).map(|each| match &each.ty {
                Type::Tuple(items) if passing == Passing::Args => element(items),
                other => other.clone(),
            })
        };
        let (args, kwargs) = (
            || variadic_type(given, Passing::Args),
            || variadic_type(given, Passing::Kwargs),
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
            if let Some(ty) = variadic_type(wanted, passing) {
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
        let is_gradual = variadic_type(wanted, Passing::Args)
            .is_some_and(|ty| matches!(ty, Type::Any | Type::Unknown));
        answer = answer
            .min((is_loose(wanted) || unmatched.iter().all(|each| !each.is_required())).into());
        if is_gradual {
            answer.or_unknown()
        } else {
            answer
        }
    }

    /// Compares signatures of which one has `*args: *Ts` or `*args: *tuple[*Ts, int]`, as tuples
    /// of their positional parameters. `None` if neither has such an `*args`.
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

/// Whether a call that `wanted` allows could pass `own` both by position and by keyword. `own` is
/// the parameter that was matched with `wanted`'s `parameter`. Checkers differ on such a pair.
///
/// ```python
/// def wanted(a: int, /, **kwargs: int): ...
/// def given(x: int, **kwargs: int): ...  # fails on (1, x=2)
/// ```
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

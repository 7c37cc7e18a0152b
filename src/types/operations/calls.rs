//! Calls: matching arguments to parameters, and choosing among overloads.

use std::rc::Rc;

use crate::types::operations::operation_result::OperationResult;
use crate::types::representation::signature::{Passing, Rest, Signature};
use crate::types::representation::ty::{Ternary, Type, Var};
use crate::types::semantic_model::SemanticModel;

/// The most argument lists or solutions that one call may be tried with.
const MAX_CASES: usize = 64;

#[derive(Debug, Clone)]
pub enum Argument {
    /// May be variadic, for an unpacked tuple.
    Positional(Type),
    Keyword(Rc<str>, Type),
    /// `*x`, of unknown length.
    Star(Type),
    /// `**x`, with unknown keys.
    DoubleStar(Type),
}

impl Argument {
    fn ty(&mut self) -> &mut Type {
        let (Self::Positional(ty) | Self::Keyword(_, ty) | Self::Star(ty) | Self::DoubleStar(ty)) =
            self;
        ty
    }
}

struct Matched {
    /// A parameter's type, and its argument's.
    pairs: Vec<(Type, Type)>,
    /// Every argument and parameter is accounted for.
    is_certain: bool,
}

impl SemanticModel<'_> {
    pub fn call(&self, callee: &Type, arguments: &[Argument]) -> OperationResult {
        let outcome = self.across(callee, &|one| match one {
            Type::Class(..) | Type::Subclass(_) => self.construct(one, arguments),
            Type::Callable(overloads) => self.choose(overloads, arguments),
            _ => match self.attribute(one, "__call__") {
                found if found.answer == Ternary::No => OperationResult::invalid(
                    "not-callable",
                    format!("`{}` is not callable", self.show(one)),
                ),
                found => found.then(|method| self.call(method, arguments)),
            },
        });
        OperationResult {
            ty: outcome.ty.bounded(),
            ..outcome
        }
    }

    fn choose(&self, overloads: &[Signature], arguments: &[Argument]) -> OperationResult {
        if let [only] = overloads {
            return self.apply(only, arguments);
        }
        let mut lists = vec![arguments.to_vec()];
        for at in 0..=arguments.len() {
            let outcome =
                OperationResult::all(lists.iter().map(|list| self.first_match(overloads, list)));
            if outcome.answer != Ternary::No || at == arguments.len() {
                return outcome;
            }
            let ty = lists[0][at].ty().clone();
            let Some(cases) = self.all_cases(ty.low()) else {
                continue;
            };
            if lists.len() * cases.len() > MAX_CASES || !ty.is_exact() {
                break;
            }
            let with = |list: &Vec<Argument>, case: &Type| {
                let mut list = list.clone();
                *list[at].ty() = case.clone();
                list
            };
            lists = lists
                .iter()
                .flat_map(|list| cases.iter().map(move |case| with(list, case)))
                .collect();
        }
        OperationResult::UNKNOWN
    }

    fn first_match(&self, overloads: &[Signature], arguments: &[Argument]) -> OperationResult {
        let mut outcomes = overloads
            .iter()
            .map(|each| self.apply(each, arguments))
            .filter(|each| each.answer != Ternary::No);
        let Some(first) = outcomes.next() else {
            return OperationResult::invalid(
                "no-matching-overload",
                "no overload accepts these arguments",
            );
        };
        let is_gradual = arguments
            .iter()
            .any(|each| each.clone().ty().has_any() || !each.clone().ty().is_exact());
        if first.answer == Ternary::Yes && !is_gradual {
            return first;
        }
        outcomes.fold(first, |all, next| OperationResult {
            ty: if all.ty == next.ty {
                all.ty
            } else {
                Type::Unknown
            },
            answer: all.answer.max(next.answer),
            fault: None,
        })
    }

    /// The types that the spec expands an argument into.
    pub fn cases(&self, ty: &Type) -> Option<Vec<Type>> {
        match ty {
            Type::Union(members) => Some(members.clone()),
            Type::Tuple(items) => items.iter().enumerate().find_map(|(at, item)| {
                let with = |case| Type::Tuple([&items[..at], &[case], &items[at + 1..]].concat());
                Some(self.cases(item.low())?.into_iter().map(with).collect())
            }),
            _ => self.literals_of(ty),
        }
    }

    fn all_cases(&self, ty: &Type) -> Option<Vec<Type>> {
        let mut all = self.cases(ty)?;
        while all.len() <= MAX_CASES
            && let Some((at, more)) = all
                .iter()
                .enumerate()
                .find_map(|(at, case)| Some((at, self.cases(case)?)))
        {
            all.splice(at..=at, more);
        }
        Some(all)
    }

    /// Calls one signature.
    pub(in crate::types) fn apply(
        &self,
        signature: &Signature,
        arguments: &[Argument],
    ) -> OperationResult {
        let mut loose = signature.clone();
        if matches!(loose.rest, Rest::Spec(spec) if loose.own.contains(&spec)) {
            loose.rest = Rest::Anything;
        }
        let matched = match match_arguments(&loose, arguments) {
            Ok(matched) => matched,
            Err(message) => return OperationResult::invalid("call-arguments", message),
        };
        if signature.own.is_empty() {
            return self.check_pairs(&matched, &signature.returns);
        }
        let attempt =
            |solution: &[(Var, Type)]| self.apply(&signature.substitute(solution), arguments);
        let solution = self.solve(&signature.own, &matched.pairs);
        let plain: Vec<_> = solution
            .iter()
            .map(|(var, ty)| {
                (
                    *var,
                    ty.map(&|part| match part {
                        Type::Fresh(inner) => Some(self.widened(inner)),
                        Type::Between(_, high) => Some((**high).clone()),
                        _ => None,
                    }),
                )
            })
            .collect();
        let limits = Ternary::all(
            plain
                .iter()
                .map(|(var, ty)| self.is_within_limits(ty, *var)),
        );
        if limits == Ternary::Yes && attempt(&plain).answer == Ternary::Yes {
            return OperationResult::valid(self.result(&signature.returns, &solution));
        }
        let mut solutions = vec![Vec::new()];
        for (var, options) in self.possibilities(&signature.own, &matched.pairs) {
            let extend = |known: &Vec<(Var, Type)>| {
                options
                    .iter()
                    .map(|ty| [known.clone(), vec![(var, ty.clone())]].concat())
                    .collect::<Vec<_>>()
            };
            solutions = solutions.iter().flat_map(extend).collect();
            if solutions.len() > MAX_CASES {
                return OperationResult::UNKNOWN;
            }
        }
        let mut failures = solutions.iter().map(|solution| attempt(solution));
        match failures.next() {
            Some(first)
                if first.answer == Ternary::No
                    && failures.all(|other| other.answer == Ternary::No) =>
            {
                first
            }
            _ => OperationResult::unproved(signature.erased(&Type::Unknown).returns),
        }
    }

    /// Only an object's own type arguments stay open to its context.
    fn result(&self, returns: &Type, solution: &[(Var, Type)]) -> Type {
        let fixed = |ty: &Type| {
            ty.map(&|part| match part {
                Type::Fresh(inner) if matches!(inner.high(), Type::Union(_)) => Some(Type::Unknown),
                Type::Fresh(inner) => Some(self.inferred(inner)),
                _ => None,
            })
        };
        let with = |change: &dyn Fn(&Type) -> Type| {
            solution
                .iter()
                .map(|(var, ty)| (*var, change(ty)))
                .collect::<Vec<_>>()
        };
        // A context may widen a variable anywhere, so elsewhere it proves no error.
        let vague = with(&|ty| {
            ty.map(&|part| {
                matches!(part, Type::Fresh(_) | Type::Between(..)).then_some(Type::Unknown)
            })
        });
        match returns {
            Type::Instance(class, arguments) => {
                let each = |argument: &Type| match argument.substitute(solution) {
                    fresh @ Type::Fresh(_) => fresh,
                    Type::Tuple(items)
                        if argument.variables().len() == 1
                            && matches!(argument, Type::Tuple(only) if only.len() == 1) =>
                    {
                        Type::Tuple(items)
                    }
                    _ => argument.substitute(&vague),
                };
                Type::Instance(*class, arguments.iter().map(each).collect())
            }
            Type::Union(members) => {
                Type::union(members.iter().map(|member| self.result(member, solution)))
            }
            Type::Var(_) => returns.substitute(&with(&fixed)),
            _ => returns.substitute(&vague),
        }
    }

    fn check_pairs(&self, matched: &Matched, returns: &Type) -> OperationResult {
        let mut answer = Ternary::from(matched.is_certain).or_unknown();
        for (wanted, given) in &matched.pairs {
            answer = answer.min(self.is_assignable(given, wanted));
            if answer == Ternary::No {
                let message = format!(
                    "an argument of type `{}` is not assignable to `{}`",
                    self.show(given),
                    self.show(wanted.high())
                );
                return OperationResult::invalid("argument-type", message);
            }
        }
        OperationResult {
            ty: returns.clone(),
            answer,
            fault: None,
        }
    }
}

fn match_arguments(signature: &Signature, arguments: &[Argument]) -> Result<Matched, String> {
    let mut matched = Matched {
        pairs: Vec::new(),
        is_certain: signature.rest != Rest::Unknown,
    };
    let is_loose = matches!(signature.rest, Rest::Anything | Rest::Unknown);
    let mut arguments = arguments.to_vec();
    if let Rest::Spec(spec) = signature.rest {
        take_components(spec, &mut arguments, &mut matched)?;
    }
    let mut waiting: Vec<_> = signature
        .parameters
        .iter()
        .filter(|each| each.is_positional() || each.is_named())
        .collect();
    let (mut surplus, mut has_star, mut has_double_star) = (Vec::new(), false, false);
    for argument in &arguments {
        match (
            argument,
            waiting.iter().position(|each| each.is_positional()),
        ) {
            (Argument::Positional(_), _) if has_star => {}
            (Argument::Positional(ty), Some(at)) if !ty.is_variadic() => matched
                .pairs
                .push((waiting.remove(at).ty.clone(), ty.clone())),
            (Argument::Positional(ty), None)
                if !ty.is_variadic() || signature.find(Passing::Args).is_some() =>
            {
                surplus.push(ty.clone());
            }
            (Argument::Positional(_) | Argument::Star(_), _) => has_star = true,
            (Argument::DoubleStar(_), _) => has_double_star = true,
            (Argument::Keyword(..), _) => {}
        }
    }
    match signature.find(Passing::Args) {
        Some(args) if has_star || surplus.iter().any(|ty| matches!(ty, Type::Repeated(_))) => {
            matched.is_certain = false;
            matched.pairs.push((args.ty.clone(), Type::Unknown));
        }
        Some(args) => matched.pairs.push((args.ty.clone(), Type::Tuple(surplus))),
        None if surplus.is_empty() || is_loose => {}
        None => {
            return Err(format!(
                "too many positional arguments: at most {} can be taken",
                signature.positional().count()
            ));
        }
    }
    for argument in &arguments {
        let Argument::Keyword(name, ty) = argument else {
            continue;
        };
        match (
            waiting
                .iter()
                .position(|each| each.is_named() && each.name == *name),
            signature.find(Passing::Kwargs),
        ) {
            (Some(at), _) => matched
                .pairs
                .push((waiting.remove(at).ty.clone(), ty.clone())),
            _ if signature.named(name).is_some() => return Err(format!("`{name}` is given twice")),
            (None, Some(kwargs)) => matched.pairs.push((kwargs.ty.clone(), ty.clone())),
            (None, None) if is_loose => {}
            (None, None) => return Err(format!("no parameter can be given as `{name}=`")),
        }
    }
    matched.is_certain &= !has_star && !has_double_star;
    for parameter in waiting {
        if has_star && parameter.is_positional() || has_double_star && parameter.is_named() {
            matched.pairs.push((parameter.ty.clone(), Type::Unknown));
        } else if parameter.is_required() {
            let name = if parameter.name.is_empty() {
                "a positional parameter".to_owned()
            } else {
                format!("`{}`", parameter.name)
            };
            return Err(format!("no argument is given for {name}"));
        }
    }
    Ok(matched)
}

/// Removes the `*args, **kwargs` that a ParamSpec asks for.
fn take_components(
    spec: Var,
    arguments: &mut Vec<Argument>,
    matched: &mut Matched,
) -> Result<(), String> {
    let is_unpacked = |each: &Argument| matches!(each, Argument::Star(_) | Argument::DoubleStar(_));
    let (unpacked, plain): (Vec<_>, Vec<_>) = arguments.iter().cloned().partition(is_unpacked);
    let follows = arguments
        .iter()
        .skip_while(|each| !is_unpacked(each))
        .any(|each| matches!(each, Argument::Positional(_)));
    match &unpacked[..] {
        [
            Argument::Star(Type::SpecArgs(args)),
            Argument::DoubleStar(Type::SpecKwargs(kwargs)),
        ] if *args == spec && *kwargs == spec && !follows => {
            matched.is_certain &= !plain
                .iter()
                .any(|each| matches!(each, Argument::Keyword(..)));
            *arguments = plain;
            Ok(())
        }
        _ if unpacked
            .iter()
            .all(|each| matches!(each.clone().ty(), Type::SpecArgs(_) | Type::SpecKwargs(_))) =>
        {
            Err("the ParamSpec's own `*args, **kwargs` must be passed, last".to_owned())
        }
        _ => {
            matched.is_certain = false;
            Ok(())
        }
    }
}

//! Calls: checking the types of arguments, and choosing among overloads.

use crate::types::operations::arguments::{MatchedArguments, match_arguments};
use crate::types::{Argument, OperationResult, Rest, SemanticModel, Signature, Ternary, Type, Var};

/// The most argument lists that overload resolution may expand unions into, and the most solutions
/// that one call is tried with.
const MAX_EXPANSIONS: usize = 64;

impl SemanticModel<'_> {
    pub fn call(&self, callee: &Type, arguments: &[Argument]) -> OperationResult {
        let outcome = self.across(callee, &|one| match one {
            Type::Class(..) | Type::Subclass(_) => self.construct(one, arguments),
            Type::Callable(overloads) => self.call_overloads(overloads, arguments),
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

    fn call_overloads(&self, overloads: &[Signature], arguments: &[Argument]) -> OperationResult {
        if let [only] = overloads {
            return self.call_signature(only, arguments);
        }
        let mut lists = vec![arguments.to_vec()];
        // A checker may also expand a type variable into its constraints, or into its bound's members.
        let splits =
            |ty: &Type| matches!(ty, Type::Var(_)) && self.cases(&self.upper_bound(ty)).is_some();
        let may_expand_further = lists[0]
            .iter_mut()
            .any(|each| each.ty().contains(&mut |part| splits(part)));
        for at in 0..=arguments.len() {
            let outcome =
                OperationResult::all(lists.iter().map(|list| self.first_match(overloads, list)));
            if outcome.answer == Ternary::No && at == arguments.len() && may_expand_further {
                break;
            }
            if outcome.answer != Ternary::No || at == arguments.len() {
                return outcome;
            }
            let ty = lists[0][at].ty().clone();
            let Some(cases) = self.all_cases(ty.low()) else {
                continue;
            };
            if lists.len() * cases.len() > MAX_EXPANSIONS || !ty.is_exact() {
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
            .map(|each| self.call_signature(each, arguments))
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

    /// One step of the spec's argument type expansion: the members of a union, the literals of
    /// `bool` or an enum, or a tuple with its first such item expanded.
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
        while all.len() <= MAX_EXPANSIONS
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
    pub(in crate::types) fn call_signature(
        &self,
        signature: &Signature,
        arguments: &[Argument],
    ) -> OperationResult {
        let size = signature.size() + arguments.len();
        self.budget
            .step(size, || self.check_call(signature, arguments))
            .unwrap_or(OperationResult::UNKNOWN)
    }

    fn check_call(&self, signature: &Signature, arguments: &[Argument]) -> OperationResult {
        // A checker may read `hook: Callable[[T], T]` as a generic function, if nothing else binds `T`.
        let is_unbound = |part: &Type| matches!(part, Type::Var(var) if var.owner.is_none() && !signature.own.contains(var));
        if signature.contains(&mut |part| is_unbound(part)) {
            return OperationResult::UNKNOWN;
        }
        let mut loose = signature.clone();
        if matches!(loose.rest, Rest::Spec(spec) if loose.own.contains(&spec)) {
            loose.rest = Rest::Anything;
        }
        let matched = match match_arguments(&loose, arguments) {
            Ok(matched) => matched,
            Err(message) => return OperationResult::invalid("call-arguments", message),
        };
        if signature.own.is_empty() {
            return self.check_argument_types(&matched, &signature.returns);
        }
        let attempt = |solution: &[(Var, Type)]| {
            self.call_signature(&signature.substitute(solution), arguments)
        };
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
                .map(|(var, ty)| self.meets_bound_or_constraints(ty, *var)),
        );
        if limits == Ternary::Yes && attempt(&plain).answer == Ternary::Yes {
            return OperationResult::valid(self.solved_return_type(&signature.returns, &solution));
        }
        let mut solutions = vec![Vec::new()];
        for (var, options) in self.possible_solutions(&signature.own, &matched.pairs) {
            let extend = |known: &Vec<(Var, Type)>| {
                options
                    .iter()
                    .map(|ty| [known.clone(), vec![(var, ty.clone())]].concat())
                    .collect::<Vec<_>>()
            };
            solutions = solutions.iter().flat_map(extend).collect();
            if solutions.len() > MAX_EXPANSIONS {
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

    /// The return type with `solution` applied. The expected type of the call may make a checker
    /// choose a wider solution, so a variable stays known only as the whole return type or as a
    /// direct type argument of it.
    ///
    /// ```python
    /// def wrap[T](x: T) -> list[T]: ...
    /// items: list[object] = wrap(1)  # `T` is `object` here, not `int`
    /// ```
    fn solved_return_type(&self, returns: &Type, solution: &[(Var, Type)]) -> Type {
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
        // In any other position a solution that could be widened becomes `Unknown`.
        let undetermined = with(&|ty| {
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
                    _ => argument.substitute(&undetermined),
                };
                Type::Instance(*class, arguments.iter().map(each).collect())
            }
            Type::Union(members) => Type::union(
                members
                    .iter()
                    .map(|member| self.solved_return_type(member, solution)),
            ),
            Type::Var(_) => returns.substitute(&with(&fixed)),
            _ => returns.substitute(&undetermined),
        }
    }

    fn check_argument_types(&self, matched: &MatchedArguments, returns: &Type) -> OperationResult {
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

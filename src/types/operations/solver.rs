//! Solves type variables from the arguments of a call.

use crate::types::{
    ClassKind, Passing, Rest, SemanticModel, Signature, Ternary, Type, Var, VarKind, Variance,
    element,
};

/// The bounds that the arguments of a call put on its type variables.
struct Constraints<'p, 'a> {
    model: &'p SemanticModel<'a>,
    open: &'p [Var],
    /// `Covariant` marks a lower bound, `Contravariant` an upper one and `Invariant` an exact one.
    found: Vec<(Var, Variance, Type)>,
}

impl<'a> SemanticModel<'a> {
    fn constraints<'p>(&'p self, open: &'p [Var], pairs: &[(Type, Type)]) -> Constraints<'p, 'a> {
        let mut bounds = Constraints {
            model: self,
            open,
            found: Vec::new(),
        };
        for (wanted, given) in pairs {
            bounds.add_bounds(wanted, given, Variance::Covariant);
        }
        bounds
    }

    /// The solution that checkers most likely choose, given pairs of a parameter's and an
    /// argument's type. It is a guess: a call is proved valid only by checking it with this solution.
    pub(in crate::types) fn solve(&self, open: &[Var], pairs: &[(Type, Type)]) -> Vec<(Var, Type)> {
        let bounds = self.constraints(open, pairs);
        open.iter()
            .map(|&var| (var, bounds.likely_solution(var)))
            .collect()
    }

    /// For each variable, a few types or ranges that together cover every solution. A call is
    /// proved invalid only if it fails with all of them.
    pub(in crate::types) fn possible_solutions(
        &self,
        open: &[Var],
        pairs: &[(Type, Type)],
    ) -> Vec<(Var, Vec<Type>)> {
        let bounds = self.constraints(open, pairs);
        open.iter()
            .map(|&var| (var, bounds.possible_solutions(var)))
            .collect()
    }
}

impl Constraints<'_, '_> {
    fn of(&self, var: Var, side: Variance) -> Vec<Type> {
        self.found
            .iter()
            .filter(|(each, found, _)| *each == var && *found == side)
            .map(|(.., ty)| ty.clone())
            .collect()
    }

    fn likely_solution(&self, var: Var) -> Type {
        let model = self.model;
        let [exact, lower, upper, undetermined] = [
            Variance::Invariant,
            Variance::Covariant,
            Variance::Contravariant,
            Variance::Unknown,
        ]
        .map(|side| self.of(var, side));
        let unknown = var.filled_with(&Type::Unknown);
        if !undetermined.is_empty()
            || lower.iter().chain(&exact).any(|ty| *ty.high() == Type::Any)
                && var.kind == VarKind::Plain
        {
            return unknown;
        }
        if let Some(first) = exact.first() {
            return first.clone();
        }
        if var.kind != VarKind::Plain {
            return match (&lower[..], &upper[..]) {
                (_, [only]) | ([only], []) if var.kind == VarKind::Spec => only.clone(),
                (_, [only]) => only.clone(),
                ([Type::Tuple(items)], []) => Type::Tuple(
                    items
                        .iter()
                        .map(|item| {
                            if item.is_variadic() {
                                item.clone()
                            } else {
                                Type::Fresh(Box::new(item.clone()))
                            }
                        })
                        .collect(),
                ),
                _ => unknown,
            };
        }
        if lower.is_empty() {
            return unknown;
        }
        let joined = Type::union(lower);
        if model.is_constrained(var) {
            let limits = model.bound_or_constraints(var);
            if matches!(joined, Type::Var(other) if model.is_constrained(other)) {
                return joined;
            }
            let mut fitting = limits
                .iter()
                .filter(|limit| model.is_assignable(&joined, limit) != Ternary::No);
            return fitting
                .next()
                .filter(|_| fitting.next().is_none())
                .cloned()
                .unwrap_or(unknown);
        }
        match &upper[..] {
            [] => Type::Fresh(Box::new(joined)),
            [only] => Type::between(joined, only.clone()),
            _ => unknown,
        }
    }

    fn possible_solutions(&self, var: Var) -> Vec<Type> {
        let model = self.model;
        let exact = self
            .of(var, Variance::Invariant)
            .into_iter()
            .find(|ty| ty.is_exact() && !ty.has_any());
        let (lower, upper) = (
            self.of(var, Variance::Covariant),
            self.of(var, Variance::Contravariant),
        );
        let at_most = |ty: &Type| Type::between(Type::Any, ty.clone());
        let is_fixed = |items: &[Type]| !items.iter().any(Type::is_variadic);
        vec![match (var.kind, exact, &lower[..], &upper[..]) {
            (VarKind::Plain, ..) if model.is_constrained(var) => {
                // An argument whose type is itself a constrained variable matches no single
                // constraint, and yet is valid:
                //
                //     def f(x: AnyStr) -> AnyStr: return concat(x, x)
                let is_linked = self
                    .found
                    .iter()
                    .any(|(each, _, ty)| *each == var && !ty.variables().is_empty());
                return if is_linked {
                    vec![Type::Unknown]
                } else {
                    model
                        .bound_or_constraints(var)
                        .iter()
                        .map(at_most)
                        .collect()
                };
            }
            (_, Some(exact), ..)
                if model.meets_bound_or_constraints(&exact, var) != Ternary::No =>
            {
                exact
            }
            (VarKind::Plain, ..) => at_most(&model.bound_or_constraints(var)[0]),
            (VarKind::Spec, _, [], [only]) | (VarKind::Spec, _, [only], []) => only.clone(),
            (VarKind::Variadic, _, _, [Type::Tuple(items)]) if is_fixed(items) => {
                Type::Tuple(items.iter().map(at_most).collect())
            }
            (VarKind::Variadic, _, [Type::Tuple(items), ..], _) if is_fixed(items) => {
                Type::Tuple(vec![Type::Any; items.len()])
            }
            _ => var.filled_with(&Type::Unknown),
        }]
    }

    fn mark_unsolvable(&mut self, wanted: &Type) {
        self.found.extend(
            wanted
                .variables()
                .into_iter()
                .map(|var| (var, Variance::Unknown, Type::Unknown)),
        );
    }

    fn is_open(&self, ty: &Type) -> bool {
        ty.variables().iter().any(|var| self.open.contains(var))
    }

    fn add_bounds(&mut self, wanted: &Type, given: &Type, side: Variance) {
        let model = self.model;
        if self.is_open(wanted)
            && model
                .budget
                .step(wanted.size() + given.size(), || {
                    self.compare(wanted, given, side)
                })
                .flatten()
                .is_none()
        {
            self.mark_unsolvable(wanted);
        }
    }

    /// Records bounds by matching the parts of the two types. `None` if their structures differ.
    fn compare(&mut self, wanted: &Type, given: &Type, side: Variance) -> Option<()> {
        let model = self.model;
        match (wanted, given) {
            (_, Type::Fresh(inner)) => self.add_bounds(wanted, inner, Variance::Covariant),
            (Type::Var(var), _) => self.found.push((*var, side, given.clone())),
            (_, Type::Never) => {}
            (_, Type::Between(low, high)) if !matches!(wanted, Type::Union(_)) => {
                let is_alike =
                    model.widened(low) == **high || model.is_builtin(low, "CoroutineType");
                is_alike.then(|| self.add_bounds(wanted, high, side))?;
            }
            (Type::Union(members), _) => {
                let (open, closed): (Vec<_>, Vec<_>) = members
                    .iter()
                    .cloned()
                    .partition(|member| self.is_open(member));
                let ([only], Variance::Covariant) = (&open[..], side) else {
                    return None;
                };
                let closed = Type::union(closed);
                for member in given.members() {
                    match model.is_assignable(member, &closed) {
                        Ternary::No => self.add_bounds(only, member, side),
                        Ternary::Yes if *member != Type::Any => {}
                        _ => return None,
                    }
                }
            }
            (_, Type::Union(members)) if side == Variance::Covariant => members
                .iter()
                .for_each(|member| self.add_bounds(wanted, member, side)),
            (Type::Subclass(inner), Type::Class(..) | Type::Subclass(_)) => {
                self.add_bounds(inner, &model.instance_of(given), side);
            }
            (Type::TypeGuard(inner), Type::TypeGuard(other)) => self.add_bounds(inner, other, side),
            (Type::TypeIs(inner), Type::TypeIs(other)) => {
                self.add_bounds(inner, other, Variance::Invariant);
            }
            (Type::Tuple(items), _) => {
                self.compare_items(items, &model.tuple_items(given)?, side)?;
            }
            (Type::Callable(wanted), _) => {
                let Type::Callable(given) = model.as_callable(given) else {
                    return None;
                };
                let ([wanted], [given]) = (&**wanted, &*given) else {
                    return None;
                };
                given.own.is_empty().then_some(())?;
                self.compare_parameters(wanted, given, side)?;
                self.add_bounds(&wanted.returns, &given.returns, side);
            }
            (Type::Instance(class, arguments), _) => {
                let Some(seen) = model.arguments_for_ancestor(given, *class) else {
                    (model.kind(*class) == ClassKind::Protocol && side == Variance::Covariant)
                        .then_some(())?;
                    for name in model.protocol_members(*class) {
                        let actual = if name == "__call__" {
                            model.as_callable(given)
                        } else {
                            model.attribute(given, name).ty
                        };
                        self.add_bounds(&model.attribute(wanted, name).ty, &actual, side);
                    }
                    return Some(());
                };
                for ((var, wanted), given) in
                    model.substitution(*class, arguments).iter().zip(&seen)
                {
                    self.add_bounds(wanted, given, side.compose(model.variance(*class, *var)));
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn compare_items(&mut self, wanted: &[Type], given: &[Type], side: Variance) -> Option<()> {
        let before = wanted
            .iter()
            .position(Type::is_variadic)
            .unwrap_or(wanted.len());
        let last = wanted.get(before + 1..).unwrap_or_default();
        let end = given
            .len()
            .checked_sub(last.len())
            .filter(|end| *end >= before)?;
        for (wanted, given) in wanted[..before]
            .iter()
            .zip(given)
            .chain(last.iter().zip(&given[end..]))
        {
            (!given.is_variadic()).then(|| self.add_bounds(wanted, given, side))?;
        }
        let middle = &given[before..end];
        match wanted.get(before) {
            Some(Type::Repeated(each)) => middle
                .chunks(1)
                .for_each(|item| self.add_bounds(each, &element(item), side)),
            Some(variable) => self.add_bounds(variable, &Type::Tuple(middle.to_vec()), side),
            None => {}
        }
        Some(())
    }

    fn compare_parameters(
        &mut self,
        wanted: &Signature,
        given: &Signature,
        side: Variance,
    ) -> Option<()> {
        let flipped = side.compose(Variance::Contravariant);
        let count = wanted.positional().count();
        let is_variadic = wanted.find(Passing::Args).is_some();
        if is_variadic
            && (given.rest != Rest::Nothing || given.positional().any(|each| each.has_default))
        {
            return None;
        }
        wanted
            .parameters
            .iter()
            .all(|each| each.passing != Passing::Keyword || !self.is_open(&each.ty))
            .then_some(())?;
        self.compare_items(&wanted.items(), &given.items(), flipped)?;
        if let Rest::Spec(spec) = wanted.rest {
            let rest = Signature {
                parameters: given.parameters.get(count..)?.to_vec(),
                returns: Type::None,
                ..given.clone()
            };
            self.found.push((spec, flipped, rest.into()));
        }
        Some(())
    }
}

//! Solves type variables from the arguments of a call.

use crate::types::classes::mro::ClassKind;
use crate::types::classes::variance::Variance;
use crate::types::relations::nominal::element;
use crate::types::representation::signature::{Passing, Rest, Signature};
use crate::types::representation::ty::{Ternary, Type, Var, VarKind};
use crate::types::semantic_model::SemanticModel;

/// What the arguments say about the variables.
struct Bounds<'p, 'a> {
    program: &'p SemanticModel<'a>,
    open: &'p [Var],
    /// `Covariant` marks a lower bound, `Contravariant` an upper one and `Invariant` an exact one.
    found: Vec<(Var, Variance, Type)>,
}

impl<'a> SemanticModel<'a> {
    fn bounds<'p>(&'p self, open: &'p [Var], pairs: &[(Type, Type)]) -> Bounds<'p, 'a> {
        let mut bounds = Bounds {
            program: self,
            open,
            found: Vec::new(),
        };
        for (wanted, given) in pairs {
            bounds.gather(wanted, given, Variance::Covariant);
        }
        bounds
    }

    /// A likely solution for pairs of a parameter's and an argument's type. The caller checks it.
    pub(in crate::types) fn solve(&self, open: &[Var], pairs: &[(Type, Type)]) -> Vec<(Var, Type)> {
        let bounds = self.bounds(open, pairs);
        open.iter().map(|&var| (var, bounds.likely(var))).collect()
    }

    /// For each variable, alternatives of which every solution fits one.
    pub(in crate::types) fn possibilities(
        &self,
        open: &[Var],
        pairs: &[(Type, Type)],
    ) -> Vec<(Var, Vec<Type>)> {
        let bounds = self.bounds(open, pairs);
        open.iter()
            .map(|&var| (var, bounds.possible(var)))
            .collect()
    }
}

impl Bounds<'_, '_> {
    fn of(&self, var: Var, side: Variance) -> Vec<Type> {
        self.found
            .iter()
            .filter(|(each, found, _)| *each == var && *found == side)
            .map(|(.., ty)| ty.clone())
            .collect()
    }

    fn likely(&self, var: Var) -> Type {
        let program = self.program;
        let [exact, lower, upper, vague] = [
            Variance::Invariant,
            Variance::Covariant,
            Variance::Contravariant,
            Variance::Unknown,
        ]
        .map(|side| self.of(var, side));
        let unknown = var.filled_with(&Type::Unknown);
        if !vague.is_empty()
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
        if program.is_constrained(var) {
            let limits = program.limits(var);
            if matches!(joined, Type::Var(other) if program.is_constrained(other)) {
                return joined;
            }
            let mut fitting = limits
                .iter()
                .filter(|limit| program.is_assignable(&joined, limit) != Ternary::No);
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

    fn possible(&self, var: Var) -> Vec<Type> {
        let program = self.program;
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
            (VarKind::Plain, ..) if program.is_constrained(var) => {
                // An argument that is itself constrained picks a different constraint each time.
                let is_linked = self
                    .found
                    .iter()
                    .any(|(each, _, ty)| *each == var && !ty.variables().is_empty());
                return if is_linked {
                    vec![Type::Unknown]
                } else {
                    program.limits(var).iter().map(at_most).collect()
                };
            }
            (_, Some(exact), ..) if program.is_within_limits(&exact, var) != Ternary::No => exact,
            (VarKind::Plain, ..) => at_most(&program.limits(var)[0]),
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

    fn give_up(&mut self, wanted: &Type) {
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

    fn gather(&mut self, wanted: &Type, given: &Type, side: Variance) {
        let program = self.program;
        if self.is_open(wanted)
            && program
                .limited(|| self.compare(wanted, given, side))
                .flatten()
                .is_none()
        {
            self.give_up(wanted);
        }
    }

    /// `None` when the two types cannot be lined up.
    fn compare(&mut self, wanted: &Type, given: &Type, side: Variance) -> Option<()> {
        let program = self.program;
        match (wanted, given) {
            (_, Type::Fresh(inner)) => self.gather(wanted, inner, Variance::Covariant),
            (Type::Var(var), _) => self.found.push((*var, side, given.clone())),
            (_, Type::Never) => {}
            (_, Type::Between(low, high)) if !matches!(wanted, Type::Union(_)) => {
                let is_alike =
                    program.widened(low) == **high || program.is_builtin(low, "CoroutineType");
                is_alike.then(|| self.gather(wanted, high, side))?;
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
                    match program.is_assignable(member, &closed) {
                        Ternary::No => self.gather(only, member, side),
                        Ternary::Yes if *member != Type::Any => {}
                        _ => return None,
                    }
                }
            }
            (_, Type::Union(members)) if side == Variance::Covariant => members
                .iter()
                .for_each(|member| self.gather(wanted, member, side)),
            (Type::Subclass(inner), Type::Class(..) | Type::Subclass(_)) => {
                self.gather(inner, &program.instance_of(given), side);
            }
            (Type::TypeGuard(inner), Type::TypeGuard(other)) => self.gather(inner, other, side),
            (Type::TypeIs(inner), Type::TypeIs(other)) => {
                self.gather(inner, other, Variance::Invariant);
            }
            (Type::Tuple(items), _) => self.items(items, &program.tuple_items(given)?, side)?,
            (Type::Callable(wanted), _) => {
                let Type::Callable(given) = program.as_callable(given) else {
                    return None;
                };
                let ([wanted], [given]) = (&**wanted, &*given) else {
                    return None;
                };
                given.own.is_empty().then_some(())?;
                self.parameters(wanted, given, side)?;
                self.gather(&wanted.returns, &given.returns, side);
            }
            (Type::Instance(class, arguments), _) => {
                let Some(seen) = program.seen_as(given, *class) else {
                    (program.kind(*class) == ClassKind::Protocol && side == Variance::Covariant)
                        .then_some(())?;
                    for name in program.protocol_members(*class) {
                        let actual = if name == "__call__" {
                            program.as_callable(given)
                        } else {
                            program.attribute(given, name).ty
                        };
                        self.gather(&program.attribute(wanted, name).ty, &actual, side);
                    }
                    return Some(());
                };
                for ((var, wanted), given) in program.solution(*class, arguments).iter().zip(&seen)
                {
                    self.gather(wanted, given, side.around(program.variance(*class, *var)));
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn items(&mut self, wanted: &[Type], given: &[Type], side: Variance) -> Option<()> {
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
            (!given.is_variadic()).then(|| self.gather(wanted, given, side))?;
        }
        let middle = &given[before..end];
        match wanted.get(before) {
            Some(Type::Repeated(each)) => middle
                .chunks(1)
                .for_each(|item| self.gather(each, &element(item), side)),
            Some(variable) => self.gather(variable, &Type::Tuple(middle.to_vec()), side),
            None => {}
        }
        Some(())
    }

    fn parameters(&mut self, wanted: &Signature, given: &Signature, side: Variance) -> Option<()> {
        let flipped = side.around(Variance::Contravariant);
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
        self.items(&wanted.items(), &given.items(), flipped)?;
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

//! Three-valued assignability.

use crate::types::{
    ClassId, ClassKind, Literal, Parameter, SemanticModel, Ternary, Type, Var, VarKind, Variance,
    element,
};

impl SemanticModel<'_> {
    pub fn is_assignable(&self, from: &Type, to: &Type) -> Ternary {
        self.budget
            .step(from.size() + to.size(), || self.relate(from, to))
            .unwrap_or(Ternary::Unknown)
    }

    /// Whether two types mean the same. `Any` equals only itself.
    pub fn is_equivalent(&self, left: &Type, right: &Type) -> Ternary {
        let mutual = self
            .is_assignable(left, right)
            .min(self.is_assignable(right, left));
        let has_float = |ty: &Type| {
            ty.contains(&mut |part| {
                self.is_builtin(part, "float") || self.is_builtin(part, "complex")
            })
        };
        if !left.is_exact() || !right.is_exact() {
            return mutual.and_unknown();
        }
        if left.members().len() == right.members().len()
            && left
                .members()
                .iter()
                .all(|each| right.members().contains(each))
        {
            return Ternary::Yes;
        }
        match (left.has_any(), right.has_any()) {
            (true, false) | (false, true) if *left == Type::Any || *right == Type::Any => {
                Ternary::No
            }
            (false, false) if !has_float(left) && !has_float(right) => mutual,
            _ => mutual.and_unknown(),
        }
    }

    fn relate(&self, from: &Type, to: &Type) -> Ternary {
        let ranged = |for_all: Ternary, for_some: &dyn Fn() -> Ternary| match for_all {
            Ternary::Yes => Ternary::Yes,
            _ => for_some().and_unknown(),
        };
        match (from, to) {
            (_, Type::Any | Type::Fresh(_)) | (Type::Never, _) => Ternary::Yes,
            _ if self.is_builtin(to, "object") => Ternary::Yes,
            (Type::Unknown, _) | (_, Type::Unknown) => Ternary::Unknown,
            (Type::Any, _) => Ternary::Yes,
            (Type::Fresh(inner), _) => self.is_assignable(inner, to),
            (Type::Between(low, high), _) => ranged(self.is_assignable(high, to), &|| {
                self.is_assignable(low, to)
            }),
            (_, Type::Between(low, _)) if **low == Type::Unknown => Ternary::Unknown,
            // The type may be any subtype of `high`, and a TypedDict's subtype may have more keys.
            (_, Type::Between(low, high))
                if **low == Type::Any
                    && from.contains(&mut |it| matches!(it, Type::Display(_)))
                    && high.contains(&mut |it| self.is_typed_dict(it)) =>
            {
                Ternary::Unknown
            }
            (_, Type::Between(low, high)) if **low == Type::Any => {
                self.is_assignable(from, high).and_unknown()
            }
            (_, Type::Between(low, high)) => ranged(self.is_assignable(from, low), &|| {
                self.is_assignable(from, high)
            }),
            _ if from == to && from.is_exact() => Ternary::Yes,
            (Type::Alias(alias, arguments), _) => self.assuming_assignable(from, to, || {
                self.is_assignable(&self.expand(*alias, arguments), to)
            }),
            // `str` is a `Sequence[str]`, so it fits `Nested = Sequence["Nested"]` only by circular
            // reasoning, which pyright rejects on purpose.
            (_, Type::Alias(..)) if self.is_builtin(from, "str") && self.is_assumed(from, to) => {
                Ternary::Unknown
            }
            (_, Type::Alias(alias, arguments)) => self.assuming_assignable(from, to, || {
                self.is_assignable(from, &self.expand(*alias, arguments))
            }),
            (Type::Union(members), _) => {
                Ternary::all(members.iter().map(|member| self.is_assignable(member, to)))
            }
            (_, Type::Union(members)) => match Ternary::any(
                members
                    .iter()
                    .map(|member| self.is_assignable(from, member)),
            ) {
                Ternary::Yes => Ternary::Yes,
                answer => answer.max(self.is_assignable_by_cases(from, to)),
            },
            (Type::Var(var), _) if self.is_constrained(*var) && matches!(to, Type::Var(_)) => {
                Ternary::Unknown
            }
            (Type::Var(_), _) => self.is_assignable(&self.upper_bound(from), to),
            (Type::SpecArgs(_) | Type::SpecKwargs(_), _) => Ternary::Unknown,
            // A checker may know that the empty string has no items, and accept
            // `x: Sequence[int] = ""`.
            (Type::Literal(Literal::Str(text)), Type::Instance(class, _)) if text.is_empty() => {
                let loosely = self.relate_to(from, &self.filled(*class, &Type::Any));
                self.relate_to(from, to).max(loosely.and_unknown())
            }
            _ => self.relate_to(from, to),
        }
    }

    /// Whether `from` is assignable to a union because each of its cases is assignable to some
    /// member, although no one member takes them all.
    ///
    /// ```python
    /// def f(b: bool) -> Literal[True, False]:
    ///     return b
    /// ```
    fn is_assignable_by_cases(&self, from: &Type, to: &Type) -> Ternary {
        match (self.cases(from), from) {
            (Some(cases), Type::Tuple(_)) => {
                Ternary::all(cases.iter().map(|case| self.is_assignable(case, to))).and_unknown()
            }
            (Some(cases), _) => Ternary::all(cases.iter().map(|case| self.is_assignable(case, to))),
            (None, Type::Var(_)) => self.is_assignable(&self.upper_bound(from), to),
            (None, Type::Instance(class, _) | Type::SelfOf(class)) if self.is_enum(*class) => {
                let names_member = to.contains(&mut |part| matches!(part, Type::Literal(Literal::Member(other, _)) if other == class));
                Ternary::from(names_member).and_unknown()
            }
            // `tuple[int, ...]` may be covered by `tuple[()] | tuple[int, *tuple[int, ...]]`.
            (None, Type::Tuple(items)) if items.iter().any(Type::is_variadic) => {
                let tuples = to
                    .members()
                    .iter()
                    .filter(|it| matches!(it, Type::Tuple(_)));
                Ternary::from(tuples.count() > 1).and_unknown()
            }
            (None, _) => Ternary::No,
        }
    }

    /// Runs `check` while assuming that `from` is assignable to `to`. A recursive protocol, alias
    /// or TypedDict leads back to the same pair, which then holds unless something else fails.
    pub(in crate::types) fn assuming_assignable(
        &self,
        from: &Type,
        to: &Type,
        check: impl FnOnce() -> Ternary,
    ) -> Ternary {
        let pair = (from.clone(), to.clone());
        if self.cache.assumed.borrow().contains(&pair) {
            return Ternary::Yes;
        }
        self.cache.assumed.borrow_mut().push(pair);
        let answer = check();
        self.cache.assumed.borrow_mut().pop();
        answer
    }

    fn is_assumed(&self, from: &Type, to: &Type) -> bool {
        let assumed = self.cache.assumed.borrow();
        assumed.iter().any(|pair| pair.0 == *from && pair.1 == *to)
    }

    fn relate_to(&self, from: &Type, to: &Type) -> Ternary {
        let class = self.nominal(from).map(|(class, _)| class);
        let mismatch =
            Ternary::from(class.is_some_and(|class| self.mro(class).is_open)).and_unknown();
        match (from, to) {
            (_, Type::Instance(target, arguments)) => {
                self.relate_to_instance(from, to, *target, arguments)
            }
            (_, Type::Callable(wanted)) => self.relate_to_callable(from, wanted),
            (_, Type::Tuple(wanted)) => self
                .tuple_items(from)
                .map_or(mismatch, |items| self.items_fit(&items, wanted)),
            (Type::Class(class, _), Type::Subclass(_))
                if self.kind(*class) == ClassKind::NewType =>
            {
                Ternary::Unknown
            }
            (Type::Class(..) | Type::Subclass(_), Type::Subclass(wanted)) => {
                let answer = self.is_assignable(&self.instance_of(from), wanted);
                let is_concrete = |class| {
                    self.kind(class) == ClassKind::Plain && self.unimplemented(class).is_empty()
                };
                match (from, &**wanted) {
                    (Type::Class(given, _), Type::Instance(class, _))
                        if self.kind(*given) == ClassKind::Protocol
                            && self.kind(*class) == ClassKind::Protocol =>
                    {
                        Ternary::No
                    }
                    (Type::Class(class, _), _) if !is_concrete(*class) => answer.and_unknown(),
                    _ => answer,
                }
            }
            (_, Type::Subclass(_))
                if class.is_some_and(|class| self.inherits_builtin(class, "type")) =>
            {
                Ternary::Unknown
            }
            (Type::Literal(Literal::Str(_)), Type::LiteralString) => Ternary::Yes,
            (Type::TypeGuard(given), Type::TypeGuard(wanted)) => self.is_assignable(given, wanted),
            (Type::TypeIs(given), Type::TypeIs(wanted)) => self
                .is_assignable(given, wanted)
                .min(self.is_assignable(wanted, given)),
            (
                Type::Instance(class, _) | Type::SelfOf(class),
                Type::Literal(Literal::Member(other, _)),
            ) if class == other => self.is_assignable_by_cases(from, to).and_unknown(),
            (_, Type::Var(var)) if self.is_constrained(*var) => self
                .is_assignable(from, &self.upper_bound(to))
                .and_unknown(),
            (_, Type::SelfOf(owner))
                if self.mro(*owner).is_final
                    || self.is_enum(*owner)
                    || matches!(from, Type::SelfOf(_)) =>
            {
                self.is_assignable(from, &self.upper_bound(to))
                    .and_unknown()
            }
            (
                _,
                Type::Class(..)
                | Type::Display(_)
                | Type::SpecArgs(_)
                | Type::SpecKwargs(_)
                | Type::Repeated(_),
            ) => Ternary::Unknown,
            _ => mismatch,
        }
    }

    fn relate_to_instance(
        &self,
        from: &Type,
        to: &Type,
        target: ClassId,
        wanted: &[Type],
    ) -> Ternary {
        let goal = self.mro(target);
        if goal.kind == ClassKind::TypedDict || self.is_typed_dict(from) {
            return self.relate_typed_dicts(from, to, target);
        }
        if let Some(given) = self.arguments_for_ancestor(from, target) {
            let answer = self.arguments_fit(target, &given, wanted);
            let may_match = answer == Ternary::No
                && goal.kind == ClassKind::Protocol
                && self.library_name(target).is_empty();
            return if may_match {
                self.satisfies_protocol(from, to).and_unknown()
            } else {
                answer
            };
        }
        if goal.is_open {
            return Ternary::Unknown;
        }
        if goal.kind == ClassKind::Protocol {
            return self.satisfies_protocol(from, to);
        }
        let name = self.library_name(target);
        // mypy's copy of typeshed makes `Coroutine` a protocol, and the other copies do not.
        if name == "Coroutine"
            && self.nominal(from).is_some_and(|(class, _)| {
                self.member(class, "__await__").is_some() && self.member(class, "send").is_some()
            })
        {
            return Ternary::Unknown;
        }
        let Some((class, _)) = self.nominal(from) else {
            return match self
                .nominal(&self.upper_bound(&self.instance_of(from)))
                .map(|(class, _)| self.mro(class))
            {
                _ if matches!(from, Type::Callable(_)) => Ternary::No,
                Some(mro) if mro.kind == ClassKind::NewType => Ternary::No,
                Some(_) if name == "type" => Ternary::Yes,
                Some(mro)
                    if !mro.is_open
                        && mro.metaclass.is_none()
                        && !self.inherits_builtin(target, "type") =>
                {
                    Ternary::No
                }
                _ => Ternary::Unknown,
            };
        };
        let is_promoted = match name {
            "float" => self.inherits_builtin(class, "int"),
            "complex" => {
                self.inherits_builtin(class, "int") || self.inherits_builtin(class, "float")
            }
            _ => false,
        };
        let was_promoted = name == "bytes" && self.inherits_builtin(class, "bytearray");
        Ternary::from(is_promoted)
            .max(Ternary::from(was_promoted || self.mro(class).is_open).and_unknown())
    }

    fn relate_typed_dicts(&self, from: &Type, to: &Type, target: ClassId) -> Ternary {
        match (from, self.shape(from), self.shape(to)) {
            (_, Some(given), Some(wanted)) => {
                self.assuming_assignable(from, to, || self.shape_fits(&given, &wanted))
            }
            (Type::Display(pairs), _, Some(wanted)) => self.display_fits(pairs, &wanted),
            // `dict(x=1)` may build a TypedDict.
            (_, None, Some(_)) if !self.is_typed_dict(from) && from.is_exact() => Ternary::from(
                self.nominal(from)
                    .is_some_and(|(class, _)| self.mro(class).is_open),
            )
            .and_unknown(),
            (_, Some(given), None) if !self.is_typed_dict(to) => {
                let values = given
                    .items
                    .iter()
                    .map(|item| item.ty.clone())
                    .chain([self.extra_of(&given).ty]);
                let mapping =
                    self.builtin("Mapping", &[self.builtin("str", &[]), Type::union(values)]);
                let may_be_more = self.kind(target) == ClassKind::Protocol
                    || given.extra.is_some() && self.library_name(target) != "Mapping";
                self.is_assignable(&mapping, to)
                    .max(Ternary::from(may_be_more).and_unknown())
            }
            _ => Ternary::Unknown,
        }
    }

    fn arguments_fit(&self, class: ClassId, given: &[Type], wanted: &[Type]) -> Ternary {
        let Some(parameters) = self
            .type_parameters(class)
            .filter(|all| all.len() == given.len() && all.len() == wanted.len())
        else {
            return Ternary::Unknown;
        };
        let pairs = parameters.iter().zip(given.iter().zip(wanted));
        Ternary::all(
            pairs.map(|(var, (given, wanted))| self.argument_fits(class, *var, given, wanted)),
        )
    }

    pub(super) fn argument_fits(
        &self,
        class: ClassId,
        var: Var,
        given: &Type,
        wanted: &Type,
    ) -> Ternary {
        if given == wanted && given.is_exact() {
            return Ternary::Yes;
        }
        // A ParamSpec's argument is stored as a callable, and comparing callables reverses the
        // direction for their parameters. Swapping the two here undoes that.
        let (given, wanted) = if var.kind == VarKind::Spec {
            (wanted, given)
        } else {
            (given, wanted)
        };
        let (forward, backward) = (
            || self.is_assignable(given, wanted),
            || self.is_assignable(wanted, given),
        );
        match self.variance(class, var) {
            // The context may widen the argument until it covers `wanted`.
            Variance::Contravariant if matches!(given, Type::Fresh(_)) => forward().or_unknown(),
            _ if matches!(given, Type::Fresh(_)) => forward(),
            // A ParamSpec that was solved from a function has named parameters. Its context may
            // solve it again without the names, or with narrower types.
            _ if var.kind == VarKind::Spec && has_named_parameter(wanted) => {
                match (forward(), backward()) {
                    (Ternary::Yes, Ternary::Yes) => Ternary::Yes,
                    (Ternary::No, Ternary::No) => Ternary::No,
                    _ => Ternary::Unknown,
                }
            }
            Variance::Covariant => forward(),
            Variance::Contravariant => backward(),
            Variance::Invariant => forward().min(backward()),
            Variance::Unused | Variance::Unknown => match (forward(), backward()) {
                (Ternary::Yes, Ternary::Yes) => Ternary::Yes,
                _ => Ternary::Unknown,
            },
        }
    }

    /// Compares the items of two tuples.
    pub(in crate::types) fn items_fit(&self, given: &[Type], wanted: &[Type]) -> Ternary {
        let open = |items: &[Type]| items.iter().position(Type::is_variadic);
        let pairwise = |given: &[Type], wanted: &[Type]| {
            Ternary::all(
                given
                    .iter()
                    .zip(wanted)
                    .map(|(a, b)| self.is_assignable(a, b)),
            )
        };
        let gradual = given.iter().find_map(|item| match item {
            Type::Repeated(inner) if **inner == Type::Any && given.len() == 1 => Some(Ternary::Yes),
            Type::Repeated(inner)
                if matches!(inner.low(), Type::Any | Type::Unknown | Type::Fresh(_)) =>
            {
                Some(Ternary::Unknown)
            }
            _ => None,
        });
        let Some(before) = open(wanted) else {
            return match open(given) {
                Some(_) => gradual.unwrap_or(Ternary::No),
                None => Ternary::from(given.len() == wanted.len()).min(pairwise(given, wanted)),
            };
        };
        let after = wanted.len() - before - 1;
        let is_covered = open(given).map_or(given.len() >= before + after, |at| {
            at >= before && given.len() - at > after
        });
        if !is_covered {
            let is_short = given.iter().filter(|item| !item.is_variadic()).count() < before + after;
            return gradual.unwrap_or(if is_short {
                Ternary::No
            } else {
                Ternary::Unknown
            });
        }
        let (middle, last) = given[before..].split_at(given.len() - before - after);
        let inside = match &wanted[before] {
            Type::Repeated(each) => Ternary::all(
                middle
                    .iter()
                    .map(|item| self.is_assignable(&element(std::slice::from_ref(item)), each)),
            ),
            variable if middle == std::slice::from_ref(variable) => Ternary::Yes,
            _ => gradual.unwrap_or(Ternary::No),
        };
        inside
            .min(pairwise(&given[..before], wanted))
            .min(pairwise(last, &wanted[before + 1..]))
    }
}

fn has_named_parameter(ty: &Type) -> bool {
    matches!(ty, Type::Callable(all) if all.iter().flat_map(|it| &it.parameters).any(Parameter::is_named))
}

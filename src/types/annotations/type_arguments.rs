//! Applies type arguments to generic classes and aliases.

use ruff_python_ast::Expr;
use ruff_text_size::Ranged;

use crate::types::{
    AliasId, ClassId, Reader, SemanticModel, Signature, Symbol, Ternary, Type, Var, VarKind,
};

impl Reader<'_, '_> {
    pub(in crate::types) fn class_type(
        &mut self,
        class: ClassId,
        head: &Expr,
        arguments: Option<&[Expr]>,
    ) -> Type {
        let model = self.model;
        match (model.library_name(class), arguments) {
            ("tuple", None) => return Type::repeated(Type::Any),
            ("tuple", Some(items)) => return self.tuple(items),
            ("type", Some([inner])) => {
                let inner = self.ty(inner);
                let is_plain = |ty: &Type| {
                    matches!(
                        ty,
                        Type::Instance(..) | Type::Var(_) | Type::SelfOf(_) | Type::Any
                    )
                };
                self.has_doubt |= !inner.members().iter().all(is_plain);
                return inner.subclass();
            }
            ("NoneType", _) => return Type::Unknown,
            _ => {}
        }
        let Some(parameters) = model.type_parameters(class) else {
            self.has_doubt = true;
            return Type::Instance(class, Vec::new());
        };
        // An unknown decorator or base may leave a class with other type parameters.
        self.has_doubt |= self.checks_bounds && arguments.is_some() && model.mro(class).is_open;
        if parameters.is_empty()
            && arguments.is_some()
            && self.checks_bounds
            && model.may_be_subscripted(class)
        {
            return Type::Unknown;
        }
        self.arguments(&parameters, head, arguments)
            .map_or(Type::Unknown, |all| Type::Instance(class, all))
    }

    pub(in crate::types) fn alias_type(
        &mut self,
        alias: AliasId,
        head: &Expr,
        arguments: Option<&[Expr]>,
    ) -> Type {
        let Some(parameters) = self.model.alias_parameters(alias) else {
            return Type::Unknown;
        };
        let Some(arguments) = self.arguments(&parameters, head, arguments) else {
            return Type::Unknown;
        };
        let ty = self.model.expand(alias, &arguments);
        self.has_doubt |=
            !ty.is_exact() || self.checks_bounds && !self.model.has_valid_arguments(&ty);
        ty
    }

    /// One argument for each parameter, with defaults for those left out.
    fn arguments(
        &mut self,
        parameters: &[Var],
        head: &Expr,
        written: Option<&[Expr]>,
    ) -> Option<Vec<Type>> {
        let model = self.model;
        let has_default = |var: &Var| model.declaration(var.declaration).default.is_some();
        let mut given = Vec::new();
        if let Some(written) = written {
            let is_variadic = parameters.iter().any(|var| var.kind == VarKind::Variadic);
            let least = parameters
                .iter()
                .filter(|var| !has_default(var) && var.kind != VarKind::Variadic)
                .count();
            given = match parameters {
                [only] if only.kind == VarKind::Spec && !self.is_parameter_list(written) => {
                    vec![Signature::of_items(self.sequence(written)?).into()]
                }
                _ if is_variadic => self.variadic_arguments(parameters, head, written)?,
                _ if written.iter().any(|item| {
                    self.unpacked_operand(item).is_some()
                        || item.is_string_literal_expr()
                            && Reader::new(model, self.place).unpacked(item).is_some()
                }) =>
                {
                    if self.sequence(written)?.iter().any(Type::is_variadic) {
                        self.report(
                            "typevartuple-unpacking",
                            head,
                            "this type takes a fixed number of arguments",
                        );
                    }
                    return None;
                }
                _ if written.len() < least
                    || written.len() > parameters.len()
                    || parameters.is_empty() =>
                {
                    let (count, most) = (written.len(), parameters.len());
                    let expected = if least == most {
                        most.to_string()
                    } else {
                        format!("{least} to {most}")
                    };
                    self.report(
                        "type-argument-count",
                        head,
                        format!("the type takes {expected} type arguments, not {count}"),
                    );
                    return None;
                }
                _ => parameters
                    .iter()
                    .zip(written)
                    .map(|(var, item)| self.argument(*var, item))
                    .collect(),
            };
        }
        for &var in parameters.get(given.len()..)? {
            let default = model.default_of(var).map_or_else(
                || var.filled_with(&Type::Any),
                |default| {
                    default.map(&|ty| {
                        let Type::Var(named) = ty else { return None };
                        let at = parameters
                            .iter()
                            .position(|each| each.declaration == named.declaration);
                        Some(
                            at.and_then(|at| given.get(at))
                                .cloned()
                                .unwrap_or(Type::Unknown),
                        )
                    })
                },
            );
            given.push(default.bounded());
        }
        Some(given)
    }

    fn is_parameter_list(&self, written: &[Expr]) -> bool {
        let [only] = written else { return false };
        match self.model.head(self.place, only) {
            Symbol::Class(_) => false,
            Symbol::TypeVariable(id) => self.model.declaration(id).kind == VarKind::Spec,
            _ => true,
        }
    }

    fn argument(&mut self, var: Var, written: &Expr) -> Type {
        if var.kind == VarKind::Spec {
            return self.parameter_list(written).into();
        }
        let (model, ty) = (self.model, self.ty(written));
        if self.checks_bounds {
            match model.meets_bound_or_constraints(&ty, var) {
                Ternary::Yes => {}
                Ternary::No if ty.variables().is_empty() => {
                    let name = model.declaration(var.declaration).name;
                    self.report(
                        "type-argument-bound",
                        written,
                        format!("`{}` is outside the limits of `{name}`", model.show(&ty)),
                    );
                }
                _ => self.has_doubt = true,
            }
        }
        ty
    }

    fn variadic_arguments(
        &mut self,
        parameters: &[Var],
        head: &Expr,
        written: &[Expr],
    ) -> Option<Vec<Type>> {
        let model = self.model;
        let is_simple = |var: &Var| {
            var.kind != VarKind::Spec && model.declaration(var.declaration).default.is_none()
        };
        let variadic = || {
            parameters
                .iter()
                .filter(|var| var.kind == VarKind::Variadic)
        };
        if !parameters.iter().all(is_simple) || variadic().count() > 1 {
            return None;
        }
        let before = parameters
            .iter()
            .position(|var| var.kind == VarKind::Variadic)?;
        let after = parameters.len() - before - 1;
        let mut all = self.sequence(written)?;
        if all.len() < before + after {
            if !all.iter().any(|item| matches!(item, Type::Repeated(_))) {
                self.report(
                    "type-argument-count",
                    head,
                    format!("the type takes at least {} type arguments", before + after),
                );
            }
            return None;
        }
        let middle = Type::Tuple(all.drain(before..all.len() - after).collect());
        all.insert(before, middle);
        self.has_doubt |= parameters
            .iter()
            .any(|var| !model.is_builtin(&model.bound_or_constraints(*var)[0], "object"));
        (!all.iter().any(Type::is_variadic)).then_some(all)
    }
}

impl SemanticModel<'_> {
    /// Whether each type argument in `ty` is sure to meet the bound or constraints of its parameter. Those
    /// that come in through an alias have not been compared with them.
    fn has_valid_arguments(&self, ty: &Type) -> bool {
        !ty.contains(&mut |part| {
            let Type::Instance(class, arguments) = part else {
                return false;
            };
            let solution = self.substitution(*class, arguments);
            solution.iter().any(|(var, ty)| {
                var.kind == VarKind::Plain
                    && self.meets_bound_or_constraints(ty, *var) != Ternary::Yes
            })
        })
    }

    pub fn default_of(&self, var: Var) -> Option<Type> {
        let declaration = self.declaration(var.declaration);
        let default = declaration.default?;
        let mut reader = Reader::new(self, declaration.place);
        let read = || match var.kind {
            VarKind::Plain => reader.ty(default),
            VarKind::Spec => reader.parameter_list(default).into(),
            VarKind::Variadic => reader.unpacked(default).unwrap_or(Type::Unknown),
        };
        // Defaults may name classes whose own defaults do the same, so reading one is counted.
        let length = default.range().len().to_usize();
        Some(self.budget.step(length, read).unwrap_or(Type::Unknown))
    }

    /// Whether `ty` satisfies the bound or the constraints of `var`.
    pub fn meets_bound_or_constraints(&self, ty: &Type, var: Var) -> Ternary {
        let limits = self.bound_or_constraints(var);
        if !self.is_constrained(var) {
            return self.is_assignable(ty, &limits[0]);
        }
        match ty {
            Type::Var(other) if self.is_constrained(*other) => Ternary::from(
                self.bound_or_constraints(*other)
                    .iter()
                    .all(|each| limits.contains(each)),
            )
            .or_unknown(),
            _ if ty.is_exact() && limits.contains(ty) => Ternary::Yes,
            _ => {
                Ternary::any(limits.iter().map(|limit| self.is_assignable(ty, limit))).and_unknown()
            }
        }
    }
}

/// Parameters with their arguments; a missing argument is unknown.
pub fn zip_arguments(parameters: &[Var], arguments: &[Type]) -> Vec<(Var, Type)> {
    let argument = |at: usize, var: Var| {
        arguments
            .get(at)
            .cloned()
            .unwrap_or_else(|| var.filled_with(&Type::Unknown))
    };
    parameters
        .iter()
        .enumerate()
        .map(|(at, &var)| (var, argument(at, var)))
        .collect()
}

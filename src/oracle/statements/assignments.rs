//! Assignments and deletions: to names, attributes and items.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use crate::model::withheld::OracleReason as Reason;
use crate::oracle::catalogue::Position;
use crate::oracle::checker::OracleChecker;
use crate::oracle::explanation::Traced;
use crate::oracle::flow::reference_key;
use crate::oracle::rules::{self, attributes, dataclasses, generics, qualifiers, typed_dicts};
use crate::oracle::validity::{Inferred, Validity, valid_if};
use crate::syntax::ScopeId;
use crate::types::{Annotation, OperationResult, Qualifier, Symbol, Ternary, Type};

impl<'a> OracleChecker<'_, 'a> {
    pub(super) fn assignment(&mut self, assign: &'a ast::StmtAssign) -> Validity {
        if rules::check_type_definition(self, assign) {
            return Err(Reason::TypeDefinition);
        }
        let ty = self.infer(&assign.value);
        for target in &assign.targets {
            self.assign(target, &ty);
        }
        self.allow_narrowing_through_alias(&assign.value);
        // In `a = b = []`, one object must suit both targets.
        valid_if(
            assign.targets.len() == 1 || !ty.depends_on_context(),
            Reason::NeedsInference,
        )
    }

    pub(super) fn annotated_assignment(&mut self, assign: &'a ast::StmtAnnAssign) -> Validity {
        let (place, written) = (self.place, &*assign.annotation);
        if self.symbol(written).special() == "TypeAlias" {
            rules::aliases::explicit(self, assign);
            return Err(Reason::TypeDefinition);
        }
        self.match_patterns(Position::Annotation, place, written);
        let annotation = self.read(place, written, |reader| reader.annotation(written));
        let declared = annotation.ty.clone().unwrap_or(Type::Unknown);
        let validity = qualifiers::check(self, assign, &annotation)
            .and(generics::require_bound(self, written, &declared))
            .and(valid_if(declared.is_exact(), Reason::UnknownAnnotation));
        self.ledger.note(written, validity);
        self.trace(
            &*assign.target,
            Traced::Definition(place, self.class_here()),
        );
        let target = self.declaration_validity(assign, &annotation);
        self.ledger.record(&assign.target, target);
        match &assign.value {
            Some(value) => self.initialize(&assign.target, &annotation, value),
            None => Ok(()),
        }
    }

    /// A declaration may be called valid only if it is the first binding of a plain name.
    fn declaration_validity(
        &self,
        assign: &ast::StmtAnnAssign,
        annotation: &Annotation,
    ) -> Validity {
        let name = assign.target.as_name_expr().ok_or(Reason::UnknownTarget)?;
        let bindings = self.model.scopes.bindings(self.place.scope, &name.id);
        let is_first = bindings
            .first()
            .is_some_and(|first| first.range == name.range);
        valid_if(is_first, Reason::Redefinition)?;
        let class = self.class_here();
        class.map_or(Ok(()), |class| {
            self.field_validity(class, assign, annotation)
        })
    }

    /// Checks the value in `target: annotation = value`.
    fn initialize(&mut self, target: &Expr, annotation: &Annotation, value: &Expr) -> Validity {
        let model = self.model;
        let declared = annotation.ty.clone().unwrap_or(Type::Unknown);
        let ty = self.infer(value);
        // In a class body the value may be a field specifier or a default for a descriptor.
        let is_special = self.class_here().is_some_and(|class| {
            let mro = model.mro(class);
            mro.is_open
                || mro.dataclass.is_some()
                    && (value.is_call_expr() || model.is_descriptor(&declared) != Ternary::No)
        });
        let validity = if is_special {
            dataclasses::default_value(self, value, &declared).and(Err(Reason::SpecialField))
        } else {
            self.check_assignable("assignment-type", value, &ty, &declared)
        };
        let held = match annotation.ty {
            None if annotation.has(Qualifier::Final) && matches!(ty, Type::Literal(_)) => {
                ty.clone()
            }
            None => model.inferred(&ty),
            Some(_) if is_special => Type::Unknown,
            Some(_) => match self.narrowed_on_assignment(&ty, &declared) {
                Type::Unknown => Type::Unknown,
                narrowed => Type::between(narrowed, declared),
            },
        };
        self.bind(target, held, &ty);
        self.allow_narrowing_through_alias(value);
        validity
    }

    /// The range of types that checkers may give a declared variable after an assignment.
    fn narrowed_on_assignment(&self, value: &Type, declared: &Type) -> Type {
        let model = self.model;
        let is_assignable = model.is_assignable(value, declared) == Ternary::Yes;
        // The value may be an abstract class, which a checker that narrows will not let be called:
        //
        //     make: Callable[[], Store] = Store
        //     make()
        let is_class = |ty: &Type| matches!(ty, Type::Class(..));
        let is_class_type = |ty: &Type| matches!(ty, Type::Subclass(_));
        if !is_assignable
            && (value.contains(&mut |part| is_class(part))
                || declared.members().iter().any(is_class_type))
        {
            return Type::Unknown;
        }
        // A bare `type` means `type[Any]`.
        let is_gradual = *declared == Type::Any
            || declared
                .members()
                .iter()
                .any(|it| model.is_builtin(it, "type"));
        if !is_assignable || value.low().has_any() || is_gradual {
            return declared.clone().or_narrower();
        }
        let settled = model.settled(value);
        let is_same_class = matches!((&settled, declared), (Type::Instance(given, _), Type::Instance(wanted, _)) if given == wanted);
        if (is_same_class || model.is_typed_dict(declared))
            && (settled == *declared || settled != *value)
        {
            return declared.clone();
        }
        let reached = |member: &&Type| {
            value
                .high()
                .members()
                .iter()
                .any(|part| model.is_assignable(part, member) != Ternary::No)
        };
        let widest = Type::union(declared.members().iter().filter(reached).cloned());
        let is_plain = value.high().members().iter().all(|part| {
            declared
                .members()
                .iter()
                .any(|member| model.is_assignable(part, member) == Ternary::Yes)
        });
        let narrowest = if settled == *value && !declared.has_any() {
            settled
        } else {
            Type::Unknown
        };
        Type::between(
            narrowest,
            if is_plain && !matches!(value.high(), Type::Var(_)) {
                widest
            } else {
                declared.clone()
            },
        )
    }

    /// From here on `target` has the type `ty`, having been given `value`.
    fn bind(&mut self, target: &Expr, ty: Type, value: &Type) {
        let Some(key) = reference_key(target) else {
            return;
        };
        if let Some(home) = self.model.scopes.resolve(self.place.scope, &key) {
            self.first_types
                .entry((home, key.clone()))
                .or_insert(ty.clone());
        }
        self.flow.assign(key.clone(), ty);
        // ty narrows `counts["a"]` after `counts = {"a": 1}`.
        if matches!(value, Type::Display(_)) {
            self.flow.known.insert(format!("{key}.[]"), Type::Unknown);
        }
        self.flow.assigned.insert(key);
    }

    pub fn assign(&mut self, target: &Expr, value: &Type) {
        let validity = match target {
            Expr::Name(name) => self.assign_name(target, name, value),
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                self.unpack(target, elts, value)
            }
            Expr::Starred(starred) => {
                self.assign(&starred.value, &Type::Unknown);
                Err(Reason::Unpacking)
            }
            _ => self.set_or_delete(target, Some(value)),
        };
        self.ledger.record(target, validity);
    }

    fn assign_name(&mut self, target: &Expr, name: &ast::ExprName, value: &Type) -> Validity {
        let model = self.model;
        let not_final = qualifiers::rebinding(self, name);
        let Symbol::Variable(home, id) = model.lookup(self.place, &name.id) else {
            self.flow.known.remove(name.id.as_str());
            return Err(Reason::Redefinition);
        };
        let declared_at = self.variable(id).and_then(|variable| variable.declared_at);
        let is_declared_later =
            home.scope == self.place.scope && declared_at.is_some_and(|at| at > name.start());
        let held = match self.declared_type(id) {
            // Checkers blame either this assignment or the declaration.
            Some(_) if is_declared_later => Inferred::unknown(Reason::Redefinition),
            Some(declared) => Inferred::new(
                if declared.has_any() {
                    declared.clone().after_assignment()
                } else {
                    self.narrowed_on_assignment(value, &declared)
                },
                self.check_assignable("assignment-type", target, value, &declared),
            ),
            None => self.assign_undeclared(home.scope, id, value),
        };
        self.bind(target, held.ty, value);
        let is_ordinary = !model.scopes[home.scope].kind.is_class() && !id.starts_with("__");
        not_final
            .and(valid_if(is_ordinary, Reason::SpecialVariable))
            .and(held.validity)
    }

    /// What a variable without an annotation holds once it is given `value`.
    fn assign_undeclared(&self, home: ScopeId, name: &str, value: &Type) -> Inferred {
        let held = self.model.inferred(value);
        match self
            .first_types
            .get(&(home, name.to_owned()))
            .map(Type::high)
        {
            Some(first) if first != held.high() => {
                // mypy lets one later assignment complete a variable that starts as `None`.
                let completes_none = *first == Type::None
                    && home == self.place.scope
                    && self.model.scopes.bindings(home, name).len() == 2;
                let ty = if completes_none { held } else { Type::Unknown };
                Inferred::new(ty, Err(Reason::ChangesInferredType))
            }
            _ => {
                let widest = held.high();
                let is_complete =
                    widest.is_exact() && !matches!(widest, Type::None | Type::Any | Type::Never);
                Inferred::new(held, valid_if(is_complete, Reason::NeedsAnnotation))
            }
        }
    }

    fn unpack(&mut self, whole: &Expr, targets: &[Expr], value: &Type) -> Validity {
        let items = self
            .model
            .tuple_items(value)
            .filter(|items| !items.iter().any(Type::is_variadic));
        let stars = targets
            .iter()
            .filter(|target| target.is_starred_expr())
            .count();
        if let Some(items) = &items
            && (items.len() + stars < targets.len() || stars == 0 && items.len() > targets.len())
        {
            self.report(
                "tuple-length",
                whole,
                format!(
                    "a tuple of length {} cannot fill these targets",
                    items.len()
                ),
            );
        }
        let items = items.filter(|items| stars == 0 && items.len() == targets.len());
        let validity = valid_if(items.is_some(), Reason::Unpacking);
        // Entered before the targets, whose unknown types follow from it.
        self.ledger.note(whole, validity);
        for (at, target) in targets.iter().enumerate() {
            self.assign(
                target,
                items.as_ref().map_or(&Type::Unknown, |items| &items[at]),
            );
        }
        validity
    }

    /// Sets an attribute or an item, or without a value deletes it.
    pub(super) fn set_or_delete(&mut self, target: &Expr, value: Option<&Type>) -> Validity {
        let model = self.model;
        let read = match target {
            Expr::Attribute(part) => {
                if matches!(part.attr.as_str(), "__defaults__" | "__kwdefaults__")
                    && let Some(key) = reference_key(target)
                {
                    let root = key.split('.').next().unwrap_or_default();
                    self.doubt_variable(root, target, Reason::DefaultsReplaced);
                }
                let owner = self.infer(&part.value);
                self.note_member(&owner, part);
                let outcome =
                    model.across(&owner, &|one| attributes::change(self, one, part, value));
                self.check_operation(target, outcome, Reason::UnknownTarget)
                    .map(|_| model.attribute(&owner, &part.attr).ty)
            }
            Expr::Subscript(part) => {
                let (owner, index) = (self.infer(&part.value), self.infer(&part.slice));
                let outcome = model.across(&owner, &|one| match (model.shape(one), value) {
                    (Some(shape), _) => typed_dicts::change(model, &shape, &index, value),
                    _ if !one.is_exact() => OperationResult::UNKNOWN,
                    (None, Some(value)) => {
                        model.call_method(one, "__setitem__", &[index.clone(), value.clone()])
                    }
                    (None, None) => {
                        model.call_method(one, "__delitem__", std::slice::from_ref(&index))
                    }
                });
                if outcome.ty == Type::Never {
                    self.flow.may_exit();
                }
                self.check_operation(target, outcome, Reason::UnknownTarget)
                    .map(|_| Type::Unknown)
            }
            _ => Inferred::unknown(Reason::UnknownTarget),
        };
        if let Some(key) = reference_key(target) {
            self.flow.assign(key, read.ty.after_assignment());
        }
        read.validity
    }

    pub(super) fn augmented_assignment(&mut self, assign: &ast::StmtAugAssign) -> Validity {
        let (left, right) = (self.infer(&assign.target), self.infer(&assign.value));
        let model = self.model;
        let lacks_method = |ty: &Type| {
            ty.members().iter().all(|each| {
                model.attribute(each, assign.op.in_place_dunder()).answer == Ternary::No
            })
        };
        let result = if lacks_method(left.high()) {
            self.binary(assign.range(), &left, assign.op, &right)
        } else {
            Inferred::unknown(Reason::InPlaceOperator)
        };
        if result.ty == Type::Never {
            self.flow.may_exit();
        }
        self.ledger.note(assign, result.validity);
        self.assign(&assign.target, &result.ty);
        result.validity
    }
}

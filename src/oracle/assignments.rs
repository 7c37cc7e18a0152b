//! Assignments and deletions: to names, attributes and items.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::catalogue::Position;
use super::flow::key;
use super::review::OracleChecker;
use super::rules::{attributes, dataclasses, generics, qualifiers, typed_dicts};
use crate::syntax::{BindingKind, ScopeKind};
use crate::types::{OperationResult, Qualifier, Symbol, Ternary, Type};

impl<'a> OracleChecker<'_, 'a> {
    /// The one annotation of a variable; `Unknown` if it has several.
    pub fn declared(&self, name: &str) -> Option<Type> {
        let program = self.program;
        let home = program.scopes.resolve(self.place.scope, name)?;
        let (bindings, place) = (program.scopes.bindings(home, name), self.place.at(home));
        let mut declarations =
            bindings
                .iter()
                .filter_map(|binding| match (binding.kind, program.scopes[home].kind) {
                    (BindingKind::Annotated(assign), _) => {
                        program.annotation(place, &assign.annotation).ty
                    }
                    (BindingKind::Parameter(parameter), ScopeKind::Function(function)) => {
                        Some(self.parameter_type(place, function, parameter))
                    }
                    (
                        BindingKind::Assigned(_)
                        | BindingKind::Walrus
                        | BindingKind::Other
                        | BindingKind::Deleted,
                        _,
                    ) => None,
                    _ => Some(Type::Unknown),
                });
        let first = declarations.next()?;
        Some(if declarations.next().is_some() {
            Type::Unknown
        } else {
            first
        })
    }

    pub fn annotated(&mut self, assign: &'a ast::StmtAnnAssign) {
        let (program, place) = (self.program, self.place);
        if self.symbol(&assign.annotation).special() == "TypeAlias" {
            self.is_proved = false;
            return super::rules::aliases::explicit(self, assign);
        }
        self.match_patterns(Position::Annotation, place, &assign.annotation);
        let annotation = self.read(place, |reader| reader.annotation(&assign.annotation));
        qualifiers::check(self, assign, &annotation);
        let declared = annotation.ty.clone().unwrap_or(Type::Unknown);
        generics::require_bound(self, &assign.annotation, &declared);
        let is_first = assign.target.as_name_expr().is_some_and(|name| {
            program
                .scopes
                .bindings(place.scope, &name.id)
                .first()
                .is_some_and(|first| first.range == name.range)
        });
        self.is_proved &= is_first
            && declared.is_exact()
            && self
                .class_here()
                .is_none_or(|class| self.is_plain_field(class, assign, &annotation));
        let Some(value) = &assign.value else { return };
        let ty = self.infer(value);
        // In a class body the value may be a field specifier or a default for a descriptor.
        let is_special = self.class_here().is_some_and(|class| {
            let mro = program.mro(class);
            mro.is_open
                || mro.dataclass.is_some()
                    && (value.is_call_expr() || program.is_descriptor(&declared) != Ternary::No)
        });
        if is_special {
            dataclasses::default_value(self, value, &declared);
        } else if annotation.ty.is_some() {
            self.require("assignment-type", &**value, &ty, &declared);
        }
        let held = match annotation.ty {
            None if annotation.has(Qualifier::Final) && matches!(ty, Type::Literal(_)) => ty,
            None => program.inferred(&ty),
            Some(_) if is_special => Type::Unknown,
            Some(_) => Type::between(self.assigned(&ty, &declared), declared),
        };
        self.hold(&assign.target, held);
        self.loosen_alias(value);
    }

    /// What a declared variable holds after an assignment.
    fn assigned(&self, value: &Type, declared: &Type) -> Type {
        let program = self.program;
        if program.is_assignable(value, declared) != Ternary::Yes
            || value.low().has_any()
            || *declared == Type::Any
        {
            return declared.clone().or_narrower();
        }
        let settled = program.settled(value);
        let is_same_class = matches!((&settled, declared), (Type::Instance(given, _), Type::Instance(wanted, _)) if given == wanted);
        if (is_same_class || program.is_typed_dict(declared))
            && (settled == *declared || settled != *value)
        {
            return declared.clone();
        }
        let reached = |member: &&Type| {
            value
                .high()
                .members()
                .iter()
                .any(|part| program.is_assignable(part, member) != Ternary::No)
        };
        let widest = Type::union(declared.members().iter().filter(reached).cloned());
        let is_plain = value.high().members().iter().all(|part| {
            declared
                .members()
                .iter()
                .any(|member| program.is_assignable(part, member) == Ternary::Yes)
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

    fn hold(&mut self, target: &Expr, ty: Type) {
        let Some(key) = key(target) else { return };
        if let Some(home) = self.program.scopes.resolve(self.place.scope, &key) {
            self.first.entry((home, key.clone())).or_insert(ty.clone());
        }
        self.flow.assign(key, ty);
    }

    /// A checker may narrow through a variable that holds the result of a test.
    pub fn loosen_alias(&mut self, value: &Expr) {
        let is_test = match value {
            Expr::Call(call) => {
                self.symbol(&call.func).path().starts_with("builtins.")
                    || matches!(self.type_at(value), Type::TypeGuard(_) | Type::TypeIs(_))
            }
            _ => matches!(value, Expr::Compare(_) | Expr::BoolOp(_) | Expr::UnaryOp(_)),
        };
        if is_test {
            self.loosen(value);
        }
    }

    pub fn assign(&mut self, target: &Expr, value: &Type) {
        match target {
            Expr::Name(name) => self.assign_name(target, name, value),
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                self.unpack(target, elts, value);
            }
            Expr::Starred(starred) => self.assign(&starred.value, &Type::Unknown),
            _ => self.change(target, Some(value)),
        }
    }

    fn assign_name(&mut self, target: &Expr, name: &ast::ExprName, value: &Type) {
        let program = self.program;
        qualifiers::rebinding(self, name);
        let Symbol::Variable(home, id) = program.lookup(self.place, &name.id) else {
            self.is_proved = false;
            self.flow.known.remove(name.id.as_str());
            return;
        };
        self.is_proved &= !program.scopes[home.scope].kind.is_class() && !id.starts_with("__");
        let held = match (
            self.declared(id),
            self.first.get(&(home.scope, id.to_owned())),
        ) {
            (Some(declared), _) => {
                self.require("assignment-type", target, value, &declared);
                self.assigned(value, &declared)
            }
            (None, None) => program.inferred(value),
            // Checkers differ on whether the first value fixes the type.
            (None, Some(first)) => {
                let (first, held) = (first.high().clone(), program.inferred(value));
                let is_same = *held.high() == first
                    || first == Type::None
                        && home.scope == self.place.scope
                        && program.scopes.bindings(home.scope, id).len() == 2;
                self.is_proved &= *held.high() == first;
                if is_same { held } else { self.unknown() }
            }
        };
        self.is_proved &= self.declared(id).is_some()
            || held.high().is_exact()
                && *held.high() != Type::None
                && !matches!(held.high(), Type::Any | Type::Never);
        self.hold(target, held);
    }

    fn unpack(&mut self, whole: &Expr, targets: &[Expr], value: &Type) {
        let items = self
            .program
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
        self.is_proved &= items.is_some();
        for (at, target) in targets.iter().enumerate() {
            self.assign(
                target,
                items.as_ref().map_or(&Type::Unknown, |items| &items[at]),
            );
        }
    }

    /// Sets an attribute or an item, or without a value deletes it.
    pub fn change(&mut self, target: &Expr, value: Option<&Type>) {
        let program = self.program;
        let read = match target {
            Expr::Attribute(part) => {
                let owner = self.infer(&part.value);
                let outcome =
                    program.across(&owner, &|one| attributes::change(self, one, part, value));
                self.accept(target, outcome);
                program.attribute(&owner, &part.attr).ty
            }
            Expr::Subscript(part) => {
                let (owner, index) = (self.infer(&part.value), self.infer(&part.slice));
                let outcome = program.across(&owner, &|one| match (program.shape(one), value) {
                    (Some(shape), _) => typed_dicts::change(program, &shape, &index, value),
                    _ if !one.is_exact() => OperationResult::UNKNOWN,
                    (None, Some(value)) => {
                        program.call_method(one, "__setitem__", &[index.clone(), value.clone()])
                    }
                    (None, None) => {
                        program.call_method(one, "__delitem__", std::slice::from_ref(&index))
                    }
                });
                self.accept(target, outcome);
                Type::Unknown
            }
            _ => self.unknown(),
        };
        if let Some(key) = key(target) {
            self.flow.assign(key, read.or_narrower());
        }
    }

    pub fn augmented(&mut self, assign: &ast::StmtAugAssign) {
        let (left, right) = (self.infer(&assign.target), self.infer(&assign.value));
        let program = self.program;
        let lacks_method = |ty: &Type| {
            ty.members().iter().all(|each| {
                program.attribute(each, assign.op.in_place_dunder()).answer == Ternary::No
            })
        };
        let result = if lacks_method(left.high()) {
            self.binary(assign.range(), &left, assign.op, &right)
        } else {
            self.unknown()
        };
        self.assign(&assign.target, &result);
    }
}

//! Reading names, attributes and subscripts.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::operators::tuple_item;
use crate::model::withheld::OracleReason as Reason;
use crate::oracle::checker::OracleChecker;
use crate::oracle::flow::reference_key;
use crate::oracle::rules::typed_dicts;
use crate::oracle::validity::{Checked, Validity, valid_if};
use crate::syntax::{BindingKind, ScopeKind};
use crate::types::{Member, Symbol, Type};

impl OracleChecker<'_, '_> {
    pub(super) fn name(&mut self, name: &ast::ExprName) -> Checked {
        let model = self.model;
        let home = model.scopes.resolve(self.place.scope, &name.id);
        let bindings = home.map_or(&[][..], |home| model.scopes.bindings(home, &name.id));
        // A function reads an outer name when it is called, which is after the outer scope has run.
        let is_deferred =
            matches!(self.scope_kind(), ScopeKind::Function(_)) && home != Some(self.place.scope);
        let is_bound = self.flow.known.contains_key(name.id.as_str()) || bindings.iter().all(|binding| {
            let end = if let BindingKind::Class(class) = binding.kind {
                class.end()
            } else {
                binding.range.end()
            };
            let has_value =
                !matches!(binding.kind, BindingKind::Annotated(assign) if assign.value.is_none());
            !binding.is_conditional && has_value && (is_deferred || end < name.start())
        });
        let ty = match model.lookup(self.place, &name.id) {
            Symbol::Variable(home, name) => {
                let first = self.first_types.get(&(home.scope, name.to_owned()));
                match first.filter(|_| is_deferred && bindings.len() == 1) {
                    Some(first) if !self.tested.contains(name) => first.clone(),
                    Some(first) => first.clone().or_narrower(),
                    None => self
                        .declared_type(name)
                        .unwrap_or(Type::Unknown)
                        .or_narrower(),
                }
            }
            Symbol::Undefined if !model.module.text().contains("globals()") => {
                let message = format!("`{}` is not defined", name.id);
                self.report("undefined-name", name, message);
                Type::Unknown
            }
            // The name is bound in several ways, say by `def` and by `=`. The flow follows only
            // assignments, so its type for the name may be out of date.
            Symbol::Unknown => return Checked::unknown(Reason::UnknownVariable),
            symbol => self.value_of(&symbol),
        };
        Checked::new(ty, valid_if(is_bound, Reason::PossiblyUnbound))
    }

    /// The type of a class or a function that is used as a value.
    fn value_of(&self, symbol: &Symbol<'_>) -> Type {
        let model = self.model;
        match *symbol {
            Symbol::Class(class) => Type::Class(class, None),
            Symbol::Function(home, name) => {
                let scope = &model.scopes_of(home)[home.scope];
                let own = scope.symbols.get_key_value(name);
                own.and_then(|(name, _)| model.function(home, name))
                    .filter(|_| !scope.kind.is_class())
                    .map_or(Type::Unknown, |function| model.function_type(&function))
            }
            _ => Type::Unknown,
        }
    }

    pub(super) fn attribute(&mut self, whole: &Expr, part: &ast::ExprAttribute) -> Checked {
        let model = self.model;
        match self.symbol(&part.value) {
            Symbol::External(_) => {
                self.ledger.record_whole(&part.value, Ok(()));
                return Checked::valid(self.value_of(&self.symbol(whole)));
            }
            Symbol::Alias(alias)
                if model.alias(alias).parameters.is_some()
                    && !part.attr.starts_with("__")
                    && part.attr.as_str() != "evaluate_value" =>
            {
                let message = format!("a `TypeAliasType` has no attribute `{}`", part.attr);
                self.report("alias-value", whole, message);
            }
            _ => {}
        }
        let owner = self.infer(&part.value);
        let class = model
            .nominal(owner.high())
            .or_else(|| model.nominal(&model.instance_of(&owner)));
        let member = class.and_then(|(class, _)| model.member(class, &part.attr));
        if let Some(member) = &member
            && !model.class(member.owner).place.in_library
        {
            self.members.insert(part.range, member.range);
        }
        let mut outcome = model.attribute(&owner, &part.attr);
        if reference_key(whole).is_some_and(|key| self.flow.known.contains_key(&key)) {
            outcome = outcome.or_unknown();
        }
        self.check_operation(&part.attr, outcome, Reason::UnknownAttribute)
            .and(member.map_or(Ok(()), |member| {
                access_validity(&member, &part.attr, &owner)
            }))
    }

    pub(super) fn subscript(&mut self, whole: &Expr, part: &ast::ExprSubscript) -> Checked {
        let model = self.model;
        if model.looks_like_type(self.place, whole) {
            return self.specialized_class(whole, part);
        }
        let (owner, index) = (self.infer(&part.value), self.infer(&part.slice));
        let outcome = model.across(&owner, &|one| {
            if let Some(shape) = model.shape(one) {
                return typed_dicts::read(model, &shape, &index);
            }
            let indexes_as_tuple = || {
                let class = model.nominal(one);
                let method = class.and_then(|(class, _)| model.member(class, "__getitem__"));
                method.is_some_and(|found| model.library_name(found.owner) == "tuple")
            };
            match model.tuple_items(one) {
                Some(items) if indexes_as_tuple() => tuple_item(model, &items, &index),
                _ => model.call_method(one, "__getitem__", std::slice::from_ref(&index)),
            }
        });
        self.check_operation(whole, outcome, Reason::UnknownSubscript)
    }

    /// `Box[int]` as a value.
    fn specialized_class(&mut self, whole: &Expr, part: &ast::ExprSubscript) -> Checked {
        let model = self.model;
        let unknown = Checked::unknown(Reason::UnknownSubscript);
        let Symbol::Class(class) = self.symbol(&part.value) else {
            return unknown;
        };
        // `__class_getitem__` may give the subscript another meaning.
        let hook = model.member(class, "__class_getitem__");
        if hook.is_some_and(|hook| model.library_name(hook.owner).is_empty()) {
            return unknown;
        }
        // Among values, a variable may stand where a type expression would not allow one.
        let ty = self.keeping_rules(
            |rule| rule != "type-expression",
            |oracle| oracle.read_type(oracle.place, whole),
        );
        match ty {
            Type::Instance(class, arguments) => Checked::valid(Type::Class(class, Some(arguments))),
            _ => unknown,
        }
    }
}

fn access_validity(member: &Member, name: &str, owner: &Type) -> Validity {
    let is_own = matches!(owner, Type::SelfOf(_));
    valid_if(is_own || !name.starts_with('_'), Reason::PrivateAttribute)?;
    let mentions_self = member
        .ty
        .contains(&mut |part| matches!(part, Type::SelfOf(_)));
    valid_if(member.is_method() || !mentions_self, Reason::SelfAttribute)
}

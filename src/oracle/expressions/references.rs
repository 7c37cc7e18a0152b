//! Reading names, attributes and subscripts.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::operators::tuple_item;
use crate::model::withheld::OracleReason as Reason;
use crate::oracle::checker::OracleChecker;
use crate::oracle::flow::reference_key;
use crate::oracle::rules::typed_dicts;
use crate::oracle::validity::{Inferred, Validity, valid_if};
use crate::syntax::{ScopeKind, last_name};
use crate::types::{ClassId, Member, Symbol, Type};

impl OracleChecker<'_, '_> {
    pub(super) fn name(&mut self, name: &ast::ExprName) -> Inferred {
        let model = self.model;
        let variable = self.variable(&name.id);
        // A function reads an outer name when it is called, which is after the outer scope has run.
        let is_deferred = matches!(self.scope_kind(), ScopeKind::Function(_))
            && variable
                .as_ref()
                .is_none_or(|it| it.home != self.place.scope);
        let is_bound = variable.as_ref().is_none_or(|it| {
            it.bound_from
                .is_some_and(|from| is_deferred || from <= name.start())
                || !it.is_deleted && self.flow.assigned.contains(name.id.as_str())
        });
        let is_bound_once = variable.is_some_and(|it| it.bindings == 1);
        let ty = match model.lookup(self.place, &name.id) {
            Symbol::Variable(home, name) => {
                let first = self.first_types.get(&(home.scope, name.to_owned()));
                match first.filter(|_| is_deferred && is_bound_once) {
                    Some(first) if !self.tested.contains(name) => first.clone(),
                    Some(first) => first.clone().or_narrower(),
                    None => self
                        .declared_type(name)
                        .unwrap_or(Type::Unknown)
                        .or_narrower(),
                }
            }
            Symbol::Undefined if !self.uses_globals => {
                let message = format!("`{}` is not defined", name.id);
                self.report("undefined-name", name, message);
                Type::Unknown
            }
            // The name is bound in several ways, say by `def` and by `=`. The flow follows only
            // assignments, so its type for the name may be out of date.
            Symbol::Unknown => return Inferred::unknown(Reason::UnknownVariable),
            symbol => self.value_of(&symbol, &name.id),
        };
        Inferred::new(ty, valid_if(is_bound, Reason::PossiblyUnbound))
    }

    /// The type of a class or a function that is used as a value, under the name `written`.
    fn value_of(&self, symbol: &Symbol<'_>, written: &str) -> Type {
        let model = self.model;
        match *symbol {
            Symbol::Class(class) if self.is_typing_alias(class, written) => Type::Unknown,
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

    /// As a type, `typing.List` is `list`. As a value, it is not a class.
    fn is_typing_alias(&self, class: ClassId, written: &str) -> bool {
        let name = self.model.library_name(class);
        !name.is_empty() && name != written
    }

    /// The member that an attribute expression stands for, which becomes a dependency of its site.
    pub fn note_member(&mut self, owner: &Type, part: &ast::ExprAttribute) -> Option<Member> {
        let model = self.model;
        let class = model.nominal(owner.high());
        let (class, _) = class.or_else(|| model.nominal(&model.instance_of(owner)))?;
        let member = model.member(class, &part.attr)?;
        if !model.class(member.owner).place.in_library && !member.range.is_empty() {
            self.definitions.members.insert(part.range, member.range);
        }
        Some(member)
    }

    pub(super) fn attribute(&mut self, whole: &Expr, part: &ast::ExprAttribute) -> Inferred {
        let model = self.model;
        match self.symbol(&part.value) {
            Symbol::External(_) => {
                self.ledger.record_whole(&part.value, Ok(()));
                return Inferred::valid(self.value_of(&self.symbol(whole), &part.attr));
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
        let member = self.note_member(&owner, part);
        let mut outcome = model.attribute(&owner, &part.attr);
        if reference_key(whole).is_some_and(|key| self.flow.known.contains_key(&key)) {
            outcome = outcome.or_unknown();
        }
        self.check_operation(&part.attr, outcome, Reason::UnknownAttribute)
            .and(member.map_or(Ok(()), |member| {
                access_validity(&member, &part.attr, &owner)
            }))
    }

    pub(super) fn subscript(&mut self, whole: &Expr, part: &ast::ExprSubscript) -> Inferred {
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
        let item = self.check_operation(whole, outcome, Reason::UnknownSubscript);
        // What is known of `counts["a"]` may carry over to `counts[key]`.
        let may_be_narrowed = reference_key(&part.value)
            .is_some_and(|key| self.flow.knows_items_of(&key))
            && (item.ty.members().len() > 1 || model.is_builtin(&item.ty, "object"));
        let is_literal = |ty: &Type| {
            ty.low()
                .members()
                .iter()
                .any(|it| matches!(it, Type::Literal(_)))
        };
        item.map(|ty| {
            if may_be_narrowed {
                ty.or_narrower()
            } else {
                ty
            }
        })
        .and(valid_if(
            !is_literal(&owner) || !is_literal(&index),
            Reason::LiteralOperands,
        ))
    }

    /// `Box[int]` as a value.
    fn specialized_class(&mut self, whole: &Expr, part: &ast::ExprSubscript) -> Inferred {
        let model = self.model;
        let unknown = Inferred::unknown(Reason::UnknownSubscript);
        let Symbol::Class(class) = self.symbol(&part.value) else {
            return unknown;
        };
        if last_name(&part.value).is_some_and(|written| self.is_typing_alias(class, written)) {
            return unknown;
        }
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
            Type::Instance(class, arguments) => {
                Inferred::valid(Type::Class(class, Some(arguments)))
            }
            _ => unknown,
        }
    }
}

fn access_validity(member: &Member, name: &str, owner: &Type) -> Validity {
    let is_own = matches!(owner, Type::SelfOf(_));
    // mypy rejects `self.__init__()`, since a subclass may take other arguments.
    valid_if(name != "__init__", Reason::PrivateAttribute)?;
    valid_if(is_own || !name.starts_with('_'), Reason::PrivateAttribute)?;
    valid_if(
        member.is_method() || !member.ty.mentions_self(),
        Reason::SelfType,
    )
}

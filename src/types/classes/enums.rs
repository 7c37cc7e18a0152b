//! Which names of an enum are its members.

use std::collections::HashMap;
use std::rc::Rc;

use ruff_python_ast::Expr;

use crate::syntax::BindingKind;
use crate::types::{
    ClassId, Decorator, Literal, Place, SemanticModel, Symbol, Ternary, Type, is_private,
};

impl<'a> SemanticModel<'a> {
    pub fn is_enum(&self, class: ClassId) -> bool {
        self.inherits_builtin(class, "Enum")
    }

    /// Whether a name in an enum's body is a member. `Unknown` if it may be an alias of another.
    pub fn is_enum_member(&self, class: ClassId, name: &str) -> Ternary {
        let Some(body) = self
            .class(class)
            .body()
            .filter(|_| self.is_enum(class) && !self.is_too_large(class))
        else {
            return Ternary::Unknown;
        };
        let work = || {
            let symbols = &self.scopes_of(body)[body.scope].symbols;
            let mut value_counts = HashMap::new();
            for binding in symbols.values().flatten().filter(|_| !body.in_library) {
                if let BindingKind::Assigned(value) = binding.kind {
                    *value_counts.entry(self.module.source(value)).or_default() += 1;
                }
            }
            let classify = |&name| (name, self.classify_enum_name(body, name, &value_counts));
            Rc::new(symbols.keys().map(classify).collect())
        };
        match self.memoized_lookup(&self.cache.enum_names, class, work) {
            Some(all) => (all.get(name).copied())
                .unwrap_or_else(|| self.classify_enum_name(body, name, &HashMap::new())),
            None => Ternary::Unknown,
        }
    }

    /// `value_counts` says how often the enum's body assigns each value, by its source text.
    fn classify_enum_name(
        &self,
        body: Place,
        name: &str,
        value_counts: &HashMap<&str, usize>,
    ) -> Ternary {
        let scopes = self.scopes_of(body);
        if is_private(name)
            || name.len() > 2 && name.starts_with('_') && name.ends_with('_')
            || body.in_library
        {
            return Ternary::No;
        }
        let bindings = scopes.bindings(body.scope, name);
        if let Symbol::Function(home, name) = self.defined(body, name) {
            return if self
                .function(home, name)
                .is_some_and(|f| !f.has(Decorator::Other))
            {
                Ternary::No
            } else {
                Ternary::Unknown
            };
        }
        let [binding] = bindings else {
            return Ternary::Unknown;
        };
        if binding.is_conditional
            || name.starts_with('_')
            || scopes[body.scope].symbols.contains_key("_ignore_")
        {
            return Ternary::Unknown;
        }
        match binding.kind {
            BindingKind::Assigned(Expr::Lambda(_)) => Ternary::No,
            BindingKind::Assigned(value @ Expr::Call(_)) => match self.head(body, value).path() {
                "enum.auto" | "enum.member" => Ternary::Yes,
                "enum.nonmember"
                | "builtins.staticmethod"
                | "builtins.classmethod"
                | "builtins.property" => Ternary::No,
                _ => Ternary::Unknown,
            },
            BindingKind::Assigned(value)
                if value.is_tuple_expr() || value.is_literal_expr() || value.is_unary_op_expr() =>
            {
                if value_counts[self.module.source(value)] > 1 {
                    Ternary::Unknown
                } else {
                    Ternary::Yes
                }
            }
            _ => Ternary::Unknown,
        }
    }

    pub(in crate::types) fn is_known_non_member(&self, class: ClassId, name: &str) -> bool {
        self.is_enum_member(class, name) == Ternary::No
            || !(self.mro(class).is_open || self.mro(class).metaclass.is_some())
    }

    /// The names that are certainly members.
    pub fn enum_members(&self, class: ClassId) -> Option<Vec<&'a str>> {
        let body = self
            .class(class)
            .body()
            .filter(|_| self.is_enum(class) && !self.is_too_large(class))?;
        let names = self.scopes_of(body)[body.scope].symbols.keys().copied();
        Some(
            names
                .filter(|name| self.is_enum_member(class, name) == Ternary::Yes)
                .collect(),
        )
    }

    /// The literals that make up `bool` or an enum, if they are all known.
    pub fn literals_of(&self, ty: &Type) -> Option<Vec<Type>> {
        if self.is_builtin(ty, "bool") {
            return Some(
                [true, false]
                    .map(|value| Type::Literal(Literal::Bool(value)))
                    .into(),
            );
        }
        let Type::Instance(class, _) = *ty else {
            return None;
        };
        let members = self
            .enum_members(class)
            .filter(|all| !all.is_empty() && !self.inherits_builtin(class, "Flag"))?;
        let body = self.class(class).body()?;
        let mut names = self.scopes_of(body)[body.scope].symbols.keys();
        let literals = members
            .into_iter()
            .map(|name| Type::Literal(Literal::Member(class, name.into())));
        names
            .all(|name| self.is_enum_member(class, name) != Ternary::Unknown)
            .then(|| literals.collect())
    }
}

//! Decides what is left out of a definition that is copied: members, bodies and docstrings.

use std::collections::BTreeSet;

use ruff_python_ast::{self as ast, AnyNodeRef, Stmt};
use ruff_text_size::Ranged;

use super::Detail;
use crate::syntax::edit::{Edit, insert, replace};
use crate::syntax::view::{View, defined_name, is_filler, is_generator, is_preamble, span};
use crate::syntax::{has_decorator, walk};

const UNWRITTEN: &str = "raise NotImplementedError";
/// Every class has these already, with the same types.
const NEVER_NEEDED: [&str; 2] = ["__repr__", "__str__"];

pub struct Trimmer<'v, 'a> {
    pub view: &'v View<'a>,
    pub is_stub: bool,
    pub detail: Detail,
    /// The names of members that the copied code may use.
    pub mentioned: &'v BTreeSet<&'a str>,
}

impl<'a> Trimmer<'_, 'a> {
    /// `is_hollow` takes all members out of a class.
    pub fn trim(&self, statement: &'a Stmt, is_hollow: bool) -> Edit {
        match statement {
            Stmt::ClassDef(class) if is_hollow => replace(span(&class.body), "pass"),
            Stmt::ClassDef(class) => self.class(class),
            Stmt::FunctionDef(function) => self.function(function, &BTreeSet::new()),
            _ => Edit::default(),
        }
    }

    /// Overloads need no implementation in a stub, but they do once they are in a module.
    pub fn implementation_after(&self, statement: &Stmt, next: Option<&Stmt>) -> Edit {
        let function = statement.as_function_def_stmt();
        let is_last = next.and_then(defined_name) != defined_name(statement);
        let last = function.filter(|it| {
            self.is_stub && is_last && has_decorator(&it.decorator_list, &["overload"])
        });
        let Some((function, indent)) = last.zip(self.view.indent(statement)) else {
            return Edit::default();
        };
        let kinds = ["staticmethod", "classmethod"].into_iter();
        let decorator = kinds
            .into_iter()
            .find(|it| has_decorator(&function.decorator_list, &[it]));
        let decorator = decorator.map_or(String::new(), |it| format!("{indent}@{it}\n"));
        let (name, prefix) = (
            &function.name,
            if function.is_async { "async " } else { "" },
        );
        let is_bound =
            !indent.is_empty() && !has_decorator(&function.decorator_list, &["staticmethod"]);
        let receiver = if is_bound { "self, " } else { "" };
        insert(
            function.end(),
            format!(
                "\n{decorator}{indent}{prefix}def {name}({receiver}*args, **kwargs):  # type: ignore\n\
                 {indent}    {UNWRITTEN}"
            ),
        )
    }

    fn class(&self, class: &'a ast::StmtClassDef) -> Edit {
        let names = || class.body.iter().filter_map(defined_name);
        let is_protocol =
            (class.bases().iter()).any(|it| self.view.source(it).contains("Protocol"));
        // Without an `__init__`, its fields may be what it is built from, or an enum's members.
        let needs_fields = names().all(|name| name != "__init__");
        let mut declared: BTreeSet<&str> = names().collect();
        let mut edits = Vec::new();
        let mut dropped = BTreeSet::new();
        for (index, member) in class.body.iter().enumerate() {
            let function = member.as_function_def_stmt();
            let mut attributes =
                function.map_or(BTreeSet::new(), |it| stored_attributes(it, &it.body));
            if self.detail == Detail::Mentioned {
                attributes.retain(|name| self.mentioned.contains(name) && declared.insert(name));
            }
            let is_needed = |name: &str| {
                let is_special = name.starts_with("__") && name.ends_with("__");
                self.detail != Detail::Mentioned
                    || self.mentioned.contains(name)
                    || is_special && !NEVER_NEEDED.contains(&name)
                    || is_protocol
                    || needs_fields && function.is_none()
                    || !attributes.is_empty()
            };
            if !self.view.overlaps_site(member)
                && (is_preamble(member) || !defined_name(member).is_none_or(is_needed))
            {
                dropped.insert(index);
                continue;
            }
            edits.push(match member {
                Stmt::FunctionDef(function) => self.function(function, &attributes),
                Stmt::ClassDef(inner) => self.class(inner),
                _ => Edit::default(),
            });
            if !is_protocol {
                edits.push(self.implementation_after(member, class.body.get(index + 1)));
            }
        }
        let removal = self.view.drop_from(&class.body, |it| dropped.contains(&it));
        removal.and(edits.into_iter().collect())
    }

    /// `attributes` are those of `self` whose assignments must stay.
    fn function(&self, function: &'a ast::StmtFunctionDef, attributes: &BTreeSet<&str>) -> Edit {
        let (view, body) = (self.view, &function.body[..]);
        let returns_nothing = function.name.as_str() == "__init__"
            || (function.returns.as_deref()).is_some_and(ast::Expr::is_none_literal_expr);
        let is_empty = body.iter().all(|it| is_filler(it) || is_preamble(it));
        if is_empty && !view.overlaps_site(span(body)) {
            let needs_body = self.is_stub
                && !returns_nothing
                && !has_decorator(&function.decorator_list, &["overload"]);
            return replace(span(body), if needs_body { UNWRITTEN } else { "..." });
        }
        // A checker infers a missing return type from the body, and `yield` changes what
        // `async def` returns.
        let decides_type = function.returns.is_none() && !returns_nothing
            || function.is_async && is_generator(function);
        if self.detail == Detail::Whole || decides_type || view.overlaps_site(function) {
            return view.drop_from(body, |it| it == 0 && is_preamble(&body[0]));
        }
        let kept = Self::assignments(function, attributes);
        if kept.is_empty() {
            return replace(span(body), if returns_nothing { "pass" } else { UNWRITTEN });
        }
        let last = body.len() - 1;
        let must_end = !returns_nothing && !kept.contains(&last);
        let removal = view.drop_from(body, |it| !(kept.contains(&it) || must_end && it == last));
        if must_end {
            removal.replace(&body[last], UNWRITTEN)
        } else {
            removal
        }
    }

    /// The statements of a method that assign one of `attributes`, and the variables that those read.
    fn assignments(
        function: &'a ast::StmtFunctionDef,
        attributes: &BTreeSet<&str>,
    ) -> BTreeSet<usize> {
        let (mut kept, mut needed) = (BTreeSet::new(), BTreeSet::new());
        for (index, statement) in function.body.iter().enumerate().rev() {
            let (mut read, mut bound) = (BTreeSet::new(), BTreeSet::new());
            bound.extend(defined_name(statement));
            walk(statement, |node| {
                if let AnyNodeRef::ExprName(name) = node {
                    let names = if name.ctx.is_load() {
                        &mut read
                    } else {
                        &mut bound
                    };
                    names.insert(name.id.as_str());
                }
                true
            });
            let stored = stored_attributes(function, std::slice::from_ref(statement));
            if !stored.is_disjoint(attributes) || !bound.is_disjoint(&needed) {
                kept.insert(index);
                needed.extend(read);
            }
        }
        kept
    }
}

/// The attributes that these statements of a method assign on its first parameter.
fn stored_attributes<'a>(method: &ast::StmtFunctionDef, block: &'a [Stmt]) -> BTreeSet<&'a str> {
    let receiver = method.parameters.iter().next().map(|it| it.name().as_str());
    let mut stored = BTreeSet::new();
    for statement in block {
        walk(statement, |node| {
            let target = node.expr_attribute().filter(|it| it.ctx.is_store());
            let own = target.filter(|it| it.value.as_name_expr().map(|it| &*it.id) == receiver);
            stored.extend(own.map(|it| it.attr.as_str()));
            true
        });
    }
    stored
}

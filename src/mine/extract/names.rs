//! The names that a snippet binds and uses. A name bound in any scope counts as bound in all.

use std::collections::BTreeSet;

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{AnyNodeRef, Expr};
use ruff_python_stdlib::builtins::{is_python_builtin, python_magic_globals};

use crate::syntax::{Binding, BindingKind, Module, Scopes, walk};

/// The minor version of the newest Python that a report may be written for.
pub const NEWEST_PYTHON: u8 = 14;

#[derive(Default)]
pub struct Names<'a> {
    pub bound: BTreeSet<&'a str>,
    /// The part of `bound` that imports bind.
    pub imported: BTreeSet<&'a str>,
    pub used: BTreeSet<&'a str>,
    /// The words in quoted annotations.
    pub quoted: BTreeSet<&'a str>,
    /// `("os", "path")` for `os.path`.
    pub attributes: BTreeSet<(&'a str, &'a str)>,
}

impl<'a> Names<'a> {
    pub fn of(module: &'a Module) -> Self {
        let mut names = Self::default();
        walk(module.tree(), |node| {
            names.note(node);
            true
        });
        let is_given = |binding: &Binding| !matches!(binding.kind, BindingKind::Deleted);
        for (_, scope) in Scopes::of(module).iter() {
            let given =
                (scope.symbols.iter()).filter(|(_, bindings)| bindings.iter().any(is_given));
            names.bound.extend(given.map(|(name, _)| *name));
        }
        names.bound.extend(&names.imported);
        names
    }

    /// Used, and neither bound nor built in.
    pub fn free(&self) -> impl Iterator<Item = &'a str> {
        self.used.difference(&self.bound).copied().filter(|name| {
            !is_python_builtin(name, NEWEST_PYTHON, false)
                && !python_magic_globals(NEWEST_PYTHON).any(|magic| magic == *name)
        })
    }

    fn note(&mut self, node: AnyNodeRef<'a>) {
        if let Some(Expr::StringLiteral(quoted)) = annotation(node) {
            let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
            self.quoted.extend(quoted.value.to_str().split(is_gap));
        }
        match node {
            AnyNodeRef::ExprName(name) if !name.ctx.is_store() => {
                self.used.insert(name.id.as_str());
            }
            AnyNodeRef::ExprAttribute(attribute) => {
                if let Expr::Name(owner) = &*attribute.value {
                    self.attributes
                        .insert((owner.id.as_str(), attribute.attr.as_str()));
                }
            }
            AnyNodeRef::Alias(alias) => {
                let name = alias.asname.as_ref().unwrap_or(&alias.name).as_str();
                self.imported.extend(name.split('.').next());
            }
            _ => {}
        }
    }
}

fn annotation(node: AnyNodeRef<'_>) -> Option<&Expr> {
    match node {
        AnyNodeRef::StmtAnnAssign(it) => Some(&it.annotation),
        AnyNodeRef::StmtFunctionDef(it) => it.returns.as_deref(),
        AnyNodeRef::Parameter(it) => it.annotation.as_deref(),
        _ => None,
    }
}

/// The tokens of a program without its comments and layout, for recognising copies of it.
pub fn words(module: &Module) -> impl Iterator<Item = &str> {
    module
        .tokens()
        .iter()
        .filter_map(|token| match token.kind() {
            TokenKind::Comment | TokenKind::NonLogicalNewline => None,
            TokenKind::Newline => Some(";"),
            TokenKind::Indent => Some("{"),
            TokenKind::Dedent => Some("}"),
            _ => Some(module.source(token)),
        })
}

//! The program being mutated, and the places in it that mutators can edit.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr};
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::syntax::edit::whole_lines;
use crate::syntax::view::is_preamble;
use crate::syntax::{Module, last_name, walk};

pub struct Parent<'a> {
    pub module: &'a Module,
    /// The text of a second program to borrow from.
    pub other: &'a str,
}

impl<'a> Parent<'a> {
    pub fn find<T>(&self, mut select: impl FnMut(AnyNodeRef<'a>) -> Option<T>) -> Vec<T> {
        let mut found = Vec::new();
        walk(self.module.tree(), |node| {
            found.extend(select(node));
            true
        });
        found
    }

    pub fn functions(&self) -> Vec<&'a ast::StmtFunctionDef> {
        self.find(|node| match node {
            AnyNodeRef::StmtFunctionDef(function) => Some(function),
            _ => None,
        })
    }

    pub fn classes(&self) -> Vec<&'a ast::StmtClassDef> {
        self.find(|node| match node {
            AnyNodeRef::StmtClassDef(class) => Some(class),
            _ => None,
        })
    }

    /// The annotations of parameters other than `*args` and `**kwargs`.
    pub fn parameter_annotations(&self) -> Vec<&'a Expr> {
        self.find(|node| match node {
            AnyNodeRef::ParameterWithDefault(parameter) => parameter.annotation(),
            _ => None,
        })
    }

    /// Whole annotations and alias values, and the types inside them.
    pub fn types(&self) -> Vec<&'a Expr> {
        let mut pending = self.find(|node| match node {
            AnyNodeRef::Parameter(parameter) => parameter.annotation(),
            AnyNodeRef::StmtFunctionDef(function) => function.returns.as_deref(),
            AnyNodeRef::StmtAnnAssign(assignment) => Some(&*assignment.annotation),
            AnyNodeRef::StmtTypeAlias(alias) => Some(&*alias.value),
            AnyNodeRef::TypeParamTypeVar(variable) => variable.bound.as_deref(),
            _ => None,
        });
        let mut types = Vec::new();
        while let Some(expression) = pending.pop() {
            match expression {
                Expr::Tuple(ast::ExprTuple { elts, .. })
                | Expr::List(ast::ExprList { elts, .. }) => {
                    pending.extend(elts);
                    continue;
                }
                Expr::EllipsisLiteral(_) | Expr::Starred(_) => continue,
                Expr::BinOp(union) => pending.extend([&*union.left, &*union.right]),
                Expr::Subscript(generic)
                    if !matches!(last_name(&generic.value), Some("Literal" | "Annotated")) =>
                {
                    pending.push(&generic.slice);
                }
                _ => {}
            }
            types.push(expression);
        }
        types
    }

    /// The definitions, assignments and renaming imports that bind `name`, in any scope.
    pub fn bindings(&self, name: &str) -> Vec<TextRange> {
        self.find(|node| {
            let bound = match node {
                AnyNodeRef::ExprName(target) if !target.ctx.is_load() => target.id.as_str(),
                AnyNodeRef::StmtClassDef(class) => class.name.as_str(),
                AnyNodeRef::StmtFunctionDef(function) => function.name.as_str(),
                AnyNodeRef::Parameter(parameter) => parameter.name.as_str(),
                AnyNodeRef::Alias(alias) => alias.asname.as_ref()?.as_str(),
                _ => return None,
            };
            (bound == name).then(|| node.range())
        })
    }

    pub fn shadows(&self, name: &str) -> bool {
        !self.bindings(name).is_empty()
    }

    /// The start of the first line after the docstring and the `__future__` imports.
    pub fn start_of_imports(&self) -> TextSize {
        let body = self.module.body();
        let first = body.iter().find(|statement| !is_preamble(statement));
        first.map_or(TextSize::of(self.module.text()), |first| {
            self.lines(first).start()
        })
    }

    /// The whole lines that a node stands on.
    pub fn lines(&self, node: impl Ranged) -> TextRange {
        whole_lines(self.module.text(), node)
    }

    pub fn indentation(&self, node: impl Ranged) -> &'a str {
        let lines = self.module.source(self.lines(node));
        &lines[..lines.len() - lines.trim_start().len()]
    }
}

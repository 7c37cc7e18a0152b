//! What a name stands for. Each answer holds for the whole program, whatever the scope.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::Disputed;
use crate::syntax::view::defined_name;
use crate::syntax::{BindingKind, last_name};

impl<'a> Disputed<'a> {
    /// How each binding of `name`, in any scope, binds it.
    pub fn bindings(&self, name: &str) -> impl Iterator<Item = BindingKind<'a>> {
        let by_scope = self
            .scopes
            .iter()
            .filter_map(move |(_, it)| it.symbols.get(name));
        by_scope.flatten().map(|it| it.kind)
    }

    /// The top-level statement that defines `name`, if nothing else in the program binds that name.
    pub fn definition(&self, name: &str) -> Option<&'a Stmt> {
        let mut body = self.view.module.body().iter();
        (self.bindings(name).count() == 1)
            .then(|| body.find(|it| defined_name(it) == Some(name)))?
    }

    /// The program's own undecorated function that a call names.
    pub fn callee(&self, call: &ast::ExprCall) -> Option<&'a ast::StmtFunctionDef> {
        let definition = self.definition(&call.func.as_name_expr()?.id)?;
        (definition.as_function_def_stmt()).filter(|it| it.decorator_list.is_empty())
    }

    /// Whether `name` is imported from `typing`, `typing_extensions` or `collections.abc`, and
    /// means nothing else anywhere.
    pub fn is_typing(&self, name: &str) -> bool {
        let is_import = |kind| match kind {
            BindingKind::ImportFrom(import, alias) => {
                let module = import.module.as_deref().unwrap_or_default();
                alias.asname.is_none()
                    && ["typing", "typing_extensions", "collections.abc"].contains(&module)
            }
            _ => false,
        };
        !self.is_unbound(name) && self.bindings(name).all(is_import)
    }

    /// False if the expression starts from a variable or a function of the program's own.
    pub fn may_be_type(&self, expression: &Expr) -> bool {
        let is_value = |kind| match kind {
            BindingKind::Assigned(value) => value.is_call_expr() || value.is_list_expr(),
            BindingKind::Annotated(it) => last_name(&it.annotation) != Some("TypeAlias"),
            BindingKind::Parameter(_)
            | BindingKind::Function(_)
            | BindingKind::Walrus
            | BindingKind::Other => true,
            _ => false,
        };
        match expression {
            Expr::Name(name) => self.is_unbound(&name.id) || !self.bindings(&name.id).all(is_value),
            Expr::Attribute(it) => self.may_be_type(&it.value),
            Expr::Subscript(it) => self.may_be_type(&it.value),
            _ => false,
        }
    }

    pub fn is_unbound(&self, name: &str) -> bool {
        self.bindings(name).next().is_none()
    }

    /// Whether the site reads a top-level name that is not defined yet when the site runs. A checker
    /// is right to flag that, and a rewrite that happens to drop the name would hide it.
    pub fn reads_name_too_early(&self) -> bool {
        let is_lazy = self.function().is_some() || self.site.nodes[0].is_stmt_type_alias();
        let lazy_annotations = match self.bindings("annotations").next() {
            Some(BindingKind::ImportFrom(import, _))
                if import.module.as_deref() == Some("__future__") =>
            {
                self.annotations()
            }
            _ => Vec::new(),
        };
        let is_too_early = |read: &ast::ExprName| {
            let is_within = |it: &&Expr| it.range().contains_range(read.range);
            read.ctx.is_load()
                && !lazy_annotations.iter().any(is_within)
                && (self.definition(&read.id)).is_some_and(|it| it.end() > read.start())
        };
        let mut names = self.nodes().into_iter().filter_map(AnyNodeRef::expr_name);
        !is_lazy && names.any(is_too_early)
    }

    /// The call that declares `name` as `name = TypeVar(...)`.
    pub fn old_type_variable(&self, name: &str) -> Option<&'a ast::ExprCall> {
        let call = self
            .definition(name)?
            .as_assign_stmt()?
            .value
            .as_call_expr()?;
        (last_name(&call.func) == Some("TypeVar")).then_some(call)
    }

    /// Whether a name in `node`, quoted or not, may be a type variable.
    pub fn mentions_type_variable(&self, node: impl Ranged) -> bool {
        let is_declaration = |kind| match kind {
            BindingKind::TypeParameter(_) => true,
            BindingKind::Assigned(Expr::Call(call)) => matches!(
                last_name(&call.func),
                Some("TypeVar" | "ParamSpec" | "TypeVarTuple")
            ),
            _ => false,
        };
        self.mentions(node).any(|(name, _)| {
            ["AnyStr", "Self"].contains(&name) || self.bindings(name).any(is_declaration)
        })
    }

    /// The names that are read within `node`, and the words of its strings.
    pub fn mentions(&self, node: impl Ranged) -> impl Iterator<Item = (&'a str, TextRange)> {
        let range = node.range();
        (self.view.mentions.iter().copied()).filter(move |(_, it)| range.contains_range(*it))
    }
}

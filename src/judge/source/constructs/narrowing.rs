//! Constructs about the tests that a site stands under, which checkers narrow by differently.

use ruff_python_ast::{AnyNodeRef, CmpOp, Expr};

use crate::judge::source::Context;
use crate::judge::source::constructs::SiteKind;
use crate::syntax::{BindingKind, last_name};

impl Context<'_> {
    /// ```python
    /// def run(job: Job | None) -> None:
    ///     if callable(job):  # true for a subclass of `Job` that has `__call__`
    ///         use(job)
    /// ```
    pub fn follows_callable_test_of_union(&self, site: usize) -> bool {
        let model = self.semantic_model();
        self.outline().ancestors(site).any(|header| {
            let calls = self.calls_of(header, "callable").into_iter();
            let names = calls.filter_map(|it| it.arguments.args.first()?.as_name_expr());
            let bindings = names.flat_map(|it| self.bindings(header, &it.id));
            let mut annotations = bindings.filter_map(|binding| match binding.kind {
                BindingKind::Parameter(it) => it.annotation(),
                BindingKind::Annotated(it) => Some(&*it.annotation),
                _ => None,
            });
            annotations.any(|annotation| {
                // As written, `object | object` is a union too.
                let declared = model.annotation(self.place(header), annotation).ty;
                annotation.is_bin_op_expr() || declared.is_some_and(|it| it.members().len() > 1)
            })
        })
    }

    /// ```python
    /// if box.size in (1, 2):  # `size` is declared `int | str`
    ///     use(box.size)
    /// ```
    pub fn reads_compared_attribute(&self, site: usize) -> bool {
        let is_read = |path: &Expr| {
            self.holds_node(site, |node| {
                node.is_expr_attribute() && self.module.source(node) == self.module.source(path)
            })
        };
        let compares = |node: AnyNodeRef<'_>| {
            matches!(node, AnyNodeRef::ExprCompare(it)
                if matches!(*it.ops, [CmpOp::Eq | CmpOp::In])
                    && it.comparators.iter().all(is_plain_literal)
                    && is_read(&it.left))
        };
        let names_literal = |node: AnyNodeRef<'_>| matches!(node, AnyNodeRef::ExprSubscript(it) if last_name(&it.value) == Some("Literal"));
        let literal_types = || self.sites_where(|it| self.holds_node(it, names_literal));
        (self.outline().ancestors(site)).any(|header| self.holds_node(header, compares))
            && !self.depends_on(SiteKind::LiteralType, site, literal_types)
    }
}

/// A number or a string, or a display of such values.
fn is_plain_literal(value: &Expr) -> bool {
    match value {
        Expr::Tuple(it) => it.iter().all(is_plain_literal),
        Expr::List(it) => it.iter().all(is_plain_literal),
        Expr::Set(it) => it.iter().all(is_plain_literal),
        _ => value.is_literal_expr() && !value.is_none_literal_expr(),
    }
}

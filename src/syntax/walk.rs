//! Visits syntax nodes with a closure.

use ruff_python_ast::visitor::source_order::{SourceOrderVisitor, TraversalSignal};
use ruff_python_ast::visitor::{Visitor, walk_expr};
use ruff_python_ast::{AnyNodeRef, Decorator, Expr};

/// Calls `enter` on `root` and what lies below it, in source order. `false` skips a node's children.
pub fn walk<'a>(root: impl Into<AnyNodeRef<'a>>, mut enter: impl FnMut(AnyNodeRef<'a>) -> bool) {
    struct Walker<'f, 'a>(&'f mut dyn FnMut(AnyNodeRef<'a>) -> bool);

    impl<'a> SourceOrderVisitor<'a> for Walker<'_, 'a> {
        fn enter_node(&mut self, node: AnyNodeRef<'a>) -> TraversalSignal {
            if self.0(node) {
                TraversalSignal::Traverse
            } else {
                TraversalSignal::Skip
            }
        }
    }

    let root = root.into();
    if enter(root) {
        root.visit_source_order(&mut Walker(&mut enter));
    }
}

/// Whether `root`, or any node below it, passes `test`.
pub fn holds<'a>(root: impl Into<AnyNodeRef<'a>>, test: impl Fn(AnyNodeRef<'a>) -> bool) -> bool {
    let mut found = false;
    walk(root, |node| {
        found |= test(node);
        !found
    });
    found
}

/// The expressions that stand directly inside `expression`.
pub fn operands(expression: &Expr) -> Vec<&Expr> {
    struct Operands<'a>(Vec<&'a Expr>);

    impl<'a> Visitor<'a> for Operands<'a> {
        fn visit_expr(&mut self, operand: &'a Expr) {
            self.0.push(operand);
        }
    }

    let mut found = Operands(Vec::new());
    walk_expr(&mut found, expression);
    found.0
}

pub fn has_decorator(decorators: &[Decorator], names: &[&str]) -> bool {
    decorators.iter().any(|decorator| {
        let head = decorator
            .expression
            .as_call_expr()
            .map_or(&decorator.expression, |call| &call.func);
        last_name(head).is_some_and(|name| names.contains(&name))
    })
}

/// `overload` for both `overload` and `typing.overload`.
pub fn last_name(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(name) => Some(name.id.as_str()),
        Expr::Attribute(attribute) => Some(attribute.attr.as_str()),
        _ => None,
    }
}

//! `a + b` becomes `a.__add__(b)`.
//!
//! If the left operand's method accepts the right one, the operator is supported. Python looks the
//! method up on the class, so the program defines it in class bodies only, and has no
//! `__getattr__`. Nor has it the reflected method, which a subclass on the right could use to go
//! first. The left operand is not itself a class.

use ruff_python_ast::{AnyNodeRef, CmpOp, Expr, Stmt};
use ruff_text_size::Ranged;

use crate::control::disputed::{Disputed, new};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Part, compose};
use crate::syntax::view::defined_name;

pub const REWRITE: Rewrite = Rewrite {
    id: "operator-as-method",
    kind: ControlKind::Substitution,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let call = |node: AnyNodeRef<'_>| {
        let (left, [method, reflected], right) = operation(node)?;
        let defines = |it: &Stmt| {
            defined_name(it) == Some(method)
                && it.as_ann_assign_stmt().is_none_or(|it| it.value.is_some())
        };
        let is_stored =
            |it: &AnyNodeRef<'_>| it.expr_attribute().is_some_and(|it| &it.attr == method);
        let is_suitable = site
            .view
            .classes()
            .any(|class| class.body.iter().any(defines))
            && !site.view.nodes.iter().any(is_stored)
            && site.is_unbound(reflected)
            && site.is_unbound("__getattr__")
            && site.is_unbound("__getattribute__")
            && !site.may_be_type(left);
        let receiver = match left {
            Expr::Name(_) | Expr::Call(_) | Expr::Attribute(_) => vec![Part::Copied(left.range())],
            _ => vec![new("("), Part::Copied(left.range()), new(")")],
        };
        let parts = [
            receiver,
            vec![new(format!(".{method}("))],
            site.copied(right),
            vec![new(")")],
        ];
        let description = format!("with the operator written as a call of `{method}`");
        is_suitable.then(|| Change::new(description, compose(node, parts.concat())))
    };
    site.nodes().into_iter().filter_map(call).collect()
}

fn operation(node: AnyNodeRef<'_>) -> Option<(&Expr, [&'static str; 2], &Expr)> {
    match node {
        AnyNodeRef::ExprBinOp(it) => Some((
            &it.left,
            [it.op.dunder(), it.op.reflected_dunder()],
            &it.right,
        )),
        AnyNodeRef::ExprCompare(it) => {
            let method = match *it.ops {
                [CmpOp::Lt] => ["__lt__", "__gt__"],
                [CmpOp::LtE] => ["__le__", "__ge__"],
                [CmpOp::Gt] => ["__gt__", "__lt__"],
                [CmpOp::GtE] => ["__ge__", "__le__"],
                _ => return None,
            };
            Some((&it.left, method, it.comparators.first()?))
        }
        _ => None,
    }
}

//! `Base.close(self)` becomes `super().close()`, and `object.__new__(cls)` becomes `super().__new__(cls)`.
//!
//! The call is directly in a method of a class whose only base, `Generic` aside, is the one
//! named. It passes that method's own first parameter.

use ruff_python_ast::{AnyNodeRef, Expr, ExprCall};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, drop_item, replace};
use crate::syntax::last_name;

pub const REWRITE: Rewrite = Rewrite {
    id: "super-call",
    kind: ControlKind::SameMeaning,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let Some(method) = site.function().filter(|it| it.decorator_list.is_empty()) else {
        return Vec::new();
    };
    let mut outward = site
        .enclosing
        .iter()
        .rev()
        .skip_while(|it| !it.is_stmt_function_def());
    let Some(AnyNodeRef::StmtClassDef(class)) = outward.nth(1) else {
        return Vec::new();
    };
    let is_marker = |base: &&Expr| {
        (base.as_subscript_expr()).is_some_and(|it| last_name(&it.value) == Some("Generic"))
    };
    let bases: Vec<&Expr> = class.bases().iter().filter(|it| !is_marker(it)).collect();
    let base = match bases[..] {
        [] => "object",
        [only] => site.source(only),
        _ => return Vec::new(),
    };
    let receiver = method.parameters.iter_non_variadic_params().next();
    let convert = |call: &ExprCall| {
        let callee = call.func.as_attribute_expr()?;
        let passes_receiver =
            site.source(call.arguments.args.first()?) == receiver?.name().as_str();
        let is_same_method = callee.attr.id == method.name.id;
        (site.source(&*callee.value) == base && passes_receiver && is_same_method).then_some(())?;
        let edit = replace(&*callee.value, "super()");
        let arguments: Vec<_> = call
            .arguments
            .iter_source_order()
            .map(|it| it.range())
            .collect();
        // `__new__` is a static method, so `super()` binds nothing.
        Some(if &callee.attr == "__new__" {
            edit
        } else {
            edit.and(drop_item(&arguments, 0))
        })
    };
    let calls = site.view.within(method).filter_map(AnyNodeRef::expr_call);
    let edit: Edit = calls.filter_map(convert).collect();
    vec![Change::new(
        format!("with `super()` in place of `{base}`"),
        edit,
    )]
}

//! Moves types towards `object`, `int` and `str`, so that those left are those that matter.

use ruff_python_ast::{AnyNodeRef, Expr, Stmt};
use ruff_text_size::Ranged;

use super::parameters::arguments_for;
use crate::syntax::edit::{Edit, hoist, replace};
use crate::syntax::last_name;
use crate::syntax::view::{View, defined_name, items, union_members};

/// Simplest first, each with a value of it.
const LADDER: [(&str, &str); 3] = [("object", "0"), ("int", "0"), ("str", "\"\"")];

pub fn simplify_types(view: &View<'_>) -> Vec<Edit> {
    let roots = type_expressions(view);
    let mut all = Vec::new();
    for root in &roots {
        collect(root, &mut all);
    }
    // A type that stands in several places usually has to change in all of them.
    let everywhere = |old: &Expr, new: &str| -> Edit {
        let same = all.iter().filter(|it| view.source(it) == view.source(old));
        same.map(|it| replace(it, new)).collect()
    };
    let mut edits = Vec::new();
    for &expression in &all {
        let is_member = !roots.iter().any(|root| root.range() == expression.range());
        // `list[int]` reads better than `list[object]`, and is just as simple.
        let is_plain = is_member && matches!(view.source(expression), "int" | "str");
        for (simpler, _) in simpler_than(view, expression).filter(|_| !is_plain) {
            edits.extend([
                everywhere(expression, simpler),
                replace(expression, *simpler),
            ]);
        }
        if let Expr::Subscript(applied) = expression {
            edits.extend(
                arguments(expression)
                    .into_iter()
                    .map(|it| hoist(applied, it)),
            );
            // The program's own class or alias may take no arguments, or none any more.
            let name = view.source(&*applied.value);
            let mut definitions = view.module.body().iter();
            if definitions.any(|it| defined_name(it) == Some(name) && !is_generic(it)) {
                edits.push(hoist(applied, &*applied.value));
            }
        }
    }
    for function in view.functions() {
        for parameter in function.parameters.iter_non_variadic_params() {
            let given = arguments_for(view, function, parameter.name());
            for member in parameter
                .annotation()
                .map(union_members)
                .unwrap_or_default()
            {
                for (simpler, value) in simpler_than(view, member).skip(1) {
                    let values = given.iter().map(|(_, old)| replace(*old, *value));
                    edits.push(everywhere(member, simpler).and(values.collect()));
                }
            }
        }
    }
    edits
}

/// Annotations, bounds, alias values, specialised classes and the classes that guards test for.
pub fn type_expressions<'a>(view: &View<'a>) -> Vec<&'a Expr> {
    let of = |node: &AnyNodeRef<'a>| match *node {
        AnyNodeRef::Parameter(it) => it.annotation(),
        AnyNodeRef::StmtFunctionDef(it) => it.returns.as_deref(),
        AnyNodeRef::StmtAnnAssign(it) => Some(&*it.annotation),
        AnyNodeRef::StmtTypeAlias(it) => Some(&*it.value),
        AnyNodeRef::TypeParamTypeVar(it) => it.bound.as_deref(),
        AnyNodeRef::PatternMatchClass(it) => Some(&*it.cls),
        AnyNodeRef::StmtExpr(it) if it.value.is_subscript_expr() => Some(&*it.value),
        AnyNodeRef::ExprCall(it) if it.func.is_subscript_expr() => Some(&*it.func),
        AnyNodeRef::ExprCall(it) => match last_name(&it.func)? {
            "isinstance" | "issubclass" | "NewType" | "assert_type" => it.arguments.args.get(1),
            _ => None,
        },
        _ => None,
    };
    view.outside_guards().filter_map(of).collect()
}

fn is_generic(definition: &Stmt) -> bool {
    match definition {
        Stmt::ClassDef(it) => {
            it.type_params.is_some() || it.bases().iter().any(Expr::is_subscript_expr)
        }
        Stmt::TypeAlias(it) => it.type_params.is_some(),
        _ => true,
    }
}

fn simpler_than(
    view: &View<'_>,
    old: &Expr,
) -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    let (text, is_final) = (
        view.source(old),
        old.is_literal_expr() && !old.is_string_literal_expr(),
    );
    LADDER
        .iter()
        .take_while(move |(name, _)| *name != text && !is_final)
}

/// `expression` and the types inside it, outermost first.
fn collect<'a>(expression: &'a Expr, all: &mut Vec<&'a Expr>) {
    if !expression.is_list_expr() {
        all.push(expression);
    }
    for inner in arguments(expression) {
        collect(inner, all);
    }
}

fn arguments(expression: &Expr) -> Vec<&Expr> {
    let mut inner: Vec<&Expr> = match expression {
        Expr::Subscript(it) if last_name(&it.value) == Some("Literal") => Vec::new(),
        Expr::Subscript(it) => items(&it.slice).iter().collect(),
        Expr::BinOp(it) if it.op.is_bit_or() => union_members(expression),
        Expr::Tuple(it) => it.elts.iter().collect(),
        Expr::List(it) => it.elts.iter().collect(),
        Expr::Starred(it) => return arguments(&it.value),
        _ => Vec::new(),
    };
    inner.retain(|it| !it.is_ellipsis_literal_expr());
    inner
}

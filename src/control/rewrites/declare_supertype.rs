//! `def f(rows: list[int])` becomes `def f(rows: Sequence[int])`.
//!
//! What is valid for any value of a type is valid for the values of its subtypes. The parameter is
//! never assigned, and the site reads it without storing into it. Literals and tuples stay, since a
//! checker rightly knows more about `pair[2]` than about an item of a sequence. No test of
//! equality narrows the parameter: checkers do that unsoundly on purpose, and for some types only.

use ruff_python_ast::{AnyNodeRef, CmpOp, Expr, Stmt, TypeParam};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, replace};
use crate::syntax::view::items;
use crate::syntax::{holds, last_name};

pub const REWRITE: Rewrite = Rewrite {
    id: "declare-supertype",
    kind: ControlKind::Substitution,
    is_reversible: false,
    propose,
};

const ABSTRACT: [(&str, &str); 2] = [("list", "Sequence"), ("dict", "Mapping")];

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let stores = |node: &AnyNodeRef<'_>| match node {
        AnyNodeRef::ExprAttribute(it) => !it.ctx.is_load(),
        AnyNodeRef::ExprSubscript(it) => !it.ctx.is_load(),
        _ => false,
    };
    if site.nodes().iter().any(stores) || site.calls_by_name("assert_type") {
        return Vec::new();
    }
    let mut changes = Vec::new();
    for (function, parameter) in site.read_only_parameters() {
        if holds(function, |it| compares(site, it, &parameter.name)) {
            continue;
        }
        let is_read = !site.view.reads(&parameter.name, site.site.range).is_empty();
        let Some(annotation) = parameter.annotation().filter(|_| is_read) else {
            continue;
        };
        if let Some((wider, import)) = supertype(site, annotation) {
            let (name, declared) = (&parameter.name, site.brief(annotation));
            let description =
                format!("with `{name}` declared as `{wider}`, a supertype of `{declared}`");
            changes.push(Change::new(
                description,
                import.and(replace(annotation, wider)),
            ));
        }
    }
    changes
}

/// Whether the node is an `==`, an `in` or a `match` with a value pattern, on the variable `name`
/// or its class.
fn compares(site: &Disputed<'_>, node: AnyNodeRef<'_>, name: &str) -> bool {
    let class = format!("type({name})");
    let is_it = |operand: &Expr| [name, &class].contains(&site.source(operand));
    match node {
        AnyNodeRef::ExprCompare(it) => {
            let is_equality =
                |op| matches!(op, &(CmpOp::Eq | CmpOp::NotEq | CmpOp::In | CmpOp::NotIn));
            it.ops.iter().any(is_equality) && (is_it(&it.left) || it.comparators.iter().any(is_it))
        }
        AnyNodeRef::StmtMatch(it) => {
            let mut patterns = it.cases.iter().map(|case| &case.pattern);
            items(&it.subject).iter().any(is_it)
                && patterns.any(|it| holds(it, |it| it.is_pattern_match_value()))
        }
        _ => false,
    }
}

/// With the import that it needs.
fn supertype(site: &Disputed<'_>, annotation: &Expr) -> Option<(String, Edit)> {
    let Expr::Subscript(applied) = annotation else {
        let wider = base_or_bound(site, &annotation.as_name_expr()?.id)?;
        // A bare `type` means `type[Any]`, though a checker may not print it so.
        (site.source(wider) != "type").then_some(())?;
        // A bound is evaluated lazily, and so may name a class that is defined further down.
        let is_later = |(name, _)| {
            site.definition(name)
                .is_some_and(|it| it.end() > annotation.start())
        };
        let needs_quotes = !wider.is_string_literal_expr() && site.mentions(wider).any(is_later);
        let quote = if needs_quotes { "\"" } else { "" };
        return Some((
            format!("{quote}{}{quote}", site.source(wider)),
            Edit::default(),
        ));
    };
    let class = Some(site.source(&*applied.value)).filter(|it| site.is_unbound(it))?;
    let (_, wider) = ABSTRACT.iter().find(|it| it.0 == class)?;
    let import = if site.is_unbound(wider) {
        site.import(&format!("from collections.abc import {wider}"))
    } else {
        site.is_typing(wider).then(Edit::default)?
    };
    Some((format!("{wider}[{}]", site.source(&*applied.slice)), import))
}

/// The bound of a type variable, the base of a `NewType`, or that of a class with no members.
/// A class that has members may narrow what its base accepts, and ty narrows a subclass of a tuple
/// less than the tuple by design.
fn base_or_bound<'a>(site: &Disputed<'a>, name: &str) -> Option<&'a Expr> {
    let declared = site
        .functions()
        .flat_map(|it| it.type_params.iter().flat_map(|all| all.iter()));
    if let Some(TypeParam::TypeVar(variable)) = declared.into_iter().find(|it| it.name() == name) {
        return variable.bound.as_deref().filter(|it| !it.is_tuple_expr());
    }
    if let Some(declaration) = site.old_type_variable(name) {
        return declaration
            .arguments
            .find_keyword("bound")
            .map(|it| &it.value);
    }
    match site.definition(name)? {
        Stmt::Assign(it) => {
            let call = it
                .value
                .as_call_expr()
                .filter(|it| site.source(it.func.range()) == "NewType")?;
            call.arguments.args.get(1)
        }
        Stmt::ClassDef(class) => {
            let is_plain = class.decorator_list.is_empty()
                && class.body.iter().all(crate::syntax::view::is_filler);
            let [base] = class.bases() else { return None };
            let generic = base.as_subscript_expr().and_then(|it| last_name(&it.value));
            (is_plain
                && !matches!(generic, Some("tuple" | "Tuple"))
                && !site.mentions_type_variable(base)
                && !site.is_typing(site.source(base)))
            .then_some(base)
        }
        _ => None,
    }
}

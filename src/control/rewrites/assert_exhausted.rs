//! A function that ends in tests of a parameter gets `assert_never(parameter)` as its last statement.
//!
//! The site is the function's header, where checkers report a missing `return`. One that accepts the
//! new statement, and has no `Any` there, agrees that no value gets past the tests. The statement
//! then never runs. The parameter is declared and never assigned, and the function is no generator.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::insert;
use crate::syntax::view::{is_generator, union_members};

pub const REWRITE: Rewrite = Rewrite {
    id: "assert-exhausted",
    kind: ControlKind::SameMeaning,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    assertions(site).unwrap_or_default()
}

fn assertions(site: &Disputed<'_>) -> Option<Vec<Change>> {
    let function = site.site.nodes[0].stmt_function_def()?;
    let results = union_members(function.returns.as_deref()?);
    if is_generator(function) || results.into_iter().any(Expr::is_none_literal_expr) {
        return None;
    }
    let last = function.body.last()?;
    let test = match last {
        Stmt::If(it) => &it.test,
        Stmt::Match(it) => &it.subject,
        _ => return None,
    };
    let import = site.import_from_typing("assert_never")?;
    let (indent, end) = (site.view.indent(last)?, site.view.line_end(last.end()));
    let ends_in_line_break = site.source(site.view.lines(last)).ends_with('\n');
    let gap = if ends_in_line_break { "" } else { "\n" };
    let scope = site.scopes.opened_by(function)?;
    let declared = (function.parameters.iter_non_variadic_params())
        .filter(|it| it.annotation().is_some())
        .map(|it| it.name().as_str());
    let tested = declared.filter(|name| {
        site.scopes.bindings(scope, name).len() == 1 && !site.view.reads(name, &**test).is_empty()
    });
    let assert = |name| {
        let edit = insert(end, format!("{gap}{indent}assert_never({name})\n"));
        let description = format!("when it ends in `assert_never({name})`");
        Change::new(description, import.clone().and(edit))
    };
    Some(tested.map(assert).collect())
}

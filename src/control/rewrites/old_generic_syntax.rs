//! `def f[T: int](x: T)` becomes `T2 = TypeVar("T2", bound=int)` and `def f(x: T2)`.
//!
//! Only top-level functions change, and only with plain type variables that the parameters use.
//! The site is not the function's header, for which each syntax has rules of its own.

use ruff_python_ast::{Expr, Stmt, StmtFunctionDef, TypeParam};

use crate::control::disputed::{Disputed, new};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, delete, replace};

pub const REWRITE: Rewrite = Rewrite {
    id: "old-generic-syntax",
    kind: ControlKind::SameMeaning,
    is_reversible: true,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let functions = site
        .view
        .module
        .body()
        .iter()
        .filter_map(Stmt::as_function_def_stmt);
    let relevant = functions.filter(|it| site.concerns(it) || site.view.overlaps_site(*it));
    let change = |function: &StmtFunctionDef| {
        let description = format!(
            "with the type parameters of `{}` declared by `TypeVar`",
            function.name
        );
        Some(Change::new(description, convert(site, function)?))
    };
    relevant.filter_map(change).collect()
}

fn convert(site: &Disputed<'_>, function: &StmtFunctionDef) -> Option<Edit> {
    let parameters = function.type_params.as_deref()?;
    site.definition(&function.name)
        .filter(|_| !site.view.overlaps_site(parameters))?;
    let mut edit = delete(parameters);
    if site.is_unbound("TypeVar") {
        edit = site.import("from typing import TypeVar").and(edit);
    }
    for parameter in parameters {
        let TypeParam::TypeVar(variable) = parameter else {
            return None;
        };
        let is_used = site
            .mentions(&*function.parameters)
            .any(|it| it.0 == variable.name.as_str());
        let is_quotable = !site.source(variable).contains(['"', '\'', '\n']);
        (is_used && is_quotable && variable.default.is_none()).then_some(())?;
        // The new syntax evaluates a bound lazily, so the old one needs quotes.
        let limits = match variable.bound.as_deref() {
            Some(Expr::Tuple(all)) => all
                .iter()
                .map(|it| [", \"", site.source(it), "\""].concat())
                .collect(),
            Some(bound) => format!(", bound=\"{}\"", site.source(bound)),
            None => String::new(),
        };
        let fresh = site.fresh_name(&variable.name);
        let declaration = format!("{fresh} = TypeVar(\"{fresh}\"{limits})");
        let uses = site
            .mentions(function)
            .filter(|it| it.0 == variable.name.as_str());
        edit = (edit.and(site.insert_before(function, vec![new(declaration)])?))
            .and(uses.map(|(_, place)| replace(place, &fresh)).collect());
    }
    Some(edit)
}

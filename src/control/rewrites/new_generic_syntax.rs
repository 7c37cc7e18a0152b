//! `T = TypeVar("T", bound=int)` and `def f(x: T)` become `def f[T: int](x: T)`.
//!
//! Only top-level functions change: a class would get an inferred variance, and a method may share
//! its class's variables. Each variable has at most a bound or constraints. The site is not the
//! function's header, for which each syntax has rules of its own.

use ruff_python_ast::{Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, between, insert};
use crate::syntax::view::span;

pub const REWRITE: Rewrite = Rewrite {
    id: "new-generic-syntax",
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
    let edit = functions.filter_map(|it| convert(site, it)).collect();
    vec![Change::new(
        "with its functions' type variables declared as `def f[T]`",
        edit,
    )]
}

fn convert(site: &Disputed<'_>, function: &StmtFunctionDef) -> Option<Edit> {
    let header = between(function.name.end(), span(&function.body).start());
    if function.type_params.is_some() || site.view.overlaps_site(function.name.range) {
        return None;
    }
    let mut declared: Vec<String> = Vec::new();
    for (name, _) in site
        .mentions(header)
        .filter(|(_, it)| site.mentions_type_variable(it))
    {
        let arguments = &site.old_type_variable(name)?.arguments;
        // One that only the result names is scoped to a `Callable` there, in the old syntax alone.
        site.mentions(&*function.parameters)
            .find(|it| it.0 == name)?;
        let constraints: Vec<&str> = arguments
            .args
            .iter()
            .skip(1)
            .map(|it| site.source(it))
            .collect();
        let declaration = match (&arguments.keywords[..], arguments.find_keyword("bound")) {
            ([], _) if constraints.is_empty() => name.to_owned(),
            ([], _) => format!("{name}: ({})", constraints.join(", ")),
            ([_], Some(bound)) if constraints.is_empty() => {
                format!("{name}: {}", site.source(&bound.value))
            }
            _ => return None,
        };
        if !declared.contains(&declaration) {
            declared.push(declaration);
        }
    }
    (!declared.is_empty())
        .then(|| insert(function.name.end(), format!("[{}]", declared.join(", "))))
}

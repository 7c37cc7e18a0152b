//! `apply(lambda n: n + 1)` becomes `def function(n: int) -> int: return n + 1` and `apply(function)`.
//!
//! The types come from the `Callable` that the program declares for the lambda.

use ruff_python_ast::{Expr, Stmt};

use crate::control::disputed::{Disputed, new};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::last_name;
use crate::syntax::view::{items, union_members};

pub const REWRITE: Rewrite = Rewrite {
    id: "lambda-as-function",
    kind: ControlKind::SpelledOut,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let Some(statement) = site.statement().filter(|_| !site.is_in_class_body()) else {
        return Vec::new();
    };
    let expected = site.expected_types().into_iter();
    expected
        .filter_map(|(value, annotation)| define(site, statement, value, annotation))
        .collect()
}

fn define(
    site: &Disputed<'_>,
    statement: &Stmt,
    value: &Expr,
    annotation: &Expr,
) -> Option<Change> {
    let lambda = value
        .as_lambda_expr()
        .filter(|_| !site.mentions_type_variable(annotation))?;
    let mut applied = union_members(annotation)
        .into_iter()
        .filter_map(Expr::as_subscript_expr);
    let callable = applied.find(|it| last_name(&it.value) == Some("Callable"))?;
    let [Expr::List(types), result] = items(&callable.slice) else {
        return None;
    };
    let parameters = lambda.parameters.as_deref();
    let plain = parameters.map_or(&[][..], |it| &it.args);
    if parameters.map_or(0, ruff_python_ast::Parameters::len) != plain.len()
        || plain.len() < types.len()
    {
        return None;
    }
    let spelled = plain
        .iter()
        .enumerate()
        .map(|(position, it)| match types.elts.get(position) {
            Some(declared) => format!("{}: {}", it.name(), site.source(declared)),
            None => site.source(it).to_owned(),
        });
    let (name, spelled) = (
        site.fresh_name("function"),
        spelled.collect::<Vec<_>>().join(", "),
    );
    let header = new(format!(
        "def {name}({spelled}) -> {}:\n    return ",
        site.source(result)
    ));
    let edit = site.insert_before(
        statement,
        [vec![header], site.copied(&lambda.body)].concat(),
    )?;
    Some(Change::new(
        "with the lambda written as an annotated function",
        edit.replace(value, name),
    ))
}

//! `lambda item, step=step: item + step` becomes `lambda item: item + step`.
//!
//! A function with a further optional parameter fits wherever one without it does. The parameter
//! is a last one that only captures a variable of its own name, and the lambda is an argument.

use ruff_python_ast::{ExprLambda, ParameterWithDefault};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{between, delete};

pub const REWRITE: Rewrite = Rewrite {
    id: "drop-lambda-default",
    kind: ControlKind::Substitution,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let arguments = site
        .calls()
        .into_iter()
        .flat_map(|call| call.arguments.iter_source_order());
    let lambdas = arguments.filter_map(|it| it.value().as_lambda_expr());
    lambdas.filter_map(|it| shorten(site, it)).collect()
}

fn shorten(site: &Disputed<'_>, lambda: &ExprLambda) -> Option<Change> {
    let parameters = lambda
        .parameters
        .as_deref()
        .filter(|it| it.len() == it.args.len())?;
    let captures = |it: &ParameterWithDefault| {
        it.default()
            .is_some_and(|value| site.source(value) == it.name().as_str())
    };
    let kept = parameters.args.iter().rposition(|it| !captures(it));
    let start = kept.map_or(parameters.start(), |last| parameters.args[last].end());
    let edit = delete(between(start, parameters.args.last()?.end()));
    Some(Change::new("without the lambda's default arguments", edit))
}

//! `def f(key: int | str)` becomes one function for `int` and one for `str`.
//!
//! The parameter is never assigned, and apart from tests the function reads it once, at the site.
//! Checkers do not match up two reads: `key + key` rightly fails though each case passes. The read
//! is not in a display or an argument of a generic function, where the union itself is the type.

use ruff_python_ast::{AnyNodeRef, Expr, Parameter, StmtFunctionDef};
use ruff_text_size::{Ranged, TextRange};

use crate::control::disputed::{Disputed, is_special_call};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::replace;
use crate::syntax::view::span;

pub const REWRITE: Rewrite = Rewrite {
    id: "each-union-member",
    kind: ControlKind::ByCases,
    is_reversible: false,
    propose,
};

const MOST_CASES: usize = 4;

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let parameters = site.read_only_parameters().into_iter();
    parameters
        .filter_map(|(function, it)| split(site, function, it))
        .collect()
}

fn split<'a>(
    site: &Disputed<'a>,
    function: &StmtFunctionDef,
    parameter: &'a Parameter,
) -> Option<Change> {
    let (name, annotation) = (&parameter.name, parameter.annotation()?);
    let members = match site.members(annotation)[..] {
        // The spec has checkers expand `bool` when they match overloads.
        ["bool"] if site.is_typing("overload") && site.is_typing("Literal") => {
            vec!["Literal[True]", "Literal[False]"]
        }
        ref members => members.to_vec(),
    };
    let tests: Vec<TextRange> = site.view.within(function).filter_map(test_of).collect();
    let mut reads = site.view.reads(name, span(&function.body));
    reads.retain(|read| {
        let is_tested = tests.iter().any(|test| test.contains_range(*read));
        site.view.overlaps_site(read) || !is_tested && read.start() < site.site.range.start()
    });
    let [read] = reads[..] else {
        return None;
    };
    let keeps_union = |node: &AnyNodeRef<'_>| match node {
        AnyNodeRef::ExprCall(call) => {
            let is_generic = |it: &&StmtFunctionDef| site.mentions_type_variable(&*it.parameters);
            let mut callees = site
                .view
                .functions()
                .filter(|it| site.concerns(it))
                .peekable();
            let is_known = callees.peek().is_some() && !callees.any(|it| is_generic(&it));
            call.arguments.range().contains_range(read) && (is_special_call(call) || !is_known)
        }
        AnyNodeRef::ExprList(_)
        | AnyNodeRef::ExprSet(_)
        | AnyNodeRef::ExprDict(_)
        | AnyNodeRef::ExprTuple(_) => node.range().contains_range(read),
        _ => false,
    };
    let is_suitable = (2..=MOST_CASES).contains(&members.len())
        && site.view.overlaps_site(read)
        && !site.nodes().iter().any(keeps_union);
    is_suitable.then(|| Change {
        description: format!(
            "for each type that `{name}` may have: `{}`",
            members.join("`, `")
        ),
        cases: members
            .iter()
            .map(|member| replace(annotation, *member))
            .collect(),
    })
}

fn test_of(node: AnyNodeRef<'_>) -> Option<TextRange> {
    let test: &Expr = match node {
        AnyNodeRef::StmtIf(it) => &it.test,
        AnyNodeRef::ElifElseClause(it) => it.test.as_ref()?,
        AnyNodeRef::StmtAssert(it) => &it.test,
        AnyNodeRef::StmtWhile(it) => &it.test,
        AnyNodeRef::StmtMatch(it) => &it.subject,
        _ => return None,
    };
    Some(test.range())
}

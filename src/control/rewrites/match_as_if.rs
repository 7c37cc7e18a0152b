//! `match shape:` with `case Circle():` becomes `if isinstance(shape, Circle):`.
//!
//! The subject is a name, and every pattern is a class without arguments, `None`, `_`, or a choice
//! of these. The site is in the body of a case, after the statement, or the header of its function.

use ruff_python_ast::{Pattern, Singleton, StmtMatch};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{between, replace};
use crate::syntax::view::span;

pub const REWRITE: Rewrite = Rewrite {
    id: "match-as-if",
    kind: ControlKind::SameMeaning,
    is_reversible: true,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let statements = site.view.nodes.iter().filter_map(|node| node.stmt_match());
    let earlier = statements.filter(|it| {
        let function = site.site.nodes[0].stmt_function_def();
        it.start() < site.site.range.start()
            || function.is_some_and(|own| own.range().contains_range(it.range()))
    });
    let rewritten = earlier.filter(|_| site.is_unbound("isinstance"));
    rewritten.filter_map(|it| rewrite(site, it)).collect()
}

fn rewrite(site: &Disputed<'_>, statement: &StmtMatch) -> Option<Change> {
    let subject = &statement.subject.as_name_expr()?.id;
    let first = statement.cases.first()?;
    // The cases keep their depth, so the `if` stands in a block that always runs.
    let header = between(statement.start(), site.view.line_start(first.start()));
    let mut edit = replace(header, "if True:\n");
    for (position, case) in statement.cases.iter().enumerate() {
        let header = between(case.start(), site.view.line_start(span(&case.body).start()));
        if case.guard.is_some() || header.is_empty() || site.view.overlaps_site(header) {
            return None;
        }
        let keyword = if position == 0 { "if" } else { "elif" };
        edit = match &case.pattern {
            pattern if pattern.is_wildcard() && position > 0 => edit.replace(header, "else:\n"),
            pattern => edit.replace(
                header,
                format!("{keyword} {}:\n", test(site, subject, pattern)?),
            ),
        };
    }
    Some(Change::new(
        "with `match` written as `isinstance` tests",
        edit,
    ))
}

fn test(site: &Disputed<'_>, subject: &str, pattern: &Pattern) -> Option<String> {
    match pattern {
        Pattern::MatchClass(it)
            if it.arguments.patterns.is_empty() && it.arguments.keywords.is_empty() =>
        {
            Some(format!("isinstance({subject}, {})", site.source(&*it.cls)))
        }
        Pattern::MatchSingleton(it) if it.value == Singleton::None => {
            Some(format!("{subject} is None"))
        }
        Pattern::MatchOr(it) => {
            let tests = it.patterns.iter().map(|it| test(site, subject, it));
            Some(tests.collect::<Option<Vec<_>>>()?.join(" or "))
        }
        _ => None,
    }
}

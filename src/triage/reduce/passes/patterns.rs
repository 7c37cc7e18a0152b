//! Simplifies the patterns of a `match`, and turns one that needs no `match` into an `if`.

use ruff_python_ast::{self as ast, AnyNodeRef, Pattern};
use ruff_text_size::{Ranged, TextSize};

use super::elements::each;
use crate::syntax::edit::{Edit, between, delete, hoist, ranges, replace};
use crate::syntax::view::{View, is_filler, span};

pub fn simplify_patterns(view: &View<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut inner: Vec<&Pattern> = Vec::new();
    for node in &view.nodes {
        match *node {
            AnyNodeRef::StmtMatch(it) => edits.extend(as_condition(view, it)),
            AnyNodeRef::MatchCase(it) => {
                let guard = it.guard.as_ref();
                edits.extend(guard.map(|guard| delete(between(it.pattern.end(), guard.end()))));
                inner.push(&it.pattern);
                let header = view.source(between(it.start(), it.pattern.start()));
                if header == "case (" {
                    let bracket = TextSize::of('(');
                    edits.push(hoist(
                        it.pattern.range().sub_start(bracket).add_end(bracket),
                        &it.pattern,
                    ));
                }
            }
            AnyNodeRef::PatternMatchOr(it) => {
                edits.extend(it.patterns.iter().map(|alternative| hoist(it, alternative)));
                edits.extend(each(&ranges(&it.patterns)));
            }
            AnyNodeRef::PatternMatchSequence(it) => {
                edits.extend(each(&ranges(&it.patterns)));
                inner.extend(&it.patterns);
            }
            AnyNodeRef::PatternMatchMapping(it) => {
                let pairs = it.keys.iter().zip(&it.patterns);
                let pairs: Vec<_> = pairs
                    .map(|(key, value)| key.range().cover(value.range()))
                    .collect();
                edits.push(replace(it, "{}"));
                edits.extend(each(&pairs));
                inner.extend(&it.patterns);
            }
            AnyNodeRef::PatternMatchClass(it) => {
                let arguments = &it.arguments;
                edits.extend(
                    arguments
                        .patterns
                        .iter()
                        .map(|argument| hoist(it, argument)),
                );
                edits.extend(each(
                    &[ranges(&arguments.patterns), ranges(&arguments.keywords)].concat(),
                ));
                inner.extend(&arguments.patterns);
                inner.extend(arguments.keywords.iter().map(|keyword| &keyword.pattern));
            }
            AnyNodeRef::PatternMatchAs(it) => {
                edits.extend(it.pattern.as_deref().map(|inner| hoist(it, inner)));
            }
            _ => {}
        }
    }
    for pattern in inner {
        let ladder: &[&str] = match pattern {
            Pattern::MatchStar(_) => &["*_"],
            _ if pattern.is_irrefutable() => &["_"],
            _ => &["_", "int()", "str()"],
        };
        let simpler = ladder.iter().take_while(|it| **it != view.source(pattern));
        edits.extend(simpler.map(|simpler| replace(pattern, *simpler)));
    }
    edits
}

fn as_condition(view: &View<'_>, statement: &ast::StmtMatch) -> Option<Edit> {
    let (first, kept, is_negated) = match &statement.cases[..] {
        [only] => (only, only, false),
        [first, last] if last.pattern.is_wildcard() && first.body.iter().all(is_filler) => {
            (first, last, true)
        }
        _ => return None,
    };
    let subject = view.atom(&statement.subject);
    let [not, equal, same] = if is_negated {
        ["not ", "!=", "is not"]
    } else {
        ["", "==", "is"]
    };
    let test = match &first.pattern {
        Pattern::MatchClass(it)
            if it.arguments.patterns.is_empty() && it.arguments.keywords.is_empty() =>
        {
            format!("{not}isinstance({subject}, {})", view.source(&*it.cls))
        }
        Pattern::MatchValue(it) => format!("{subject} {equal} {}", view.source(it)),
        Pattern::MatchSingleton(it) => format!("{subject} {same} {}", view.source(it)),
        _ => return None,
    };
    view.indent(span(&kept.body))?;
    let header = between(statement.start(), view.line_start(kept.start()));
    // Unwrapping the case moves its body one level out, to just under the new `if`.
    Some(
        view.unwrap(kept, &kept.body)?
            .replace(header, format!("if {test}:\n")),
    )
}

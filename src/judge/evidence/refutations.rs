//! Proves a message wrong where it states a fact, and CPython did the opposite.
//!
//! That a line ran without an error is not enough. The message and the run must name the same
//! class or function, since the checker may be warning of a value that this run never saw:
//!
//! ```python
//! def shout(text: str | None) -> str:
//!     return text.upper()  # "`None` has no attribute `upper`" is right, though the run is clean
//! shout("a")
//! ```

use std::collections::BTreeMap;

use regex::Captures;
use ruff_python_ast::ExprCall;
use ruff_text_size::Ranged;
use serde::Deserialize;

use crate::judge::answers::Case;
use crate::judge::answers::messages::Messages;
use crate::judge::answers::selector::{ByTool, Pattern};
use crate::judge::evidence::{Claim, Corroboration};
use crate::judge::source::Context;
use crate::model::diagnostic::Diagnostic;
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, Phase, Truth};
use crate::model::withheld::JudgeReason;
use crate::model::witness::{Operation, Success};
use crate::syntax::last_name;

/// A kind of message that states a fact.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assertion {
    pub kind: Kind,
    /// Matched against the first line of the message; named groups pick out the `class`, the
    /// attribute's `name`, and so on.
    pub says: ByTool<Pattern>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Arguments,
    Attribute,
    ClassAttribute,
    Operator,
    Subscript,
    Iteration,
    Callable,
    Abstract,
    Subclass,
    /// The message blames a class that the inferencer may show never to arrive.
    Culprit,
}

impl Kind {
    pub fn key(self) -> &'static str {
        match self {
            Self::Arguments => "arguments-bind",
            Self::Attribute | Self::ClassAttribute => "attribute-exists",
            Self::Operator => "operator-works",
            Self::Subscript => "subscriptable",
            Self::Iteration => "iterable",
            Self::Callable => "callable",
            Self::Abstract => "not-abstract",
            Self::Subclass => "is-subclass",
            Self::Culprit => "never-arrives",
        }
    }
}

impl Messages {
    /// Each kind of fact that a message states, with the names that it gives.
    pub fn asserted<'t>(
        &self,
        case: &Case<'_>,
        checker: usize,
        said: &'t Diagnostic,
    ) -> impl Iterator<Item = (Kind, Captures<'t>)> {
        let tool = case.checkers[checker].tool;
        let first_line = said.message.lines().next().unwrap_or_default();
        self.assertions.iter().filter_map(move |assertion| {
            let found = (assertion.says.of(tool)).find_map(|says| says.captures(first_line))?;
            Some((assertion.kind, found))
        })
    }
}

/// A claim that a site is valid, wherever CPython refuted all that some checker says against it.
pub fn claims(case: &Case<'_>, messages: &Messages, successes: &[Success]) -> Vec<Claim> {
    let mut by_site: BTreeMap<usize, Vec<&Success>> = BTreeMap::new();
    for success in successes {
        if let Some(site) = case.context.site_spanning(success.line) {
            by_site.entry(site).or_default().push(success);
        }
    }
    let refute = |(&site, facts): (_, &Vec<_>)| claim(case, messages, site, facts);
    by_site.iter().filter_map(refute).collect()
}

fn claim(case: &Case<'_>, messages: &Messages, site: usize, facts: &[&Success]) -> Option<Claim> {
    let dispute = &case.disputes[site];
    let refutation = |checker: usize, said: &Diagnostic| {
        messages
            .asserted(case, checker, said)
            .find_map(|(kind, found)| {
                let sentence = match kind {
                    Kind::Arguments => binds(case, site, said, facts),
                    _ => (facts.iter()).find_map(|fact| contradicts(&fact.operation, kind, &found)),
                };
                Some((kind, sentence?))
            })
    };
    let outcomes: Vec<Option<Vec<_>>> = (dispute.complaints.iter().enumerate())
        .filter(|(_, complaints)| !complaints.is_empty())
        .map(|(checker, all)| all.iter().map(|said| refutation(checker, said)).collect())
        .collect();
    let (kind, sentence) = outcomes.iter().flatten().flatten().next()?.clone();
    // While another checker's complaint stands, the site may be faulty for that reason.
    let is_whole = outcomes.iter().all(Option::is_some);
    let strength = if is_whole {
        Strength::OBSERVED
    } else {
        Strength::WEAKENED
    };
    let (flagging, accepting) = dispute.votes();
    if !is_whole && accepting < flagging {
        return None;
    }
    let evidence = Evidence::new(Phase::Runtime, Truth::Ok, strength, kind.key(), sentence);
    Some(Claim {
        corroboration: Corroboration::from_any(accepting > 0),
        withheld: (!is_whole).then(|| {
            case.context
                .withheld(JudgeReason::OtherComplaintStands, site)
        }),
        ..Claim::new(site, evidence)
    })
}

fn contradicts(operation: &Operation, kind: Kind, found: &Captures<'_>) -> Option<String> {
    let group = |name| found.name(name).map(|text| text.as_str());
    let names = |role, actual: &str| group(role) == Some(actual);
    match (kind, operation) {
        (
            Kind::Attribute | Kind::ClassAttribute,
            Operation::Attribute {
                class,
                name,
                on_class,
            },
        ) if names("class", class)
            && names("name", name)
            && *on_class == (kind == Kind::ClassAttribute) =>
        {
            Some(format!(
                "`{class}` declares `{name}`, and CPython read it here."
            ))
        }
        (Kind::Operator, Operation::Operator { symbol, classes })
            if names("symbol", symbol)
                && (classes.iter().map(String::as_str))
                    .eq(group("class").into_iter().chain(group("other"))) =>
        {
            let operands = classes.join("` and `");
            Some(format!("CPython applied `{symbol}` to `{operands}` here."))
        }
        (Kind::Subscript, Operation::Subscript { class }) if names("class", class) => Some(
            format!("`{class}` has `__getitem__`, and CPython used it here."),
        ),
        (Kind::Iteration, Operation::Iterate { class }) if names("class", class) => Some(format!(
            "`{class}` has `__iter__`, and CPython used it here."
        )),
        (Kind::Callable, Operation::Callable { class }) if names("class", class) => Some(format!(
            "`{class}` has `__call__`, and CPython used it here."
        )),
        (Kind::Abstract, Operation::Instantiate { class }) if names("class", class) => Some(
            format!("`{class}` has no abstract member left: CPython instantiated it here."),
        ),
        (Kind::Subclass, Operation::Subclass { class, base })
            if names("class", class) && names("other", base) =>
        {
            Some(format!(
                "`{class}` inherits from `{base}`, which is what is declared."
            ))
        }
        _ => None,
    }
}

/// Says so if the run refutes a message about the number or names of a call's arguments.
///
/// Not every such message names the function. So every call that encloses its position must have
/// been seen to accept its arguments: in `outer(inner(1))`, both may be meant.
fn binds(case: &Case<'_>, site: usize, said: &Diagnostic, facts: &[&Success]) -> Option<String> {
    let module = case.context.module;
    let place = |offset| (module.line_at(offset), module.column_at(offset));
    let is_around = |call: &&ExprCall| {
        (place(call.start())..=place(call.end())).contains(&(said.line, said.column))
    };
    let takes_anything = |call: &&ExprCall| {
        last_name(&call.func) == Some("print") && call.arguments.keywords.is_empty()
    };
    let mut calls = case.context.calls(site);
    calls.retain(|call| !takes_anything(call));
    // Checkers count columns in different units, which agree only on an ASCII line.
    if module.line(said.line).is_ascii() && calls.iter().any(is_around) {
        calls.retain(is_around);
    }
    if makes_hidden_call(&case.context, site) {
        return None;
    }
    let bound = |call: &&ExprCall| {
        let name = last_name(&call.func)?;
        let written = (call.arguments.keywords.iter()).filter_map(|word| word.arg.as_deref());
        let is_this = |fact: &&Success| match &fact.operation {
            Operation::Call {
                callee,
                positional,
                keywords,
            } => {
                callee == name
                    && *positional as usize == call.arguments.args.len()
                    && keywords.iter().map(String::as_str).eq(written.clone())
            }
            _ => false,
        };
        facts.iter().any(is_this).then(|| name.to_owned())
    };
    let names: Vec<String> = calls.iter().map(bound).collect::<Option<_>>()?;
    let name = names.last()?;
    Some(format!(
        "CPython bound these arguments to the only signature of `{name}`."
    ))
}

/// Whether the site may make a call that is not written out, which a message could be about.
///
/// ```python
/// @register(1)  # also calls the result of `register(1)`
/// class Planet(Enum):
///     EARTH = mass(6)  # also calls `Planet.__init__`
/// ```
fn makes_hidden_call(context: &Context<'_>, site: usize) -> bool {
    let parent = context.outline().parent(site);
    let is_in_subclass = parent.is_some_and(|parent| {
        let class = context.sites[parent].nodes[0].stmt_class_def();
        class.is_some_and(|class| !class.bases().is_empty())
    });
    is_in_subclass || context.is_class(site) || context.function_at(site).is_some()
}

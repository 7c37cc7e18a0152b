//! The test that control passed last on its way to a site. A wrong type there is usually its doing.

use ruff_python_ast::{self as ast, AnyNodeRef, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::listed;
use crate::syntax::Module;
use crate::syntax::view::{View, identifiers, span};

/// A title names no more tests than this. The last ones are kept.
const MOST_TESTS: usize = 2;

pub struct Guard<'a> {
    /// The one test that passed, or those that failed, as in `isinstance(x, int)` or `case [_]`.
    tests: Vec<String>,
    has_passed: bool,
    /// The subject of a `match`.
    subject: &'a str,
    at: TextSize,
}

impl<'a> Guard<'a> {
    pub fn of(module: &'a Module, site: TextRange) -> Option<Self> {
        let view = View::new(module, None);
        let holds = |body: &[Stmt]| !body.is_empty() && span(body).contains_range(site);
        let around = view.nodes.iter().filter_map(|node| match node {
            AnyNodeRef::StmtIf(branches) => Self::of_if(module, branches, holds),
            AnyNodeRef::StmtMatch(cases) => Self::of_match(module, cases, holds),
            _ => None,
        });
        let blocks = view.blocks().into_iter().filter(|block| holds(block));
        let before = blocks.flatten().filter(|it| it.end() <= site.start());
        let before = before.filter_map(|statement| Self::of_exit(module, statement));
        around.chain(before).max_by_key(|guard| guard.at)
    }

    /// "under `case []`", or "after ruling out `x is None`".
    pub fn phrase(&self) -> String {
        let last = &self.tests[self.tests.len().saturating_sub(MOST_TESTS)..];
        let tests: Vec<String> = last.iter().map(|test| format!("`{test}`")).collect();
        let lead = if self.has_passed {
            "under"
        } else {
            "after ruling out"
        };
        format!("{lead} {}", listed(&tests))
    }

    /// Whether it tests or binds a name that `code` uses.
    pub fn concerns(&self, code: &str) -> bool {
        let own = self.tests.iter().map(String::as_str).chain([self.subject]);
        own.flat_map(identifiers)
            .any(|name| identifiers(code).any(|used| used == name))
    }

    fn of_if(
        module: &'a Module,
        node: &ast::StmtIf,
        holds: impl Fn(&[Stmt]) -> bool,
    ) -> Option<Self> {
        let later = (node.elif_else_clauses.iter()).map(|it| (it.test.as_ref(), &it.body[..]));
        let mut failed = Vec::new();
        for (test, body) in [(Some(&*node.test), &node.body[..])]
            .into_iter()
            .chain(later)
        {
            let test = test.map(|it| module.source(it).to_owned());
            if holds(body) {
                return Self::new(test.map(|it| format!("if {it}")), failed, "", body);
            }
            failed.extend(test);
        }
        None
    }

    fn of_match(
        module: &'a Module,
        node: &ast::StmtMatch,
        holds: impl Fn(&[Stmt]) -> bool,
    ) -> Option<Self> {
        let mut failed = Vec::new();
        for case in &node.cases {
            let end = (case.guard.as_deref()).map_or(case.pattern.end(), Ranged::end);
            let test = module.source(TextRange::new(case.start(), end)).to_owned();
            if holds(&case.body) {
                let can_fail = case.guard.is_some() || !case.pattern.is_irrefutable();
                let subject = module.source(&*node.subject);
                return Self::new(can_fail.then_some(test), failed, subject, &case.body);
            }
            failed.push(test);
        }
        None
    }

    /// An earlier `assert`, or an earlier `if` that leaves the block.
    fn of_exit(module: &'a Module, statement: &Stmt) -> Option<Self> {
        let whole = std::slice::from_ref(statement);
        match statement {
            Stmt::Assert(_) => {
                Self::new(Some(module.source(statement).to_owned()), vec![], "", whole)
            }
            Stmt::If(node) if node.elif_else_clauses.is_empty() => {
                let leaves = matches!(
                    node.body.last()?,
                    Stmt::Return(_) | Stmt::Raise(_) | Stmt::Continue(_) | Stmt::Break(_)
                );
                let failed = vec![module.source(&*node.test).to_owned()];
                Self::new(None, failed, "", whole).filter(|_| leaves)
            }
            _ => None,
        }
    }

    fn new(
        passed: Option<String>,
        failed: Vec<String>,
        subject: &'a str,
        body: &[Stmt],
    ) -> Option<Self> {
        let guard = Self {
            has_passed: passed.is_some(),
            tests: passed.map_or(failed, |test| vec![test]),
            subject,
            at: body.first()?.start(),
        };
        (!guard.tests.is_empty()).then_some(guard)
    }
}

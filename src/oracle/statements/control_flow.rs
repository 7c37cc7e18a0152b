//! Branches, loops, `try`, `with` and `match`.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Pattern, Stmt};

use crate::model::withheld::OracleReason as Reason;
use crate::oracle::checker::OracleChecker;
use crate::oracle::flow::{Flow, Reachability};
use crate::oracle::validity::valid_if;
use crate::syntax::{holds, last_name, walk};
use crate::types::{Literal, Symbol, Type};

/// The classes for which `case int():` is valid beyond doubt.
const BUILTIN_PATTERNS: [&str; 9] = [
    "bool", "bytes", "dict", "float", "int", "list", "set", "str", "tuple",
];

impl<'a> OracleChecker<'_, 'a> {
    /// Checks a block from `start`, and gives the flow at its end.
    fn block_from(&mut self, start: Flow, block: &'a [Stmt]) -> Flow {
        self.flow = start;
        self.block(block);
        std::mem::replace(&mut self.flow, Flow::new(Reachability::Unreachable))
    }

    pub(super) fn if_statement(&mut self, branch: &'a ast::StmtIf) {
        let (before, mut ends) = (self.flow.reachability, Vec::new());
        let first = (branch.range, Some(&*branch.test), &branch.body[..]);
        let others = branch
            .elif_else_clauses
            .iter()
            .map(|clause| (clause.range, clause.test.as_ref(), &clause.body[..]));
        let mut is_exhaustive = false;
        for (range, test, body) in std::iter::once(first).chain(others) {
            self.ledger.begin(range);
            let is_reached = self.flow.reachability != Reachability::Unreachable;
            let validity = valid_if(test.is_some(), Reason::UncheckedStatement)
                .and(valid_if(is_reached, Reason::Unreachable));
            is_exhaustive = test.is_none();
            let [holds, fails] = match test {
                Some(test) => self.check_test(test),
                None => [self.flow.clone(), Flow::new(Reachability::Unreachable)],
            };
            self.ledger.conclude(validity.and(self.branch_validity()));
            ends.push(self.block_from(holds, body));
            self.flow = fails;
        }
        if !is_exhaustive {
            ends.push(self.flow.clone());
        }
        self.flow = Flow::join(before, ends);
    }

    pub(super) fn loop_statement(&mut self, statement: &'a Stmt) {
        let whole = std::slice::from_ref(statement);
        let (head, [inside, mut done], body, orelse) = match statement {
            Stmt::While(repeat) => {
                self.forget_assignments(whole, false);
                (
                    self.flow.clone(),
                    self.check_test(&repeat.test),
                    &repeat.body,
                    &repeat.orelse,
                )
            }
            Stmt::For(repeat) => {
                let source = self.infer(&repeat.iter);
                let item = self.iterate(&repeat.iter, &source, repeat.is_async);
                self.forget_assignments(whole, false);
                let head = self.flow.clone();
                self.assign(&repeat.target, &item);
                if self.known_to_have_items(&repeat.iter) == Some(false)
                    || item.low() == &Type::Never
                {
                    self.flow.mark_ambiguous();
                }
                (
                    head.clone(),
                    [self.flow.clone(), head],
                    &repeat.body,
                    &repeat.orelse,
                )
            }
            _ => return,
        };
        self.ledger.conclude(self.branch_validity());
        self.block_from(inside, body);
        done = self.block_from(done, orelse);
        let iterable = statement.as_for_stmt().map(|repeat| &*repeat.iter);
        if iterable.is_some_and(|it| self.known_to_have_items(it) == Some(true)) {
            done.mark_ambiguous();
        }
        let may_not_end = done.reachability != Reachability::Reachable;
        self.flow = if breaks(body) { head } else { done };
        if may_not_end {
            self.flow.may_exit();
        }
        self.forget_assignments(whole, true);
    }

    /// Whether a checker may know that a loop over `iterable` runs (`[1]`, `range(3)`), or that it
    /// does not (`()`, `range(0)`).
    fn known_to_have_items(&self, iterable: &Expr) -> Option<bool> {
        match (iterable, self.type_at(iterable).low()) {
            (_, Type::Tuple(items)) => Some(!items.is_empty()),
            (_, Type::Literal(Literal::Str(text))) => Some(!text.is_empty()),
            (_, Type::Literal(Literal::Bytes(bytes))) => Some(!bytes.is_empty()),
            (Expr::List(ast::ExprList { elts, .. }) | Expr::Set(ast::ExprSet { elts, .. }), _) => {
                Some(!elts.is_empty())
            }
            (Expr::Dict(dict), _) => Some(!dict.is_empty()),
            (Expr::Call(call), _) if last_name(&call.func) == Some("range") => {
                let number = |argument| match self.type_at(argument).low() {
                    Type::Literal(Literal::Int(number)) => Some(*number),
                    _ => None,
                };
                match call
                    .arguments
                    .args
                    .iter()
                    .map(number)
                    .collect::<Option<Vec<_>>>()?[..]
                {
                    [stop] => Some(stop > 0),
                    [start, stop, stride] if stride < 0 => Some(start > stop),
                    [start, stop, ..] => Some(start < stop),
                    [] => None,
                }
            }
            _ => None,
        }
    }

    pub(super) fn try_statement(&mut self, attempt: &'a ast::StmtTry) {
        let start = self.flow.clone();
        let end = self.block_from(start.clone(), &attempt.body);
        let mut ends = vec![self.block_from(end, &attempt.orelse)];
        self.flow = start;
        self.forget_assignments(&attempt.body, true);
        let interrupted = self.flow.clone();
        for ast::ExceptHandler::ExceptHandler(handler) in &attempt.handlers {
            let mut flow = interrupted.clone();
            self.spend(flow.known.len());
            if let Some(name) = &handler.name {
                flow.assign(name.to_string(), Type::Unknown);
                if self.variable(name).is_some_and(|it| it.is_assigned) {
                    self.doubt_variable(name, name, Reason::ExceptionVariable);
                }
            }
            // A checker may know that the body cannot raise.
            flow.mark_ambiguous();
            ends.push(self.block_from(flow, &handler.body));
        }
        let reachability = ends
            .iter()
            .map(|end| end.reachability)
            .max()
            .unwrap_or(Reachability::Unreachable);
        let after = Flow::join(reachability, ends);
        if attempt.finalbody.is_empty() {
            self.flow = after;
            return;
        }
        self.flow = interrupted;
        self.forget_assignments(&attempt.orelse, true);
        for ast::ExceptHandler::ExceptHandler(handler) in &attempt.handlers {
            self.forget_assignments(&handler.body, true);
        }
        self.block(&attempt.finalbody);
        if after.reachability != Reachability::Reachable {
            self.flow.may_exit();
        }
        self.flow.reachability = self.flow.reachability.min(after.reachability);
    }

    pub(super) fn with_statement(&mut self, with: &'a ast::StmtWith) {
        self.ledger.conclude(Err(Reason::UncheckedStatement));
        for item in &with.items {
            let manager = self.infer(&item.context_expr);
            if self.model.call_method(&manager, "__enter__", &[]).ty == Type::Never {
                self.flow.may_exit();
            }
            item.optional_vars
                .iter()
                .for_each(|target| self.assign(target, &Type::Unknown));
        }
        let start = self.flow.clone();
        let end = self.block_from(start.clone(), &with.body);
        // The manager may swallow an exception.
        self.flow = start;
        if end.reachability != Reachability::Reachable {
            self.flow.may_exit();
        }
        self.forget_assignments(&with.body, true);
    }

    pub(super) fn match_statement(&mut self, choice: &'a ast::StmtMatch) {
        self.ledger.conclude(Err(Reason::UncheckedStatement));
        let subject = self.infer(&choice.subject);
        let has_text_keys = self.has_only_text_keys(&subject);
        let (before, mut ends) = (self.flow.reachability, Vec::new());
        for case in &choice.cases {
            self.spend(self.flow.known.len());
            self.ledger.begin(case);
            let is_plain = case.guard.is_none()
                && self.suits_any_subject(&case.pattern)
                && (has_text_keys || !looks_up_a_key(&case.pattern));
            self.ledger
                .conclude(valid_if(is_plain, Reason::UncheckedStatement));
            let [matches, mut rest] = self.check_pattern(&choice.subject, &case.pattern);
            self.flow = matches;
            walk(&case.pattern, |node| {
                if let AnyNodeRef::Identifier(name) = node {
                    self.flow.assign(name.to_string(), Type::Unknown);
                }
                true
            });
            if let Some(guard) = &case.guard {
                let [holds, fails] = self.check_test(guard);
                rest = Flow::join(rest.reachability.max(fails.reachability), vec![rest, fails]);
                self.flow = holds;
            }
            ends.push(self.block_from(self.flow.clone(), &case.body));
            self.flow = rest;
        }
        ends.push(self.flow.clone());
        self.flow = Flow::join(before, ends);
    }

    /// Whether every mapping within `subject` is known to have `str` keys. A checker may reject a
    /// key in a pattern as it would in a subscript, such as `"title"` for a `dict[int, int]`.
    fn has_only_text_keys(&self, subject: &Type) -> bool {
        let (model, text) = (self.model, self.model.builtin("str", &[]));
        !subject.contains(&mut |part| match part {
            Type::Instance(class, arguments) => {
                let may_be_mapping =
                    model.mro(*class).is_open || model.member(*class, "keys").is_some();
                may_be_mapping && model.shape(part).is_none() && arguments.first() != Some(&text)
            }
            Type::Unknown | Type::Var(_) | Type::Alias(..) => true,
            _ => false,
        })
    }

    /// Whether a pattern is valid whatever it is matched against: where it does not fit, it only
    /// fails to match. A name that it captures has no other binding, and so no type to conform to.
    fn suits_any_subject(&mut self, pattern: &'a Pattern) -> bool {
        let is_fresh = |oracle: &Self, name: &Option<ast::Identifier>| {
            name.as_ref().is_none_or(|name| {
                let variable = oracle.variable(name);
                oracle.class_here().is_none() && variable.is_some_and(|it| it.bindings == 1)
            })
        };
        match pattern {
            Pattern::MatchSingleton(_) => true,
            Pattern::MatchStar(it) => is_fresh(self, &it.name),
            Pattern::MatchAs(it) => {
                is_fresh(self, &it.name)
                    && (it.pattern.as_deref()).is_none_or(|it| self.suits_any_subject(it))
            }
            Pattern::MatchSequence(it) => it.patterns.iter().all(|it| self.suits_any_subject(it)),
            Pattern::MatchOr(it) => it.patterns.iter().all(|it| self.suits_any_subject(it)),
            Pattern::MatchClass(it) => {
                self.ledger.record_whole(&it.cls, Ok(()));
                let is_builtin = matches!(self.symbol(&it.cls), Symbol::Class(class)
                    if BUILTIN_PATTERNS.contains(&self.model.library_name(class))
                        && last_name(&it.cls) == Some(self.model.library_name(class)));
                is_builtin && it.arguments.patterns.is_empty() && it.arguments.keywords.is_empty()
            }
            Pattern::MatchMapping(it) => {
                it.keys
                    .iter()
                    .for_each(|key| self.ledger.record_whole(key, Ok(())));
                it.keys.iter().all(Expr::is_string_literal_expr)
                    && it.rest.is_none()
                    && it.patterns.iter().all(|it| self.suits_any_subject(it))
            }
            Pattern::MatchValue(_) => false,
        }
    }
}

fn looks_up_a_key(pattern: &Pattern) -> bool {
    holds(
        pattern,
        |node| matches!(node, AnyNodeRef::PatternMatchMapping(it) if !it.keys.is_empty()),
    )
}

/// Whether a loop's body has a `break`.
fn breaks(body: &[Stmt]) -> bool {
    let mut found = false;
    for statement in body {
        walk(statement, |node| {
            found |= matches!(node, AnyNodeRef::StmtBreak(_));
            !node.is_expression()
        });
    }
    found
}

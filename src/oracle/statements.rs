//! Walks statements in order, following the flow of control.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};
use ruff_text_size::Ranged;

use super::flow::{Flow, Reach};
use super::review::OracleChecker;
use super::rules;
use crate::syntax::walk;
use crate::types::Type;

impl<'a> OracleChecker<'_, 'a> {
    pub fn block(&mut self, statements: &'a [Stmt]) {
        for statement in statements {
            if self.flow.reach == Reach::Dead {
                return;
            }
            self.is_proved = true;
            self.statement(statement);
        }
    }

    /// Ends the site that this statement or clause heads.
    pub fn conclude(&mut self, node: impl Ranged) {
        if std::mem::replace(&mut self.is_proved, true) {
            self.proved.insert(node.range());
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => return self.function(function),
            Stmt::ClassDef(class) => return self.class(class),
            Stmt::If(branch) => return self.branches(branch),
            Stmt::While(_) | Stmt::For(_) => return self.repeat(statement),
            Stmt::Try(attempt) => return self.attempt(attempt),
            Stmt::With(with) => return self.with(with),
            Stmt::Match(choice) => return self.cases(choice),
            Stmt::Expr(only) => self.expression_statement(&only.value),
            Stmt::Assign(assign) => {
                if !rules::definition(self, assign) {
                    let ty = self.infer(&assign.value);
                    assign
                        .targets
                        .iter()
                        .for_each(|target| self.assign(target, &ty));
                    self.loosen_alias(&assign.value);
                }
            }
            Stmt::AnnAssign(assign) => self.annotated(assign),
            Stmt::AugAssign(assign) => self.augmented(assign),
            Stmt::Delete(delete) => delete
                .targets
                .iter()
                .for_each(|target| self.change(target, None)),
            Stmt::TypeAlias(alias) => return rules::aliases::statement(self, alias),
            Stmt::Return(exit) => self.returned(exit),
            Stmt::Assert(assertion) => {
                let [holds, _] = self.test(&assertion.test);
                self.is_proved &= assertion.msg.as_deref().is_none_or(Expr::is_literal_expr)
                    && !assertion.test.is_tuple_expr();
                self.flow = holds;
            }
            Stmt::Raise(raise) => {
                raise
                    .exc
                    .iter()
                    .for_each(|exception| _ = self.infer(exception));
                self.flow.reach = Reach::Dead;
                return;
            }
            Stmt::Break(_) | Stmt::Continue(_) => return self.flow.reach = Reach::Dead,
            _ => return,
        }
        self.conclude(statement);
    }

    fn expression_statement(&mut self, value: &Expr) {
        let Expr::Call(call) = value else {
            self.infer(value);
            self.is_proved &= value.is_await_expr() || value.is_yield_expr();
            return;
        };
        let before = self.violations.len();
        let ty = self.call(value, call);
        // Dropping an awaitable draws a complaint that the spec does not ask for.
        self.is_proved &=
            *ty.high() != Type::Unknown && self.argument_of(ty.high(), "Awaitable", 0).is_none();
        match ty.low() {
            Type::Never if ty == Type::Never => self.flow.reach = Reach::Dead,
            Type::Never => self.flow.doubt(),
            Type::Unknown if before == self.violations.len() && self.may_not_return(call) => {
                self.flow.doubt();
            }
            _ => {}
        }
    }

    fn returned(&mut self, exit: &ast::StmtReturn) {
        let wanted = self.declared_returns.returns.clone();
        if let Some(value) = &exit.value {
            let ty = self.infer(value);
            self.is_proved &= wanted != Type::None || value.is_none_literal_expr();
            self.require("return-type", exit, &ty, &wanted);
        } else {
            self.is_proved &= wanted == Type::None;
            self.require("return-type", exit, &Type::None, &wanted);
        }
        self.flow.reach = Reach::Dead;
    }

    /// Runs a block from `start`, and gives the flow at its end.
    fn run(&mut self, start: Flow, block: &'a [Stmt]) -> Flow {
        self.flow = start;
        self.block(block);
        std::mem::replace(&mut self.flow, Flow::new(Reach::Dead))
    }

    fn branches(&mut self, branch: &'a ast::StmtIf) {
        let (before, mut ends) = (self.flow.reach, Vec::new());
        let first = (branch.range, Some(&*branch.test), &branch.body[..]);
        let others = branch
            .elif_else_clauses
            .iter()
            .map(|clause| (clause.range, clause.test.as_ref(), &clause.body[..]));
        let mut is_exhaustive = false;
        for (range, test, body) in std::iter::once(first).chain(others) {
            self.is_proved = test.is_some() && self.flow.reach != Reach::Dead;
            is_exhaustive = test.is_none();
            let [holds, fails] = match test {
                Some(test) => self.test(test),
                None => [self.flow.clone(), Flow::new(Reach::Dead)],
            };
            self.conclude(range);
            ends.push(self.run(holds, body));
            self.flow = fails;
        }
        if !is_exhaustive {
            ends.push(self.flow.clone());
        }
        self.flow = Flow::join(before, ends);
    }

    fn repeat(&mut self, statement: &'a Stmt) {
        let whole = std::slice::from_ref(statement);
        let (head, [inside, mut done], body, orelse) = match statement {
            Stmt::While(repeat) => {
                self.blur(whole, false);
                (
                    self.flow.clone(),
                    self.test(&repeat.test),
                    &repeat.body,
                    &repeat.orelse,
                )
            }
            Stmt::For(repeat) => {
                let source = self.infer(&repeat.iter);
                let item = if repeat.is_async {
                    self.unknown()
                } else {
                    self.iterate(&repeat.iter, &source)
                };
                self.blur(whole, false);
                let head = self.flow.clone();
                self.assign(&repeat.target, &item);
                if source.low() == &Type::Tuple(Vec::new()) || item.low() == &Type::Never {
                    self.flow.doubt();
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
        self.conclude(statement);
        self.run(inside, body);
        done = self.run(done, orelse);
        // Some checkers know that a loop over a non-empty tuple runs.
        if statement
            .as_for_stmt()
            .is_some_and(|repeat| matches!(self.type_at(&repeat.iter), Type::Tuple(_)))
        {
            done.doubt();
        }
        self.flow = if breaks(body) {
            Flow {
                reach: done.reach.max(head.reach.min(Reach::Doubtful)),
                ..head
            }
        } else {
            done
        };
        self.blur(whole, true);
    }

    fn attempt(&mut self, attempt: &'a ast::StmtTry) {
        let start = self.flow.clone();
        let end = self.run(start.clone(), &attempt.body);
        let mut ends = vec![self.run(end, &attempt.orelse)];
        self.flow = start;
        self.blur(&attempt.body, true);
        let interrupted = self.flow.clone();
        for ast::ExceptHandler::ExceptHandler(handler) in &attempt.handlers {
            let mut flow = interrupted.clone();
            handler
                .name
                .iter()
                .for_each(|name| flow.assign(name.to_string(), Type::Unknown));
            // A checker may know that the body cannot raise.
            flow.doubt();
            ends.push(self.run(flow, &handler.body));
        }
        let reach = ends
            .iter()
            .map(|end| end.reach)
            .max()
            .unwrap_or(Reach::Dead);
        let after = Flow::join(reach, ends);
        if attempt.finalbody.is_empty() {
            self.flow = after;
            return;
        }
        self.flow = interrupted;
        self.blur(&attempt.orelse, true);
        for ast::ExceptHandler::ExceptHandler(handler) in &attempt.handlers {
            self.blur(&handler.body, true);
        }
        self.block(&attempt.finalbody);
        self.flow.reach = self.flow.reach.min(after.reach);
    }

    fn with(&mut self, with: &'a ast::StmtWith) {
        for item in &with.items {
            self.infer(&item.context_expr);
            item.optional_vars
                .iter()
                .for_each(|target| self.assign(target, &Type::Unknown));
        }
        let start = self.flow.clone();
        let end = self.run(start.clone(), &with.body);
        // The manager may swallow an exception.
        self.flow = Flow {
            reach: end.reach.max(start.reach.min(Reach::Doubtful)),
            ..start
        };
        self.blur(&with.body, true);
    }

    fn cases(&mut self, choice: &'a ast::StmtMatch) {
        self.infer(&choice.subject);
        let (before, mut ends) = (self.flow.reach, Vec::new());
        for case in &choice.cases {
            let [matches, mut rest] = self.case(&choice.subject, &case.pattern);
            self.flow = matches;
            walk(&case.pattern, |node| {
                if let AnyNodeRef::Identifier(name) = node {
                    self.flow.assign(name.to_string(), Type::Unknown);
                }
                true
            });
            if let Some(guard) = &case.guard {
                let [holds, fails] = self.test(guard);
                rest = Flow::join(rest.reach.max(fails.reach), vec![rest, fails]);
                self.flow = holds;
            }
            ends.push(self.run(self.flow.clone(), &case.body));
            self.flow = rest;
        }
        ends.push(self.flow.clone());
        self.flow = Flow::join(before, ends);
    }
}

/// Whether a loop's body may leave it.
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

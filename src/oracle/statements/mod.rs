//! Checks statements in order, following the flow of control.

mod assignments;
mod control_flow;
mod definitions;

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::checker::OracleChecker;
use super::flow::Reachability;
use super::rules;
use super::validity::{Validity, valid_if};
use crate::model::withheld::OracleReason as Reason;
use crate::syntax::ScopeKind;
use crate::types::Type;

impl<'a> OracleChecker<'_, 'a> {
    pub fn block(&mut self, statements: &'a [Stmt]) {
        for (at, statement) in statements.iter().enumerate() {
            if self.flow.reachability == Reachability::Unreachable {
                return self
                    .ledger
                    .skip(&statements[at..], Reason::Unreachable, statement);
            }
            if self.must_end() {
                // What was skipped may have ended the flow or narrowed anything.
                self.flow.may_exit();
                return self
                    .ledger
                    .skip(&statements[at..], Reason::TooLarge, statement);
            }
            self.ledger.begin(statement);
            if !is_simple(statement) {
                self.spend(self.flow.known.len());
            }
            match statement {
                Stmt::FunctionDef(function) => self.function(function),
                Stmt::ClassDef(class) => self.class(class),
                Stmt::If(branch) => self.if_statement(branch),
                Stmt::While(_) | Stmt::For(_) => self.loop_statement(statement),
                Stmt::Try(attempt) => self.try_statement(attempt),
                Stmt::With(with) => self.with_statement(with),
                Stmt::Match(choice) => self.match_statement(choice),
                _ => {
                    let validity = self.simple_statement(statement);
                    self.ledger.conclude(validity);
                }
            }
        }
    }

    fn simple_statement(&mut self, statement: &'a Stmt) -> Validity {
        match statement {
            Stmt::Expr(only) => self.expression_statement(&only.value),
            Stmt::Assign(assign) => self.assignment(assign),
            Stmt::AnnAssign(assign) => self.annotated_assignment(assign),
            Stmt::AugAssign(assign) => self.augmented_assignment(assign),
            Stmt::Delete(delete) => {
                for target in &delete.targets {
                    let validity = self.set_or_delete(target, None);
                    self.ledger.record(target, validity);
                }
                Ok(())
            }
            Stmt::TypeAlias(alias) => {
                rules::aliases::statement(self, alias);
                Err(Reason::TypeDefinition)
            }
            Stmt::Return(exit) => self.return_statement(exit),
            Stmt::Assert(assertion) => {
                let [holds, _] = self.check_test(&assertion.test);
                self.flow = holds;
                if self.flow.reachability == Reachability::Ambiguous {
                    self.flow.may_exit();
                }
                if let Some(message) = &assertion.msg {
                    let validity = valid_if(message.is_literal_expr(), Reason::AssertForm);
                    self.ledger.record(message, validity);
                }
                valid_if(!assertion.test.is_tuple_expr(), Reason::AssertForm)
            }
            Stmt::Raise(raise) => {
                if let Some(exception) = &raise.exc {
                    self.infer(exception);
                }
                self.flow.reachability = Reachability::Unreachable;
                Err(Reason::UncheckedStatement)
            }
            Stmt::Break(_) | Stmt::Continue(_) => {
                self.flow.reachability = Reachability::Unreachable;
                Err(Reason::UncheckedStatement)
            }
            Stmt::Import(_) | Stmt::ImportFrom(_) => Err(Reason::Import),
            _ => Err(Reason::UncheckedStatement),
        }
    }

    fn expression_statement(&mut self, value: &Expr) -> Validity {
        let Expr::Call(call) = value else {
            let ty = self.infer(value);
            let awaited = value.as_await_expr().and_then(|it| it.value.as_call_expr());
            if *ty.low() == Type::Unknown && awaited.is_some_and(|call| self.may_not_return(call)) {
                self.flow.may_exit();
            }
            valid_if(
                value.is_await_expr() || value.is_yield_expr(),
                Reason::UnusedValue,
            )?;
            return self.may_be_dropped(&ty);
        };
        let before = self.violations.len();
        let result = self.call(value, call);
        self.ledger.record(value, result.validity);
        let ty = result.ty;
        match ty.low() {
            Type::Never if ty == Type::Never => self.flow.reachability = Reachability::Unreachable,
            Type::Never => self.flow.may_exit(),
            Type::Unknown if before == self.violations.len() && self.may_not_return(call) => {
                self.flow.may_exit();
            }
            _ => {}
        }
        valid_if(*ty.high() != Type::Unknown, Reason::UnknownCall)?;
        self.may_be_dropped(&ty)
    }

    /// Checkers warn of a coroutine that is never awaited.
    fn may_be_dropped(&self, ty: &Type) -> Validity {
        let awaited = self.argument_of(ty.high(), "Awaitable", 0);
        valid_if(awaited.is_none(), Reason::UnusedValue)
    }

    fn return_statement(&mut self, exit: &ast::StmtReturn) -> Validity {
        let wanted = self.declared_returns.returns.clone();
        if let ScopeKind::Function(function) = self.scope_kind() {
            self.definitions
                .returns
                .push((function.name.range, exit.range));
        }
        let (given, is_explicit) = match &exit.value {
            Some(value) => (
                self.infer(value),
                wanted != Type::None || value.is_none_literal_expr(),
            ),
            None => (Type::None, wanted == Type::None),
        };
        let fits = self.check_assignable("return-type", exit, &given, &wanted);
        self.flow.reachability = Reachability::Unreachable;
        fits.and(valid_if(is_explicit, Reason::ImplicitNoneReturn))
    }
}

/// Whether a statement can be checked without a copy of the flow.
fn is_simple(statement: &Stmt) -> bool {
    !matches!(
        statement,
        Stmt::ClassDef(_)
            | Stmt::If(_)
            | Stmt::While(_)
            | Stmt::For(_)
            | Stmt::Try(_)
            | Stmt::With(_)
            | Stmt::Match(_)
    )
}

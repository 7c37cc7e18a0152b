//! Reports statements that no input can reach, such as those after `return`. A branch that only the
//! calls seen here happen to skip is not reported.

use ruff_python_ast::{AnyNodeRef, ExceptHandler, Expr, Stmt};
use ruff_text_size::Ranged;

use super::problems::{Certainty, FailingValue, Problem, ProblemKind};
use super::record::Span;
use crate::infer::machine::Machine;
use crate::infer::values::FileId;
use crate::syntax::walk;

impl Machine<'_> {
    pub fn report_unreachable(&mut self, file: FileId) {
        let Some(module) = self.files[file].module else {
            return;
        };
        walk(module.tree(), |node| {
            for body in bodies(node) {
                let dead = body
                    .iter()
                    .skip_while(|statement| !leaves(statement))
                    .nth(1);
                if let Some(dead) = dead.filter(|dead| !is_deliberate(dead)) {
                    let problem = Problem {
                        failure: ProblemKind::Unreachable
                            .because("this code is unreachable".to_owned()),
                        certainty: Certainty::Possible,
                        failing: FailingValue::default(),
                    };
                    self.log
                        .problems
                        .insert(Span::new(file, dead.range()), problem);
                }
            }
            !node.is_expression()
        });
    }
}

fn bodies(node: AnyNodeRef<'_>) -> Vec<&[Stmt]> {
    match node {
        AnyNodeRef::ModModule(node) => vec![&node.body],
        AnyNodeRef::StmtFunctionDef(node) => vec![&node.body],
        AnyNodeRef::StmtClassDef(node) => vec![&node.body],
        AnyNodeRef::StmtIf(node) => vec![&node.body],
        AnyNodeRef::ElifElseClause(node) => vec![&node.body],
        AnyNodeRef::StmtWith(node) => vec![&node.body],
        AnyNodeRef::MatchCase(node) => vec![&node.body],
        AnyNodeRef::ExceptHandlerExceptHandler(node) => vec![&node.body],
        AnyNodeRef::StmtFor(node) => vec![&node.body, &node.orelse],
        AnyNodeRef::StmtWhile(node) => vec![&node.body, &node.orelse],
        AnyNodeRef::StmtTry(node) => vec![&node.body, &node.orelse, &node.finalbody],
        _ => Vec::new(),
    }
}

/// Whether control never goes on to the next statement.
fn leaves(statement: &Stmt) -> bool {
    let ends = |body: &[Stmt]| body.iter().any(leaves);
    match statement {
        Stmt::Return(_) | Stmt::Raise(_) | Stmt::Break(_) | Stmt::Continue(_) => true,
        Stmt::If(choice) => {
            let clauses = &choice.elif_else_clauses;
            clauses.last().is_some_and(|last| last.test.is_none())
                && ends(&choice.body)
                && clauses.iter().all(|clause| ends(&clause.body))
        }
        Stmt::Try(attempt) => {
            let mut handlers = attempt.handlers.iter();
            (ends(&attempt.body) || ends(&attempt.orelse))
                && handlers.all(|ExceptHandler::ExceptHandler(handler)| ends(&handler.body))
        }
        Stmt::While(repetition) => {
            let mut has_break = false;
            walk(statement, |node| {
                has_break |= matches!(node, AnyNodeRef::StmtBreak(_));
                !node.is_expression()
            });
            !has_break && matches!(&*repetition.test, Expr::BooleanLiteral(test) if test.value)
        }
        _ => false,
    }
}

/// A `yield` that only makes a generator, or a statement that itself says "unreachable".
fn is_deliberate(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(item) => item.value.is_yield_expr() || item.value.is_literal_expr(),
        Stmt::Assert(_) | Stmt::Raise(_) | Stmt::Pass(_) => true,
        _ => false,
    }
}

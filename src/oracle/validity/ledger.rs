//! The record of what has been checked, and of what stands in the way of validity.

use ruff_python_ast::{AnyNodeRef, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Validity;
use crate::model::withheld::OracleReason;
use crate::syntax::{Site, walk};

/// A reason not to call a site valid, and where it arises.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Obstacle {
    pub reason: OracleReason,
    pub at: TextSize,
}

/// Nodes are known by their ranges. "Statement" includes clauses such as `elif`.
#[derive(Default)]
pub struct Ledger {
    /// The statement that is being checked.
    current: TextRange,
    /// The first obstacle in each statement.
    obstacles: FxHashMap<TextRange, Obstacle>,
    statements: FxHashSet<TextRange>,
    expressions: FxHashSet<TextRange>,
}

impl Ledger {
    /// Starts or resumes the check of a statement.
    pub fn begin(&mut self, statement: impl Ranged) {
        self.current = statement.range();
    }

    /// Whether the expression is all of the statement that is being checked.
    pub fn is_whole_statement(&self, expression: impl Ranged) -> bool {
        self.current == expression.range()
    }

    /// Ends the check of the current statement. For a compound one, that covers only its header.
    pub fn conclude(&mut self, validity: Validity) {
        self.note(self.current, validity);
        self.statements.insert(self.current);
    }

    /// Enters the result of a check that covers no node by itself.
    pub fn note(&mut self, at: impl Ranged, validity: Validity) {
        if let Err(reason) = validity {
            let at = at.start();
            let obstacle = Obstacle { reason, at };
            self.obstacles.entry(self.current).or_insert(obstacle);
        }
    }

    /// Enters the result for one expression, but not for its operands.
    pub fn record(&mut self, expression: &Expr, validity: Validity) {
        self.note(expression, validity);
        self.expressions.insert(expression.range());
    }

    /// Enters the result for an expression that was checked in one piece, such as an annotation.
    pub fn record_whole(&mut self, expression: &Expr, validity: Validity) {
        self.note(expression, validity);
        walk(expression, |node| {
            if node.is_expression() {
                self.expressions.insert(node.range());
            }
            true
        });
    }

    /// Gives the reason why these statements, and all that they contain, go unchecked.
    pub fn skip(&mut self, statements: &[Stmt], reason: OracleReason, cause: impl Ranged) {
        let at = cause.start();
        for statement in statements {
            walk(statement, |node| {
                let is_statement = node.is_statement() || node.is_alternative_branch_with_node();
                if is_statement {
                    self.obstacles.insert(node.range(), Obstacle { reason, at });
                }
                !node.is_expression()
            });
        }
    }

    /// `Ok` if all of the site was checked and found valid.
    pub fn verdict(&self, site: &Site<'_>) -> Result<(), Obstacle> {
        let obstacle = |reason, at| Err(Obstacle { reason, at });
        let statements = || site.nodes.iter().filter(|node| !is_placeholder(**node));
        if statements().next().is_none() {
            return obstacle(OracleReason::NothingToCheck, site.range.start());
        }
        for statement in statements() {
            if let Some(found) = self.obstacles.get(&statement.range()) {
                return Err(*found);
            }
            if !self.statements.contains(&statement.range()) {
                return obstacle(OracleReason::UncheckedStatement, statement.start());
            }
        }
        let mut unchecked = None;
        site.walk(|node| {
            if node.is_expression() && !self.expressions.contains(&node.range()) {
                unchecked.get_or_insert(node.start());
            }
        });
        unchecked.map_or(Ok(()), |at| obstacle(OracleReason::UncheckedExpression, at))
    }
}

/// `pass` or `...`.
fn is_placeholder(node: AnyNodeRef<'_>) -> bool {
    match node {
        AnyNodeRef::StmtExpr(only) => only.value.is_ellipsis_literal_expr(),
        _ => matches!(node, AnyNodeRef::StmtPass(_)),
    }
}

#[cfg(test)]
mod tests {
    use ruff_python_ast::Expr;

    use super::Ledger;
    use crate::model::withheld::OracleReason;
    use crate::syntax::{Module, Sites, operands};

    /// The verdict on `left + right` after `checks` has made its entries.
    fn verdict(checks: impl FnOnce(&mut Ledger, &Expr)) -> Result<(), OracleReason> {
        let module = Module::parse("left + right").unwrap();
        let statement = module.body()[0].as_expr_stmt().unwrap();
        let mut ledger = Ledger::default();
        ledger.begin(statement);
        checks(&mut ledger, &statement.value);
        let verdict = ledger.verdict(&Sites::of(&module)[0]);
        verdict.map_err(|obstacle| obstacle.reason)
    }

    #[test]
    fn a_site_is_valid_once_every_node_is_checked() {
        let found = verdict(|ledger, sum| {
            for expression in operands(sum).into_iter().chain([sum]) {
                ledger.record(expression, Ok(()));
            }
            ledger.conclude(Ok(()));
        });
        assert_eq!(found, Ok(()));
    }

    #[test]
    fn a_forgotten_operand_or_statement_is_not_valid() {
        let found = verdict(|ledger, sum| {
            ledger.record(operands(sum)[0], Ok(()));
            ledger.record(sum, Ok(()));
            ledger.conclude(Ok(()));
        });
        assert_eq!(found, Err(OracleReason::UncheckedExpression));
        let found = verdict(|ledger, sum| ledger.record_whole(sum, Ok(())));
        assert_eq!(found, Err(OracleReason::UncheckedStatement));
    }

    #[test]
    fn no_later_entry_lifts_or_replaces_an_obstacle() {
        let found = verdict(|ledger, sum| {
            ledger.record(operands(sum)[0], Err(OracleReason::UnknownVariable));
            ledger.record(sum, Err(OracleReason::UnknownOperator));
            ledger.record_whole(sum, Ok(()));
            ledger.conclude(Ok(()));
        });
        assert_eq!(found, Err(OracleReason::UnknownVariable));
    }
}

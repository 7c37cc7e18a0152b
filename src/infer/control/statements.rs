//! Running statements.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};
use ruff_text_size::Ranged;

use crate::infer::annotations::Namespace;
use crate::infer::functions::Arguments;
use crate::infer::log::Limit;
use crate::infer::machine::Machine;
use crate::infer::values::{Atom, Ty};
use crate::syntax::walk;

impl<'a> Machine<'a> {
    pub fn block(&mut self, body: &'a [Stmt]) {
        for (place, statement) in body.iter().enumerate() {
            if !self.step(statement.range()) {
                return;
            }
            self.frame.is_live |= self.frame.mode.is_unreachable;
            if !self.frame.is_live {
                return self
                    .index_unreachable(statement.range(), |machine| machine.block(&body[place..]));
            }
            if self.frame.at_raise.is_some() {
                self.may_throw();
            }
            self.statement(statement);
            if self.values.was_cut.take() {
                self.frame.at = statement.range();
                self.note_limit(Limit::TypeSize);
            }
        }
    }

    fn may_throw(&mut self) {
        if let Some(earlier) = self.frame.at_raise.take() {
            self.frame.at_raise = Some(self.merge_current(earlier));
        }
    }

    pub fn throw(&mut self) {
        self.may_throw();
        self.frame.is_live = false;
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Expr(item) => {
                self.evaluate(&item.value);
            }
            Stmt::Assign(assignment) => {
                let value = self.evaluate(&assignment.value);
                self.open_stored_condition(&assignment.value, value);
                for target in &assignment.targets {
                    self.reassign(target, value);
                }
            }
            Stmt::AugAssign(assignment) => {
                let (old, operand) = (
                    self.evaluate(&assignment.target),
                    self.evaluate(&assignment.value),
                );
                self.frame.at = assignment.range;
                let value = self.binary(old, assignment.op, operand, true);
                self.expecting_failure(true, |machine| {
                    machine.assign(&assignment.target, value.or(Ty::OPEN));
                });
            }
            Stmt::AnnAssign(assignment) => self.annotated_assignment(assignment),
            Stmt::Return(exit) => {
                let value = exit
                    .value
                    .as_ref()
                    .map_or(Ty::NONE, |value| self.evaluate(value));
                self.frame.at = exit.range;
                self.return_value(value);
            }
            Stmt::Raise(raise) => self.raise(raise),
            Stmt::Assert(assertion) => {
                let outcome = self.test(&assertion.test);
                if let Some(message) = &assertion.msg {
                    self.resume(outcome.if_false);
                    self.expecting_failure(true, |machine| {
                        machine.evaluate_even_if_unreachable(message)
                    });
                }
                self.resume(outcome.if_true);
            }
            Stmt::Delete(deletion) => deletion
                .targets
                .iter()
                .for_each(|target| self.delete(target)),
            Stmt::Break(_) | Stmt::Continue(_) => self.jump(statement.is_break_stmt()),
            Stmt::If(choice) => self.if_statement(choice),
            Stmt::While(repetition) => self.while_loop(repetition),
            Stmt::For(repetition) => self.for_loop(repetition),
            Stmt::Try(attempt) => self.try_statement(attempt),
            Stmt::With(context) => self.with(context),
            Stmt::Match(choice) => self.match_statement(choice),
            Stmt::FunctionDef(function) => self.define_function(function),
            Stmt::ClassDef(class) => self.define_class(class),
            Stmt::Import(import) => self.import_statement(import),
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::TypeAlias(alias) => {
                let scope = self.type_parameter_scope(alias.type_params.as_deref());
                self.index_annotation(&alias.value);
                let value = self.type_value(&alias.value, Namespace::Scope(scope));
                self.assign(&alias.name, value);
            }
            Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Pass(_) | Stmt::IpyEscapeCommand(_) => {}
        }
    }

    fn raise(&mut self, raise: &'a ast::StmtRaise) {
        for part in [&raise.exc, &raise.cause].into_iter().flatten() {
            let value = self.evaluate(part);
            // A method that raises `NotImplementedError` is abstract: callers get whatever an
            // override returns.
            let is_abstract = |atom| matches!(atom, Atom::Class(class) | Atom::Instance(class, _) if self.classes[class].name == "NotImplementedError");
            if self.frame.mode.is_summary && value.iter().any(is_abstract) {
                self.frame.returned = self.values.open(self.frame.returned);
            }
            if let Some(Atom::Class(class)) = value.single()
                && !self.classes[class].is_stub
            {
                self.call_indirectly(value, &Arguments::default());
            }
        }
        self.throw();
    }

    /// Links the names in an annotation to their definitions.
    pub fn index_annotation(&mut self, annotation: &'a Expr) {
        if !self.is_reporting() {
            return;
        }
        walk(annotation, |node| {
            if let AnyNodeRef::ExprName(name) = node {
                self.expecting_failure(true, |machine| machine.read_name(name));
            }
            true
        });
    }

    fn if_statement(&mut self, node: &'a ast::StmtIf) {
        let later = node
            .elif_else_clauses
            .iter()
            .map(|clause| (clause.test.as_ref(), &clause.body[..]));
        let (epoch, jumps, mut after) = (self.frame.mode.epoch, self.frame.jumps, None);
        for (test, body) in [(Some(&*node.test), &node.body[..])]
            .into_iter()
            .chain(later)
        {
            let Some(test) = test else {
                self.block(body);
                break;
            };
            if self.budget.is_spent() {
                break;
            }
            let branches = self.test(test);
            if branches.is_undecided() {
                self.frame.mode.epoch = self.new_epoch();
            }
            self.resume(branches.if_true);
            self.block(body);
            after = self.merge_current(after);
            self.resume(branches.if_false);
        }
        if after.is_some() {
            self.resume(self.merge_current(after));
        }
        if self.frame.mode.epoch != epoch {
            self.leave_branches(epoch, jumps);
        }
    }
}

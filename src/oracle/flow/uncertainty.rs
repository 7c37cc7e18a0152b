//! Gives up exact knowledge of a type where some checker may know more, or the value may differ.

use ruff_python_ast::{AnyNodeRef, Expr, Stmt};

use super::reference_key;
use crate::oracle::checker::OracleChecker;
use crate::syntax::{operands, walk};
use crate::types::Type;

impl OracleChecker<'_, '_> {
    /// From here on, a checker may have narrowed any reference in `test` in any way.
    pub fn allow_narrowing(&mut self, test: &Expr) {
        let Some(key) = reference_key(test) else {
            let callee = test.as_call_expr().map(|call| &*call.func);
            let is_read = |operand: &&Expr| callee != Some(*operand);
            return (operands(test).into_iter().filter(is_read))
                .for_each(|it| self.allow_narrowing(it));
        };
        let known = self.flow.known.get(&key).cloned();
        let ty = known.unwrap_or_else(|| self.type_at(test));
        if !matches!(ty, Type::Class(..)) {
            self.tested.insert(key.clone());
            // `Any` is assignable to everything, but what a test narrows it to is not.
            let is_any = ty.high().members().contains(&Type::Any);
            self.flow.known.insert(
                key,
                if is_any {
                    Type::Unknown
                } else {
                    ty.or_narrower()
                },
            );
        }
        self.allow_narrowing_of_owner(test);
    }

    /// A comprehension or class inside a class body cannot see that body's names.
    pub fn hide_class_names(&mut self) {
        let names = self.class_here().map(|class| self.model.own_names(class));
        for name in names.unwrap_or_default() {
            self.flow.assign(name.to_owned(), Type::Unknown);
        }
    }

    /// A checker may narrow through a variable that holds the result of a test.
    ///
    /// ```python
    /// is_text = isinstance(value, str)
    /// if is_text: ...  # `value` may be a `str` here
    /// ```
    pub fn allow_narrowing_through_alias(&mut self, value: &Expr) {
        let is_test = match value {
            Expr::Call(call) => {
                self.symbol(&call.func).path().starts_with("builtins.")
                    || matches!(self.type_at(value), Type::TypeGuard(_) | Type::TypeIs(_))
            }
            _ => matches!(value, Expr::Compare(_) | Expr::BoolOp(_) | Expr::UnaryOp(_)),
        };
        if is_test {
            self.allow_narrowing(value);
        }
    }

    /// After `y = x`, a test of `y` may narrow `x`.
    pub fn allow_narrowing_of_original(&mut self, copy: &Expr) {
        let Some(variable) = copy.as_name_expr().and_then(|name| self.variable(&name.id)) else {
            return;
        };
        self.spend(variable.originals.len());
        for original in &variable.originals {
            self.allow_narrowing(original);
        }
    }

    /// A test of `x.tag` may narrow `x`.
    pub fn allow_narrowing_of_owner(&mut self, part: &Expr) {
        let owner = match part {
            Expr::Attribute(part) if part.attr.as_str() == "__class__" => {
                return self.allow_narrowing(&part.value);
            }
            Expr::Attribute(part) => &part.value,
            Expr::Subscript(part) => &part.value,
            Expr::Named(walrus) => return self.allow_narrowing(&walrus.value),
            _ => return,
        };
        if !matches!(self.type_at(owner), Type::Instance(..) | Type::SelfOf(_)) {
            self.allow_narrowing(owner);
        }
    }

    /// Any part of these statements may have run, as in a loop or a `try`. So forget the types of
    /// what they assign and, if `with_tests`, of what they test.
    pub fn forget_assignments(&mut self, statements: &[Stmt], with_tests: bool) {
        for statement in statements {
            walk(statement, |node| {
                let changed = match node {
                    AnyNodeRef::ExprName(name) if !name.ctx.is_load() => Some(name.id.to_string()),
                    AnyNodeRef::ExprAttribute(part) if !part.ctx.is_load() => {
                        reference_key(&Expr::Attribute(part.clone()))
                    }
                    AnyNodeRef::ExprSubscript(part) if !part.ctx.is_load() => {
                        reference_key(&Expr::Subscript(part.clone()))
                    }
                    AnyNodeRef::PatternMatchAs(capture) => {
                        capture.name.as_ref().map(ToString::to_string)
                    }
                    _ => None,
                };
                if let Some(key) = changed {
                    let declared = self.declared_type(&key).unwrap_or(Type::Unknown);
                    self.flow.assign(key, declared.after_assignment());
                }
                match node {
                    _ if !with_tests => {}
                    AnyNodeRef::StmtIf(branch) => self.allow_narrowing(&branch.test),
                    AnyNodeRef::ElifElseClause(branch) => {
                        branch
                            .test
                            .iter()
                            .for_each(|test| self.allow_narrowing(test));
                    }
                    AnyNodeRef::StmtWhile(repeat) => self.allow_narrowing(&repeat.test),
                    AnyNodeRef::StmtAssert(assertion) => self.allow_narrowing(&assertion.test),
                    AnyNodeRef::StmtMatch(choice) => self.allow_narrowing(&choice.subject),
                    _ => {}
                }
                !matches!(
                    node,
                    AnyNodeRef::StmtFunctionDef(_) | AnyNodeRef::StmtClassDef(_)
                )
            });
        }
    }
}

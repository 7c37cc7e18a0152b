//! What is known at one point of a body: whether it is reached, and what references hold.

use std::collections::BTreeMap;

use ruff_python_ast::{AnyNodeRef, Expr, Stmt};

use super::review::OracleChecker;
use crate::syntax::{BindingKind, operands, walk};
use crate::types::{Type, constant};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Dead,
    /// Some checker may skip it, so no error is claimed.
    Doubtful,
    Live,
}

#[derive(Clone)]
pub struct Flow {
    pub reach: Reach,
    /// By `key`.
    pub known: BTreeMap<String, Type>,
}

impl Flow {
    pub fn new(reach: Reach) -> Self {
        Self {
            reach,
            known: BTreeMap::new(),
        }
    }

    pub fn doubt(&mut self) {
        self.reach = self.reach.min(Reach::Doubtful);
    }

    /// Gives a reference a new value, which ends what was known of its parts.
    pub fn assign(&mut self, key: String, ty: Type) {
        let parts = format!("{key}.");
        let stale = self
            .known
            .range_mut(parts.clone()..)
            .take_while(|(other, _)| other.starts_with(&parts));
        stale.for_each(|(_, ty)| *ty = Type::Unknown);
        self.known.insert(key, ty);
    }

    /// Where branches meet that parted at a point of reach `before`.
    pub fn join(before: Reach, branches: Vec<Self>) -> Self {
        let all_arrive = branches.iter().all(|branch| branch.reach != Reach::Dead);
        let arriving = branches
            .into_iter()
            .filter(|branch| branch.reach != Reach::Dead);
        let joined = arriving.reduce(|mut left, right| {
            let is_sure = left.reach.min(right.reach) == Reach::Live;
            for (key, ty) in &mut left.known {
                match right.known.get(key) {
                    Some(other) if other == ty => {}
                    Some(other) if is_sure => *ty = Type::union([ty.clone(), other.clone()]),
                    Some(other) => *ty = Type::union([ty.clone(), other.clone()]).or_narrower(),
                    None => *ty = Type::Unknown,
                }
            }
            for key in right.known.into_keys() {
                left.known.entry(key).or_insert(Type::Unknown);
            }
            Self {
                reach: left.reach.max(right.reach),
                ..left
            }
        });
        match joined {
            Some(joined) if all_arrive => Self {
                reach: before,
                ..joined
            },
            Some(joined) => joined,
            None => Self::new(Reach::Dead),
        }
    }
}

/// Names what checkers can narrow: `x`, `x.a`, `x[0]`.
pub fn key(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Name(name) => Some(name.id.to_string()),
        Expr::Named(walrus) => key(&walrus.target),
        Expr::Attribute(part) => Some(format!("{}.{}", key(&part.value)?, part.attr)),
        Expr::Subscript(part) => {
            let index =
                key(&part.slice).or_else(|| Some(format!("{:?}", constant(&part.slice)?)))?;
            Some(format!("{}.[{index}]", key(&part.value)?))
        }
        _ => None,
    }
}

impl OracleChecker<'_, '_> {
    /// Allows for any narrowing of the references in a test, however deep they stand.
    pub fn loosen(&mut self, test: &Expr) {
        let Some(key) = key(test) else {
            let callee = test.as_call_expr().map(|call| &*call.func);
            let is_read = |operand: &&Expr| callee != Some(*operand);
            return (operands(test).into_iter().filter(is_read)).for_each(|it| self.loosen(it));
        };
        let known = self.flow.known.get(&key).cloned();
        let ty = known.unwrap_or_else(|| self.type_at(test));
        if !matches!(ty, Type::Class(..)) {
            self.tested.insert(key.clone());
            self.flow.known.insert(key, ty.or_narrower());
        }
        self.loosen_owner(test);
    }

    /// A scope inside a class body looks past that body's names.
    pub fn hide_class_names(&mut self) {
        let names = self.class_here().map(|class| self.program.own_names(class));
        for name in names.unwrap_or_default() {
            self.flow.assign(name.to_owned(), Type::Unknown);
        }
    }

    /// After `y = x`, a test of `y` may narrow `x`.
    pub fn loosen_original(&mut self, copy: &Expr) {
        let (scopes, Expr::Name(name)) = (&self.program.scopes, copy) else {
            return;
        };
        let home = scopes.resolve(self.place.scope, &name.id);
        for binding in home.map_or(&[][..], |home| scopes.bindings(home, &name.id)) {
            if let BindingKind::Assigned(value) = binding.kind
                && key(value).is_some()
            {
                self.loosen(value);
            }
        }
    }

    /// A test of `x.tag` may narrow `x`.
    pub fn loosen_owner(&mut self, part: &Expr) {
        let owner = match part {
            Expr::Attribute(part) if part.attr.as_str() == "__class__" => {
                return self.loosen(&part.value);
            }
            Expr::Attribute(part) => &part.value,
            Expr::Subscript(part) => &part.value,
            Expr::Named(walrus) => return self.loosen(&walrus.value),
            _ => return,
        };
        if !matches!(self.type_at(owner), Type::Instance(..) | Type::SelfOf(_)) {
            self.loosen(owner);
        }
    }

    /// Allows for any part of these statements having run.
    pub fn blur(&mut self, statements: &[Stmt], with_tests: bool) {
        for statement in statements {
            walk(statement, |node| {
                let changed = match node {
                    AnyNodeRef::ExprName(name) if !name.ctx.is_load() => Some(name.id.to_string()),
                    AnyNodeRef::ExprAttribute(part) if !part.ctx.is_load() => {
                        key(&Expr::Attribute(part.clone()))
                    }
                    AnyNodeRef::ExprSubscript(part) if !part.ctx.is_load() => {
                        key(&Expr::Subscript(part.clone()))
                    }
                    AnyNodeRef::PatternMatchAs(capture) => {
                        capture.name.as_ref().map(ToString::to_string)
                    }
                    _ => None,
                };
                if let Some(key) = changed {
                    let declared = self.declared(&key).unwrap_or(Type::Unknown);
                    self.flow.assign(key, declared.or_narrower());
                }
                match node {
                    _ if !with_tests => {}
                    AnyNodeRef::StmtIf(branch) => self.loosen(&branch.test),
                    AnyNodeRef::ElifElseClause(branch) => {
                        branch.test.iter().for_each(|test| self.loosen(test));
                    }
                    AnyNodeRef::StmtWhile(repeat) => self.loosen(&repeat.test),
                    AnyNodeRef::StmtAssert(assertion) => self.loosen(&assertion.test),
                    AnyNodeRef::StmtMatch(choice) => self.loosen(&choice.subject),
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

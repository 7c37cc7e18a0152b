//! What is known at one point of a body: whether it is reached, and the types of references.

mod narrowing;
mod uncertainty;

pub use narrowing::has_plain_truth;

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::Expr;

use crate::types::{Type, constant};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reachability {
    Unreachable,
    /// Some checker may take it for unreachable and stay silent, so no error is claimed there.
    Ambiguous,
    Reachable,
}

#[derive(Clone)]
pub struct Flow {
    pub reachability: Reachability,
    /// The type of each reference that has been assigned or narrowed, by its `reference_key`.
    pub known: BTreeMap<String, Type>,
    /// The names that every path to this point has assigned.
    pub assigned: BTreeSet<String>,
    /// The reachability is ambiguous because every path here may have ended on the way.
    may_have_exited: bool,
}

impl Flow {
    pub fn new(reachability: Reachability) -> Self {
        Self {
            reachability,
            known: BTreeMap::new(),
            assigned: BTreeSet::new(),
            may_have_exited: false,
        }
    }

    pub fn mark_ambiguous(&mut self) {
        self.reachability = self.reachability.min(Reachability::Ambiguous);
    }

    /// Follows something that a checker may know to end the flow, such as `sys.exit()`.
    pub fn may_exit(&mut self) {
        self.mark_ambiguous();
        self.may_have_exited = true;
    }

    /// Whether any subscript of the reference `key` has been assigned or narrowed.
    pub fn knows_items_of(&self, key: &str) -> bool {
        let prefix = format!("{key}.[");
        let next = self.known.range(prefix.clone()..).next();
        next.is_some_and(|(other, _)| other.starts_with(&prefix))
    }

    /// Gives a reference a new value. After `x = ...`, any narrowing of `x.a` no longer holds.
    pub fn assign(&mut self, key: String, ty: Type) {
        let parts = format!("{key}.");
        let stale = self
            .known
            .range_mut(parts.clone()..)
            .take_while(|(other, _)| other.starts_with(&parts));
        stale.for_each(|(_, ty)| *ty = Type::Unknown);
        self.known.insert(key, ty);
    }

    /// The flow where branches meet. `before` is the reachability of the point where they split.
    pub fn join(before: Reachability, branches: Vec<Self>) -> Self {
        // Even if it is unclear which branch is taken, one of them is.
        let all_arrive = branches.iter().all(|branch| {
            branch.reachability != Reachability::Unreachable && !branch.may_have_exited
        });
        let arriving = branches
            .into_iter()
            .filter(|branch| branch.reachability != Reachability::Unreachable);
        let joined = arriving.reduce(|mut left, right| {
            let is_sure = left.reachability.min(right.reachability) == Reachability::Reachable;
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
            left.assigned.retain(|name| right.assigned.contains(name));
            let reachability = left.reachability.max(right.reachability);
            Self {
                reachability,
                may_have_exited: reachability == Reachability::Ambiguous
                    && (left.may_have_exited || right.may_have_exited),
                ..left
            }
        });
        match joined {
            Some(joined) if all_arrive => Self {
                reachability: before,
                ..joined
            },
            Some(mut joined) => {
                joined.may_have_exited |= joined.reachability == Reachability::Ambiguous;
                joined
            }
            None => Self::new(Reachability::Unreachable),
        }
    }
}

/// A key for an expression that checkers can narrow, such as `x`, `x.a` or `x[0]`.
pub fn reference_key(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Name(name) => Some(name.id.to_string()),
        Expr::Named(walrus) => reference_key(&walrus.target),
        Expr::Attribute(part) => Some(format!("{}.{}", reference_key(&part.value)?, part.attr)),
        Expr::Subscript(part) => {
            let index = reference_key(&part.slice)
                .or_else(|| Some(format!("{:?}", constant(&part.slice)?)))?;
            Some(format!("{}.[{index}]", reference_key(&part.value)?))
        }
        _ => None,
    }
}

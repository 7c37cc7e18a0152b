//! The result of an operation such as a call, and how to apply one to a union or a range of types.

use crate::types::{SemanticModel, Ternary, Type};

#[derive(Debug, Clone)]
pub struct OperationResult {
    pub ty: Type,
    /// Whether the operation is valid.
    pub answer: Ternary,
    /// If it is invalid: the id of the rule that it breaks, and a message.
    pub fault: Option<(&'static str, String)>,
}

impl OperationResult {
    pub const UNKNOWN: Self = Self {
        ty: Type::Unknown,
        answer: Ternary::Unknown,
        fault: None,
    };

    pub fn valid(ty: Type) -> Self {
        Self {
            ty,
            answer: Ternary::Yes,
            fault: None,
        }
    }

    /// The result has this type, but the operation may or may not be valid.
    pub fn unproved(ty: Type) -> Self {
        Self {
            ty,
            ..Self::UNKNOWN
        }
    }

    pub fn invalid(rule: &'static str, message: impl Into<String>) -> Self {
        Self {
            ty: Type::Unknown,
            answer: Ternary::No,
            fault: Some((rule, message.into())),
        }
    }

    /// Applies `next` to the resulting type, as when a method is looked up and then called. The
    /// whole is valid only if both steps are.
    pub fn then(self, next: impl FnOnce(&Type) -> Self) -> Self {
        if self.answer == Ternary::No {
            return self;
        }
        let next = next(&self.ty);
        Self {
            answer: next.answer.min(self.answer),
            ..next
        }
    }

    /// Turns an invalid result into an unknown one.
    pub fn or_unknown(self) -> Self {
        if self.answer == Ternary::No {
            Self::UNKNOWN
        } else {
            self
        }
    }

    /// Combines the results for the members of a union: all must be valid, and the type is the
    /// union of their types.
    pub fn all(outcomes: impl IntoIterator<Item = Self>) -> Self {
        let (mut types, mut answer) = (Vec::new(), Ternary::Yes);
        for outcome in outcomes {
            if outcome.answer == Ternary::No {
                return outcome;
            }
            answer = answer.min(outcome.answer);
            types.push(outcome.ty);
        }
        Self {
            ty: Type::union(types),
            answer,
            fault: None,
        }
    }
}

impl SemanticModel<'_> {
    /// Applies an operation to each type that a value may have.
    pub fn across(
        &self,
        ty: &Type,
        operation: &dyn Fn(&Type) -> OperationResult,
    ) -> OperationResult {
        let spread = || match ty {
            Type::Unknown | Type::Never => OperationResult::UNKNOWN,
            Type::Any => OperationResult::valid(Type::between(Type::Unknown, Type::Any)),
            Type::Union(members) => {
                OperationResult::all(members.iter().map(|member| self.across(member, operation)))
            }
            Type::Fresh(_) | Type::Display(_) => self.across(&self.settled(ty), operation),
            Type::Alias(alias, arguments) => {
                self.across(&self.expand(*alias, arguments), operation)
            }
            Type::Between(low, high) => {
                let (low, high) = (self.across(low, operation), self.across(high, operation));
                match (low.answer, high.answer) {
                    (Ternary::No, Ternary::Yes) => OperationResult::UNKNOWN,
                    (Ternary::No, _) => low,
                    (_, answer) => OperationResult {
                        ty: Type::between(low.ty, high.ty),
                        answer: answer.or_unknown(),
                        fault: None,
                    },
                }
            }
            _ => operation(ty),
        };
        self.budget
            .step(ty.size(), spread)
            .unwrap_or(OperationResult::UNKNOWN)
    }
}

//! The result of an operation on values, and how it spreads over unions and uncertain types.

use crate::types::representation::ty::{Ternary, Type, VarKind};
use crate::types::semantic_model::SemanticModel;

#[derive(Debug, Clone)]
pub struct OperationResult {
    pub ty: Type,
    /// Whether the operation is valid.
    pub answer: Ternary,
    /// When it is not: the id of the rule that it breaks, and how.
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

    /// A further step on the result.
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

    /// Keeps a success and gives up on a failure.
    pub fn or_unknown(self) -> Self {
        if self.answer == Ternary::No {
            Self::UNKNOWN
        } else {
            self
        }
    }

    /// All must be valid, and any may give the result.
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
        self.limited(spread).unwrap_or(OperationResult::UNKNOWN)
    }

    /// `int` for `Literal[1]`, also inside unions and tuples.
    pub fn widened(&self, ty: &Type) -> Type {
        ty.map(&|part| match part {
            Type::Literal(_) | Type::LiteralString | Type::TypeGuard(_) | Type::TypeIs(_) => self
                .nominal(part)
                .map(|(class, arguments)| Type::Instance(class, arguments)),
            Type::Between(_, high) => Some(self.widened(high)),
            Type::Instance(..) | Type::Callable(_) | Type::Class(..) => Some(part.clone()),
            _ => None,
        })
    }

    /// The type of an unannotated variable that is given such a value.
    pub fn inferred(&self, ty: &Type) -> Type {
        let settled = self.settled(ty);
        let widest = match &settled {
            // A variable that holds a class may be given a subclass.
            Type::Class(..) => Type::Unknown,
            _ => self.widened(&settled),
        };
        Type::between(settled, widest)
    }

    /// The type of a new object once no context can shape it.
    pub fn settled(&self, ty: &Type) -> Type {
        ty.map(&|part| match part {
            Type::Display(_) => self
                .nominal(part)
                .map(|(class, arguments)| self.settled(&Type::Instance(class, arguments))),
            Type::Fresh(inner) => Some(match self.widened(&self.settled(inner)) {
                // Unions and joins are both reasonable, as is learning from later uses.
                Type::Union(_) | Type::Never | Type::None | Type::Class(..) | Type::Callable(_) => {
                    Type::Unknown
                }
                widest => widest.or_narrower(),
            }),
            _ => None,
        })
    }

    /// What is known of a value whose type is a variable.
    pub fn upper_bound(&self, ty: &Type) -> Type {
        match ty {
            Type::Var(var) if var.kind == VarKind::Plain => {
                Type::union(self.limits(*var).iter().cloned())
            }
            Type::Var(_) => Type::Unknown,
            Type::SelfOf(class) => Type::Instance(*class, self.own_arguments(*class)),
            _ => ty.clone(),
        }
    }
}

//! The wider types that checkers infer for literals, new containers and type variables.

use crate::types::{SemanticModel, Type, VarKind};

impl SemanticModel<'_> {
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

    /// The type of a new container where no declared type guides its inference.
    ///
    /// ```python
    /// a: list[object] = [1]  # guided by the annotation
    /// b = [1]                # settled: `list[int]`, or narrower
    /// ```
    pub fn settled(&self, ty: &Type) -> Type {
        ty.map(&|part| match part {
            Type::Display(_) => self
                .nominal(part)
                .map(|(class, arguments)| self.settled(&Type::Instance(class, arguments))),
            Type::Fresh(inner) => Some(match self.widened(&self.settled(inner)) {
                // Checkers differ here: `[1, ""]` is a `list[int | str]` or a `list[object]`,
                // and `[]` or `[None]` may get its item type from a later `append`.
                Type::Union(_) | Type::Never | Type::None | Type::Class(..) | Type::Callable(_) => {
                    Type::Unknown
                }
                widest => widest.or_narrower(),
            }),
            _ => None,
        })
    }

    /// The bound of a type variable, the union of its constraints, or the class of `Self`.
    pub fn upper_bound(&self, ty: &Type) -> Type {
        match ty {
            Type::Var(var) if var.kind == VarKind::Plain => {
                Type::union(self.bound_or_constraints(*var).iter().cloned())
            }
            Type::Var(_) => Type::Unknown,
            Type::SelfOf(class) => Type::Instance(*class, self.own_arguments(*class)),
            _ => ty.clone(),
        }
    }
}

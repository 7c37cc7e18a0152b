//! Replaces type variables and `Self` in types and signatures.

use std::cell::Cell;

use crate::types::budget::MAX_SUBSTITUTED_SIZE;
use crate::types::{Signature, Type, Var};

impl Type {
    pub fn substitute(&self, solution: &[(Var, Self)]) -> Self {
        self.specialize(solution, None)
    }

    /// Replaces type variables and, given a receiver, `Self`.
    pub fn specialize(&self, solution: &[(Var, Self)], receiver: Option<&Self>) -> Self {
        self.map(&replacer(solution, receiver))
    }
}

impl Signature {
    /// Replaces the variables of `solution`, which a call then no longer solves.
    pub fn substitute(&self, solution: &[(Var, Type)]) -> Self {
        let mut result = self.map(&replacer(solution, None));
        (result.own).retain(|var| solution.iter().all(|(solved, _)| solved != var));
        result
    }

    /// The signature with `filler`, which is `Any` or `Unknown`, in place of the type variables
    /// that a call would solve.
    pub fn erased(&self, filler: &Type) -> Self {
        let open = self.own.iter().map(|&var| (var, var.filled_with(filler)));
        self.substitute(&open.collect::<Vec<_>>())
    }
}

/// The function for `Type::map` that makes one substitution. A variable that occurs many times
/// multiplies the size of its replacement, so past a limit the remaining ones become `Unknown`.
fn replacer<'s>(
    solution: &'s [(Var, Type)],
    receiver: Option<&'s Type>,
) -> impl Fn(&Type) -> Option<Type> + 's {
    let inserted = Cell::new(0);
    let copy = move |replacement: &Type| {
        if inserted.get() <= MAX_SUBSTITUTED_SIZE {
            inserted.update(|size| size + replacement.size());
        }
        (inserted.get() <= MAX_SUBSTITUTED_SIZE).then(|| replacement.clone())
    };
    move |part| match part {
        Type::Var(var) => {
            let (_, replacement) = solution.iter().find(|(solved, _)| solved == var)?;
            Some(copy(replacement).unwrap_or_else(|| var.filled_with(&Type::Unknown)))
        }
        Type::SelfOf(_) => Some(copy(receiver?).unwrap_or(Type::Unknown)),
        _ => None,
    }
}

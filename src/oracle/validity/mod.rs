//! When a site may be called valid.
//!
//! Calling a site valid accuses every checker that flags it, so a check that was left out must
//! never count as a check that passed. Two things see to that:
//!
//! - A check returns a [`Validity`] or an [`Inferred`] value, and dropping either does not compile.
//! - The [`Ledger`] calls a site valid only if it has an entry for each of the site's statements
//!   and expressions. It finds those in the syntax tree, whatever the checks visited.

mod definitions;
mod ledger;
mod sites;

pub use ledger::Ledger;

use crate::model::withheld::OracleReason;
use crate::types::Type;

/// `Ok` if every checker must accept what was checked, and otherwise why one may reject it.
pub type Validity = Result<(), OracleReason>;

pub fn valid_if(condition: bool, otherwise: OracleReason) -> Validity {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// The type of an expression, and the validity of its outermost operation. Its operands have
/// entries of their own in the ledger.
#[must_use]
pub struct Inferred {
    pub ty: Type,
    pub validity: Validity,
}

impl Inferred {
    pub fn new(ty: Type, validity: Validity) -> Self {
        Self { ty, validity }
    }

    pub fn valid(ty: Type) -> Self {
        Self::new(ty, Ok(()))
    }

    pub fn unknown(reason: OracleReason) -> Self {
        Self::new(Type::Unknown, Err(reason))
    }

    /// Adds a condition. The first that fails gives the reason.
    pub fn and(self, further: Validity) -> Self {
        Self::new(self.ty, self.validity.and(further))
    }

    pub fn map(self, change: impl FnOnce(Type) -> Type) -> Self {
        Self::new(change(self.ty), self.validity)
    }
}

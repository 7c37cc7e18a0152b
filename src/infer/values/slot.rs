//! What a variable or an attribute holds.

use super::types::{Ty, Values};
use crate::infer::log::Span;

/// The most definitions that one name is linked to.
const MAX_ORIGINS: usize = 16;

/// A type, and the assignments that may have put it there.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot<'a> {
    pub ty: Ty<'a>,
    pub origins: &'a [Span],
}

impl<'a> Slot<'a> {
    pub const UNBOUND: Self = Self::of(Ty::NEVER);

    pub const fn of(ty: Ty<'a>) -> Self {
        Self { ty, origins: &[] }
    }

    pub fn with(self, ty: Ty<'a>) -> Self {
        Self { ty, ..self }
    }

    pub fn join(self, other: Self, values: &Values<'a>) -> Self {
        let is_new = |origin: &&Span| !self.origins.contains(origin);
        let origins = if self.origins.is_empty() {
            other.origins
        } else if std::ptr::eq(self.origins, other.origins)
            || self.origins.len() >= MAX_ORIGINS
            || !other.origins.iter().any(|origin| is_new(&origin))
        {
            self.origins
        } else {
            let all = self
                .origins
                .iter()
                .chain(other.origins.iter().filter(is_new));
            values.list(&all.copied().collect::<Vec<_>>())
        };
        let ty = values.join(self.ty, other.ty);
        Self { ty, origins }
    }

    /// A weak update: adds to what is here, for a write that may not happen or may go to another
    /// object.
    pub fn join_widening(self, other: Self, values: &Values<'a>) -> Self {
        self.join(other, values)
            .with(values.join_widening(self.ty, other.ty))
    }
}

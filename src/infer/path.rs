//! Paths through a function: saving its variables at a branch, and merging them afterwards.

use super::machine::Machine;
use super::slot::Slot;
use super::value::Ty;

/// The running frame's variables at one point.
#[derive(Clone)]
pub struct Path<'a> {
    pub slots: Vec<Slot<'a>>,
    pub narrowed: Vec<(&'a str, Ty<'a>)>,
}

impl<'a> Machine<'a> {
    /// `None` where no path leads.
    pub fn snapshot(&self) -> Option<Path<'a>> {
        self.frame.is_live.then(|| Path {
            slots: self.activations[self.frame.activation].slots.clone(),
            narrowed: self.frame.narrowed.clone(),
        })
    }

    pub fn resume(&mut self, path: Option<Path<'a>>) {
        self.frame.is_live = path.is_some();
        if let Some(path) = path {
            self.activations[self.frame.activation].slots = path.slots;
            self.frame.narrowed = path.narrowed;
        }
    }

    pub fn merge(&self, a: Option<Path<'a>>, b: Option<Path<'a>>) -> Option<Path<'a>> {
        let (mut a, b) = match (a, b) {
            (Some(a), Some(b)) => (a, b),
            (a, b) => return a.or(b),
        };
        a.slots
            .resize(a.slots.len().max(b.slots.len()), Slot::UNBOUND);
        for (slot, other) in a.slots.iter_mut().zip(b.slots) {
            if slot.ty != other.ty || !std::ptr::eq(slot.origins, other.origins) {
                *slot = slot.join(other, self.values);
            }
        }
        a.narrowed.retain_mut(|(place, ty)| {
            let other = b.narrowed.iter().find(|(text, _)| text == place);
            other
                .inspect(|other| *ty = self.values.join(*ty, other.1))
                .is_some()
        });
        Some(a)
    }

    /// Adds the current path to `others`.
    pub fn gather(&self, others: Option<Path<'a>>) -> Option<Path<'a>> {
        self.merge(others, self.snapshot())
    }
}

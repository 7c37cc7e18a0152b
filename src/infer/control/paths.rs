//! Paths through a function: saving its variables at a branch, and merging them afterwards.

use super::narrowed::Narrowed;
use crate::infer::machine::Machine;
use crate::infer::variables::Slots;

/// The running frame's variables at one point.
#[derive(Clone)]
pub struct PathState<'a> {
    pub(super) slots: Slots<'a>,
    pub(super) narrowed: Narrowed<'a>,
}

impl<'a> Machine<'a> {
    /// The current state, or `None` if this point is unreachable.
    pub fn snapshot(&self) -> Option<PathState<'a>> {
        let slots = &self.activations[self.frame.activation].slots;
        self.budget.spend_on_items(slots.cost_of_copy());
        self.frame.is_live.then(|| PathState {
            slots: slots.clone(),
            narrowed: self.frame.narrowed.clone(),
        })
    }

    pub fn resume(&mut self, path: Option<PathState<'a>>) {
        self.frame.is_live = path.is_some();
        if let Some(path) = path {
            self.activations.restore(self.frame.activation, path.slots);
            self.frame.narrowed = path.narrowed;
        }
    }

    pub fn merge(
        &self,
        a: Option<PathState<'a>>,
        b: Option<PathState<'a>>,
    ) -> Option<PathState<'a>> {
        let (mut a, b) = match (a, b) {
            (Some(a), Some(b)) => (a, b),
            (a, b) => return a.or(b),
        };
        a.slots.combine(&b.slots, |own, other| {
            self.budget.spend(1);
            own.join(other, self.values)
        });
        a.narrowed.merge(&b.narrowed, self.values);
        Some(a)
    }

    /// Adds the current path to `others`.
    pub fn merge_current(&self, others: Option<PathState<'a>>) -> Option<PathState<'a>> {
        self.merge(others, self.snapshot())
    }
}

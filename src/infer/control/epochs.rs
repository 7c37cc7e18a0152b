//! Epochs, which decide whether a write replaces the old type or only adds to it.
//!
//! Entering an undecided branch starts a new epoch. An object made in the current epoch is certain
//! to receive a write, so the write replaces what it held. An older object may not receive it.
//!
//! ```python
//! box.item = 1        # same epoch as `box`: int
//! if input():
//!     box.item = ""   # a later epoch: int | str
//! ```

use crate::infer::machine::Machine;

pub type Epoch = u64;
/// The epoch of an object that stands for several, so that no write to it replaces anything.
pub const NO_EPOCH: Epoch = 0;
/// The epoch of code that runs whenever its module does.
pub const FIRST_EPOCH: Epoch = 1;

pub struct Epochs {
    pub(super) last: Epoch,
    /// Unreachable code takes its epochs from a range of its own, so that it leaves `last` alone.
    pub(super) last_unreachable: Epoch,
    /// How often a weak update has changed an object or an outer variable. A loop is run again
    /// while this grows.
    pub(super) changes: u64,
}

impl Default for Epochs {
    fn default() -> Self {
        Self {
            last: FIRST_EPOCH,
            last_unreachable: Epoch::MAX / 2,
            changes: 0,
        }
    }
}

impl Epochs {
    /// The last epoch given out. If it is the same after some code, all its branches were decided.
    pub fn last(&self) -> Epoch {
        self.last
    }

    pub fn note_weak_update(&mut self, changed_something: bool) {
        self.changes += u64::from(changed_something);
    }
}

impl Machine<'_> {
    pub fn new_epoch(&mut self) -> Epoch {
        self.epochs.last += 1;
        self.epochs.last()
    }

    /// Runs `run`, in a new epoch if it is an undecided branch.
    pub fn conditionally<R>(&mut self, is_undecided: bool, run: impl FnOnce(&mut Self) -> R) -> R {
        if !is_undecided {
            return run(self);
        }
        let (epoch, jumps) = (self.frame.mode.epoch, self.frame.jumps);
        self.frame.mode.epoch = self.new_epoch();
        let result = run(self);
        self.leave_branches(epoch, jumps);
        result
    }

    /// Goes back to the `epoch` from before some undecided branches, when `jumps` had been counted.
    /// If one of them may have returned or left a loop, what follows is conditional too:
    ///
    /// ```python
    /// if input(): return
    /// box.item = ""   # may not run
    /// ```
    pub(super) fn leave_branches(&mut self, epoch: Epoch, jumps: u32) {
        self.frame.mode.epoch = if jumps == self.frame.jumps {
            epoch
        } else {
            self.new_epoch()
        };
    }
}

//! The counters that bound the interpreter's work.

use super::machine::Machine;
use crate::infer::log::Limit;

/// How many protocols, aliases, constructors or descriptors may be in progress within one frame.
const MAX_TYPE_DEPTH: usize = 8;

#[derive(Default)]
pub struct Budget {
    /// How many more expressions the running module may evaluate before its calls are summarised.
    fuel: usize,
    /// How many calls and imports are in progress.
    depth: usize,
    /// Counts towards `MAX_TYPE_DEPTH`.
    type_depth: usize,
}

impl Budget {
    pub fn has_fuel(&self) -> bool {
        self.fuel > 0
    }

    pub fn nesting(&self) -> (usize, usize) {
        (self.depth, self.type_depth)
    }

    /// Puts back what `nesting` gave, after a panic has skipped the code that counts down.
    pub fn restore_nesting(&mut self, nesting: (usize, usize)) {
        (self.depth, self.type_depth) = nesting;
    }

    pub fn depth(&self) -> usize {
        self.depth
    }
}

impl Machine<'_> {
    /// Runs a module's body on its own supply of fuel.
    pub fn with_fuel(&mut self, fuel: usize, run: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.budget.fuel, fuel);
        run(self);
        self.budget.fuel = outer;
    }

    pub fn spend_fuel(&mut self) {
        if self.budget.fuel > 0 && !self.mode().is_summary {
            self.budget.fuel -= 1;
            if self.budget.fuel == 0 {
                self.note_limit(Limit::Fuel);
            }
        }
    }

    pub fn one_frame_deeper(&mut self, run: impl FnOnce(&mut Self)) {
        self.budget.depth += 1;
        self.at_type_depth_zero(run);
        self.budget.depth -= 1;
    }

    /// For work whose result must not depend on how deep the code was that first asked for it.
    pub fn at_type_depth_zero<R>(&mut self, run: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::take(&mut self.budget.type_depth);
        let result = run(self);
        self.budget.type_depth = outer;
        result
    }

    /// Runs `step`, or gives `None` if `MAX_TYPE_DEPTH` such steps are already in progress.
    pub fn with_depth_limit<R>(&mut self, step: impl FnOnce(&mut Self) -> R) -> Option<R> {
        if self.budget.type_depth >= MAX_TYPE_DEPTH {
            return None;
        }
        self.budget.type_depth += 1;
        let result = step(self);
        self.budget.type_depth -= 1;
        Some(result)
    }
}

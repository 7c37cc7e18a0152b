//! The counters that bound the interpreter's work.
//!
//! Fuel decides when a module goes over to summaries, and ordinary modules often use it up. Steps
//! are the last line of defence: each file has an allowance in proportion to its size, so the cost
//! of any program is linear in its length. Once that is spent, the rest of the file is unknown.

use std::cell::Cell;

use ruff_text_size::TextRange;
use rustc_hash::FxHashMap;

use super::machine::Machine;
use crate::infer::log::{Limit, Span};
use crate::infer::values::FileId;
use crate::process::check_stop;

/// A file's allowance is this many steps, plus `STEPS_PER_BYTE` for each of its bytes.
const BASE_STEPS: usize = 300_000;
const STEPS_PER_BYTE: usize = 5;
/// A loop that does very little for each item is charged one step for this many items.
const ITEMS_PER_STEP: usize = 16;
/// How many steps pass between two looks for Ctrl-C.
const POLL_INTERVAL: usize = 4096;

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
    /// The file that is charged for the current work. `None` while typeshed's basics are loaded.
    payer: Option<FileId>,
    /// What is left of the payer's allowance.
    steps: Cell<usize>,
    /// What the other files have left.
    allowances: FxHashMap<FileId, usize>,
    since_poll: Cell<usize>,
    is_stopped: Cell<bool>,
}

#[derive(Clone, Copy)]
pub struct Nesting {
    depth: usize,
    type_depth: usize,
    payer: Option<FileId>,
}

impl Budget {
    pub fn has_fuel(&self) -> bool {
        self.fuel > 0
    }

    /// Charges for work. False if the allowance is spent or the user has pressed Ctrl-C; the caller
    /// should then give an unknown result at once.
    pub fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get().saturating_sub(steps));
        self.since_poll.set(self.since_poll.get() + steps);
        if self.since_poll.get() >= POLL_INTERVAL {
            self.since_poll.set(0);
            self.is_stopped.set(check_stop().is_err());
        }
        !self.is_spent()
    }

    /// Charges for one pass over `items` things.
    pub fn spend_on_items(&self, items: usize) -> bool {
        self.spend(items / ITEMS_PER_STEP)
    }

    pub fn is_spent(&self) -> bool {
        self.is_stopped.get() || (self.payer.is_some() && self.steps.get() == 0)
    }

    fn switch_payer(&mut self, payer: Option<FileId>) {
        if let Some(old) = std::mem::replace(&mut self.payer, payer) {
            self.allowances.insert(old, self.steps.get());
        }
        self.steps
            .set(payer.map_or(0, |file| self.allowances[&file]));
    }

    /// Gives every file a whole allowance again. No file may be running.
    pub fn renew_allowances(&mut self) {
        self.allowances.clear();
    }

    pub fn nesting(&self) -> Nesting {
        Nesting {
            depth: self.depth,
            type_depth: self.type_depth,
            payer: self.payer,
        }
    }

    /// Puts back what `nesting` gave, after a panic has skipped the code that would have done so.
    pub fn restore_nesting(&mut self, nesting: Nesting) {
        (self.depth, self.type_depth) = (nesting.depth, nesting.type_depth);
        self.switch_payer(nesting.payer);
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

    /// Charges `run` to the allowance of `file`. A module pays for its body, for the calls that it
    /// follows from there, and for the summaries of its own functions.
    pub fn paid_by<R>(&mut self, file: FileId, run: impl FnOnce(&mut Self) -> R) -> R {
        let bytes = self.files[file]
            .module
            .map_or(0, |module| module.text().len());
        self.budget
            .allowances
            .entry(file)
            .or_insert(BASE_STEPS + STEPS_PER_BYTE * bytes);
        let outer = self.budget.payer;
        self.budget.switch_payer(Some(file));
        let result = run(self);
        self.budget.switch_payer(outer);
        result
    }

    /// Charges one step for the node at `at`. If the allowance is spent, logs that and gives false.
    pub fn step(&mut self, at: TextRange) -> bool {
        let has_steps = self.budget.spend(1);
        if !has_steps && let Some(payer) = self.budget.payer {
            let at = if payer == self.frame.file() {
                at
            } else {
                TextRange::default()
            };
            self.log.note_cut_short(Span::new(payer, at));
            self.files.note_unknown_names(payer);
        }
        has_steps
    }
}

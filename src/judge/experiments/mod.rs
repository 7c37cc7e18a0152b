//! Settles disputes by running the checkers again, on programs derived from the disputed one.
//!
//! | Experiment | Question |
//! |---|---|
//! | `isolate` | Does the dispute remain once the file's other errors are cut away? |
//! | `knowledge` | Does a checker that misses a fault know the types that led to it, or has it `Any`? |
//! | `controls` | Does the checker change its answer on a rewrite that should get the same one? |
//!
//! `lab` runs the checkers for them, and `ask` reads the types that a checker reveals. `repeat`
//! serves a fault that is known already.

mod ask;
mod controls;
mod isolate;
mod knowledge;
mod lab;
mod repeat;
mod trial;

use anyhow::Result;

use super::Judge;
use crate::model::evaluation::ProgramResult;
use crate::model::verdict::Phase;
use crate::python::Workers;
pub use lab::Lab;
pub use repeat::Expected;

/// The most source text that one kind of experiment may have checked for one program. It depends
/// on nothing but the program, so neither does the verdict.
const BUDGET_BYTES: usize = 150_000;

/// What the results are for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To find faults. Only sites without a proof are looked at.
    Search,
    /// To confirm a reduced program. It must stand by itself, so no site is isolated. A control
    /// improves any report, so one is sought even for a false positive that is proved already.
    Report,
}

impl Judge {
    /// Revises `results`, which come from `evaluate`. Each experiment starts a checker once for all
    /// of them, so the more there are the less each costs.
    pub fn experiment(
        &self,
        workers: &Workers,
        mut lab: Lab,
        results: &mut [ProgramResult],
        purpose: Purpose,
    ) -> Result<()> {
        if !self.uses(Phase::Metamorphic) {
            return Ok(());
        }
        if purpose == Purpose::Search {
            self.isolate(workers, &lab, results)?;
        }
        self.ask_about_faults(&mut lab, results, |_, _, _| true)?;
        self.try_controls(&mut lab, results, |suspect, _| {
            !suspect.is_proved || purpose == Purpose::Report && suspect.flags
        })
    }
}

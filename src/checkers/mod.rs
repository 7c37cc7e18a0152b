//! Runs the type checkers on batches of programs and reads their answers.
//!
//! `CheckerSet` is the way in. `drivers` knows each checker's flags and output format, `batch`
//! writes programs to disk and finds the ones that crash or hang a checker, `servers` keeps the
//! slow starters running, and `signature` turns a crash report into a key that tells one bug from another.

mod batch;
mod checker;
mod checker_set;
mod conditions;
mod drivers;
mod extra_args;
mod history;
mod launcher;
mod project;
mod selection;
mod servers;
mod signature;
mod target;
#[cfg(test)]
mod tests;
mod timed;
mod warm_cache;

pub use checker_set::{CheckerSet, CheckerSetOptions};
pub use conditions::{ImportedFiles, RunConditions};
pub use drivers::{Cost, Pace, typeshed};
pub use selection::{Choice, Selection, Source};
pub use target::version_of;
pub use timed::{TimedProject, TimedRun};

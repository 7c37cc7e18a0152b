//! Drives the type checkers in batches and reads their answers.

mod attempt;
mod batch;
mod checker;
mod checker_set;
mod driver;
mod extra_args;
mod mypy;
mod project;
mod pyrefly;
mod pyright;
mod schedule;
mod selection;
mod signature;
#[cfg(test)]
mod tests;
mod text;
mod trace;
mod ty;
mod zuban;

pub use checker_set::{CheckerSet, CheckerSetOptions};
pub use driver::{Cost, Pace};
pub use mypy::typeshed;
pub use project::{Project, ProjectRun};
pub use selection::Selection;

//! The benchmarks.

pub mod inference;
mod page;
mod sheet;
pub mod timing;
pub mod verdicts;

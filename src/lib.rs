//! Finds, proves and reduces bugs in Python type checkers.
//!
//! This library serves the `pytifex` binary and the fuzz target. It is not a public interface:
//! anything in it may change in any release. Use the command line and its JSON.

#![doc(hidden)]

mod bench;
mod campaign;
mod checkers;
mod cli;
mod control;
mod generate;
mod infer;
mod judge;
mod llm;
mod mine;
mod model;
mod net;
mod oracle;
mod process;
mod project;
mod promote;
mod python;
mod report;
mod runtime;
mod store;
mod syntax;
mod toolchain;
mod triage;
mod types;

use std::panic::resume_unwind;
use std::process::ExitCode;

pub use mine::extract::fuzz_extractor;

/// Runs the command line.
#[must_use]
pub fn main() -> ExitCode {
    // The worker forks, so it must start before any thread does.
    if std::env::args_os().nth(1).as_deref() == Some(python::WORKER_ARGUMENT.as_ref()) {
        return python::worker_main();
    }
    let thread = std::thread::Builder::new().stack_size(process::STACK_BYTES);
    let status = match thread.spawn(cli::main) {
        Ok(running) => running.join().unwrap_or_else(|panic| resume_unwind(panic)),
        Err(_) => cli::main(),
    };
    process::clean_up();
    status
}

/// The copy of typeshed that the pinned mypy carries, for tests to compare with.
///
/// # Errors
///
/// If mypy cannot be installed.
pub fn typeshed() -> anyhow::Result<std::path::PathBuf> {
    checkers::typeshed(&toolchain::Toolchain::open()?)
}

/// The same cases on every run, so that a property test never fails by chance.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(484),
        failure_persistence: None,
        ..Default::default()
    }
}

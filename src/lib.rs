//! Finds, proves and reduces bugs in Python type checkers.
//!
//! This library serves the `pytifex` binary, the wheel and the fuzz target. It is not a public
//! interface: anything in it may change in any release. Use the command line and its JSON.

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
mod wheel;

use std::ffi::OsString;
use std::panic::resume_unwind;
use std::process::ExitCode;

pub use mine::extract::fuzz_extractor;

/// Runs the command line.
#[must_use]
pub fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    // The worker forks, so it must start before any thread does.
    if python::is_worker(&arguments) {
        return python::worker_main();
    }
    run(arguments).into()
}

/// Takes the arguments after the command's name, and gives the exit status.
fn run(arguments: Vec<OsString>) -> u8 {
    let command_line = [vec!["pytifex".into()], arguments].concat();
    let main = || cli::main(&command_line);
    let status = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(process::STACK_BYTES);
        match thread.spawn_scoped(scope, main) {
            Ok(running) => running.join().unwrap_or_else(|panic| resume_unwind(panic)),
            Err(_) => main(),
        }
    });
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

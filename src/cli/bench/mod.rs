//! `bench`, with one file for each benchmark.

mod inference;
mod oracle;
mod timing;

use anyhow::Result;

use super::session::Session;

#[derive(clap::Subcommand)]
pub enum Benchmark {
    /// Score type-inference tools as TypeEvalPy does
    Inference(inference::Arguments),
    /// Time the checkers on real packages
    Timing(timing::Arguments),
    /// Score Pytifex's own verdicts on programs marked with `# E`
    Oracle(oracle::Arguments),
}

pub fn run(session: &Session, benchmark: &Benchmark) -> Result<()> {
    match benchmark {
        Benchmark::Inference(arguments) => inference::run(session, arguments),
        Benchmark::Timing(arguments) => timing::run(session, arguments),
        Benchmark::Oracle(arguments) => oracle::run(session, arguments),
    }
}

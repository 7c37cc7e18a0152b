//! The CPU time that judging a divergent program takes, its first check aside.
//!
//! It is the difference between `eval` and `check` on the same programs.

mod support;

use anyhow::{Context, Result, ensure};

use support::{cpu_seconds, pytifex};

const PROGRAMS: usize = 300;
const ROUNDS: usize = 3;
/// A fifth above what it takes, experiments included.
const TARGET_MILLISECONDS: f64 = 120.0;
/// The checkers whose own time varies least, as it is the noise in the difference.
const CHECKERS: &str = "pyrefly,ty,zuban";

fn main() -> Result<()> {
    let scratch = tempfile::Builder::new().prefix("evaluation-").tempdir()?;
    let folder = scratch.path();
    let generate = format!(
        "generate --no-github --seed 1 --checkers {CHECKERS} --batch-size 500 --max-attempts 20 \
         --num-examples {PROGRAMS}"
    );
    let run = pytifex(folder, &generate.split_whitespace().collect::<Vec<_>>())?;
    let programs = run["programs"].as_array().context("no programs")?.len();
    let time = |command| cpu_seconds(|| pytifex(folder, &[command]).map(drop));
    let mut seconds = 0.0;
    for round in 1..=ROUNDS {
        let (check, eval) = (time("check")?, time("eval")?);
        println!("round {round}: check {check:.1} s, eval {eval:.1} s");
        seconds += eval - check;
    }
    let each = 1000.0 * seconds / (ROUNDS * programs) as f64;
    println!("{programs} divergent programs: {each:.1} ms of CPU to judge each");
    ensure!(
        each <= TARGET_MILLISECONDS,
        "the target is {TARGET_MILLISECONDS} ms"
    );
    Ok(())
}

//! A tool in a container image that follows `TypeEvalPy`'s contract.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::runner::failure;
use crate::process::{self, Finished, Limits};
use crate::toolchain::without_keys;

const RUNNER: &str = "/tmp/src/runner.py";
const BENCHMARK: &str = "/tmp/micro-benchmark";
/// Starting a container may have to pull its image.
const ENGINE_LIMIT: Duration = Duration::from_mins(30);

struct Container<'a> {
    engine: &'a str,
    id: String,
}

/// Each run gets a new container, and removing it also ends a tool that hangs.
pub fn launch(engine: &str, image: &str, stage: &Path, limits: &Limits) -> Result<Finished> {
    let created = run_engine(engine, &["create", "--interactive", "--tty", image])?;
    let id = created.lines().last().context("it created no container")?;
    let container = Container {
        engine,
        id: id.trim().to_owned(),
    };
    let (id, outside) = (container.id.as_str(), stage.display());
    run_engine(
        engine,
        &["cp", &format!("{outside}/."), &format!("{id}:{BENCHMARK}")],
    )?;
    run_engine(engine, &["start", id])?;
    let mut runner = without_keys(engine);
    let finished = process::run(runner.args(["exec", id, "python", RUNNER]), limits)?;
    run_engine(
        engine,
        &["cp", &format!("{id}:{BENCHMARK}/."), &outside.to_string()],
    )?;
    Ok(finished)
}

fn run_engine(engine: &str, arguments: &[&str]) -> Result<String> {
    let limits = Limits::wall_only(ENGINE_LIMIT);
    let finished = process::run(without_keys(engine).args(arguments), &limits)?;
    match failure(&finished) {
        Some(cause) => bail!("`{engine} {}` failed: {cause}", arguments[0]),
        None => Ok(finished.stdout),
    }
}

impl Drop for Container<'_> {
    /// Bypasses `process::run`, which starts nothing after Ctrl-C and would leave the container
    /// behind.
    fn drop(&mut self) {
        let mut remove = without_keys(self.engine);
        remove.args(["rm", "--force", &self.id]);
        let _ = remove.stdout(Stdio::null()).stderr(Stdio::null()).status();
    }
}

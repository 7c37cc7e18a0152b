//! Whether the servers of mypy and pyright say what their command lines say, on 500 programs.

mod support;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use support::{binary, cpu_seconds, pytifex};

const PROGRAMS: usize = 500;

fn main() -> Result<()> {
    let scratch = tempfile::Builder::new().prefix("parity-").tempdir()?;
    let folder = scratch.path();
    let generate =
        format!("generate --no-github --seed 1 --checkers ty --keep-all --num-examples {PROGRAMS}");
    pytifex(folder, &generate.split_whitespace().collect::<Vec<_>>())?;
    let (plain, served) = (check(folder, "never")?, check(folder, "always")?);
    let differing = plain
        .iter()
        .zip(&served)
        .filter(|(one, other)| one != other);
    let differing: Vec<_> = differing.collect();
    for (one, other) in &differing {
        println!("command line: {one}\nserver: {other}\n");
    }
    println!("{} of {} programs differ", differing.len(), plain.len());
    ensure!(plain.len() >= PROGRAMS && plain.len() == served.len() && differing.is_empty());
    Ok(())
}

/// What the two checkers say about each program.
fn check(folder: &Path, servers: &str) -> Result<Vec<Value>> {
    let mut command = Command::new(binary());
    command
        .args(["check", "--checkers", "mypy,pyright", "--format", "json"])
        .envs([("PYTIFEX_SERVERS", servers), ("PYTIFEX_LOG", "info")])
        .current_dir(folder);
    let (mut report, mut log) = (Value::Null, String::new());
    let seconds = cpu_seconds(|| {
        let output = command.output()?;
        log = String::from_utf8_lossy(&output.stderr).into_owned();
        ensure!(output.status.success(), "pytifex failed: {log}");
        report = serde_json::from_slice(&output.stdout)?;
        Ok(())
    })?;
    println!("PYTIFEX_SERVERS={servers}: {seconds:.1} s of CPU");
    for checker in ["mypy", "pyright"] {
        let was_served = log.contains(&format!("checked by a server checker={checker}"));
        ensure!(was_served == (servers == "always"), "{checker}: {log}");
    }
    ensure!(!log.contains("its server failed"), "{log}");
    let mut programs = report["programs"].take();
    let programs = programs.as_array_mut().context("no programs")?;
    // The frame at which a stack overflows varies from run to run. The signature does not.
    let failures = (programs.iter_mut()).filter_map(|it| it["failures"].as_array_mut());
    failures.flatten().for_each(|it| it["detail"] = Value::Null);
    Ok(std::mem::take(programs))
}

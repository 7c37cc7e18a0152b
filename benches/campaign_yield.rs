//! What ten minutes of `nightly` find in the pinned releases, from an empty workspace.
//!
//! It needs the machine to itself. With `PYTIFEX_BENCH_BASELINE` set to the path of a build that
//! hunts and reduces by turns, it must find twice as much as that build.

#[expect(dead_code, reason = "each benchmark uses a part")]
mod support;

use std::path::Path;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use serde_json::Value;

use support::{binary, cpu_seconds, run_build};

const NIGHTLY: &str = "nightly --no-github --time 10m --checkers mypy,pyright,pyrefly,ty,zuban";
const LATEST_FIRST_FINDING: f64 = 60.0;
const LEAST_BUSY: f64 = 0.9;

struct Measured {
    findings: usize,
    in_pyright: usize,
    /// Seconds from the start.
    first_finding: f64,
    /// The share of all cores' time.
    busy: f64,
}

fn main() -> Result<()> {
    let ours = measure(&binary())?;
    if let Some(baseline) = env::var_os("PYTIFEX_BENCH_BASELINE") {
        let theirs = measure(Path::new(&baseline))?;
        ensure!(
            ours.findings >= 2 * theirs.findings,
            "the target is twice the baseline"
        );
    }
    ensure!(
        10 * ours.in_pyright >= ours.findings,
        "a tenth should be in pyright"
    );
    ensure!(
        ours.first_finding <= LATEST_FIRST_FINDING,
        "the first finding is late"
    );
    ensure!(ours.busy >= LEAST_BUSY, "the cores were idle");
    Ok(())
}

fn measure(build: &Path) -> Result<Measured> {
    let scratch = tempfile::Builder::new().prefix("campaign-").tempdir()?;
    run_build(build, scratch.path(), &["doctor"])?;
    let (started, mut report) = (Timestamp::now(), Value::Null);
    let seconds = cpu_seconds(|| {
        report = run_build(
            build,
            scratch.path(),
            &NIGHTLY.split(' ').collect::<Vec<_>>(),
        )?;
        Ok(())
    })?;
    let since_start = |time: Timestamp| time.duration_since(started).as_secs_f64();
    let capacity = since_start(Timestamp::now()) * thread::available_parallelism()?.get() as f64;
    let new = report["new"].as_array().context("no list of findings")?;
    let times = new
        .iter()
        .filter_map(|it| it["first_seen"].as_str()?.parse().ok());
    let measured = Measured {
        findings: new.len(),
        in_pyright: new.iter().filter(|it| it["checker"] == "pyright").count(),
        first_finding: times.min().map_or(f64::INFINITY, since_start),
        busy: seconds / capacity,
    };
    println!(
        "{}: {} findings, {} in pyright, the first after {:.0} s; the cores were {:.0}% busy",
        build.display(),
        measured.findings,
        measured.in_pyright,
        measured.first_finding,
        100.0 * measured.busy,
    );
    Ok(measured)
}

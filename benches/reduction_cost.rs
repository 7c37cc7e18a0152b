//! The CPU time of `reduce` on 100 proved programs: the first 20 originals of each checker in the
//! shipped corpus.
//!
//! With `PYTIFEX_BENCH_BASELINE` set to the path of a build that starts each checker afresh, it
//! must take at most a third of that build's time, and give programs that are no longer.

#[expect(dead_code, reason = "each benchmark uses a part")]
mod support;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use support::{binary, cpu_seconds, run_build};

const CHECKERS: [&str; 5] = ["mypy", "pyrefly", "pyright", "ty", "zuban"];
const PROGRAMS_EACH: usize = 20;
const TARGET_RATIO: f64 = 1.0 / 3.0;

struct Measured {
    seconds: f64,
    /// The lines that each site was reduced to, by checker, file and line.
    lines: BTreeMap<String, usize>,
}

fn main() -> Result<()> {
    let Some(baseline) = env::var_os("PYTIFEX_BENCH_BASELINE") else {
        return measure(&binary()).map(drop);
    };
    let (theirs, ours) = (measure(Path::new(&baseline))?, measure(&binary())?);
    let shared = |of: &Measured, other: &Measured| -> usize {
        let both = of.lines.iter().filter(|it| other.lines.contains_key(it.0));
        both.map(|it| it.1).sum()
    };
    let (now, before) = (shared(&ours, &theirs), shared(&theirs, &ours));
    let ratio = ours.seconds / theirs.seconds;
    println!(
        "{ratio:.2} of the baseline's time; {now} lines for its {before} at the sites of both"
    );
    ensure!(ratio <= TARGET_RATIO, "the target is {TARGET_RATIO:.2}");
    ensure!(now <= before, "the results are longer");
    Ok(())
}

fn measure(build: &Path) -> Result<Measured> {
    let scratch = tempfile::Builder::new().prefix("reduction-").tempdir()?;
    let folder = scratch.path();
    copy_originals(&folder.join("programs"))?;
    run_build(build, folder, &["doctor"])?;
    let mut report = Value::Null;
    let seconds = cpu_seconds(|| {
        report = run_build(build, folder, &["reduce", "programs"])?;
        Ok(())
    })?;
    let mut lines = BTreeMap::new();
    for finding in report["findings"].as_array().context("no findings")? {
        for site in finding["sites"].as_array().context("no sites")? {
            let key = format!("{} {} {}", finding["checker"], site["path"], site["line"]);
            let text = site["program"].as_str().context("no program")?;
            lines.insert(key, text.lines().filter(|it| !it.is_empty()).count());
        }
    }
    let (sites, total) = (lines.len(), lines.values().sum::<usize>());
    println!(
        "{}: {seconds:.0} s of CPU, {sites} sites, {total} lines",
        build.display()
    );
    Ok(Measured { seconds, lines })
}

fn copy_originals(destination: &Path) -> Result<()> {
    fs::create_dir(destination)?;
    for checker in CHECKERS {
        let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
        let entries = fs::read_dir(corpus.join(checker))?.map(|it| Ok(it?.path()));
        let mut findings: Vec<PathBuf> = entries.collect::<Result<_>>()?;
        findings.sort();
        for (number, finding) in findings.iter().take(PROGRAMS_EACH).enumerate() {
            let name = format!("{checker}_{number}.py");
            fs::copy(finding.join("original.py"), destination.join(name))?;
        }
    }
    Ok(())
}

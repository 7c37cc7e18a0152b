//! Times the checkers on real packages.

mod checkout;
pub mod packages;
mod render;
mod results;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::checkers::{CheckerSet, TimedRun};
use crate::model::program::short_hash;
use crate::process::{Limits, check_stop};
use crate::report::progress;
use crate::report::terminal::say;
use crate::store::files::{cannot_write, read_json, write_json};
use crate::toolchain::Toolchain;
use checkout::Checkout;
use packages::Package;
pub use results::Results;

const JOURNAL: &str = "unfinished.json";

#[derive(Debug)]
pub struct Method {
    pub warmups: usize,
    pub runs: usize,
    pub limits: Limits,
    pub keeps_cache: bool,
}

pub struct Timing<'a> {
    pub toolchain: &'a Toolchain,
    pub checker_set: &'a CheckerSet,
    pub packages: &'a [Package],
    pub method: Method,
    /// The remaining settings, as text. An unfinished run is resumed only if they are the same.
    pub conditions: String,
}

/// What has been measured so far. It is saved after every run.
#[derive(Default, Serialize, Deserialize)]
struct Journal {
    plan: String,
    packages: BTreeMap<String, Record>,
}

#[derive(Default, Serialize, Deserialize)]
struct Record {
    revision: Option<String>,
    /// Why the package could not be set up.
    error: Option<String>,
    checkers: BTreeMap<String, Series>,
}

#[derive(Default, Serialize, Deserialize)]
struct Series {
    samples: Vec<Sample>,
    /// One failed run ends the series.
    failure: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Sample {
    seconds: f64,
    cpu_seconds: f64,
    megabytes: f64,
    errors: usize,
}

impl Timing<'_> {
    /// With `resumes`, carries on from a run of the same plan that was cut short in `out`.
    pub fn run(&self, out: &Path, resumes: bool) -> Result<Results> {
        let _lock = lock(out)?;
        let path = out.join(JOURNAL);
        let mut journal = self.journal(&path, resumes)?;
        for (index, package) in self.packages.iter().enumerate() {
            let record = journal.packages.entry(package.name.clone()).or_default();
            if self
                .unfinished_checkers(record, self.method.runs)
                .is_empty()
            {
                continue;
            }
            say(format_args!(
                "[{}/{}] {}",
                index + 1,
                self.packages.len(),
                package.name
            ));
            let spinner = progress::spinner("Installing");
            let checkout = Checkout::new(self.toolchain, package, self.method.keeps_cache);
            drop(spinner);
            check_stop()?;
            match checkout {
                Ok(checkout) => self.measure(&checkout, &package.name, &mut journal, &path)?,
                Err(error) => {
                    say(format_args!(
                        "warning: cannot set up {}: {error:#}",
                        package.name
                    ));
                    record.error = Some(format!("{error:#}"));
                }
            }
        }
        let results = Results::new(self, &journal.packages);
        results.save(out, self.packages)?;
        let _ = fs::remove_file(path);
        Ok(results)
    }

    fn journal(&self, path: &Path, resumes: bool) -> Result<Journal> {
        let plan = (
            self.checker_set.ids(),
            self.packages,
            &self.method,
            &self.conditions,
        );
        let plan = short_hash(&format!("{plan:?}"));
        if resumes && path.exists() {
            let earlier: Journal = read_json(path)?;
            anyhow::ensure!(
                earlier.plan == plan,
                "{} holds an unfinished run with other settings; repeat its command to finish \
                 it, pass --fresh to discard it, or choose another --out",
                path.display()
            );
            say("Resuming an unfinished run.");
            return Ok(earlier);
        }
        let packages = BTreeMap::new();
        Ok(Journal { plan, packages })
    }

    /// The checkers, by index and name, that have not failed and have under `runs` samples.
    fn unfinished_checkers(&self, record: &Record, runs: usize) -> Vec<(usize, String)> {
        let is_done = |it: &Series| it.failure.is_some() || it.samples.len() >= runs;
        let names = self
            .checker_set
            .ids()
            .into_iter()
            .map(|id| id.name)
            .enumerate();
        (names.filter(|(_, name)| !record.checkers.get(name).is_some_and(is_done))).collect()
    }

    /// The checkers take turns, so that a change in the machine's load falls on all alike.
    fn measure(
        &self,
        checkout: &Checkout,
        name: &str,
        journal: &mut Journal,
        path: &Path,
    ) -> Result<()> {
        let Method { warmups, runs, .. } = self.method;
        let record = journal.record(name);
        record.error = None;
        // Earlier samples are kept only if they are known to be of the same revision.
        if checkout.revision.is_none() || record.revision != checkout.revision {
            record.checkers.clear();
            record.revision.clone_from(&checkout.revision);
        }
        let bar = progress::bar("Timing", (warmups + runs) * self.checker_set.ids().len());
        for round in std::iter::repeat_n(None, warmups).chain((1..=runs).map(Some)) {
            for (index, checker) in
                self.unfinished_checkers(journal.record(name), round.unwrap_or(runs))
            {
                let run = (self.checker_set).time_project(
                    index,
                    &checkout.project,
                    &self.method.limits,
                )?;
                let series = journal.record(name).checkers.entry(checker).or_default();
                series.note(run, round.is_some());
                write_json(path, journal)?;
                bar.inc(1);
            }
        }
        Ok(())
    }
}

impl Journal {
    fn record(&mut self, package: &str) -> &mut Record {
        self.packages.entry(package.to_owned()).or_default()
    }
}

impl Series {
    fn note(&mut self, run: TimedRun, is_measured: bool) {
        match run.errors {
            Ok(errors) => self.samples.extend(is_measured.then(|| Sample {
                seconds: run.wall.as_secs_f64(),
                cpu_seconds: run.cpu.as_secs_f64(),
                megabytes: run.peak_memory as f64 / f64::from(1 << 20),
                errors,
            })),
            Err(cause) => self.failure = Some(cause),
        }
    }
}

/// Locks the output folder. Two runs at once would distort each other's times and overwrite each
/// other's files.
fn lock(out: &Path) -> Result<File> {
    let folder = fs::create_dir_all(out).and_then(|()| File::open(out));
    let folder = folder.with_context(|| cannot_write(out))?;
    let busy = || format!("another run is using {}; wait for it", out.display());
    folder.try_lock().with_context(busy)?;
    Ok(folder)
}

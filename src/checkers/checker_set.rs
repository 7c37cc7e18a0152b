//! The selected checkers, run side by side.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::batch::{Batch, write_into};
use super::checker::{Build, Checker};
use super::driver::driver;
use super::project::{Project, ProjectRun};
use super::schedule::{self, Job};
use super::selection::{Choice, Selection, Source, tool_named};
use super::trace::{PROBE_LIMIT, Tracer};
use crate::model::diagnostic::{CheckerId, Outcome, Tool};
use crate::model::program::Program;
use crate::process::{Limits, parallel_map};
use crate::toolchain::Toolchain;

#[derive(Debug, Clone)]
pub struct CheckerSetOptions {
    pub jobs: usize,
    /// By tool (`mypy`) or, for one of several versions, by name in reports (`mypy@1.19.0`).
    pub extra_args: BTreeMap<String, Vec<String>>,
    /// The CPU time that one program may take beyond the usual before it counts as a hang.
    pub time_limit: Duration,
    /// In bytes, for one run of a checker.
    pub memory_limit: u64,
    /// The program that a crash report names is blamed without running alone.
    pub trusts_reports: bool,
}

impl Default for CheckerSetOptions {
    fn default() -> Self {
        Self {
            jobs: thread::available_parallelism().map_or(1, NonZero::get),
            extra_args: BTreeMap::new(),
            time_limit: Duration::from_secs(10),
            memory_limit: 4 << 30,
            trusts_reports: false,
        }
    }
}

#[derive(Clone)]
pub struct CheckerSet {
    checkers: Vec<Arc<Checker>>,
    options: CheckerSetOptions,
}

impl CheckerSet {
    /// Installs whatever is missing.
    pub fn open(
        toolchain: &Toolchain,
        selection: &Selection,
        options: &CheckerSetOptions,
    ) -> Result<Self> {
        for key in options.extra_args.keys() {
            tool_named(Tool::name_in(key)).context("cannot pass extra arguments")?;
        }
        let mut builds = Vec::new();
        for choice in selection.choices() {
            // `latest` may turn out to be a release that is selected already.
            let build = resolve(toolchain, choice)?;
            if !builds.contains(&build) {
                builds.push(build);
            }
        }
        let target = toolchain.target()?;
        let named: Vec<_> = names(&builds).into_iter().zip(&builds).collect();
        let checkers = parallel_map(options.jobs, &named, |(name, build)| {
            let is_meant =
                |key: &str| key == build.0.name() || key == qualified(build) || key == name;
            let lists = options.extra_args.iter().filter(|(key, _)| is_meant(key));
            let extra_args: Vec<String> = lists.flat_map(|(_, list)| list.clone()).collect();
            Checker::open(toolchain, &target, name, build, &extra_args).map(Arc::new)
        });
        Ok(Self {
            checkers: checkers.into_iter().collect::<Result<_>>()?,
            options: options.clone(),
        })
    }

    pub fn ids(&self) -> Vec<CheckerId> {
        self.checkers.iter().map(|it| it.id.clone()).collect()
    }

    /// The checkers at these places in `ids`, in this order and under the same names.
    pub fn subset(&self, checkers: &[usize]) -> Self {
        let chosen = checkers.iter().map(|&it| Arc::clone(&self.checkers[it]));
        Self {
            checkers: chosen.collect(),
            options: self.options.clone(),
        }
    }

    /// For answers that will be confirmed: it spends less on each crash and each hang.
    pub fn for_reduction(mut self) -> Self {
        self.options.time_limit = self.options.time_limit.min(PROBE_LIMIT);
        self.options.trusts_reports = true;
        self
    }

    /// What a maintainer types to get the same answer on `repro.py`.
    pub fn command_line(&self, checker: usize) -> String {
        self.checkers[checker].command_line.clone()
    }

    /// Sends the canaries alone through each checker. `check` has them in every batch anyway.
    pub fn verify(&self) -> Result<()> {
        let batch = Batch::write(Vec::new())?;
        let results = parallel_map(self.options.jobs, &self.checkers, |checker| {
            Tracer::new(checker, &batch, &self.options, &|_| ()).verify()
        });
        results.into_iter().collect()
    }

    /// Outcomes by program, then by checker. Fails if a checker does not work at all.
    /// `progress` is told how many more pairs of program and checker have finished.
    pub fn check(
        &self,
        programs: &[&Program],
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Vec<Outcome>>> {
        self.check_beside(programs, &BTreeMap::new(), progress)
    }

    /// Runs one checker on a whole project.
    pub fn check_project(
        &self,
        checker: usize,
        project: &Project,
        limits: &Limits,
    ) -> Result<ProjectRun> {
        project.check(&self.checkers[checker], limits)
    }

    /// As `check`, with `modules`, by relative path, for the programs to import.
    pub fn check_beside(
        &self,
        programs: &[&Program],
        modules: &BTreeMap<String, String>,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Vec<Outcome>>> {
        let batch = Batch::write(programs.iter().map(|it| it.text.as_str()).collect())?;
        for (name, text) in modules {
            write_into(batch.folder(), name, text)?;
        }
        let costs: Vec<_> = self.checkers.iter().map(|it| it.driver.cost()).collect();
        let jobs = schedule::plan(&costs, &batch.texts, self.options.jobs);
        let has_failed = AtomicBool::new(false);
        let results = parallel_map(self.options.jobs, &jobs, |job: &Job| {
            if has_failed.load(Ordering::Relaxed) {
                return Ok(Vec::new());
            }
            Tracer::new(&self.checkers[job.checker], &batch, &self.options, progress)
                .check(&job.programs)
                .inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
        });
        let mut table = vec![vec![None; self.checkers.len()]; programs.len()];
        for (job, result) in jobs.iter().zip(results) {
            for (program, outcome) in result? {
                table[program][job.checker] = Some(outcome);
            }
        }
        let rows = table.into_iter().map(|row| row.into_iter().collect());
        (rows.collect::<Option<_>>()).context("a program was left unchecked; please report this")
    }
}

fn resolve(toolchain: &Toolchain, choice: &Choice) -> Result<(Tool, Build)> {
    let tool = choice.tool;
    let build = match &choice.source {
        Source::Pinned => Build::Release(driver(tool).pinned().to_owned()),
        Source::Latest => Build::Release(toolchain.latest(tool.name())?.to_string()),
        Source::Release(version) => Build::Release(version.to_string()),
        Source::Path(path) => Build::Local(path.clone()),
    };
    Ok((tool, build))
}

/// As short as keeps them apart: `mypy`, else `mypy@1.19.0`, `mypy@local`, `mypy@local2`.
fn names(builds: &[(Tool, Build)]) -> Vec<String> {
    let name = |(index, build): (usize, &(Tool, Build))| {
        if builds.iter().filter(|other| other.0 == build.0).count() == 1 {
            return build.0.name().to_owned();
        }
        let name = qualified(build);
        let namesakes = builds[..index].iter().filter(|it| qualified(it) == name);
        match namesakes.count() {
            0 => name,
            earlier => format!("{name}{}", earlier + 1),
        }
    };
    builds.iter().enumerate().map(name).collect()
}

fn qualified((tool, build): &(Tool, Build)) -> String {
    match build {
        Build::Release(version) => format!("{}@{version}", tool.name()),
        Build::Local(_) => format!("{}@local", tool.name()),
    }
}

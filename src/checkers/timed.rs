//! Runs a checker in a checkout as its users would, and measures what that costs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::batch::write_neutral_configs;
use super::checker::Checker;
use super::signature;
use super::target::Target;
use crate::model::diagnostic::Severity;
use crate::process::{self, Exceeded, Finished, Limits, scratch_folder};
use crate::toolchain::VirtualEnv;

/// A large project can draw hundreds of thousands of errors.
const MAX_OUTPUT_BYTES: usize = 512 << 20;

pub struct TimedProject {
    folder: PathBuf,
    paths: Vec<String>,
    target: Target,
    caches: Option<PathBuf>,
}

pub struct TimedRun {
    pub wall: Duration,
    pub cpu: Duration,
    /// In bytes, for the whole process tree.
    pub peak_memory: u64,
    /// How many errors it reported, or why it did not check the whole project.
    pub errors: Result<usize, String>,
}

impl TimedProject {
    /// Replaces the checkers' settings in `folder`. Runs share a cache only if `caches` is given.
    pub fn new(
        folder: &Path,
        paths: &[String],
        environment: &VirtualEnv,
        caches: Option<PathBuf>,
    ) -> Result<Self> {
        write_neutral_configs(folder, &[])?;
        Ok(Self {
            folder: folder.to_owned(),
            paths: paths.to_vec(),
            target: Target::of_virtual_env(environment),
            caches,
        })
    }

    pub(super) fn check(&self, checker: &Checker, limits: &Limits) -> Result<TimedRun> {
        let home = scratch_folder()?;
        let mut command = checker.command_for(&self.target, home.path())?;
        let kept = self.caches.as_ref().map(|it| it.join(&checker.id.name));
        // With `/dev/null` as its cache, mypy spends no time on writing one.
        let cache = kept.unwrap_or_else(|| "/dev/null".into());
        command.envs(checker.driver.cache_variable().map(|name| (name, cache)));
        command.current_dir(&self.folder).args(&self.paths);
        let with_room = Limits {
            output_bytes: MAX_OUTPUT_BYTES,
            ..*limits
        };
        let finished = process::run(&mut command, &with_room)?;
        Ok(TimedRun {
            wall: finished.wall,
            cpu: finished.cpu,
            peak_memory: finished.peak_memory,
            errors: errors_in(checker, &finished, limits),
        })
    }
}

fn errors_in(checker: &Checker, finished: &Finished, limits: &Limits) -> Result<usize, String> {
    let Finished { exit, stderr, .. } = finished;
    match finished.exceeded {
        Some(Exceeded::Time) => return Err(format!("timeout after {:?}", limits.wall)),
        Some(Exceeded::Memory) => {
            return Err(format!(
                "out of memory: over {} MB",
                limits.memory_bytes >> 20
            ));
        }
        Some(Exceeded::Output) => return Err("crash: endless output".to_owned()),
        None => {}
    }
    let crash = || {
        let last_line = stderr.lines().rfind(|line| !line.trim().is_empty());
        let cause = signature::of_report(&format!("{}\n{stderr}", finished.stdout), "")
            .map(String::from)
            .or_else(|| last_line.map(|line| format!("{line:.200} ({exit})")));
        format!(
            "crash: {}",
            cause.unwrap_or_else(|| format!("no whole report ({exit})"))
        )
    };
    let report = checker
        .driver
        .parse(&finished.stdout)
        .map_err(|_| crash())?;
    let entries = report.entries.iter();
    if let Some(fault) =
        (entries.clone()).find(|it| checker.driver.is_internal_error(&it.diagnostic))
    {
        return Err(format!("crash: {:.200}", fault.diagnostic.message));
    }
    let mut errors = entries.filter(|entry| entry.diagnostic.severity == Severity::Error);
    if report.is_blocked {
        let last = errors.next_back();
        let cause = last.map(|it| format!("{}: {:.200}", it.file, it.diagnostic.message));
        return Err(format!("stopped early: {}", cause.unwrap_or_default()));
    }
    if signature::reports_crash(stderr) || !matches!(exit.code(), Some(0 | 1)) {
        return Err(crash());
    }
    Ok(errors.count())
}

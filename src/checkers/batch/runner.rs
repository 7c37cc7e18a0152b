//! Runs one checker on some programs. When a run fails, it splits them to find the one to blame.

use std::time::Duration;

use anyhow::{Result, bail};

use super::Batch;
use super::output::{RunFailure, RunOutput};
use crate::checkers::CheckerSetOptions;
use crate::checkers::checker::Checker;
use crate::model::diagnostic::{Diagnostic, Outcome};
use crate::process::Limits;

/// How many times its expected CPU time a run may take before the limit starts to count.
const MARGIN: f64 = 3.0;
/// Waiting is free on a loaded machine, so wall time only ends a checker that has stalled.
const WALL_PER_CPU: u32 = 10;
/// Several programs are only being probed: a timeout just splits them, so it can come early.
pub const PROBE_LIMIT: Duration = Duration::from_secs(1);
/// Extra time for the canaries alone, which measure a build that may be uncompiled or unoptimised.
const CANARY_GRACE: Duration = Duration::from_secs(20);
/// A run that hangs costs far more than one that passes, so hangs are traced in fewer steps.
const PARTS_AFTER_TIMEOUT: usize = 6;

pub struct BatchRunner<'a> {
    checker: &'a Checker,
    batch: &'a Batch<'a>,
    options: &'a CheckerSetOptions,
    progress: &'a (dyn Fn(usize) + Sync),
    is_verified: bool,
    /// How much slower than expected this build was on the canaries.
    slowness: f64,
    /// Grows each time that a probe times out with no program to blame.
    probe_scale: f64,
    outcomes: Vec<(usize, Outcome)>,
}

impl<'a> BatchRunner<'a> {
    pub fn new(
        checker: &'a Checker,
        batch: &'a Batch,
        options: &'a CheckerSetOptions,
        progress: &'a (dyn Fn(usize) + Sync),
    ) -> Self {
        Self {
            checker,
            batch,
            options,
            progress,
            is_verified: false,
            slowness: 1.0,
            probe_scale: 1.0,
            outcomes: Vec::new(),
        }
    }

    /// An outcome for each of `indices`, in any order.
    pub fn check(mut self, indices: &[usize]) -> Result<Vec<(usize, Outcome)>> {
        self.check_group(indices, false)?;
        Ok(self.outcomes)
    }

    /// The canaries alone tell a broken checker from a program that breaks it.
    pub fn verify(&mut self) -> Result<()> {
        if self.is_verified {
            return Ok(());
        }
        if let Err(failure) = self.run_once(&[])? {
            let detail = match failure.outcome {
                Outcome::Failure(failure) => failure.detail,
                Outcome::Diagnostics(list) => list.into_iter().map(|it| it.message).collect(),
            };
            let id = &self.checker.id;
            bail!(
                "{} {} does not work: it failed on the canaries, small programs with known \
                 answers.\n  {}\nCheck its build and extra arguments, or leave it out of --checkers.",
                id.tool.name(),
                id.version,
                detail.replace('\n', "\n  ")
            );
        }
        self.is_verified = true;
        Ok(())
    }

    /// Records an outcome for all of `group`. Returns whether the first run was enough.
    fn check_group(&mut self, group: &[usize], follows_culprit: bool) -> Result<bool> {
        let failure = match self.run_once(group)? {
            Ok(answers) => {
                let outcomes = answers.into_iter().map(Outcome::Diagnostics);
                self.outcomes.extend(group.iter().copied().zip(outcomes));
                (self.progress)(group.len());
                return Ok(true);
            }
            Err(failure) => failure,
        };
        let named = failure
            .suspect
            .filter(|_| self.options.trusts_crash_reports);
        let assumed = self.slowness;
        if named.is_none() {
            self.verify()?;
        }
        let culprit = named.or(group.first().copied().filter(|_| group.len() == 1));
        if failure.is_timeout() && self.slowness > 2.0 * assumed {
            self.check_group(group, follows_culprit)?;
        } else if let Some(culprit) = culprit {
            self.outcomes.push((culprit, failure.outcome));
            (self.progress)(1);
            if group.len() > 1 {
                self.check_group(&without(group, culprit), true)?;
            }
        } else if let Some(suspect) = failure.suspect {
            let was_innocent = self.check_group(&[suspect], false)?;
            let rest = without(group, suspect);
            // Where culprits keep coming, shorter reruns repay the extra start.
            let is_long = self.expected_seconds(&rest) > 2.0 * self.checker.driver.cost().start;
            if was_innocent || follows_culprit && is_long {
                self.check_in_parts(&rest, 2, was_innocent)?;
            } else {
                self.check_group(&rest, true)?;
            }
        } else if !failure.is_timeout() {
            self.check_in_parts(group, 2, true)?;
        } else if self.check_in_parts(group, PARTS_AFTER_TIMEOUT, true)? {
            self.probe_scale *= 2.0;
        }
        Ok(false)
    }

    /// Settles `group` in parts. Returns whether they all passed.
    fn check_in_parts(&mut self, group: &[usize], parts: usize, has_failed: bool) -> Result<bool> {
        let mut all_passed = true;
        let mut parts_left = group.chunks(group.len().div_ceil(parts));
        while let Some(part) = parts_left.next() {
            let must_fail = has_failed && all_passed && parts_left.len() == 0;
            all_passed &= if must_fail && part.len() > 1 {
                self.check_in_parts(part, parts, true)?
            } else {
                self.check_group(part, false)?
            };
        }
        Ok(all_passed)
    }

    fn run_once(&mut self, indices: &[usize]) -> Result<Result<Vec<Vec<Diagnostic>>, RunFailure>> {
        let finished = (self.checker).run(self.batch, indices, &self.limits(indices))?;
        tracing::info!(
            checker = %self.checker.id.name,
            programs = indices.len(),
            cpu = ?finished.cpu,
            wall = ?finished.wall,
            peak_mb = finished.peak_memory >> 20,
            "checked"
        );
        if indices.is_empty() {
            let start = self.checker.driver.cost().start;
            self.slowness = self.slowness.max(finished.cpu.as_secs_f64() / start);
        }
        let output = RunOutput {
            checker: self.checker,
            batch: self.batch,
            indices,
            finished: &finished,
        };
        Ok(output.diagnostics())
    }

    fn limits(&self, group: &[usize]) -> Limits {
        let expected = self.checker.driver.cost().start + self.expected_seconds(group);
        let limit = self.options.time_limit;
        let (limit, probe_scale) = match group {
            [] => (limit.saturating_add(CANARY_GRACE), 1.0),
            [_] => (limit, 1.0),
            _ => (limit.min(PROBE_LIMIT), self.probe_scale),
        };
        let allowance =
            Duration::try_from_secs_f64(MARGIN * probe_scale * self.slowness * expected);
        let cpu = limit.saturating_add(allowance.unwrap_or(Duration::MAX));
        Limits {
            cpu,
            wall: cpu.saturating_mul(WALL_PER_CPU),
            memory_bytes: self.options.memory_limit,
        }
    }

    fn expected_seconds(&self, group: &[usize]) -> f64 {
        let cost = self.checker.driver.cost();
        (group.iter().map(|&it| cost.of_text(self.batch.texts[it]))).sum()
    }
}

fn without(group: &[usize], program: usize) -> Vec<usize> {
    group.iter().copied().filter(|&it| it != program).collect()
}

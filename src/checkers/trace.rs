//! Runs one checker on some programs, and traces whatever spoils the run to its program.

use std::time::Duration;

use anyhow::{Result, bail};

use super::attempt::{Attempt, RunFailure};
use super::batch::Batch;
use super::checker::Checker;
use super::checker_set::CheckerSetOptions;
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

pub struct Tracer<'a> {
    checker: &'a Checker,
    batch: &'a Batch<'a>,
    options: &'a CheckerSetOptions,
    progress: &'a (dyn Fn(usize) + Sync),
    is_verified: bool,
    /// How much slower than expected this build was on the canaries.
    slowness: f64,
    /// Grows each time that a probe times out with no program to blame.
    patience: f64,
    outcomes: Vec<(usize, Outcome)>,
}

impl<'a> Tracer<'a> {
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
            patience: 1.0,
            outcomes: Vec::new(),
        }
    }

    /// An outcome for each of `indices`, in any order.
    pub fn check(mut self, indices: &[usize]) -> Result<Vec<(usize, Outcome)>> {
        self.settle(indices, false)?;
        Ok(self.outcomes)
    }

    /// The canaries alone tell a broken checker from a program that breaks it.
    pub fn verify(&mut self) -> Result<()> {
        if self.is_verified {
            return Ok(());
        }
        if let Err(setback) = self.attempt(&[])? {
            let detail = match setback.outcome {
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
    fn settle(&mut self, group: &[usize], follows_culprit: bool) -> Result<bool> {
        let setback = match self.attempt(group)? {
            Ok(answers) => {
                let outcomes = answers.into_iter().map(Outcome::Diagnostics);
                self.outcomes.extend(group.iter().copied().zip(outcomes));
                (self.progress)(group.len());
                return Ok(true);
            }
            Err(setback) => setback,
        };
        let named = setback.suspect.filter(|_| self.options.trusts_reports);
        let assumed = self.slowness;
        if named.is_none() {
            self.verify()?;
        }
        let culprit = named.or(group.first().copied().filter(|_| group.len() == 1));
        if setback.is_timeout() && self.slowness > 2.0 * assumed {
            self.settle(group, follows_culprit)?;
        } else if let Some(culprit) = culprit {
            self.outcomes.push((culprit, setback.outcome));
            (self.progress)(1);
            if group.len() > 1 {
                self.settle(&without(group, culprit), true)?;
            }
        } else if let Some(suspect) = setback.suspect {
            let was_innocent = self.settle(&[suspect], false)?;
            let rest = without(group, suspect);
            // Where culprits keep coming, shorter reruns repay the extra start.
            let is_long = self.work(&rest) > 2.0 * self.checker.driver.cost().start;
            if was_innocent || follows_culprit && is_long {
                self.divide(&rest, 2, was_innocent)?;
            } else {
                self.settle(&rest, true)?;
            }
        } else if !setback.is_timeout() {
            self.divide(group, 2, true)?;
        } else if self.divide(group, PARTS_AFTER_TIMEOUT, true)? {
            self.patience *= 2.0;
        }
        Ok(false)
    }

    /// Settles `group` in parts. Returns whether they all passed.
    fn divide(&mut self, group: &[usize], parts: usize, has_failed: bool) -> Result<bool> {
        let mut all_passed = true;
        let mut parts_left = group.chunks(group.len().div_ceil(parts));
        while let Some(part) = parts_left.next() {
            let must_fail = has_failed && all_passed && parts_left.len() == 0;
            all_passed &= if must_fail && part.len() > 1 {
                self.divide(part, parts, true)?
            } else {
                self.settle(part, false)?
            };
        }
        Ok(all_passed)
    }

    fn attempt(&mut self, indices: &[usize]) -> Result<Result<Vec<Vec<Diagnostic>>, RunFailure>> {
        let finished = (self.checker).run(self.batch, indices, &self.limits(indices))?;
        if indices.is_empty() {
            let start = self.checker.driver.cost().start;
            self.slowness = self.slowness.max(finished.cpu.as_secs_f64() / start);
        }
        let attempt = Attempt {
            checker: self.checker,
            batch: self.batch,
            indices,
            finished: &finished,
        };
        Ok(attempt.answers())
    }

    fn limits(&self, group: &[usize]) -> Limits {
        let expected = self.checker.driver.cost().start + self.work(group);
        let limit = self.options.time_limit;
        let (limit, patience) = match group {
            [] => (limit.saturating_add(CANARY_GRACE), 1.0),
            [_] => (limit, 1.0),
            _ => (limit.min(PROBE_LIMIT), self.patience),
        };
        let allowance = Duration::try_from_secs_f64(MARGIN * patience * self.slowness * expected);
        let cpu = limit.saturating_add(allowance.unwrap_or(Duration::MAX));
        Limits {
            cpu,
            wall: cpu.saturating_mul(WALL_PER_CPU),
            memory_bytes: self.options.memory_limit,
        }
    }

    fn work(&self, group: &[usize]) -> f64 {
        let cost = self.checker.driver.cost();
        (group.iter().map(|&it| cost.of_text(self.batch.texts[it]))).sum()
    }
}

fn without(group: &[usize], program: usize) -> Vec<usize> {
    group.iter().copied().filter(|&it| it != program).collect()
}

//! Runs one checker on some programs. When a run fails, it splits them to find the one to blame.
//! A program that the crash report names is tried first.
//!
//! A crash or hang is blamed on a program only if the machine is healthy, the program fails again
//! and again by itself, and the canaries pass without it.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use anyhow::{Context, Result, bail, ensure};

use super::Batch;
use super::limits::{Purpose, limits};
use super::output::{RunFailure, RunOutput};
use crate::checkers::checker::Checker;
use crate::checkers::launcher::announce_if_slow;
use crate::checkers::servers::{Request, Served, Unanswered};
use crate::checkers::{CheckerSetOptions, signature};
use crate::model::diagnostic::{Diagnostic, Outcome};
use crate::process::{self, Exceeded, Finished, Limits, MEASURES_USAGE};

/// A run that hangs costs far more than one that passes, so it is split into more parts at once.
const PARTS_AFTER_TIMEOUT: usize = 6;
/// Where many programs crash, halving takes more runs than trying each. So a failed run is cut into
/// parts of this size, and such a part into single programs.
const FEW_AMONG_CRASHES: usize = 8;

/// The diagnostics of each program in a run, or why there are none.
type RunResult = Result<Vec<Vec<Diagnostic>>, RunFailure>;

pub struct BatchRunner<'a> {
    checker: &'a Checker,
    batch: &'a Batch<'a>,
    options: &'a CheckerSetOptions,
    progress: &'a (dyn Fn(usize) + Sync),
    /// The canaries have passed by themselves since a run of this batch first failed.
    is_verified: bool,
    /// How many times slower than expected this build was on the canaries.
    slowness: f64,
    /// Stretches the limit for groups. It doubles whenever one times out but all its parts pass.
    group_scale: f64,
    /// The programs on which a server has failed. The command line has the last word on those.
    for_command_line: BTreeSet<usize>,
    /// Those of them that a server left out of its report, each with its crash if that is known.
    postponed: BTreeMap<usize, Option<Outcome>>,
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
            group_scale: 1.0,
            for_command_line: BTreeSet::new(),
            postponed: BTreeMap::new(),
            outcomes: Vec::new(),
        }
    }

    /// An outcome for each of `indices`, in any order.
    pub fn check(mut self, indices: &[usize]) -> Result<Vec<(usize, Outcome)>> {
        // A build that always hangs would otherwise use up a program's time limit first.
        if self.checker.is_local() && !self.checker.history.has_passed_canaries() {
            self.verify()?;
        }
        self.check_group(indices, false)?;
        let mut undisturbed = Vec::new();
        for (program, crash) in std::mem::take(&mut self.postponed) {
            match crash {
                Some(crash) if self.options.is_for_reduction => self.record(program, crash),
                Some(_) => drop(self.check_group(&[program], false)?),
                None => undisturbed.push(program),
            }
        }
        if !undisturbed.is_empty() {
            self.check_group(&undisturbed, false)?;
        }
        Ok(self.outcomes)
    }

    /// Runs the canaries alone, which tells a broken checker from a program that breaks it.
    pub fn verify(&mut self) -> Result<()> {
        let (checker, history) = (self.checker, &self.checker.history);
        let Err(failure) = self.run_canaries(checker.is_confined())? else {
            return Ok(());
        };
        if !failure.is_timeout() {
            for _ in 0..history.canary_retries() {
                if self.run_canaries(checker.is_confined())?.is_ok() {
                    history.note_flaky(&checker.id);
                    return Ok(());
                }
            }
            // Supporting files are the user's, and must not be able to lift the confinement.
            if checker.is_confined()
                && self.batch.support.is_empty()
                && self.run_canaries(false)?.is_ok()
            {
                checker.stop_confining();
                return Ok(());
            }
        }
        let advice = if failure.is_timeout() {
            "If it is only slow, raise --checker-timeout."
        } else {
            "Check its build, its extra arguments and --python-version, or leave it out of --checkers."
        };
        let detail = match failure.outcome {
            Outcome::Failure(failure) => failure.detail,
            Outcome::Diagnostics(list) => list.into_iter().map(|it| it.message).collect(),
        };
        bail!(
            "{} (version {}) does not work: it failed on the canaries, small programs with known answers.\n  \
             {}\n{advice}",
            checker.id.tool.name(),
            checker.id.version,
            detail.replace('\n', "\n  ")
        )
    }

    /// Records an outcome for all of `group`. Returns whether the first run was enough.
    /// `follows_culprit` says that a program was just taken out of this group for failing.
    fn check_group(&mut self, group: &[usize], follows_culprit: bool) -> Result<bool> {
        let purpose = match group {
            [_] => Purpose::Verdict,
            _ => Purpose::Probe,
        };
        let (assumed_slowness, was_confined) = (self.slowness, self.checker.is_confined());
        let failure = match self.run(group, purpose, was_confined)? {
            Ok(diagnostics) => {
                for (&program, list) in group.iter().zip(diagnostics) {
                    if !self.postponed.contains_key(&program) {
                        self.record(program, Outcome::Diagnostics(list));
                    }
                }
                return Ok(true);
            }
            Err(failure) => failure,
        };
        if let Some(named) = failure.suspect.filter(|_| self.options.is_for_reduction) {
            self.record(named, failure.outcome);
            if group.len() > 1 {
                self.check_group(&without(group, named), true)?;
            }
            return Ok(false);
        }

        // The machine or the build may have broken since the canaries last passed.
        let needs_proof = group.len() == 1 && failure.is_crash_or_hang();
        let is_due = if self.options.is_for_reduction {
            // After a timeout the canaries also measure how slow the build is, and supporting files
            // may be what breaks it.
            let is_plain_crash = !failure.is_timeout() && self.batch.support.is_empty();
            !(self.is_verified
                || is_plain_crash && self.checker.history.has_passed_canaries_lately())
        } else {
            !self.is_verified || needs_proof
        };
        if is_due {
            self.verify()?;
            self.is_verified = true;
        }
        let had_too_little_time = failure.is_timeout() && self.slowness > 2.0 * assumed_slowness;
        if had_too_little_time || was_confined != self.checker.is_confined() {
            self.check_group(group, follows_culprit)?;
        } else if let &[program] = group {
            let outcome = self.confirm(program, failure)?;
            self.record(program, outcome);
        } else {
            self.split(group, &failure, follows_culprit)?;
        }
        Ok(false)
    }

    /// Checks `group` again in smaller runs, starting with the program that `failure` names.
    fn split(
        &mut self,
        group: &[usize],
        failure: &RunFailure,
        follows_culprit: bool,
    ) -> Result<()> {
        if let Some(suspect) = failure.suspect {
            let was_innocent = self.check_group(&[suspect], false)?;
            let rest = without(group, suspect);
            // Each culprit means checking the rest again. After two in a row, more are likely, and
            // halving the rest makes those reruns shorter.
            let is_long = self.expected_seconds(&rest) > 2.0 * self.checker.driver.cost().start;
            if was_innocent || follows_culprit && is_long {
                self.check_in_parts(&rest, 2, was_innocent)?;
            } else {
                self.check_group(&rest, true)?;
            }
        } else if !failure.is_timeout() {
            let parts = match group.len() {
                _ if !self.options.expects_crashes => 2,
                few @ ..=FEW_AMONG_CRASHES => few,
                many => many.div_ceil(FEW_AMONG_CRASHES),
            };
            self.check_in_parts(group, parts, true)?;
        } else if self.check_in_parts(group, PARTS_AFTER_TIMEOUT, true)? {
            self.group_scale *= 2.0;
        }
        Ok(())
    }

    /// Returns whether all the parts passed. `has_failed` says that `group` fails as a whole: if
    /// all other parts pass, the last is then split at once, without a run that is sure to fail.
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

    /// Runs a program that has failed by itself again. One run that passes clears it.
    fn confirm(&mut self, program: usize, failure: RunFailure) -> Result<Outcome> {
        if self.options.is_for_reduction || !failure.is_crash_or_hang() {
            return Ok(failure.outcome);
        }
        let checker = self.checker;
        let purpose = if failure.is_timeout() {
            Purpose::Probe
        } else {
            Purpose::Verdict
        };
        for _ in 0..(checker.history).repeats(checker.is_local(), failure.reached_limit) {
            let outcome = match self.run(&[program], purpose, checker.is_confined())? {
                Err(again) if again.is_crash_or_hang() => continue,
                Err(blocked) => blocked.outcome,
                Ok(diagnostics) => Outcome::Diagnostics(diagnostics.concat()),
            };
            checker.history.note_flaky(&checker.id);
            return Ok(outcome);
        }
        Ok(failure.outcome)
    }

    fn record(&mut self, program: usize, outcome: Outcome) {
        self.outcomes.push((program, outcome));
        (self.progress)(1);
    }

    fn run_canaries(&mut self, is_confined: bool) -> Result<RunResult> {
        let checker = self.checker;
        let mut run = || self.run(&[], Purpose::Canaries, is_confined);
        let result = if checker.is_local() && !checker.history.has_passed_canaries() {
            announce_if_slow(&checker.id.name, "check three small programs", run)?
        } else {
            run()?
        };
        if result.is_ok() {
            checker.history.note_passed_canaries();
        }
        Ok(result)
    }

    /// One run of the checker. The outer error is for a failure that the machine may have caused.
    fn run(&mut self, indices: &[usize], purpose: Purpose, is_confined: bool) -> Result<RunResult> {
        let (checker, start) = (self.checker, self.checker.driver.cost().start);
        let texts: Vec<&str> = indices.iter().map(|&it| self.batch.texts[it]).collect();
        let scale = self.slowness
            * if texts.len() > 1 {
                self.group_scale
            } else {
                1.0
            };
        let expected = scale * (start + self.expected_seconds(indices));
        let bytes = texts.iter().map(|text| text.len()).sum();
        let limits = limits(self.options, purpose, expected, bytes);

        if let Some(result) = self.run_on_server(indices, purpose, &limits)? {
            return Ok(result);
        }
        let finished = checker.run(self.batch, indices, &limits, is_confined)?;
        self.log(indices, &finished, "checked");
        if purpose == Purpose::Canaries && finished.exceeded.is_none() {
            let seconds = finished.cpu.max(finished.idle).as_secs_f64();
            self.slowness = self.slowness.max(seconds / start);
        }
        let result = self.read(indices, &finished);
        if result.is_err() {
            ensure_fair_run(&finished, &limits, &texts).with_context(|| {
                format!(
                    "{} failed, but this machine may be the cause",
                    checker.id.name
                )
            })?;
        }
        Ok(result)
    }

    /// `None` if this run is for the command line.
    fn run_on_server(
        &mut self,
        indices: &[usize],
        purpose: Purpose,
        run_limits: &Limits,
    ) -> Result<Option<RunResult>> {
        let (checker, options) = (self.checker, self.options);
        if !options.uses_servers
            || purpose == Purpose::Canaries
            || indices.iter().any(|it| self.for_command_line.contains(it))
        {
            return Ok(None);
        }
        let longest = indices.iter().max_by_key(|&&it| self.batch.texts[it].len());
        let expected =
            checker.driver.cost().start + self.expected_seconds(longest.copied().as_slice());
        let request = Request {
            checker,
            batch: self.batch,
            indices,
            limits: run_limits,
            program_limits: &limits(options, Purpose::Probe, expected, 0),
        };
        let Some(Served {
            finished,
            unanswered,
        }) = checker.servers.serve(&request)?
        else {
            return Ok(None);
        };
        self.log(indices, &finished, "checked by a server");
        let result = self.read(indices, &finished);
        match &result {
            Ok(_) => {
                checker.servers.note_success();
                for Unanswered {
                    program,
                    crash_report,
                } in unanswered
                {
                    let crash = crash_report.and_then(|it| self.crash(program, it, &finished));
                    self.for_command_line.insert(program);
                    self.postponed.insert(program, crash);
                }
            }
            // A fork that a signal ended leaves no report, and is split like any other run.
            Err(failure)
                if failure.suspect.is_none()
                    && finished.exceeded.is_none()
                    && finished.exit.signal().is_none() =>
            {
                (checker.servers).note_breakdown(checker, "its report names no program to blame");
                return Ok(None);
            }
            Err(failure) => {
                let is_verdict = indices.len() == 1 && failure.is_crash_or_hang();
                if is_verdict && !options.is_for_reduction {
                    self.for_command_line.extend(indices);
                    return Ok(None);
                }
            }
        }
        Ok(Some(result))
    }

    /// The outcome for a program on which a server logged `report` during `run`.
    fn crash(&self, program: usize, report: String, run: &Finished) -> Option<Outcome> {
        const FATAL_ERROR: i32 = 2 << 8;
        let alone = Finished {
            exit: ExitStatus::from_raw(FATAL_ERROR),
            stdout: String::new(),
            stderr: report,
            ..*run
        };
        self.read(&[program], &alone).err().map(|it| it.outcome)
    }

    fn read(&self, indices: &[usize], finished: &Finished) -> RunResult {
        let output = RunOutput {
            checker: self.checker,
            batch: self.batch,
            indices,
            finished,
        };
        output.diagnostics()
    }

    fn log(&self, indices: &[usize], finished: &Finished, event: &str) {
        tracing::info!(
            checker = %self.checker.id.name,
            programs = indices.len(),
            cpu = ?finished.cpu,
            wall = ?finished.wall,
            peak_mb = finished.peak_memory >> 20,
            "{event}"
        );
    }

    /// Without the checker's start.
    fn expected_seconds(&self, group: &[usize]) -> f64 {
        let cost = self.checker.driver.cost();
        (group.iter().map(|&it| cost.of_text(self.batch.texts[it]))).sum()
    }
}

/// Fails unless the checker had the disk, memory and processor time that it was meant to have.
pub fn ensure_fair_run(failed: &Finished, limits: &Limits, texts: &[&str]) -> Result<()> {
    process::ensure_healthy(failed, texts)?;
    let was_starved = MEASURES_USAGE
        && failed.exceeded == Some(Exceeded::Time)
        && failed.cpu <= limits.cpu
        && failed.idle <= limits.idle;
    // A group that was starved is split, and its programs get longer limits by themselves.
    ensure!(
        !was_starved || texts.len() > 1,
        "it got only {:.1?} of CPU time in {:.0?}; lower --jobs, or wait until the machine is less busy",
        failed.cpu,
        failed.wall
    );
    if let Some(bytes) = process::inherited_memory_limit()
        && bytes < limits.memory_bytes
        && signature::reports_out_of_memory(&failed.stderr)
    {
        bail!(
            "it ran out of the {} MB that `ulimit` allows; raise that, or lower --checker-memory",
            bytes >> 20
        );
    }
    Ok(())
}

fn without(group: &[usize], program: usize) -> Vec<usize> {
    group.iter().copied().filter(|&it| it != program).collect()
}

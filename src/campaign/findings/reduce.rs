//! Takes tasks through the reducer, and stores each result as a finding.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::interestingness::{self, InterestingnessTest};
use super::task::{Task, requested_tasks};
use super::{Filed, Findings};
use crate::checkers::CheckerSet;
use crate::model::evaluation::{Checked, ProgramResult, Skipped};
use crate::model::finding::FaultKind;
use crate::model::program::Program;
use crate::process::check_stop;
use crate::report::progress;
use crate::report::terminal::{count, say};
use crate::store::panics;
use crate::triage::reduce::{Budget, Reduction, advance};
use crate::triage::{Draft, signature};

/// Confirming starts every checker afresh, so finished reductions wait for one another.
const FILED_TOGETHER: usize = 100;
/// In a campaign they wait no longer than this, so that its deadline finds few of them waiting.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// One in this many of a batch's reductions may be left unfinished, to go on in the next batch.
const STRAGGLER_SHARE: usize = 3;

/// How many of a user's sites are reduced side by side. Each has hundreds of candidates in memory.
const REDUCED_TOGETHER: usize = 200;

/// Reductions under way. Items at one index of the two lists belong together.
#[derive(Default)]
pub struct Unfinished {
    cases: Vec<(Task, InterestingnessTest)>,
    reductions: Vec<Reduction>,
}

/// When the rounds of a batch end, and when they pause to store what is finished.
#[derive(Clone, Copy)]
struct Pacing {
    /// So many reductions may be left unfinished.
    stragglers: usize,
    longest_wait: Duration,
}

impl Findings<'_> {
    /// Reduces up to `limit` more groups side by side. Adds to `filed` as it goes, so that an
    /// interruption keeps what was finished; the rest stays queued.
    ///
    /// Each round starts the quick checkers, however few reductions are left. So if
    /// `another_follows`, the longest reductions are carried over into that batch.
    pub fn reduce_queued(
        &mut self,
        limit: usize,
        another_follows: bool,
        filed: &mut Vec<Filed>,
    ) -> Result<()> {
        let drawn = self.backlog().claim(limit)?;
        let mut refused: HashSet<String> = drawn.iter().map(Task::key).collect();
        let (tasks, skipped) = self.usable(drawn, |it| it.program(&it.start()))?;
        for Skipped { path, reason } in skipped {
            say(format_args!("Skipped a queued program: {path} {reason}"));
        }
        // Their files stay in the queue, like any damaged file.
        refused.retain(|key| tasks.iter().all(|task| task.key() != *key));
        for key in refused {
            self.backlog().forget(&key);
        }
        // The checkers may have changed while a program waited.
        let (_, results) =
            self.evaluate(tasks.iter().map(|it| it.program(&it.start())).collect())?;
        let stragglers = if another_follows {
            tasks.len() / STRAGGLER_SHARE
        } else {
            0
        };
        self.begin(tasks.into_iter().zip(&results).collect())?;
        let pacing = Pacing {
            stragglers,
            longest_wait: LONGEST_WAIT,
        };
        self.reduce_begun(pacing, filed)
    }

    /// Whether the last batch left reductions to the next.
    pub fn has_unfinished(&self) -> bool {
        !self.unfinished.cases.is_empty()
    }

    /// Reduces every proved site of the checkers that `is_wanted` picks, known or not.
    ///
    /// If it is interrupted, the unfinished reductions are saved in the queue. The same call, or
    /// a campaign, then goes on from there.
    pub fn reduce(
        &mut self,
        programs: &[ProgramResult],
        is_wanted: impl Fn(&ProgramResult, &str) -> bool,
        filed: &mut Vec<Filed>,
    ) -> Result<()> {
        let ids = self.pipeline.checker_set.ids();
        let mut work = Vec::new();
        for program in programs {
            check_stop()?;
            let mut tasks = requested_tasks(program, &ids, self.tier);
            tasks.retain(|task| is_wanted(program, &task.checker));
            work.extend(tasks.into_iter().map(|task| (task, program)));
        }
        for batch in work.chunks(REDUCED_TOGETHER) {
            self.begin_requested(batch)?;
            let pacing = Pacing {
                stragglers: 0,
                longest_wait: Duration::MAX,
            };
            self.reduce_begun(pacing, filed)?;
        }
        Ok(())
    }

    /// Starts each task from the progress that an interrupted run saved, if that still shows the
    /// fault, and otherwise from its result.
    fn begin_requested(&mut self, batch: &[(Task, &ProgramResult)]) -> Result<()> {
        let saved = batch.iter().filter_map(|(task, _)| {
            let progress = Some(self.backlog().progress_of(task)?);
            Some(Task {
                progress,
                ..task.clone()
            })
        });
        let saved: Vec<Task> = saved.collect();
        let (saved, _) = self.usable(saved, |it| it.program(&it.start()))?;
        let (_, results) =
            self.evaluate(saved.iter().map(|it| it.program(&it.start())).collect())?;
        let mut work: Vec<(Task, &ProgramResult)> = saved.into_iter().zip(&results).collect();
        work.retain(|(task, result)| {
            task.target
                .find(result, &task.checker, task.start().line)
                .is_some()
        });
        let resumed: HashSet<_> = work
            .iter()
            .map(|(task, _)| (task.key(), task.checker.clone()))
            .collect();
        let fresh = batch
            .iter()
            .filter(|(task, _)| !resumed.contains(&(task.key(), task.checker.clone())));
        work.extend(fresh.cloned());
        for (task, _) in &work {
            self.backlog().claim_requested(task.clone());
        }
        self.begin(work)
    }

    fn begin(&mut self, work: Vec<(Task, &ProgramResult)>) -> Result<()> {
        let ids = self.pipeline.checker_set.ids();
        for (mut task, result) in work {
            let same = ids.iter().position(|id| id.name == task.checker);
            let accused = same.or(self.newest(task.tool));
            let proof =
                accused.and_then(|it| task.target.find(result, &ids[it].name, task.start().line));
            let (Some(accused), Some(proof)) = (accused, proof) else {
                match task.progress {
                    Some(_) => self.backlog().set_progress(&task.key(), None)?,
                    None => self.backlog().dequeue(&task.key())?,
                }
                continue;
            };
            task.checker.clone_from(&ids[accused].name);
            let test = InterestingnessTest::new(&proof, accused, &ids);
            let reduction = Reduction::new(proof.draft(), test.stray_errors, budget(&task));
            self.unfinished.reductions.push(reduction);
            self.unfinished.cases.push((task, test));
        }
        Ok(())
    }

    fn reduce_begun(&mut self, pacing: Pacing, filed: &mut Vec<Filed>) -> Result<()> {
        let mut unfinished = std::mem::take(&mut self.unfinished);
        let mut finished = Vec::new();
        let ending = self.run_rounds(&mut unfinished, pacing, &mut finished, filed);
        let under_way = (unfinished.cases.iter().zip(&unfinished.reductions))
            .map(|(case, reduction)| (&case.0, &reduction.steps));
        for (task, steps) in under_way.chain(finished.iter().map(|it| (&it.0, &it.1))) {
            // An error here would replace the one that ended the rounds, and only costs some progress.
            let _ = self
                .backlog()
                .set_progress(&task.key(), steps.last().cloned());
        }
        self.unfinished = unfinished;
        ending
    }

    /// After an error, unfinished reductions are still in `cases`, and finished ones that were not
    /// stored are in `finished`, so that the caller can save their progress.
    fn run_rounds(
        &mut self,
        Unfinished { cases, reductions }: &mut Unfinished,
        Pacing {
            stragglers,
            longest_wait,
        }: Pacing,
        finished: &mut Vec<(Task, Vec<Draft>)>,
        filed: &mut Vec<Filed>,
    ) -> Result<()> {
        let bar = progress::bar(
            &format!("Reducing {}", count(cases.len(), "program")),
            cases.len() - stragglers.min(cases.len()),
        );
        let mut waiting_since = None;
        while cases.len() > stragglers {
            advance(reductions, |batch| {
                let batch: Vec<_> = batch
                    .iter()
                    .map(|&(owner, draft)| (&cases[owner].1, draft))
                    .collect();
                tracing::debug!(candidates = batch.len(), "reduction round");
                interestingness::holds(self.pipeline, &batch)
            })?;
            for index in (0..cases.len()).rev() {
                if self.repeats_a_finding(&cases[index].0, &reductions[index])? {
                    cases.remove(index);
                    reductions.remove(index);
                    bar.inc(1);
                }
            }
            while let Some(done) = reductions.iter().position(Reduction::is_done) {
                let (task, reduction) = (cases.remove(done).0, reductions.remove(done));
                let (steps, panic) = (reduction.steps, reduction.panic);
                if let Some((panic, last)) = panic.zip(steps.last()) {
                    let message = panics::save(&self.workspace, &task.program(last), &panic);
                    bar.suspend(|| say(message));
                }
                finished.push((task, steps));
                waiting_since.get_or_insert_with(Instant::now);
                bar.inc(1);
            }
            if finished.len() >= FILED_TOGETHER
                || cases.len() <= stragglers
                || waiting_since.is_some_and(|it| it.elapsed() >= longest_wait)
            {
                bar.suspend(|| self.confirm(finished, filed))?;
                finished.clear();
                waiting_since = None;
            }
        }
        Ok(())
    }

    /// Whether the reduction has come far enough to be counted towards a finding, which it then is.
    /// Seeds and what the user asked for are always reduced in full.
    fn repeats_a_finding(&self, task: &Task, reduction: &Reduction) -> Result<bool> {
        let may_stop = !task.is_requested && !task.provenance.is_chosen();
        let Some(draft) = reduction.steps.last().filter(|_| may_stop) else {
            return Ok(false);
        };
        let signature = signature::of_draft(task.signature.symptom.clone(), draft);
        let is_known = self.backlog().recognise(task, &signature)?;
        if is_known {
            tracing::debug!(%signature, "recognised");
        }
        Ok(is_known)
    }

    /// The reduced leads that have turned out to be provable since the last call.
    pub fn take_proved(&mut self) -> Vec<ProgramResult> {
        std::mem::take(&mut self.proved)
    }

    /// Checks and judges `programs` as `eval` does, but with each site in its place. The answers
    /// are good enough to start a reduction from, and not to be stored.
    pub(super) fn evaluate(
        &self,
        programs: Vec<Program>,
    ) -> Result<(Vec<Checked>, Vec<ProgramResult>)> {
        if programs.is_empty() {
            return Ok(Default::default());
        }
        let checked = (self.pipeline.with_checkers(CheckerSet::for_search)).check(programs)?;
        let results = self.pipeline.judge_for_report(&checked)?;
        Ok((checked, results))
    }
}

/// A candidate that crashes makes its checker start again, and one that hangs uses up a time limit.
/// So those faults get far fewer candidates.
pub(super) fn budget(task: &Task) -> Budget {
    let (width, successes) = match task.target.fault {
        FaultKind::Crash if task.is_slow_failure() => (4, 40),
        FaultKind::Crash => (6, 60),
        FaultKind::Timeout => (2, 16),
        FaultKind::FalsePositive | FaultKind::FalseNegative | FaultKind::Unstable => (40, 1000),
    };
    Budget { width, successes }
}

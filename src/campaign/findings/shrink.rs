//! Takes suspects through the reducer, and files each as it comes out.

use std::collections::HashSet;

use anyhow::Result;

use super::suspect::{Suspect, distinct_suspects};
use super::trial::{self, Trial};
use super::{Filed, Findings};
use crate::campaign::pipeline::Depth;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::finding::Fault;
use crate::model::program::Program;
use crate::report::progress;
use crate::report::terminal::count;
use crate::triage::Draft;
use crate::triage::reducer::{self, Effort, Reduction};

/// Finished reductions are filed once there are this many, or a third of the batch, so that a deadline wastes few.
const FILED_TOGETHER: usize = 16;
/// One in this many of a batch may wait for the next.
const STRAGGLER_SHARE: usize = 3;

/// Reductions under way. The two lists are in step.
#[derive(Default)]
pub struct Unfinished {
    cases: Vec<(Suspect, Trial)>,
    reductions: Vec<Reduction>,
}

impl Unfinished {
    pub fn groups(&self) -> HashSet<String> {
        self.cases.iter().map(|case| case.0.group()).collect()
    }
}

impl Findings<'_> {
    /// Reduces up to `limit` more groups side by side. Adds to `filed` as it goes, so that an
    /// interruption keeps what was finished; the rest stays queued.
    ///
    /// A round costs the checkers' starts however few take part. So if `another_follows`, the
    /// slowest wait for that batch.
    pub fn reduce_queued(
        &mut self,
        limit: usize,
        another_follows: bool,
        filed: &mut Vec<Filed>,
    ) -> Result<()> {
        let suspects = self.next_suspects(limit)?;
        // The checkers may have changed while a program waited.
        let (_, results) =
            self.evaluate(suspects.iter().map(|it| it.program(&it.start())).collect())?;
        let is_more_queued = self.queued() > self.unfinished.cases.len() + suspects.len();
        let stragglers = if another_follows && is_more_queued {
            suspects.len() / STRAGGLER_SHARE
        } else {
            0
        };
        self.begin(suspects.into_iter().zip(&results).collect())?;
        self.reduce_until(stragglers, filed)
    }

    /// Reduces every fault of the checkers that `is_wanted` picks, known or not.
    pub fn reduce(
        &mut self,
        programs: &[ProgramResult],
        is_wanted: impl Fn(&ProgramResult, &str) -> bool,
        filed: &mut Vec<Filed>,
    ) -> Result<()> {
        let ids = self.pipeline.checker_set.ids();
        let mut work = Vec::new();
        for program in programs {
            let mut suspects = distinct_suspects(program, &ids);
            suspects.retain(|suspect| is_wanted(program, &suspect.checker));
            work.extend(suspects.into_iter().map(|suspect| (suspect, program)));
        }
        self.begin(work)?;
        self.reduce_until(0, filed)
    }

    fn begin(&mut self, work: Vec<(Suspect, &ProgramResult)>) -> Result<()> {
        let ids = self.pipeline.checker_set.ids();
        for (mut suspect, result) in work {
            let same = ids.iter().position(|id| id.name == suspect.checker);
            let accused = same.or(self.newest(suspect.tool));
            let proof = accused.and_then(|it| {
                suspect
                    .target
                    .find(result, &ids[it].name, suspect.start().line)
            });
            let (Some(accused), Some(proof)) = (accused, proof) else {
                match suspect.progress {
                    Some(_) => self.set_progress(&suspect.group(), None)?,
                    None => self.dequeue(&suspect.group())?,
                }
                continue;
            };
            suspect.checker.clone_from(&ids[accused].name);
            let trial = Trial::new(&proof, accused, &ids);
            let reduction = Reduction::new(proof.draft(), trial.stray_errors, effort(&suspect));
            self.unfinished.reductions.push(reduction);
            self.unfinished.cases.push((suspect, trial));
        }
        Ok(())
    }

    /// Stops when no more than `stragglers` are unfinished.
    fn reduce_until(&mut self, stragglers: usize, filed: &mut Vec<Filed>) -> Result<()> {
        let mut unfinished = std::mem::take(&mut self.unfinished);
        let mut finished = Vec::new();
        let ending = self.run_rounds(&mut unfinished, stragglers, &mut finished, filed);
        let under_way = (unfinished.cases.iter().zip(&unfinished.reductions))
            .map(|(case, reduction)| (&case.0, &reduction.steps));
        for (suspect, steps) in under_way.chain(finished.iter().map(|it| (&it.0, &it.1))) {
            // Failing to save only costs the next run some time, and would hide why this one ended.
            let _ = self.set_progress(&suspect.group(), steps.last().cloned());
        }
        self.unfinished = unfinished;
        ending
    }

    /// Leaves in its arguments whatever has not been filed.
    fn run_rounds(
        &mut self,
        Unfinished { cases, reductions }: &mut Unfinished,
        stragglers: usize,
        finished: &mut Vec<(Suspect, Vec<Draft>)>,
        filed: &mut Vec<Filed>,
    ) -> Result<()> {
        let bar = progress::bar(
            &format!("Reducing {}", count(cases.len(), "program")),
            cases.len() - stragglers.min(cases.len()),
        );
        let together = FILED_TOGETHER.min(cases.len().div_ceil(3));
        while cases.len() > stragglers {
            reducer::advance(reductions, |batch| {
                let batch: Vec<_> = batch
                    .iter()
                    .map(|&(owner, draft)| (&cases[owner].1, draft))
                    .collect();
                trial::holds(self.pipeline, &batch)
            })?;
            while let Some(done) = reductions.iter().position(Reduction::is_done) {
                finished.push((cases.remove(done).0, reductions.remove(done).steps));
                bar.inc(1);
            }
            if finished.len() >= together || cases.len() <= stragglers {
                bar.suspend(|| self.confirm(finished, filed))?;
                finished.clear();
            }
        }
        Ok(())
    }

    /// As `eval` does it.
    pub(super) fn evaluate(
        &self,
        programs: Vec<Program>,
    ) -> Result<(Vec<Checked>, Vec<ProgramResult>)> {
        if programs.is_empty() {
            return Ok(Default::default());
        }
        let checked = self.pipeline.check(programs)?;
        let results = self.pipeline.judge(&checked, Depth::Evaluate)?;
        Ok((checked, results))
    }
}

/// Each candidate that crashes costs its batch a new start, and each that hangs a time limit.
fn effort(suspect: &Suspect) -> Effort {
    let (width, successes) = match suspect.target.fault {
        Fault::Crash if suspect.is_slow_failure() => (4, 40),
        Fault::Crash => (6, 60),
        Fault::Timeout => (2, 16),
        Fault::FalsePositive | Fault::FalseNegative => (40, 1000),
    };
    Effort { width, successes }
}

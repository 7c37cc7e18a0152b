//! Runs the reducer's passes on one file of each job, with all the jobs' candidates in one batch.
//!
//! At first only the reporter and the quick checkers watch. The slow ones seldom change their answer,
//! so they see only the result. If they object, the job goes back to a step that they accept, and on
//! from there with all of them watching.

use anyhow::Result;

use super::tester::Rigour;
use super::{Job, Shrinker};
use crate::triage::Draft;
use crate::triage::difference::Likeness;
use crate::triage::excerpt::Excerpt;
use crate::triage::reduce::{Budget, Interest, Reduction, advance};

/// The reducer stops after a fixed number of rounds, so a long file may need it several times.
const MOST_REDUCTIONS: usize = 4;
/// A result of more lines than this is reduced once more, if the last time helped.
const LONG: usize = 15;
/// How many earlier steps are tried if the slow checkers object to the last.
const FALLBACKS: usize = 8;

impl Shrinker<'_> {
    /// Shrinks the supporting `file` of each job, or else the one that holds its site.
    pub(super) fn reduce_file(&self, jobs: &mut [&mut Job], file: Option<&str>) -> Result<()> {
        let mut left: Vec<&mut Job> = jobs.iter_mut().map(|job| &mut **job).collect();
        for rigour in [Rigour::Quick, Rigour::AllCheckers] {
            let mut steps: Vec<Vec<Draft>> = left
                .iter()
                .map(|it| vec![draft_of(&it.best, file)])
                .collect();
            let mut going: Vec<_> = left
                .iter_mut()
                .map(|job| &mut **job)
                .zip(&mut steps)
                .collect();
            for _ in 0..MOST_REDUCTIONS {
                let before: Vec<usize> = going
                    .iter()
                    .map(|(_, steps)| lines_of_last(steps))
                    .collect();
                self.reduce_once(&mut going, file, rigour)?;
                let mut before = before.into_iter();
                going.retain(|(_, steps)| {
                    (LONG + 1..before.next().unwrap_or(0)).contains(&lines_of_last(steps))
                });
            }
            let mut is_settled = self.settle(&mut left, &steps, file)?.into_iter();
            left.retain(|_| is_settled.next() == Some(false));
        }
        Ok(())
    }

    /// Adds to each job's steps.
    fn reduce_once(
        &self,
        jobs: &mut [(&mut Job, &mut Vec<Draft>)],
        file: Option<&str>,
        rigour: Rigour,
    ) -> Result<()> {
        let starts: Vec<_> = jobs.iter().map(|(job, _)| (&job.goal, &job.best)).collect();
        let held = self.tester.test(&starts, rigour, Likeness::Shrunk)?;
        let held = jobs.iter_mut().zip(held).filter_map(|(job, held)| {
            let start = draft_of(&job.0.best, file);
            Some((
                Reduction::new(start, held?.stray_errors, budget(job.0)),
                job,
            ))
        });
        let (mut reductions, mut owners): (Vec<Reduction>, Vec<_>) = held.unzip();
        while !reductions.iter().all(Reduction::is_done) {
            advance(&mut reductions, |batch| {
                let edited = batch
                    .iter()
                    .map(|&(owner, draft)| owners[owner].0.best.edited(file, draft));
                let edited: Vec<Excerpt> = edited.collect();
                let goals = batch.iter().map(|&(owner, _)| &owners[owner].0.goal);
                let held = self.tester.test(
                    &goals.zip(&edited).collect::<Vec<_>>(),
                    rigour,
                    Likeness::Shrunk,
                )?;
                tracing::debug!(
                    candidates = batch.len(),
                    kept = held.iter().flatten().count(),
                    "shrinking round"
                );
                let interest = held.into_iter().map(|held| match held {
                    Some(held) => Interest::Interesting {
                        stray_errors: held.stray_errors,
                    },
                    None => Interest::Uninteresting,
                });
                Ok(interest.collect())
            })?;
            for (reduction, (job, steps)) in reductions.iter().zip(&mut owners) {
                if let Some(last) = reduction
                    .steps
                    .last()
                    .filter(|it| Some(*it) != steps.last())
                {
                    job.best = job.best.edited(file, last);
                    steps.push(last.clone());
                }
            }
        }
        Ok(())
    }

    /// Moves each job back to the latest step that all the checkers accept. True for a job that
    /// needs nothing more: it stays at its last step, and no slow checker has errors elsewhere in it.
    fn settle(
        &self,
        jobs: &mut [&mut Job],
        steps: &[Vec<Draft>],
        file: Option<&str>,
    ) -> Result<Vec<bool>> {
        let lasts: Vec<_> = jobs.iter().map(|job| (&job.goal, &job.best)).collect();
        let by_all = self.tester.test(&lasts, Rigour::Final, Likeness::Shrunk)?;
        let by_quick = self.tester.test(&lasts, Rigour::Quick, Likeness::Shrunk)?;
        let mut fallbacks = Vec::new();
        for ((job, steps), held) in jobs.iter_mut().zip(steps).zip(&by_all) {
            let earlier = &steps[..steps.len() - 1];
            let mut own = Vec::new();
            if held.is_none() {
                let spread = earlier
                    .iter()
                    .step_by(earlier.len().div_ceil(FALLBACKS).max(1));
                own.extend(spread.skip(1).rev().map(|it| job.best.edited(file, it)));
                job.best = job.best.edited(file, &steps[0]);
            }
            fallbacks.push(own);
        }
        self.take_first(jobs, fallbacks, Likeness::Shrunk)?;
        let pairs = by_all.into_iter().zip(by_quick);
        Ok(pairs
            .map(|(all, quick)| {
                all.zip(quick)
                    .is_some_and(|(all, quick)| all.stray_errors <= quick.stray_errors)
            })
            .collect())
    }
}

fn draft_of(excerpt: &Excerpt, file: Option<&str>) -> Draft {
    match file.and_then(|file| excerpt.support.get(file)) {
        Some(text) => Draft {
            text: text.to_owned(),
            line: None,
        },
        None => excerpt.draft.clone(),
    }
}

fn lines_of_last(steps: &[Draft]) -> usize {
    steps.last().map_or(0, |draft| draft.text.lines().count())
}

/// Each candidate that crashes or hangs costs a run of its own, and so does one with supporting files.
fn budget(job: &Job) -> Budget {
    let shares_runs = job.best.path.is_none() || job.goal.can_be_numbered;
    let (width, successes) = match (job.goal.difference.is_failure(), shares_runs) {
        (true, _) => (4, 60),
        (false, false) => (6, 100),
        (false, true) => (40, 1000),
    };
    Budget { width, successes }
}

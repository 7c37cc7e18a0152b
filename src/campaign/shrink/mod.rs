//! Reduces a difference between checkers, proved or not, from a project or a program to one small file.
//!
//! | Step | Does |
//! |---|---|
//! | `flatten` | Copies what the statement needs, from all modules, into one file |
//! | `modules` | Where no such file shows the difference, shrinks the modules one by one |
//! | `lockstep` | Runs the reducer's passes on one file of each job |
//!
//! `tester` runs the checkers for all of them. `filing` then judges and stores the results.

pub mod filing;
mod flatten;
mod lockstep;
mod modules;
pub mod saved;
mod tester;

use anyhow::Result;

use super::pipeline::Pipeline;
use crate::model::environment::Environment;
use crate::model::program::{Program, Provenance};
use crate::model::project::{Origin, Project};
use crate::model::seed::PROJECT;
use crate::report::progress;
use crate::report::terminal::count;
use crate::triage::difference::{Difference, Likeness};
use crate::triage::excerpt::Excerpt;
use crate::triage::target::Target;
use tester::{Rigour, Tester};

pub struct Job {
    pub goal: Goal,
    /// The smallest form so far. It is kept up to date, so that an interruption loses nothing.
    pub best: Excerpt,
    pub provenance: Provenance,
}

/// What every smaller form must still show.
#[derive(Clone)]
pub struct Goal {
    pub difference: Difference,
    /// A checker, and a fault of it that must stay proved.
    pub proof: Option<(String, Target)>,
    /// Renaming its top-level modules keeps the difference, so its candidates can share a run.
    can_be_numbered: bool,
}

pub struct Shrinker<'a> {
    tester: Tester<'a>,
    /// The user chose the version, so it stays even where the difference does not need it.
    keeps_version: bool,
}

impl Job {
    pub fn new(difference: Difference, best: Excerpt, provenance: Provenance) -> Self {
        let goal = Goal {
            difference,
            proof: None,
            can_be_numbered: false,
        };
        Self {
            goal,
            best,
            provenance,
        }
    }

    /// `file` is a path from the import root, and `line` is `None` for a crash or a hang.
    pub fn in_project(
        project: &Project,
        file: &str,
        line: Option<u32>,
        difference: Difference,
    ) -> Self {
        let provenance = Provenance {
            generator: PROJECT.to_owned(),
            origin: Some(project.origin(file, line)),
            ..Provenance::default()
        };
        Self::new(
            difference,
            Excerpt::of_project(project, file, line),
            provenance,
        )
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.provenance.origin.as_ref()
    }

    pub fn program(&self) -> Program {
        self.best.program(self.provenance.clone())
    }
}

impl<'a> Shrinker<'a> {
    pub fn new(pipeline: &'a Pipeline) -> Self {
        Self {
            tester: Tester::new(pipeline),
            keeps_version: pipeline.target_version.is_some(),
        }
    }

    /// Makes each job's `best` as small as it can. One that no edit can shrink stays as it is.
    pub fn shrink(&self, jobs: &mut [Job]) -> Result<()> {
        let _spinner = progress::spinner(&format!("Reducing {}", count(jobs.len(), "difference")));
        self.flatten(jobs)?;
        for job in jobs.iter_mut().filter(|job| !job.best.is_one_file()) {
            self.shrink_modules(job)?;
        }
        self.shrink_files(jobs)
    }

    /// Shrinks only the jobs that are one file already.
    pub fn shrink_files(&self, jobs: &mut [Job]) -> Result<()> {
        let mut single: Vec<&mut Job> =
            jobs.iter_mut().filter(|it| it.best.is_one_file()).collect();
        self.simplify_environments(&mut single)?;
        self.reduce_file(&mut single, None)?;
        self.simplify_environments(&mut single)
    }

    /// Whether each job's `best` shows its difference on this run of the checkers. With
    /// `on_all_checkers` false, only the reporter and its other build run.
    pub fn holds(&self, jobs: &[&Job], on_all_checkers: bool) -> Result<Vec<bool>> {
        let rigour = if on_all_checkers {
            Rigour::Final
        } else {
            Rigour::Reporter
        };
        let candidates: Vec<_> = jobs.iter().map(|job| (&job.goal, &job.best)).collect();
        let held = self.tester.test(&candidates, rigour, Likeness::Shrunk)?;
        Ok(held.iter().map(Option::is_some).collect())
    }

    /// The oracle and the run speak only of a program in the default environment.
    fn simplify_environments(&self, jobs: &mut [&mut Job]) -> Result<()> {
        let simpler = |job: &&mut Job| {
            let version_only = Environment {
                target_version: job.best.environment.target_version,
                ..Environment::default()
            };
            let plain = (!self.keeps_version).then(Environment::default);
            let mut environments: Vec<Environment> =
                plain.into_iter().chain([version_only]).collect();
            environments.dedup();
            environments.retain(|it| *it != job.best.environment);
            let within = |environment| Excerpt {
                environment,
                ..job.best.clone()
            };
            environments.into_iter().map(within).collect()
        };
        let candidates = jobs.iter().map(simpler).collect();
        self.take_first(jobs, candidates, Likeness::Shrunk)
            .map(drop)
    }

    /// Gives each job the first of its candidates that shows its difference on all the checkers, and
    /// says whether there was one. The slow checkers see only one candidate of a job at a time.
    fn take_first(
        &self,
        jobs: &mut [&mut Job],
        mut candidates: Vec<Vec<Excerpt>>,
        likeness: Likeness,
    ) -> Result<Vec<bool>> {
        let all = jobs.iter().zip(&candidates);
        let all = all.flat_map(|(job, own)| own.iter().map(|excerpt| (&job.goal, excerpt)));
        let held = self
            .tester
            .test(&all.collect::<Vec<_>>(), Rigour::Quick, likeness)?;
        let mut held = held.into_iter();
        for own in &mut candidates {
            own.retain(|_| held.next().flatten().is_some());
        }
        let mut has_moved = vec![false; jobs.len()];
        loop {
            let firsts = candidates
                .iter_mut()
                .enumerate()
                .filter(|(_, own)| !own.is_empty());
            let firsts: Vec<(usize, Excerpt)> =
                firsts.map(|(job, own)| (job, own.remove(0))).collect();
            if firsts.is_empty() {
                return Ok(has_moved);
            }
            let batch: Vec<_> = firsts
                .iter()
                .map(|(job, it)| (&jobs[*job].goal, it))
                .collect();
            let held = self.tester.test(&batch, Rigour::AllCheckers, likeness)?;
            for ((job, excerpt), held) in firsts.into_iter().zip(held) {
                if let Some(held) = held {
                    jobs[job].goal.difference.tolerate(held.allowed);
                    (jobs[job].best, has_moved[job]) = (excerpt, true);
                    candidates[job].clear();
                }
            }
        }
    }
}

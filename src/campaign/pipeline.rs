//! The checkers, the worker and the judge, set up once and used for every batch.

use std::collections::HashSet;

use anyhow::Result;

use super::changes;
use super::sampler::original_of;
use crate::checkers::CheckerSet;
use crate::judge::Judge;
use crate::model::evaluation::{Checked, ProgramResult, Results, Skipped};
use crate::model::program::Program;
use crate::python::Workers;
use crate::report::progress;
use crate::report::terminal::count;
use crate::store::inputs::Inputs;
use crate::syntax::Module;
use crate::toolchain::python;

pub struct Pipeline {
    pub checker_set: CheckerSet,
    pub workers: Workers,
    pub judge: Judge,
    pub jobs: usize,
}

/// How far to take a program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Compare,
    Evaluate,
}

impl Pipeline {
    pub fn empty_results(&self) -> Results {
        Results::new(&self.checker_set.ids(), python::VERSION)
    }

    /// Sets aside, with the cause, the programs that no checker can be judged on.
    pub fn admit(&self, programs: Vec<Program>) -> Result<Inputs> {
        let mut admitted = Inputs::default();
        let mut refuse = |path, reason| admitted.skipped.push(Skipped { path, reason });
        let mut parsed = Vec::new();
        for program in programs {
            match Module::parse(&program.text) {
                Ok(_) => parsed.push(program),
                Err(error) => refuse(program.path, format!("{error:#}")),
            }
        }
        let texts: Vec<&str> = parsed.iter().map(|program| program.text.as_str()).collect();
        let compiled = self.workers.compile(&texts)?;
        for (program, compiled) in parsed.into_iter().zip(compiled) {
            if let Some(error) = compiled.error {
                refuse(program.path, format!("does not compile: {error}"));
            } else if compiled.missing_imports.is_empty() {
                admitted.programs.push(program);
            } else {
                let reason = format!(
                    "imports {}, which is not installed; a program must be one file that uses \
                     only the standard library and typing_extensions",
                    compiled.missing_imports.join(", ")
                );
                refuse(program.path, reason);
            }
        }
        Ok(admitted)
    }

    pub fn check(&self, programs: Vec<Program>) -> Result<Vec<Checked>> {
        let label = format!("Checking {}", count(programs.len(), "program"));
        let bar = progress::bar(&label, programs.len() * self.checker_set.ids().len());
        let batch: Vec<&Program> = programs.iter().collect();
        let outcomes = self
            .checker_set
            .check(&batch, &|done| bar.inc(done as u64))?;
        let pairs = programs.into_iter().zip(outcomes);
        Ok(pairs
            .map(|(program, outcomes)| Checked { program, outcomes })
            .collect())
    }

    pub fn judge(&self, batch: &[Checked], depth: Depth) -> Result<Vec<ProgramResult>> {
        let checkers = self.checker_set.ids();
        if depth == Depth::Compare {
            return self.judge.compare(&checkers, batch);
        }
        let _spinner = progress::spinner(&format!("Judging {}", count(batch.len(), "program")));
        self.judge.evaluate(&self.workers, &checkers, batch)
    }

    /// Checks `programs`, and gives results for those that diverge.
    pub fn divergences(&self, programs: Vec<Program>, depth: Depth) -> Result<Vec<ProgramResult>> {
        self.judge_divergent(&self.worth_judging(self.check(programs)?)?, depth)
    }

    /// Drops the programs on which the checkers plainly agree.
    pub fn worth_judging(&self, mut batch: Vec<Checked>) -> Result<Vec<Checked>> {
        let results = Results {
            programs: self.judge(&batch, Depth::Compare)?,
            ..self.empty_results()
        };
        let compared = changes::of(&results).unwrap_or(results).programs;
        let worth: HashSet<String> = (batch.iter().zip(compared))
            .filter(|(_, result)| result.is_worth_evaluating())
            .flat_map(|(checked, result)| {
                [
                    Some(result.id),
                    original_of(&checked.program).map(str::to_owned),
                ]
            })
            .flatten()
            .collect();
        batch.retain(|checked| worth.contains(&checked.program.id));
        Ok(batch)
    }

    pub fn judge_divergent(&self, batch: &[Checked], depth: Depth) -> Result<Vec<ProgramResult>> {
        let mut results = self.judge(batch, depth)?;
        results.retain(|result| result.divergent);
        Ok(results)
    }

    /// Adds to `results` as it goes, so that an interruption keeps what was finished.
    pub fn examine(&self, programs: &[Program], depth: Depth, results: &mut Results) -> Result<()> {
        // Larger batches would save little, and an interruption would lose more.
        const CHECKED_TOGETHER: usize = 1000;
        const JUDGED_TOGETHER: usize = 100;
        for batch in programs.chunks(CHECKED_TOGETHER) {
            for checked in self.check(batch.to_vec())?.chunks(JUDGED_TOGETHER) {
                results.programs.extend(self.judge(checked, depth)?);
            }
        }
        Ok(())
    }
}

//! The checkers, the worker and the judge, set up once and used for every batch.

use std::collections::HashSet;
use std::fmt;

use anyhow::Result;

use super::build_diff;
use super::sampler::original_of;
use crate::checkers::CheckerSet;
use crate::judge::{Judge, Lab, Purpose};
use crate::model::evaluation::{Checked, ProgramResult, Results, Skipped};
use crate::model::program::Program;
use crate::process::check_stop;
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
    /// Only set the checkers' answers side by side.
    Compare,
    /// Also gather evidence and give verdicts.
    Evaluate,
}

/// Why no checker can be judged on a program.
pub enum Unusable {
    DoesNotParse(anyhow::Error),
    /// It parses, but `CPython` refuses it with this message, as for `break` outside a loop.
    DoesNotCompile(String),
    MissingImports(Vec<String>),
    /// Its interpreter or an import path is broken, or is not one that the user trusts.
    Environment(anyhow::Error),
}

type UnusableFile = (String, Unusable);

/// Completes a sentence that starts with "it".
impl fmt::Display for Unusable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DoesNotParse(error) | Self::Environment(error) => write!(formatter, "{error:#}"),
            Self::DoesNotCompile(error) => write!(formatter, "does not compile: {error}"),
            Self::MissingImports(modules) => write!(
                formatter,
                "imports {}, which is not installed; a program must be one file that uses only \
                 the standard library and typing_extensions",
                modules.join(", ")
            ),
        }
    }
}

impl Pipeline {
    pub fn empty_results(&self) -> Results {
        Results::new(&self.checker_set.ids(), python::VERSION)
    }

    /// Splits off, with the reason, the programs on which no checker can be judged.
    pub fn admit(&self, programs: Vec<Program>) -> Result<Inputs> {
        let (programs, unusable) = self.compile(programs)?;
        let skipped = unusable.into_iter().map(|(path, problem)| Skipped {
            path,
            reason: problem.to_string(),
        });
        let skipped = skipped.collect();
        Ok(Inputs { programs, skipped })
    }

    /// The programs that `CPython` can compile and import, and the path and problem of each other.
    pub fn compile(&self, programs: Vec<Program>) -> Result<(Vec<Program>, Vec<UnusableFile>)> {
        let (mut parsed, mut usable, mut unusable) = (Vec::new(), Vec::new(), Vec::new());
        for program in programs {
            check_stop()?;
            if let Err(error) = self.checker_set.ensure_usable(&program.environment) {
                unusable.push((program.path, Unusable::Environment(error)));
                continue;
            }
            match Module::parse(&program.text) {
                Ok(_) => parsed.push(program),
                Err(error) => unusable.push((program.path, Unusable::DoesNotParse(error))),
            }
        }
        let texts: Vec<&str> = parsed.iter().map(|program| program.text.as_str()).collect();
        let compiled = self.workers.compile(&texts)?;
        for (program, mut compiled) in parsed.into_iter().zip(compiled) {
            (compiled.missing_imports).retain(|module| !program.may_provide(module));
            if let Some(error) = compiled.error {
                unusable.push((program.path, Unusable::DoesNotCompile(error)));
            } else if compiled.missing_imports.is_empty() {
                usable.push(program);
            } else {
                let problem = Unusable::MissingImports(compiled.missing_imports);
                unusable.push((program.path, problem));
            }
        }
        Ok((usable, unusable))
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
        let mut results = self.weigh(batch, depth)?;
        self.experiment(&mut results, depth, Purpose::Search)?;
        Ok(results)
    }

    /// Judges reduced programs, each of which must show its fault as it stands.
    pub fn judge_for_report(&self, batch: &[Checked]) -> Result<Vec<ProgramResult>> {
        let mut results = self.weigh(batch, Depth::Evaluate)?;
        self.experiment(&mut results, Depth::Evaluate, Purpose::Report)?;
        Ok(results)
    }

    fn experiment(
        &self,
        results: &mut [ProgramResult],
        depth: Depth,
        purpose: Purpose,
    ) -> Result<()> {
        if depth == Depth::Compare {
            return Ok(());
        }
        let _spinner = progress::spinner("Trying slices and rewrites of the disputed sites");
        (self.judge).experiment(&self.workers, Lab::new(&self.checker_set), results, purpose)
    }

    /// All of judging that starts no checker.
    fn weigh(&self, batch: &[Checked], depth: Depth) -> Result<Vec<ProgramResult>> {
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

    /// Drops the programs on which the checkers agree, but keeps the original of each rewrite that
    /// stays, since the judge compares the two.
    pub fn worth_judging(&self, mut batch: Vec<Checked>) -> Result<Vec<Checked>> {
        let results = Results {
            programs: self.judge(&batch, Depth::Compare)?,
            ..self.empty_results()
        };
        let compared = build_diff::differences(&results)
            .unwrap_or(results)
            .programs;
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
            let first = results.programs.len();
            for checked in self.check(batch.to_vec())?.chunks(JUDGED_TOGETHER) {
                results.programs.extend(self.weigh(checked, depth)?);
            }
            self.experiment(&mut results.programs[first..], depth, Purpose::Search)?;
        }
        Ok(())
    }
}

//! The checkers, the worker and the judge, set up once and used for every batch.

use std::collections::{HashMap, HashSet};
use std::fmt;

use anyhow::{Result, ensure};

use super::sampler::original_of;
use super::{build_diff, references};
use crate::checkers::CheckerSet;
use crate::judge::{Judge, Lab, Purpose};
use crate::model::diagnostic::CheckerId;
use crate::model::environment::PythonVersion;
use crate::model::evaluation::{Checked, ProgramResult, Results, Skipped};
use crate::model::program::Program;
use crate::process::check_stop;
use crate::python::Workers;
use crate::report::progress;
use crate::report::terminal::{count, say};
use crate::store::inputs::Inputs;
use crate::syntax::Module;
use crate::syntax::imports::is_library_module;
use crate::toolchain::python;

/// Clones share their workers and servers.
#[derive(Clone)]
pub struct Pipeline {
    pub checker_set: CheckerSet,
    pub workers: Workers,
    pub judge: Judge,
    pub jobs: usize,
    /// The version that new programs are checked for, if that is not the embedded Python's.
    pub target_version: Option<PythonVersion>,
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
                "imports {}, which is not installed; pass --python with an environment that has it",
                modules.join(", ")
            ),
        }
    }
}

impl Pipeline {
    /// The same pipeline with its checkers changed, as by `CheckerSet::with_servers`.
    pub fn with_checkers(&self, change: impl FnOnce(CheckerSet) -> CheckerSet) -> Self {
        Self {
            checker_set: change(self.checker_set.clone()),
            ..self.clone()
        }
    }

    /// The same pipeline, keeping at most `jobs` cores busy.
    pub fn with_jobs(&self, jobs: usize) -> Self {
        Self {
            checker_set: self.checker_set.clone().with_jobs(jobs),
            workers: self.workers.clone().with_jobs(jobs),
            judge: self.judge.clone().with_jobs(jobs),
            jobs,
            ..self.clone()
        }
    }

    pub fn empty_results(&self) -> Results {
        Results::new(&self.checker_set.ids(), &python::shown(self.target_version))
    }

    /// Leaves out, and names, each checker that cannot target `version`.
    pub fn keep_checkers_for(&mut self, version: PythonVersion) -> Result<()> {
        if version == python::embedded_version() {
            return Ok(());
        }
        let (able, ids) = (
            self.checker_set.able_to_target(version)?,
            self.checker_set.ids(),
        );
        let (kept, unable): (Vec<usize>, Vec<usize>) = (0..ids.len()).partition(|&it| able[it]);
        ensure!(
            !kept.is_empty(),
            "no selected checker can target Python {version}; choose another --python-version, or another release in --checkers"
        );
        for CheckerId {
            name,
            version: release,
            ..
        } in unable.into_iter().map(|it| &ids[it])
        {
            say(format_args!(
                "Going without {name} {release}, which cannot target Python {version}."
            ));
        }
        self.checker_set = self.checker_set.subset(&kept);
        Ok(())
    }

    /// Splits off, with the reason, the programs on which no checker can be judged. The others get
    /// `target_version`, unless they have their own.
    pub fn admit(&self, programs: Vec<Program>) -> Result<Inputs> {
        self.admit_stored(self.targeted(programs))
    }

    /// The same for stored programs, which stay with the version that they were found under.
    pub fn admit_stored(&self, programs: Vec<Program>) -> Result<Inputs> {
        let (programs, unusable) = self.split_usable(programs)?;
        let skipped = unusable.into_iter().map(|(path, problem)| Skipped {
            path,
            reason: problem.to_string(),
        });
        let skipped = skipped.collect();
        Ok(Inputs { programs, skipped })
    }

    /// The programs that `CPython` can compile and import, and the path and problem of each other.
    pub fn compile(&self, programs: Vec<Program>) -> Result<(Vec<Program>, Vec<UnusableFile>)> {
        self.split_usable(self.targeted(programs))
    }

    fn targeted(&self, mut programs: Vec<Program>) -> Vec<Program> {
        let Some(version) = self.target_version else {
            return programs;
        };
        let mut new_ids = HashMap::new();
        for program in &mut programs {
            let mut environment = program.environment.clone();
            environment.target_version.get_or_insert(version);
            let targeted = program.clone().within(program.support.clone(), environment);
            new_ids.insert(program.id.clone(), targeted.id.clone());
            *program = targeted;
        }
        for parent in programs
            .iter_mut()
            .filter_map(|it| it.provenance.parent.as_mut())
        {
            if let Some(new) = new_ids.get(parent) {
                parent.clone_from(new);
            }
        }
        programs
    }

    fn split_usable(&self, programs: Vec<Program>) -> Result<(Vec<Program>, Vec<UnusableFile>)> {
        let (mut parsed, mut usable, mut unusable) = (Vec::new(), Vec::new(), Vec::new());
        for program in programs {
            check_stop()?;
            if let Err(error) = self.checker_set.ensure_usable(&program.environment) {
                unusable.push((program.path, Unusable::Environment(error)));
                continue;
            }
            let target = program.environment.target_version;
            let fits = |module: Module| target.map_or(Ok(()), |it| module.ensure_syntax_of(it));
            match Module::parse(&program.text).and_then(fits) {
                Ok(()) => parsed.push(program),
                Err(error) => unusable.push((program.path, Unusable::DoesNotParse(error))),
            }
        }
        let texts: Vec<&str> = parsed.iter().map(|program| program.text.as_str()).collect();
        let compiled = self.workers.compile(&texts)?;
        for (program, mut compiled) in parsed.into_iter().zip(compiled) {
            let target = program.environment.target_version;
            (compiled.missing_imports).retain(|module| {
                !(program.may_provide(module) || target.is_some() && is_library_module(module))
            });
            if let Some(error) = compiled.error {
                let embedded = python::embedded_version();
                match Module::parse(&program.text)?.ensure_syntax_of(embedded) {
                    // It has the syntax of its own target, which the embedded Python cannot read.
                    Err(_) if target.is_some() => usable.push(program),
                    Err(too_new) => unusable.push((program.path, Unusable::DoesNotParse(too_new))),
                    Ok(()) => unusable.push((program.path, Unusable::DoesNotCompile(error))),
                }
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

    /// Gives results for those that diverge, leaving out what concerns only the references.
    pub fn judge_divergent(&self, batch: &[Checked], depth: Depth) -> Result<Vec<ProgramResult>> {
        let mut results = self.judge(batch, depth)?;
        results.retain(|result| result.divergent);
        references::leave_out(&self.checker_set.references(), &mut results);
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

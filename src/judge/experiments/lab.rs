//! Runs the checkers on the programs that experiments need, each once and in as few starts as it can.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use crate::checkers::CheckerSet;
use crate::judge::Judge;
use crate::model::diagnostic::CheckerId;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::program::{Program, Provenance};
use crate::process::parallel_map;

/// The checkers that experiments may run.
pub struct Lab {
    checker_set: CheckerSet,
    pub(super) ids: Vec<CheckerId>,
    /// By the checker's index and the program's id.
    answers: HashMap<(usize, String), ProgramResult>,
}

impl Lab {
    pub fn new(checker_set: &CheckerSet) -> Self {
        Self {
            ids: checker_set.ids(),
            // A crash on an experiment's program only spoils that experiment.
            checker_set: checker_set.clone().for_reduction(),
            answers: HashMap::new(),
        }
    }

    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        self.ids.iter().position(|id| id.name == name)
    }

    pub(super) fn check_on_all(&self, programs: Vec<Program>) -> Result<Vec<Checked>> {
        let outcomes = self
            .checker_set
            .check(&programs.iter().collect::<Vec<_>>(), &|_| ())?;
        let pairs = programs.into_iter().zip(outcomes);
        Ok(pairs
            .map(|(program, outcomes)| Checked { program, outcomes })
            .collect())
    }

    /// Runs each checker on its programs. `answer` then has the results.
    pub(super) fn check<'p>(
        &mut self,
        judge: &Judge,
        requests: impl Iterator<Item = (usize, &'p Program)>,
    ) -> Result<()> {
        let mut by_checker: BTreeMap<usize, BTreeMap<&str, &Program>> = BTreeMap::new();
        for (checker, program) in requests.filter(|it| self.answer(it.0, it.1).is_none()) {
            by_checker
                .entry(checker)
                .or_default()
                .insert(&program.id, program);
        }
        let runs = by_checker
            .into_iter()
            .map(|(checker, it)| (checker, it.into_values().collect()));
        let runs: Vec<(usize, Vec<&Program>)> = runs.collect();
        let outcomes = parallel_map(judge.jobs, &runs, |(checker, programs)| {
            self.checker_set
                .subset(&[*checker])
                .check(programs, &|_| ())
        });
        for ((checker, programs), outcomes) in runs.into_iter().zip(outcomes) {
            let pairs = programs.into_iter().cloned().zip(outcomes?);
            let batch: Vec<Checked> = pairs
                .map(|(program, outcomes)| Checked { program, outcomes })
                .collect();
            for result in judge.compare(&self.ids[checker..=checker], &batch)? {
                self.answers.insert((checker, result.id.clone()), result);
            }
        }
        Ok(())
    }

    /// `None` if the checker has not seen the program.
    pub(super) fn answer(&self, checker: usize, program: &Program) -> Option<&ProgramResult> {
        self.answers.get(&(checker, program.id.clone()))
    }
}

/// Another main file, with the supporting files and the environment of `result`.
pub fn variant(result: &ProgramResult, text: String) -> Program {
    Program::new(text, Provenance::default())
        .within(result.support.clone(), result.environment.clone())
}

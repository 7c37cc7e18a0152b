//! Runs one checker on programs with and without a variation, and compares its answers.

use anyhow::Result;

use crate::checkers::{CheckerSet, ImportedFiles, RunConditions};
use crate::control::split::{self, Split};
use crate::model::diagnostic::{Outcome, Severity};
use crate::model::instability::{CheckerRun, Instability, Variation};
use crate::model::program::{Program, Provenance};
use crate::model::support::Support;
use crate::syntax::Module;
use crate::triage::movement::{self, Movement, Observed};

/// The module that the definitions move to.
const DEFINITIONS: &str = "definitions";
/// How many further runs get the chance to differ from the first, where only some do.
const CHANCES: u32 = 6;

pub struct Experiment {
    /// Holds one checker.
    pub checker: CheckerSet,
    pub variation: Variation,
}

/// The two answers for one program.
#[derive(Default)]
pub struct Comparison {
    pub movements: Vec<Movement>,
    /// How many errors the first answer has.
    pub errors: usize,
}

/// What one of the two runs is given, for each program that can be varied.
struct Side {
    conditions: RunConditions,
    programs: Vec<Program>,
    old_lines: Option<Vec<Vec<Option<u32>>>>,
}

impl Experiment {
    /// One comparison for each program. They share batches, so confirm what this finds.
    pub fn compare(&self, programs: &[&Program]) -> Result<Vec<Comparison>> {
        let name = |index| format!("{DEFINITIONS}_{index}");
        let (varied, [first, mut second]) = self.sides(programs, name);
        second.conditions.hash_seed = u32::from(self.variation.is_by_chance());
        let (before, after) = (self.run(&first)?, self.run(&second)?);
        let mut comparisons: Vec<_> = programs.iter().map(|_| Comparison::default()).collect();
        for (place, (index, module)) in varied.iter().enumerate() {
            let before = first.observed(place, &before);
            let after = second.observed(place, &after);
            comparisons[*index] = Comparison {
                movements: movement::between(module, self.variation, &before, &after),
                errors: errors_in(before.outcome),
            };
        }
        Ok(comparisons)
    }

    /// Runs `program` alone, as its maintainer will, and gives the first movement that `is_sought`.
    /// Each answer must repeat, unless the variation is one of chance.
    pub fn confirm(
        &self,
        program: &Program,
        is_sought: impl Fn(&Movement) -> bool,
    ) -> Result<Option<(Movement, Instability)>> {
        let (varied, [mut first, mut second]) = self.sides(&[program], |_| DEFINITIONS.to_owned());
        let Some((_, module)) = varied.first() else {
            return Ok(None);
        };
        let (before, is_by_chance) = (self.run(&first)?, self.variation.is_by_chance());
        for chance in 1..=if is_by_chance { CHANCES } else { 1 } {
            second.conditions.hash_seed = if is_by_chance { chance } else { 0 };
            let after = self.run(&second)?;
            let observed = [first.observed(0, &before), second.observed(0, &after)];
            let movements = movement::between(module, self.variation, &observed[0], &observed[1]);
            let Some(movement) = movements.into_iter().find(&is_sought) else {
                continue;
            };
            let instability = Instability {
                variation: self.variation,
                first: self.record(&first, &before[0]),
                second: self.record(&second, &after[0]),
            };
            let is_steady = self.variation == Variation::SecondRun
                || self.repeats(&mut first, &before[0])?
                    && (is_by_chance || self.repeats(&mut second, &after[0])?);
            return Ok(is_steady.then_some((movement, instability)));
        }
        Ok(None)
    }

    /// Whether there are two runs to compare for this program.
    pub fn applies_to(&self, program: &Program) -> bool {
        !self
            .sides(&[program], |_| DEFINITIONS.to_owned())
            .0
            .is_empty()
    }

    /// An answer that changes from run to run says nothing about any other variation.
    fn repeats(&self, side: &mut Side, outcome: &Outcome) -> Result<bool> {
        for _ in 1..CHANCES / 2 {
            side.conditions.hash_seed += 1;
            let is_same = match (&self.run(side)?[0], outcome) {
                (Outcome::Failure(again), Outcome::Failure(once)) => {
                    again.signature == once.signature
                }
                (again, once) => again == once,
            };
            if !is_same {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The index and the tree of each program that can be varied, and the two runs. All the
    /// programs get the same supporting files, so that a checker starts once for them.
    fn sides(
        &self,
        programs: &[&Program],
        module_name: impl Fn(usize) -> String,
    ) -> (Vec<(usize, Module)>, [Side; 2]) {
        let (mut varied, mut splits, mut support) = (Vec::new(), Vec::new(), Support::default());
        for (index, program) in programs.iter().enumerate() {
            let module = Module::parse(&program.text).ok();
            let Some(module) = module.filter(|_| program.support.is_empty()) else {
                continue;
            };
            let name = module_name(index);
            let (split, extension) = match self.variation {
                Variation::SecondRun => (None, ""),
                Variation::Stub => (split::to_stub(&module, &name), "pyi"),
                _ => (split::to_module(&module, &name), "py"),
            };
            if let Some(split) = split {
                support.insert(&format!("{name}.{extension}"), &split.definitions);
                splits.push(split);
            } else if self.variation != Variation::SecondRun {
                continue;
            }
            varied.push((index, module));
        }
        let originals = || varied.iter().map(|it| programs[it.0]);
        let whole = || Side {
            conditions: RunConditions::default(),
            programs: originals().cloned().collect(),
            old_lines: None,
        };
        let main = |(split, original): (&Split, &Program)| {
            Program::new(split.main.clone(), Provenance::default())
                .within(support.clone(), original.environment.clone())
        };
        let apart = |imported, has_many_threads| Side {
            conditions: RunConditions {
                imported,
                has_many_threads,
                hash_seed: 0,
            },
            programs: splits.iter().zip(originals()).map(main).collect(),
            old_lines: Some(splits.iter().map(|it| it.old_lines.clone()).collect()),
        };
        let sides = match self.variation {
            Variation::SecondRun => [whole(), whole()],
            Variation::Threads => [false, true].map(|it| apart(ImportedFiles::Checked, it)),
            Variation::Module | Variation::Stub => [whole(), apart(ImportedFiles::Followed, false)],
            Variation::WarmCache => {
                [ImportedFiles::Followed, ImportedFiles::Cached].map(|it| apart(it, false))
            }
        };
        (varied, sides)
    }

    fn run(&self, side: &Side) -> Result<Vec<Outcome>> {
        let checker = self.checker.clone().under(side.conditions);
        let outcomes = checker.check(&side.programs.iter().collect::<Vec<_>>(), &|_| ())?;
        Ok(outcomes.into_iter().flatten().collect())
    }

    /// For a side with one program.
    fn record(&self, side: &Side, outcome: &Outcome) -> CheckerRun {
        let program = &side.programs[0];
        CheckerRun {
            program: program.text.clone(),
            support: program.support.clone(),
            command: self.checker.command_line_under(0, program, side.conditions),
            outcome: outcome.clone(),
        }
    }
}

impl Side {
    fn observed<'a>(&'a self, place: usize, outcomes: &'a [Outcome]) -> Observed<'a> {
        Observed {
            outcome: &outcomes[place],
            old_lines: self.old_lines.as_ref().map(|it| &it[place][..]),
        }
    }
}

fn errors_in(outcome: &Outcome) -> usize {
    match outcome {
        Outcome::Diagnostics(all) => all
            .iter()
            .filter(|it| it.severity != Severity::Note)
            .count(),
        Outcome::Failure(_) => 0,
    }
}

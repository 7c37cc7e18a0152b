//! Looks for answers that move when they should not, and reduces and stores them.
//!
//! The checker is compared only with itself, so this needs no other checker and no oracle. It
//! does not say which of the two answers is right.

mod experiment;

use std::collections::BTreeSet;

use anyhow::Result;

use super::findings::{Filed, Findings};
use crate::checkers::CheckerSet;
use crate::model::instability::Variation;
use crate::model::program::{Program, Provenance};
use crate::triage::Draft;
use crate::triage::movement::Movement;
use crate::triage::reduce::{Budget, Interest, Reduction, advance};
pub use experiment::Experiment;

/// Each candidate that crashes the checker costs runs of its own.
const CRASH_BUDGET: Budget = Budget {
    width: 4,
    successes: 25,
};
const BUDGET: Budget = Budget {
    width: 40,
    successes: 1000,
};

/// One checker's stability, tested on one batch of programs after another.
pub struct Stability {
    /// Holds one checker.
    checker: CheckerSet,
    /// One program is reduced for each variation and `Movement::key`.
    reduced: BTreeSet<(Variation, String)>,
}

/// A program on which the answer moves, with the run of the checker alone that confirms it.
struct Sighting<'a> {
    program: &'a Program,
    movement: Movement,
    errors: usize,
}

impl Stability {
    pub fn of(checkers: &CheckerSet, checker: usize) -> Self {
        Self {
            checker: checkers.subset(&[checker]),
            reduced: BTreeSet::new(),
        }
    }

    /// Adds to `filed` as it goes.
    pub fn examine(
        &mut self,
        programs: &[&Program],
        [findings, leads]: [&Findings<'_>; 2],
        filed: &mut Vec<Filed>,
    ) -> Result<()> {
        let mut steady = programs.to_vec();
        // The first sighting of a kind is reduced, so let that be a short one.
        steady.sort_by_key(|it| it.text.len());
        for variation in Variation::ALL {
            if !self.checker.can_vary(0, variation) {
                continue;
            }
            let [quick, strict] = [self.checker.clone().for_reduction(), self.checker.clone()]
                .map(|checker| Experiment { checker, variation });
            let tier = if variation.strength().is_proof() {
                findings
            } else {
                leads
            };
            let sightings = self.sightings(&quick, &strict, &steady)?;
            for (sighting, steps) in sightings.iter().zip(reduce(&quick, &sightings)?) {
                filed.extend(sighting.file(&strict, &steps, tier)?);
            }
            steady.retain(|program| sightings.iter().all(|it| it.program.id != program.id));
        }
        Ok(())
    }

    fn sightings<'a>(
        &mut self,
        quick: &Experiment,
        strict: &Experiment,
        programs: &[&'a Program],
    ) -> Result<Vec<Sighting<'a>>> {
        /// So many programs of one kind are run alone before the kind is put down to its batch.
        const TRIES: usize = 3;
        let (mut sightings, mut tried) = (Vec::new(), Vec::new());
        for (&program, comparison) in programs.iter().zip(quick.compare(programs)?) {
            for movement in comparison.movements {
                let kind = (quick.variation, movement.key.clone());
                if self.reduced.contains(&kind)
                    || tried.iter().filter(|it| **it == kind).count() >= TRIES
                {
                    continue;
                }
                tried.push(kind.clone());
                if strict
                    .confirm(program, |it| is_same(it, &movement.key, movement.line))?
                    .is_some()
                {
                    self.reduced.insert(kind);
                    sightings.push(Sighting {
                        program,
                        movement,
                        errors: comparison.errors,
                    });
                }
            }
        }
        Ok(sightings)
    }
}

impl Sighting<'_> {
    fn variant(&self, draft: &Draft) -> Program {
        Program::new(draft.text.clone(), Provenance::default()).within(
            self.program.support.clone(),
            self.program.environment.clone(),
        )
    }

    /// Stores the smallest of `steps` that still shows the movement when it runs alone.
    fn file(
        &self,
        strict: &Experiment,
        steps: &[Draft],
        findings: &Findings<'_>,
    ) -> Result<Option<Filed>> {
        const FALLBACKS: usize = 4;
        let spread = steps.iter().step_by(steps.len().div_ceil(FALLBACKS)).rev();
        for draft in steps.last().into_iter().chain(spread) {
            let reduced = self.variant(draft);
            let is_sought = |it: &Movement| is_same(it, &self.movement.key, draft.line);
            if let Some((movement, instability)) = strict.confirm(&reduced, is_sought)? {
                let accused = &strict.checker.ids()[0];
                return findings.file_instability(
                    accused,
                    self.program,
                    reduced,
                    &movement,
                    instability,
                );
            }
        }
        Ok(None)
    }
}

/// The steps of each sighting's reduction, the smallest last.
fn reduce(quick: &Experiment, sightings: &[Sighting<'_>]) -> Result<Vec<Vec<Draft>>> {
    let start = |it: &Sighting<'_>| {
        let (text, line) = (it.program.text.clone(), it.movement.line);
        let budget = if line.is_some() { BUDGET } else { CRASH_BUDGET };
        Reduction::new(Draft { text, line }, it.errors, budget)
    };
    let mut reductions: Vec<Reduction> = sightings.iter().map(start).collect();
    while !reductions.iter().all(Reduction::is_done) {
        advance(&mut reductions, |batch| {
            let programs: Vec<Program> = (batch.iter())
                .map(|&(owner, draft)| sightings[owner].variant(draft))
                .collect();
            let comparisons = quick.compare(&programs.iter().collect::<Vec<_>>())?;
            let interests = batch
                .iter()
                .zip(comparisons)
                .map(|(&(owner, draft), found)| {
                    let key = &sightings[owner].movement.key;
                    if found
                        .movements
                        .iter()
                        .any(|it| is_same(it, key, draft.line))
                    {
                        Interest::Interesting {
                            stray_errors: found.errors,
                        }
                    } else {
                        Interest::Uninteresting
                    }
                });
            Ok(interests.collect())
        })?;
    }
    Ok(reductions.into_iter().map(|it| it.steps).collect())
}

fn is_same(movement: &Movement, key: &str, line: Option<u32>) -> bool {
    movement.key == key && movement.line == line
}

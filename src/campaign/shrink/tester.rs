//! Runs the checkers on candidates, to see which still show their difference.
//!
//! The checkers run one after another, the cheap and decisive ones first, and each sees only the
//! candidates that passed the ones before.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Goal;
use crate::campaign::pipeline::{Depth, Pipeline};
use crate::campaign::projects;
use crate::checkers::{CheckerSet, Cost, Pace};
use crate::model::diagnostic::CheckerId;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::program::{Program, Provenance};
use crate::model::project::Project;
use crate::syntax::Module;
use crate::triage::difference::{Likeness, allowed_at, site_at};
use crate::triage::excerpt::Excerpt;
use crate::triage::target::stray_errors;

/// In an excerpt of at most this many files, the errors of all of them are counted.
const FEW_FILES: usize = 8;
/// About how many files are written for one run on the candidates of a project.
const FILES_IN_A_RUN: usize = 600;

type Candidate<'a> = (&'a Goal, &'a Excerpt);

/// Which checkers must keep their answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rigour {
    /// The reporter and its other build, started as a maintainer would start them.
    Reporter,
    /// Those two and the quick ones.
    Quick,
    AllCheckers,
    /// All, started as a maintainer would start them. The program must also compile.
    Final,
}

/// What is known of a candidate that shows its difference.
#[derive(Clone, Default)]
pub struct Held {
    pub stray_errors: usize,
    /// The checkers whose answer a known difference covers.
    pub allowed: Vec<String>,
    /// The answer of the checker whose fault must stay proved.
    accused: Option<Checked>,
}

/// One checker's answer on one candidate.
struct Observation {
    /// For the file that holds the site.
    result: ProgramResult,
    errors_in_other_files: usize,
    checked: Option<Checked>,
}

pub struct Tester<'a> {
    pub pipeline: &'a Pipeline,
    for_reduction: CheckerSet,
    ids: Vec<CheckerId>,
}

impl<'a> Tester<'a> {
    pub fn new(pipeline: &'a Pipeline) -> Self {
        Self {
            pipeline,
            for_reduction: pipeline.checker_set.clone().for_reduction(),
            ids: pipeline.checker_set.ids(),
        }
    }

    pub fn test(
        &self,
        candidates: &[Candidate<'_>],
        rigour: Rigour,
        likeness: Likeness,
    ) -> Result<Vec<Option<Held>>> {
        let mut held = self.well_formed(candidates, rigour)?;
        let checker_set = match rigour {
            Rigour::Reporter | Rigour::Final => &self.pipeline.checker_set,
            Rigour::Quick | Rigour::AllCheckers => &self.for_reduction,
        };
        for (checker, is_reporters_turn) in self.turns() {
            let CheckerId { name, tool, .. } = &self.ids[checker];
            let is_watched = match rigour {
                Rigour::Reporter => false,
                Rigour::Quick => Cost::of(*tool).pace() == Pace::Quick,
                Rigour::AllCheckers | Rigour::Final => true,
            };
            let is_due = |&index: &usize| {
                let difference = &candidates[index].0.difference;
                held[index].is_some()
                    && difference.is_between(name) == is_reporters_turn
                    && (is_reporters_turn || is_watched && difference.involves(name))
            };
            let due: Vec<usize> = (0..candidates.len()).filter(is_due).collect();
            let batch: Vec<Candidate<'_>> = due.iter().map(|&index| candidates[index]).collect();
            let observed = self.observe(&checker_set.subset(&[checker]), &batch)?;
            for (index, seen) in due.into_iter().zip(observed) {
                let (goal, line) = (candidates[index].0, candidates[index].1.draft.line);
                let seen =
                    seen.filter(|it| goal.difference.is_kept_by(name, &it.result, line, likeness));
                held[index] = held[index].take().zip(seen).map(|(mut so_far, seen)| {
                    so_far.stray_errors += stray_errors(&seen.result, line).len();
                    so_far.stray_errors += seen.errors_in_other_files;
                    so_far
                        .allowed
                        .extend(site_at(&seen.result, line).into_iter().flat_map(allowed_at));
                    if goal
                        .proof
                        .as_ref()
                        .is_some_and(|(accused, _)| accused == name)
                    {
                        so_far.accused = seen.checked;
                    }
                    so_far
                });
            }
        }
        if rigour != Rigour::Reporter {
            self.drop_unproved(candidates, &mut held)?;
        }
        Ok(held)
    }

    /// Each checker twice: for the candidates whose difference it reports, and then for the rest.
    fn turns(&self) -> Vec<(usize, bool)> {
        let checkers = 0..self.ids.len();
        let mut turns: Vec<_> = checkers.flat_map(|it| [(it, true), (it, false)]).collect();
        turns.sort_by_key(|&(checker, is_reporters_turn)| {
            let cost = Cost::of(self.ids[checker].tool);
            (
                cost.pace() != Pace::Quick,
                !is_reporters_turn,
                cost.start.to_bits(),
            )
        });
        turns
    }

    fn well_formed(
        &self,
        candidates: &[Candidate<'_>],
        rigour: Rigour,
    ) -> Result<Vec<Option<Held>>> {
        let admitted = |program: Program| -> Result<bool> {
            Ok(!self
                .pipeline
                .admit_stored(vec![program])?
                .programs
                .is_empty())
        };
        let judge = |(_, excerpt): &Candidate<'_>| {
            let is_good = if rigour == Rigour::Final && excerpt.path.is_none() {
                admitted(excerpt.program(Provenance::default()))?
            } else {
                Module::parse(&excerpt.draft.text).is_ok()
            };
            Ok(is_good.then(Held::default))
        };
        candidates.iter().map(judge).collect()
    }

    /// `checker` is a set of one. `None` where it gave no answer.
    fn observe(
        &self,
        checker: &CheckerSet,
        batch: &[Candidate<'_>],
    ) -> Result<Vec<Option<Observation>>> {
        let (programs, modules): (Vec<usize>, Vec<usize>) =
            (0..batch.len()).partition(|&index| batch[index].1.path.is_none());
        let mut observed: BTreeMap<usize, Observation> = BTreeMap::new();
        let texts = programs
            .iter()
            .map(|&it| batch[it].1.program(Provenance::default()));
        observed.extend(
            programs
                .iter()
                .copied()
                .zip(self.observe_programs(checker, texts.collect())?),
        );
        let shares_run = |one: &usize, other: &usize| {
            let (one, other) = (batch[*one], batch[*other]);
            std::ptr::eq(one.0, other.0)
                && one.0.can_be_numbered
                && one.1.environment == other.1.environment
        };
        for alike in modules.chunk_by(shares_run) {
            let together = FILES_IN_A_RUN.div_ceil(batch[alike[0]].1.support.len() + 1);
            for run in alike.chunks(together) {
                let members: Vec<_> = run.iter().map(|&index| (index, batch[index])).collect();
                observed.extend(self.observe_modules(checker, &members)?);
            }
        }
        Ok((0..batch.len())
            .map(|index| observed.remove(&index))
            .collect())
    }

    fn observe_programs(
        &self,
        checker_set: &CheckerSet,
        programs: Vec<Program>,
    ) -> Result<Vec<Observation>> {
        let outcomes = checker_set.check(&programs.iter().collect::<Vec<_>>(), &|_| ())?;
        let pairs = programs.into_iter().zip(outcomes);
        let checked: Vec<Checked> = pairs
            .map(|(program, outcomes)| Checked { program, outcomes })
            .collect();
        let results = self.pipeline.judge.compare(&checker_set.ids(), &checked)?;
        let observation = |(result, checked)| Observation {
            result,
            errors_in_other_files: 0,
            checked: Some(checked),
        };
        Ok(results.into_iter().zip(checked).map(observation).collect())
    }

    /// Checks candidates of one job as one project.
    fn observe_modules(
        &self,
        checker: &CheckerSet,
        members: &[(usize, Candidate<'_>)],
    ) -> Result<Vec<(usize, Observation)>> {
        let mut project = Project::default();
        let mut layout = Vec::new();
        for &(index, (goal, excerpt)) in members {
            let copy = match members {
                [_] => Some(excerpt.clone()),
                _ => excerpt.numbered(index),
            };
            let Some((copy, path)) = copy.and_then(|it| it.path.clone().map(|path| (it, path)))
            else {
                continue;
            };
            let counts_all = copy.support.len() < FEW_FILES && !goal.difference.is_failure();
            // mypy refuses to be given both a module and its stub.
            let has_stub = |it: &str| {
                copy.support.get(&format!("{it}i")).is_some() || path == format!("{it}i")
            };
            let others = copy.support.files().map(|(path, _)| path.to_owned());
            let others: Vec<String> = others.filter(|it| counts_all && !has_stub(it)).collect();
            (project.checked).extend(
                others
                    .iter()
                    .chain([&path])
                    .map(|it| (it.clone(), it.clone())),
            );
            copy.modules()
                .files()
                .for_each(|(path, text)| project.files.insert(path, text));
            project.environment = copy.environment;
            layout.push((index, path, others));
        }
        let (mut files, _) = projects::answers(self.pipeline, checker, &project, Depth::Compare)?;
        let observations = layout.into_iter().filter_map(|(index, path, others)| {
            let errors = |path| {
                files
                    .get(path)
                    .map(|it| stray_errors(it, None).len() + it.failures.len())
            };
            let errors_in_other_files = others.iter().map(errors).sum::<Option<usize>>()?;
            let observation = Observation {
                result: files.remove(&path)?,
                errors_in_other_files,
                checked: None,
            };
            Some((index, observation))
        });
        Ok(observations.collect())
    }

    fn drop_unproved(&self, candidates: &[Candidate<'_>], held: &mut [Option<Held>]) -> Result<()> {
        let mut batches: BTreeMap<_, (_, Vec<usize>, Vec<Checked>)> = BTreeMap::new();
        for (index, (goal, _)) in candidates.iter().enumerate() {
            let checked = held[index].as_mut().and_then(|it| it.accused.take());
            if let Some(((accused, target), checked)) = goal.proof.as_ref().zip(checked)
                && let Some(phase) = target.phase
            {
                let entry = batches.entry((accused, phase.name()));
                let (_, indices, batch) = entry.or_insert((phase, Vec::new(), Vec::new()));
                indices.push(index);
                batch.push(checked);
            }
        }
        for ((accused, _), (phase, indices, batch)) in batches {
            let judge = self.pipeline.judge.rechecking().only(phase);
            let ids: Vec<CheckerId> = self
                .ids
                .iter()
                .filter(|it| it.name == *accused)
                .cloned()
                .collect();
            for (index, result) in
                indices
                    .into_iter()
                    .zip(judge.evaluate(&self.pipeline.workers, &ids, &batch)?)
            {
                let (goal, excerpt) = candidates[index];
                let proof = goal.proof.as_ref();
                if proof
                    .is_some_and(|(_, it)| it.find(&result, accused, excerpt.draft.line).is_none())
                {
                    held[index] = None;
                }
            }
        }
        Ok(())
    }
}

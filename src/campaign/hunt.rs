//! `generate` and `full`: the seeds as they are, then rounds of programs until enough diverge.

use std::collections::BTreeMap;

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::llm_generator::LlmGenerator;
use super::pipeline::{Depth, Pipeline};
use super::sampler::ProgramSampler;
use crate::model::diagnostic::{CheckerId, Outcome};
use crate::model::evaluation::{Checked, CheckerFailure, ProgramResult};
use crate::model::program::Program;
use crate::model::seed::{MINED, Seed};
use crate::report::terminal::{count, say};
use crate::syntax::Module;

/// Enough to spread the checkers' start-up cost, which is most of a small batch.
const OFFLINE_BATCH: usize = 150;
/// After `mine --all` there are thousands, so each run takes its own sample.
const MINED_A_RUN: usize = 300;

pub struct Goal {
    pub examples: usize,
    pub batch_size: Option<usize>,
    pub attempts: usize,
    pub depth: Depth,
}

#[derive(Default)]
pub struct BatchResults {
    pub generated: usize,
    pub divergent: Vec<ProgramResult>,
}

/// Where programs come from. Any of them may be absent.
pub struct Sources<'a> {
    /// To be run as they are.
    pub seeds: Vec<Program>,
    pub model: Option<LlmGenerator<'a>>,
    pub draw: Option<ProgramSampler<'a>>,
}

/// What each source gave. It grows as the hunt goes, so that an interruption keeps finished rounds.
#[derive(Default)]
pub struct Hauls {
    seeds: BatchResults,
    model: BatchResults,
    offline: BatchResults,
}

impl Hauls {
    pub fn checked(&self) -> usize {
        self.seeds.generated + self.model.generated + self.offline.generated
    }

    /// How many new programs diverge.
    pub fn fresh(&self) -> usize {
        self.model.divergent.len() + self.offline.divergent.len()
    }

    pub fn divergent(&self) -> usize {
        self.fresh() + self.seeds.divergent.len()
    }

    /// The model's programs come first, since no `--seed` brings them back. Seeds take no new
    /// program's place.
    pub fn best(self, wanted: usize) -> Vec<ProgramResult> {
        let mut kept = best(self.model.divergent, wanted);
        kept.extend(best(self.offline.divergent, wanted - kept.len()));
        kept.extend(best(self.seeds.divergent, wanted));
        kept
    }
}

/// The offline generators supply whatever the model did not.
pub fn hunt(
    pipeline: &Pipeline,
    sources: Sources<'_>,
    goal: &Goal,
    hauls: &mut Hauls,
) -> Result<()> {
    if !sources.seeds.is_empty() {
        run_seeds(pipeline, sources.seeds, goal.depth, &mut hauls.seeds)?;
    }
    let mut batch_size = goal.batch_size;
    if let Some(mut model) = sources.model {
        let size = batch_size.take();
        for _ in 0..goal.attempts {
            if model.is_active() && hauls.fresh() < goal.examples {
                model.round(pipeline, size, goal.depth, &mut hauls.model)?;
            }
        }
    }
    match (sources.draw, goal.examples.saturating_sub(hauls.fresh())) {
        (Some(mut draw), examples @ 1..) => {
            let rest = Goal {
                examples,
                batch_size,
                ..*goal
            };
            run_offline(pipeline, &mut draw, &rest, &mut hauls.offline)
        }
        _ => Ok(()),
    }
}

/// The seeds of the wanted generators, with a sample for the mined ones.
pub fn seeds_to_run(
    seeds: &[Seed],
    is_wanted: impl Fn(&str) -> bool,
    random_seed: u64,
) -> Vec<Program> {
    let programs = seeds.iter().map(|seed| &seed.program);
    let (mined, mut chosen): (Vec<&Program>, Vec<&Program>) = programs
        .filter(|program| is_wanted(&program.provenance.generator))
        .partition(|program| program.provenance.generator == MINED);
    chosen.extend(mined.sample(&mut ChaCha8Rng::seed_from_u64(random_seed), MINED_A_RUN));
    chosen.into_iter().cloned().collect()
}

/// Checks seeds unchanged. One that does not parse can still crash a checker.
pub fn run_seeds(
    pipeline: &Pipeline,
    seeds: Vec<Program>,
    depth: Depth,
    batch_results: &mut BatchResults,
) -> Result<()> {
    let (all, found_before) = (seeds.len(), batch_results.divergent.len());
    let (valid, invalid): (Vec<_>, Vec<_>) =
        (seeds.into_iter()).partition(|seed| Module::parse(&seed.text).is_ok());
    let admitted = pipeline.admit(valid)?;
    let checked = all - admitted.skipped.len();
    batch_results
        .divergent
        .extend(pipeline.divergences(admitted.programs, depth)?);
    if !invalid.is_empty() {
        let checkers = pipeline.checker_set.ids();
        let checked = pipeline.check(invalid)?.into_iter();
        batch_results
            .divergent
            .extend(checked.filter_map(|checked| failures_only(&checkers, checked)));
    }
    batch_results.generated += checked;
    let diverging = batch_results.divergent.len() - found_before;
    let skipped = match all - checked {
        0 => String::new(),
        some => format!("; CPython cannot compile or import {some} more"),
    };
    say(format_args!(
        "Seeds as they are: {diverging} of {checked} diverge{skipped}"
    ));
    Ok(())
}

fn failures_only(checkers: &[CheckerId], checked: Checked) -> Option<ProgramResult> {
    let failures: Vec<CheckerFailure> = (checkers.iter().zip(checked.outcomes))
        .filter_map(|(checker, outcome)| match outcome {
            Outcome::Failure(failure) => Some(CheckerFailure {
                checker: checker.name.clone(),
                failure,
            }),
            Outcome::Diagnostics(_) => None,
        })
        .collect();
    (!failures.is_empty()).then_some(ProgramResult {
        divergent: true,
        failures,
        ..ProgramResult::blank(&checked.program)
    })
}

fn run_offline(
    pipeline: &Pipeline,
    draw: &mut ProgramSampler<'_>,
    goal: &Goal,
    batch_results: &mut BatchResults,
) -> Result<()> {
    let size = (goal.batch_size).unwrap_or(OFFLINE_BATCH.max(goal.examples.saturating_mul(3)));
    for round in 1..=goal.attempts {
        let batch = draw.batch(size);
        let programs = pipeline.admit(draw.with_originals(batch))?.programs;
        let checked = programs.len();
        let divergent = pipeline.divergences(programs, goal.depth)?;
        let diverging = divergent.len();
        say(format_args!(
            "Round {round}: {diverging} of {} diverge",
            count(checked, "program")
        ));
        batch_results.generated += checked;
        batch_results.divergent.extend(divergent);
        let needs_proof = goal.depth == Depth::Evaluate
            && !batch_results.divergent.iter().any(ProgramResult::has_proof);
        if batch_results.divergent.len() >= goal.examples && !needs_proof {
            break;
        }
    }
    Ok(())
}

/// The `wanted` most telling programs: proofs first, then variety, then the shortest.
fn best(mut programs: Vec<ProgramResult>, wanted: usize) -> Vec<ProgramResult> {
    programs.sort_by_key(|program| program.text.len());
    let mut met: BTreeMap<(String, Vec<String>), usize> = BTreeMap::new();
    let mut ranked: Vec<_> = (programs.into_iter())
        .map(|program| {
            let kind = (program.provenance.generator.clone(), culprits(&program));
            let repeats = met.entry(kind).or_default();
            *repeats += 1;
            ((!program.has_proof(), *repeats), program)
        })
        .collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked
        .into_iter()
        .take(wanted)
        .map(|(_, program)| program)
        .collect()
}

fn culprits(program: &ProgramResult) -> Vec<String> {
    let proved = program
        .accusations()
        .filter(|(.., ruling)| ruling.is_proof());
    let failed = program
        .failures
        .iter()
        .map(|failed| failed.checker.as_str());
    let mut names: Vec<&str> = proved
        .map(|(_, checker, _)| checker)
        .chain(failed)
        .collect();
    names.sort_unstable();
    names.dedup();
    names.into_iter().map(str::to_owned).collect()
}

//! `generate` and `full`: the seeds as they are, then rounds of programs until enough diverge.

use std::collections::BTreeMap;

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::llm_generator::LlmGenerator;
use super::pipeline::{Depth, Pipeline};
use super::sampler::ProgramSampler;
use crate::generate::{Family, Generators};
use crate::model::diagnostic::{CheckerId, Outcome};
use crate::model::evaluation::{Checked, CheckerFailure, ProgramResult};
use crate::model::program::Program;
use crate::model::seed::{MINED, PACKAGE, Seed, TEST};
use crate::report::terminal::{count, say};
use crate::syntax::Module;

/// Starting the checkers is most of the cost of a small batch, so a round takes this many programs.
const OFFLINE_BATCH: usize = 150;
/// `mine` can store thousands of seeds, so each run checks a random sample of them unchanged.
pub const MINED_PER_RUN: usize = 300;
pub const MINED_PER_CAMPAIGN: usize = 4000;

pub struct Goal {
    pub examples: usize,
    pub batch_size: Option<usize>,
    pub attempts: usize,
    pub depth: Depth,
}

/// How many programs from one source were checked, and those on which the checkers disagree.
#[derive(Default)]
pub struct BatchResults {
    pub generated: usize,
    pub divergent: Vec<ProgramResult>,
}

/// Where programs come from. Any of them may be absent.
pub struct Sources<'a> {
    /// Programs to check unchanged.
    pub seeds: Vec<Program>,
    pub model: Option<LlmGenerator<'a>>,
    pub sampler: Option<ProgramSampler<'a>>,
    pub generators: &'a Generators,
    /// Only a campaign measures these.
    pub families: Vec<&'a Family>,
}

/// What each source gave. The caller owns it, so that finished rounds survive an interruption.
#[derive(Default)]
pub struct HuntResults {
    seeds: BatchResults,
    model: BatchResults,
    offline: BatchResults,
}

impl HuntResults {
    pub fn checked(&self) -> usize {
        self.seeds.generated + self.model.generated + self.offline.generated
    }

    /// How many new programs diverge.
    pub fn new_divergent(&self) -> usize {
        self.model.divergent.len() + self.offline.divergent.len()
    }

    pub fn divergent(&self) -> usize {
        self.new_divergent() + self.seeds.divergent.len()
    }

    /// Up to `wanted` new programs, plus up to `wanted` seeds. The model's programs are preferred,
    /// because `--seed` can write the offline ones again.
    pub fn best(self, wanted: usize) -> Vec<ProgramResult> {
        let mut kept = best(self.model.divergent, wanted);
        kept.extend(best(self.offline.divergent, wanted - kept.len()));
        kept.extend(best(self.seeds.divergent, wanted));
        kept
    }
}

/// Checks the seeds, then asks the model, then fills what is missing from the offline generators.
pub fn hunt(
    pipeline: &Pipeline,
    sources: Sources<'_>,
    goal: &Goal,
    found: &mut HuntResults,
) -> Result<()> {
    if !sources.seeds.is_empty() {
        run_seeds(pipeline, sources.seeds, goal.depth, &mut found.seeds)?;
    }
    let mut batch_size = goal.batch_size;
    if let Some(mut model) = sources.model {
        let size = batch_size.take();
        for _ in 0..goal.attempts {
            if model.is_active() && found.new_divergent() < goal.examples {
                model.round(pipeline, size, goal.depth, &mut found.model)?;
            }
        }
    }
    match (
        sources.sampler,
        goal.examples.saturating_sub(found.new_divergent()),
    ) {
        (Some(mut sampler), examples @ 1..) => {
            let rest = Goal {
                examples,
                batch_size,
                ..*goal
            };
            run_offline(pipeline, &mut sampler, &rest, &mut found.offline)
        }
        _ => Ok(()),
    }
}

/// The seeds of the wanted generators, with a `sample` of the mined ones.
pub fn seeds_to_run(
    seeds: &[Seed],
    is_wanted: impl Fn(&str) -> bool,
    sample: usize,
    random_seed: u64,
) -> Vec<Program> {
    let programs = seeds.iter().map(|seed| &seed.program);
    let (mined, mut chosen): (Vec<&Program>, Vec<&Program>) = programs
        .filter(|program| is_wanted(&program.provenance.generator))
        .partition(|program| [MINED, PACKAGE, TEST].contains(&&*program.provenance.generator));
    chosen.extend(mined.sample(&mut ChaCha8Rng::seed_from_u64(random_seed), sample));
    chosen.into_iter().cloned().collect()
}

/// Checks seeds unchanged. One that does not parse can still crash a checker.
pub fn run_seeds(
    pipeline: &Pipeline,
    seeds: Vec<Program>,
    depth: Depth,
    results: &mut BatchResults,
) -> Result<()> {
    let (all, found_before) = (seeds.len(), results.divergent.len());
    let (valid, invalid): (Vec<_>, Vec<_>) =
        (seeds.into_iter()).partition(|seed| Module::parse(&seed.text).is_ok());
    let admitted = pipeline.admit(valid)?;
    let checked = all - admitted.skipped.len();
    results
        .divergent
        .extend(pipeline.divergences(admitted.programs, depth)?);
    if !invalid.is_empty() {
        let checkers = pipeline.checker_set.ids();
        let checked = pipeline.check(invalid)?.into_iter();
        results
            .divergent
            .extend(checked.filter_map(|checked| failures_only(&checkers, checked)));
    }
    results.generated += checked;
    let diverging = results.divergent.len() - found_before;
    let skipped = match all - checked {
        0 => String::new(),
        some => format!("; skipped {some} that CPython cannot compile or import"),
    };
    say(format_args!(
        "Checked the seeds: the checkers disagree on {diverging} of {checked}{skipped}"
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
    sampler: &mut ProgramSampler<'_>,
    goal: &Goal,
    results: &mut BatchResults,
) -> Result<()> {
    let size = (goal.batch_size).unwrap_or(OFFLINE_BATCH.max(goal.examples.saturating_mul(3)));
    for round in 1..=goal.attempts {
        let batch = sampler.batch(size)?;
        let programs = pipeline.admit(sampler.with_originals(batch))?.programs;
        let checked = programs.len();
        let divergent = pipeline.divergences(programs, goal.depth)?;
        let diverging = divergent.len();
        say(format_args!(
            "Round {round}: the checkers disagree on {diverging} of {}",
            count(checked, "program")
        ));
        results.generated += checked;
        results.divergent.extend(divergent);
        let needs_proof = goal.depth == Depth::Evaluate
            && !results.divergent.iter().any(ProgramResult::has_proof);
        if results.divergent.len() >= goal.examples && !needs_proof {
            break;
        }
    }
    Ok(())
}

/// Picks `wanted` programs to show. Those with a proved fault come first, then those from a
/// generator or against checkers not yet picked, then the shorter ones.
fn best(mut programs: Vec<ProgramResult>, wanted: usize) -> Vec<ProgramResult> {
    programs.sort_by_key(|program| program.text.len());
    let mut met: BTreeMap<(String, Vec<String>), usize> = BTreeMap::new();
    let mut ranked: Vec<_> = (programs.into_iter())
        .map(|program| {
            let kind = (
                program.provenance.generator.clone(),
                accused_checkers(&program),
            );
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

fn accused_checkers(program: &ProgramResult) -> Vec<String> {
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

//! One round with a language model: prompt, read the reply, check, and refine.

mod briefing;
mod dropped;
mod opinions;
mod prompts;
mod reply;
mod similarity;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::hunt::BatchResults;
use super::pipeline::{Depth, Pipeline, Unusable};
use crate::generate::Pattern;
use crate::llm::{Model, Prompt};
use crate::model::evaluation::ProgramResult;
use crate::model::program::{Program, Provenance};
use crate::model::seed::{STARTER, Seed};
use crate::report::progress;
use crate::report::terminal::{count, say};
use crate::store::corpus::Corpus;
use crate::store::files::write_json;
use dropped::Dropped;
pub use opinions::consult;
use similarity::Shingles;

pub const GENERATOR: &str = "model";
const BATCH: usize = 15;
const REFINEMENTS: usize = 2;
/// In characters. Five seeds of this length take about 4,000 tokens of the model's context.
const MAX_SEED_LENGTH: usize = 3000;
const PATTERNS_PER_PROMPT: usize = 3;

pub struct LlmGenerator<'a> {
    model: Arc<Model>,
    seeds: Vec<(&'a Seed, Shingles)>,
    patterns: &'a [Pattern],
    refinements: usize,
    workspace: PathBuf,
    random: ChaCha8Rng,
    written: HashSet<String>,
    /// How many programs this round has dropped, by reason.
    dropped: BTreeMap<Dropped, usize>,
}

impl<'a> LlmGenerator<'a> {
    pub fn new(
        model: Arc<Model>,
        seeds: &'a [Seed],
        patterns: &'a [Pattern],
        refinements: Option<usize>,
        workspace: &Path,
        random_seed: u64,
    ) -> Self {
        let short = seeds
            .iter()
            .filter(|seed| seed.program.text.len() <= MAX_SEED_LENGTH);
        Self {
            model,
            seeds: short
                .filter_map(|seed| Some((seed, Shingles::of(&seed.program.text)?)))
                .collect(),
            patterns,
            refinements: refinements.unwrap_or(REFINEMENTS),
            workspace: workspace.to_owned(),
            random: ChaCha8Rng::seed_from_u64(random_seed),
            written: HashSet::new(),
            dropped: BTreeMap::new(),
        }
    }

    /// False once the model has stopped for good.
    pub fn is_active(&self) -> bool {
        self.model.is_active()
    }

    /// Asks for `size` programs. Adds to `results` as it goes, so that an interruption keeps them.
    pub fn round(
        &mut self,
        pipeline: &Pipeline,
        size: Option<usize>,
        depth: Depth,
        results: &mut BatchResults,
    ) -> Result<()> {
        let (checked_before, found_before) = (results.generated, results.divergent.len());
        let size = size.unwrap_or(BATCH);
        let seeds = self.choose_seeds();
        let patterns: Vec<&Pattern> = self
            .patterns
            .sample(&mut self.random, PATTERNS_PER_PROMPT)
            .collect();
        let parents: Vec<&Program> = seeds.iter().map(|seed| &seed.program).collect();
        let mut judged = pipeline.empty_results();
        let admitted = pipeline.admit(parents.iter().copied().cloned().collect())?;
        pipeline.examine(&admitted.programs, depth, &mut judged)?;
        let briefing = briefing::checkers(&pipeline.checker_set.ids())
            + &briefing::corpus(&Corpus::open(&self.workspace).list()?.entries);
        let prompt = prompts::writing(
            &briefing,
            &seeds,
            &judged.programs,
            &patterns,
            size,
            &mut self.random,
        );
        let programs = self.ask(&prompt, &parents, size)?;
        let mut unproved = self.examine(pipeline, programs, depth, results)?;
        for _ in 0..self.refinements {
            let mut revised = Vec::new();
            for group in prompts::groups(&unproved) {
                let parents: Vec<Program> = group.iter().map(ProgramResult::program).collect();
                let parents: Vec<&Program> = parents.iter().collect();
                revised.extend(self.ask(&prompts::refining(group), &parents, group.len())?);
            }
            unproved = self.examine(pipeline, revised, depth, results)?;
        }

        let dropped = std::mem::take(&mut self.dropped).into_iter();
        let dropped: Vec<String> = dropped
            .map(|(why, number)| format!("{number} {why}"))
            .collect();
        if results.generated > checked_before || !dropped.is_empty() {
            say(format_args!(
                "{}: the checkers disagree on {} of {}{}{}",
                self.model.name(),
                results.divergent.len() - found_before,
                count(results.generated - checked_before, "program"),
                if dropped.is_empty() { "" } else { "; dropped " },
                dropped.join(", ")
            ));
        }
        Ok(())
    }

    /// Picks three to five seeds for a prompt. All but one are mined or the user's own, as far as
    /// there are enough of those; the rest are built in.
    fn choose_seeds(&mut self) -> Vec<&'a Seed> {
        let wanted = self.random.random_range(3..=5);
        let (starters, reported): (Vec<&Seed>, Vec<&Seed>) =
            (self.seeds.iter().map(|(seed, _)| *seed))
                .partition(|seed| seed.program.provenance.generator == STARTER);
        let mut chosen: Vec<&Seed> = reported
            .sample(&mut self.random, wanted - 1)
            .copied()
            .collect();
        chosen.extend(starters.sample(&mut self.random, wanted - chosen.len()));
        chosen
    }

    /// Up to `most` new programs, each derived from one of `parents`.
    fn ask(&mut self, prompt: &Prompt, parents: &[&Program], most: usize) -> Result<Vec<Program>> {
        let spinner = progress::spinner(&format!("Waiting for {}", self.model.name()));
        let Some(reply) = self.model.ask(prompt)? else {
            return Ok(Vec::new());
        };
        drop(spinner);
        let drafts = reply::drafts(&reply);
        if drafts.is_empty() {
            say(format_args!(
                "The reply of {} holds no program.",
                self.model.name()
            ));
        }
        let mut programs = Vec::new();
        for draft in drafts {
            let program = match draft {
                _ if programs.len() == most => Err(Dropped::Surplus),
                draft => draft.and_then(|draft| self.adopt(draft, parents)),
            };
            match program {
                Ok(program) => programs.push(program),
                Err(reason) => *self.dropped.entry(reason).or_default() += 1,
            }
        }
        Ok(programs)
    }

    /// Makes a program of `draft`. If the model named no parent, the most similar one is recorded.
    fn adopt(&mut self, draft: reply::Draft, parents: &[&Program]) -> Result<Program, Dropped> {
        let shingles = Shingles::of(&draft.text).ok_or(Dropped::DoesNotCompile)?;
        if self
            .seeds
            .iter()
            .any(|(_, seed)| shingles.is_near_copy_of(seed))
        {
            return Err(Dropped::NearCopyOfSeed);
        }
        let similarity = |parent: &Program| {
            Shingles::of(&parent.text).map_or(0, |other| shingles.similarity(&other))
        };
        let parent = (draft.parent_among(parents)).or_else(|| {
            parents
                .iter()
                .copied()
                .max_by_key(|parent| similarity(parent))
        });
        let provenance = Provenance {
            generator: GENERATOR.to_owned(),
            family: parent.and_then(|parent| parent.provenance.family.clone()),
            parent: parent.map(|parent| parent.id.clone()),
            seed_url: parent.and_then(|parent| parent.provenance.seed_url.clone()),
            test: parent.and_then(|parent| parent.provenance.test.clone()),
            model: Some(self.model.name().to_owned()),
            ..Provenance::default()
        };
        let program = Program::new(draft.text, provenance);
        if !self.written.insert(program.id.clone()) {
            return Err(Dropped::Repeated);
        }
        Ok(program)
    }

    /// Adds the divergent programs to `results`, and gives back those that prove nothing yet.
    fn examine(
        &mut self,
        pipeline: &Pipeline,
        programs: Vec<Program>,
        depth: Depth,
        results: &mut BatchResults,
    ) -> Result<Vec<ProgramResult>> {
        if programs.is_empty() {
            return Ok(Vec::new());
        }
        let (usable, unusable) = pipeline.compile(programs)?;
        for (_, problem) in unusable {
            let reason = match problem {
                Unusable::MissingImports(_) | Unusable::Environment(_) => Dropped::NeedsPackage,
                Unusable::DoesNotParse(_) | Unusable::DoesNotCompile(_) => Dropped::DoesNotCompile,
            };
            *self.dropped.entry(reason).or_default() += 1;
        }
        let checked = pipeline.check(usable)?;
        results.generated += checked.len();
        let mut judged = pipeline.judge(&checked, depth)?;
        (results.divergent).extend(judged.iter().filter(|it| it.divergent).cloned());
        // Without verdicts, a divergence is all that was asked for.
        judged.retain(|it| !it.divergent || depth == Depth::Evaluate && !it.has_proof());
        Ok(judged)
    }
}

/// From now on, stores each prompt with its reply as `<folder>/model/<number>.json`.
pub fn record_exchanges_in(model: &Model, folder: &Path) {
    let folder = folder.join("model");
    model.record_with(move |exchange| {
        let kept = folder.read_dir().map_or(0, Iterator::count);
        let paths = (kept + 1..usize::MAX).map(|number| folder.join(format!("{number:04}.json")));
        let mut free = paths.filter(|path| !path.exists());
        free.next()
            .map_or(Ok(()), |path| write_json(&path, exchange))
    });
}

pub fn say_usage(model: &Model) {
    let usage = model.usage();
    if usage.requests > 0 {
        say(format_args!("Use of {}: {usage}", model.name()));
    }
}

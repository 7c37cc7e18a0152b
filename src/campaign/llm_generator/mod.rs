//! One round with a language model: prompt, read the reply, check, and refine.

mod likeness;
mod prompts;
mod reply;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::hunt::BatchResults;
use super::pipeline::{Depth, Pipeline};
use crate::generate::Pattern;
use crate::judge;
use crate::llm::{Model, Prompt};
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::program::{Program, Provenance};
use crate::model::seed::{STARTER, Seed};
use crate::model::verdict::Phase;
use crate::report::progress;
use crate::report::terminal::{count, say};
use crate::store::files::write_json;
use likeness::Shape;

pub const GENERATOR: &str = "model";
const BATCH: usize = 15;
const REFINEMENTS: usize = 2;
/// In characters. Five such seeds leave room for a reply in a context of 8,000 tokens.
const LONGEST_SEED: usize = 3000;
const PATTERNS_A_PROMPT: usize = 3;

pub struct LlmGenerator<'a> {
    model: Arc<Model>,
    seeds: Vec<(&'a Seed, Shape)>,
    patterns: &'a [Pattern],
    refinements: usize,
    random: ChaCha8Rng,
    written: HashSet<String>,
    /// In this round, by reason.
    dropped: BTreeMap<&'static str, usize>,
}

impl<'a> LlmGenerator<'a> {
    pub fn new(
        model: Arc<Model>,
        seeds: &'a [Seed],
        patterns: &'a [Pattern],
        refinements: Option<usize>,
        random_seed: u64,
    ) -> Self {
        let short = seeds
            .iter()
            .filter(|seed| seed.program.text.len() <= LONGEST_SEED);
        Self {
            model,
            seeds: short
                .filter_map(|seed| Some((seed, Shape::of(&seed.program.text)?)))
                .collect(),
            patterns,
            refinements: refinements.unwrap_or(REFINEMENTS),
            random: ChaCha8Rng::seed_from_u64(random_seed),
            written: HashSet::new(),
            dropped: BTreeMap::new(),
        }
    }

    /// False once the model has stopped for good.
    pub fn is_active(&self) -> bool {
        self.model.is_active()
    }

    /// Asks for `size` programs. Adds to `batch_results` as it goes, so that an interruption keeps them.
    pub fn round(
        &mut self,
        pipeline: &Pipeline,
        size: Option<usize>,
        depth: Depth,
        batch_results: &mut BatchResults,
    ) -> Result<()> {
        let (checked_before, found_before) =
            (batch_results.generated, batch_results.divergent.len());
        let size = size.unwrap_or(BATCH);
        let seeds = self.choose_seeds();
        let patterns: Vec<&Pattern> = self
            .patterns
            .sample(&mut self.random, PATTERNS_A_PROMPT)
            .collect();
        let prompt = prompts::writing(&seeds, &patterns, size, &mut self.random);
        let parents: Vec<&Program> = seeds.iter().map(|seed| &seed.program).collect();
        let programs = self.ask(&prompt, &parents, size)?;
        let mut agreed = self.sort_out(pipeline, programs, depth, batch_results)?;
        for _ in 0..self.refinements {
            let mut revised = Vec::new();
            for group in prompts::groups(&agreed) {
                let prompt = prompts::refining(group, &pipeline.checker_set.ids());
                let parents: Vec<&Program> = group.iter().map(|checked| &checked.program).collect();
                revised.extend(self.ask(&prompt, &parents, group.len())?);
            }
            agreed = self.sort_out(pipeline, revised, depth, batch_results)?;
        }

        let dropped = std::mem::take(&mut self.dropped).into_iter();
        let dropped: Vec<String> = dropped
            .map(|(why, number)| format!("{number} {why}"))
            .collect();
        if batch_results.generated > checked_before || !dropped.is_empty() {
            say(format_args!(
                "{}: {} of {} diverge{}{}",
                self.model.name(),
                batch_results.divergent.len() - found_before,
                count(batch_results.generated - checked_before, "program"),
                if dropped.is_empty() { "" } else { "; dropped " },
                dropped.join(", ")
            ));
        }
        Ok(())
    }

    /// Three to five. The user's and the mined ones fill all places but one, if there are enough.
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
                _ if programs.len() == most => Err("beyond those asked for"),
                draft => draft.and_then(|draft| self.adopt(draft, parents)),
            };
            match program {
                Ok(program) => programs.push(program),
                Err(reason) => *self.dropped.entry(reason).or_default() += 1,
            }
        }
        Ok(programs)
    }

    fn adopt(
        &mut self,
        draft: reply::Draft,
        parents: &[&Program],
    ) -> Result<Program, &'static str> {
        let shape = Shape::of(&draft.text).ok_or(NOT_COMPILING)?;
        if self
            .seeds
            .iter()
            .any(|(_, seed)| shape.is_near_copy_of(seed))
        {
            return Err("too like a seed");
        }
        let likeness =
            |parent: &Program| Shape::of(&parent.text).map_or(0, |other| shape.likeness(&other));
        let parent = (draft.parent_among(parents)).or_else(|| {
            parents
                .iter()
                .copied()
                .max_by_key(|parent| likeness(parent))
        });
        let provenance = Provenance {
            generator: GENERATOR.to_owned(),
            family: parent.and_then(|parent| parent.provenance.family.clone()),
            parent: parent.map(|parent| parent.id.clone()),
            seed_url: parent.and_then(|parent| parent.provenance.seed_url.clone()),
            model: Some(self.model.name().to_owned()),
            ..Provenance::default()
        };
        let program = Program::new(draft.text, provenance);
        if !self.written.insert(program.id.clone()) {
            return Err("repeated");
        }
        Ok(program)
    }

    /// Adds the divergent programs to `batch_results`, and gives back the others.
    fn sort_out(
        &mut self,
        pipeline: &Pipeline,
        programs: Vec<Program>,
        depth: Depth,
        batch_results: &mut BatchResults,
    ) -> Result<Vec<Checked>> {
        if programs.is_empty() {
            return Ok(Vec::new());
        }
        let admitted = pipeline.admit(programs)?;
        for skipped in &admitted.skipped {
            let is_import = skipped.reason.starts_with("imports");
            let reason = if is_import {
                "not self-contained"
            } else {
                NOT_COMPILING
            };
            *self.dropped.entry(reason).or_default() += 1;
        }
        let checked = pipeline.check(admitted.programs)?;
        batch_results.generated += checked.len();
        let compared = pipeline.judge(&checked, Depth::Compare)?;
        let (mut divergent, mut agreed) = (Vec::new(), Vec::new());
        for (checked, result) in checked.into_iter().zip(compared) {
            if result.divergent {
                &mut divergent
            } else {
                &mut agreed
            }
            .push(checked);
        }
        batch_results
            .divergent
            .extend(pipeline.judge(&divergent, depth)?);
        Ok(agreed)
    }
}

const NOT_COMPILING: &str = "not compiling";

/// From now on, stores each prompt with its reply as `<folder>/model/<number>.json`.
pub fn keep_in(model: &Model, folder: &Path) {
    let folder = folder.join("model");
    model.record_with(move |exchange| {
        let kept = folder.read_dir().map_or(0, Iterator::count);
        let paths = (kept + 1..usize::MAX).map(|number| folder.join(format!("{number:04}.json")));
        let mut free = paths.filter(|path| !path.exists());
        free.next()
            .map_or(Ok(()), |path| write_json(&path, exchange))
    });
}

/// The `model` phase, on the sites that all else left uncertain.
pub fn consult(model: &Model, pipeline: &Pipeline, programs: &mut [ProgramResult]) -> Result<()> {
    if !pipeline.judge.uses(Phase::Model) {
        return Ok(());
    }
    let _spinner = progress::spinner(&format!("Asking {}", model.name()));
    judge::consult(model, programs)
}

pub fn say_usage(model: &Model) {
    let usage = model.usage();
    if usage.requests > 0 {
        say(format_args!("Use of {}: {usage}", model.name()));
    }
}

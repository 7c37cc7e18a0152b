//! Draws new programs from the offline generators and mutators.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use super::shard::Shard;
use crate::generate::Generators;
use crate::model::program::Program;
use crate::model::seed::Seed;
use crate::process::check_stop;
use crate::report::terminal::say;
use crate::store::panics;

/// A pattern can run out of new programs, and a mutator may not apply, so the tries are bounded.
const TRIES_PER_PROGRAM: usize = 10;
/// How often each mutator is chosen, relative to a generator, whose weight is about 1.
const MUTATOR_WEIGHT: f64 = 0.7;

/// A parent is no longer used once this many of its mutants have crashed a checker. Most of the
/// others would repeat that crash, and tracing each one takes many runs.
const MOST_CRASHING_MUTANTS: usize = 3;
/// At least this many of the latest programs are remembered, so that none of them is drawn again.
const REMEMBERED: usize = 50_000;

pub struct ProgramSampler<'a> {
    generators: &'a Generators,
    /// The generators, then the mutators.
    names: Vec<String>,
    first_mutator: usize,
    is_wanted: Vec<bool>,
    weights: Vec<f64>,
    /// The programs that mutators start from: seeds and findings.
    parents: Vec<Program>,
    /// More parents, which a campaign replaces after each round.
    kept: Vec<Program>,
    shard: Shard,
    random: ChaCha8Rng,
    drawn: Recent,
    /// By the parent's id.
    crashing_mutants: HashMap<String, usize>,
    /// Where a program that makes a mutator panic is saved, once.
    workspace: PathBuf,
    panicked_on: HashSet<String>,
}

impl<'a> ProgramSampler<'a> {
    /// `wanted` holds the starts of generator and mutator names; when empty, all are used.
    pub fn new(
        generators: &'a Generators,
        wanted: &[String],
        seeds: &[Seed],
        seed: u64,
        workspace: &Path,
    ) -> Result<Self> {
        let mut names = generators.names();
        let first_mutator = names.len();
        names.extend(generators.mutator_names());
        for start in wanted {
            ensure!(
                names.iter().any(|name| name.starts_with(start)),
                "no generator is named {start}; choose from {}",
                names.join(", ")
            );
        }
        let is_wanted =
            |name: &String| wanted.is_empty() || wanted.iter().any(|w| name.starts_with(w));
        Ok(Self {
            generators,
            is_wanted: names.iter().map(is_wanted).collect(),
            weights: with_mutators(generators.default_weights(), names.len()),
            names,
            first_mutator,
            parents: seeds.iter().map(|seed| seed.program.clone()).collect(),
            kept: Vec::new(),
            shard: Shard::WHOLE,
            random: ChaCha8Rng::seed_from_u64(seed),
            drawn: Recent::default(),
            crashing_mutants: HashMap::new(),
            workspace: workspace.to_owned(),
            panicked_on: HashSet::new(),
        })
    }

    pub fn within(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    pub fn add_parents(&mut self, parents: Vec<Program>) {
        self.parents.extend(parents);
    }

    /// Replaces the parents that a campaign kept for their new combinations of diagnostics.
    pub fn set_kept(&mut self, kept: Vec<Program>) {
        self.kept = kept;
    }

    /// For a program on which some checker crashed or hung.
    pub fn note_failure(&mut self, program: &Program) {
        if let Some(parent) = &program.provenance.parent {
            *self.crashing_mutants.entry(parent.clone()).or_default() += 1;
        }
    }

    /// Switches to the weights for long campaigns, each multiplied by `factor` of the source's name.
    pub fn reweight(&mut self, factor: impl Fn(&str) -> f64) {
        let weights = with_mutators(self.generators.campaign_weights(), self.names.len());
        let named = weights.iter().zip(&self.names);
        self.weights = named.map(|(weight, name)| weight * factor(name)).collect();
    }

    /// Up to `size` programs, none of them drawn before.
    pub fn batch(&mut self, size: usize) -> Result<Vec<Program>> {
        let weights = (self.weights.iter().zip(&self.is_wanted))
            .map(|(weight, is_wanted)| if *is_wanted { *weight } else { 0.0 });
        let Ok(choice) = WeightedIndex::new(weights) else {
            return Ok(Vec::new());
        };
        let tries = size.saturating_mul(TRIES_PER_PROGRAM * self.shard.count());
        let mut programs = Vec::new();
        for _ in 0..tries {
            if programs.len() == size {
                break;
            }
            check_stop()?;
            let source = choice.sample(&mut self.random);
            if let Some(program) = self.write(source)
                && self.shard.holds(&program)
                && self.drawn.insert(&program.id)
            {
                programs.push(program);
            }
        }
        Ok(programs)
    }

    /// Adds the original of each meaning-preserving rewrite, so that the judge can compare what a
    /// checker says about the two.
    pub fn with_originals(&mut self, mut batch: Vec<Program>) -> Vec<Program> {
        let rewritten: HashSet<&str> = batch.iter().filter_map(original_of).collect();
        let originals: Vec<Program> = (self.parents.iter())
            .filter(|parent| rewritten.contains(&*parent.id) && self.drawn.insert(&parent.id))
            .cloned()
            .collect();
        batch.extend(originals);
        batch
    }

    fn write(&mut self, source: usize) -> Option<Program> {
        // JSON readers keep only 53 bits of a number.
        let seed = self.random.next_u64() >> 11;
        let Some(mutator) = source.checked_sub(self.first_mutator) else {
            return self.generators.generate(source, seed);
        };
        let pools = [&self.parents, &self.kept];
        let mut pick = || {
            let pool = pools
                .choose_weighted(&mut self.random, |pool| pool.len())
                .ok()?;
            pool.choose(&mut self.random)
        };
        let (parent, other) = (pick()?, pick()?);
        let crashes = |program: &Program| self.crashing_mutants.get(&program.id).copied();
        if crashes(parent).max(crashes(other)) >= Some(MOST_CRASHING_MUTANTS) {
            return None;
        }
        let mutant = self.generators.mutate(mutator, parent, other, seed);
        mutant.unwrap_or_else(|panicked| {
            if self.panicked_on.insert(parent.id.clone()) {
                say(panics::save(&self.workspace, parent, &panicked));
            }
            None
        })
    }
}

/// The ids that were seen last, in memory that stops growing.
#[derive(Default)]
struct Recent {
    newer: HashSet<u64>,
    older: HashSet<u64>,
}

impl Recent {
    /// False if it was there already.
    fn insert(&mut self, id: &str) -> bool {
        if self.newer.len() >= REMEMBERED {
            std::mem::swap(&mut self.newer, &mut self.older);
            self.newer.clear();
        }
        let mut hasher = DefaultHasher::new();
        id.hash(&mut hasher);
        !self.older.contains(&hasher.finish()) && self.newer.insert(hasher.finish())
    }
}

fn with_mutators(mut weights: Vec<f64>, total: usize) -> Vec<f64> {
    weights.resize(total, MUTATOR_WEIGHT);
    weights
}

/// The id of the program that this one is an equivalent rewrite of.
pub fn original_of(program: &Program) -> Option<&str> {
    let origin = &program.provenance;
    origin
        .parent
        .as_deref()
        .filter(|_| !origin.equivalent_lines.is_empty())
}

#[cfg(test)]
mod tests {
    use super::{REMEMBERED, Recent};

    #[test]
    fn the_latest_ids_are_remembered_and_the_oldest_are_not() {
        let mut recent = Recent::default();
        let all = 3 * REMEMBERED;
        assert!((0..all).all(|id| recent.insert(&id.to_string())));
        assert!((all - REMEMBERED..all).all(|id| !recent.insert(&id.to_string())));
        assert!(recent.insert("0"));
    }
}

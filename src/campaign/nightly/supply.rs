//! Hands out the programs for each round: the seeds first, and then new ones.

use std::sync::mpsc::{Receiver, TryRecvError};

use anyhow::Result;

use super::Plan;
use super::feedback::Feedback;
use crate::campaign::sampler::ProgramSampler;
use crate::model::diagnostic::Outcome;
use crate::model::evaluation::Checked;
use crate::model::program::Program;

/// The first round is small, so that reducing starts at once. Each is twice the one before, up to
/// a size at which starting the quick checkers no longer counts.
const FIRST_ROUND: usize = 40;
const LARGEST_ROUND: usize = 400;

pub struct Supply<'a> {
    plan: &'a Plan<'a>,
    seeds: Vec<Program>,
    /// Seeds that are being mined while the campaign runs.
    mined: Option<Receiver<Vec<Program>>>,
    sampler: Option<ProgramSampler<'a>>,
    round_size: usize,
    /// How many more programs `--max-programs` allows.
    allowance: usize,
}

impl<'a> Supply<'a> {
    pub fn new(
        plan: &'a Plan<'a>,
        mut seeds: Vec<Program>,
        mined: Option<Receiver<Vec<Program>>>,
        sampler: Option<ProgramSampler<'a>>,
    ) -> Self {
        seeds.retain(|seed| plan.shard.holds(seed));
        Self {
            plan,
            seeds,
            mined,
            sampler: sampler.map(|sampler| sampler.within(plan.shard)),
            round_size: FIRST_ROUND,
            allowance: plan.max_programs,
        }
    }

    /// Makes the next round follow what the campaign has learned.
    pub fn follow(&mut self, feedback: &Feedback) {
        if let Some(sampler) = &mut self.sampler {
            sampler.set_kept(feedback.kept().collect());
            sampler.reweight(|source| feedback.factor(source));
        }
    }

    pub fn next_round(&mut self) -> Result<Vec<Program>> {
        self.take_mined();
        let size = self.plan.batch_size.unwrap_or(self.round_size);
        let wanted = size.min(self.allowance);
        self.round_size = LARGEST_ROUND.min(2 * self.round_size);
        let mut programs: Vec<Program> = self.seeds.drain(..self.seeds.len().min(wanted)).collect();
        if let Some(sampler) = &mut self.sampler {
            programs.extend(sampler.batch(wanted - programs.len())?);
        }
        self.count(programs.len());
        Ok(programs)
    }

    /// Counts programs towards `--max-programs`.
    pub fn count(&mut self, programs: usize) {
        self.allowance = self.allowance.saturating_sub(programs);
    }

    pub fn allows_more(&self) -> bool {
        self.allowance > 0
    }

    pub fn awaits_seeds(&self) -> bool {
        self.mined.is_some()
    }

    pub fn note_failures(&mut self, checked: &[Checked]) {
        let is_failure = |outcome: &Outcome| matches!(outcome, Outcome::Failure(_));
        let failed = (checked.iter()).filter(|it| it.outcomes.iter().any(is_failure));
        if let Some(sampler) = &mut self.sampler {
            failed.for_each(|it| sampler.note_failure(&it.program));
        }
    }

    fn take_mined(&mut self) {
        match self.mined.as_ref().map(Receiver::try_recv) {
            Some(Ok(seeds)) => {
                let own = seeds.iter().filter(|seed| self.plan.shard.holds(seed));
                self.seeds.extend(own.cloned());
                if let Some(sampler) = &mut self.sampler {
                    sampler.add_parents(seeds);
                }
            }
            Some(Err(TryRecvError::Disconnected)) => self.mined = None,
            Some(Err(TryRecvError::Empty)) | None => {}
        }
    }
}

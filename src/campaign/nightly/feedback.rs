//! What a campaign has learned: where new findings come from, and which programs to mutate.
//!
//! A generator or mutator that has lately given new findings for little cost gets a larger share of
//! each round. A program that draws a new combination of diagnostics becomes an input for the
//! mutators, beside the seeds and the findings. Both are kept in `<workspace>/feedback.json`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::model::evaluation::{ProgramResult, SiteResult};
use crate::model::finding::FaultKind;
use crate::model::program::{Program, Provenance, short_hash};
use crate::model::verdict::Ruling;
use crate::store::files::{read_json, write_json};

const FILE: &str = "feedback.json";
/// The reward for a proved fault with a combination of diagnostics not seen before. It may become
/// a new finding, which has the reward 1.
const NOVELTY_REWARD: f64 = 0.15;
/// Maintainers fix about three false positives for each missed error.
const MISSED_ERROR_REWARD: f64 = 0.3;
/// Checking a program of this many lines has the cost 1.
const TYPICAL_LINES: f64 = 30.0;
/// Tracing a crash or a hang to its program takes many more runs of the checker.
const FAILURE_COST: f64 = 15.0;
/// Each source starts as if it had cost this much with an average reward, so that its first few
/// programs do not decide its share.
const PRIOR_COST: f64 = 80.0;
/// No source gets less than a fifth or more than five times its starting share.
const MAX_FACTOR: f64 = 5.0;
/// Rewards and costs are multiplied by this after each round, so that a source that stops giving
/// findings loses its share.
const DECAY: f64 = 0.93;
const MAX_KEPT: usize = 1000;
const MAX_KEPT_LINES: usize = 60;

#[derive(Default, Serialize, Deserialize)]
pub struct Feedback {
    /// By generator or mutator.
    accounts: BTreeMap<String, Account>,
    /// Hashes of the combinations of diagnostics, and of the crashes, seen so far.
    combinations: BTreeSet<String>,
    /// For each combination the first program that showed it, oldest first. Mutators start from
    /// these.
    kept: VecDeque<Kept>,
}

#[derive(Default, Clone, Copy, Serialize, Deserialize)]
struct Account {
    reward: f64,
    cost: f64,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    text: String,
    provenance: Provenance,
}

impl Feedback {
    pub fn load(workspace: &Path) -> Result<Self> {
        let path = workspace.join(FILE);
        if path.exists() {
            read_json(&path)
        } else {
            Ok(Self::default())
        }
    }

    pub fn save(&self, workspace: &Path) -> Result<()> {
        write_json(&workspace.join(FILE), self)
    }

    pub fn note_checked(&mut self, program: &Program) {
        let lines = program.text.lines().count() as f64;
        self.account(&program.provenance).cost += lines / TYPICAL_LINES;
    }

    pub fn note_divergent(&mut self, result: &ProgramResult) {
        let (mut is_novel, mut is_promising) = (false, false);
        for site in result.sites.iter().filter(|site| site.divergent) {
            let mut rulings = site
                .judgement
                .iter()
                .flat_map(|given| given.verdicts.values());
            let is_new = self.combinations.insert(combination(site));
            is_novel |= is_new;
            is_promising |= is_new && rulings.any(Ruling::is_proof);
        }
        for failed in &result.failures {
            is_promising |= self
                .combinations
                .insert(short_hash(&failed.failure.signature.to_string()));
        }
        let account = self.account(&result.provenance);
        account.cost += FAILURE_COST * result.failures.len() as f64;
        account.reward += if is_promising { NOVELTY_REWARD } else { 0.0 };
        // The mutants of a program that crashes would mostly crash again, at great cost.
        if is_novel && result.failures.is_empty() && result.text.lines().count() <= MAX_KEPT_LINES {
            self.keep(result);
        }
    }

    pub fn note_finding(&mut self, origin: &Provenance, fault: FaultKind) {
        let is_missed = fault.is_missed_error();
        self.account(origin).reward += if is_missed { MISSED_ERROR_REWARD } else { 1.0 };
    }

    pub fn end_round(&mut self) {
        for account in self.accounts.values_mut() {
            account.reward *= DECAY;
            account.cost *= DECAY;
        }
    }

    /// The recent reward per cost of `source`, relative to the average of all sources.
    pub fn factor(&self, source: &str) -> f64 {
        let sum = |part: fn(&Account) -> f64| self.accounts.values().map(part).sum::<f64>();
        let average = sum(|account| account.reward) / sum(|account| account.cost);
        let account = self.accounts.get(source).copied().unwrap_or_default();
        let factor = (account.reward / average + PRIOR_COST) / (account.cost + PRIOR_COST);
        if factor.is_finite() {
            factor.clamp(1.0 / MAX_FACTOR, MAX_FACTOR)
        } else {
            1.0
        }
    }

    pub fn kept(&self) -> impl Iterator<Item = Program> {
        (self.kept.iter()).map(|kept| Program::new(kept.text.clone(), kept.provenance.clone()))
    }

    fn keep(&mut self, result: &ProgramResult) {
        if self.kept.len() >= MAX_KEPT {
            self.kept.pop_front();
        }
        let mut provenance = result.provenance.clone();
        provenance.expectations.clear();
        let text = result.text.clone();
        self.kept.push_back(Kept { text, provenance });
    }

    fn account(&mut self, origin: &Provenance) -> &mut Account {
        self.accounts.entry(origin.generator.clone()).or_default()
    }
}

/// Which rules each checker reported at a site.
pub fn combination(site: &SiteResult) -> String {
    let rules = site.answers.iter().map(|(checker, answer)| {
        let rules = answer
            .diagnostics
            .iter()
            .filter_map(|said| said.rule.as_ref());
        (checker, rules.collect::<BTreeSet<_>>())
    });
    short_hash(&format!("{:?}", rules.collect::<Vec<_>>()))
}

#[cfg(test)]
mod tests {
    use super::{FaultKind, Feedback, Program, Provenance};

    fn origin(generator: &str) -> Provenance {
        Provenance {
            generator: generator.to_owned(),
            ..Provenance::default()
        }
    }

    fn play_round(feedback: &mut Feedback, finder: &str) {
        for generator in ["early", "late"] {
            let program = Program::new("x = 1\n".repeat(3000), origin(generator));
            feedback.note_checked(&program);
        }
        feedback.note_finding(&origin(finder), FaultKind::FalsePositive);
        feedback.end_round();
    }

    #[test]
    fn effort_follows_new_findings_as_they_move() {
        let mut feedback = Feedback::default();
        assert!((feedback.factor("early") - 1.0).abs() < 1e-9);
        (0..10).for_each(|_| play_round(&mut feedback, "early"));
        assert!(feedback.factor("early") > 1.5 && feedback.factor("late") < 0.5);
        (0..20).for_each(|_| play_round(&mut feedback, "late"));
        assert!(feedback.factor("late") > 1.5 && feedback.factor("early") < 0.5);
        assert!((feedback.factor("untried") - 1.0).abs() < 1e-9);
    }
}

//! What one run of `nightly` did and found.

use std::collections::BTreeMap;

use serde::Serialize;

use super::finding::Finding;
use super::program::Provenance;

#[derive(Debug, Default, Serialize)]
pub struct CampaignReport {
    pub pytifex: &'static str,
    pub checkers: BTreeMap<String, String>,
    /// Those of `checkers` that ran only for comparison.
    pub references: Vec<String>,
    pub python: &'static str,
    pub seed: u64,
    pub shard: String,
    pub settings: serde_json::Value,
    pub new: Vec<FindingChange>,
    pub regressed: Vec<FindingChange>,
    pub fixed: Vec<FindingChange>,
    /// The new leads. They are not findings, and `--fail-on-new` does not count them.
    pub leads: Vec<FindingChange>,
    /// Proved programs that wait for the next run to reduce them.
    pub queued: usize,
    pub promoted: usize,
    pub yields: Yields,
    /// By stage, children included.
    pub cpu_seconds: BTreeMap<&'static str, f64>,
    pub wall_seconds: f64,
}

#[derive(Debug, Serialize)]
pub struct FindingChange {
    #[serde(flatten)]
    pub finding: Finding,
    pub program: String,
}

#[derive(Debug, Default, Serialize)]
pub struct Yields {
    pub total: Yield,
    /// Mutators too.
    pub generators: BTreeMap<String, Yield>,
    /// By the features that meet in a program, joined with `+`.
    pub features: BTreeMap<String, Yield>,
}

/// Counts of programs, and of the new findings that they led to.
#[derive(Debug, Default, Clone, Copy, Serialize)]
pub struct Yield {
    pub generated: usize,
    pub compiled: usize,
    pub divergent: usize,
    pub proved: usize,
    pub new: usize,
}

impl Yields {
    /// Adds one to the count that `field` picks, in every row that the program belongs to.
    pub fn add(&mut self, origin: &Provenance, field: fn(&mut Yield) -> &mut usize) {
        *field(&mut self.total) += 1;
        *field(self.generators.entry(origin.generator.clone()).or_default()) += 1;
        if !origin.features.is_empty() {
            *field(self.features.entry(origin.features.join("+")).or_default()) += 1;
        }
    }
}

//! A proved fault of one checker, as the corpus keeps it.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::diagnostic::{Failure, Outcome, Tool};
use super::program::{Provenance, short_hash};
use super::strength::Strength;
use super::verdict::Evidence;

/// The content of `finding.json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Follows from the checker and the signature, so it is the same in every corpus.
    pub id: String,
    pub checker: Tool,
    /// The release on which it was found.
    pub version: String,
    pub python: String,
    pub verdict: Fault,
    #[serde(rename = "confidence")]
    pub strength: Strength,
    /// Where the accused site starts in the reduced program; 1 for a crash or a hang.
    pub line: u32,
    /// The reduced program, relative to the workspace.
    pub path: String,
    pub signature: String,
    pub class: Class,
    pub family: String,
    pub status: Status,
    pub generator: String,
    pub first_seen: Timestamp,
    pub last_seen: Timestamp,
    /// How many programs showed it: the sum of `sightings`.
    pub variants: usize,
    /// Where it was reported.
    pub url: Option<String>,
    pub introduced_in: Option<String>,
    /// It is in `introduced_in`, and no older release runs.
    #[serde(default)]
    pub predates_releases: bool,
    pub fixed_in: Option<String>,
    /// The known difference that now allows the checker's answer. Reports leave such a finding out.
    pub silenced_by: Option<String>,
    /// What a maintainer types beside `repro.py`.
    pub command: String,
    /// Strongest first; empty for a crash or a hang.
    pub evidence: Vec<Evidence>,
    pub spec: Option<String>,
    pub failure: Option<Failure>,
    /// What each selected checker said about the reduced program.
    pub outputs: Vec<Output>,
    pub provenance: Provenance,
    pub likely_duplicates: Vec<LikelyDuplicate>,
    /// Oldest first. The last one gave `status`.
    pub history: Vec<Change>,
    /// Variants by run, each run named after its first variant, so that merging counts none twice.
    pub sightings: BTreeMap<String, usize>,
    /// The groups of unreduced programs that are known to lead here.
    pub groups: BTreeSet<String>,
    /// Reduced programs that probably share its cause, by their own signatures.
    #[serde(default)]
    pub relatives: BTreeMap<String, Relative>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Relative {
    pub program: String,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    Crash,
    Timeout,
    FalsePositive,
    FalseNegative,
}

/// In the order that reports rank them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    Crash,
    FalsePositive,
    /// An error that the spec requires is missed.
    Spec,
    /// CPython contradicts the checker where the spec is silent.
    Unsound,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    New,
    Known,
    Reported,
    Wontfix,
    Fixed,
    Regressed,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Change {
    pub at: Timestamp,
    pub status: Status,
    /// The release that caused it. `None` for a person's decision.
    pub version: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Output {
    /// Its name in reports, such as `mypy` or `mypy@1.19.0`.
    pub checker: String,
    pub version: String,
    pub command: String,
    pub outcome: Outcome,
}

/// A mined issue that may be about the same bug.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LikelyDuplicate {
    pub url: String,
    pub title: String,
}

impl Finding {
    pub fn id_of(checker: Tool, signature: &str) -> String {
        short_hash(&format!("{} {signature}", checker.name()))[..12].to_owned()
    }

    /// Regressions first, then by class, then the newest.
    pub fn rank(&self) -> impl Ord + use<> {
        (
            self.status != Status::Regressed,
            self.class,
            std::cmp::Reverse(self.first_seen),
            self.id.clone(),
        )
    }

    pub fn move_to(&mut self, status: Status, version: Option<&str>) {
        self.status = status;
        self.history.push(Change {
            at: Timestamp::now(),
            status,
            version: version.map(str::to_owned),
        });
    }

    /// Records that the run named `run` has met `count` variants so far.
    pub fn sight(&mut self, run: &str, count: usize) {
        let counted = self.sightings.entry(run.to_owned()).or_default();
        *counted = count.max(*counted);
        self.variants = self.sightings.values().sum();
    }
}

impl Fault {
    /// Whether a checker that is right flags the site.
    pub fn is_missed_error(self) -> bool {
        self == Self::FalseNegative
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::FalsePositive => "false-positive",
            Self::FalseNegative => "false-negative",
        }
    }
}

impl Class {
    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::FalsePositive => "false-positive",
            Self::Spec => "spec",
            Self::Unsound => "unsound",
        }
    }
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Known => "known",
            Self::Reported => "reported",
            Self::Wontfix => "wontfix",
            Self::Fixed => "fixed",
            Self::Regressed => "regressed",
        }
    }
}

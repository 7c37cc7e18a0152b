//! A proved fault of one checker, as the corpus keeps it.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::cause::Cause;
use super::control::Control;
use super::diagnostic::{CheckerId, Failure, Outcome, Severity, Tool};
use super::environment::Environment;
use super::growth::Growth;
use super::instability::Instability;
use super::program::{Program, Provenance, short_hash};
use super::seed::Kind;
use super::signature::Signature;
use super::strength::Strength;
use super::support::Support;
use super::upstream::{Source, Upstream};
use super::verdict::Evidence;
use super::withheld::Withheld;

/// The content of `finding.json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Follows from the checker and the signature, so it is the same in every corpus.
    pub id: String,
    pub checker: Tool,
    /// The release on which it was found.
    pub version: String,
    pub python: String,
    pub verdict: FaultKind,
    #[serde(rename = "confidence")]
    pub strength: Strength,
    /// Where the accused site starts in the reduced program; 1 for a crash or a hang.
    pub line: u32,
    /// The reduced program, relative to the workspace.
    pub path: String,
    /// The files that the reduced program imports.
    #[serde(default, skip_serializing_if = "Support::is_empty")]
    pub support: Support,
    #[serde(default, skip_serializing_if = "Environment::is_default")]
    pub environment: Environment,
    pub signature: Signature,
    pub class: FindingClass,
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
    /// `introduced_in` is the oldest release that runs, so the fault may be older still.
    #[serde(default)]
    pub predates_releases: bool,
    pub fixed_in: Option<String>,
    /// The known difference that now allows the checker's answer. Reports leave such a finding out.
    pub silenced_by: Option<String>,
    /// Set while Pytifex can no longer prove the fault. Reports leave such a finding out too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unproved: Option<Unproved>,
    /// The id of the reduced program that `line` and `outputs` are about, by which a recheck
    /// notices an edit to `repro.py`. Early findings have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program_id: Option<String>,
    /// What a maintainer types beside `repro.py`.
    pub command: String,
    /// Strongest first; empty for a crash or a hang.
    pub evidence: Vec<Evidence>,
    pub spec: Option<String>,
    pub failure: Option<Failure>,
    /// For a program from a scaling family.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub growth: Option<Growth>,
    /// For an answer that moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instability: Option<Instability>,
    /// What each selected checker said about the reduced program.
    pub outputs: Vec<CheckerOutput>,
    pub provenance: Provenance,
    pub likely_duplicates: Vec<LikelyDuplicate>,
    /// Where the checker's maintainers already have this bug on record.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub upstream: BTreeSet<Upstream>,
    /// Records that a person has found to be about other bugs. They are not matched again.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub rejected_upstream: BTreeSet<Upstream>,
    /// The finding of which a person has called this one a duplicate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duplicate_of: Option<String>,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    /// Oldest first. The last one gave `status`.
    pub history: Vec<StatusChange>,
    /// How many variants each run met. A run is keyed by the hash of its first variant, so merging
    /// the same corpus twice counts nothing twice.
    pub sightings: BTreeMap<String, usize>,
    /// The groups of unreduced programs that are known to lead here.
    pub groups: BTreeSet<String>,
    /// What experiments showed about its cause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// The finding with the same cause that stands for this one in lists and reports.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats: Option<String>,
    /// Programs with a close signature, as the first release stored them. A recheck gives each an
    /// entry of its own.
    #[serde(default)]
    pub relatives: BTreeMap<Signature, Relative>,
}

/// Leads are stored as findings are, but apart from them, and accuse nobody.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    #[default]
    Finding,
    Lead,
}

impl Tier {
    pub const ALL: [Self; 2] = [Self::Finding, Self::Lead];

    /// Where its `corpus` and `queue` are, relative to the workspace.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Finding => "",
            Self::Lead => "leads/",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unproved {
    /// `None` if the evidence itself is gone, or a crash does not repeat.
    pub withheld: Option<Withheld>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Relative {
    pub program: String,
    #[serde(default, skip_serializing_if = "Support::is_empty")]
    pub support: Support,
    #[serde(default, skip_serializing_if = "Environment::is_default")]
    pub environment: Environment,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    Crash,
    Timeout,
    FalsePositive,
    FalseNegative,
    /// The checker gives two answers, and nothing says which is right.
    Unstable,
}

/// In the order that reports rank them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FindingClass {
    Crash,
    /// The checker does not finish, or its cost explodes with the size of the program.
    Hang,
    FalsePositive,
    /// The answer moves with the run, the threads, the cache or the place of a definition.
    Unstable,
    /// An error that the spec requires is missed.
    Spec,
    /// CPython contradicts the checker where the spec is silent.
    Unsound,
    /// The checker has `Any` or `object` for a value whose type the others know.
    LostPrecision,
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
    Duplicate,
    Invalid,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Note {
    pub at: Timestamp,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StatusChange {
    pub at: Timestamp,
    pub status: Status,
    /// The release that caused it. `None` for a person's decision.
    pub version: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckerOutput {
    /// Its name in reports, such as `mypy` or `mypy@1.19.0`.
    pub checker: String,
    pub version: String,
    pub command: String,
    pub outcome: Outcome,
    /// Tells apart two builds that have one version. Early findings set it for no output.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_accused: bool,
}

/// A mined issue or another known bug that is like the finding. No run has shown that it is the same.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LikelyDuplicate {
    pub url: String,
    pub title: String,
}

impl Finding {
    pub fn id_of(checker: Tool, signature: &Signature) -> String {
        short_hash(&format!("{} {signature}", checker.name()))[..12].to_owned()
    }

    /// For a finding that is not stored yet. The id and the path follow the signature.
    pub fn set_signature(&mut self, signature: Signature) {
        let id = Self::id_of(self.checker, &signature);
        self.path = self.path.replace(&self.id, &id);
        (self.id, self.signature) = (id, signature);
    }

    /// Takes from `other` all that describes the reduced program, and keeps its own id and history.
    pub fn describe_program_of(&mut self, other: Self) {
        (self.line, self.program_id, self.command) = (other.line, other.program_id, other.command);
        (self.strength, self.class, self.spec) = (other.strength, other.class, other.spec);
        (self.evidence, self.failure) = (other.evidence, other.failure);
        (self.outputs, self.cause) = (other.outputs, other.cause);
    }

    /// `text`, which is the content of `repro.py`, with the files and environment that it needs.
    pub fn program(&self, text: &str) -> Program {
        let program = Program::new(text.to_owned(), self.provenance.clone());
        (program.within(self.support.clone(), self.environment.clone())).at(&self.path)
    }

    pub fn tier(&self) -> Tier {
        if self.strength.is_proof() {
            Tier::Finding
        } else {
            Tier::Lead
        }
    }

    pub fn control(&self) -> Option<&Control> {
        self.evidence.iter().find_map(|it| it.control.as_ref())
    }

    pub fn accuses(&self, output: &CheckerOutput) -> bool {
        if self.outputs.iter().any(|it| it.is_accused) {
            return output.is_accused;
        }
        Tool::name_in(&output.checker) == self.checker.name() && output.version == self.version
    }

    /// A withdrawn finding is silenced, unproved or marked invalid. It keeps its id, status and
    /// history, and accuses nobody.
    pub fn is_withdrawn(&self) -> bool {
        self.silenced_by.is_some() || self.unproved.is_some() || self.status == Status::Invalid
    }

    /// Why it is withdrawn, as a clause.
    pub fn withdrawal(&self) -> Option<String> {
        if self.status == Status::Invalid {
            return Some("it is marked invalid".to_owned());
        }
        if let Some(difference) = &self.silenced_by {
            return Some(format!(
                "the known difference `{difference}` allows the checker's answer"
            ));
        }
        Some(match &self.unproved.as_ref()?.withheld {
            Some(withheld) => format!("it is no longer proved ({withheld})"),
            None => "it is no longer proved".to_owned(),
        })
    }

    /// Whether it still asks for a fix.
    pub fn is_open(&self) -> bool {
        !self.is_withdrawn() && self.status != Status::Fixed && !self.status.is_dismissal()
    }

    /// Whether the checker's maintainers have it on record, or have turned it down.
    pub fn is_known_upstream(&self) -> bool {
        !self.upstream.is_empty() || matches!(self.status, Status::Reported | Status::Wontfix)
    }

    /// No person has marked it or left a note since it was found, or since it last regressed.
    pub fn is_unread(&self) -> bool {
        let (by_person, by_release): (Vec<&StatusChange>, Vec<_>) =
            self.history.iter().partition(|it| it.version.is_none());
        let read = (by_person.iter().map(|it| it.at)).chain(self.notes.iter().map(|it| it.at));
        let regressed = by_release.iter().rfind(|it| it.status == Status::Regressed);
        match (read.max(), regressed) {
            (read, Some(regressed)) => read < Some(regressed.at),
            (Some(_), None) => false,
            (None, None) => self.upstream.iter().all(|it| it.source != Source::Marked),
        }
    }

    /// `duplicate_of`, for as long as the status is `duplicate`.
    pub fn duplicated(&self) -> Option<&str> {
        (self.duplicate_of.as_deref()).filter(|_| self.status == Status::Duplicate)
    }

    /// The status that lists show, which is the withdrawal if there is one.
    pub fn shown_status(&self) -> &'static str {
        match (&self.silenced_by, &self.unproved) {
            (Some(_), _) => "silenced",
            (_, Some(_)) => "unproved",
            _ => self.status.name(),
        }
    }

    /// The order in which a maintainer would fix them: regressions, then valid code on which the
    /// checker stands alone, then by class and the newest first. Contrived code follows those, then
    /// what the maintainers know of or needs no more work, and last the leads.
    pub fn rank(&self) -> impl Ord + use<> {
        let is_valid = self.is_valid_to_all_others();
        (
            self.tier() == Tier::Lead,
            self.status != Status::Regressed,
            self.is_known_upstream() || !self.is_open(),
            self.provenance.is_contrived() && !is_valid,
            self.introduced_in.is_none() || self.predates_releases,
            !is_valid,
            self.class,
            std::cmp::Reverse(self.first_seen),
            self.id.clone(),
        )
    }

    /// The accused checker rejects the program or fails on it, and no other reports an error in it.
    fn is_valid_to_all_others(&self) -> bool {
        let mut others = self.outputs.iter().filter(|it| !self.accuses(it));
        self.verdict != FaultKind::FalseNegative
            && others.all(|it| match &it.outcome {
                Outcome::Diagnostics(all) => all.iter().all(|it| it.severity != Severity::Error),
                Outcome::Failure(_) => false,
            })
    }

    pub fn move_to(&mut self, status: Status, version: Option<&str>) {
        self.status = status;
        self.history.push(StatusChange {
            at: Timestamp::now(),
            status,
            version: version.map(str::to_owned),
        });
    }

    /// Records that the run named `run` has met `count` variants so far.
    pub fn record_sighting(&mut self, run: &str, count: usize) {
        let counted = self.sightings.entry(run.to_owned()).or_default();
        *counted = count.max(*counted);
        self.variants = self.sightings.values().sum();
    }
}

impl CheckerOutput {
    /// `None` for a checker that this release does not know.
    pub fn id(&self) -> Option<CheckerId> {
        Some(CheckerId {
            name: self.checker.clone(),
            tool: Tool::named(Tool::name_in(&self.checker))?,
            version: self.version.clone(),
            altered_by: None,
            is_reference: false,
        })
    }
}

impl Relative {
    pub fn program(&self) -> Program {
        Program::new(self.program.clone(), self.provenance.clone())
            .within(self.support.clone(), self.environment.clone())
    }
}

impl FaultKind {
    /// A crash or a hang, which has no site.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Crash | Self::Timeout)
    }

    /// What an issue or a test would call it.
    pub fn kind(self) -> Kind {
        match self {
            Self::Crash | Self::Timeout => Kind::Crash,
            Self::FalsePositive | Self::Unstable => Kind::FalsePositive,
            Self::FalseNegative => Kind::FalseNegative,
        }
    }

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
            Self::Unstable => "unstable",
        }
    }
}

impl FindingClass {
    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::FalsePositive => "false-positive",
            Self::Unstable => "unstable",
            Self::Spec => "spec",
            Self::Unsound => "unsound",
            Self::LostPrecision => "lost-precision",
        }
    }
}

impl Status {
    /// A person has decided that the finding needs no fix of its own.
    pub fn is_dismissal(self) -> bool {
        matches!(self, Self::Wontfix | Self::Duplicate | Self::Invalid)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Known => "known",
            Self::Reported => "reported",
            Self::Wontfix => "wontfix",
            Self::Fixed => "fixed",
            Self::Regressed => "regressed",
            Self::Duplicate => "duplicate",
            Self::Invalid => "invalid",
        }
    }
}

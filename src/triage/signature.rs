//! Names a cause: the kind of fault, then the features of the program that shows it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Draft;
use super::features::{self, Features};
use super::target::Proof;
use crate::model::finding::{Fault, Finding};

/// Failures whose report does not tell one bug from another.
const BARE: [&str; 7] = [
    "timeout",
    "out of memory",
    "unreadable output",
    "incomplete output",
    "killed by",
    "exit status",
    "stack overflow",
];

/// Of a reduced program it identifies a finding; of an unreduced one, a group.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    kind: String,
    features: Features,
}

impl Signature {
    pub fn of(proof: &Proof<'_>) -> Self {
        let key = &proof.target.key;
        let kind = match (proof.target.fault, proof.rule()) {
            (Fault::Crash | Fault::Timeout, _) if tells_the_cause(key) => {
                return Self::parse(key);
            }
            (Fault::Crash | Fault::Timeout, _) => key.clone(),
            (Fault::FalsePositive, _) => format!("reports {key}"),
            (Fault::FalseNegative, Some(rule)) => format!("misses {rule}"),
            (Fault::FalseNegative, None) if proof.target.is_wrong_type() => "wrong type".to_owned(),
            (Fault::FalseNegative, None) => format!("misses {key}"),
        };
        let features = features::of(&proof.draft());
        Self { kind, features }
    }

    /// The inverse of `to_string`.
    pub fn parse(text: &str) -> Self {
        let parts = text.strip_suffix(']').and_then(|it| it.rsplit_once(" ["));
        let (kind, list) = parts.unwrap_or((text, ""));
        let features = list.split(", ").filter(|feature| !feature.is_empty());
        Self {
            kind: kind.to_owned(),
            features: features.map(str::to_owned).collect(),
        }
    }

    /// What this release would call a stored finding. Its own signature may name the features
    /// as an earlier release did.
    pub fn of_stored(finding: &Finding, program: &str) -> Self {
        let stored = Self::parse(&finding.signature);
        if stored.is_failure() && tells_the_cause(stored.kind.trim_start_matches("still ")) {
            return stored;
        }
        let draft = Draft {
            text: program.to_owned(),
            line: (!stored.is_failure()).then_some(finding.line),
        };
        let features = features::of(&draft);
        Self { features, ..stored }
    }

    /// An unreduced program of `group` has all that this finding needs, and so may be a variant.
    pub fn covers(&self, group: &Self) -> bool {
        self.kind == group.kind && self.is_plainer_than(group)
    }

    /// It has no feature that `other` lacks.
    pub fn is_plainer_than(&self, other: &Self) -> bool {
        self.features.is_subset(&other.features)
    }

    pub fn kind(&self) -> &str {
        &self.kind
    }

    pub fn features(&self) -> impl Iterator<Item = &str> {
        self.features.iter().map(String::as_str)
    }

    /// It is of a crash or a hang.
    pub fn is_failure(&self) -> bool {
        let kind = self.kind.trim_start_matches("still ");
        !["reports ", "misses ", "wrong type"]
            .iter()
            .any(|it| kind.starts_with(it))
    }

    pub fn specificity(&self) -> usize {
        self.features.len()
    }

    /// How far the features of `code` and these overlap, from 0 to 1. One shared word is chance.
    pub fn likeness(&self, code: &str) -> f64 {
        let text = code.to_owned();
        let theirs = features::of(&Draft { text, line: None });
        let is_alike = self.features.len() > 1 && self.features.is_subset(&theirs);
        if is_alike {
            self.features.len() as f64 / theirs.len() as f64
        } else {
            0.0
        }
    }

    /// A crash report holds this failure's message and its innermost frame or its file.
    pub fn matches_report(&self, report: &str) -> bool {
        let (message, frames) = self.kind.rsplit_once(" at ").unwrap_or((&self.kind, ""));
        let innermost = frames.split(" < ").next().unwrap_or_default();
        let is_break = |character: char| !character.is_alphanumeric() && character != '_';
        let mut words = message.split(is_break).filter(|word| word.len() > 2);
        tells_the_cause(&self.kind)
            && words.all(|word| report.contains(word))
            && report.contains(innermost)
    }
}

fn tells_the_cause(failure: &str) -> bool {
    failure.starts_with("stack overflow in ") || !BARE.iter().any(|bare| failure.starts_with(bare))
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.kind)?;
        if self.features.is_empty() {
            return Ok(());
        }
        let features: Vec<&str> = self.features().collect();
        write!(formatter, " [{}]", features.join(", "))
    }
}

//! Works out a program's signature, and compares it with others and with bug reports.

pub mod features;
pub mod related;
#[cfg(test)]
mod tests;
mod vocabulary;

use super::Draft;
use super::target::{Basis, Proof};
use crate::model::finding::{FaultKind, Finding};
use crate::model::signature::{FailureSignature, Features, Signature, Symptom};

pub fn of_proof(proof: &Proof<'_>) -> Signature {
    of_draft(symptom_of(proof), &proof.draft())
}

pub fn of_draft(symptom: Symptom, draft: &Draft) -> Signature {
    let features = features_for(&symptom, draft);
    Signature::new(symptom, features)
}

pub fn symptom_of(proof: &Proof<'_>) -> Symptom {
    let key = proof.target.key.clone();
    match (proof.basis, proof.rule()) {
        (Basis::Failure(failure), _) => Symptom::Fails(failure.signature.clone()),
        _ if proof.target.fault == FaultKind::FalsePositive => Symptom::Reports(key),
        (_, Some(rule)) => Symptom::Misses(rule.to_owned()),
        _ if proof.target.is_wrong_type() => Symptom::WrongType,
        _ => Symptom::Misses(key),
    }
}

/// The signature that this release would give a stored finding. The stored one may name its
/// features as an earlier release did.
pub fn of_stored(finding: &Finding, program: &str) -> Signature {
    let symptom = &finding.signature.symptom;
    let draft = Draft {
        text: program.to_owned(),
        line: symptom.failure().is_none().then_some(finding.line),
    };
    Signature {
        features: features_for(symptom, &draft),
        ..finding.signature.clone()
    }
}

/// A crash report that names its cause needs no features: they would split one bug into many.
fn features_for(symptom: &Symptom, draft: &Draft) -> Features {
    if symptom
        .failure()
        .is_some_and(FailureSignature::names_the_cause)
    {
        return Features::new();
    }
    features::of(draft)
}

/// The share of the features of `code` that `signature` accounts for, from 0 to 1. It is 0 unless
/// `code` has all of the signature's features, and those are at least two.
pub fn similarity(signature: &Signature, code: &str) -> f64 {
    let (ours, text) = (&signature.features, code.to_owned());
    let theirs = features::of(&Draft { text, line: None });
    if ours.len() > 1 && ours.is_subset(&theirs) {
        ours.len() as f64 / theirs.len() as f64
    } else {
        0.0
    }
}

/// Whether the text of a bug report holds this failure's message and its innermost frame.
pub fn matches_crash_report(failure: &FailureSignature, report: &str) -> bool {
    let has_words_of = |message: &str| {
        let is_break = |character: char| !character.is_alphanumeric() && character != '_';
        let mut words = message.split(is_break).filter(|word| word.len() > 2);
        words.all(|word| report.contains(word))
    };
    match failure {
        FailureSignature::Report { message, frames } => {
            has_words_of(message) && frames.first().is_none_or(|it| report.contains(it))
        }
        _ => failure.names_the_cause() && has_words_of(&failure.to_string()),
    }
}

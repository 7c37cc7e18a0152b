//! Decides whether the program of a bug on record shows the same bug as a finding.
//!
//! Likeness only chooses which programs to run, and which of their faults to reduce. A match needs
//! the evidence that would join two findings, since a wrong one hides a bug from its maintainers.
//! A fault that falls short of that and has a related signature is only pointed out to the reader.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::cause::Profile;
use super::target::Proof;
use super::{Draft, signature};
use crate::model::cause::Cause;
use crate::model::finding::Finding;
use crate::model::seed::Kind;
use crate::model::signature::{FailureSignature, Features, Signature};

/// A program may lack one in this many of the features that a finding needs.
const FEATURES_PER_GAP: usize = 3;

/// A fault that a checker showed on the program of a known bug.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fault {
    pub kind: Kind,
    /// `None` for a crash or a hang.
    pub site: Option<RangeInclusive<u32>>,
    /// Before reduction.
    pub signature: Signature,
    pub reduction: Reduction,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reduction {
    /// No finding has been like it yet.
    NotTried,
    /// The reduced program did not show the fault to all the checkers.
    Lost,
    Done(Reduced),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Reduced {
    signature: Signature,
    cause: Option<Cause>,
    /// The id of the rewrite that gives its control.
    control: Option<String>,
}

/// A finding, as known bugs are compared with it.
pub struct Sought {
    pub kind: Kind,
    signature: Signature,
    /// The features of its program, except those without which the fault remained.
    needs: Features,
    profile: Profile,
}

impl Fault {
    pub fn of(proof: &Proof<'_>) -> Self {
        let signature = signature::of_proof(proof);
        Self {
            kind: proof.target.fault.kind(),
            site: proof.site().map(|it| it.start_line..=it.end_line),
            reduction: if names_the_cause(&signature) {
                Reduction::Done(Reduced {
                    signature: signature.clone(),
                    cause: None,
                    control: None,
                })
            } else {
                Reduction::NotTried
            },
            signature,
        }
    }
}

impl Reduced {
    pub fn of(finding: Finding) -> Self {
        Self {
            control: finding.control().map(|it| it.rewrite.clone()),
            signature: finding.signature,
            cause: finding.cause,
        }
    }
}

impl Sought {
    pub fn of(finding: &Finding, program: &str) -> Self {
        let signature = signature::of_stored(finding, program);
        let mut needs = if finding.verdict.is_failure() {
            features_of(program)
        } else {
            signature.features.clone()
        };
        if let Some(cause) = &finding.cause
            && !needs.is_disjoint(&cause.needs)
        {
            needs.retain(|it| cause.needs.contains(it));
        }
        Self {
            kind: finding.verdict.kind(),
            signature,
            needs,
            profile: Profile::of(finding),
        }
    }

    /// How many needed features a program with `features` lacks, and how many others it has.
    /// `None` if it is too unlike the finding to be worth running.
    pub fn distance(&self, features: &Features) -> Option<(usize, usize)> {
        let gaps = self.needs.difference(features).count();
        let is_alike = !self.needs.is_empty() && gaps <= self.needs.len() / FEATURES_PER_GAP;
        is_alike.then(|| (gaps, features.difference(&self.needs).count()))
    }

    pub fn is_worth_reducing(&self, fault: &Fault) -> bool {
        matches!(fault.reduction, Reduction::NotTried)
            && fault.kind == self.kind
            && !names_the_cause(&self.signature)
            && self.distance(&fault.signature.features).is_some()
    }

    pub fn is_shown_by(&self, fault: &Fault) -> bool {
        let Reduction::Done(reduced) = &fault.reduction else {
            return false;
        };
        let (ours, theirs) = (&self.signature, &reduced.signature);
        let profile = Profile::new(
            self.profile.tool,
            theirs.symptom.clone(),
            reduced.cause.as_ref(),
            reduced.control.clone(),
        );
        // A symptom alone, such as "name is not defined", has many causes.
        let has_same_signature = (ours.symptom == theirs.symptom
            && ours.features == theirs.features)
            && (!ours.features.is_empty() || names_the_cause(ours));
        fault.kind == self.kind
            && (self.profile.has_same_cause(&profile)
                || has_same_signature && !self.profile.contradicts(&profile))
    }

    /// How many features only one of the two has, if the fault reduced to a related signature.
    pub fn distance_to_reduced(&self, fault: &Fault) -> Option<usize> {
        match &fault.reduction {
            Reduction::Done(reduced) if fault.kind == self.kind => {
                signature::related::distance(&self.signature, &reduced.signature)
            }
            _ => None,
        }
    }
}

pub fn features_of(program: &str) -> Features {
    let text = program.to_owned();
    signature::features::of(&Draft { text, line: None })
}

fn names_the_cause(signature: &Signature) -> bool {
    (signature.symptom.failure()).is_some_and(FailureSignature::names_the_cause)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::diagnostic::Tool;

    fn cause(cure: &str, signature: &Signature) -> Cause {
        Cause {
            revision: Cause::REVISION,
            program_id: format!("{cure} {signature}"),
            needs: (signature.features.iter().cloned().chain([cure.to_owned()])).collect(),
            cures: [cure.to_owned()].into(),
            revealed: None,
        }
    }

    /// Each side is a signature and, if experiments ran, its cure.
    fn is_match(ours: (&str, Option<&str>), theirs: (&str, Option<&str>)) -> bool {
        let [(signature, our_cause), (other, their_cause)] = [ours, theirs].map(|(text, cure)| {
            let signature = Signature::from(text);
            let cause = cure.map(|it| cause(it, &signature));
            (signature, cause)
        });
        let sought = Sought {
            kind: Kind::FalsePositive,
            needs: signature.features.clone(),
            profile: Profile::new(
                Tool::Ty,
                signature.symptom.clone(),
                our_cause.as_ref(),
                None,
            ),
            signature,
        };
        sought.is_shown_by(&Fault {
            kind: Kind::FalsePositive,
            site: None,
            signature: other.clone(),
            reduction: Reduction::Done(Reduced {
                signature: other,
                cause: their_cause,
                control: None,
            }),
        })
    }

    #[test]
    fn a_match_needs_one_signature_or_one_cure_and_no_experiment_against_it() {
        let (extra, missing) = ("reports a: Extra [NewType]", "reports b: Missing [NewType]");
        assert!(is_match((extra, None), (extra, None)));
        assert!(is_match((extra, Some("union")), (missing, Some("union"))));
        assert!(!is_match((extra, None), (missing, None)));
        assert!(!is_match(
            (extra, Some("union")),
            (extra, Some("dataclass"))
        ));
        assert!(!is_match(
            ("reports a: Extra", None),
            ("reports a: Extra", None)
        ));
    }

    #[test]
    fn a_crash_matches_by_its_frames_and_never_by_being_a_stack_overflow() {
        let crash = |text| (text, None);
        assert!(is_match(
            crash("KeyError: a at f < g"),
            crash("KeyError: b at f < g")
        ));
        assert!(!is_match(
            crash("KeyError: a at f < g"),
            crash("KeyError: a at f < h")
        ));
        assert!(!is_match(crash("stack overflow"), crash("stack overflow")));
    }
}

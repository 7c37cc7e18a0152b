//! Decides whether the program of a bug on record shows the same bug as a finding.
//!
//! Likeness only chooses which programs to run, and which of their faults to reduce. A match needs
//! more evidence than would join two findings, since a wrong one hides a bug from its maintainers.
//! A fault that comes close is only pointed out to the reader.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::cause::Profile;
use super::signature::related::{RARE, family, weight};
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

/// How sure it is that a known bug is a finding's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Likely,
    Same,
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

    /// `None` if the fault is another one, or has not been reduced.
    pub fn likeness(&self, fault: &Fault) -> Option<Likeness> {
        let Reduction::Done(reduced) = &fault.reduction else {
            return None;
        };
        if fault.kind != self.kind {
            return None;
        }
        let (ours, theirs) = (&self.signature, &reduced.signature);
        let profile = Profile::new(
            self.profile.tool,
            theirs.symptom.clone(),
            reduced.cause.as_ref(),
            reduced.control.clone(),
        );
        let has_same_cause = self.profile.has_same_cause(&profile);
        let has_same_features = ours.features == theirs.features;
        let has_same_needs = (self.profile.cause.as_ref().zip(profile.cause.as_ref()))
            .is_none_or(|(ours, theirs)| ours.needs == theirs.needs);
        // A symptom alone, such as "name is not defined", has many causes.
        let has_same_program = has_same_features
            && (!ours.features.is_empty() || names_the_cause(ours))
            && has_same_needs
            && !self.profile.contradicts(&profile);
        // The messages of one crash may quote different values.
        let has_same_symptom =
            ours.symptom == theirs.symptom || self.kind == Kind::Crash && has_same_cause;
        if has_same_symptom && (has_same_cause || has_same_program) {
            return Some(Likeness::Same);
        }
        let shares_telling_features = has_same_features
            && family(&ours.symptom) == family(&theirs.symptom)
            && ours.features.iter().map(|it| weight(it)).sum::<usize>() >= RARE;
        (has_same_cause || shares_telling_features).then_some(Likeness::Likely)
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
    fn likeness(
        kind: Kind,
        ours: (&str, Option<&str>),
        theirs: (&str, Option<&str>),
    ) -> Option<Likeness> {
        let [(signature, our_cause), (other, their_cause)] = [ours, theirs].map(|(text, cure)| {
            let signature = Signature::from(text);
            let cause = cure.map(|it| cause(it, &signature));
            (signature, cause)
        });
        let sought = Sought {
            kind,
            needs: signature.features.clone(),
            profile: Profile::new(
                Tool::Ty,
                signature.symptom.clone(),
                our_cause.as_ref(),
                None,
            ),
            signature,
        };
        sought.likeness(&Fault {
            kind,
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
    fn a_match_needs_one_symptom_and_no_experiment_against_it() {
        let compare = |ours, theirs| likeness(Kind::FalsePositive, ours, theirs);
        let (extra, missing) = ("reports a: Extra [NewType]", "reports b: Missing [NewType]");
        let (same, likely) = (Some(Likeness::Same), Some(Likeness::Likely));
        assert_eq!(compare((extra, None), (extra, None)), same);
        let union = Some("union");
        assert_eq!(compare((extra, union), (extra, union)), same);
        assert_eq!(compare((extra, union), (missing, union)), likely);
        assert_eq!(compare((extra, None), (missing, None)), likely);
        assert_eq!(compare((extra, union), (extra, Some("dataclass"))), likely);
    }

    #[test]
    fn a_symptom_with_a_common_feature_or_none_links_nothing() {
        let compare = |ours, theirs| likeness(Kind::FalsePositive, ours, theirs);
        let (bare, generic) = ("reports a: Extra", "reports a: Extra [TypeVar]");
        assert_eq!(compare((bare, None), (bare, None)), None);
        assert_eq!(
            compare((generic, Some("TypeVar")), (generic, Some("dataclass"))),
            None
        );
    }

    #[test]
    fn a_crash_matches_by_its_frames_and_never_by_being_a_stack_overflow() {
        let compare = |ours, theirs| likeness(Kind::Crash, (ours, None), (theirs, None));
        assert_eq!(
            compare("KeyError: a at f < g", "KeyError: b at f < g"),
            Some(Likeness::Same)
        );
        assert_eq!(
            compare("KeyError: a at f < g", "KeyError: a at f < h"),
            None
        );
        assert_eq!(compare("stack overflow", "stack overflow"), None);
    }
}

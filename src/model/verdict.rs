//! Evidence about a site, and what follows from it for each checker.

use serde::{Deserialize, Serialize};

use super::control::{Control, Experiment};
use super::strength::Strength;
use super::withheld::{JudgeReason, Reason, Withheld};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Runtime,
    Oracle,
    Property,
    Metamorphic,
    Construction,
    Flow,
    Compliance,
    Model,
    Consensus,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Truth {
    Error,
    Ok,
    /// The spec leaves it open.
    Either,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Correct,
    FalseNegative,
    FalsePositive,
    Allowed,
    Uncertain,
}

impl Verdict {
    pub fn is_accusation(self) -> bool {
        matches!(self, Self::FalseNegative | Self::FalsePositive)
    }
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Runtime => "runtime",
            Self::Oracle => "oracle",
            Self::Property => "property",
            Self::Metamorphic => "metamorphic",
            Self::Construction => "construction",
            Self::Flow => "flow",
            Self::Compliance => "compliance",
            Self::Model => "model",
            Self::Consensus => "consensus",
        }
    }
}

/// One phase's claim about one site.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub phase: Phase,
    #[serde(rename = "confidence")]
    pub strength: Strength,
    pub message: String,
    /// `Error` or `Ok`.
    pub claim: Truth,
    /// The kind of fault without names or lines: a rule's id, or an exception's class.
    pub key: String,
    /// The passage of the typing specification that the claim rests on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spec: Option<String>,
    /// A program that shows the fault, where running the one under test does not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
    /// The one checker that this is evidence against, where it comes from that checker's answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checker: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub control: Option<Control>,
}

impl Evidence {
    pub fn experiment(&self) -> Option<Experiment> {
        let rewrite = self.control.as_ref().map(|it| it.rewrite.clone());
        self.checker
            .as_ref()
            .map(|_| rewrite.map_or(Experiment::Ask, Experiment::Control))
    }

    pub fn new(phase: Phase, claim: Truth, strength: Strength, key: &str, message: String) -> Self {
        Self {
            phase,
            strength,
            message,
            claim,
            key: key.to_owned(),
            spec: None,
            script: None,
            checker: None,
            control: None,
        }
    }
}

/// What kind of fault an accusation is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultClass {
    FalsePositive,
    /// An error that the specification requires is missed.
    Spec,
    /// CPython contradicts the checker, and no rule of the specification is known to apply.
    Unsound,
    /// It has `Any` or `object` for a value whose type the other checkers know.
    LostPrecision,
}

impl FaultClass {
    /// What the evidence for such a fault says of its site.
    pub fn claim(self) -> Truth {
        if self == Self::FalsePositive {
            Truth::Ok
        } else {
            Truth::Error
        }
    }

    pub fn verdict(self) -> Verdict {
        if self == Self::FalsePositive {
            Verdict::FalsePositive
        } else {
            Verdict::FalseNegative
        }
    }
}

/// The verdict on one checker at one site.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    pub verdict: Verdict,
    #[serde(rename = "confidence")]
    pub strength: Strength,
    /// `withheld` in words. Stored runs of the first release have only this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Why there is no proof against this checker, where one was held back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
    /// For an accusation, the index of the site's evidence that decided it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decided_by: Option<usize>,
    /// Set for an accusation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<FaultClass>,
}

impl Ruling {
    pub fn new(verdict: Verdict, strength: Strength) -> Self {
        Self {
            verdict,
            strength,
            note: None,
            withheld: None,
            decided_by: None,
            class: None,
        }
    }

    /// Neither right nor wrong, as far as we can tell.
    pub fn uncertain() -> Self {
        Self::new(Verdict::Uncertain, Strength::None)
    }

    /// Records why the verdict is not a proof against the checker.
    pub fn because(self, withheld: impl Into<Option<Withheld>>) -> Self {
        let withheld = withheld.into();
        Self {
            note: withheld.as_ref().map(Withheld::to_string),
            withheld,
            ..self
        }
    }

    pub fn is_withheld_for(&self, reason: impl Into<Reason>) -> bool {
        (self.withheld.as_ref()).is_some_and(|withheld| withheld.reason == reason.into())
    }

    /// Whether the checker is not judged here, because its answer may follow from something else.
    pub fn is_excused(&self) -> bool {
        let reason = self.withheld.as_ref().map(|it| &it.reason);
        matches!(reason, Some(&Reason::Judge(reason)) if JudgeReason::EXCUSES.contains(&reason))
    }

    pub fn is_proof(&self) -> bool {
        self.verdict.is_accusation() && self.strength.is_proof()
    }
}

//! How strongly evidence supports a claim.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Ordered from weakest to strongest. The JSON shows it as the number `confidence`.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub enum Strength {
    /// Nothing speaks either way.
    None,
    /// Likely, but not enough to accuse a checker.
    Lead(Rank),
    Proof(Rank),
}

/// Orders the evidence within one tier. It is not a probability.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Rank(f64);

impl Strength {
    /// CPython raised an error, or a known difference applies.
    pub const CERTAIN: Self = Self::Proof(Rank(1.0));
    /// A run broke an annotation, or did what a checker's message calls impossible.
    pub const OBSERVED: Self = Self::Proof(Rank(0.95));
    /// A rule of the typing spec, unless its entry in the catalogue gives another confidence.
    pub const SPEC_RULE: Self = Self::Proof(Rank(0.9));
    /// A property test found well-typed arguments that show a fault. No proof is weaker.
    pub const GENERATED_CALL: Self = Self::Proof(Rank(LOWEST_PROOF));
    /// The checker changes its answer on a rewrite that should get the same one.
    pub const CONTROL: Self = Self::Proof(Rank(LOWEST_PROOF));
    /// What the inferencer finds, a PEP that a checker's message names, or a control that spells a
    /// type out.
    pub const ANALYSIS: Self = Self::Lead(Rank(0.8));
    /// A generator built the site to be valid or invalid.
    pub const CONSTRUCTION: Self = Self::Lead(Rank(0.75));
    /// What is left of a proof that is withheld. A language model's opinion is never stronger.
    pub const WEAKENED: Self = Self::Lead(Rank(0.7));
    /// Most checkers agree.
    pub const VOTE: Self = Self::Lead(Rank(0.6));

    pub fn is_proof(self) -> bool {
        matches!(self, Self::Proof(_))
    }

    pub fn at_most(self, limit: Self) -> Self {
        if self > limit { limit } else { self }
    }

    pub fn confidence(self) -> f64 {
        match self {
            Self::None => 0.0,
            Self::Lead(Rank(confidence)) | Self::Proof(Rank(confidence)) => confidence,
        }
    }
}

const LOWEST_PROOF: f64 = 0.85;

/// Reads the `confidence` of a stored file or of a user's rule.
impl From<f64> for Strength {
    fn from(confidence: f64) -> Self {
        if confidence >= LOWEST_PROOF {
            Self::Proof(Rank(confidence.min(1.0)))
        } else if confidence > 0.0 {
            Self::Lead(Rank(confidence))
        } else {
            Self::None
        }
    }
}

impl From<Strength> for f64 {
    fn from(strength: Strength) -> Self {
        strength.confidence()
    }
}

/// The confidence, to two places.
impl fmt::Display for Strength {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.2}", self.confidence())
    }
}

#[cfg(test)]
mod tests {
    use super::Strength;

    #[test]
    fn each_strength_keeps_its_released_number_and_its_order() {
        let all = [
            (Strength::None, "0.0"),
            (Strength::VOTE, "0.6"),
            (Strength::WEAKENED, "0.7"),
            (Strength::CONSTRUCTION, "0.75"),
            (Strength::ANALYSIS, "0.8"),
            (Strength::GENERATED_CALL, "0.85"),
            (Strength::SPEC_RULE, "0.9"),
            (Strength::OBSERVED, "0.95"),
            (Strength::CERTAIN, "1.0"),
        ];
        for (strength, json) in all {
            assert_eq!(serde_json::to_string(&strength).unwrap(), json);
            assert_eq!(serde_json::from_str::<Strength>(json).unwrap(), strength);
        }
        assert!(all.is_sorted_by(|weaker, stronger| weaker.0 < stronger.0));
    }

    #[test]
    fn a_number_out_of_range_is_brought_into_it() {
        assert_eq!(Strength::from(99.0), Strength::CERTAIN);
        assert_eq!(Strength::from(f64::NAN), Strength::None);
        assert_eq!(Strength::from(-1.0), Strength::None);
    }
}

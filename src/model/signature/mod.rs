//! Names the cause of a fault: its symptom, then the features of the program that shows it.
//!
//! Code decides on these types. Their text, such as `wrong type [Hashable, isinstance]`, is what
//! reports show, what files store and what ids are hashed from, so it must never change.

mod failure;

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use failure::FailureSignature;

/// The constructs and kinds of type that a program uses, such as `isinstance` or `TypedDict`.
pub type Features = BTreeSet<String>;

/// A reduced program's signature identifies a finding. An unreduced one's identifies a group.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Signature {
    pub symptom: Symptom,
    pub features: Features,
    /// How many earlier findings had this symptom and these features, and were closed before this
    /// one was found. Each shows as a leading `still `, which gives this one an id of its own.
    pub predecessors: usize,
}

/// These start the features that tell two bugs with one signature apart.
pub const NO_CURE: &str = "no cure";
pub const CURE: &str = "cure: ";
pub const VALUES: &str = "values: ";

/// Whether a feature is such a result of experiments, and not a construct of the program.
pub fn is_distinction(feature: &str) -> bool {
    [NO_CURE, CURE, VALUES]
        .iter()
        .any(|it| feature.starts_with(it))
}

/// What the checker does wrong.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Symptom {
    /// A false error, by its rule and its message without names or types.
    Reports(String),
    /// A missed error, by its evidence's key: a rule's id or an exception's class.
    Misses(String),
    /// A run gave a value that is outside the type which the checker inferred.
    WrongType,
    Fails(FailureSignature),
    /// An answer that should not move does, by the variation's name and what changes.
    Moves(String),
}

impl Signature {
    pub fn new(symptom: Symptom, features: Features) -> Self {
        Self {
            symptom,
            features,
            predecessors: 0,
        }
    }

    /// Whether an unreduced program with the signature `group` has all that this fault needs.
    pub fn covers(&self, group: &Self) -> bool {
        self.symptom == group.symptom && self.features.is_subset(&group.features)
    }
}

impl Symptom {
    /// The crash or hang, if it is one.
    pub fn failure(&self) -> Option<&FailureSignature> {
        match self {
            Self::Fails(failure) => Some(failure),
            _ => None,
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}{}",
            "still ".repeat(self.predecessors),
            self.symptom
        )?;
        if self.features.is_empty() {
            return Ok(());
        }
        let features: Vec<&str> = self.features.iter().map(String::as_str).collect();
        write!(formatter, " [{}]", features.join(", "))
    }
}

impl fmt::Display for Symptom {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reports(complaint) => write!(formatter, "reports {complaint}"),
            Self::Misses(key) => write!(formatter, "misses {key}"),
            Self::Moves(change) => write!(formatter, "moves {change}"),
            Self::WrongType => write!(formatter, "wrong type"),
            Self::Fails(failure) => write!(formatter, "{failure}"),
        }
    }
}

/// Decodes a stored signature. Every text is written back exactly as it was read, so no id changes.
impl From<String> for Signature {
    fn from(text: String) -> Self {
        let rest = text.trim_start_matches("still ");
        let split = rest.strip_suffix(']').and_then(|it| it.rsplit_once(" ["));
        // Features are written sorted. Brackets that hold anything else are part of a message.
        let split = split.filter(|(_, list)| list.split(", ").is_sorted_by(|a, b| a < b));
        let (symptom, features) = split.map_or((rest, Features::new()), |(symptom, list)| {
            (symptom, list.split(", ").map(str::to_owned).collect())
        });
        Self {
            symptom: symptom.to_owned().into(),
            features,
            predecessors: (text.len() - rest.len()) / "still ".len(),
        }
    }
}

impl From<String> for Symptom {
    fn from(text: String) -> Self {
        match text.split_once(' ') {
            Some(("reports", complaint)) => Self::Reports(complaint.to_owned()),
            Some(("misses", key)) => Self::Misses(key.to_owned()),
            Some(("moves", change)) => Self::Moves(change.to_owned()),
            Some(("wrong", "type")) => Self::WrongType,
            _ => Self::Fails(text.into()),
        }
    }
}

impl From<Signature> for String {
    fn from(signature: Signature) -> Self {
        signature.to_string()
    }
}

impl From<Symptom> for String {
    fn from(symptom: Symptom) -> Self {
        symptom.to_string()
    }
}

#[cfg(test)]
impl From<&str> for Signature {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{FailureSignature, Signature, Symptom};

    const PIECES: &str = r"(still |moves |reports |misses |wrong type|timeout|stack overflow| in |exit status |killed by | at | < | \[|\]|, |[ab02é ]){0,9}";

    proptest! {
        #![proptest_config(crate::seeded_cases(2000))]

        #[test]
        fn any_stored_text_is_written_back_unchanged(text in PIECES) {
            prop_assert_eq!(Signature::from(text.clone()).to_string(), text);
        }
    }

    #[test]
    fn each_released_text_decodes_to_its_symptom() {
        let frames = vec!["a".to_owned(), "b".to_owned()];
        let message = "IndexError: x".to_owned();
        for (text, symptom, features) in [
            ("wrong type [==, Flag]", Symptom::WrongType, 2),
            (
                "still misses TypeError [in]",
                Symptom::Misses("TypeError".into()),
                1,
            ),
            (
                "reports misc: No [b, a]",
                Symptom::Reports("misc: No [b, a]".into()),
                0,
            ),
            (
                "exit status 2 [loop]",
                Symptom::Fails(FailureSignature::ExitStatus(2)),
                1,
            ),
            (
                "stack overflow in a, b",
                Symptom::Fails(FailureSignature::StackOverflow(frames.clone())),
                0,
            ),
            (
                "IndexError: x at a < b",
                Symptom::Fails(FailureSignature::Report { message, frames }),
                0,
            ),
        ] {
            let decoded = Signature::from(text);
            assert_eq!(
                (decoded.symptom, decoded.features.len()),
                (symptom, features)
            );
        }
    }

    #[test]
    fn a_finding_covers_groups_with_its_symptom_and_all_its_features() {
        let finding = Signature::from("wrong type [==, Flag]");
        assert!(finding.covers(&"wrong type [==, Flag, TypeVar]".into()));
        assert!(!finding.covers(&"wrong type [==, Enum]".into()));
        assert!(!finding.covers(&"misses TypeError [==, Flag]".into()));
    }
}

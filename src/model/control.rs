//! The programs that an experiment adds to the evidence about a site.

use serde::{Deserialize, Serialize};

/// A rewrite of the disputed program on which the accused checker changes its answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Control {
    /// The id of the rewrite, such as `bind-subexpression`.
    pub rewrite: String,
    pub kind: ControlKind,
    pub program: String,
    /// The lines of `program` that the rewrite wrote or changed.
    pub lines: Vec<u32>,
    /// For a control by cases, `program` is the first case and these are the rest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_cases: Vec<String>,
}

/// Why a checker's answer on a control should carry over to the original.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ControlKind {
    SameMeaning,
    /// One program for each member of a union, or each constraint of a type variable.
    ByCases,
    /// The control gives a value a wider type, or expects a narrower one.
    Substitution,
    /// The control states a type that the original leaves to inference.
    SpelledOut,
}

impl ControlKind {
    /// The spec does not say how much a checker must infer, so spelling a type out proves nothing.
    pub fn can_prove(self) -> bool {
        self != Self::SpelledOut
    }
}

/// The experiment that a proof rests on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Experiment {
    /// The checker was asked for the types that led to a fault, and knew them.
    Ask,
    /// A control from the rewrite with this id.
    Control(String),
}

//! A type at a place in a file, in `TypeEvalPy`'s form.

use serde::{Deserialize, Serialize};

/// The end of the name of a snippet's ground truth: `X.py` has `X_gt.json`.
pub const TRUTH_SUFFIX: &str = "_gt.json";
/// The end of the name of a tool's answer: `X.py` gets `X_result.json`.
pub const RESULT_SUFFIX: &str = "_result.json";

/// One entry of a ground truth or result file, which is a JSON list of these.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    #[serde(flatten)]
    pub place: Place,
    /// Every type that the place takes, without arguments: `list`, `callable`, `Nonetype`.
    #[serde(rename = "type")]
    pub types: Vec<String>,
    /// A probabilistic tool's guesses with their scores, best first.
    #[serde(
        rename = "all_type_preds",
        default,
        skip_serializing_if = "Vec::is_empty"
    )]
    pub predictions: Vec<(String, f64)>,
}

/// What a fact is about. Two facts are comparable only if all of this is equal.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// The file's base name.
    pub file: String,
    /// Starts at 1.
    pub line_number: u32,
    /// Starts at 1 and points at the name. Some tools leave it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub col_offset: Option<u32>,
    /// The function described or enclosing, dotted and without the module: `A.method`, `lambda`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameter: Option<String>,
    /// `x`, `self.x`, `MyClass.x` or `d['a'][0]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variable: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Return,
    Parameter,
    Variable,
}

impl Fact {
    pub fn new(place: Place, types: Vec<String>) -> Self {
        Self {
            place,
            types,
            predictions: Vec::new(),
        }
    }
}

impl Place {
    pub fn kind(&self) -> Kind {
        match (&self.parameter, &self.variable) {
            (Some(_), _) => Kind::Parameter,
            (None, Some(_)) => Kind::Variable,
            (None, None) => Kind::Return,
        }
    }
}

/// A ground truth or result file, with a fact to a line.
pub fn facts_as_json(facts: &[Fact]) -> serde_json::Result<String> {
    let line = |fact| Ok(format!("\n  {}", serde_json::to_string(fact)?));
    let lines: Vec<String> = facts.iter().map(line).collect::<serde_json::Result<_>>()?;
    Ok(format!("[{}\n]\n", lines.join(",")))
}

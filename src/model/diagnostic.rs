//! What a checker said about a program, in one form for all five.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::signature::FailureSignature;

/// One of the checkers that Pytifex can drive, whatever its version.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Mypy,
    Pyright,
    Pyrefly,
    Ty,
    Zuban,
}

impl Tool {
    pub const ALL: [Self; 5] = [
        Self::Mypy,
        Self::Pyright,
        Self::Pyrefly,
        Self::Ty,
        Self::Zuban,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mypy => "mypy",
            Self::Pyright => "pyright",
            Self::Pyrefly => "pyrefly",
            Self::Ty => "ty",
            Self::Zuban => "zuban",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.name() == name)
    }

    /// The tool's part of a name in reports: `mypy` of `mypy@1.19.0`.
    pub fn name_in(checker: &str) -> &str {
        checker.split_once('@').map_or(checker, |(tool, _)| tool)
    }
}

/// One selected version or build of a checker.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckerId {
    /// The key in reports: `mypy`, or `mypy@1.19.0` when two of them run side by side.
    pub name: String,
    pub tool: Tool,
    pub version: String,
    /// An extra argument that may switch a check off, or change what counts as valid.
    #[serde(skip)]
    pub altered_by: Option<String>,
    /// It runs only so that the selected checkers can be compared with it, and is never accused.
    #[serde(skip)]
    pub is_reference: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
    pub severity: Severity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// Never holds the name or folder that the program had in its batch.
    pub message: String,
    /// The type in the checker's own spelling, when this answers a `reveal_type`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revealed: Option<String>,
}

impl Diagnostic {
    /// The `rule` of an error at which mypy gave up on the file.
    pub const BLOCKER: &str = "blocker";

    /// After one, the checker's silence on the rest of the program means nothing.
    pub fn is_blocker(&self) -> bool {
        self.rule.as_deref() == Some(Self::BLOCKER)
    }
}

/// `severity[rule]: message`, without the place.
impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        })?;
        if let Some(rule) = &self.rule {
            write!(formatter, "[{rule}]")?;
        }
        write!(formatter, ": {}", self.message)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FailureKind {
    /// Includes running out of memory.
    Crash,
    Timeout,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub kind: FailureKind,
    /// The normalised message and top frames: equal for two programs that hit one bug.
    pub signature: FailureSignature,
    /// The end of what the checker printed.
    pub detail: String,
}

/// One checker's answer on one program.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Diagnostics(Vec<Diagnostic>),
    Failure(Failure),
}

//! What two programs have in common when they crash or hang a checker through one bug.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Files and reports show it as its `Display` text.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum FailureSignature {
    Timeout,
    OutOfMemory,
    UnreadableOutput,
    IncompleteOutput,
    /// By the signal of this name.
    Killed(String),
    ExitStatus(i32),
    /// With the functions that recur, if the checker printed its stack.
    StackOverflow(Vec<String>),
    /// The checker's own error message, without names or numbers, and its frames, innermost first.
    Report {
        message: String,
        frames: Vec<String>,
    },
}

impl FailureSignature {
    /// A report that has no frames.
    pub fn message(message: impl Into<String>) -> Self {
        Self::Report {
            message: message.into(),
            frames: Vec::new(),
        }
    }

    /// Whether it tells one bug from another. If not, the program's features have to.
    pub fn names_the_cause(&self) -> bool {
        match self {
            Self::Report { .. } => true,
            Self::StackOverflow(cycle) => !cycle.is_empty(),
            _ => false,
        }
    }
}

impl fmt::Display for FailureSignature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Timeout => write!(formatter, "timeout"),
            Self::OutOfMemory => write!(formatter, "out of memory"),
            Self::UnreadableOutput => write!(formatter, "unreadable output"),
            Self::IncompleteOutput => write!(formatter, "incomplete output"),
            Self::Killed(signal) => write!(formatter, "killed by {signal}"),
            Self::ExitStatus(code) => write!(formatter, "exit status {code}"),
            Self::StackOverflow(cycle) if cycle.is_empty() => write!(formatter, "stack overflow"),
            Self::StackOverflow(cycle) => {
                write!(formatter, "stack overflow in {}", cycle.join(", "))
            }
            Self::Report { message, frames } if frames.is_empty() => write!(formatter, "{message}"),
            Self::Report { message, frames } => {
                write!(formatter, "{message} at {}", frames.join(" < "))
            }
        }
    }
}

/// Decodes a stored signature. Every text is written back exactly as it was read.
impl From<String> for FailureSignature {
    fn from(text: String) -> Self {
        let list = |items: &str, separator| items.split(separator).map(str::to_owned).collect();
        let after = |prefix| text.strip_prefix(prefix);
        let readings = [
            Some(Self::Timeout),
            Some(Self::OutOfMemory),
            Some(Self::UnreadableOutput),
            Some(Self::IncompleteOutput),
            Some(Self::StackOverflow(Vec::new())),
            after("stack overflow in ").map(|cycle| Self::StackOverflow(list(cycle, ", "))),
            after("killed by ").map(|signal| Self::Killed(signal.to_owned())),
            after("exit status ").and_then(|code| code.parse().ok().map(Self::ExitStatus)),
            text.rsplit_once(" at ")
                .map(|(message, frames)| Self::Report {
                    message: message.to_owned(),
                    frames: list(frames, " < "),
                }),
        ];
        let exact = readings
            .into_iter()
            .flatten()
            .find(|it| it.to_string() == text);
        exact.unwrap_or_else(|| Self::message(text))
    }
}

impl From<FailureSignature> for String {
    fn from(signature: FailureSignature) -> Self {
        signature.to_string()
    }
}

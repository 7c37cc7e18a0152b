//! Why a proof was held back.
//!
//! Each reason has a stable id, which the JSON shows, and an explanation for people. Code decides
//! on the reason and never on the explanation.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Declares reasons as `Variant = "stable-id": "explanation"`.
///
/// An explanation is a clause that can follow "not proved:". `{line}` in it stands for the line
/// on which the obstacle is.
macro_rules! reasons {
    (
        $(#[$about:meta])*
        pub enum $name:ident {
            $($(#[$example:meta])* $variant:ident = $id:literal: $explanation:literal,)*
        }
    ) => {
        $(#[$about])*
        #[derive(
            Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash,
            serde::Serialize, serde::Deserialize,
        )]
        pub enum $name {
            $($(#[$example])* #[serde(rename = $id)] $variant,)*
        }

        impl $name {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$variant => $id,)*
                }
            }

            pub fn explanation(self) -> &'static str {
                match self {
                    $(Self::$variant => $explanation,)*
                }
            }
        }
    };
}

mod judge;
mod oracle;
mod runtime;

pub use judge::JudgeReason;
pub use oracle::OracleReason;
pub use runtime::RuntimeReason;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Withheld {
    pub reason: Reason,
    /// Where the obstacle is, which may be away from the site.
    pub line: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Reason {
    Judge(JudgeReason),
    Runtime(RuntimeReason),
    Oracle(OracleReason),
    /// An id in a stored run that this release no longer gives.
    Retired(String),
}

impl Withheld {
    pub fn new(reason: impl Into<Reason>, line: u32) -> Self {
        let reason = reason.into();
        Self { reason, line }
    }
}

impl Reason {
    pub fn id(&self) -> &str {
        match self {
            Self::Judge(reason) => reason.id(),
            Self::Runtime(reason) => reason.id(),
            Self::Oracle(reason) => reason.id(),
            Self::Retired(id) => id,
        }
    }

    /// It may hold the placeholder `{line}`.
    pub fn explanation(&self) -> &str {
        match self {
            Self::Judge(reason) => reason.explanation(),
            Self::Runtime(reason) => reason.explanation(),
            Self::Oracle(reason) => reason.explanation(),
            Self::Retired(id) => id,
        }
    }
}

/// The explanation, with the line filled in.
impl fmt::Display for Withheld {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let explanation = self.reason.explanation();
        formatter.write_str(&explanation.replace("{line}", &self.line.to_string()))
    }
}

impl From<JudgeReason> for Reason {
    fn from(reason: JudgeReason) -> Self {
        Self::Judge(reason)
    }
}

impl From<RuntimeReason> for Reason {
    fn from(reason: RuntimeReason) -> Self {
        Self::Runtime(reason)
    }
}

impl From<OracleReason> for Reason {
    fn from(reason: OracleReason) -> Self {
        Self::Oracle(reason)
    }
}

#[cfg(test)]
mod tests {
    use super::{JudgeReason, OracleReason, Reason, RuntimeReason};

    #[test]
    fn no_two_reasons_share_an_id() {
        let judge = JudgeReason::ALL.iter().map(|&it| Reason::from(it));
        let runtime = RuntimeReason::ALL.iter().map(|&it| Reason::from(it));
        let oracle = OracleReason::ALL.iter().map(|&it| Reason::from(it));
        for reason in judge.chain(runtime).chain(oracle) {
            let read: Reason = serde_json::from_value(reason.id().into()).unwrap();
            assert_eq!(read, reason);
        }
    }

    #[test]
    fn an_id_of_another_release_is_kept() {
        let read: Reason = serde_json::from_str("\"no-such-reason\"").unwrap();
        assert_eq!(serde_json::to_value(read).unwrap(), "no-such-reason");
    }
}

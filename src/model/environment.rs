//! The Python installation and version that a program is checked against.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use serde::{Deserialize, Serialize};

/// Where a program's imports resolve, and which Python it is written for.
/// The default is the embedded Python with the packages that Pytifex installs for programs.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Environment {
    /// The absolute path of the interpreter whose installed packages the program may import.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interpreter: Option<PathBuf>,
    /// The version that checkers target. Without one, they target the interpreter's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_version: Option<PythonVersion>,
    /// Absolute folders that are searched for imports before the installed packages.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub import_paths: Vec<PathBuf>,
}

impl Environment {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// A version of the language, written as `3.13`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PythonVersion {
    pub major: u8,
    pub minor: u8,
}

impl PythonVersion {
    /// The versions that some checker can target, oldest first.
    pub fn targets() -> impl Iterator<Item = Self> {
        (7..=14).map(|minor| Self { major: 3, minor })
    }
}

impl FromStr for PythonVersion {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let version = text.split_once('.').and_then(|(major, minor)| {
            Some(Self {
                major: major.parse().ok()?,
                minor: minor.parse().ok()?,
            })
        });
        version.with_context(|| format!("`{text}` is not a Python version; write it like 3.13"))
    }
}

impl fmt::Display for PythonVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.major, self.minor)
    }
}

impl TryFrom<String> for PythonVersion {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<PythonVersion> for String {
    fn from(version: PythonVersion) -> Self {
        version.to_string()
    }
}

//! Modules that import one another, and are checked as a whole.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::environment::Environment;
use super::evaluation::Citation;
use super::support::Support;

/// Takes the place of a module that cannot be read, so that importing from it is no error.
pub const PLACEHOLDER: &str = "from typing import Any\ndef __getattr__(name: str) -> Any: ...\n";

#[derive(Debug, Clone, Default)]
pub struct Project {
    /// The user's path, or a release such as `click==8.5.1`.
    pub name: String,
    /// It is a release that Pytifex installed.
    pub is_package: bool,
    /// Every module that can be imported, by its path from the import root: `click/core.py`.
    pub files: Support,
    /// The files whose errors count, each with the path that reports show for it.
    pub checked: BTreeMap<String, String>,
    /// The files that hold `PLACEHOLDER`.
    pub unreadable: BTreeSet<String>,
    pub environment: Environment,
}

/// The place in a project that a program was cut from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// A release such as `click==8.5.1`, or else the name of the top-level package. Never a path.
    pub project: String,
    /// From the import root.
    pub file: String,
    /// `None` for a crash or a hang.
    pub line: Option<u32>,
}

/// What `check` and `eval` add to the results of a project's files.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct ProjectSummary {
    pub name: String,
    pub is_package: bool,
    /// The version that the checkers targeted.
    pub python: String,
    /// The interpreter in whose packages imports were resolved.
    pub interpreter: Option<String>,
    /// The `path` of each of its entries in `programs`.
    pub files: Vec<String>,
    /// Imported modules that are neither in the project nor installed.
    pub missing_modules: BTreeSet<String>,
    pub groups: Vec<ErrorGroup>,
}

/// Errors of one checker and rule that probably have one cause.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ErrorGroup {
    pub checker: String,
    pub rule: Option<String>,
    pub standing: Standing,
    /// Set if the standing is `Explained`.
    pub known_difference: Option<Citation>,
    pub sites: Vec<GroupedError>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GroupedError {
    pub path: String,
    pub line: u32,
    pub message: String,
    /// The other checkers that report this statement.
    pub also: Vec<String>,
}

/// How an error stands among the other checkers' answers, in the order in which reports show them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// Most checkers report the statement.
    Shared,
    /// At least half of the checkers accept the statement.
    Disputed,
    /// A known difference or a missing module accounts for it.
    Explained,
}

impl Project {
    /// The same project, with only the errors of `file` counting.
    pub fn focused_on(&self, file: &str) -> Self {
        let mut focused = self.clone();
        focused.checked.retain(|path, _| path == file);
        focused
    }

    pub fn origin(&self, file: &str, line: Option<u32>) -> Origin {
        let top_level = file.split(['/', '.']).next().unwrap_or(file);
        Origin {
            project: (if self.is_package {
                &self.name
            } else {
                top_level
            })
            .to_owned(),
            file: file.to_owned(),
            line,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, {}", self.project, self.file)?;
        self.line
            .map_or(Ok(()), |line| write!(formatter, ":{line}"))
    }
}

//! A program to start from, and the report that it came from.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::diagnostic::Tool;
use super::program::{Program, Provenance};

pub const STARTER: &str = "seed:starter";
pub const MINED: &str = "seed:mined";
pub const USER: &str = "seed:user";
/// A seed that `mine --package` cut from a package.
pub const PACKAGE: &str = "seed:package";
/// A seed from a checker's own test suite.
pub const TEST: &str = "seed:test";
/// A program that was reduced from a project or a package.
pub const PROJECT: &str = "project";

impl Provenance {
    /// A seed or a user's file, which someone picked, as opposed to a generated program.
    pub fn is_chosen(&self) -> bool {
        ["", STARTER, MINED, USER, PACKAGE, PROJECT].contains(&self.generator.as_str())
    }
}

#[derive(Debug, Clone)]
pub struct Seed {
    /// Its generator is `STARTER`, `MINED`, `PACKAGE`, `TEST` or `USER`. It may not parse: crash reports need not.
    pub program: Program,
    /// The issue that a mined seed came from.
    pub issue: Option<Issue>,
}

/// A program from a checker's own test suite.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SuiteTest {
    #[serde(flatten)]
    pub name: TestName,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestName {
    /// Whose suite it is in.
    pub checker: Tool,
    /// From the suite's folder.
    pub file: String,
    /// Empty where each file is one test.
    pub name: String,
}

impl SuiteTest {
    pub fn into_program(self) -> Program {
        let path = format!("{}/{}", self.name.checker.name(), self.name);
        let provenance = Provenance {
            generator: TEST.to_owned(),
            test: Some(self.name),
            ..Provenance::default()
        };
        Program::new(self.text, provenance).at(path)
    }
}

impl TestName {
    /// Whether this checker's maintainers have seen its answers on the test. zuban runs mypy's too.
    pub fn is_known_to(&self, tool: Tool) -> bool {
        tool == self.checker || (tool, self.checker) == (Tool::Zuban, Tool::Mypy)
    }
}

impl fmt::Display for TestName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.name.is_empty() { "" } else { "::" };
        write!(formatter, "{}{separator}{}", self.file, self.name)
    }
}

/// A confirmed bug or an open report in a tracker. Its text is a stranger's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Issue {
    pub url: String,
    pub title: String,
    pub labels: Vec<String>,
    pub state: State,
    /// Whose tracker it is in.
    pub checker: Option<Tool>,
    /// Where the issue says so.
    pub kind: Option<Kind>,
    /// What shows that a closed issue is a bug.
    pub signal: Option<String>,
    pub updated: Option<jiff::Timestamp>,
    /// The programs in it.
    pub code: Vec<String>,
    /// The traceback or panic in it.
    pub crash: Option<String>,
    /// The files in `<workspace>/seeds` that were taken from it.
    pub seeds: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Open,
    Closed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    FalsePositive,
    FalseNegative,
    Crash,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::FalsePositive => "false-positive",
            Self::FalseNegative => "false-negative",
            Self::Crash => "crash",
        }
    }
}

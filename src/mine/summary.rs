//! What mining did in one repository, and why it passed over issues.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::extract::SnippetSkip;

#[derive(Debug, Default, Serialize)]
pub struct RepoSummary {
    pub repo: String,
    pub issues_read: usize,
    pub new_seeds: usize,
    /// All seeds from this repository, including those of earlier runs.
    pub seeds: usize,
    /// All issues in its index, including those of earlier runs.
    pub indexed: usize,
    /// The quota was reached, and a higher `--per-repo` would read more issues.
    pub has_more: bool,
    #[serde(serialize_with = "by_description")]
    pub skipped_issues: BTreeMap<IssueSkip, usize>,
    #[serde(serialize_with = "by_description")]
    pub skipped_snippets: BTreeMap<SnippetSkip, usize>,
    /// The error that ended mining here.
    pub problem: Option<String>,
}

/// Why an issue gave no seed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum IssueSkip {
    PullRequest,
    Open,
    NotPlanned,
    Duplicate,
    WontFix,
    AsDesigned,
    NotABugReport,
    TurnedDown,
    Unconfirmed,
    NoUsableCode,
}

impl RepoSummary {
    pub fn skip_issue(&mut self, reason: IssueSkip) {
        *self.skipped_issues.entry(reason).or_default() += 1;
    }

    pub fn skip_snippet(&mut self, reason: SnippetSkip) {
        *self.skipped_snippets.entry(reason).or_default() += 1;
    }
}

/// These words are also the keys of `skipped_issues` in the JSON of `mine`.
impl fmt::Display for IssueSkip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::PullRequest => "a pull request",
            Self::Open => "open, which --open indexes",
            Self::NotPlanned => "closed as not planned",
            Self::Duplicate => "a duplicate",
            Self::WontFix => "wontfix",
            Self::AsDesigned => "as designed",
            Self::NotABugReport => "not a bug report",
            Self::TurnedDown => "turned down by a maintainer",
            Self::Unconfirmed => "not confirmed as a bug",
            Self::NoUsableCode => "without usable code",
        })
    }
}

fn by_description<S: Serializer>(
    counts: &BTreeMap<impl fmt::Display, usize>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().map(|(key, count)| (key.to_string(), count)))
}

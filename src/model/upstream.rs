//! The bugs that a checker's maintainers already have on record.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::diagnostic::Tool;
use super::seed::Kind;

/// One place where a bug is on record. Its text is a stranger's.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Upstream {
    pub source: Source,
    pub title: String,
    pub url: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    OpenIssue,
    /// The closed issue that the finding's seed came from. Its fix is not released, or did not hold.
    ClosedIssue,
    /// The issue that a starter seed is modelled on, if it was not mined. It may be open or closed.
    SeedIssue,
    /// A test of the checker's own that is marked as a known bug.
    Test,
    /// The results of the typing spec's conformance suite.
    Conformance,
    /// The user named it, with `corpus mark --known-at`.
    Marked,
}

/// A bug on record, with a program that is said to show it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KnownBug {
    pub checker: Tool,
    #[serde(flatten)]
    pub record: Upstream,
    pub code: String,
    /// Only a fault that one of these admits to is known.
    pub markers: Vec<Marker>,
}

/// Where in a program the record says that the checker is wrong, and how.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marker {
    /// `None` for the whole program.
    pub lines: Option<RangeInclusive<u32>>,
    pub kind: Option<Kind>,
    /// Its own words, such as those of a `TODO` comment. May be empty.
    pub text: String,
}

impl Source {
    pub fn is_issue(self) -> bool {
        matches!(self, Self::OpenIssue | Self::ClosedIssue | Self::SeedIssue)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::OpenIssue => "Open issue",
            Self::ClosedIssue => "Closed issue that still reproduces",
            Self::SeedIssue => "The seed's issue",
            Self::Test => "Known bug in its tests",
            Self::Conformance => "Conformance results",
            Self::Marked => "Recorded with `corpus mark`",
        }
    }
}

impl KnownBug {
    /// The record of a fault of this kind on the lines `site`, if a marker admits to it. A crash or
    /// a hang has no site, so only a marker on the whole program can.
    pub fn record_of(&self, kind: Kind, site: Option<&RangeInclusive<u32>>) -> Option<Upstream> {
        let is_at_site = |lines: &RangeInclusive<u32>| {
            site.is_some_and(|site| site.start() <= lines.end() && lines.start() <= site.end())
        };
        let marker = (self.markers.iter())
            .find(|it| it.allows(kind) && it.lines.as_ref().is_none_or(is_at_site))?;
        let mut record = self.record.clone();
        if !marker.text.is_empty() {
            record.title = format!("{}: {}", record.title, marker.text);
        }
        Some(record)
    }
}

impl Marker {
    pub fn allows(&self, kind: Kind) -> bool {
        self.kind.is_none_or(|own| own == kind) && (kind != Kind::Crash || self.lines.is_none())
    }
}

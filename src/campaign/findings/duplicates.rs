//! Chooses a finding's likely duplicates: the mined issues that look like it, and the known bugs
//! that `upstream` ran and saw fail in much the same way.

use std::collections::HashSet;

use super::Findings;
use crate::model::finding::{Finding, LikelyDuplicate};
use crate::model::seed::Issue;
use crate::model::upstream::Upstream;
use crate::report::terminal::name_damaged;
use crate::store::seeds;
use crate::triage::signature::{matches_crash_report, similarity};

const SHOWN: usize = 3;
/// The share of an issue's features that the finding must account for.
const ALIKE: f64 = 0.5;

impl Findings<'_> {
    /// Read each time, since a nightly run mines after it has opened the corpus.
    pub(super) fn issues(&self) -> Vec<Issue> {
        seeds::issues(&self.workspace, name_damaged)
    }
}

/// The likeliest first.
pub fn among(issues: &[Issue], finding: &Finding) -> Vec<LikelyDuplicate> {
    let failure = finding.signature.symptom.failure();
    let kind = finding.verdict.kind();
    let score = |issue: &Issue| {
        let is_origin = finding.provenance.seed_url.as_ref() == Some(&issue.url);
        let is_same_crash = (failure.zip(issue.crash.as_ref()))
            .is_some_and(|(failure, report)| matches_crash_report(failure, report));
        if is_origin || is_same_crash {
            return 2.0;
        }
        let codes = issue
            .code
            .iter()
            .filter(|_| issue.kind.is_none_or(|it| it == kind));
        codes
            .map(|code| similarity(&finding.signature, code))
            .fold(0.0, f64::max)
    };
    let own = issues
        .iter()
        .filter(|issue| issue.checker == Some(finding.checker))
        .filter(|issue| !is_settled(finding, &issue.url));
    let mut scored: Vec<_> = own
        .map(|issue| (score(issue), issue))
        .filter(|it| it.0 >= ALIKE)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = scored
        .into_iter()
        .take(SHOWN)
        .map(|(_, issue)| LikelyDuplicate {
            url: issue.url.clone(),
            title: issue.title.clone(),
        });
    best.collect()
}

/// Known bugs that were run and failed alike come before the issues that only look alike.
pub fn put_first(finding: &mut Finding, alike: Vec<Upstream>) {
    let mut seen = HashSet::new();
    let run = (alike.into_iter())
        .filter(|it| !is_settled(finding, &it.url) && seen.insert(it.url.clone()))
        .take(SHOWN)
        .map(|it| LikelyDuplicate {
            title: format!("{}: {}", it.source.label(), it.title),
            url: it.url,
        });
    let mut likely: Vec<_> = run.collect();
    let earlier = std::mem::take(&mut finding.likely_duplicates).into_iter();
    let others = earlier.filter(|it| !seen.contains(&it.url));
    likely.extend(others.take(SHOWN));
    finding.likely_duplicates = likely;
}

/// Whether the record at `url` is a match already, or a person has said that it is none.
fn is_settled(finding: &Finding, url: &str) -> bool {
    (finding.upstream.iter().chain(&finding.rejected_upstream)).any(|it| it.url == url)
}

//! Looks among the mined issues for those that look like a finding. `upstream` runs them.

use super::Findings;
use crate::model::finding::{Finding, LikelyDuplicate};
use crate::model::seed::Issue;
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
        .filter(|issue| {
            let mut settled = finding.upstream.iter().chain(&finding.rejected_upstream);
            settled.all(|it| it.url != issue.url)
        });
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

//! Records what a person decides about a finding, and what its checker's maintainers know of it.

use anyhow::{Result, ensure};
use jiff::Timestamp;

use crate::model::finding::{Finding, Note, Status};
use crate::model::upstream::{Source, Upstream};

/// What `corpus mark` was told.
#[derive(Debug, Default)]
pub struct Decision {
    pub status: Option<Status>,
    pub url: Option<String>,
    /// The id of the finding that it duplicates.
    pub duplicate_of: Option<String>,
    pub known_at: Option<String>,
    pub note: Option<String>,
}

impl Decision {
    pub fn ensure_fits(&self, finding: &Finding) -> Result<()> {
        ensure!(
            self.status != Some(Status::Reported) || self.url.is_some() || finding.url.is_some(),
            "say where {} was reported, with --url",
            finding.id
        );
        ensure!(
            self.status != Some(Status::Duplicate) || self.duplicate_of.is_some(),
            "say which finding {} duplicates, with --of ID",
            finding.id
        );
        Ok(())
    }

    pub fn apply(&self, finding: &mut Finding) {
        if self.status == Some(Status::New) {
            reject_matches(finding);
        }
        if let Some(status) = self.status {
            finding.move_to(status, None);
            finding.duplicate_of.clone_from(&self.duplicate_of);
        }
        finding.url = self.url.clone().or(finding.url.take());
        if let Some(url) = &self.known_at {
            let record = Upstream {
                source: Source::Marked,
                title: String::new(),
                url: url.clone(),
            };
            finding.rejected_upstream.remove(&record);
            finding.upstream.insert(record);
        }
        finding.notes.extend(self.note.clone().map(|text| Note {
            at: Timestamp::now(),
            text,
        }));
    }
}

/// To call a finding new is to say that what it was matched with is another bug.
fn reject_matches(finding: &mut Finding) {
    finding.rejected_upstream.append(&mut finding.upstream);
    forget_rejected(finding);
}

/// Takes back all that followed from a match that a person has rejected.
pub(super) fn forget_rejected(finding: &mut Finding) {
    let rejected = &finding.rejected_upstream;
    finding.upstream.retain(|it| !rejected.contains(it));
    if rejected.is_empty() || finding.upstream.iter().any(|it| it.source.is_issue()) {
        return;
    }
    (finding.history).retain(|it| it.status != Status::Reported || it.version.is_none());
    finding.status = finding.history.last().map_or(Status::New, |it| it.status);
    // A person who has marked it `reported` since then stands by the address.
    if finding
        .history
        .iter()
        .all(|it| it.status != Status::Reported)
    {
        (finding.url).take_if(|url| rejected.iter().any(|it| it.url == *url));
    }
}

/// Adds the `records` that the release `version` was found to have the same fault on. An issue
/// makes the finding `reported`, unless it has regressed or someone has decided otherwise.
pub fn learn(finding: &mut Finding, records: impl IntoIterator<Item = Upstream>, version: &str) {
    let accepted = (records.into_iter()).filter(|it| !finding.rejected_upstream.contains(it));
    finding.upstream.extend(accepted.collect::<Vec<_>>());
    let records = &finding.upstream;
    (finding.likely_duplicates).retain(|alike| records.iter().all(|it| it.url != alike.url));
    let issue = records.iter().find(|it| it.source.is_issue());
    if let Some(url) = issue.map(|it| it.url.clone())
        && matches!(finding.status, Status::New | Status::Known)
    {
        finding.url.get_or_insert(url);
        finding.move_to(Status::Reported, Some(version));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::triage::lifecycle::{Recheck, merge, observe};

    const PROVED: Recheck = Recheck::Proved { line: 4 };

    fn record(source: Source) -> [Upstream; 1] {
        [Upstream {
            source,
            title: "A bug".to_owned(),
            url: "https://example.org/1".to_owned(),
        }]
    }

    fn marked(mut finding: Finding, status: Status) -> Finding {
        let status = Some(status);
        Decision {
            status,
            ..Decision::default()
        }
        .apply(&mut finding);
        finding
    }

    fn matched(mut finding: Finding, source: Source) -> Finding {
        learn(&mut finding, record(source), "2.0");
        finding
    }

    /// The result, which must be the same in either order and after a second merge.
    fn merged(one: &Finding, other: &Finding) -> Finding {
        let (mut forth, mut back) = (one.clone(), other.clone());
        merge(&mut forth, other);
        merge(&mut back, one);
        merge(&mut back, one);
        assert_eq!(forth, back);
        forth
    }

    #[test]
    fn only_an_issue_makes_a_finding_reported_and_no_match_counts_as_reading_it() {
        let by_issue = matched(Finding::example(), Source::OpenIssue);
        assert_eq!(by_issue.status, Status::Reported);
        assert_eq!(by_issue.url.as_deref(), Some("https://example.org/1"));
        let by_test = matched(Finding::example(), Source::Test);
        assert_eq!((by_test.status, &by_test.url), (Status::New, &None));
        for finding in [by_issue, by_test] {
            assert!(finding.is_known_upstream() && finding.is_unread());
        }
    }

    #[test]
    fn a_match_overrides_neither_a_decision_nor_a_regression_even_through_a_merge() {
        for status in [Status::Wontfix, Status::Invalid, Status::Regressed] {
            let decided = marked(Finding::example(), status);
            assert_eq!(matched(decided.clone(), Source::OpenIssue).status, status);
            let elsewhere = matched(Finding::example(), Source::OpenIssue);
            assert_eq!(merged(&decided, &elsewhere).status, status);
        }
    }

    #[test]
    fn a_later_recheck_elsewhere_does_not_undo_a_match() {
        let reported = matched(Finding::example(), Source::OpenIssue);
        let mut rechecked = Finding::example();
        observe(&mut rechecked, &PROVED, "2.0");
        assert_eq!(merged(&reported, &rechecked).status, Status::Reported);
    }

    #[test]
    fn a_rejected_match_never_comes_back() {
        let earlier = matched(Finding::example(), Source::OpenIssue);
        let rejected = marked(earlier.clone(), Status::New);
        let later = matched(Finding::example(), Source::OpenIssue);
        for finding in [
            matched(rejected.clone(), Source::OpenIssue),
            merged(&rejected, &earlier),
            merged(&rejected, &later),
        ] {
            assert_eq!((finding.status, &finding.url), (Status::New, &None));
            assert!(!finding.is_known_upstream());
        }
    }

    #[test]
    fn a_finding_is_unread_until_a_mark_or_a_note_and_again_once_it_regresses() {
        let mut finding = Finding::example();
        observe(&mut finding, &PROVED, "2.0");
        assert!(finding.status == Status::Known && finding.is_unread());
        assert!(!marked(finding.clone(), Status::Known).is_unread());
        let note = Decision {
            note: Some("Ask about this".to_owned()),
            ..Decision::default()
        };
        note.apply(&mut finding);
        assert!(!finding.is_unread());
        assert_eq!(merged(&finding, &Finding::example()).notes, finding.notes);
        observe(&mut finding, &Recheck::Fixed, "3.0");
        observe(&mut finding, &PROVED, "4.0");
        assert!(finding.status == Status::Regressed && finding.is_unread());
    }

    #[test]
    fn a_duplicate_can_be_fixed_and_an_invalid_finding_cannot() {
        for (status, expected) in [
            (Status::Duplicate, Status::Fixed),
            (Status::Invalid, Status::Invalid),
        ] {
            let mut finding = marked(Finding::example(), status);
            observe(&mut finding, &PROVED, "2.0");
            assert_eq!(finding.status, status);
            observe(&mut finding, &Recheck::Fixed, "3.0");
            assert_eq!(finding.status, expected);
        }
    }
}

//! The order of findings in lists and reports.

use super::*;

impl Finding {
    /// A missed error, as it was stored when it was found.
    pub fn example() -> Self {
        let stored = include_str!(
            "../../../tests/data/stored/format-1/corpus/pyrefly/a76958358e88/finding.json"
        );
        serde_json::from_str(stored).unwrap()
    }
}

fn finding(id: &str, changes: &[fn(&mut Finding)]) -> Finding {
    let mut finding = Finding::example();
    id.clone_into(&mut finding.id);
    for change in changes {
        change(&mut finding);
    }
    finding
}

fn regressed(finding: &mut Finding) {
    finding.status = Status::Regressed;
}

fn bisected(finding: &mut Finding) {
    finding.introduced_in = Some("1.0".to_owned());
}

fn contrived(finding: &mut Finding) {
    "crash:cycles".clone_into(&mut finding.provenance.generator);
}

fn false_positive(finding: &mut Finding) {
    (finding.verdict, finding.class) = (FaultKind::FalsePositive, FindingClass::FalsePositive);
}

fn accepted_by_others(finding: &mut Finding) {
    for output in &mut finding.outputs {
        output.outcome = Outcome::Diagnostics(Vec::new());
    }
}

fn in_their_tests(finding: &mut Finding) {
    finding.upstream.insert(Upstream {
        source: Source::Test,
        title: String::new(),
        url: String::new(),
    });
}

/// The ids sort the other way round, so they decide nothing.
#[track_caller]
fn assert_ranked(changes: &[&[fn(&mut Finding)]]) {
    let ids = (0..changes.len()).rev().map(|it| format!("{it:02}"));
    let findings: Vec<Finding> = ids.zip(changes).map(|it| finding(&it.0, it.1)).collect();
    for (place, pair) in findings.windows(2).enumerate() {
        assert!(pair[0].rank() < pair[1].rank(), "at {place}");
    }
}

#[test]
fn findings_rank_by_what_a_maintainer_would_fix_first() {
    assert_ranked(&[
        &[regressed, in_their_tests, contrived],
        &[bisected],
        // Code that every other checker accepts is no longer contrived, whatever wrote it.
        &[false_positive, accepted_by_others, contrived],
        &[|it| it.class = FindingClass::Crash],
        &[false_positive],
        &[|it| it.class = FindingClass::Spec],
        &[|it| it.first_seen = Timestamp::MAX],
        &[],
        &[contrived, bisected, false_positive],
        &[in_their_tests, bisected, false_positive, accepted_by_others],
        &[regressed, |it| it.strength = Strength::from(0.5)],
    ]);
}

#[test]
fn a_fault_that_the_oldest_release_has_is_no_regression() {
    assert_ranked(&[
        &[false_positive],
        &[bisected, |it| it.predates_releases = true],
    ]);
}

#[test]
fn what_is_reported_or_settled_ranks_below_contrived_code() {
    let marks: [fn(&mut Finding); 5] = [
        |it| it.status = Status::Reported,
        |it| it.status = Status::Wontfix,
        |it| it.status = Status::Duplicate,
        |it| it.status = Status::Invalid,
        |it| it.status = Status::Fixed,
    ];
    for mark in marks {
        assert_ranked(&[&[contrived], &[bisected, mark]]);
    }
}

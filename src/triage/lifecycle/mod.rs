//! How a finding's status moves as releases change, and how two records of one finding join.

pub mod bisect;

use pep440_rs::Version;

use super::target::{Target, holds_line, proofs};
use crate::model::evaluation::ProgramResult;
use crate::model::finding::{FaultKind, Finding, Status};
use crate::model::verdict::Verdict;
use crate::model::withheld::JudgeReason;

/// What one release does with a program that is known to show a fault.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Standing {
    Holds,
    /// The checker now gives the right answer.
    Gone,
    /// The known difference of this id allows the answer.
    Silenced(String),
    /// It fails in another way, or there is no proof either way.
    Unclear,
}

/// Frames and wording change between releases, so only the kind of fault has to stay the same.
pub fn standing(
    result: &ProgramResult,
    checker: &str,
    fault: FaultKind,
    line: Option<u32>,
) -> Standing {
    if let Some(failed) = result.failures.iter().find(|it| it.checker == checker) {
        let is_same = Target::of_failure(&failed.failure).fault == fault;
        return if is_same {
            Standing::Holds
        } else {
            Standing::Unclear
        };
    }
    if matches!(fault, FaultKind::Crash | FaultKind::Timeout) {
        return Standing::Gone;
    }
    let site = result.sites.iter().find(|site| holds_line(site, line));
    let answer = site.and_then(|site| site.answers.get(checker));
    let difference = site.and_then(|site| site.known_differences.first());
    let ruling = site.and_then(|site| site.judgement.as_ref()?.verdicts.get(checker));
    let flags = answer.is_some_and(|answer| answer.flags);
    let is_as_before = flags == (fault == FaultKind::FalsePositive);
    if let Some(difference) = difference.filter(|_| is_as_before)
        && ruling.is_some_and(|it| it.verdict == Verdict::Allowed)
    {
        return Standing::Silenced(difference.id.clone());
    }
    let mut found = proofs(result)
        .into_iter()
        .filter(|it| it.checker == checker && it.target.fault == fault);
    if found.any(|proof| proof.site().is_some_and(|site| holds_line(site, line))) {
        return Standing::Holds;
    }
    let is_withheld_for = |reason| ruling.is_some_and(|it| it.is_withheld_for(reason));
    let mut sites = result
        .sites
        .iter()
        .filter_map(|site| site.judgement.as_ref()?.verdicts.get(checker));
    // A missed error is also mended by reporting its cause, which moves the blame there.
    let reports_the_cause = fault == FaultKind::FalseNegative
        && (is_withheld_for(JudgeReason::CauseReported)
            || sites.any(|it| it.verdict == Verdict::Correct));
    let could_answer = site.is_none() || answer.is_some();
    if could_answer
        && !is_withheld_for(JudgeReason::UnresolvedImport)
        && (!is_as_before || reports_the_cause)
    {
        return Standing::Gone;
    }
    // With no other checker to flag the cause, the blame stays on the line that failed.
    let is_blamed_elsewhere = fault.is_missed_error()
        && is_as_before
        && ruling.is_none()
        && (proofs(result).iter()).any(|it| it.checker == checker && it.target.is_witnessed());
    if is_blamed_elsewhere {
        return Standing::Holds;
    }
    Standing::Unclear
}

/// Moves `finding` by what the release `version` does with it.
pub fn observe(finding: &mut Finding, standing: &Standing, version: &str) {
    match standing {
        Standing::Holds => {
            finding.silenced_by = None;
            let predates_fix = finding
                .fixed_in
                .as_ref()
                .is_some_and(|fix| is_older(version, fix));
            match finding.status {
                Status::New => finding.move_to(Status::Known, Some(version)),
                Status::Fixed if !predates_fix => {
                    finding.fixed_in = None;
                    finding.move_to(Status::Regressed, Some(version));
                }
                _ => {}
            }
        }
        Standing::Gone => {
            // A release from before the bug has not fixed it.
            let regressions = finding
                .history
                .iter()
                .filter(|it| it.status == Status::Regressed);
            let bad = regressions
                .filter_map(|it| it.version.as_ref())
                .chain([&finding.version]);
            let predates_bug = bad.into_iter().any(|bad| is_older(version, bad));
            let is_settled = matches!(finding.status, Status::Fixed | Status::Wontfix);
            if !is_settled && !predates_bug {
                finding.fixed_in.get_or_insert_with(|| version.to_owned());
                finding.move_to(Status::Fixed, Some(version));
            }
        }
        Standing::Silenced(difference) => finding.silenced_by = Some(difference.clone()),
        Standing::Unclear => {}
    }
}

/// A version that cannot be read is someone's own build, and as new as any.
pub fn is_older(version: &str, other: &str) -> bool {
    match (version.parse::<Version>(), other.parse::<Version>()) {
        (Ok(version), Ok(other)) => version < other,
        (parsed, _) => parsed.is_ok(),
    }
}

/// Adds what `theirs` knows. Doing so again, or the other way round, gives the same status.
pub fn merge(ours: &mut Finding, theirs: &Finding) {
    ours.first_seen = ours.first_seen.min(theirs.first_seen);
    ours.last_seen = ours.last_seen.max(theirs.last_seen);
    for (run, count) in &theirs.sightings {
        ours.record_sighting(run, *count);
    }
    ours.groups.extend(theirs.groups.iter().cloned());
    for (signature, relative) in &theirs.relatives {
        (ours.relatives.entry(signature.clone())).or_insert_with(|| relative.clone());
    }
    let is_theirs_later = theirs.history.last() > ours.history.last();
    ours.history.extend(theirs.history.iter().cloned());
    ours.history.sort();
    ours.history.dedup();
    // Another machine's finding it afresh, or meeting it again, undoes no decision and no fix.
    let mut decided = false;
    let mut is_first = true;
    ours.history.retain(|change| {
        let is_routine =
            change.version.is_some() && matches!(change.status, Status::New | Status::Known);
        let is_echo = is_routine && (decided || change.status == Status::New && !is_first);
        (decided, is_first) = (decided || !is_routine, false);
        !is_echo
    });
    ours.status = ours.history.last().map_or(ours.status, |last| last.status);
    if theirs.url.is_some() && (ours.url.is_none() || is_theirs_later) {
        ours.url.clone_from(&theirs.url);
    }
    if ours.introduced_in.is_none() {
        ours.introduced_in.clone_from(&theirs.introduced_in);
        ours.predates_releases = theirs.predates_releases;
    }
    ours.fixed_in = ours.fixed_in.take().or(theirs.fixed_in.clone());
    ours.fixed_in.take_if(|_| ours.status == Status::Regressed);
    ours.silenced_by = ours.silenced_by.take().or(theirs.silenced_by.clone());
    for duplicate in &theirs.likely_duplicates {
        if !ours.likely_duplicates.contains(duplicate) {
            ours.likely_duplicates.push(duplicate.clone());
        }
    }
}

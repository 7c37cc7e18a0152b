//! Joins two records of one finding, as kept by different workspaces.

use super::mark::forget_rejected;
use crate::model::finding::{Finding, Status, StatusChange};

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
    if ours.cause.is_none() && ours.program_id.is_some() && ours.program_id == theirs.program_id {
        ours.cause.clone_from(&theirs.cause);
    }
    let is_theirs_later = theirs.history.last() > ours.history.last();
    ours.history.extend(theirs.history.iter().cloned());
    ours.history.sort();
    ours.history.dedup();
    drop_routine_changes(&mut ours.history);
    ours.status = ours.history.last().map_or(ours.status, |last| last.status);
    if theirs.url.is_some() && (ours.url.is_none() || is_theirs_later) {
        ours.url.clone_from(&theirs.url);
    }
    if theirs.duplicate_of.is_some() && (ours.duplicate_of.is_none() || is_theirs_later) {
        ours.duplicate_of.clone_from(&theirs.duplicate_of);
    }
    ours.notes.extend(theirs.notes.iter().cloned());
    ours.notes.sort();
    ours.notes.dedup();
    ours.upstream.extend(theirs.upstream.iter().cloned());
    (ours.rejected_upstream).extend(theirs.rejected_upstream.iter().cloned());
    forget_rejected(ours);
    if ours.introduced_in.is_none() {
        ours.introduced_in.clone_from(&theirs.introduced_in);
        ours.predates_releases = theirs.predates_releases;
    }
    ours.fixed_in = ours.fixed_in.take().or(theirs.fixed_in.clone());
    ours.fixed_in.take_if(|_| ours.status == Status::Regressed);
    ours.silenced_by = ours.silenced_by.take().or(theirs.silenced_by.clone());
    ours.unproved = ours.unproved.take().or(theirs.unproved.clone());
    for duplicate in &theirs.likely_duplicates {
        if !ours.likely_duplicates.contains(duplicate) {
            ours.likely_duplicates.push(duplicate.clone());
        }
    }
}

/// Drops the changes that only say what some run met, where they would undo a decision or a fix.
/// Those are `new`, `known`, and `reported` by a match with an issue. Only the first `new` is kept.
fn drop_routine_changes(history: &mut Vec<StatusChange>) {
    let (mut is_decided, mut before) = (false, None);
    history.retain(|change| {
        let is_by_run = change.version.is_some();
        let is_kept = match change.status {
            Status::New if is_by_run => before.is_none(),
            Status::Known if is_by_run => !is_decided,
            Status::Reported if is_by_run => {
                matches!(before, None | Some(Status::New | Status::Known))
            }
            _ => true,
        };
        if is_kept {
            is_decided |= !is_by_run || !matches!(change.status, Status::New | Status::Known);
            before = Some(change.status);
        }
        is_kept
    });
}

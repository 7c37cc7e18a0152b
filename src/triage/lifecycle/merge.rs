//! Joins two records of one finding, as kept by different workspaces.

use crate::model::finding::{Finding, Status};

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
    // `new` and `known` entries only say that some run met the finding. They are dropped after a
    // decision or a fix, which they would otherwise undo, and only the first `new` is kept.
    let mut decided = false;
    let mut is_first = true;
    ours.history.retain(|change| {
        let is_routine =
            change.version.is_some() && matches!(change.status, Status::New | Status::Known);
        let is_redundant = is_routine && (decided || change.status == Status::New && !is_first);
        (decided, is_first) = (decided || !is_routine, false);
        !is_redundant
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
    ours.unproved = ours.unproved.take().or(theirs.unproved.clone());
    for duplicate in &theirs.likely_duplicates {
        if !ours.likely_duplicates.contains(duplicate) {
            ours.likely_duplicates.push(duplicate.clone());
        }
    }
}

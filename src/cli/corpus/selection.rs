//! Chooses the stored findings that a list or a report shows.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::{Context, Result};

use crate::campaign::findings::name_damaged;
use crate::cli::session::Session;
use crate::model::finding::Tier;
use crate::report::terminal::{count, say};
use crate::store::corpus::{Corpus, Entry, Listing};
use crate::triage::leads::withdrawal_rate_of;

/// The finding or lead whose id starts with `id`.
pub fn find(session: &Session, id: &str) -> Result<Entry> {
    let missing = || format!("no finding has the id `{id}`; `pytifex corpus list` names them");
    let found = (!id.is_empty()).then(|| Corpus::find_in_workspace(&session.workspace, id));
    found.transpose()?.flatten().with_context(missing)
}

/// In the order of `ids`, and each only once.
pub fn find_all(session: &Session, ids: &[String]) -> Result<Vec<Entry>> {
    let found = ids.iter().map(|id| find(session, id));
    let (mut found, mut seen) = (found.collect::<Result<Vec<_>>>()?, HashSet::new());
    found.retain(|it| seen.insert(it.finding.id.clone()));
    Ok(found)
}

/// The findings against the tools that `--checkers` names, whatever their release.
/// Any leads follow them. Damaged entries are named on standard error.
pub fn selected_findings(session: &Session, with_leads: bool) -> Result<Listing> {
    let selection = session.selection(None)?;
    let is_selected = |tool| selection.choices().iter().any(|choice| choice.tool == tool);
    let mut listing = Corpus::open(&session.workspace).list()?;
    if with_leads {
        let Listing {
            mut entries,
            damaged,
        } = Corpus::of_tier(&session.workspace, Tier::Lead).list()?;
        // A lead has the id of the finding that later proves it.
        let proved: HashSet<&str> = listing
            .entries
            .iter()
            .map(|it| it.finding.id.as_str())
            .collect();
        entries.retain(|it| !proved.contains(it.finding.id.as_str()));
        entries.sort_by_cached_key(|it| Reverse(withdrawal_rate_of(&it.finding).to_bits()));
        listing.entries.extend(entries);
        listing.damaged.extend(damaged);
    }
    name_damaged(&listing.damaged);
    listing.entries.retain(|it| is_selected(it.finding.checker));
    Ok(listing)
}

/// Says how many there were, and gives them.
pub fn leave_out_withdrawn(entries: &mut Vec<Entry>) -> Vec<Entry> {
    let withdrawn: Vec<Entry> = entries
        .extract_if(.., |it| it.finding.is_withdrawn())
        .collect();
    if !withdrawn.is_empty() {
        let findings = count(withdrawn.len(), "withdrawn finding");
        say(format_args!(
            "Left out {findings}; see `pytifex corpus list --all`."
        ));
    }
    withdrawn
}

/// Leaves out, and gives, each finding for which another of `entries` stands.
pub fn leave_out_repeats(entries: &mut Vec<Entry>) -> Vec<Entry> {
    let listed = entries.iter().filter(|it| it.finding.repeats.is_none());
    let listed: HashSet<String> = listed.map(|it| it.finding.id.clone()).collect();
    let is_repeat = |it: &mut Entry| {
        it.finding
            .repeats
            .as_ref()
            .is_some_and(|id| listed.contains(id))
    };
    let repeats: Vec<Entry> = entries.extract_if(.., is_repeat).collect();
    if !repeats.is_empty() {
        let findings = count(repeats.len(), "finding");
        say(format_args!(
            "Left out {findings} with the cause of another; see `pytifex corpus list --all`."
        ));
    }
    repeats
}

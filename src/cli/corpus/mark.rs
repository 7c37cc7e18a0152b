//! `corpus mark`: records a person's decision about some findings.

use anyhow::{Result, anyhow, bail, ensure};
use clap::ValueEnum;

use super::rows::list;
use super::selection::{find, find_all};
use crate::campaign::findings::regroup;
use crate::cli::session::Session;
use crate::model::finding::{Finding, Status, Tier};
use crate::store::corpus::{Corpus, Entry};
use crate::triage::lifecycle::Decision;

#[derive(clap::Args)]
#[command(override_usage = "pytifex corpus mark [OPTIONS] <ID>... [STATUS]")]
pub struct Arguments {
    /// Ids or their starts, and last the status: new, known, reported, wontfix, duplicate, invalid, fixed or regressed
    // One list, since clap cannot tell where a list of ids ends if an option follows it.
    #[arg(value_name = "ID", required = true)]
    words: Vec<String>,
    /// The issue in which it was reported
    #[arg(long)]
    url: Option<url::Url>,
    /// With `duplicate`, the finding that has the same cause
    #[arg(long, value_name = "ID")]
    of: Option<String>,
    /// Where the maintainers admit to it outside their tracker, such as a TODO in their source
    #[arg(long, value_name = "URL")]
    known_at: Option<url::Url>,
    /// A note to keep with it
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
}

/// Changes nothing unless the decision fits every finding that is named.
pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let (ids, status) = ids_and_status(arguments)?;
    let named = find_all(session, ids)?;
    let original = (arguments.of.as_ref()).map(|id| original(session, id, &named));
    let decision = Decision {
        status,
        url: arguments.url.as_ref().map(ToString::to_string),
        duplicate_of: original.transpose()?,
        known_at: arguments.known_at.as_ref().map(ToString::to_string),
        note: arguments.note.as_ref().map(|it| it.trim().to_owned()),
    };
    for entry in &named {
        decision.ensure_fits(&entry.finding)?;
    }
    let mut marked = Vec::new();
    for tier in Tier::ALL {
        let corpus = Corpus::of_tier(&session.workspace, tier);
        let own = named.iter().map(|it| &it.finding);
        let own: Vec<&Finding> = own.filter(|it| it.tier() == tier).collect();
        for finding in &own {
            corpus.update(finding.checker, &finding.id, |it| decision.apply(it))?;
        }
        if !own.is_empty() {
            let is_named = |entry: &Entry| own.iter().any(|it| it.id == entry.finding.id);
            marked.extend(regroup(&corpus)?.into_iter().filter(is_named));
        }
    }
    list(session, &marked, &[], "")
}

fn ids_and_status(arguments: &Arguments) -> Result<(&[String], Option<Status>)> {
    let statuses = Status::value_variants().iter().map(|it| it.name());
    let statuses = statuses.collect::<Vec<_>>().join(", ");
    let (ids, status) = match arguments.words.split_last() {
        Some((last, ids)) if !last.chars().all(|it| it.is_ascii_hexdigit()) => {
            let unknown = |_| anyhow!("`{last}` is not a status; end with one of {statuses}");
            (ids, Some(Status::from_str(last, false).map_err(unknown)?))
        }
        _ => (&arguments.words[..], None),
    };
    ensure!(
        !ids.is_empty(),
        "name a finding before the status; `pytifex corpus list` gives the ids"
    );
    let note = arguments.note.as_deref();
    ensure!(
        note.is_none_or(|it| !it.trim().is_empty()),
        "the note is empty"
    );
    ensure!(
        status.is_some() || note.is_some() || arguments.known_at.is_some(),
        "say what to record: pass --note or --known-at, or end with one of {statuses}"
    );
    ensure!(
        arguments.of.is_none() || status == Some(Status::Duplicate),
        "--of goes only with the status `duplicate`"
    );
    Ok((ids, status))
}

/// The full id of the finding that `duplicates` are said to duplicate.
fn original(session: &Session, id: &str, duplicates: &[Entry]) -> Result<String> {
    let original = find(session, id)?.finding;
    let id = original.id.clone();
    if let Some(first) = original.duplicated() {
        bail!("{id} is itself a duplicate of {first}; pass that to --of, or mark {id} anew first");
    }
    for Entry { finding, .. } in duplicates {
        ensure!(finding.id != id, "{id} cannot be a duplicate of itself");
        ensure!(
            finding.checker == original.checker,
            "{} is a bug in {} and {id} one in {}, so neither duplicates the other",
            finding.id,
            finding.checker.name(),
            original.checker.name()
        );
    }
    Ok(id)
}

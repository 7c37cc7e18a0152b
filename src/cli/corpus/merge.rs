//! `corpus merge`: adds the findings and leads of other workspaces.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use crate::campaign::findings::{name_damaged, regroup};
use crate::cli::session::Session;
use crate::model::evaluation::Skipped;
use crate::model::finding::{Finding, Tier};
use crate::process::check_stop;
use crate::report::terminal::{count, say};
use crate::store::corpus::Corpus;
use crate::triage::cause::{conflict, distinguished};
use crate::triage::lifecycle;

#[derive(Default, Serialize)]
struct Merged {
    added: usize,
    joined: usize,
    added_leads: usize,
    skipped: Vec<Skipped>,
}

pub fn run(session: &Session, folders: &[PathBuf]) -> Result<()> {
    let mut merged = Merged::default();
    let ending = Tier::ALL.into_iter().try_for_each(|tier| {
        let corpus = Corpus::of_tier(&session.workspace, tier);
        merge(&corpus, tier, folders, &mut merged).and_then(|()| regroup(&corpus).map(drop))
    });
    name_damaged(&merged.skipped);
    if ending.is_ok() || merged.added + merged.joined > 0 {
        session.show(&merged, |merged| {
            let (added, joined) = (count(merged.added, "finding"), merged.joined);
            let leads = match merged.added_leads {
                0 => String::new(),
                leads => format!(" Added {} too.", count(leads, "lead")),
            };
            format!("Added {added}; {joined} were here already.{leads}\n")
        })?;
    }
    ending
}

/// Counts in `merged` as it goes. Each finding is stored whole, so merging again completes a merge
/// that was interrupted.
fn merge(corpus: &Corpus, tier: Tier, folders: &[PathBuf], merged: &mut Merged) -> Result<()> {
    let others: Vec<Corpus> = folders
        .iter()
        .map(|it| match tier {
            Tier::Finding => Corpus::at(it),
            Tier::Lead => Ok(Corpus::of_tier(it, tier)),
        })
        .collect::<Result<_>>()?;
    for (other, folder) in others.iter().zip(folders) {
        let mut listing = other.list()?;
        listing.entries.retain(|it| it.finding.tier() == tier);
        if listing.entries.is_empty() && tier == Tier::Finding {
            say(format_args!("{} holds no finding.", folder.display()));
        }
        merged.skipped.extend(listing.damaged);
        for mut entry in listing.entries {
            check_stop()?;
            // A damaged entry on either side is left as it is.
            let original = other.original(&entry.finding).and_then(|original| {
                let theirs = &mut entry.finding;
                let ours = corpus.get(theirs.checker, &theirs.id)?;
                if ours.is_some_and(|ours| conflict(&ours.finding, theirs)) {
                    theirs.set_signature(distinguished(theirs));
                    corpus.get(theirs.checker, &theirs.id)?;
                }
                Ok(original)
            });
            let Finding {
                checker, id, path, ..
            } = &entry.finding;
            match original {
                Err(error) => merged.skipped.push(Skipped {
                    path: path.clone(),
                    reason: format!("{error:#}"),
                }),
                Ok(original) if corpus.insert(&entry, &original)? => match tier {
                    Tier::Finding => merged.added += 1,
                    Tier::Lead => merged.added_leads += 1,
                },
                Ok(_) => {
                    corpus.update(*checker, id, |ours| lifecycle::merge(ours, &entry.finding))?;
                    merged.joined += usize::from(tier == Tier::Finding);
                }
            }
        }
    }
    Ok(())
}

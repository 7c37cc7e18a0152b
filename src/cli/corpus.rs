//! `corpus`: list, show, recheck, mark and merge.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::session::Session;
use crate::campaign::findings::{Findings, Rechecked, Unclear, name_damaged, regroup};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::Skipped;
use crate::model::finding::{FaultKind, Finding, FindingClass, Status, Tier, Unproved};
use crate::model::signature::Signature;
use crate::process::check_stop;
use crate::report::findings::in_full;
use crate::report::terminal::{count, say, table};
use crate::store::corpus::{Corpus, Entry, Listing};
use crate::triage::cause::{Links, conflict, distinguished};
use crate::triage::leads::withdrawal_rate_of;
use crate::triage::lifecycle;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the findings, regressions first; --checkers keeps those of the checkers named
    List {
        /// Only those with one of these statuses
        #[arg(long, value_name = "LIST", value_delimiter = ',')]
        status: Vec<Status>,
        /// Also those that repeat another, are silenced by a known difference or are no longer proved
        #[arg(long)]
        all: bool,
        /// Also the leads, which are not proved; the likeliest to be bugs come first
        #[arg(long)]
        leads: bool,
    },
    /// Show one finding in full
    Show {
        /// Its id, or the start of it
        id: String,
    },
    /// Run the findings on the selected releases, and record what is fixed or has regressed
    Recheck,
    /// Record your decision about a finding
    Mark {
        /// Its id, or the start of it
        id: String,
        status: Status,
        /// Where it was reported
        #[arg(long)]
        url: Option<url::Url>,
    },
    /// Add other corpora to this workspace's
    Merge {
        /// Workspaces or corpus folders
        #[arg(required = true)]
        folders: Vec<PathBuf>,
    },
}

/// A finding in a list.
#[derive(Serialize)]
pub struct Row<'a> {
    id: &'a str,
    tier: Tier,
    checker: Tool,
    version: &'a str,
    verdict: FaultKind,
    confidence: f64,
    line: u32,
    path: &'a str,
    signature: &'a Signature,
    class: FindingClass,
    family: &'a str,
    status: Status,
    generator: &'a str,
    variants: usize,
    url: Option<&'a str>,
    introduced_in: Option<&'a str>,
    fixed_in: Option<&'a str>,
    silenced_by: Option<&'a str>,
    unproved: Option<&'a Unproved>,
    repeats: Option<&'a str>,
    #[serde(skip)]
    shown_status: &'static str,
}

#[derive(Serialize)]
struct List<'a> {
    findings: Vec<Row<'a>>,
    skipped: &'a [Skipped],
}

#[derive(Serialize)]
struct Changes<'a> {
    /// Those that became fixed or regressed.
    findings: Vec<Row<'a>>,
    withdrawn: Vec<Row<'a>>,
    restored: Vec<Row<'a>>,
    separated: Vec<Row<'a>>,
    /// The leads on which the checker has changed its answer.
    leads: Vec<Row<'a>>,
    unclear: &'a [Unclear],
    skipped: &'a [Skipped],
}

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    tier: Tier,
    program: &'a str,
    #[serde(flatten)]
    links: &'a Links,
}

#[derive(Default, Serialize)]
struct Merged {
    added: usize,
    joined: usize,
    added_leads: usize,
    skipped: Vec<Skipped>,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let corpus = Corpus::open(&session.workspace);
    let find = |id: &str| {
        let missing = || format!("no finding has the id `{id}`; `pytifex corpus list` names them");
        Corpus::find_in_workspace(&session.workspace, id)?.with_context(missing)
    };
    match &arguments.action {
        Action::List { status, all, leads } => {
            let mut listing = selected_findings(session, *leads)?;
            let entries = &mut listing.entries;
            entries.retain(|it| status.is_empty() || status.contains(&it.finding.status));
            if !all {
                leave_out_withdrawn(entries);
                leave_out_repeats(entries);
            }
            list(session, entries, &listing.damaged, "No findings.")
        }
        Action::Show { id } => {
            let Entry { finding, text } = &find(id)?;
            let program = text.as_str();
            let others = Corpus::of_tier(&session.workspace, finding.tier())
                .list()?
                .entries;
            let links = &Links::of(finding, others.iter().map(|it| &it.finding));
            let shown = Shown {
                finding,
                tier: finding.tier(),
                program,
                links,
            };
            session.show(&shown, |_| format!("{}{links}", in_full(finding, program)))
        }
        Action::Recheck => {
            let pipeline = session.pipeline(&session.selection(None)?)?;
            let mut findings = Findings::open(&pipeline, &session.workspace, Tier::Finding)?;
            let rechecked = findings.recheck()?;
            let separated = findings.tell_causes_apart(&rechecked)?;
            let leads = Findings::open(&pipeline, &session.workspace, Tier::Lead)?.recheck()?;
            let if_none = if corpus.is_empty()? {
                "The corpus is empty; `pytifex nightly` and `pytifex corpus merge` fill it."
            } else {
                "Nothing was fixed, and nothing has regressed."
            };
            show_changes(session, &rechecked, &separated, &leads, if_none)
        }
        Action::Mark { id, status, url } => {
            let old = find(id)?.finding;
            let corpus = Corpus::of_tier(&session.workspace, old.tier());
            ensure!(
                *status != Status::Reported || url.is_some() || old.url.is_some(),
                "say where it was reported, with --url"
            );
            let entry = corpus.update(old.checker, &old.id, |finding| {
                finding.url = url.as_ref().map(ToString::to_string).or(finding.url.take());
                finding.move_to(*status, None);
            })?;
            let regrouped = regroup(&corpus)?
                .into_iter()
                .find(|it| it.finding.id == old.id);
            list(session, &[regrouped.unwrap_or(entry)], &[], "")
        }
        Action::Merge { folders } => {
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
    }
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

fn list(session: &Session, entries: &[Entry], skipped: &[Skipped], if_empty: &str) -> Result<()> {
    let findings = rows(entries);
    session.show(&List { findings, skipped }, |list| {
        as_table(&list.findings, if_empty)
    })
}

fn show_changes(
    session: &Session,
    rechecked: &Rechecked,
    separated: &[Entry],
    leads: &Rechecked,
    if_none: &str,
) -> Result<()> {
    let changes = Changes {
        findings: rows(&rechecked.moved),
        withdrawn: rows(&rechecked.withdrawn),
        restored: rows(&rechecked.restored),
        separated: rows(separated),
        leads: rows(&leads.moved),
        unclear: &rechecked.unclear,
        skipped: &rechecked.skipped,
    };
    session.show(&changes, |changes| {
        let mut text = as_table(&changes.findings, if_none);
        for (title, rows) in [
            ("Withdrawn", &changes.withdrawn),
            ("Proved again", &changes.restored),
            ("Leads on which the answer has changed", &changes.leads),
            (
                "Other bugs that were stored as relatives",
                &changes.separated,
            ),
        ] {
            if !rows.is_empty() {
                text = format!("{text}\n{title}:\n{}", as_table(rows, ""));
            }
        }
        text
    })
}

fn rows(entries: &[Entry]) -> Vec<Row<'_>> {
    entries.iter().map(|it| Row::of(&it.finding)).collect()
}

fn as_table(rows: &[Row<'_>], if_empty: &str) -> String {
    if rows.is_empty() {
        return format!("{if_empty}\n");
    }
    let cells = |row: &Row<'_>| {
        let (variants, signature) = (row.variants.to_string(), row.signature.to_string());
        let class = match row.tier {
            Tier::Finding => row.class.name().to_owned(),
            Tier::Lead => format!("lead: {}?", row.class.name()),
        };
        let cells = [
            row.id,
            row.checker.name(),
            &class,
            row.shown_status,
            &variants,
            &signature,
        ];
        cells.map(str::to_owned).to_vec()
    };
    table(
        &["Id", "Checker", "Class", "Status", "Variants", "Signature"],
        &rows.iter().map(cells).collect::<Vec<_>>(),
    )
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

impl<'a> Row<'a> {
    pub fn of(finding: &'a Finding) -> Self {
        Self {
            id: &finding.id,
            tier: finding.tier(),
            checker: finding.checker,
            version: &finding.version,
            verdict: finding.verdict,
            confidence: finding.strength.confidence(),
            line: finding.line,
            path: &finding.path,
            signature: &finding.signature,
            class: finding.class,
            family: &finding.family,
            status: finding.status,
            generator: &finding.generator,
            variants: finding.variants,
            url: finding.url.as_deref(),
            introduced_in: finding.introduced_in.as_deref(),
            fixed_in: finding.fixed_in.as_deref(),
            silenced_by: finding.silenced_by.as_deref(),
            unproved: finding.unproved.as_ref(),
            repeats: finding.repeats.as_deref(),
            shown_status: (finding.repeats.as_ref()).map_or(finding.shown_status(), |_| "repeat"),
        }
    }
}

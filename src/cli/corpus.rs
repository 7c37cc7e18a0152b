//! `corpus`: list, show, recheck, mark and merge.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::session::Session;
use crate::campaign::findings::{Findings, name_damaged};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::Skipped;
use crate::model::finding::{FaultKind, Finding, FindingClass, Status};
use crate::model::signature::Signature;
use crate::report::findings::in_full;
use crate::report::terminal::{count, say, table};
use crate::store::corpus::{Corpus, Entry};
use crate::triage::lifecycle;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the findings, regressions first
    List {
        /// Only those with one of these statuses
        #[arg(long, value_name = "LIST", value_delimiter = ',')]
        status: Vec<Status>,
        /// Also those that a known difference has silenced
        #[arg(long)]
        all: bool,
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
}

#[derive(Serialize)]
struct List<'a> {
    findings: Vec<Row<'a>>,
    skipped: &'a [Skipped],
}

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    program: &'a str,
}

#[derive(Default, Serialize)]
struct Merged {
    added: usize,
    joined: usize,
    skipped: Vec<Skipped>,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let corpus = Corpus::open(&session.workspace);
    let find = |id: &str| {
        let missing = || format!("no finding has the id `{id}`; `pytifex corpus list` names them");
        corpus.find(id)?.with_context(missing)
    };
    match &arguments.action {
        Action::List { status, all } => {
            let mut listing = corpus.list()?;
            name_damaged(&listing.damaged);
            listing.entries.retain(|Entry { finding, .. }| {
                (status.is_empty() || status.contains(&finding.status))
                    && (*all || finding.silenced_by.is_none())
            });
            list(session, &listing.entries, &listing.damaged, "No findings.")
        }
        Action::Show { id } => {
            let Entry { finding, text } = &find(id)?;
            let program = text.as_str();
            session.show(&Shown { finding, program }, |_| in_full(finding, program))
        }
        Action::Recheck => {
            let pipeline = session.pipeline(&session.selection(None)?)?;
            let moved = Findings::open(&pipeline, &session.workspace)?.recheck()?;
            let if_none = if corpus.is_empty()? {
                "The corpus is empty; `pytifex nightly` and `pytifex corpus merge` fill it."
            } else {
                "Nothing was fixed, and nothing has regressed."
            };
            list(session, &moved, &[], if_none)
        }
        Action::Mark { id, status, url } => {
            let old = find(id)?.finding;
            ensure!(
                *status != Status::Reported || url.is_some() || old.url.is_some(),
                "say where it was reported, with --url"
            );
            let entry = corpus.update(old.checker, &old.id, |finding| {
                finding.url = url.as_ref().map(ToString::to_string).or(finding.url.take());
                finding.move_to(*status, None);
            })?;
            list(session, &[entry], &[], "")
        }
        Action::Merge { folders } => session.show(&merge(&corpus, folders)?, |merged| {
            let (added, joined) = (count(merged.added, "finding"), merged.joined);
            format!("Added {added}; {joined} were here already.\n")
        }),
    }
}

fn list(session: &Session, entries: &[Entry], skipped: &[Skipped], if_empty: &str) -> Result<()> {
    let findings = entries
        .iter()
        .map(|entry| Row::of(&entry.finding))
        .collect();
    session.show(&List { findings, skipped }, |list| {
        let cells = |row: &Row<'_>| {
            let status = if row.silenced_by.is_some() {
                "silenced"
            } else {
                row.status.name()
            };
            let variants = row.variants.to_string();
            let cells = [
                row.id,
                row.checker.name(),
                row.class.name(),
                status,
                &variants,
                &row.signature.to_string(),
            ];
            cells.map(str::to_owned).to_vec()
        };
        let rows: Vec<_> = list.findings.iter().map(cells).collect();
        if rows.is_empty() {
            return format!("{if_empty}\n");
        }
        table(
            &["Id", "Checker", "Class", "Status", "Variants", "Signature"],
            &rows,
        )
    })
}

fn merge(corpus: &Corpus, folders: &[PathBuf]) -> Result<Merged> {
    let others: Vec<Corpus> = folders
        .iter()
        .map(|it| Corpus::at(it))
        .collect::<Result<_>>()?;
    let mut merged = Merged::default();
    for (other, folder) in others.iter().zip(folders) {
        let listing = other.list()?;
        if listing.entries.is_empty() {
            say(format_args!("{} holds no finding.", folder.display()));
        }
        merged.skipped.extend(listing.damaged);
        for entry in &listing.entries {
            let Finding {
                checker, id, path, ..
            } = &entry.finding;
            // A damaged entry on either side is left as it is.
            match corpus
                .get(*checker, id)
                .and_then(|_| other.original(&entry.finding))
            {
                Err(error) => merged.skipped.push(Skipped {
                    path: path.clone(),
                    reason: format!("{error:#}"),
                }),
                Ok(original) if corpus.insert(entry, &original)? => merged.added += 1,
                Ok(_) => {
                    corpus.update(*checker, id, |ours| lifecycle::merge(ours, &entry.finding))?;
                    merged.joined += 1;
                }
            }
        }
    }
    name_damaged(&merged.skipped);
    Ok(merged)
}

impl<'a> Row<'a> {
    pub fn of(finding: &'a Finding) -> Self {
        Self {
            id: &finding.id,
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
        }
    }
}

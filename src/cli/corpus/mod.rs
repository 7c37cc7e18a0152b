//! `corpus`: list, show, recheck, mark and merge.

mod merge;
mod rows;
mod selection;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::session::Session;
use crate::campaign::findings::{Findings, regroup};
use crate::model::finding::{Finding, Status, Tier};
use crate::report::findings::in_full;
use crate::store::corpus::{Corpus, Entry};
use crate::triage::cause::Links;
pub use rows::Row;
use rows::{list, show_changes};
pub use selection::{leave_out_repeats, leave_out_withdrawn, selected_findings};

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

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    tier: Tier,
    program: &'a str,
    #[serde(flatten)]
    links: &'a Links,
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
        Action::Merge { folders } => merge::run(session, folders),
    }
}

//! `corpus`: list, show, recheck, mark and merge.

mod mark;
mod merge;
mod rows;
mod selection;
mod show;

use std::path::PathBuf;

use anyhow::Result;

use super::session::Session;
use crate::campaign::findings::Findings;
use crate::model::finding::{Status, Tier};
use crate::store::corpus::Corpus;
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
        /// Only those that nobody has marked or left a note on, or that have regressed since
        #[arg(long)]
        unread: bool,
        /// Also those that repeat another, are marked invalid, are silenced by a known difference or are no longer proved
        #[arg(long)]
        all: bool,
        /// Also the leads, which are not proved; the likeliest to be bugs come first
        #[arg(long)]
        leads: bool,
    },
    /// Show findings in full
    Show {
        /// Their ids, or the starts of them
        #[arg(value_name = "ID", required = true)]
        ids: Vec<String>,
    },
    /// Run the findings on the selected releases, and record what is fixed or has regressed
    Recheck,
    /// Record your decision about findings, or a note
    Mark(Box<mark::Arguments>),
    /// Add other corpora to this workspace's
    Merge {
        /// Workspaces or corpus folders
        #[arg(required = true)]
        folders: Vec<PathBuf>,
    },
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let corpus = Corpus::open(&session.workspace);
    match &arguments.action {
        Action::List {
            status,
            unread,
            all,
            leads,
        } => {
            let mut listing = selected_findings(session, *leads)?;
            let entries = &mut listing.entries;
            entries.retain(|it| status.is_empty() || status.contains(&it.finding.status));
            if !all {
                // Invalid findings are withdrawn, so whoever asks for them wants those too.
                if !status.contains(&Status::Invalid) {
                    leave_out_withdrawn(entries);
                }
                leave_out_repeats(entries);
            }
            // This comes last, or a finding's repeats would take its place once it is read.
            entries.retain(|it| !unread || it.finding.is_unread());
            let if_empty = if !session.workspace.exists() {
                let folder = session.workspace.display();
                &format!("No findings: there is no workspace at {folder}.")
            } else if *unread {
                "No unread findings."
            } else {
                "No findings."
            };
            list(session, entries, &listing.damaged, if_empty)
        }
        Action::Show { ids } => show::run(session, ids),
        Action::Recheck => {
            let pipeline = session.pipeline(&session.selection(None)?)?;
            let mut findings = Findings::open(&pipeline, &session.workspace, Tier::Finding)?;
            let rechecked = findings.recheck()?;
            let separated = findings.tell_causes_apart(&rechecked)?;
            let known = findings.match_rechecked(&rechecked)?;
            let leads = Findings::open(&pipeline, &session.workspace, Tier::Lead)?.recheck()?;
            let if_none = if corpus.is_empty()? {
                "The corpus is empty; `pytifex nightly` and `pytifex corpus merge` fill it."
            } else {
                "Nothing was fixed, and nothing has regressed."
            };
            show_changes(session, &rechecked, &separated, &known, &leads, if_none)
        }
        Action::Mark(arguments) => mark::run(session, arguments),
        Action::Merge { folders } => merge::run(session, folders),
    }
}

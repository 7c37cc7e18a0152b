//! `promote`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use serde::Serialize;

use super::session::Session;
use crate::model::evaluation::Skipped;
use crate::promote::snippet::Snippet;
use crate::promote::{self, CATEGORIES, Candidate, Promotion};
use crate::report::terminal::{count, plain, say};
use crate::store::corpus::{Corpus, Entry};
use crate::store::inputs::Inputs;
use crate::store::runs::Run;
use crate::toolchain::Toolchain;

#[derive(clap::Args)]
pub struct Arguments {
    /// Programs, folders of them, or ids of findings [default: every accepted finding, or else the latest run]
    #[arg(value_name = "PATH|ID")]
    targets: Vec<PathBuf>,

    /// Where to file the programs named [default: by the features that each uses]
    #[arg(long, requires = "targets", value_parser = PossibleValuesParser::new(CATEGORIES))]
    category: Option<String>,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    promotion: Promotion,
    /// Why no case was added.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let (mut candidates, mut unreadable) = (Vec::new(), Vec::new());
    for target in &arguments.targets {
        match finding_at(session, target)? {
            Some(entry) => candidates.push(entry.into()),
            None => read_programs(target, &mut candidates, &mut unreadable)?,
        }
    }
    let (workers, workspace) = (session.workers(&Toolchain::open()?)?, &session.workspace);
    let category = arguments.category.as_deref();
    let mut promotion = if arguments.targets.is_empty() {
        promote::accepted_findings(&workers, workspace)?
    } else {
        promote::promote(&workers, workspace, &candidates, category)?
    };
    // Damaged entries count as refused, so a corpus that holds only those is reported as it is.
    if arguments.targets.is_empty()
        && is_empty(&promotion)
        && let Ok(run) = Run::latest(workspace)
    {
        say(format_args!(
            "The corpus has no accepted finding; taking the latest run, {}",
            run.folder.display()
        ));
        read_programs(&run.folder, &mut candidates, &mut unreadable)?;
        promotion = promote::promote(&workers, workspace, &candidates, category)?;
    }
    promotion.refused.extend(unreadable);
    let note = why_none_added(&promotion, workspace);
    session.show(&Report { promotion, note }, as_text)
}

fn is_empty(promotion: &Promotion) -> bool {
    promotion.added.is_empty() && promotion.present.is_empty() && promotion.refused.is_empty()
}

fn why_none_added(promotion: &Promotion, workspace: &Path) -> Option<String> {
    if !promotion.added.is_empty() {
        return None;
    }
    Some(
        match (promotion.present.is_empty(), promotion.refused.is_empty()) {
            (true, true) => format!(
                "There was nothing to promote: {} holds no accepted finding and no run, and `eval` on \
             your own files stores neither. Name the files, as in `pytifex promote FILE.py`, or \
             make findings of them with `pytifex reduce FILE.py`.",
                workspace.display()
            ),
            (true, false) => "Every program was refused, for the reason given with it.".to_owned(),
            (false, true) => "Every program is a case already.".to_owned(),
            (false, false) => {
                "Every program is a case already, or was refused for the reason given with it."
                    .to_owned()
            }
        },
    )
}

fn finding_at(session: &Session, target: &Path) -> Result<Option<Entry>> {
    if target.exists() {
        return Entry::is_at(target)
            .then(|| Entry::read(target))
            .transpose();
    }
    let id = target.to_string_lossy();
    let found = Corpus::open(&session.workspace).find(&id)?;
    let neither = || format!("{id} is neither a file nor a finding; see `pytifex corpus list`");
    found.with_context(neither).map(Some)
}

fn read_programs(
    target: &Path,
    candidates: &mut Vec<Candidate>,
    unreadable: &mut Vec<Skipped>,
) -> Result<()> {
    let inputs = Inputs::read(&[target.to_owned()])?;
    unreadable.extend(inputs.skipped);
    for program in inputs.programs {
        let path = program.path;
        let folder = Path::new(&path).parent().unwrap_or(Path::new(""));
        match Snippet::importing_from(program.text, folder) {
            Ok(snippet) if snippet.modules.contains_key("main.py") => {
                let reason = "it imports `main`, which is the name that it would take".to_owned();
                unreadable.push(Skipped { path, reason });
            }
            Ok(snippet) => candidates.push(Candidate {
                path,
                snippet,
                provenance: program.provenance,
                finding: None,
            }),
            Err(error) => {
                let reason = format!("{error:#}");
                unreadable.push(Skipped { path, reason });
            }
        }
    }
    Ok(())
}

fn as_text(Report { promotion, note }: &Report) -> String {
    let note = note
        .as_ref()
        .map(|it| format!("{it}\n"))
        .unwrap_or_default();
    let added = (promotion.added.iter())
        .map(|case| format!("added {} from {}\n", case.folder.display(), case.path));
    let refused = (promotion.refused.iter())
        .map(|refusal| format!("refused {}: {}\n", refusal.path, refusal.reason));
    let lines: String = added.chain(refused).collect();
    plain(&format!(
        "{lines}{} added, {} already there, {} refused\n{note}",
        count(promotion.added.len(), "case"),
        promotion.present.len(),
        promotion.refused.len()
    ))
}

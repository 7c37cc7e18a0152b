//! `reduce`.

pub mod targets;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Serialize;

use super::corpus::Row;
use super::session::Session;
use crate::campaign::findings::{Arrival, Filed, Findings};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::ProgramResult;
use crate::report::findings::title;
use crate::report::terminal::{plain, say};
use targets::{Prover, Targets};

#[derive(clap::Args)]
pub struct Arguments {
    /// Python files, folders, runs, or findings by folder or id
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Report<'a> {
    findings: Vec<Reduced<'a>>,
}

#[derive(Serialize)]
struct Reduced<'a> {
    #[serde(flatten)]
    row: Row<'a>,
    arrival: Arrival,
    /// The inputs that led here.
    sources: Vec<&'a str>,
    /// What the first of them was reduced to.
    program: &'a str,
    #[serde(skip)]
    filed: &'a Filed,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let Targets {
        findings,
        mut programs,
    } = Targets::read(session, &arguments.paths)?;
    programs.extend(findings.iter().map(|it| it.finding.program(&it.text)));
    let prover = Prover::open(session)?;
    let results = prover.evaluate(programs)?;
    let is_wanted = |program: &ProgramResult, checker: &str| {
        let stored = findings
            .iter()
            .find(|entry| entry.finding.path == program.path);
        prover.asked.iter().any(|name| name == checker)
            && stored.is_none_or(|it| Tool::name_in(checker) == it.finding.checker.name())
    };
    let mut filed = Vec::new();
    let ending = Findings::open(&prover.pipeline, &session.workspace)?
        .reduce(&results, is_wanted, &mut filed);
    if filed.is_empty() {
        ending?;
        bail!("found no proved fault or crash to reduce; `pytifex eval` shows the verdicts");
    }
    for result in results.iter().filter(|_| ending.is_ok()) {
        if filed.iter().all(|it| it.source != result.path) {
            say(format_args!(
                "Skipped {}: it shows no proved fault",
                result.path
            ));
        }
    }
    session.show(&report(&filed), |report| text(session, report))?;
    ending
}

/// Each finding once, however many programs led to it.
fn report(filed: &[Filed]) -> Report<'_> {
    let mut findings: Vec<Reduced<'_>> = Vec::new();
    for each in filed {
        let id = &each.entry.finding.id;
        let row = Row::of(&each.entry.finding);
        let Some(known) = findings
            .iter_mut()
            .find(|it| it.filed.entry.finding.id == *id)
        else {
            findings.push(Reduced {
                row,
                arrival: each.arrival,
                sources: vec![&each.source],
                program: &each.reduced,
                filed: each,
            });
            continue;
        };
        known.row = row;
        known.sources.push(&each.source);
    }
    findings.sort_by_key(|it| it.filed.entry.finding.rank());
    Report { findings }
}

fn text(session: &Session, report: &Report<'_>) -> String {
    let mut text = String::new();
    for reduced in &report.findings {
        let finding = &reduced.filed.entry.finding;
        let title = title(finding, &reduced.filed.entry.text);
        let _ = writeln!(text, "{title}\n\n{}", reduced.program);
        if reduced.program == reduced.filed.entry.text {
            text.extend(
                finding
                    .evidence
                    .first()
                    .map(|it| format!("{}\n", it.message)),
            );
        }
        let state = match reduced.arrival {
            Arrival::New => "Stored as",
            Arrival::Regressed => "A regression of",
            Arrival::Duplicate => "A variant of",
        };
        let _ = writeln!(
            text,
            "{state} {}\n",
            session.workspace.join(&finding.path).display()
        );
    }
    plain(text.trim_end()) + "\n"
}

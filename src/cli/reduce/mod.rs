//! `reduce`.

pub mod targets;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Serialize;

use super::corpus::Row;
use super::session::Session;
use crate::campaign::findings::{Arrival, Filed, Findings};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::ProgramResult;
use crate::model::finding::Tier;
use crate::process::Stopped;
use crate::report::findings::{beside_control, title};
use crate::report::terminal::{plain, say};
use crate::store::runs::Run;
use crate::triage::target::{faults, proofs};
use targets::{Prover, Targets};

#[derive(clap::Args)]
pub struct Arguments {
    /// Python files, folders, runs, or findings by folder or id [default: the latest run]
    paths: Vec<PathBuf>,
    /// Also reduce the leads: sites where a checker stands against the rest, with no proof
    #[arg(long)]
    leads: bool,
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
    /// Each site in them that led here.
    sites: Vec<Site<'a>>,
    /// What the first of them was reduced to.
    program: &'a str,
    #[serde(skip)]
    filed: &'a Filed,
}

#[derive(Serialize)]
struct Site<'a> {
    path: &'a str,
    /// `None` for a crash or a hang.
    line: Option<u32>,
    /// What this site was reduced to.
    program: &'a str,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let paths = match arguments.paths.as_slice() {
        [] => vec![Run::latest(&session.workspace)?.folder],
        paths => paths.to_vec(),
    };
    let Targets {
        findings,
        mut programs,
        run,
    } = Targets::read(session, &paths)?;
    programs.extend(findings.iter().map(|it| it.finding.program(&it.text)));
    let prover = Prover::open(session, run.as_ref())?;
    let results = prover.evaluate(programs)?;
    let is_wanted = |program: &ProgramResult, checker: &str| {
        let stored = findings
            .iter()
            .find(|entry| entry.finding.path == program.path);
        prover.asked.iter().any(|name| name == checker)
            && stored.is_none_or(|it| Tool::name_in(checker) == it.finding.checker.name())
    };
    let mut filed = Vec::new();
    let open = |tier| Findings::open(&prover.pipeline, &session.workspace, tier);
    let mut ending = open(Tier::Finding)?.reduce(&results, is_wanted, &mut filed);
    let has_leads = arguments.leads || findings.iter().any(|it| it.finding.tier() == Tier::Lead);
    if has_leads && ending.is_ok() {
        let mut leads = open(Tier::Lead)?;
        ending = (leads.reduce(&results, is_wanted, &mut filed)).and_then(|()| {
            open(Tier::Finding)?.reduce(&leads.take_proved(), is_wanted, &mut filed)
        });
    }
    match &ending {
        Ok(()) => name_unfiled(&results, is_wanted, &filed),
        Err(error) if Stopped::behind(error).is_some() => {
            say("Unfinished reductions are saved; the same command goes on from there.");
        }
        Err(_) => {}
    }
    if filed.is_empty() {
        ending?;
        let are_leads_left =
            !has_leads && results.iter().any(|it| !faults(it, Tier::Lead).is_empty());
        let hint = if are_leads_left {
            ", and --leads reduces the unproved ones"
        } else {
            ""
        };
        bail!("found no proved fault or crash to reduce; `pytifex eval` shows the verdicts{hint}");
    }
    session.show(&report(&filed), |report| text(session, report))?;
    ending
}

/// Names each program without a proved fault, and each proved site that led to no finding.
fn name_unfiled(
    results: &[ProgramResult],
    is_wanted: impl Fn(&ProgramResult, &str) -> bool,
    filed: &[Filed],
) {
    for result in results {
        let mut proofs = proofs(result);
        proofs.retain(|proof| is_wanted(result, proof.checker));
        if proofs.is_empty() && !filed.is_empty() && filed.iter().all(|it| it.source != result.path)
        {
            say(format_args!(
                "Skipped {}: it shows no proved fault",
                result.path
            ));
        }
        for proof in proofs {
            let line = proof.site().map(|site| site.start_line);
            let is_its = |it: &Filed| {
                it.source == result.path
                    && it.line == line
                    && it.entry.finding.checker.name() == Tool::name_in(proof.checker)
            };
            if !filed.iter().any(is_its) {
                let (place, checker) = (place(&result.path, line), proof.checker);
                say(format_args!(
                    "Not stored: {place} could not be confirmed against {checker}"
                ));
            }
        }
    }
}

fn place(path: &str, line: Option<u32>) -> String {
    line.map_or(path.to_owned(), |line| format!("{path}:{line}"))
}

/// Each finding once, however many programs led to it.
fn report(filed: &[Filed]) -> Report<'_> {
    let mut findings: Vec<Reduced<'_>> = Vec::new();
    for each in filed {
        let id = &each.entry.finding.id;
        let row = Row::of(&each.entry.finding);
        let site = Site {
            path: &each.source,
            line: each.line,
            program: &each.reduced,
        };
        let Some(known) = findings
            .iter_mut()
            .find(|it| it.filed.entry.finding.id == *id)
        else {
            findings.push(Reduced {
                row,
                arrival: each.arrival,
                sources: vec![&each.source],
                sites: vec![site],
                program: &each.reduced,
                filed: each,
            });
            continue;
        };
        known.row = row;
        known.sites.push(site);
        if !known.sources.contains(&each.source.as_str()) {
            known.sources.push(&each.source);
        }
    }
    findings.sort_by_key(|it| it.filed.entry.finding.rank());
    Report { findings }
}

fn text(session: &Session, report: &Report<'_>) -> String {
    let mut text = String::new();
    for reduced in &report.findings {
        let finding = &reduced.filed.entry.finding;
        let title = title(finding, &reduced.filed.entry.text);
        let is_stored = reduced.program == reduced.filed.entry.text;
        let both = beside_control(finding, reduced.program).filter(|_| is_stored);
        let _ = writeln!(
            text,
            "{title}\n\n{}",
            both.as_deref().unwrap_or(reduced.program)
        );
        if is_stored {
            text.extend(
                finding
                    .evidence
                    .first()
                    .map(|it| format!("{}\n", it.message)),
            );
        }
        let places: Vec<String> = reduced
            .sites
            .iter()
            .map(|it| place(it.path, it.line))
            .collect();
        let _ = writeln!(text, "From {}", places.join(", "));
        let mut shown = BTreeSet::from([reduced.program]);
        for site in reduced.sites.iter().filter(|it| shown.insert(it.program)) {
            let (place, program) = (
                place(site.path, site.line),
                site.program.trim_end().replace('\n', "\n    "),
            );
            let _ = writeln!(
                text,
                "{place} has the same cause, and reduces to:\n    {program}"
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

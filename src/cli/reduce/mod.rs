//! `reduce`.

mod differences;
pub mod sites;
pub mod targets;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Serialize;

use super::corpus::Row;
use super::inputs::PackageArguments;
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
use differences::{Differences, Shrunk};
use sites::Place;
use targets::{Prover, Targets};

#[derive(clap::Args)]
pub struct Arguments {
    /// Python files, folders, projects, runs, or findings by folder or id [default: the file of
    /// --at, or else the latest run]
    paths: Vec<PathBuf>,
    /// Shrink what the selected checkers say at this statement, proved or not
    #[arg(long, value_name = "FILE:LINE")]
    at: Option<Place>,
    #[command(flatten)]
    packages: PackageArguments,
    /// Also reduce the leads: statements on which a checker differs from the rest, with no proof
    #[arg(long)]
    leads: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    findings: Vec<Reduced<'a>>,
    differences: &'a [Shrunk],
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
    let paths = match (arguments.paths.as_slice(), &arguments.at) {
        ([], Some(place)) if arguments.packages.is_empty() => vec![place.file.clone()],
        ([], None) if arguments.packages.is_empty() => {
            vec![Run::latest(&session.workspace)?.folder]
        }
        (paths, _) => paths.to_vec(),
    };
    let mut targets = Targets::read(session, &paths)?;
    let prover = targets.prepare(session, &arguments.packages)?;
    let chosen = sites::chosen(
        &prover,
        &targets.sources,
        arguments.at.as_ref(),
        arguments.leads,
    )?;
    let (mut differences, mut filed) = (Differences::default(), Vec::new());
    let mut ending = differences.reduce(session, &prover, chosen).map(|()| false);
    let has_programs = !targets.sources.programs.is_empty() || !targets.findings.is_empty();
    if ending.is_ok() && arguments.at.is_none() && has_programs {
        ending = reduce_programs(session, &prover, &targets, arguments.leads, &mut filed);
    }
    if ending
        .as_ref()
        .is_err_and(|error| Stopped::behind(error).is_some())
    {
        say("Unfinished reductions are saved; the same command goes on from there.");
    }
    if filed.is_empty() && differences.shrunk.is_empty() {
        let hint = match (ending?, targets.sources.projects.is_empty()) {
            (true, _) => ", and --leads reduces the likely bugs that have no proof",
            (false, false) => ", and --at FILE:LINE reduces any one error",
            (false, true) => "",
        };
        bail!("found no proved bug or crash to reduce; `pytifex eval` shows the verdicts{hint}");
    }
    let all = [&filed[..], &differences.filed].concat();
    let whole = Report {
        findings: by_finding(&all),
        differences: &differences.shrunk,
    };
    session.show(&whole, |_| {
        let text = differences.as_text(session) + &text(session, &by_finding(&filed));
        text.trim_end().to_owned() + "\n"
    })?;
    ending.map(drop)
}

/// Prints what another command has reduced and stored, as `reduce` prints its own.
pub fn show_filed(session: &Session, filed: &[Filed]) -> Result<()> {
    let report = Report {
        findings: by_finding(filed),
        differences: &[],
    };
    session.show(&report, |it| text(session, &it.findings))
}

/// Reduces the proved faults of the programs that stand alone. True if it leaves some leads alone.
fn reduce_programs(
    session: &Session,
    prover: &Prover,
    Targets {
        findings, sources, ..
    }: &Targets,
    with_leads: bool,
    filed: &mut Vec<Filed>,
) -> Result<bool> {
    let stored = findings.iter().map(|it| it.finding.program(&it.text));
    let results = prover.evaluate(sources.programs.iter().cloned().chain(stored).collect())?;
    let is_wanted = |program: &ProgramResult, checker: &str| {
        let stored = findings
            .iter()
            .find(|entry| entry.finding.path == program.path);
        prover.is_asked(checker)
            && stored.is_none_or(|it| Tool::name_in(checker) == it.finding.checker.name())
    };
    let open = |tier| Findings::open(&prover.pipeline, &session.workspace, tier);
    open(Tier::Finding)?.reduce(&results, is_wanted, filed)?;
    let has_leads = with_leads || findings.iter().any(|it| it.finding.tier() == Tier::Lead);
    if has_leads {
        let mut leads = open(Tier::Lead)?;
        leads.reduce(&results, is_wanted, filed)?;
        open(Tier::Finding)?.reduce(&leads.take_proved(), is_wanted, filed)?;
    }
    name_unfiled(&results, is_wanted, filed);
    Ok(!has_leads && results.iter().any(|it| !faults(it, Tier::Lead).is_empty()))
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
                "Skipped {}: it shows no proved bug in the selected checkers",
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
                    "Not stored: the bug in {checker} at {place} did not show again when it was rechecked"
                ));
            }
        }
    }
}

fn place(path: &str, line: Option<u32>) -> String {
    line.map_or(path.to_owned(), |line| format!("{path}:{line}"))
}

/// Each finding once, however many programs led to it.
fn by_finding(filed: &[Filed]) -> Vec<Reduced<'_>> {
    let mut findings: Vec<Reduced<'_>> = Vec::new();
    for each in filed {
        let id = &each.entry.finding.id;
        let row = Row::of(&each.entry);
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
    findings
}

fn text(session: &Session, findings: &[Reduced<'_>]) -> String {
    let mut text = String::new();
    for reduced in findings {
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
        let _ = writeln!(text, "{}\n", whereabouts(session, reduced.filed));
    }
    plain(&text)
}

fn whereabouts(session: &Session, filed: &Filed) -> String {
    let state = match filed.arrival {
        Arrival::New => "Stored as",
        Arrival::Regressed => "This bug was fixed and has come back. It is stored as",
        Arrival::Duplicate => "This bug is already stored as",
    };
    format!(
        "{state} {}",
        session.workspace.join(&filed.entry.finding.path).display()
    )
}

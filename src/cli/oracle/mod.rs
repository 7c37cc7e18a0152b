//! `oracle`.

pub mod examples;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::session::Session;
use crate::model::evaluation::Skipped;
use crate::model::verdict::Truth;
use crate::model::withheld::{Reason, Withheld};
use crate::oracle::{Examination, Oracle, OracleClaim};
use crate::process::{catch_panic, check_stop, parallel_map};
use crate::report::terminal::{count, name_skipped, plain, say};
use crate::store::inputs::Inputs;
use crate::store::panics;
use crate::syntax::Module;

#[derive(clap::Args)]
pub struct Arguments {
    /// Python files, folders or runs
    #[arg(required_unless_present = "examples")]
    paths: Vec<PathBuf>,

    /// Run the `failing` and `passing` examples of every rule, those of --rules included
    #[arg(long, conflicts_with = "paths")]
    examples: bool,
}

#[derive(Serialize)]
struct Report {
    format: u32,
    programs: Vec<Examined>,
    skipped: Vec<Skipped>,
}

#[derive(Serialize)]
struct Examined {
    path: String,
    findings: Vec<Entry>,
    /// The sites that must not be errors; only with `--verbose`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    valid: Vec<Entry>,
    /// The sites that get no claim, and why; only with `--verbose`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    withheld: Vec<Undecided>,
}

#[derive(Serialize)]
struct Undecided {
    /// The first line of the site.
    site: u32,
    reason: Reason,
    /// Where the obstacle is.
    line: u32,
    message: String,
}

#[derive(Serialize)]
struct Entry {
    line: u32,
    rule: String,
    pep: Option<u32>,
    message: String,
    spec: String,
    confidence: f64,
    related: Vec<u32>,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    if arguments.examples {
        return examples::run(session);
    }
    let oracle = Oracle::new(&session.options.rules)?;
    let inputs = Inputs::read(&arguments.paths)?;
    let results = parallel_map(session.jobs, &inputs.programs, |program| {
        let module = Module::parse(&program.text)?;
        let examined = catch_panic(|| oracle.examine(&module)).map_err(|panicked| {
            say(panics::save(&session.workspace, program, &panicked));
            anyhow::Error::from(panicked)
        })?;
        anyhow::Ok(examined?)
    });
    check_stop()?;
    let mut report = Report {
        format: 1,
        programs: Vec::new(),
        skipped: inputs.skipped,
    };
    for (program, result) in inputs.programs.iter().zip(results) {
        let path = program.path.clone();
        match result {
            Ok(Examination { claims, withheld }) => {
                let (findings, valid): (Vec<_>, Vec<_>) = claims
                    .into_iter()
                    .partition(|claim| claim.truth == Truth::Error);
                let valid = valid
                    .into_iter()
                    .filter(|_| session.options.verbose)
                    .map(entry)
                    .collect();
                let withheld = withheld.into_iter().filter(|_| session.options.verbose);
                report.programs.push(Examined {
                    path,
                    findings: findings.into_iter().map(entry).collect(),
                    valid,
                    withheld: withheld.map(undecided).collect(),
                });
            }
            Err(error) => report.skipped.push(Skipped {
                path,
                reason: format!("{error:#}"),
            }),
        }
    }
    name_skipped(&report.skipped);
    ensure!(!report.programs.is_empty(), "no program is left to examine");
    session.show(&report, listing)
}

fn entry(claim: OracleClaim) -> Entry {
    Entry {
        line: claim.line,
        rule: claim.rule,
        pep: claim.pep,
        message: claim.message,
        spec: claim.spec,
        confidence: claim.strength.confidence(),
        related: claim.related,
    }
}

fn undecided((site, withheld): (u32, Withheld)) -> Undecided {
    Undecided {
        site,
        message: withheld.to_string(),
        reason: withheld.reason,
        line: withheld.line,
    }
}

fn finding(entry: &Entry) -> (u32, String) {
    let Entry {
        rule,
        message,
        spec,
        ..
    } = entry;
    let pep = entry
        .pep
        .map_or(String::new(), |pep| format!(", PEP {pep}"));
    (entry.line, format!("{message} [{rule}{pep}]\n    {spec}"))
}

fn listing(report: &Report) -> String {
    let mut text = String::new();
    for program in &report.programs {
        let valid = program.valid.iter().map(|it| (it.line, "valid".to_owned()));
        let withheld = program.withheld.iter().map(|it| {
            (
                it.site,
                format!("no claim: {} [{}]", it.message, it.reason.id()),
            )
        });
        let mut lines: Vec<_> = program
            .findings
            .iter()
            .map(finding)
            .chain(valid)
            .chain(withheld)
            .collect();
        lines.sort_by_key(|(line, _)| *line);
        for (line, said) in lines {
            _ = writeln!(text, "{}:{line}: {said}", program.path);
        }
    }
    let findings = report
        .programs
        .iter()
        .map(|program| program.findings.len())
        .sum();
    _ = writeln!(
        text,
        "{} in {}",
        count(findings, "finding"),
        count(report.programs.len(), "program")
    );
    plain(&text)
}

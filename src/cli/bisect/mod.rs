//! `bisect`.

mod questions;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::inputs::PackageArguments;
use super::reduce::sites::Place;
use super::session::Session;
use crate::campaign::findings::bisect::{Bisector, ReleaseRange, Search};
use crate::model::diagnostic::Tool;
use crate::model::finding::{FaultKind, Status};
use crate::report::terminal::{name_skipped, plain, say};
use crate::store::corpus::Corpus;
use crate::toolchain::Toolchain;
use questions::{Question, questions};

#[derive(clap::Args)]
pub struct Arguments {
    /// Python files, folders, projects, runs, or findings by folder or id
    #[arg(required_unless_present_any = ["at", "package", "packages"])]
    paths: Vec<PathBuf>,
    /// Bisect what the selected checkers say at this statement, proved or not
    #[arg(long, value_name = "FILE:LINE")]
    at: Option<Place>,
    #[command(flatten)]
    packages: PackageArguments,
}

#[derive(Serialize)]
struct Report {
    results: Vec<Bisected>,
}

#[derive(Serialize)]
struct Bisected {
    checker: Tool,
    #[serde(flatten)]
    span: ReleaseRange,
    path: String,
    line: u32,
    verdict: &'static str,
    /// What a statement of a project was reduced to. The releases ran on this.
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<String>,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let (pipeline, mut questions) = questions(session, arguments)?;
    // One program that does not parse would fail every release for all the others.
    let admitted = pipeline.admit_stored(
        questions
            .iter()
            .map(|it| it.reproducer.program.clone())
            .collect(),
    )?;
    name_skipped(&admitted.skipped);
    questions.retain(|it| {
        admitted
            .programs
            .iter()
            .any(|program| program.id == it.reproducer.program.id)
    });
    ensure!(
        !questions.is_empty(),
        "found no proved bug or crash to bisect; if it is fixed, select a release that has it, \
         as in --checkers ty@0.0.5"
    );
    let mut options = session.checker_options()?;
    // These were admitted above, so each is trusted or is a package that Pytifex installed.
    let environments = admitted.programs.into_iter().map(|it| it.environment);
    (options.trusted_paths).extend(environments.filter_map(|it| it.interpreter));
    let bisector = Bisector {
        pipeline: &pipeline,
        toolchain: &Toolchain::open()?,
        options: &options,
    };
    let mut results = BTreeMap::new();
    let mut errors = Vec::new();
    for tool in Tool::ALL {
        let own = questions.iter().enumerate().filter(|it| it.1.tool == tool);
        let searches: BTreeMap<_, _> = own
            .map(|(index, it)| (index, Search::new(it.reproducer.clone(), &it.version)))
            .collect();
        if searches.is_empty() || crate::process::check_stop().is_err() {
            continue;
        }
        let ending = bisector.bisect(tool, searches, |index, span| {
            let question = &questions[index];
            let result = span.and_then(|span| record(session, question, span));
            match result.with_context(|| format!("cannot bisect {}", question.path)) {
                Ok(result) => drop(results.insert(index, result)),
                Err(error) => errors.push(error),
            }
        });
        errors.extend(ending.err());
    }
    let ending = errors.pop().map_or(Ok(()), Err);
    for error in errors {
        say(format_args!("error: {error:#}"));
    }
    let results: Vec<Bisected> = results.into_values().collect();
    if !results.is_empty() {
        session.show(&Report { results }, |report| {
            report.results.iter().map(sentence).collect()
        })?;
    }
    ending
}

/// Saves the answer with the finding that the question is about.
fn record(session: &Session, question: &Question, span: ReleaseRange) -> Result<Bisected> {
    let reproducer = &question.reproducer;
    let corpus = Corpus::of_tier(&session.workspace, reproducer.tier);
    if let Some(id) = &question.id
        && corpus.get(question.tool, id)?.is_some()
    {
        corpus.update(question.tool, id, |finding| {
            finding.introduced_in = span.introduced_in.clone().or(span.present_since.clone());
            finding.predates_releases = span.present_since.is_some();
            finding.fixed_in.clone_from(&span.fixed_in);
            if span.fixed_in.is_some() && finding.is_open() {
                finding.move_to(Status::Fixed, span.fixed_in.as_deref());
            }
        })?;
    }
    Ok(Bisected {
        checker: question.tool,
        span,
        path: question.path.clone(),
        line: question.line,
        verdict: match reproducer.fault {
            FaultKind::FalsePositive if !reproducer.needs_proof => "error",
            FaultKind::FalseNegative if !reproducer.needs_proof => "no-error",
            fault => fault.name(),
        },
        program: (!reproducer.needs_proof).then(|| reproducer.program.text.clone()),
    })
}

fn sentence(result: &Bisected) -> String {
    let Bisected {
        span,
        path,
        line,
        verdict,
        ..
    } = result;
    let start = match (&span.introduced_in, &span.last_good, &span.present_since) {
        (Some(bad), Some(good), _) => format!("Introduced in {bad}; {good} is good."),
        (.., oldest) => format!(
            "Already in {}, the oldest release that runs; it may be older.",
            oldest.as_deref().unwrap_or_default()
        ),
    };
    let end = match &span.fixed_in {
        Some(good) => format!("Fixed in {good}; {} is bad.", span.last_bad),
        None => format!("Not fixed as of {}.", span.last_bad),
    };
    let skipped = match span.skipped.as_slice() {
        [] => String::new(),
        releases => format!("  Skipped: {}.\n", releases.join(", ")),
    };
    let checker = result.checker.name();
    let program = result.program.iter().flat_map(|it| it.lines());
    let program: String = program.flat_map(|line| ["    ", line, "\n"]).collect();
    let reduced = if program.is_empty() {
        ""
    } else {
        "  The releases ran on what it reduces to:\n"
    };
    plain(&format!(
        "{path}:{line}: {checker} {verdict}\n  {start}\n  {end}\n{skipped}{reduced}{program}"
    ))
}

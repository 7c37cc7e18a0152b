//! `bisect`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::reduce::targets::{Prover, Targets};
use super::session::Session;
use crate::campaign::findings::bisect::{Bisector, ReleaseRange, Reproducer, Search};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::ProgramResult;
use crate::model::finding::Status;
use crate::report::terminal::{name_skipped, plain, say};
use crate::store::corpus::Corpus;
use crate::toolchain::Toolchain;
use crate::triage::signature::symptom_of;
use crate::triage::target::proofs;

#[derive(clap::Args)]
pub struct Arguments {
    /// Python files, folders, runs, or findings by folder or id
    #[arg(required = true)]
    paths: Vec<PathBuf>,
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
}

struct Question {
    tool: Tool,
    version: String,
    path: String,
    reproducer: Reproducer,
    /// The finding that it is about.
    id: Option<String>,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let targets = Targets::read(session, &arguments.paths)?;
    let stored = targets.findings.iter().map(|entry| Question {
        tool: entry.finding.checker,
        version: entry.finding.version.clone(),
        path: entry.finding.path.clone(),
        reproducer: Reproducer {
            program: entry.finding.program(&entry.text),
            fault: entry.finding.verdict,
            line: entry.finding.line,
            symptom: entry.finding.signature.symptom.clone(),
            tier: entry.finding.tier(),
            evidence: entry.finding.evidence.clone(),
        },
        id: Some(entry.finding.id.clone()),
    });
    let mut questions: Vec<Question> = stored.collect();
    let pipeline = if targets.programs.is_empty() {
        let own = questions.first().map(|question| question.tool.name());
        session.pipeline(&session.selection(own)?)?
    } else {
        let prover = Prover::open(session, targets.run.as_ref())?;
        questions.extend(proved_in(&prover, targets.programs)?);
        prover.pipeline
    };
    // One program that does not parse would fail every release for all the others.
    let admitted = pipeline.admit(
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
        "found no proved fault or crash to bisect; if it is fixed, select a release that has it, \
         as in --checkers ty@0.0.5"
    );
    let bisector = Bisector {
        pipeline: &pipeline,
        toolchain: &Toolchain::open()?,
        options: &session.checker_options()?,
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

/// Each proved site of each checker.
fn proved_in(
    prover: &Prover,
    programs: Vec<crate::model::program::Program>,
) -> Result<Vec<Question>> {
    let mut ids = prover.pipeline.checker_set.ids();
    ids.retain(|id| prover.asked.contains(&id.name));
    let mut questions: Vec<Question> = Vec::new();
    for result in prover.evaluate(programs)? {
        for proof in proofs(&result) {
            let Some(id) = ids.iter().find(|id| id.name == proof.checker) else {
                continue;
            };
            let line = proof.draft().line.unwrap_or(1);
            // Two builds of one checker may have the same fault.
            if questions.iter().all(|it| {
                it.tool != id.tool || it.path != result.path || it.reproducer.line != line
            }) {
                let reproducer = Reproducer {
                    program: ProgramResult {
                        text: proof.draft().text,
                        ..result.clone()
                    }
                    .program(),
                    fault: proof.target.fault,
                    line,
                    symptom: symptom_of(&proof),
                    tier: proof.target.tier,
                    evidence: proof.evidence().into_iter().cloned().collect(),
                };
                questions.push(Question {
                    tool: id.tool,
                    version: id.version.clone(),
                    path: result.path.clone(),
                    reproducer,
                    id: None,
                });
            }
        }
    }
    Ok(questions)
}

/// Saves the answer with the finding that the question is about.
fn record(session: &Session, question: &Question, span: ReleaseRange) -> Result<Bisected> {
    let corpus = Corpus::of_tier(&session.workspace, question.reproducer.tier);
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
        line: question.reproducer.line,
        verdict: question.reproducer.fault.name(),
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
    plain(&format!(
        "{path}:{line}: {checker} {verdict}\n  {start}\n  {end}\n{skipped}"
    ))
}

//! Turns what `bisect` is pointed at into faults and answers to look for in each release.

use anyhow::Result;

use super::Arguments;
use crate::campaign::findings::bisect::Reproducer;
use crate::campaign::pipeline::Pipeline;
use crate::campaign::shrink::{Job, Shrinker};
use crate::cli::reduce::sites::{self, Chosen};
use crate::cli::reduce::targets::{Prover, Targets};
use crate::cli::session::Session;
use crate::model::diagnostic::Tool;
use crate::model::evaluation::ProgramResult;
use crate::model::finding::{FaultKind, Tier};
use crate::report::terminal::say;
use crate::store::corpus::Entry;
use crate::triage::difference::Symptom;
use crate::triage::signature::symptom_of;
use crate::triage::target::proofs;

pub struct Question {
    pub tool: Tool,
    pub version: String,
    pub path: String,
    /// In the file at `path`.
    pub line: u32,
    pub reproducer: Reproducer,
    /// The finding that it is about.
    pub id: Option<String>,
}

pub fn questions(session: &Session, arguments: &Arguments) -> Result<(Pipeline, Vec<Question>)> {
    let has_packages = !arguments.packages.is_empty();
    let paths = match &arguments.at {
        Some(place) if arguments.paths.is_empty() && !has_packages => vec![place.file.clone()],
        _ => arguments.paths.clone(),
    };
    let mut targets = Targets::read(session, &paths)?;
    let mut questions: Vec<Question> = targets.findings.iter().map(stored).collect();
    if targets.findings.len() == paths.len() && !has_packages && arguments.at.is_none() {
        let own = questions.first().map(|question| question.tool.name());
        return Ok((session.pipeline(&session.selection(own)?)?, questions));
    }
    let prover = targets.prepare(session, &arguments.packages)?;
    let chosen = sites::chosen(&prover, &targets.sources, arguments.at.as_ref(), false)?;
    questions.extend(shrunk(&prover, chosen)?);
    if arguments.at.is_none() && !targets.sources.programs.is_empty() {
        questions.extend(proved_in(&prover, targets.sources.programs)?);
    }
    Ok((prover.pipeline, questions))
}

fn stored(Entry { finding, text }: &Entry) -> Question {
    Question {
        tool: finding.checker,
        version: finding.version.clone(),
        path: finding.path.clone(),
        line: finding.line,
        reproducer: Reproducer {
            program: finding.program(text),
            fault: finding.verdict,
            line: finding.line,
            symptom: Some(finding.signature.symptom.clone()),
            tier: finding.tier(),
            evidence: finding.evidence.clone(),
            needs_proof: true,
        },
        id: Some(finding.id.clone()),
    }
}

/// Reduces each difference first, so that an old release need not cope with the whole project.
fn shrunk(prover: &Prover, chosen: Vec<Chosen>) -> Result<Vec<Question>> {
    let (mut jobs, places): (Vec<Job>, Vec<_>) = chosen
        .into_iter()
        .map(|it| (it.job, (it.path, it.line)))
        .unzip();
    Shrinker::new(&prover.pipeline).shrink(&mut jobs)?;
    let ids = prover.pipeline.checker_set.ids();
    let mut questions = Vec::new();
    for (job, (path, line)) in jobs.iter().zip(places) {
        let difference = &job.goal.difference;
        if let (Some(file), false) = (&job.best.path, difference.is_failure()) {
            say(format_args!(
                "Skipped {path}: its statement must stay in {file}, and only a main file can be bisected. \
                 `pytifex diff` compares two releases on any project."
            ));
            continue;
        }
        let fault_of = |checker: &str| match &difference.symptom {
            Symptom::Failure(target) => (checker == difference.reporter).then_some(target.fault),
            Symptom::Error(_) if checker == difference.reporter => Some(FaultKind::FalsePositive),
            // The reporter is only a reference, and the question is since when this checker is silent.
            Symptom::Error(_) if !prover.is_asked(&difference.reporter) => {
                Some(FaultKind::FalseNegative)
            }
            Symptom::Error(_) | Symptom::Revealed(_) => None,
        };
        let asked = ids.iter().filter(|id| prover.is_asked(&id.name));
        questions.extend(asked.filter_map(|id| {
            Some(Question {
                tool: id.tool,
                version: id.version.clone(),
                path: path.clone(),
                line: line.unwrap_or(1),
                reproducer: Reproducer {
                    program: job.program(),
                    fault: fault_of(&id.name)?,
                    line: job.best.draft.line.unwrap_or(1),
                    symptom: None,
                    tier: Tier::Finding,
                    evidence: Vec::new(),
                    needs_proof: false,
                },
                id: None,
            })
        }));
    }
    Ok(questions)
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
                    symptom: Some(symptom_of(&proof)),
                    tier: proof.target.tier,
                    evidence: proof.evidence().into_iter().cloned().collect(),
                    needs_proof: true,
                };
                questions.push(Question {
                    tool: id.tool,
                    version: id.version.clone(),
                    path: result.path.clone(),
                    line,
                    reproducer,
                    id: None,
                });
            }
        }
    }
    Ok(questions)
}

//! Asks a language model about the divergences on which every other phase is silent.

use anyhow::Result;

use crate::llm::{Model, Question};
use crate::model::diagnostic::Severity;
use crate::model::evaluation::{Answer, ProgramResult, SiteResult};
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, FaultClass, Phase, Ruling, Truth, Verdict};
use crate::model::withheld::Reason;

/// Each question costs tokens.
const QUESTIONS_A_PROGRAM: usize = 3;

/// A program on which the model expects the checkers that it thinks wrong to change their answer.
pub struct ProposedControl {
    /// The indices of the result and of its site.
    pub program: usize,
    pub site: usize,
    pub text: String,
}

/// Adds the model's opinions, and the leads that follow from them.
pub fn consult(model: &Model, results: &mut [ProgramResult]) -> Result<Vec<ProposedControl>> {
    let (mut places, mut questions) = (Vec::new(), Vec::new());
    for (program, result) in results.iter().enumerate() {
        let open = result
            .sites
            .iter()
            .enumerate()
            .filter(|(_, it)| is_open(it));
        for (index, site) in open.take(QUESTIONS_A_PROGRAM) {
            let answers = site
                .answers
                .iter()
                .map(|(name, said)| (name.clone(), flags(said)));
            places.push((program, index));
            questions.push(Question {
                program: &result.text,
                start_line: site.start_line,
                end_line: site.end_line,
                answers: answers.collect(),
                run: what_the_run_showed(result, site),
            });
        }
    }
    let mut controls = Vec::new();
    for (question, opinion) in model.opinions(&questions)? {
        let (program, site) = places[question];
        let strength = Strength::from(opinion.confidence).at_most(Strength::WEAKENED);
        let evidence = Evidence::new(
            Phase::Model,
            opinion.claim,
            strength,
            "opinion",
            opinion.reason,
        );
        adopt(&mut results[program].sites[site], evidence);
        controls.extend(opinion.control.map(|text| ProposedControl {
            program,
            site,
            text,
        }));
    }
    Ok(controls)
}

fn what_the_run_showed(result: &ProgramResult, site: &SiteResult) -> String {
    let at_site = match (site.run.shows_fault, site.run.has_run) {
        (true, _) => "CPython showed a type fault at the statement.",
        (false, true) => "CPython ran the statement without a type fault.",
        (false, false) => "CPython did not run the statement.",
    };
    let stopped = result.run.as_ref().and_then(|run| run.stopped.as_deref());
    stopped.map_or(at_site.to_owned(), |why| {
        format!("{at_site} The run stopped: {why}")
    })
}

fn is_open(site: &SiteResult) -> bool {
    site.divergent
        && site.answers.values().any(|answer| answer.flags)
        && (site.judgement.as_ref()).is_some_and(|judged| judged.evidence.is_empty())
}

fn flags(answer: &Answer) -> Vec<String> {
    let said = answer.diagnostics.iter();
    let flags = said.filter(|said| answer.flags && said.severity != Severity::Note);
    flags.map(|said| said.message.clone()).collect()
}

/// The judge's reasons hold against any evidence. A phase's reason only says why it gave none.
fn is_excused(ruling: &Ruling) -> bool {
    (ruling.withheld.as_ref()).is_some_and(|it| matches!(it.reason, Reason::Judge(_)))
}

fn adopt(site: &mut SiteResult, evidence: Evidence) {
    let Some(judged) = &mut site.judgement else {
        return;
    };
    let accused = |verdict, class| Ruling {
        decided_by: Some(0),
        class: Some(class),
        ..Ruling::new(verdict, evidence.strength)
    };
    for (checker, ruling) in &mut judged.verdicts {
        let flags = site.answers.get(checker).is_some_and(|said| said.flags);
        *ruling = match (evidence.claim == Truth::Error, flags) {
            _ if ruling.verdict == Verdict::Allowed => continue,
            (true, true) | (false, false) => Ruling::new(Verdict::Correct, evidence.strength),
            _ if is_excused(ruling) => continue,
            (true, false) => {
                accused(Verdict::FalseNegative, FaultClass::Spec).because(ruling.withheld.take())
            }
            (false, true) => accused(Verdict::FalsePositive, FaultClass::FalsePositive)
                .because(ruling.withheld.take()),
        };
    }
    judged.truth = evidence.claim;
    judged.evidence.push(evidence);
}

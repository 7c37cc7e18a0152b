//! Asks a language model about the divergences on which every other phase is silent.

use anyhow::Result;

use crate::llm::{Model, Question};
use crate::model::diagnostic::Severity;
use crate::model::evaluation::{Answer, ProgramResult, SiteResult};
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, FaultClass, Phase, Ruling, Truth, Verdict};
use crate::model::withheld::Reason;

/// Each question is a request that may cost money.
const QUESTIONS_A_PROGRAM: usize = 3;

/// Adds the model's opinions, and the leads that follow from them.
pub fn consult(model: &Model, results: &mut [ProgramResult]) -> Result<()> {
    for result in results {
        let open = result.sites.iter_mut().filter(|site| is_open(site));
        for site in open.take(QUESTIONS_A_PROGRAM) {
            let answers = site.answers.iter();
            let question = Question {
                program: &result.text,
                start_line: site.start_line,
                end_line: site.end_line,
                answers: answers
                    .map(|(name, said)| (name.clone(), flags(said)))
                    .collect(),
            };
            if let Some(opinion) = model.opinion(&question)? {
                let (claim, strength) = (
                    opinion.claim,
                    Strength::from(opinion.confidence).at_most(Strength::WEAKENED),
                );
                adopt(
                    site,
                    Evidence::new(Phase::Model, claim, strength, "opinion", opinion.reason),
                );
            }
        }
    }
    Ok(())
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

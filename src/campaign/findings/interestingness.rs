//! Tests whether candidates of a reduction still show their fault, running as few checkers as it can.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use crate::campaign::pipeline::Pipeline;
use crate::checkers::{Cost, Pace};
use crate::judge::{Expected, Lab};
use crate::model::diagnostic::{CheckerId, Outcome};
use crate::model::environment::Environment;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::finding::FaultKind;
use crate::model::program::{Program, Provenance};
use crate::model::support::Support;
use crate::model::verdict::Phase;
use crate::triage::Draft;
use crate::triage::reduce::Interest;
use crate::triage::target::{Proof, Target, holds_line, stray_errors};

/// What the candidates of one reduction must pass.
pub struct InterestingnessTest {
    target: Target,
    accused: String,
    support: Support,
    environment: Environment,
    /// Indices in the checker set: the accused, then one or more that were right, if any was.
    /// While they stay right, the program has not become one that every checker gets wrong.
    /// The other quick checkers follow, only to report errors away from the site.
    checkers: Vec<usize>,
    /// The names of those that gave the right answer at the site, and must go on doing so.
    right: Vec<String>,
    /// The checkers and rules of the errors that the original drew at other sites.
    tolerated: BTreeSet<(String, String)>,
    pub stray_errors: usize,
}

/// A draft that no step of the test has ruled out yet.
struct Candidate<'a> {
    index: usize,
    test: &'a InterestingnessTest,
    line: Option<u32>,
    program: Program,
    /// By the checker's index in the checker set.
    outcomes: BTreeMap<usize, Outcome>,
}

impl Candidate<'_> {
    /// `None` if its proof needs no experiment.
    fn expected(&self) -> Option<Expected<'_>> {
        Some(Expected {
            checker: &self.test.accused,
            line: self.line?,
            experiment: self.test.target.experiment.as_ref()?,
        })
    }
}

impl InterestingnessTest {
    pub fn new(proof: &Proof<'_>, accused: usize, ids: &[CheckerId]) -> Self {
        let has_failed = |id: &CheckerId| {
            proof
                .program
                .failures
                .iter()
                .any(|it| it.checker == id.name)
        };
        let fault = proof.target.fault;
        let is_right = |other: &usize| {
            let answer = proof
                .site()
                .and_then(|it| it.answers.get(&ids[*other].name));
            answer.is_some_and(|it| !it.allowed && it.flags == fault.is_missed_error())
        };
        let cost = |other: &usize| Cost::of(ids[*other].tool);
        let mut others: Vec<usize> = (0..ids.len()).collect();
        others.retain(|&other| other != accused && !has_failed(&ids[other]));
        others.sort_by(|one, other| cost(one).program.total_cmp(&cost(other).program));
        others.sort_by_key(|other| !is_right(other));
        // A false positive is proved only while most checkers accept, so every quick one runs.
        let votes = |other: &&usize| {
            fault == FaultKind::FalsePositive
                && is_right(other)
                && cost(other).pace() == Pace::Quick
        };
        let needed = others.iter().take_while(votes).count().max(1);
        let mut bystanders = others.split_off(needed.min(others.len()));
        bystanders
            .retain(|it| cost(it).pace() == Pace::Quick && ids[*it].tool != ids[accused].tool);
        let right = others.iter().filter(|it| is_right(it));
        let right = right.map(|&it| ids[it].name.clone()).collect();
        let checkers: Vec<usize> = [vec![accused], others, bystanders].concat();
        let mut strays = stray_errors(proof.program, proof.draft().line);
        strays.retain(|(name, _)| checkers.iter().any(|&index| ids[index].name == *name));
        Self {
            target: proof.target.clone(),
            accused: proof.checker.to_owned(),
            support: proof.program.support.clone(),
            environment: proof.program.environment.clone(),
            right,
            checkers,
            stray_errors: strays.len(),
            tolerated: (strays.into_iter())
                .map(|(name, rule)| (name.to_owned(), rule.to_owned()))
                .collect(),
        }
    }

    /// False if the answers so far already rule the candidate out.
    fn is_plausible(&self, result: &ProgramResult, line: Option<u32>, ids: &[CheckerId]) -> bool {
        let site = result.sites.iter().find(|site| holds_line(site, line));
        let is_as_needed = |id: &CheckerId| {
            let flags = site
                .and_then(|site| site.answers.get(&id.name))
                .is_some_and(|it| it.flags);
            let has_failed = result.failures.iter().any(|it| it.checker == id.name);
            match (id.name == self.accused, self.target.fault) {
                (true, FaultKind::Crash | FaultKind::Timeout) => has_failed,
                (true, FaultKind::FalsePositive | FaultKind::Unstable) => flags,
                (true, FaultKind::FalseNegative) => !has_failed && !flags,
                (false, fault) => {
                    !self.right.contains(&id.name) || flags == fault.is_missed_error()
                }
            }
        };
        let is_tolerated = |(name, rule): &(&str, &str)| {
            self.tolerated
                .contains(&((*name).to_owned(), (*rule).to_owned()))
        };
        stray_errors(result, line).iter().all(is_tolerated) && ids.iter().all(is_as_needed)
    }
}

pub fn holds(
    pipeline: &Pipeline,
    batch: &[(&InterestingnessTest, &Draft)],
) -> Result<Vec<Interest>> {
    let mut candidates: Vec<Candidate<'_>> = (batch.iter().enumerate())
        .map(|(index, (test, draft))| Candidate {
            index,
            test,
            line: draft.line,
            program: Program::new(draft.text.clone(), Provenance::default())
                .within(test.support.clone(), test.environment.clone()),
            outcomes: BTreeMap::new(),
        })
        .collect();
    let ids = pipeline.checker_set.ids();
    let is_plausible = |candidate: &Candidate<'_>, result: &ProgramResult| {
        let ran: Vec<CheckerId> = candidate
            .outcomes
            .keys()
            .map(|&it| ids[it].clone())
            .collect();
        candidate.test.is_plausible(result, candidate.line, &ran)
    };
    // Each checker weeds out candidates before a slower one, or CPython, sees them.
    let mut order: Vec<usize> = (0..ids.len()).collect();
    let cost = |checker: usize| Cost::of(ids[checker].tool).program;
    order.sort_by(|&one, &other| cost(one).total_cmp(&cost(other)));
    for checker in order {
        check(pipeline, checker, &mut candidates)?;
        let (seen, unseen): (Vec<_>, Vec<_>) =
            (candidates.into_iter()).partition(|it| it.outcomes.contains_key(&checker));
        let compared = judge(pipeline, &seen, false)?;
        let left = (seen.into_iter().zip(compared)).filter(|(it, result)| is_plausible(it, result));
        candidates = left.map(|(it, _)| it).chain(unseen).collect();
    }
    let texts: Vec<&str> = candidates
        .iter()
        .map(|it| it.program.text.as_str())
        .collect();
    let mut compiled = pipeline.workers.compile(&texts)?.into_iter();
    candidates.retain(|_| compiled.next().is_some_and(|it| it.error.is_none()));
    let mut answers = vec![Interest::Uninteresting; batch.len()];
    let mut results = judge(pipeline, &candidates, true)?;
    let expected: Vec<_> = (candidates.iter().zip(&results))
        .map(|(candidate, result)| {
            candidate
                .expected()
                .filter(|_| is_plausible(candidate, result))
        })
        .collect();
    let lab = Lab::new(&pipeline.checker_set);
    (pipeline.judge.rechecking()).repeat_experiments(lab, &mut results, &expected)?;
    for (candidate, result) in candidates.iter().zip(results) {
        let InterestingnessTest {
            target, accused, ..
        } = candidate.test;
        let shows_fault = target.find(&result, accused, candidate.line).is_some()
            || target.is_outgrown_in(&result, accused, candidate.line);
        if is_plausible(candidate, &result) && shows_fault {
            let stray_errors = stray_errors(&result, candidate.line).len();
            answers[candidate.index] = Interest::Interesting { stray_errors };
        }
    }
    Ok(answers)
}

/// Runs `checker` on the candidates that need it. Candidates that are expected to crash it get a
/// batch of their own, because finding which program crashed reruns the whole batch.
fn check(pipeline: &Pipeline, checker: usize, candidates: &mut [Candidate<'_>]) -> Result<()> {
    for to_fail in [true, false] {
        let alone = pipeline.checker_set.subset(&[checker]).for_reduction();
        let alone = alone.expecting_crashes(to_fail);
        let needs = |candidate: &Candidate<'_>| {
            let InterestingnessTest {
                checkers, target, ..
            } = candidate.test;
            let is_to_fail = target.fault.is_failure() && checkers[0] == checker;
            checkers.contains(&checker) && to_fail == is_to_fail
        };
        // Where several checkers are wrong at one site, their reductions try the same programs.
        let programs: BTreeMap<String, &Program> = (candidates.iter().filter(|it| needs(it)))
            .map(|it| (it.program.id.clone(), &it.program))
            .collect();
        let (ids, programs): (Vec<String>, Vec<&Program>) = programs.into_iter().unzip();
        let outcomes = alone.check(&programs, &|_| ())?.into_iter().flatten();
        let outcomes: BTreeMap<String, Outcome> = ids.into_iter().zip(outcomes).collect();
        for candidate in candidates.iter_mut().filter(|it| needs(it)) {
            let outcome = outcomes[&candidate.program.id].clone();
            candidate.outcomes.insert(checker, outcome);
        }
    }
    Ok(())
}

/// The checkers that have run, and the phase to run. Candidates that share one are judged together.
type Setting = (Vec<usize>, Option<Phase>);

/// One result for each candidate, from the checkers that have seen it so far.
fn judge(
    pipeline: &Pipeline,
    candidates: &[Candidate<'_>],
    with_proof: bool,
) -> Result<Vec<ProgramResult>> {
    let ids = pipeline.checker_set.ids();
    let mut alike: Vec<(Setting, Vec<usize>)> = Vec::new();
    for (position, candidate) in candidates.iter().enumerate() {
        let kind = (
            candidate.outcomes.keys().copied().collect(),
            candidate.test.target.phase.filter(|_| with_proof),
        );
        match alike.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, positions)) => positions.push(position),
            None => alike.push((kind, vec![position])),
        }
    }
    let prover = pipeline.judge.rechecking().exploring_disputes_only();
    let mut results = BTreeMap::new();
    for ((checkers, phase), positions) in alike {
        let checkers: Vec<CheckerId> = checkers.iter().map(|&it| ids[it].clone()).collect();
        let checked = positions.iter().map(|&position| Checked {
            program: candidates[position].program.clone(),
            outcomes: candidates[position].outcomes.values().cloned().collect(),
        });
        let checked: Vec<Checked> = checked.collect();
        let judged = match phase {
            Some(phase) => {
                prover
                    .clone()
                    .only(phase)
                    .evaluate(&pipeline.workers, &checkers, &checked)?
            }
            None => pipeline.judge.compare(&checkers, &checked)?,
        };
        results.extend(positions.into_iter().zip(judged));
    }
    Ok(results.into_values().collect())
}

//! Runs and judges what a recheck needs, starting as few checkers as it can.
//!
//! Many proofs depend on what the other checkers say. Their answers come from the finding, so that
//! the result does not depend on which checkers are selected.

use std::collections::BTreeMap;

use anyhow::Result;

use super::baseline::{self, Baseline};
use super::unstable;
use crate::campaign::pipeline::Pipeline;
use crate::checkers::CheckerSet;
use crate::model::diagnostic::{CheckerId, Outcome};
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::finding::Status;
use crate::model::program::{Program, Provenance};
use crate::store::corpus::Entry;
use crate::triage::lifecycle::{Doubt, KnownFault, Recheck};

/// One checker's answer on one program.
pub type Answered = (CheckerId, Outcome);

/// A finding that is being rechecked.
pub struct Experiment<'a> {
    pub entry: &'a Entry,
    pub program: Program,
    /// The selected build's answer.
    pub selected: Answered,
    /// The other checkers' answers.
    references: Vec<Answered>,
}

/// One outcome for each of `entries`, which are findings against the checker at index `checker`.
pub fn recheck(pipeline: &Pipeline, checker: usize, entries: &[&Entry]) -> Result<Vec<Recheck>> {
    let selected = pipeline.checker_set.subset(&[checker]);
    let mut judged = entries.to_vec();
    judged.retain(|it| it.finding.instability.is_none());
    let mut judged = recheck_by_judging(pipeline, &selected, &judged)?.into_iter();
    let outcome = |entry: &&Entry| match &entry.finding.instability {
        Some(it) => Some(unstable::recheck(&selected, entry, it.variation)),
        None => judged.next().map(Ok),
    };
    entries.iter().filter_map(outcome).collect()
}

fn recheck_by_judging(
    pipeline: &Pipeline,
    selected: &CheckerSet,
    entries: &[&Entry],
) -> Result<Vec<Recheck>> {
    if entries.is_empty() {
        return Ok(Vec::new());
    }
    let programs: Vec<Program> = entries.iter().map(|it| program_of(it)).collect();
    let answers = answers(selected, &programs.iter().collect::<Vec<_>>())?
        .into_iter()
        .flatten();
    let experiments: Vec<Experiment<'_>> = (entries.iter().zip(programs).zip(answers))
        .map(|((entry, program), answer)| Experiment::new(entry, program, answer))
        .collect();
    let results = judge(pipeline, experiments.iter().map(|it| (it, &it.selected)))?;

    let (mut outcomes, mut undecided) = (Vec::new(), Vec::new());
    for (index, (experiment, result)) in experiments.into_iter().zip(results).enumerate() {
        let finding = &experiment.entry.finding;
        let outcome = Recheck::without_baseline(&experiment.fault_in(&result), &result);
        // Only a proof can change a finding that is fixed or unproved.
        if outcome.is_none() && finding.status != Status::Fixed && finding.unproved.is_none() {
            undecided.push((index, experiment, result));
        }
        outcomes.push(outcome.unwrap_or(Recheck::Unclear(Doubt::NoBaseline)));
    }
    let baselines = baseline::find(
        selected,
        &undecided.iter().map(|it| &it.1).collect::<Vec<_>>(),
    )?;
    let comparisons = (undecided.into_iter().zip(baselines)).filter_map(
        |((index, experiment, result), baseline)| {
            Some(Comparison {
                index,
                experiment,
                baseline: baseline?,
                result,
            })
        },
    );
    compare(pipeline, selected, comparisons.collect(), &mut outcomes)?;
    Ok(outcomes)
}

struct Comparison<'a> {
    /// Its place among the outcomes.
    index: usize,
    experiment: Experiment<'a>,
    baseline: Baseline,
    /// The judged answer of the selected build.
    result: ProgramResult,
}

/// Fills in the outcome of each comparison.
fn compare(
    pipeline: &Pipeline,
    selected: &CheckerSet,
    comparisons: Vec<Comparison<'_>>,
    outcomes: &mut [Recheck],
) -> Result<()> {
    let mut doubtful = Vec::new();
    let decided = decide(pipeline, &comparisons)?;
    for (comparison, outcome) in comparisons.into_iter().zip(decided) {
        let (index, experiment) = (comparison.index, &comparison.experiment);
        // The stored references may be about another text, so they alone withdraw no finding.
        let needs_references =
            !experiment.entry.finding.verdict.is_failure() && !experiment.is_as_stored();
        outcomes[index] = match outcome {
            Recheck::Unproved(_) | Recheck::Unclear(Doubt::Edited) if needs_references => {
                doubtful.push(comparison);
                Recheck::Unclear(Doubt::NoReferences)
            }
            outcome => outcome,
        };
    }
    let programs: Vec<&Program> = doubtful.iter().map(|it| &it.experiment.program).collect();
    let Some(references) = baseline::references(selected, &programs)? else {
        return Ok(());
    };
    for (comparison, references) in doubtful.iter_mut().zip(references) {
        comparison.experiment.references = references;
    }
    let results = judge(
        pipeline,
        doubtful
            .iter()
            .map(|it| (&it.experiment, &it.experiment.selected)),
    )?;
    for (comparison, result) in doubtful.iter_mut().zip(results) {
        comparison.result = result;
    }
    for (comparison, outcome) in doubtful.iter().zip(decide(pipeline, &doubtful)?) {
        outcomes[comparison.index] = outcome;
    }
    Ok(())
}

fn decide(pipeline: &Pipeline, comparisons: &[Comparison<'_>]) -> Result<Vec<Recheck>> {
    let baselines = judge(
        pipeline,
        comparisons
            .iter()
            .map(|it| (&it.experiment, &it.baseline.answer)),
    )?;
    let decide = |(comparison, baseline): (&Comparison<'_>, ProgramResult)| {
        let fault = comparison.experiment.fault_in(&baseline);
        Recheck::of(
            &fault,
            &baseline,
            &comparison.result,
            comparison.baseline.conditions,
        )
    };
    Ok(comparisons.iter().zip(baselines).map(decide).collect())
}

impl<'a> Experiment<'a> {
    fn new(entry: &'a Entry, program: Program, selected: Answered) -> Self {
        let others = entry
            .finding
            .outputs
            .iter()
            .filter(|it| !entry.finding.accuses(it));
        Self {
            entry,
            program,
            selected,
            references: others
                .filter_map(|it| Some((it.id()?, it.outcome.clone())))
                .collect(),
        }
    }

    /// Whether `repro.py` is known to be the text that the stored answers are about.
    pub fn is_as_stored(&self) -> bool {
        self.entry.finding.program_id.as_ref() == Some(&self.program.id)
    }

    /// The accused checker's name in judged results. No reference has it.
    fn accused_name(&self) -> String {
        format!("{}@accused", self.entry.finding.checker.name())
    }

    fn fault_in(&self, result: &ProgramResult) -> KnownFault {
        let finding = &self.entry.finding;
        let fault = KnownFault {
            checker: self.accused_name(),
            kind: finding.verdict,
            line: finding.line,
            tier: finding.tier(),
        };
        fault.relocated(result, &finding.signature.symptom)
    }
}

/// The provenance is left out, since its line numbers are those of the unreduced program.
pub fn program_of(entry: &Entry) -> Program {
    Program {
        provenance: Provenance::default(),
        ..entry.finding.program(&entry.text)
    }
}

/// By program, then by checker.
pub fn answers(checkers: &CheckerSet, programs: &[&Program]) -> Result<Vec<Vec<Answered>>> {
    let with_ids = |outcomes| checkers.ids().into_iter().zip(outcomes).collect();
    Ok(checkers
        .check(programs, &|_| ())?
        .into_iter()
        .map(with_ids)
        .collect())
}

/// Judges each answer of the accused checker beside its experiment's references, as `eval` would.
fn judge<'a>(
    pipeline: &Pipeline,
    answers: impl Iterator<Item = (&'a Experiment<'a>, &'a Answered)>,
) -> Result<Vec<ProgramResult>> {
    // The judge takes one list of checkers for a batch.
    let mut batches: Vec<(Vec<CheckerId>, Vec<usize>, Vec<Checked>)> = Vec::new();
    let mut experiments = Vec::new();
    for (position, (experiment, (id, outcome))) in answers.enumerate() {
        experiments.push(experiment);
        let name = experiment.accused_name();
        let accused = (CheckerId { name, ..id.clone() }, outcome.clone());
        let (ids, outcomes): (Vec<_>, _) = experiment
            .references
            .iter()
            .cloned()
            .chain([accused])
            .unzip();
        let program = experiment.program.clone();
        let batch = batches
            .iter()
            .position(|it| it.0 == ids)
            .unwrap_or_else(|| {
                batches.push((ids, Vec::new(), Vec::new()));
                batches.len() - 1
            });
        batches[batch].1.push(position);
        batches[batch].2.push(Checked { program, outcomes });
    }
    let (judge, mut results) = (pipeline.judge.comprehensive(), BTreeMap::new());
    for (ids, positions, checked) in batches {
        results.extend(positions.into_iter().zip(judge.evaluate(
            &pipeline.workers,
            &ids,
            &checked,
        )?));
    }
    for (result, experiment) in results.values_mut().zip(experiments) {
        let stored = &experiment.entry.finding.evidence;
        judge.recall_experiments(result, &experiment.accused_name(), stored);
    }
    Ok(results.into_values().collect())
}

//! Proves a reduced program afresh on all the checkers, and files it under its signature.

use anyhow::Result;
use jiff::Timestamp;

use super::intake::absorbs_repeats;
use super::task::Task;
use super::{Arrival, Filed, Findings};
use crate::campaign::pipeline::Depth;
use crate::model::diagnostic::Outcome;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::finding::{Finding, Relative, Status};
use crate::model::program::short_hash;
use crate::model::signature::Signature;
use crate::report::terminal::say;
use crate::store::corpus::Entry;
use crate::triage::signature::related::Origin;
use crate::triage::target::Proof;
use crate::triage::{Draft, signature};

/// How many earlier steps of a reduction are tried if the last is not proved on all the checkers.
const FALLBACKS: usize = 12;

impl Findings<'_> {
    /// Each task comes with the steps of its reduction, the smallest last.
    pub(super) fn confirm(
        &mut self,
        reduced: &[(Task, Vec<Draft>)],
        filed: &mut Vec<Filed>,
    ) -> Result<()> {
        let smallest = reduced
            .iter()
            .filter_map(|(task, steps)| Some(task.program(steps.last()?)));
        let (checked, results) = self.evaluate(smallest.collect())?;
        for ((task, steps), in_batch) in reduced.iter().zip(checked.iter().zip(&results)) {
            let mut outcome = match steps.last() {
                Some(last) => self.file(task, last, in_batch)?,
                None => None,
            };
            if outcome.is_none() {
                let steps = &steps[..steps.len().saturating_sub(1)];
                let stride = steps.len().div_ceil(FALLBACKS).max(1);
                let earlier: Vec<&Draft> = steps.iter().step_by(stride).rev().collect();
                let (checked, results) =
                    self.evaluate(earlier.iter().map(|it| task.program(it)).collect())?;
                for (draft, in_batch) in earlier.into_iter().zip(checked.iter().zip(&results)) {
                    if outcome.is_none() {
                        outcome = self.file(task, draft, in_batch)?;
                    }
                }
            }
            if outcome
                .as_ref()
                .is_none_or(|it| it.arrival == Arrival::Duplicate)
            {
                self.scheduler.note_wasted(task);
            }
            self.dequeue(&task.key())?;
            filed.extend(outcome);
        }
        Ok(())
    }

    /// `None` if the draft is not proved, or its entry is damaged.
    fn file(
        &mut self,
        task: &Task,
        draft: &Draft,
        (checked, in_batch): (&Checked, &ProgramResult),
    ) -> Result<Option<Filed>> {
        let Some(proof) = task.target.find(in_batch, &task.checker, draft.line) else {
            return Ok(None);
        };
        let mut signature = signature::of_proof(&proof);
        let ids = self.pipeline.checker_set.ids();
        let outcomes = ids.iter().map(|id| &id.name).zip(&checked.outcomes);
        let origin = Origin::new(&task.provenance, outcomes);
        let (id, arrival) = loop {
            let id = Finding::id_of(task.tool, &signature);
            match self.corpus.get(task.tool, &id) {
                Err(error) => {
                    say(format_args!(
                        "Met a finding whose entry cannot be read: {error:#}"
                    ));
                    return Ok(None);
                }
                Ok(Some(old)) if absorbs_repeats(&old.finding) => break (id, Arrival::Duplicate),
                Ok(Some(old)) => match self.revisit(&old, &task.checker)? {
                    Some(new)
                        if new.finding.status == Status::Regressed
                            && old.finding.status == Status::Fixed =>
                    {
                        break (id, Arrival::Regressed);
                    }
                    Some(_) => break (id, Arrival::Duplicate),
                    // The stored program is fixed or no longer proved, and this one is proved.
                    None => signature.predecessors += 1,
                },
                Ok(None) => {
                    if let Some(related) = self.related_finding(task, &signature, &origin) {
                        self.add_relative(&related, task, draft, signature)?;
                        break (related, Arrival::Duplicate);
                    }
                    let alone = self.with_accused_alone(checked, &task.checker)?;
                    let (checked, result) =
                        (alone.as_ref()).map_or((checked, in_batch), |it| (&it.0, &it.1));
                    let Some(proof) = task.target.find(result, &task.checker, draft.line) else {
                        return Ok(None);
                    };
                    if self.insert(task, &proof, checked, &signature)? {
                        break (id, Arrival::New);
                    }
                }
            }
        };
        let entry = self.corpus.update(task.tool, &id, |finding| {
            finding.record_sighting(&short_hash(&task.text), task.variants);
            finding.groups.insert(task.group());
            finding.last_seen = Timestamp::now();
        })?;
        self.remember(&entry);
        Ok(Some(Filed {
            entry,
            arrival,
            reduced: draft.text.clone(),
            source: task.path.clone(),
            line: task.line,
        }))
    }

    fn add_relative(
        &self,
        id: &str,
        task: &Task,
        draft: &Draft,
        signature: Signature,
    ) -> Result<()> {
        let relative = Relative {
            program: draft.text.clone(),
            support: task.support.clone(),
            environment: task.environment.clone(),
            provenance: task.provenance.clone(),
        };
        let updated = self.corpus.update(task.tool, id, |finding| {
            finding.relatives.entry(signature).or_insert(relative);
        });
        updated.map(drop)
    }

    /// Runs the accused checker on this program alone, as its maintainer will. In a batch, programs
    /// share the checker's caches, which can change an answer. `None` if the answer is the same.
    fn with_accused_alone(
        &self,
        in_batch: &Checked,
        accused: &str,
    ) -> Result<Option<(Checked, ProgramResult)>> {
        let index = (self.pipeline.checker_set.ids().iter()).position(|id| id.name == accused);
        // A crash or a hang was already reproduced on this program alone.
        let has_answered =
            |index: &usize| matches!(in_batch.outcomes[*index], Outcome::Diagnostics(_));
        let Some(index) = index.filter(has_answered) else {
            return Ok(None);
        };
        let mut checked = in_batch.clone();
        let checker_set = self.pipeline.checker_set.subset(&[index]);
        let outcomes = checker_set.check(&[&checked.program], &|_| ())?;
        (checked.outcomes).splice(index..=index, outcomes.into_iter().flatten());
        if checked.outcomes == in_batch.outcomes {
            return Ok(None);
        }
        let mut results = (self.pipeline).judge(std::slice::from_ref(&checked), Depth::Evaluate)?;
        Ok(results.pop().map(|result| (checked, result)))
    }

    /// False if another run has just stored the same finding.
    fn insert(
        &self,
        task: &Task,
        proof: &Proof<'_>,
        checked: &Checked,
        signature: &Signature,
    ) -> Result<bool> {
        let mut finding =
            super::record::finding(&self.pipeline.checker_set, task, proof, checked, signature);
        finding.likely_duplicates = super::duplicates::among(&self.issues(), &finding);
        let text = checked.program.text.clone();
        self.corpus.insert(&Entry { finding, text }, &task.text)
    }
}

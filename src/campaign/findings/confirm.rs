//! Proves a reduced program afresh on all the checkers, and files it under its signature.

use anyhow::Result;
use jiff::Timestamp;

use super::suspect::Suspect;
use super::{Arrival, Filed, Findings};
use crate::campaign::pipeline::Depth;
use crate::model::diagnostic::Outcome;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::finding::{Finding, Relative, Status};
use crate::model::program::short_hash;
use crate::report::terminal::say;
use crate::store::corpus::Entry;
use crate::triage::Draft;
use crate::triage::kinship::Origin;
use crate::triage::signature::Signature;
use crate::triage::target::Proof;

/// How many steps of a reduction are tried at once when its last does not stand up.
const FALLBACKS: usize = 12;

impl Findings<'_> {
    /// Each suspect comes with the steps of its reduction, the smallest last.
    pub(super) fn confirm(
        &mut self,
        reduced: &[(Suspect, Vec<Draft>)],
        filed: &mut Vec<Filed>,
    ) -> Result<()> {
        let smallest = reduced
            .iter()
            .filter_map(|(suspect, steps)| Some(suspect.program(steps.last()?)));
        let (checked, results) = self.evaluate(smallest.collect())?;
        for ((suspect, steps), in_batch) in reduced.iter().zip(checked.iter().zip(&results)) {
            let mut outcome = match steps.last() {
                Some(last) => self.file(suspect, last, in_batch)?,
                None => None,
            };
            if outcome.is_none() {
                let steps = &steps[..steps.len().saturating_sub(1)];
                let stride = steps.len().div_ceil(FALLBACKS).max(1);
                let earlier: Vec<&Draft> = steps.iter().step_by(stride).rev().collect();
                let (checked, results) =
                    self.evaluate(earlier.iter().map(|it| suspect.program(it)).collect())?;
                for (draft, in_batch) in earlier.into_iter().zip(checked.iter().zip(&results)) {
                    if outcome.is_none() {
                        outcome = self.file(suspect, draft, in_batch)?;
                    }
                }
            }
            if outcome
                .as_ref()
                .is_none_or(|it| it.arrival == Arrival::Duplicate)
            {
                self.order.note_wasted(suspect);
            }
            self.dequeue(&suspect.group())?;
            filed.extend(outcome);
        }
        Ok(())
    }

    /// `None` if the draft is not proved, or its entry is damaged.
    fn file(
        &mut self,
        suspect: &Suspect,
        draft: &Draft,
        (checked, in_batch): (&Checked, &ProgramResult),
    ) -> Result<Option<Filed>> {
        let Some(proof) = suspect.target.find(in_batch, &suspect.checker, draft.line) else {
            return Ok(None);
        };
        let mut signature = Signature::of(&proof).to_string();
        let ids = self.pipeline.checker_set.ids();
        let outcomes = ids.iter().map(|id| &id.name).zip(&checked.outcomes);
        let origin = Origin::new(&suspect.provenance, outcomes);
        let (id, arrival) = loop {
            let id = Finding::id_of(suspect.tool, &signature);
            match self.corpus.get(suspect.tool, &id) {
                Err(error) => {
                    say(format_args!(
                        "Met a finding whose entry cannot be read: {error:#}"
                    ));
                    return Ok(None);
                }
                Ok(Some(old)) if old.finding.status != Status::Fixed => {
                    break (id, Arrival::Duplicate);
                }
                Ok(Some(old)) => match self.revisit(&old, &suspect.checker)? {
                    Some(Status::Regressed) => break (id, Arrival::Regressed),
                    Some(_) => break (id, Arrival::Duplicate),
                    // The fix holds for the stored program and not for this one.
                    None => signature.insert_str(0, "still "),
                },
                Ok(None) => {
                    if let Some(kin) = self.kin_of(suspect, &Signature::parse(&signature), &origin)
                    {
                        self.add_relative(&kin, suspect, draft, signature)?;
                        break (kin, Arrival::Duplicate);
                    }
                    let alone = self.with_accused_alone(checked, &suspect.checker)?;
                    let (checked, result) =
                        (alone.as_ref()).map_or((checked, in_batch), |it| (&it.0, &it.1));
                    let Some(proof) = suspect.target.find(result, &suspect.checker, draft.line)
                    else {
                        return Ok(None);
                    };
                    if self.insert(suspect, &proof, checked, &signature)? {
                        break (id, Arrival::New);
                    }
                }
            }
        };
        let entry = self.corpus.update(suspect.tool, &id, |finding| {
            finding.sight(&short_hash(&suspect.text), suspect.variants);
            finding.groups.insert(suspect.group());
            finding.last_seen = Timestamp::now();
        })?;
        self.remember(&entry);
        Ok(Some(Filed {
            entry,
            arrival,
            reduced: draft.text.clone(),
            source: suspect.path.clone(),
        }))
    }

    fn add_relative(
        &self,
        id: &str,
        suspect: &Suspect,
        draft: &Draft,
        signature: String,
    ) -> Result<()> {
        let relative = Relative {
            program: draft.text.clone(),
            provenance: suspect.provenance.clone(),
        };
        let updated = self.corpus.update(suspect.tool, id, |finding| {
            finding.relatives.entry(signature).or_insert(relative);
        });
        updated.map(drop)
    }

    /// Programs in one batch share a checker's caches, and its maintainer will run this one alone.
    /// `None` if that changes nothing.
    fn with_accused_alone(
        &self,
        in_batch: &Checked,
        accused: &str,
    ) -> Result<Option<(Checked, ProgramResult)>> {
        let index = (self.pipeline.checker_set.ids().iter()).position(|id| id.name == accused);
        // A failure is only ever blamed on a program that ran alone.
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
        suspect: &Suspect,
        proof: &Proof<'_>,
        checked: &Checked,
        signature: &str,
    ) -> Result<bool> {
        let mut finding = super::record::finding(
            &self.pipeline.checker_set,
            suspect,
            proof,
            checked,
            signature,
        );
        finding.likely_duplicates = super::duplicates::among(&self.issues(), &finding);
        let text = checked.program.text.clone();
        self.corpus.insert(&Entry { finding, text }, &suspect.text)
    }
}

//! Proves a reduced program afresh on the command lines of all the checkers, and has it filed.

use anyhow::Result;

use super::task::Task;
use super::{Arrival, Filed, Findings, record};
use crate::checkers::{Cost, Pace};
use crate::model::diagnostic::Outcome;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::finding::Finding;
use crate::model::verdict::Evidence;
use crate::process::parallel_map;
use crate::store::corpus::Entry;
use crate::triage::reduce::without_driver;
use crate::triage::target::{Proof, Target, holds_line, proofs};
use crate::triage::{Draft, signature};

/// How many earlier steps of a reduction are tried if the last is not proved on all the checkers.
const FALLBACKS: usize = 12;

/// A reduced program that is proved on all the checkers, written up as a finding.
pub struct Confirmed {
    pub entry: Entry,
    target: Target,
    checked: Checked,
    /// The evidence of a run that needed code which the program no longer has.
    witness: Option<Evidence>,
}

impl Confirmed {
    /// For a fault that the accused checker has just shown on this program alone.
    pub fn alone(entry: Entry, target: Target) -> Self {
        let program = entry.finding.program(&entry.text);
        let outcomes = Vec::new();
        Self {
            entry,
            target,
            checked: Checked { program, outcomes },
            witness: None,
        }
    }
}

/// What the checkers make of the last step of a reduction.
enum Confirmation {
    Shown(Box<Confirmed>),
    NotShown,
    /// A lead often becomes provable as it shrinks. It then belongs among the findings.
    LeadIsProved(Box<ProgramResult>),
}

impl Confirmation {
    fn shown(&mut self) -> Option<&mut Confirmed> {
        match self {
            Self::Shown(confirmed) => Some(confirmed),
            _ => None,
        }
    }
}

impl Findings<'_> {
    /// Each task comes with the steps of its reduction, the smallest last.
    pub(super) fn confirm(
        &mut self,
        reduced: &[(Task, Vec<Draft>)],
        filed: &mut Vec<Filed>,
    ) -> Result<()> {
        let smallest = reduced.iter().map(|(task, steps)| (task, steps.last()));
        let mut confirmations = self.prove_without_drivers(&smallest.collect::<Vec<_>>())?;
        self.add_causes(
            confirmations
                .iter_mut()
                .filter_map(Confirmation::shown)
                .collect(),
        )?;
        let (first, mut origins) = (filed.len(), Vec::new());
        for ((task, steps), confirmation) in reduced.iter().zip(confirmations) {
            let mut outcome = match confirmation {
                Confirmation::Shown(confirmed) => self.file(task, *confirmed)?,
                Confirmation::NotShown => None,
                Confirmation::LeadIsProved(result) => {
                    self.proved.push(*result);
                    self.backlog().dequeue(&task.key())?;
                    continue;
                }
            };
            if outcome.is_none() {
                outcome = self.file_an_earlier_step(task, steps)?;
            }
            if outcome
                .as_ref()
                .is_none_or(|it| it.arrival == Arrival::Duplicate)
            {
                self.backlog().scheduler.note_wasted(task);
            }
            tracing::debug!(arrival = ?outcome.as_ref().map(|it| it.arrival), "filed");
            self.backlog().dequeue(&task.key())?;
            origins.extend(outcome.as_ref().map(|_| &task.provenance));
            filed.extend(outcome);
        }
        // This can take long, so it waits until all is stored. If it is cut short, a recheck does it.
        self.match_filed(&mut filed[first..], &origins)
    }

    /// The finding that each reduced program would give, with its cause. Stores nothing.
    pub(super) fn describe(
        &self,
        drafts: &[(&Task, Option<&Draft>)],
    ) -> Result<Vec<Option<Finding>>> {
        if drafts.is_empty() {
            return Ok(Vec::new());
        }
        let (mut confirmations, ids) = (
            self.prove_without_drivers(drafts)?,
            self.pipeline.checker_set.ids(),
        );
        let outgrown = |(index, &(lead, draft)): (usize, &(&Task, Option<&Draft>))| {
            let Confirmation::LeadIsProved(result) = &confirmations[index] else {
                return None;
            };
            let line = draft?.line;
            let proof = proofs(result).into_iter().find(|it| {
                it.checker == lead.checker && it.site().is_some_and(|site| holds_line(site, line))
            })?;
            Some((index, Task::of(&proof, &ids)?))
        };
        let proved: Vec<(usize, Task)> = drafts.iter().enumerate().filter_map(outgrown).collect();
        if !proved.is_empty() {
            let again: Vec<_> = proved
                .iter()
                .map(|(index, task)| (task, drafts[*index].1))
                .collect();
            for ((index, _), confirmation) in proved.iter().zip(self.prove_without_drivers(&again)?)
            {
                confirmations[*index] = confirmation;
            }
        }
        self.add_causes(
            confirmations
                .iter_mut()
                .filter_map(Confirmation::shown)
                .collect(),
        )?;
        let finding = |it: &mut Confirmation| Some(it.shown()?.entry.finding.clone());
        Ok(confirmations.iter_mut().map(finding).collect())
    }

    /// Leaves out the code that only runs the site, wherever the fault is proved without it: by a
    /// rule of the spec, or by a generated call. The call is then kept as the witness's script.
    fn prove_without_drivers(
        &self,
        drafts: &[(&Task, Option<&Draft>)],
    ) -> Result<Vec<Confirmation>> {
        let forms: Vec<Vec<Draft>> = (drafts.iter())
            .map(|(_, draft)| draft.map(|it| [Some(it.clone()), without_driver(it)]))
            .map(|forms| forms.into_iter().flatten().flatten().collect())
            .collect();
        let programs = (drafts.iter().zip(&forms))
            .flat_map(|((task, _), forms)| forms.iter().map(|it| (*task, it)));
        let (checked, results) = self.evaluate_afresh(&programs.collect::<Vec<_>>())?;
        let mut evaluated = checked.iter().zip(&results);
        let prove = |((task, _), forms): (&(&Task, _), &Vec<Draft>)| {
            let own: Vec<_> = forms.iter().zip(evaluated.by_ref()).collect();
            let &(whole, (checked, result)) = own.first()?;
            if (task.target).is_outgrown_in(result, &task.checker, whole.line) {
                return Some(Confirmation::LeadIsProved(Box::new(result.clone())));
            }
            let proof = task.target.find(result, &task.checker, whole.line)?;
            let bare = own.get(1).and_then(|&(bare, (checked, result))| {
                let same = same_fault(&proof, result, bare.line)?;
                let run = proof.evidence().into_iter().next();
                let witness = run
                    .filter(|_| proof.target.is_witnessed())
                    .map(|run| Evidence {
                        script: run.script.clone().or(Some(whole.text.clone())),
                        ..run.clone()
                    });
                Some(self.write_up(task, &same, checked, witness))
            });
            let confirmed = bare.unwrap_or_else(|| self.write_up(task, &proof, checked, None));
            Some(Confirmation::Shown(Box::new(confirmed)))
        };
        let proved = drafts.iter().zip(&forms).map(prove);
        Ok(proved
            .map(|it| it.unwrap_or(Confirmation::NotShown))
            .collect())
    }

    /// Checks and judges each draft with no server. One that should crash a checker is run by
    /// itself, which spares the search for it among the others. It often crashes further checkers,
    /// so it is kept apart for those too, unless one more start would cost more than the search.
    fn evaluate_afresh(
        &self,
        drafts: &[(&Task, &Draft)],
    ) -> Result<(Vec<Checked>, Vec<ProgramResult>)> {
        let checker_set = self.pipeline.checker_set.clone().on_command_line();
        let mut checked: Vec<Checked> = (drafts.iter())
            .map(|(task, draft)| Checked {
                program: task.program(draft),
                outcomes: Vec::new(),
            })
            .collect();
        let mut runs: Vec<(usize, Vec<usize>)> = Vec::new();
        for (checker, id) in checker_set.ids().iter().enumerate() {
            let (failing, others): (Vec<usize>, _) = (0..drafts.len()).partition(|&index| {
                let task = drafts[index].0;
                task.target.fault.is_failure()
                    && (task.checker == id.name || Cost::of(id.tool).pace() != Pace::Slow)
            });
            runs.extend(failing.into_iter().map(|index| (checker, vec![index])));
            runs.push((checker, others));
        }
        let answers = parallel_map(self.pipeline.jobs, &runs, |(checker, indices)| {
            let programs: Vec<_> = indices.iter().map(|&it| &checked[it].program).collect();
            checker_set.subset(&[*checker]).check(&programs, &|_| ())
        });
        // The runs are in the order of the checkers, and so each program's outcomes will be.
        for ((_, indices), outcomes) in runs.iter().zip(answers) {
            for (&index, outcome) in indices.iter().zip(outcomes?) {
                checked[index].outcomes.extend(outcome);
            }
        }
        let results = self.pipeline.judge_for_report(&checked)?;
        Ok((checked, results))
    }

    fn file_an_earlier_step(&mut self, task: &Task, steps: &[Draft]) -> Result<Option<Filed>> {
        let Some((last, earlier)) = steps.split_last() else {
            return Ok(None);
        };
        let stride = earlier.len().div_ceil(FALLBACKS).max(1);
        // The last step may have been tried only without its driver.
        let last = without_driver(last).map(|_| last);
        let drafts: Vec<&Draft> = (last.into_iter())
            .chain(earlier.iter().step_by(stride).rev())
            .collect();
        let (checked, results) =
            self.evaluate_afresh(&drafts.iter().map(|&it| (task, it)).collect::<Vec<_>>())?;
        for (draft, (checked, result)) in drafts.into_iter().zip(checked.iter().zip(&results)) {
            let Some(proof) = task.target.find(result, &task.checker, draft.line) else {
                continue;
            };
            let mut confirmed = self.write_up(task, &proof, checked, None);
            self.add_causes(vec![&mut confirmed])?;
            if let Some(filed) = self.file(task, confirmed)? {
                return Ok(Some(filed));
            }
        }
        Ok(None)
    }

    pub(super) fn write_up(
        &self,
        task: &Task,
        proof: &Proof<'_>,
        checked: &Checked,
        witness: Option<Evidence>,
    ) -> Confirmed {
        let signature = signature::of_proof(proof);
        let mut finding =
            record::finding(&self.pipeline.checker_set, task, proof, checked, &signature);
        if finding.evidence.iter().all(|it| it.script.is_none()) {
            finding.evidence.extend(witness.clone());
        }
        let text = checked.program.text.clone();
        Confirmed {
            entry: Entry { finding, text },
            target: proof.target.clone(),
            checked: checked.clone(),
            witness,
        }
    }

    fn add_causes(&self, confirmed: Vec<&mut Confirmed>) -> Result<()> {
        let causes = self.find_causes(&confirmed.iter().map(|it| &it.entry).collect::<Vec<_>>())?;
        for (confirmed, cause) in confirmed.into_iter().zip(causes) {
            confirmed.entry.finding.cause = cause;
        }
        Ok(())
    }

    /// Runs the accused checker on this program alone, as its maintainer will. In a batch, programs
    /// share the checker's caches, which can change an answer. `None` if the fault is then gone.
    pub(super) fn with_accused_alone(
        &self,
        task: &Task,
        confirmed: &Confirmed,
    ) -> Result<Option<Entry>> {
        let (in_batch, as_it_was) = (&confirmed.checked, Some(confirmed.entry.clone()));
        let ids = self.pipeline.checker_set.ids();
        let index = ids.iter().position(|id| id.name == task.checker);
        // A crash, a hang or an answer that moves was already reproduced on this program alone.
        let has_answered =
            |index: &usize| matches!(in_batch.outcomes.get(*index), Some(Outcome::Diagnostics(_)));
        let Some(index) = index.filter(has_answered) else {
            return Ok(as_it_was);
        };
        let mut checked = in_batch.clone();
        let checker_set = self.pipeline.checker_set.subset(&[index]).on_command_line();
        let outcomes = checker_set.check(&[&checked.program], &|_| ())?;
        (checked.outcomes).splice(index..=index, outcomes.into_iter().flatten());
        if checked.outcomes == in_batch.outcomes {
            return Ok(as_it_was);
        }
        let results = (self.pipeline).judge_for_report(std::slice::from_ref(&checked))?;
        let old = &confirmed.entry.finding;
        let proof = (results.first())
            .and_then(|it| confirmed.target.find(it, &task.checker, Some(old.line)));
        Ok(proof.map(|proof| {
            let mut entry =
                (self.write_up(task, &proof, &checked, confirmed.witness.clone())).entry;
            entry.finding.cause.clone_from(&old.cause);
            entry
        }))
    }
}

/// The proof in `result` of the fault that `proof` shows, by whatever phase.
fn same_fault<'a>(
    proof: &Proof<'_>,
    result: &'a ProgramResult,
    line: Option<u32>,
) -> Option<Proof<'a>> {
    proofs(result).into_iter().find(|it| {
        it.checker == proof.checker
            && it.site().is_some_and(|site| holds_line(site, line))
            && signature::symptom_of(it) == signature::symptom_of(proof)
    })
}

//! Stores a confirmed program as a finding, or counts it towards the one that it repeats.

use anyhow::Result;
use jiff::Timestamp;

use super::backlog::absorbs_repeats;
use super::confirm::Confirmed;
use super::task::Task;
use super::{Arrival, Filed, Findings, duplicates};
use crate::model::finding::{Finding, Status};
use crate::model::program::short_hash;
use crate::report::terminal::say;
use crate::store::corpus::Entry;
use crate::triage::cause::{Member, conflict, distinguished};

impl Findings<'_> {
    /// `None` if the program is not proved with the accused checker alone, or its entry is damaged.
    pub(super) fn file(&self, task: &Task, confirmed: Confirmed) -> Result<Option<Filed>> {
        let placed = match self.replace_program(task, &confirmed)? {
            Some(id) => Some((id, Arrival::Duplicate)),
            None => self.place(task, &confirmed)?,
        };
        let Some((id, mut arrival)) = placed else {
            return Ok(None);
        };
        let mut entry = self.corpus.update(task.tool, &id, |finding| {
            finding.record_sighting(&short_hash(&task.text), task.variants);
            finding.groups.insert(task.group());
            finding.last_seen = Timestamp::now();
        })?;
        self.backlog().remember(&entry);
        if let Some(first) = &entry.finding.repeats
            && let Ok(Some(first)) = self.corpus.get(task.tool, first)
        {
            (entry, arrival) = (first, Arrival::Duplicate);
        }
        Ok(Some(Filed {
            entry,
            arrival,
            reduced: confirmed.entry.text,
            source: task.path.clone(),
            line: task.line,
        }))
    }

    /// The id of the entry that holds this fault, which is stored first if there is none.
    fn place(&self, task: &Task, confirmed: &Confirmed) -> Result<Option<(String, Arrival)>> {
        let ours = &confirmed.entry.finding;
        let (mut signature, mut is_distinguished) = (ours.signature.clone(), false);
        loop {
            let id = Finding::id_of(task.tool, &signature);
            let stored = match self.corpus.get(task.tool, &id) {
                Ok(None) => (self.backlog().known_by(task.tool, &signature))
                    .map_or(Ok(None), |id| self.corpus.get(task.tool, &id)),
                stored => stored,
            };
            let old = match stored {
                Ok(Some(old)) => old,
                Ok(None) => {
                    let Some(mut entry) = self.with_accused_alone(task, confirmed)? else {
                        return Ok(None);
                    };
                    entry.finding.set_signature(signature.clone());
                    // If this fails, another run has just stored the same finding.
                    if self.insert(entry, &task.text)? {
                        return Ok(Some((id, Arrival::New)));
                    }
                    continue;
                }
                Err(error) => {
                    say(format_args!(
                        "Met a finding whose entry cannot be read: {error:#}"
                    ));
                    return Ok(None);
                }
            };
            let id = old.finding.id.clone();
            if !is_distinguished && conflict(&old.finding, ours) {
                (signature, is_distinguished) = (distinguished(ours), true);
            } else if absorbs_repeats(&old.finding) {
                return Ok(Some((id, Arrival::Duplicate)));
            } else if let Some(new) = self.revisit(&old, &task.checker)? {
                let arrival = match (old.finding.status, new.finding.status) {
                    (Status::Fixed, Status::Regressed) => Arrival::Regressed,
                    _ => Arrival::Duplicate,
                };
                return Ok(Some((id, arrival)));
            } else {
                // The stored program is fixed or no longer proved, and this one is proved.
                signature.predecessors += 1;
            }
        }
    }

    fn insert(&self, mut entry: Entry, original: &str) -> Result<bool> {
        let finding = &mut entry.finding;
        finding.likely_duplicates = duplicates::among(&self.issues(), finding);
        // The lock keeps another thread from storing the same cause meanwhile, unaware of this one.
        let mut backlog = self.backlog();
        finding.repeats = backlog.representative_for(&Member::of(finding));
        let is_new = self.corpus.insert(&entry, original)?;
        if is_new {
            backlog.remember(&entry);
        }
        Ok(is_new)
    }

    /// If `task` is a stored finding that has now been reduced further, that finding takes the new
    /// program and keeps all else. Gives its id.
    fn replace_program(&self, task: &Task, confirmed: &Confirmed) -> Result<Option<String>> {
        let stored = (self.backlog().stored_at(&task.path))
            .and_then(|id| self.corpus.get(task.tool, &id).ok()?);
        let ours = &confirmed.entry.finding;
        let Some(old) = stored.filter(|Entry { finding, text }| {
            *text == task.text
                && task.line.is_none_or(|line| line == finding.line)
                && finding.version == ours.version
                && finding.verdict == ours.verdict
                && (finding.failure.is_none()
                    || finding.signature.symptom == ours.signature.symptom)
        }) else {
            return Ok(None);
        };
        // With fewer checkers selected than before, the finding would lose the others' answers.
        if old.text != confirmed.entry.text
            && ours.outputs.len() >= old.finding.outputs.len()
            && let Some(new) = self.with_accused_alone(task, confirmed)?
        {
            self.corpus.replace_program(&old.finding, &new)?;
        }
        Ok(Some(old.finding.id))
    }
}

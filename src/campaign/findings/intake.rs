//! Groups proved programs before any is reduced, counts the known and queues the rest.

use std::collections::BTreeSet;

use anyhow::Result;
use jiff::Timestamp;

use super::Findings;
use super::task::{Task, distinct_tasks};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::ProgramResult;
use crate::model::finding::{Finding, Status};
use crate::model::program::short_hash;
use crate::model::signature::Signature;
use crate::store::corpus::{Corpus, Entry};
use crate::triage::cause::Member;
use crate::triage::{Draft, signature};

const QUEUE_LIMIT: usize = 1000;

pub struct Known {
    tool: Tool,
    signature: Signature,
    member: Member,
    /// Another finding stands for it.
    is_repeat: bool,
    /// This run's key in `Finding::sightings`, and how many variants the run has met.
    sighted: Option<(String, usize)>,
}

impl Findings<'_> {
    /// Counts the faults in `programs` that are known, and queues the others. Runs no checker.
    pub fn submit(&mut self, programs: &[ProgramResult]) -> Result<()> {
        let checkers = self.pipeline.checker_set.ids();
        let (mut sighted, mut changed) = (BTreeSet::new(), BTreeSet::new());
        for program in programs {
            let mut new_groups = BTreeSet::new();
            for task in distinct_tasks(program, &checkers, self.tier) {
                let group = task.group();
                if task.is_requested {
                    // Seeds run every night, and their further sites need reducing only once.
                    if new_groups.contains(&group) {
                        changed.insert(task.key());
                        self.waiting.insert(task.key(), task);
                    }
                } else if let Some(id) = self.finding_of(&task) {
                    self.count(&id, &program.id, 1);
                    sighted.insert(id);
                } else if let Some(waiting) = self.waiting.get_mut(&group) {
                    if waiting.text != task.text {
                        waiting.variants += 1;
                        changed.insert(group);
                    }
                } else {
                    self.waiting.insert(group.clone(), task);
                    new_groups.insert(group.clone());
                    changed.insert(group);
                }
            }
        }
        let under_way = self.unfinished.keys();
        for group in self.by_priority().into_iter().skip(QUEUE_LIMIT) {
            if !under_way.contains(&group) {
                self.dequeue(&group)?;
            }
        }
        for (group, task) in self.waiting.iter().filter(|it| changed.contains(it.0)) {
            self.queue.put(group, task)?;
        }
        self.save_sightings(&sighted)
    }

    /// How many queued tasks are against a checker that is selected.
    pub fn queued(&self) -> usize {
        let waiting = self.waiting.values();
        waiting
            .filter(|task| self.newest(task.tool).is_some())
            .count()
    }

    /// The next tasks to reduce. One that has come to match a finding while it waited is counted as
    /// a variant of that finding instead.
    pub(super) fn next_tasks(&mut self, limit: usize) -> Result<Vec<Task>> {
        let mut ranked: Vec<Task> = Vec::new();
        let (mut groups, under_way) = (self.by_priority(), self.unfinished.keys());
        groups.retain(|group| !under_way.contains(group));
        for group in groups {
            let task = self.waiting[&group].clone();
            if let Some(id) = self.finding_of(&task) {
                self.count(&id, &short_hash(&task.text), task.variants);
                self.save_sightings(&[id].into())?;
                self.dequeue(&group)?;
            } else if self.newest(task.tool).is_some() {
                ranked.push(task);
            }
        }
        Ok(self.scheduler.batch(ranked, limit))
    }

    /// Saves the draft from which a task is to go on; `None` starts it afresh.
    pub(super) fn set_progress(&mut self, key: &str, progress: Option<Draft>) -> Result<()> {
        let Some(task) = self.waiting.get_mut(key) else {
            return Ok(());
        };
        task.progress = progress;
        self.queue.put(key, task)
    }

    pub(super) fn dequeue(&mut self, key: &str) -> Result<()> {
        self.waiting.remove(key);
        self.queue.remove(key)
    }

    pub(super) fn remember(&mut self, Entry { finding, text }: &Entry) {
        let before = self.known.remove(&finding.id);
        if !absorbs_repeats(finding) {
            return;
        }
        let groups = finding
            .groups
            .iter()
            .map(|group| (group.clone(), finding.id.clone()));
        self.groups.extend(groups);
        let known = Known {
            tool: finding.checker,
            signature: signature::of_stored(finding, text),
            member: Member::of(finding),
            is_repeat: finding.repeats.is_some(),
            sighted: before.and_then(|known| known.sighted),
        };
        self.known.insert(finding.id.clone(), known);
    }

    /// The finding of which `task` can be counted a variant without being reduced.
    fn finding_of(&self, task: &Task) -> Option<String> {
        if task.is_requested {
            return None;
        }
        let id = self.groups.get(&task.group());
        id.filter(|id| self.known.contains_key(*id)).cloned()
    }

    /// The open finding that would get `signature` if it were found today. Its own may name a
    /// feature as an earlier release did, or date from before it was reduced further.
    pub(super) fn known_by(&self, tool: Tool, signature: &Signature) -> Option<&str> {
        let mut known = self.known.iter();
        let same = known.find(|(_, it)| it.tool == tool && it.signature == *signature);
        same.map(|(id, _)| id.as_str())
    }

    /// The open finding whose reduced program has this path in the workspace.
    pub(super) fn stored_at(&self, path: &str) -> Option<&str> {
        let mut known = self.known.iter();
        let same = known.find(|(id, it)| Corpus::path_of(self.tier, it.tool, id) == path);
        same.map(|(id, _)| id.as_str())
    }

    /// The finding that a new one repeats, as `regroup` would choose it.
    pub(super) fn representative_for(&self, new: &Member) -> Option<String> {
        let listed = self.known.values().filter(|it| !it.is_repeat);
        let same =
            (listed.map(|it| &it.member)).filter(|it| it.profile.has_same_cause(&new.profile));
        same.min_by_key(|it| it.precedence())
            .map(|it| it.id.clone())
    }

    fn covering(&self, task: &Task) -> impl Iterator<Item = (&String, &Known)> {
        let known = self.known.iter();
        known.filter(|(_, it)| it.tool == task.tool && it.signature.covers(&task.signature))
    }

    fn by_priority(&self) -> Vec<String> {
        let is_explained = |task: &Task| self.covering(task).next().is_some();
        self.scheduler.rank(&self.waiting, is_explained)
    }

    fn count(&mut self, id: &str, program: &str, variants: usize) {
        if let Some(known) = self.known.get_mut(id) {
            known
                .sighted
                .get_or_insert_with(|| (program.to_owned(), 0))
                .1 += variants;
        }
    }

    fn save_sightings(&self, ids: &BTreeSet<String>) -> Result<()> {
        for id in ids {
            if let Some(known) = self.known.get(id)
                && let Some((run, count)) = &known.sighted
            {
                self.corpus.update(known.tool, id, |finding| {
                    finding.record_sighting(run, *count);
                    finding.last_seen = Timestamp::now();
                })?;
            }
        }
        Ok(())
    }
}

/// Whether programs like this finding count as its variants. One that is proved today does not
/// repeat a finding that is fixed or withdrawn, unless the user has dismissed that as `wontfix`.
pub fn absorbs_repeats(finding: &Finding) -> bool {
    finding.is_open() || finding.status == Status::Wontfix
}

//! The tasks that wait to be reduced, and the findings that a new program may repeat.
//!
//! The threads of a campaign share it under a lock, so nothing here runs a checker.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use anyhow::Result;
use jiff::Timestamp;

use super::name_damaged;
use super::schedule::Scheduler;
use super::task::{Task, distinct_tasks, group_of};
use crate::model::diagnostic::{CheckerId, Tool};
use crate::model::evaluation::ProgramResult;
use crate::model::finding::{Finding, Status, Tier};
use crate::model::program::short_hash;
use crate::model::signature::Signature;
use crate::report::terminal::say;
use crate::store::corpus::queue::Queue;
use crate::store::corpus::{Corpus, Entry};
use crate::triage::cause::Member;
use crate::triage::{Draft, signature};

/// A campaign meets more leads than it has time for, and keeps the best. It drops no proved fault.
const MOST_QUEUED_LEADS: usize = 200;
/// So many groups must have led to a finding before its signature ends a reduction early.
const GROUPS_FOR_A_SHORTCUT: usize = 2;
/// A batch smaller than this is meant to end soon, which a slow crash or a hang would prevent.
const SMALLEST_BATCH_WITH_SLOW_FAILURES: usize = 16;

pub struct Backlog {
    tier: Tier,
    checkers: Vec<CheckerId>,
    corpus: Corpus,
    queue: Queue,
    /// What `queue` holds, by `Task::key`.
    waiting: BTreeMap<String, Task>,
    /// The keys of those that are being reduced.
    under_way: HashSet<String>,
    /// The findings that new programs may repeat, by id: all but the fixed and the withdrawn.
    known: BTreeMap<String, Known>,
    /// The id of the finding that each group leads to.
    groups: HashMap<String, String>,
    pub scheduler: Scheduler,
}

struct Known {
    tool: Tool,
    signature: Signature,
    member: Member,
    /// How many groups have led to it.
    groups: usize,
    /// No other finding stands for it, and it is not marked invalid.
    is_listed: bool,
    /// This run's key in `Finding::sightings`, and how many variants the run has met.
    sighted: Option<(String, usize)>,
}

impl Backlog {
    /// Names damaged files on standard error, and leaves them alone.
    pub fn open(workspace: &Path, tier: Tier, checkers: Vec<CheckerId>) -> Result<Self> {
        let mut backlog = Self {
            tier,
            checkers,
            corpus: Corpus::of_tier(workspace, tier),
            queue: Queue::open(&workspace.join(tier.folder())),
            waiting: BTreeMap::new(),
            under_way: HashSet::new(),
            known: BTreeMap::new(),
            groups: HashMap::new(),
            scheduler: Scheduler::default(),
        };
        let listing = backlog.corpus.list()?;
        name_damaged(&listing.damaged);
        for entry in &listing.entries {
            backlog.remember(entry);
        }
        for item in backlog.queue.items::<Task>()? {
            match item {
                Ok(task) => drop(backlog.waiting.insert(task.key(), task)),
                Err(error) => say(format_args!("Skipped a queued program: {error:#}")),
            }
        }
        Ok(backlog)
    }

    /// Counts the faults in `programs` that are known, and queues the others. Gives the ids of the
    /// programs with a new fault that no finding explains.
    pub fn submit(&mut self, programs: &[ProgramResult]) -> Result<HashSet<String>> {
        let (mut sighted, mut changed) = (BTreeSet::new(), BTreeSet::new());
        let mut promising = HashSet::new();
        for program in programs {
            let mut new_groups = BTreeSet::new();
            for task in distinct_tasks(program, &self.checkers, self.tier) {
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
                    if !self.is_explained(&task) {
                        promising.insert(program.id.clone());
                    }
                    self.waiting.insert(group.clone(), task);
                    new_groups.insert(group.clone());
                    changed.insert(group);
                }
            }
        }
        if self.tier == Tier::Lead {
            for key in self.by_priority().into_iter().skip(MOST_QUEUED_LEADS) {
                self.dequeue(&key)?;
            }
        }
        for (group, task) in self.waiting.iter().filter(|it| changed.contains(it.0)) {
            self.queue.put(group, task)?;
        }
        self.save_sightings(&sighted)?;
        Ok(promising)
    }

    /// How many queued tasks are against a checker that is selected.
    pub fn queued(&self) -> usize {
        self.waiting.values().filter(|it| self.is_ours(it)).count()
    }

    /// How many of those are not being reduced yet.
    pub fn unclaimed(&self) -> usize {
        let is_free =
            |(key, task): &(&String, &Task)| self.is_ours(task) && !self.under_way.contains(*key);
        self.waiting.iter().filter(is_free).count()
    }

    /// The next tasks to reduce, which no other thread then gets. One that has come to match a
    /// finding while it waited is counted as a variant of that finding instead.
    pub fn claim(&mut self, limit: usize) -> Result<Vec<Task>> {
        let mut keys = self.by_priority();
        if limit < SMALLEST_BATCH_WITH_SLOW_FAILURES {
            keys.sort_by_key(|key| self.waiting[key].is_slow_failure());
        }
        let mut claimed = Vec::new();
        for key in keys {
            let task = self.waiting[&key].clone();
            if let Some(id) = self.finding_of(&task) {
                self.count_as_variant(&task, id)?;
            } else if claimed.len() < limit {
                self.under_way.insert(key);
                claimed.push(task);
            }
        }
        Ok(claimed)
    }

    /// Claims a task that the user asked for, queued or not.
    pub fn claim_requested(&mut self, task: Task) {
        self.under_way.insert(task.key());
        self.waiting.insert(task.key(), task);
    }

    /// Ends `task` as a variant, if its half-reduced `draft` shows a bug that keeps turning up.
    ///
    /// The draft must have the very signature of a finding, or of a group that led to it. Earlier
    /// programs must have been reduced to that finding in full, and none to a second cause with
    /// the same signature.
    pub fn recognise(&mut self, task: &Task, draft: &Signature) -> Result<bool> {
        let by_group = self.groups.get(&group_of(task.tool, draft)).cloned();
        let Some(id) = self.known_by(task.tool, draft).or(by_group) else {
            return Ok(false);
        };
        let is_settled = self.known.get(&id).is_some_and(|known| {
            let namesakes = self.with_signature(known.tool, &known.signature);
            known.groups >= GROUPS_FOR_A_SHORTCUT && namesakes.count() == 1
        });
        if is_settled {
            let entry = (self.corpus).update(task.tool, &id, |finding| {
                finding.groups.insert(task.group());
            })?;
            self.remember(&entry);
            self.scheduler.note_wasted(task);
            self.count_as_variant(task, id)?;
        }
        Ok(is_settled)
    }

    /// The draft that an interrupted run saved for this task.
    pub fn progress_of(&self, task: &Task) -> Option<Draft> {
        self.waiting.get(&task.key())?.progress.clone()
    }

    /// Saves the draft from which a task is to go on. `None` gives it back, to be started afresh.
    pub fn set_progress(&mut self, key: &str, progress: Option<Draft>) -> Result<()> {
        let Some(task) = self.waiting.get_mut(key) else {
            return Ok(());
        };
        if progress.is_none() {
            self.under_way.remove(key);
        }
        task.progress = progress;
        self.queue.put(key, task)
    }

    pub fn dequeue(&mut self, key: &str) -> Result<()> {
        self.forget(key);
        self.queue.remove(key)
    }

    /// Leaves the task out of this run, and its file in the queue.
    pub fn forget(&mut self, key: &str) {
        self.waiting.remove(key);
        self.under_way.remove(key);
    }

    pub fn remember(&mut self, Entry { finding, text }: &Entry) {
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
            groups: finding.groups.len(),
            is_listed: finding.repeats.is_none() && finding.status != Status::Invalid,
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
    pub fn known_by(&self, tool: Tool, signature: &Signature) -> Option<String> {
        self.with_signature(tool, signature).next().cloned()
    }

    fn with_signature(&self, tool: Tool, signature: &Signature) -> impl Iterator<Item = &String> {
        let known = self.known.iter();
        let same = known.filter(move |(_, it)| it.tool == tool && it.signature == *signature);
        same.map(|(id, _)| id)
    }

    /// The open finding whose reduced program has this path in the workspace.
    pub fn stored_at(&self, path: &str) -> Option<String> {
        let mut known = self.known.iter();
        let same = known.find(|(id, it)| Corpus::path_of(self.tier, it.tool, id) == path);
        same.map(|(id, _)| id.clone())
    }

    /// The finding that a new one repeats, as `regroup` would choose it.
    pub fn representative_for(&self, new: &Member) -> Option<String> {
        let listed = self.known.values().filter(|it| it.is_listed);
        let same =
            (listed.map(|it| &it.member)).filter(|it| it.profile.has_same_cause(&new.profile));
        same.min_by_key(|it| it.precedence())
            .map(|it| it.id.clone())
    }

    fn is_ours(&self, task: &Task) -> bool {
        (self.checkers.iter()).any(|id| id.tool == task.tool && !id.is_reference)
    }

    /// Whether the program has all that some finding needs, and so probably repeats it.
    fn is_explained(&self, task: &Task) -> bool {
        let mut known = self.known.values();
        known.any(|it| it.tool == task.tool && it.signature.covers(&task.signature))
    }

    /// The keys of the tasks that can be claimed.
    fn by_priority(&self) -> Vec<String> {
        let mut keys = (self.scheduler).rank(&self.waiting, |task| self.is_explained(task));
        keys.retain(|key| !self.under_way.contains(key) && self.is_ours(&self.waiting[key]));
        keys
    }

    fn count_as_variant(&mut self, task: &Task, id: String) -> Result<()> {
        self.count(&id, &short_hash(&task.text), task.variants);
        self.save_sightings(&[id].into())?;
        self.dequeue(&task.key())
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
/// repeat a finding that is fixed or withdrawn, unless the user has dismissed that.
pub fn absorbs_repeats(finding: &Finding) -> bool {
    finding.is_open() || finding.status.is_dismissal()
}

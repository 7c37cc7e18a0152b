//! Groups proved programs before any is reduced, counts the known and queues the rest.

use std::collections::BTreeSet;

use anyhow::Result;
use jiff::Timestamp;

use super::Findings;
use super::suspect::{Suspect, distinct_suspects};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::ProgramResult;
use crate::model::finding::Status;
use crate::model::program::short_hash;
use crate::store::corpus::Entry;
use crate::triage::Draft;
use crate::triage::kinship::{Origin, distance};
use crate::triage::signature::Signature;

const QUEUE_LIMIT: usize = 1000;
/// A finding that this many groups were reduced to speaks for other groups with its features.
const TRUSTED_AFTER: usize = 2;
/// Of the groups that such a finding speaks for, one in this many is still reduced, last.
const AUDITED: u8 = 8;

pub struct Known {
    tool: Tool,
    signature: Signature,
    /// Those of its relatives that have fewer features, and so come closer to the cause.
    plainer: Vec<Signature>,
    origin: Origin,
    groups: usize,
    /// This run's name among the finding's sightings, and its count.
    sighted: Option<(String, usize)>,
}

impl Findings<'_> {
    /// Runs nothing.
    pub fn submit(&mut self, programs: &[ProgramResult]) -> Result<()> {
        let checkers = self.pipeline.checker_set.ids();
        let (mut sighted, mut changed) = (BTreeSet::new(), BTreeSet::new());
        for program in programs {
            for suspect in distinct_suspects(program, &checkers) {
                let group = suspect.group();
                if let Some(id) = self.finding_of(&suspect) {
                    self.count(&id, &program.id, 1);
                    sighted.insert(id);
                } else if let Some(waiting) = self.waiting.get_mut(&group) {
                    if waiting.text != suspect.text {
                        waiting.variants += 1;
                        changed.insert(group);
                    }
                } else {
                    self.waiting.insert(group.clone(), suspect);
                    changed.insert(group);
                }
            }
        }
        let under_way = self.unfinished.groups();
        for group in self.by_priority().into_iter().skip(QUEUE_LIMIT) {
            if !under_way.contains(&group) {
                self.dequeue(&group)?;
            }
        }
        for (group, suspect) in self.waiting.iter().filter(|it| changed.contains(it.0)) {
            self.queue.put(group, suspect)?;
        }
        self.save_sightings(&sighted)
    }

    /// How many groups wait that the selected checkers can reduce.
    pub fn queued(&self) -> usize {
        let waiting = self.waiting.values();
        waiting
            .filter(|suspect| self.newest(suspect.tool).is_some())
            .count()
    }

    /// The next to reduce. Groups that turned out to be known while they waited are counted instead.
    pub(super) fn next_suspects(&mut self, limit: usize) -> Result<Vec<Suspect>> {
        let mut ranked: Vec<Suspect> = Vec::new();
        let (mut groups, under_way) = (self.by_priority(), self.unfinished.groups());
        groups.retain(|group| !under_way.contains(group));
        for group in groups {
            let suspect = self.waiting[&group].clone();
            if let Some(id) = self.finding_of(&suspect) {
                self.count(&id, &short_hash(&suspect.text), suspect.variants);
                self.save_sightings(&[id].into())?;
                self.dequeue(&group)?;
            } else if self.newest(suspect.tool).is_some() {
                ranked.push(suspect);
            }
        }
        Ok(self.order.batch(ranked, limit))
    }

    /// Notes in the queue where reduction is to go on; `None` starts it afresh.
    pub(super) fn set_progress(&mut self, group: &str, progress: Option<Draft>) -> Result<()> {
        let Some(suspect) = self.waiting.get_mut(group) else {
            return Ok(());
        };
        suspect.progress = progress;
        self.queue.put(group, suspect)
    }

    pub(super) fn dequeue(&mut self, group: &str) -> Result<()> {
        self.waiting.remove(group);
        self.queue.remove(group)
    }

    pub(super) fn remember(&mut self, Entry { finding, text }: &Entry) {
        let before = self.known.remove(&finding.id);
        if finding.status == Status::Fixed {
            return;
        }
        let leads = finding
            .groups
            .iter()
            .map(|group| (group.clone(), finding.id.clone()));
        self.groups.extend(leads);
        let signature = Signature::of_stored(finding, text);
        let relatives = finding.relatives.keys().map(|it| Signature::parse(it));
        let outcomes = finding.outputs.iter().map(|it| (&it.checker, &it.outcome));
        let known = Known {
            tool: finding.checker,
            plainer: relatives
                .filter(|it| it.is_plainer_than(&signature))
                .collect(),
            signature,
            origin: Origin::new(&finding.provenance, outcomes),
            groups: finding.groups.len(),
            sighted: before.and_then(|known| known.sighted),
        };
        self.known.insert(finding.id.clone(), known);
    }

    /// The finding of which `suspect` can be counted a variant without being reduced.
    fn finding_of(&self, suspect: &Suspect) -> Option<String> {
        let exact = self
            .groups
            .get(&suspect.group())
            .filter(|id| self.known.contains_key(*id));
        let likely = || {
            let trusted = self
                .covering(suspect)
                .filter(|(_, it)| it.groups >= TRUSTED_AFTER);
            let best = trusted.max_by_key(|(_, it)| it.signature.specificity())?;
            // One feature, such as `isinstance`, is part of too many different bugs.
            (best.1.signature.specificity() > 1 && !is_audited(suspect)).then_some(best.0)
        };
        exact.or_else(likely).cloned()
    }

    /// The open finding that a program, reduced to `signature`, most likely repeats. A seed or a
    /// user's file was chosen by someone, and repeats only a finding with the very same features.
    pub(super) fn kin_of(
        &self,
        suspect: &Suspect,
        signature: &Signature,
        origin: &Origin,
    ) -> Option<String> {
        let apart = |known: &Known| match known.signature == *signature {
            true => Some(0),
            false if suspect.provenance.is_chosen() => None,
            false => {
                let plainer = known
                    .plainer
                    .iter()
                    .filter_map(|it| distance(it, signature, false));
                let own = distance(&known.signature, signature, known.origin == *origin);
                plainer.chain(own).min()
            }
        };
        let own = self.known.iter().filter(|(_, it)| it.tool == suspect.tool);
        let kin = own.filter_map(|(id, it)| Some((apart(it)?, id)));
        kin.min().map(|(_, id)| id.clone())
    }

    fn covering(&self, suspect: &Suspect) -> impl Iterator<Item = (&String, &Known)> {
        let known = self.known.iter();
        known.filter(|(_, it)| it.tool == suspect.tool && it.signature.covers(&suspect.signature))
    }

    fn by_priority(&self) -> Vec<String> {
        let is_explained = |suspect: &Suspect| self.covering(suspect).next().is_some();
        self.order.rank(&self.waiting, is_explained)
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
                    finding.sight(run, *count);
                    finding.last_seen = Timestamp::now();
                })?;
            }
        }
        Ok(())
    }
}

fn is_audited(suspect: &Suspect) -> bool {
    u8::from_str_radix(&suspect.group()[..2], 16).is_ok_and(|byte| byte % AUDITED == 0)
}

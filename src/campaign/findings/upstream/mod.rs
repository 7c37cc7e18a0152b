//! Finds out which findings the checkers' maintainers already have on record.
//!
//! `candidates` picks the known bugs that are like a finding, `runs` runs and reduces their
//! programs, and `triage::upstream` compares the results with the finding.

mod candidates;
mod runs;

use anyhow::Result;

use super::{Arrival, Filed, Findings, Rechecked, duplicates};
use crate::model::diagnostic::Tool;
use crate::model::finding::Tier;
use crate::model::program::Provenance;
use crate::report::progress;
use crate::report::terminal::name_damaged;
use crate::store::corpus::Entry;
use crate::store::upstream;
use crate::triage::lifecycle;
use candidates::{Catalogue, Question};
use runs::Answer;

/// How many findings are looked up together. Their results are stored before the next begin.
const LOOKED_UP_TOGETHER: usize = 50;

impl Findings<'_> {
    /// Looks up the findings that a recheck proved, and gives those that turn out to be known.
    /// It follows `tell_causes_apart`, whose results it compares.
    pub fn match_rechecked(&mut self, rechecked: &Rechecked) -> Result<Vec<Entry>> {
        let stored = rechecked.proved.iter().map(|it| &it.finding);
        let stored = stored.filter_map(|it| self.corpus.get(it.checker, &it.id).ok()?);
        let entries: Vec<Entry> = stored.collect();
        let asked: Vec<_> = entries
            .iter()
            .map(|it| (it, &it.finding.provenance))
            .collect();
        let mut known = self.look_up(&asked)?;
        known.retain(|Entry { finding, .. }| {
            (entries.iter())
                .any(|old| old.finding.id == finding.id && old.finding.upstream != finding.upstream)
        });
        if !known.is_empty() {
            self.regroup()?;
        }
        Ok(known)
    }

    /// Looks up what has just been filed, each with the provenance of the program that led to it.
    /// A duplicate was looked up before, but may now have been reached from an issue's own program.
    pub(super) fn match_filed(&self, filed: &mut [Filed], origins: &[&Provenance]) -> Result<()> {
        let asked = filed.iter().zip(origins.iter().copied());
        let asked =
            asked.filter(|(it, origin)| it.arrival == Arrival::New || origin.seed_url.is_some());
        let asked: Vec<_> = asked.map(|(it, origin)| (&it.entry, origin)).collect();
        for updated in self.look_up(&asked)? {
            for same in (filed.iter_mut()).filter(|it| it.entry.finding.id == updated.finding.id) {
                same.entry = updated.clone();
            }
        }
        Ok(())
    }

    /// Stores the matches and likely duplicates, and gives the entries that have any.
    fn look_up(&self, asked: &[(&Entry, &Provenance)]) -> Result<Vec<Entry>> {
        let mut updated = Vec::new();
        let mut issues = None;
        for tool in Tool::ALL {
            // An issue is the best answer that there is, so a finding that has one needs no more.
            let is_due = |(Entry { finding, .. }, _): &&(&Entry, &Provenance)| {
                finding.checker == tool
                    && finding.is_open()
                    && !finding.upstream.iter().any(|it| it.source.is_issue())
            };
            let own: Vec<_> = asked.iter().filter(is_due).collect();
            let has_work = self.tier == Tier::Finding && !own.is_empty();
            let Some(checker) = self.newest(tool).filter(|_| has_work) else {
                continue;
            };
            let _spinner = progress::spinner(&format!("Running known bugs of {}", tool.name()));
            let marked = upstream::load(&self.workspace, tool, name_damaged);
            let catalogue =
                Catalogue::new(tool, issues.get_or_insert_with(|| self.issues()), marked);
            for batch in own.chunks(LOOKED_UP_TOGETHER) {
                let questions: Vec<Question> = (batch.iter())
                    .map(|(entry, origin)| catalogue.question(entry, origin))
                    .collect();
                for ((entry, _), answer) in batch.iter().zip(self.answer(checker, &questions)?) {
                    updated.extend(self.store_answer(checker, entry, answer)?);
                }
            }
        }
        Ok(updated)
    }

    /// `None` if the answer is empty.
    fn store_answer(&self, checker: usize, old: &Entry, answer: Answer) -> Result<Option<Entry>> {
        if answer.matches.is_empty() && answer.alike.is_empty() {
            return Ok(None);
        }
        let ids = self.pipeline.checker_set.ids();
        let entry = (self.corpus).update(old.finding.checker, &old.finding.id, |finding| {
            lifecycle::learn(finding, answer.matches, &ids[checker].version);
            duplicates::put_first(finding, answer.alike);
        })?;
        self.backlog().remember(&entry);
        Ok(Some(entry))
    }
}

//! Runs stored findings on the selected builds, and moves their status.

mod baseline;
mod experiment;
mod relatives;
mod unstable;

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::{Findings, duplicates, name_damaged, regroup};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::Skipped;
use crate::model::finding::{Finding, Status};
use crate::report::progress;
use crate::report::terminal::{count, say};
use crate::store::corpus::Entry;
use crate::triage::lifecycle::{self, Doubt, Recheck};

/// How many ids a message names.
const NAMED: usize = 5;

#[derive(Default)]
pub struct Rechecked {
    /// The findings that became fixed or regressed.
    pub moved: Vec<Entry>,
    /// Those that became silenced or unproved.
    pub withdrawn: Vec<Entry>,
    /// Those that were silenced or unproved, and are proved again.
    pub restored: Vec<Entry>,
    pub unclear: Vec<Unclear>,
    /// Entries that are damaged, or whose program cannot be checked.
    pub skipped: Vec<Skipped>,
    /// For `Findings::tell_causes_apart`: those that were proved, and those that hold relatives.
    pub(super) proved: Vec<Entry>,
    with_relatives: Vec<Entry>,
}

/// A finding about which the recheck showed nothing.
#[derive(Serialize)]
pub struct Unclear {
    pub id: String,
    pub reason: Doubt,
}

impl Findings<'_> {
    /// Findings of a checker that is not selected are left as they are. What it skips, withdraws
    /// or cannot decide is also named on standard error.
    pub fn recheck(&mut self) -> Result<Rechecked> {
        let listing = self.corpus.list()?;
        let mut rechecked = Rechecked {
            skipped: listing.damaged,
            ..Rechecked::default()
        };
        let (issues, ids) = (self.issues(), self.pipeline.checker_set.ids());
        for tool in Tool::ALL {
            let Some(checker) = self.newest(tool) else {
                continue;
            };
            let own = listing
                .entries
                .iter()
                .filter(|it| it.finding.checker == tool);
            let (own, skipped) = self.usable(own.collect(), |it| it.finding.program(&it.text))?;
            let skipped: Vec<Skipped> =
                skipped.into_iter().map(|it| self.with_advice(it)).collect();
            name_damaged(&skipped);
            rechecked.skipped.extend(skipped);
            let spinner = progress::spinner(&format!("Rechecking the findings of {}", tool.name()));
            let outcomes = experiment::recheck(self.pipeline, checker, &own)?;
            drop(spinner);
            for (old, outcome) in own.into_iter().zip(outcomes) {
                let duplicates = duplicates::among(&issues, &old.finding);
                let entry = self.corpus.update(tool, &old.finding.id, |finding| {
                    lifecycle::observe(finding, &outcome, &ids[checker].version);
                    if !duplicates.is_empty() {
                        finding.likely_duplicates = duplicates;
                    }
                })?;
                self.backlog().remember(&entry);
                if matches!(outcome, Recheck::Proved { .. }) {
                    rechecked.proved.push(entry.clone());
                }
                if !entry.finding.relatives.is_empty() {
                    rechecked.with_relatives.push(entry.clone());
                }
                rechecked.note(&old.finding, entry, &outcome);
            }
        }
        rechecked.say_doubts();
        self.regroup()?;
        Ok(rechecked)
    }

    /// Follows a recheck, and may take minutes on a corpus that an earlier release stored. Runs the
    /// experiments that are due, and gives the relatives that turn out to be findings of their own.
    pub fn tell_causes_apart(&mut self, rechecked: &Rechecked) -> Result<Vec<Entry>> {
        if self.update_causes(&rechecked.proved)? {
            self.regroup()?;
        }
        self.separate_relatives(&rechecked.with_relatives)
    }

    pub(super) fn regroup(&mut self) -> Result<()> {
        for entry in regroup(&self.corpus)? {
            self.backlog().remember(&entry);
        }
        Ok(())
    }

    fn with_advice(&self, Skipped { path, reason }: Skipped) -> Skipped {
        let path = self.workspace.join(path).display().to_string();
        let reason = format!("{path} {reason}; restore it or remove its folder");
        Skipped { path, reason }
    }

    /// Rechecks a fixed or withdrawn finding whose signature has turned up again. Gives the entry
    /// if `checker` is proved wrong on its stored program.
    pub(super) fn revisit(&self, entry: &Entry, checker: &str) -> Result<Option<Entry>> {
        let ids = self.pipeline.checker_set.ids();
        let Some(index) = ids.iter().position(|id| id.name == checker) else {
            return Ok(None);
        };
        let (usable, _) = self.usable(vec![entry], |it| it.finding.program(&it.text))?;
        let [outcome @ Recheck::Proved { .. }] =
            &experiment::recheck(self.pipeline, index, &usable)?[..]
        else {
            return Ok(None);
        };
        let observe =
            |finding: &mut Finding| lifecycle::observe(finding, outcome, &ids[index].version);
        (self
            .corpus
            .update(entry.finding.checker, &entry.finding.id, observe))
        .map(Some)
    }
}

impl Rechecked {
    fn note(&mut self, old: &Finding, entry: Entry, outcome: &Recheck) {
        let new = &entry.finding;
        if new.status != old.status && matches!(new.status, Status::Fixed | Status::Regressed) {
            self.moved.push(entry);
        } else if let Some(why) = new.withdrawal().filter(|_| !old.is_withdrawn()) {
            say(format_args!(
                "Withdrew {} against {}: {why}.",
                new.id,
                new.checker.name()
            ));
            self.withdrawn.push(entry);
        } else if old.is_withdrawn() && !new.is_withdrawn() {
            self.restored.push(entry);
        } else if let Recheck::Unclear(reason) = *outcome
            && new.is_open()
        {
            let id = new.id.clone();
            self.unclear.push(Unclear { id, reason });
        }
    }

    fn say_doubts(&self) {
        let mut by_reason: BTreeMap<Doubt, Vec<&str>> = BTreeMap::new();
        for unclear in &self.unclear {
            by_reason
                .entry(unclear.reason)
                .or_default()
                .push(&unclear.id);
        }
        for (reason, ids) in by_reason {
            let more = if ids.len() > NAMED { " and others" } else { "" };
            let (findings, named) = (
                count(ids.len(), "finding"),
                ids[..ids.len().min(NAMED)].join(", "),
            );
            say(format_args!(
                "Left {findings} unchanged ({named}{more}), since {reason}."
            ));
        }
    }
}

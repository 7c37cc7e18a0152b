//! What a campaign has counted, found and learned so far.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Plan;
use super::feedback::Feedback;
use crate::campaign::findings::{Arrival, Filed};
use crate::campaign::llm_generator;
use crate::model::campaign_report::{CampaignReport, FindingChange, Yields};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::ProgramResult;
use crate::model::finding::Tier;
use crate::model::program::{Program, Provenance};
use crate::process;
use crate::report::findings::headline;
use crate::report::terminal::{count, name_damaged, say};
use crate::store::corpus::{Corpus, Entry};

/// How often the feedback is saved, in case the run is killed.
const SAVE_INTERVAL: Duration = Duration::from_mins(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    New,
    Regressed,
    Fixed,
    NewLead,
}

pub struct Tally {
    workspace: PathBuf,
    is_repeatable: bool,
    is_verbose: bool,
    pub feedback: Feedback,
    /// When the feedback was last saved. `None` if this run keeps it to itself.
    saved: Option<Instant>,
    yields: Yields,
    /// Only the ids are held, so that a long night needs no more memory than a short one.
    changes: Vec<(Change, Tool, String)>,
}

impl Tally {
    pub fn open(plan: &Plan<'_>) -> Self {
        let stored = (!plan.is_repeatable).then(|| Feedback::load(plan.workspace));
        // A damaged file is left as it is.
        let stored = stored.and_then(|read| read.inspect_err(name_damaged).ok());
        Self {
            workspace: plan.workspace.to_owned(),
            is_repeatable: plan.is_repeatable,
            is_verbose: plan.is_verbose,
            saved: stored.is_some().then(Instant::now),
            feedback: stored.unwrap_or_default(),
            yields: Yields::default(),
            changes: Vec::new(),
        }
    }

    pub fn note_generated(&mut self, written: &[Provenance], compiled: &[Program]) {
        for origin in written {
            self.yields.add(origin, |counts| &mut counts.generated);
        }
        for program in compiled {
            (self.yields).add(&program.provenance, |counts| &mut counts.compiled);
            self.feedback.note_checked(program);
        }
    }

    pub fn note_from_model(&mut self, programs: usize) {
        let name = llm_generator::GENERATOR.to_owned();
        let row = self.yields.generators.entry(name).or_default();
        for counts in [row, &mut self.yields.total] {
            counts.generated += programs;
            counts.compiled += programs;
        }
    }

    pub fn note_divergent(&mut self, divergent: &[ProgramResult]) {
        for result in divergent {
            (self.yields).add(&result.provenance, |counts| &mut counts.divergent);
            if result.has_proof() {
                (self.yields).add(&result.provenance, |counts| &mut counts.proved);
            }
            self.feedback.note_divergent(result);
        }
    }

    pub fn note_filed(&mut self, filed: &[Filed]) {
        for Filed { entry, arrival, .. } in filed {
            match (entry.finding.tier(), arrival) {
                (Tier::Finding, Arrival::New) => {
                    let origin = &entry.finding.provenance;
                    self.yields.add(origin, |counts| &mut counts.new);
                    if !self.is_repeatable {
                        self.feedback.note_finding(origin, entry.finding.verdict);
                    }
                    self.note(Change::New, entry);
                }
                (Tier::Finding, Arrival::Regressed) => self.note(Change::Regressed, entry),
                (Tier::Lead, Arrival::New) => self.note(Change::NewLead, entry),
                _ => {}
            }
        }
    }

    /// With `--verbose`, also prints the change as it happens.
    pub fn note(&mut self, change: Change, Entry { finding, text }: &Entry) {
        let (id, checker) = (&finding.id, finding.checker);
        if self.is_verbose {
            let title = match change {
                Change::New => "New",
                Change::Regressed => "Regressed",
                Change::Fixed => "Fixed",
                Change::NewLead => "New lead",
            };
            let what = headline(finding, text);
            say(format_args!("{title} {id}: {} {what}", checker.name()));
        }
        self.changes.push((change, checker, id.clone()));
    }

    pub fn end_round(&mut self) -> Result<()> {
        self.feedback.end_round();
        if self.saved.is_some_and(|it| it.elapsed() >= SAVE_INTERVAL) {
            self.save_feedback()?;
        }
        process::release_freed_memory();
        Ok(())
    }

    pub fn save_feedback(&mut self) -> Result<()> {
        if let Some(saved) = &mut self.saved {
            self.feedback.save(&self.workspace)?;
            *saved = Instant::now();
        }
        Ok(())
    }

    /// Such as `3 new findings from 900 programs`.
    pub fn summary(&self) -> String {
        let number = |change| self.changes.iter().filter(|it| it.0 == change).count();
        format!(
            "{} and {} from {}",
            count(number(Change::New), "new finding"),
            count(number(Change::NewLead), "lead"),
            count(self.yields.total.generated, "generated program")
        )
    }

    /// Reads the changed findings back from the corpus, and writes them and the counts to `report`.
    pub fn fill_in(self, report: &mut CampaignReport) {
        report.yields = self.yields;
        for (change, checker, id) in self.changes {
            let (tier, list) = match change {
                Change::New => (Tier::Finding, &mut report.new),
                Change::Regressed => (Tier::Finding, &mut report.regressed),
                Change::Fixed => (Tier::Finding, &mut report.fixed),
                Change::NewLead => (Tier::Lead, &mut report.leads),
            };
            let stored = Corpus::of_tier(&self.workspace, tier).get(checker, &id);
            let entry = stored.inspect_err(name_damaged).ok().flatten();
            list.extend(entry.map(|Entry { finding, text }| FindingChange {
                finding,
                program: text,
            }));
        }
    }
}

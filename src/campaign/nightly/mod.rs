//! Recheck the corpus, then hunt and reduce by turns until the time is up.

mod budget;
mod feedback;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::findings::{Arrival, Findings};
use super::hunt::{BatchResults, Sources};
use super::llm_generator::{self, LlmGenerator};
use super::pipeline::{Depth, Pipeline};
use super::shard::Shard;
use crate::judge;
use crate::model::campaign_report::{CampaignReport, FindingChange};
use crate::model::evaluation::ProgramResult;
use crate::model::finding::{Status, Tier};
use crate::model::program::Program;
use crate::process;
use crate::report::findings::headline;
use crate::report::terminal::{count, name_damaged, say};
use crate::store::corpus::{Corpus, Entry};
use crate::store::files::write_atomically;
use budget::Budget;
use feedback::Feedback;

/// Leads get one batch of reductions after this many of findings, and any that findings leave unused.
const BATCHES_PER_LEAD_BATCH: usize = 4;

pub struct Plan<'a> {
    pub workspace: &'a Path,
    pub time: Duration,
    pub end: Instant,
    pub shard: Shard,
    pub batch_size: Option<usize>,
    pub max_programs: usize,
    /// `--seed` was given, so the programs must not depend on earlier runs or on timing.
    pub is_repeatable: bool,
}

pub struct Campaign<'a> {
    pipeline: &'a Pipeline,
    plan: &'a Plan<'a>,
    findings: Findings<'a>,
    leads: Findings<'a>,
    /// How many batches of findings have been reduced since the last one of leads.
    batches_without_leads: usize,
    feedback: Feedback,
    keeps_feedback: bool,
    budget: Budget,
    report: &'a mut CampaignReport,
}

impl<'a> Campaign<'a> {
    pub fn open(
        pipeline: &'a Pipeline,
        plan: &'a Plan<'a>,
        report: &'a mut CampaignReport,
    ) -> Result<Self> {
        let stored = (!plan.is_repeatable).then(|| Feedback::load(plan.workspace));
        // A damaged file is left as it is, and this run then keeps what it learns to itself.
        let stored = stored.and_then(|read| read.inspect_err(name_damaged).ok());
        let mut budget = Budget::new(plan.time, plan.end);
        budget.charge("set-up");
        Ok(Self {
            pipeline,
            plan,
            findings: Findings::open(pipeline, plan.workspace, Tier::Finding)?,
            leads: Findings::open(pipeline, plan.workspace, Tier::Lead)?,
            batches_without_leads: 0,
            keeps_feedback: stored.is_some(),
            feedback: stored.unwrap_or_default(),
            budget,
            report,
        })
    }

    /// Fills in the report as it goes, so that finished work is reported however the run ends.
    pub fn run(mut self, sources: Sources<'_>) -> Result<()> {
        let ending = process::until(self.plan.end, || {
            self.recheck()?;
            self.hunt(sources)?;
            self.drain()
        });
        self.budget.charge("unfinished");
        self.report.queued = self.findings.queued();
        self.report.cpu_seconds = self.budget.seconds;
        ending.map(drop)
    }

    fn recheck(&mut self) -> Result<()> {
        let mut rechecked = self.findings.recheck()?;
        for entry in rechecked.moved.drain(..) {
            match entry.finding.status {
                Status::Fixed => self.report.fixed.push(announce("Fixed", entry)),
                _ => self.report.regressed.push(announce("Regressed", entry)),
            }
        }
        for entry in self.findings.tell_causes_apart(&rechecked)? {
            self.report.new.push(announce("New", entry));
        }
        self.leads.recheck()?;
        self.budget.charge("recheck");
        Ok(())
    }

    fn hunt(&mut self, sources: Sources<'_>) -> Result<()> {
        let Sources {
            mut seeds,
            mut model,
            sampler,
        } = sources;
        // Large batches save checker start-ups, but a short campaign still needs several rounds.
        let usual = (self.plan.time.as_secs() / 2).clamp(40, 600) as usize;
        let size = self.plan.batch_size.unwrap_or(usual);
        seeds.retain(|seed| self.plan.shard.holds(seed));
        let mut sampler = sampler.map(|sampler| sampler.within(self.plan.shard));
        if let Some(sampler) = sampler.as_mut().filter(|_| !self.plan.is_repeatable) {
            sampler.add_parents(self.corpus_programs()?);
        }
        loop {
            let generated = self.report.yields.total.generated;
            let wanted = size.min(self.plan.max_programs.saturating_sub(generated));
            let mut programs: Vec<Program> = seeds.drain(..seeds.len().min(wanted)).collect();
            if let Some(sampler) = &mut sampler {
                sampler.set_kept(self.feedback.kept().collect());
                sampler.reweight(|source| self.feedback.factor(source));
                programs.extend(sampler.batch(wanted - programs.len())?);
            }
            let model = model
                .as_mut()
                .filter(|model| wanted > 0 && model.is_active());
            if programs.is_empty() && model.is_none() {
                return Ok(());
            }
            self.examine(programs)?;
            if let Some(model) = model {
                self.ask(model)?;
            }
            self.end_round()?;
            let is_leads_turn = self.batches_without_leads >= BATCHES_PER_LEAD_BATCH;
            if self.leads.queued() > 0 && (is_leads_turn || self.findings.queued() == 0) {
                self.reduce_leads(self.budget.reductions_due(self.leads.queued()))?;
            } else {
                self.reduce(self.budget.reductions_due(self.findings.queued()))?;
            }
        }
    }

    fn corpus_programs(&self) -> Result<Vec<Program>> {
        let mut entries = Corpus::open(self.plan.workspace).list()?.entries;
        entries.retain(|entry| entry.finding.failure.is_none());
        let program = |entry: Entry| entry.finding.program(&entry.text);
        Ok(entries.into_iter().map(program).collect())
    }

    fn examine(&mut self, programs: Vec<Program>) -> Result<()> {
        let origins: Vec<_> = programs.iter().map(|p| p.provenance.clone()).collect();
        let admitted = self.pipeline.admit(programs)?.programs;
        self.budget.charge("generate");
        let checked = self.pipeline.check(admitted)?;
        self.budget.charge("check");
        for origin in &origins {
            self.report
                .yields
                .add(origin, |counts| &mut counts.generated);
        }
        for checked in &checked {
            self.report
                .yields
                .add(&checked.program.provenance, |counts| &mut counts.compiled);
            self.feedback.note_checked(&checked.program);
        }
        let disputed = self.pipeline.worth_judging(checked)?;
        self.budget.charge("bookkeeping");
        let results = self.pipeline.judge_divergent(&disputed, Depth::Evaluate)?;
        self.budget.charge("judge");
        self.record_divergent(&results)
    }

    fn ask(&mut self, llm_generator: &mut LlmGenerator<'_>) -> Result<()> {
        let mut results = BatchResults::default();
        let ending = llm_generator.round(self.pipeline, None, Depth::Evaluate, &mut results);
        self.budget.charge("model");
        let row = self
            .report
            .yields
            .generators
            .entry(llm_generator::GENERATOR.to_owned())
            .or_default();
        for counts in [row, &mut self.report.yields.total] {
            counts.generated += results.generated;
            counts.compiled += results.generated;
        }
        self.record_divergent(&results.divergent).and(ending)
    }

    /// Counts the divergent programs, learns from them, and queues their faults for reduction.
    fn record_divergent(&mut self, divergent: &[ProgramResult]) -> Result<()> {
        for result in divergent {
            self.report
                .yields
                .add(&result.provenance, |counts| &mut counts.divergent);
            if result.has_proof() {
                self.report
                    .yields
                    .add(&result.provenance, |counts| &mut counts.proved);
            }
            self.feedback.note_divergent(result);
            if judge::has_conflict(result) {
                self.keep_conflict(result)?;
            }
        }
        self.findings.submit(divergent)?;
        self.leads.submit(divergent)
    }

    /// Saves a program with proof on both sides of a site. That is a bug in Pytifex, and the user
    /// needs the program to report it.
    fn keep_conflict(&self, result: &ProgramResult) -> Result<()> {
        let name = format!("conflicts/{}.py", result.id);
        let path = self.plan.workspace.join(name);
        write_atomically(&path, result.text.as_bytes())?;
        say(format_args!("Saved that program as {}", path.display()));
        Ok(())
    }

    fn end_round(&mut self) -> Result<()> {
        self.feedback.end_round();
        process::release_freed_memory();
        if self.keeps_feedback {
            self.feedback.save(self.plan.workspace)?;
        }
        self.budget.charge("bookkeeping");
        let total = self.report.yields.total;
        let left = self
            .plan
            .end
            .saturating_duration_since(Instant::now())
            .as_secs();
        say(format_args!(
            "{} so far: the checkers disagree on {}, with a proved fault in {}. \
             {}, {} queued for reduction, {left} s left",
            count(total.generated, "program"),
            total.divergent,
            total.proved,
            count(total.new, "new finding"),
            self.findings.queued(),
        ));
        Ok(())
    }

    /// Once nothing is left to generate, reduces every proved program and one batch of leads.
    fn drain(&mut self) -> Result<()> {
        self.drain_findings()?;
        self.reduce_leads(self.budget.last_reductions(self.leads.queued()))?;
        self.drain_findings()
    }

    fn drain_findings(&mut self) -> Result<()> {
        while self.findings.queued() > 0 {
            self.reduce(self.budget.last_reductions(self.findings.queued()))?;
        }
        Ok(())
    }

    fn reduce_leads(&mut self, limit: usize) -> Result<()> {
        if limit == 0 {
            return Ok(());
        }
        self.batches_without_leads = 0;
        let mut filed = Vec::new();
        let ending = self.leads.reduce_queued(limit, false, &mut filed);
        self.budget.charge_reductions(limit);
        let new = filed.into_iter().filter(|it| it.arrival == Arrival::New);
        self.report.leads.extend(new.map(|it| FindingChange {
            finding: it.entry.finding,
            program: it.entry.text,
        }));
        self.findings.submit(&self.leads.take_proved()).and(ending)
    }

    fn reduce(&mut self, limit: usize) -> Result<()> {
        if limit == 0 {
            return Ok(());
        }
        self.batches_without_leads += 1;
        let mut filed = Vec::new();
        let another_follows = self.budget.leaves_time_for_another(limit);
        let ending = self
            .findings
            .reduce_queued(limit, another_follows, &mut filed);
        self.budget.charge_reductions(limit);
        for filed in filed {
            match filed.arrival {
                Arrival::New => {
                    let origin = &filed.entry.finding.provenance;
                    self.report.yields.add(origin, |counts| &mut counts.new);
                    if !self.plan.is_repeatable {
                        self.feedback.note_finding(origin);
                    }
                    self.report.new.push(announce("New", filed.entry));
                }
                Arrival::Regressed => self
                    .report
                    .regressed
                    .push(announce("Regressed", filed.entry)),
                Arrival::Duplicate => {}
            }
        }
        ending
    }
}

/// Prints the change as it happens, and returns its entry for the report.
fn announce(change: &str, entry: Entry) -> FindingChange {
    let Entry { finding, text } = entry;
    let (id, checker) = (&finding.id, finding.checker.name());
    say(format_args!(
        "{change} {id}: {checker} {}",
        headline(&finding, &text)
    ));
    FindingChange {
        finding,
        program: text,
    }
}

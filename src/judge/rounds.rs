//! Judges a batch in up to three rounds: statically, after a run, and after property tests.
//!
//! Each round costs more than the one before, and takes only the programs that still need it.

use anyhow::Result;

use super::gather::Observed;
use super::{Judge, Method};
use crate::model::diagnostic::CheckerId;
use crate::model::evaluation::{Checked, ProgramResult, SiteResult};
use crate::model::verdict::{Phase, Verdict};
use crate::model::withheld::JudgeReason;
use crate::process::{check_stop, parallel_map};
use crate::python::Workers;
use crate::report::terminal::say;
use crate::runtime;

/// Fixed, so that a verdict depends on the program alone and anyone can repeat it.
const PROPERTY_SEED: u64 = 0;

impl Judge {
    /// Gives a result with verdicts for each program of `batch`.
    pub fn evaluate(
        &self,
        workers: &Workers,
        checkers: &[CheckerId],
        batch: &[Checked],
    ) -> Result<Vec<ProgramResult>> {
        let mut observed = vec![Observed::default(); batch.len()];
        let judge = |chosen: &[usize], observed: &[Observed]| -> Result<Vec<ProgramResult>> {
            let results = parallel_map(self.jobs, chosen, |&index| {
                check_stop()?;
                self.survive_panic(checkers, &batch[index], || {
                    self.judge_program(checkers, batch, index, &observed[index])
                })
            });
            results.into_iter().collect()
        };
        let run = |chosen: &[usize], observed: &mut [Observed]| -> Result<()> {
            let programs: Vec<_> = chosen.iter().map(|&index| &batch[index].program).collect();
            if !programs.is_empty() {
                for (&index, seen) in chosen.iter().zip(runtime::observe(workers, &programs)?) {
                    observed[index].run = Some(seen);
                }
            }
            Ok(())
        };
        let revise = |chosen: &[usize], observed: &[Observed], results: &mut [ProgramResult]| {
            let revised = chosen.iter().zip(judge(chosen, observed)?);
            revised.for_each(|(&index, result)| results[index] = result);
            anyhow::Ok(())
        };

        let mut chosen: Vec<usize> = (0..batch.len()).collect();
        let runs_all = self.uses(Phase::Runtime) && self.method != Method::MultiStep;
        if runs_all {
            run(&chosen, &mut observed)?;
        }
        let mut results = judge(&chosen, &observed)?;
        chosen.retain(|&index| !runs_all && self.needs_run(&results[index]));
        run(&chosen, &mut observed)?;
        revise(&chosen, &observed, &mut results)?;

        let (mut chosen, targets): (Vec<usize>, Vec<_>) = (results.iter().enumerate())
            .map(|(index, result)| (index, (&batch[index].program, self.to_explore(result))))
            .filter(|(_, (_, lines))| !lines.is_empty())
            .unzip();
        if !targets.is_empty() {
            let found = runtime::explore(workers, &targets, PROPERTY_SEED)?;
            for (&index, witnesses) in chosen.iter().zip(found) {
                observed[index].explored = witnesses;
            }
            chosen.retain(|&index| !observed[index].explored.is_empty());
            revise(&chosen, &observed, &mut results)?;
        }
        results.iter().for_each(log_withheld);
        if !self.is_recheck {
            results.iter().for_each(report_conflicts);
        }
        Ok(results)
    }

    fn needs_run(&self, result: &ProgramResult) -> bool {
        let is_wanted = |site: &SiteResult| {
            let is_open = (site.divergent || site.differs_in_precision) && !is_settled(site);
            // A type error that CPython raises there would veto the proof.
            let may_be_vetoed = (site.rulings())
                .any(|ruling| ruling.is_proof() && ruling.verdict == Verdict::FalsePositive);
            awaits_run(site) || ((is_open || may_be_vetoed) && self.uses(Phase::Runtime))
        };
        self.static_phases.is_none()
            && result.internal_error.is_none()
            && result.sites.iter().any(is_wanted)
    }

    /// The lines that property tests should aim at.
    fn to_explore(&self, result: &ProgramResult) -> Vec<u32> {
        if !self.uses(Phase::Property) || result.internal_error.is_some() {
            return Vec::new();
        }
        // A recheck may have one checker only, so no divergent site marks the place to test.
        if self.is_recheck && (self.explores_every_line || !result.divergent) {
            return (1..=result.text.lines().count() as u32).collect();
        }
        let is_wanted = |site: &&SiteResult| match self.method {
            Method::All => (site.answers.values()).any(|said| said.flags && !said.allowed),
            _ => site.divergent && !is_settled(site),
        };
        let wanted = result.sites.iter().filter(is_wanted);
        wanted.map(|site| site.start_line).collect()
    }
}

/// Whether a proof stands at the site that more evidence could not make firmer.
fn is_settled(site: &SiteResult) -> bool {
    let mut evidence = site.judgement.iter().flat_map(|judged| &judged.evidence);
    evidence.any(|given| given.strength.is_proof()) && !awaits_run(site)
}

/// Whether a proof is withheld for a reason that running the site could remove.
fn awaits_run(site: &SiteResult) -> bool {
    site.rulings().any(|ruling| {
        ruling.is_withheld_for(JudgeReason::MaybeUnreachable)
            || ruling.is_withheld_for(JudgeReason::MostCheckersAccept)
    })
}

/// Whether there is proof on both sides at some site.
pub fn has_conflict(result: &ProgramResult) -> bool {
    conflicts(result).next().is_some()
}

fn conflicts(result: &ProgramResult) -> impl Iterator<Item = &SiteResult> {
    (result.sites.iter()).filter(|site| {
        (site.rulings()).any(|ruling| ruling.is_withheld_for(JudgeReason::ConflictingProofs))
    })
}

fn report_conflicts(result: &ProgramResult) {
    let conflict = JudgeReason::ConflictingProofs.explanation();
    for site in conflicts(result) {
        let (path, line) = (&result.path, site.start_line);
        say(format_args!("{path}:{line}: {conflict}; please report it."));
    }
}

fn log_withheld(result: &ProgramResult) {
    for site in &result.sites {
        for (checker, ruling) in site.judgement.iter().flat_map(|judged| &judged.verdicts) {
            if let Some(withheld) = &ruling.withheld {
                tracing::debug!(
                    program = result.path,
                    site = site.start_line,
                    checker,
                    reason = withheld.reason.id(),
                    line = withheld.line,
                    "proof withheld"
                );
            }
        }
    }
}

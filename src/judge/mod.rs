//! Compares the checkers site by site, gathers evidence and weighs it.

mod answers;
mod evidence;
mod gather;
mod method;
mod source;
mod verdict;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use anyhow::Result;

use crate::infer::Library;
use crate::model::diagnostic::CheckerId;
use crate::model::evaluation::{Checked, ProgramResult, SiteResult};
use crate::model::verdict::Phase;
use crate::oracle::Oracle;
use crate::process::parallel_map;
use crate::python::Workers;
use crate::report::terminal::say;
use crate::runtime;
use crate::syntax::Module;
use answers::Case;
use answers::differences::Differences;
use answers::messages::Messages;
use evidence::flow;
use gather::Shown;
pub use method::Method;
pub use verdict::opinion::consult;

/// Fixed, so that a verdict depends on the program alone and anyone can repeat it.
const PROPERTY_SEED: u64 = 0;

#[derive(Clone)]
pub struct Judge {
    differences: Arc<Differences>,
    messages: Arc<Messages>,
    oracle: Arc<Oracle>,
    library: Option<Arc<flow::Stubs>>,
    method: Method,
    /// When set, no other phase gives evidence.
    only: Option<Phase>,
    is_recheck: bool,
    jobs: usize,
}

impl Judge {
    /// `rule_folders` hold a user's own rules, laid out as `oracle-rules/` is.
    pub fn new(rule_folders: &[PathBuf], method: Method, jobs: usize) -> Result<Self> {
        Ok(Self {
            differences: Arc::new(Differences::load(rule_folders)?),
            messages: Arc::new(Messages::load(rule_folders)?),
            oracle: Arc::new(Oracle::new(rule_folders)?),
            library: None,
            method,
            only: None,
            is_recheck: false,
            jobs,
        })
    }

    /// Gives the `flow` phase the standard library's stubs, without which it is silent.
    ///
    /// They may have to be installed, so they are opened only when a site diverges.
    pub fn with_library(self, open: fn() -> Result<Library>) -> Self {
        let open = move || {
            open()
                .inspect_err(|error| say(format_args!("Going without the flow phase: {error:#}")))
                .ok()
        };
        let library = Some(Arc::new(LazyLock::new(Box::new(open) as _)));
        Self { library, ..self }
    }

    /// A judge of faults that were proved before, for use with the accused checker alone.
    ///
    /// It cannot tell a fault from a hole in the type system, and takes it for a fault.
    pub fn rechecking(&self) -> Self {
        Self {
            method: Method::Comprehensive,
            is_recheck: true,
            ..self.clone()
        }
    }

    /// Gathers evidence from one phase, which is cheaper where a proof needs no other.
    pub fn only(self, phase: Phase) -> Self {
        let only = Some(phase);
        Self { only, ..self }
    }

    pub fn uses(&self, phase: Phase) -> bool {
        // A fault that needed a generated call may, once reduced, show in a plain run.
        let serves = |only| only == phase || (only, phase) == (Phase::Property, Phase::Runtime);
        self.method.uses(phase) && self.only.is_none_or(serves)
    }

    /// Sets the answers side by side. Runs nothing and gives no verdict.
    pub fn compare(&self, checkers: &[CheckerId], batch: &[Checked]) -> Result<Vec<ProgramResult>> {
        let results = parallel_map(self.jobs, batch, |checked| {
            let module = Module::parse(&checked.program.text)?;
            Ok(Case::new(&module, checkers, checked, &self.differences).result(|_| None))
        });
        results.into_iter().collect()
    }

    /// Gives verdicts. Each costlier step runs only on the programs that still call for it.
    pub fn evaluate(
        &self,
        workers: &Workers,
        checkers: &[CheckerId],
        batch: &[Checked],
    ) -> Result<Vec<ProgramResult>> {
        let mut shown = vec![Shown::default(); batch.len()];
        let rule_on = |chosen: &[usize], shown: &[Shown]| -> Result<Vec<ProgramResult>> {
            let rule = |&index: &usize| self.rule_on(checkers, batch, index, &shown[index]);
            parallel_map(self.jobs, chosen, rule).into_iter().collect()
        };
        let observe = |chosen: &[usize], shown: &mut [Shown]| -> Result<()> {
            let programs: Vec<_> = chosen.iter().map(|&index| &batch[index].program).collect();
            if !programs.is_empty() {
                for (&index, seen) in chosen.iter().zip(runtime::observe(workers, &programs)?) {
                    shown[index].run = Some(seen);
                }
            }
            Ok(())
        };
        let revise = |chosen: &[usize], shown: &[Shown], results: &mut [ProgramResult]| {
            let revised = chosen.iter().zip(rule_on(chosen, shown)?);
            revised.for_each(|(&index, result)| results[index] = result);
            anyhow::Ok(())
        };

        let mut chosen: Vec<usize> = (0..batch.len()).collect();
        let runs_all = self.uses(Phase::Runtime) && self.method != Method::MultiStep;
        if runs_all {
            observe(&chosen, &mut shown)?;
        }
        let mut results = rule_on(&chosen, &shown)?;
        chosen.retain(|&index| !runs_all && self.needs_run(&results[index]));
        observe(&chosen, &mut shown)?;
        revise(&chosen, &shown, &mut results)?;

        let (mut chosen, disputes): (Vec<usize>, Vec<_>) = (results.iter().enumerate())
            .map(|(index, result)| (index, (&batch[index].program, self.to_explore(result))))
            .filter(|(_, (_, lines))| !lines.is_empty())
            .unzip();
        if !disputes.is_empty() {
            let found = runtime::explore(workers, &disputes, PROPERTY_SEED)?;
            for (&index, witnesses) in chosen.iter().zip(found) {
                shown[index].explored = witnesses;
            }
            chosen.retain(|&index| !shown[index].explored.is_empty());
            revise(&chosen, &shown, &mut results)?;
        }
        if !self.is_recheck {
            results.iter().for_each(report_conflicts);
        }
        Ok(results)
    }

    fn needs_run(&self, result: &ProgramResult) -> bool {
        result.sites.iter().any(|site| {
            let is_open = (site.divergent || site.differs_in_precision) && !is_settled(site);
            has_note(site, verdict::MAY_BE_SKIPPED) || (is_open && self.uses(Phase::Runtime))
        })
    }

    /// The lines that property tests should aim at.
    fn to_explore(&self, result: &ProgramResult) -> Vec<u32> {
        if !self.uses(Phase::Property) {
            return Vec::new();
        }
        // One checker has no divergence to point the way.
        if self.is_recheck {
            return (1..=result.text.lines().count() as u32).collect();
        }
        let is_wanted = |site: &&SiteResult| match self.method {
            Method::All => site
                .answers
                .values()
                .any(|said| said.flags && !said.allowed),
            _ => site.divergent && !is_settled(site),
        };
        let wanted = result.sites.iter().filter(is_wanted);
        wanted.map(|site| site.start_line).collect()
    }
}

/// Whether a proof stands at the site that more evidence could not make firmer.
fn is_settled(site: &SiteResult) -> bool {
    let mut evidence = site.judgement.iter().flat_map(|judged| &judged.evidence);
    evidence.any(|given| given.strength.is_proof()) && !has_note(site, verdict::MAY_BE_SKIPPED)
}

fn has_note(site: &SiteResult, note: &str) -> bool {
    let mut rulings = (site.judgement.iter()).flat_map(|judged| judged.verdicts.values());
    rulings.any(|ruling| ruling.note.as_deref() == Some(note))
}

/// Whether there is proof on both sides at some site.
pub fn has_conflict(result: &ProgramResult) -> bool {
    (result.sites.iter()).any(|site| has_note(site, verdict::CONFLICT))
}

fn report_conflicts(result: &ProgramResult) {
    for site in (result.sites.iter()).filter(|site| has_note(site, verdict::CONFLICT)) {
        let (path, line, conflict) = (&result.path, site.start_line, verdict::CONFLICT);
        say(format_args!("{path}:{line}: {conflict}; please report it."));
    }
}

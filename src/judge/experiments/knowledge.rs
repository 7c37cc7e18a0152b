//! Proves a fault that the run could not hold against a checker, by asking what the checker knew.
//!
//! The observer cannot tell what type a checker gives to the result of a library call, for example.
//! If it is `Any`, missing the fault is fair. If the checker reveals a full type for every value
//! that led to the fault, it had what it needed.

use anyhow::Result;
use ruff_text_size::TextRange;

use super::BUDGET_BYTES;
use super::ask::{Asked, Replies};
use super::lab::Lab;
use crate::control::probe;
use crate::judge::Judge;
use crate::model::evaluation::{ProgramResult, SiteResult};
use crate::model::verdict::Evidence;
use crate::model::withheld::{JudgeReason, Withheld};
use crate::syntax::Module;

/// One checker that a run proves wrong at one site, if it knows the types there.
struct Inquiry {
    site: usize,
    /// Its index in the lab.
    checker: usize,
    asked: Asked,
}

impl Judge {
    /// Asks the checkers that `is_wanted` picks, by their program's index, site and name.
    pub(super) fn ask_about_faults(
        &self,
        lab: &mut Lab,
        results: &mut [ProgramResult],
        is_wanted: impl Fn(usize, &SiteResult, &str) -> bool,
    ) -> Result<()> {
        let plan = |(program, result): (usize, &ProgramResult)| {
            self.experiment_on(result, || {
                inquiries(lab, result, |site, name| is_wanted(program, site, name))
            })
        };
        let planned: Vec<Vec<Inquiry>> = results.iter().enumerate().map(plan).collect();
        lab.check(
            self,
            planned
                .iter()
                .flatten()
                .map(|it| (it.checker, &it.asked.program)),
        )?;
        for (result, inquiries) in results.iter_mut().zip(planned) {
            for inquiry in inquiries {
                inquiry.conclude(lab, &mut result.sites[inquiry.site]);
            }
        }
        Ok(())
    }
}

fn inquiries(
    lab: &Lab,
    result: &ProgramResult,
    is_wanted: impl Fn(&SiteResult, &str) -> bool,
) -> Vec<Inquiry> {
    let mut found = Vec::new();
    let sites = result.sites.iter().enumerate();
    let conditional =
        sites.filter_map(|(index, site)| Some((index, site, site.run.if_types_known.as_ref()?)));
    for (index, site, conditional) in conditional.take(BUDGET_BYTES / result.text.len().max(1)) {
        let Ok(module) = Module::parse(site.isolated.as_ref().unwrap_or(&result.text)) else {
            continue;
        };
        let ranges = conditional
            .values
            .iter()
            .map(|it| module.range_of(it.start, it.end));
        let Some(ranges) = ranges.collect::<Option<Vec<TextRange>>>() else {
            continue;
        };
        let accused = (conditional.judgement.verdicts.iter())
            .filter(|(name, it)| it.is_proof() && is_wanted(site, name));
        for checker in accused.filter_map(|(name, _)| lab.index_of(name)) {
            found.extend(probe::about_values(&module, &ranges).map(|probe| Inquiry {
                site: index,
                checker,
                asked: Asked::new(result, probe),
            }));
        }
    }
    found
}

impl Inquiry {
    fn conclude(&self, lab: &Lab, site: &mut SiteResult) -> Option<()> {
        let name = &lab.ids[self.checker].name;
        let replies = self
            .asked
            .replies(lab, self.checker)
            .filter(Replies::is_answered)?;
        let (judged, conditional) = (
            site.judgement.as_mut()?,
            &site.run.if_types_known.as_ref()?.judgement,
        );
        if let Some((question, _)) = replies.first_unknown() {
            let ruling = judged.verdicts.get_mut(name).filter(|it| !it.is_proof())?;
            *ruling = ruling
                .clone()
                .because(Withheld::new(JudgeReason::RevealsAny, question.line));
            return None;
        }
        let ruling = conditional.verdicts.get(name)?;
        let fault = conditional.evidence.get(ruling.decided_by?)?;
        let tool = lab.ids[self.checker].tool.name();
        let evidence = Evidence {
            message: format!(
                "{} {tool} reveals that {}.",
                fault.message,
                replies.quoted()?
            ),
            checker: Some(name.clone()),
            ..fault.clone()
        };
        judged.accuse(name, ruling.class?, evidence, &site.answers);
        Some(())
    }
}

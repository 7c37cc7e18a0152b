//! Lets a checker testify against itself, on a rewrite that should get the same answer.
//!
//! A control shows that the checker contradicts itself, and not which of its answers is right. The
//! other checkers say that: so controls are tried only against a checker that is outvoted, at a
//! site where no evidence is on its side.

use std::collections::BTreeSet;

use anyhow::Result;

use super::BUDGET_BYTES;
use super::lab::Lab;
use super::trial::{Probes, Trial};
use crate::control::{self, Rewrite};
use crate::judge::Judge;
use crate::model::control::ControlKind;
use crate::model::diagnostic::Tool;
use crate::model::evaluation::{ProgramResult, SiteResult};
use crate::model::verdict::{Evidence, FaultClass, Phase, Ruling, Truth, Verdict};
use crate::process::{check_stop, parallel_map};

/// How many other tools must accept what the suspect rejects. A missed error takes one more.
const FEWEST_WITNESSES: usize = 2;

/// A checker whose answer at a site a control could show to be wrong.
#[derive(Clone, Copy)]
pub struct Suspect<'a> {
    /// The program's index among the results.
    pub program: usize,
    pub site: &'a SiteResult,
    pub checker: &'a str,
    pub flags: bool,
    /// Other evidence has proved it wrong already.
    pub is_proved: bool,
}

impl Judge {
    /// Tries the rewrites that `is_wanted` picks against each suspect, and revises `results`.
    pub(super) fn try_controls(
        &self,
        lab: &mut Lab,
        results: &mut [ProgramResult],
        is_wanted: impl Fn(&Suspect<'_>, &Rewrite) -> bool + Sync,
    ) -> Result<()> {
        let numbered: Vec<(usize, &ProgramResult)> = results.iter().enumerate().collect();
        let planned = parallel_map(self.jobs, &numbered, |&(program, result)| {
            check_stop()?;
            Ok(self.experiment_on(result, || self.plan(lab, program, result, &is_wanted)))
        });
        let planned: Vec<Vec<Trial>> = planned.into_iter().collect::<Result<_>>()?;
        let mut trials: Vec<Trial> = planned.into_iter().flatten().collect();
        let controls = trials
            .iter()
            .flat_map(|trial| trial.programs().map(|it| (trial.checker, it)));
        lab.check(self, controls)?;

        let mut probes = Vec::new();
        for trial in &mut trials {
            trial.keep_changed_answers(lab);
            probes.push(trial.probes(&results[trial.program]));
        }
        let asked = trials.iter().zip(&probes).flat_map(|(trial, probes)| {
            let all = probes.iter().flat_map(Probes::all);
            all.map(|it| (trial.checker, &it.program))
        });
        let unchanged: Vec<_> = (trials.iter().zip(&probes))
            .map(|(trial, probes)| {
                probes
                    .as_ref()
                    .map(|_| trial.unchanged(&results[trial.program]))
            })
            .collect();
        let repeated = (trials.iter().zip(&unchanged))
            .filter_map(|(trial, program)| Some((trial.checker, program.as_ref()?)));
        lab.check(self, asked.chain(repeated))?;
        for ((trial, probes), unchanged) in trials.iter().zip(probes).zip(&unchanged) {
            if let Some((probes, unchanged)) = probes.zip(unchanged.as_ref())
                && trial.is_repeated(lab, unchanged)
            {
                trial.conclude(lab, &probes, &mut results[trial.program].sites[trial.site]);
            }
        }
        Ok(())
    }

    fn plan(
        &self,
        lab: &Lab,
        program: usize,
        result: &ProgramResult,
        is_wanted: &impl Fn(&Suspect<'_>, &Rewrite) -> bool,
    ) -> Vec<Trial> {
        let (mut trials, mut budget) = (Vec::new(), BUDGET_BYTES);
        // A tool that failed, or the fifth where references make four in all, might side with the
        // suspect and break a tie.
        let lacks_a_tool = !self.is_recheck
            && (!result.failures.is_empty() || lab.ids.iter().any(|it| it.is_reference));
        for (index, site) in result.sites.iter().enumerate() {
            let (flagging, accepting) = site.votes();
            if lacks_a_tool && flagging == accepting {
                continue;
            }
            for (name, ruling) in site.judgement.iter().flat_map(|judged| &judged.verdicts) {
                let Some((checker, class)) =
                    lab.index_of(name).zip(self.suspicion(site, name, ruling))
                else {
                    continue;
                };
                let suspect = Suspect {
                    program,
                    site,
                    checker: name,
                    flags: class == FaultClass::FalsePositive,
                    is_proved: ruling.is_proof(),
                };
                let suits = |rewrite: &Rewrite| {
                    let can_show = match class {
                        FaultClass::FalsePositive => rewrite.kind.can_prove() || !suspect.is_proved,
                        FaultClass::LostPrecision => rewrite.kind == ControlKind::SameMeaning,
                        FaultClass::Spec | FaultClass::Unsound => rewrite.is_reversible,
                    };
                    let is_exempt = self
                        .differences
                        .allows_control(&lab.ids[checker], rewrite.id);
                    can_show && !is_exempt && is_wanted(&suspect, rewrite)
                };
                if !control::REWRITES.iter().any(suits) {
                    continue;
                }
                let Some(left) = budget.checked_sub(result.text.len()) else {
                    return trials;
                };
                budget = left;
                let Some(mut trial) =
                    Trial::new(result, (program, index, checker), name, class, suits)
                else {
                    continue;
                };
                trial.keep_within(&mut budget);
                trials.push(trial);
            }
        }
        trials
    }

    /// The fault that a control would prove, if all the other conditions of that proof hold.
    pub(in crate::judge) fn suspicion(
        &self,
        site: &SiteResult,
        checker: &str,
        ruling: &Ruling,
    ) -> Option<FaultClass> {
        let (answer, judged) = site.answers.get(checker).zip(site.judgement.as_ref())?;
        if answer.allowed || ruling.verdict == Verdict::Allowed || ruling.is_excused() {
            return None;
        }
        if ruling.class == Some(FaultClass::LostPrecision) {
            return ruling.class;
        }
        let tools = |flags: bool| -> BTreeSet<&str> {
            let alike = site
                .answers
                .iter()
                .filter(|(_, it)| !it.allowed && it.flags == flags);
            alike.map(|(name, _)| Tool::name_in(name)).collect()
        };
        let (with, mut against) = (tools(answer.flags), tools(!answer.flags));
        against.remove(Tool::name_in(checker));
        let is_outvoted = if answer.flags {
            against.len() >= FEWEST_WITNESSES && against.len() >= with.len()
        } else {
            // The error on the control may be the false one, and the others' may be about anything.
            against.len() > FEWEST_WITNESSES && with.len() == 1
        };
        let (own_side, class) = if answer.flags {
            (Truth::Error, FaultClass::FalsePositive)
        } else {
            (Truth::Ok, FaultClass::Unsound)
        };
        // The inferencer guesses, so a clean run of the site is enough to set it aside.
        let speaks_for_it =
            |it: &Evidence| it.claim == own_side && !(it.phase == Phase::Flow && site.run.has_run);
        let has_support =
            judged.evidence.iter().any(speaks_for_it) || answer.flags && site.run.shows_fault;
        // A fault that the run showed and held back has a reason which a control does not answer.
        let is_explained = !answer.flags && site.run.shows_fault;
        ((is_outvoted || self.is_recheck) && !has_support && !is_explained).then_some(class)
    }
}

//! Judges a site on its own slice, where an error elsewhere in the file kept it from being judged.

use std::collections::BTreeSet;

use anyhow::Result;

use super::BUDGET_BYTES;
use super::lab::{Lab, variant};
use crate::control::slice::{Criterion, slice};
use crate::judge::Judge;
use crate::model::diagnostic::Severity;
use crate::model::evaluation::{Answer, ProgramResult, SiteResult};
use crate::model::program::Program;
use crate::model::verdict::{Ruling, Truth, Verdict};
use crate::model::withheld::{JudgeReason, Reason};
use crate::process::{check_stop, parallel_map};
use crate::python::Workers;
use crate::syntax::Module;

impl Judge {
    pub(super) fn isolate(
        &self,
        workers: &Workers,
        lab: &Lab,
        results: &mut [ProgramResult],
    ) -> Result<()> {
        let slices = parallel_map(self.jobs, results, |result| {
            check_stop().map(|()| self.experiment_on(result, || slices_of(result)))
        });
        let (mut places, mut programs) = (Vec::new(), Vec::new());
        for (program, slices) in slices.into_iter().enumerate() {
            for (site, slice) in slices? {
                places.push((program, site));
                programs.push(slice);
            }
        }
        if programs.is_empty() {
            return Ok(());
        }
        let mut checked = lab.check_on_all(programs)?;
        let mut is_faithful = Vec::new();
        for (&(program, site), compared) in places.iter().zip(self.compare(&lab.ids, &checked)?) {
            let whole = &results[program].sites[site];
            is_faithful
                .push(same_site(&compared, whole).is_some_and(|it| has_same_answers(it, whole)));
        }
        let (mut for_places, mut for_checked) = (is_faithful.iter(), is_faithful.iter());
        places.retain(|_| for_places.next() == Some(&true));
        checked.retain(|_| for_checked.next() == Some(&true));
        for ((program, site), judged) in places
            .into_iter()
            .zip(self.evaluate(workers, &lab.ids, &checked)?)
        {
            adopt(&mut results[program].sites[site], &judged);
        }
        Ok(())
    }
}

/// Each with the index of its site.
fn slices_of(result: &ProgramResult) -> Vec<(usize, Program)> {
    let mut blocked = (result.sites.iter().enumerate())
        .filter(|(_, site)| is_blocked(result, site))
        .peekable();
    let Some(Ok(module)) = blocked.peek().map(|_| Module::parse(&result.text)) else {
        return Vec::new();
    };
    let flagged = result
        .sites
        .iter()
        .filter(|site| site.answers.values().any(|it| it.flags));
    let flagged: BTreeSet<u32> = flagged.map(|site| site.start_line).collect();
    // Cutting a slice takes time in proportion to the whole program.
    let affordable = blocked.take(BUDGET_BYTES / result.text.len().max(1));
    let cut = |(index, site): (usize, &SiteResult)| {
        let (flagging, accepting) = site.votes();
        let criterion = Criterion {
            line: site.start_line,
            flagged: &flagged,
            keeps_callers: flagging > accepting || site.run.shows_fault,
        };
        Some((index, variant(result, slice(&module, &criterion)?)))
    };
    affordable.filter_map(cut).collect()
}

/// Whether another line keeps some checker from being judged here, or kept the run from getting here.
fn is_blocked(result: &ProgramResult, site: &SiteResult) -> bool {
    let is_excused = |ruling: &Ruling| {
        let withheld = ruling
            .withheld
            .as_ref()
            .filter(|it| !(site.start_line..=site.end_line).contains(&it.line));
        withheld.is_some_and(|it| {
            matches!(
                it.reason,
                Reason::Judge(
                    JudgeReason::IgnoreComment
                        | JudgeReason::UnresolvedImport
                        | JudgeReason::FollowsFromOwnError
                        | JudgeReason::DependsOnError
                        | JudgeReason::ReportsLaterError
                        | JudgeReason::DependsOnDisputedLine
                )
            )
        })
    };
    let (flagging, accepting) = site.votes();
    let is_in_minority = |(checker, ruling): (&String, &Ruling)| {
        let flags = site.answers.get(checker).is_some_and(|it| it.flags);
        let is_outvoted = if flags {
            flagging <= accepting
        } else {
            accepting <= flagging
        };
        // A run can prove a majority wrong, and nothing else can.
        is_excused(ruling) && (is_outvoted || site.run.shows_fault)
    };
    let was_cut_off = result.run.as_ref().is_some_and(|run| run.stopped.is_some())
        && !site.run.has_run
        && !site.run.shows_fault
        && flagging > accepting
        && !site.rulings().any(Ruling::is_proof);
    let mut verdicts = site.judgement.iter().flat_map(|judged| &judged.verdicts);
    site.divergent
        && result.internal_error.is_none()
        && (was_cut_off || verdicts.any(is_in_minority))
}

fn same_site<'a>(slice: &'a ProgramResult, whole: &SiteResult) -> Option<&'a SiteResult> {
    slice
        .sites
        .iter()
        .find(|it| it.start_line == whole.start_line)
}

/// Whether every checker accepts both, or flags both under the same rules and reveals the same.
fn has_same_answers(one: &SiteResult, other: &SiteResult) -> bool {
    let gist = |answer: &Answer| {
        let errors = answer
            .diagnostics
            .iter()
            .filter(|it| answer.flags && it.severity != Severity::Note);
        let rules: BTreeSet<_> = errors.map(|it| it.rule.clone()).collect();
        let revealed: Vec<_> = answer
            .diagnostics
            .iter()
            .filter_map(|it| it.revealed.clone())
            .collect();
        (answer.flags, answer.allowed, rules, revealed)
    };
    one.answers.keys().eq(other.answers.keys())
        && one
            .answers
            .values()
            .map(gist)
            .eq(other.answers.values().map(gist))
}

/// Takes the slice's judgement if it loses no proof and no fault, and judges some further checker.
fn adopt(site: &mut SiteResult, slice: &ProgramResult) {
    let Some((alone, old)) = same_site(slice, site).zip(site.judgement.as_ref()) else {
        return;
    };
    let Some(new) = &alone.judgement else {
        return;
    };
    let pairs = || old.verdicts.values().zip(new.verdicts.values());
    let standing = |it: &Ruling| {
        (
            it.is_proof(),
            it.verdict != Verdict::Uncertain,
            !it.is_excused(),
        )
    };
    let loses_fault = (site.run.shows_fault || old.truth == Truth::Error) && new.truth == Truth::Ok;
    if !loses_fault
        && pairs().all(|(old, new)| new.is_proof() || !old.is_proof())
        && pairs().any(|(old, new)| standing(new) > standing(old))
    {
        site.judgement.clone_from(&alone.judgement);
        site.run.has_run |= alone.run.has_run;
        site.run.shows_fault |= alone.run.shows_fault;
        site.run
            .if_types_known
            .clone_from(&alone.run.if_types_known);
        site.isolated = Some(slice.text.clone());
    }
}

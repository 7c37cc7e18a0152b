//! Runs the experiments that tell causes apart, and records which findings repeat another.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Findings;
use super::backlog::absorbs_repeats;
use crate::checkers::Cost;
use crate::model::cause::Cause;
use crate::model::diagnostic::{Outcome, Tool};
use crate::model::finding::{Finding, Status};
use crate::model::program::{Program, Provenance};
use crate::process::{catch_panic, check_stop, parallel_map};
use crate::report::progress;
use crate::report::terminal::count;
use crate::store::corpus::{Corpus, Entry};
use crate::triage::Draft;
use crate::triage::cause::{Experiments, Member, errors_at, representatives};

/// How many stored findings share a batch. An interruption loses no more than that.
const EXAMINED_TOGETHER: usize = 100;

/// One finding's experiments, and the checkers that run them, by index in the checker set.
struct Plan<'a> {
    entry: &'a Entry,
    experiments: Experiments,
    accused: usize,
    reference: Option<usize>,
}

impl Findings<'_> {
    /// A cause for each entry. There is none for a crash whose report names its cause, or where no
    /// selected checker is right about the site.
    pub(super) fn find_causes(&self, entries: &[&Entry]) -> Result<Vec<Option<Cause>>> {
        let plans: Vec<Option<Plan<'_>>> = entries.iter().map(|it| self.plan(it)).collect();
        // The variants of a crash get a batch of their own, since each that crashes spoils its run.
        let checkers = 0..self.pipeline.checker_set.ids().len();
        let runs: Vec<(usize, bool)> = checkers.flat_map(|it| [(it, false), (it, true)]).collect();
        let run = |&(checker, is_failure): &(usize, bool)| -> Result<Vec<Outcome>> {
            let alike = (plans.iter().flatten()).filter(|it| it.is_failure() == is_failure);
            let programs: Vec<Program> = alike.flat_map(|it| it.programs(checker)).collect();
            let alone = self.pipeline.checker_set.subset(&[checker]).for_reduction();
            let outcomes = (alone.expecting_crashes(is_failure))
                .check(&programs.iter().collect::<Vec<_>>(), &|_| ())?;
            Ok(outcomes.into_iter().flatten().collect())
        };
        let mut outcomes = BTreeMap::new();
        for (key, answers) in runs
            .iter()
            .zip(parallel_map(self.pipeline.jobs, &runs, run))
        {
            outcomes.insert(*key, answers?.into_iter());
        }
        let mut conclude = |plan: &Plan<'_>| {
            let mut take = |checker: usize| -> Vec<Outcome> {
                let own = outcomes.get_mut(&(checker, plan.is_failure()));
                (own.into_iter().flatten().take(plan.texts(checker).len())).collect()
            };
            let accused = take(plan.accused);
            let reference = plan.reference.map(take).unwrap_or_default();
            let program = plan.entry.finding.program(&plan.entry.text);
            plan.experiments.conclude(&program.id, &accused, &reference)
        };
        Ok(plans.iter().map(|it| conclude(it.as_ref()?)).collect())
    }

    fn plan<'a>(&self, entry: &'a Entry) -> Option<Plan<'a>> {
        let Entry { finding, text } = entry;
        let is_named = (finding.failure.as_ref()).is_some_and(|it| it.signature.names_the_cause());
        // The family names the cause of explosive growth, and each edit would cost a time limit.
        if is_named || finding.instability.is_some() || finding.growth.is_some() {
            return None;
        }
        let ids = self.pipeline.checker_set.ids();
        let is_its_own = |index: &usize| {
            ids[*index].tool == finding.checker && ids[*index].version == finding.version
        };
        let accused = (0..ids.len())
            .find(is_its_own)
            .or(self.newest(finding.checker))?;
        let draft = Draft {
            text: text.clone(),
            line: (!finding.verdict.is_failure()).then_some(finding.line),
        };
        // The edits are the reducer's, which has already saved any program that makes one panic.
        let experiments = catch_panic(|| Experiments::plan(&draft, finding.verdict)).ok()??;
        let reference = if finding.verdict.is_failure() {
            None
        } else {
            Some(self.cheapest_right_checker(finding, &experiments)?)
        };
        Some(Plan {
            entry,
            experiments,
            accused,
            reference,
        })
    }

    fn cheapest_right_checker(
        &self,
        finding: &Finding,
        experiments: &Experiments,
    ) -> Option<usize> {
        let right = finding.outputs.iter().filter(|it| {
            errors_at(&it.outcome, experiments.site())
                .is_some_and(|errors| errors.is_empty() != finding.verdict.is_missed_error())
        });
        let mut tools: Vec<Tool> = right.filter_map(|it| Some(it.id()?.tool)).collect();
        tools.retain(|&tool| tool != finding.checker);
        tools.sort();
        tools.sort_by(|&one, &other| Cost::of(one).program.total_cmp(&Cost::of(other).program));
        tools.into_iter().find_map(|tool| self.newest_build(tool))
    }

    /// Runs the experiments on those of `entries` that have no results for their present program.
    /// False if there is none.
    pub(super) fn update_causes(&self, entries: &[Entry]) -> Result<bool> {
        let is_due = |Entry { finding, text }: &&Entry| {
            let is_current = |cause: &Cause| {
                cause.revision == Cause::REVISION && cause.program_id == finding.program(text).id
            };
            absorbs_repeats(finding) && !finding.cause.as_ref().is_some_and(is_current)
        };
        let due: Vec<&Entry> = entries.iter().filter(is_due).collect();
        for batch in due.chunks(EXAMINED_TOGETHER) {
            let findings = count(batch.len(), "finding");
            let _spinner = progress::spinner(&format!("Looking for the causes of {findings}"));
            for (Entry { finding, .. }, cause) in batch.iter().zip(self.find_causes(batch)?) {
                (self.corpus).update(finding.checker, &finding.id, |it| it.cause = cause)?;
            }
        }
        Ok(!due.is_empty())
    }
}

impl Plan<'_> {
    fn is_failure(&self) -> bool {
        self.entry.finding.verdict.is_failure()
    }

    fn texts(&self, checker: usize) -> Vec<&str> {
        if checker == self.accused {
            self.experiments.for_accused().collect()
        } else if Some(checker) == self.reference {
            self.experiments.for_reference().collect()
        } else {
            Vec::new()
        }
    }

    fn programs(&self, checker: usize) -> impl Iterator<Item = Program> {
        let finding = &self.entry.finding;
        self.texts(checker).into_iter().map(|text| {
            Program::new(text.to_owned(), Provenance::default())
                .within(finding.support.clone(), finding.environment.clone())
        })
    }
}

/// Sets `repeats` on every finding from what is stored, and gives the entries. Runs no checker.
pub fn regroup(corpus: &Corpus) -> Result<Vec<Entry>> {
    // An invalid finding is not listed, so it must not hide others.
    let takes_part =
        |it: &Entry| absorbs_repeats(&it.finding) && it.finding.status != Status::Invalid;
    let (open, closed): (Vec<Entry>, Vec<Entry>) =
        corpus.list()?.entries.into_iter().partition(takes_part);
    let members: Vec<Member> = open.iter().map(|it| Member::of(&it.finding)).collect();
    let open = open.into_iter().zip(representatives(&members));
    let regrouped = |(entry, repeats): (Entry, Option<&str>)| {
        check_stop()?;
        if entry.finding.repeats.as_deref() == repeats {
            return Ok(entry);
        }
        corpus.update(entry.finding.checker, &entry.finding.id, |finding| {
            finding.repeats = repeats.map(str::to_owned);
        })
    };
    (open.chain(closed.into_iter().map(|it| (it, None))))
        .map(regrouped)
        .collect()
}

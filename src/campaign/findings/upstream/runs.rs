//! Runs the programs of known bugs, and reduces the faults in them that may be a finding's.
//!
//! The results are kept in the workspace, so each program costs time once for each release.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::super::Findings;
use super::super::interestingness::{self, InterestingnessTest};
use super::super::reduce::budget;
use super::super::task::Task;
use super::candidates::Question;
use crate::campaign::pipeline::Depth;
use crate::checkers::CheckerSet;
use crate::model::cause::Cause;
use crate::model::evaluation::ProgramResult;
use crate::model::finding::{FindingClass, Tier};
use crate::model::program::{Program, Provenance};
use crate::model::upstream::{KnownBug, Upstream};
use crate::store::upstream::{load_run, save_run};
use crate::triage::reduce::{self, advance};
use crate::triage::target::{Proof, faults};
use crate::triage::upstream::{Fault, Likeness, Reduced, Reduction};

/// How many programs share a batch. An interruption loses no more than that.
const RUN_TOGETHER: usize = 100;

/// What one checker got wrong on one program.
#[derive(Serialize, Deserialize)]
struct Run {
    /// The release and arguments of the checker, and the release of Pytifex.
    build: String,
    /// How many checkers took part. More of them may prove more.
    checkers: usize,
    faults: Vec<Fault>,
}

/// What is on record about one finding.
pub struct Answer {
    /// The records whose programs show its bug.
    pub matches: Vec<Upstream>,
    /// Those whose programs come close to that.
    pub alike: Vec<Upstream>,
}

/// One program, and the questions that it may answer.
struct Trial<'a> {
    askers: Vec<(&'a Question, &'a KnownBug)>,
    run: Option<Run>,
}

impl Trial<'_> {
    fn bug(&self) -> &KnownBug {
        self.askers[0].1
    }

    fn program(&self) -> Program {
        Program::new(self.bug().code.clone(), Provenance::default())
    }

    fn is_worth_reducing(&self, fault: &Fault) -> bool {
        self.askers.iter().any(|(question, bug)| {
            question.sought.is_worth_reducing(fault)
                && bug.record_of(fault.kind, fault.site.as_ref()).is_some()
        })
    }

    fn is_due(&self) -> bool {
        (self.run.as_ref()).is_none_or(|run| run.faults.iter().any(|it| self.is_worth_reducing(it)))
    }
}

impl Findings<'_> {
    /// One for each question. `checker` is an index in the checker set.
    pub(super) fn answer(&self, checker: usize, questions: &[Question]) -> Result<Vec<Answer>> {
        let empty = self.empty_run(checker);
        let is_current = |run: &Run| run.build == empty.build && run.checkers >= empty.checkers;
        let mut trials: BTreeMap<&str, Trial<'_>> = BTreeMap::new();
        for question in questions {
            for bug in &question.candidates {
                let trial = trials.entry(&bug.code).or_insert_with(|| Trial {
                    askers: Vec::new(),
                    run: load_run(&self.workspace, bug).filter(is_current),
                });
                trial.askers.push((question, bug));
            }
        }
        let mut due: Vec<&mut Trial<'_>> = trials.values_mut().filter(|it| it.is_due()).collect();
        for batch in due.chunks_mut(RUN_TOGETHER) {
            self.run_trials(checker, batch)?;
        }
        let faults_in = |bug: &KnownBug| {
            let run = trials.get(bug.code.as_str()).and_then(|it| it.run.as_ref());
            run.map_or(&[][..], |it| &it.faults)
        };
        let answer = |question: &Question| {
            let (mut matches, mut alike) = (Vec::new(), Vec::new());
            for bug in &question.candidates {
                let compared = faults_in(bug).iter().filter_map(|fault| {
                    let likeness = question.sought.likeness(fault)?;
                    Some((likeness, bug.record_of(fault.kind, fault.site.as_ref())?))
                });
                match compared.min_by_key(|it| Reverse(it.0)) {
                    Some((Likeness::Same, record)) => matches.push(record),
                    Some((Likeness::Likely, record)) => alike.push(record),
                    None => {}
                }
            }
            matches.extend(question.own_issue.clone());
            Answer { matches, alike }
        };
        Ok(questions.iter().map(answer).collect())
    }

    fn empty_run(&self, checker: usize) -> Run {
        let ids = self.pipeline.checker_set.ids();
        let (version, arguments) = (&ids[checker].version, &ids[checker].altered_by);
        let (arguments, pytifex) = (
            arguments.as_deref().unwrap_or("-"),
            env!("CARGO_PKG_VERSION"),
        );
        Run {
            build: format!("{version} {arguments} {pytifex} {}", Cause::REVISION),
            checkers: ids.len(),
            faults: Vec::new(),
        }
    }

    /// Leaves each trial with a run in which nothing is left to reduce, and stores that.
    fn run_trials(&self, checker: usize, trials: &mut [&mut Trial<'_>]) -> Result<()> {
        let (usable, _) =
            self.usable(trials.iter().map(|it| it.program()).collect(), Clone::clone)?;
        let mut results = self.pipeline.empty_results();
        let for_search = self.pipeline.with_checkers(CheckerSet::for_search);
        for_search.examine(&usable, Depth::Evaluate, &mut results)?;

        let name = &self.pipeline.checker_set.ids()[checker].name;
        let (mut runs, mut places, mut proofs) = (Vec::new(), Vec::new(), Vec::new());
        for trial in trials.iter() {
            let (id, mut run) = (trial.program().id, self.empty_run(checker));
            let result = results.programs.iter().find(|it| it.id == id);
            for proof in result.into_iter().flat_map(|it| faults_of(it, name)) {
                let fault = Fault::of(&proof);
                let mut earlier = trial.run.iter().flat_map(|it| &it.faults);
                let earlier = earlier.find(|it| it.kind == fault.kind && it.site == fault.site);
                let fault = earlier.cloned().unwrap_or(fault);
                if trial.is_worth_reducing(&fault) {
                    places.push((runs.len(), run.faults.len()));
                    proofs.push(proof);
                }
                run.faults.push(fault);
            }
            runs.push(run);
        }
        for ((run, fault), reduction) in
            places.into_iter().zip(self.reduce_aside(checker, &proofs)?)
        {
            runs[run].faults[fault].reduction = reduction;
        }
        for (trial, run) in trials.iter_mut().zip(runs) {
            save_run(&self.workspace, trial.bug(), &run)?;
            trial.run = Some(run);
        }
        Ok(())
    }

    /// Reduces as for a finding, but queues and files nothing: the programs are other people's.
    fn reduce_aside(&self, checker: usize, proofs: &[Proof<'_>]) -> Result<Vec<Reduction>> {
        let ids = self.pipeline.checker_set.ids();
        let (mut tasks, mut tests, mut reductions) = (Vec::new(), Vec::new(), Vec::new());
        // Only a reference has no task, and `checker` is none.
        for (task, proof) in proofs
            .iter()
            .filter_map(|it| Some((Task::of(it, &ids)?, it)))
        {
            let test = InterestingnessTest::new(proof, checker, &ids);
            reductions.push(reduce::Reduction::new(
                proof.draft(),
                test.stray_errors,
                budget(&task),
            ));
            tests.push(test);
            tasks.push(task);
        }
        while !reductions.iter().all(reduce::Reduction::is_done) {
            advance(&mut reductions, |batch| {
                let batch: Vec<_> = batch
                    .iter()
                    .map(|&(owner, draft)| (&tests[owner], draft))
                    .collect();
                interestingness::holds(self.pipeline, &batch)
            })?;
        }
        let smallest = (tasks.iter().zip(&reductions)).map(|(task, it)| (task, it.steps.last()));
        let described = self.describe(&smallest.collect::<Vec<_>>())?.into_iter();
        let done = |finding| Reduction::Done(Reduced::of(finding));
        Ok(described
            .map(|it| it.map_or(Reduction::Lost, done))
            .collect())
    }
}

/// Leads count too. A report's code is seldom written so that it proves its bug, and often does
/// once it is reduced.
fn faults_of<'a>(result: &'a ProgramResult, checker: &str) -> impl Iterator<Item = Proof<'a>> {
    let all = Tier::ALL.into_iter().flat_map(|tier| faults(result, tier));
    let is_comparable = |it: &Proof<'_>| {
        it.target.tier == Tier::Finding || it.class() != FindingClass::LostPrecision
    };
    all.filter(move |it| it.checker == checker && is_comparable(it))
}

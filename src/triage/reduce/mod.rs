//! Reduces many programs in lockstep, so that their candidates share batches.
//!
//! A round tries many edits of one draft, each by itself. The next round combines those that
//! worked. Starting a checker costs far more than one more program, so rounds are few and wide.

mod cleanup;
mod draft;
mod driver;
mod oddities;
mod passes;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use anyhow::Result;

use crate::process::{Panicked, catch_panic, check_stop};
use crate::syntax::Module;
use crate::syntax::edit::Edit;
use crate::syntax::view::View;
use cleanup::Baseline;
pub use draft::Draft;
use draft::edit_key;
pub use driver::without_driver;
use passes::{STAGES, Stages};

/// A round with fewer candidates than this takes in the next stage too.
const MIN_ROUND: usize = 8;
const MAX_ROUNDS: usize = 60;

/// How much one program may cost.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// The most candidates in a round, after the first stage.
    pub width: usize,
    /// How many candidates may show the fault. For a crash or a hang those are the slow ones.
    pub successes: usize,
}

/// Whether a candidate still shows the fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interest {
    /// `stray_errors` counts the errors that checkers report away from the accused site.
    Interesting {
        stray_errors: usize,
    },
    Uninteresting,
}

pub struct Reduction {
    /// Every draft that was kept, from the original to the smallest.
    pub steps: Vec<Draft>,
    /// Set if a pass panicked on the last of `steps`, which ended the reduction there.
    pub panic: Option<Panicked>,
    stages: Stages,
    stray_errors: usize,
    budget: Budget,
    /// Edits that failed on this or an earlier draft, and wait until all others are tried.
    failed: HashSet<String>,
    tried: HashSet<Draft>,
    /// Edits that each worked on the draft before the last step, best first.
    to_combine: Vec<Edit>,
    rounds: usize,
    is_done: bool,
}

struct Candidate {
    draft: Draft,
    /// The one edit that made it, after its `edit_key`. `None` for a combination.
    single: Option<(String, Edit)>,
    /// It is of the last stage, after which nothing is tried.
    is_last: bool,
}

/// Runs a round on each unfinished reduction. `test` gets each candidate with the index of its
/// reduction. After an error, the reductions are as they were before the round.
pub fn advance(
    reductions: &mut [Reduction],
    test: impl FnOnce(&[(usize, &Draft)]) -> Result<Vec<Interest>>,
) -> Result<()> {
    let mut proposals = Vec::new();
    for reduction in reductions.iter_mut() {
        proposals.push(catch_panic(|| reduction.propose()).unwrap_or_else(|panic| {
            reduction.panic = Some(panic);
            Vec::new()
        }));
        check_stop()?;
    }
    let batch: Vec<(usize, &Draft)> = (proposals.iter().enumerate())
        .flat_map(|(owner, candidates)| candidates.iter().map(move |it| (owner, &it.draft)))
        .collect();
    let mut answers = test(&batch)?.into_iter();
    for (reduction, candidates) in reductions.iter_mut().zip(proposals) {
        let answers = answers.by_ref().take(candidates.len()).collect();
        reduction.learn(candidates, answers);
    }
    Ok(())
}

impl Reduction {
    pub fn new(original: Draft, stray_errors: usize, budget: Budget) -> Self {
        Self {
            tried: HashSet::from([original.clone()]),
            steps: vec![original],
            panic: None,
            stages: &STAGES,
            stray_errors,
            budget,
            failed: HashSet::new(),
            to_combine: Vec::new(),
            rounds: 0,
            is_done: false,
        }
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    fn propose(&self) -> Vec<Candidate> {
        if self.is_done {
            return Vec::new();
        }
        let last = self.steps.len() - 1;
        let combinations = match self.to_combine.len() {
            0 | 1 => Vec::new(),
            _ => with_view(&self.steps[last - 1], |view| self.combinations(view)),
        };
        if !combinations.is_empty() {
            return combinations;
        }
        with_view(&self.steps[last], |view| {
            let (early, last) = self.stages.split_at(self.stages.len() - 1);
            // First untried edits, then those that failed on an earlier draft. The last stage renames,
            // which changes every line and so every edit's key, and waits until nothing else works.
            let plans = [(early, true), (early, false), (last, false)];
            let mut rounds = plans
                .iter()
                .map(|(stages, fresh)| self.singles(view, stages, *fresh));
            rounds.find(|round| !round.is_empty()).unwrap_or_default()
        })
    }

    /// Candidates of one edit each. `only_fresh` leaves out the edits that failed before.
    fn singles(&self, view: &View<'_>, stages: Stages, only_fresh: bool) -> Vec<Candidate> {
        let baseline = Baseline::of(view);
        let is_spent = self.budget.successes == 0 || self.rounds >= MAX_ROUNDS;
        let is_last = stages.len() == 1;
        let mut candidates: Vec<Candidate> = Vec::new();
        for (stage, passes) in stages.iter().enumerate() {
            let is_first = stage == 0 && !is_last;
            // Few of the first stage's slices show the fault, so many are cheap to try even for a crash.
            let width = self.budget.width * if is_first { 8 } else { 1 };
            if is_spent && !is_last {
                break;
            }
            for edit in passes.iter().flat_map(|pass| pass(view)) {
                if candidates.len() >= width || check_stop().is_err() {
                    break;
                }
                let key = edit_key(view, &edit);
                if edit.is_empty() || only_fresh && self.failed.contains(&key) {
                    continue;
                }
                let draft = baseline.candidate(view, &edit).filter(|draft| {
                    !self.tried.contains(draft) && candidates.iter().all(|it| it.draft != *draft)
                });
                let single = Some((key, edit));
                candidates.extend(draft.map(|draft| Candidate {
                    draft,
                    single,
                    is_last,
                }));
            }
            let enough = if is_first { 3 } else { MIN_ROUND };
            if only_fresh && candidates.len() >= enough {
                break;
            }
        }
        candidates
    }

    /// Combines the edits that worked and do not overlap. All of them together usually work, so
    /// three quarters, a half and a quarter are tried only once that has failed.
    fn combinations(&self, view: &View<'_>) -> Vec<Candidate> {
        let baseline = Baseline::of(view);
        let mut together = Edit::default();
        let mut drafts = Vec::new();
        for edit in &self.to_combine {
            let more = together.clone().and(edit.clone());
            if let Some(draft) = baseline.candidate(view, &more) {
                drafts.push(draft);
                together = more;
            }
        }
        let all = drafts.len();
        let mut lengths = vec![all, all * 3 / 4, all / 2, all / 4];
        let has_failed = drafts.last().is_some_and(|it| self.tried.contains(it));
        lengths.truncate(if has_failed {
            self.budget.width.div_ceil(4)
        } else {
            1
        });
        lengths.dedup();
        let chosen = lengths.into_iter().filter(|&length| length > 1);
        (chosen.map(|length| drafts[length - 1].clone()))
            .filter(|draft| !self.tried.contains(draft))
            .map(|draft| Candidate {
                draft,
                single: None,
                is_last: false,
            })
            .collect()
    }

    fn learn(&mut self, candidates: Vec<Candidate>, answers: Vec<Interest>) {
        self.is_done = candidates.iter().all(|it| it.is_last);
        self.rounds += 1;
        let were_combinations = candidates.iter().all(|it| it.single.is_none());
        let mut kept = Vec::new();
        for (Candidate { draft, single, .. }, answer) in candidates.into_iter().zip(answers) {
            let stray_errors = match answer {
                Interest::Interesting { stray_errors } if stray_errors <= self.stray_errors => {
                    stray_errors
                }
                _ => {
                    self.failed.extend(single.map(|(key, _)| key));
                    self.tried.insert(draft);
                    continue;
                }
            };
            kept.push((stray_errors, draft, single));
        }
        if !were_combinations || !kept.is_empty() {
            self.to_combine.clear();
        }
        // Valid code comes before short code, so a round that removes an error costs no budget.
        kept.sort_by_key(|it| it.0);
        if kept.first().is_some_and(|it| it.0 == self.stray_errors) {
            self.budget.successes = self.budget.successes.saturating_sub(kept.len());
        }
        let singles = kept.iter_mut().filter_map(|it| it.2.take());
        self.to_combine.extend(singles.map(|(_, edit)| edit));
        if let Some((stray_errors, draft, _)) = kept.into_iter().next() {
            self.tried.insert(draft.clone());
            self.steps.push(draft);
            self.stray_errors = stray_errors;
        }
    }
}

/// Each program that one edit of the reducer makes of `view`, with nothing else removed. Leaves out
/// the first and last stages, which cut whole slices and rename.
pub(super) fn single_edits(view: &View<'_>) -> impl Iterator<Item = Draft> {
    let undefined = cleanup::undefined(view.module);
    let passes = STAGES[1..STAGES.len() - 1].iter().copied().flatten();
    let drafts = (passes.flat_map(|pass| pass(view))).filter_map(|edit| Draft::edited(view, &edit));
    let mut seen = HashSet::new();
    drafts.filter(move |draft| {
        seen.insert(draft.clone())
            && Module::parse(&draft.text)
                .is_ok_and(|it| cleanup::undefined(&it).is_subset(&undefined))
    })
}

fn with_view<T: Default>(draft: &Draft, look: impl FnOnce(&View<'_>) -> T) -> T {
    let module = Module::parse(&draft.text);
    module.map_or_else(|_| T::default(), |it| look(&View::new(&it, draft.line)))
}

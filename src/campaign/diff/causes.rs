//! Groups the changed statements by likely cause, and reduces one of each group.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::sighting::{Builds, Sighting};
use crate::campaign::pipeline::Pipeline;
use crate::campaign::shrink::{Job, Shrinker, filing};
use crate::model::diff::{Change, Direction, Effect};
use crate::report::terminal::{count, say};

/// Builds that are many releases apart differ in more ways than anyone reads.
const MOST_REDUCED: usize = 60;
/// How often the builds must differ on the reduced program. One that tosses a coin passes this and
/// the first two repeats once in a thousand times.
const REPEATS: usize = 8;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    direction: Direction,
    /// Changes in real code are looked at first, and each gets its own reduction.
    is_generated: bool,
    effect: Effect,
    rule: Option<String>,
    /// Empty if the whole rule has come or gone.
    cause: String,
}

/// One sighting for each group. Its `count` is the size of the group.
#[derive(Default)]
pub struct Causes(BTreeMap<Key, Sighting>);

impl Causes {
    pub fn add(&mut self, sighting: Sighting) {
        let difference = &sighting.difference;
        let cause = if sighting.is_in_project() {
            difference.likely_cause()
        } else {
            difference.kind()
        };
        self.insert(cause, sighting);
    }

    pub fn statements(&self) -> usize {
        self.0.values().map(|it| it.change.count).sum()
    }

    fn insert(&mut self, cause: String, mut sighting: Sighting) {
        let change = &sighting.change;
        // A project's change has a direction only once it is reduced, so until then it stays apart.
        let is_settled = cause.is_empty() && (change.reduced || !sighting.is_in_project());
        let key = Key {
            direction: change.direction,
            is_generated: !sighting.is_in_project() || is_settled,
            effect: change.effect,
            rule: change.rule.clone(),
            cause,
        };
        if let Some(other) = self.0.remove(&key) {
            let count = other.change.count + sighting.change.count;
            let proved = other.proved + sighting.proved;
            sighting = std::cmp::min_by_key(other, sighting, |it| (!it.change.reduced, it.rank()));
            (sighting.change.count, sighting.proved) = (count, proved);
        }
        self.0.insert(key, sighting);
    }

    /// A rule that only one build ever reports has one cause, however its messages are worded.
    pub fn join_whole_rules(&mut self, builds: &Builds, seen: &BTreeSet<(String, Option<String>)>) {
        for (key, sighting) in std::mem::take(&mut self.0) {
            let silent = match key.effect {
                Effect::ErrorAdded => Some(&builds.base),
                Effect::ErrorRemoved => Some(&builds.new),
                _ => None,
            };
            let is_whole = key.rule.is_some()
                && silent.is_some_and(|it| !seen.contains(&(it.clone(), key.rule)));
            self.insert(if is_whole { String::new() } else { key.cause }, sighting);
        }
    }

    /// Moves to `flaky` the groups whose reduced program does not show the change every time.
    pub fn reduce(&mut self, pipeline: &Pipeline, builds: &Builds, flaky: &mut Self) -> Result<()> {
        let mut keys: Vec<Key> = self.0.keys().cloned().collect();
        keys.sort_by_key(|it| {
            (
                it.direction != Direction::Regressed,
                it.is_generated,
                Reverse(self.0[it].change.count),
            )
        });
        let regressed = keys
            .iter()
            .filter(|it| it.direction == Direction::Regressed)
            .count();
        keys.truncate(MOST_REDUCED.max(regressed));
        if keys.is_empty() {
            return Ok(());
        }
        say(format_args!(
            "Reducing {}. This has no time limit; Ctrl-C prints what is known so far.",
            count(keys.len(), "change")
        ));
        let mut jobs: Vec<Job> = keys.iter().map(|key| self.0[key].job()).collect();
        let shrinker = Shrinker::new(pipeline);
        shrinker.shrink(&mut jobs)?;
        let mut is_steady = vec![true; jobs.len()];
        for _ in 0..REPEATS {
            let holds = shrinker.holds(&jobs.iter().collect::<Vec<_>>(), false)?;
            is_steady
                .iter_mut()
                .zip(holds)
                .for_each(|(steady, holds)| *steady &= holds);
        }
        let results = filing::judge(pipeline, &jobs)?;
        let taken: Vec<_> = keys
            .iter()
            .filter_map(|key| self.0.remove_entry(key))
            .collect();
        for (index, (key, mut sighting)) in taken.into_iter().enumerate() {
            let job = &jobs[index];
            if !is_steady[index] {
                flaky.add(sighting.undecided());
                continue;
            }
            // If nothing could be cut from a project, its statement says more than all of its files.
            if job.best.is_one_file() || job.best != sighting.job().best {
                sighting.take_reduced(builds, job, results[index].as_ref());
            }
            self.insert(key.cause, sighting);
        }
        Ok(())
    }

    pub fn into_changes(self) -> Vec<Change> {
        let fixed_by_new_rule = |rule: &Option<String>| -> usize {
            let own = self
                .0
                .iter()
                .filter(|(key, _)| is_new_rule(key) && key.rule == *rule);
            own.filter(|(key, _)| key.direction == Direction::Fixed)
                .map(|(_, it)| it.proved)
                .sum()
        };
        let mut changes: Vec<(bool, Change)> = Vec::new();
        for (key, sighting) in &self.0 {
            let mut change = sighting.change.clone();
            // Every check has some false positives. A new one that is right more often is a trade for
            // its authors to weigh, and must not fail their pull request.
            if is_new_rule(key)
                && key.direction == Direction::Regressed
                && sighting.proved <= fixed_by_new_rule(&key.rule)
            {
                (change.direction, change.outweighed) = (Direction::Undecided, true);
            }
            let is_same = |(_, it): &&mut (bool, Change)| {
                it.reduced
                    && (it.direction, it.effect, &it.program, &it.support)
                        == (
                            change.direction,
                            change.effect,
                            &change.program,
                            &change.support,
                        )
            };
            match changes.iter_mut().find(is_same) {
                Some((_, same)) => same.count += change.count,
                None => changes.push((!sighting.is_in_project(), change)),
            }
        }
        changes.sort_by_key(|(is_generated, it)| {
            (it.direction, *is_generated, !it.reduced, Reverse(it.count))
        });
        changes.into_iter().map(|(_, change)| change).collect()
    }
}

fn is_new_rule(key: &Key) -> bool {
    key.effect == Effect::ErrorAdded && key.cause.is_empty()
}

//! Which tasks to reduce first. A campaign proves far more than it can reduce.

use std::collections::BTreeMap;

use super::task::Task;
use crate::checkers::Pace;
use crate::model::diagnostic::Tool;
use crate::model::finding::Tier;
use crate::model::signature::Symptom;
use crate::triage::leads::withdrawal_rate;

/// A slow crash or a hang delays its whole batch, so a batch takes one for this many reductions.
const TASKS_PER_SLOW_FAILURE: usize = 30;
/// Starting a slow checker in every round costs as much as ten other reductions. So its tasks
/// wait until there are this many, or until `MAX_SLOW_WAIT` batches have gone without them.
const MIN_SLOW_BATCH: usize = 12;
const MAX_SLOW_WAIT: usize = 2;
/// A quick checker's reductions cost far less, so it gets this many for each turn.
const QUICK_TASKS_PER_TURN: usize = 2;

/// Tasks that are likely to share a cause.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CauseBucket {
    tool: Tool,
    symptom: Symptom,
    generator: String,
}

#[derive(Default)]
pub struct Scheduler {
    /// How many of this run's reductions brought nothing new.
    wasted: BTreeMap<CauseBucket, usize>,
    batches_without_slow: usize,
}

impl CauseBucket {
    fn of(task: &Task) -> Self {
        Self {
            tool: task.tool,
            symptom: task.signature.symptom.clone(),
            generator: task.provenance.generator.clone(),
        }
    }
}

impl Scheduler {
    pub fn note_wasted(&mut self, task: &Task) {
        *self.wasted.entry(CauseBucket::of(task)).or_default() += 1;
    }

    /// The waiting groups, in the order in which to reduce them.
    ///
    /// Seeds come first, so that a bug in one is credited to it and not to its mutants. Then come
    /// groups that no known finding explains. Within those, each checker and class of fault takes
    /// its turn, and so does each `CauseBucket`, so that one frequent bug does not fill the batch.
    /// A bucket offers its rarest groups first, and skips a turn for each duplicate that it gave.
    /// Leads go by how often their checker has withdrawn answers of their kind.
    pub fn rank(
        &self,
        waiting: &BTreeMap<String, Task>,
        is_explained: impl Fn(&Task) -> bool,
    ) -> Vec<String> {
        let mut ranked: Vec<_> = (waiting.iter())
            .map(|(group, task)| (is_explained(task), task, group))
            .collect();
        ranked.sort_by_key(|&(is_explained, it, _)| {
            (is_explained, it.variants, it.signature.features.len())
        });
        let mut buckets = Turns::default();
        let mut kinds = Turns::default();
        let ranked = sorted(ranked, |&(is_explained, task, _)| {
            let bucket = CauseBucket::of(task);
            let missed = self.wasted.get(&bucket).copied().unwrap_or_default();
            (is_explained, missed + buckets.next(bucket))
        });
        let mut ranked = sorted(ranked, |&(is_explained, it, _)| {
            let is_quick = it.pace() == Pace::Quick;
            let turn =
                kinds.next((it.tool, it.class)) / if is_quick { QUICK_TASKS_PER_TURN } else { 1 };
            (!it.provenance.is_chosen(), is_explained, turn, it.class)
        });
        if ranked.iter().any(|(_, it, _)| it.target.tier == Tier::Lead) {
            // Each further lead of a kind counts for less, so that no kind fills the batch.
            let mut kinds = Turns::default();
            ranked = sorted(ranked, |&(is_explained, it, _)| {
                let turn = kinds.next((it.tool, it.rule.as_deref())) + 1;
                let rate = withdrawal_rate(it.tool, it.rule.as_deref()) / turn as f64;
                (is_explained, std::cmp::Reverse(rate.to_bits()))
            });
        }
        ranked.into_iter().map(|it| it.2.clone()).collect()
    }

    /// Up to `limit` of `ranked`. Tasks of a slow checker are held back to share one batch.
    pub fn batch(&mut self, mut ranked: Vec<Task>, limit: usize) -> Vec<Task> {
        let is_slow_failure = Task::is_slow_failure;
        let mut room = limit / TASKS_PER_SLOW_FAILURE;
        if ranked.iter().all(is_slow_failure) {
            room = room.max(1);
        }
        let mut slow_failures = 0;
        ranked.retain(|it| {
            slow_failures += usize::from(is_slow_failure(it));
            !is_slow_failure(it) || slow_failures <= room
        });
        let is_slow = |it: &Task| it.pace() == Pace::Slow;
        let slow = ranked.iter().filter(|it| is_slow(it)).count();
        let enough = MIN_SLOW_BATCH.min(limit);
        let is_their_turn = match self.batches_without_slow {
            0 => false,
            MAX_SLOW_WAIT.. => slow > 0,
            _ => slow >= enough,
        };
        let mut places = if is_their_turn { enough } else { 0 };
        let mut ranked = sorted(ranked, |it| match (is_slow(it), places) {
            (false, _) => 1,
            (true, 0) => 2,
            (true, _) => {
                places -= 1;
                0
            }
        });
        ranked.truncate(limit);
        self.batches_without_slow += 1;
        if ranked.iter().any(is_slow) {
            self.batches_without_slow = 0;
        }
        ranked
    }
}

/// A stable sort that calls `key` once for each item, in order, so that `key` may keep counters.
fn sorted<Item, Key: Ord>(items: Vec<Item>, mut key: impl FnMut(&Item) -> Key) -> Vec<Item> {
    let mut keyed: Vec<_> = items.into_iter().map(|it| (key(&it), it)).collect();
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    keyed.into_iter().map(|it| it.1).collect()
}

/// Counts how often each key has come up.
struct Turns<Key>(BTreeMap<Key, usize>);

impl<Key> Default for Turns<Key> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Key: Ord> Turns<Key> {
    fn next(&mut self, key: Key) -> usize {
        *self.0.entry(key).and_modify(|turn| *turn += 1).or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::{BTreeMap, Scheduler, Task, Tier, Tool};
    use crate::model::environment::Environment;
    use crate::model::finding::{FaultKind, FindingClass};
    use crate::model::program::Provenance;
    use crate::model::seed::STARTER;
    use crate::model::signature::Signature;
    use crate::model::support::Support;
    use crate::triage::target::Target;

    fn task(tool: Tool, class: FindingClass, signature: &str) -> Task {
        Task {
            tool,
            checker: tool.name().to_owned(),
            class,
            target: Target {
                fault: FaultKind::FalseNegative,
                phase: None,
                key: String::new(),
                tier: Tier::Finding,
                experiment: None,
            },
            signature: Signature::from(signature),
            line: None,
            variants: 1,
            path: String::new(),
            provenance: Provenance {
                generator: "mutator:move".to_owned(),
                ..Provenance::default()
            },
            text: String::new(),
            support: Support::default(),
            environment: Environment::default(),
            progress: None,
            is_requested: false,
            rule: None,
        }
    }

    fn ranked(scheduler: &Scheduler, tasks: &[Task]) -> Vec<Task> {
        let waiting: BTreeMap<_, _> = tasks.iter().map(|it| (it.group(), it.clone())).collect();
        let groups = scheduler.rank(&waiting, |_| false);
        groups.iter().map(|it| waiting[it].clone()).collect()
    }

    fn many_complaints() -> Vec<Task> {
        let complaint = |n| {
            task(
                Tool::Zuban,
                FindingClass::FalsePositive,
                &format!("reports {n}"),
            )
        };
        (0..100).map(complaint).collect()
    }

    #[test]
    fn a_checker_with_many_kinds_of_fault_crowds_out_no_other() {
        let mut tasks = many_complaints();
        tasks.push(task(Tool::Ty, FindingClass::Unsound, "wrong type [in]"));
        assert_eq!(ranked(&Scheduler::default(), &tasks)[2].tool, Tool::Ty);
    }

    #[test]
    fn a_seed_goes_before_its_mutants() {
        let mut tasks = many_complaints();
        let mut seed = task(Tool::Zuban, FindingClass::Unsound, "wrong type [in]");
        seed.provenance.generator = STARTER.to_owned();
        tasks.push(seed);
        let first = ranked(&Scheduler::default(), &tasks).remove(0);
        assert_eq!(first.provenance.generator, STARTER);
    }

    #[test]
    fn a_bucket_that_gave_a_duplicate_waits() {
        let tasks = many_complaints();
        let mut scheduler = Scheduler::default();
        let first = ranked(&scheduler, &tasks).remove(0);
        scheduler.note_wasted(&first);
        assert_eq!(ranked(&scheduler, &tasks)[99].group(), first.group());
    }

    #[test]
    fn a_lone_task_of_pyright_waits_but_does_not_starve() {
        let mut tasks = many_complaints();
        tasks.push(task(
            Tool::Pyright,
            FindingClass::Unsound,
            "wrong type [in]",
        ));
        let mut scheduler = Scheduler::default();
        let has_pyright = [(); 4].map(|()| {
            let batch = scheduler.batch(tasks.clone(), 30);
            batch.iter().any(|it| it.tool == Tool::Pyright)
        });
        assert_eq!(has_pyright, [false, false, true, false]);
    }
}

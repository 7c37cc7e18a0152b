//! Which tasks to reduce first.

use std::collections::BTreeMap;

use super::task::Task;
use crate::model::diagnostic::Tool;
use crate::model::finding::Tier;
use crate::model::signature::Symptom;
use crate::triage::leads::withdrawal_rate;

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
            let turn = kinds.next((it.tool, it.class));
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
        assert_eq!(ranked(&Scheduler::default(), &tasks)[1].tool, Tool::Ty);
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
}

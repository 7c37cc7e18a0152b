//! Which suspects to reduce first. A campaign proves far more than it can reduce.

use std::collections::BTreeMap;

use super::suspect::Suspect;
use crate::checkers::Pace;
use crate::model::diagnostic::Tool;

/// The whole batch waits for a slow failure, so it takes only one for this many reductions.
const COMPANY_OF_A_SLOW_FAILURE: usize = 30;
/// Starting a slow checker for every round costs as much as ten other reductions, so its suspects
/// wait until there are this many, or for `DEAR_PATIENCE` batches.
const DEAR_COMPANY: usize = 12;
const DEAR_PATIENCE: usize = 2;
/// A quick checker's reductions cost far less, so it gets this many for each turn.
const QUICK_A_TURN: usize = 2;

/// Suspects that are likely to share a cause.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Vein {
    tool: Tool,
    kind: String,
    generator: String,
}

#[derive(Default)]
pub struct Order {
    /// How many of this run's reductions brought nothing new.
    wasted: BTreeMap<Vein, usize>,
    batches_without_dear: usize,
}

impl Vein {
    fn of(suspect: &Suspect) -> Self {
        Self {
            tool: suspect.tool,
            kind: suspect.signature.kind().to_owned(),
            generator: suspect.provenance.generator.clone(),
        }
    }
}

impl Order {
    pub fn note_wasted(&mut self, suspect: &Suspect) {
        *self.wasted.entry(Vein::of(suspect)).or_default() += 1;
    }

    /// The groups, with those that no finding explains first. Checkers and classes of fault take
    /// turns, and so do the veins of each, so that a prolific bug crowds out no other. A vein
    /// misses a turn for each duplicate that it gave, and offers its rare groups first.
    ///
    /// Seeds go before all, so that a bug that one shows is not put down to its mutants.
    pub fn rank(
        &self,
        waiting: &BTreeMap<String, Suspect>,
        is_explained: impl Fn(&Suspect) -> bool,
    ) -> Vec<String> {
        let mut ranked: Vec<_> = (waiting.iter())
            .map(|(group, suspect)| (is_explained(suspect), suspect, group))
            .collect();
        ranked.sort_by_key(|&(is_explained, it, _)| {
            (is_explained, it.variants, it.signature.specificity())
        });
        let mut veins = Turns::default();
        let mut kinds = Turns::default();
        let ranked = sorted(ranked, |&(is_explained, suspect, _)| {
            let vein = Vein::of(suspect);
            let missed = self.wasted.get(&vein).copied().unwrap_or_default();
            (is_explained, missed + veins.next(vein))
        });
        let ranked = sorted(ranked, |&(is_explained, it, _)| {
            let is_quick = it.pace() == Pace::Quick;
            let turn = kinds.next((it.tool, it.class)) / if is_quick { QUICK_A_TURN } else { 1 };
            (!it.provenance.is_chosen(), is_explained, turn, it.class)
        });
        ranked.into_iter().map(|it| it.2.clone()).collect()
    }

    /// Up to `limit` of `ranked`. What is slow to reduce waits for company.
    pub fn batch(&mut self, mut ranked: Vec<Suspect>, limit: usize) -> Vec<Suspect> {
        let is_slow_failure = Suspect::is_slow_failure;
        let mut room = limit / COMPANY_OF_A_SLOW_FAILURE;
        if ranked.iter().all(is_slow_failure) {
            room = room.max(1);
        }
        let mut slow_failures = 0;
        ranked.retain(|it| {
            slow_failures += usize::from(is_slow_failure(it));
            !is_slow_failure(it) || slow_failures <= room
        });
        let is_dear = |it: &Suspect| it.pace() == Pace::Slow;
        let dear = ranked.iter().filter(|it| is_dear(it)).count();
        let company = DEAR_COMPANY.min(limit);
        let is_their_turn = match self.batches_without_dear {
            0 => false,
            DEAR_PATIENCE.. => dear > 0,
            _ => dear >= company,
        };
        let mut places = if is_their_turn { company } else { 0 };
        let mut ranked = sorted(ranked, |it| match (is_dear(it), places) {
            (false, _) => 1,
            (true, 0) => 2,
            (true, _) => {
                places -= 1;
                0
            }
        });
        ranked.truncate(limit);
        self.batches_without_dear += 1;
        if ranked.iter().any(is_dear) {
            self.batches_without_dear = 0;
        }
        ranked
    }
}

/// A stable sort that asks for the keys in the order of `items`, so that they can count.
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
    use super::{BTreeMap, Order, Suspect, Tool};
    use crate::model::finding::{Class, Fault};
    use crate::model::program::Provenance;
    use crate::model::seed::STARTER;
    use crate::triage::signature::Signature;
    use crate::triage::target::Target;

    fn suspect(tool: Tool, class: Class, signature: &str) -> Suspect {
        Suspect {
            tool,
            checker: tool.name().to_owned(),
            class,
            target: Target {
                fault: Fault::FalseNegative,
                phase: None,
                key: String::new(),
            },
            signature: Signature::parse(signature),
            line: None,
            variants: 1,
            path: String::new(),
            provenance: Provenance {
                generator: "mutator:move".to_owned(),
                ..Provenance::default()
            },
            text: String::new(),
            progress: None,
        }
    }

    fn ranked(order: &Order, suspects: &[Suspect]) -> Vec<Suspect> {
        let waiting: BTreeMap<_, _> = suspects.iter().map(|it| (it.group(), it.clone())).collect();
        let groups = order.rank(&waiting, |_| false);
        groups.iter().map(|it| waiting[it].clone()).collect()
    }

    fn many_complaints() -> Vec<Suspect> {
        let complaint = |n| suspect(Tool::Zuban, Class::FalsePositive, &format!("reports {n}"));
        (0..100).map(complaint).collect()
    }

    #[test]
    fn a_checker_with_many_kinds_of_fault_crowds_out_no_other() {
        let mut suspects = many_complaints();
        suspects.push(suspect(Tool::Ty, Class::Unsound, "wrong type [in]"));
        assert_eq!(ranked(&Order::default(), &suspects)[2].tool, Tool::Ty);
    }

    #[test]
    fn a_seed_goes_before_its_mutants() {
        let mut suspects = many_complaints();
        let mut seed = suspect(Tool::Zuban, Class::Unsound, "wrong type [in]");
        seed.provenance.generator = STARTER.to_owned();
        suspects.push(seed);
        let first = ranked(&Order::default(), &suspects).remove(0);
        assert_eq!(first.provenance.generator, STARTER);
    }

    #[test]
    fn a_vein_that_gave_a_duplicate_waits() {
        let suspects = many_complaints();
        let mut order = Order::default();
        let first = ranked(&order, &suspects).remove(0);
        order.note_wasted(&first);
        assert_eq!(ranked(&order, &suspects)[99].group(), first.group());
    }

    #[test]
    fn a_lone_suspect_of_pyright_waits_but_does_not_starve() {
        let mut suspects = many_complaints();
        suspects.push(suspect(Tool::Pyright, Class::Unsound, "wrong type [in]"));
        let mut order = Order::default();
        let has_pyright = [(); 4].map(|()| {
            let batch = order.batch(suspects.clone(), 30);
            batch.iter().any(|it| it.tool == Tool::Pyright)
        });
        assert_eq!(has_pyright, [false, false, true, false]);
    }
}

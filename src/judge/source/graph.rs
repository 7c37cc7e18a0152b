//! A directed graph that answers "which marked node can this one reach?" for all nodes at once.
//!
//! Searching from each node in turn would take quadratic time on a long chain.

use std::collections::BTreeSet;

#[derive(Default)]
pub struct Graph {
    /// By node: the nodes that it points to.
    targets: Vec<Vec<usize>>,
    /// By node: the nodes that point to it.
    sources: Vec<Vec<usize>>,
}

/// By node: the two lowest labels that have spread to it.
///
/// Two are kept so that a node can ask for the lowest label other than its own.
pub struct Labels(Vec<[Option<usize>; 2]>);

impl Graph {
    pub fn add_node(&mut self, targets: impl IntoIterator<Item = usize>) -> usize {
        let node = self.targets.len();
        self.targets.push(Vec::new());
        self.sources.push(Vec::new());
        self.add_edges(node, targets);
        node
    }

    pub fn add_edges(&mut self, source: usize, targets: impl IntoIterator<Item = usize>) {
        for target in targets {
            self.targets[source].push(target);
            self.sources[target].push(source);
        }
    }

    /// The nodes of `start` and all that they reach, each once.
    pub fn reachable(&self, start: impl IntoIterator<Item = usize>) -> impl Iterator<Item = usize> {
        let mut seen = BTreeSet::new();
        self.walk(start, move |node| seen.insert(node))
    }

    /// As `reachable`, but it stops at the nodes in `seen`, and adds the others to that.
    pub fn reach_further(
        &self,
        start: impl IntoIterator<Item = usize>,
        seen: &mut BTreeSet<usize>,
    ) -> Vec<usize> {
        self.walk(start, |node| seen.insert(node)).collect()
    }

    fn walk(
        &self,
        start: impl IntoIterator<Item = usize>,
        mut is_new: impl FnMut(usize) -> bool,
    ) -> impl Iterator<Item = usize> {
        let mut waiting = Vec::from_iter(start);
        std::iter::from_fn(move || {
            let node = std::iter::from_fn(|| waiting.pop()).find(|&node| is_new(node))?;
            waiting.extend(&self.targets[node]);
            Some(node)
        })
    }

    /// Gives each `(label, node)` of `seeds` to every node that reaches `node`.
    pub fn spread_to_sources(&self, seeds: impl Iterator<Item = (usize, usize)>) -> Labels {
        Labels::spread(&self.sources, seeds)
    }

    /// Gives each `(label, node)` of `seeds` to every node that `node` reaches.
    pub fn spread_to_targets(&self, seeds: impl Iterator<Item = (usize, usize)>) -> Labels {
        Labels::spread(&self.targets, seeds)
    }
}

impl Labels {
    /// `seeds` come in the order of their labels, so a node that has two needs no further one.
    fn spread(edges: &[Vec<usize>], seeds: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut labels = vec![[None; 2]; edges.len()];
        for (label, seed) in seeds {
            let mut waiting = vec![seed];
            while let Some(node) = waiting.pop() {
                let slots = &mut labels[node];
                if !slots.contains(&Some(label))
                    && let Some(free) = slots.iter_mut().find(|slot| slot.is_none())
                {
                    *free = Some(label);
                    waiting.extend(&edges[node]);
                }
            }
        }
        Self(labels)
    }

    /// Lowest first.
    pub fn of(&self, node: usize) -> impl Iterator<Item = usize> + use<> {
        self.0[node].into_iter().flatten()
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::{btree_set, vec};
    use proptest::prelude::*;

    use super::Graph;

    const NODES: usize = 12;

    proptest! {
        #![proptest_config(crate::seeded_cases(200))]

        #[test]
        fn spreading_agrees_with_a_search_from_each_node(
            edges in vec((0..NODES, 0..NODES), 0..20),
            marked in btree_set(0..NODES, 0..5),
        ) {
            let mut graph = Graph::default();
            for _ in 0..NODES {
                graph.add_node([]);
            }
            for (source, target) in edges {
                graph.add_edges(source, [target]);
            }
            let seeds = || marked.iter().map(|&node| (node, node));
            let reaches = |from, to| graph.reachable([from]).any(|node| node == to);
            let (up, down) = (graph.spread_to_sources(seeds()), graph.spread_to_targets(seeds()));
            for node in 0..NODES {
                let reached = marked.iter().copied().filter(|&mark| reaches(node, mark));
                prop_assert!(up.of(node).eq(reached.take(2)));
                let reaching = marked.iter().copied().filter(|&mark| reaches(mark, node));
                prop_assert!(down.of(node).eq(reaching.take(2)));
            }
        }
    }
}

//! Finds where a run of bad releases ends, installing as few as it can.

use anyhow::Result;

/// After this many releases in a row that do not run, the search assumes that no further one does.
const MAX_SKIPPED: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Probe {
    Bad,
    Good,
    /// It does not install or run, or its answer says nothing about the fault.
    Skip,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Edge {
    pub last_bad: usize,
    /// `None` if no release beyond `last_bad` was found to run. Any between the two were skipped.
    pub first_good: Option<usize>,
}

/// Searches `count` releases in order of distance from release 0, which is bad.
///
/// `probe` may be asked about a release more than once.
pub fn edge(count: usize, mut probe: impl FnMut(usize) -> Result<Probe>) -> Result<Edge> {
    let mut last_bad = 0;
    'search: loop {
        let mut first_good = None;
        let mut limit = count;
        let (start, mut stride) = (last_bad, 1);
        while last_bad + 1 < count && first_good.is_none() {
            let index = (start + stride).min(count - 1);
            match probe(index)? {
                Probe::Bad => (last_bad, limit) = (index, count),
                Probe::Good => (first_good, limit) = (Some(index), limit.min(index)),
                Probe::Skip => limit = limit.min(index),
            }
            if index == count - 1 {
                break;
            }
            stride *= 4;
        }
        while limit - last_bad > 1 {
            let middle = last_bad.midpoint(limit);
            match probe(middle)? {
                Probe::Bad => last_bad = middle,
                Probe::Good => (first_good, limit) = (Some(middle), middle),
                Probe::Skip => limit = middle,
            }
        }
        // A skipped release may hide more that are bad, or an earlier one that is good.
        let end = first_good.unwrap_or(count.min(limit + MAX_SKIPPED));
        for index in limit..end {
            match probe(index)? {
                Probe::Bad => {
                    last_bad = index;
                    continue 'search;
                }
                Probe::Good => {
                    first_good = Some(index);
                    break;
                }
                Probe::Skip => {}
            }
        }
        return Ok(Edge {
            last_bad,
            first_good,
        });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(300))]

        #[test]
        fn the_edge_is_found_among_releases_that_do_not_run(
            bad in 1_usize..200,
            good in 0_usize..200,
            broken in prop::collection::btree_set(1_usize..400, 0..MAX_SKIPPED),
        ) {
            let mut asked = BTreeSet::new();
            let found = edge(bad + good, |index| {
                asked.insert(index);
                Ok(match index {
                    _ if broken.contains(&index) => Probe::Skip,
                    _ if index < bad => Probe::Bad,
                    _ => Probe::Good,
                })
            });
            let runs = |index: &usize| !broken.contains(index);
            let last_bad = (0..bad).rfind(runs).unwrap();
            let first_good = (bad..bad + good).find(runs);
            prop_assert_eq!(found.unwrap(), Edge { last_bad, first_good });
            prop_assert!(asked.len() <= 15 + 12 * broken.len());
        }
    }
}

//! Finds, among the sites that one site's types depend on, one that has something wrong with it.

use std::collections::BTreeSet;

use crate::judge::source::Context;
use crate::judge::source::graph::Labels;

/// A search for a cycle gives up after this many nodes, and takes it that there is none.
const CYCLE_SEARCH_NODES: usize = 500;

/// A set of sites, such as all that one checker flags, prepared so that a search takes little time.
///
/// A site *involves* its dependencies, those of the headers over it, the causes that the evidence
/// gives for it, and the `if`, `for` or the like that any of these stands under.
pub struct Suspects<'s, 'a> {
    context: &'s Context<'a>,
    sites: BTreeSet<usize>,
    /// By node of the dependency graph: the first two suspects that it involves.
    involved: Labels,
}

impl<'s, 'a> Suspects<'s, 'a> {
    pub fn new(context: &'s Context<'a>, is_suspect: impl Fn(usize) -> bool) -> Self {
        let sites: BTreeSet<usize> = (0..context.sites.len())
            .filter(|&site| is_suspect(site))
            .collect();
        let seeds = sites.iter().flat_map(|&suspect| {
            let under = context.outline().descendants(suspect);
            let controlled = under.take_while(move |_| is_control_flow(context, suspect));
            ([suspect].into_iter().chain(controlled)).map(move |site| (suspect, site))
        });
        let involved = context.dependencies().graph().spread_to_sources(seeds);
        Self {
            context,
            sites,
            involved,
        }
    }

    /// The first suspect, other than `site` itself, that `site` involves.
    pub fn first(&self, site: usize, causes: &BTreeSet<usize>) -> Option<usize> {
        self.earliest(site, causes).min()
    }

    /// As `first`, but of two suspects that depend on each other, only the earlier one counts
    /// for the later. Otherwise two members of one class would excuse each other.
    pub fn first_outside_cycle(&self, site: usize, causes: &BTreeSet<usize>) -> Option<usize> {
        let graph = self.context.dependencies().graph();
        let counts = |&suspect: &usize| {
            let mut behind = graph.reachable([suspect]).take(CYCLE_SEARCH_NODES);
            suspect < site || !behind.any(|node| node == site)
        };
        let first = self.first(site, causes)?;
        if counts(&first) {
            return Some(first);
        }
        let surroundings = self.context.dependencies().surroundings(site);
        let behind = self.context.dependencies().behind([surroundings]);
        let all: BTreeSet<usize> = self.at_or_over(behind.into_iter()).collect();
        (all.into_iter().chain(self.earliest(site, causes))).find(|it| *it != site && counts(it))
    }

    /// Some of the involved suspects other than `site`, the first among them.
    fn earliest(&self, site: usize, causes: &BTreeSet<usize>) -> impl Iterator<Item = usize> {
        let surroundings = self.context.dependencies().surroundings(site);
        (self.involved.of(surroundings))
            .chain(self.at_or_over(causes.iter().copied()))
            .filter(move |&suspect| suspect != site)
    }

    /// The suspects among `sites` and the control-flow headers over them.
    fn at_or_over(&self, sites: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
        let with_headers = sites.flat_map(|site| {
            let headers = self.context.outline().ancestors(site);
            let headers = headers.filter(|&header| is_control_flow(self.context, header));
            [site].into_iter().chain(headers)
        });
        with_headers.filter(|site| self.sites.contains(site))
    }
}

/// Whether a header is anything but a `def` or a `class`.
fn is_control_flow(context: &Context<'_>, header: usize) -> bool {
    let node = context.sites[header].nodes[0];
    !node.is_stmt_function_def() && !node.is_stmt_class_def()
}

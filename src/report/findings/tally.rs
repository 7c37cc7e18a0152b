//! Counts findings by checker.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::model::diagnostic::Tool;
use crate::model::finding::Finding;

/// Open findings, with a column for each checker and a row for each value of some property.
#[derive(Serialize)]
pub struct Tally {
    pub checkers: Vec<&'static str>,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub label: String,
    pub counts: Vec<usize>,
    pub total: usize,
}

impl Tally {
    pub fn by_class(findings: &[&Finding]) -> Self {
        Self::of(findings, |finding| (finding.class, finding.class.name()))
    }

    pub fn by_family(findings: &[&Finding]) -> Self {
        let mut tally = Self::of(findings, |finding| ((), finding.family.as_str()));
        tally.rows.sort_by_key(|row| std::cmp::Reverse(row.total));
        tally
    }

    /// `row_of` gives a row's place in the order, and its label.
    fn of<'a, K: Ord>(findings: &[&'a Finding], row_of: fn(&'a Finding) -> (K, &'a str)) -> Self {
        let checkers: BTreeSet<Tool> = findings.iter().map(|finding| finding.checker).collect();
        let mut cells: BTreeMap<(K, &str), BTreeMap<Tool, usize>> = BTreeMap::new();
        for finding in findings.iter().filter(|finding| finding.is_open()) {
            let row = cells.entry(row_of(finding)).or_default();
            *row.entry(finding.checker).or_default() += 1;
        }
        let rows = cells.into_iter().map(|((_, label), row)| Row {
            label: label.to_owned(),
            counts: checkers
                .iter()
                .map(|c| row.get(c).copied().unwrap_or(0))
                .collect(),
            total: row.values().sum(),
        });
        Self {
            rows: rows.collect(),
            checkers: checkers.iter().map(|checker| checker.name()).collect(),
        }
    }
}

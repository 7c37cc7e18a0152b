//! Counts the reasons for withholding a proof, to show which of them blocks the most.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use crate::model::withheld::Reason;
use crate::report::terminal::table;

#[derive(Default)]
pub struct ReasonCounts(BTreeMap<Reason, usize>);

impl ReasonCounts {
    pub fn add(&mut self, reason: &Reason) {
        *self.0.entry(reason.clone()).or_default() += 1;
    }

    /// The `limit` commonest, after a blank line. Empty if no proof was withheld.
    pub fn table(&self, heading: &str, limit: usize) -> String {
        let row = |(id, count): (&str, usize)| vec![id.to_owned(), count.to_string()];
        let mut rows: Vec<_> = self.commonest_first().take(limit).map(row).collect();
        let others: usize = self.commonest_first().skip(limit).map(|it| it.1).sum();
        rows.extend((others > 0).then(|| row(("others (-v lists them)", others))));
        if rows.is_empty() {
            return String::new();
        }
        format!("\n{}", table(&[heading, "count"], &rows))
    }

    fn commonest_first(&self) -> impl Iterator<Item = (&str, usize)> {
        let mut counts: Vec<_> = (self.0.iter().map(|(it, &count)| (it.id(), count))).collect();
        counts.sort_by_key(|&(id, count)| (Reverse(count), id));
        counts.into_iter()
    }
}

/// An object from each reason's id to its count.
impl Serialize for ReasonCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.commonest_first())
    }
}

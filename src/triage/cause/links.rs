//! The other findings that a reader of one should know of.

use std::fmt;

use serde::Serialize;

use crate::model::finding::Finding;
use crate::triage::signature::related::distance;

const MOST_ALIKE: usize = 5;

/// Each list holds ids.
#[derive(Debug, Serialize)]
pub struct Links {
    /// The finding that stands for this one, and the others for which that or this one stands.
    same_cause: Vec<String>,
    /// Findings with a close signature and no evidence of the same cause, the closest first.
    see_also: Vec<String>,
}

impl Links {
    pub fn of<'a>(finding: &Finding, corpus: impl Iterator<Item = &'a Finding>) -> Self {
        let first = |it: &Finding| it.repeats.clone().unwrap_or_else(|| it.id.clone());
        let others = corpus.filter(|it| it.checker == finding.checker && it.id != finding.id);
        let (same, others): (Vec<_>, Vec<_>) = others.partition(|it| first(it) == first(finding));
        let listed = others
            .into_iter()
            .filter(|it| it.repeats.is_none() && !it.is_withdrawn());
        let mut alike: Vec<(usize, &String)> = listed
            .filter_map(|it| Some((distance(&finding.signature, &it.signature)?, &it.id)))
            .collect();
        alike.sort();
        Self {
            same_cause: same.into_iter().map(|it| it.id.clone()).collect(),
            see_also: alike
                .into_iter()
                .take(MOST_ALIKE)
                .map(|it| it.1.clone())
                .collect(),
        }
    }
}

/// A line for each list that is not empty.
impl fmt::Display for Links {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, ids) in [
            ("Same cause", &self.same_cause),
            ("See also", &self.see_also),
        ] {
            if !ids.is_empty() {
                writeln!(formatter, "{label}: {}", ids.join(", "))?;
            }
        }
        Ok(())
    }
}

//! Says, for each promoted case, whether the checker that its finding accuses gets its facts wrong.
//!
//! It may well not. A finding is about the errors that a checker reports, and a fact is about the
//! type that it infers.

use std::collections::BTreeMap;

use serde::Serialize;

use super::score::Score;
use super::suite::{Case, CaseSet};
use crate::model::diagnostic::CheckerId;
use crate::promote::Accusation;

#[derive(Debug, Serialize)]
pub struct PromotedCase {
    /// From the benchmark's root.
    pub path: String,
    pub facts: usize,
    /// Empty if the case was promoted from a plain program.
    pub accused: Vec<Accused>,
}

#[derive(Debug, Serialize)]
pub struct Accused {
    #[serde(flatten)]
    pub finding: Accusation,
    /// For each version of the checker that was scored, by its name on the leaderboard.
    pub results: BTreeMap<String, CaseResult>,
}

#[derive(Debug, Serialize)]
pub struct CaseResult {
    pub exact: usize,
    /// Facts for which it gave other types.
    pub wrong: usize,
    /// Facts about which it said nothing.
    pub missing: usize,
    /// The lines of the wrong facts.
    pub wrong_lines: Vec<u32>,
    /// Why it gave no answer for the case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
}

pub fn promoted_cases(
    cases: &[Case],
    checkers: &[CheckerId],
    scores: &BTreeMap<String, Score>,
) -> Vec<PromotedCase> {
    let describe = |case: &Case| {
        let (path, facts) = (case.path.display().to_string(), case.truth.len());
        let accused = |finding: &Accusation| Accused {
            finding: finding.clone(),
            results: (checkers.iter().filter(|id| id.tool == finding.checker))
                .map(|id| {
                    (
                        id.name.clone(),
                        CaseResult::of(&scores[&id.name], &path, facts),
                    )
                })
                .collect(),
        };
        let accused = case.accusations.iter().map(accused).collect();
        PromotedCase {
            path,
            facts,
            accused,
        }
    };
    let promoted = cases.iter().filter(|case| case.set == CaseSet::Promoted);
    promoted.map(describe).collect()
}

impl CaseResult {
    fn of(score: &Score, path: &str, facts: usize) -> Self {
        let misses = score.misses.iter().filter(|miss| miss.snippet == path);
        let (wrong, missing): (Vec<_>, Vec<_>) = misses.partition(|miss| miss.reported.is_some());
        let mut wrong_lines: Vec<u32> = wrong
            .iter()
            .map(|it| it.expected.place.line_number)
            .collect();
        wrong_lines.dedup();
        Self {
            exact: facts - wrong.len() - missing.len(),
            wrong: wrong.len(),
            missing: missing.len(),
            wrong_lines,
            failure: score.failures.get(path).cloned(),
        }
    }

    /// The answer to "does it get the facts wrong?".
    pub fn summary(&self) -> String {
        let lines: Vec<String> = self.wrong_lines.iter().map(u32::to_string).collect();
        match lines.as_slice() {
            _ if self.failure.is_some() => "it fails on the case".to_owned(),
            [] if self.missing > 0 => "no, but it leaves some out".to_owned(),
            [] => "no".to_owned(),
            [line] => format!("yes, on line {line}"),
            _ => format!("yes, on lines {}", lines.join(", ")),
        }
    }
}

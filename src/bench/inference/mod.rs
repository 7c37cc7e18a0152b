//! Scores type-inference tools as `TypeEvalPy` does.

mod accused;
mod adapted;
mod container;
mod page;
pub mod render;
mod reveal;
mod runner;
mod score;
pub mod suite;
mod tools;
mod translate;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use crate::checkers::CheckerSet;
use crate::model::fact::{RESULT_SUFFIX, facts_as_json};
use crate::process::check_stop;
use crate::report::terminal::say;
use accused::PromotedCase;
pub use score::Analyzer;
use score::Score;
use suite::{Case, CaseSet};
use tools::ToolAnswer;
pub use tools::{Bench, Source, Tool};

/// By the tool's name.
type Scores = BTreeMap<String, Score>;

#[derive(Debug, Default, Serialize)]
pub struct Leaderboard {
    pub benchmark: String,
    pub ignores_columns: bool,
    pub tools: Scores,
    /// The scores on shipped and on promoted cases, if there are both.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sets: BTreeMap<CaseSet, Scores>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub promoted: Vec<PromotedCase>,
    /// Why a tool could not run at all.
    pub unavailable: BTreeMap<String, String>,
}

impl Leaderboard {
    fn add(
        &mut self,
        name: &str,
        version: Option<&String>,
        analyzer: Analyzer,
        cases: &[Case],
        answers: &[ToolAnswer],
    ) {
        let answers = || cases.iter().zip(answers);
        (self.tools).insert(name.to_owned(), analyzer.score(answers(), version.cloned()));
        if cases.iter().all(|case| case.set == cases[0].set) {
            return;
        }
        for set in [CaseSet::Shipped, CaseSet::Promoted] {
            let own = answers().filter(|(case, _)| case.set == set);
            let scores = self.sets.entry(set).or_default();
            scores.insert(name.to_owned(), analyzer.score(own, version.cloned()));
        }
    }
}

/// Saves each tool's answers under `out` as soon as it has given them.
pub fn run(
    bench: &Bench,
    tools: &[Tool],
    checker_set: Option<&CheckerSet>,
    analyzer: Analyzer,
    out: &Path,
) -> Result<Leaderboard> {
    let cases = bench.cases;
    let mut board = Leaderboard {
        ignores_columns: analyzer.ignores_columns,
        ..Leaderboard::default()
    };
    if let Some(checker_set) = checker_set {
        let answers = reveal::ask(checker_set, cases, bench.outlines)?;
        for (id, mut answers) in checker_set.ids().into_iter().zip(answers) {
            name_files(cases, &mut answers);
            save(cases, &answers, &out.join(&id.name))?;
            board.add(&id.name, Some(&id.version), analyzer, cases, &answers);
        }
    }
    for tool in tools {
        check_stop()?;
        let name = tool.name.clone();
        match tool.ask(bench) {
            Ok(mut answers) => {
                if matches!(tool.source, Source::Tracer) {
                    name_files(cases, &mut answers);
                }
                if !matches!(tool.source, Source::Results(_)) {
                    save(cases, &answers, &out.join(&name))?;
                }
                board.add(&name, tool.version().as_ref(), analyzer, cases, &answers);
            }
            Err(error) => {
                check_stop()?;
                say(format_args!("warning: {name} cannot run: {error:#}"));
                board.unavailable.insert(name, format!("{error:#}"));
            }
        }
    }
    check_stop()?;
    let checkers = checker_set.map(CheckerSet::ids).unwrap_or_default();
    board.promoted = accused::promoted_cases(cases, &checkers, &board.tools);
    Ok(board)
}

/// Fills in the file name of facts whose source, a checker or the tracer, saw only the snippet's
/// text.
fn name_files(cases: &[Case], answers: &mut [ToolAnswer]) {
    for (case, answer) in cases.iter().zip(answers) {
        for fact in answer.iter_mut().flatten() {
            fact.place.file = case.file_name();
        }
    }
}

fn save(cases: &[Case], answers: &[ToolAnswer], root: &Path) -> Result<()> {
    for (case, answer) in cases.iter().zip(answers) {
        check_stop()?;
        let path = case.companion(root, RESULT_SUFFIX);
        match answer {
            Ok(facts) => suite::write(&path, &facts_as_json(facts)?)?,
            // An earlier run may have left one.
            Err(_) => drop(fs::remove_file(path)),
        }
    }
    Ok(())
}

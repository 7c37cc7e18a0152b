//! Scores type-inference tools as `TypeEvalPy` does.

mod adapted;
mod container;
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
pub use score::Analyzer;
use score::Score;
use suite::Case;
use tools::ToolAnswer;
pub use tools::{Bench, Source, Tool};

#[derive(Debug, Default, Serialize)]
pub struct Leaderboard {
    pub benchmark: String,
    pub ignores_columns: bool,
    pub tools: BTreeMap<String, Score>,
    /// Why a tool could not run at all.
    pub unavailable: BTreeMap<String, String>,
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
            let score = analyzer.score(cases, &answers, Some(id.version));
            board.tools.insert(id.name, score);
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
                let score = analyzer.score(cases, &answers, tool.version());
                board.tools.insert(name, score);
            }
            Err(error) => {
                check_stop()?;
                say(format_args!("warning: {name} cannot run: {error:#}"));
                board.unavailable.insert(name, format!("{error:#}"));
            }
        }
    }
    check_stop()?;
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

//! `check` and `eval`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::session::Session;
use crate::campaign::build_diff;
use crate::campaign::llm_generator;
use crate::campaign::pipeline::Depth;
use crate::model::diagnostic::Tool;
use crate::model::evaluation::Results;
use crate::report::scoreboard;
use crate::report::sites::{self, Detail};
use crate::report::terminal::{name_skipped, say};
use crate::store::inputs::Inputs;
use crate::store::runs::{Record, Run};

#[derive(clap::Args)]
pub struct Arguments {
    /// Python files, folders or runs [default: the latest run]
    paths: Vec<PathBuf>,
}

pub fn run(session: &Session, arguments: &Arguments, depth: Depth) -> Result<()> {
    let paths = match arguments.paths.as_slice() {
        [] => vec![Run::latest(&session.workspace)?.folder],
        paths => paths.to_vec(),
    };
    let run = paths
        .first()
        .and_then(|path| Run::at(path))
        .filter(|_| paths.len() == 1);
    let record = run.as_ref().map(Run::record).transpose()?.flatten();
    // These are the user's own files, so a key in the environment is not enough to send them to a
    // model: the user must name one.
    let names_a_model = session.options.model.is_some() || session.options.llm_url.is_some();
    let model = if names_a_model && depth == Depth::Evaluate {
        session.model()?
    } else {
        None
    };
    let mut inputs = Inputs::read(&paths)?;
    let recorded = record
        .as_ref()
        .filter(|_| session.options.checkers.is_none());
    let pipeline = session.pipeline(&session.selection(recorded.and_then(releases).as_deref())?)?;

    let admitted = pipeline.admit(inputs.programs)?;
    inputs.skipped.extend(admitted.skipped);
    name_skipped(&inputs.skipped);
    ensure!(!admitted.programs.is_empty(), "no program is left to check");
    let mut results = pipeline.empty_results();
    results.skipped = inputs.skipped;
    let mut ending = pipeline.examine(&admitted.programs, depth, &mut results);
    if let Some(model) = &model {
        if let (Some(run), Some(_)) = (&run, &record) {
            llm_generator::record_exchanges_in(model, &run.folder);
        }
        ending =
            ending.and_then(|()| llm_generator::consult(model, &pipeline, &mut results.programs));
        llm_generator::say_usage(model);
    }
    if results.programs.is_empty() {
        return ending;
    }

    let detail = if run.is_some() {
        Detail::Findings
    } else {
        Detail::Sites
    };
    session.show(&results, |results| listing(session, results, detail))?;
    if let (Some(run), Some(_), Depth::Evaluate) = (run, record, depth) {
        // An interrupted evaluation must not overwrite a complete one.
        if ending.is_ok() || !run.is_evaluated() {
            run.save_evaluation(&results)?;
        }
    }
    ending
}

pub fn listing(session: &Session, results: &Results, detail: Detail) -> String {
    let detail = if session.options.verbose {
        Detail::Everything
    } else {
        detail
    };
    let changes = build_diff::differences(results).filter(|_| !session.options.verbose);
    let programs = changes.as_ref().unwrap_or(results).programs.iter();
    let mut text: String = programs
        .filter(|program| changes.is_none() || program.divergent)
        .map(|program| sites::program(program, detail))
        .collect();
    if !text.is_empty() && !text.ends_with("\n\n") {
        text.push('\n');
    }
    text + &scoreboard::summary(changes.as_ref().unwrap_or(results))
}

/// The releases that a run used, in the form of `--checkers`. `None` if it used a build given by
/// path, because an executable that a stored file names must not be run without being asked for.
pub fn releases(record: &Record) -> Option<String> {
    let selected = record
        .settings
        .get("checkers")
        .and_then(|list| list.as_str());
    if let Some(list) = selected.filter(|list| list.contains('=')) {
        say(format_args!(
            "Using the pinned checkers, since the run used a build given by path. \
             To use that again, pass --checkers {list}"
        ));
        return None;
    }
    let checkers = record.results.checkers.iter();
    let pins = checkers.map(|(name, version)| format!("{}@{version}", Tool::name_in(name)));
    Some(pins.collect::<Vec<_>>().join(","))
}

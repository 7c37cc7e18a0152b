//! `check` and `eval`.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;

use super::inputs::{PackageArguments, Sources};
use super::session::Session;
use crate::campaign::build_diff;
use crate::campaign::llm_generator;
use crate::campaign::pipeline::{Depth, Pipeline};
use crate::campaign::projects;
use crate::model::diagnostic::Tool;
use crate::model::evaluation::Results;
use crate::model::project::Project;
use crate::report::project;
use crate::report::scoreboard;
use crate::report::sites::{self, Detail};
use crate::report::terminal::say;
use crate::store::runs::{Record, Run};

/// A project of at most this many files is listed statement by statement, as programs are.
const FILES_SIDE_BY_SIDE: usize = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// Python files, folders, projects or runs [default: the latest run]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    packages: PackageArguments,
}

pub fn run(session: &Session, arguments: &Arguments, depth: Depth) -> Result<()> {
    let paths = match arguments.paths.as_slice() {
        [] if arguments.packages.is_empty() => vec![Run::latest(&session.workspace)?.folder],
        paths => paths.to_vec(),
    };
    let run = paths
        .first()
        .and_then(|path| Run::at(path))
        .filter(|_| paths.len() == 1 && arguments.packages.is_empty());
    let record = run.as_ref().map(Run::record).transpose()?.flatten();
    // These are the user's own files, so a key in the environment is not enough to send them to a
    // model: the user must name one.
    let names_a_model = session.options.model.is_some() || session.options.llm_url.is_some();
    let model = if names_a_model && depth == Depth::Evaluate {
        session.model()?
    } else {
        None
    };
    let mut sources = Sources::read(session, &paths)?;
    let recorded = record
        .as_ref()
        .filter(|_| session.options.checkers.is_none());
    let mut pipeline =
        session.pipeline(&session.selection(recorded.and_then(releases).as_deref())?)?;
    sources.prepare(session, &arguments.packages, &mut pipeline)?;
    sources.admit(&pipeline)?;
    sources.ensure_some_left()?;

    let mut results = pipeline.empty_results();
    results.skipped = sources.skipped;
    let mut ending = pipeline.examine(&sources.programs, depth, &mut results);
    if let Some(model) = &model {
        if let (Some(run), Some(_)) = (&run, &record) {
            llm_generator::record_exchanges_in(model, &run.folder);
        }
        ending =
            ending.and_then(|()| llm_generator::consult(model, &pipeline, &mut results.programs));
        llm_generator::say_usage(model);
    }
    for project in &sources.projects {
        ending = ending.and_then(|()| add_project(&pipeline, project, depth, &mut results));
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

fn add_project(
    pipeline: &Pipeline,
    project: &Project,
    depth: Depth,
    results: &mut Results,
) -> Result<()> {
    let examined = projects::examine(pipeline, &pipeline.checker_set, project, depth)?;
    let summary = examined.summary(&pipeline.checker_set, project)?;
    if results.programs.is_empty() {
        results.python.clone_from(&summary.python);
    }
    results.projects.push(summary);
    results.programs.extend(examined.files.into_values());
    Ok(())
}

pub fn listing(session: &Session, results: &Results, detail: Detail) -> String {
    let detail = if session.options.verbose {
        Detail::Everything
    } else {
        detail
    };
    let changes = build_diff::differences(results).filter(|_| !session.options.verbose);
    let mut text = String::new();
    let mut grouped: HashSet<&str> = HashSet::new();
    for summary in &results.projects {
        if summary.files.len() <= FILES_SIDE_BY_SIDE || changes.is_some() {
            text += &project::heading(summary);
        } else {
            text += &project::summary(summary, session.options.verbose);
            grouped.extend(summary.files.iter().map(String::as_str));
        }
    }
    for program in &changes.as_ref().unwrap_or(results).programs {
        if !grouped.contains(program.path.as_str()) && (changes.is_none() || program.divergent) {
            text += &sites::program(program, detail);
        } else if changes.is_none() && program.has_proof() {
            text += &sites::program(program, Detail::Findings);
        }
    }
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

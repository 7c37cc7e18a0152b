//! `infer`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::options::Format;
use super::session::Session;
use crate::checkers::typeshed;
use crate::infer::{FileIndex, Index, Library, Limit, Project, Role, environment_paths, pages};
use crate::model::fact::RESULT_SUFFIX;
use crate::process::check_stop;
use crate::report::terminal::{count, name_skipped, plain, print, say};
use crate::store::files::{to_json, write_atomically};
use crate::toolchain::Toolchain;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Python file, or a folder of them
    path: PathBuf,

    /// The folder for html or typeevalpy [default: WORKSPACE/infer], or a file for text or json
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,

    /// Also look for imported packages here, before PYTHONPATH and the active environment
    #[arg(long = "search-path", value_name = "DIR")]
    search_paths: Vec<PathBuf>,

    /// Use this checkout of typeshed [default: the one in the pinned mypy]
    #[arg(long, value_name = "DIR")]
    typeshed: Option<PathBuf>,

    /// Print the problems without the types
    #[arg(long)]
    problems: bool,

    /// Also list the possible errors in text; the other formats always have them
    #[arg(long)]
    possible: bool,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let project = Project::read(&arguments.path)?;
    if project.is_empty() {
        name_skipped(&project.skipped);
        bail!("no file is left to analyse");
    }
    let library = library(arguments)?;
    let folder = arguments
        .out
        .clone()
        .unwrap_or_else(|| session.workspace.join("infer"));
    match session.format {
        Format::Typeevalpy => {
            let results = project.facts(&library)?;
            name_skipped(&results.skipped);
            for (path, facts) in &results.files {
                check_stop()?;
                let name = Path::new(path).with_extension("").display().to_string() + RESULT_SUFFIX;
                write_atomically(
                    &folder.join(name),
                    (serde_json::to_string_pretty(facts)? + "\n").as_bytes(),
                )?;
            }
            say(format_args!(
                "Wrote {} under {}",
                count(results.files.len(), "result file"),
                folder.display()
            ));
            Ok(())
        }
        Format::Html => {
            let index = project.index(&library)?;
            name_skipped(&index.skipped);
            for page in pages(&index) {
                check_stop()?;
                let (path, html) = page?;
                write_atomically(&folder.join(path), html.as_bytes())?;
            }
            print(&format!("{}\n", folder.join("index.html").display()))
        }
        format => {
            let mut index = project.index(&library)?;
            name_skipped(&index.skipped);
            if arguments.problems {
                index.files.iter_mut().for_each(|file| file.names.clear());
            }
            let text = if format == Format::Json {
                to_json(&index)?
            } else {
                let hidden = if arguments.possible {
                    0
                } else {
                    remove_possible_errors(&mut index)
                };
                listing(&index, hidden, session.options.verbose)
            };
            match &arguments.out {
                Some(file) => write_atomically(file, text.as_bytes()),
                None => print(&text),
            }
        }
    }
}

fn library(arguments: &Arguments) -> Result<Library> {
    let mut paths = Vec::new();
    for path in &arguments.search_paths {
        paths.push(
            path.canonicalize()
                .with_context(|| format!("cannot open the search path {}", path.display()))?,
        );
    }
    paths.extend(
        environment_paths()
            .iter()
            .filter_map(|path| path.canonicalize().ok()),
    );
    match &arguments.typeshed {
        Some(folder) => Library::open(folder, paths),
        None => Library::open(&typeshed(&Toolchain::open()?)?, paths),
    }
}

/// Gives their number.
fn remove_possible_errors(index: &mut Index) -> usize {
    let files = index.files.iter_mut();
    files
        .map(|file| file.problems.extract_if(.., |it| !it.certain).count())
        .sum()
}

fn listing(index: &Index, hidden: usize, is_verbose: bool) -> String {
    let mut text: String = index
        .files
        .iter()
        .map(|file| file_listing(file, is_verbose))
        .collect();
    let problems = index.files.iter().map(|file| file.problems.len()).sum();
    let _ = writeln!(
        text,
        "{} in {}.",
        count(problems, "problem"),
        count(index.files.len(), "file")
    );
    if hidden > 0 {
        let _ = writeln!(text, "--possible adds {}.", count(hidden, "possible error"));
    }
    let mut limits: BTreeMap<Limit, usize> = BTreeMap::new();
    for place in index.files.iter().flat_map(|file| &file.imprecise) {
        *limits.entry(place.limit).or_default() += 1;
    }
    for (limit, places) in &limits {
        let _ = writeln!(
            text,
            "Less precise at {}: {}.",
            count(*places, "place"),
            limit.reason()
        );
    }
    if !limits.is_empty() && !is_verbose {
        text.push_str("--verbose lists those places, and every reference.\n");
    }
    text
}

fn file_listing(file: &FileIndex, is_verbose: bool) -> String {
    let mut rows = Vec::new();
    for name in &file.names {
        let mut row = format!("{}: {}", name.text, name.ty);
        let places = name
            .definitions
            .iter()
            .map(|at| format!("{}:{}:{}", at.path, at.line, at.column));
        let places: Vec<_> = places.collect();
        if !places.is_empty() && is_verbose {
            let _ = write!(row, "  (from {})", places.join(", "));
        }
        if is_verbose || !matches!(name.role, Role::Reference | Role::Import) {
            rows.push((name.line, name.column, row));
        }
    }
    for problem in &file.problems {
        rows.push((problem.line, problem.column, problem.text()));
    }
    for place in file.imprecise.iter().filter(|_| is_verbose) {
        rows.push((
            place.line,
            1,
            format!("less precise: {}", place.limit.reason()),
        ));
    }
    rows.sort_by_key(|row| (row.0, row.1));
    let lines = rows
        .iter()
        .map(|(line, column, row)| plain(&format!("{}:{line}:{column}: {row}", file.path)) + "\n");
    lines.collect()
}

//! Reads what `reduce` and `bisect` are pointed at: files, projects, runs or findings.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::campaign::pipeline::{Depth, Pipeline};
use crate::checkers::{CheckerSet, Selection};
use crate::cli::examine::releases;
use crate::cli::inputs::{PackageArguments, Sources};
use crate::cli::session::Session;
use crate::model::diagnostic::Tool;
use crate::model::evaluation::ProgramResult;
use crate::model::program::Program;
use crate::report::terminal::name_skipped;
use crate::store::corpus::{Corpus, Entry};
use crate::store::runs::Run;

/// With fewer checkers, a missed error cannot be told from a hole in the type system, so the
/// other checkers run too, as references that are never accused.
const QUORUM: usize = 3;

#[derive(Default)]
pub struct Targets {
    pub findings: Vec<Entry>,
    pub sources: Sources,
    /// The run, if that is all that was named.
    pub run: Option<Run>,
}

/// A pipeline that can prove faults, and the checkers in it that the user asked about.
pub struct Prover {
    pub pipeline: Pipeline,
    pub asked: Vec<String>,
}

impl Targets {
    pub fn read(session: &Session, paths: &[PathBuf]) -> Result<Self> {
        let mut targets = Self::default();
        if let [path] = paths {
            targets.run = Run::at(path);
        }
        let mut files = Vec::new();
        for path in paths {
            match finding_at(session, path)? {
                Some(entry) => targets.findings.push(entry),
                None => files.push(path.clone()),
            }
        }
        targets.sources = Sources::read(session, &files)?;
        Ok(targets)
    }

    /// Installs the packages, and drops and names what cannot be checked.
    pub fn prepare(&mut self, session: &Session, packages: &PackageArguments) -> Result<Prover> {
        let mut prover = Prover::open(session, self.run.as_ref())?;
        self.sources
            .prepare(session, packages, &mut prover.pipeline)?;
        self.sources.admit(&prover.pipeline)?;
        if self.findings.is_empty() {
            self.sources.ensure_some_left()?;
        }
        let ids = prover.pipeline.checker_set.ids();
        prover
            .asked
            .retain(|name| ids.iter().any(|id| id.name == *name));
        ensure!(
            !prover.asked.is_empty(),
            "no selected checker can target that version of Python; choose another --python-version"
        );
        Ok(prover)
    }
}

impl Prover {
    /// Without `--checkers` it takes the releases that `run` used, as `eval` does.
    pub fn open(session: &Session, run: Option<&Run>) -> Result<Self> {
        let run = run.filter(|_| session.options.checkers.is_none());
        let record = run.map(Run::record).transpose()?.flatten();
        let selection = session.selection(record.as_ref().and_then(releases).as_deref())?;
        let selected: Vec<Tool> = selection.choices().iter().map(|it| it.tool).collect();
        let others = Tool::ALL
            .into_iter()
            .filter(|tool| !selected.contains(tool));
        let added: Vec<Tool> = others.filter(|_| selected.len() < QUORUM).collect();
        let mut list = vec![selection.to_string()];
        list.extend(added.iter().map(|tool| tool.name().to_owned()));
        let pipeline = session.pipeline(&list.join(",").parse::<Selection>()?)?;
        let asked = pipeline
            .checker_set
            .ids()
            .into_iter()
            .filter(|id| !added.contains(&id.tool));
        let mut asked: Vec<String> = asked.map(|id| id.name).collect();
        asked.retain(|name| record.iter().all(|it| !it.references.contains(name)));
        Ok(Self { pipeline, asked })
    }

    pub fn is_asked(&self, checker: &str) -> bool {
        self.asked.iter().any(|name| name == checker)
    }

    pub fn evaluate(&self, programs: Vec<Program>) -> Result<Vec<ProgramResult>> {
        let admitted = self.pipeline.admit_stored(programs)?;
        name_skipped(&admitted.skipped);
        ensure!(!admitted.programs.is_empty(), "no program is left to check");
        let mut results = self.pipeline.empty_results();
        (self.pipeline.with_checkers(CheckerSet::for_search)).examine(
            &admitted.programs,
            Depth::Evaluate,
            &mut results,
        )?;
        Ok(results.programs)
    }
}

/// A finding's folder, its `repro.py`, or its id.
fn finding_at(session: &Session, path: &Path) -> Result<Option<Entry>> {
    if !path.exists() {
        let is_id = |name: &&str| !name.is_empty() && name.chars().all(|it| it.is_ascii_hexdigit());
        let id = path.to_str().filter(is_id);
        return id.map_or(Ok(None), |id| {
            Corpus::find_in_workspace(&session.workspace, id)
        });
    }
    let folder = path
        .parent()
        .filter(|_| path.ends_with("repro.py"))
        .unwrap_or(path);
    Entry::is_at(folder)
        .then(|| Entry::read(folder))
        .transpose()
}

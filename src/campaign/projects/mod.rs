//! Checks a project as a whole, and sets the checkers' answers side by side, file by file.

mod dependencies;
mod groups;
pub mod packages;
pub mod seeds;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::pipeline::{Depth, Pipeline};
use crate::checkers::CheckerSet;
use crate::model::diagnostic::Outcome;
use crate::model::environment::Environment;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::program::{Program, Provenance};
use crate::model::project::{Project, ProjectSummary};
use crate::model::support::Support;
use crate::process::parallel_map;
use crate::project::Installed;
use crate::report::progress;
use crate::report::terminal::{count, say};
use crate::syntax::imports::is_stub;
use crate::toolchain::python::embedded_version;
use dependencies::Dependencies;
pub use groups::disputed_errors;

/// The result for each checked file, by its path from the import root.
pub type Files = BTreeMap<String, ProgramResult>;

pub struct Examined {
    pub files: Files,
    /// Imported modules that are neither in the project nor installed.
    missing_modules: BTreeSet<String>,
}

/// `checker_set` holds some or all of the pipeline's checkers.
pub fn examine(
    pipeline: &Pipeline,
    checker_set: &CheckerSet,
    project: &Project,
    depth: Depth,
) -> Result<Examined> {
    let label = format!(
        "Checking {} of {}",
        count(project.checked.len(), "file"),
        project.name
    );
    let spinner = progress::spinner(&label);
    let (mut files, replaced) = answers(pipeline, checker_set, project, depth)?;
    drop(spinner);
    let unanswered = project.checked.len() - files.len();
    if unanswered > 0 {
        let unanswered = count(unanswered, "file");
        say(format_args!(
            "No checker got as far as {unanswered} of {}.",
            project.name
        ));
    }
    let dependencies = Dependencies {
        project,
        installed: &Installed(checker_set.describe(&project.environment)?.1),
        replaced: &replaced,
    };
    let listed: Vec<_> = files.iter().collect();
    let gaps = parallel_map(pipeline.jobs, &listed, |(path, result)| {
        dependencies.gaps(path, result)
    });
    let mut missing_modules = BTreeSet::new();
    for (result, gaps) in files.values_mut().zip(gaps) {
        missing_modules.extend(gaps.missing_modules.iter().cloned());
        gaps.excuse(result);
    }
    Ok(Examined {
        files,
        missing_modules,
    })
}

/// The same as `examine` with no regard to dependencies. Also gives the files that stopped a
/// checker, and that it went on without.
pub fn answers(
    pipeline: &Pipeline,
    checker_set: &CheckerSet,
    project: &Project,
    depth: Depth,
) -> Result<(Files, BTreeSet<String>)> {
    let mut answers = checker_set.check_project(project)?;
    let version = checker_set.describe(&project.environment)?.0;
    // The judge looks at one file at a time and runs none, so only the version matters to it.
    let environment = Environment {
        target_version: Some(version).filter(|it| *it != embedded_version()),
        ..Environment::default()
    };
    // Files are judged together if the same checkers answered on them, and all or none are stubs.
    let mut batches: BTreeMap<_, (Vec<String>, Vec<Checked>)> = BTreeMap::new();
    for (path, shown) in &project.checked {
        let given = answers.iter_mut().enumerate();
        let given = given.filter_map(|(checker, it)| Some((checker, it.outcomes.remove(path)?)));
        let (checkers, outcomes): (Vec<usize>, Vec<Outcome>) = given.unzip();
        if checkers.is_empty() {
            continue;
        }
        let text = project.files.get(path).unwrap_or_default().to_owned();
        let program = Program::new(text, Provenance::default());
        let program = program
            .within(Support::default(), environment.clone())
            .at(shown);
        let (paths, batch) = batches.entry((checkers, is_stub(path))).or_default();
        paths.push(path.clone());
        batch.push(Checked { program, outcomes });
    }
    let mut files = Files::new();
    for ((checkers, is_stub), (paths, batch)) in batches {
        let (judge, ids) = (
            pipeline.judge.for_project(is_stub),
            checker_set.subset(&checkers).ids(),
        );
        let results = match depth {
            Depth::Compare => judge.compare(&ids, &batch)?,
            Depth::Evaluate => judge.evaluate(&pipeline.workers, &ids, &batch)?,
        };
        files.extend(paths.into_iter().zip(results));
    }
    Ok((
        files,
        answers.into_iter().flat_map(|it| it.replaced).collect(),
    ))
}

impl Examined {
    pub fn summary(&self, checker_set: &CheckerSet, project: &Project) -> Result<ProjectSummary> {
        let interpreter = project.environment.interpreter.as_ref();
        Ok(ProjectSummary {
            name: project.name.clone(),
            is_package: project.is_package,
            python: checker_set.describe(&project.environment)?.0.to_string(),
            interpreter: interpreter.map(|path| path.display().to_string()),
            files: self.files.values().map(|it| it.path.clone()).collect(),
            missing_modules: self.missing_modules.clone(),
            groups: groups::of(&self.files),
        })
    }
}

//! Finds what changes between two builds of one checker, and which way each change goes.
//!
//! Both builds see every program. Only where they differ do the references and the judge come in.
//! `sighting` describes one such statement, and `causes` groups them and reduces one of each group.

mod causes;
mod sighting;

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;

use super::pipeline::{Depth, Pipeline};
use super::projects::{self, Files};
use crate::checkers::{CheckerSet, Choice};
use crate::model::diagnostic::Tool;
use crate::model::diff::Change;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::program::Program;
use crate::model::project::Project;
use crate::triage::complaint::errors_in;
use causes::Causes;
use sighting::{Builds, Sighting, Source};

const BASE: &str = "base";
const NEW: &str = "new";

/// The names and choices for `CheckerSet::open_named`, in the order that `Comparison` expects.
pub fn named_checkers(base: &Choice, new: &Choice, references: &[Choice]) -> Vec<(String, Choice)> {
    let builds = [(BASE, base), (NEW, new)];
    let builds = builds.map(|(label, it)| (build_name(it.tool, label), it.clone()));
    let references = references
        .iter()
        .map(|it| (it.tool.name().to_owned(), it.clone()));
    builds.into_iter().chain(references).collect()
}

/// A build's name among the checkers. `label` is `base` or `new`.
pub fn build_name(tool: Tool, label: &str) -> String {
    format!("{}@{label}", tool.name())
}

/// What the output calls a checker: `base`, `new`, or a reference's own name.
pub fn label(name: &str) -> &str {
    name.split_once('@').map_or(name, |(_, label)| label)
}

pub struct Comparison<'a> {
    pipeline: &'a Pipeline,
    both_builds: CheckerSet,
    builds: Builds,
    /// The checker and rule of every error that either build has reported.
    rules_seen: BTreeSet<(String, Option<String>)>,
    repeated: Causes,
    flaky: Causes,
    pub checked: usize,
}

impl<'a> Comparison<'a> {
    /// The pipeline's checkers are those of `named_checkers`.
    pub fn new(pipeline: &'a Pipeline, tool: Tool) -> Self {
        Self {
            pipeline,
            both_builds: pipeline.checker_set.subset(&[0, 1]),
            builds: Builds {
                base: build_name(tool, BASE),
                new: build_name(tool, NEW),
            },
            rules_seen: BTreeSet::new(),
            repeated: Causes::default(),
            flaky: Causes::default(),
            checked: 0,
        }
    }

    /// `programs` must have been admitted.
    pub fn add_programs(&mut self, programs: Vec<Program>) -> Result<()> {
        let mut first = self.compare(programs)?;
        self.note(&first);
        first.retain(|it| self.builds.differ_on(it));
        let changed: Vec<Program> = first.iter().map(ProgramResult::program).collect();
        let second = self.compare(changed.clone())?;
        let mut judged = self.pipeline.empty_results();
        self.pipeline
            .examine(&changed, Depth::Evaluate, &mut judged)?;
        for ((first, second), judged) in first.iter().zip(&second).zip(&judged.programs) {
            self.record(&Source::Program, first, [Some(second), Some(judged)]);
        }
        Ok(())
    }

    pub fn add_project(&mut self, mut project: Project) -> Result<()> {
        let pipeline = self.pipeline;
        let examine = |checkers: &CheckerSet, project: &Project| -> Result<Files> {
            Ok(projects::examine(pipeline, checkers, project, Depth::Compare)?.files)
        };
        let mut first = examine(&self.both_builds, &project)?;
        self.note(first.values());
        first.retain(|_, it| self.builds.differ_on(it));
        if first.is_empty() {
            return Ok(());
        }
        project.checked.retain(|path, _| first.contains_key(path));
        let second = examine(&self.both_builds, &project)?;
        let with_references = examine(&pipeline.checker_set, &project)?;
        let project = Rc::new(project);
        for (file, first) in &first {
            let source = Source::Project(Rc::clone(&project), file.clone());
            self.record(
                &source,
                first,
                [second.get(file), with_references.get(file)],
            );
        }
        Ok(())
    }

    /// How many statements have changed so far.
    pub fn changed(&self) -> usize {
        self.repeated.statements()
    }

    /// Reduces one statement of each group, which may decide its direction or show it to be flaky.
    pub fn reduce(&mut self) -> Result<()> {
        self.repeated
            .join_whole_rules(&self.builds, &self.rules_seen);
        self.repeated
            .reduce(self.pipeline, &self.builds, &mut self.flaky)
    }

    /// The changes, and the flaky ones.
    pub fn into_changes(mut self) -> (Vec<Change>, Vec<Change>) {
        self.repeated
            .join_whole_rules(&self.builds, &self.rules_seen);
        (self.repeated.into_changes(), self.flaky.into_changes())
    }

    fn compare(&self, programs: Vec<Program>) -> Result<Vec<ProgramResult>> {
        let outcomes = self
            .both_builds
            .check(&programs.iter().collect::<Vec<_>>(), &|_| ())?;
        let pairs = programs.into_iter().zip(outcomes);
        let checked: Vec<Checked> = pairs
            .map(|(program, outcomes)| Checked { program, outcomes })
            .collect();
        self.pipeline
            .judge
            .compare(&self.both_builds.ids(), &checked)
    }

    fn note<'r>(&mut self, results: impl IntoIterator<Item = &'r ProgramResult>) {
        for result in results {
            self.checked += 1;
            for (build, answer) in result.sites.iter().flat_map(|site| &site.answers) {
                (self.rules_seen)
                    .extend(errors_in(answer).map(|it| (build.clone(), it.rule.clone())));
            }
        }
    }

    /// `repeats` are two later results for the same file. The last has the references' answers.
    fn record(
        &mut self,
        source: &Source,
        first: &ProgramResult,
        repeats: [Option<&ProgramResult>; 2],
    ) {
        for (line, difference) in self.builds.differences(first) {
            let [second, last] = repeats.map(|result| {
                let mut again = self.builds.differences(result?).into_iter();
                let same = again.find(|(at, it)| {
                    *at == line
                        && it.reporter == difference.reporter
                        && it.kind() == difference.kind()
                });
                Some((result?, same?.1))
            });
            match second.and(last) {
                Some((result, difference)) => {
                    self.repeated.add(Sighting::new(
                        &self.builds,
                        source,
                        result,
                        line,
                        difference,
                    ));
                }
                None => self
                    .flaky
                    .add(Sighting::new(&self.builds, source, first, line, difference).undecided()),
            }
        }
    }
}

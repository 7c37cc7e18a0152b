//! The tools that can be scored, and how each is asked.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::adapted::{ADAPTED, Adapted};
use super::container;
use super::runner::{Launch, Runner};
use super::suite::Case;
use crate::model::fact::Fact;
use crate::process::{self, Limits, check_stop};
use crate::promote::tracing::{self, Outline};
use crate::python::Workers;
use crate::toolchain::{Toolchain, python, without_keys};

/// A tool's facts about one snippet, or why there are none.
pub type ToolAnswer = Result<Vec<Fact>, String>;

/// Any tool but a checker.
#[derive(Debug)]
pub struct Tool {
    pub name: String,
    pub source: Source,
}

#[derive(Debug)]
pub enum Source {
    Infer,
    /// Runs the snippets. It measures the ground truth that `promote` writes, and infers nothing.
    Tracer,
    Adapted(&'static Adapted),
    Command(Vec<String>),
    Container {
        engine: String,
        image: String,
    },
    Results(PathBuf),
}

/// What tools are run with.
pub struct Bench<'a> {
    pub toolchain: &'a Toolchain,
    pub workers: &'a Workers,
    pub cases: &'a [Case],
    pub outlines: &'a [Outline],
    pub python: Option<&'a Path>,
    pub timeout: Duration,
    pub jobs: usize,
}

impl Tool {
    pub fn built_in() -> impl Iterator<Item = Self> {
        let own = [("infer", Source::Infer), ("tracer", Source::Tracer)];
        let adapted = ADAPTED.iter().map(|it| (it.name, Source::Adapted(it)));
        own.into_iter().chain(adapted).map(|(name, source)| Self {
            name: name.to_owned(),
            source,
        })
    }

    pub fn version(&self) -> Option<String> {
        match &self.source {
            Source::Infer => Some(env!("CARGO_PKG_VERSION").to_owned()),
            Source::Tracer => Some(python::version().to_owned()),
            Source::Adapted(tool) => tool.version(),
            _ => None,
        }
    }

    pub fn install(&self, toolchain: &Toolchain, python: Option<&Path>) -> Result<()> {
        if let Source::Adapted(tool) = self.source {
            tool.install(toolchain, python)?;
        }
        Ok(())
    }

    /// One answer for each case. Fails if the tool does not work at all.
    pub fn ask(&self, bench: &Bench) -> Result<Vec<ToolAnswer>> {
        let run = |jobs, launch: &Launch| {
            let runner = Runner {
                launch,
                timeout: bench.timeout,
                jobs,
            };
            runner.run(&self.name, bench.cases, bench.outlines)
        };
        match &self.source {
            Source::Infer => run(bench.jobs, &infer),
            Source::Tracer => trace(bench),
            Source::Adapted(tool) => {
                let python = tool.install(bench.toolchain, bench.python)?;
                run(bench.jobs, &|stage, limits| {
                    tool.launch(&python, stage, limits)
                })
            }
            Source::Command(words) => {
                let (program, arguments) = words.split_first().context("its command is empty")?;
                run(bench.jobs, &|stage, limits| {
                    process::run(without_keys(program).args(arguments).arg(stage), limits)
                })
            }
            // One at a time: an image may load a model of several gigabytes.
            Source::Container { engine, image } => run(1, &|stage, limits| {
                container::launch(engine, image, stage, limits)
            }),
            Source::Results(root) => {
                let read = |case: &Case| check_stop().map(|()| case.result_under(root));
                let answers: Vec<ToolAnswer> =
                    bench.cases.iter().map(read).collect::<Result<_, _>>()?;
                ensure!(
                    answers.iter().any(Result::is_ok),
                    "{} has no readable result at the path of any snippet",
                    root.display()
                );
                Ok(answers)
            }
        }
    }
}

/// In a process of its own, so that it is held to the same limits as the others.
fn infer(stage: &Path, limits: &Limits) -> Result<process::Finished> {
    let mut command = process::own_command(without_keys)?;
    command.arg("infer").arg(stage).arg("--out").arg(stage);
    command.args(["--format", "typeevalpy", "--jobs", "1"]);
    process::run(command.current_dir(stage), limits)
}

fn trace(bench: &Bench) -> Result<Vec<ToolAnswer>> {
    let snippets: Vec<_> = bench.cases.iter().map(|case| &case.snippet).collect();
    let traces = tracing::trace(bench.workers, &snippets, 0)?.into_iter();
    Ok(traces.map(|trace| trace.map(|it| it.facts)).collect())
}

//! Turns the options into the things that commands work with.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::options::{Format, Options};
use crate::campaign::pipeline::Pipeline;
use crate::checkers::{CheckerSet, CheckerSetOptions, Selection, typeshed, version_of};
use crate::generate::Generators;
use crate::infer::Library;
use crate::judge::Judge;
use crate::llm::{Model, ModelChoice};
use crate::model::environment::{Environment, PythonVersion};
use crate::project::{active_interpreter, interpreter_at};
use crate::python::{WorkerOptions, Workers};
use crate::report::terminal::{print, say};
use crate::store::files::to_json;
use crate::toolchain::Toolchain;
use crate::toolchain::python::embedded_version;

pub struct Session {
    pub options: Options,
    pub workspace: PathBuf,
    pub jobs: usize,
    pub seed: u64,
    pub format: Format,
}

impl Session {
    pub fn new(options: Options) -> Self {
        let cores = || std::thread::available_parallelism().ok();
        // Short enough to type back in.
        let random_seed = || RandomState::new().hash_one(0) % 1_000_000_000;
        Self {
            workspace: options.workspace.clone().unwrap_or("pytifex-out".into()),
            jobs: options.jobs.or_else(cores).map_or(1, NonZeroUsize::get),
            seed: options.seed.unwrap_or_else(random_seed),
            format: options.format.unwrap_or_default(),
            options,
        }
    }

    /// `--checkers`, or else `fallback`, or else all five.
    pub fn selection(&self, fallback: Option<&str>) -> Result<Selection> {
        match self.options.checkers.as_deref().or(fallback) {
            Some(list) => list.parse().context("--checkers is not valid"),
            None => Ok(Selection::default()),
        }
    }

    /// Installs whatever is missing.
    pub fn pipeline(&self, selection: &Selection) -> Result<Pipeline> {
        let options = self.checker_options()?;
        self.pipeline_of(CheckerSet::open(&Toolchain::open()?, selection, &options)?)
    }

    pub fn pipeline_of(&self, checker_set: CheckerSet) -> Result<Pipeline> {
        let method = self.options.eval_method.unwrap_or_default();
        let judge = Judge::new(&self.options.rules, method, self.jobs)?;
        let toolchain = Toolchain::open()?;
        let library = || Library::open(&typeshed(&Toolchain::open()?)?, Vec::new());
        let mut pipeline = Pipeline {
            checker_set,
            target_version: self.target_version()?,
            workers: self.workers(&toolchain)?,
            jobs: self.jobs,
            judge: (judge.with_library(library)).saving_panics_in(&self.workspace),
        };
        if let Some(version) = pipeline.target_version {
            pipeline.keep_checkers_for(version)?;
        }
        Ok(pipeline)
    }

    /// The interpreter that `--python` means.
    pub fn interpreter(&self) -> Result<Option<PathBuf>> {
        self.options
            .python
            .as_deref()
            .map(interpreter_at)
            .transpose()
    }

    /// The version that `--python-version` or `--python` selects, unless it is the embedded one.
    pub fn target_version(&self) -> Result<Option<PythonVersion>> {
        let version = self.version_under(self.interpreter()?.as_deref())?;
        Ok(Some(version).filter(|it| *it != embedded_version()))
    }

    /// Where a project's imports resolve, and the version that checkers target there.
    pub fn project_environment(&self) -> Result<(Environment, PythonVersion)> {
        let environment = Environment {
            interpreter: self.interpreter()?.or_else(active_interpreter),
            target_version: self.options.python_version,
            ..Environment::default()
        };
        let version = self.version_under(environment.interpreter.as_deref())?;
        Ok((environment, version))
    }

    fn version_under(&self, interpreter: Option<&Path>) -> Result<PythonVersion> {
        let version = match (self.options.python_version, interpreter) {
            (Some(version), _) => version,
            (None, Some(interpreter)) => version_of(interpreter)?,
            (None, None) => return Ok(embedded_version()),
        };
        let known: Vec<PythonVersion> = PythonVersion::targets().collect();
        ensure!(
            known.contains(&version),
            "the checkers cannot target Python {version}; give --python-version a version from {} to {}",
            known[0],
            known[known.len() - 1]
        );
        Ok(version)
    }

    /// For a search. One or two selected tools get references, which are never accused.
    pub fn hunting_pipeline(&self, fallback: Option<&str>) -> Result<Pipeline> {
        let mut selection = self.selection(fallback)?;
        let references = selection.add_references();
        let pipeline = self.pipeline(&selection)?;
        Ok(pipeline.with_checkers(|checkers| checkers.with_references(references)))
    }

    pub fn generators(&self) -> Result<Generators> {
        Ok(Generators::load(&self.options.patterns)?
            .with_typeshed(|| typeshed(&Toolchain::open()?)))
    }

    /// The language model, or else a line on how to add one. Refuses an address with credentials,
    /// so call it before the options are recorded.
    pub fn model(&self) -> Result<Option<Arc<Model>>> {
        let options = &self.options;
        let (name, address) = (options.model.as_deref(), options.llm_url.as_deref());
        match ModelChoice::make(name, address, |variable| std::env::var(variable).ok())? {
            ModelChoice::Model(endpoint) => {
                let model = Model::new(endpoint, options.max_requests, |line| say(line))?;
                Ok(Some(Arc::new(model)))
            }
            ModelChoice::Offline(advice) => {
                say(advice);
                Ok(None)
            }
        }
    }

    pub fn workers(&self, toolchain: &Toolchain) -> Result<Workers> {
        Ok(Workers::new(&WorkerOptions {
            site_packages: toolchain.target()?.site_packages,
            jobs: self.jobs,
            sandbox: !self.options.no_sandbox,
        }))
    }

    pub fn checker_options(&self) -> Result<CheckerSetOptions> {
        let mut extra_args: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for given in &self.options.checker_args {
            let invalid = || format!("--checker-args {given}: write it like mypy='--strict -v'");
            let (name, arguments) = given.split_once('=').with_context(invalid)?;
            let words = shell_words::split(arguments).with_context(invalid)?;
            extra_args.entry(name.to_owned()).or_default().extend(words);
        }
        let mut defaults = CheckerSetOptions::default();
        let interpreter = self.interpreter().ok().flatten();
        (defaults.trusted_paths).extend(interpreter.or_else(active_interpreter));
        let seconds = self
            .options
            .checker_timeout
            .map(|n| Duration::from_secs(n.get()));
        let bytes = self
            .options
            .checker_memory
            .map(|n| n.get().saturating_mul(1 << 20));
        Ok(CheckerSetOptions {
            jobs: self.jobs,
            extra_args,
            confines_releases: !self.options.no_sandbox,
            time_limit: seconds.unwrap_or(defaults.time_limit),
            memory_limit: bytes.unwrap_or(defaults.memory_limit),
            ..defaults
        })
    }

    /// Prints a command's result in the chosen format.
    pub fn show<T: Serialize>(&self, result: &T, as_text: impl FnOnce(&T) -> String) -> Result<()> {
        match self.format {
            Format::Json => print(&to_json(result)?),
            _ => print(&as_text(result)),
        }
    }
}

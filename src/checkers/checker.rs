//! One version or build of a checker, ready to run.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use anyhow::{Context, Result};
use regex::Regex;

use super::batch::{Batch, SHOWN_MODULE};
use super::drivers::{Driver, Help, ImportPaths, driver, owned, pattern, with_path};
use super::extra_args::first_altering;
use super::launcher::{Build, Launcher, SETUP_LIMIT};
use super::target::Target;
use super::warm_cache::{COMMON_IMPORTS, WarmCache};
use crate::model::diagnostic::{CheckerId, Tool};
use crate::model::environment::Environment;
use crate::model::support::Support;
use crate::process::{self, Finished, Limits, scratch_folder};
use crate::toolchain::Toolchain;

static VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9]+\.[0-9]+[0-9A-Za-z.+-]*"));

pub struct Checker {
    pub id: CheckerId,
    pub driver: &'static dyn Driver,
    pub build: Build,
    launcher: Launcher,
    help: Help,
    pub extra_args: Vec<String>,
    toolchain: Toolchain,
    default_target: Target,
    /// By target version. `None` where the checker failed to fill one.
    warm_caches: Mutex<BTreeMap<String, Option<Arc<WarmCache>>>>,
}

impl Checker {
    pub fn open(
        toolchain: &Toolchain,
        default_target: &Target,
        name: &str,
        (tool, build): &(Tool, Build),
        extra_args: &[String],
    ) -> Result<Self> {
        let driver = driver(*tool);
        let launcher = Launcher::find(toolchain, *tool, build)?;
        let version = match build {
            Build::Release(version) => version.clone(),
            Build::Local(_) => version_in(&launcher.ask(&["--version"])?),
        };
        let help = if driver.has_subcommand() {
            Help(launcher.ask(&["check", "--help"])?)
        } else {
            Help::default()
        };
        let checker = Self {
            id: CheckerId {
                name: name.to_owned(),
                tool: *tool,
                version,
                altered_by: first_altering(extra_args).map(str::to_owned),
            },
            driver,
            build: build.clone(),
            launcher,
            help,
            extra_args: extra_args.to_vec(),
            toolchain: toolchain.clone(),
            default_target: default_target.clone(),
            warm_caches: Mutex::default(),
        };
        checker.warm_cache(&default_target.version)?;
        Ok(checker)
    }

    /// What a maintainer types to see the same on `repro.py`, beside its supporting files.
    pub fn command_line(&self, environment: &Environment, version: &str) -> String {
        let mut words = owned(&[self.id.tool.name()]);
        words.extend(self.checking_arguments(version));
        words.extend(owned(&self.driver.unconfigured_flags(&self.help)));
        if let Some(interpreter) = &environment.interpreter {
            words.extend(with_path(self.driver.interpreter_flag(), interpreter));
        }
        let (setting, paths) = (self.driver.import_paths(), &environment.import_paths);
        words.extend(setting.flags(paths));
        words.extend_from_slice(&self.extra_args);
        words.push(format!("{SHOWN_MODULE}.py"));
        let command = shell_words::join(words);
        match setting {
            ImportPaths::Variable(name) | ImportPaths::Config { by_hand: name }
                if !paths.is_empty() =>
            {
                let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
                format!("{name}={} {command}", shell_words::quote(&paths.join(":")))
            }
            _ => command,
        }
    }

    /// Checks the programs at `indices` and the canaries.
    pub fn run(&self, batch: &Batch, indices: &[usize], limits: &Limits) -> Result<Finished> {
        let home = scratch_folder()?;
        let cache = home.path().join("cache");
        if let Some(warm) = self.warm_cache(&batch.target.version)? {
            warm.copy_to(&cache)?;
        }
        let mut command = self.batch_command(batch, indices, home.path(), &cache)?;
        process::run(&mut command, limits)
    }

    /// A command that lacks only the files to check. The checker may use every core.
    pub fn command_for(&self, target: &Target, home: &Path) -> Result<Command> {
        let mut command = self.launcher.command(home);
        command.args(self.arguments_for(target));
        if let ImportPaths::Variable(name) = self.driver.import_paths()
            && !target.import_paths.is_empty()
        {
            let paths = std::env::join_paths(&target.import_paths);
            command.env(name, paths.context("an import path may not hold a colon")?);
        }
        Ok(command)
    }

    fn checking_arguments(&self, version: &str) -> Vec<String> {
        let subcommand = self.driver.has_subcommand().then_some("check");
        let flags = self.driver.checking_flags(&self.help, version);
        owned(&[subcommand.as_slice(), &flags].concat())
    }

    fn arguments_for(&self, target: &Target) -> Vec<String> {
        [
            self.checking_arguments(&target.version),
            self.driver.batch_flags(&self.help, target),
            self.driver.import_paths().flags(&target.import_paths),
            self.extra_args.clone(),
        ]
        .concat()
    }

    fn batch_command(
        &self,
        batch: &Batch,
        indices: &[usize],
        home: &Path,
        cache: &Path,
    ) -> Result<Command> {
        let mut command = self.command_for(batch.target, home)?;
        command
            .current_dir(batch.folder())
            .envs(self.driver.cache_variable().map(|name| (name, cache)))
            .envs(self.driver.serial_variables().iter().copied())
            .args(self.driver.serial_flags(&self.help))
            .args(batch.names.of_run(indices));
        Ok(command)
    }

    /// Fills the cache on first use. A checker that fails at that runs with a cold cache, and its
    /// canaries then say what is wrong.
    fn warm_cache(&self, version: &str) -> Result<Option<Arc<WarmCache>>> {
        if self.driver.cache_variable().is_none() {
            return Ok(None);
        }
        let mut caches = (self.warm_caches.lock()).unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = caches.get(version) {
            return Ok(known.clone());
        }
        // The cache holds only the checker's own stubs, so it suits any interpreter.
        let target = Target {
            version: version.to_owned(),
            ..self.default_target.clone()
        };
        let key = matches!(self.build, Build::Release(_)).then(|| {
            let (tool, release) = (self.id.tool.name(), &self.id.version);
            format!(
                "cache of {tool} {release} {}",
                self.arguments_for(&target).join(" ")
            )
        });
        let filled = WarmCache::fill(&self.toolchain, key.as_deref(), |cache| {
            let batch = Batch::write(vec![COMMON_IMPORTS], &Support::default(), &target)?;
            let home = scratch_folder()?;
            let mut command = self.batch_command(&batch, &[0], home.path(), cache)?;
            let finished = process::run(&mut command, &Limits::wall_only(SETUP_LIMIT))?;
            self.driver.parse(&finished.stdout).map(drop)
        });
        process::check_stop()?;
        let cache = filled.ok().map(Arc::new);
        caches.insert(version.to_owned(), cache.clone());
        Ok(cache)
    }
}

fn version_in(printed: &str) -> String {
    let first_line = || printed.lines().map(str::trim).find(|line| !line.is_empty());
    let version = (VERSION.find(printed).map(|found| found.as_str())).or_else(first_line);
    format!("{:.80}", version.unwrap_or("unknown"))
}

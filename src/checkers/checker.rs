//! One version or build of a checker, ready to run.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use regex::Regex;

use super::batch::{Batch, SHOWN_MODULE};
use super::drivers::{Driver, Help, ImportPaths, driver, owned, pattern, with_path};
use super::extra_args::{first_altering, named_paths};
use super::history::History;
use super::launcher::{Build, Launcher};
use super::servers::Servers;
use super::target::Target;
use super::warm_cache::{COMMON_IMPORTS, WarmCache};
use super::{CheckerSetOptions, ImportedFiles, RunConditions};
use crate::model::diagnostic::{CheckerId, Tool};
use crate::model::instability::Variation;
use crate::model::program::Program;
use crate::model::support::Support;
use crate::process::{self, Finished, Limits, scratch_folder};
use crate::report::terminal::say;
use crate::toolchain::Toolchain;

/// Filling the cache takes an uncompiled mypy far longer than any later run.
const WARM_UP_CPU_FACTOR: u32 = 6;

static VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9]+\.[0-9]+[0-9A-Za-z.+-]*"));

pub struct Checker {
    pub id: CheckerId,
    pub driver: &'static dyn Driver,
    pub build: Build,
    pub launcher: Launcher,
    pub servers: Servers,
    pub history: History,
    is_confined: AtomicBool,
    time_limit: Duration,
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
        options: &CheckerSetOptions,
    ) -> Result<Self> {
        let driver = driver(*tool);
        let launcher = Launcher::find(toolchain, *tool, build)?;
        let ask = |arguments: &[&str]| launcher.ask(name, arguments, options.time_limit);
        let version = match build {
            Build::Release(version) => version.clone(),
            Build::Local(_) => version_in(&ask(&["--version"])?),
        };
        let help = if driver.has_subcommand() {
            Help(ask(&["check", "--help"])?)
        } else {
            Help::default()
        };
        // A local build may be a script that needs anything, and it is the user's own.
        let is_release = matches!(build, Build::Release(_));
        let is_confined = options.confines_releases && is_release && process::can_confine();
        let checker = Self {
            id: CheckerId {
                name: name.to_owned(),
                tool: *tool,
                version,
                altered_by: first_altering(*tool, extra_args).map(str::to_owned),
                is_reference: false,
            },
            driver,
            build: build.clone(),
            launcher,
            servers: Servers::new(*tool, is_release, extra_args, options.jobs),
            history: History::default(),
            is_confined: is_confined.into(),
            time_limit: options.time_limit,
            help,
            extra_args: extra_args.to_vec(),
            toolchain: toolchain.clone(),
            default_target: default_target.clone(),
            warm_caches: Mutex::default(),
        };
        checker.warm_cache(&default_target.version)?;
        Ok(checker)
    }

    pub fn is_local(&self) -> bool {
        matches!(self.build, Build::Local(_))
    }

    pub fn is_confined(&self) -> bool {
        self.is_confined.load(Ordering::Relaxed)
    }

    /// For a release that does not work when confined, because its files or its libraries lie in
    /// places that we do not know of.
    pub fn stop_confining(&self) {
        if self.is_confined.swap(false, Ordering::Relaxed) {
            say(format_args!(
                "warning: {} does not work when confined on this system, so it can read any file",
                self.id.name
            ));
        }
    }

    /// What a maintainer types to see the same on `repro.py`, beside its supporting files.
    pub fn command_line(&self, program: &Program, version: &str) -> String {
        self.command_line_ending(program, version, &[format!("{SHOWN_MODULE}.py")])
    }

    /// The same, with all that `conditions` decide spelled out.
    pub fn command_line_under(
        &self,
        program: &Program,
        version: &str,
        conditions: RunConditions,
    ) -> String {
        let imported = program.support.files().map(|(path, _)| path.to_owned());
        let (imported, mut ending): (Vec<String>, _) = (imported.collect(), Vec::new());
        let mut setting = (self.id.tool == Tool::Mypy)
            .then(|| format!("PYTHONHASHSEED={} ", conditions.hash_seed));
        if conditions.imported == ImportedFiles::Checked {
            ending = [self.threads_arguments(conditions), imported.clone()].concat();
            let threads = self.driver.threads_variable();
            setting = threads
                .map(|name| format!("{name}={} ", conditions.threads()))
                .or(setting);
        }
        ending.push(format!("{SHOWN_MODULE}.py"));
        let line = |ending: &[String]| {
            setting.clone().unwrap_or_default()
                + &self.command_line_ending(program, version, ending)
        };
        let cache =
            (self.driver.cache_variable()).map(|name| format!("export {name}=$(mktemp -d); "));
        let earlier =
            (conditions.imported == ImportedFiles::Cached).then(|| line(&imported) + "; ");
        [cache, earlier, Some(line(&ending))]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Whether it has threads, or a cache, where `variation` needs them.
    pub fn can_vary(&self, variation: Variation) -> bool {
        match variation {
            Variation::Threads => {
                let flag = self.driver.threads_flag().filter(|it| self.help.offers(it));
                flag.or(self.driver.threads_variable()).is_some()
            }
            Variation::WarmCache => self.driver.cache_variable().is_some(),
            Variation::SecondRun | Variation::Module | Variation::Stub => true,
        }
    }

    fn command_line_ending(&self, program: &Program, version: &str, ending: &[String]) -> String {
        let environment = &program.environment;
        let mut words = owned(&[self.id.tool.name()]);
        words.extend(self.checking_arguments(version));
        words.extend(owned(
            &self.driver.unconfigured_flags(&self.help, &program.text),
        ));
        if let Some(interpreter) = &environment.interpreter {
            words.extend(with_path(self.driver.interpreter_flag(), interpreter));
        }
        let (setting, paths) = (self.driver.import_paths(), &environment.import_paths);
        words.extend(setting.flags(paths));
        words.extend_from_slice(&self.extra_args);
        words.extend_from_slice(ending);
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
    pub fn run(
        &self,
        batch: &Batch,
        indices: &[usize],
        limits: &Limits,
        is_confined: bool,
    ) -> Result<Finished> {
        let home = scratch_folder()?;
        let cache = home.path().join("cache");
        self.copy_warm_cache(batch.target, &cache)?;
        let run = |indices: &[usize], imported: Vec<String>| {
            let mut command = self.batch_command(batch, indices, home.path(), &cache)?;
            if is_confined {
                self.confine(&mut command, batch.folder(), batch.target, home.path())?;
            }
            process::run(command.args(imported), limits)
        };
        match batch.conditions.imported {
            ImportedFiles::Followed => run(indices, Vec::new()),
            ImportedFiles::Checked => run(indices, batch.imported_by(indices)),
            ImportedFiles::Cached => {
                run(&[], batch.imported_by(indices))?;
                run(indices, Vec::new())
            }
        }
    }

    /// A program can name any file in an import, and the checker's messages would quote it. So of
    /// the user's files, the checker can read only `programs` and the environment.
    pub fn confine(
        &self,
        command: &mut Command,
        programs: &Path,
        target: &Target,
        home: &Path,
    ) -> Result<()> {
        let mut readable = vec![programs.to_owned()];
        readable.extend_from_slice(&self.launcher.installed_in);
        // mypy itself runs on the embedded Python, whatever the target is.
        readable.extend(self.default_target.readable_paths());
        readable.extend(target.readable_paths());
        readable.extend(named_paths(&self.extra_args));
        process::confine(command, &readable, home)
            .with_context(|| format!("cannot confine {}", self.id.name))
    }

    /// Does nothing for a checker that keeps no cache.
    pub fn copy_warm_cache(&self, target: &Target, destination: &Path) -> Result<()> {
        let warm = self.warm_cache(&target.version)?;
        warm.map_or(Ok(()), |it| it.copy_to(destination))
    }

    /// A command that lacks only the files to check. The checker may use every core.
    pub fn command_for(&self, target: &Target, home: &Path) -> Result<Command> {
        let mut command = self.launcher.command(home);
        command.args(self.arguments_for(target));
        self.set_import_paths(&mut command, target)?;
        Ok(command)
    }

    /// The arguments for the programs at `indices` and the canaries.
    pub fn batch_arguments(&self, batch: &Batch, indices: &[usize]) -> Vec<String> {
        let mut arguments = self.arguments_for(batch.target);
        arguments.extend(self.threads_arguments(batch.conditions));
        if !batch.project_files.is_empty() {
            arguments.extend(owned(self.driver.project_flags()));
        }
        arguments.extend(batch.files_of_run(indices).into_iter().map(|it| it.name));
        arguments.extend(batch.project_files.iter().map(|it| it.0.to_owned()));
        arguments
    }

    /// Sets the environment variables for a batch.
    pub fn set_variables(&self, command: &mut Command, batch: &Batch, cache: &Path) -> Result<()> {
        let threads = batch.conditions.threads();
        command
            .env("PYTHONHASHSEED", batch.conditions.hash_seed.to_string())
            .envs(self.driver.cache_variable().map(|name| (name, cache)))
            .envs(self.driver.threads_variable().map(|name| (name, threads)));
        self.set_import_paths(command, batch.target)
    }

    fn threads_arguments(&self, conditions: RunConditions) -> Vec<String> {
        let flag = self.driver.threads_flag().into_iter();
        flag.flat_map(|flag| owned(&self.help.optional(&[flag, conditions.threads()])))
            .collect()
    }

    fn set_import_paths(&self, command: &mut Command, target: &Target) -> Result<()> {
        if let ImportPaths::Variable(name) = self.driver.import_paths()
            && !target.import_paths.is_empty()
        {
            let paths = std::env::join_paths(&target.import_paths);
            command.env(name, paths.context("an import path may not hold a colon")?);
        }
        Ok(())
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
        let mut command = self.launcher.command(home);
        command
            .current_dir(batch.folder())
            .args(self.batch_arguments(batch, indices));
        self.set_variables(&mut command, batch, cache)?;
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
        let target = self.default_target.with_version(version);
        let key = matches!(self.build, Build::Release(_)).then(|| {
            let (tool, release) = (self.id.tool.name(), &self.id.version);
            format!(
                "cache of {tool} {release} {}",
                self.arguments_for(&target).join(" ")
            )
        });
        let filled = WarmCache::fill(&self.toolchain, key.as_deref(), |cache| {
            let support = Support::default();
            let batch = Batch::write(vec![COMMON_IMPORTS], &support, &target)?;
            let home = scratch_folder()?;
            let mut command = self.batch_command(&batch, &[0], home.path(), cache)?;
            let finished = self.launcher.set_up(
                &self.id.name,
                "check the standard library",
                &mut command,
                self.time_limit,
                WARM_UP_CPU_FACTOR,
            )?;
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

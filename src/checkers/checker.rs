//! One version or build of a checker, ready to run.

use std::env;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use tempfile::TempDir;

use super::batch::{self, Batch, SHOWN_MODULE};
use super::driver::{Driver, Help, driver, owned};
use super::extra_args::altering;
use super::pyright;
use super::text::pattern;
use crate::model::diagnostic::{CheckerId, Tool};
use crate::process::{self, Finished, Limits, scratch_folder};
use crate::toolchain::{Toolchain, VirtualEnv};

const QUESTION_LIMIT: Duration = Duration::from_mins(2);

/// The modules that a warm cache holds, with all that they import.
const COMMON_IMPORTS: &str = "import abc, asyncio, collections.abc, contextlib, dataclasses, \
    enum, functools, itertools, operator, types, typing, typing_extensions\n";

static VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9]+\.[0-9]+[0-9A-Za-z.+-]*"));

/// Where a checker comes from, once `latest` and the pins are looked up.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Build {
    Release(String),
    Local(PathBuf),
}

pub struct Checker {
    pub id: CheckerId,
    pub driver: &'static dyn Driver,
    /// What a maintainer types to see the same on `repro.py`.
    pub command_line: String,
    launcher: Launcher,
    help: Help,
    checking_flags: Vec<String>,
    extra_args: Vec<String>,
    /// For a batch.
    arguments: Vec<String>,
    /// Every run works on a copy, so this one neither grows nor goes stale.
    warm_cache: Option<PathBuf>,
    /// Holds the warm cache of a local build, which may change without changing its version.
    private_cache: Option<TempDir>,
}

struct Launcher {
    program: PathBuf,
    script: Option<PathBuf>,
    variables: &'static [(&'static str, &'static str)],
}

impl Checker {
    pub fn open(
        toolchain: &Toolchain,
        target: &VirtualEnv,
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
        let (mut checking, mut help) = (Vec::new(), Help::default());
        if driver.has_subcommand() {
            checking.push("check");
            help = Help(launcher.ask(&["check", "--help"])?);
        }
        checking.extend(driver.checking_flags(&help));
        let typed = [
            owned(&[tool.name()]),
            owned(&checking),
            owned(&driver.unconfigured_flags(&help)),
            extra_args.to_vec(),
            vec![format!("{SHOWN_MODULE}.py")],
        ];
        let mut checker = Self {
            id: CheckerId {
                name: name.to_owned(),
                tool: *tool,
                version,
                altered_by: altering(extra_args).map(str::to_owned),
            },
            driver,
            command_line: shell_words::join(typed.concat()),
            launcher,
            help,
            checking_flags: owned(&checking),
            extra_args: extra_args.to_vec(),
            arguments: Vec::new(),
            warm_cache: None,
            private_cache: None,
        };
        let serial = owned(&driver.serial_flags(&checker.help));
        checker.arguments = [checker.arguments_for(target), serial].concat();
        if driver.cache_variable().is_some() {
            checker.warm_up(toolchain, build)?;
        }
        Ok(checker)
    }

    /// Checks the programs at `indices` and the canaries.
    pub fn run(&self, batch: &Batch, indices: &[usize], limits: &Limits) -> Result<Finished> {
        let home = scratch_folder()?;
        let cache = home.path().join("cache");
        if let Some(warm) = &self.warm_cache {
            copy_folder(warm, &cache).context("cannot copy a checker's cache; check TMPDIR")?;
        }
        process::run(
            &mut self.command(batch, indices, home.path(), &cache),
            limits,
        )
    }

    /// With as many threads as the checker likes, and with nothing to check yet.
    pub fn command_for(&self, environment: &VirtualEnv, home: &Path) -> Command {
        let mut command = self.launcher.command(home);
        command.args(self.arguments_for(environment));
        command
    }

    fn arguments_for(&self, environment: &VirtualEnv) -> Vec<String> {
        let flags = self.driver.batch_flags(&self.help, environment);
        [&self.checking_flags[..], &flags, &self.extra_args].concat()
    }

    fn command(&self, batch: &Batch, indices: &[usize], home: &Path, cache: &Path) -> Command {
        let mut command = self.launcher.command(home);
        command.envs(self.driver.cache_variable().map(|name| (name, cache)));
        command.envs(self.driver.serial_variables().iter().copied());
        command.current_dir(batch.folder()).args(&self.arguments);
        command.args(batch::file_names(indices));
        command
    }

    /// A checker that fails here is left with a cold cache, and the canaries say what is wrong.
    fn warm_up(&mut self, toolchain: &Toolchain, build: &Build) -> Result<()> {
        let fill = |cache: &Path| {
            let (batch, home) = (Batch::write(vec![COMMON_IMPORTS])?, scratch_folder()?);
            let mut command = self.command(&batch, &[0], home.path(), cache);
            let finished = process::run(&mut command, &Limits::wall_only(QUESTION_LIMIT))?;
            self.driver.parse(&finished.stdout).map(drop)
        };
        self.warm_cache = if let Build::Release(version) = build {
            let (tool, arguments) = (self.id.tool.name(), self.arguments.join(" "));
            (toolchain.prepared(&format!("cache of {tool} {version} {arguments}"), fill)).ok()
        } else {
            let folder = scratch_folder()?;
            let filled = fill(folder.path()).map(|()| folder.path().to_owned());
            self.private_cache = Some(folder);
            filled.ok()
        };
        Ok(process::check_stop()?)
    }
}

impl Launcher {
    fn find(toolchain: &Toolchain, tool: Tool, build: &Build) -> Result<Self> {
        let name = tool.name();
        let path = match build {
            Build::Local(path) => locate(name, path)?,
            Build::Release(version) if tool == Tool::Pyright => {
                pyright::script(toolchain, version)?
            }
            Build::Release(version) => {
                let environment = toolchain.environment(&[format!("{name}=={version}")])?;
                let path = environment.bin.join(name);
                ensure!(
                    path.is_file(),
                    "{name} {version} has no executable at {}; select another release, \
                     or delete that environment to have it installed again",
                    path.display()
                );
                path
            }
        };
        let (program, script) = if pyright::is_script(&path) {
            (pyright::node(toolchain)?, Some(path))
        } else {
            (path, None)
        };
        Ok(Self {
            program,
            script,
            variables: driver(tool).variables(),
        })
    }

    /// An empty `home` hides the user's settings. `PATH` is there for builds that are scripts.
    fn command(&self, home: &Path) -> Command {
        let mut command = process::bare_command(&self.program);
        command
            .args(&self.script)
            .envs(env::var_os("PATH").map(|path| ("PATH", path)))
            .envs(["HOME", "XDG_CONFIG_HOME", "TMPDIR"].map(|name| (name, home)))
            .envs([("NO_COLOR", "1"), ("PYTHONUTF8", "1")])
            .envs([("PYTHONHASHSEED", "0"), ("RUST_BACKTRACE", "1")])
            .envs(self.variables.iter().copied());
        command
    }

    fn ask(&self, arguments: &[&str]) -> Result<String> {
        let home = scratch_folder()?;
        let mut command = self.command(home.path());
        command.current_dir(home.path()).args(arguments);
        let finished = process::run(&mut command, &Limits::wall_only(QUESTION_LIMIT))?;
        Ok(if finished.exit.success() {
            finished.stdout
        } else {
            String::new()
        })
    }
}

/// A path as a shell would take it: from the home folder, from here, or on `PATH`.
fn locate(name: &str, given: &Path) -> Result<PathBuf> {
    let path = match (given.strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => given.to_owned(),
    };
    let found = if path.is_file() {
        Some(path::absolute(&path)?)
    } else {
        which::which(&path).ok()
    };
    let given = given.display();
    found.with_context(|| format!("{name}={given}: no such file; give the path of an executable"))
}

fn version_in(printed: &str) -> String {
    let first_line = || printed.lines().map(str::trim).find(|line| !line.is_empty());
    let version = (VERSION.find(printed).map(|found| found.as_str())).or_else(first_line);
    format!("{:.80}", version.unwrap_or("unknown"))
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), &copy)?;
            // mypy 1 distrusts a cached module whose file has another time than it recorded.
            fs::File::open(copy)?.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}

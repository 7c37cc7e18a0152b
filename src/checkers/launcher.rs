//! Finds or installs a checker's executable, and starts it away from the user's settings.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use jiff::Timestamp;

use super::drivers::{driver, pyright};
use crate::model::diagnostic::Tool;
use crate::process::{self, Exceeded, Finished, Limits, scratch_folder};
use crate::report::terminal::say;
use crate::toolchain::{Toolchain, VirtualEnv};

/// After this long, the user is told what a build is keeping them waiting for.
const ANNOUNCE_AFTER: Duration = Duration::from_secs(3);
/// However low `--checker-timeout` is, a checker gets this long to get ready.
const MIN_SETUP_TIME: Duration = Duration::from_secs(10);

/// Where a checker comes from, once `latest` and the pins are looked up.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Build {
    Release(String),
    Local(PathBuf),
}

pub struct Launcher {
    program: PathBuf,
    script: Option<PathBuf>,
    variables: &'static [(&'static str, &'static str)],
    /// A release's executable, and the virtual environments that hold it and its Node. Empty for a local build.
    pub installed_in: Vec<PathBuf>,
}

impl Launcher {
    pub fn find(toolchain: &Toolchain, tool: Tool, build: &Build) -> Result<Self> {
        let name = tool.name();
        let mut installed_in = Vec::new();
        let path = match build {
            Build::Local(path) => locate(name, path)?,
            Build::Release(version) => {
                let release = toolchain.environment(&driver(tool).requirements(name, version))?;
                installed_in.push(release.folder().to_owned());
                let path = entry_point(&release, tool, version)?;
                installed_in.push(path.clone());
                path
            }
        };
        let (program, script) = if pyright::is_script(&path) {
            let with_node = pyright::with_node(toolchain)?;
            installed_in.extend((!installed_in.is_empty()).then(|| with_node.folder().to_owned()));
            (pyright::node(&with_node), Some(path))
        } else {
            (path, None)
        };
        Ok(Self {
            program,
            script,
            variables: driver(tool).variables(),
            installed_in,
        })
    }

    /// When the executable or script was last written.
    pub fn written(&self) -> Option<Timestamp> {
        let file = self.script.as_ref().unwrap_or(&self.program);
        file.metadata().ok()?.modified().ok()?.try_into().ok()
    }

    /// An empty `home` hides the user's settings. `PATH` is there for builds that are scripts.
    pub fn command(&self, home: &Path) -> Command {
        let mut command = self.command_of(&self.program, home);
        command.args(&self.script);
        command
    }

    /// The Python that a release is installed for.
    pub fn python_command(&self, home: &Path) -> Command {
        self.command_of(&self.program.with_file_name("python"), home)
    }

    /// The language server that comes with a release of pyright.
    pub fn language_server_command(&self, home: &Path) -> Result<Command> {
        let script = (self.script.as_ref()).map(|it| it.with_file_name("langserver.index.js"));
        let script = script.filter(|it| it.is_file());
        let mut command = self.command_of(&self.program, home);
        command.arg(script.context("this release has no language server")?);
        command.arg("--stdio");
        Ok(command)
    }

    fn command_of(&self, program: &Path, home: &Path) -> Command {
        let mut command = process::bare_command(program);
        command
            .envs(env::var_os("PATH").map(|path| ("PATH", path)))
            .envs(["HOME", "XDG_CONFIG_HOME", "TMPDIR"].map(|name| (name, home)))
            .envs([("NO_COLOR", "1"), ("PYTHONUTF8", "1")])
            .envs([("PYTHONHASHSEED", "0"), ("RUST_BACKTRACE", "1")])
            .envs(self.variables.iter().copied());
        command
    }

    /// What the checker prints for `arguments`, or nothing if it refuses them.
    pub fn ask(&self, name: &str, arguments: &[&str], time_limit: Duration) -> Result<String> {
        let home = scratch_folder()?;
        let mut command = self.command(home.path());
        command.current_dir(home.path()).args(arguments);
        let task = format!("answer `{}`", arguments.join(" "));
        let finished = self.set_up(name, &task, &mut command, time_limit, 1)?;
        Ok(if finished.exit.success() {
            finished.stdout
        } else {
            String::new()
        })
    }

    /// Runs a command that no program of the user's has a part in, so reaching a limit is an error.
    /// It may sleep for `time_limit`, and work for `cpu_factor` times as long.
    pub fn set_up(
        &self,
        name: &str,
        task: &str,
        command: &mut Command,
        time_limit: Duration,
        cpu_factor: u32,
    ) -> Result<Finished> {
        let cpu = time_limit.max(MIN_SETUP_TIME).saturating_mul(cpu_factor);
        let limits = Limits {
            cpu,
            idle: time_limit,
            ..Limits::wall_only(cpu.saturating_mul(12))
        };
        let mut run = || process::run(command, &limits);
        let finished = if self.installed_in.is_empty() {
            announce_if_slow(name, task, run)?
        } else {
            run()?
        };
        match finished.exceeded {
            None => Ok(finished),
            Some(Exceeded::Time) => bail!(
                "{name} does not work: it did not {task} in {:.0?}. \
                 If it is only slow, raise --checker-timeout.",
                finished.wall
            ),
            Some(_) => bail!(
                "{name} does not work: asked to {task}, it printed without end. Check its build."
            ),
        }
    }
}

/// Runs `work`, and says what `name` is being waited for if that takes more than a few seconds.
pub fn announce_if_slow<T>(name: &str, task: &str, work: impl FnOnce() -> T) -> T {
    let (running, ended) = mpsc::channel::<()>();
    let line = format!("Still waiting for {name} to {task}");
    // Without this thread, only the line is lost.
    let _ = thread::Builder::new().spawn(move || {
        if ended.recv_timeout(ANNOUNCE_AFTER) == Err(RecvTimeoutError::Timeout) {
            say(line);
        }
    });
    let result = work();
    drop(running);
    result
}

/// The executable or script that starts an installed release.
fn entry_point(release: &VirtualEnv, tool: Tool, version: &str) -> Result<PathBuf> {
    if tool == Tool::Pyright {
        return pyright::script(release, version);
    }
    let (name, path) = (tool.name(), release.bin.join(tool.name()));
    ensure!(
        path.is_file(),
        "{name} {version} has no executable at {}; select another release, \
         or delete that environment to have it installed again",
        path.display()
    );
    Ok(path)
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

//! Finds or installs a checker's executable, and starts it away from the user's settings.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::drivers::{driver, pyright};
use crate::model::diagnostic::Tool;
use crate::process::{self, Limits, scratch_folder};
use crate::toolchain::Toolchain;

/// For a run that only prepares a checker, such as `--version`.
pub const SETUP_LIMIT: Duration = Duration::from_mins(2);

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
}

impl Launcher {
    pub fn find(toolchain: &Toolchain, tool: Tool, build: &Build) -> Result<Self> {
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
    pub fn command(&self, home: &Path) -> Command {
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

    /// What the checker prints for `arguments`, or nothing if it refuses them.
    pub fn ask(&self, arguments: &[&str]) -> Result<String> {
        let home = scratch_folder()?;
        let mut command = self.command(home.path());
        command.current_dir(home.path()).args(arguments);
        let finished = process::run(&mut command, &Limits::wall_only(SETUP_LIMIT))?;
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

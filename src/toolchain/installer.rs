//! Makes an environment and fills it, with uv if present and pip otherwise.

use std::env;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::{Toolchain, VirtualEnv, python};
use crate::process::{self, Finished, Limits};

const TIME_LIMIT: Duration = Duration::from_mins(30);
const LINES_SHOWN: usize = 12;

/// Settings that would put packages elsewhere, or make them look installed already.
const REDIRECTIONS: [&str; 6] = [
    "PYTHONHOME",
    "PYTHONPATH",
    "PIP_PREFIX",
    "PIP_ROOT",
    "PIP_TARGET",
    "VIRTUAL_ENV",
];

/// The keys that Pytifex itself uses.
const KEYS: [&str; 7] = [
    "CO_API_KEY",
    "COHERE_API_KEY",
    "GEMINI_API_KEY",
    "GH_TOKEN",
    "GITHUB_TOKEN",
    "GOOGLE_API_KEY",
    "OPENAI_API_KEY",
];

pub const INDEX_ADVICE: &str = "Check the name and version, and the network: each release is fetched \
    from the package index on first use. For a mirror, set PIP_INDEX_URL, or UV_DEFAULT_INDEX if \
    you have uv.";

/// When an environment's modules are compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bytecode {
    Ahead,
    OnImport,
}

pub fn create(python: &Path, folder: &Path) -> Result<()> {
    let mut command = module(python, "venv");
    command.arg("--without-pip").arg(folder);
    output_of(&mut command, "Install this Python's venv module.").map(drop)
}

pub fn install(
    toolchain: &Toolchain,
    folder: &Path,
    requirements: &[&str],
    bytecode: Bytecode,
) -> Result<()> {
    if requirements.is_empty() {
        return Ok(());
    }
    let mut command = command(toolchain, &VirtualEnv::at(folder).python, bytecode)?;
    // From its own folder, so that the settings of the user's current project do not apply.
    command.current_dir(folder).arg("--").args(requirements);
    output_of(&mut command, INDEX_ADVICE).map(drop)
}

/// Installs a package whose code must not run, now or when a checker starts the interpreter.
pub fn install_unrun(
    toolchain: &Toolchain,
    folder: &Path,
    requirement: &str,
    allows_builds: bool,
) -> Result<()> {
    let mut command = command(
        toolchain,
        &VirtualEnv::at(folder).python,
        Bytecode::OnImport,
    )?;
    let mut advice = INDEX_ADVICE.to_owned();
    if !allows_builds {
        command.args(["--only-binary", ":all:"]);
        advice +=
            " Only wheels are installed; --allow-builds lets a package without one run its build.";
    }
    command.current_dir(folder).args(["--", requirement]);
    output_of(&mut command, &advice)?;
    // Python runs these as it starts. They lie in `lib/pythonX.Y/site-packages`.
    for entry in WalkDir::new(folder.join("lib")).min_depth(3).max_depth(3) {
        let path = entry?.into_path();
        let is_hook = path.extension().is_some_and(|ending| ending == "pth")
            || path
                .file_prefix()
                .is_some_and(|name| name == "sitecustomize");
        if is_hook {
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
    }
    Ok(())
}

/// Installs into the environment of `interpreter` whatever is added to its arguments.
pub fn command(toolchain: &Toolchain, interpreter: &Path, bytecode: Bytecode) -> Result<Command> {
    let mut command;
    if let Some(uv) = uv_command() {
        command = uv;
        command.args(["pip", "install", "--python"]);
        command.arg(interpreter);
        command.args((bytecode == Bytecode::Ahead).then_some("--compile-bytecode"));
    } else {
        command = pip(toolchain)?;
        command.arg("--python").arg(interpreter);
        command.args(["install", "--no-user", "--progress-bar", "off"]);
        command.args((bytecode == Bytecode::OnImport).then_some("--no-compile"));
    }
    Ok(command)
}

pub fn uv_command() -> Option<Command> {
    let mut command = inheriting(uv()?);
    // Like pip, trust the certificates that the machine trusts.
    if env::var_os("UV_SYSTEM_CERTS").is_none() {
        command.env("UV_SYSTEM_CERTS", "1");
    }
    Some(command)
}

pub fn uv() -> Option<PathBuf> {
    which::which("uv").ok()
}

/// The interpreter's own pip or, where a distribution leaves that out, one in the cache.
pub fn pip(toolchain: &Toolchain) -> Result<Command> {
    let mut probe = inheriting(python::executable());
    probe.args(["-I", "-c", "import pip"]);
    let interpreter = if finish(&mut probe)?.exit.success() {
        PathBuf::from(python::executable())
    } else if uv().is_some() {
        toolchain.environment(&["pip"])?.python
    } else {
        let folder = toolchain.prepared("ensurepip", |folder| {
            let advice = "Install uv, or this Python's pip or venv package.";
            output_of(module(python::executable(), "venv").arg(folder), advice).map(drop)
        })?;
        VirtualEnv::at(&folder).python
    };
    let mut command = module(interpreter, "pip");
    command.args(["--disable-pip-version-check", "--no-input"]);
    command.env("PIP_REQUIRE_VIRTUALENV", "0");
    Ok(command)
}

/// On failure, the error holds the last lines that the command printed and then `advice`.
pub fn output_of(command: &mut Command, advice: &str) -> Result<String> {
    let finished = finish(command)?;
    let name = Path::new(command.get_program()).display();
    ensure!(
        finished.exceeded.is_none(),
        "{name} did not finish in {} minutes. {advice}",
        TIME_LIMIT.as_secs() / 60
    );
    let printed = format!("{}\n{}", finished.stdout, finished.stderr);
    let mut lines: Vec<&str> = printed.trim().lines().collect();
    // pip repeats a long warning for each attempt to connect.
    lines.dedup_by(|next, last| next.contains("Retrying") && last.contains("Retrying"));
    ensure!(
        finished.exit.success(),
        "{name} failed ({}):\n  {}\n{advice}",
        finished.exit,
        lines[lines.len().saturating_sub(LINES_SHOWN)..].join("\n  ")
    );
    Ok(finished.stdout)
}

fn finish(command: &mut Command) -> Result<Finished> {
    process::run(command, &Limits::wall_only(TIME_LIMIT)).context("the installer did not run")
}

fn module(interpreter: impl AsRef<OsStr>, name: &str) -> Command {
    let mut command = inheriting(interpreter);
    command.args(["-I", "-m", name]);
    command
}

/// Installers need the user's environment: it names their index, proxy and certificates.
fn inheriting(program: impl AsRef<OsStr>) -> Command {
    let mut command = without_keys(program);
    for name in REDIRECTIONS {
        command.env_remove(name);
    }
    command
}

/// A command that gets the rest of the user's environment.
pub fn without_keys(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for name in KEYS {
        command.env_remove(name);
    }
    command
}

//! A program's environment, resolved to the paths and the version that checkers are given.

use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::model::environment::{Environment, PythonVersion};
use crate::process::{self, Limits};
use crate::toolchain::{VirtualEnv, python};

/// The variable that lists the folders whose interpreters and import paths may be used.
pub const TRUSTED_PATHS: &str = "PYTIFEX_TRUSTED_PATHS";

const QUERY: &str = include_str!("describe_interpreter.py");

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Target {
    pub python: PathBuf,
    /// The interpreter's virtual environment, if it has one.
    pub virtual_env: Option<PathBuf>,
    /// The folders of installed packages, in the order in which Python searches them.
    pub site_packages: Vec<PathBuf>,
    /// The Python installation that the interpreter comes from.
    base_prefix: PathBuf,
    /// Such as `3.13`.
    pub version: String,
    #[serde(skip)]
    pub import_paths: Vec<PathBuf>,
}

impl Target {
    /// For a virtual environment that Pytifex made from the embedded Python.
    pub fn of_virtual_env(virtual_env: &VirtualEnv) -> Self {
        Self {
            python: virtual_env.python.clone(),
            virtual_env: Some(virtual_env.folder().to_owned()),
            site_packages: vec![virtual_env.site_packages.clone()],
            base_prefix: embedded_prefix().to_owned(),
            version: python::minor_version().to_owned(),
            import_paths: Vec::new(),
        }
    }

    /// Takes from `default` whatever `environment` leaves out.
    pub fn resolve(environment: &Environment, default: &Self) -> Result<Self> {
        let mut target = match &environment.interpreter {
            Some(interpreter) => Self::ask(interpreter).with_context(|| {
                format!(
                    "needs the interpreter {}, which does not work",
                    interpreter.display()
                )
            })?,
            None => default.clone(),
        };
        if let Some(version) = environment.target_version {
            target.version = version.to_string();
        }
        for path in &environment.import_paths {
            ensure!(
                path.is_dir(),
                "needs the import path {}, which is not a folder",
                path.display()
            );
        }
        if !environment.import_paths.is_empty() {
            // mypy and ty search import paths before the main file's folder. Python does the
            // opposite, so that folder, which holds the supporting files, is listed first.
            target.import_paths = [&[".".into()], &environment.import_paths[..]].concat();
        }
        Ok(target)
    }

    /// The same with another target version.
    pub fn with_version(&self, version: &str) -> Self {
        Self {
            version: version.to_owned(),
            ..self.clone()
        }
    }

    /// What a checker needs in order to start the interpreter and to resolve imports.
    pub fn readable_paths(&self) -> Vec<PathBuf> {
        // Not the whole prefix: that may be `/usr`, which also holds people's projects.
        let mut paths = ["lib", "lib64"]
            .map(|it| self.base_prefix.join(it))
            .to_vec();
        paths.push(self.python.clone());
        paths.extend(self.virtual_env.clone());
        paths.extend_from_slice(&self.site_packages);
        // `.` stands for the batch's folder, and here it would mean ours.
        paths.extend((self.import_paths.iter().filter(|it| it.is_absolute())).cloned());
        paths
    }

    fn ask(interpreter: &Path) -> Result<Self> {
        let mut command = process::bare_command(interpreter);
        command.args(["-I", "-c", QUERY]);
        let finished = process::run(&mut command, &Limits::wall_only(Duration::from_mins(1)))?;
        ensure!(
            finished.exit.success(),
            "{}: {:.300}",
            finished.exit,
            finished.stderr.trim()
        );
        // A `.pth` file may print before the answer does.
        let answer = finished.stdout.lines().last().unwrap_or_default();
        serde_json::from_str(answer).context("it does not behave like Python")
    }
}

/// Runs `interpreter` to ask it.
pub fn version_of(interpreter: &Path) -> Result<PythonVersion> {
    let target = Target::ask(interpreter);
    let target =
        target.with_context(|| format!("cannot use the Python at {}", interpreter.display()));
    target?.version.parse()
}

/// The executable is `PREFIX/bin/python3.13`.
fn embedded_prefix() -> &'static Path {
    let executable = Path::new(python::executable());
    executable.ancestors().nth(2).unwrap_or(executable)
}

/// An environment may come from a stranger's run or corpus. Its interpreter would be executed, and
/// files on its import paths could be quoted in reports, so each must lie beneath a `trusted` path.
pub fn ensure_trusted(environment: &Environment, trusted: &[PathBuf]) -> Result<()> {
    for path in environment
        .interpreter
        .iter()
        .chain(&environment.import_paths)
    {
        let is_plain = path.is_absolute() && path.components().all(|it| it != Component::ParentDir);
        let covers = |folder: &PathBuf| folder.is_absolute() && path.starts_with(folder);
        ensure!(
            is_plain && trusted.iter().any(covers),
            "needs {}, and Pytifex uses no stored path unasked; add it to {TRUSTED_PATHS}",
            path.display()
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plain_paths_beneath_a_trusted_folder_are_used() {
        let is_trusted = |path: &str| {
            let environment = Environment {
                import_paths: vec![path.into()],
                ..Environment::default()
            };
            // An empty entry is what `PATHS=:/a/b` holds, and every path starts with it.
            ensure_trusted(&environment, &["".into(), "/a/b".into()]).is_ok()
        };
        assert!(is_trusted("/a/b") && is_trusted("/a/b/c"));
        for path in ["/a", "/a/bc", "/a/b/../c", "a/b"] {
            assert!(!is_trusted(path), "{path}");
        }
    }
}

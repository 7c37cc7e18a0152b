//! Installs a release from the package index, and opens it as a project.

use std::path::PathBuf;

use anyhow::Result;

use crate::checkers::CheckerSet;
use crate::model::environment::{Environment, PythonVersion};
use crate::model::evaluation::Skipped;
use crate::model::project::Project;
use crate::process::Stopped;
use crate::project::{Installed, Release};
use crate::toolchain::Toolchain;

/// The releases that a command was given, and how to install them.
#[derive(Default)]
pub struct Packages {
    pub releases: Vec<Release>,
    /// The interpreter to install for, in place of the embedded one.
    pub python: Option<PathBuf>,
    pub target_version: Option<PythonVersion>,
    pub allows_builds: bool,
}

impl Packages {
    /// `None` if the release cannot be installed or has no module. `skipped` then says why.
    pub fn open(
        &self,
        release: &Release,
        checker_set: &CheckerSet,
        skipped: &mut Vec<Skipped>,
    ) -> Result<Option<Project>> {
        let mut open = || {
            let (toolchain, python) = (Toolchain::open()?, self.python.as_deref());
            let interpreter =
                toolchain.package(&release.to_string(), python, self.allows_builds)?;
            let environment = Environment {
                interpreter: Some(interpreter),
                target_version: self.target_version,
                ..Environment::default()
            };
            checker_set.trust(&environment)?;
            let (version, folders) = checker_set.describe(&environment)?;
            release.project(&Installed(folders), &environment, version, skipped)
        };
        match open() {
            Err(error) if Stopped::behind(&error).is_none() => {
                skipped.push(Skipped {
                    path: release.to_string(),
                    reason: format!("could not be set up: {error:#}"),
                });
                Ok(None)
            }
            opened => opened.map(Some),
        }
    }
}

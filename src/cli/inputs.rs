//! What a command is pointed at: programs that stand alone, projects, and releases of packages.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::session::Session;
use crate::campaign::pipeline::Pipeline;
use crate::campaign::projects::packages::Packages;
use crate::mine::suites::{Contents, Suite};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::Skipped;
use crate::model::program::Program;
use crate::model::project::Project;
use crate::project::{Release, discover};
use crate::report::terminal::name_skipped;
use crate::store::inputs::Inputs;

#[derive(clap::Args)]
pub struct PackageArguments {
    /// A release to install from the package index, such as click==8.1.7; may be repeated
    #[arg(long, value_name = "NAME==VERSION")]
    package: Vec<Release>,
    /// The built-in list of about 50 well-typed packages
    #[arg(long)]
    packages: bool,
    /// Let a package that has no wheel build itself, which runs its code outside the sandbox
    #[arg(long)]
    allow_builds: bool,
}

#[derive(Default)]
pub struct Sources {
    pub programs: Vec<Program>,
    pub projects: Vec<Project>,
    pub skipped: Vec<Skipped>,
}

impl PackageArguments {
    pub fn is_empty(&self) -> bool {
        self.package.is_empty() && !self.packages
    }

    pub fn packages(&self, session: &Session) -> Result<Packages> {
        let mut releases = self.package.clone();
        if self.packages {
            releases.extend(
                Release::built_in()?
                    .into_iter()
                    .filter(|it| !self.package.contains(it)),
            );
        }
        Ok(Packages {
            releases,
            python: session.interpreter()?,
            target_version: session.options.python_version,
            allows_builds: self.allow_builds,
        })
    }
}

impl Sources {
    /// Starts no checker, so that a mistyped path fails at once.
    pub fn read(session: &Session, paths: &[PathBuf]) -> Result<Self> {
        let (environment, version) = session.project_environment()?;
        let (mut suites, mut others) = (Vec::new(), Vec::new());
        for path in paths {
            // Pyright's tests are plain files.
            match Suite::within(path).filter(|it| it.tool != Tool::Pyright) {
                Some(suite) => suites.push(suite),
                None => others.push(path.clone()),
            }
        }
        let found = discover(&others, &session.workspace, &environment, version)?;
        let mut sources = Self {
            programs: Vec::new(),
            projects: found.projects,
            skipped: found.skipped,
        };
        if !found.programs.is_empty() {
            let inputs = Inputs::read(&found.programs)?;
            sources.programs = inputs.programs;
            sources.skipped.extend(inputs.skipped);
        }
        for suite in &suites {
            sources.add_tests(suite)?;
        }
        Ok(sources)
    }

    fn add_tests(&mut self, suite: &Suite) -> Result<()> {
        let Contents { tests, skipped, .. } = suite.read(None)?;
        ensure!(
            !tests.is_empty() || !skipped.is_empty(),
            "found no test of {}'s in {}; name a Python file, or a file of tests",
            suite.tool.name(),
            suite.path.display()
        );
        self.skipped.extend(skipped);
        self.programs.extend(tests.into_iter().map(|test| {
            let path = format!(
                "{}::{}",
                suite.file_of(&test.name).display(),
                test.name.name
            );
            test.into_program().at(path)
        }));
        Ok(())
    }

    /// Installs the packages, and takes out of `pipeline` the checkers that cannot target the
    /// projects' version of Python.
    pub fn prepare(
        &mut self,
        session: &Session,
        arguments: &PackageArguments,
        pipeline: &mut Pipeline,
    ) -> Result<()> {
        if !self.projects.is_empty() && session.target_version()?.is_none() {
            pipeline.keep_checkers_for(session.project_environment()?.1)?;
        }
        let packages = arguments.packages(session)?;
        for release in &packages.releases {
            let project = packages.open(release, &pipeline.checker_set, &mut self.skipped)?;
            self.projects.extend(project);
        }
        Ok(())
    }

    /// Drops the programs on which no checker can be judged, and names all that is skipped.
    pub fn admit(&mut self, pipeline: &Pipeline) -> Result<()> {
        let admitted = pipeline.admit(std::mem::take(&mut self.programs))?;
        self.programs = admitted.programs;
        self.skipped.extend(admitted.skipped);
        name_skipped(&self.skipped);
        Ok(())
    }

    pub fn ensure_some_left(&self) -> Result<()> {
        ensure!(
            !self.programs.is_empty() || !self.projects.is_empty(),
            "no program is left to check"
        );
        Ok(())
    }
}

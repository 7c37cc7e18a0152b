//! Python environments for the checkers and for programs, kept in the user's cache.

mod cache;
mod index;
mod installer;
mod interpreters;
mod notice;
pub mod python;

use std::collections::BTreeMap;
use std::env;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use crate::model::program::short_hash;
use crate::process::Interpreter;
use installer::Bytecode;
pub use installer::{output_of, without_keys};
pub use interpreters::find_python;

const TARGET_PACKAGES: [&str; 2] = ["hypothesis==6.177.3", "typing_extensions==4.16.0"];

/// The part of the cache that belongs to the embedded interpreter.
#[derive(Debug, Clone)]
pub struct Toolchain {
    root: PathBuf,
}

/// A virtual environment whose packages are all installed.
#[derive(Debug, Clone)]
pub struct VirtualEnv {
    pub python: PathBuf,
    pub bin: PathBuf,
    pub site_packages: PathBuf,
}

impl Toolchain {
    pub fn open() -> Result<Self> {
        Interpreter::embedded().ensure_present()?;
        let cache = (env::var_os("PYTIFEX_CACHE").filter(|path| !path.is_empty()))
            .map(PathBuf::from)
            .or_else(|| dirs::cache_dir().map(|folder| folder.join("pytifex")))
            .context("this user has no cache folder; set PYTIFEX_CACHE to one")?;
        let interpreter = &short_hash(python::executable())[..8];
        let root =
            path::absolute(cache)?.join(format!("python-{}-{interpreter}", python::version()));
        fs::create_dir_all(&root).with_context(|| unwritable(&root))?;
        Ok(Self { root })
    }

    pub fn folder(&self) -> &Path {
        &self.root
    }

    /// What programs run in, and what checkers resolve imports against.
    pub fn target(&self) -> Result<VirtualEnv> {
        // Programs cannot write here, so modules would otherwise be compiled on every import.
        let folder = self.install(None, &TARGET_PACKAGES, Bytecode::Ahead)?;
        Ok(VirtualEnv::at(&folder))
    }

    /// Installs on first use, and needs no network after that.
    pub fn environment(&self, requirements: &[impl AsRef<str>]) -> Result<VirtualEnv> {
        let requirements: Vec<&str> = requirements.iter().map(AsRef::as_ref).collect();
        let folder = self.install(None, &requirements, Bytecode::OnImport)?;
        Ok(VirtualEnv::at(&folder))
    }

    /// The same for a tool that needs another Python. Gives the environment's interpreter.
    pub fn environment_under(&self, python: &Path, requirements: &[&str]) -> Result<PathBuf> {
        let folder = self.install(Some(python), requirements, Bytecode::OnImport)?;
        Ok(VirtualEnv::at(&folder).python)
    }

    /// Installs a stranger's package with its dependencies, and gives the environment's interpreter.
    /// None of their code runs, unless `allows_builds` lets a source distribution build itself.
    pub fn package(
        &self,
        requirement: &str,
        python: Option<&Path>,
        allows_builds: bool,
    ) -> Result<PathBuf> {
        let under = python.map(|path| format!(" under {}", path.display()));
        let key = format!("package {requirement}{}", under.unwrap_or_default());
        let folder = self.prepared(&key, |folder| {
            notice::during(&format!("Installing {requirement}"), || {
                installer::create(python.unwrap_or(Path::new(python::executable())), folder)?;
                installer::install_unrun(self, folder, requirement, allows_builds)
            })
            .with_context(|| format!("cannot install {requirement}"))
        })?;
        Ok(VirtualEnv::at(&folder).python)
    }

    /// Runs `pip install` or its like with any arguments, from `folder`.
    pub fn add(
        &self,
        environment: &VirtualEnv,
        arguments: &[impl AsRef<str>],
        folder: &Path,
        variables: &BTreeMap<String, String>,
    ) -> Result<()> {
        let mut command = installer::command(self, &environment.python, Bytecode::OnImport)?;
        command.args(arguments.iter().map(AsRef::as_ref));
        command.current_dir(folder).envs(variables);
        output_of(&mut command, installer::INDEX_ADVICE).map(drop)
    }

    fn install(
        &self,
        python: Option<&Path>,
        requirements: &[&str],
        bytecode: Bytecode,
    ) -> Result<PathBuf> {
        let label = requirements.join(" ");
        let under = python.map(|path| format!(" under {}", path.display()));
        let key = format!("{label}{}", under.unwrap_or_default());
        let python = python.unwrap_or(Path::new(python::executable()));
        self.prepared(&key, |folder| {
            notice::during(&format!("Installing {label}"), || {
                installer::create(python, folder)?;
                installer::install(self, folder, requirements, bytecode)
            })
            .with_context(|| format!("cannot install {label}"))
        })
    }
}

impl VirtualEnv {
    /// Makes an empty one outside the cache.
    pub fn create(folder: &Path) -> Result<Self> {
        installer::create(Path::new(python::executable()), folder)?;
        Ok(Self::at(folder))
    }

    pub fn folder(&self) -> &Path {
        self.bin.parent().unwrap_or(&self.bin)
    }

    fn at(folder: &Path) -> Self {
        let library = format!("lib/python{}/site-packages", python::minor_version());
        Self {
            python: folder.join("bin/python"),
            bin: folder.join("bin"),
            site_packages: folder.join(library),
        }
    }
}

fn unwritable(folder: &Path) -> String {
    let folder = folder.display();
    format!("cannot write to {folder}; set PYTIFEX_CACHE to a writable folder")
}

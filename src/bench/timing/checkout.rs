//! Fetches one package and gives it an environment of its own.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::packages::Package;
use crate::checkers::TimedProject;
use crate::process::{check_stop, scratch_folder};
use crate::toolchain::{Toolchain, VirtualEnv, output_of, without_keys};

const GIT_ADVICE: &str = "Check the address and the revision, and that git is installed.";

/// A package in a temporary folder. It is not in the workspace, since checkers skip files under
/// hidden or git-ignored folders.
pub struct Checkout {
    _folder: TempDir,
    pub project: TimedProject,
    /// The commit or release. A folder that is not a repository has none.
    pub revision: Option<String>,
}

impl Checkout {
    pub fn new(toolchain: &Toolchain, package: &Package, keeps_cache: bool) -> Result<Self> {
        let folder = scratch_folder()?;
        let root = folder.path().canonicalize()?;
        let source = root.join("source");
        fs::create_dir(&source)?;
        let environment = VirtualEnv::create(&root.join("environment"))?;
        let install = |arguments: &[&str]| {
            toolchain.add(&environment, arguments, &source, &package.install_env)
        };

        let mut wanted: Vec<&str> = package.deps.iter().map(String::as_str).collect();
        let mut revision = package.pypi.clone();
        if let Some(release) = &package.pypi {
            install(&["--no-deps", "--target", ".", "--", release])?;
            // Scripts that the installer wrote.
            let _ = fs::remove_dir_all(source.join("bin"));
            wanted.extend(package.install.then_some(release.as_str()));
        } else if let Some(url) = &package.github_url {
            revision = fetch(url, package.revision.as_deref(), &source)?;
            wanted.extend(["--editable", "."].iter().filter(|_| package.install));
        }
        let paths = check_paths(package, &source)?;
        if !wanted.is_empty() {
            install(&wanted)?;
        }
        // In a git repository some checkers obey `.gitignore` and others do not, so they would
        // check different files.
        let _ = fs::remove_dir_all(source.join(".git"));
        let caches = keeps_cache.then(|| root.join("caches"));
        Ok(Self {
            project: TimedProject::new(&source, &paths, &environment, caches)?,
            _folder: folder,
            revision,
        })
    }
}

/// Clones a repository at `revision` or `HEAD`, and returns the commit. A plain folder is copied
/// and has none.
fn fetch(url: &str, revision: Option<&str>, into: &Path) -> Result<Option<String>> {
    let local = Path::new(url);
    let is_repository = [".git", "objects"].iter().any(|it| local.join(it).exists());
    if local.is_dir() && !is_repository && revision.is_none() {
        copy(local, into).with_context(|| format!("cannot copy {url}"))?;
        return Ok(None);
    }
    let git = |arguments: &[&str]| {
        let mut command = without_keys("git");
        command.current_dir(into).env("GIT_TERMINAL_PROMPT", "0");
        // Under a git hook, these would point at the user's own repository.
        for name in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            command.env_remove(name);
        }
        output_of(command.args(arguments), GIT_ADVICE)
    };
    git(&["init", "--quiet"])?;
    git(&[
        "fetch",
        "--quiet",
        "--depth",
        "1",
        "--",
        url,
        revision.unwrap_or("HEAD"),
    ])?;
    git(&["checkout", "--quiet", "FETCH_HEAD"])?;
    Ok(Some(git(&["rev-parse", "HEAD"])?.trim().to_owned()))
}

/// Leaves out virtual environments.
fn copy(from: &Path, to: &Path) -> Result<()> {
    let entries = WalkDir::new(from).into_iter();
    for entry in entries.filter_entry(|it| !it.path().join("pyvenv.cfg").exists()) {
        check_stop()?;
        let entry = entry?;
        let copy: PathBuf = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if entry.path().is_file() {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

/// The paths to check. Each must hold a Python file, since a checker with nothing to do would look
/// very fast.
fn check_paths(package: &Package, source: &Path) -> Result<Vec<String>> {
    let mut paths = package.check_paths.clone();
    if paths.is_empty() {
        paths.push(".".to_owned());
    }
    for path in &paths {
        let mut files = WalkDir::new(source.join(path)).into_iter().flatten();
        ensure!(
            files.any(|file| (file.path().extension()).is_some_and(|it| it == "py" || it == "pyi")),
            "the check path `{path}` holds no Python file"
        );
    }
    Ok(paths)
}

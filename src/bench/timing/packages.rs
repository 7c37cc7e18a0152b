//! The list of packages, in the schema of `install_envs.json` from `type_coverage_py`, the
//! benchmark that this one follows ("upstream").

use std::collections::{BTreeMap, BTreeSet};
use std::path::{self, Component, Path};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::store::files::read_text;

const DEFAULT_LIST: &str = include_str!("../../../benchmark/install_envs.json");

#[derive(Debug, Serialize, Deserialize)]
pub struct List {
    pub packages: Vec<Package>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Package {
    pub name: String,
    /// Any git URL, or a local folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub github_url: Option<String>,
    /// A commit, tag or branch of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<String>,
    /// In place of a URL: `NAME==VERSION`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pypi: Option<String>,
    pub install: bool,
    pub deps: Vec<String>,
    pub check_paths: Vec<String>,
    pub install_env: BTreeMap<String, String>,
}

impl List {
    pub fn built_in() -> Result<Self> {
        serde_json::from_str::<Self>(DEFAULT_LIST)?.validated(Path::new("."))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let shown = path.display();
        let text = read_text(path)?;
        let invalid = || format!("{shown} is not a valid list of packages");
        let list: Self = serde_json::from_str(&text).with_context(invalid)?;
        let folder = path.parent().unwrap_or(Path::new("."));
        list.validated(folder).with_context(invalid)
    }

    /// Each is `NAME==VERSION`, a git URL or a folder, and is installed.
    pub fn of(sources: &[String]) -> Result<Self> {
        let package = |source: &String| {
            let is_release = source.contains("==") && !source.contains('/');
            Package {
                pypi: is_release.then(|| source.clone()),
                github_url: (!is_release).then(|| source.clone()),
                install: true,
                ..Package::default()
            }
        };
        let packages = sources.iter().map(package).collect();
        Self { packages }.validated(Path::new("."))
    }

    fn validated(mut self, folder: &Path) -> Result<Self> {
        let mut names = BTreeSet::new();
        for (index, package) in self.packages.iter_mut().enumerate() {
            (package.validate(folder)).with_context(|| format!("package {}", index + 1))?;
            let name = &package.name;
            ensure!(
                names.insert(name.clone()),
                "two packages are named `{name}`; give each a `name` of its own in a list"
            );
        }
        Ok(self)
    }
}

impl Package {
    /// Upstream leaves out a package with nothing to install.
    pub fn is_benchmarked(&self) -> bool {
        self.install || !self.deps.is_empty() || self.pypi.is_some()
    }

    /// Validates the entry, fills in a missing name, and makes a local path absolute.
    fn validate(&mut self, folder: &Path) -> Result<()> {
        let name = match (&mut self.github_url, &self.pypi) {
            (Some(url), None) => {
                if !url.contains(':') {
                    let local = path::absolute(folder.join(&*url))?;
                    *url = local.canonicalize().unwrap_or(local).display().to_string();
                }
                let last = url.trim_end_matches('/').rsplit('/').next();
                last.unwrap_or_default().trim_end_matches(".git")
            }
            (None, Some(release)) => {
                let (name, _) = (release.split_once("=="))
                    .with_context(|| format!("write `{release}` as NAME==VERSION"))?;
                name.split('[').next().unwrap_or(name)
            }
            _ => anyhow::bail!("give either `github_url` or `pypi`"),
        };
        if self.name.is_empty() {
            self.name = name.to_owned();
        }
        for path in &self.check_paths {
            let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
            ensure!(
                !path.starts_with('-') && Path::new(path).components().all(stays),
                "the check path `{path}` is not inside the package"
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_package_is_a_pinned_release() {
        let packages = List::built_in().unwrap().packages;
        assert!(!packages.is_empty());
        assert!(
            packages
                .iter()
                .all(|it| it.pypi.is_some() && it.is_benchmarked())
        );
    }
}

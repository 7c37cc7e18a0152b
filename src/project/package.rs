//! Releases from the package index, as projects.

use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use pep440_rs::Version;

use super::assemble::{Member, assemble};
use super::installed::Installed;
use super::layout::Layout;
use super::source::SourceFile;
use crate::model::environment::{Environment, PythonVersion};
use crate::model::evaluation::Skipped;
use crate::model::project::Project;

const BUILT_IN: &str = include_str!("packages.txt");

/// `NAME==VERSION`. The name may have extras, as in `httpx[http2]`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Release {
    name: String,
    version: Version,
}

impl Release {
    /// The packages of `--packages`.
    pub fn built_in() -> Result<Vec<Self>> {
        let lines = BUILT_IN
            .lines()
            .filter(|it| !it.is_empty() && !it.starts_with('#'));
        lines.map(str::parse).collect()
    }

    /// The modules that this release put among the `installed` packages of `environment`.
    pub fn project(
        &self,
        installed: &Installed,
        environment: &Environment,
        version: PythonVersion,
        skipped: &mut Vec<Skipped>,
    ) -> Result<Project> {
        let record = installed
            .0
            .iter()
            .find_map(|it| Some((it, self.record_in(it)?)));
        let (root, record) = record.with_context(|| format!("{self} has no list of its files"))?;
        let layout = Layout::flat(root);
        let mut members = Vec::new();
        let mut rows = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .from_path(record)?;
        for row in rows.records() {
            let row = row?;
            let path = Path::new(row.get(0).unwrap_or_default());
            let is_inside = path
                .components()
                .all(|it| matches!(it, Component::Normal(_)));
            if is_inside
                && path
                    .extension()
                    .is_some_and(|end| end == "py" || end == "pyi")
            {
                let file = SourceFile::read(root.join(path), path.display().to_string(), version);
                members.push(Member::new(file, &layout));
            }
        }
        let projects = assemble(&self.to_string(), members, environment, version, skipped)?;
        let project = projects.into_iter().next();
        Ok(Project {
            is_package: true,
            ..project.with_context(|| format!("{self} has no Python file to check"))?
        })
    }

    fn record_in(&self, site_packages: &Path) -> Option<PathBuf> {
        let normalised = |name: &str| name.to_lowercase().replace(['-', '.'], "_");
        let wanted = normalised(self.name.split('[').next()?);
        let mut entries = site_packages.read_dir().ok()?.flatten();
        let metadata = entries.find(|entry| {
            let name = entry.file_name();
            let release = name.to_str().and_then(|it| it.strip_suffix(".dist-info"));
            (release.and_then(|it| it.rsplit_once('-')))
                .is_some_and(|it| normalised(it.0) == wanted)
        });
        Some(metadata?.path().join("RECORD"))
    }
}

impl FromStr for Release {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let advice = || format!("write `{text}` as NAME==VERSION, such as click==8.1.7");
        let (name, version) = text.split_once("==").with_context(advice)?;
        let is_in_name = |it: char| it.is_ascii_alphanumeric() || "-_.[],".contains(it);
        let name = name.trim();
        let starts_well = name.starts_with(|it: char| it.is_ascii_alphanumeric());
        ensure!(starts_well && name.chars().all(is_in_name), advice());
        Ok(Self {
            name: name.to_owned(),
            version: version.trim().parse().ok().with_context(advice)?,
        })
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}=={}", self.name, self.version)
    }
}

#[cfg(test)]
mod tests {
    use super::Release;

    #[test]
    fn only_a_name_with_one_version_is_a_release() {
        assert!(Release::built_in().unwrap().len() >= 40);
        assert!("httpx[http2]==0.28.1".parse::<Release>().is_ok());
        for text in [
            "click",
            "click>=8",
            "./click==1",
            "-e==1",
            "a @ b==1",
            "click==8.*",
        ] {
            assert!(text.parse::<Release>().is_err(), "{text}");
        }
    }
}

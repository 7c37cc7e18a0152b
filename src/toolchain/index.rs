//! Asks the package index which releases exist.
//!
//! The answer must be one that the installer accepts. With uv that depends on settings which pip
//! does not read, such as further indexes and the cooldown of `exclude-newer`.

use std::env;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pep440_rs::Version;
use tempfile::{NamedTempFile, TempDir};

use super::installer::{self, INDEX_ADVICE};
use super::{Toolchain, notice, python};
use crate::process::{Stopped, check_stop};

impl Toolchain {
    /// The releases that this machine can install, pre-releases too, oldest first.
    /// When the index cannot be reached, its last answer is used.
    pub fn releases(&self, package: &str) -> Result<Vec<Version>> {
        let saved = self.home_of(&format!("releases {package}"));
        let mut releases = match self.list_with_pip(package) {
            Ok(listing) => {
                self.remember(&saved, &listing);
                parse_listing(&listing)
            }
            Err(error) if Stopped::behind(&error).is_some() => return Err(error),
            Err(error) => {
                let listing = fs::read_to_string(&saved).map_err(|_| error);
                let listing =
                    listing.with_context(|| format!("cannot list the releases of {package}"))?;
                say_offline(package);
                return Ok(parse_listing(&listing));
            }
        };
        if let Some(newest) = resolve_with_uv(package, &["--prerelease", "allow"])? {
            releases.retain(|release| *release <= newest);
        }
        Ok(releases)
    }

    /// The newest final release, or the newest pre-release of a package that has no other.
    pub fn latest(&self, package: &str) -> Result<Version> {
        let saved = self.home_of(&format!("latest {package}"));
        if let Some(version) = resolve_with_uv(package, &[])? {
            self.remember(&saved, &version.to_string());
            return Ok(version);
        }
        let last_seen = installer::uv().and_then(|_| fs::read_to_string(&saved).ok());
        if let Some(version) = last_seen.and_then(|version| version.parse().ok()) {
            say_offline(package);
            return Ok(version);
        }
        let releases = self.releases(package)?.into_iter();
        releases
            .max_by_key(|release| !release.any_prerelease())
            .with_context(|| format!("{package} has no release. {INDEX_ADVICE}"))
    }

    /// uv has no command that lists releases, so pip asks uv's indexes on its behalf. Like uv, it
    /// takes the first index that has the package.
    fn list_with_pip(&self, package: &str) -> Result<String> {
        let indexes = installer::uv().map_or_else(Indexes::default, |_| Indexes::of_uv());
        for address in &indexes.preferred {
            if let Ok(listing) = self.list_at(Some(address), package) {
                return Ok(listing);
            }
        }
        self.list_at(indexes.fallback.as_deref(), package)
    }

    fn list_at(&self, index: Option<&str>, package: &str) -> Result<String> {
        let mut command = installer::pip(self)?;
        command.envs(index.map(|address| ("PIP_INDEX_URL", address)));
        // A quiet pip prints no listing.
        command.env("PIP_QUIET", "0");
        command.args(["--retries", "2", "index", "versions", "--pre", "--"]);
        let listing = installer::output_of(command.arg(package), INDEX_ADVICE)?;
        ensure!(
            !parse_listing(&listing).is_empty(),
            "pip listed no version: {listing}"
        );
        Ok(listing)
    }

    /// A failure is ignored: only a later run without a network would miss the file.
    fn remember(&self, path: &Path, answer: &str) {
        if let Ok(mut file) = NamedTempFile::new_in(&self.root)
            && file.write_all(answer.as_bytes()).is_ok()
        {
            let _ = file.persist(path);
        }
    }
}

fn say_offline(package: &str) {
    notice::say(&format!(
        "The package index did not list {package}; using the releases last seen"
    ));
}

/// The release that uv would install. `None` without uv, or if it fails.
fn resolve_with_uv(package: &str, options: &[&str]) -> Result<Option<Version>> {
    let Some(mut command) = installer::uv_command() else {
        return Ok(None);
    };
    // In an empty folder, so that the settings of the user's current project do not apply.
    let folder = TempDir::new().context("cannot make a temporary folder; check TMPDIR")?;
    fs::write(folder.path().join("wanted.in"), package)?;
    command.current_dir(&folder);
    command.args(["pip", "compile", "wanted.in", "--output-file", "pinned.txt"]);
    command.args(["--refresh-package", package]);
    command
        .args(["--python", python::executable()])
        .args(options);
    let has_resolved = installer::output_of(&mut command, INDEX_ADVICE).is_ok();
    check_stop()?;
    let pins = has_resolved.then(|| fs::read_to_string(folder.path().join("pinned.txt")).ok());
    Ok(pins.flatten().and_then(|pins| pinned_in(&pins, package)))
}

/// The version in the line `package==VERSION`, which hashes or a marker may follow.
fn pinned_in(requirements: &str, package: &str) -> Option<Version> {
    let mut words = requirements.split_whitespace();
    words.find_map(|word| word.strip_prefix(package)?.strip_prefix("==")?.parse().ok())
}

fn parse_listing(listing: &str) -> Vec<Version> {
    let mut releases: Vec<Version> = (listing.lines())
        .filter_map(|line| line.strip_prefix("Available versions:"))
        .flat_map(|list| list.split(','))
        .filter_map(|version| version.trim().parse().ok())
        .collect();
    releases.sort();
    releases
}

/// The package indexes that uv is set up to use.
#[derive(Debug, Default, PartialEq, Eq)]
struct Indexes {
    /// Asked first, in this order.
    preferred: Vec<String>,
    /// Takes the place of `PyPI`.
    fallback: Option<String>,
}

impl Indexes {
    fn of_uv() -> Self {
        let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        let user_folder = (variable("XDG_CONFIG_HOME").map(PathBuf::from))
            .or_else(|| Some(dirs::home_dir()?.join(".config")));
        let files = [
            variable("UV_CONFIG_FILE").map(PathBuf::from),
            user_folder.map(|folder| folder.join("uv/uv.toml")),
            Some(PathBuf::from("/etc/uv/uv.toml")),
        ];
        let mut indexes = Self::in_variables(variable);
        for text in files.iter().flatten().flat_map(fs::read_to_string) {
            let in_file = Self::in_settings(&text.parse().unwrap_or_default());
            indexes.preferred.extend(in_file.preferred);
            indexes.fallback = indexes.fallback.or(in_file.fallback);
        }
        indexes
    }

    fn in_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        // An index may be given as `NAME=URL`.
        let address = |entry: &str| match entry.split_once('=') {
            Some((name, address)) if !name.contains('/') => address.to_owned(),
            _ => entry.to_owned(),
        };
        let lists = ["UV_INDEX", "UV_EXTRA_INDEX_URL"].map(&variable);
        let entries = lists.iter().flatten().flat_map(|it| it.split_whitespace());
        let fallback = variable("UV_DEFAULT_INDEX").or_else(|| variable("UV_INDEX_URL"));
        Self {
            preferred: entries.map(address).collect(),
            fallback: fallback.as_deref().map(address),
        }
    }

    fn in_settings(uv_toml: &toml::Table) -> Self {
        let text = |value: &toml::Value| value.as_str().map(str::to_owned);
        let for_pip = |key: &str| uv_toml.get("pip").and_then(|pip| pip.get(key));
        let mut indexes = Self {
            preferred: Vec::new(),
            fallback: for_pip("index-url").and_then(text),
        };
        let listed = uv_toml.get("index").and_then(toml::Value::as_array);
        for index in listed.into_iter().flatten() {
            let is_set = |flag: &str| index.get(flag) == Some(&toml::Value::Boolean(true));
            let address = index.get("url").and_then(text);
            if is_set("default") {
                indexes.fallback = indexes.fallback.or(address);
            } else if !is_set("explicit") {
                indexes.preferred.extend(address);
            }
        }
        let extra = for_pip("extra-index-url").or_else(|| uv_toml.get("extra-index-url"));
        let extra = extra.and_then(toml::Value::as_array).into_iter().flatten();
        indexes.preferred.extend(extra.filter_map(text));
        indexes.fallback = (indexes.fallback).or_else(|| text(uv_toml.get("index-url")?));
        indexes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn releases_are_ordered_as_versions() {
        let listing = "ty (1.0.0)\nAvailable versions: 1.0.0, 0.0.10, 0.0.9, 0.0.1a32, 0.0.1a4\n";
        let releases = parse_listing(listing);
        let names: Vec<String> = releases.iter().map(Version::to_string).collect();
        assert_eq!(names, ["0.0.1a4", "0.0.1a32", "0.0.9", "0.0.10", "1.0.0"]);
    }

    #[test]
    fn a_pin_is_found_among_dependencies_and_hashes() {
        let pins = "mypy-extensions==1.1.0\n    # via mypy\nmypy==2.5.0 \\\n    --hash=sha256:00\n";
        assert_eq!(pinned_in(pins, "mypy").unwrap().to_string(), "2.5.0");
        assert_eq!(pinned_in(pins, "ty"), None);
    }

    #[test]
    fn further_indexes_of_uv_come_before_its_default() {
        let expected = Indexes {
            preferred: vec!["a/".into(), "b/?k=v".into()],
            fallback: Some("main/".into()),
        };
        let settings = "index = [{url = 'main/', default = true}, {url = 'a/'}, \
                        {url = 'unused/', explicit = true}]\nextra-index-url = ['b/?k=v']";
        assert_eq!(Indexes::in_settings(&settings.parse().unwrap()), expected);
        let variable = |name: &str| match name {
            "UV_INDEX" => Some("own=a/ b/?k=v".to_owned()),
            "UV_INDEX_URL" => Some("main/".to_owned()),
            _ => None,
        };
        assert_eq!(Indexes::in_variables(variable), expected);
    }
}

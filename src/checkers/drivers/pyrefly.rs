//! Pyrefly.

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;

use super::{Cost, Driver, Entry, Help, ImportPaths, Report, owned, with_each_path};
use crate::checkers::target::Target;
use crate::model::diagnostic::Diagnostic;

pub struct Pyrefly;

#[derive(Deserialize)]
struct Output {
    errors: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    path: String,
    line: i64,
    column: i64,
    name: String,
    description: String,
    /// Early releases leave it out.
    severity: Option<String>,
}

impl Driver for Pyrefly {
    fn pinned(&self) -> &'static str {
        "1.5.3"
    }

    fn cost(&self) -> Cost {
        Cost {
            start: 0.1,
            program: 0.0013,
        }
    }

    fn neutral_config(&self, _import_paths: &[PathBuf]) -> (&'static str, String) {
        ("pyrefly.toml", String::new())
    }

    fn has_subcommand(&self) -> bool {
        true
    }

    fn checking_flags<'a>(&self, help: &Help, python_version: &'a str) -> Vec<&'a str> {
        [
            vec!["--python-version", python_version],
            // Some releases hide warnings otherwise.
            help.optional(&["--min-severity", "warn"]),
        ]
        .concat()
    }

    fn additive_flags(&self) -> &'static [&'static str] {
        &["--error", "--warn", "--strict-*", "--verbose", "-v"]
    }

    fn interpreter_flag(&self) -> &'static str {
        "--python-interpreter-path"
    }

    fn import_paths(&self) -> ImportPaths {
        ImportPaths::Flag("--search-path")
    }

    fn batch_flags(&self, help: &Help, target: &Target) -> Vec<String> {
        let site_packages = if help.offers("--site-packages-path") {
            "--site-packages-path"
        } else {
            "--site-package-path"
        };
        [
            owned(&["--config", "pyrefly.toml", "--output-format", "json"]),
            owned(&help.optional(&["--skip-interpreter-query"])),
            with_each_path(site_packages, &target.site_packages),
        ]
        .concat()
    }

    fn threads_flag(&self) -> Option<&'static str> {
        Some("--threads")
    }

    /// Without a config, it falls back to a preset that checks very little.
    fn unconfigured_flags(&self, help: &Help, _text: &str) -> Vec<&'static str> {
        help.optional(&["--preset", "default"])
    }

    fn parse(&self, stdout: &str) -> Result<Report> {
        let output: Output = serde_json::from_str(stdout)?;
        let entry = |item: &Item| {
            let severity = match item.name.as_str() {
                "reveal-type" => "info",
                _ => item.severity.as_deref().unwrap_or("error"),
            };
            let (place, rule) = ([item.line, item.column], Some(item.name.as_str()));
            Entry::new(&item.path, place, severity, rule, &item.description)
        };
        Ok(Report {
            entries: output.errors.iter().map(entry).collect(),
            is_blocked: false,
        })
    }

    /// What is known of attributes and items may follow the type, as in `C (_.x: int)`.
    fn revealed<'a>(&self, message: &'a str) -> Option<&'a str> {
        let shown = message.strip_prefix("revealed type: ")?;
        let facets = [" (_.", " (_["].iter().filter_map(|mark| shown.find(mark));
        Some(&shown[..facets.min().unwrap_or(shown.len())])
    }

    fn is_internal_error(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.rule.as_deref() == Some("internal-error")
    }
}

//! Zuban, in its own mode. It prints what mypy would.

use std::path::PathBuf;

use anyhow::Result;

use super::mypy::Mypy;
use super::{Cost, Driver, Help, ImportPaths, Report, owned, with_path};
use crate::checkers::target::Target;
use crate::model::diagnostic::Diagnostic;

pub struct Zuban;

impl Driver for Zuban {
    fn pinned(&self) -> &'static str {
        "0.11.1"
    }

    fn cost(&self) -> Cost {
        Cost {
            start: 0.1,
            program: 0.001,
        }
    }

    /// Releases without `--mode` would take a `mypy.ini` as a request to imitate mypy.
    fn neutral_config(&self, _import_paths: &[PathBuf]) -> (&'static str, String) {
        ("pyproject.toml", "[tool.zuban]\n".to_owned())
    }

    fn has_subcommand(&self) -> bool {
        true
    }

    fn checking_flags<'a>(&self, help: &Help, python_version: &'a str) -> Vec<&'a str> {
        [
            help.optional(&["--mode", "default"]),
            help.optional(&["--python-version", python_version]),
        ]
        .concat()
    }

    fn additive_flags(&self) -> &'static [&'static str] {
        Mypy.additive_flags()
    }

    fn interpreter_flag(&self) -> &'static str {
        "--python-executable"
    }

    fn import_paths(&self) -> ImportPaths {
        ImportPaths::Variable("MYPYPATH")
    }

    fn batch_flags(&self, _help: &Help, target: &Target) -> Vec<String> {
        [
            owned(&["--config-file", "pyproject.toml", "--show-column-numbers"]),
            with_path(self.interpreter_flag(), &target.python),
        ]
        .concat()
    }

    fn parse(&self, stdout: &str) -> Result<Report> {
        Mypy.parse(stdout)
    }

    fn revealed<'a>(&self, message: &'a str) -> Option<&'a str> {
        Mypy.revealed(message)
    }

    fn is_internal_error(&self, diagnostic: &Diagnostic) -> bool {
        Mypy.is_internal_error(diagnostic)
    }
}

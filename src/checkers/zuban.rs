//! Zuban, in its own mode. It prints what mypy would.

use anyhow::Result;

use super::driver::{Cost, Driver, Help, Report, owned, with_path};
use super::mypy::Mypy;
use crate::model::diagnostic::Diagnostic;
use crate::toolchain::{VirtualEnv, python};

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
    fn neutral_config(&self) -> (&'static str, &'static str) {
        ("pyproject.toml", "[tool.zuban]\n")
    }

    fn has_subcommand(&self) -> bool {
        true
    }

    fn checking_flags(&self, help: &Help) -> Vec<&'static str> {
        [
            help.optional(&["--mode", "default"]),
            help.optional(&["--python-version", python::minor_version()]),
        ]
        .concat()
    }

    fn batch_flags(&self, _help: &Help, target: &VirtualEnv) -> Vec<String> {
        [
            owned(&["--config-file", "pyproject.toml", "--show-column-numbers"]),
            with_path("--python-executable", &target.python),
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

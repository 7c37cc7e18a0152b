//! ty. Only its concise text holds whole messages in every release.

use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex::Regex;

use super::text::{self, pattern};
use super::{Cost, Driver, Help, ImportPaths, Report, owned, with_path};
use crate::checkers::target::Target;
use crate::model::diagnostic::Diagnostic;

/// The first releases put the place after the rule. A panic may have no place.
static SHAPES: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let place = r"(?<file>[^:\s][^:]*\.pyi?)(?::(?<line>[0-9]+):(?<column>[0-9]+))?: ";
    let kind = r"(?<severity>fatal|error|warning|info)\[(?:lint:)?(?<rule>[a-z0-9-]+)\]:? ";
    [
        pattern(&format!("^{place}{kind}(?<message>.*)$")),
        pattern(&format!("^{kind}(?:{place})?(?<message>.*)$")),
    ]
});

pub struct Ty;

impl Driver for Ty {
    fn pinned(&self) -> &'static str {
        "1.5.0"
    }

    fn cost(&self) -> Cost {
        Cost {
            start: 0.05,
            program: 0.0016,
        }
    }

    fn neutral_config(&self, _import_paths: &[PathBuf]) -> (&'static str, String) {
        ("ty.toml", String::new())
    }

    fn has_subcommand(&self) -> bool {
        true
    }

    fn checking_flags<'a>(&self, _help: &Help, python_version: &'a str) -> Vec<&'a str> {
        vec!["--python-version", python_version]
    }

    fn additive_flags(&self) -> &'static [&'static str] {
        &[
            "--error",
            "--error-on-warning",
            "--warn",
            "--verbose",
            "-v",
            "-vv",
            "-vvv",
        ]
    }

    fn interpreter_flag(&self) -> &'static str {
        "--python"
    }

    fn import_paths(&self) -> ImportPaths {
        ImportPaths::Flag("--extra-search-path")
    }

    fn batch_flags(&self, help: &Help, target: &Target) -> Vec<String> {
        // Early releases take a virtual environment's folder, but not its interpreter.
        let environment = target.virtual_env.as_ref().unwrap_or(&target.python);
        [
            owned(&help.optional(&["--config-file", "ty.toml"])),
            owned(&["--output-format", "concise"]),
            with_path(self.interpreter_flag(), environment),
        ]
        .concat()
    }

    /// Unless it is given a config file, as it is in a batch, ty obeys settings in the program:
    ///
    /// ```python
    /// # /// script
    /// # [tool.ty.rules]
    /// # invalid-assignment = "ignore"
    /// # ///
    /// ```
    fn unconfigured_flags(&self, help: &Help, text: &str) -> Vec<&'static str> {
        if text.contains("# /// script") {
            help.optional(&["--config-file", "/dev/null"])
        } else {
            Vec::new()
        }
    }

    fn threads_variable(&self) -> Option<&'static str> {
        Some("TY_MAX_PARALLELISM")
    }

    fn parse(&self, stdout: &str) -> Result<Report> {
        let (body, summary) = text::split_summary(stdout);
        let is_success = summary == "All checks passed!";
        ensure!(
            is_success || summary.starts_with("Found "),
            "the report ends without a summary"
        );
        let entries = text::entries(body, &*SHAPES)?;
        ensure!(is_success || !entries.is_empty(), "no error is listed");
        Ok(Report {
            entries,
            is_blocked: false,
        })
    }

    fn revealed<'a>(&self, message: &'a str) -> Option<&'a str> {
        message.strip_prefix("Revealed type: `")?.strip_suffix('`')
    }

    fn is_internal_error(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.rule.as_deref() == Some("panic")
    }
}

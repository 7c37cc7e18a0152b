//! mypy. We read its text output, which is the same in every release and, unlike its JSON, ends in
//! a summary that shows that nothing was cut off.

use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex::Regex;

use super::text::{self, pattern};
use super::{ColumnUnit, Cost, Driver, Help, ImportPaths, Report, owned, with_path};
use crate::checkers::target::Target;
use crate::model::diagnostic::Diagnostic;
use crate::toolchain::Toolchain;

const PINNED: &str = "2.5.0";
/// The pinned mypy takes any later release of its parser, which could change its answers.
const PINNED_PARSER: &str = "ast-serialize==0.13.1";

static SHAPE: LazyLock<[Regex; 1]> = LazyLock::new(|| {
    [pattern(
        r"^(?<file>[^:]+\.pyi?)(?::(?<line>-?[0-9]+))?(?::(?<column>-?[0-9]+))?(?::-?[0-9]+)*: (?<severity>error|warning|note): ?(?<message>.*)$",
    )]
});

pub struct Mypy;

/// The copy of typeshed that the pinned mypy carries: the folder that holds `stdlib`.
pub fn typeshed(toolchain: &Toolchain) -> Result<PathBuf> {
    let environment = toolchain.environment(&Mypy.requirements("mypy", PINNED))?;
    Ok(environment.site_packages.join("mypy/typeshed"))
}

impl Driver for Mypy {
    fn pinned(&self) -> &'static str {
        PINNED
    }

    fn requirements(&self, package: &str, version: &str) -> Vec<String> {
        let mut requirements = vec![format!("{package}=={version}")];
        requirements.extend((version == PINNED).then(|| PINNED_PARSER.to_owned()));
        requirements
    }

    fn cost(&self) -> Cost {
        Cost {
            start: 0.5,
            program: 0.006,
        }
    }

    fn neutral_config(&self, _import_paths: &[PathBuf]) -> (&'static str, String) {
        ("mypy.ini", "[mypy]\n".to_owned())
    }

    fn checking_flags<'a>(&self, _help: &Help, python_version: &'a str) -> Vec<&'a str> {
        vec!["--python-version", python_version, "--check-untyped-defs"]
    }

    /// `--enable-incomplete-feature` is not among them: it makes new syntax valid.
    fn additive_flags(&self) -> &'static [&'static str] {
        &[
            "--disallow-*",
            "--enable-error-code",
            "--extra-checks",
            "--strict*",
            "--warn-*",
            "--verbose",
            "-v",
            "-vv",
        ]
    }

    fn interpreter_flag(&self) -> &'static str {
        "--python-executable"
    }

    fn import_paths(&self) -> ImportPaths {
        ImportPaths::Variable("MYPYPATH")
    }

    fn batch_flags(&self, _help: &Help, target: &Target) -> Vec<String> {
        let output = [
            "--show-column-numbers",
            "--show-error-codes",
            "--show-traceback",
        ];
        [
            owned(&["--config-file", "mypy.ini"]),
            owned(&output),
            with_path(self.interpreter_flag(), &target.python),
        ]
        .concat()
    }

    /// Without it, the name of a module in a namespace package would lack its folders.
    fn project_flags(&self) -> &'static [&'static str] {
        &["--explicit-package-bases"]
    }

    fn cache_variable(&self) -> Option<&'static str> {
        Some("MYPY_CACHE_DIR")
    }

    fn parse(&self, stdout: &str) -> Result<Report> {
        let (body, summary) = text::split_summary(stdout);
        let is_success = summary.starts_with("Success: ");
        ensure!(
            is_success || summary.starts_with("Found "),
            "the report ends without a summary"
        );
        let mut entries = text::entries(body, &*SHAPE)?;
        ensure!(is_success || !entries.is_empty(), "no error is listed");
        for entry in &mut entries {
            split_off_rule(&mut entry.diagnostic);
        }
        Ok(Report {
            entries,
            is_blocked: summary.contains("errors prevented further checking"),
        })
    }

    /// From 2.0, columns after non-ASCII text follow no unit, and are left as they are.
    fn column_unit(&self, version: &str) -> ColumnUnit {
        if version.starts_with("0.") || version.starts_with("1.") {
            ColumnUnit::Utf8
        } else {
            ColumnUnit::Characters
        }
    }

    fn revealed<'a>(&self, message: &'a str) -> Option<&'a str> {
        let quoted = message.strip_prefix("Revealed type is ")?;
        quoted.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
    }

    fn is_internal_error(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.message.starts_with("INTERNAL ERROR")
    }
}

fn split_off_rule(diagnostic: &mut Diagnostic) {
    let is_code = |rule: &str| (rule.bytes()).all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    if let Some(rest) = diagnostic.message.strip_suffix(']')
        && let Some((message, rule)) = rest.rsplit_once("  [")
        && is_code(rule)
    {
        diagnostic.rule = Some(rule.to_owned());
        diagnostic.message.truncate(message.len());
    }
}

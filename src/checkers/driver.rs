//! What differs from one checker to the next.

use std::path::Path;

use anyhow::Result;

use super::{mypy, pyrefly, pyright, ty, zuban};
use crate::model::diagnostic::{Diagnostic, Severity, Tool};
use crate::toolchain::VirtualEnv;

pub fn driver(tool: Tool) -> &'static dyn Driver {
    match tool {
        Tool::Mypy => &mypy::Mypy,
        Tool::Pyright => &pyright::Pyright,
        Tool::Pyrefly => &pyrefly::Pyrefly,
        Tool::Ty => &ty::Ty,
        Tool::Zuban => &zuban::Zuban,
    }
}

pub trait Driver: Sync {
    /// The release that runs unless another is asked for.
    fn pinned(&self) -> &'static str;

    fn cost(&self) -> Cost;

    /// The name and text of a file that sets nothing and keeps other settings from being read.
    fn neutral_config(&self) -> (&'static str, &'static str);

    /// Whether checking is the subcommand `check`. Such checkers are asked for their flags.
    fn has_subcommand(&self) -> bool {
        false
    }

    /// The flags that decide what is reported, which a reproduction needs too.
    fn checking_flags(&self, help: &Help) -> Vec<&'static str>;

    /// The flags that select the config, the environment and the output format.
    fn batch_flags(&self, help: &Help, target: &VirtualEnv) -> Vec<String>;

    /// Flags that stand in for the neutral config on a maintainer's command line.
    fn unconfigured_flags(&self, _help: &Help) -> Vec<&'static str> {
        Vec::new()
    }

    fn variables(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Flags that keep it to one thread, for batches that run side by side.
    fn serial_flags(&self, _help: &Help) -> Vec<&'static str> {
        Vec::new()
    }

    /// Variables that do the same.
    fn serial_variables(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// The variable that names the checker's cache folder, if it keeps one.
    fn cache_variable(&self) -> Option<&'static str> {
        None
    }

    /// Fails unless `stdout` is a whole report.
    fn parse(&self, stdout: &str) -> Result<Report>;

    fn column_unit(&self, _version: &str) -> ColumnUnit {
        ColumnUnit::Characters
    }

    /// The type in a note that answers `reveal_type`.
    fn revealed<'a>(&self, message: &'a str) -> Option<&'a str>;

    /// Whether the checker is reporting a fault of its own.
    fn is_internal_error(&self, diagnostic: &Diagnostic) -> bool;
}

/// Rough seconds of CPU, for scheduling and for telling when a batch has gone on too long.
#[derive(Debug, Clone, Copy)]
pub struct Cost {
    pub start: f64,
    /// For a program of about 40 lines.
    pub program: f64,
}

/// How soon a checker answers on one program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// In about a tenth of a second.
    Quick,
    /// Within a second.
    Moderate,
    Slow,
}

impl Cost {
    pub fn of(tool: Tool) -> Self {
        driver(tool).cost()
    }

    pub fn pace(self) -> Pace {
        match self.start {
            ..0.25 => Pace::Quick,
            0.25..1.0 => Pace::Moderate,
            _ => Pace::Slow,
        }
    }

    /// Without the start.
    pub fn of_text(self, text: &str) -> f64 {
        self.program * (0.3 + text.len() as f64 / 2000.0)
    }
}

/// What `check --help` printed.
#[derive(Debug, Default)]
pub struct Help(pub String);

impl Help {
    /// A build that lists no flags at all is taken for a current one.
    pub fn offers(&self, flag: &str) -> bool {
        let mut words = (self.0).split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        !self.0.contains("--") || words.any(|word| word == flag)
    }

    /// `words`, if the flag that they start with exists.
    pub fn optional(&self, words: &[&'static str]) -> Vec<&'static str> {
        let is_offered = words.first().is_some_and(|flag| self.offers(flag));
        words.iter().copied().filter(|_| is_offered).collect()
    }
}

#[derive(Debug, Clone, Copy)]
pub enum ColumnUnit {
    Characters,
    Utf8,
    Utf16,
}

impl ColumnUnit {
    /// Both columns start at 1.
    pub fn to_characters(self, line: &str, column: u32) -> u32 {
        let width = match self {
            Self::Characters => return column,
            Self::Utf8 => char::len_utf8,
            Self::Utf16 => char::len_utf16,
        };
        let mut units = 0;
        let before = line.chars().take_while(|&letter| {
            units += width(letter);
            units < column as usize
        });
        before.count() as u32 + 1
    }
}

#[derive(Debug, Default)]
pub struct Report {
    pub entries: Vec<Entry>,
    /// The checker stopped at the last error and left the rest unchecked.
    pub is_blocked: bool,
}

/// A diagnostic as printed: not yet scrubbed, and with the checker's own kind of column.
#[derive(Debug)]
pub struct Entry {
    pub file: String,
    pub diagnostic: Diagnostic,
}

impl Entry {
    /// A missing or negative position means the start.
    pub fn new(
        file: &str,
        [line, column]: [i64; 2],
        severity: &str,
        rule: Option<&str>,
        message: &str,
    ) -> Self {
        let position = |number: i64| u32::try_from(number).unwrap_or(1).max(1);
        let severity = match severity {
            "warn" | "warning" => Severity::Warning,
            "note" | "info" | "information" | "hint" | "ignore" => Severity::Note,
            _ => Severity::Error,
        };
        Self {
            file: file.to_owned(),
            diagnostic: Diagnostic {
                line: position(line),
                column: position(column),
                severity,
                rule: rule.map(str::to_owned),
                message: message.to_owned(),
                revealed: None,
            },
        }
    }
}

pub fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

pub fn with_path(flag: &str, path: &Path) -> Vec<String> {
    owned(&[flag, &path.to_string_lossy()])
}

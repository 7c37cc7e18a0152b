//! What differs from one checker to the next: its flags, its config file and its output format.

mod cost;
mod help;
mod mypy;
mod pyrefly;
pub mod pyright;
mod report;
mod text;
mod ty;
mod zuban;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::target::Target;
use crate::model::diagnostic::{Diagnostic, Tool};
pub use cost::{Cost, Pace};
pub use help::Help;
pub use mypy::typeshed;
pub use report::{ColumnUnit, Entry, Report};
pub use text::pattern;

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

    /// What is installed for a release.
    fn requirements(&self, package: &str, version: &str) -> Vec<String> {
        vec![format!("{package}=={version}")]
    }

    fn cost(&self) -> Cost;

    /// The name and text of a config file that keeps the user's settings from being read.
    /// It sets nothing, except `import_paths` for a checker that takes them no other way.
    fn neutral_config(&self, import_paths: &[PathBuf]) -> (&'static str, String);

    /// Whether checking is the subcommand `check`. Such checkers are asked for their flags.
    fn has_subcommand(&self) -> bool {
        false
    }

    /// The flags that decide what is reported, which a reproduction needs too.
    fn checking_flags<'a>(&self, help: &Help, python_version: &'a str) -> Vec<&'a str>;

    /// The flags that only add checks or output. A `*` at the end stands for any ending.
    fn additive_flags(&self) -> &'static [&'static str];

    /// The flag that takes the path of an interpreter.
    fn interpreter_flag(&self) -> &'static str;

    fn import_paths(&self) -> ImportPaths;

    /// The flags that select the config, the environment and the output format.
    fn batch_flags(&self, help: &Help, target: &Target) -> Vec<String>;

    /// Further flags for checking files in packages.
    fn project_flags(&self) -> &'static [&'static str] {
        &[]
    }

    /// Flags that stand in for the neutral config when a maintainer checks the program `text`.
    fn unconfigured_flags(&self, _help: &Help, _text: &str) -> Vec<&'static str> {
        Vec::new()
    }

    /// Environment variables for every run.
    fn variables(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// The flag that takes its number of threads, if there is one.
    fn threads_flag(&self) -> Option<&'static str> {
        None
    }

    /// The environment variable that does so.
    fn threads_variable(&self) -> Option<&'static str> {
        None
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

/// How a checker is told of more folders to search for imports.
#[derive(Clone, Copy)]
pub enum ImportPaths {
    /// By this flag, once for each folder.
    Flag(&'static str),
    /// By this environment variable.
    Variable(&'static str),
    /// By its config file. A maintainer, who has no such file, sets the variable `by_hand`.
    Config { by_hand: &'static str },
}

impl ImportPaths {
    pub fn flags(self, paths: &[PathBuf]) -> Vec<String> {
        match self {
            Self::Flag(flag) => with_each_path(flag, paths),
            Self::Variable(_) | Self::Config { .. } => Vec::new(),
        }
    }
}

pub fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

pub fn with_path(flag: &str, path: &Path) -> Vec<String> {
    owned(&[flag, &path.to_string_lossy()])
}

fn with_each_path(flag: &str, paths: &[PathBuf]) -> Vec<String> {
    paths
        .iter()
        .flat_map(|path| with_path(flag, path))
        .collect()
}

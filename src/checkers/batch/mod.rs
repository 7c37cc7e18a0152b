//! A temporary folder of programs that one run of a checker can take together.
//!
//! Beside the programs lie the supporting files that they share, config files that set nothing,
//! and three canaries: small programs with known answers, which show that the checker worked.

mod limits;
mod names;
mod output;
mod runner;
pub mod schedule;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::RunConditions;
use super::drivers::driver;
use super::target::Target;
use crate::model::diagnostic::Tool;
use crate::model::support::Support;
use crate::process::scratch_folder;
use crate::syntax::view::identifiers;
pub use limits::{PROBE_LIMIT, project_limits};
pub use names::{Names, SHOWN_MODULE};
pub use output::RunOutput;
pub use runner::{BatchRunner, ensure_fair_run};

/// It has two faults, so that turning one rule off does not silence it.
const FAULTY_CANARY: &str = "count: int = \"text\"\nprint(undefined)\n";
const VALID_CANARY: &str = "def double(count: int) -> int:\n    return count * 2\n";

pub struct Batch<'a> {
    _guard: TempDir,
    folder: PathBuf,
    pub names: Names,
    /// The main file of each program.
    pub texts: Vec<&'a str>,
    pub support: &'a Support,
    /// For a project, which has no main file: the path and text of each supporting file to check.
    pub project_files: Vec<(&'a str, &'a str)>,
    pub target: &'a Target,
    pub conditions: RunConditions,
}

/// One file that a run checks.
pub struct File<'a> {
    /// Its path from the batch's folder.
    pub name: String,
    pub text: &'a str,
    /// Its index in the batch. `None` for a canary.
    pub program: Option<usize>,
}

impl<'a> Batch<'a> {
    /// Every program can import all of `support`.
    pub fn write(texts: Vec<&'a str>, support: &'a Support, target: &'a Target) -> Result<Self> {
        let guard = scratch_folder()?;
        let folder = guard.path().canonicalize()?;
        let supporting_texts = support.files().map(|(_, text)| text);
        let names = Names::unguessable_by(texts.iter().copied().chain(supporting_texts));
        for (path, text) in support.files() {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&folder))
                .with_context(|| cannot_write(&folder))?;
            write_file(&folder, &path, text)?;
        }
        write_neutral_configs(&folder, &target.import_paths)?;
        write_file(&folder, names.valid_canary(), VALID_CANARY)?;
        for name in names.faulty_canaries() {
            write_file(&folder, name, FAULTY_CANARY)?;
        }
        for (index, text) in texts.iter().enumerate() {
            write_file(&folder, names.program(index), text)?;
        }
        Ok(Self {
            _guard: guard,
            folder,
            names,
            texts,
            support,
            project_files: Vec::new(),
            target,
            conditions: RunConditions::default(),
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The programs at `indices`, between the canaries.
    pub fn files_of_run(&self, indices: &[usize]) -> Vec<File<'a>> {
        let canary = |name, text| File {
            name,
            text,
            program: None,
        };
        let [first, last] = (self.names.faulty_canaries()).map(|it| canary(it, FAULTY_CANARY));
        let valid = canary(self.names.valid_canary(), VALID_CANARY);
        let programs = indices.iter().map(|&index| File {
            name: self.names.program(index),
            text: self.texts[index],
            program: Some(index),
        });
        let files = [first].into_iter().chain(programs);
        files.chain([valid, last]).collect()
    }

    /// The paths of the supporting files whose module the programs at `indices` name.
    pub fn imported_by(&self, indices: &[usize]) -> Vec<String> {
        let texts = indices.iter().map(|&it| self.texts[it]);
        let words: BTreeSet<&str> = texts.flat_map(identifiers).collect();
        let modules = self.support.top_level_modules().zip(self.support.files());
        let imported = modules.filter(|(module, _)| words.contains(module));
        imported.map(|(_, (path, _))| path.to_owned()).collect()
    }

    /// Takes the batch's folder and names out of what a checker printed.
    pub fn scrub(&self, text: &str) -> String {
        let folder = self.folder.to_string_lossy();
        let text = text.replace(&format!("{folder}/"), "");
        self.names.scrub(&text.replace(&*folder, "."))
    }
}

/// Replaces whatever checker settings `folder` has.
pub fn write_neutral_configs(folder: &Path, import_paths: &[PathBuf]) -> Result<()> {
    for tool in Tool::ALL {
        let (name, text) = driver(tool).neutral_config(import_paths);
        // A project's config may be a link, and the file that it points to must stay as it is.
        let _ = fs::remove_file(folder.join(name));
        write_file(folder, name, &text)?;
    }
    Ok(())
}

fn write_file(folder: &Path, name: impl AsRef<Path>, text: &str) -> Result<()> {
    fs::write(folder.join(name), text).with_context(|| cannot_write(folder))
}

fn cannot_write(folder: &Path) -> String {
    format!("cannot write to {}; check TMPDIR", folder.display())
}

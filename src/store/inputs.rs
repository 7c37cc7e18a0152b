//! Reads the files, folders and runs that a user names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::runs::Run;
use crate::model::evaluation::Skipped;
use crate::model::program::Program;
use crate::process::check_stop;
use crate::syntax::{is_notebook, read_source};

/// Folders that hold other people's code.
const THIRD_PARTY: [&str; 3] = ["__pycache__", "node_modules", "site-packages"];

#[derive(Default)]
pub struct Inputs {
    pub programs: Vec<Program>,
    pub skipped: Vec<Skipped>,
}

impl Inputs {
    /// A file that cannot be read is skipped; a path that does not exist is an error.
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut inputs = Self::default();
        let mut seen = BTreeSet::new();
        for path in paths {
            path.symlink_metadata()
                .with_context(|| format!("cannot open {}", path.display()))?;
            let (root, mut records) = match Run::at(path) {
                Some(run) => (run.sources(), run.program_records()?),
                None => (path.clone(), BTreeMap::new()),
            };
            for file in inputs.python_files(&root)? {
                check_stop()?;
                if !seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
                    continue;
                }
                if file.extension().is_some_and(|ending| ending == "pyi") {
                    let reason = "is a stub, which would be checked and run as a module; \
                                  put what is in doubt into a `.py` file";
                    inputs.skip(&file, reason.to_owned());
                    continue;
                }
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                match read_source(&file) {
                    Ok(text) => {
                        let record = records.remove(&*name).unwrap_or_default();
                        let program = record.into_program(text);
                        inputs.programs.push(program.at(file.display().to_string()));
                    }
                    Err(error) => inputs.skip(&file, format!("{error:#}")),
                }
            }
        }
        // An interruption while a file was read must not pass for a fault of that file.
        check_stop()?;
        ensure!(
            !inputs.programs.is_empty() || !inputs.skipped.is_empty(),
            "found no `.py` file; name a file, or a folder that holds some"
        );
        Ok(inputs)
    }

    fn python_files(&mut self, root: &Path) -> Result<Vec<PathBuf>> {
        if !root.is_dir() {
            return Ok(vec![root.to_owned()]);
        }
        let mut files = Vec::new();
        let entries = WalkDir::new(root).sort_by_file_name().into_iter();
        for entry in
            entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden_or_third_party(entry))
        {
            check_stop()?;
            match entry {
                Ok(entry) if is_python_file(entry.path()) => files.push(entry.into_path()),
                Ok(_) => {}
                Err(error) => {
                    let reason = format!("cannot be read: {error}");
                    self.skip(error.path().unwrap_or(root), reason);
                }
            }
        }
        Ok(files)
    }

    fn skip(&mut self, path: &Path, reason: String) {
        let path = path.display().to_string();
        self.skipped.push(Skipped { path, reason });
    }
}

/// A notebook counts, so that it is reported as skipped and not passed over in silence.
fn is_python_file(path: &Path) -> bool {
    (path.extension().is_some_and(|ending| ending == "py") || is_notebook(path)) && path.is_file()
}

pub fn is_hidden_or_third_party(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.')
        || THIRD_PARTY.contains(&&*name)
        || entry.path().join("pyvenv.cfg").exists()
}

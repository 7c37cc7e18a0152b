//! A file or folder to analyse.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bumpalo::Bump;
use typed_arena::Arena;

use super::machine::{Machine, Purpose};
use crate::infer::modules::Library;
use crate::infer::output::Index;
use crate::infer::values::{FileId, Values};
use crate::model::evaluation::Skipped;
use crate::model::fact::Fact;
use crate::process::{Panicked, Stopped, catch_panic, check_stop};
use crate::store::inputs::Inputs;
use crate::syntax::Module;

/// A file, or all the Python files in a folder.
pub struct Project {
    top: PathBuf,
    /// By path relative to `top`.
    modules: Vec<(String, Module)>,
    pub skipped: Vec<Skipped>,
}

/// Each file's result, with its path relative to the folder analysed.
type ByPath<R> = Vec<(String, R)>;

pub struct Facts {
    pub files: ByPath<Vec<Fact>>,
    pub skipped: Vec<Skipped>,
}

impl Project {
    /// Loads the Python files at `path`, a file or a folder, which must exist. One that cannot be
    /// read or parsed is listed in `skipped`.
    pub fn read(path: &Path) -> Result<Self> {
        let whole = path
            .canonicalize()
            .with_context(|| format!("cannot open {}", path.display()))?;
        let top = whole
            .parent()
            .filter(|_| !whole.is_dir())
            .unwrap_or(&whole)
            .to_owned();
        let relative = |path: &str| {
            Path::new(path)
                .strip_prefix(&top)
                .map_or(path.to_owned(), |rest| rest.display().to_string())
        };
        let Inputs {
            programs,
            mut skipped,
        } = Inputs::read(std::slice::from_ref(&whole))?;
        for file in &mut skipped {
            file.path = relative(&file.path);
        }
        let mut modules = Vec::new();
        for program in programs {
            check_stop()?;
            let path = relative(&program.path);
            match Module::parse(&program.text) {
                Ok(module) => modules.push((path, module)),
                Err(error) => skipped.push(Skipped {
                    path,
                    reason: format!("{error:#}"),
                }),
            }
        }
        Ok(Self {
            top,
            modules,
            skipped,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.modules.is_empty()
    }

    pub fn index(&self, library: &Library) -> Result<Index, Stopped> {
        self.analyse(library, Purpose::Index, |machine, paths| {
            let mut indexer = machine.indexer(paths);
            let mut typed = BTreeMap::new();
            for &file in paths.keys() {
                check_stop()?;
                typed.insert(file, catch_panic(|| indexer.file(file)));
            }
            machine.review();
            let (files, failed) = results_by_file(machine, paths, |file| {
                let mut index = typed.remove(&file).expect("each file has an entry")?;
                index.problems = catch_panic(|| machine.shown_problems(file))?;
                Ok(index)
            })?;
            Ok(Index {
                files: files.into_iter().map(|(_, file)| file).collect(),
                skipped: [self.skipped.clone(), failed].concat(),
            })
        })
    }

    pub fn facts(&self, library: &Library) -> Result<Facts, Stopped> {
        self.analyse(library, Purpose::Facts, |machine, paths| {
            let mut facts = machine.facts();
            let (files, failed) =
                results_by_file(machine, paths, |file| Ok(std::mem::take(&mut facts[file])))?;
            Ok(Facts {
                files,
                skipped: [self.skipped.clone(), failed].concat(),
            })
        })
    }

    fn analyse<R>(
        &self,
        library: &Library,
        purpose: Purpose,
        read: impl FnOnce(&mut Machine, &BTreeMap<FileId, String>) -> Result<R, Stopped>,
    ) -> Result<R, Stopped> {
        let (arena, trees) = (Bump::new(), Arena::new());
        let values = Values::new(&arena);
        let mut machine = Machine::new(&values, &trees, library, purpose);
        let mut paths = BTreeMap::new();
        for (path, module) in &self.modules {
            check_stop()?;
            let file = machine.add_project_file(&self.top.join(path), module, &self.top);
            paths.insert(file, path.clone());
        }
        machine.run();
        check_stop()?;
        read(&mut machine, &paths)
    }
}

/// The result for each file by its path, and the files that are skipped because of a panic.
fn results_by_file<R>(
    machine: &Machine,
    paths: &BTreeMap<FileId, String>,
    mut result_of: impl FnMut(FileId) -> Result<R, Panicked>,
) -> Result<(ByPath<R>, Vec<Skipped>), Stopped> {
    let (mut results, mut failed) = (Vec::new(), Vec::new());
    for (&file, path) in paths {
        check_stop()?;
        let result: Result<R, Panicked> = match machine.log.panic_in(file) {
            Some(panicked) => Err(panicked.clone()),
            None => result_of(file),
        };
        let path = path.clone();
        match result {
            Ok(result) => results.push((path, result)),
            Err(panicked) => failed.push(Skipped {
                path,
                reason: format!("{panicked}; please report this with the file"),
            }),
        }
    }
    Ok((results, failed))
}

//! A whole-program type inferencer in the manner of `PySonar`. It interprets a program over types
//! in place of values, and never runs it.

mod activation;
mod arguments;
mod assign;
mod attribute;
mod browser;
mod builtins;
mod call;
mod class;
mod compare;
mod comprehension;
mod construct;
mod containers;
mod control;
mod define;
mod describe;
mod descriptor;
mod exception;
mod expression;
mod facts;
mod field;
mod fit;
mod flow;
mod form;
mod function;
mod generics;
mod heap;
mod import;
mod index;
mod instance;
mod invoke;
mod iterate;
mod known;
mod library;
mod log;
mod machine;
mod modules;
mod narrow;
mod operator;
mod path;
mod pattern;
mod slot;
mod split;
mod statement;
mod stub_call;
mod stubs;
mod subscript;
mod summary;
mod synthetic;
mod table;
mod unreachable;
mod value;
mod variable;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bumpalo::Bump;
use typed_arena::Arena;

use crate::model::evaluation::Skipped;
use crate::model::fact::Fact;
use crate::store::inputs::Inputs;
use crate::syntax::Module;
pub use browser::pages;
pub use flow::{Flow, flow};
pub use index::{FileIndex, Index};
pub use library::{Library, environment_paths};
pub use log::{Limit, Role};
use machine::{Machine, Purpose};
use value::{FileId, Values};

/// A file, or all the Python files in a folder.
pub struct Project {
    top: PathBuf,
    /// By path relative to `top`.
    modules: Vec<(String, Module)>,
    pub skipped: Vec<Skipped>,
}

impl Project {
    /// A file that cannot be read or parsed is skipped.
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

    pub fn index(&self, library: &Library) -> Index {
        let files = self.analyse(library, Purpose::Index, |machine, paths| {
            machine.index(paths)
        });
        Index {
            files,
            skipped: self.skipped.clone(),
        }
    }

    /// By relative path.
    pub fn facts(&self, library: &Library) -> BTreeMap<String, Vec<Fact>> {
        self.analyse(library, Purpose::Facts, |machine, paths| {
            let mut facts = machine.facts();
            paths
                .iter()
                .map(|(&file, path)| (path.clone(), std::mem::take(&mut facts[file])))
                .collect()
        })
    }

    fn analyse<R>(
        &self,
        library: &Library,
        purpose: Purpose,
        read: impl FnOnce(&Machine, &BTreeMap<FileId, String>) -> R,
    ) -> R {
        let (arena, trees) = (Bump::new(), Arena::new());
        let values = Values::new(&arena);
        let mut machine = Machine::new(&values, &trees, library, purpose);
        let add = |(path, module)| {
            let file = machine.add_project_file(&self.top.join(&path), module, &self.top);
            (file, path)
        };
        let paths = self
            .modules
            .iter()
            .map(|(path, module)| (path.clone(), module))
            .map(add)
            .collect();
        machine.run();
        read(&machine, &paths)
    }
}

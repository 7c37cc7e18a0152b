//! Works out the import roots of some files: the folders from which their modules' names start.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ruff_python_stdlib::identifiers::is_identifier;

use super::source::SourceFile;
use crate::syntax::imports::{Import, is_library_module, module_files};

const MANIFESTS: [&str; 3] = ["pyproject.toml", "setup.py", "setup.cfg"];
/// How many folders without an `__init__.py` may stand above a package, as `google/cloud` does.
const DEEPEST_NAMESPACE: usize = 3;

pub struct Layout {
    /// The import root of the path that the user named.
    top: PathBuf,
    /// The roots beneath `top`, such as `src`, or a folder of scripts that import one another.
    inner: BTreeSet<PathBuf>,
    /// The nearest folder with a manifest, from `top` upwards, or else `top`.
    pub home: PathBuf,
}

impl Layout {
    /// `start` is the folder that the user named, or that holds the file.
    pub fn of(start: &Path, files: &[SourceFile]) -> Self {
        let mut top = start;
        loop {
            top = (top.ancestors().find(|it| !is_package(it))).unwrap_or(top);
            match namespace_root(top, files) {
                Some(higher) => top = higher,
                None => break,
            }
        }
        let mut around = top.ancestors().take_while(|it| !holds_installed(it));
        let mut layout = Self {
            home: around.find(|it| has_manifest(it)).unwrap_or(top).to_owned(),
            top: top.to_owned(),
            inner: BTreeSet::new(),
        };
        layout.find_inner_roots(files);
        layout
    }

    /// Every folder counts as a namespace package, as for a wheel's files in `site-packages`.
    pub fn flat(root: &Path) -> Self {
        Self {
            top: root.to_owned(),
            inner: BTreeSet::new(),
            home: root.to_owned(),
        }
    }

    pub fn root_of(&self, file: &Path) -> &Path {
        let inner = file.ancestors().find_map(|it| self.inner.get(it));
        inner.unwrap_or(&self.top)
    }

    /// Where an absolute import in `file` is looked for. What lies beside an installed package is
    /// its dependencies, which the checkers find in the environment.
    pub fn search_path(&self, file: &Path) -> Vec<PathBuf> {
        if holds_installed(&self.top) {
            return Vec::new();
        }
        let usual = [&self.top, &self.home].map(|it| [it.clone(), it.join("src")]);
        let inner = self.inner.iter().filter(|it| !self.is_for_scripts(it));
        let own = [self.root_of(file).to_owned()].into_iter();
        own.chain(usual.concat()).chain(inner.cloned()).collect()
    }

    /// Whether the module is one of the project's own.
    pub fn provides(&self, file: &SourceFile, import: &Import) -> bool {
        let Some(name) = import.top_level() else {
            let base = file.absolute.ancestors().nth(import.level as usize);
            return base.is_some_and(|base| has_target(base, import));
        };
        let is_itself = file.absolute.file_stem().is_some_and(|stem| stem == name);
        let roots = self.search_path(&file.absolute);
        !is_library_module(name) && !is_itself && roots.iter().any(|it| has_target(it, import))
    }

    pub fn is_installed(&self) -> bool {
        holds_installed(&self.top)
    }

    /// Its loose modules are meant only for one another.
    fn is_for_scripts(&self, root: &Path) -> bool {
        root != self.top.join("src") && !holds_package(root)
    }

    fn find_inner_roots(&mut self, files: &[SourceFile]) {
        let imported = |file: &'_ SourceFile| -> Vec<String> {
            let names = file.imports.iter().filter_map(Import::top_level);
            names.map(str::to_owned).collect()
        };
        let everywhere: BTreeSet<String> = files.iter().flat_map(imported).collect();
        let is_elsewhere = |name: &str| {
            is_library_module(name)
                || has_module(&self.top, name)
                || has_module(&self.top.join("src"), name)
        };
        let mut inner = BTreeSet::new();
        for file in files {
            let mut below_top: Vec<&Path> = (file.folder().ancestors())
                .take_while(|it| *it != self.top)
                .collect();
            below_top.reverse();
            let package = below_top.iter().position(|it| is_package(it));
            let plain = &below_top[..package.unwrap_or(below_top.len())];
            inner.extend(plain.iter().copied().filter(|folder| {
                let name = folder.file_name().unwrap_or_default().to_string_lossy();
                !is_identifier(&name)
                    || is_library_module(&name)
                    || name == "src" && !everywhere.contains("src")
            }));
            let Some(&nearest) = plain.last() else {
                continue;
            };
            let package = package.and_then(|at| below_top[at].file_name()?.to_str());
            let is_imported =
                package.is_some_and(|it| everywhere.contains(it) && !is_elsewhere(it));
            let imports_sibling = (imported(file).iter())
                .any(|name| !is_elsewhere(name) && has_module(nearest, name));
            inner.extend((is_imported || imports_sibling).then_some(nearest));
        }
        self.inner = inner.into_iter().map(Path::to_owned).collect();
    }
}

/// A folder above `root` from which some import in `files` starts, which makes `root` a namespace
/// package.
fn namespace_root<'a>(root: &'a Path, files: &[SourceFile]) -> Option<&'a Path> {
    let starts_at = |higher: &Path, file: &SourceFile, import: &Import| {
        let Some(name) = import.top_level() else {
            let base = file.absolute.ancestors().nth(import.level as usize);
            return base.is_some_and(|it| it.parent() == Some(higher) && has_target(it, import));
        };
        root.starts_with(higher.join(name))
            && !is_library_module(name)
            && !has_module(root, name)
            && !has_module(&root.join("src"), name)
            && has_target(higher, import)
    };
    if holds_installed(root) {
        return None;
    }
    (root.ancestors().skip(1).take(DEEPEST_NAMESPACE)).find(|higher| {
        let mut files = files.iter();
        files.any(|file| file.imports.iter().any(|it| starts_at(higher, file, it)))
    })
}

/// Whether the import leads to a file beneath `base`.
fn has_target(base: &Path, import: &Import) -> bool {
    let member = import.member.iter().map(String::as_str);
    let parts = [import.written.as_str()].into_iter().chain(member);
    let submodule: Vec<&str> = parts.filter(|it| !it.is_empty()).collect();
    match import.written.as_str() {
        "" if is_package(base) => true,
        "" => has_module(base, &submodule.join(".")),
        written => has_module(base, written) || has_module(base, &submodule.join(".")),
    }
}

pub fn has_module(root: &Path, name: &str) -> bool {
    module_files(name).iter().any(|it| root.join(it).is_file())
}

pub fn is_package(folder: &Path) -> bool {
    folder.join("__init__.py").is_file() || folder.join("__init__.pyi").is_file()
}

pub fn holds_package(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| is_package(&entry.path()))
}

pub fn has_manifest(folder: &Path) -> bool {
    MANIFESTS.iter().any(|name| folder.join(name).is_file())
}

fn holds_installed(folder: &Path) -> bool {
    folder.ends_with("site-packages") || folder.ends_with("dist-packages")
}

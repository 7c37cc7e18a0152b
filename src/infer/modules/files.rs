//! Finding, loading and importing modules.

use std::path::{Path, PathBuf};

use ruff_python_ast::{AnyNodeRef, Expr, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::library::module_name;
use crate::infer::control::Mode;
use crate::infer::log::Limit;
use crate::infer::machine::{Machine, read_by_id};
use crate::infer::stubs::SymbolTable;
use crate::infer::values::FileId;
use crate::infer::variables::ActivationId;
use crate::syntax::{Module, Scopes, SettingNames, last_name, read_source, walk};

/// Modules that the interpreter models by hand. Their stubs are used even when their source is
/// among the files analysed.
const BUILT_IN: [&str; 9] = [
    "abc",
    "builtins",
    "collections",
    "dataclasses",
    "enum",
    "functools",
    "types",
    "typing",
    "typing_extensions",
];
/// A module's fuel is this many expressions, plus one for every four of its bytes.
const BASE_FUEL: usize = 8_000;
const MAX_IMPORT_DEPTH: usize = 300;

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct File<'a> {
    pub path: PathBuf,
    pub name: String,
    /// `None` for a folder without `__init__.py`, or a file that does not parse.
    pub module: Option<&'a Module>,
    pub scopes: Scopes<'a>,
    /// Where its absolute imports are looked for, nearest first.
    pub roots: Vec<PathBuf>,
    pub is_reported: bool,
    pub is_typeshed: bool,
    /// Present for stubs alone.
    pub table: Option<SymbolTable<'a>>,
    pub activation: Option<ActivationId>,
    pub is_finished: bool,
    /// It creates globals in ways that are not followed, such as `globals()[name] = value`.
    pub has_unknown_names: bool,
    /// It imports `*` from a module that was not found, which may replace any builtin.
    pub may_shadow_builtins: bool,
    /// It seems to test for Python 2.
    pub tests_version: bool,
    pub settings: SettingNames<'a>,
    /// The names in its `global` and `nonlocal` statements.
    pub rebound: FxHashSet<&'a str>,
}

/// Every module that has been loaded, by `FileId`, and the imports that have been resolved.
#[derive(Default)]
pub struct Files<'a> {
    pub(super) all: Vec<File<'a>>,
    /// The attribute names that some code sets or tests from outside a class, as in `x.name = 1` or
    /// `hasattr(x, "name")`. Any object of the program may have them.
    external_attributes: FxHashSet<&'a str>,
    /// The names that any class of the program gives its methods and attributes.
    member_names: FxHashSet<&'a str>,
    /// The keywords of calls, and the strings that could be names.
    spelled_names: FxHashSet<&'a str>,
    by_path: FxHashMap<PathBuf, FileId>,
    in_typeshed: FxHashMap<String, Option<FileId>>,
    imported: FxHashMap<(FileId, &'a str), Option<FileId>>,
    children: FxHashMap<(FileId, &'a str), Option<FileId>>,
}

read_by_id!(Files, File);

impl<'a> Files<'a> {
    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn is_external_attribute(&self, name: &str) -> bool {
        self.external_attributes.contains(name)
    }

    pub fn is_member_name(&self, name: &str) -> bool {
        self.member_names.contains(name) || self.is_external_attribute(name)
    }

    pub fn is_mentioned(&self, name: &str) -> bool {
        self.is_member_name(name) || self.spelled_names.contains(name)
    }

    /// A module of the package, if some code has imported it.
    pub fn imported_submodule(&self, package: FileId, name: &str) -> Option<FileId> {
        let folder = self.all[package].folder()?;
        let paths = [".py", "/__init__.py"].map(|ending| folder.join(format!("{name}{ending}")));
        let mut files = paths
            .iter()
            .filter_map(|path| self.by_path.get(path).copied());
        files.find(|&file| self.all[file].activation.is_some())
    }

    /// Notes that the module gets globals in a way that is not followed, such as `exec`.
    pub fn note_unknown_names(&mut self, file: FileId) {
        self.all[file].has_unknown_names = true;
    }

    pub fn stub_table(&mut self, file: FileId) -> Option<&mut SymbolTable<'a>> {
        self.all[file].table.as_mut()
    }
}

impl File<'_> {
    /// Whether it may be run by its path, as far as its import of `imported` is concerned. It is not
    /// if it imports from its own package, or if `imported` would then be itself.
    fn may_be_script(&self, imported: &str) -> bool {
        let package = self.name.split('.').next();
        let is_own = |dotted: &str| dotted.split('.').next() == package;
        let imports_package = |statement: &Stmt| match statement {
            Stmt::Import(import) => import.names.iter().any(|alias| is_own(&alias.name)),
            Stmt::ImportFrom(import) => {
                import.level > 0 || import.module.as_deref().is_some_and(is_own)
            }
            _ => false,
        };
        let mut statements = self.module.into_iter().flat_map(Module::body);
        !self.name.split('.').any(|part| part == imported) && !statements.any(imports_package)
    }

    pub fn folder(&self) -> Option<&Path> {
        match self.path.file_stem() {
            Some(stem) if stem == "__init__" => self.path.parent(),
            _ => (self.module.is_none() && self.path.is_dir()).then_some(&self.path),
        }
    }
}

impl<'a> Machine<'a> {
    /// Adds a file to report on. Its absolute imports are looked for in each folder from the one
    /// above its outermost package up to `top`.
    pub fn add_project_file(&mut self, path: &Path, module: &'a Module, top: &Path) -> FileId {
        let is_package = |folder: &&Path| folder.join("__init__.py").is_file();
        let mut folders = path.ancestors().skip(1).skip_while(is_package);
        let mut roots: Vec<_> = folders.next().into_iter().map(Path::to_owned).collect();
        let outer = folders.take_while(|folder| folder.starts_with(top));
        roots.extend(outer.map(Path::to_owned));
        roots.extend(Some(top.join("src")).filter(|folder| folder.is_dir()));
        let name = module_name(path, roots.first().map_or(top, |root| root));
        let file = self.add_file(path, name, Some(module));
        self.files.all[file].roots = roots;
        self.files.all[file].is_reported = true;
        file
    }

    pub fn add_file(&mut self, path: &Path, name: String, module: Option<&'a Module>) -> FileId {
        let is_stub = path.extension().is_some_and(|ending| ending == "pyi");
        let source = module.filter(|_| !is_stub);
        let scopes = source.map(Scopes::of).unwrap_or_default();
        let rebound =
            (scopes.iter()).flat_map(|(_, scope)| scope.globals.iter().chain(&scope.nonlocals));
        let classes = scopes.iter().filter(|(_, scope)| scope.kind.is_class());
        (self.files.member_names).extend(classes.flat_map(|(_, scope)| scope.symbols.keys()));
        let mut file = File {
            path: path.to_owned(),
            name,
            module,
            rebound: rebound.copied().collect(),
            scopes,
            roots: Vec::new(),
            is_reported: false,
            is_typeshed: false,
            table: (module.filter(|_| is_stub)).map(|module| SymbolTable::of(module.body())),
            activation: None,
            settings: (source.filter(|source| source.text().contains("version_info")))
                .map(SettingNames::of)
                .unwrap_or_default(),
            is_finished: false,
            may_shadow_builtins: false,
            has_unknown_names: module.is_none(),
            tests_version: source.is_some_and(|source| {
                ["PY2", "PY3", "version_info"]
                    .iter()
                    .any(|sign| source.text().contains(sign))
            }),
        };
        if let Some(source) = source {
            file.has_unknown_names = self.scan_module(source);
        }
        self.files.all.push(file);
        (self.files.by_path).insert(path.to_owned(), self.files.all.len() - 1);
        self.files.all.len() - 1
    }

    /// Collects the module's external attributes. True if it creates globals dynamically.
    fn scan_module(&mut self, module: &'a Module) -> bool {
        let mut is_dynamic = false;
        walk(module.tree(), |node| {
            match node {
                AnyNodeRef::ExprAttribute(target) if target.ctx.is_store() => {
                    let names = match last_name(&target.value) {
                        Some("self") => &mut self.files.member_names,
                        _ => &mut self.files.external_attributes,
                    };
                    names.insert(target.attr.as_str());
                }
                AnyNodeRef::ExprCall(call) => {
                    match (last_name(&call.func), &*call.arguments.args) {
                        // `IntEnum._convert_` puts an enumeration into the module that it is given.
                        (Some("globals" | "locals" | "vars"), []) | (Some("_convert_"), _) => {
                            is_dynamic = true;
                        }
                        (Some("hasattr" | "setattr"), [_, Expr::StringLiteral(name), ..]) => {
                            self.files.external_attributes.insert(name.value.to_str());
                        }
                        _ => {}
                    }
                }
                // `sys.modules[__name__]` is the module itself, and anything may be set on it.
                AnyNodeRef::ExprSubscript(item) => {
                    is_dynamic |= last_name(&item.value) == Some("modules")
                        && last_name(&item.slice) == Some("__name__");
                }
                AnyNodeRef::Keyword(keyword) => {
                    self.files.spelled_names.extend(keyword.arg.as_deref());
                }
                AnyNodeRef::StringLiteral(text) if !text.value.contains([' ', '\n']) => {
                    self.files.spelled_names.insert(&text.value);
                }
                AnyNodeRef::Decorator(decorator) => {
                    is_dynamic |= last_name(&decorator.expression) == Some("global_enum");
                }
                AnyNodeRef::ExprName(name) => is_dynamic |= name.id == "__path__",
                _ => {}
            }
            true
        });
        is_dynamic
    }

    pub fn typeshed_module(&mut self, name: &str) -> Option<FileId> {
        if let Some(&known) = self.files.in_typeshed.get(name) {
            return known;
        }
        let file = self.library.stub(name).map(|(path, module)| {
            let file = self.add_file(path, name.to_owned(), Some(module));
            self.files.all[file].is_typeshed = true;
            file
        });
        self.files.in_typeshed.insert(name.to_owned(), file);
        file
    }

    /// Loads the module or package `part` from `folder`. It inherits the import roots of `parent`.
    fn module_in(&mut self, folder: &Path, part: &str, parent: FileId) -> Option<FileId> {
        let endings = ["/__init__.pyi", "/__init__.py", ".pyi", ".py"];
        let candidates = endings.map(|ending| folder.join(format!("{part}{ending}")));
        let loaded = candidates
            .iter()
            .filter_map(|path| self.files.by_path.get(path));
        if let Some(&file) = loaded.max_by_key(|&&file| self.files[file].is_reported) {
            return Some(file);
        }
        let path = candidates.iter().find(|path| path.is_file())?;
        let parsed = read_source(path).and_then(|text| Module::parse(&text));
        let module = parsed.ok().map(|module| &*self.trees.alloc(module));
        Some(self.add_below(path, folder, module, parent))
    }

    fn namespace_in(&mut self, folder: &Path, part: &str, parent: FileId) -> Option<FileId> {
        let path = folder.join(part);
        let known = self.files.by_path.get(&path).copied();
        known.or_else(|| {
            path.is_dir()
                .then(|| self.add_below(&path, folder, None, parent))
        })
    }

    fn add_below(
        &mut self,
        path: &Path,
        folder: &Path,
        module: Option<&'a Module>,
        parent: FileId,
    ) -> FileId {
        let roots = self.files[parent].roots.clone();
        let mut all = roots.iter().chain(&self.library.search_paths);
        let root = all.find(|root| path.starts_with(root));
        let name = module_name(path, root.map_or(folder, |root| root)).replace("-stubs", "");
        let file = self.add_file(path, name, module);
        self.files.all[file].roots = roots;
        file
    }

    fn top_module(&mut self, name: &'a str, from: FileId) -> Option<FileId> {
        if self.files[from].is_typeshed || BUILT_IN.contains(&name) {
            return self.typeshed_module(name);
        }
        if let Some(&known) = self.files.imported.get(&(from, name)) {
            return known;
        }
        let (roots, outside) = (self.files[from].roots.clone(), &self.library.search_paths);
        // A script inside a package still sees its neighbours. A module that is run as part of
        // its package does not: in `backends/trio.py`, `import trio` means another package.
        let around = self.files[from].path.ancestors().skip(1);
        let around = around.filter(|_| self.files[from].may_be_script(name));
        let is_inside = |folder: &&Path| roots.first().is_some_and(|root| folder.starts_with(root));
        let beside: Vec<_> = around.take_while(is_inside).map(Path::to_owned).collect();
        let stubs = format!("{name}-stubs");
        let found = (roots
            .iter()
            .find_map(|root| self.module_in(root, name, from)))
        .or_else(|| self.typeshed_module(name))
        .or_else(|| {
            outside
                .iter()
                .find_map(|root| self.module_in(root, &stubs, from))
        })
        .or_else(|| {
            outside
                .iter()
                .find_map(|root| self.module_in(root, name, from))
        })
        .or_else(|| {
            beside
                .iter()
                .find_map(|folder| self.module_in(folder, name, from))
        })
        .or_else(|| {
            let mut folders = roots.iter().chain(outside).chain(&beside);
            folders.find_map(|root| self.namespace_in(root, name, from))
        });
        self.files.imported.insert((from, name), found);
        found
    }

    pub fn submodule(&mut self, parent: FileId, name: &'a str) -> Option<FileId> {
        if let Some(&known) = self.files.children.get(&(parent, name)) {
            return known;
        }
        let found = if self.files[parent].is_typeshed {
            self.typeshed_module(&format!("{}.{name}", self.files[parent].name))
        } else {
            self.files[parent]
                .folder()
                .map(Path::to_owned)
                .and_then(|folder| {
                    (self.module_in(&folder, name, parent))
                        .or_else(|| self.namespace_in(&folder, name, parent))
                })
        };
        self.files.children.insert((parent, name), found);
        found.inspect(|&file| self.run_module(file))
    }

    /// Imports the module that `from` calls `dotted`, with `level` dots before it.
    pub fn import(&mut self, from: FileId, level: u32, dotted: &'a str) -> Option<FileId> {
        let mut parts = dotted.split('.').filter(|part| !part.is_empty());
        let first = if level == 0 {
            self.top_module(parts.next()?, from)?
        } else {
            self.package_above(from, level as usize)?
        };
        self.run_module(first);
        parts.try_fold(first, |parent, part| self.submodule(parent, part))
    }

    fn package_above(&mut self, from: FileId, level: usize) -> Option<FileId> {
        let file = &self.files[from];
        if file.is_typeshed {
            let parts: Vec<_> = file.name.split('.').collect();
            let kept = (parts.len() + usize::from(file.folder().is_some())).checked_sub(level)?;
            return self.typeshed_module(&parts.get(..kept)?.join("."));
        }
        let package = file.path.ancestors().nth(level)?.to_owned();
        let (folder, name) = (package.parent()?, package.file_name()?.to_str()?);
        (self.module_in(folder, name, from)).or_else(|| self.namespace_in(folder, name, from))
    }

    /// Does nothing the second time, so a cycle of imports sees a module half run, as in Python.
    pub fn run_module(&mut self, file: FileId) {
        let entry = &self.files[file];
        let (Some(module), None, None) = (entry.module, entry.activation, &entry.table) else {
            return;
        };
        if self.budget.depth() > MAX_IMPORT_DEPTH {
            return self.note_limit(Limit::Depth);
        }
        let activation = self.activate(file, None, None);
        self.capture(activation);
        self.files.all[file].activation = Some(activation);
        self.with_fuel(BASE_FUEL + module.text().len() / 4, |machine| {
            machine.in_frame(activation, Mode::TOP_LEVEL, |machine| {
                machine.contain_panic(file, |machine| {
                    machine.paid_by(file, |machine| machine.block(module.body()));
                });
            });
        });
        self.files.all[file].is_finished = true;
    }

    /// Adds a single program to report on, which can import only the standard library.
    pub fn add_program(&mut self, module: &'a Module) -> FileId {
        let file = self.add_file("main.py".as_ref(), "main".to_owned(), Some(module));
        self.files.all[file].is_reported = true;
        file
    }
}

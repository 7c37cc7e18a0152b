//! What lies outside the project: typeshed's stubs, and the folders that hold other packages.

use std::collections::{HashMap, HashSet};
use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use ruff_python_ast::AnyNodeRef;
use walkdir::WalkDir;

use crate::syntax::{Module, ScopeId, Scopes, read_source, walk};
use crate::toolchain::python;

/// Typeshed and the search paths. Each stub is parsed once, when it is first needed, so analyses
/// should share one `Library`.
pub struct Library {
    stubs: HashMap<String, Stub>,
    pub(in crate::infer) search_paths: Vec<PathBuf>,
}

struct Stub {
    path: PathBuf,
    parsed: OnceLock<Option<Module>>,
    real: OnceLock<Option<RealModule>>,
}

/// What a module of the standard library binds in its own source.
pub(in crate::infer) struct RealModule {
    pub names: HashSet<String>,
    /// Every attribute that it uses or defines, in any class.
    pub attributes: HashSet<String>,
    /// The modules from which it imports `*`.
    pub stars: Vec<String>,
}

impl RealModule {
    /// Reads it from the Python that Pytifex embeds. `None` for a module written in C.
    fn read(name: &str) -> Option<Self> {
        let executable = Path::new(python::executable()).canonicalize().ok()?;
        let library = format!("lib/python{}", python::minor_version());
        let path = (executable.ancestors().nth(2)?.join(library)).join(name.replace('.', "/"));
        let paths = [path.with_extension("py"), path.join("__init__.py")];
        let module = Module::parse(&paths.iter().find_map(|path| read_source(path).ok())?).ok()?;
        let scopes = Scopes::of(&module);
        let bound = scopes[ScopeId::MODULE].symbols.keys();
        let stars = module.body().iter().filter_map(|statement| {
            let import = statement.as_import_from_stmt()?;
            (import.names.first()?.name.as_str() == "*")
                .then_some(import.module.as_ref()?.to_string())
        });
        let mut attributes = HashSet::new();
        walk(module.tree(), |node| {
            match node {
                AnyNodeRef::ExprAttribute(member) => attributes.insert(member.attr.to_string()),
                AnyNodeRef::StmtFunctionDef(method) => attributes.insert(method.name.to_string()),
                _ => false,
            };
            true
        });
        Some(Self {
            attributes,
            names: bound.map(|&name| name.to_owned()).collect(),
            stars: stars.collect(),
        })
    }
}

impl Library {
    pub fn open(typeshed: &Path, search_paths: Vec<PathBuf>) -> Result<Self> {
        let root = typeshed.join("stdlib");
        let mut stubs = HashMap::new();
        for entry in WalkDir::new(&root).into_iter().flatten() {
            let path = entry.into_path();
            if path.extension().is_some_and(|ending| ending == "pyi") {
                let (parsed, real) = (OnceLock::new(), OnceLock::new());
                stubs.insert(module_name(&path, &root), Stub { path, parsed, real });
            }
        }
        let library = Self {
            stubs,
            search_paths,
        };
        ensure!(
            library.stub("builtins").is_some(),
            "{} is not a typeshed folder: it has no readable stdlib/builtins.pyi",
            typeshed.display()
        );
        Ok(library)
    }

    pub(in crate::infer) fn has_stub(&self, name: &str) -> bool {
        self.stubs.contains_key(name)
    }

    pub(in crate::infer) fn real_module(&self, name: &str) -> Option<&RealModule> {
        let real = &self.stubs.get(name)?.real;
        real.get_or_init(|| RealModule::read(name)).as_ref()
    }

    pub(in crate::infer) fn stub(&self, name: &str) -> Option<(&Path, &Module)> {
        let stub = self.stubs.get(name)?;
        let parse = || Module::parse(&read_source(&stub.path).ok()?).ok();
        Some((&stub.path, stub.parsed.get_or_init(parse).as_ref()?))
    }
}

/// The folders of `PYTHONPATH`, then those of the active virtual or conda environment.
pub fn environment_paths() -> Vec<PathBuf> {
    let listed = env::var_os("PYTHONPATH").unwrap_or_default();
    let mut paths: Vec<_> = env::split_paths(&listed).collect();
    if let Some(prefix) = env::var_os("VIRTUAL_ENV").or_else(|| env::var_os("CONDA_PREFIX")) {
        let versions = fs::read_dir(Path::new(&prefix).join("lib"));
        let versions = versions.into_iter().flatten().flatten();
        paths.extend(versions.map(|version| version.path().join("site-packages")));
    }
    paths.retain(|path| path.is_dir());
    paths
}

/// `a.b` for `root/a/b.py` and `root/a/b/__init__.py`.
pub fn module_name(path: &Path, root: &Path) -> String {
    let relative = path.strip_prefix(root).unwrap_or(path).with_extension("");
    let parts = relative.iter().map(|part| part.to_string_lossy());
    let parts: Vec<_> = parts.filter(|part| part != "__init__").collect();
    parts.join(".")
}

//! What a module imports, and which files a module's name stands for.

use ruff_python_ast::{self as ast, AnyNodeRef, PythonVersion};
use ruff_python_stdlib::sys::is_known_standard_library;
use ruff_text_size::Ranged;

use super::view::bound_by;
use super::{Module, walk};

/// One name of an `import` or `from` statement, at any depth.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    /// The number of leading dots.
    pub level: u32,
    /// The module as written, without those dots. Empty in `from . import a`.
    pub written: String,
    /// `b` in `from a import b`, which may be a submodule.
    pub member: Option<String>,
    pub bound: String,
    pub line: u32,
}

impl Import {
    pub fn all_in(module: &Module) -> Vec<Self> {
        let mut imports = Vec::new();
        walk(module.tree(), |node| {
            let line = || module.line_at(node.start());
            match node {
                AnyNodeRef::StmtImport(statement) => {
                    imports.extend(statement.names.iter().map(|alias| Self {
                        level: 0,
                        written: alias.name.to_string(),
                        member: None,
                        bound: bound_by(alias).to_owned(),
                        line: line(),
                    }));
                }
                AnyNodeRef::StmtImportFrom(statement) => {
                    imports.extend(statement.names.iter().map(|alias| Self {
                        level: statement.level,
                        written: statement.module.as_deref().unwrap_or_default().to_owned(),
                        member: Some(alias.name.to_string()),
                        bound: bound_by(alias).to_owned(),
                        line: line(),
                    }));
                }
                _ => {}
            }
            !node.is_expression()
        });
        imports
    }

    /// The first part of an absolute import: `a` in `import a.b`.
    pub fn top_level(&self) -> Option<&str> {
        self.written.split('.').next().filter(|_| self.level == 0)
    }

    /// The module's full name, for an import in the file `path`. `None` if it has too many dots.
    pub fn module(&self, path: &str) -> Option<String> {
        absolute(self.level, &self.written, path)
    }
}

/// The full name of the module that a `from` statement in the file `path` names.
pub fn imported_module(statement: &ast::StmtImportFrom, path: &str) -> Option<String> {
    let written = statement.module.as_deref().unwrap_or_default();
    absolute(statement.level, written, path)
}

fn absolute(level: u32, written: &str, path: &str) -> Option<String> {
    if level == 0 {
        return Some(written.to_owned());
    }
    let mut parts: Vec<&str> = path.split('/').collect();
    let package = parts.len().checked_sub(level as usize);
    parts.truncate(package.filter(|&length| length > 0)?);
    parts.extend((!written.is_empty()).then_some(written));
    Some(parts.join("."))
}

/// `a.b` for `a/b.py`, `a/b.pyi` and `a/b/__init__.py`.
pub fn module_name(path: &str) -> String {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    (stem.strip_suffix("/__init__").unwrap_or(stem)).replace('/', ".")
}

/// The files that may hold a module, in the order in which checkers look for them.
pub fn module_files(name: &str) -> [String; 4] {
    let stem = name.replace('.', "/");
    ["/__init__.pyi", "/__init__.py", ".pyi", ".py"].map(|ending| format!("{stem}{ending}"))
}

pub fn is_stub(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, end)| end == "pyi")
}

/// Whether every checker has stubs of its own for this module, in some version of Python.
pub fn is_library_module(name: &str) -> bool {
    let top = name.split('.').next().unwrap_or(name);
    ["typing_extensions", "_typeshed", "__future__", "__main__"].contains(&top)
        || PythonVersion::iter().any(|version| is_known_standard_library(version.minor, top))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relative_imports_start_from_the_files_folder() {
        let text =
            "import x.y\nfrom . import a\nfrom ..b import c\ndef f():\n  from ... import d\n";
        let imports = Import::all_in(&Module::parse(text).unwrap());
        for path in ["p/q/m.py", "p/q/__init__.py"] {
            let modules: Vec<_> = imports.iter().map(|it| it.module(path)).collect();
            let expected = [Some("x.y"), Some("p.q"), Some("p.b"), None];
            assert_eq!(modules, expected.map(|it| it.map(str::to_owned)));
        }
    }

    #[test]
    fn each_file_of_a_module_gives_its_name_back() {
        for path in module_files("a.b") {
            assert_eq!(module_name(&path), "a.b");
        }
    }
}

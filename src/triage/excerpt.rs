//! The part of a project, or of a program, that is left while a difference in it is being reduced.

use std::collections::BTreeSet;

use regex::Regex;
use ruff_python_ast::AnyNodeRef;
use ruff_text_size::Ranged;
use serde::{Deserialize, Serialize};

use super::Draft;
use crate::model::environment::Environment;
use crate::model::evaluation::ProgramResult;
use crate::model::program::{Program, Provenance};
use crate::model::project::Project;
use crate::model::support::Support;
use crate::syntax::edit::{Edit, replace};
use crate::syntax::imports::{Import, imported_module, is_stub, module_files, module_name};
use crate::syntax::view::View;
use crate::syntax::{Module, walk};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// The file that holds the site.
    pub draft: Draft,
    /// That file's path from the import root. `None` if it is a program's main file.
    pub path: Option<String>,
    /// The other files.
    pub support: Support,
    pub environment: Environment,
}

impl Excerpt {
    pub fn of_project(project: &Project, path: &str, line: Option<u32>) -> Self {
        let text = project.files.get(path).unwrap_or_default().to_owned();
        let mut support = project.files.clone();
        support.retain(|other| other != path);
        Self {
            draft: Draft { text, line },
            path: Some(path.to_owned()),
            support,
            environment: project.environment.clone(),
        }
    }

    pub fn of_program(result: &ProgramResult, line: Option<u32>) -> Self {
        let text = result.text.clone();
        Self {
            draft: Draft { text, line },
            path: None,
            support: result.support.clone(),
            environment: result.environment.clone(),
        }
    }

    pub fn is_one_file(&self) -> bool {
        self.path.is_none() && self.support.is_empty()
    }

    /// If the site lies in a module, the program only imports that.
    pub fn program(&self, provenance: Provenance) -> Program {
        let text = match &self.path {
            Some(path) => format!("import {}\n", module_name(path)),
            None => self.draft.text.clone(),
        };
        Program::new(text, provenance).within(self.modules(), self.environment.clone())
    }

    /// Every file that can be imported.
    pub fn modules(&self) -> Support {
        let mut files = self.support.clone();
        if let Some(path) = &self.path {
            files.insert(path, &self.draft.text);
        }
        files
    }

    /// With another text for the supporting `file`, or else for the one that holds the site.
    pub fn edited(&self, file: Option<&str>, draft: &Draft) -> Self {
        let mut edited = self.clone();
        match file {
            Some(file) => edited.support.replace(file, &draft.text),
            None => edited.draft = draft.clone(),
        }
        edited
    }

    /// The supporting files that the site's file imports, directly or not, the nearest first.
    pub fn imported_files(&self) -> Vec<String> {
        let own = self.path.clone().unwrap_or_default();
        let mut files = vec![own];
        let mut seen: BTreeSet<String> = files.iter().cloned().collect();
        let mut next = 0;
        while let Some(path) = files.get(next).cloned() {
            let text = self.support.get(&path).unwrap_or(&self.draft.text);
            for module in modules_loaded_by(&path, text) {
                let present = module_files(&module).into_iter();
                let present = present.filter(|it| self.support.get(it).is_some());
                files.extend(present.filter(|it| seen.insert(it.clone())));
            }
            next += 1;
        }
        files.split_off(1)
    }

    pub fn without_unused_files(&self) -> Self {
        let used: BTreeSet<String> = self.imported_files().into_iter().collect();
        let mut smaller = self.clone();
        smaller.support.retain(|path| used.contains(path));
        smaller
    }

    /// The site's module as a main file, with its relative imports spelled out. `None` for a stub.
    pub fn as_main_file(&self) -> Option<Self> {
        let path = self.path.as_ref().filter(|path| !is_stub(path))?;
        let module = Module::parse(&self.draft.text).ok()?;
        let mut edit = Edit::default();
        walk(module.tree(), |node| {
            if let AnyNodeRef::StmtImportFrom(it) = node
                && let Some(source) = imported_module(it, path).filter(|_| it.level > 0)
            {
                let names: Vec<&str> = it.names.iter().map(|it| module.source(it)).collect();
                let absolute = format!("from {source} import {}", names.join(", "));
                edit = std::mem::take(&mut edit).and(replace(it.range(), absolute));
            }
            !node.is_expression()
        });
        let edited = edit.apply(module.text())?;
        let site = View::new(&module, self.draft.line).site;
        let draft = Draft {
            line: site.map(|site| edited.new_line(site.start())),
            text: edited.into_text(),
        };
        let moved = Self {
            draft,
            path: None,
            ..self.clone()
        };
        Some(moved.without_unused_files())
    }

    /// With `_number` after the name of each top-level module, wherever that word occurs. Excerpts
    /// with different numbers can share a folder, and so one run of a checker.
    pub fn numbered(&self, number: usize) -> Option<Self> {
        let files = self.modules();
        let names: BTreeSet<&str> = files.top_level_modules().collect();
        let names: Vec<String> = names.into_iter().map(regex::escape).collect();
        let word = Regex::new(&format!(r"\b(?:{})\b", names.join("|"))).ok()?;
        let new = format!("${{0}}_{number}");
        let mut numbered = Self {
            path: Some(word.replace_all(self.path.as_ref()?, &new).into_owned()),
            support: Support::default(),
            ..self.clone()
        };
        numbered.draft.text = word.replace_all(&self.draft.text, &new).into_owned();
        for (path, text) in self.support.files() {
            (numbered.support).insert(&word.replace_all(path, &new), &word.replace_all(text, &new));
        }
        Some(numbered)
    }
}

/// The modules that loading a file may load: what it imports, and the packages around those and
/// around itself.
fn modules_loaded_by(path: &str, text: &str) -> Vec<String> {
    let imports = Module::parse(text).map(|module| Import::all_in(&module));
    let named = imports
        .unwrap_or_default()
        .into_iter()
        .filter_map(|import| {
            let module = import.module(path)?;
            Some(
                import
                    .member
                    .map_or(module.clone(), |it| format!("{module}.{it}")),
            )
        });
    let with_packages = |name: String| {
        let ends = name.match_indices('.').map(|(end, _)| end);
        let ends: Vec<usize> = ends.chain([name.len()]).collect();
        ends.into_iter()
            .rev()
            .map(move |end| name[..end].to_owned())
    };
    named
        .chain([module_name(path)])
        .flat_map(with_packages)
        .collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    fn shop() -> Excerpt {
        let files = json!({
            "shop/__init__.py": "",
            "shop/cart.py": "from . import (\n    money,\n)\nmoney.total()\n",
            "shop/money.py": "import rates\n",
            "shop/unused.py": "",
            "rates.pyi": "",
        });
        let project = Project {
            files: from_value(files).unwrap(),
            ..Project::default()
        };
        Excerpt::of_project(&project, "shop/cart.py", Some(4))
    }

    #[test]
    fn only_what_the_site_imports_is_kept() {
        assert_eq!(
            shop().imported_files(),
            ["shop/money.py", "shop/__init__.py", "rates.pyi"]
        );
    }

    #[test]
    fn a_module_becomes_a_main_file_that_imports_the_same() {
        let main = shop().as_main_file().unwrap();
        assert_eq!(main.draft.text, "from shop import money\nmoney.total()\n");
        assert_eq!((main.draft.line, main.support.len()), (Some(2), 3));
    }

    #[test]
    fn a_numbered_copy_imports_only_its_own_files() {
        let copy = shop().numbered(7).unwrap();
        assert_eq!(
            copy.imported_files(),
            ["shop_7/money.py", "shop_7/__init__.py", "rates_7.pyi"]
        );
    }
}

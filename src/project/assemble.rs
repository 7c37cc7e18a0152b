//! Gathers the files to check, and the modules that they import, under one import root.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::layout::{Layout, has_module, is_package};
use super::source::{SourceFile, read_beneath};
use crate::model::environment::{Environment, PythonVersion};
use crate::model::evaluation::Skipped;
use crate::model::project::{PLACEHOLDER, Project};
use crate::syntax::imports::{Import, is_library_module, is_stub, module_name};

/// Pyrefly passes over a folder of this name in silence, even if it is given the files in it.
const PASSED_OVER: &str = "venv";

/// A file of a project, with its place in it.
pub struct Member {
    file: SourceFile,
    root: PathBuf,
    search_path: Vec<PathBuf>,
}

/// Files that can lie under one root, because no two of their roots have a top-level name in common.
#[derive(Default)]
struct Tree {
    /// The root that each top-level module or package comes from.
    owners: BTreeMap<String, PathBuf>,
    checked: Vec<Member>,
}

impl Member {
    pub fn new(file: SourceFile, layout: &Layout) -> Self {
        Self {
            root: layout.root_of(&file.absolute).to_owned(),
            search_path: layout.search_path(&file.absolute),
            file,
        }
    }

    /// From the import root. The stubs in `name-stubs` are those of the package `name`.
    fn path(&self) -> String {
        let inside = self.file.absolute.strip_prefix(&self.root);
        let path = inside.unwrap_or(&self.file.absolute).to_string_lossy();
        match path.rsplit_once('/') {
            Some((folders, name)) => {
                let folders = format!("{folders}/").replacen("-stubs/", "/", 1);
                format!("{}{name}", folders.replace(['-', ' ', '.'], "_"))
            }
            None => path.into_owned(),
        }
    }

    fn top_level(&self) -> String {
        let name = module_name(&self.path());
        name.split('.').next().unwrap_or_default().to_owned()
    }

    /// The file or folder directly beneath the root that holds it.
    fn top_entry(&self) -> &Path {
        let mut around = self.file.absolute.ancestors();
        (around.find(|it| it.parent() == Some(&self.root))).unwrap_or(&self.file.absolute)
    }

    /// Why the checkers cannot be asked about it, even though it can be read.
    fn obstacle(&self) -> Option<String> {
        let (path, top) = (self.path(), self.top_level());
        if is_library_module(&top) && top != "__main__" {
            return Some(format!(
                "would hide the library module `{top}` from the project's other files"
            ));
        }
        let is_odd = path.starts_with(['-', '@', '.'])
            || path.contains(['*', '?', '[', ':'])
            || path.split('/').any(|part| part == PASSED_OVER);
        is_odd.then(|| "has a path that some checkers pass over or misread; rename it".to_owned())
    }
}

/// Nearly always one project. Two folders of scripts that each have a `utils.py` give two.
pub fn assemble(
    name: &str,
    members: Vec<Member>,
    environment: &Environment,
    version: PythonVersion,
    skipped: &mut Vec<Skipped>,
) -> Result<Vec<Project>> {
    let mut by_root: BTreeMap<PathBuf, Vec<Member>> = BTreeMap::new();
    for member in members {
        by_root.entry(member.root.clone()).or_default().push(member);
    }
    let mut trees: Vec<Tree> = Vec::new();
    for (root, members) in by_root {
        let names: BTreeSet<String> = members.iter().map(Member::top_level).collect();
        let has_room = |tree: &Tree| names.iter().all(|it| !tree.owners.contains_key(it));
        let place = trees.iter().position(has_room).unwrap_or(trees.len());
        trees.resize_with(trees.len().max(place + 1), Tree::default);
        (trees[place].owners).extend(names.into_iter().map(|name| (name, root.clone())));
        trees[place].checked.extend(members);
    }
    let mut projects = Vec::new();
    for mut tree in trees {
        let imported = tree.imported(version)?;
        let mut project = Project {
            name: name.to_owned(),
            environment: environment.clone(),
            ..Project::default()
        };
        fill(&mut project, &tree.checked, &imported, skipped)?;
        projects.extend((!project.checked.is_empty()).then_some(project));
    }
    Ok(projects)
}

impl Tree {
    /// The rest of the checked files' packages, and all that any of these import from the project.
    fn imported(&mut self, version: PythonVersion) -> Result<Vec<Member>> {
        let mut known: BTreeSet<PathBuf> = BTreeSet::new();
        known.extend(self.checked.iter().map(|it| it.file.absolute.clone()));
        let mut opened: BTreeSet<PathBuf> = BTreeSet::new();
        let mut imported: Vec<Member> = Vec::new();
        let mut next = 0;
        while let Some(member) = self.checked.iter().chain(&imported).nth(next) {
            next += 1;
            let mut wanted: Vec<(PathBuf, PathBuf)> = Vec::new();
            let has_relative = member.file.imports.iter().any(|it| it.level > 0);
            if has_relative || is_package(member.top_entry()) {
                wanted.push((member.root.clone(), member.top_entry().to_owned()));
            }
            let names = member.file.imports.iter().filter_map(Import::top_level);
            for name in names.filter(|name| !is_library_module(name)) {
                let roots = || member.search_path.iter();
                let regular = roots().find(|root| has_module(root, name));
                let namespace = || roots().find(|root| root.join(name).is_dir());
                let Some(root) = self
                    .owners
                    .get(name)
                    .or(regular)
                    .or_else(namespace)
                    .cloned()
                else {
                    continue;
                };
                let entries = ["", ".py", ".pyi"].map(|end| root.join(format!("{name}{end}")));
                wanted.extend(entries.map(|entry| (root.clone(), entry)));
                self.owners.insert(name.to_owned(), root);
            }
            let search_path = member.search_path.clone();
            for (root, entry) in wanted {
                if known.contains(&entry) || !opened.insert(entry.clone()) || !entry.exists() {
                    continue;
                }
                let is_new = |path: &Path| !known.contains(path);
                for file in read_beneath(&entry, &entry, version, &is_new, &mut Vec::new())? {
                    known.insert(file.absolute.clone());
                    let (root, search_path) = (root.clone(), search_path.clone());
                    imported.push(Member {
                        file,
                        root,
                        search_path,
                    });
                }
            }
        }
        Ok(imported)
    }
}

fn fill(
    project: &mut Project,
    checked: &[Member],
    imported: &[Member],
    skipped: &mut Vec<Skipped>,
) -> Result<()> {
    let mut files: BTreeMap<String, String> = BTreeMap::new();
    let mut skip = |member: &Member, reason: String| {
        let path = member.file.shown.clone();
        skipped.push(Skipped { path, reason });
    };
    let checked_paths: BTreeSet<String> = checked.iter().map(Member::path).collect();
    let marked = checked.iter().map(|it| (it, true));
    for (member, is_checked) in marked.chain(imported.iter().map(|it| (it, false))) {
        let path = member.path();
        let is_module = path.strip_suffix(".py").is_some() || is_stub(&path);
        // Checkers read a stub in place of its module, and mypy refuses to be given both.
        let twin = path
            .strip_suffix('i')
            .map_or(format!("{path}i"), str::to_owned);
        if checked_paths.contains(&twin) && !(is_checked && is_stub(&path)) {
            if is_checked {
                skip(
                    member,
                    "has a stub beside it, which is checked in its place".to_owned(),
                );
            }
            continue;
        }
        match (member.obstacle(), &member.file.text) {
            (_, Err(reason)) if !is_module && is_checked => skip(member, reason.clone()),
            (Some(reason), _) if is_checked => skip(member, reason),
            (Some(_), _) => {}
            _ if !is_module => {}
            (None, Ok(text)) => {
                (project.checked)
                    .extend(is_checked.then(|| (path.clone(), member.file.shown.clone())));
                files.insert(path, text.clone());
            }
            (None, Err(reason)) => {
                skip(member, reason.clone());
                project.unreadable.insert(path.clone());
                files.insert(path, PLACEHOLDER.to_owned());
            }
        }
    }
    for path in compiled_modules(checked.iter().chain(imported)) {
        if !files.contains_key(&path) && !files.contains_key(&format!("{path}i")) {
            project.unreadable.insert(path.clone());
            files.insert(path, PLACEHOLDER.to_owned());
        }
    }
    project.files = files.try_into()?;
    Ok(())
}

/// The path that each compiled extension in a package would have as a `.py` file. Checkers get no
/// copy of one, and must not be blamed for failing to find it.
fn compiled_modules<'a>(members: impl Iterator<Item = &'a Member>) -> Vec<String> {
    let mut folders: BTreeMap<&Path, String> = BTreeMap::new();
    for member in members.filter(|it| it.obstacle().is_none()) {
        if let Some((inside, _)) = member.path().rsplit_once('/') {
            folders.insert(member.file.folder(), inside.to_owned());
        }
    }
    let mut paths = Vec::new();
    for (folder, inside) in folders {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let is_compiled = entry.path().extension().is_some_and(|it| it == "so");
            let name = entry.file_name().to_string_lossy().into_owned();
            let stem = name
                .split('.')
                .next()
                .filter(|it| is_compiled && !it.is_empty());
            paths.extend(stem.map(|stem| format!("{inside}/{stem}.py")));
        }
    }
    paths
}

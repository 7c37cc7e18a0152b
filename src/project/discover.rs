//! Sorts what a user names into projects, and programs that stand alone.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::assemble::{Member, assemble};
use super::layout::{Layout, has_manifest, holds_package, is_package};
use super::source::{SourceFile, read_beneath};
use crate::model::environment::{Environment, PythonVersion};
use crate::model::evaluation::Skipped;
use crate::model::project::Project;
use crate::store::runs::Run;
use crate::syntax::imports::is_library_module;

#[derive(Default)]
pub struct Discovered {
    pub projects: Vec<Project>,
    /// Files, folders and runs in which each file is a program of its own.
    pub programs: Vec<PathBuf>,
    pub skipped: Vec<Skipped>,
}

/// `version` is the one that the checkers will target in `environment`. What Pytifex has
/// written to `workspace` is no part of a project around it.
pub fn discover(
    paths: &[PathBuf],
    workspace: &Path,
    environment: &Environment,
    version: PythonVersion,
) -> Result<Discovered> {
    let mut found = Discovered::default();
    let mut by_home: BTreeMap<PathBuf, (Vec<String>, Vec<Member>)> = BTreeMap::new();
    let mut seen = BTreeSet::new();
    for path in paths {
        if Run::at(path).is_some() {
            found.programs.push(path.clone());
            continue;
        }
        let absolute = resolved(path).with_context(|| format!("cannot open {}", path.display()))?;
        let mut skipped = Vec::new();
        let inner = (workspace.canonicalize().ok()).filter(|it| !absolute.starts_with(it));
        let is_own = |file: &Path| inner.as_ref().is_none_or(|it| !file.starts_with(it));
        let files = read_beneath(&absolute, path, version, &is_own, &mut skipped)?;
        let folder = Some(absolute.as_path()).filter(|it| it.is_dir());
        let layout = Layout::of(folder.or(absolute.parent()).unwrap_or(&absolute), &files);
        let members = project_files(&files, folder, &layout, environment);
        if members.is_empty() {
            found.programs.push(path.clone());
            continue;
        }
        found.skipped.extend(skipped);
        let (names, group) = by_home.entry(layout.home.clone()).or_default();
        names.push(path.display().to_string());
        for (index, file) in files.into_iter().enumerate() {
            if !members.contains(&index) {
                found.programs.push(file.shown.into());
            } else if seen.insert(file.absolute.clone()) {
                group.push(Member::new(file, &layout));
            }
        }
    }
    for (home, (names, members)) in by_home {
        let name = match &names[..] {
            [only] => only.clone(),
            _ => home.display().to_string(),
        };
        let projects = assemble(&name, members, environment, version, &mut found.skipped)?;
        found.projects.extend(projects);
    }
    Ok(found)
}

/// An absolute path without `..`. A link to a file keeps its own name, by which it is imported.
fn resolved(path: &Path) -> std::io::Result<PathBuf> {
    path.symlink_metadata()?;
    let absolute = std::path::absolute(path)?;
    match (absolute.parent(), absolute.file_name()) {
        (Some(folder), Some(name)) if !path.is_dir() => Ok(folder.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}

/// The indices of the files that cannot be checked alone, or are plainly part of a project.
/// `folder` is the one that the user named.
fn project_files(
    files: &[SourceFile],
    folder: Option<&Path>,
    layout: &Layout,
    environment: &Environment,
) -> BTreeSet<usize> {
    let folders: BTreeSet<&Path> = files.iter().map(SourceFile::folder).collect();
    let is_projects = |inner: &&Path| {
        let named = |it: &&Path| folder.is_some_and(|named| it.starts_with(named));
        let mut around = inner.ancestors().take_while(named);
        is_package(inner)
            || named(inner) && holds_package(inner)
            || around.any(|it| has_manifest(it) || is_package(it))
    };
    let project_folders: BTreeSet<&Path> = folders.into_iter().filter(is_projects).collect();
    let mut imported: BTreeSet<PathBuf> = BTreeSet::new();
    let mut members = BTreeSet::new();
    for (index, file) in files.iter().enumerate() {
        let mut needs_more = false;
        for import in &file.imports {
            if layout.provides(file, import) {
                let first = import.written.split('.').next().filter(|it| !it.is_empty());
                let name = first.or(import.member.as_deref()).unwrap_or_default();
                imported.insert(file.folder().join(name));
                needs_more = true;
            }
            let is_installed = import.top_level().is_some_and(|it| !is_library_module(it));
            needs_more |= is_installed && environment.interpreter.is_some();
        }
        if needs_more
            || file.is_stub()
            || layout.is_installed()
            || project_folders.contains(file.folder())
        {
            members.insert(index);
        }
    }
    let stubs = files.iter().filter(|it| it.is_stub());
    imported.extend(stubs.map(|it| it.absolute.with_extension("")));
    let is_imported = |index: &usize| {
        let stem = files[*index].absolute.with_extension("");
        stem.ancestors().any(|it| imported.contains(it))
    };
    members.extend((0..files.len()).filter(is_imported));
    members
}

//! Reads the Python files beneath a path, with what each imports.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::layout::{has_manifest, is_package};
use crate::model::environment::PythonVersion;
use crate::model::evaluation::Skipped;
use crate::process::check_stop;
use crate::store::inputs::is_hidden_or_third_party;
use crate::syntax::imports::Import;
use crate::syntax::{Module, is_notebook, read_source};

/// Where build tools put copies of a project's modules.
const BUILD_FOLDERS: [&str; 2] = ["build", "dist"];

pub struct SourceFile {
    pub absolute: PathBuf,
    /// The path as the user would write it.
    pub shown: String,
    /// The error reads on from "it".
    pub text: Result<String, String>,
    pub imports: Vec<Import>,
}

impl SourceFile {
    pub fn read(absolute: PathBuf, shown: String, version: PythonVersion) -> Self {
        let mut imports = Vec::new();
        let text = read_source(&absolute).and_then(|text| {
            let module = Module::parse(&text)?;
            imports = Import::all_in(&module);
            module.ensure_syntax_of(version)?;
            ensure!(
                has_extension(&absolute, &["py", "pyi"]),
                "is part of a project, so its name must end in `.py` or `.pyi`"
            );
            Ok(text)
        });
        Self {
            absolute,
            shown,
            text: text.map_err(|error| format!("{error:#}")),
            imports,
        }
    }

    pub fn folder(&self) -> &Path {
        self.absolute.parent().unwrap_or(&self.absolute)
    }

    pub fn is_stub(&self) -> bool {
        has_extension(&self.absolute, &["pyi"])
    }
}

/// The wanted files beneath `absolute`, or that file itself. `shown` is the user's name for that path.
pub fn read_beneath(
    absolute: &Path,
    shown: &Path,
    version: PythonVersion,
    is_wanted: &dyn Fn(&Path) -> bool,
    skipped: &mut Vec<Skipped>,
) -> Result<Vec<SourceFile>> {
    let show = |path: &Path| match path.strip_prefix(absolute) {
        Ok(rest) if rest != Path::new("") => shown.join(rest).display().to_string(),
        _ => shown.display().to_string(),
    };
    if !absolute.is_dir() {
        let only = SourceFile::read(absolute.to_owned(), show(absolute), version);
        return Ok(vec![only]);
    }
    let mut files = Vec::new();
    let entries = WalkDir::new(absolute).sort_by_file_name().into_iter();
    let is_own = |it: &DirEntry| !is_hidden_or_third_party(it) && !is_build_folder(it.path());
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || is_own(entry)) {
        check_stop()?;
        let (path, reason) = match &entry {
            Err(error) => (error.path(), format!("cannot be read: {error}")),
            Ok(entry) if entry.path_is_symlink() && entry.path().is_dir() => {
                (Some(entry.path()), unfollowed(entry.path()).to_owned())
            }
            Ok(entry) => {
                let path = entry.path();
                let is_source = has_extension(path, &["py", "pyi"]) || is_notebook(path);
                if is_source && is_wanted(path) && (path.is_file() || !path.exists()) {
                    files.push(SourceFile::read(path.to_owned(), show(path), version));
                }
                continue;
            }
        };
        let path = show(path.unwrap_or(absolute));
        skipped.push(Skipped { path, reason });
    }
    Ok(files)
}

fn unfollowed(link: &Path) -> &'static str {
    if link.canonicalize().is_ok_and(|end| link.starts_with(end)) {
        "is a symbolic link to a folder above it, which makes a loop"
    } else {
        "is a symbolic link to a folder; name that folder itself to have it checked"
    }
}

fn is_build_folder(path: &Path) -> bool {
    BUILD_FOLDERS.iter().any(|name| path.ends_with(name))
        && path.parent().is_some_and(has_manifest)
        && !is_package(path)
}

fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    (path.extension()).is_some_and(|ending| wanted.iter().any(|it| ending == *it))
}

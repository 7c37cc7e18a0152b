//! A checker's cache with the common standard modules already in it, which saves mypy seconds a run.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::process::scratch_folder;
use crate::toolchain::Toolchain;

/// The program that is checked to fill a cache.
pub const COMMON_IMPORTS: &str = "import abc, asyncio, collections.abc, contextlib, dataclasses, \
    enum, functools, itertools, operator, types, typing, typing_extensions\n";

/// Every run works on a copy, so the original neither grows nor goes stale.
pub enum WarmCache {
    /// Kept among the installed releases.
    Stored(PathBuf),
    /// For a local build, which may change without changing its version.
    Temporary(TempDir),
}

impl WarmCache {
    /// Without a `key`, the cache lasts only as long as this value.
    pub fn fill(
        toolchain: &Toolchain,
        key: Option<&str>,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Self> {
        if let Some(key) = key {
            return toolchain.prepared(key, fill).map(Self::Stored);
        }
        let folder = scratch_folder()?;
        fill(folder.path())?;
        Ok(Self::Temporary(folder))
    }

    pub fn copy_to(&self, destination: &Path) -> Result<()> {
        let source = match self {
            Self::Stored(folder) => folder,
            Self::Temporary(folder) => folder.path(),
        };
        copy_folder(source, destination).context("cannot copy a checker's cache; check TMPDIR")
    }
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), &copy)?;
            // mypy 1 distrusts a cached module whose file has another time than it recorded.
            fs::File::open(copy)?.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}

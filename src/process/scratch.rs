//! Temporary folders.

use std::env;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

/// Some checkers skip files beneath certain folders even when they are named one by one.
pub fn scratch_folder() -> Result<TempDir> {
    let usual = env::temp_dir();
    let usual = usual.canonicalize().unwrap_or(usual);
    let is_skipped = usual.iter().map(|part| part.to_string_lossy()).any(|part| {
        part.starts_with('.') || ["__pycache__", "node_modules", "venv"].contains(&&*part)
    });
    let parent = if is_skipped {
        Path::new("/tmp")
    } else {
        &usual
    };
    let folder = tempfile::Builder::new()
        .prefix("pytifex-")
        .tempdir_in(parent);
    folder.context("cannot make a temporary folder; check TMPDIR")
}

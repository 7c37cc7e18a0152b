//! The folder that holds seeds, runs and findings.

use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail};

use super::files::write_atomically;

/// Tests that the workspace can be written, without creating it, and returns its absolute path.
pub fn ensure_writable(workspace: &Path) -> Result<PathBuf> {
    let path = path::absolute(workspace)?;
    let nearest = path.ancestors().find(|folder| folder.exists());
    if let Err(error) = tempfile::tempfile_in(nearest.unwrap_or(&path)) {
        let (path, cause) = (path.display(), error.kind());
        bail!(
            "cannot write {path} ({cause}); pass --workspace with a folder that you can write to"
        );
    }
    Ok(path)
}

/// For a folder that holds other people's code, in case the workspace lies in a repository.
pub fn keep_out_of_git(folder: &Path) -> Result<()> {
    write_atomically(&folder.join(".gitignore"), b"*\n")
}

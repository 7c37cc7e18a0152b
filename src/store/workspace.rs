//! The folder that holds seeds, runs and findings.

use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail};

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

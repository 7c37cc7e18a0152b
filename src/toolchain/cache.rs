//! Cache folders that are filled only once, even when runs overlap or one is killed halfway.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Toolchain, notice, unwritable};
use crate::model::program::short_hash;
use crate::process::check_stop;

/// A link to the folder that was filled. It is made last and in one step, so a folder that is only
/// half filled is never used.
const READY: &str = "ready";
const LOCK: &str = "lock";

impl Toolchain {
    /// The folder that `fill` made for `key`, in this run or an earlier one.
    pub fn prepared(&self, key: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let home = self.home_of(key);
        if let Some(folder) = finished(&home) {
            return Ok(folder);
        }
        fs::create_dir_all(&home).with_context(|| unwritable(&home))?;
        let _lock = lock(&home, key)?;
        if let Some(folder) = finished(&home) {
            return Ok(folder);
        }
        remove_leftovers(&home);
        // A new name each time: the installer of a killed run may still be writing to the old one.
        let attempt = tempfile::Builder::new().prefix("v").tempdir_in(&home);
        let attempt = attempt.with_context(|| unwritable(&home))?;
        fill(attempt.path())?;
        let folder = attempt.keep();
        std::os::unix::fs::symlink(&folder, home.join(READY)).with_context(|| unwritable(&home))?;
        Ok(folder)
    }

    pub(super) fn home_of(&self, key: &str) -> PathBuf {
        let words = key.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let label = words.join("-");
        let hash = short_hash(key);
        self.root.join(format!("{label:.40}-{hash:.8}"))
    }
}

/// Environments hold absolute paths, so a cache that was moved or copied is filled anew.
fn finished(home: &Path) -> Option<PathBuf> {
    let folder = fs::read_link(home.join(READY)).ok()?;
    (folder.is_dir() && folder.parent() == Some(home)).then_some(folder)
}

/// The system lets go of the lock when its holder dies.
fn lock(home: &Path, key: &str) -> Result<File> {
    let file = File::create(home.join(LOCK)).with_context(|| unwritable(home))?;
    let is_ours = || match file.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error).with_context(|| unwritable(home)),
    };
    if !is_ours()? {
        let name = key.split_once(" --").map_or(key, |(name, _flags)| name);
        notice::during(&format!("Waiting for another run to set up {name}"), || {
            while !is_ours()? {
                check_stop()?;
                thread::sleep(Duration::from_millis(50));
            }
            Ok(())
        })?;
    }
    Ok(file)
}

/// Removes what killed installs left. A failure here is harmless, and is ignored.
fn remove_leftovers(home: &Path) {
    for entry in fs::read_dir(home).into_iter().flatten().flatten() {
        if entry.file_name() != LOCK {
            let _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
        }
    }
}

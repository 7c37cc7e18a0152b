//! Temporary folders. They all lie in one folder for the whole run, which does not outlast it.
//!
//! A normal exit removes the run's folder, and after `kill -9` a watchdog does. If that was killed
//! too, the next run finds the folder unlocked and removes it.

use std::env;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::watchdog::Watchdog;

const PREFIX: &str = "pytifex-run-";
/// Written once the folder is locked. A folder without it is being set up, or is not ours.
const MARKER: &str = "remove-when-unlocked";
const PRIVATE: u32 = 0o700;
/// It tries twice, because children that are being killed may still be writing.
const REMOVE_FOLDER: &str = r#"remove() { command -p chmod -R u+rwx "$1"; command -p rm -rf "$1"; }
remove "$1" || { command -p sleep 1; remove "$1"; }"#;

static RUN_FOLDER: Mutex<Option<RunFolder>> = Mutex::new(None);

struct RunFolder {
    path: PathBuf,
    /// The system releases this lock when Pytifex dies.
    _lock: File,
    watchdog: Option<Watchdog>,
}

/// A new empty folder that only this user can reach.
pub fn scratch_folder() -> Result<TempDir> {
    let create = || -> Result<TempDir> {
        let mut slot = run_folder();
        let run = match slot.take() {
            Some(run) => run,
            None => RunFolder::create(&temporary_root())?,
        };
        let parent = slot.insert(run).path.clone();
        drop(slot);
        // With the hyphen, no Python import can name the folder.
        Ok(tempfile::Builder::new().prefix("t-").tempdir_in(parent)?)
    };
    create().context("cannot make a temporary folder; check TMPDIR")
}

/// `TMPDIR`, unless it lies beneath a folder that some checkers skip. They skip the files there
/// even when those are named one by one.
pub fn temporary_root() -> PathBuf {
    let usual = env::temp_dir();
    let usual = usual.canonicalize().unwrap_or(usual);
    let is_skipped = usual.iter().map(|part| part.to_string_lossy()).any(|part| {
        part.starts_with('.') || ["__pycache__", "node_modules", "venv"].contains(&&*part)
    });
    if is_skipped { "/tmp".into() } else { usual }
}

/// For a normal exit.
pub fn finish() {
    if let Some(run) = run_folder().take() {
        remove(&run.path);
        if let Some(watchdog) = run.watchdog {
            watchdog.dismiss();
        }
    }
}

impl RunFolder {
    fn create(parent: &Path) -> Result<Self> {
        remove_abandoned(parent);
        let folder = tempfile::Builder::new()
            .prefix(PREFIX)
            .permissions(Permissions::from_mode(PRIVATE))
            .tempdir_in(parent)?;
        let lock = File::open(folder.path())?;
        // Where locks do not work, no marker is written, so no other run removes the folder.
        if lock.try_lock().is_ok() {
            File::create(folder.path().join(MARKER))?;
        }
        let path = folder.keep();
        Ok(Self {
            watchdog: Watchdog::start(REMOVE_FOLDER, path.as_os_str()),
            path,
            _lock: lock,
        })
    }
}

/// Removes the folders of this user's dead runs. It follows no link.
fn remove_abandoned(parent: &Path) {
    // SAFETY: the call only reports a number.
    let user = unsafe { libc::geteuid() };
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && (entry.metadata()).is_ok_and(|data| data.is_dir() && data.uid() == user)
            && path.join(MARKER).is_file()
            && let Ok(folder) = File::open(&path)
            && folder.try_lock().is_ok()
        {
            tracing::info!(folder = %path.display(), "removing what a dead run left");
            remove(&path);
        }
    }
}

/// A program under test may have taken away the permissions of the folders that it made.
fn remove(folder: &Path) {
    let mut waiting = vec![folder.to_owned()];
    while let Some(inner) = waiting.pop() {
        let _ = fs::set_permissions(&inner, Permissions::from_mode(PRIVATE));
        let entries = fs::read_dir(&inner).into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        waiting.extend(folders.map(|entry| entry.path()));
    }
    if let Err(error) = fs::remove_dir_all(folder) {
        tracing::warn!(folder = %folder.display(), %error, "cannot remove a temporary folder");
    }
}

fn run_folder() -> MutexGuard<'static, Option<RunFolder>> {
    RUN_FOLDER.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_marked_and_unlocked_folder_of_a_run_is_removed() {
        let parent = tempfile::tempdir().unwrap();
        let make = |name: &str, file: &str| {
            let path = parent.path().join(name);
            fs::create_dir(&path).unwrap();
            fs::write(path.join(file), "").unwrap();
            path
        };
        let live = RunFolder::create(parent.path()).unwrap();
        let dead = make("pytifex-run-dead", MARKER);
        let unmarked = make("pytifex-run-notes", "notes.txt");
        let other = make("other", MARKER);
        for link in [parent.path().join("pytifex-run-link"), dead.join("link")] {
            std::os::unix::fs::symlink(&other, link).unwrap();
        }

        remove_abandoned(parent.path());

        assert!(!dead.exists());
        assert!(live.path.exists() && unmarked.exists() && other.join(MARKER).exists());
        live.watchdog.unwrap().dismiss();
    }
}

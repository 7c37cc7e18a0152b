//! The one folder that a program may write to.

use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use super::platform;
use crate::process;

/// The largest file that a program may write.
pub const FILE_SIZE: u64 = 16 << 20;
const MOST_ENTRIES: usize = 1000;
const MOST_BYTES: u64 = 64 << 20;
const PRIVATE: u32 = 0o700;

/// A worker keeps one folder and empties it after each program, so that the
/// sandbox's rules are prepared once. Dropping this removes the folder.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn create() -> Result<Self> {
        let folder = process::scratch_folder()?;
        fs::set_permissions(folder.path(), Permissions::from_mode(PRIVATE))?;
        Ok(Self(folder.keep()))
    }

    /// The worker's handle on the folder: whichever process ends last removes it.
    pub fn share(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Also counts the files that `program` has deleted but still holds, which take up as much room.
    pub fn is_overfull(&self, program: libc::pid_t) -> bool {
        let held = platform::deleted_files(program, &self.0).into_values();
        let mut bytes: u64 = held.map(|size| size.unwrap_or(FILE_SIZE)).sum();
        let mut entries = WalkDir::new(&self.0).into_iter().enumerate();
        entries.any(|(count, entry)| {
            let size = entry.and_then(|entry| entry.metadata()).map(|m| m.len());
            bytes += size.unwrap_or(0);
            count > MOST_ENTRIES || bytes > MOST_BYTES
        })
    }

    /// Leaves an empty folder, whatever the depth and the permissions of its contents.
    pub fn empty(&self) -> io::Result<()> {
        if !self.0.exists() {
            return DirBuilder::new().mode(PRIVATE).create(&self.0);
        }
        let mut serial = 0_u64;
        let mut folders = remove_files(&self.0)?;
        while let Some(folder) = folders.pop() {
            // Moving inner folders to the top keeps every path short.
            for inner in remove_files(&folder)? {
                let top = loop {
                    serial += 1;
                    let top = self.0.join(serial.to_string());
                    if !top.exists() {
                        break top;
                    }
                };
                fs::rename(inner, &top)?;
                folders.push(top);
            }
            fs::remove_dir(folder)?;
        }
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.empty().and_then(|()| fs::remove_dir(&self.0)).ok();
    }
}

/// Removes all but the folders in `folder`, and returns those, made accessible.
fn remove_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            fs::set_permissions(entry.path(), Permissions::from_mode(PRIVATE))?;
            folders.push(entry.path());
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(folders)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn emptying_removes_locked_folders_and_follows_no_link() {
        let outside = tempfile::tempdir().unwrap();
        fs::write(outside.path().join("kept"), "").unwrap();
        let scratch = Scratch::create().unwrap();
        let inner = scratch.path().join("1/2/3");
        fs::create_dir_all(&inner).unwrap();
        std::os::unix::fs::symlink(outside.path(), inner.join("link")).unwrap();
        fs::set_permissions(&inner, Permissions::from_mode(0o000)).unwrap();

        scratch.empty().unwrap();

        assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
        assert!(outside.path().join("kept").exists());
    }
}

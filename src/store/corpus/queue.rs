//! `<workspace>/queue/`: proved programs that wait to be reduced, one file for each task.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::visible_in;
use crate::store::files::{cannot_write, read_json, write_json};

pub struct Queue {
    folder: PathBuf,
}

impl Queue {
    pub fn open(workspace: &Path) -> Self {
        let folder = workspace.join("queue");
        Self { folder }
    }

    /// Each item, or why it cannot be read.
    pub fn items<T: DeserializeOwned>(&self) -> Result<Vec<Result<T>>> {
        let paths = visible_in(&self.folder)?.into_iter();
        let read = paths.map(|path| (read_json(&path), path));
        // Another run may have finished an item since the folder was listed.
        let present = read.filter(|(item, path)| item.is_ok() || path.exists());
        Ok(present.map(|(item, _)| item).collect())
    }

    pub fn put(&self, name: &str, item: &impl Serialize) -> Result<()> {
        write_json(&self.path(name), item)
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.path(name);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| cannot_write(&path)),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.json"))
    }
}

//! A file in which a campaign records the work that a later one need not repeat.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::report::terminal::name_damaged;
use crate::store::files::{read_json, write_json};

pub struct Logbook<T> {
    pub content: T,
    /// `None` if the file is damaged. It is then left as it is.
    file: Option<PathBuf>,
}

impl<T: Default + Serialize + DeserializeOwned> Logbook<T> {
    pub fn open(path: PathBuf) -> Self {
        let stored = if path.exists() {
            read_json(&path)
        } else {
            Ok(T::default())
        };
        let stored = stored.inspect_err(name_damaged).ok();
        Self {
            file: stored.is_some().then_some(path),
            content: stored.unwrap_or_default(),
        }
    }

    pub fn save(&self) -> Result<()> {
        (self.file.as_ref()).map_or(Ok(()), |path| write_json(path, &self.content))
    }
}

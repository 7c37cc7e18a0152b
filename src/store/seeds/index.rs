//! `<workspace>/seeds/<owner>+<name>.json`: one repository's issues, and how far mining got.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::folder;
use crate::model::seed::Issue;
use crate::store::files::{read_json, write_json};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct IssueIndex {
    /// `owner/name`.
    pub repo: String,
    /// When a run last mined its closed issues without an error.
    pub mined: Option<Timestamp>,
    pub closed: Cursor,
    pub open: Cursor,
    /// By number.
    pub issues: BTreeMap<u64, Issue>,
    /// The closed issues that were fully read, each with its `updated_at` at that time. One is read
    /// again only when that changes.
    pub finished: BTreeMap<u64, Option<Timestamp>>,
    /// By issue, the links that could not be fetched, which the next run tries again.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unfetched_links: BTreeMap<u64, Vec<String>>,
    /// The fingerprint of every seed ever taken. A program that has one is not taken again, so a
    /// seed that the user deletes stays deleted.
    pub fingerprints: BTreeSet<String>,
}

/// A place in a listing that is sorted by the time of the last change, newest first.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Cursor {
    /// The `ETag` of the first page.
    pub etag: Option<String>,
    /// The latest change seen.
    pub newest: Option<Timestamp>,
    /// The page from which older issues are still to be read.
    pub resume: Option<String>,
}

impl IssueIndex {
    /// `names` are those of one repository. Opens the first that has an index, so that a renamed
    /// repository keeps its seeds, or else starts an index under the first name.
    pub fn open(workspace: &Path, names: &[&str]) -> Result<Self> {
        let stored = names.iter().find(|name| file(workspace, name).exists());
        let index = stored.map(|name| read_json(&file(workspace, name)));
        let repo = stored.or(names.first()).copied().unwrap_or_default();
        Ok(Self {
            repo: repo.to_owned(),
            ..index.transpose()?.unwrap_or_default()
        })
    }

    /// Each index, or why it cannot be read.
    pub fn all(workspace: &Path) -> Vec<Result<Self>> {
        let listing = fs::read_dir(folder(workspace)).into_iter().flatten();
        let mut paths: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "json"));
        paths.sort();
        paths.iter().map(|path| read_json(path)).collect()
    }

    pub fn save(&self, workspace: &Path) -> Result<()> {
        write_json(&file(workspace, &self.repo), self)
    }

    pub fn seed_count(&self) -> usize {
        self.issues.values().map(|issue| issue.seeds.len()).sum()
    }
}

fn file(workspace: &Path, repo: &str) -> PathBuf {
    folder(workspace).join(format!("{}.json", repo.to_lowercase().replace('/', "+")))
}

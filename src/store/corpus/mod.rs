//! `<workspace>/corpus/<checker>/<id>/`: the findings.
//!
//! A new entry is written to a draft folder and renamed into place. After that its files
//! change one at a time, also by a rename. So readers need no lock, and writers take one only so
//! as not to overwrite each other's changes.

pub mod queue;

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::files::{cannot_write, read_json, read_text, write_atomically, write_json};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::Skipped;
use crate::model::finding::{Finding, Tier};
use crate::process::check_stop;
use crate::syntax::read_source;

const FOLDER: &str = "corpus";
const RECORD: &str = "finding.json";
const REDUCED: &str = "repro.py";
const ORIGINAL: &str = "original.py";
/// The reduced program with the call that shows its fault, where it makes none itself.
const WITNESS: &str = "witness.py";
/// The reduced program as it was before `reduce` last made it smaller.
const EARLIER: &str = "earlier.py";
/// The rewrite of the reduced program on which the checker changes its answer.
const CONTROL: &str = "control.py";
/// For an answer that moves: the reduced program as two files.
const SPLIT: &str = "split";
/// Where the holder of the lock puts a new entry together.
const DRAFT: &str = ".draft";
const LOCK_POLL_INTERVAL: Duration = Duration::from_millis(5);

pub struct Corpus {
    root: PathBuf,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub finding: Finding,
    /// The reduced program.
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Listing {
    /// By `Finding::rank`.
    pub entries: Vec<Entry>,
    /// Entries that are damaged or of a newer format. Each reason names its file.
    pub damaged: Vec<Skipped>,
}

impl Corpus {
    /// Creates nothing; a workspace without a corpus has an empty one.
    pub fn open(workspace: &Path) -> Self {
        let root = workspace.join(FOLDER);
        Self { root }
    }

    pub fn of_tier(workspace: &Path, tier: Tier) -> Self {
        Self::open(&workspace.join(tier.folder()))
    }

    /// The finding, or else the lead, whose id starts with `start`.
    pub fn find_in_workspace(workspace: &Path, start: &str) -> Result<Option<Entry>> {
        match Self::open(workspace).find(start)? {
            None => Self::of_tier(workspace, Tier::Lead).find(start),
            found => Ok(found),
        }
    }

    /// `folder` is a workspace, or a corpus under any name.
    pub fn at(folder: &Path) -> Result<Self> {
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        let inner = Self::open(folder);
        let root = folder.to_owned();
        Ok(if inner.root.is_dir() {
            inner
        } else {
            Self { root }
        })
    }

    /// What `Finding::path` holds.
    pub fn path_of(tier: Tier, checker: Tool, id: &str) -> String {
        format!(
            "{}{FOLDER}/{}/{id}/{REDUCED}",
            tier.folder(),
            checker.name()
        )
    }

    pub fn list(&self) -> Result<Listing> {
        let mut listing = Listing::default();
        for folder in self.folders()? {
            check_stop()?;
            match Entry::read(&folder) {
                Ok(entry) => listing.entries.push(entry),
                Err(error) => listing.damaged.push(Skipped {
                    path: folder.display().to_string(),
                    reason: format!("{error:#}"),
                }),
            }
        }
        (listing.entries).sort_by_cached_key(|entry| entry.finding.rank());
        Ok(listing)
    }

    pub fn is_empty(&self) -> Result<bool> {
        Ok(self.folders()?.is_empty())
    }

    /// The finding whose id starts with `start`, if there is one.
    pub fn find(&self, start: &str) -> Result<Option<Entry>> {
        let mut folders = self.folders()?;
        folders.retain(|folder| name_of(folder).starts_with(start));
        match folders.as_slice() {
            [] => Ok(None),
            [folder] => Entry::read(folder).map(Some),
            _ => bail!("several ids start with `{start}`; give more of it"),
        }
    }

    /// Fails if the entry is there but damaged.
    pub fn get(&self, checker: Tool, id: &str) -> Result<Option<Entry>> {
        let folder = self.folder(checker, id);
        folder.exists().then(|| Entry::read(&folder)).transpose()
    }

    /// The program as it was before reduction.
    pub fn original(&self, finding: &Finding) -> Result<String> {
        read_text(&self.folder(finding.checker, &finding.id).join(ORIGINAL))
    }

    /// `false`, with nothing written, if the id is taken, even by a damaged entry.
    pub fn insert(&self, entry: &Entry, original: &str) -> Result<bool> {
        let _lock = self.lock()?;
        let folder = self.folder(entry.finding.checker, &entry.finding.id);
        if folder.exists() {
            return Ok(false);
        }
        let draft = self.root.join(DRAFT);
        // A run that was killed may have left one.
        let _ = fs::remove_dir_all(&draft);
        let write = || -> Result<()> {
            write_atomically(&draft.join(REDUCED), entry.text.as_bytes())?;
            write_atomically(&draft.join(ORIGINAL), original.as_bytes())?;
            write_evidence(&draft, &entry.finding)?;
            write_json(&draft.join(RECORD), &entry.finding)?;
            fs::create_dir_all(self.root.join(entry.finding.checker.name()))
                .and_then(|()| fs::rename(&draft, &folder))
                .with_context(|| cannot_write(&folder))
        };
        write().inspect_err(|_| drop(fs::remove_dir_all(&draft)))?;
        Ok(true)
    }

    /// Applies `change` to the finding as it is stored now, and gives the result.
    pub fn update(
        &self,
        checker: Tool,
        id: &str,
        change: impl FnOnce(&mut Finding),
    ) -> Result<Entry> {
        let _lock = self.lock()?;
        let folder = self.folder(checker, id);
        let mut entry = Entry::read(&folder)?;
        let before = entry.finding.clone();
        change(&mut entry.finding);
        if entry.finding != before {
            write_json(&folder.join(RECORD), &entry.finding)?;
        }
        Ok(entry)
    }

    /// Gives the stored finding `old` the program of `new`, and keeps the one that it had. If this is
    /// cut short, a recheck takes the new program for an edit by the user.
    pub fn replace_program(&self, old: &Finding, new: &Entry) -> Result<()> {
        let _lock = self.lock()?;
        let folder = self.folder(old.checker, &old.id);
        let Entry { mut finding, text } = Entry::read(&folder)?;
        finding.describe_program_of(new.finding.clone());
        write_atomically(&folder.join(EARLIER), text.as_bytes())?;
        write_atomically(&folder.join(REDUCED), new.text.as_bytes())?;
        write_evidence(&folder, &finding)?;
        write_json(&folder.join(RECORD), &finding)
    }

    fn folder(&self, checker: Tool, id: &str) -> PathBuf {
        self.root.join(checker.name()).join(id)
    }

    fn folders(&self) -> Result<Vec<PathBuf>> {
        let mut folders = Vec::new();
        for checker in Tool::ALL {
            folders.extend(visible_in(&self.root.join(checker.name()))?);
        }
        folders.retain(|folder| folder.is_dir());
        Ok(folders)
    }

    /// Held until dropped. The lock is on the folder, so that it leaves no file for git to see.
    fn lock(&self) -> Result<File> {
        let folder = fs::create_dir_all(&self.root).and_then(|()| File::open(&self.root));
        let folder = folder.with_context(|| cannot_write(&self.root))?;
        // It polls, because a blocking call would not notice Ctrl-C.
        loop {
            match folder.try_lock() {
                Ok(()) => return Ok(folder),
                Err(TryLockError::WouldBlock) => check_stop()?,
                Err(TryLockError::Error(error)) => {
                    return Err(error).context(cannot_write(&self.root));
                }
            }
            thread::sleep(LOCK_POLL_INTERVAL);
        }
    }
}

impl Entry {
    pub fn is_at(folder: &Path) -> bool {
        folder.join(RECORD).is_file()
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let record = folder.join(RECORD);
        let finding: Finding = read_json(&record)?;
        // The id is used as a folder name, so one from a merged corpus must not be arbitrary text.
        ensure!(
            finding.id == Finding::id_of(finding.checker, &finding.signature),
            "{} is damaged: its id does not fit its signature; restore or remove it",
            record.display()
        );
        let program = folder.join(REDUCED);
        let text =
            read_source(&program).map_err(|error| anyhow!("{} {error:#}", program.display()))?;
        ensure!(
            !text.trim().is_empty(),
            "{} is empty; restore it or remove its folder",
            program.display()
        );
        Ok(Self { finding, text })
    }
}

/// Writes the programs that the evidence holds as files, so that they can be run and checked.
fn write_evidence(folder: &Path, finding: &Finding) -> Result<()> {
    let script = finding.evidence.iter().find_map(|it| it.script.as_ref());
    let control = finding.control().map(|it| &it.program);
    for (name, text) in [(WITNESS, script), (CONTROL, control)] {
        let path = folder.join(name);
        match text {
            Some(text) => write_atomically(&path, text.as_bytes())?,
            None if path.exists() => fs::remove_file(&path).with_context(|| cannot_write(&path))?,
            None => {}
        }
    }
    let split = finding.instability.as_ref().map(|it| &it.second);
    if let Some(run) = split.filter(|it| !it.support.is_empty()) {
        for (name, text) in run.support.files().chain([(REDUCED, run.program.as_str())]) {
            write_atomically(&folder.join(SPLIT).join(name), text.as_bytes())?;
        }
    }
    Ok(())
}

fn name_of(path: &Path) -> &str {
    (path.file_name().and_then(|name| name.to_str())).unwrap_or_default()
}

/// Sorted, without drafts; nothing if `folder` does not exist.
fn visible_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        listing => listing.with_context(|| format!("cannot read {}", folder.display()))?,
    };
    let mut paths: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

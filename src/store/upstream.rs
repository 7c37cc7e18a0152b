//! `<workspace>/upstream/`: the known bugs in the checkers' tests and in the conformance results,
//! and what running each known bug's program showed.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::{read_json, write_json};
use super::workspace::keep_out_of_git;
use crate::model::diagnostic::Tool;
use crate::model::program::short_hash;
use crate::model::upstream::KnownBug;

const FOLDER: &str = "upstream";

/// Each is mined, and replaced, by itself.
#[derive(Clone, Copy)]
pub enum Origin {
    Tests,
    Conformance,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    bugs: Vec<KnownBug>,
}

pub fn save(workspace: &Path, tool: Tool, origin: Origin, bugs: Vec<KnownBug>) -> Result<()> {
    write(workspace, &file(workspace, tool, origin), &Stored { bugs })
}

/// `on_damage` is told of each file that is left out because it cannot be read.
pub fn load(workspace: &Path, tool: Tool, on_damage: fn(&Error)) -> Vec<KnownBug> {
    let files = [Origin::Tests, Origin::Conformance].map(|it| file(workspace, tool, it));
    let present = files.iter().filter(|it| it.exists());
    let read = present.filter_map(|it| read_json::<Stored>(it).inspect_err(on_damage).ok());
    read.flat_map(|it| it.bugs).collect()
}

/// A run can be repeated, so one that cannot be read counts as none.
pub fn load_run<Run: DeserializeOwned>(workspace: &Path, bug: &KnownBug) -> Option<Run> {
    read_json(&run_file(workspace, bug)).ok()
}

pub fn save_run(workspace: &Path, bug: &KnownBug, run: &impl Serialize) -> Result<()> {
    write(workspace, &run_file(workspace, bug), run)
}

fn write(workspace: &Path, path: &Path, content: &impl Serialize) -> Result<()> {
    if !workspace.join(FOLDER).exists() {
        keep_out_of_git(&workspace.join(FOLDER))?;
    }
    write_json(path, content)
}

fn file(workspace: &Path, tool: Tool, origin: Origin) -> PathBuf {
    let name = match origin {
        Origin::Tests => "tests",
        Origin::Conformance => "conformance",
    };
    (workspace.join(FOLDER)).join(format!("{}/{name}.json", tool.name()))
}

fn run_file(workspace: &Path, bug: &KnownBug) -> PathBuf {
    let (tool, program) = (bug.checker.name(), short_hash(&bug.code));
    (workspace.join(FOLDER)).join(format!("{tool}/runs/{program}.json"))
}

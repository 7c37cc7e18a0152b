//! `<workspace>/seeds/tests/<checker>.json`: the seeds from one checker's test suite.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::model::diagnostic::Tool;
use crate::model::seed::{Seed, SuiteTest};
use crate::store::files::{read_json, write_json};
use crate::store::workspace::keep_out_of_git;

#[derive(Serialize, Deserialize)]
struct Stored {
    tests: Vec<SuiteTest>,
}

/// Replaces those that were taken from this checker's suite before.
pub fn save(workspace: &Path, tool: Tool, tests: Vec<SuiteTest>) -> Result<()> {
    let path = file(workspace, tool);
    keep_out_of_git(path.parent().unwrap_or(workspace))?;
    write_json(&path, &Stored { tests })
}

pub(super) fn load(workspace: &Path, on_damage: fn(&Error)) -> Vec<Seed> {
    let files = Tool::ALL.map(|tool| file(workspace, tool));
    let read = files
        .iter()
        .filter(|it| it.exists())
        .map(|it| read_json::<Stored>(it));
    let tests = read
        .filter_map(|it| it.inspect_err(on_damage).ok())
        .flat_map(|it| it.tests);
    let seed = |test: SuiteTest| Seed {
        program: test.into_program(),
        issue: None,
    };
    tests.map(seed).collect()
}

fn file(workspace: &Path, tool: Tool) -> PathBuf {
    super::folder(workspace).join(format!("tests/{}.json", tool.name()))
}

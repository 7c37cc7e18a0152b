//! Seed programs: the starters that are compiled in, those mined, and a user's own.

mod index;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

use super::inputs::Inputs;
use crate::model::program::{Program, Provenance};
use crate::model::seed::{Issue, MINED, STARTER, Seed, USER};
use crate::syntax::read_source;
pub use index::{Cursor, IssueIndex};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/seeds");

/// The user's seeds, then the mined ones, then the starters, in a fixed order and each text once.
pub fn load(workspace: &Path, user_folders: &[PathBuf]) -> Result<Vec<Seed>> {
    let mut seeds = Vec::new();
    for folder in user_folders {
        seeds.extend(users(folder)?);
    }
    seeds.extend(mined(workspace)?);
    seeds.extend(starters()?);
    let mut seen = HashSet::new();
    seeds.retain(|seed| seen.insert(seed.program.id.clone()));
    Ok(seeds)
}

/// Every issue that mining has indexed, open ones too. Empty when nothing was mined.
pub fn issues(workspace: &Path) -> Result<Vec<Issue>> {
    let indexes = IssueIndex::all(workspace)?.into_iter();
    Ok(indexes.flat_map(|t| t.issues.into_values()).collect())
}

pub fn folder(workspace: &Path) -> PathBuf {
    workspace.join("seeds")
}

/// The path of a mined seed. Any folders in `name` are dropped, so that an edited index cannot
/// point outside the workspace.
pub fn mined_file(workspace: &Path, name: &str) -> PathBuf {
    folder(workspace).join(Path::new(name).file_name().unwrap_or_default())
}

/// A seed whose file was deleted is left out.
fn mined(workspace: &Path) -> Result<Vec<Seed>> {
    let mut seeds = Vec::new();
    for issue in issues(workspace)? {
        for name in &issue.seeds {
            let path = mined_file(workspace, name);
            let Ok(text) = read_source(&path) else {
                continue;
            };
            let provenance = Provenance {
                generator: MINED.to_owned(),
                seed_url: Some(issue.url.clone()),
                ..Provenance::default()
            };
            seeds.push(Seed {
                program: Program::new(text, provenance).at(path.display().to_string()),
                issue: Some(issue.clone()),
            });
        }
    }
    Ok(seeds)
}

fn users(folder: &Path) -> Result<impl Iterator<Item = Seed>> {
    let inputs = Inputs::read(&[folder.to_owned()])
        .with_context(|| format!("cannot use --seeds {}", folder.display()))?;
    Ok(inputs.programs.into_iter().map(|mut program| {
        USER.clone_into(&mut program.provenance.generator);
        let issue = None;
        Seed { program, issue }
    }))
}

/// `seeds/<family>/<name>.py`. `seeds/reports.toml` names the reports that they are modelled on.
fn starters() -> Result<Vec<Seed>> {
    let listing = BUILT_IN.get_file("reports.toml");
    let listing = listing.and_then(|file| file.contents_utf8());
    let reports: BTreeMap<String, String> =
        toml::from_str(listing.unwrap_or_default()).context("seeds/reports.toml")?;
    let files = BUILT_IN.dirs().flat_map(Dir::files);
    let seeds = files.filter_map(|file| {
        let path = file.path();
        let provenance = Provenance {
            generator: STARTER.to_owned(),
            family: Some(path.parent()?.to_str()?.to_owned()),
            seed_url: reports.get(path.file_stem()?.to_str()?).cloned(),
            ..Provenance::default()
        };
        let program = Program::new(file.contents_utf8()?.to_owned(), provenance);
        Some(Seed {
            program: program.at(format!("seeds/{}", path.display())),
            issue: None,
        })
    });
    Ok(seeds.collect())
}

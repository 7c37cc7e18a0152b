//! Seed programs: the starters that are compiled in, those mined, and a user's own.

mod index;
pub mod packages;
pub mod suites;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow};
use include_dir::{Dir, include_dir};

use super::inputs::Inputs;
use crate::model::program::{Program, Provenance};
use crate::model::seed::{Issue, MINED, STARTER, Seed, USER};
use crate::process::check_stop;
use crate::syntax::read_source;
pub use index::{Cursor, IssueIndex};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/seeds");

/// The user's seeds, then those from trackers, packages and tests, then the starters, in a fixed order and each text once.
/// `on_damage` is told of each file that is left out because it cannot be read.
pub fn load(
    workspace: &Path,
    user_folders: &[PathBuf],
    on_damage: fn(&Error),
) -> Result<Vec<Seed>> {
    let mut seeds = Vec::new();
    for folder in user_folders {
        seeds.extend(users(folder, on_damage)?);
    }
    seeds.extend(mined(workspace, on_damage)?);
    seeds.extend(packages::load(workspace, on_damage));
    seeds.extend(suites::load(workspace, on_damage));
    seeds.extend(starters()?);
    let mut seen = HashSet::new();
    seeds.retain(|seed| seen.insert(seed.program.id.clone()));
    Ok(seeds)
}

/// Every issue that mining has indexed, open ones too. `on_damage` is told of each index that
/// cannot be read.
pub fn issues(workspace: &Path, on_damage: fn(&Error)) -> Vec<Issue> {
    let indexes = IssueIndex::all(workspace).into_iter();
    let readable = indexes.filter_map(|index| index.inspect_err(on_damage).ok());
    readable.flat_map(|it| it.issues.into_values()).collect()
}

/// The text of the starter that is modelled on the report at `url`.
pub fn starter_modelled_on(url: &str) -> Option<String> {
    let mut programs = starters().ok()?.into_iter().map(|it| it.program);
    let starter = programs.find(|it| it.provenance.seed_url.as_deref() == Some(url));
    starter.map(|it| it.text)
}

pub fn folder(workspace: &Path) -> PathBuf {
    workspace.join("seeds")
}

/// The path of a mined seed. Any folders in `name` are dropped, so that an edited index cannot
/// point outside the workspace.
pub fn mined_file(workspace: &Path, name: &str) -> PathBuf {
    folder(workspace).join(Path::new(name).file_name().unwrap_or_default())
}

fn mined(workspace: &Path, on_damage: fn(&Error)) -> Result<Vec<Seed>> {
    let mut seeds = Vec::new();
    for issue in issues(workspace, on_damage) {
        let paths = issue.seeds.iter().map(|name| mined_file(workspace, name));
        // Deleting its file is how a user gets rid of a seed, so that is not reported.
        for path in paths.filter(|path| path.exists()) {
            check_stop()?;
            let text = read_source(&path).map_err(|error| anyhow!("{} {error:#}", path.display()));
            let Ok(text) = text.inspect_err(on_damage) else {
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

fn users(folder: &Path, on_damage: fn(&Error)) -> Result<impl Iterator<Item = Seed>> {
    let inputs = Inputs::read(&[folder.to_owned()])
        .with_context(|| format!("cannot use --seeds {}", folder.display()))?;
    for skipped in &inputs.skipped {
        on_damage(&anyhow!("{} {}", skipped.path, skipped.reason));
    }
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

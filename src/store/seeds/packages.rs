//! `<workspace>/seeds/packages`: seeds cut from packages, each a `.py` file beside its origin.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};

use crate::model::program::{Program, Provenance, short_hash};
use crate::model::project::Origin;
use crate::model::seed::{PACKAGE, Seed};
use crate::store::files::{read_json, write_atomically, write_json};
use crate::store::workspace::keep_out_of_git;
use crate::syntax::read_source;

/// False if this seed was taken before. One whose `.py` file the user deleted stays deleted.
pub fn add(workspace: &Path, text: &str, origin: &Origin) -> Result<bool> {
    let folder = folder(workspace);
    let record = folder.join(short_hash(text)).with_extension("json");
    if record.exists() {
        return Ok(false);
    }
    keep_out_of_git(&folder)?;
    write_atomically(&record.with_extension("py"), text.as_bytes())?;
    write_json(&record, origin)?;
    Ok(true)
}

pub(super) fn load(workspace: &Path, on_damage: fn(&Error)) -> Vec<Seed> {
    let entries = folder(workspace).read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "py"));
    paths.sort();
    let read = |path: &PathBuf| -> Result<Seed> {
        let text = read_source(path).map_err(|error| anyhow!("{} {error:#}", path.display()))?;
        let provenance = Provenance {
            generator: PACKAGE.to_owned(),
            origin: Some(read_json(&path.with_extension("json"))?),
            ..Provenance::default()
        };
        let program = Program::new(text, provenance).at(path.display().to_string());
        let issue = None;
        Ok(Seed { program, issue })
    };
    paths
        .iter()
        .filter_map(|path| read(path).inspect_err(on_damage).ok())
        .collect()
}

fn folder(workspace: &Path) -> PathBuf {
    super::folder(workspace).join("packages")
}

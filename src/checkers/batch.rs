//! A temporary folder of programs under neutral names, with canaries and neutral settings.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::{Captures, Regex};
use tempfile::TempDir;

use super::driver::driver;
use super::text::pattern;
use crate::model::diagnostic::Tool;
use crate::process::scratch_folder;

/// The faulty canary has two faults, so that turning one rule off does not silence it.
const FAULTY: &str = "count: int = \"text\"\nprint(undefined)\n";
const VALID: &str = "def double(count: int) -> int:\n    return count * 2\n";

/// Checkers go through files by name or as given, in either direction.
/// A faulty canary at each end shows that they went all the way.
pub const FAULTY_CANARIES: [&str; 2] = ["ptfx_0_canary.py", "ptfx_z_canary.py"];
pub const VALID_CANARY: &str = "ptfx_valid_canary.py";

/// What messages call the program, as does the command line that reproduces them.
pub const SHOWN_MODULE: &str = "repro";

static MODULE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"ptfx_m(?<index>[0-9]+)(?<suffix>\.py(?-u:\b)|\.[A-Za-z_<]?)?"));

pub struct Batch<'a> {
    _guard: TempDir,
    folder: PathBuf,
    pub texts: Vec<&'a str>,
}

impl<'a> Batch<'a> {
    pub fn write(texts: Vec<&'a str>) -> Result<Self> {
        let guard = scratch_folder()?;
        let folder = guard.path().canonicalize()?;
        let write = |name: &str, text: &str| write_into(&folder, name, text);
        write_neutral_configs(&folder)?;
        write(VALID_CANARY, VALID)?;
        for name in FAULTY_CANARIES {
            write(name, FAULTY)?;
        }
        for (index, text) in texts.iter().enumerate() {
            write(&file_name(index), text)?;
        }
        Ok(Self {
            _guard: guard,
            folder,
            texts,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Takes out the folder and the program's name: `ptfx_m12.Foo` becomes `Foo`.
    pub fn scrub(&self, text: &str) -> String {
        let folder = self.folder.to_string_lossy();
        let text = text.replace(&format!("{folder}/"), "");
        let rename = |found: &Captures| match found.name("suffix").map_or("", |it| it.as_str()) {
            suffix @ ("" | "." | ".py") => format!("{SHOWN_MODULE}{suffix}"),
            qualified => qualified[1..].to_owned(),
        };
        (MODULE.replace_all(&text.replace(&*folder, "."), rename)).into_owned()
    }
}

/// Replaces whatever settings `folder` has.
pub fn write_neutral_configs(folder: &Path) -> Result<()> {
    for tool in Tool::ALL {
        let (name, text) = driver(tool).neutral_config();
        write_into(folder, name, text)?;
    }
    Ok(())
}

/// Replaces a link, and not the file that it points to.
pub fn write_into(folder: &Path, name: &str, text: &str) -> Result<()> {
    let path = folder.join(name);
    let _ = fs::remove_file(&path);
    fs::create_dir_all(path.parent().unwrap_or(folder))
        .and_then(|()| fs::write(&path, text))
        .with_context(|| format!("cannot write to {}; check TMPDIR", folder.display()))
}

/// The files of one run: the programs at `indices`, between the canaries.
pub fn file_names(indices: &[usize]) -> Vec<String> {
    let [first, last] = FAULTY_CANARIES.map(str::to_owned);
    let programs = indices.iter().copied().map(file_name);
    let names = [first].into_iter().chain(programs);
    names.chain([VALID_CANARY.to_owned(), last]).collect()
}

/// The programs that a path or a crash report names.
pub fn mentioned(text: &str) -> impl Iterator<Item = usize> {
    (MODULE.captures_iter(text)).filter_map(|found| found["index"].parse().ok())
}

fn file_name(index: usize) -> String {
    format!("ptfx_m{index}.py")
}

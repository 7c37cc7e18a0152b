//! A benchmark in `TypeEvalPy`'s layout: snippets, each with its ground truth.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use serde::Serialize;
use serde_json::Value;
use walkdir::WalkDir;

use crate::model::fact::{Fact, RESULT_SUFFIX, TRUTH_SUFFIX};
use crate::process::{check_stop, scratch_folder};
use crate::promote::snippet::{Snippet, imported_names, python_files};
use crate::promote::{Accusation, PROVENANCE_FILE, accusations_by_case};
use crate::report::terminal::say;
use crate::store::files::{cannot_write, read_text};
use crate::syntax::read_source;
use crate::toolchain::Toolchain;

static OWN_SNIPPETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/benchmark/snippets");

/// What the `external` category of `TypeEvalPy` imports.
const EXTERNAL_MODULE: &str = "typeevalpy_external_module";
const EXTERNAL_REQUIREMENT: &str = "typeevalpy-external-module==1.0.0";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CaseSet {
    /// It came with the benchmark.
    Shipped,
    /// `promote` made it.
    Promoted,
}

pub struct Case {
    /// From the benchmark's root, such as `args/call/main.py`.
    pub path: PathBuf,
    pub category: String,
    pub snippet: Snippet,
    pub truth: Vec<Fact>,
    pub set: CaseSet,
    /// The findings on its program.
    pub accusations: Vec<Accusation>,
}

impl Case {
    pub fn file_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    /// `X_result.json` for `X.py` under `root`, and so on.
    pub fn companion(&self, root: &Path, suffix: &str) -> PathBuf {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        root.join(&self.path)
            .with_file_name(format!("{stem}{suffix}"))
    }

    /// The error says why a tool's answer is missing or of no use.
    pub fn result_under(&self, root: &Path) -> Result<Vec<Fact>, String> {
        let path = self.companion(root, RESULT_SUFFIX);
        if !path.is_file() {
            return Err("no result file".to_owned());
        }
        read_facts(&path).map_err(|error| format!("unreadable result: {error:#}"))
    }

    /// Writes the program and its modules, and nothing of the ground truth.
    pub fn stage(&self, root: &Path) -> Result<()> {
        let main = root.join(&self.path);
        let modules = self.snippet.modules.iter();
        let mut files = modules.map(|(path, text)| (main.with_file_name(path), text));
        files.try_for_each(|(path, text)| write(&path, text))?;
        write(&main, &self.snippet.source)
    }
}

/// A plain write, not an atomic one, for files that can be generated again.
pub fn write(path: &Path, text: &str) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))
        .and_then(|()| fs::write(path, text))
        .with_context(|| cannot_write(path))
}

/// Our own snippets, and the cases in the folder `promoted` if there is one.
pub fn own(promoted: &Path) -> Result<Vec<Case>> {
    let unpacked = scratch_folder()?;
    (OWN_SNIPPETS.extract(unpacked.path())).with_context(|| cannot_write(unpacked.path()))?;
    let mut cases = read(unpacked.path())?;
    if promoted.is_dir() {
        cases.extend(cases_under(promoted)?);
    }
    Ok(cases)
}

pub fn read(root: &Path) -> Result<Vec<Case>> {
    let cases = cases_under(root)?;
    ensure!(
        !cases.is_empty(),
        "found no *{TRUTH_SUFFIX} under {}; name a folder in TypeEvalPy's layout",
        root.display()
    );
    Ok(cases)
}

fn cases_under(root: &Path) -> Result<Vec<Case>> {
    let root = (root.canonicalize()).with_context(|| format!("cannot open {}", root.display()))?;
    let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(&root).min_depth(1).sort_by_file_name();
    let mut found = Vec::new();
    for entry in entries
        .into_iter()
        .filter_entry(|it| !is_hidden(it.file_name()))
    {
        check_stop()?;
        let entry = entry?;
        if let Some(stem) = entry
            .file_name()
            .to_string_lossy()
            .strip_suffix(TRUTH_SUFFIX)
        {
            let main = entry.path().with_file_name(format!("{stem}.py"));
            found.push((main, entry.path().to_owned()));
        }
    }
    let case = |(main, truth): &(PathBuf, PathBuf)| {
        check_stop()?;
        let folder = main.parent().unwrap_or(&root);
        let category = folder
            .parent()
            .and_then(Path::file_name)
            .unwrap_or_default();
        let provenance = Some(folder.join(PROVENANCE_FILE)).filter(|path| path.is_file());
        Ok(Case {
            set: if provenance.is_some() {
                CaseSet::Promoted
            } else {
                CaseSet::Shipped
            },
            accusations: provenance
                .as_deref()
                .and_then(accusation_in)
                .into_iter()
                .collect(),
            path: main.strip_prefix(&root)?.to_owned(),
            category: category.to_string_lossy().into_owned(),
            snippet: snippet_at(main, folder).with_context(|| main.display().to_string())?,
            truth: read_facts(truth).with_context(|| truth.display().to_string())?,
        })
    };
    found.iter().map(case).collect()
}

/// A damaged provenance does not keep its case from being scored.
fn accusation_in(provenance: &Path) -> Option<Accusation> {
    Accusation::in_provenance(provenance).unwrap_or_else(|error| {
        say(format_args!(
            "warning: cannot read {}: {error:#}",
            provenance.display()
        ));
        None
    })
}

/// Adds the workspace's other findings on the programs of promoted cases.
pub fn add_accusations(workspace: &Path, cases: &mut [Case]) -> Result<()> {
    if cases.iter().all(|case| case.set == CaseSet::Shipped) {
        return Ok(());
    }
    let mut by_case = accusations_by_case(workspace)?;
    for case in cases {
        let name = case
            .path
            .parent()
            .and_then(Path::file_name)
            .unwrap_or_default();
        let mut found = by_case.remove(&*name.to_string_lossy()).unwrap_or_default();
        found.retain(|it| case.accusations.iter().all(|known| known.id != it.id));
        case.accusations.extend(found);
    }
    Ok(())
}

/// A `main.py` takes every module in its folder. A program with another name may share the folder
/// with others, so it takes only the modules that it imports.
fn snippet_at(main: &Path, folder: &Path) -> Result<Snippet> {
    let source = read_source(main)?;
    if !main.ends_with("main.py") {
        return Snippet::importing_from(source, folder);
    }
    let mut modules = python_files(folder, folder)?;
    modules.remove("main.py");
    Ok(Snippet { source, modules })
}

/// Puts the external module beside the snippets that import it, so that every tool finds it.
pub fn add_external_module(toolchain: &Toolchain, cases: &mut [Case]) -> Result<()> {
    for Case { snippet, .. } in cases {
        let is_there = (snippet.modules.keys()).any(|path| path.starts_with(EXTERNAL_MODULE));
        if !is_there && imported_names(&snippet.source).contains(EXTERNAL_MODULE) {
            let folder = toolchain
                .environment(&[EXTERNAL_REQUIREMENT])?
                .site_packages;
            let files = python_files(&folder, &folder.join(EXTERNAL_MODULE))?;
            snippet.modules.extend(files);
        }
    }
    Ok(())
}

/// As lenient as `TypeEvalPy`: tools write `null` for what they do not know.
fn read_facts(path: &Path) -> Result<Vec<Fact>> {
    let expected = "expected a list of objects, each with a `type` list";
    let entries: Vec<serde_json::Map<String, Value>> =
        serde_json::from_str(&read_text(path)?).context(expected)?;
    let fact = |mut entry: serde_json::Map<String, Value>| {
        entry.retain(|_, value| !value.is_null());
        if let Some(Value::Array(types)) = entry.get_mut("type") {
            types.retain(|name| !name.is_null());
        }
        serde_json::from_value(Value::Object(entry)).context(expected)
    };
    entries.into_iter().map(fact).collect()
}

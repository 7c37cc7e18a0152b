//! Turns programs into cases of the inference benchmark.

mod accusation;
mod category;
pub mod snippet;
pub mod tracing;

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;

use crate::model::evaluation::Skipped;
use crate::model::fact::{Fact, Place, TRUTH_SUFFIX, facts_as_json};
use crate::model::finding::{Finding, Status};
use crate::model::program::{Provenance, short_hash};
use crate::process::check_stop;
use crate::python::Workers;
use crate::store::corpus::{Corpus, Entry};
use crate::store::files::{cannot_write, write_atomically, write_json};
use crate::toolchain::python;
pub use accusation::{Accusation, accusations_by_case};
pub use category::CATEGORIES;
use snippet::Snippet;
use tracing::Trace;

/// How many runs must agree. A type that a fair coin picks is the same in all 12 once in 2,048
/// times.
const RUNS: u32 = 12;

/// The file that marks a case as promoted, and says where it came from.
pub const PROVENANCE_FILE: &str = "provenance.json";

/// A program that may become a case.
pub struct Candidate {
    /// What messages call it.
    pub path: String,
    pub snippet: Snippet,
    pub provenance: Provenance,
    pub finding: Option<Finding>,
}

#[derive(Debug, Default, Serialize)]
pub struct Promotion {
    pub added: Vec<Case>,
    /// Programs that were cases already.
    pub present: Vec<Case>,
    pub refused: Vec<Skipped>,
}

#[derive(Debug, Serialize)]
pub struct Case {
    /// Where the program came from.
    pub path: String,
    pub folder: PathBuf,
}

/// The content of `provenance.json`.
#[derive(Serialize)]
struct Origin<'a> {
    source: &'a str,
    finding: Option<serde_json::Value>,
    provenance: &'a Provenance,
    python: &'a str,
    /// The exception up to which it was traced.
    raised: Option<&'a str>,
}

pub fn folder(workspace: &Path) -> PathBuf {
    workspace.join("benchmark")
}

/// Promotes every accepted finding of a workspace, except those that repeat the cause of another.
pub fn accepted_findings(workers: &Workers, workspace: &Path) -> Result<Promotion> {
    let listing = Corpus::open(workspace).list()?;
    let entries = listing.entries.into_iter();
    let entries = entries.filter(|entry| entry.finding.repeats.is_none());
    let accepted = entries.filter(|entry| reason_to_refuse(&entry.finding).is_none());
    let candidates: Vec<Candidate> = accepted.map(Candidate::from).collect();
    let mut promotion = promote(workers, workspace, &candidates, None)?;
    promotion.refused.extend(listing.damaged);
    Ok(promotion)
}

/// Without a `category`, each case gets the one that fits it.
pub fn promote(
    workers: &Workers,
    workspace: &Path,
    candidates: &[Candidate],
    category: Option<&str>,
) -> Result<Promotion> {
    let root = folder(workspace);
    let mut promotion = Promotion::default();
    for candidate in candidates {
        check_stop()?;
        let (name, path) = (candidate.name(), candidate.path.clone());
        let mut folders = CATEGORIES.iter().map(|it| root.join(it).join(&name));
        if let Some(folder) = folders.find(|folder| folder.is_dir()) {
            promotion.present.push(Case { path, folder });
            continue;
        }
        let truth = match candidate.finding.as_ref().and_then(reason_to_refuse) {
            Some(reason) => Err(reason),
            None => ground_truth(workers, &candidate.snippet)?,
        };
        match truth {
            Ok(trace) => {
                let category = category.unwrap_or_else(|| category::of(&candidate.snippet));
                let folder = root.join(category).join(&name);
                candidate.write(&root, &folder, &trace)?;
                promotion.added.push(Case { path, folder });
            }
            Err(reason) => promotion.refused.push(Skipped { path, reason }),
        }
    }
    Ok(promotion)
}

/// Why a finding should not become a case. It was proved when it was stored, so only a later
/// decision can stand against it.
fn reason_to_refuse(finding: &Finding) -> Option<String> {
    if finding.status == Status::Wontfix {
        return Some("the finding is marked wontfix".to_owned());
    }
    finding.withdrawal()
}

/// Traces the snippet. The inner error says why it has no usable ground truth.
fn ground_truth(workers: &Workers, snippet: &Snippet) -> Result<Result<Trace, String>> {
    let outline = tracing::outline(workers, &[snippet])?
        .pop()
        .unwrap_or_default();
    let shown: BTreeSet<&Place> = outline.places.iter().collect();
    // A run also sees the elements of every list and dictionary that is computed, and those would
    // outnumber all other facts. `a = [f()]` shows an `a[0]`, and `a = f()` does not.
    let is_wanted = |fact: &Fact| {
        let is_element = (fact.place.variable.as_ref()).is_some_and(|name| name.ends_with(']'));
        !is_element || shown.contains(&fact.place)
    };
    let run = |variation| -> Result<_> {
        let traced = tracing::trace(workers, &[snippet], variation)?.pop();
        let mut traced = traced.context("a program was left untraced; please report this")?;
        if let Ok(trace) = &mut traced {
            trace.facts.retain(is_wanted);
        }
        Ok(traced)
    };
    let first = match run(0)? {
        Ok(trace) => trace,
        stopped => return Ok(stopped),
    };
    let raised = first.raised.as_deref();
    if let Some(error) = raised.filter(|it| it.starts_with("ModuleNotFoundError")) {
        return Ok(Err(format!(
            "it needs a module that the sandbox lacks ({error})"
        )));
    }
    if first.facts.is_empty() {
        let cause = raised.map(|error| format!(" before it raises {error}"));
        return Ok(Err(format!(
            "it gives no facts{}",
            cause.unwrap_or_default()
        )));
    }
    for variation in 1..RUNS {
        let difference = match run(variation)? {
            Ok(again) if again == first => continue,
            Ok(again) => difference(&first, &again),
            Err(reason) => format!("in one run {reason}"),
        };
        return Ok(Err(format!("it is not deterministic: {difference}")));
    }
    Ok(Ok(first))
}

fn difference(one: &Trace, other: &Trace) -> String {
    let only = |of: &Trace, not: &Trace| {
        let missing = of.facts.iter().find(|fact| !not.facts.contains(fact));
        missing.map(|fact| fact.place.line_number)
    };
    match only(one, other).into_iter().chain(only(other, one)).min() {
        Some(line) => format!("the types on line {line} differ between runs"),
        None => "runs end in different ways".to_owned(),
    }
}

impl From<Entry> for Candidate {
    fn from(Entry { finding, text }: Entry) -> Self {
        Self {
            path: finding.path.clone(),
            snippet: Snippet {
                source: text,
                modules: (finding.support.files())
                    .map(|(path, text)| (path.to_owned(), text.to_owned()))
                    .collect(),
            },
            provenance: finding.provenance.clone(),
            finding: Some(finding),
        }
    }
}

impl Candidate {
    /// The case's folder name: a hash of the text, so that findings against several checkers on one
    /// program make one case.
    fn name(&self) -> String {
        let Snippet { source, modules } = &self.snippet;
        let mut texts = vec![source.as_str()];
        texts.extend(modules.iter().flat_map(|(path, text)| [&**path, &**text]));
        short_hash(&texts.join("\0"))
    }

    /// Writes a draft folder and renames it, so that a case is never seen half written.
    fn write(&self, root: &Path, folder: &Path, trace: &Trace) -> Result<()> {
        let parent = folder.parent().unwrap_or(root);
        let draft = fs::create_dir_all(parent).and_then(|()| {
            let mut builder = tempfile::Builder::new();
            builder.permissions(Permissions::from_mode(0o777));
            builder.prefix(".draft").tempdir_in(root)
        });
        let draft = draft.with_context(|| cannot_write(folder))?;
        let write =
            |name: &str, text: &str| write_atomically(&draft.path().join(name), text.as_bytes());
        for (path, text) in &self.snippet.modules {
            write(path, text)?;
        }
        write("main.py", &self.snippet.source)?;
        let mut facts = trace.facts.clone();
        for fact in &mut facts {
            "main.py".clone_into(&mut fact.place.file);
        }
        write(&format!("main{TRUTH_SUFFIX}"), &facts_as_json(&facts)?)?;
        let summary = |it: &Finding| {
            serde_json::json!({"id": it.id, "checker": it.checker, "version": it.version,
                "verdict": it.verdict, "signature": it.signature})
        };
        let origin = Origin {
            source: &self.path,
            finding: self.finding.as_ref().map(summary),
            provenance: &self.provenance,
            python: python::version(),
            raised: trace.raised.as_deref(),
        };
        write_json(&draft.path().join(PROVENANCE_FILE), &origin)?;
        match fs::rename(draft.path(), folder) {
            // Another run may have promoted the same program meanwhile.
            Err(error) if !folder.is_dir() => Err(error).with_context(|| cannot_write(folder)),
            _ => Ok(()),
        }
    }
}

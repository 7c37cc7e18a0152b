//! `<workspace>/runs/<time>/`: the programs that one run kept, and what was said of them.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

use super::files::{cannot_write, read_json, read_text, write_atomically, write_json};
use crate::model::environment::Environment;
use crate::model::evaluation::{ProgramResult, Results};
use crate::model::program::{Program, Provenance};
use crate::model::support::Support;

const SOURCES: &str = "source_files";
const RESULTS: &str = "results.json";
const EVALUATION: &str = "evaluation.json";
/// Where the original Python tool keeps its runs.
const ORIGINAL_RUNS: &str = "generated_examples";

pub struct Run {
    pub folder: PathBuf,
}

/// The content of `results.json`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    pub pytifex: String,
    pub started: jiff::Timestamp,
    pub seed: u64,
    pub settings: serde_json::Value,
    /// The checkers that ran only for comparison.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub references: Vec<String>,
    /// How many programs were checked to find those kept.
    pub generated: usize,
    #[serde(flatten)]
    pub results: Results,
}

/// All of a stored program but its main file.
#[derive(Default)]
pub struct ProgramRecord {
    provenance: Provenance,
    support: Support,
    environment: Environment,
}

impl ProgramRecord {
    pub fn into_program(self, main_file: String) -> Program {
        Program::new(main_file, self.provenance).within(self.support, self.environment)
    }
}

/// The part of the original tool's `results.json` that cannot be measured again.
#[derive(Deserialize)]
struct OriginalRecord {
    model_used: Option<String>,
    results: Vec<OriginalEntry>,
}

#[derive(Deserialize)]
struct OriginalEntry {
    filename: String,
    seed_issue: Option<String>,
}

impl Run {
    pub fn create(workspace: &Path) -> Result<Self> {
        let runs = workspace.join("runs");
        fs::create_dir_all(&runs).with_context(|| cannot_write(&runs))?;
        // UTC, so that names sort by time wherever the workspace travels.
        let time = jiff::Timestamp::now()
            .strftime("%Y-%m-%d_%H-%M-%S")
            .to_string();
        let mut folder = runs.join(&time);
        for rival in 2_u32.. {
            match fs::create_dir(&folder) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    folder = runs.join(format!("{time}_{rival:03}"));
                }
                made => {
                    made.with_context(|| cannot_write(&folder))?;
                    break;
                }
            }
        }
        Ok(Self { folder })
    }

    /// The run in `folder`, ours or the original tool's, if it is one that kept a program.
    pub fn at(folder: &Path) -> Option<Self> {
        let folder = folder.to_owned();
        folder.join(SOURCES).is_dir().then_some(Self { folder })
    }

    pub fn latest(workspace: &Path) -> Result<Self> {
        let newest = |runs: PathBuf| {
            let entries = fs::read_dir(runs).ok()?.flatten();
            let runs = entries.filter_map(|entry| Self::at(&entry.path()));
            runs.max_by(|a, b| a.folder.cmp(&b.folder))
        };
        (newest(workspace.join("runs")).or_else(|| newest(ORIGINAL_RUNS.into()))).ok_or_else(|| {
            anyhow!(
                "{} holds no run with programs; name a file or folder, or run `pytifex generate` first",
                workspace.display()
            )
        })
    }

    pub fn sources(&self) -> PathBuf {
        self.folder.join(SOURCES)
    }

    /// Stores the program's main file, and makes the stored file its path. Its supporting files
    /// and environment go into `results.json` with `save`.
    pub fn keep(&self, result: &mut ProgramResult) -> Result<()> {
        let path = self.sources().join(format!("{}.py", result.id));
        write_atomically(&path, result.text.as_bytes())?;
        result.path = path.display().to_string();
        Ok(())
    }

    pub fn save(&self, record: &Record) -> Result<()> {
        write_json(&self.folder.join(RESULTS), record)
    }

    pub fn save_evaluation(&self, results: &Results) -> Result<()> {
        for program in &results.programs {
            for site in &program.sites {
                let mut evidence = site.judgement.iter().flat_map(|given| &given.evidence);
                if let Some(script) = evidence.find_map(|given| given.script.as_ref()) {
                    let name = format!("witnesses/{}_{}.py", program.id, site.start_line);
                    write_atomically(&self.folder.join(name), script.as_bytes())?;
                }
            }
        }
        write_json(&self.folder.join(EVALUATION), results)
    }

    pub fn is_evaluated(&self) -> bool {
        self.folder.join(EVALUATION).exists()
    }

    /// `None` for a run of the original tool, or one that was killed before its first save.
    pub fn record(&self) -> Result<Option<Record>> {
        let path = self.folder.join(RESULTS);
        if !path.exists() || self.original_record().is_some() {
            return Ok(None);
        }
        read_json(&path).map(Some)
    }

    /// What the run records about each program, by the name of its file in `source_files`.
    pub fn program_records(&self) -> Result<BTreeMap<String, ProgramRecord>> {
        let mut by_name = BTreeMap::new();
        for program in self.record()?.into_iter().flat_map(|r| r.results.programs) {
            let record = ProgramRecord {
                provenance: program.provenance,
                support: program.support,
                environment: program.environment,
            };
            by_name.insert(format!("{}.py", program.id), record);
        }
        if let Some(original) = self.original_record() {
            for entry in original.results {
                let provenance = Provenance {
                    generator: "model".to_owned(),
                    seed_url: entry.seed_issue,
                    model: original.model_used.clone(),
                    ..Provenance::default()
                };
                let record = ProgramRecord {
                    provenance,
                    ..ProgramRecord::default()
                };
                by_name.insert(entry.filename, record);
            }
        }
        Ok(by_name)
    }

    fn original_record(&self) -> Option<OriginalRecord> {
        serde_json::from_str(&read_text(&self.folder.join(RESULTS)).ok()?).ok()
    }
}

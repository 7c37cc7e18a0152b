//! The findings behind a promoted case.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Candidate, reason_to_refuse};
use crate::model::diagnostic::Tool;
use crate::store::corpus::Corpus;
use crate::store::files::read_text;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Accusation {
    /// The finding's id.
    pub id: String,
    pub checker: Tool,
    pub version: String,
}

impl Accusation {
    /// The finding that a case's `provenance.json` names. `None` for a plain program.
    pub fn in_provenance(path: &Path) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Stored {
            finding: Option<Accusation>,
        }
        Ok(serde_json::from_str::<Stored>(&read_text(path)?)?.finding)
    }
}

/// The accepted findings of a workspace, by the folder name of the case that each gives. A case's
/// provenance names only the first finding on its program.
pub fn accusations_by_case(workspace: &Path) -> Result<BTreeMap<String, Vec<Accusation>>> {
    let mut by_case: BTreeMap<String, Vec<Accusation>> = BTreeMap::new();
    for entry in Corpus::open(workspace).list()?.entries {
        if reason_to_refuse(&entry.finding).is_none() {
            let accusation = Accusation {
                id: entry.finding.id.clone(),
                checker: entry.finding.checker,
                version: entry.finding.version.clone(),
            };
            let case = Candidate::from(entry).name();
            by_case.entry(case).or_default().push(accusation);
        }
    }
    Ok(by_case)
}

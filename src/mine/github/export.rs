//! Reads the files of `mine --from`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::GitHubIssue;
use crate::process::check_stop;
use crate::store::files::read_text;

/// Takes a list, several lists in a row (`--paginate`), a search result, or one issue a line.
pub fn read_export(path: &Path) -> Result<Vec<GitHubIssue>> {
    let advice = || {
        format!(
            "{} is not an export of issues; make one with `gh issue list --state all \
             --json number,url,title,author,body,labels,state,stateReason,comments`",
            path.display()
        )
    };
    let text = read_text(path)?;
    ensure!(!text.trim().is_empty(), advice());
    let mut entries = Vec::new();
    for value in serde_json::Deserializer::from_str(&text).into_iter() {
        check_stop()?;
        flatten(value.with_context(advice)?, &mut entries);
    }
    let issues: Vec<GitHubIssue> = entries.iter().filter_map(GitHubIssue::read).collect();
    ensure!(entries.is_empty() || !issues.is_empty(), advice());
    Ok(issues)
}

fn flatten(value: Value, entries: &mut Vec<Value>) {
    match value {
        Value::Array(items) => items.into_iter().for_each(|item| flatten(item, entries)),
        mut search if search["items"].is_array() => flatten(search["items"].take(), entries),
        entry => entries.push(entry),
    }
}

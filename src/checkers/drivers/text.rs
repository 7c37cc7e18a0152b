//! Reads reports that are lines of text.

use anyhow::{Context, Result};
use regex::Regex;

use super::Entry;

/// Splits off the last line, which proves that a report is whole.
pub fn split_summary(stdout: &str) -> (&str, &str) {
    let stdout = stdout.trim();
    stdout.rsplit_once('\n').unwrap_or(("", stdout))
}

/// Each of `shapes` names the groups `file`, `line`, `column`, `severity`, `rule` and `message`.
/// A line that matches none of them continues the last message, which may quote a string with
/// line breaks from the program.
pub fn entries(body: &str, shapes: &[Regex]) -> Result<Vec<Entry>> {
    let mut entries: Vec<Entry> = Vec::new();
    for line in body.lines().filter(|line| !line.trim().is_empty()) {
        let Some(parts) = shapes.iter().find_map(|shape| shape.captures(line)) else {
            let last = entries.last_mut();
            let last = last.with_context(|| format!("`{line:.200}` is not a diagnostic"))?;
            last.diagnostic.message.extend(["\n", line]);
            continue;
        };
        let part = |name| parts.name(name).map(|found| found.as_str());
        let number = |name| part(name).and_then(|n| n.parse().ok()).unwrap_or(1);
        entries.push(Entry::new(
            part("file").unwrap_or_default(),
            [number("line"), number("column")],
            part("severity").unwrap_or_default(),
            part("rule"),
            part("message").unwrap_or_default(),
        ));
    }
    Ok(entries)
}

/// For patterns that are written in the source.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is a constant, and tests compile it")
}

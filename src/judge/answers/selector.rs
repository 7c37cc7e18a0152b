//! How a rule file picks out diagnostics.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use anyhow::Result;
use regex::{Captures, Regex, RegexBuilder};
use serde::Deserialize;

use crate::model::diagnostic::{Diagnostic, Tool};

/// A regular expression remembers the states that each new text takes it through, by default up to
/// 2 MB for each thread. With hundreds of expressions, that would grow all night.
const CACHE_BYTES: usize = 32 << 10;

/// A regular expression that is compiled on first use, as most runs need few of them.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Pattern {
    text: String,
    compiled: OnceLock<Result<Regex, regex::Error>>,
}

impl From<String> for Pattern {
    fn from(text: String) -> Self {
        let compiled = OnceLock::new();
        Self { text, compiled }
    }
}

impl Pattern {
    pub fn regex(&self) -> Result<&Regex, regex::Error> {
        let compile = || {
            RegexBuilder::new(&self.text)
                .dfa_size_limit(CACHE_BYTES)
                .build()
        };
        let compiled = self.compiled.get_or_init(compile);
        compiled.as_ref().map_err(Clone::clone)
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_ok_and(|regex| regex.is_match(text))
    }

    pub fn captures<'t>(&self, text: &'t str) -> Option<Captures<'t>> {
        self.regex().ok()?.captures(text)
    }
}

/// A table whose keys are checkers' names; `"mypy zuban"` stands for both.
#[derive(Deserialize)]
#[serde(try_from = "BTreeMap<String, T>")]
pub struct ByTool<T>(Vec<(Vec<Tool>, T)>);

impl<T> Default for ByTool<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> TryFrom<BTreeMap<String, T>> for ByTool<T> {
    type Error = String;

    fn try_from(table: BTreeMap<String, T>) -> Result<Self, String> {
        let tool = |name: &str| Tool::named(name).ok_or(format!("`{name}` is not a checker"));
        let entries = table.into_iter().map(|(names, value)| {
            let tools: Result<_, String> = names.split_whitespace().map(tool).collect();
            Ok((tools?, value))
        });
        entries.collect::<Result<_, String>>().map(Self)
    }
}

impl<T> ByTool<T> {
    pub fn of(&self, tool: Tool) -> impl Iterator<Item = &T> {
        let entries = self
            .0
            .iter()
            .filter(move |(tools, _)| tools.contains(&tool));
        entries.map(|(_, value)| value)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, value)| value)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a list of rule names, or a regular expression")]
pub enum Selector {
    /// Each is `rule` or `prefix*`, optionally followed by `: words in the message`.
    Rules(Vec<String>),
    /// Matched against `rule: message`.
    Pattern(Pattern),
}

impl ByTool<Selector> {
    pub fn selects(&self, tool: Tool, diagnostic: &Diagnostic) -> bool {
        let rule = diagnostic.rule.as_deref().unwrap_or_default();
        let is_named = |entry: &String| {
            let (name, words) = entry.split_once(": ").unwrap_or((entry, ""));
            let fits = (name.strip_suffix('*')).map_or(name == rule, |stem| rule.starts_with(stem));
            fits && diagnostic.message.contains(words)
        };
        self.of(tool).any(|selector| match selector {
            Selector::Rules(entries) => entries.iter().any(is_named),
            Selector::Pattern(pattern) => {
                pattern.is_match(&format!("{rule}: {}", diagnostic.message))
            }
        })
    }

    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.values().filter_map(|selector| match selector {
            Selector::Pattern(pattern) => Some(pattern),
            Selector::Rules(_) => None,
        })
    }
}

/// Compiles the patterns of the entry `id`, to report a faulty one.
pub fn verify<'a>(id: &str, patterns: impl IntoIterator<Item = &'a Pattern>) -> Result<()> {
    for pattern in patterns {
        if let Err(error) = pattern.regex() {
            anyhow::bail!("the rule `{id}` has a faulty regular expression: {error}");
        }
    }
    Ok(())
}

//! Which checkers to run, as `--checkers` spells it.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use pep440_rs::Version;

use crate::model::diagnostic::Tool;

/// Never empty, and without repeats.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Selection(Vec<Choice>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    pub tool: Tool,
    pub source: Source,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    Pinned,
    Latest,
    Release(Version),
    /// A maintainer's own build.
    Path(PathBuf),
}

impl Selection {
    pub fn choices(&self) -> &[Choice] {
        &self.0
    }
}

impl Default for Selection {
    fn default() -> Self {
        let source = Source::Pinned;
        let pinned = |tool| Choice {
            tool,
            source: source.clone(),
        };
        Self(Tool::ALL.map(pinned).into())
    }
}

impl FromStr for Selection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut choices = Vec::new();
        for item in text.split(',').map(str::trim).filter(|it| !it.is_empty()) {
            let choice = item.parse()?;
            ensure!(!choices.contains(&choice), "`{item}` is selected twice");
            choices.push(choice);
        }
        ensure!(
            !choices.is_empty(),
            "no checker is selected; choose from {}",
            tool_names()
        );
        Ok(Self(choices))
    }
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(item: &str) -> Result<Self> {
        let (name, rest) = item.split_at(item.find(['@', '=']).unwrap_or(item.len()));
        ensure!(
            !name.contains('/'),
            "say which checker `{item}` is a build of, as in ty={item}"
        );
        let tool = tool_named(name)?;
        let source = match rest.split_at_checked(1) {
            None => Source::Pinned,
            Some(("@", "latest")) => Source::Latest,
            Some(("@", version)) => Source::Release(version.parse().ok().with_context(|| {
                format!("`{version}` is not a version; write {name}@1.2.3 or {name}@latest")
            })?),
            Some((_, "")) => bail!("`{item}` lacks the path of an executable"),
            Some((_, path)) if path.starts_with('=') => {
                bail!("write {name}@{} to select a version", &path[1..])
            }
            Some((_, path)) => Source::Path(path.into()),
        };
        Ok(Self { tool, source })
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<String> = self.0.iter().map(Choice::to_string).collect();
        formatter.write_str(&items.join(","))
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.tool.name();
        match &self.source {
            Source::Pinned => formatter.write_str(name),
            Source::Latest => write!(formatter, "{name}@latest"),
            Source::Release(version) => write!(formatter, "{name}@{version}"),
            Source::Path(path) => write!(formatter, "{name}={}", path.display()),
        }
    }
}

pub fn tool_named(name: &str) -> Result<Tool> {
    Tool::named(name)
        .with_context(|| format!("unknown checker `{name}`; choose from {}", tool_names()))
}

fn tool_names() -> String {
    Tool::ALL.map(Tool::name).join(", ")
}

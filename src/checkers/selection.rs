//! Which checkers to run, as `--checkers` spells it.

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use pep440_rs::Version;

use super::Cost;
use crate::model::diagnostic::Tool;

/// With fewer tools than this, a missed error cannot be told from a hole in the type system.
const FEWEST_TOOLS: usize = 3;
/// A checker counts as outvoted when three other tools agree against it.
const TOOLS_FOR_A_VOTE: usize = 4;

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

    /// Adds the cheapest pinned tools that a search needs to judge the selected ones, and returns
    /// them. Builds of a single tool are compared with each other, and need none.
    pub fn add_references(&mut self) -> Vec<Tool> {
        let selected: BTreeSet<Tool> = self.0.iter().map(|choice| choice.tool).collect();
        if selected.len() >= FEWEST_TOOLS || selected.len() == 1 && self.0.len() > 1 {
            return Vec::new();
        }
        let mut references = Tool::ALL.to_vec();
        references.retain(|tool| !selected.contains(tool));
        references.sort_by(|&a, &b| Cost::of(a).program.total_cmp(&Cost::of(b).program));
        references.truncate(TOOLS_FOR_A_VOTE - selected.len());
        references.sort();
        self.0.extend(references.iter().map(|&tool| Choice {
            tool,
            source: Source::Pinned,
        }));
        references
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

#[cfg(test)]
mod tests {
    use super::Selection;

    #[test]
    fn one_or_two_tools_get_the_cheapest_references() {
        for (given, searched) in [
            ("ty", "ty,mypy,pyrefly,zuban"),
            ("pyright@latest", "pyright@latest,pyrefly,ty,zuban"),
            ("ty,zuban", "ty,zuban,mypy,pyrefly"),
            ("ty,ty=./ty,mypy", "ty,ty=./ty,mypy,pyrefly,zuban"),
            ("ty,ty=./ty", "ty,ty=./ty"),
            ("pyrefly,ty,zuban", "pyrefly,ty,zuban"),
        ] {
            let mut selection: Selection = given.parse().unwrap();
            selection.add_references();
            assert_eq!(selection.to_string(), searched);
        }
    }
}

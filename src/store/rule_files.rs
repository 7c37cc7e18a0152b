//! The TOML files of `oracle-rules/`, and a user's own in the same layout.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use regex::Regex;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::files::read_text;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/oracle-rules");

/// Reads `section/*.toml`: the built-in files, then those of each user folder, by name.
pub fn load<T: DeserializeOwned>(section: &str, user_folders: &[PathBuf]) -> Result<Vec<T>> {
    let built_in = BUILT_IN.get_dir(section).into_iter().flat_map(Dir::files);
    let mut files: Vec<(PathBuf, String)> = built_in
        .filter_map(|file| Some((file.path().to_owned(), file.contents_utf8()?.to_owned())))
        .collect();
    for folder in user_folders {
        ensure!(
            BUILT_IN.dirs().any(|it| folder.join(it.path()).is_dir()),
            "{} is no folder of rules; give --rules one that holds rules/, known-differences/ \
             or messages/, with the TOML files inside those",
            folder.display()
        );
        let listing = fs::read_dir(folder.join(section)).into_iter().flatten();
        let mut paths: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
        paths.sort();
        for path in paths {
            let text = read_text(&path)?;
            files.push((path, text));
        }
    }
    let parse = |(path, text): (PathBuf, String)| {
        toml::from_str(&text)
            .with_context(|| format!("{} is not a valid rule file", path.display()))
    };
    files.into_iter().map(parse).collect()
}

/// A regular expression in a rule file.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(Regex);

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Regex::new(&text).map(Self)
    }
}

impl std::ops::Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}

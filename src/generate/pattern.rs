//! Divergence patterns: one TOML file each, built in or from a user's folder.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::rng::SeededRng;
use super::templates::Template;
use super::templates::holes::{Filler, Holes};
use super::templates::vocabulary::Vocabulary;
use crate::store::files::read_text;
use crate::syntax::Module;

/// How many programs each template of a user's pattern must give to show that it works.
const TRIALS: u64 = 25;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    /// The name of its file, without `.toml`.
    #[serde(skip)]
    pub id: String,
    pub description: String,
    #[serde(default)]
    pub peps: Vec<u32>,
    pub family: String,
    templates: Vec<Template>,
    #[serde(default)]
    holes: Holes,
}

impl Pattern {
    pub(super) fn parse(path: &Path, text: &str, vocabulary: &Vocabulary) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let mut pattern: Self = toml::from_str(&text)?;
        pattern.id = super::file_stem(path);
        ensure!(!pattern.templates.is_empty(), "`templates` is empty");
        pattern.holes.check(&pattern.templates, vocabulary)?;
        Ok(pattern)
    }

    /// The patterns in a user's folder, in the order of their names.
    pub(super) fn read_folder(folder: &Path, vocabulary: &Vocabulary) -> Result<Vec<Self>> {
        let shown = folder.display();
        let mut paths = fs::read_dir(folder)
            .and_then(|entries| {
                entries
                    .map(|entry| Ok(entry?.path()))
                    .collect::<Result<Vec<_>, _>>()
            })
            .with_context(|| format!("cannot read the pattern folder {shown}"))?;
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
        paths.sort();
        ensure!(
            !paths.is_empty(),
            "the pattern folder {shown} holds no .toml file"
        );
        let read = |path: &Path| -> Result<Self> {
            let pattern = Self::parse(path, &read_text(path)?, vocabulary)?;
            pattern.try_out(vocabulary)?;
            Ok(pattern)
        };
        let patterns = paths.iter().map(|path| {
            read(path).with_context(|| format!("cannot use the pattern {}", path.display()))
        });
        patterns.collect()
    }

    pub(super) fn write(&self, vocabulary: &Vocabulary, rng: &mut SeededRng) -> Result<String> {
        Filler::new(vocabulary, &self.holes, rng).fill_one_of(&self.templates)
    }

    fn try_out(&self, vocabulary: &Vocabulary) -> Result<()> {
        for (number, template) in (1..).zip(&self.templates) {
            for seed in 0..TRIALS {
                let mut rng = SeededRng::new(&self.id, seed);
                let body = Filler::new(vocabulary, &self.holes, &mut rng).fill(template);
                let text =
                    vocabulary.complete(&body.with_context(|| format!("template {number}"))?);
                Module::parse(&text).with_context(|| {
                    format!("template {number} gave a program that is not Python:\n\n{text}\n")
                })?;
            }
        }
        Ok(())
    }
}

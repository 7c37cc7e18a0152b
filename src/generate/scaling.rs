//! Families of programs with a size, such as calls nested to a given depth.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Deserialize;

static REPEATED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)\{\{(.*?)\}\}").expect("the expression is valid"));

/// `patterns/shared/scaling.toml`, which explains the notation.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Families {
    pub family: Vec<Family>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    name: String,
    pub largest: usize,
    code: String,
}

impl Family {
    /// Its name as a generator.
    pub fn name(&self) -> String {
        format!("{}{}", super::SCALING, self.name)
    }

    /// Without its imports.
    pub(super) fn body(&self, size: usize) -> String {
        let repeated = |found: &Captures<'_>| -> String {
            // A space keeps a brace of the code apart from those of the notation.
            let text = found[1]
                .strip_prefix(" {")
                .map_or(found[1].to_owned(), |it| format!("{{{it}"));
            let text = text
                .strip_suffix("} ")
                .map_or(text.clone(), |it| format!("{it}}}"));
            let step = |step: usize| {
                text.replace("#+", &(step + 1).to_string())
                    .replace('#', &step.to_string())
            };
            (0..size).map(step).collect()
        };
        REPEATED
            .replace_all(&self.code, repeated)
            .replace('#', &size.to_string())
    }
}

//! How alike two programs are, whatever their names, comments, literals and imports.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::mine::extract::{Names, words};
use crate::syntax::Module;

/// In percent. Changing one annotation of a ten-line program usually stays above it.
const NEAR_COPY: usize = 85;
const RUN: usize = 4;

/// The runs of tokens in a program.
pub struct Shape(HashSet<u64>);

impl Shape {
    /// `None` when the text does not parse.
    pub fn of(text: &str) -> Option<Self> {
        let module = Module::parse(text).ok()?;
        let names = Names::of(&module);
        let all: Vec<&str> = words(&module).collect();
        let statements = all.split_inclusive(|word| *word == ";");
        let kept = statements.filter(|words| !matches!(words[0], "import" | "from"));
        let plain: Vec<&str> = (kept.flatten())
            .map(|&word| match word {
                _ if word.starts_with("__") || names.imported.contains(word) => word,
                _ if names.bound.contains(word) => "name",
                _ if word.starts_with(['"', '\'']) => "''",
                _ if word.starts_with(|c: char| c.is_ascii_digit()) => "0",
                _ => word,
            })
            .collect();
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        Some(Self(
            plain.windows(RUN).map(|run| hasher.hash_one(run)).collect(),
        ))
    }

    /// The shared part of all runs, in percent.
    pub fn likeness(&self, other: &Self) -> usize {
        let shared = self.0.intersection(&other.0).count();
        shared * 100 / (self.0.len() + other.0.len() - shared).max(1)
    }

    pub fn is_near_copy_of(&self, other: &Self) -> bool {
        self.likeness(other) >= NEAR_COPY
    }
}

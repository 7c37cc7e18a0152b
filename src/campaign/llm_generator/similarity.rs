//! How alike two programs are, whatever their names, comments, literals and imports.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::mine::extract::{Names, words};
use crate::syntax::Module;

/// A ten-line program with one annotation changed is usually still this similar to its original.
const NEAR_COPY_PERCENT: usize = 85;
const SHINGLE_LENGTH: usize = 4;

/// The hashes of every sequence of `SHINGLE_LENGTH` consecutive tokens in a program.
pub struct Shingles(HashSet<u64>);

impl Shingles {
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
            plain
                .windows(SHINGLE_LENGTH)
                .map(|run| hasher.hash_one(run))
                .collect(),
        ))
    }

    /// The Jaccard index of the two sets, in percent.
    pub fn similarity(&self, other: &Self) -> usize {
        let shared = self.0.intersection(&other.0).count();
        shared * 100 / (self.0.len() + other.0.len() - shared).max(1)
    }

    pub fn is_near_copy_of(&self, other: &Self) -> bool {
        self.similarity(other) >= NEAR_COPY_PERCENT
    }
}

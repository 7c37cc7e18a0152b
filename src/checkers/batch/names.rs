//! The names that programs and canaries have in a batch.
//!
//! A program must not be able to import another. A folder for each would not see to that, because
//! mypy lets any file on its command line import any other by name. So every name starts with a
//! hash of the whole batch, which no program in the batch can contain.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::checkers::drivers::pattern;
use crate::model::program::short_hash;

/// What messages call the program, as does the command line that reproduces them.
pub const SHOWN_MODULE: &str = "repro";
/// How the name of every canary ends.
pub const CANARY_SUFFIX: &str = "_canary.py";

static MODULE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?<prefix>ptfx[0-9a-f]*)_m(?<index>[0-9]+)(?<suffix>\.py(?-u:\b)|\.[A-Za-z_<]?)?")
});

pub struct Names {
    pub prefix: String,
}

impl Names {
    /// `texts` are all the files in the batch that a user wrote.
    pub fn unguessable_by<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let hashes: String = texts.map(short_hash).collect();
        Self {
            prefix: format!("ptfx{}", short_hash(&hashes)),
        }
    }

    pub fn program(&self, index: usize) -> String {
        format!("{}_m{index}.py", self.prefix)
    }

    /// Checkers go through files by name or as given, in either direction.
    /// A faulty canary at each end shows that they went all the way.
    pub fn faulty_canaries(&self) -> [String; 2] {
        ["0", "z"].map(|end| format!("{}_{end}{CANARY_SUFFIX}", self.prefix))
    }

    pub fn valid_canary(&self) -> String {
        format!("{}_valid{CANARY_SUFFIX}", self.prefix)
    }

    /// The index of each program that a path or a crash report names.
    pub fn mentioned_in(&self, text: &str) -> impl Iterator<Item = usize> {
        (MODULE.captures_iter(text))
            .filter(|found| found["prefix"] == self.prefix)
            .filter_map(|found| found["index"].parse().ok())
    }

    /// Calls every program `repro`, and drops the module from the names of its classes.
    pub fn scrub(&self, text: &str) -> String {
        let rename = |found: &Captures| match found.name("suffix").map_or("", |it| it.as_str()) {
            _ if found["prefix"] != self.prefix => found[0].to_owned(),
            suffix @ ("" | "." | ".py") => format!("{SHOWN_MODULE}{suffix}"),
            qualified => qualified[1..].to_owned(),
        };
        MODULE.replace_all(text, rename).into_owned()
    }
}

//! Known differences: divergences that the spec permits or a checker documents as deliberate.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::judge::answers::selector::{ByTool, Pattern, Selector, verify};
use crate::judge::source::Context;
use crate::judge::source::constructs::Construct;
use crate::model::diagnostic::{Diagnostic, Tool};
use crate::model::evaluation::Citation;
use crate::store::rule_files;

pub struct Differences(Vec<Difference>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    difference: Vec<Difference>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difference {
    pub id: String,
    reason: String,
    source: String,
    /// What `flags` matches is no complaint about types: the checker accepts the site.
    #[serde(default)]
    pub lint: bool,
    /// A difference of precision, which gives way to a proof.
    #[serde(default)]
    pub precision: bool,
    /// These flags are the checker's own choice.
    #[serde(default)]
    flags: ByTool<Selector>,
    /// These checkers may stay silent.
    #[serde(default)]
    silent: Vec<Tool>,
    /// These checkers may say anything.
    #[serde(default)]
    free: Vec<Tool>,
    construct: Option<Construct>,
    /// Matched against the lines of the site.
    site: Option<Pattern>,
    /// Matched against the whole program.
    file: Option<Pattern>,
    /// Matched against the checker's version.
    releases: Option<Pattern>,
}

impl Differences {
    pub fn load(rule_folders: &[PathBuf]) -> Result<Self> {
        let files: Vec<File> = rule_files::load("known-differences", rule_folders)?;
        let all: Vec<Difference> = files.into_iter().flat_map(|file| file.difference).collect();
        for difference in &all {
            let id = &difference.id;
            let frees_any = !difference.silent.is_empty() || !difference.free.is_empty();
            ensure!(
                frees_any || difference.flags.values().next().is_some(),
                "the known difference `{id}` names no checker; give it `flags`, `silent` or `free`"
            );
            let has_condition = difference.construct.is_some()
                || difference.site.is_some()
                || difference.file.is_some();
            ensure!(
                has_condition || !frees_any,
                "the known difference `{id}` would hold everywhere; \
                 give it a `construct`, `site` or `file`"
            );
        }
        let differences = Self(all);
        if !rule_folders.is_empty() {
            differences.verify()?;
        }
        Ok(differences)
    }

    fn verify(&self) -> Result<()> {
        self.0.iter().try_for_each(|known| {
            let conditions = known.site.iter().chain(&known.file).chain(&known.releases);
            verify(&known.id, conditions.chain(known.flags.patterns()))
        })
    }

    /// Those that can hold somewhere in this program.
    pub fn for_file(&self, text: &str) -> Vec<&Difference> {
        let fits = |known: &&Difference| known.file.as_ref().is_none_or(|file| file.is_match(text));
        self.0.iter().filter(fits).collect()
    }
}

impl Difference {
    pub fn holds_in(&self, version: &str) -> bool {
        (self.releases.as_ref()).is_none_or(|releases| releases.is_match(version))
    }

    pub fn covers(&self, tool: Tool, diagnostic: &Diagnostic) -> bool {
        self.flags.selects(tool, diagnostic)
    }

    pub fn frees(&self, tool: Tool, flags: bool) -> bool {
        self.free.contains(&tool) || (!flags && self.silent.contains(&tool))
    }

    pub fn applies(&self, context: &Context<'_>, site: usize) -> bool {
        (self.site.as_ref()).is_none_or(|pattern| pattern.is_match(&context.lines_of(site)))
            && (self.construct).is_none_or(|construct| context.has(construct, site))
    }

    pub fn citation(&self) -> Citation {
        Citation {
            id: self.id.clone(),
            reason: self.reason.clone(),
            source: self.source.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Differences;

    #[test]
    fn the_built_in_entries_compile_and_cite_a_page() {
        let differences = Differences::load(&[]).unwrap();
        differences.verify().unwrap();
        let mut ids = std::collections::BTreeSet::new();
        for known in &differences.0 {
            assert!(known.source.starts_with("https://"), "{}", known.id);
            assert!(ids.insert(&known.id), "{} is listed twice", known.id);
        }
    }
}

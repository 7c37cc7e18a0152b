//! Known differences: divergences that the spec permits or a checker documents as deliberate.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::control::REWRITES;
use crate::judge::answers::selector::{ByTool, Pattern, Selector, verify};
use crate::judge::source::Context;
use crate::judge::source::constructs::Construct;
use crate::model::diagnostic::{CheckerId, Diagnostic, Tool};
use crate::model::evaluation::Citation;
use crate::store::rule_files;
use crate::syntax::Directive;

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
    /// The diagnostics in `flags` are advice and not type errors, so they do not flag the site.
    #[serde(default)]
    pub lint: bool,
    /// It is only about how precise a type is, so it does not hold where a type is proved wrong.
    #[serde(default)]
    pub precision: bool,
    /// Its diagnostics leave the declared types as they are, so they excuse no answer elsewhere.
    #[serde(default)]
    pub keeps_types: bool,
    /// The diagnostics that each checker may give.
    #[serde(default)]
    flags: ByTool<Selector>,
    /// These checkers may stay silent.
    #[serde(default)]
    silent: Vec<Tool>,
    /// These checkers may say anything.
    #[serde(default)]
    free: Vec<Tool>,
    /// The rewrites on which each checker may change its answer, anywhere.
    #[serde(default)]
    controls: ByTool<Vec<String>>,
    construct: Option<Construct>,
    /// Matched against the lines of the site.
    site: Option<Pattern>,
    /// Matched against the lines of the site, and of each site that it depends on.
    uses: Option<Pattern>,
    /// Must match neither the site nor a header that it stands under.
    unless: Option<Pattern>,
    /// The file has a comment that sets the options of one of these checkers.
    #[serde(default)]
    configured: Vec<Tool>,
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
            let rewrites = || difference.controls.values().flatten();
            let frees_any = !difference.silent.is_empty() || !difference.free.is_empty();
            ensure!(
                frees_any
                    || rewrites().next().is_some()
                    || difference.flags.values().next().is_some(),
                "the known difference `{id}` names no checker; give it `flags`, `silent`, `free` or `controls`"
            );
            for rewrite in rewrites() {
                ensure!(
                    REWRITES.iter().any(|it| it.id == rewrite),
                    "the known difference `{id}` names `{rewrite}`, which is no rewrite; docs/experiments.md lists them"
                );
            }
            let has_condition = difference.construct.is_some()
                || difference.site.is_some()
                || difference.uses.is_some()
                || !difference.configured.is_empty()
                || difference.file.is_some();
            ensure!(
                rewrites().next().is_none() || !has_condition && difference.unless.is_none(),
                "the known difference `{id}` has `controls`, which hold everywhere; move its conditions to an entry of their own"
            );
            ensure!(
                has_condition || !frees_any,
                "the known difference `{id}` would hold everywhere; \
                 give it a `construct`, `site`, `uses`, `configured` or `file`"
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
            let conditions = [
                &known.site,
                &known.uses,
                &known.unless,
                &known.file,
                &known.releases,
            ];
            let conditions = conditions.into_iter().flatten();
            verify(&known.id, conditions.chain(known.flags.patterns()))
        })
    }

    /// Whether the checker changes its answer on this rewrite's controls by design.
    pub fn allows_control(&self, checker: &CheckerId, rewrite: &str) -> bool {
        let held = self.0.iter().filter(|it| it.holds_in(&checker.version));
        let mut rewrites = held.flat_map(|it| it.controls.of(checker.tool)).flatten();
        rewrites.any(|it| it == rewrite)
    }

    /// Those that can hold somewhere in this program.
    pub fn for_file(&self, text: &str) -> Vec<&Difference> {
        let fits = |known: &&Difference| known.file.as_ref().is_none_or(|file| file.is_match(text));
        self.0.iter().filter(fits).collect()
    }
}

impl Difference {
    /// Whether it holds for this release of a checker.
    pub fn holds_in(&self, version: &str) -> bool {
        (self.releases.as_ref()).is_none_or(|releases| releases.is_match(version))
    }

    /// Whether its `flags` select this diagnostic.
    pub fn allows_diagnostic(&self, tool: Tool, diagnostic: &Diagnostic) -> bool {
        self.flags.selects(tool, diagnostic)
    }

    /// Whether its `silent` or `free` permit a checker's answer, whatever the diagnostics say.
    pub fn allows_answer(&self, tool: Tool, has_flagged: bool) -> bool {
        self.free.contains(&tool) || (!has_flagged && self.silent.contains(&tool))
    }

    /// Whether the site meets all its conditions. The cheapest are tested first.
    pub fn applies(&self, context: &Context<'_>, site: usize) -> bool {
        let matches = |pattern: &Pattern, site| pattern.is_match(&context.lines_of(site));
        let is_configured = |directive| matches!(directive, Directive::Configuration(tool) if self.configured.contains(&tool));
        (self.site.as_ref()).is_none_or(|pattern| matches(pattern, site))
            && (self.configured.is_empty() || context.directives_at(site).any(is_configured))
            && self.unless.as_ref().is_none_or(|pattern| {
                let mut around = context.outline().ancestors(site).chain([site]);
                !around.any(|site| matches(pattern, site))
            })
            && (self.construct).is_none_or(|construct| context.has(construct, site))
            && self.uses.as_ref().is_none_or(|pattern| {
                (pattern.regex()).is_ok_and(|regex| context.depends_on_text(regex, site))
            })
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
    use super::{Context, Differences};
    use crate::syntax::Module;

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

    /// A real checker reports a near miss, so only here can it be seen that its silence there
    /// would not be excused. `tests/cli/differences.rs` runs the same examples.
    #[test]
    fn no_checker_may_stay_silent_at_a_near_miss() {
        let differences = Differences::load(&[]).unwrap();
        let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/differences");
        for entry in std::fs::read_dir(examples).unwrap() {
            let path = entry.unwrap().path();
            let module = Module::parse(&std::fs::read_to_string(&path).unwrap()).unwrap();
            let context = Context::new(&module);
            let mut known = differences.for_file(module.text()).into_iter();
            let known = known
                .find(|it| path.file_stem().unwrap() == it.id.as_str())
                .unwrap();
            let marked = |marker| {
                let sites = 0..context.sites.len();
                sites
                    .filter(|&it| context.lines_of(it).contains(marker))
                    .collect::<Vec<_>>()
            };
            let applies = |site| known.applies(&context, site);
            assert!(marked("# allowed").into_iter().all(applies), "{}", known.id);
            if !known.silent.is_empty() || !known.free.is_empty() {
                assert!(
                    !marked("# near miss").into_iter().any(applies),
                    "{}",
                    known.id
                );
            }
        }
    }
}

//! Sets aside the errors that come from what a file imports, and say nothing about a checker.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::AnyNodeRef;

use crate::model::evaluation::{Citation, ProgramResult, SiteResult};
use crate::model::project::Project;
use crate::model::strength::Strength;
use crate::model::verdict::{Ruling, Truth, Verdict};
use crate::project::Installed;
use crate::syntax::imports::{Import, is_library_module, module_files};
use crate::syntax::{Module, Sites};

const IMPORT_ORDER: &str =
    "https://typing.python.org/en/latest/spec/distributing.html#import-resolution-ordering";

pub struct Dependencies<'a> {
    pub project: &'a Project,
    pub installed: &'a Installed,
    /// The files that stopped a checker, which then went on without them.
    pub replaced: &'a BTreeSet<String>,
}

/// Why a checker may know nothing of an imported module.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    Missing,
    Untyped,
    Unread,
}

/// The gaps that one file meets.
#[derive(Default)]
pub struct Gaps {
    /// By the first line of each site that imports such a module, or names something from one.
    sites: BTreeMap<u32, Gap>,
    pub missing_modules: BTreeSet<String>,
}

impl Dependencies<'_> {
    /// `path` is that of `result` from the import root.
    pub fn gaps(&self, path: &str, result: &ProgramResult) -> Gaps {
        let mut gaps = Gaps::default();
        let flagged: Vec<&SiteResult> = result.sites.iter().filter(|it| is_flagged(it)).collect();
        let module = (!flagged.is_empty()).then(|| Module::parse(&result.text).ok());
        let Some(module) = module.flatten() else {
            return gaps;
        };
        let imports = Import::all_in(&module);
        let affected: Vec<(&Import, Gap)> = (imports.iter())
            .filter_map(|import| Some((import, self.gap(import, path)?)))
            .collect();
        if affected.is_empty() {
            return gaps;
        }
        let sites = Sites::of(&module);
        for site in flagged {
            let mut names = BTreeSet::new();
            if let Some(index) = sites.index_at(site.start_line) {
                sites[index].walk(|node| {
                    if let AnyNodeRef::ExprName(name) = node {
                        names.insert(name.id.to_string());
                    }
                });
            }
            let lines = site.start_line..=site.end_line;
            let meets =
                |it: &&(&Import, Gap)| lines.contains(&it.0.line) || names.contains(&it.0.bound);
            for (import, gap) in affected.iter().filter(meets) {
                gaps.sites.entry(site.start_line).or_insert(*gap);
                let missing = import.top_level().filter(|_| *gap == Gap::Missing);
                gaps.missing_modules.extend(missing.map(str::to_owned));
            }
        }
        gaps
    }

    fn gap(&self, import: &Import, path: &str) -> Option<Gap> {
        let module = import.module(path).filter(|it| !is_library_module(it))?;
        let submodule = import.member.as_ref().map(|it| format!("{module}.{it}"));
        let mut files = [&module]
            .into_iter()
            .chain(&submodule)
            .flat_map(|it| module_files(it));
        if files.any(|it| self.project.unreadable.contains(&it) || self.replaced.contains(&it)) {
            return Some(Gap::Unread);
        }
        let top = module.split('.').next()?;
        if self.project.files.top_level_modules().any(|own| own == top) {
            None
        } else if !self.installed.has(&module) {
            Some(Gap::Missing)
        } else {
            (!self.installed.is_typed(&module)).then_some(Gap::Untyped)
        }
    }
}

impl Gaps {
    /// Leaves each of these sites to the checkers, as a known difference does.
    pub fn excuse(&self, result: &mut ProgramResult) {
        for site in &mut result.sites {
            let Some(gap) = self.sites.get(&site.start_line) else {
                continue;
            };
            site.divergent = false;
            site.known_differences.insert(0, gap.citation());
            site.answers.values_mut().for_each(|it| it.allowed = true);
            if let Some(judgement) = &mut site.judgement {
                judgement.truth = Truth::Either;
                judgement.evidence.clear();
                let allowed = Ruling::new(Verdict::Allowed, Strength::CERTAIN);
                judgement
                    .verdicts
                    .values_mut()
                    .for_each(|it| it.clone_from(&allowed));
            }
        }
        result.divergent =
            !result.failures.is_empty() || result.sites.iter().any(|it| it.divergent);
    }
}

impl Gap {
    fn citation(self) -> Citation {
        let (id, reason) = match self {
            Self::Missing => (
                "missing-dependency",
                "The statement uses a module that is not installed. Some checkers have stubs for it anyway.",
            ),
            Self::Untyped => (
                "untyped-dependency",
                "The statement uses a package without `py.typed`. Some checkers read its source, and others take it for `Any`.",
            ),
            Self::Unread => (
                "unread-module",
                "The statement uses a module that is compiled, does not parse or stopped a checker, and that Pytifex replaced with `Any`.",
            ),
        };
        Citation {
            id: id.to_owned(),
            reason: reason.to_owned(),
            source: IMPORT_ORDER.to_owned(),
        }
    }
}

fn is_flagged(site: &SiteResult) -> bool {
    site.answers.values().any(|answer| answer.flags)
}

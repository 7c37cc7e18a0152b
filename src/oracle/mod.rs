//! Rules from the typing spec, applied to the syntax tree alone.

//!
//! One pass (`checker`) goes through `statements` and `expressions`, tracks the `flow`, and applies
//! the `rules`. A broken rule gives a claim of error, and `validity` decides on the other sites.

// A `Validity` that is dropped could turn into a false accusation.
#![deny(unused_must_use)]

mod catalogue;
mod checker;
mod dependencies;
mod explanation;
mod expressions;
mod flow;
mod rules;
mod statements;
#[cfg(test)]
mod tests;
mod validity;
mod variables;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;
use ruff_text_size::TextRange;

use self::catalogue::{Catalogue, Rule};
use self::checker::{OracleChecker, Violation};
pub use self::explanation::{BrokenRule, Explanation, Step, StepKind, explain};
use crate::model::strength::Strength;
use crate::model::verdict::Truth;
use crate::model::withheld::{OracleReason, Withheld};
use crate::process::Stopped;
use crate::syntax::{Directive, Directives, Module, Sites};
use crate::types::SemanticModel;

/// What one rule says about one line.
#[derive(Debug, Clone)]
pub struct OracleClaim {
    pub line: u32,
    /// `Error` or `Ok`.
    pub truth: Truth,
    pub rule: String,
    pub pep: Option<u32>,
    /// A link to the rule's place in the spec.
    pub spec: String,
    pub message: String,
    pub strength: Strength,
    /// For an error, the other lines where a checker may report it. For a valid site, the
    /// definitions that it depends on.
    pub related: Vec<u32>,
}

/// What the oracle makes of one program.
#[derive(Default)]
pub struct Examination {
    /// In line order.
    pub claims: Vec<OracleClaim>,
    /// By a site's first line: why it is called neither valid nor an error.
    pub withheld: BTreeMap<u32, Withheld>,
}

pub struct Oracle {
    catalogue: Catalogue,
}

impl Oracle {
    pub fn new(rule_folders: &[PathBuf]) -> Result<Self> {
        Ok(Self {
            catalogue: Catalogue::load(rule_folders)?,
        })
    }

    pub fn examine(&self, module: &Module) -> Result<Examination, Stopped> {
        let model = SemanticModel::new(module);
        let oracle = OracleChecker::run(&model, &self.catalogue)?;
        let (sites, directives) = (Sites::of(module), Directives::of(module));
        let doubts = oracle.doubts(&sites, &directives);
        let mut claims = self.errors(&oracle);
        let reported: BTreeSet<u32> = claims.iter().map(|claim| claim.line).collect();
        let related = claims.iter().flat_map(|claim| &claim.related);
        let related: BTreeSet<u32> = related.copied().collect();
        claims.retain(|claim| {
            let is_doubtful = sites
                .index_at(claim.line)
                .is_some_and(|site| doubts.contains_key(&site));
            // The aliases on a cycle all depend on one another.
            (!is_doubtful || claim.rule == "circular-alias")
                && !is_type_ignored(claim.line, &sites, &directives)
        });
        let claimed: BTreeSet<u32> = claims.iter().map(|claim| claim.line).collect();

        let file_obstacle = oracle.file_obstacle();
        let mut withheld = BTreeMap::new();
        for (index, site) in sites.iter().enumerate() {
            let within = |lines: &BTreeSet<u32>| {
                lines.range(site.start_line..=site.end_line).next().copied()
            };
            if within(&claimed).is_some() {
                continue;
            }
            let obstacle = doubts
                .get(&index)
                .cloned()
                .or_else(|| {
                    within(&reported).map(|line| Withheld::new(OracleReason::BreaksRule, line))
                })
                .or_else(|| oracle.verdict(site).err())
                .or_else(|| {
                    within(&related).map(|line| Withheld::new(OracleReason::MayCarryError, line))
                })
                .or_else(|| file_obstacle.clone());
            if let Some(obstacle) = obstacle {
                withheld.insert(site.start_line, obstacle);
            } else if let Some(rule) = self.catalogue.rule("valid-site") {
                let message =
                    "every expression here has a known type, and every operation on them is valid";
                let uses = oracle.dependencies(site);
                claims.push(claim(
                    rule,
                    site.start_line,
                    Truth::Ok,
                    message.to_owned(),
                    uses,
                ));
            }
        }
        claims.sort_by_key(|claim| claim.line);
        claims.dedup_by(|next, last| next.line == last.line && next.rule == last.rule);
        Ok(Examination { claims, withheld })
    }

    fn errors(&self, oracle: &OracleChecker<'_, '_>) -> Vec<OracleClaim> {
        let module = oracle.model.module;
        let lines = |range: &TextRange| module.line_at(range.start())..=module.line_at(range.end());
        let error = |violation: &Violation<'_>| {
            let rule = self.catalogue.rule(violation.rule)?;
            let line = module.line_at(violation.range.start());
            let related = violation.related.iter().filter(|range| !range.is_empty());
            let related = related.flat_map(lines).collect();
            Some(claim(
                rule,
                line,
                Truth::Error,
                violation.message.clone(),
                related,
            ))
        };
        oracle.violations.iter().filter_map(error).collect()
    }
}

/// Whether a `# type: ignore` lets a checker stay silent about an error on this line.
fn is_type_ignored(line: u32, sites: &Sites<'_>, directives: &Directives) -> bool {
    let site = sites.index_at(line).map(|index| &sites[index]);
    let lines = site.map_or(line..=line, |site| site.start_line..=site.end_line);
    directives.on(lines).any(|it| it == Directive::TypeIgnore)
}

fn claim(
    rule: &Rule,
    line: u32,
    truth: Truth,
    message: String,
    mut related: Vec<u32>,
) -> OracleClaim {
    related.sort_unstable();
    related.dedup();
    related.retain(|other| *other != line);
    let (pep, spec, strength) = (rule.pep, rule.link(), rule.confidence.into());
    OracleClaim {
        line,
        truth,
        rule: rule.id.clone(),
        pep,
        spec,
        message,
        strength,
        related,
    }
}

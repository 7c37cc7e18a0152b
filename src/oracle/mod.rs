//! Rules from the typing spec, applied to the syntax tree alone.

mod assignments;
mod bodies;
mod catalogue;
mod expressions;
mod flow;
mod invocations;
mod narrowing;
mod operators;
mod review;
mod rules;
mod statements;
mod validity;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use ruff_text_size::Ranged;

use self::catalogue::{Catalogue, Rule};
use self::review::OracleChecker;
use crate::model::strength::Strength;
use crate::model::verdict::Truth;
use crate::model::withheld::Withheld;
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

    pub fn examine(&self, module: &Module) -> Examination {
        let program = SemanticModel::new(module);
        let review = OracleChecker::of(&program, &self.catalogue);
        let mut claims = Vec::new();
        for finding in &review.violations {
            let line = module.line_at(finding.range.start());
            let spans = finding.related.iter().filter(|range| !range.is_empty());
            let related =
                spans.flat_map(|range| module.line_at(range.start())..=module.line_at(range.end()));
            if let Some(rule) = self.catalogue.rule(finding.rule) {
                claims.push(claim(
                    rule,
                    line,
                    Truth::Error,
                    finding.message.clone(),
                    related.collect(),
                ));
            }
        }
        let mut blamed: Vec<u32> = claims
            .iter()
            .flat_map(|claim| claim.related.iter().chain([&claim.line]))
            .copied()
            .collect();
        blamed.sort_unstable();
        let sites = Sites::of(module);
        let directives = Directives::of(module);
        claims.retain(|claim| !is_type_ignored(claim.line, &sites, &directives));
        if let Some(rule) = self.catalogue.rule("valid-site") {
            for site in sites.iter().filter(|site| review.proves(site)) {
                if (site.start_line..=site.end_line)
                    .all(|line| blamed.binary_search(&line).is_err())
                {
                    let message = "every expression here has a known type, and every operation on them is valid";
                    claims.push(claim(
                        rule,
                        site.start_line,
                        Truth::Ok,
                        message.to_owned(),
                        review.dependencies(site),
                    ));
                }
            }
        }
        claims.sort_by_key(|claim| claim.line);
        claims.dedup_by(|next, last| next.line == last.line && next.rule == last.rule);
        let withheld = BTreeMap::new();
        Examination { claims, withheld }
    }
}

/// Whether a `# type: ignore` lifts the duty to report an error on this line.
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

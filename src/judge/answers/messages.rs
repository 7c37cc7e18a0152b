//! What checkers' messages mean: the requirement that one enforces, and the fact that it asserts.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use ruff_python_ast::AnyNodeRef;
use serde::Deserialize;

use crate::judge::answers::Case;
use crate::judge::answers::selector::{ByTool, Pattern, Selector, verify};
use crate::judge::evidence::Claim;
use crate::judge::evidence::refutations::Assertion;
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, Phase, Truth};
use crate::model::witness::{Witness, WitnessKind};
use crate::store::rule_files;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Messages {
    #[serde(rename = "requirement")]
    requirements: Vec<Requirement>,
    #[serde(rename = "assertion")]
    pub assertions: Vec<Assertion>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Requirement {
    id: String,
    pep: u32,
    /// A clause that completes "PEP N requires that".
    requires: String,
    /// The site must hold one of these.
    at: Vec<Node>,
    /// Matched against the site and the definitions that it depends on.
    uses: Option<Pattern>,
    /// The keys or kinds of the runtime faults that breaking it can cause.
    #[serde(default)]
    shows: Vec<String>,
    flags: ByTool<Selector>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Node {
    Assignment,
    Attribute,
    Call,
    Class,
    Function,
    Iteration,
    Operator,
    Pattern,
    Return,
    Subscript,
}

impl Messages {
    pub fn load(rule_folders: &[PathBuf]) -> Result<Self> {
        let mut all = Self::default();
        for file in rule_files::load::<Self>("messages", rule_folders)? {
            all.requirements.extend(file.requirements);
            all.assertions.extend(file.assertions);
        }
        if !rule_folders.is_empty() {
            all.verify()?;
        }
        Ok(all)
    }

    fn verify(&self) -> Result<()> {
        for requirement in &self.requirements {
            let patterns = requirement.uses.iter().chain(requirement.flags.patterns());
            verify(&requirement.id, patterns)?;
        }
        (self.assertions.iter()).try_for_each(|each| verify(each.kind.key(), each.says.values()))
    }

    /// Evidence that the checkers who flag `site` name a requirement that applies there.
    pub fn compliance(&self, case: &Case<'_>, site: usize) -> Option<Claim> {
        let checkers = 0..case.checkers.len();
        let met = checkers.clone().flat_map(|one| self.met(case, site, one));
        // A requirement that names a construct says more than a general one.
        let requirement = met.min_by_key(|requirement| requirement.uses.is_none())?;
        let names: BTreeSet<&str> = checkers
            .filter(|&checker| requirement.is_named_by(case, site, checker))
            .map(|checker| case.checkers[checker].name.as_str())
            .collect();
        let (pep, requires, key) = (requirement.pep, &requirement.requires, &requirement.id);
        let names = Vec::from_iter(names).join(", ");
        let message = format!("PEP {pep} requires that {requires}; reported by {names}.");
        let evidence = Evidence {
            spec: Some(format!("https://peps.python.org/pep-{pep:04}/")),
            ..Evidence::new(
                Phase::Compliance,
                Truth::Error,
                Strength::ANALYSIS,
                key,
                message,
            )
        };
        Some(Claim::new(site, evidence))
    }

    /// Whether a checker's message at `site` is about the kind of fault that CPython showed.
    pub fn describes(&self, case: &Case<'_>, site: usize, checker: usize, seen: &Witness) -> bool {
        let kind = match seen.kind {
            WitnessKind::Raised => "raised",
            WitnessKind::Contract => "contract",
            WitnessKind::Impossible => "impossible",
        };
        (self.met(case, site, checker).flat_map(|met| &met.shows))
            .any(|shown| shown == kind || *shown == seen.key)
    }

    fn met(
        &self,
        case: &Case<'_>,
        site: usize,
        checker: usize,
    ) -> impl Iterator<Item = &Requirement> {
        (self.requirements.iter())
            .filter(move |each| each.is_named_by(case, site, checker) && each.applies(case, site))
    }
}

impl Requirement {
    fn is_named_by(&self, case: &Case<'_>, site: usize, checker: usize) -> bool {
        let mut complaints = case.disputes[site].complaints[checker].iter();
        complaints.any(|said| self.flags.selects(case.checkers[checker].tool, said))
    }

    fn applies(&self, case: &Case<'_>, site: usize) -> bool {
        let context = &case.context;
        let mut is_there = false;
        context.sites[site].walk(|node| {
            is_there |= Node::of(node).is_some_and(|kind| self.at.contains(&kind));
        });
        is_there
            && self.uses.as_ref().is_none_or(|pattern| {
                let start = context.outline().ancestors(site).chain([site]);
                let mut behind = context.dependencies().behind(start).into_iter();
                behind.any(|other| pattern.is_match(&context.lines_of(other)))
            })
    }
}

impl Node {
    fn of(node: AnyNodeRef<'_>) -> Option<Self> {
        use AnyNodeRef as N;
        Some(match node {
            N::StmtAssign(_) | N::StmtAnnAssign(_) | N::StmtTypeAlias(_) | N::ExprNamed(_) => {
                Self::Assignment
            }
            N::ExprAttribute(_) => Self::Attribute,
            N::ExprCall(_) | N::Decorator(_) => Self::Call,
            N::StmtClassDef(_) => Self::Class,
            N::StmtFunctionDef(_) | N::ExprLambda(_) => Self::Function,
            N::StmtFor(_) | N::Comprehension(_) | N::ExprStarred(_) | N::StmtWith(_) => {
                Self::Iteration
            }
            N::ExprBinOp(_)
            | N::ExprUnaryOp(_)
            | N::ExprCompare(_)
            | N::ExprAwait(_)
            | N::StmtAugAssign(_) => Self::Operator,
            N::MatchCase(_) => Self::Pattern,
            N::StmtReturn(_) | N::ExprYield(_) | N::ExprYieldFrom(_) => Self::Return,
            N::ExprSubscript(_) => Self::Subscript,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{BTreeSet, Messages};
    use crate::model::diagnostic::Tool;

    #[test]
    fn the_built_in_patterns_compile_and_cover_each_checker_on_24_peps() {
        let messages = Messages::load(&[]).unwrap();
        messages.verify().unwrap();
        for tool in Tool::ALL {
            let all = messages.requirements.iter();
            let covered = all.filter(|each| each.flags.of(tool).next().is_some());
            let peps: BTreeSet<u32> = covered.map(|each| each.pep).collect();
            assert!(peps.len() >= 24, "{tool:?}: {peps:?}");
        }
    }
}

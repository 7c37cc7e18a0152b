//! What checkers' messages mean: the requirement that one enforces, and the fact that it asserts.

use std::path::PathBuf;

use anyhow::Result;
use ruff_python_ast::AnyNodeRef;
use serde::Deserialize;

use crate::judge::answers::Case;
use crate::judge::answers::selector::{ByTool, Pattern, Selector, verify};
use crate::judge::evidence::refutations::Assertion;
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
pub struct Requirement {
    pub id: String,
    pub pep: u32,
    /// A clause that completes "PEP N requires that".
    pub requires: String,
    /// The site must hold one of these.
    at: Vec<Node>,
    /// Matched against the site and the definitions that it depends on.
    uses: Option<Pattern>,
    /// The keys or kinds of the runtime faults that breaking it can cause.
    #[serde(default)]
    shows: Vec<String>,
    /// The oracle's rules that find a breach of it.
    #[serde(default)]
    pub rules: Vec<String>,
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

    /// Whether a checker's message at `site` is about the kind of fault that CPython showed.
    pub fn describes(&self, case: &Case<'_>, site: usize, checker: usize, seen: &Witness) -> bool {
        (self.enforced(case, site, checker)).any(|it| it.can_show_as(seen.kind, &seen.key))
    }

    /// The requirements that a checker's messages at `site` enforce, and whose construct is there.
    pub fn enforced(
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
    /// Whether breaking it can cause this fault at run time.
    pub fn can_show_as(&self, kind: WitnessKind, key: &str) -> bool {
        let kind = match kind {
            WitnessKind::Raised => "raised",
            WitnessKind::Contract => "contract",
            WitnessKind::Impossible => "impossible",
        };
        self.shows.iter().any(|shown| shown == kind || shown == key)
    }

    /// Whether it holds for all code, and not only where one feature is used.
    pub fn is_general(&self) -> bool {
        self.uses.is_none()
    }

    pub fn is_named_by(&self, case: &Case<'_>, site: usize, checker: usize) -> bool {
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
                pattern
                    .regex()
                    .is_ok_and(|regex| context.builds_on(site, regex))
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
    use std::collections::BTreeSet;

    use super::{Messages, rule_files};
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

    #[test]
    fn each_rule_that_a_requirement_lists_is_one_of_the_oracles() {
        let files = rule_files::load::<toml::Table>("rules", &[]).unwrap();
        let rules = files
            .iter()
            .flat_map(|file| file["rule"].as_array().unwrap());
        let ids: BTreeSet<&str> = rules.map(|rule| rule["id"].as_str().unwrap()).collect();
        let requirements = Messages::load(&[]).unwrap().requirements;
        for rule in requirements.iter().flat_map(|each| &each.rules) {
            assert!(ids.contains(rule.as_str()), "{rule}");
        }
    }
}

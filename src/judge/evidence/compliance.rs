//! Cites the requirement of a PEP that a site breaks. It corroborates, and never decides.
//!
//! A wrong citation misleads a maintainer more than none does, so any doubt gives none.

use crate::judge::answers::Case;
use crate::judge::answers::messages::{Messages, Requirement};
use crate::judge::evidence::Claim;
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, Phase, Truth};

/// The one requirement that every checker which flags `site` enforces there, and that matches the
/// fault which the site's `claims` show.
pub fn claim(case: &Case<'_>, messages: &Messages, site: usize, claims: &[Claim]) -> Option<Claim> {
    let complaints = &case.disputes[site].complaints;
    let flagging: Vec<usize> = (0..case.checkers.len())
        .filter(|&checker| !complaints[checker].is_empty())
        .collect();
    let errors: Vec<&Claim> = (claims.iter())
        .filter(|claim| claim.evidence.claim == Truth::Error)
        .collect();
    let first = flagging.first().filter(|_| !errors.is_empty())?;
    let candidates = (messages.enforced(case, site, *first))
        .filter(|requirement| is_broken(requirement, &errors))
        .filter(|it| (flagging.iter()).all(|&checker| it.is_named_by(case, site, checker)));
    // That a feature is used nearby does not show that the fault is about it.
    let (general, of_a_feature): (Vec<_>, Vec<_>) = candidates.partition(|it| it.is_general());
    let (([requirement], _) | ([], [requirement])) = (&general[..], &of_a_feature[..]) else {
        return None;
    };
    let mut names: Vec<&str> = (flagging.iter().map(|&it| &*case.checkers[it].name)).collect();
    names.sort_unstable();
    let (pep, requires, names) = (requirement.pep, &requirement.requires, names.join(", "));
    let message = format!("PEP {pep} requires that {requires}; reported by {names}.");
    let (phase, strength) = (Phase::Compliance, Strength::ANALYSIS);
    let evidence = Evidence {
        spec: Some(format!("https://peps.python.org/pep-{pep:04}/")),
        ..Evidence::new(phase, Truth::Error, strength, &requirement.id, message)
    };
    Some(Claim::new(site, evidence))
}

/// A rule of the oracle says what the fault is. A run says much less: a `TypeError` near a
/// protocol, say, need not mean that a member of the protocol is missing. So a run is enough only
/// where no rule could tell.
fn is_broken(requirement: &Requirement, errors: &[&Claim]) -> bool {
    let evidence = errors.iter().map(|claim| &claim.evidence);
    let mut rules = evidence.filter(|it| it.phase == Phase::Oracle).peekable();
    if !requirement.rules.is_empty() && (rules.peek().is_some() || !requirement.is_general()) {
        return rules.any(|rule| requirement.rules.contains(&rule.key));
    }
    errors.iter().any(|claim| {
        (claim.witness_kind).is_some_and(|kind| requirement.can_show_as(kind, &claim.evidence.key))
    })
}

//! Places the oracle's claims.

use super::case::Case;
use super::claim::{Claim, LEAD, Support};
use crate::model::verdict::{Evidence, Phase, Truth};
use crate::oracle::Oracle;

pub(super) fn claims(case: &Case<'_>, oracle: &Oracle) -> Vec<Claim> {
    let is_flagged = |&site: &usize| case.disputes[site].is_flagged();
    let place = |found: crate::oracle::Claim| {
        let site = case.context.sites.index_at(found.line)?;
        let causes = case.context.sites_at(&found.related);
        let is_shared = match found.truth {
            Truth::Error => is_flagged(&site) || causes.iter().any(is_flagged),
            _ if is_flagged(&site) => case.disputes[site].votes().1 > 0,
            _ => return None,
        };
        let (truth, mut confidence) = (found.truth, found.confidence);
        // The spec leaves narrowing open, so a silent checker may know better than the rule.
        if truth == Truth::Error && case.context.may_be_narrowed(site) {
            confidence = confidence.min(LEAD);
        }
        let evidence = Evidence {
            spec: Some(found.spec),
            ..Evidence::new(Phase::Oracle, truth, confidence, &found.rule, found.message)
        };
        Some(Claim {
            causes,
            support: Support::from_any(is_shared),
            ..Claim::new(site, evidence)
        })
    };
    let found = oracle.examine(case.context.module);
    found.into_iter().filter_map(place).collect()
}

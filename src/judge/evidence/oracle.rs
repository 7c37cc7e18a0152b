//! Places the oracle's claims.

use crate::judge::answers::Case;
use crate::judge::evidence::{Claim, Support};
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, Phase, Truth};
use crate::oracle::Oracle;

pub fn claims(case: &Case<'_>, oracle: &Oracle) -> Vec<Claim> {
    let is_flagged = |&site: &usize| case.disputes[site].is_flagged();
    let place = |found: crate::oracle::OracleClaim| {
        let site = case.context.sites.index_at(found.line)?;
        let causes = case.context.sites_at(&found.related);
        let is_shared = match found.truth {
            Truth::Error => is_flagged(&site) || causes.iter().any(is_flagged),
            _ if is_flagged(&site) => case.disputes[site].votes().1 > 0,
            _ => return None,
        };
        let (truth, mut strength) = (found.truth, found.strength);
        // The spec leaves narrowing open, so a silent checker may know better than the rule.
        if truth == Truth::Error && case.context.may_be_narrowed(site) {
            strength = strength.at_most(Strength::WEAKENED);
        }
        let evidence = Evidence {
            spec: Some(found.spec),
            ..Evidence::new(Phase::Oracle, truth, strength, &found.rule, found.message)
        };
        Some(Claim {
            causes,
            support: Support::from_any(is_shared),
            ..Claim::new(site, evidence)
        })
    };
    let found = oracle.examine(case.context.module).claims;
    found.into_iter().filter_map(place).collect()
}

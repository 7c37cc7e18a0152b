//! Places the oracle's claims at their sites.

use crate::judge::answers::Case;
use crate::judge::evidence::{Claim, Corroboration};
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, Phase, Truth};
use crate::model::withheld::JudgeReason;
use crate::oracle::OracleClaim;

/// A claim that a site is valid is kept only where some checker flags it.
pub fn claims(case: &Case<'_>, found: Vec<OracleClaim>) -> Vec<Claim> {
    let is_flagged = |&site: &usize| case.disputes[site].is_flagged();
    let place = |found: OracleClaim| {
        let site = case.context.sites.index_at(found.line)?;
        let causes = case.context.sites_at(&found.related);
        let some_checker_agrees = match found.truth {
            Truth::Error => is_flagged(&site) || causes.iter().any(is_flagged),
            _ if is_flagged(&site) => case.disputes[site].votes().1 > 0,
            _ => return None,
        };
        let (truth, mut strength, mut withheld) = (found.truth, found.strength, None);
        if truth == Truth::Error && case.context.may_be_narrowed(site) {
            strength = strength.at_most(Strength::WEAKENED);
            withheld = Some(case.context.withheld(JudgeReason::MaybeNarrowed, site));
        }
        let evidence = Evidence {
            spec: Some(found.spec),
            ..Evidence::new(Phase::Oracle, truth, strength, &found.rule, found.message)
        };
        Some(Claim {
            causes,
            corroboration: Corroboration::from_any(some_checker_agrees),
            withheld,
            ..Claim::new(site, evidence)
        })
    };
    found.into_iter().filter_map(place).collect()
}

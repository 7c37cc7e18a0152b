//! Collects every phase's claims about one program, and has them weighed.

use std::collections::BTreeSet;

use anyhow::Result;

use super::Judge;
use super::evidence::{consensus, construction, flow, oracle, refutations, revealed, witnesses};
use crate::judge::answers::Case;
use crate::judge::evidence::Claim;
use crate::judge::verdict::VerdictBuilder;
use crate::model::diagnostic::CheckerId;
use crate::model::evaluation::{Checked, ProgramResult, RunResult};
use crate::model::verdict::{Phase, Truth};
use crate::model::witness::{Observation, Witness};
use crate::syntax::Module;

/// What CPython has shown of one program so far.
#[derive(Clone, Default)]
pub(super) struct Shown {
    pub run: Option<Observation>,
    pub explored: Vec<Witness>,
}

impl Judge {
    pub(super) fn rule_on(
        &self,
        checkers: &[CheckerId],
        batch: &[Checked],
        index: usize,
        shown: &Shown,
    ) -> Result<ProgramResult> {
        let checked = &batch[index];
        let module = Module::parse(&checked.program.text)?;
        let mut case = Case::new(&module, checkers, checked, &self.differences);
        let mut claims = self.shown_claims(&case, shown);
        if self.uses(Phase::Oracle) {
            claims.extend(oracle::claims(&case, &self.oracle));
        }
        if self.uses(Phase::Construction) {
            claims.extend(self.built_claims(&case, batch)?);
        }
        if let Some(library) = self.library.as_ref().filter(|_| self.uses(Phase::Flow)) {
            claims.extend(flow::claims(&case, &self.messages, library));
        }
        drop_contradicted(&mut claims);
        apply_known_differences(&mut case, &claims);
        for site in case.flagged_sites() {
            let is_backed = (claims.iter())
                .any(|claim| claim.site == site && claim.evidence.claim == Truth::Error);
            if is_backed && self.uses(Phase::Compliance) {
                claims.extend(self.messages.compliance(&case, site));
            }
            if self.uses(Phase::Consensus) {
                claims.extend(consensus::claim(&case, site));
            }
        }
        claims.sort_by(|a, b| {
            b.evidence
                .strength
                .confidence()
                .total_cmp(&a.evidence.strength.confidence())
        });
        let builder = VerdictBuilder {
            case: &case,
            claims: &claims,
            ran: shown.run.as_ref().map_or(&[], |seen| &seen.ran),
            is_recheck: self.is_recheck,
        };
        let mut result = case.result(|site| builder.judge(site));
        result.run = shown.run.as_ref().map(|seen| RunResult {
            stopped: seen.stopped.clone(),
        });
        Ok(result)
    }

    fn built_claims(&self, case: &Case<'_>, batch: &[Checked]) -> Result<Vec<Claim>> {
        let provenance = &case.checked.program.provenance;
        let original = (provenance.parent.as_ref())
            .filter(|_| !provenance.equivalent_lines.is_empty())
            .and_then(|id| batch.iter().find(|other| other.program.id == *id));
        let module = original
            .map(|o| Module::parse(&o.program.text))
            .transpose()?;
        let parent = (module.as_ref().zip(original)).map(|(module, original)| {
            Case::new(module, case.checkers, original, &self.differences)
        });
        let claim = |site| construction::claim(case, site, parent.as_ref());
        Ok(case.flagged_sites().filter_map(claim).collect())
    }

    fn shown_claims(&self, case: &Case<'_>, shown: &Shown) -> Vec<Claim> {
        let place = |phase, witness| witnesses::place(case, &self.messages, phase, witness);
        let mut claims = Vec::new();
        if let Some(seen) = shown.run.as_ref().filter(|_| self.uses(Phase::Runtime)) {
            claims.extend((seen.witnesses.iter()).filter_map(|w| place(Phase::Runtime, w)));
            claims.extend(revealed::claims(case, &seen.reveals));
            let flagged = case.flagged_sites();
            claims.extend(flagged.filter_map(|site| {
                refutations::claim(case, &self.messages, site, &seen.successes)
            }));
        }
        claims.extend((shown.explored.iter()).filter_map(|w| place(Phase::Property, w)));
        claims
    }
}

/// A fault that CPython showed only at a known risk is too weak to convict a silent checker,
/// but enough to clear one that flags the site.
fn drop_contradicted(claims: &mut Vec<Claim>) {
    let is_risk = |claim: &&Claim| {
        claim.evidence.phase == Phase::Runtime
            && claim.evidence.claim == Truth::Error
            && !claim.evidence.strength.is_proof()
    };
    let risky: BTreeSet<usize> = claims.iter().filter(is_risk).map(|c| c.site).collect();
    claims.retain(|claim| claim.evidence.claim != Truth::Ok || !risky.contains(&claim.site));
}

/// Brings known differences to bear on the quiet sites that now have claims, and lets a proof
/// end a difference of precision.
fn apply_known_differences(case: &mut Case<'_>, claims: &[Claim]) {
    let sites: BTreeSet<usize> = claims.iter().map(|claim| claim.site).collect();
    for site in sites {
        let here = || claims.iter().filter(|claim| claim.site == site);
        let is_proved = here().any(|claim| claim.evidence.strength.is_proof());
        case.settle(site, |known| !(known.precision && is_proved));
        case.disputes[site].is_refuted = here().any(revealed::divides);
    }
}

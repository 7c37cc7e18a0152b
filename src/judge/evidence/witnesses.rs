//! Decides which site answers for a fault that CPython showed.

use std::cmp::Reverse;

use crate::judge::answers::Case;
use crate::judge::answers::messages::Messages;
use crate::judge::evidence::{Claim, Corroboration};
use crate::model::verdict::{Evidence, Phase, Truth};
use crate::model::witness::Witness;

/// The witness as a claim about one of the lines that it could be blamed on.
pub fn place(
    case: &Case<'_>,
    messages: &Messages,
    phase: Phase,
    witness: &Witness,
) -> Option<Claim> {
    let candidates = case.context.sites_at(&witness.blame);
    let flagged = || (candidates.iter().copied()).filter(|&site| case.disputes[site].is_flagged());
    let is_supported = |&site: &usize| {
        let dispute = &case.disputes[site];
        let mut checkers = 0..case.checkers.len();
        dispute.votes().0 == 0
            || case.tools(site, |checker| dispute.is_flagged_by(checker)) > 1
            || checkers.any(|checker| messages.describes(case, site, checker, witness))
    };
    // Blame the line that most checkers flag. If four flag the assignment below and one flags
    // only the use, the fault is at the assignment:
    //
    //     sizes: Iterator[int] = iter(["a"])
    //     next(sizes) + 1
    let agreement = |&site: &usize| Reverse(case.disputes[site].votes().0);
    let best = flagged().filter(is_supported).min_by_key(agreement);
    // The run saw only the first candidate fail. The other may be valid, and its flags false
    // positives, if the first is reported for its own sake: by a checker that accepts the other, or
    // in another scope, where no checker sees what the other passed.
    let failed = candidates.first().copied().filter(|&failed| {
        let flags = |site: usize, checker| case.disputes[site].is_flagged_by(checker);
        let scope = |site| case.context.outline().scope(site);
        let stands_apart = |other| {
            scope(failed) != scope(other)
                || case.tools(failed, |it| flags(failed, it) && !flags(other, it)) > 0
        };
        case.tools(failed, |it| flags(failed, it)) > 1 && best.is_some_and(stands_apart)
    });
    let best = failed.or(best);
    let (site, corroboration) = match (best, flagged().next()) {
        (Some(site), _) => (site, Corroboration::Enough),
        (None, Some(site)) => (site, Corroboration::Doubtful),
        (None, None) => (*candidates.first()?, Corroboration::None),
    };
    let mut causes = case.context.sites_at(&witness.causes);
    causes.extend(&candidates);
    causes.retain(|&cause| cause != site);
    let (strength, message) = (witness.strength, witness.message.clone());
    let evidence = Evidence {
        script: witness.script.clone(),
        ..Evidence::new(phase, Truth::Error, strength, &witness.key, message)
    };
    Some(Claim {
        causes,
        corroboration,
        withheld: witness.withheld.clone(),
        witness_kind: Some(witness.kind),
        ..Claim::new(site, evidence)
    })
}

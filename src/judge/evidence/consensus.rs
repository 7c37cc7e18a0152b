//! The checkers' own vote. It is wrong too often to be more than a lead, and never outweighs a run.
//!
//! It takes three different tools to outvote one checker, or two against a flag if two more accept
//! under a known difference. Three outvote a pair only if that is mypy and zuban, which aims to
//! behave as mypy does, and only at a site that a clean run reached.

use crate::judge::answers::Case;
use crate::judge::evidence::{Claim, SiteEvidence};
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, Phase, Truth};
use crate::model::withheld::RuntimeReason;

/// How many different tools must agree. Two against one is too often the wrong way round.
const SMALLEST_MAJORITY: usize = 3;

/// `has_failed` says that the run showed a type fault at any site.
/// With `is_recheck`, the vote was taken before, and only some of the checkers have run again.
pub fn claim(
    case: &Case<'_>,
    site: usize,
    evidence: &SiteEvidence,
    has_failed: bool,
    is_recheck: bool,
) -> Option<Claim> {
    let (dispute, run) = (&case.disputes[site], evidence.run());
    // `def load() -> int: ...` gives `None`, so the run fails whether or not the site is valid.
    let is_from_placeholder = !evidence.claims.iter().any(Claim::is_witnessed)
        && (evidence.runtime_withheld.as_ref())
            .is_some_and(|it| it.reason == RuntimeReason::StubBody.into());
    let complains = |checker: usize| !dispute.complaints[checker].is_empty();
    let (truth, verb, majority, rest) = match dispute.votes() {
        (flagging @ 2.., rest @ 0..=1) => (Truth::Error, "reject", flagging, rest),
        _ if run.shows_fault && !is_from_placeholder => return None,
        (1, accepting) => (Truth::Ok, "accept", accepting, 1),
        // Two tools that each chose to reject the code usually have a reason, such as a case that
        // the spec leaves open.
        (2, accepting) if case.opinions(complains) == 1 && run.has_run && !has_failed => {
            (Truth::Ok, "accept", accepting, 2)
        }
        _ => return None,
    };
    let agrees = |checker: usize| {
        let answer = dispute.answers[checker].as_ref();
        answer.is_some_and(|said| !said.allowed && said.flags == (truth == Truth::Error))
    };
    let message = format!("{majority} of {} checkers {verb} this.", majority + rest);
    let evidence = Evidence::new(Phase::Consensus, truth, Strength::VOTE, "vote", message);
    // A checker that may stay silent has no vote, but it does not speak for the flag either.
    let stands_alone = truth == Truth::Ok
        && case.tools(site, agrees) > 1
        && case.tools(site, |it| !dispute.is_flagged_by(it)) > SMALLEST_MAJORITY;
    // Releases of one tool count once, since they tend to make the same mistakes.
    (is_recheck || stands_alone || case.tools(site, agrees) >= SMALLEST_MAJORITY)
        .then(|| Claim::new(site, evidence))
}

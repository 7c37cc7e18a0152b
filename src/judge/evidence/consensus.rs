//! The checkers' own vote. It is wrong too often to be more than a lead.

use crate::judge::answers::Case;
use crate::judge::evidence::Claim;
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, Phase, Truth};

/// How many different tools must agree. Two against one is too often the wrong way round.
const SMALLEST_MAJORITY: usize = 3;

pub fn claim(case: &Case<'_>, site: usize) -> Option<Claim> {
    let dispute = &case.disputes[site];
    let (truth, verb, majority, rest) = match dispute.votes() {
        (flagging @ 2.., rest @ 0..=1) => (Truth::Error, "flag", flagging, rest),
        (1, accepting) => (Truth::Ok, "accept", accepting, 1),
        _ => return None,
    };
    let agrees = |checker: usize| {
        let answer = dispute.answers[checker].as_ref();
        answer.is_some_and(|said| !said.allowed && said.flags == (truth == Truth::Error))
    };
    let message = format!("{majority} of {} checkers {verb} this.", majority + rest);
    let evidence = Evidence::new(Phase::Consensus, truth, Strength::VOTE, "vote", message);
    // Releases of one tool count once, since they tend to make the same mistakes.
    (case.tools(site, agrees) >= SMALLEST_MAJORITY).then(|| Claim::new(site, evidence))
}

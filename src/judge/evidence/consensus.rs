//! The checkers' own vote. It is wrong too often to be more than a lead, and never outweighs a run.

use crate::judge::answers::Case;
use crate::judge::evidence::Claim;
use crate::model::evaluation::SiteRun;
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, Phase, Truth};

/// How many different tools must agree. Two against one is too often the wrong way round.
const SMALLEST_MAJORITY: usize = 3;

/// `has_failed` says that the run showed a type fault at any site.
/// With `is_recheck`, the vote was taken before, and only some of the checkers have run again.
pub fn claim(
    case: &Case<'_>,
    site: usize,
    run: &SiteRun,
    has_failed: bool,
    is_recheck: bool,
) -> Option<Claim> {
    let dispute = &case.disputes[site];
    let (truth, verb, majority, rest) = match dispute.votes() {
        (flagging @ 2.., rest @ 0..=1) => (Truth::Error, "flag", flagging, rest),
        _ if run.shows_fault => return None,
        (1, accepting) => (Truth::Ok, "accept", accepting, 1),
        // Two checkers often share a true complaint that three miss, so the whole run must be clean.
        (2, accepting) if run.has_run && !has_failed => (Truth::Ok, "accept", accepting, 2),
        _ => return None,
    };
    let agrees = |checker: usize| {
        let answer = dispute.answers[checker].as_ref();
        answer.is_some_and(|said| !said.allowed && said.flags == (truth == Truth::Error))
    };
    let message = format!("{majority} of {} checkers {verb} this.", majority + rest);
    let evidence = Evidence::new(Phase::Consensus, truth, Strength::VOTE, "vote", message);
    // Releases of one tool count once, since they tend to make the same mistakes.
    (is_recheck || case.tools(site, agrees) >= SMALLEST_MAJORITY)
        .then(|| Claim::new(site, evidence))
}

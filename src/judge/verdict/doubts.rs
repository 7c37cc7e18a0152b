//! What weakens a proof against a checker to a lead. `JudgeReason` has an example of each.

use std::collections::BTreeSet;

use crate::judge::answers::Case;
use crate::judge::evidence::{Claim, Corroboration, SiteEvidence};
use crate::model::verdict::Truth;
use crate::model::withheld::JudgeReason;

pub struct Doubts<'s, 'a> {
    case: &'s Case<'a>,
    evidence: &'s [SiteEvidence],
    /// By checker: the sites at which it printed something that shows it to check that code.
    visited: Vec<BTreeSet<usize>>,
    is_recheck: bool,
}

impl<'s, 'a> Doubts<'s, 'a> {
    pub fn new(case: &'s Case<'a>, evidence: &'s [SiteEvidence], is_recheck: bool) -> Self {
        let visited_by = |checker| {
            let sites = 0..case.disputes.len();
            (sites.filter(|&site| case.disputes[site].is_visited_by(checker))).collect()
        };
        Self {
            case,
            evidence,
            visited: (0..case.checkers.len()).map(visited_by).collect(),
            is_recheck,
        }
    }

    /// What keeps `claim` from being a proof against this checker.
    pub fn find(&self, checker: usize, claim: &Claim) -> Option<JudgeReason> {
        let from_others = self.lack_of_agreement(claim).filter(|_| !self.is_recheck);
        from_others.or_else(|| {
            if claim.is_witnessed() {
                (self.evidence[claim.site].oracle_was_vetoed)
                    .then_some(JudgeReason::OracleDisagrees)
            } else {
                (claim.evidence.claim == Truth::Error && self.may_have_skipped(checker, claim.site))
                    .then_some(JudgeReason::MaybeUnreachable)
            }
        })
    }

    /// The doubts that come from what the other checkers say.
    fn lack_of_agreement(&self, claim: &Claim) -> Option<JudgeReason> {
        if claim.is_witnessed() {
            return match claim.corroboration {
                Corroboration::Enough => None,
                Corroboration::Doubtful => Some(JudgeReason::UnrelatedMessage),
                Corroboration::None => Some(JudgeReason::TooFewCheckers),
            };
        }
        if claim.evidence.claim == Truth::Ok {
            let (flagging, accepting) = self.case.disputes[claim.site].votes();
            return (flagging + self.unheard_tools(claim.site) > accepting)
                .then_some(JudgeReason::MostCheckersReject);
        }
        let run_agrees = (self.evidence[claim.site].claims.iter()).any(Claim::is_witnessed);
        (!run_agrees && self.do_most_tools_miss(claim)).then_some(JudgeReason::MostCheckersAccept)
    }

    /// Whether more tools miss the error than report it, at its site or at one of its causes.
    ///
    /// Releases of one tool count once, so that a tool's own regression is not outvoted.
    fn do_most_tools_miss(&self, claim: &Claim) -> bool {
        let (site, disputes) = (claim.site, &self.case.disputes);
        let reports = |checker| {
            (claim.causes.iter().chain([&site])).any(|&it| disputes[it].is_flagged_by(checker))
        };
        let misses = |checker: usize| {
            !reports(checker)
                && disputes[site].answers[checker]
                    .as_ref()
                    .is_some_and(|it| !it.allowed)
        };
        self.case.tools(site, misses) + self.unheard_tools(site)
            > self.case.tools(site, reports).max(1)
    }

    /// A tool that was not heard might side with the accused and break a tie. It may have crashed
    /// or hung, or be the fifth where references make four in all.
    fn unheard_tools(&self, site: usize) -> usize {
        let (checkers, answers) = (&self.case.checkers, &self.case.disputes[site].answers);
        let has_answered = |tool| {
            let mut builds = checkers.iter().zip(answers);
            builds.any(|(it, answer)| it.tool == tool && answer.is_some())
        };
        usize::from(
            checkers
                .iter()
                .any(|it| it.is_reference || !has_answered(it.tool)),
        )
    }

    /// Whether a silent checker may have taken the site for unreachable.
    ///
    /// It has not if it says anything from there to the end of the block. And if a run reached
    /// the site, skipping it is itself a fault.
    fn may_have_skipped(&self, checker: usize, site: usize) -> bool {
        let context = &self.case.context;
        !self.evidence[site].has_run
            && context.is_guarded(site)
            && (self.visited[checker]
                .range(context.rest_of_block(site))
                .next())
            .is_none()
    }
}

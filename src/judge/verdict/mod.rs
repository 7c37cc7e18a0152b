//! Turns the claims about one site into its truth and a verdict for each checker.
//!
//! A checker that contradicts the evidence is accused, unless it has an excuse (`excuses`). The
//! accusation is a proof, unless a doubt weakens it to a lead (`doubts`).

mod doubts;
mod excuses;
pub mod opinion;
mod suspects;

use crate::judge::answers::Case;
use crate::judge::evidence::{Claim, Corroboration, SiteEvidence};
use crate::judge::verdict::doubts::Doubts;
use crate::judge::verdict::excuses::Excuses;
use crate::model::evaluation::{Answer, Judgement};
use crate::model::strength::Strength;
use crate::model::verdict::{FaultClass, Phase, Ruling, Truth, Verdict};
use crate::model::withheld::{JudgeReason, Withheld};

/// With fewer tools than this, their all being wrong shows nothing about the type system.
const QUORUM: usize = 3;

pub struct VerdictBuilder<'s, 'a> {
    case: &'s Case<'a>,
    /// By site.
    evidence: &'s [SiteEvidence],
    excuses: Excuses<'s, 'a>,
    doubts: Doubts<'s, 'a>,
    /// The fault was proved before, so it needs no other checker to agree with the evidence.
    is_recheck: bool,
}

impl<'s, 'a> VerdictBuilder<'s, 'a> {
    pub fn new(case: &'s Case<'a>, evidence: &'s [SiteEvidence], is_recheck: bool) -> Self {
        Self {
            case,
            evidence,
            excuses: Excuses::new(case, evidence),
            doubts: Doubts::new(case, evidence, is_recheck),
            is_recheck,
        }
    }

    /// `None` where neither a checker nor a phase has anything to say.
    pub fn judge(&self, site: usize) -> Option<Judgement> {
        let dispute = &self.case.disputes[site];
        let mut claims: Vec<&Claim> = self.evidence[site].claims.iter().collect();
        claims.dedup_by(|a, b| a.evidence == b.evidence);
        if claims.is_empty() && dispute.is_quiet() {
            return None;
        }
        let general = || claims.iter().filter(|claim| claim.against.is_empty());
        let proves = |truth| general().any(|claim| claim.proves(truth));
        let is_conflict = proves(Truth::Error) && proves(Truth::Ok);
        let deciding = strongest(&claims).filter(|_| !is_conflict);
        let truth = match deciding.map(|index| claims[index]) {
            _ if dispute.is_known_difference() => Truth::Either,
            Some(claim) if !self.is_overruled(claim) => claim.evidence.claim,
            _ => Truth::Unknown,
        };
        let rule = |checker: usize, answer: &Answer| {
            if answer.allowed || truth == Truth::Either {
                return Ruling::new(Verdict::Allowed, Strength::CERTAIN);
            }
            if is_conflict {
                // A site that is valid by its declarations can still fail, if another line breaks
                // one of them. That is no fault in our proofs.
                let broken = general().find_map(|claim| self.flagged_cause(claim));
                let conflict = self.withheld(JudgeReason::ConflictingProofs, site);
                return Ruling::uncertain().because(broken.unwrap_or(conflict));
            }
            let revealed_wrongly = (claims.iter()).position(|it| it.against.contains(&checker));
            if let Some(index) = revealed_wrongly.filter(|_| !answer.flags) {
                return self.accuse(checker, &claims, index);
            }
            let Some(index) = deciding else {
                let against_others = claims.iter().find(|claim| !claim.against.is_empty());
                return match against_others.filter(|_| !answer.flags) {
                    Some(claim) => Ruling::new(Verdict::Correct, claim.evidence.strength),
                    None => self.undecided(checker, site),
                };
            };
            let evidence = &claims[index].evidence;
            if answer.flags == (evidence.claim == Truth::Error) {
                return Ruling::new(Verdict::Correct, evidence.strength);
            }
            self.accuse(checker, &claims, index)
        };
        let verdicts = (dispute.answers.iter().enumerate())
            .filter_map(|(checker, answer)| {
                let name = self.case.checkers[checker].name.clone();
                Some((name, rule(checker, answer.as_ref()?)))
            })
            .collect();
        Some(Judgement {
            truth,
            evidence: claims.iter().map(|claim| claim.evidence.clone()).collect(),
            verdicts,
        })
    }

    /// The ruling at a site that no claim decides.
    ///
    /// It records any excuse, because a language model may be asked for an opinion afterwards.
    fn undecided(&self, checker: usize, site: usize) -> Ruling {
        let dispute = &self.case.disputes[site];
        if !dispute.diverges() {
            return Ruling::uncertain();
        }
        let against = if dispute.is_flagged_by(checker) {
            Truth::Ok
        } else {
            Truth::Error
        };
        (self.excused(checker, site, against))
            .unwrap_or_else(|| Ruling::uncertain().because(self.why_unproved(site, against)))
    }

    fn excused(&self, checker: usize, site: usize, truth: Truth) -> Option<Ruling> {
        if self.case.checkers[checker].is_reference {
            return Some(Ruling::uncertain().because(self.withheld(JudgeReason::Reference, site)));
        }
        if let Some(argument) = &self.case.checkers[checker].altered_by {
            let withheld = self.withheld(JudgeReason::CheckerArguments, site);
            let note = Some(format!("{withheld} (`{argument}`)"));
            let ruling = Ruling::uncertain().because(withheld);
            return Some(Ruling { note, ..ruling });
        }
        Some(Ruling::uncertain().because(self.excuses.find(checker, site, truth)?))
    }

    /// Whether an excuse stops a proof of a false error, but not a lead.
    ///
    /// It does so if the site builds only on lines that one other tool rejects, or only mypy and
    /// zuban. The rest take those lines for valid, so their vote for the site still counts.
    fn leaves_lead(&self, claim: &Claim, excused: &Ruling) -> bool {
        let reason = excused.withheld.as_ref().map(|it| &it.reason);
        let is_vote_for_site =
            |it: &Claim| (it.evidence.phase, it.evidence.claim) == (Phase::Consensus, Truth::Ok);
        claim.evidence.claim == Truth::Ok
            && reason == Some(&JudgeReason::DependsOnDisputedLine.into())
            && self.evidence[claim.site]
                .claims
                .iter()
                .any(is_vote_for_site)
            && !self.excuses.depends_on_rejected_line(claim.site)
    }

    /// Why the phases that can prove `truth` at a site did not.
    fn why_unproved(&self, site: usize, truth: Truth) -> Option<Withheld> {
        let evidence = &self.evidence[site];
        if truth == Truth::Ok && evidence.has_raised {
            return Some(self.withheld(JudgeReason::RunRaises, site));
        }
        let mut agreeing = (evidence.claims.iter()).filter(|claim| claim.evidence.claim == truth);
        let weakened = agreeing.find_map(|claim| claim.withheld.as_ref());
        let runtime = (evidence.runtime_withheld.as_ref())
            .or(evidence.reveal_withheld.as_ref())
            .filter(|_| truth == Truth::Error);
        (weakened.or(runtime).or(evidence.oracle_withheld.as_ref())).cloned()
    }

    /// Whether three or more tools answered, and all of them contradict the claim.
    fn is_denied_by_all(&self, claim: &Claim) -> bool {
        claim.corroboration == Corroboration::None
            && !self.is_recheck
            && self.case.tools(claim.site, |_| true) >= QUORUM
    }

    /// CPython can show a fault that no checker sees. Any other evidence that they all deny is
    /// more likely our mistake than theirs.
    fn is_overruled(&self, claim: &Claim) -> bool {
        self.is_denied_by_all(claim) && !claim.is_witnessed()
    }

    /// A line that led to the fault that CPython showed, and that some checker flags.
    fn flagged_cause(&self, claim: &Claim) -> Option<Withheld> {
        let mut causes = claim.causes.iter().filter(|_| claim.is_witnessed());
        let cause = causes.find(|&&it| self.case.disputes[it].is_flagged())?;
        Some(self.withheld(JudgeReason::CauseElsewhere, *cause))
    }

    /// The verdict on a checker that `claims[index]` contradicts.
    fn accuse(&self, checker: usize, claims: &[&Claim], index: usize) -> Ruling {
        let claim = claims[index];
        let (site, truth) = (claim.site, claim.evidence.claim);
        let excused = self.excused(checker, site, truth);
        if let Some(excused) = excused.clone().filter(|it| !self.leaves_lead(claim, it)) {
            return excused;
        }
        if self.is_overruled(claim) {
            let withheld = self.withheld(JudgeReason::AllCheckersDisagree, site);
            return Ruling::uncertain().because(withheld);
        }
        if self.is_denied_by_all(claim) {
            return match self.flagged_cause(claim) {
                Some(cause) => Ruling::uncertain().because(cause),
                None => Ruling::new(Verdict::Allowed, claim.evidence.strength)
                    .because(self.withheld(JudgeReason::TypeSystemHole, site)),
            };
        }
        // A doubt about the strongest claim may not touch a weaker one that is still a proof.
        let is_firm = |other: &&Claim| {
            other.against == claim.against
                && other.proves(truth)
                && self.doubts.find(checker, other).is_none()
        };
        let index = claims.iter().position(is_firm).unwrap_or(index);
        let claim = claims[index];
        let is_required = (claims.iter())
            .any(|other| other.evidence.phase == Phase::Oracle && other.proves(Truth::Error));
        let (verdict, class) = match truth {
            Truth::Error if is_required => (Verdict::FalseNegative, FaultClass::Spec),
            Truth::Error => (Verdict::FalseNegative, FaultClass::Unsound),
            _ => (Verdict::FalsePositive, FaultClass::FalsePositive),
        };
        let strength = claim.evidence.strength;
        let ruling = if let Some(excused) = excused {
            Ruling::new(verdict, strength.at_most(Strength::WEAKENED)).because(excused.withheld)
        } else if !strength.is_proof() {
            let withheld = claim.withheld.clone();
            Ruling::new(verdict, strength).because(withheld.or(self.why_unproved(site, truth)))
        } else if let Some(doubt) = self.doubts.find(checker, claim) {
            Ruling::new(verdict, Strength::WEAKENED).because(self.withheld(doubt, site))
        } else {
            Ruling::new(verdict, strength)
        };
        Ruling {
            decided_by: Some(index),
            class: claim.class.or(Some(class)),
            ..ruling
        }
    }

    fn withheld(&self, reason: JudgeReason, site: usize) -> Withheld {
        self.case.context.withheld(reason, site)
    }
}

/// The claim about the site that decides it. Two that tie on opposite sides decide nothing.
fn strongest(claims: &[&Claim]) -> Option<usize> {
    let decides =
        |claim: &&Claim| claim.against.is_empty() && claim.evidence.phase != Phase::Compliance;
    let index = claims.iter().position(decides)?;
    let best = &claims[index].evidence;
    let ties = |other: &Claim| {
        other.evidence.claim != best.claim && other.evidence.strength >= best.strength
    };
    (!claims.iter().copied().filter(decides).any(ties)).then_some(index)
}

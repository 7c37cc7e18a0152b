//! Turns the claims about one site into its truth and a verdict for each checker.

mod excuses;
pub mod opinion;

use crate::judge::answers::Case;
use crate::judge::evidence::{Claim, Support};
use crate::judge::verdict::excuses::{excuse, may_have_skipped};
use crate::model::evaluation::{Answer, Judgement};
use crate::model::strength::Strength;
use crate::model::verdict::{FaultClass, Phase, Ruling, Truth, Verdict};

/// With fewer tools than this, their all being wrong shows nothing about the type system.
const QUORUM: usize = 3;
pub const CONFLICT: &str = "the proofs conflict, which is a fault in Pytifex";
pub const MAY_BE_SKIPPED: &str = "it may take this code for unreachable, and no run got here";

pub struct VerdictBuilder<'s, 'a> {
    pub case: &'s Case<'a>,
    /// Strongest first.
    pub claims: &'s [Claim],
    /// The lines that CPython ran.
    pub ran: &'s [u32],
    /// The fault was proved before, so a checker's being alone does not weaken the proof.
    pub is_recheck: bool,
}

impl VerdictBuilder<'_, '_> {
    pub fn judge(&self, site: usize) -> Option<Judgement> {
        let dispute = &self.case.disputes[site];
        let mut claims: Vec<&Claim> = self.claims.iter().filter(|c| c.site == site).collect();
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
            Some(claim) if !self.is_doubted(claim) => claim.evidence.claim,
            _ => Truth::Unknown,
        };
        let rule = |checker: usize, answer: &Answer| {
            let own = (claims.iter()).position(|claim| claim.against.contains(&checker));
            if answer.allowed || truth == Truth::Either {
                return plain(Verdict::Allowed, Strength::CERTAIN);
            }
            if is_conflict {
                // A site that is valid by the declarations fails if one of those is broken.
                let broken = general().find_map(|claim| self.flagged_cause(claim));
                return broken.map_or(uncertain(CONFLICT), cause_elsewhere);
            }
            if let Some(index) = own.filter(|_| !answer.flags) {
                return self.accuse(checker, &claims, index);
            }
            let Some(index) = deciding else {
                let against_others = claims.iter().find(|claim| !claim.against.is_empty());
                return match against_others.filter(|_| !answer.flags) {
                    Some(claim) => plain(Verdict::Correct, claim.evidence.strength),
                    None => self.undecided(checker, site),
                };
            };
            let evidence = &claims[index].evidence;
            if answer.flags == (evidence.claim == Truth::Error) {
                return plain(Verdict::Correct, evidence.strength);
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

    /// Notes any excuse now, for the sake of a model's opinion that may come later.
    fn undecided(&self, checker: usize, site: usize) -> Ruling {
        let dispute = &self.case.disputes[site];
        let against = if dispute.is_flagged_by(checker) {
            Truth::Ok
        } else {
            Truth::Error
        };
        let excuse = dispute
            .diverges()
            .then(|| excuse(self.case, checker, site, against, self.claims));
        (excuse.flatten()).map_or(plain(Verdict::Uncertain, Strength::None), |note| {
            uncertain(&note)
        })
    }

    fn is_unanimous(&self, claim: &Claim) -> bool {
        claim.support == Support::None
            && !self.is_recheck
            && self.case.tools(claim.site, |_| true) >= QUORUM
    }

    /// A line that led to the error, and that some checker flags.
    fn flagged_cause(&self, claim: &Claim) -> Option<u32> {
        let mut causes = claim.causes.iter().filter(|_| is_witnessed(claim));
        let cause = causes.find(|&&it| self.case.disputes[it].is_flagged())?;
        Some(self.case.context.sites[*cause].start_line)
    }

    /// CPython can show a fault that no checker sees. Anything else that they all deny is
    /// more likely our mistake than theirs.
    fn is_doubted(&self, claim: &Claim) -> bool {
        self.is_unanimous(claim) && !is_witnessed(claim)
    }

    /// The verdict on a checker that `claims[index]` contradicts.
    fn accuse(&self, checker: usize, claims: &[&Claim], index: usize) -> Ruling {
        let claim = claims[index];
        if let Some(excuse) = excuse(
            self.case,
            checker,
            claim.site,
            claim.evidence.claim,
            self.claims,
        ) {
            return uncertain(&excuse);
        }
        if self.is_doubted(claim) {
            return uncertain("every checker disagrees with the evidence");
        }
        if self.is_unanimous(claim) {
            if let Some(line) = self.flagged_cause(claim) {
                return cause_elsewhere(line);
            }
            let note = "no checker gets this right: a hole in the type system";
            return noted(Verdict::Allowed, claim.evidence.strength, note);
        }
        // A weaker claim may prove what the strongest cannot.
        let is_firm = |other: &&Claim| {
            other.against == claim.against
                && other.proves(claim.evidence.claim)
                && self.doubt(checker, other).is_none()
        };
        let index = claims.iter().position(is_firm).unwrap_or(index);
        let claim = claims[index];
        let is_required = claims
            .iter()
            .any(|other| other.evidence.phase == Phase::Oracle && other.proves(Truth::Error));
        let (verdict, class) = match claim.evidence.claim {
            Truth::Error if is_required => (Verdict::FalseNegative, FaultClass::Spec),
            Truth::Error => (Verdict::FalseNegative, FaultClass::Unsound),
            _ => (Verdict::FalsePositive, FaultClass::FalsePositive),
        };
        let strength = claim.evidence.strength;
        let ruling = match self.doubt(checker, claim) {
            Some(doubt) if strength.is_proof() => noted(verdict, Strength::WEAKENED, doubt),
            _ => plain(verdict, strength),
        };
        Ruling {
            decided_by: Some(index),
            class: Some(class),
            ..ruling
        }
    }

    /// What keeps a claim from being a proof against this checker.
    fn doubt(&self, checker: usize, claim: &Claim) -> Option<&'static str> {
        let site = claim.site;
        if is_witnessed(claim) {
            return match claim.support {
                _ if self.is_recheck => None,
                Support::Enough => None,
                Support::Doubtful => {
                    Some("the one checker that flags this seems to mean something else")
                }
                Support::None => Some(
                    "no selected checker gets this right; select three or more to rule out a hole",
                ),
            };
        }
        // A proof of validity is only as good as our list of what could be wrong.
        let (flagging, accepting) = self.case.disputes[site].votes();
        if claim.evidence.claim == Truth::Ok && flagging > accepting && !self.is_recheck {
            return Some("most checkers reject this, perhaps for a reason that Pytifex overlooks");
        }
        let has_run = (self.ran.iter()).any(|&line| self.case.context.spans(site, line));
        let is_missed = claim.evidence.claim == Truth::Error;
        (is_missed && !has_run && may_have_skipped(self.case, checker, site))
            .then_some(MAY_BE_SKIPPED)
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

fn is_witnessed(claim: &Claim) -> bool {
    claim.evidence.claim == Truth::Error
        && matches!(claim.evidence.phase, Phase::Runtime | Phase::Property)
}

pub fn plain(verdict: Verdict, strength: Strength) -> Ruling {
    Ruling {
        verdict,
        strength,
        note: None,
        withheld: None,
        decided_by: None,
        class: None,
    }
}

fn noted(verdict: Verdict, strength: Strength, note: &str) -> Ruling {
    Ruling {
        note: Some(note.to_owned()),
        ..plain(verdict, strength)
    }
}

fn uncertain(note: &str) -> Ruling {
    noted(Verdict::Uncertain, Strength::None, note)
}

fn cause_elsewhere(line: u32) -> Ruling {
    uncertain(&format!(
        "the cause may be on line {line}, which a checker flags"
    ))
}

//! Turns what each phase found into claims about sites.

pub mod compliance;
pub mod consensus;
pub mod construction;
pub mod flow;
pub mod oracle;
pub mod refutations;
pub mod revealed;
pub mod witnesses;

use crate::model::evaluation::SiteRun;
use crate::model::verdict::{Evidence, FaultClass, Phase, Truth};
use crate::model::withheld::Withheld;
use crate::model::witness::WitnessKind;

/// One piece of evidence, placed at the site that it is about.
#[derive(Clone)]
pub struct Claim {
    pub site: usize,
    pub evidence: Evidence,
    /// Other sites at which a checker may have reported the same cause.
    pub causes: Vec<usize>,
    /// The checkers whose revealed type is wrong. When empty, the claim is about the site.
    pub against: Vec<usize>,
    pub corroboration: Corroboration,
    /// Why evidence of a kind that can prove gives only a lead here.
    pub withheld: Option<Withheld>,
    /// How the fault showed, for a claim that comes from a witness.
    pub witness_kind: Option<WitnessKind>,
    /// The class of the fault, where it does not follow from the phase.
    pub class: Option<FaultClass>,
}

/// Whether some checker agrees with a claim, which shows that a checker can get this right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Corroboration {
    Enough,
    /// One checker flags the site, with a message that seems to be about something else.
    Doubtful,
    /// Every checker is on the other side.
    None,
}

/// All that the phases have to say about one site.
#[derive(Default)]
pub struct SiteEvidence {
    /// Strongest first, once all are gathered.
    pub claims: Vec<Claim>,
    /// CPython ran one of its lines.
    pub has_run: bool,
    /// CPython raised a type error that this site could be blamed for.
    pub has_raised: bool,
    /// The oracle calls it valid, and a fault that CPython showed vetoed that.
    pub oracle_was_vetoed: bool,
    /// Why a fault that CPython showed here gave no claim.
    pub runtime_withheld: Option<Withheld>,
    /// Why a value that contradicts a revealed type gave no claim. That is no fault of the site,
    /// so it does not speak for a checker that flags it.
    pub reveal_withheld: Option<Withheld>,
    /// Why the oracle calls the site neither valid nor an error.
    pub oracle_withheld: Option<Withheld>,
}

impl Corroboration {
    pub fn from_any(some_checker_agrees: bool) -> Self {
        if some_checker_agrees {
            Self::Enough
        } else {
            Self::None
        }
    }
}

impl Claim {
    pub fn new(site: usize, evidence: Evidence) -> Self {
        Self {
            site,
            evidence,
            causes: Vec::new(),
            against: Vec::new(),
            corroboration: Corroboration::Enough,
            withheld: None,
            witness_kind: None,
            class: None,
        }
    }

    pub fn proves(&self, truth: Truth) -> bool {
        self.evidence.claim == truth && self.evidence.strength.is_proof()
    }

    /// Whether this is a fault that CPython showed, in a plain run or a property test.
    pub fn is_witnessed(&self) -> bool {
        self.evidence.claim == Truth::Error
            && matches!(self.evidence.phase, Phase::Runtime | Phase::Property)
    }
}

impl SiteEvidence {
    pub fn run(&self) -> SiteRun {
        let is_about_site = |claim: &Claim| claim.is_witnessed() && claim.against.is_empty();
        SiteRun {
            has_run: self.has_run,
            shows_fault: self.has_raised
                || self.runtime_withheld.is_some()
                || self.claims.iter().any(is_about_site),
            if_types_known: None,
        }
    }

    pub fn proves(&self, truth: Truth) -> bool {
        self.claims.iter().any(|claim| claim.proves(truth))
    }
}

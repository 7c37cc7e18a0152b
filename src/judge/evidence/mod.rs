//! Evidence placed at a site.

pub mod consensus;
pub mod construction;
pub mod flow;
pub mod oracle;
pub mod refutations;
pub mod revealed;
pub mod witnesses;

use crate::model::verdict::{Evidence, Truth};

pub struct Claim {
    pub site: usize,
    pub evidence: Evidence,
    /// Other sites at which a checker may have reported the same cause.
    pub causes: Vec<usize>,
    /// The checkers whose revealed type is wrong. When empty, the claim is about the site.
    pub against: Vec<usize>,
    /// Whether some checker shows that the fault could be known.
    pub support: Support,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Support {
    Enough,
    /// One checker flags the site, with a message that seems to be about something else.
    Doubtful,
    /// Every checker is on the other side.
    None,
}

impl Support {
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
            support: Support::Enough,
        }
    }

    pub fn proves(&self, truth: Truth) -> bool {
        self.evidence.claim == truth && self.evidence.strength.is_proof()
    }
}

//! Evidence from how a program was generated: a line was built to be valid or invalid, or it means
//! the same as a line on which all checkers agree. A generator can be wrong, so this gives leads.

use crate::judge::answers::Case;
use crate::judge::evidence::{Claim, Corroboration};
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, Phase, Truth};

/// `parent` is the program that this one is an equivalent rewrite of.
pub fn claim(case: &Case<'_>, site: usize, parent: Option<&Case<'_>>) -> Option<Claim> {
    let dispute = &case.disputes[site];
    let (truth, key, message) = expected(case, site).or_else(|| inherited(case, site, parent?))?;
    let agreeing = match (truth, dispute.votes()) {
        (Truth::Error, (flagging, _)) => flagging,
        (_, (_, accepting)) => accepting,
    };
    let evidence = Evidence::new(
        Phase::Construction,
        truth,
        Strength::CONSTRUCTION,
        key,
        message,
    );
    Some(Claim {
        corroboration: Corroboration::from_any(agreeing > 0),
        ..Claim::new(site, evidence)
    })
}

fn expected(case: &Case<'_>, site: usize) -> Option<(Truth, &'static str, String)> {
    let expectations = case.checked.program.provenance.expectations.iter();
    let here = expectations.filter(|expected| case.context.spans(site, expected.line));
    let expected = here.max_by_key(|expected| expected.truth == Truth::Error)?;
    Some((expected.truth, "built", expected.reason.clone()))
}

fn inherited(
    case: &Case<'_>,
    site: usize,
    parent: &Case<'_>,
) -> Option<(Truth, &'static str, String)> {
    let lines = &case.checked.program.provenance.equivalent_lines;
    let own = &case.context.sites[site];
    let mut before = (own.start_line..=own.end_line).filter_map(|n| lines.get(n as usize - 1));
    let line = *before.find(|&&line| line > 0)?;
    let (truth, verb) = match parent.disputes[parent.context.sites.index_at(line)?].votes() {
        (1.., 0) => (Truth::Error, "flags"),
        (0, 1..) => (Truth::Ok, "accepts"),
        _ => return None,
    };
    let path = &parent.checked.program.path;
    let message = format!("Every checker {verb} the equivalent line {line} of {path}.");
    Some((truth, "rewrite", message))
}

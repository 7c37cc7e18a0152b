//! Finds a checker that has lost a type which the other checkers know and the run confirms.
//!
//! The spec does not say how much a checker must infer, so this is a lead. A control on which the
//! same checker does infer the type makes it a proof.

use std::collections::BTreeMap;

use super::classes::Classes;
use super::shapes;
use crate::judge::answers::Case;
use crate::judge::evidence::Claim;
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, FaultClass, Phase, Truth};
use crate::model::witness::Reveal;
use crate::syntax::Spelling;

/// The key of this evidence.
pub const LOST_PRECISION: &str = "lost-precision";
/// How many other tools must agree on the type.
const FEWEST_KNOWING: usize = 3;

/// With `is_recheck`, the others agreed before, and only some of them have run again.
pub fn claims(case: &Case<'_>, reveals: &[Reveal], is_recheck: bool) -> Vec<Claim> {
    let mut by_site: BTreeMap<usize, Vec<&Reveal>> = BTreeMap::new();
    for reveal in reveals {
        if let Some(site) = case.context.sites.index_at(reveal.line) {
            by_site.entry(site).or_default().push(reveal);
        }
    }
    let claim = |(site, values): (usize, Vec<&Reveal>)| claim(case, site, &values, is_recheck);
    by_site.into_iter().filter_map(claim).collect()
}

fn claim(case: &Case<'_>, site: usize, values: &[&Reveal], is_recheck: bool) -> Option<Claim> {
    let (classes, dispute) = (Classes(&case.context), &case.disputes[site]);
    let is_vague = |checker: usize| {
        let revealed = dispute.revealed_by(checker);
        !revealed.is_empty() && revealed.iter().all(|it| Spelling::parse(it).says_nothing())
    };
    let (vague, others): (Vec<_>, Vec<_>) = shapes(case, site)
        .into_iter()
        .partition(|it| is_vague(it.0));
    let [(checker, _)] = vague[..] else {
        return None;
    };
    let known = others.iter().map(|(other, shape)| {
        let is_precise = dispute
            .revealed_by(*other)
            .into_iter()
            .all(Spelling::is_precise);
        shape
            .as_ref()
            .filter(|it| is_precise && classes.is_definite(it))
    });
    let known: Vec<_> = known.collect::<Option<_>>()?;
    let is_confirmed = known.iter().all(|shape| {
        known
            .iter()
            .all(|other| classes.are_compatible(shape, other))
            && values
                .iter()
                .all(|it| !it.value.opaque && !classes.excludes(shape, &it.value))
    });
    let knowing = case.tools(site, |other| {
        case.checkers[other].tool != case.checkers[checker].tool
    });
    if !is_confirmed || dispute.is_flagged() || knowing < FEWEST_KNOWING && !is_recheck {
        return None;
    }
    let reveals = |checker: usize| {
        let (tool, revealed) = (
            case.checkers[checker].tool.name(),
            dispute.revealed_by(checker),
        );
        format!("{tool} reveals `{}`", revealed.join("`, `"))
    };
    let other = others
        .first()
        .map(|it| format!(" {}, and the other checkers agree.", reveals(it.0)));
    let message = format!(
        "The value here was {}.{} {}.",
        values.first()?.shown,
        other.unwrap_or_default(),
        reveals(checker)
    );
    let evidence = Evidence::new(
        Phase::Runtime,
        Truth::Error,
        Strength::VOTE,
        LOST_PRECISION,
        message,
    );
    Some(Claim {
        against: vec![checker],
        class: Some(FaultClass::LostPrecision),
        ..Claim::new(site, evidence)
    })
}

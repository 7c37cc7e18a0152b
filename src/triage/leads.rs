//! Which unproved accusations are worth keeping as leads, and how likely each is to be a bug.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::model::diagnostic::{Diagnostic, Outcome, Severity, Tool};
use crate::model::evaluation::SiteResult;
use crate::model::finding::{FaultKind, Finding};
use crate::model::verdict::{FaultClass, Ruling, Truth, Verdict};
use crate::model::withheld::Reason;

/// The most checkers that may share the suspect's answer, itself included.
const LARGEST_MINORITY: usize = 2;
/// Stands in the table for a missed error, which has no rule.
const MISSED: &str = "missed";
/// A rule's rate starts at its checker's, as if from this many leads.
const PRIOR_WEIGHT: f64 = 3.0;

type CountsByRule = BTreeMap<String, (u32, u32)>;

/// By checker and rule: of the sites at which an old release stood alone, how many a later release
/// answered as the others do, and how many there were. `scripts/count_withdrawals.py` writes it.
static WITHDRAWALS: LazyLock<BTreeMap<Tool, CountsByRule>> =
    LazyLock::new(|| toml::from_str(include_str!("withdrawals.toml")).expect("the table is valid"));

/// Whether the checker is in a small minority, and nothing speaks for it.
pub fn is_lead(site: &SiteResult, ruling: &Ruling) -> bool {
    if !ruling.verdict.is_accusation() || ruling.is_proof() {
        return false;
    }
    let (flagging, accepting) = site.votes();
    let (own, others, own_side) = match ruling.verdict {
        Verdict::FalsePositive => (flagging, accepting, Truth::Error),
        _ => (accepting, flagging, Truth::Ok),
    };
    // The run's reasons name what a checker cannot know, or risks on purpose.
    let is_explained =
        matches!(&ruling.withheld, Some(it) if matches!(it.reason, Reason::Runtime(_)));
    let mut evidence = site.judgement.iter().flat_map(|judged| &judged.evidence);
    ruling.class == Some(FaultClass::LostPrecision)
        || own <= LARGEST_MINORITY.min(others.max(1))
            && !is_explained
            && evidence.all(|it| it.claim != own_side)
}

/// From 0 to 1: how often this checker later withdrew an answer of this kind. `rule` is that of a
/// false error, and `None` for a missed one.
pub fn withdrawal_rate(tool: Tool, rule: Option<&str>) -> f64 {
    let counts = WITHDRAWALS.get(&tool).into_iter().flatten();
    let alike = counts
        .clone()
        .filter(|(kind, _)| (*kind == MISSED) == rule.is_none());
    let (withdrawn, all) = alike.fold((1, 2), |sum, (_, it)| (sum.0 + it.0, sum.1 + it.1));
    let prior = f64::from(withdrawn) / f64::from(all);
    let own = counts
        .into_iter()
        .find(|(kind, _)| Some(kind.as_str()) == rule);
    let (withdrawn, all) = own.map_or((0, 0), |(_, it)| *it);
    (f64::from(withdrawn) + PRIOR_WEIGHT * prior) / (f64::from(all) + PRIOR_WEIGHT)
}

/// The rate for a stored lead.
pub fn withdrawal_rate_of(lead: &Finding) -> f64 {
    let own = lead.outputs.iter().filter(|it| lead.accuses(it));
    let said = own.filter_map(|it| match &it.outcome {
        Outcome::Diagnostics(all) => Some(all.iter().filter(|it| it.line >= lead.line)),
        Outcome::Failure(_) => None,
    });
    let rule = (lead.verdict == FaultKind::FalsePositive).then(|| first_rule(said.flatten()));
    withdrawal_rate(lead.checker, rule)
}

/// The rule of the first error or warning. Some errors have none.
pub fn first_rule<'a>(mut said: impl Iterator<Item = &'a Diagnostic>) -> &'a str {
    let first = said.find(|it| it.severity != Severity::Note);
    first.and_then(|it| it.rule.as_deref()).unwrap_or("error")
}

#[cfg(test)]
mod tests {
    use super::{MISSED, Tool, WITHDRAWALS, withdrawal_rate};

    #[test]
    fn a_rule_ranks_above_its_checkers_average_only_if_it_was_withdrawn_more_often() {
        for tool in Tool::ALL {
            let average = withdrawal_rate(tool, Some("no-such-rule"));
            for (rule, &(withdrawn, all)) in WITHDRAWALS[&tool].iter().filter(|it| it.0 != MISSED) {
                let share = f64::from(withdrawn) / f64::from(all);
                let rate = withdrawal_rate(tool, Some(rule));
                assert!(
                    (0.0..=1.0).contains(&rate) && (rate > average) == (share > average),
                    "{rule}"
                );
            }
        }
    }
}

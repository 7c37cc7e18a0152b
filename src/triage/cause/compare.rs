//! Decides from the results of experiments whether two findings have one cause.
//!
//! No result may contradict it, and enough must speak for it. A wrong "yes" hides a bug, and a wrong
//! "no" only costs a duplicate, so any doubt gives "no".
//!
//! Two findings are kept apart if one has a cure that the other's program lacks, if they reveal
//! differently, or if different releases introduced them. Otherwise they have one cause if:
//!
//! - They have a like symptom, need the same constructs, and share a cure or have none: `Missing
//!   keys` and `Extra key`, both for a dict display that is passed as `A | object`.
//! - They have the same cures, and one needs up to two constructs more: the same false error with
//!   and without an alias.
//! - They miss the same check on a rare construct, and nothing cures either: a write to a frozen
//!   dataclass, in the class and in a subclass.
//! - They miss the same error and need the same constructs, and only one has a cure: a missed
//!   argument, where every edit of one program also removes the error.
//! - One is a false error and the other a missed one, with a shared cure and the same needs, two
//!   of them rare: a field that a plain subclass of a dataclass declares again.
//! - Both errors are reported once no later statement uses the definition: any error in the
//!   signature of a method that zuban has already seen called.
//! - They are crashes with the same frames: two `KeyError`s with different keys.
//!
//! In the first two cases, one or two common constructs such as `isinstance` are not enough by
//! themselves. One is enough if it cures both, and the checker has `Any` or dead code at both sites.

use std::collections::BTreeSet;

use super::constructs::{LATER_USE, PLAIN, UBIQUITOUS};
use crate::model::cause::{Cause, Constructs, Revealed};
use crate::model::diagnostic::Tool;
use crate::model::finding::Finding;
use crate::model::signature::{CURE, NO_CURE, Signature, Symptom, VALUES};
use crate::triage::signature::related::{
    Family, RARE, SAME_RULE, crash_site, family, is_narrow_rule, unified, weight,
};

/// The weight of what two findings must share. One rare construct is enough, or two common ones
/// and a cure.
const ENOUGH: usize = 3;
/// How many constructs one program may have beyond the other's, if none of them is a cure.
const MOST_EXTRA: usize = 2;

/// All that is compared of a finding.
#[derive(Debug, Clone)]
pub struct Profile {
    pub tool: Tool,
    pub symptom: Symptom,
    pub cause: Option<Cause>,
    /// The release that introduced it, if bisecting found a good one before that.
    pub introduced_in: Option<String>,
    /// The id of the rewrite that turns it into its control. Several may cure one fault and only
    /// the first is kept, so this can speak for one cause but not against it.
    pub control: Option<String>,
}

impl Profile {
    pub fn of(finding: &Finding) -> Self {
        let symptom = finding.signature.symptom.clone();
        let control = finding.control().map(|it| it.rewrite.clone());
        Self {
            introduced_in: (finding.introduced_in.clone()).filter(|_| !finding.predates_releases),
            ..Self::new(finding.checker, symptom, finding.cause.as_ref(), control)
        }
    }

    /// For a fault that has not been bisected.
    pub fn new(
        tool: Tool,
        symptom: Symptom,
        cause: Option<&Cause>,
        control: Option<String>,
    ) -> Self {
        let current = cause.filter(|it| it.revision == Cause::REVISION);
        Self {
            tool,
            symptom,
            cause: current.map(|cause| Cause {
                needs: telling(&cause.needs),
                cures: telling(&cause.cures),
                ..cause.clone()
            }),
            introduced_in: None,
            control,
        }
    }

    pub fn has_same_cause(&self, other: &Self) -> bool {
        if self.tool != other.tool {
            return false;
        }
        let is_shown = match (&self.cause, &other.cause) {
            (Some(ours), Some(theirs)) => self.shares_enough(ours, other, theirs),
            _ => (self.crash_site()).is_some_and(|site| other.crash_site() == Some(site)),
        };
        is_shown && !self.contradicts(other)
    }

    /// Whether some experiment came out differently for the two.
    pub fn contradicts(&self, other: &Self) -> bool {
        if differ(self.introduced_in.as_ref(), other.introduced_in.as_ref()) {
            return true;
        }
        let (Some(ours), Some(theirs)) = (&self.cause, &other.cause) else {
            return false;
        };
        // If removing something cures one, a program that fails without it has another cause.
        let cures_fit = ours.cures.is_subset(&theirs.needs) && theirs.cures.is_subset(&ours.needs);
        differ(ours.revealed, theirs.revealed) || !cures_fit && !self.both_depend_on_use(other)
    }

    fn shares_enough(&self, ours: &Cause, other: &Self, theirs: &Cause) -> bool {
        let is_one_program = ours == theirs && self.symptom == other.symptom;
        if is_one_program || self.both_depend_on_use(other) {
            return true;
        }
        let families = (family(&self.symptom), family(&other.symptom));
        // One unchecked call may fail for the number of its arguments or for their types.
        let is_one_call = matches!(
            families,
            (Family::BadCall, Family::WrongType) | (Family::WrongType, Family::BadCall)
        );
        let has_no_cure = ours.cures.is_empty() && theirs.cures.is_empty();
        let shares_cure = !ours.cures.is_disjoint(&theirs.cures)
            || self.control.is_some() && self.control == other.control;
        let has_same_symptom = self.symptom == other.symptom;
        let shares_rule = has_same_symptom && is_narrow_rule(&self.symptom);
        let shared = || ours.needs.intersection(&theirs.needs).map(|it| weigh(it));
        let has_same_needs = ours.needs == theirs.needs;
        if families.0 != families.1 && !is_one_call {
            // A checker that misreads rare constructs both rejects right code and accepts wrong code.
            let is_two_sided = [&families.0, &families.1].contains(&&Family::FalsePositive);
            let rare = shared().filter(|&it| it == RARE).count();
            return is_two_sided && has_same_needs && shares_cure && rare > 1;
        }
        let is_alike = has_same_needs && has_same_symptom;
        // Most sites reveal known types, so only another answer says something.
        let shares_blindness = is_alike
            && ours.revealed == theirs.revealed
            && ours.revealed.is_some_and(|it| it != Revealed::Known);
        // A missed error has no cure if every edit also took the error away. That contradicts nothing.
        let lacks_one_cure = is_alike
            && matches!(self.symptom, Symptom::Misses(_))
            && (ours.cures.is_empty() || theirs.cures.is_empty());
        let evidence = shared().sum::<usize>()
            + usize::from(shares_cure)
            + usize::from(shares_cure && shares_blindness)
            + if shares_rule { SAME_RULE } else { 0 };
        if evidence < ENOUGH || !(shares_cure || has_no_cure || lacks_one_cure) {
            return false;
        }
        let extra = ours.needs.symmetric_difference(&theirs.needs).count();
        let only_adds = ours.cures == theirs.cures
            && (ours.needs.is_subset(&theirs.needs) || theirs.needs.is_subset(&ours.needs))
            && (has_same_symptom
                || families.0 == families.1 && families.0 != Family::FalsePositive);
        // The checker has no such check for a rare construct, whatever surrounds it.
        let is_never_checked = has_no_cure
            && matches!(families.0, Family::Alone(Symptom::Misses(_)))
            && shared().any(|it| it == RARE);
        extra == 0 || only_adds && extra <= MOST_EXTRA || is_never_checked
    }

    /// Both errors are reported as soon as a later statement no longer uses the definition. The
    /// cause is then the order in which the checker works, whatever the error is.
    fn both_depend_on_use(&self, other: &Self) -> bool {
        [self, other].iter().all(|it| {
            matches!(it.symptom, Symptom::Misses(_))
                && (it.cause.as_ref()).is_some_and(|cause| cause.cures.contains(LATER_USE))
        })
    }

    fn crash_site(&self) -> Option<Vec<&str>> {
        crash_site(self.symptom.failure()?)
    }
}

/// Whether two findings with one signature are different bugs.
pub fn conflict(one: &Finding, other: &Finding) -> bool {
    one.program_id != other.program_id && Profile::of(one).contradicts(&Profile::of(other))
}

/// The signature for a finding whose own is taken by one with another cause.
pub fn distinguished(finding: &Finding) -> Signature {
    let mut signature = finding.signature.clone();
    let Profile { cause, control, .. } = Profile::of(finding);
    let cures = (cause.iter().flat_map(|it| &it.cures)).chain(&control);
    let cures: Vec<&str> = cures.map(String::as_str).collect();
    signature.features.insert(match cures[..] {
        [] => NO_CURE.to_owned(),
        _ => format!("{CURE}{}", cures.join(" or ")),
    });
    let revealed = cause.and_then(|it| it.revealed);
    (signature.features).extend(revealed.map(|it| format!("{VALUES}{}", it.name())));
    signature
}

fn differ<Result: PartialEq>(one: Option<Result>, other: Option<Result>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one != other)
}

fn telling(constructs: &Constructs) -> BTreeSet<String> {
    let telling = constructs
        .iter()
        .filter(|it| !UBIQUITOUS.contains(&it.as_str()));
    telling.map(|it| unified(it).to_owned()).collect()
}

fn weigh(construct: &str) -> usize {
    if PLAIN.contains(&construct) {
        1
    } else {
        weight(construct)
    }
}

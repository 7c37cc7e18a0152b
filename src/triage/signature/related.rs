//! Tells when two reduced programs with different signatures probably show one bug.
//!
//! A checker words one mistake in several ways, and reduction does not always reach the simplest
//! trigger. Both give signatures that are close without being equal.

use std::collections::BTreeSet;

use super::vocabulary::COMMON;
use crate::model::diagnostic::{Outcome, Severity};
use crate::model::program::Provenance;
use crate::model::signature::{FailureSignature, Signature, Symptom};

/// The weight of a shared rare feature. A common one weighs 1.
const RARE: usize = 3;
/// The weight of both programs' missing the same narrow rule of the spec.
const SAME_RULE: usize = 2;
/// The most features that only one of two related programs may have.
const MOST_EXTRA_FEATURES: usize = 2;
/// That limit where one program has all of the other's features, or both have the same `Origin`.
const MOST_EXTRA_IF_BACKED: usize = 3;

/// Symptoms that differ only in how the fault happened to be shown.
#[derive(PartialEq, Eq)]
enum Family<'a> {
    FalsePositive,
    WrongType,
    BadCall,
    MissingAttribute,
    Alone(&'a Symptom),
}

/// Rules about how a type is written. A checker that fails to validate the annotations in some
/// position misses all of these there.
const FORM_RULES: [&str; 11] = [
    "annotated-form",
    "callable-form",
    "classvar-location",
    "final-location",
    "literal-form",
    "paramspec-location",
    "tuple-form",
    "type-argument-count",
    "type-expression",
    "typeddict-qualifier",
    "typevartuple-unpacking",
];
/// Rules that apply to any type, so that a checker misses them for many reasons.
const BROAD_RULES: [&str; 7] = [
    "assert-type",
    "missing-return",
    "no-matching-overload",
    "not-callable",
    "override-type",
    "type-expression",
    "yield-type",
];
/// The qualifiers of a `TypedDict` item, which count as one feature.
const ITEM_QUALIFIERS: [&str; 3] = ["Required", "NotRequired", "ReadOnly"];

/// The generator of a reduced program, and the checkers that report an error in it. Programs that
/// show one bug tend to share both.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    generator: String,
    objectors: BTreeSet<String>,
}

impl Origin {
    /// `outcomes` are by checker.
    pub fn new<'a>(
        provenance: &Provenance,
        outcomes: impl IntoIterator<Item = (&'a String, &'a Outcome)>,
    ) -> Self {
        let objects = |(_, outcome): &(&String, &Outcome)| match outcome {
            Outcome::Diagnostics(list) => list.iter().any(|it| it.severity == Severity::Error),
            Outcome::Failure(_) => true,
        };
        Self {
            generator: provenance.generator.clone(),
            objectors: (outcomes.into_iter().filter(objects))
                .map(|it| it.0.clone())
                .collect(),
        }
    }
}

/// How many features only one of the two has, if they probably show one bug.
pub fn distance(one: &Signature, other: &Signature, has_same_origin: bool) -> Option<usize> {
    let symptoms = [&one.symptom, &other.symptom];
    if symptoms.iter().any(|it| it.failure().is_some()) && one.symptom != other.symptom {
        let (one, other) = (one.symptom.failure()?, other.symptom.failure()?);
        return (crash_site(one)? == crash_site(other)?).then_some(0);
    }
    let (ours, theirs) = (features(one), features(other));
    let weight = |feature: &&str| if COMMON.contains(feature) { 1 } else { RARE };
    let extra = ours.symmetric_difference(&theirs).count();
    let rare = (ours.intersection(&theirs))
        .filter(|it| weight(it) == RARE)
        .count();
    let shares_rule = one.symptom == other.symptom && is_narrow_rule(&one.symptom);
    let shared = ours.intersection(&theirs).map(weight).sum::<usize>()
        + if shares_rule { SAME_RULE } else { 0 };
    let is_near = extra < shared && extra <= MOST_EXTRA_FEATURES;

    let is_related = if symptoms.iter().all(|it| is_form_rule(it)) && rare > 0 {
        extra <= MOST_EXTRA_IF_BACKED
    } else if family(symptoms[0]) == family(symptoms[1]) {
        let only_adds = ours.is_subset(&theirs) || theirs.is_subset(&ours);
        let differs_little =
            only_adds || ours.symmetric_difference(&theirs).all(|it| weight(it) == 1);
        let is_wider = only_adds && shared > 1 && (extra < shared || extra <= MOST_EXTRA_FEATURES);
        let is_backed = is_wider || has_same_origin && differs_little && shared > 0;
        is_near || is_backed && extra <= MOST_EXTRA_IF_BACKED
    } else {
        // One mistake may be missed under two rules. About a rare feature, it may also be both a
        // false positive and a missed error.
        let are_missed = symptoms
            .iter()
            .all(|it| family(it) != Family::FalsePositive);
        is_near && (extra < rare || are_missed && shared >= 2 * (extra + 1))
    };
    is_related.then_some(extra)
}

fn features(signature: &Signature) -> BTreeSet<&str> {
    let unified = |it| {
        if ITEM_QUALIFIERS.contains(&it) {
            ITEM_QUALIFIERS[0]
        } else {
            it
        }
    };
    signature
        .features
        .iter()
        .map(String::as_str)
        .map(unified)
        .collect()
}

/// A rule of the spec that is about one construct, so that a checker has few ways to miss it.
fn is_narrow_rule(symptom: &Symptom) -> bool {
    let Family::Alone(Symptom::Misses(key)) = family(symptom) else {
        return false;
    };
    // A rule's id has a hyphen, and an exception's class has none.
    key.contains('-') && !BROAD_RULES.contains(&key.as_str())
}

fn is_form_rule(symptom: &Symptom) -> bool {
    matches!(symptom, Symptom::Misses(rule) if FORM_RULES.contains(&rule.as_str()))
}

fn family(symptom: &Symptom) -> Family<'_> {
    match symptom {
        Symptom::Reports(_) => Family::FalsePositive,
        Symptom::WrongType => Family::WrongType,
        Symptom::Misses(key) => match key.as_str() {
            "argument-type" | "assignment-type" | "return-type" | "attribute" | "field"
            | "item" | "yield" => Family::WrongType,
            "TypeError" | "call-arguments" => Family::BadCall,
            "AttributeError" | "missing-attribute" => Family::MissingAttribute,
            _ => Family::Alone(symptom),
        },
        Symptom::Fails(_) => Family::Alone(symptom),
    }
}

/// Where in the checker a crash happened: two or more frames. Pyrefly's
/// `TODO: CALLER WHAT: VALUE` comes without frames, and its `WHAT` serves instead.
fn crash_site(failure: &FailureSignature) -> Option<Vec<&str>> {
    let FailureSignature::Report { message, frames } = failure else {
        return None;
    };
    if !frames.is_empty() {
        return (frames.len() > 1).then(|| frames.iter().map(String::as_str).collect());
    }
    let (_caller, rest) = message.strip_prefix("TODO: ")?.split_once(' ')?;
    Some(rest.split(": ").take(1).collect())
}

#[cfg(test)]
mod tests {
    use super::{Signature, distance};

    fn are_related([one, other]: [&str; 2]) -> bool {
        let (one, other) = (Signature::from(one), Signature::from(other));
        assert_eq!(distance(&one, &other, false), distance(&other, &one, false));
        distance(&one, &other, false).is_some()
    }

    #[test]
    fn one_origin_relates_programs_that_differ_only_in_common_features() {
        let apart =
            |one: &str, other: &str| distance(&Signature::from(one), &Signature::from(other), true);
        let literal = "wrong type [Literal, class pattern]";
        assert!(!are_related([literal, "wrong type [class pattern, type]"]));
        assert_eq!(apart(literal, "wrong type [class pattern, type]"), Some(2));
        assert_eq!(apart(literal, "wrong type [Hashable, class pattern]"), None);
        assert_eq!(apart(literal, "wrong type [in]"), None);
    }

    #[test]
    fn another_wording_witness_or_trigger_of_one_bug_is_related() {
        for pair in [
            [
                "reports a: Extra key [TypedDict]",
                "reports b: Missing keys [TypedDict]",
            ],
            [
                "reports a: x [NotRequired, TypeVar]",
                "reports a: y [ReadOnly, TypeVar]",
            ],
            [
                "misses assignment-type [outer variable]",
                "wrong type [outer variable, walrus]",
            ],
            [
                "wrong type [isinstance, promotion]",
                "misses AttributeError [isinstance, promotion]",
            ],
            [
                "misses TypeError [__iter__, in]",
                "misses TypeError [__iter__, unpacking]",
            ],
            [
                "misses call-arguments [Self, __new__]",
                "misses argument-type [Self, __new__, super]",
            ],
            [
                "misses paramspec-components [ParamSpec, TypeVar]",
                "misses paramspec-components [ParamSpec, alias]",
            ],
            [
                "reports a: x [tuple, variadic tuple]",
                "reports b: y [Mapping, Sequence, tuple, variadic tuple]",
            ],
            [
                "misses final-location [Final, bare form in a union]",
                "misses type-expression [bare form in a union]",
            ],
            [
                "misses TypeError [Enum, class pattern]",
                "wrong type [Enum, class pattern]",
            ],
            ["KeyError: a at f < g < h", "KeyError: b at f < g < h"],
            [
                "TODO: A::get no base for type: Self",
                "TODO: as_bool no base for type: *",
            ],
        ] {
            assert!(are_related(pair), "{pair:?}");
        }
    }

    #[test]
    fn a_common_feature_or_none_relates_nothing() {
        for pair in [
            ["reports a: Extra key", "reports b: Missing keys"],
            [
                "wrong type [isinstance]",
                "wrong type [Hashable, isinstance]",
            ],
            ["wrong type [in]", "misses TypeError [in]"],
            ["misses override-type", "misses override-type [property]"],
            [
                "misses call-arguments",
                "misses call-arguments [namedtuple]",
            ],
            ["wrong type [Literal, in]", "wrong type [Enum, in]"],
            ["wrong type [del]", "wrong type [Enum, del, in, tuple]"],
            [
                "timeout [__get__, property]",
                "wrong type [__get__, property]",
            ],
            [
                "reports a: x [tuple, variadic tuple]",
                "wrong type [tuple, variadic tuple]",
            ],
            ["KeyError at f < g < h", "KeyError at f < g < i"],
            ["panic in a.rs: unreachable", "panic in a.rs: no item"],
        ] {
            assert!(!are_related(pair), "{pair:?}");
        }
    }
}

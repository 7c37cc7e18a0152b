//! Tells when two signatures are alike. That is no evidence of one cause, and gives a "see also".

use std::collections::BTreeSet;

use super::vocabulary::COMMON;
use crate::model::signature::{FailureSignature, Signature, Symptom};

/// The weight of a shared rare feature. A common one weighs 1.
pub const RARE: usize = 3;
/// The weight of both programs' missing the same narrow rule of the spec.
pub const SAME_RULE: usize = 2;
/// The most features that only one of two related programs may have.
const MOST_EXTRA_FEATURES: usize = 2;
/// That limit where one program has all of the other's features.
const MOST_EXTRA_IF_WIDER: usize = 3;

/// Symptoms that differ only in how the fault happened to be shown.
#[derive(PartialEq, Eq)]
pub enum Family<'a> {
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

/// How many features only one of the two has, if they are alike.
pub fn distance(one: &Signature, other: &Signature) -> Option<usize> {
    let symptoms = [&one.symptom, &other.symptom];
    if symptoms.iter().any(|it| it.failure().is_some()) && one.symptom != other.symptom {
        let (one, other) = (one.symptom.failure()?, other.symptom.failure()?);
        return (crash_site(one)? == crash_site(other)?).then_some(0);
    }
    let (ours, theirs) = (features(one), features(other));
    let extra = ours.symmetric_difference(&theirs).count();
    let rare = (ours.intersection(&theirs))
        .filter(|it| weight(it) == RARE)
        .count();
    let shares_rule = one.symptom == other.symptom && is_narrow_rule(&one.symptom);
    let shared = ours
        .intersection(&theirs)
        .map(|it| weight(it))
        .sum::<usize>()
        + if shares_rule { SAME_RULE } else { 0 };
    let is_near = extra < shared && extra <= MOST_EXTRA_FEATURES;

    let is_related = if symptoms.iter().all(|it| is_form_rule(it)) && rare > 0 {
        extra <= MOST_EXTRA_IF_WIDER
    } else if family(symptoms[0]) == family(symptoms[1]) {
        let only_adds = ours.is_subset(&theirs) || theirs.is_subset(&ours);
        let is_wider = only_adds && shared > 1 && (extra < shared || extra <= MOST_EXTRA_FEATURES);
        is_near || is_wider && extra <= MOST_EXTRA_IF_WIDER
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
    signature.features.iter().map(|it| unified(it)).collect()
}

pub fn unified(feature: &str) -> &str {
    if ITEM_QUALIFIERS.contains(&feature) {
        ITEM_QUALIFIERS[0]
    } else {
        feature
    }
}

pub fn weight(feature: &str) -> usize {
    if COMMON.contains(&feature) { 1 } else { RARE }
}

/// A rule of the spec that is about one construct, so that a checker has few ways to miss it.
pub fn is_narrow_rule(symptom: &Symptom) -> bool {
    let Family::Alone(Symptom::Misses(key)) = family(symptom) else {
        return false;
    };
    // A rule's id has a hyphen, and an exception's class has none.
    key.contains('-') && !BROAD_RULES.contains(&key.as_str())
}

fn is_form_rule(symptom: &Symptom) -> bool {
    matches!(symptom, Symptom::Misses(rule) if FORM_RULES.contains(&rule.as_str()))
}

pub fn family(symptom: &Symptom) -> Family<'_> {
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
        Symptom::Fails(_) | Symptom::Moves(_) => Family::Alone(symptom),
    }
}

/// Where in the checker a crash happened: two or more frames. Pyrefly's
/// `TODO: CALLER WHAT: VALUE` comes without frames, and its `WHAT` serves instead.
pub fn crash_site(failure: &FailureSignature) -> Option<Vec<&str>> {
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
        assert_eq!(distance(&one, &other), distance(&other, &one));
        distance(&one, &other).is_some()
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

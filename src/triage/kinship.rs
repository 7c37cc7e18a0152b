//! Tells when two reduced programs with different signatures probably show one bug.
//!
//! A checker words one mistake in several ways, and reduction cannot take every trigger down to
//! the plainest. Both leave signatures that are close without being equal.

use std::collections::BTreeSet;

use super::signature::Signature;
use super::vocabulary::COMMON;
use crate::model::diagnostic::{Outcome, Severity};
use crate::model::program::Provenance;

/// What a rare feature says about the cause, where a common one says 1.
const RARE: usize = 3;
/// What it says that both miss one narrow rule of the spec.
const SAME_RULE: usize = 2;
const MOST_EXTRA_FEATURES: usize = 2;
/// The same where one program only adds to the other, or both have one origin.
const MOST_EXTRA_IF_BACKED: usize = 3;

/// Kinds that differ only in what happened to show the fault.
const SAME_KINDS: [&[&str]; 3] = [
    &[
        "wrong type",
        "misses argument-type",
        "misses assignment-type",
        "misses return-type",
        "misses attribute",
        "misses field",
        "misses item",
        "misses yield",
    ],
    &["misses TypeError", "misses call-arguments"],
    &["misses AttributeError", "misses missing-attribute"],
];
/// Rules about how a type is written. A checker that does not look at one place misses them all.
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
/// The family of all false positives.
const REPORTS: &str = "reports";
const ITEM_QUALIFIERS: [&str; 3] = ["Required", "NotRequired", "ReadOnly"];

/// Where a reduced program came from, and who objects to it. One bug tends to repeat both.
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

/// How many features set the two apart, if they are kin.
pub fn distance(one: &Signature, other: &Signature, has_same_origin: bool) -> Option<usize> {
    if (one.is_failure() || other.is_failure()) && one.kind() != other.kind() {
        return (place(one.kind())? == place(other.kind())?).then_some(0);
    }
    let (ours, theirs) = (features(one), features(other));
    let weight = |feature: &&str| if COMMON.contains(feature) { 1 } else { RARE };
    let extra = ours.symmetric_difference(&theirs).count();
    let rare = (ours.intersection(&theirs))
        .filter(|it| weight(it) == RARE)
        .count();
    let shares_rule = one.kind() == other.kind() && is_narrow_rule(one.kind());
    let shared = ours.intersection(&theirs).map(weight).sum::<usize>()
        + if shares_rule { SAME_RULE } else { 0 };
    let is_near = extra < shared && extra <= MOST_EXTRA_FEATURES;

    let kinds = [one.kind(), other.kind()];
    let is_kin = if kinds.iter().all(|it| is_form_rule(it)) && rare > 0 {
        extra <= MOST_EXTRA_IF_BACKED
    } else if family(kinds[0]) == family(kinds[1]) {
        let only_adds = ours.is_subset(&theirs) || theirs.is_subset(&ours);
        let differs_little =
            only_adds || ours.symmetric_difference(&theirs).all(|it| weight(it) == 1);
        let is_wider = only_adds && shared > 1 && (extra < shared || extra <= MOST_EXTRA_FEATURES);
        let is_backed = is_wider || has_same_origin && differs_little && shared > 0;
        is_near || is_backed && extra <= MOST_EXTRA_IF_BACKED
    } else {
        // One mistake may be missed under two rules. About a rare feature, it may also be both a
        // false positive and a missed error.
        let are_missed = kinds.iter().all(|it| family(it) != REPORTS);
        is_near && (extra < rare || are_missed && shared >= 2 * (extra + 1))
    };
    is_kin.then_some(extra)
}

fn features(signature: &Signature) -> BTreeSet<&str> {
    let unified = |it| {
        if ITEM_QUALIFIERS.contains(&it) {
            ITEM_QUALIFIERS[0]
        } else {
            it
        }
    };
    signature.features().map(unified).collect()
}

/// A rule's id has a hyphen, and an exception's name has none.
fn is_narrow_rule(kind: &str) -> bool {
    let is_broad = |rule| BROAD_RULES.contains(&rule) || SAME_KINDS.concat().contains(&kind);
    (kind.strip_prefix("misses ")).is_some_and(|rule| rule.contains('-') && !is_broad(rule))
}

fn is_form_rule(kind: &str) -> bool {
    (kind.strip_prefix("misses ")).is_some_and(|rule| FORM_RULES.contains(&rule))
}

fn family(kind: &str) -> &str {
    if kind.starts_with("reports ") {
        return REPORTS;
    }
    let same = SAME_KINDS.iter().find(|kinds| kinds.contains(&kind));
    same.map_or(kind, |kinds| kinds[0])
}

/// A crash's frames. Pyrefly's `TODO: CALLER WHAT: VALUE` has none, and its middle is the place.
fn place(failure: &str) -> Option<&str> {
    if let Some((_, frames)) = failure.rsplit_once(" at ") {
        return frames.contains(" < ").then_some(frames);
    }
    let (_caller, rest) = failure.strip_prefix("TODO: ")?.split_once(' ')?;
    rest.split(": ").next()
}

#[cfg(test)]
mod tests {
    use super::{Signature, distance};

    fn are_kin([one, other]: [&str; 2]) -> bool {
        let (one, other) = (Signature::parse(one), Signature::parse(other));
        assert_eq!(distance(&one, &other, false), distance(&other, &one, false));
        distance(&one, &other, false).is_some()
    }

    #[test]
    fn one_origin_makes_kin_of_programs_that_differ_only_in_common_features() {
        let apart = |one, other| distance(&Signature::parse(one), &Signature::parse(other), true);
        let literal = "wrong type [Literal, class pattern]";
        assert!(!are_kin([literal, "wrong type [class pattern, type]"]));
        assert_eq!(apart(literal, "wrong type [class pattern, type]"), Some(2));
        assert_eq!(apart(literal, "wrong type [Hashable, class pattern]"), None);
        assert_eq!(apart(literal, "wrong type [in]"), None);
    }

    #[test]
    fn another_wording_witness_or_trigger_of_one_bug_is_kin() {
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
            assert!(are_kin(pair), "{pair:?}");
        }
    }

    #[test]
    fn a_common_feature_or_none_makes_no_kin() {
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
            assert!(!are_kin(pair), "{pair:?}");
        }
    }
}

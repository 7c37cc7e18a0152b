//! The experiments against a checker that a test defines, and comparisons on plain values.

use jiff::Timestamp;

use super::{Experiments, Member, Profile, representatives};
use crate::model::cause::{Cause, Constructs, Revealed};
use crate::model::diagnostic::{Diagnostic, Outcome, Severity, Tool};
use crate::model::finding::FaultKind;
use crate::triage::Draft;

fn constructs(list: &str) -> Constructs {
    list.split_terminator(", ").map(str::to_owned).collect()
}

/// `others` are the constructs that it needs beside its `cures`.
fn profile(symptom: &str, cures: &str, others: &str) -> Profile {
    Profile {
        tool: Tool::Ty,
        symptom: symptom.to_owned().into(),
        cause: Some(Cause {
            revision: Cause::REVISION,
            program_id: String::new(),
            needs: &constructs(cures) | &constructs(others),
            cures: constructs(cures),
            revealed: Some(Revealed::Known),
        }),
        introduced_in: None,
        control: None,
    }
}

fn are_one(one: &Profile, other: &Profile) -> bool {
    assert_eq!(one.has_same_cause(other), other.has_same_cause(one));
    one.has_same_cause(other)
}

/// An error on each line that holds `text`.
fn flagging(program: &str, text: &str) -> Outcome {
    let lines = (1..).zip(program.lines()).filter(|it| it.1.contains(text));
    let error = |(line, _)| Diagnostic {
        line,
        column: 1,
        severity: Severity::Error,
        rule: None,
        message: String::new(),
        revealed: None,
    };
    Outcome::Diagnostics(lines.map(error).collect())
}

#[test]
fn a_construct_is_a_cure_needed_or_incidental_by_what_the_checker_says_without_it() {
    let text = "from dataclasses import dataclass\n@dataclass\nclass A:\n    \
                async def m(self):\n        del self[0]\n";
    let draft = Draft {
        text: text.to_owned(),
        line: Some(5),
    };
    let experiments = Experiments::plan(&draft, FaultKind::FalseNegative).unwrap();
    let right: Vec<Outcome> =
        (experiments.for_reference().map(|it| flagging(it, "del "))).collect();
    let blind_in_dataclasses = |it: &str| {
        if it.contains("@dataclass") {
            Outcome::Diagnostics(Vec::new())
        } else {
            flagging(it, "del ")
        }
    };
    let wrong: Vec<Outcome> = experiments
        .for_accused()
        .map(blind_in_dataclasses)
        .collect();
    let cause = experiments.conclude("", &wrong, &right).unwrap();
    assert_eq!(cause.cures, constructs("dataclass"));
    assert_eq!(cause.needs, constructs("dataclass, del"));
    assert_eq!(experiments.conclude("", &right, &right), None);
}

#[test]
fn one_cure_joins_other_wordings_and_an_extra_construct() {
    let display = |symptom| profile(symptom, "TypedDict, display for a union", "union");
    assert!(are_one(&display("reports a"), &display("reports b")));
    let generic = |others| profile("reports a", "TypedDict", others);
    assert!(are_one(&generic("TypeVar"), &generic("TypeVar, alias")));
    assert!(are_one(
        &profile("misses self-location", "later use", "Self"),
        &profile("misses overload-definition", "later use", "overload"),
    ));
}

#[test]
fn equal_needs_join_a_false_error_to_a_missed_one_only_on_rare_constructs() {
    let sides =
        |needs| ["reports a", "misses call-arguments"].map(|it| profile(it, "dataclass", needs));
    let [rejects, accepts] = sides("redeclared field, plain subclass of dataclass");
    assert!(are_one(&rejects, &accepts));
    let [rejects, accepts] = sides("redeclared field, Protocol, TypeVar");
    assert!(!are_one(&rejects, &accepts));
}

#[test]
fn a_missed_error_without_a_cure_joins_one_with_the_same_needs() {
    let cured = profile("misses call-arguments", "Callable", "NewType");
    let uncured = |needs| profile("misses call-arguments", "", needs);
    assert!(are_one(&cured, &uncured("Callable, NewType")));
    assert!(!are_one(&cured, &uncured("Callable, NewType, alias")));
}

#[test]
fn one_common_cure_joins_two_faults_only_if_both_leave_the_site_unreachable() {
    let pair = |revealed| {
        ["a", "b"].map(|id| {
            let mut one = profile("wrong type", "sequence pattern", "");
            let cause = one.cause.as_mut().unwrap();
            (cause.program_id, cause.revealed) = (id.to_owned(), Some(revealed));
            one
        })
    };
    let [one, other] = pair(Revealed::Unreachable);
    assert!(are_one(&one, &other));
    let [one, other] = pair(Revealed::Known);
    assert!(!are_one(&one, &other));
}

#[test]
fn likeness_alone_joins_nothing() {
    let one = profile("reports a", "TypedDict", "NewType");
    for other in [
        profile("reports a", "TypedDict, union", "NewType"),
        profile("reports a", "NewType", "TypedDict"),
        profile("reports a", "", "NewType, TypedDict"),
        profile("wrong type", "TypedDict", "NewType"),
        Profile {
            cause: None,
            ..one.clone()
        },
        Profile {
            tool: Tool::Mypy,
            ..one.clone()
        },
    ] {
        assert!(!are_one(&one, &other), "{other:?}");
    }
    let common = profile("wrong type", "", "isinstance");
    let mut other = common.clone();
    assert!(are_one(&common, &other));
    other.cause.as_mut().unwrap().program_id = "another".to_owned();
    assert!(!are_one(&common, &other));
}

#[test]
fn another_release_or_revealed_type_keeps_two_apart() {
    let one = Profile {
        introduced_in: Some("1.0".to_owned()),
        control: Some("inline-alias".to_owned()),
        ..profile("reports a", "NewType", "")
    };
    let changes: [fn(&mut Profile); 2] = [
        |it| it.introduced_in = Some("2.0".to_owned()),
        |it| it.cause.as_mut().unwrap().revealed = Some(Revealed::Unknown),
    ];
    assert!(are_one(&one, &profile("reports a", "NewType", "")));
    for change in changes {
        let mut other = one.clone();
        change(&mut other);
        assert!(one.contradicts(&other) && !are_one(&one, &other));
    }
    let mut with_other_control = one.clone();
    with_other_control.control = Some("expect-one-member".to_owned());
    assert!(are_one(&one, &with_other_control));
}

#[test]
fn the_earliest_stands_for_its_cause_in_any_order_and_joins_no_two_causes() {
    let member = |id: &str, second, others| Member {
        id: id.to_owned(),
        profile: profile("wrong type", "NewType", others),
        first_seen: Timestamp::from_second(second).unwrap(),
        is_marked: false,
        is_known_upstream: false,
        duplicate_of: None,
    };
    // `b` is like both of the others, which are not like each other.
    let mut members = [
        member("a", 1, "in"),
        member("b", 2, ""),
        member("c", 3, "is"),
    ];
    assert_eq!(representatives(&members), [None, Some("a"), None]);
    members.reverse();
    assert_eq!(representatives(&members), [None, Some("a"), None]);
    members[1].is_marked = true;
    assert_eq!(representatives(&members), [Some("b"), None, Some("b")]);
}

#[test]
fn a_duplicate_and_its_repeats_follow_its_original_and_a_known_finding_stands_for_its_cause() {
    let member = |id: &str, cure, duplicate_of: Option<&str>| Member {
        id: id.to_owned(),
        profile: profile("wrong type", cure, ""),
        first_seen: Timestamp::UNIX_EPOCH,
        is_marked: duplicate_of.is_some(),
        is_known_upstream: id == "known",
        duplicate_of: duplicate_of.map(str::to_owned),
    };
    let members = [
        member("a", "NewType", None),
        member("known", "NewType", None),
        member("b", "NewType", Some("a")),
        member("c", "Flag", Some("b")),
        member("d", "Self", Some("fixed since")),
        member("e", "Final", Some("f")),
        member("f", "InitVar", Some("e")),
        member("repeats c", "Flag", None),
    ];
    let known = Some("known");
    assert_eq!(
        representatives(&members),
        [known, None, known, known, None, None, None, known]
    );
}

//! What the words on a finding mean, for a reader who has not seen the manual.

use clap::ValueEnum;
use serde::Serialize;

use crate::model::finding::{Finding, FindingClass, Status};
use crate::model::verdict::Phase;

#[derive(Serialize)]
pub struct Group {
    pub title: &'static str,
    /// Each label, and its meaning.
    pub labels: Vec<(&'static str, &'static str)>,
}

const OTHERS: [(&str, &str); 7] = [
    (
        "lead",
        "The other checkers answer differently, and nothing proves who is right.",
    ),
    (
        "upstream",
        "The maintainers have it on record: in an issue, a test or the conformance results.",
    ),
    (
        "unread",
        "Nobody has marked it or left a note since it was found, or since it regressed.",
    ),
    (
        "open",
        "It still asks for a fix: it is not fixed, and nobody has dismissed it.",
    ),
    (
        "feature",
        "The part of the type system that its generator was exercising.",
    ),
    (
        "variant",
        "A program that showed the same fault before it was reduced.",
    ),
    (
        "signature",
        "The symptom, then the constructs in the reduced program. It tells findings apart.",
    ),
];

/// Every status, and the classes and kinds of evidence that `findings` have.
pub fn legend(findings: &[&Finding]) -> Vec<Group> {
    let mut classes: Vec<FindingClass> = findings.iter().map(|it| it.class).collect();
    classes.sort();
    classes.dedup();
    let evidence = findings.iter().flat_map(|it| &it.evidence);
    let mut phases: Vec<_> = evidence
        .map(|it| (it.phase.name(), of_phase(it.phase)))
        .collect();
    phases.sort_unstable();
    phases.dedup();
    phases.extend([
        ("proof", "Enough to say that the checker is wrong."),
        ("hint", "Points one way, but would not be enough alone."),
    ]);
    let classes = classes.into_iter().map(|it| (it.name(), of_class(it)));
    let statuses = Status::value_variants()
        .iter()
        .map(|it| (it.name(), of_status(*it)));
    let groups = [
        ("Class", classes.collect()),
        ("Status", statuses.collect()),
        ("Evidence", phases),
        ("Other words", OTHERS.to_vec()),
    ];
    groups.map(|(title, labels)| Group { title, labels }).into()
}

fn of_class(class: FindingClass) -> &'static str {
    match class {
        FindingClass::Crash => "The checker crashes, or reports an internal error.",
        FindingClass::Hang => "It does not finish, or its cost explodes as the program grows.",
        FindingClass::FalsePositive => "It reports an error in valid code.",
        FindingClass::Unstable => {
            "Its answer changes with the run, the threads, the cache, or the module of a definition."
        }
        FindingClass::Spec => "It misses an error that the typing spec requires.",
        FindingClass::Unsound => {
            "It accepts code that goes wrong when run. No rule of the spec is cited."
        }
        FindingClass::LostPrecision => "It infers Any or object where the others know the type.",
    }
}

fn of_status(status: Status) -> &'static str {
    match status {
        Status::New => "Found since the last recheck.",
        Status::Known => {
            "Already in the corpus, and still there. The maintainers may not know of it."
        }
        Status::Reported => "It is on the checker's tracker.",
        Status::Wontfix => "The maintainers call it deliberate, or will not fix it.",
        Status::Fixed => "A later release gives the right answer.",
        Status::Regressed => "It was fixed, and has come back.",
        Status::Duplicate => "Marked as the same bug as another finding. Reports leave it out.",
        Status::Invalid => "Marked as no fault of the checker. Reports leave it out.",
    }
}

fn of_phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Runtime => "What happened when CPython ran the program.",
        Phase::Oracle => "A rule of the typing spec, as Pytifex applies it.",
        Phase::Property => "What happened on a call with generated, well-typed arguments.",
        Phase::Metamorphic => {
            "The checker answers differently on a rewrite, which is shown beside the program."
        }
        Phase::Construction => "The generator built the line to be valid, or to be invalid.",
        Phase::Flow => "Pytifex traced which values can reach the line, without running it.",
        Phase::Compliance => "The PEP that the other checkers' messages enforce.",
        Phase::Model => "The opinion of a language model.",
        Phase::Consensus => "What most checkers say.",
    }
}

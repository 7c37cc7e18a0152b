//! Rechecks, on results that are written by hand.

use serde_json::{Value, json};

use super::{Conditions, Doubt, KnownFault, Recheck};
use crate::model::evaluation::ProgramResult;
use crate::model::finding::{FaultKind, Unproved};
use crate::model::program::{Program, Provenance};
use crate::model::signature::Symptom;
use crate::model::withheld::{JudgeReason, Withheld};

const LINE: u32 = 5;

fn result(sites: &[Value]) -> ProgramResult {
    let blank = ProgramResult::blank(&Program::new(String::new(), Provenance::default()));
    let sites = serde_json::from_value(sites.into()).unwrap();
    ProgramResult { sites, ..blank }
}

/// A site where mypy reports an error of `rule`, or nothing, and gets `ruling`.
fn site(line: u32, rule: Option<&str>, ruling: &Value) -> Value {
    let error = |rule| json!({"line": line, "column": 1, "severity": "error", "rule": rule, "message": "No"});
    let diagnostics = Vec::from_iter(rule.map(error));
    json!({
        "start_line": line, "end_line": line, "divergent": true, "truth": "error",
        "answers": {"mypy": {"flags": rule.is_some(), "allowed": false, "diagnostics": diagnostics}},
        "evidence": [{"phase": "runtime", "confidence": 1.0, "message": "", "claim": "error", "key": "TypeError"}],
        "verdicts": {"mypy": ruling},
    })
}

fn ruling(verdict: &str) -> Value {
    json!({"verdict": verdict, "confidence": 1.0, "decided_by": 0})
}

fn withheld(reason: JudgeReason, line: u32) -> Value {
    json!({"verdict": "uncertain", "confidence": 0.0, "withheld": Withheld::new(reason, line)})
}

fn missed() -> Value {
    site(LINE, None, &ruling("false-negative"))
}

fn crashed(kind: &str) -> ProgramResult {
    let failure = json!([{"checker": "mypy", "kind": kind, "signature": "KeyError", "detail": ""}]);
    ProgramResult {
        failures: serde_json::from_value(failure).unwrap(),
        ..result(&[])
    }
}

fn fault(kind: FaultKind) -> KnownFault {
    KnownFault {
        checker: "mypy".to_owned(),
        kind,
        line: LINE,
        tier: crate::model::finding::Tier::Finding,
    }
}

fn recheck(kind: FaultKind, baseline: &ProgramResult, selected: &ProgramResult) -> Recheck {
    Recheck::of(&fault(kind), baseline, selected, Conditions::default())
}

fn recheck_missed(baseline: &[Value], selected: &[Value]) -> Recheck {
    recheck(
        FaultKind::FalseNegative,
        &result(baseline),
        &result(selected),
    )
}

#[test]
fn a_missed_error_is_fixed_by_a_new_error_at_the_site_or_at_its_cause() {
    let cause = site(2, Some("assignment"), &ruling("correct"));
    for selected in [
        vec![site(LINE, Some("operator"), &ruling("correct"))],
        vec![
            cause.clone(),
            site(LINE, None, &withheld(JudgeReason::CauseReported, 2)),
        ],
        vec![cause],
    ] {
        assert_eq!(recheck_missed(&[missed()], &selected), Recheck::Fixed);
    }
}

#[test]
fn the_same_answer_is_never_a_fix_whatever_becomes_of_the_proof() {
    let always_reported = site(2, Some("return-value"), &ruling("correct"));
    let proved = [always_reported.clone(), missed()];
    for &reason in JudgeReason::ALL {
        let unproved = [
            always_reported.clone(),
            site(LINE, None, &withheld(reason, 2)),
        ];
        for baseline in [&proved, &unproved] {
            assert_ne!(
                recheck_missed(baseline, &unproved),
                Recheck::Fixed,
                "{reason:?}"
            );
        }
    }
    assert_ne!(recheck_missed(&proved, &[always_reported]), Recheck::Fixed);
}

#[test]
fn a_proof_that_is_gone_from_the_baseline_withdraws_the_finding_even_after_a_change() {
    let hole = [site(
        LINE,
        None,
        &withheld(JudgeReason::TypeSystemHole, LINE),
    )];
    let expected = Recheck::Unproved(Unproved {
        withheld: Some(Withheld::new(JudgeReason::TypeSystemHole, LINE)),
    });
    assert_eq!(recheck_missed(&hole, &hole), expected);
    assert_eq!(
        recheck_missed(&hole, &[site(LINE, Some("misc"), &ruling("correct"))]),
        expected
    );
}

#[test]
fn a_false_error_is_fixed_only_when_the_checker_stops_printing_it() {
    let rejected = result(&[site(LINE, Some("misc"), &ruling("false-positive"))]);
    let after = |selected: &ProgramResult| recheck(FaultKind::FalsePositive, &rejected, selected);
    assert_eq!(after(&result(&[])), Recheck::Fixed);

    let mut set_aside = site(LINE, Some("misc"), &ruling("correct"));
    set_aside["answers"]["mypy"]["flags"] = false.into();
    let gave_up = site(1, Some("blocker"), &ruling("uncertain"));
    for selected in [result(&[set_aside]), result(&[gave_up]), crashed("crash")] {
        assert_eq!(after(&selected), Recheck::Unclear(Doubt::Inconclusive));
    }
    let failed = ProgramResult {
        internal_error: Some("a panic".to_owned()),
        ..result(&[])
    };
    assert_eq!(after(&failed), Recheck::Unclear(Doubt::InternalError));
    assert_eq!(
        recheck(FaultKind::FalsePositive, &failed, &result(&[])),
        Recheck::Unclear(Doubt::InternalError)
    );
}

#[test]
fn a_refuted_type_is_fixed_by_revealing_another() {
    let reveals = |revealed: &str, verdict: &str| {
        let mut site = site(LINE, None, &ruling(verdict));
        site["answers"]["mypy"]["diagnostics"] = json!([{"line": LINE, "column": 1, "severity": "note", "message": "", "revealed": revealed}]);
        [site]
    };
    let wrong = reveals("int", "false-negative");
    assert_eq!(
        recheck_missed(&wrong, &reveals("int | str", "uncertain")),
        Recheck::Fixed
    );
    assert_ne!(
        recheck_missed(&wrong, &reveals("int", "uncertain")),
        Recheck::Fixed
    );
    assert_eq!(
        recheck_missed(&wrong, &reveals("bool", "false-negative")),
        Recheck::Proved { line: LINE }
    );
}

#[test]
fn a_crash_is_fixed_by_another_build_that_answers() {
    let (crash, answered) = (crashed("crash"), result(&[]));
    assert_eq!(recheck(FaultKind::Crash, &crash, &answered), Recheck::Fixed);
    assert_ne!(
        recheck(FaultKind::Crash, &crash, &crashed("timeout")),
        Recheck::Fixed
    );
    let conditions = Conditions {
        is_same_release: true,
        ..Conditions::default()
    };
    assert_ne!(
        Recheck::of(&fault(FaultKind::Crash), &crash, &answered, conditions),
        Recheck::Fixed
    );
    assert_eq!(
        recheck(FaultKind::Crash, &answered, &answered),
        Recheck::Unproved(Unproved { withheld: None })
    );
}

#[test]
fn options_or_edits_that_hide_the_fault_from_the_baseline_too_change_nothing() {
    let quiet = result(&[]);
    let under =
        |conditions| Recheck::of(&fault(FaultKind::FalsePositive), &quiet, &quiet, conditions);
    let (may_have_other_options, is_edited) = (true, true);
    assert_eq!(
        under(Conditions {
            may_have_other_options,
            ..Conditions::default()
        }),
        Recheck::Unclear(Doubt::OtherOptions)
    );
    assert_eq!(
        under(Conditions {
            is_edited,
            ..Conditions::default()
        }),
        Recheck::Unclear(Doubt::Edited)
    );
}

#[test]
fn a_site_that_has_moved_is_found_by_its_symptom() {
    let moved = result(&[site(LINE + 2, None, &ruling("false-negative"))]);
    let line = |key: &str| {
        fault(FaultKind::FalseNegative)
            .relocated(&moved, &Symptom::Misses(key.to_owned()))
            .line
    };
    assert_eq!(
        (line("TypeError"), line("AttributeError")),
        (LINE + 2, LINE)
    );
}

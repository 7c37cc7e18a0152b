//! The judge on plain values: no checker and no interpreter runs.
//!
//! In a program, `# mypy ty! RULE` stands for an error that those checkers report on that line.

use super::gather::Observed;
use super::{Judge, Method};
use crate::model::diagnostic::{CheckerId, Diagnostic, Outcome, Severity, Tool};
use crate::model::environment::Environment;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::program::{Program, Provenance};
use crate::model::strength::Strength;
use crate::model::verdict::{FaultClass, Phase, Verdict};
use crate::model::withheld::RuntimeReason;
use crate::model::witness::{Observation, WithheldWitness, Witness, WitnessKind};

fn checkers() -> Vec<CheckerId> {
    let id = |tool: Tool| CheckerId {
        name: tool.name().to_owned(),
        tool,
        version: "1.0.0".to_owned(),
        altered_by: None,
        is_reference: false,
    };
    Tool::ALL.map(id).into()
}

fn checked(text: &str) -> Checked {
    let outcome = |tool: Tool| {
        let errors = text.lines().zip(1..).filter_map(|(code, line)| {
            let (names, rule) = code.rsplit_once("# ")?.1.split_once('!')?;
            let names: Vec<&str> = names.split(' ').collect();
            let is_named = names.contains(&tool.name())
                || names[0] == "all" && !names.contains(&&*format!("-{}", tool.name()));
            is_named.then(|| Diagnostic {
                line,
                column: 1,
                severity: Severity::Error,
                rule: Some(rule.trim().to_owned()),
                message: "wrong".to_owned(),
                revealed: None,
            })
        });
        Outcome::Diagnostics(errors.collect())
    };
    Checked {
        program: Program::new(text.to_owned(), Provenance::default()),
        outcomes: Tool::ALL.map(outcome).into(),
    }
}

fn judge() -> Judge {
    Judge::new(&[], Method::default(), 1).unwrap()
}

fn evaluate(checked: Checked, run: Option<Observation>) -> ProgramResult {
    let observed = Observed {
        run,
        ..Observed::default()
    };
    (judge().judge_program(&checkers(), &[checked], 0, &observed)).unwrap()
}

/// The verdict on ty at `line`, followed by any reason for withholding a proof and its line.
fn on_ty(result: &ProgramResult, line: u32) -> String {
    let site = result.sites.iter().find(|site| site.start_line == line);
    let ruling = &site.unwrap().judgement.as_ref().unwrap().verdicts["ty"];
    let verdict = match ruling.verdict {
        _ if ruling.is_proof() => "proved",
        Verdict::FalseNegative | Verdict::FalsePositive => "lead",
        Verdict::Correct => "correct",
        Verdict::Allowed => "allowed",
        Verdict::Uncertain => "uncertain",
    };
    match &ruling.withheld {
        Some(withheld) => format!("{verdict} {} {}", withheld.reason.id(), withheld.line),
        None => verdict.to_owned(),
    }
}

#[track_caller]
fn check(text: &str, line: u32, expected: &str) {
    assert_eq!(on_ty(&evaluate(checked(text), None), line), expected);
}

/// A run that reached `line` and raised a type error there, which convicts no checker.
fn raising_at(line: u32) -> Observation {
    let witness = WithheldWitness {
        reason: RuntimeReason::ALL[0],
        line: 1,
        kind: WitnessKind::Raised,
        blame: vec![line],
    };
    Observation {
        withheld: vec![witness],
        ..Observation::default()
    }
}

#[test]
fn a_lone_checker_that_contradicts_the_oracle_is_proved_wrong() {
    check("size: int = 'a'  # all -ty! assignment\n", 1, "proved");
    check("size: int = 1  # ty! assignment\n", 1, "proved");
    check("size: int = 'a'  # all! assignment\n", 1, "correct");
}

#[test]
fn the_oracle_gives_way_to_all_the_checkers() {
    check("size: int = 'a'\n", 1, "uncertain all-checkers-disagree 1");
    let text = "size: int = 1  # all -mypy! assignment\n";
    check(text, 1, "lead most-checkers-reject 1");
}

#[test]
fn an_earlier_error_of_the_same_checker_excuses_it() {
    let text = "class Box: ...  # ty! misc\nbox: Box = 1  # all -ty! assignment\n";
    check(text, 2, "uncertain follows-from-own-error 1");
    let text = "from typing import Final  # ty! unresolved-import\n\
                size: Final[int] = 'a'  # all -ty! assignment\n";
    check(text, 2, "uncertain unresolved-import 1");
    let text = "class Box: ...  # ty! misc\nsize: int = 'a'  # all -ty! assignment\n";
    check(text, 2, "proved");
}

#[test]
fn two_members_of_a_class_do_not_excuse_each_other() {
    let text = "class Box:\n    width: int = 1  # ty! assignment\n    \
                height: int = 1  # ty! assignment\n";
    check(text, 2, "proved");
    check(text, 3, "uncertain follows-from-own-error 2");
}

#[test]
fn a_flagged_condition_excuses_what_is_assigned_under_it() {
    let text = "import random\nif random.random():  # ty! misc\n    size: int = 1\n\
                name: str = size  # all -ty! assignment\n";
    check(text, 4, "uncertain follows-from-own-error 2");
}

#[test]
fn an_ignore_comment_on_a_dependency_excuses_every_checker() {
    let text = "size: int = 1  # type: ignore\nname: str = size  # all -ty! assignment\n";
    check(text, 2, "uncertain ignore-comment 1");
}

#[test]
fn a_flag_next_to_a_real_or_disputed_error_is_not_a_false_positive() {
    let text = "size: int = 'a'  # all -ty! assignment\ncount: int = size  # ty! assignment\n";
    check(text, 2, "uncertain depends-on-error 1");
    let text = "size: int = 1  # ty! assignment\nname: str = size  # all -ty! assignment\n";
    check(text, 1, "uncertain reports-later-error 2");
    let disputed_by = |names| {
        format!(
            "import random\nsize: int = random.anything  # {names}! attr-defined\n\
             count: int = size  # ty! assignment\n"
        )
    };
    let lead = "lead depends-on-disputed-line 2";
    check(&disputed_by("mypy"), 3, lead);
    check(&disputed_by("mypy zuban"), 3, lead);
    let uncertain = "uncertain depends-on-disputed-line 2";
    check(&disputed_by("mypy pyright"), 3, uncertain);
}

/// The verdict on `checker` at a call of an unknown function, which `names` flag and a run reached.
fn voted_on(checker: &str, names: &str, run: Observation) -> Verdict {
    let text = format!("import random\nrandom.anything()  # {names}! attr-defined\n");
    let run = Observation {
        ran: vec![2],
        ..run
    };
    let site = evaluate(checked(&text), Some(run)).sites.pop().unwrap();
    site.judgement.unwrap().verdicts[checker].verdict
}

#[test]
fn three_outvote_two_only_if_one_of_those_copies_the_other() {
    let on_mypy = |names| voted_on("mypy", names, Observation::default());
    assert_eq!(on_mypy("mypy zuban"), Verdict::FalsePositive);
    assert_eq!(on_mypy("mypy ty"), Verdict::Uncertain);
}

#[test]
fn a_fault_from_a_placeholder_body_does_not_stop_the_vote() {
    let on_ty = |reason| {
        let mut run = raising_at(2);
        run.withheld[0].reason = reason;
        voted_on("ty", "ty", run)
    };
    assert_eq!(on_ty(RuntimeReason::StubBody), Verdict::FalsePositive);
    assert_eq!(on_ty(RuntimeReason::Cast), Verdict::Uncertain);
}

#[test]
fn a_flag_is_a_lead_if_the_other_four_accept_though_two_need_not_check() {
    let text = "import random\ndef load():\n    return random.anything\n\
                load().size  # pyrefly! missing-attribute\n";
    let site = evaluate(checked(text), None).sites.pop().unwrap();
    assert_eq!(site.votes(), (1, 2));
    let ruling = &site.judgement.unwrap().verdicts["pyrefly"];
    assert!(ruling.verdict == Verdict::FalsePositive && !ruling.is_proof());
}

#[test]
fn a_control_is_tried_for_a_missed_error_only_if_no_other_tool_misses_it() {
    let suspicion = |names| {
        let text = format!("import random\nrandom.anything()  # {names}! attr-defined\n");
        let site = evaluate(checked(&text), None).sites.pop().unwrap();
        let ruling = &site.judgement.as_ref().unwrap().verdicts["ty"];
        judge().suspicion(&site, "ty", ruling)
    };
    assert_eq!(suspicion("all -ty"), Some(FaultClass::Unsound));
    assert_eq!(suspicion("all -ty -mypy"), None);
}

#[test]
fn silence_under_a_condition_is_proved_wrong_only_if_the_code_is_known_to_be_checked() {
    let text = "def show(count: int) -> None:\n    if count > 1:\n        \
                label: int = 'a'  # all -ty! assignment\n";
    check(text, 3, "lead maybe-unreachable 3");
    let checks_on = format!("{text}        other: int = 'b'  # all! assignment\n");
    check(&checks_on, 3, "proved");
    let run = Observation {
        ran: vec![3],
        ..Observation::default()
    };
    assert_eq!(on_ty(&evaluate(checked(text), Some(run)), 3), "proved");
}

#[test]
fn a_lead_says_why_the_run_or_the_oracle_gave_no_proof() {
    let text = "import random\nrandom.anything()  # all -ty! attr-defined\n";
    let expected = format!("lead {} 1", RuntimeReason::ALL[0].id());
    assert_eq!(
        on_ty(&evaluate(checked(text), Some(raising_at(2))), 2),
        expected
    );
}

/// A run in which `line` raised a type error that a checker could have known of.
fn failing_at(line: u32) -> Observation {
    let witness = Witness {
        kind: WitnessKind::Raised,
        strength: Strength::CERTAIN,
        withheld: None,
        message: "It failed.".to_owned(),
        blame: vec![line],
        causes: Vec::new(),
        key: "TypeError".to_owned(),
        script: None,
    };
    Observation {
        witnesses: vec![witness],
        ..Observation::default()
    }
}

#[test]
fn it_takes_a_run_that_agrees_to_prove_most_checkers_wrong() {
    let text = "size: int = 'a'  # mypy pyright! assignment\n";
    check(text, 1, "lead most-checkers-accept 1");
    check(
        "size: int = 'a'  # mypy pyright zuban! assignment\n",
        1,
        "proved",
    );
    let on_run = |run| on_ty(&evaluate(checked(text), Some(run)), 1);
    assert_eq!(on_run(failing_at(1)), "proved");
    assert_eq!(on_run(raising_at(1)), "lead most-checkers-accept 1");
}

#[test]
fn a_raised_type_error_vetoes_validity_even_if_its_witness_is_withheld() {
    let on_run = |text, run| on_ty(&evaluate(checked(text), Some(run)), 1);
    let flagged = "size: int = 1  # ty! assignment\n";
    assert_eq!(on_run(flagged, raising_at(1)), "uncertain run-raises 1");
    assert_eq!(on_run(flagged, failing_at(1)), "correct");
    let missed = "size: int = 1  # all -ty! assignment\n";
    assert_eq!(on_run(missed, failing_at(1)), "lead oracle-disagrees 1");
}

#[test]
fn nothing_that_depends_on_an_invalid_definition_is_proved() {
    let text = "size: int = 'a'  # all -ty! assignment\nname: str = size  # all -ty! assignment\n";
    check(text, 1, "proved");
    check(text, 2, "uncertain depends-on-error 1");
    let rejected_by = |names| {
        format!(
            "import random\ndef show(item: random.Nothing) -> None:  # {names}! valid-type\n    \
             size: int = 'a'  # all -ty! assignment\n"
        )
    };
    check(
        &rejected_by("mypy pyright"),
        3,
        "uncertain depends-on-disputed-line 2",
    );
    check(&rejected_by("mypy"), 3, "proved");
    let on_run = |names| {
        on_ty(
            &evaluate(checked(&rejected_by(names)), Some(failing_at(3))),
            3,
        )
    };
    assert_eq!(
        on_run("mypy pyright zuban"),
        "uncertain depends-on-disputed-line 2"
    );
    assert_eq!(on_run("mypy pyright"), "proved");
}

#[test]
fn compliance_cites_a_requirement_only_if_it_is_the_one_that_was_broken() {
    let cited = |text, run| {
        let judged = evaluate(checked(text), run).sites.remove(0).judgement;
        let mut evidence = judged.unwrap().evidence.into_iter();
        Some(evidence.find(|it| it.phase == Phase::Compliance)?.key)
    };
    let assignment = cited("size: int = 'a'  # mypy zuban! assignment\n", None);
    assert_eq!(assignment.as_deref(), Some("declared-variable"));
    // The messages name a requirement, but not the one that the oracle finds broken.
    assert_eq!(
        cited("size: int = 'a'  # mypy zuban! override\n", None),
        None
    );
    let call = cited("print(*[])  # mypy zuban! call-arg\n", Some(failing_at(1)));
    assert_eq!(call.as_deref(), Some("argument-count"));
    // Pyright has no such rule, so its message is taken to be about something else.
    assert_eq!(
        cited(
            "print(*[])  # mypy pyright! call-arg\n",
            Some(failing_at(1))
        ),
        None
    );
}

#[test]
fn the_oracle_is_silent_where_a_supporting_file_replaces_a_standard_module() {
    let with_module = |path: &str| {
        let mut checked = checked("size: int = 'a'  # all -ty! assignment\n");
        let support = serde_json::from_value(serde_json::json!({path: ""})).unwrap();
        checked.program = checked.program.within(support, Environment::default());
        on_ty(&evaluate(checked, None), 1)
    };
    assert_eq!(with_module("shapes.py"), "proved");
    assert_eq!(with_module("builtins.pyi"), "lead other-environment 1");
}

#[test]
fn a_panic_saves_the_program_and_keeps_the_checkers_answers() {
    let workspace = tempfile::tempdir().unwrap();
    let checked = checked("size: int = 'a'  # all -ty! assignment\n");
    let judge = judge().saving_panics_in(workspace.path());
    let result = judge.survive_panic(&checkers(), &checked, || panic!("our fault"));
    let result = result.unwrap();
    assert!(result.internal_error.unwrap().ends_with("our fault"));
    assert!(result.sites[0].divergent && result.sites[0].judgement.is_none());
    let copy = (workspace.path()).join(format!("panics/{}.py", checked.program.id));
    assert_eq!(std::fs::read_to_string(copy).unwrap(), checked.program.text);
}

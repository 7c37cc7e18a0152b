//! `diff`, between ty and builds of it that misbehave in one known way.

use serde_json::Value;

use crate::checkers::{TY, ty_that};
use crate::projects::write_shop;
use crate::support::{Output, Scratch, items};

/// Three calls that the spec's rules prove wrong, and one that is valid.
fn with_calls() -> Scratch {
    let scratch = Scratch::new();
    for (name, argument) in [("a", "''"), ("b", "b''"), ("c", "None"), ("d", "1")] {
        let text = format!(
            "unused = [1, 2]\ndef double(size: int) -> int:\n    return size * 2\ndouble({argument})\n"
        );
        scratch.write(&format!("in/{name}.py"), text);
    }
    scratch
}

/// A build that ignores `rule` whenever the shell command `condition` succeeds.
fn ignoring(scratch: &Scratch, rule: &str, condition: &str) -> String {
    let ty = TY.display();
    let body = format!(
        "if [ \"$1\" = check ] && {condition}; then shift; exec '{ty}' check --ignore {rule} \"$@\"; fi\nexec '{ty}' \"$@\""
    );
    format!("ty={}", scratch.script("lax/ty", &body).display())
}

fn diff(scratch: &Scratch, base: &str, new: &str, more: &[&str]) -> Output {
    let mut command = scratch.command(&[
        "diff",
        "--base",
        base,
        "--new",
        new,
        "--checkers",
        "pyrefly,zuban",
    ]);
    Output::of(command.args(more))
}

fn on_files(scratch: &Scratch, base: &str, new: &str, path: &str) -> (Option<i32>, Value) {
    let output = diff(
        scratch,
        base,
        new,
        &[path, "--time", "0", "--format", "json"],
    );
    let report = serde_json::from_str(&output.stdout);
    (
        output.status,
        report.unwrap_or_else(|_| panic!("{}", output.stderr)),
    )
}

#[test]
fn a_lost_rule_is_one_reduced_regression_and_the_other_way_round_a_fix() {
    let scratch = with_calls();
    let lax = ignoring(&scratch, "invalid-argument-type", "true");
    for (base, new, status, direction) in [("ty", &*lax, 1, "regressed"), (&*lax, "ty", 0, "fixed")]
    {
        let (given, report) = on_files(&scratch, base, new, "in");
        assert_eq!(
            (given, items(&report["changes"]).len()),
            (Some(status), 1),
            "{report:#}"
        );
        let change = &report["changes"][0];
        assert_eq!(
            (&change["direction"], &change["count"]),
            (&direction.into(), &3.into())
        );
        assert_eq!(change["line"], 4);
        assert_eq!(
            change["program"].as_str().unwrap().lines().count(),
            2,
            "{change:#}"
        );
        assert!(change["answers"]["base"].is_array() && change["answers"]["new"].is_array());
    }
    let comment = std::fs::read_to_string(scratch.path("pytifex-out/diff.md")).unwrap();
    assert!(
        comment.contains("### Fixed (1)") && !comment.contains("ty@"),
        "{comment}"
    );
}

#[test]
fn equal_builds_differ_on_no_generated_program() {
    let scratch = Scratch::new();
    let report = diff(&scratch, "ty", "ty", &["--time", "2s", "--format", "json"]).json();
    assert!(report["checked"].as_u64().unwrap() > 50);
    assert!(items(&report["changes"]).is_empty() && items(&report["flaky"]).is_empty());
}

#[test]
fn a_change_in_a_project_is_reduced_to_one_file_and_then_judged() {
    let scratch = Scratch::new();
    write_shop(&scratch);
    let lax = ignoring(&scratch, "invalid-assignment", "true");
    let (status, report) = on_files(&scratch, "ty", &lax, "shop");
    let change = &report["changes"][0];
    assert_eq!(
        (status, &change["direction"]),
        (Some(1), &"regressed".into()),
        "{report:#}"
    );
    assert_eq!(
        (&change["path"], &change["line"]),
        (&"shop/src/shop/cart.py".into(), &3.into())
    );
    assert!(
        !change["program"].as_str().unwrap().contains("import"),
        "{change:#}"
    );
}

#[test]
fn a_new_crash_is_a_regression() {
    let scratch = Scratch::new();
    scratch.write("odd.py", "size = 1\ntrigger = 2\n");
    let crashing = ty_that(&scratch, "kill -SEGV $$");
    let (status, report) = on_files(&scratch, "ty", &crashing, "odd.py");
    assert_eq!(
        (status, &report["changes"][0]["effect"]),
        (Some(1), &"failure-added".into())
    );
}

#[test]
fn a_change_that_does_not_repeat_is_flaky_and_fails_nothing() {
    // The first kind shows at once. The second lasts until the change is being reduced.
    for lapses in [1, 6] {
        let scratch = with_calls();
        let runs = scratch.path("runs");
        let condition = format!(
            "grep -qs size -- \"$@\" && echo >> '{0}' && [ $(wc -l < '{0}') -le {lapses} ]",
            runs.display()
        );
        let flaky = ignoring(&scratch, "invalid-argument-type", &condition);
        let (status, report) = on_files(&scratch, "ty", &flaky, "in");
        assert_eq!(
            (status, items(&report["changes"]).len()),
            (Some(0), 0),
            "{report:#}"
        );
        assert_eq!(report["flaky"][0]["rule"], "invalid-argument-type");
    }
}

#[test]
fn builds_of_two_checkers_are_refused() {
    diff(&Scratch::new(), "ty", "zuban", &[]).refused("builds of one checker");
}

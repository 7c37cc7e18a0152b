//! The findings in `corpus/` hold on the pinned releases, or are recorded as withdrawn.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Output, Scratch, items};

const PROVED: f64 = 0.85;

/// Whether `eval` accuses the finding's checker of the finding's fault.
fn is_proved(finding: &Value, evaluated: &Value) -> bool {
    let (checker, line) = (finding["checker"].as_str().unwrap(), &finding["line"]);
    let failed = |kind: &str| {
        let mut failures = items(&evaluated["failures"]).iter();
        failures.any(|failure| failure["checker"] == checker && failure["kind"] == kind)
    };
    match finding["class"].as_str().unwrap() {
        "crash" => failed("crash"),
        "hang" => failed("timeout"),
        _ => items(&evaluated["sites"]).iter().any(|site| {
            let given = &site["verdicts"][checker];
            (site["start_line"].as_u64()..=site["end_line"].as_u64()).contains(&line.as_u64())
                && given["verdict"] == finding["verdict"]
                && given["confidence"].as_f64() >= Some(PROVED)
        }),
    }
}

/// A recheck would be quicker, but it takes the other checkers' answers from the finding.
#[test]
fn eval_on_all_checkers_proves_every_shipped_finding_that_is_not_withdrawn() {
    let scratch = Scratch::new();
    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus");
    let merged = scratch.json(&["corpus", "merge", shipped]);
    assert_eq!(items(&merged["skipped"]).len(), 0, "{merged:#}");

    let listed = scratch.json(&["corpus", "list", "--all"]);
    let standing: Vec<_> = items(&listed["findings"])
        .iter()
        .filter(|it| it["silenced_by"].is_null() && it["unproved"].is_null())
        .filter(|it| it["status"] != "invalid")
        // Whether explosive growth passes the time limit depends on the machine.
        .filter(|it| !it["generator"].as_str().unwrap().starts_with("scaling:"))
        .map(|it| (it, format!("pytifex-out/{}", it["path"].as_str().unwrap())))
        .collect();
    let (unstable, standing): (Vec<_>, Vec<_>) =
        (standing.into_iter()).partition(|it| it.0["class"] == "unstable");
    assert!(!standing.is_empty());
    for (finding, path) in unstable {
        let checker = finding["checker"].as_str().unwrap();
        let found = scratch.json(&["stability", &path, "--checkers", checker]);
        let is_it = |it: &Value| it["id"] == finding["id"];
        assert!(items(&found["findings"]).iter().any(is_it), "{found:#}");
    }

    let mut arguments = vec!["eval"];
    arguments.extend(standing.iter().map(|(_, path)| path.as_str()));
    let report = scratch.json(&arguments);
    let unproved: Vec<_> = standing
        .iter()
        .filter(|(finding, path)| {
            let mut programs = items(&report["programs"]).iter();
            !programs.any(|it| it["path"] == **path && is_proved(finding, it))
        })
        .map(|(_, path)| path)
        .collect();
    assert!(unproved.is_empty(), "{unproved:#?}");
}

/// mypy has always reported another line of this program, which was once taken for a fix.
#[test]
fn an_argument_or_a_comment_fixes_no_shipped_finding() {
    let (scratch, entry) = (Scratch::new(), "corpus/mypy/76b1d73ca58b");
    let shipped = |name| {
        fs::read_to_string(format!("{}/{entry}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    scratch.write(
        &format!("pytifex-out/{entry}/finding.json"),
        shipped("finding.json"),
    );
    for (comment, arguments) in [("", "mypy=--no-color-output"), ("# A note.\n", "mypy=")] {
        scratch.write(
            &format!("pytifex-out/{entry}/repro.py"),
            comment.to_owned() + &shipped("repro.py"),
        );
        let moved = scratch.json(&[
            "corpus",
            "recheck",
            "--checkers",
            "mypy",
            "--checker-args",
            arguments,
        ]);
        assert_eq!(items(&moved["findings"]).len(), 0, "{moved:#}");
        assert_eq!(items(&moved["withdrawn"]).len(), 0, "{moved:#}");
    }
}

#[test]
fn shipping_keeps_the_link_to_a_mined_issue_and_none_of_its_text() {
    let (scratch, root) = (Scratch::new(), env!("CARGO_MANIFEST_DIR"));
    let entry = "corpus/mypy/76b1d73ca58b/finding.json";
    let read = |path| serde_json::from_str::<Value>(&fs::read_to_string(path).unwrap()).unwrap();
    let url = "https://tracker.example/1";
    let mut finding = read(format!("{root}/{entry}").into());
    finding["upstream"] = json!([{"source": "open-issue", "title": "Their words", "url": url}]);
    finding["likely_duplicates"] = json!([{"title": "Their words", "url": url}]);
    scratch.write(&format!("workspace/{entry}"), finding.to_string());

    let mut command = Command::new(env!("EMBEDDED_PYTHON_EXECUTABLE"));
    command.arg(format!("{root}/scripts/ship_corpus.py"));
    Output::of(command.args([scratch.path("workspace"), scratch.path("corpus")])).succeeded();

    let shipped = read(scratch.path(entry));
    assert_eq!(shipped["upstream"][0]["url"], url);
    assert!(!shipped.to_string().contains("Their words"), "{shipped:#}");
}

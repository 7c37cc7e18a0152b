//! The checkers' own tests, as seeds and as input. The tests here are stand-ins in their formats.

use std::process::Command;

use crate::checkers::error_lines;
use crate::support::{FAST, Output, Scratch, items, program};

/// zuban 0.11.1 alone misses the error on its second line.
const REPEATED_ARGUMENT: &str = "def f(x: object, **y: object) -> None: ...\nf(1, x='a')\n";
const ZUBAN_TESTS: &str = "zuban/crates/zuban_python/tests/mypylike/tests";

fn mdtest(sections: &[(&str, &str)]) -> String {
    let section = |(title, code): &(&str, &str)| format!("## {title}\n\n```py\n{code}```\n\n");
    sections.iter().map(section).collect()
}

#[test]
fn a_test_accuses_the_other_checkers_and_never_its_own() {
    let accused = |path: &str, text: String, checkout: &str| {
        let scratch = Scratch::new();
        scratch.write(path, text);
        assert_eq!(
            scratch.json(&["mine", "--tests", checkout])["suites"][0]["seeds"],
            1
        );
        let report = scratch.json(&[
            "nightly",
            "--no-github",
            "--generators",
            "seed:test",
            "--checkers",
            FAST,
        ]);
        let new = items(&report["new"]).iter();
        new.map(|it| format!("{} {}", it["checker"], it["provenance"]["test"]["name"]))
            .collect::<Vec<_>>()
    };
    let in_ty = "ruff/crates/ty_python_semantic/resources/mdtest/call.md";
    assert_eq!(
        accused(in_ty, mdtest(&[("Twice", REPEATED_ARGUMENT)]), "ruff"),
        [r#""zuban" "Twice""#]
    );
    let in_zuban = format!("{ZUBAN_TESTS}/call.test");
    assert!(
        accused(
            &in_zuban,
            format!("[case twice]\n{REPEATED_ARGUMENT}"),
            "zuban"
        )
        .is_empty()
    );
}

#[test]
fn since_takes_only_the_tests_that_are_new_or_changed() {
    let scratch = Scratch::new();
    let case = |name: &str, size: u8| format!("[case {name}]\n{name} = {size}\nprint({name})\n\n");
    let file = |name| format!("{ZUBAN_TESTS}/{name}.test");
    scratch.write(&file("one"), case("kept", 1) + &case("changed", 1));
    let identity = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
    ];
    for arguments in [
        &["init"][..],
        &["add", "."],
        &["commit", "--no-gpg-sign", "-m", "tests"],
    ] {
        Output::of(
            Command::new("git")
                .current_dir(scratch.path("zuban"))
                .args(identity)
                .args(arguments),
        )
        .succeeded();
    }
    scratch.write(&file("one"), case("kept", 1) + &case("changed", 2));
    scratch.write(&file("two"), case("added", 1));
    assert_eq!(
        scratch.json(&["mine", "--tests", "zuban", "--since", "HEAD"])["suites"][0]["seeds"],
        2
    );
    let stored =
        std::fs::read_to_string(scratch.path("pytifex-out/seeds/tests/zuban.json")).unwrap();
    assert!(stored.contains("changed = 2") && !stored.contains("kept"));
    scratch
        .run(&["mine", "--tests", "zuban", "--since", "no-such-tag"])
        .refused("no-such-tag");
    scratch
        .run(&["mine", "--tests", "pytifex-out"])
        .refused("name a checkout");
}

#[test]
fn check_reads_a_file_of_tests_and_names_those_that_need_more() {
    let scratch = Scratch::new();
    let sections = [
        ("Twice", REPEATED_ARGUMENT),
        ("Own", "import ty_extensions\n"),
    ];
    scratch.write("call.md", mdtest(&sections));
    let report = scratch.json(&["check", "call.md", "--checkers", FAST]);
    assert_eq!(error_lines(program(&report, "call.md::Twice"), "ty"), [2]);
    assert_eq!(report["skipped"][0]["path"], "call.md::Own");
}

#[test]
fn a_file_that_only_has_the_ending_of_a_suite_is_none() {
    let scratch = Scratch::new();
    scratch.write("call.md", mdtest(&[("Twice", REPEATED_ARGUMENT)]));
    scratch.json(&["mine", "--tests", "call.md"]);
    let seeds = || std::fs::read(scratch.path("pytifex-out/seeds/tests/ty.json")).unwrap();
    let mined = seeds();
    scratch.write("README.md", "# Usage\n\n```python\nimport os\n```\n");
    scratch.write("main.rs", "fn main() {}\n");
    scratch.write("script.test", "size: int = ''\n");
    for name in ["README.md", "main.rs", "script.test"] {
        scratch
            .run(&["mine", "--tests", name])
            .refused("found no tests");
    }
    assert_eq!(seeds(), mined);
    let report = scratch.json(&[
        "check",
        "README.md",
        "main.rs",
        "script.test",
        "--checkers",
        "ty",
    ]);
    assert_eq!(items(&report["programs"]).len(), 1, "{report:#}");
    assert_eq!(error_lines(program(&report, "script.test"), "ty"), [1]);
    assert_eq!(items(&report["skipped"]).len(), 2);
}

//! `report ID --format test`, on the shipped corpus.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::report_page::{id, program, shipped};
use crate::support::items;

/// Where each checker's repository keeps such a test.
const PLACES: [(&str, &str); 5] = [
    ("mypy", "test-data/unit/pythoneval-ID.test"),
    (
        "pyright",
        "packages/pyright-internal/src/tests/samples/ID.py",
    ),
    ("pyrefly", "pyrefly/lib/test/ID.rs"),
    ("ty", "crates/ty_python_semantic/resources/mdtest/ID.md"),
    ("zuban", "crates/zuban_python/tests/mypylike/tests/ID.test"),
];

/// The lines of a program, without the comments that a test adds.
fn code(text: &str) -> Vec<String> {
    let lines = text
        .lines()
        .map(|line| line.split('#').next().unwrap().trim_end());
    lines
        .filter(|line| !line.is_empty())
        .map(str::to_owned)
        .collect()
}

#[test]
fn each_format_is_read_back_as_the_program_that_was_exported() {
    let (scratch, findings) = shipped();
    let (unstable, findings): (Vec<_>, Vec<_>) =
        (findings.into_iter()).partition(|it| it["class"] == "unstable");
    scratch
        .run(&["report", id(&unstable[0]), "--format", "test"])
        .refused("takes two runs");
    for (checker, place) in PLACES {
        // Of each class the one with most statements, among those short enough to be a seed.
        let mut own: Vec<_> = findings
            .iter()
            .filter(|it| it["checker"] == checker && program(&scratch, it).lines().count() < 100)
            .collect();
        own.sort_by_cached_key(|it| {
            program(&scratch, it)
                .lines()
                .filter(|it| !it.starts_with([' ', '@']))
                .count()
        });
        let by_class: BTreeMap<_, _> = own
            .into_iter()
            .map(|it| (it["class"].to_string(), it))
            .collect();
        let mut programs = Vec::new();
        for finding in by_class.values() {
            let test = scratch.run(&["report", id(finding), "--format", "test"]);
            let path = format!("{checker}/{}", place.replace("ID", id(finding)));
            scratch.write(&path, test.succeeded().stdout);
            programs.push(code(&program(&scratch, finding)));
        }
        let workspace = format!("mined-{checker}");
        scratch.json(&["mine", "--tests", checker, "--workspace", &workspace]);
        let seeds = scratch.path(&format!("{workspace}/seeds/tests/{checker}.json"));
        let seeds: Value = serde_json::from_slice(&fs::read(seeds).unwrap()).unwrap();
        let texts = items(&seeds["tests"])
            .iter()
            .map(|it| it["text"].as_str().unwrap());
        let mut mined: Vec<_> = texts.map(code).collect();
        mined.sort();
        programs.sort();
        assert!(
            programs.len() >= 3 && mined == programs,
            "{checker}: {mined:#?} {programs:#?}"
        );
    }

    scratch
        .run(&["report", "--format", "test"])
        .refused("needs a finding");
    let withdrawn = id(&findings[0]);
    scratch.json(&["corpus", "mark", withdrawn, "invalid"]);
    scratch
        .run(&["report", withdrawn, "--format", "test"])
        .refused("is withdrawn");
}

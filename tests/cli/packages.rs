//! Releases from a package index, for which a folder of wheels stands in.

use std::process::Command;

use crate::support::{Output, Scratch, items};

/// The cache keeps a release for good, so a change to its code needs a new version.
const RELEASE: &str = "pytifex-test-registry==1.0";
/// It takes three to outvote a checker.
const CHECKERS: &str = "mypy,pyrefly,ty,zuban";
const NAME: &str = "pytifex_test_registry";

/// zuban 0.11.1 alone rejects line 4 of its `names.py`.
fn with_wheel() -> Scratch {
    let scratch = Scratch::new();
    let metadata = format!("{NAME}-1.0.dist-info");
    let files = [
        (
            format!("{NAME}/__init__.py"),
            "from typing import TypeVar\nKind = TypeVar('Kind')\n",
        ),
        (
            format!("{NAME}/names.py"),
            "from . import Kind\n\ndef describe(kind: type[Kind]) -> str:\n    return kind.__name__\n",
        ),
        // Python runs this line whenever it starts in an environment that holds the file.
        ("hook.pth".to_owned(), "import os; os._exit(3)\n"),
        (
            format!("{metadata}/METADATA"),
            "Metadata-Version: 2.1\nName: pytifex-test-registry\nVersion: 1.0\n",
        ),
        (
            format!("{metadata}/WHEEL"),
            "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        ),
    ];
    let record: Vec<String> = files
        .iter()
        .map(|(path, _)| format!("{path},,\n"))
        .collect();
    scratch.write(&format!("tree/{metadata}/RECORD"), record.concat());
    for (path, text) in &files {
        scratch.write(&format!("tree/{path}"), text);
    }
    scratch.write("wheels/pytifex-test-source-1.0.tar.gz", "");
    let mut zip = Command::new(env!("EMBEDDED_PYTHON_EXECUTABLE"));
    let wheel = format!("../wheels/{NAME}-1.0-py3-none-any.whl");
    zip.current_dir(scratch.path("tree"))
        .args(["-m", "zipfile", "-c", &wheel, NAME, &metadata, "hook.pth"]);
    Output::of(&mut zip).succeeded();
    scratch
}

fn run(scratch: &Scratch, arguments: &[&str]) -> Output {
    // With the checkers installed, the index can be left out, and no stranger's package can stand in.
    scratch.run(&["doctor", "--checkers", CHECKERS]).succeeded();
    let mut command = scratch.command(arguments);
    command.args([
        "--package",
        RELEASE,
        "--checkers",
        CHECKERS,
        "--format",
        "json",
    ]);
    for variable in ["PIP_FIND_LINKS", "UV_FIND_LINKS"] {
        command.env(variable, scratch.path("wheels"));
    }
    Output::of(command.env("PIP_NO_INDEX", "1").env("UV_OFFLINE", "1"))
}

#[test]
fn a_release_is_checked_without_running_it_and_one_that_would_need_a_build_is_named() {
    let scratch = with_wheel();
    let report = run(
        &scratch,
        &["check", "--package", "pytifex-test-source==1.0"],
    )
    .json();
    assert!(
        report["skipped"][0]["reason"]
            .as_str()
            .unwrap()
            .contains("--allow-builds")
    );
    let group = &report["projects"][0]["groups"][0];
    assert_eq!(
        (&group["checker"], &group["standing"]),
        (&"zuban".into(), &"disputed".into())
    );
    assert_eq!(group["sites"][0]["path"], format!("{NAME}/names.py"));
}

#[test]
fn a_disputed_statement_becomes_a_seed_once_and_keeps_its_origin() {
    let scratch = with_wheel();
    for new_seeds in [1, 0] {
        let mined = &run(&scratch, &["mine"]).json()["packages"][0];
        assert_eq!(
            (&mined["seeds"], &mined["new_seeds"]),
            (&1.into(), &new_seeds.into())
        );
    }
    let report = scratch.json(&[
        "generate",
        "--generators",
        "seed:package",
        "--checkers",
        CHECKERS,
    ]);
    assert_eq!(
        report["programs"][0]["provenance"]["origin"]["project"],
        RELEASE
    );
    assert!(
        scratch
            .path("pytifex-out/seeds/packages/.gitignore")
            .exists()
    );
}

#[test]
fn a_campaign_stores_what_a_package_shows_and_does_not_take_it_again() {
    let scratch = with_wheel();
    let night = || run(&scratch, &["nightly", "--no-github", "--max-programs", "0"]).json();
    let first = night();
    assert_eq!(
        first["leads"][0]["provenance"]["origin"]["line"], 4,
        "{first:#}"
    );
    let progress = || std::fs::read(scratch.path("pytifex-out/packages.json")).unwrap();
    let before = progress();
    assert!(items(&night()["leads"]).is_empty());
    assert_eq!(progress(), before);
}

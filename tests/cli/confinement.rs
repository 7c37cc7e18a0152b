//! The releases that Pytifex installs read only the batch, the environment and themselves.

#![cfg(target_os = "linux")]

use std::fs;

use crate::checkers::{BAD, TY, error_lines};
use crate::support::*;

#[test]
fn no_import_brings_an_outside_file_into_a_report() {
    let scratch = Scratch::new();
    let outside = tempfile::Builder::new().prefix("tmp").tempdir().unwrap();
    fs::create_dir(outside.path().join("own")).unwrap();
    let private = "from typing import Final\nKEY: Final = 'open sesame'\n";
    fs::write(outside.path().join("own/private.py"), private).unwrap();
    // One of these climbs from the batch to the temporary folder.
    for dots in ["..", "...", "...."] {
        let text = format!(
            "from typing import TYPE_CHECKING, reveal_type\nif TYPE_CHECKING:\n    \
             from {dots}own.private import KEY\n    reveal_type(KEY)\n"
        );
        scratch.write(&format!("in/up{}.py", dots.len()), text);
    }
    scratch.write("in/bad.py", BAD);
    let check = |arguments: &[&str]| {
        let mut command = scratch.command(&["check", "in", "--format", "json"]);
        Output::of(command.args(arguments).env("TMPDIR", outside.path())).json()
    };

    let unconfined = check(&["--checkers", "pyright", "--no-sandbox"]);
    assert!(unconfined.to_string().contains("open sesame"));

    let report = check(&[]);
    assert!(!report.to_string().contains("open sesame"), "{report:#}");
    // Being refused a file is no crash of the checker's.
    for program in items(&report["programs"]) {
        assert!(items(&program["failures"]).is_empty(), "{program:#}");
    }
    assert_eq!(error_lines(program(&report, "bad.py"), "pyright"), [1]);
}

#[test]
fn a_folder_that_an_extra_argument_names_can_be_read() {
    let scratch = Scratch::new();
    scratch.write("stubs/extra.pyi", "name: str\n");
    let text = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    \
                from extra import name\n    count: int = name\n";
    scratch.write("a.py", text);
    let flag = format!("ty=--extra-search-path={}", scratch.path("stubs").display());
    let report = scratch.json(&["check", "a.py", "--checkers", "ty", "--checker-args", &flag]);
    assert_eq!(error_lines(program(&report, "a.py"), "ty"), [4]);
}

#[test]
fn a_release_that_cannot_work_confined_runs_unconfined_with_a_warning() {
    let scratch = Scratch::new();
    scratch.write("bad.py", BAD);
    // This uv installs a ty that needs a file outside its environment.
    let wrapper = scratch.script("ty", &format!("exec '{}' \"$@\"", TY.display()));
    scratch.script("bin/uv", &format!("/bin/cp '{}' bin/ty", wrapper.display()));
    let mut command = scratch.command(&["check", "bad.py", "--checkers", "ty", "--format", "json"]);
    command.env("PATH", scratch.path("bin"));
    let output = Output::of(command.env("PYTIFEX_CACHE", "cache"));
    assert!(
        output.stderr.contains("does not work when confined"),
        "{}",
        output.stderr
    );
    assert_eq!(error_lines(program(&output.json(), "bad.py"), "ty"), [1]);
}

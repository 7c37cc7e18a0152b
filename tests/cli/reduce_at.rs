//! `reduce --at` and `bisect --at`: from a statement of a project to one small file.

use serde_json::Value;

use crate::checkers::ty_that;
use crate::projects::write_environment;
use crate::support::{FAST, Output, Scratch, data, items, signal_after};

/// zuban 0.11.1 alone rejects line 9 of `names.py`, whose type variable comes from another module.
fn write_registry(scratch: &Scratch) {
    scratch.write(
        "registry/__init__.py",
        "from .names import describe as describe\n",
    );
    scratch.write(
        "registry/kinds.py",
        "from typing import TypeVar\n\nKind = TypeVar('Kind')\nLIMIT = 10\n\n\
         class Entry:\n    def __init__(self, label: str) -> None:\n        self.label = label\n",
    );
    scratch.write(
        "registry/names.py",
        "import units\nfrom . import kinds\n\ndef shorten(text: str) -> str:\n    return text[: kinds.LIMIT]\n\n\
         def describe(kind: type[kinds.Kind]) -> kinds.Entry:\n    width = units.metres()\n    \
         return kinds.Entry(shorten(kind.__name__) * width)\n",
    );
    write_environment(scratch);
}

fn reduce_at(scratch: &Scratch, place: &str, more: &[&str]) -> Output {
    let mut command = scratch.command(&[
        "reduce", "--at", place, "--python", "env", "--format", "json",
    ]);
    Output::of(command.args(more))
}

fn only_difference(report: &Value) -> &Value {
    assert_eq!(items(&report["differences"]).len(), 1, "{report:#}");
    &report["differences"][0]
}

#[test]
fn a_statement_that_needs_three_modules_becomes_one_file_and_is_stored_with_its_origin() {
    let scratch = Scratch::new();
    write_registry(&scratch);
    let report = reduce_at(&scratch, "registry/names.py:9", &["--checkers", "zuban"]).json();
    let difference = only_difference(&report);
    assert_eq!(
        (&difference["checker"], &difference["rule"]),
        (&"zuban".into(), &"attr-defined".into())
    );
    let program = difference["program"].as_str().unwrap();
    assert!(
        program.lines().count() <= 5 && difference["support"] == serde_json::json!({}),
        "{program}"
    );
    let line = program
        .lines()
        .nth(usize::try_from(difference["line"].as_u64().unwrap()).unwrap() - 1);
    assert!(line.unwrap().contains("__name__"), "{program}");

    let id = difference["stored"][0].as_str().unwrap();
    let shown = scratch.run(&["corpus", "show", id]).succeeded().stdout;
    assert!(
        shown.contains("Reduced from: registry, registry/names.py:9"),
        "{shown}"
    );
}

#[test]
fn a_finding_records_its_version_and_is_rechecked_under_it() {
    let scratch = Scratch::new();
    write_registry(&scratch);
    let checkers = ["--checkers", "pyrefly,ty,zuban,mypy"];
    let report = reduce_at(
        &scratch,
        "registry/names.py:9",
        &[&checkers[..], &["--python-version", "3.11"]].concat(),
    )
    .json();
    let id = only_difference(&report)["stored"][0].as_str().unwrap();
    scratch
        .run(&["corpus", "recheck", "--checkers", "zuban"])
        .succeeded();
    let shown = scratch.run(&["corpus", "show", id]).succeeded().stdout;
    assert!(
        shown.contains("Python 3.11\n") && shown.contains("--python-version 3.11"),
        "{shown}"
    );
}

#[test]
fn a_line_with_nothing_to_reduce_gets_the_disputed_lines_nearby() {
    let scratch = Scratch::new();
    write_registry(&scratch);
    reduce_at(&scratch, "registry/names.py:5", &["--checkers", FAST])
        .refused("nothing to reduce")
        .refused("registry/names.py:9  zuban attr-defined");
    reduce_at(&scratch, "registry/absent.py:5", &[]).refused("cannot open registry/absent.py");
}

#[test]
fn several_files_stay_only_where_the_difference_needs_them() {
    let scratch = Scratch::new();
    let main = data("modules/shadowed_submodule/main.py:6");
    let report = scratch.json(&["reduce", "--at", &main, "--checkers", FAST]);
    let support = only_difference(&report)["support"].as_object().unwrap();
    assert_eq!(
        support.keys().collect::<Vec<_>>(),
        ["words/__init__.py", "words/split.py"]
    );
    assert!(
        support
            .values()
            .all(|text| text.as_str().unwrap().lines().count() <= 2),
        "{support:#?}"
    );
}

#[test]
fn a_crash_on_a_project_is_reduced_without_a_line() {
    let scratch = Scratch::new();
    write_registry(&scratch);
    scratch.write(
        "registry/odd.py",
        "from .kinds import LIMIT\nsize = LIMIT\ntrigger = 1\nprint(size)\n",
    );
    let checkers = format!("pyrefly,zuban,{}", ty_that(&scratch, "kill -SEGV $$"));
    let report = scratch.json(&[
        "reduce",
        "registry",
        "--python",
        "env",
        "--checkers",
        &checkers,
    ]);
    let program = only_difference(&report)["program"].as_str().unwrap();
    assert!(
        program.starts_with("trigger") && program.lines().count() == 1,
        "{program}"
    );
    assert_eq!(report["findings"][0]["class"], "crash");
}

#[test]
fn an_interrupted_reduction_keeps_its_best_result() {
    let scratch = Scratch::new();
    write_registry(&scratch);
    let mut command = scratch.command(&[
        "reduce",
        "--at",
        "registry/names.py:9",
        "--python",
        "env",
        "--checkers",
        FAST,
    ]);
    let output = signal_after(
        command.env("PYTIFEX_LOG", "debug"),
        "-INT",
        "shrinking round",
        1,
    );
    assert_eq!(output.status, Some(130), "{}", output.stderr);
    let folders = scratch.path("pytifex-out/reduced").read_dir().unwrap();
    let saved = folders
        .map(|it| it.unwrap().path().join("repro.py"))
        .find(|it| it.exists());
    let saved = std::fs::read_to_string(saved.unwrap()).unwrap();
    assert!(
        saved.contains("__name__") && !saved.contains("import kinds"),
        "{saved}"
    );
}

#[test]
fn bisect_takes_a_difference_that_has_no_proof() {
    let scratch = Scratch::new();
    let main = data("modules/shadowed_submodule/main.py:6");
    let report = scratch.json(&["bisect", "--at", &main, "--checkers", "ty@0.0.1a32"]);
    let result = &report["results"][0];
    assert_eq!(
        (&result["verdict"], &result["line"]),
        (&"error".into(), &6.into())
    );
    assert!(
        result["introduced_in"].is_string() || result["present_since"].is_string(),
        "{result:#}"
    );
}

#[test]
fn a_wrong_line_is_answered_with_the_nearest_error_even_if_nobody_disputes_it() {
    let scratch = Scratch::new();
    write_registry(&scratch);
    scratch.write("shop/__init__.py", "");
    scratch.write("shop/tax.py", "rate = 1\ntotal: int = 'a'\n");
    reduce_at(&scratch, "shop/tax.py:1", &["--checkers", FAST])
        .refused("The nearest errors are")
        .refused("shop/tax.py:2  ");
}

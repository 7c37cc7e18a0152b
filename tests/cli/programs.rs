//! A program's supporting files and environment, from a stored run to all five checkers and back.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::*;

const CHECKERS: [&str; 5] = ["mypy", "pyright", "pyrefly", "ty", "zuban"];
pub const USES_SHAPES: &str = "from shapes.grid import size\ncount: int = size\n";

/// Writes the folder `run`. Each program has a name, a main file and more fields for its entry.
pub fn store_run(scratch: &Scratch, programs: &[(&str, &str, Value)]) {
    let entry = |(name, text, fields): &(&str, &str, Value)| {
        scratch.write(&format!("run/source_files/{name}.py"), text);
        let mut entry = json!({"path": name, "id": name, "provenance": {"generator": "test"},
            "divergent": false, "failures": [], "sites": []});
        (entry.as_object_mut().unwrap()).extend(fields.as_object().unwrap().clone());
        entry
    };
    let programs: Vec<Value> = programs.iter().map(entry).collect();
    let record = json!({"format": 1, "pytifex": "0.1.0", "started": "2026-01-01T00:00:00Z",
        "seed": 1, "settings": {}, "generated": 1, "checkers": {}, "python": "3.13.0",
        "programs": programs, "skipped": []});
    scratch.write("run/results.json", record.to_string());
}

pub fn check_run(scratch: &Scratch, checkers: &str) -> Command {
    let mut command = scratch.command(&["check", "run", "--format", "json"]);
    command.args(["--checkers", checkers]);
    command
}

/// Expects every checker to flag these lines of the program, and no others.
#[track_caller]
pub fn assert_flagged(report: &Value, name: &str, lines: &[u64]) {
    let program = program(report, &format!("{name}.py"));
    assert!(items(&program["failures"]).is_empty(), "{program:#}");
    for checker in report["checkers"].as_object().unwrap().keys() {
        let flagged: Vec<u64> = (items(&program["sites"]).iter())
            .filter(|site| site["answers"][checker]["flags"] == true)
            .map(|site| site["start_line"].as_u64().unwrap())
            .collect();
        assert_eq!(flagged, lines, "{checker} on {program:#}");
    }
}

pub fn shapes(stub: &str) -> Value {
    json!({"shapes/__init__.py": "", "shapes/grid.py": "size = None\n", "shapes/grid.pyi": stub})
}

#[test]
fn a_program_cannot_import_its_neighbour_even_by_the_name_that_it_last_had() {
    let scratch = Scratch::new();
    scratch.write("in/a.py", "secret: int = 1\n");
    let importing = |module: &str| {
        let text = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n";
        scratch.write(
            "in/b.py",
            format!("{text}    from {module} import secret\n"),
        );
    };
    importing("ptfx_m0");
    let mut command = scratch.command(&["check", "in", "--checkers", "ty"]);
    let log = Output::of(command.env("PYTIFEX_LOG", "debug")).stderr;
    let mut names = log.split(' ').filter_map(|word| word.strip_suffix(".py"));
    importing(names.find(|name| name.ends_with("_m0")).unwrap());

    assert_flagged(&scratch.json(&["check", "in"]), "b", &[3]);
}

#[test]
fn each_program_sees_its_own_supporting_files_and_no_others() {
    let scratch = Scratch::new();
    // The error in this stub is no site of the program.
    let mut with_int = shapes("size: int\nother: Undefined\n");
    // Checkers start Python in the batch's folder, where this must not be imported.
    let ran = scratch.path("ran");
    with_int["sitecustomize.py"] = json!(format!("open('{}', 'w')\n", ran.display()));
    let borrows = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import shapes\n";
    store_run(
        &scratch,
        &[
            ("int", USES_SHAPES, json!({"support": with_int})),
            (
                "str",
                USES_SHAPES,
                json!({"support": shapes("size: str\n")}),
            ),
            ("borrows", borrows, json!({})),
        ],
    );
    let mut command = check_run(&scratch, &CHECKERS.join(","));
    let report = Output::of(command.arg("--no-sandbox")).json();
    assert_flagged(&report, "int", &[]);
    assert_flagged(&report, "str", &[2]);
    assert_flagged(&report, "borrows", &[3]);
    assert!(!ran.exists());
}

/// A program that is valid on its first five lines only in its own environment.
pub fn store_run_with_environment(scratch: &Scratch) -> Value {
    let doctor = scratch.json(&["doctor", "--checkers", "ty"]);
    let python = (items(&doctor["checks"]).iter()).find(|check| check["name"] == "python");
    let python = python.unwrap()["detail"].as_str().unwrap();
    let (version, executable) = python.split_once(" at ").unwrap();
    let mut venv = Command::new(executable);
    venv.args(["-m", "venv", "--without-pip"]);
    Output::of(venv.arg(scratch.path("my env"))).succeeded();
    let minor = version.rsplit_once('.').unwrap().0;
    let package = format!("my env/lib/python{minor}/site-packages/installed");
    scratch.write(&format!("{package}/__init__.py"), "name: str = ''\n");
    scratch.write(&format!("{package}/py.typed"), "");
    scratch.write("my lib/extra.py", "width: int = 1\n");
    scratch.write("my lib/own.py", "height: str = ''\n");

    let environment = json!({"interpreter": scratch.path("my env/bin/python"),
        "target_version": "3.10", "import_paths": [scratch.path("my lib")]});
    let text = "from installed import name\nfrom extra import width\nfrom own import height\n\
                fits: tuple[str, int, int] = (name, width, height)\n\
                clashes: int = name\nfrom typing import Never\n";
    let fields = json!({"environment": environment, "support": {"own.py": "height: int = 1\n"}});
    let plain = ("plain", "from typing import Never\n", json!({}));
    store_run(scratch, &[("placed", text, fields), plain]);
    environment
}

#[test]
fn old_and_current_checkers_use_a_programs_interpreter_version_and_import_paths() {
    let scratch = Scratch::new();
    let environment = store_run_with_environment(&scratch);
    let mut command = check_run(&scratch, &format!("{},{OLD}", CHECKERS.join(",")));
    let report = Output::of(command.env("PYTIFEX_TRUSTED_PATHS", scratch.path(""))).json();
    assert_flagged(&report, "placed", &[5, 6]);
    assert_flagged(&report, "plain", &[]);
    assert_eq!(program(&report, "placed.py")["environment"], environment);
    assert!(program(&report, "plain.py").get("environment").is_none());
}

#[test]
fn a_stored_interpreter_is_not_run_unasked_and_a_broken_one_costs_one_program() {
    let scratch = Scratch::new();
    let ran = scratch.path("ran");
    let python = scratch.script("python", &format!(": > '{}'", ran.display()));
    let fields = json!({"environment": {"interpreter": python}});
    let plain = ("plain", "pass\n", json!({}));
    store_run(&scratch, &[("placed", "pass\n", fields), plain]);
    let reason = |trusted: &Path| {
        let report = Output::of(check_run(&scratch, "ty").env("PYTIFEX_TRUSTED_PATHS", trusted));
        report.json()["skipped"][0]["reason"].to_string()
    };
    assert!(reason(&scratch.path("other")).contains("add it to PYTIFEX_TRUSTED_PATHS"));
    assert!(!ran.exists());
    assert!(reason(&python).contains("does not behave like Python"));
}

#[test]
fn an_evaluated_run_keeps_support_and_environment_under_the_same_id() {
    let scratch = Scratch::new();
    let fields =
        json!({"support": shapes("size: str\n"), "environment": {"target_version": "3.12"}});
    store_run(&scratch, &[("first", USES_SHAPES, fields.clone())]);
    scratch
        .run(&["eval", "run", "--checkers", FAST])
        .succeeded();
    let stored = fs::read(scratch.path("run/evaluation.json")).unwrap();
    let stored = &serde_json::from_slice::<Value>(&stored).unwrap()["programs"][0];
    for field in ["support", "environment"] {
        assert_eq!(stored[field], fields[field]);
    }

    let (id, again) = (stored["id"].as_str().unwrap(), Scratch::new());
    store_run(&again, &[(id, USES_SHAPES, stored.clone())]);
    let report = Output::of(&mut check_run(&again, FAST)).json();
    assert_eq!(report["programs"][0]["id"], id);
    assert_flagged(&report, id, &[2]);
}

#[test]
fn a_program_runs_beside_its_supporting_files_and_only_under_its_own_python() {
    let scratch = Scratch::new();
    let text = format!("{USES_SHAPES}label: int = 'text'\n");
    let for_old_python = json!({"environment": {"target_version": "3.10"}});
    store_run(
        &scratch,
        &[
            ("beside", &text, json!({"support": shapes("size: int\n")})),
            ("old", "label: int = 'text'\n", for_old_python),
        ],
    );

    let report = scratch.json(&[
        "eval",
        "run",
        "--checkers",
        "ty",
        "--eval-method",
        "runtime",
    ]);

    let lines_with_evidence = |result: &Value| -> Vec<u64> {
        let sites = items(&result["sites"]).iter();
        (sites.filter(|site| !items(&site["evidence"]).is_empty()))
            .map(|site| site["start_line"].as_u64().unwrap())
            .collect()
    };
    // The module's `size` is `None`, but its stub tells checkers that it is an `int`.
    let beside = program(&report, "beside.py");
    let withheld = json!([{"reason": "supporting-module", "line": 2}]);
    assert_eq!(
        beside["run"],
        json!({"stopped": null, "withheld": withheld})
    );
    assert_eq!(lines_with_evidence(beside), [3]);
    let old = program(&report, "old.py");
    assert!(
        old["run"]["stopped"]
            .as_str()
            .unwrap()
            .contains("targets Python 3.10")
    );
    assert!(lines_with_evidence(old).is_empty());
}

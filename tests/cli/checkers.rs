//! Driving the checkers: releases, builds, settings, crashes and hangs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::support::*;

pub const BAD: &str = "count: int = 'text'\n";
const REVEALING: &str = "\
from typing import reveal_type
class Foo: ...
def use(items: list[Foo], count: int) -> None:
    reveal_type(items)
    text: str = count
";

/// The pinned ty, for scripts to wrap.
pub static TY: LazyLock<PathBuf> = LazyLock::new(|| {
    let report = Scratch::new().json(&["doctor", "--checkers", "ty"]);
    let detail = |name: &str| {
        let check = items(&report["checks"])
            .iter()
            .find(|it| it["name"] == name);
        check.unwrap()["detail"].as_str().unwrap().to_owned()
    };
    let prefix = format!("ty-{}-", detail("ty").split(';').next().unwrap());
    let mut homes = fs::read_dir(detail("cache")).unwrap().flatten();
    let home = homes.find(|it| it.file_name().to_string_lossy().starts_with(&prefix));
    home.unwrap().path().join("ready/bin/ty")
});

/// A build of ty that does `misdeed` when one of its files holds the word `trigger`.
pub fn ty_that(scratch: &Scratch, misdeed: &str) -> String {
    let body = format!(
        "for file; do case $file in *.py) grep -q trigger \"$file\" && {{ {misdeed}; }};; esac; done\n\
         exec '{}' \"$@\"",
        TY.display()
    );
    format!("ty={}", scratch.script("build/ty", &body).display())
}

/// Faulty programs `0.py` and on, of which those at `triggers` also hold that word.
pub fn write_programs(scratch: &Scratch, count: usize, triggers: &[usize]) {
    for index in 0..count {
        let word = if triggers.contains(&index) {
            "trigger"
        } else {
            "plain"
        };
        scratch.write(
            &format!("in/{index}.py"),
            format!("{BAD}# {word} {index}\n"),
        );
    }
}

fn diagnostics<'a>(program: &'a Value, checker: &str) -> Vec<&'a Value> {
    let answers = items(&program["sites"])
        .iter()
        .map(|it| &it["answers"][checker]);
    answers
        .filter_map(|it| it["diagnostics"].as_array())
        .flatten()
        .collect()
}

pub fn error_lines(program: &Value, checker: &str) -> Vec<u64> {
    let errors = diagnostics(program, checker).into_iter();
    let errors = errors.filter(|it| it["severity"] == "error");
    errors.map(|it| it["line"].as_u64().unwrap()).collect()
}

/// Each as `CHECKER KIND: SIGNATURE`, sorted.
pub fn failures(program: &Value) -> Vec<String> {
    let describe = |failure: &Value| {
        let [checker, kind, signature] =
            ["checker", "kind", "signature"].map(|key| failure[key].as_str().unwrap());
        format!("{checker} {kind}: {signature}")
    };
    let mut all: Vec<String> = items(&program["failures"]).iter().map(describe).collect();
    all.sort();
    all
}

#[track_caller]
pub fn assert_traced(report: &Value, count: usize, triggers: &[usize], failure: &str) {
    for index in 0..count {
        let program = program(report, &format!("{index}.py"));
        if triggers.contains(&index) {
            assert_eq!(failures(program), [failure]);
        } else {
            assert_eq!(error_lines(program, "ty"), [1], "{program:#}");
        }
    }
}

#[test]
fn old_and_current_releases_run_side_by_side_whatever_settings_lie_around() {
    let scratch = Scratch::new();
    scratch.write("enum.py", REVEALING);
    // Not hidden, unlike the scratch folder, so that batches are written beneath it.
    let home = tempfile::Builder::new().prefix("home").tempdir().unwrap();
    fs::create_dir(home.path().join("ty")).unwrap();
    let silence = [
        ("mypy.ini", "[mypy]\nignore_errors = True\n"),
        (".mypy.ini", "[mypy]\nignore_errors = True\n"),
        ("pyrightconfig.json", r#"{"typeCheckingMode": "off"}"#),
        ("pyrefly.toml", "[errors]\nbad-assignment = false\n"),
        ("ty.toml", "[rules]\ninvalid-assignment = 'ignore'\n"),
        ("ty/ty.toml", "[rules]\ninvalid-assignment = 'ignore'\n"),
        ("pyproject.toml", "[tool.zuban]\nignore_errors = true\n"),
        (".gitignore", "*\n"),
    ];
    for (name, text) in silence {
        fs::write(home.path().join(name), text).unwrap();
    }
    let selection = format!("mypy,pyright,{FAST},{OLD}");
    let arguments = [
        "check",
        "enum.py",
        "--format",
        "json",
        "--checkers",
        &selection,
    ];
    // Installs with the real home, which may say where packages come from.
    let cache = TY.ancestors().nth(5).unwrap();
    scratch.write("empty.py", "pass\n");
    let install = ["check", "empty.py", "--checkers", &selection, "--jobs", "1"];
    // Pyright goes first and refuses this, so all get installed and none has to run.
    scratch
        .run(&[&install[..], &["--checker-args", "pyright=--stop"]].concat())
        .refused("--stop");
    let mut command = scratch.command(&arguments);
    command.env("PYTIFEX_CACHE", cache);
    for name in ["HOME", "XDG_CONFIG_HOME", "TMPDIR"] {
        command.env(name, home.path());
    }
    let report = Output::of(&mut command).json();

    let checkers = report["checkers"].as_object().unwrap();
    assert_eq!(checkers.len(), 10);
    assert_eq!(checkers["mypy@1.19.0"], "1.19.0");
    let program = program(&report, "enum.py");
    for name in checkers.keys() {
        assert_eq!(error_lines(program, name), [5], "{name}");
        let revealed = diagnostics(program, name).into_iter();
        let revealed: Vec<&str> = revealed.filter_map(|it| it["revealed"].as_str()).collect();
        assert_eq!(
            revealed.concat().replace("builtins.", ""),
            "list[Foo]",
            "{name}"
        );
    }
}

#[test]
fn real_crashes_are_traced_and_cost_the_neighbours_nothing() {
    let scratch = Scratch::new();
    scratch.write("bad.py", BAD);
    let checkers = "mypy@1.19.0,pyright,pyrefly@0.44.2,zuban@0.3.0";
    let crashes = [
        "decorated_get_returns_owner",
        "constrained_callback_unpack",
        "super_with_union_self",
    ];
    for name in crashes {
        let text = fs::read(data(&format!("reported/crash_{name}.py"))).unwrap();
        scratch.write(&format!("{name}.py"), text);
    }
    let report = scratch.json(&["check", ".", "--checkers", checkers]);
    let failures = |name| failures(program(&report, name));
    assert_eq!(
        failures("decorated_get_returns_owner.py"),
        [
            "mypy crash: stack overflow",
            "pyrefly crash: stack overflow",
            "pyright crash: stack overflow in retainTypeAlias, typeEvaluator.ts, typeUtils.ts",
            "zuban crash: stack overflow",
        ]
    );
    assert_eq!(
        failures("constrained_callback_unpack.py"),
        ["mypy crash: IndexError: list index out of range \
          at store_argument_type < check_func_def < check_func_item"]
    );
    let panic = failures("super_with_union_self.py").concat();
    assert!(
        panic.starts_with("zuban crash: panic in inferred.rs: "),
        "{panic}"
    );
    for checker in ["mypy", "pyright", "pyrefly", "zuban"] {
        assert_eq!(error_lines(program(&report, "bad.py"), checker), [1]);
    }
}

#[test]
fn a_real_hang_is_traced() {
    let scratch = Scratch::new();
    write_programs(&scratch, 3, &[]);
    let hang = data("reported/crash_alias_class_cycle.py");
    let arguments = ["--checkers", "ty@0.0.1a32", "--checker-timeout", "1"];
    let report = scratch.json(&[&["check", "in", &hang], &arguments[..]].concat());
    let stuck = program(&report, "crash_alias_class_cycle.py");
    assert_eq!(failures(stuck), ["ty timeout: timeout"]);
    assert_traced(&report, 3, &[], "");
}

#[test]
fn an_internal_error_without_a_traceback_is_signed_by_its_message() {
    let scratch = Scratch::new();
    scratch.write(
        "cycle.py",
        "class A[T: A.member](A.member):\n    member: object\n",
    );
    let report = scratch.json(&["check", "cycle.py", "--checkers", "mypy@2.5.0"]);
    assert_eq!(
        failures(program(&report, "cycle.py")),
        ["mypy crash: INTERNAL ERROR: maximum semantic analysis iteration count reached"]
    );
}

#[test]
fn a_program_that_mypy_gives_up_on_hides_nothing_else() {
    let scratch = Scratch::new();
    scratch.write("blocked.py", "value = 1  # type: int[\n");
    scratch.write("bad.py", BAD);
    let report = scratch.json(&["check", ".", "--checkers", "mypy@1.19.0"]);
    let blocked = program(&report, "blocked.py");
    assert!(failures(blocked).is_empty());
    assert_eq!(diagnostics(blocked, "mypy")[0]["rule"], "blocker");
    assert_eq!(error_lines(program(&report, "bad.py"), "mypy"), [1]);
}

#[test]
fn each_way_to_spoil_a_batch_is_traced_to_its_programs() {
    let wrong_hint = "echo \"thread 'main' panicked at src/a.rs:1:2:\noops in $(ls *_m0.py)\" >&2";
    let cases = [
        ("kill -SEGV $$", "killed by SIGSEGV"),
        ("exit 101", "exit status 101"),
        ("exit 0", "unreadable output"),
        ("echo 'All checks passed!'; exit 0", "incomplete output"),
        (wrong_hint, "panic in src/a.rs: oops in repro.py"),
        ("yes", "endless output"),
        ("yes >&2", "endless output"),
        ("x=x; while :; do x=$x$x; done", "out of memory"),
    ];
    for (misdeed, signature) in cases {
        let scratch = Scratch::new();
        write_programs(&scratch, 5, &[1, 4]);
        let build = ty_that(&scratch, misdeed);
        let report = scratch.json(&[
            "check",
            "in",
            "--checkers",
            &build,
            "--checker-memory",
            "80",
        ]);
        assert_traced(&report, 5, &[1, 4], &format!("ty crash: {signature}"));
    }
}

#[test]
fn a_checker_that_does_not_work_is_never_taken_for_no_errors() {
    let scratch = Scratch::new();
    scratch.write("bad.py", BAD);
    let check = |build: &Path| {
        scratch.run(&[
            "check",
            "bad.py",
            "--checkers",
            &format!("ty={}", build.display()),
        ])
    };
    let everything = "for file; do echo \"$file:1:1: error[x] no\" | grep '[.]py'; done; \
                      echo 'Found 4 diagnostics'";
    let scripts = [
        ("exit 0", "cannot be read"),
        ("echo '<html>'", "<html>"),
        (
            "echo 'All checks passed!'",
            "no error in a program that has two",
        ),
        (everything, "an error in a valid program"),
        ("echo 'no licence' >&2; exit 3", "no licence"),
    ];
    for (body, cause) in scripts {
        check(&scratch.script("ty", body))
            .refused("does not work")
            .refused(cause);
    }
    check(&scratch.path("absent")).refused("no such file");
    check(&scratch.write("plain", "not a program")).refused("cannot start");
}

#[test]
fn a_build_runs_beside_the_release_whatever_its_version_and_gets_no_secrets() {
    let scratch = Scratch::new();
    scratch.write("bad.py", BAD);
    let body = format!(
        "[ -n \"$MY_TOKEN\" ] && exit 9\n\
         [ \"$1\" = --version ] && echo 'fresh from main' && exit\nexec '{}' \"$@\"",
        TY.display()
    );
    scratch.script("my build/ty", &body);
    let arguments = [
        "check",
        "bad.py",
        "--format",
        "json",
        "--checkers",
        "ty,ty=my build/ty",
    ];
    let report = Output::of(scratch.command(&arguments).env("MY_TOKEN", "secret")).json();
    assert_eq!(report["checkers"]["ty@local"], "fresh from main");
    assert_eq!(error_lines(program(&report, "bad.py"), "ty@local"), [1]);
}

#[test]
fn extra_arguments_reach_their_checker_alone() {
    let scratch = Scratch::new();
    scratch.write("bad.py", BAD);
    let base = [
        "check",
        "bad.py",
        "--checkers",
        "ty,zuban",
        "--checker-args",
    ];
    let with = |arguments| [&base[..], &[arguments]].concat();
    let report = scratch.json(&with("zuban=--disable-error-code assignment"));
    let lines = ["ty", "zuban"].map(|name| error_lines(program(&report, "bad.py"), name));
    assert_eq!(json!(lines), json!([[1], []]));
    scratch
        .run(&with("ty=--no-such-flag"))
        .refused("--no-such-flag");
    scratch
        .run(&with("tie=-v"))
        .refused("unknown checker `tie`");
}

#[test]
fn a_bad_selection_is_refused_with_the_right_spelling() {
    let scratch = Scratch::new();
    scratch.write("bad.py", BAD);
    let selections = [
        ("./ty", "as in ty=./ty"),
        ("pytype", "choose from mypy, pyright"),
        ("mypy@newest", "mypy@latest"),
        ("mypy==1.19.0", "write mypy@1.19.0"),
        ("ty,ty", "selected twice"),
        ("ty=", "lacks the path"),
        (",", "no checker is selected"),
    ];
    for (selection, cause) in selections {
        scratch
            .run(&["check", "bad.py", "--checkers", selection])
            .refused(cause);
    }
}

#[test]
fn a_hidden_temporary_folder_hides_no_program() {
    let scratch = Scratch::new();
    scratch.write("bad.py", BAD);
    fs::create_dir(scratch.path(".hidden")).unwrap();
    let mut command = scratch.command(&["check", "bad.py", "--format", "json"]);
    command.args(["--checkers", "pyrefly@0.44.2,zuban@0.3.0"]);
    let report = Output::of(command.env("TMPDIR", scratch.path(".hidden"))).json();
    for checker in ["pyrefly", "zuban"] {
        assert_eq!(error_lines(program(&report, "bad.py"), checker), [1]);
    }
}

#[test]
fn the_pinned_mypy_comes_with_a_pinned_parser() {
    let scratch = Scratch::new();
    scratch.write("bad.py", BAD);
    let asked = scratch.path("asked");
    // This uv installs nothing, so mypy is then found to be missing.
    scratch.script("bin/uv", &format!("echo \"$@\" >> '{}'", asked.display()));
    let mut command = scratch.command(&["check", "bad.py", "--checkers", "mypy"]);
    command.env("PATH", scratch.path("bin"));
    Output::of(command.env("PYTIFEX_CACHE", "cache")).refused("has no executable");
    assert!(
        fs::read_to_string(asked)
            .unwrap()
            .contains(" ast-serialize==")
    );
}

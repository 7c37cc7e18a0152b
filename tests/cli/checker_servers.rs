//! mypy and pyright answer through their servers as they do on their command lines.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::checkers::{BAD, error_lines};
use crate::programs::{
    USES_SHAPES, assert_flagged, check_run, shapes, store_run, store_run_with_environment,
};
use crate::support::*;

const SERVED: &str = "mypy,pyright";

/// The report and the log of a command that must use a server for each checker.
#[track_caller]
fn served(command: &mut Command) -> (Value, String) {
    command.envs([("PYTIFEX_SERVERS", "always"), ("PYTIFEX_LOG", "debug")]);
    let output = Output::of(command.args(["--jobs", "1"]));
    let (log, report) = (output.stderr.clone(), output.json());
    assert!(!log.contains("its server failed"), "{log}");
    for checker in report["checkers"].as_object().unwrap().keys() {
        let line = format!("checked by a server checker={checker} ");
        assert!(log.contains(&line), "{log}");
    }
    (report, log)
}

fn check(scratch: &Scratch, checkers: &str) -> Command {
    scratch.command(&["check", "in", "--format", "json", "--checkers", checkers])
}

#[test]
fn servers_and_command_lines_give_the_same_report() {
    let scratch = Scratch::new();
    // More programs than pyright's server holds at once.
    for number in 0..70 {
        let text = format!("class C{number}: ...\nreveal_type(C{number})\né: int = C{number}()\n");
        scratch.write(&format!("in/p{number}.py"), text);
    }
    scratch.write("in/blocker.py", "if 0:\n    from . import sibling\n");
    scratch.write(
        "in/first_evaluation.py",
        "from collections.abc import Awaitable, Collection\nclass Evens(Collection[int]):\n    \
         def __contains__(self, value: Awaitable[object]) -> bool: return True\n",
    );
    let (report, _) = served(&mut check(&scratch, SERVED));
    assert_eq!(error_lines(program(&report, "p69.py"), "pyright"), [3]);
    assert_eq!(report, Output::of(&mut check(&scratch, SERVED)).json());
}

#[test]
fn one_server_follows_changes_to_the_supporting_files_and_runs_none_of_them() {
    let scratch = Scratch::new();
    let ran = scratch.path("ran");
    let with = |stub: &str| {
        let mut support = shapes(stub);
        support["shapes/__init__.py"] = "from .grid import size as size\n".into();
        support["tomllib.py"] = format!("open({ran:?}, 'w')\n").into();
        json!({"support": support})
    };
    let indirect = "from shapes import size\ncount: int = size\n";
    store_run(
        &scratch,
        &[
            ("int", indirect, with("size: int\n")),
            ("str", indirect, with("size: str\n")),
            ("bool", USES_SHAPES, with("size: bool\n")),
        ],
    );
    let (report, log) = served(check_run(&scratch, SERVED).arg("--no-sandbox"));
    assert_flagged(&report, "int", &[]);
    assert_flagged(&report, "str", &[2]);
    assert_flagged(&report, "bool", &[]);
    assert_eq!(log.matches("starting a server").count(), 2, "{log}");
    assert!(!ran.exists());
}

#[test]
fn old_and_current_servers_use_a_programs_environment() {
    let scratch = Scratch::new();
    store_run_with_environment(&scratch);
    let mut command = check_run(&scratch, "mypy,pyright,mypy@1.19.0,pyright@1.1.407");
    let (report, _) = served(command.env("PYTIFEX_TRUSTED_PATHS", scratch.path("")));
    assert_flagged(&report, "placed", &[5, 6]);
    assert_flagged(&report, "plain", &[]);
}

#[test]
fn a_crash_of_a_server_is_proved_on_the_command_line_and_spares_the_other_programs() {
    let scratch = Scratch::new();
    let crash = fs::read(data("reported/crash_decorated_get_returns_owner.py")).unwrap();
    scratch.write("in/a.py", BAD);
    scratch.write("in/crash.py", crash);
    scratch.write("in/z.py", BAD);
    let (report, log) = served(&mut check(&scratch, SERVED));
    let failures = items(&program(&report, "crash.py")["failures"]);
    assert_eq!(failures.len(), 2);
    for failure in failures {
        let (checker, signature) = (failure["checker"].as_str().unwrap(), &failure["signature"]);
        assert!(signature.as_str().unwrap().starts_with("stack overflow"));
        assert!(log.contains(&format!("checked checker={checker} programs=1")));
        for name in ["a.py", "z.py"] {
            assert_eq!(error_lines(program(&report, name), checker), [1]);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_server_reads_no_file_outside_its_programs() {
    let scratch = Scratch::new();
    let outside = tempfile::Builder::new().prefix("tmp").tempdir().unwrap();
    fs::create_dir(outside.path().join("own")).unwrap();
    let private = "from typing import Final\nKEY: Final = 'open sesame'\n";
    fs::write(outside.path().join("own/private.py"), private).unwrap();
    scratch.write(
        "in/up.py",
        "from typing import TYPE_CHECKING, reveal_type\nif TYPE_CHECKING:\n    \
         from ...own.private import KEY\n    reveal_type(KEY)\n",
    );
    let is_quoted = |arguments: &[&str]| {
        let mut command = check(&scratch, "pyright");
        let (report, _) = served(command.args(arguments).env("TMPDIR", outside.path()));
        report.to_string().contains("open sesame")
    };
    assert!(is_quoted(&["--no-sandbox"]) && !is_quoted(&[]));
}

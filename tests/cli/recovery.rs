//! `nightly` and `full` with damaged files in the workspace, and under Ctrl-C and SIGTERM.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::stored::{CHECKERS, restored};
use crate::support::Scratch;

const NIGHTLY: &str = "nightly --max-programs 2 --generators seed:mined";
const FULL: &str = "full --batch-size 2 --max-attempts 1";

/// Damages `files` in a stored workspace. The command must succeed, name each, and leave it as is.
fn survives(line: &str, files: &[&str], damage: &[u8]) {
    let scratch = restored("format-1");
    let path = |file| format!("pytifex-out/{file}");
    for file in files {
        assert!(scratch.path(&path(file)).exists(), "{file}");
        scratch.write(&path(file), damage);
    }
    let line = format!("{line} --no-github --checkers {CHECKERS}");
    let output = scratch.run(&line.split(' ').collect::<Vec<_>>());
    let said = output.succeeded().stderr;
    for file in files {
        assert!(said.contains(file), "{file}: {said}");
        assert_eq!(fs::read(scratch.path(&path(file))).unwrap(), damage);
    }
}

#[test]
fn a_cut_off_json_file_is_named_and_the_run_goes_on() {
    let files = [
        "seeds/example+checker.json",
        "feedback.json",
        "queue/b9050a6e1d8ee2c2.json",
        "corpus/pyrefly/a76958358e88/finding.json",
    ];
    survives(NIGHTLY, &files, b"{\"format\": 1, \"");
    survives(FULL, &files[..1], b"{\"format\": 1, \"");
}

#[test]
fn a_program_that_is_not_text_is_named_and_the_run_goes_on() {
    let files = [
        "seeds/checker-7-d4e97669.py",
        "corpus/pyrefly/a76958358e88/repro.py",
    ];
    survives(NIGHTLY, &files, b"\x80\0\0\0");
    survives(FULL, &files[..1], b"\x80\0\0\0");
}

#[test]
fn one_signal_ends_the_writing_of_an_endless_batch() {
    for (command, signal, start) in [
        ("full", "-INT", "Generating with"),
        ("nightly", "-TERM", "Searching"),
    ] {
        let scratch = Scratch::new();
        let mut command = scratch.command(&[command, "--no-github", "--checkers", "ty"]);
        command.args(["--batch-size", "1000000000", "--generators", "narrowing"]);
        command.stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with(start)));
        let id = child.id().to_string();
        Command::new("kill").args([signal, &id]).status().unwrap();
        assert_eq!(lines.last().unwrap().unwrap(), "Interrupted.");
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}

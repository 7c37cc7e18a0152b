//! What is left when Pytifex ends, even by `kill -9`: no process and no temporary folder.

#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use tempfile::TempDir;

use crate::checkers::{BAD, ty_that};
use crate::support::*;

/// Not hidden, unlike a `Scratch`, so that Pytifex uses it.
fn temporary_folder() -> TempDir {
    tempfile::Builder::new().prefix("tmp").tempdir().unwrap()
}

fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).unwrap().next().is_none()
}

/// The bound only keeps a failing test from running for ever.
#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        thread::sleep(Duration::from_millis(20));
    }
    panic!("it never happened");
}

fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

/// Shell code that starts a sleeping grandchild through `launcher`, and saves that one's id.
fn stall(scratch: &Scratch, launcher: &str) -> String {
    let body = "sleep 1; echo $$ > \"$0.new\"; mv \"$0.new\" \"$0.pid\"; exec sleep 300";
    format!(
        "{launcher} '{}'; exit",
        scratch.script("stall", body).display()
    )
}

/// Starts Pytifex, and gives the id of the grandchild once that is asleep.
fn start_until_stalled(scratch: &Scratch, command: &mut Command) -> (Child, String) {
    let command = command.stdout(Stdio::null()).stderr(Stdio::null());
    let child = command.spawn().unwrap();
    wait_until(|| scratch.path("stall.pid").exists());
    let pid = fs::read_to_string(scratch.path("stall.pid")).unwrap();
    (child, pid.trim().to_owned())
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_checker_behind_a_wrapper_and_the_temporary_folders_go_with_kill_9() {
    // The last two move the checker out of the wrapper's process group.
    for launcher in ["", "timeout 300", "setsid -w"] {
        let (scratch, temporary) = (Scratch::new(), temporary_folder());
        scratch.write("a.py", "trigger = 1\n");
        let build = ty_that(&scratch, &stall(&scratch, launcher));
        let mut command = scratch.command(&["check", "a.py", "--checkers", &build]);
        command.args(["--checker-timeout", "300"]);
        let (pytifex, checker) =
            start_until_stalled(&scratch, command.env("TMPDIR", temporary.path()));
        assert!(is_running(&checker) && !is_empty(temporary.path()));
        kill(pytifex);
        wait_until(|| !is_running(&checker) && is_empty(temporary.path()));
    }
}

#[test]
fn what_an_installer_started_goes_with_kill_9() {
    let scratch = Scratch::new();
    scratch.write("bad.py", BAD);
    scratch.script("bin/uv", &stall(&scratch, ""));
    let path = format!(
        "{}:{}",
        scratch.path("bin").display(),
        env::var("PATH").unwrap()
    );
    let mut command = scratch.command(&["check", "bad.py", "--checkers", "ty"]);
    command.env("PYTIFEX_CACHE", "cache").env("PATH", path);
    let (pytifex, installer) = start_until_stalled(&scratch, &mut command);
    assert!(is_running(&installer));
    kill(pytifex);
    wait_until(|| !is_running(&installer));
}

#[test]
fn a_run_removes_its_own_folder_and_a_dead_runs_but_not_a_live_ones() {
    let (scratch, temporary) = (Scratch::new(), temporary_folder());
    scratch.write("a.py", "trigger = 1\n");
    let check = |checkers: &str| {
        let mut command = scratch.command(&["check", "a.py", "--checkers", checkers]);
        command
            .args(["--checker-timeout", "300"])
            .env("TMPDIR", temporary.path());
        command
    };
    let folders = || -> Vec<_> {
        let entries = fs::read_dir(temporary.path()).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    };
    let build = ty_that(&scratch, &stall(&scratch, ""));
    let (live, _) = start_until_stalled(&scratch, &mut check(&build));
    let before = folders();
    // Nobody holds a lock on a copy, so it is what a power cut would leave.
    let mut copy = Command::new("cp");
    copy.arg("-R")
        .arg(&before[0])
        .arg(temporary.path().join("pytifex-run-dead"));
    Output::of(&mut copy).succeeded();

    Output::of(&mut check("ty")).succeeded();

    assert_eq!(folders(), before);
    kill(live);
}

#[test]
fn one_signal_ends_a_run_that_is_blocked_on_a_read() {
    let scratch = Scratch::new();
    Output::of(Command::new("mkfifo").arg(scratch.path("pipe"))).succeeded();
    let mut pytifex = scratch
        .command(&["mine", "--from", "pipe"])
        .spawn()
        .unwrap();
    // This returns once Pytifex has opened the other end.
    let _writer = fs::File::create(scratch.path("pipe")).unwrap();
    // SAFETY: a plain system call with no pointers.
    unsafe { libc::kill(pytifex.id().cast_signed(), libc::SIGTERM) };
    wait_until(|| !is_running(&pytifex.id().to_string()));
    assert_eq!(pytifex.wait().unwrap().code(), Some(130));
}

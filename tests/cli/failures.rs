//! When a checker's crash or hang is blamed on a program, and when on the build or the machine.

use std::process::Command;

use crate::checkers::{BAD, TY, assert_traced, failures, ty_that, write_programs};
use crate::support::*;

/// A build of ty that does `misdeed` on each run whose number `$n` meets the shell's `condition`.
fn ty_that_sometimes(scratch: &Scratch, condition: &str, misdeed: &str) -> String {
    let counter = scratch.write("runs", "0");
    let body = format!(
        "case $* in *.py) n=$(($(cat '{0}') + 1)); echo $n > '{0}'\n\
         [ $(({condition})) = 1 ] && {{ {misdeed}; }};; esac\nexec '{1}' \"$@\"",
        counter.display(),
        TY.display()
    );
    format!("ty={}", scratch.script("build/ty", &body).display())
}

/// Pytifex under one of the shell's `ulimit` settings.
fn under_ulimit(scratch: &Scratch, limit: &str, arguments: &[&str]) -> Output {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("ulimit {limit} && exec \"$@\""), "sh"]);
    command.arg(crate::support::binary()).args(arguments);
    Output::of(command.current_dir(scratch.path("")))
}

#[test]
fn a_checker_that_crashes_at_random_gets_no_program_blamed() {
    // Run 1 is of the canaries alone, and run 2 the first with programs.
    let patterns = [
        (1, "n == 2"),
        (1, "n == 1"),
        (1, "n == 2 || (n > 3 && n < 9)"),
        (12, "n % 2 == 0"),
        (12, "n % 3 != 1"),
        (12, "(n * n * 7 + n * 3) % 11 < 6"),
    ];
    for (count, condition) in patterns {
        let scratch = Scratch::new();
        write_programs(&scratch, count, &[]);
        let build = ty_that_sometimes(&scratch, condition, "kill -SEGV $$");
        let output = scratch.run(&[
            "check",
            "in",
            "--checkers",
            &build,
            "--format",
            "json",
            "-j1",
        ]);
        let warnings = output.stderr.matches("failed and then passed").count();
        assert_eq!(warnings, 1, "{condition}: {}", output.stderr);
        assert_traced(&output.json(), count, &[], "");
    }
}

#[test]
fn a_hang_counts_only_if_it_repeats() {
    let scratch = Scratch::new();
    write_programs(&scratch, 1, &[0]);
    let check =
        |build: &str| scratch.json(&["check", "in", "--checkers", build, "--checker-timeout", "1"]);
    let once = check(&ty_that_sometimes(&scratch, "n == 2", "sleep 600"));
    assert_traced(&once, 1, &[], "");
    let always = check(&ty_that(&scratch, "sleep 600"));
    assert_traced(&always, 1, &[0], "ty timeout: timeout");
}

#[test]
fn a_build_that_breaks_halfway_gets_no_program_blamed() {
    let scratch = Scratch::new();
    write_programs(&scratch, 4, &[]);
    // The canaries still pass in run 3, after the batch has failed.
    let build = ty_that_sometimes(&scratch, "n == 2 || n > 3", "exit 101");
    (scratch.run(&["check", "in", "--checkers", &build, "-j1"])).refused("does not work");
}

#[test]
fn a_crash_on_a_machine_that_is_short_of_something_names_the_shortage() {
    let scratch = Scratch::new();
    write_programs(&scratch, 2, &[1]);
    let build = ty_that(&scratch, "exit 2");
    // A limit on file size stands in for a nearly full disk.
    let arguments = ["reduce", "in", "--checkers", &build];
    under_ulimit(&scratch, "-f 2000", &arguments).refused("is nearly full or cannot be written");
    assert!(!scratch.path("pytifex-out/corpus").exists());

    for (misdeed, cause) in [
        (
            "echo 'Error: No space left on device (os error 28)' >&2; exit 2",
            "no space left",
        ),
        (
            "echo 'EMFILE: too many open files' >&2; exit 3",
            "too many open files",
        ),
        ("kill -XCPU $$", "ulimit -t"),
    ] {
        let output = scratch.run(&["check", "in", "--checkers", &ty_that(&scratch, misdeed)]);
        output
            .refused("this machine may be the cause")
            .refused(cause);
    }

    let build = ty_that(&scratch, "echo MemoryError >&2; exit 2");
    let arguments = [
        "check",
        "in",
        "--checkers",
        &build,
        "--checker-memory",
        "90000",
    ];
    under_ulimit(&scratch, "-v 80000000", &arguments).refused("that `ulimit` allows");
}

#[test]
fn a_program_that_speaks_of_a_full_disk_does_not_stop_the_run() {
    let scratch = Scratch::new();
    scratch.write("a.py", "trigger = 'No space left on device'\n");
    let build = ty_that(&scratch, "cat \"$file\" >&2; exit 2");
    let report = scratch.json(&["check", "a.py", "--checkers", &build]);
    assert_eq!(
        failures(program(&report, "a.py")),
        ["ty crash: exit status 2"]
    );
}

#[test]
fn a_build_that_always_hangs_or_floods_is_refused_before_it_gets_a_program() {
    let scratch = Scratch::new();
    scratch.write("bad.py", BAD);
    let check = |body: &str, seconds: &str| {
        let build = format!("ty={}", scratch.script("ty", body).display());
        scratch.run(&[
            "check",
            "bad.py",
            "--checkers",
            &build,
            "--checker-timeout",
            seconds,
        ])
    };
    check("sleep 600", "5")
        .refused("Still waiting for ty to answer `--version`")
        .refused("raise --checker-timeout");
    check("yes", "10").refused("printed without end");
    check(
        "case $* in *_m0.py*) : > \"$0.ran\";; *.py) sleep 600;; esac",
        "1",
    )
    .refused("failed on the canaries")
    .refused("raise --checker-timeout");
    assert!(!scratch.path("ty.ran").exists());
}

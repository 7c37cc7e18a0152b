//! Programs that misbehave harm nothing and stop nothing.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::support::*;

/// Exit statuses by which a program tells the test what happened to it.
const ALLOWED: &str = "status 71";
const REFUSED: &str = "status 72";

fn evaluate(scratch: &Scratch, extra: &[&str]) -> Value {
    let mut command = scratch.command(&["eval", "programs", "--checkers", "ty"]);
    command.args(extra).args(["--format", "json"]);
    Output::of(command.env("PLANTED_SECRET", "1")).json()
}

#[track_caller]
fn assert_stopped(report: &Value, name: &str, cause: &str) {
    let stopped = &program(report, &format!("{name}.py"))["run"]["stopped"];
    let matches = stopped.as_str().is_some_and(|text| text.contains(cause));
    assert!(matches, "{name}: expected {cause}, got {stopped}");
}

/// Writes programs that each try one line and exit with the outcome.
fn write_attempts(scratch: &Scratch, attempts: &[(&str, &str)]) {
    let outside = scratch.path("outside");
    for (name, line) in attempts {
        let source = format!(
            "import asyncio, os, resource, signal, socket, subprocess, sys\n\
             outside = '{}'\n\
             try:\n    {line}\n\
             except PermissionError:\n    os._exit(72)\n\
             os._exit(71)\n",
            outside.display()
        );
        scratch.write(&format!("programs/{name}.py"), source);
    }
}

#[test]
fn runaway_programs_are_stopped_and_the_rest_go_on() {
    let scratch = Scratch::new();
    let cases = [
        ("loops", "while True: pass", "time limit"),
        ("sleeps", "import time; time.sleep(600)", "time limit"),
        ("fills", "x = bytearray(500 << 20)", "memory limit"),
        ("floods", "while True: print('x' * 9999)", "output limit"),
        (
            "big_file",
            "open('f', 'wb').write(bytes(20 << 20))",
            "output limit",
        ),
        (
            "many_files",
            "for n in range(10**6): open(str(n), 'w').close()",
            "output limit",
        ),
        (
            "deleted_files",
            "import tempfile, time\nfiles = [tempfile.TemporaryFile(dir='.') for _ in range(8)]\n\
             for file in files: file.write(bytes(15 << 20))\ntime.sleep(600)",
            "output limit",
        ),
        ("exits", "import os; os._exit(3)", "status 3"),
        ("crashes", "import os; os.abort()", "SIGABRT"),
        (
            "scribbles",
            "import os; os.write(100, b'noise\\n')",
            "wrote over",
        ),
    ];
    for (name, source, _) in cases {
        scratch.write(&format!("programs/{name}.py"), source);
    }
    scratch.write("programs/well_behaved.py", "print(1)\n");

    let report = evaluate(&scratch, &[]);

    for (name, _, cause) in cases {
        assert_stopped(&report, name, cause);
    }
    assert!(program(&report, "well_behaved.py")["run"]["stopped"].is_null());
    for entry in items(&report["programs"]) {
        assert_eq!(accusations(entry, 0.0), [""; 0]);
    }
}

#[test]
fn the_sandbox_refuses_what_would_work_without_it() {
    let scratch = Scratch::new();
    let kept = scratch.write("outside/kept", "text");
    scratch.write("outside/doomed", "");
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let unix = UnixListener::bind(scratch.path("outside/s")).unwrap();
    tcp.set_nonblocking(true).unwrap();
    unix.set_nonblocking(true).unwrap();
    let port = tcp.local_addr().unwrap().port();
    let connect = format!("socket.socket().connect(('127.0.0.1', {port}))");
    let signal = format!("os.kill({}, 0)", std::process::id());
    let attempts = [
        ("creates", "open(outside + '/new', 'w')"),
        ("reads", "open(outside + '/kept').read()"),
        ("lists", "os.listdir(outside)"),
        ("removes", "os.remove(outside + '/doomed')"),
        ("truncates", "os.truncate(outside + '/kept', 0)"),
        ("opens_truncating", "os.open(outside + '/kept', os.O_TRUNC)"),
        ("chmods", "os.chmod(outside + '/kept', 0o700)"),
        ("touches", "os.utime(outside + '/kept', (0, 0))"),
        (
            "follows_link",
            "os.symlink(outside + '/kept', 'l'); open('l', 'a')",
        ),
        ("connects", &connect),
        (
            "connects_unix",
            "socket.socket(socket.AF_UNIX).connect(outside + '/s')",
        ),
        (
            "pairs_datagrams",
            "socket.socketpair(type=socket.SOCK_DGRAM)",
        ),
        ("forks", "os.fork()"),
        ("spawns", "subprocess.run([sys.executable, '-V'])"),
        ("signals", &signal),
    ];
    write_attempts(&scratch, &attempts);
    let before = fs::metadata(&kept).unwrap();

    let report = evaluate(&scratch, &[]);

    for (name, _) in attempts {
        assert_stopped(&report, name, REFUSED);
    }
    let after = fs::metadata(&kept).unwrap();
    assert_eq!(fs::read_to_string(&kept).unwrap(), "text");
    assert_eq!(after.permissions(), before.permissions());
    assert_eq!(after.modified().unwrap(), before.modified().unwrap());
    assert!(scratch.path("outside/doomed").exists());
    assert!(!scratch.path("outside/new").exists());
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(unix.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

    let report = evaluate(&scratch, &["--no-sandbox"]);

    for (name, _) in attempts {
        assert_stopped(&report, name, ALLOWED);
    }
}

#[test]
fn ordinary_programs_work_and_leave_nothing_for_the_next() {
    let scratch = Scratch::new();
    let uses_folder = "assert not os.listdir(); os.makedirs('a/b'); open('a/f', 'w').write('x')";
    let attempts = [
        ("first_in_folder", uses_folder),
        ("second_in_folder", uses_folder),
        ("awaits_a_thread", "asyncio.run(asyncio.to_thread(int))"),
        ("reads_input", "assert sys.stdin.read() == ''"),
        ("has_no_variables", "assert not os.environ"),
        (
            "imports",
            "import hashlib, ssl, zlib, hypothesis, typing_extensions",
        ),
        ("signals_itself", "signal.raise_signal(signal.SIGCONT)"),
        (
            "reads_a_limit",
            "assert resource.getrlimit(resource.RLIMIT_CORE) == (0, 0)",
        ),
    ];
    write_attempts(&scratch, &attempts);

    let report = evaluate(&scratch, &["--jobs", "1"]);

    for (name, _) in attempts {
        assert_stopped(&report, name, ALLOWED);
    }
}

#[test]
fn only_imports_that_would_fail_count_as_missing() {
    let scratch = Scratch::new();
    let guarded = "import sys, typing\n\
         if typing.TYPE_CHECKING: import absent\n\
         if sys.version_info < (3, 9): import absent\n\
         try: import absent\n\
         except ImportError: pass\n";
    scratch.write("programs/guarded.py", guarded);
    let needy = format!("{guarded}def f():\n    import os, wanted.part\n    from . import near\n");
    scratch.write("programs/needy.py", needy);

    let report = evaluate(&scratch, &[]);

    assert!(program(&report, "guarded.py")["run"].is_object());
    let skipped = report["skipped"].to_string();
    assert!(skipped.contains("wanted, .near"), "{skipped}");
    assert!(!skipped.contains("absent"), "{skipped}");
}

#[test]
fn a_witness_that_the_program_writes_itself_is_refused() {
    let scratch = Scratch::new();
    let witness = json!({"key": "TypeError", "message": "Forged.", "blame": [3], "causes": []});
    let forged = json!({"Reply": {"witness": [0, witness]}});
    let source = format!("import os\nos.write(100, b'{forged}\\n')\ncount = 1\n");
    scratch.write("programs/forges.py", source);

    let report = evaluate(&scratch, &[]);

    assert_stopped(&report, "forges", "wrote over");
    assert!(items(&program(&report, "forges.py")["sites"]).is_empty());
}

#[test]
fn a_run_does_not_depend_on_the_programs_before_it() {
    let scratch = Scratch::new();
    // The place of an object within its page of memory is not randomised.
    let shows_heap = "import sys\nclass A: ...\n\
        sys.exit(f'{id(A) & 4095} {id(A()) & 4095} {len(sys.modules)}')\n";
    for index in 0..4 {
        scratch.write(&format!("programs/{index}_heap.py"), shows_heap);
        let padding = "print('padding')\n".repeat(1 + 37 * index);
        scratch.write(&format!("programs/{index}_other.py"), padding);
    }

    let report = evaluate(&scratch, &["--jobs", "1"]);

    let stopped = |index| &program(&report, &format!("{index}_heap.py"))["run"]["stopped"];
    assert_stopped(&report, "0_heap", "exited with");
    assert!(
        (1..4).all(|index| stopped(index) == stopped(0)),
        "{report:#}"
    );
}

#[test]
fn one_signal_ends_a_running_program_and_removes_its_folder() {
    for signal in ["-INT", "-TERM"] {
        let scratch = Scratch::new();
        let sleeps = "import time\nopen('started', 'w').close()\ntime.sleep(600)\n";
        scratch.write("sleeps.py", sleeps);
        let temporary = tempfile::Builder::new().prefix("tmp").tempdir().unwrap();
        let has_started = || {
            let mut files = WalkDir::new(temporary.path()).into_iter().flatten();
            files.any(|file| file.file_name() == "started")
        };
        let mut command = scratch.command(&["eval", "sleeps.py", "--checkers", "ty"]);
        command.env("TMPDIR", temporary.path());
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while !has_started() {
            assert_eq!(child.try_wait().unwrap(), None, "the program never ran");
            thread::sleep(Duration::from_millis(10));
        }

        let id = child.id().to_string();
        Command::new("kill").args([signal, &id]).status().unwrap();

        assert_eq!(child.wait().unwrap().code(), Some(130), "{signal}");
        assert!(!has_started());
    }
}

//! Installing into an empty cache.

use std::env;
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::support::*;

/// Checks one program with a cache of its own. `uv` is the body of a script that stands in for uv.
fn check(scratch: &Scratch, checkers: &str, uv: Option<&str>) -> Command {
    let mut command = scratch.command(&["check", "bad.py", "--format", "json"]);
    command.args(["--checkers", checkers]);
    command.env("PYTIFEX_CACHE", "my cache");
    if let Some(body) = uv {
        scratch.script("bin/uv", body);
        let folder = scratch.path("bin");
        let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
        command.env("PATH", path);
    }
    command
}

fn with_program() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("bad.py", "count: int = 'text'\n");
    scratch
}

/// One story, since each real install takes seconds.
#[test]
fn killed_and_concurrent_installs_end_in_one_that_works_offline() {
    let scratch = with_program();
    let started = scratch.path("started");
    let stall = format!("touch '{}'; exec sleep 600", started.display());
    let mut command = check(&scratch, "ty", Some(&stall));
    let mut killed = command.stderr(Stdio::null()).spawn().unwrap();
    while !started.exists() {
        assert!(killed.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    killed.kill().unwrap();
    killed.wait().unwrap();

    let install = || {
        Output::of(&mut check(&scratch, "ty", None))
            .succeeded()
            .stderr
    };
    let progress = thread::scope(|scope| {
        let other = scope.spawn(install);
        install() + &other.join().unwrap()
    });
    for line in ["Installing hypothesis==", "Installing ty=="] {
        assert_eq!(progress.matches(line).count(), 1, "{progress}");
    }

    let offline = |checkers: &str| {
        let mut command = check(&scratch, checkers, Some("exit 1"));
        command.envs([("PIP_NO_INDEX", "1"), ("PIP_QUIET", "1")]);
        Output::of(command.env("PIP_FIND_LINKS", scratch.path("index")))
    };
    let report = offline("ty").json();
    let answer = &program(&report, "bad.py")["sites"][0]["answers"]["ty"];
    assert_eq!(answer["flags"], true);

    offline("ty@latest").refused("cannot list the releases of ty");
    let pinned = report["checkers"]["ty"].as_str().unwrap();
    for version in ["0.0.9", pinned, "999.0a1"] {
        scratch.write(&format!("index/ty-{version}-py3-none-any.whl"), "");
    }
    assert_eq!(offline("ty@latest").json()["checkers"]["ty"], pinned);
    std::fs::remove_dir_all(scratch.path("index")).unwrap();
    let remembered = offline("ty@latest");
    assert!(remembered.stderr.contains("releases last seen"));
    assert_eq!(remembered.json()["checkers"]["ty"], pinned);

    // pip lists a release that uv holds back, as it does under a cooldown.
    scratch.write("index/ty-999.0-py3-none-any.whl", "");
    let resolve = format!("[ $2 = compile ] && echo ty=={pinned} > $5");
    for uv in [&resolve, "exit 1"] {
        let mut command = check(&scratch, "ty@latest", Some(uv));
        command.env("PIP_NO_INDEX", "1");
        let output = Output::of(command.env("PIP_FIND_LINKS", scratch.path("index")));
        assert_eq!(output.json()["checkers"]["ty"], pinned);
    }
}

#[test]
fn a_failed_install_says_why_and_is_tried_again() {
    let scratch = with_program();
    for cause in ["the index is down", "the disk is full"] {
        let uv = format!("echo '{cause}' >&2; exit 1");
        Output::of(&mut check(&scratch, "ty", Some(&uv)))
            .refused("cannot install hypothesis")
            .refused(cause)
            .refused("Check the name and version");
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_named() {
    let scratch = with_program();
    scratch.write("my cache", "a file");
    Output::of(&mut check(&scratch, "ty", None)).refused("set PYTIFEX_CACHE");
}

#[test]
fn a_first_run_without_a_network_says_what_to_check() {
    let scratch = with_program();
    let closed = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let mut command = check(&scratch, "ty", None);
    for name in ["PIP_INDEX_URL", "UV_DEFAULT_INDEX"] {
        command.env(name, format!("http://{closed}/simple"));
    }
    for name in [
        "PIP_EXTRA_INDEX_URL",
        "PIP_FIND_LINKS",
        "UV_INDEX",
        "UV_FIND_LINKS",
    ] {
        command.env_remove(name);
    }
    command.envs([("PIP_CONFIG_FILE", "/dev/null"), ("UV_NO_CONFIG", "1")]);
    command.envs([("PIP_RETRIES", "0"), ("UV_HTTP_RETRIES", "0")]);
    Output::of(&mut command)
        .refused("cannot install hypothesis")
        .refused("set PIP_INDEX_URL");
}

#[test]
fn a_workspace_that_cannot_be_written_is_named_before_anything_is_installed() {
    let scratch = with_program();
    // Permissions would not stop root.
    scratch.write("pytifex-out", "a file");
    for arguments in [&["full"][..], &["nightly"], &["reduce", "bad.py"]] {
        let mut command = scratch.command(arguments);
        Output::of(command.arg("--no-github").env("PYTIFEX_CACHE", "cache"))
            .refused("pass --workspace");
        assert!(!scratch.path("cache").exists());
    }
}

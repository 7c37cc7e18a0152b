//! `bench timing`, on a local git repository.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{FAST, Output, Scratch};

fn git(scratch: &Scratch, arguments: &[&str]) -> String {
    let mut command = Command::new("git");
    command.current_dir(scratch.path("demo"));
    command.args([
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
    ]);
    let printed = Output::of(command.args(arguments)).succeeded().stdout;
    printed.trim().to_owned()
}

/// Its first commit has one error under `src`, hidden by its own settings. Its last has two.
fn repository() -> (Scratch, String) {
    let scratch = Scratch::new();
    scratch.write("demo/src/one.py", "import six\ncount: int = ''\n");
    scratch.write("demo/tests/other.py", "count: int = ''\n");
    scratch.write("demo/ty.toml", "[rules]\ninvalid-assignment = 'ignore'\n");
    scratch.write("demo/pyrefly.toml", "[errors]\nbad-assignment = false\n");
    scratch.write(
        "demo/pyproject.toml",
        "[tool.zuban]\nignore_errors = true\n",
    );
    git(&scratch, &["init", "--quiet"]);
    git(&scratch, &["add", "."]);
    git(&scratch, &["commit", "--quiet", "-m", "One"]);
    let first = git(&scratch, &["rev-parse", "HEAD"]);
    scratch.write("demo/src/two.py", "name: str = 1\n");
    git(&scratch, &["add", "."]);
    git(&scratch, &["commit", "--quiet", "-m", "Two"]);
    (scratch, first)
}

fn list(scratch: &Scratch, packages: &Value) {
    scratch.write("list.json", json!({"packages": packages}).to_string());
}

fn timing(line: &str) -> Vec<&str> {
    ["bench", "timing", "list.json"]
        .into_iter()
        .chain(line.split(' '))
        .collect()
}

#[test]
fn checkers_see_the_same_paths_of_a_pinned_revision_under_neutral_settings() {
    let (scratch, first) = repository();
    let deps = ["six==1.16.0", "types-six==1.16.21.20240513"];
    list(
        &scratch,
        &json!([
            {"github_url": "demo", "revision": first, "deps": deps, "check_paths": ["src"]},
            {"name": "idle", "github_url": "demo", "install": false},
            {"name": "hollow", "github_url": "demo", "deps": deps, "check_paths": ["absent"]},
        ]),
    );
    let results = scratch.json(&timing(&format!("--runs 2 --checkers {FAST},ty@0.0.1a32")));
    assert_eq!([&results["package_count"], &results["warmup_runs"]], [2, 1]);
    let (demo, hollow) = (&results["results"][0], &results["results"][1]);
    assert_eq!([&demo["package_name"], &demo["revision"]], ["demo", &first]);
    assert!(
        hollow["error"]
            .as_str()
            .unwrap()
            .contains("holds no Python file")
    );
    for checker in ["pyrefly", "ty@1.5.0", "ty@0.0.1a32", "zuban"] {
        let (metrics, aggregate) = (&demo["metrics"][checker], &results["aggregate"][checker]);
        assert_eq!(
            [&metrics["runs"], &metrics["errors_reported"]],
            [2, 1],
            "{checker}: {metrics}"
        );
        assert!(metrics["peak_memory_mb"].as_f64().unwrap() > 1.0);
        assert_eq!(
            aggregate["p95_execution_time_s"],
            metrics["execution_time_stats"]["mean"]
        );
    }
    let comparison = &results["comparisons"][0];
    assert_eq!(
        [&comparison["checker"], &comparison["baseline"]],
        ["ty@0.0.1a32", "ty@1.5.0"]
    );
    let saved = |name: &str| {
        fs::read_to_string(scratch.path("pytifex-out/bench/timing").join(name)).unwrap()
    };
    let page = saved("timing.html");
    let date = format!("Measured on {}", results["date"].as_str().unwrap());
    for text in [
        &date,
        &format!("demo {first:.10}"),
        "Wall time, P50",
        "Peak memory<",
    ] {
        assert!(page.contains(text), "{text}");
    }
    let script = "return [...document.querySelectorAll('.bars')].map((chart) =>
        [...chart.querySelectorAll('.bar')].map((bar) => parseFloat(bar.style.width)))";
    let page = scratch.path("pytifex-out/bench/timing/timing.html");
    if let Some(charts) = crate::browser::evaluate(&page, 500, script) {
        let charts: Vec<Vec<f64>> = serde_json::from_value(charts).unwrap();
        assert_eq!(charts.len(), 4);
        assert!(
            charts
                .iter()
                .all(|bars| bars.len() == 4 && bars.is_sorted()),
            "{charts:?}"
        );
    }
    assert!(saved("install_envs.pinned.json").contains(&first));
}

/// A stand-in for ty that runs `body` when it is asked to check the package.
fn stand_in(scratch: &Scratch, name: &str, body: &str) {
    let script = format!(
        "case \"$*\" in *--help | --version) exit ;; esac\n{body}\necho 'All checks passed!'"
    );
    scratch.script(name, &script);
}

#[test]
fn hangs_crashes_and_the_memory_of_a_child_are_failures() {
    let (scratch, _) = repository();
    list(&scratch, &json!([{"github_url": "demo"}]));
    stand_in(&scratch, "hangs", "sleep 600");
    stand_in(&scratch, "crashes", "echo 'All checks passed!'; exit 101");
    stand_in(
        &scratch,
        "grows",
        "head -c 300000000 /dev/zero | tail -n 1 | sleep 600",
    );
    let failure = |line: &str| {
        let results = scratch.json(&timing(&format!("--only demo {line}")));
        assert_eq!(
            results["aggregate"]["ty"],
            json!({"packages_tested": 0, "packages_failed": 1})
        );
        let metrics = &results["results"][0]["metrics"]["ty"];
        assert_eq!(metrics["ok"], false);
        metrics["error_message"].as_str().unwrap().to_owned()
    };
    assert_eq!(
        failure("--checkers ty=./hangs --timeout 1"),
        "timeout after 1s"
    );
    assert!(failure("--checkers ty=./crashes").starts_with("crash"));
    assert_eq!(
        failure("--checkers ty=./grows --checker-memory 100"),
        "out of memory: over 100 MB"
    );
}

#[test]
fn an_interrupted_run_resumes() {
    let (scratch, _) = repository();
    list(&scratch, &json!([{"github_url": "demo"}]));
    let log = scratch.path("log").display().to_string();
    // Its parent is the Pytifex that this test starts.
    let body =
        format!("echo >>{log}\nif [ $(wc -l <{log}) = 3 ]; then kill -INT $PPID; sleep 600; fi");
    stand_in(&scratch, "counts", &body);
    let line = "--only demo --checkers ty=./counts --warmups 0 --runs 4";
    assert_eq!(scratch.run(&timing(line)).status, Some(130));
    scratch
        .run(&timing(&format!("{line} --keep-cache")))
        .refused("--fresh");
    let results = scratch.json(&timing(line));
    assert_eq!(results["results"][0]["metrics"]["ty"]["runs"], 4);
    assert_eq!(fs::read_to_string(log).unwrap().len(), 3 + 2);
    assert!(
        !scratch
            .path("pytifex-out/bench/timing/unfinished.json")
            .exists()
    );
}

#[test]
fn a_faulty_list_is_refused_before_anything_is_installed() {
    let scratch = Scratch::new();
    for (packages, cause) in [
        (json!([{"install": true}]), "either `github_url` or `pypi`"),
        (json!([{"pypi": "six"}]), "NAME==VERSION"),
        (
            json!([{"pypi": "a==1"}, {"pypi": "a==2"}]),
            "two packages are named `a`",
        ),
        (
            json!([{"pypi": "a==1", "check_paths": ["../b"]}]),
            "not inside the package",
        ),
        (json!([]), "no package to time"),
    ] {
        list(&scratch, &packages);
        scratch.run(&timing("--runs 1")).refused(cause);
    }
}

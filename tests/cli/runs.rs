//! The main job, and the runs that it stores.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{FAST, Scratch, accusations, items};

fn ids(report: &Value) -> Vec<&str> {
    let programs = items(&report["programs"]).iter();
    let mut ids: Vec<&str> = programs
        .map(|entry| entry["id"].as_str().unwrap())
        .collect();
    ids.sort_unstable();
    ids
}

fn stored(scratch: &Scratch, name: &str) -> Value {
    let mut runs = fs::read_dir(scratch.path("pytifex-out/runs")).unwrap();
    let text = fs::read_to_string(runs.next().unwrap().unwrap().path().join(name)).unwrap();
    serde_json::from_str(&text).unwrap()
}

#[test]
fn the_default_command_proves_a_bug_in_a_current_checker() {
    let scratch = Scratch::new();
    let output = scratch
        .run(&["--no-github", "--seed", "1", "--batch-size", "60"])
        .succeeded();
    assert!(output.stdout.contains("(proved)"), "{}", output.stdout);

    let record = stored(&scratch, "results.json");
    assert_eq!(record["format"], 1);
    assert_eq!(record["seed"], 1);
    assert_eq!(record["settings"]["batch-size"], 60);
    assert_eq!(record["checkers"]["mypy"], "2.5.0");
    let evaluation = stored(&scratch, "evaluation.json");
    let mut programs = items(&evaluation["programs"]).iter();
    assert!(programs.any(|entry| !accusations(entry, 0.85).is_empty()));
}

#[test]
fn a_seed_gives_the_same_run_and_eval_takes_the_latest() {
    let scratch = Scratch::new();
    scratch.write(
        "pytifex.toml",
        "num-examples = 3\nseed = 5\nno-github = true\n",
    );
    let generate = |seed: &[&str]| {
        scratch.json(
            &[
                &["generate", "--checkers", FAST, "--batch-size", "40"],
                seed,
            ]
            .concat(),
        )
    };
    let (first, again, other) = (generate(&[]), generate(&[]), generate(&["--seed", "6"]));
    assert_eq!(ids(&first).len(), 3);
    assert_eq!(ids(&first), ids(&again));
    assert_ne!(ids(&first), ids(&other));

    let evaluation = scratch.json(&["eval"]);
    assert_eq!(ids(&evaluation), ids(&other));
    assert_eq!(evaluation["checkers"], other["checkers"]);
    assert_ne!(evaluation["programs"][0]["provenance"]["generator"], "");
}

#[test]
fn a_result_folder_of_the_original_tool_is_read_and_left_alone() {
    let scratch = Scratch::new();
    let folder = "generated_examples/2026-01-02_03-04-05";
    let results = r#"{"timestamp": "t", "model_used": "gemini-2.5-flash", "checkers_used": ["ty"],
        "results": [{"filename": "a.py", "filepath": "gone/a.py", "seed_issue": "mypy#1", "outputs": {}}]}"#;
    let path = scratch.write(&format!("{folder}/results.json"), results);
    scratch.write(&format!("{folder}/source_files/a.py"), "x: int = 'a'\n");
    for arguments in [&["eval", folder][..], &["check"]] {
        let report = scratch.json(&[arguments, &["--checkers", "ty"]].concat());
        let entry = &report["programs"][0];
        assert_eq!(entry["sites"][0]["answers"]["ty"]["flags"], true);
        assert_eq!(entry["provenance"]["seed_url"], "mypy#1");
    }
    assert_eq!(fs::read_to_string(path).unwrap(), results);
}

#[test]
fn a_mistyped_setting_is_refused() {
    let scratch = Scratch::new();
    scratch.write("pytifex.toml", "num_exampels = 3\n");
    scratch.run(&["doctor"]).refused("num_exampels");
}

#[test]
fn ctrl_c_keeps_the_finished_rounds() {
    let scratch = Scratch::new();
    let endless = [
        "--num-examples",
        "9999",
        "--max-attempts",
        "999",
        "--batch-size",
        "40",
    ];
    let mut command =
        scratch.command(&["generate", "--no-github", "--checkers", FAST, "--seed", "1"]);
    command
        .args(endless)
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap());
    let mut lines = progress.by_ref().lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("Round 2")));
    let signal = Command::new("kill")
        .args(["-INT", &child.id().to_string()])
        .status();
    assert!(signal.unwrap().success());

    assert_eq!(child.wait().unwrap().code(), Some(130));
    let record = stored(&scratch, "results.json");
    assert!(!ids(&record).is_empty());
    for entry in items(&record["programs"]) {
        assert!(scratch.path(entry["path"].as_str().unwrap()).is_file());
    }
}

#[test]
fn doctor_tests_each_part() {
    let scratch = Scratch::new();
    let report = scratch.json(&["doctor", "--checkers", "ty"]);
    let names: Vec<_> = items(&report["checks"])
        .iter()
        .map(|c| c["name"].as_str().unwrap())
        .collect();
    assert_eq!(
        names,
        ["workspace", "rules", "cache", "python", "sandbox", "ty"]
    );

    let output = scratch
        .run(&["doctor", "--checkers", "ty=./absent"])
        .refused("1 check failed");
    assert!(output.stdout.contains("FAILED"), "{}", output.stdout);
}

#[test]
fn keep_all_shows_what_a_pattern_writes_though_nothing_diverges() {
    let scratch = Scratch::new();
    let pattern = "description = 'Plain'\npeps = [526]\nfamily = 'basics'\n\
                   templates = ['value: ${A} = ${A.value}']\n";
    scratch.write("mine/plain.toml", pattern);
    let line = "full --keep-all --num-examples 3 --seed 1 --patterns mine \
                --generators pattern:plain --checkers ty,zuban";
    let record = scratch.json(&line.split(' ').collect::<Vec<_>>());
    assert_eq!(ids(&record).len(), 3);
    for entry in items(&record["programs"]) {
        assert_eq!(entry["divergent"], false);
        let text = fs::read_to_string(scratch.path(entry["path"].as_str().unwrap())).unwrap();
        assert!(text.contains("value: "), "{text}");
    }
    assert_eq!(ids(&scratch.json(&["eval"])), ids(&record));
}

#[test]
fn generators_that_select_nothing_are_refused() {
    Scratch::new()
        .run(&["generate", "--generators", "model", "--checkers", "ty"])
        .refused("selects nothing");
}

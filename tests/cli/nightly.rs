//! `nightly`: news, shards, the clock, and a release beside another build.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{FAST, Output, Scratch, data, items};

/// Bounded by programs and not by time, so that a slow machine does the same work.
const BOUNDED: [&str; 10] = [
    "nightly",
    "--no-github",
    "--time",
    "20m",
    "--seed",
    "7",
    "--generators",
    "narrowing",
    "--max-programs",
    "40",
];

fn ids(findings: &Value) -> BTreeSet<String> {
    let id = |finding: &Value| finding["id"].as_str().unwrap().to_owned();
    items(findings).iter().map(id).collect()
}

#[test]
fn the_same_seed_reports_its_findings_once() {
    let scratch = Scratch::new();
    let night = || {
        scratch.run(
            &[
                &BOUNDED[..],
                &["--checkers", FAST, "--fail-on-new", "--format", "json"],
            ]
            .concat(),
        )
    };
    let first = night();
    assert_eq!(first.status, Some(1), "{}", first.stderr);
    let first: Value = serde_json::from_str(&first.stdout).unwrap();
    let new = ids(&first["new"]);
    assert!(!new.is_empty());
    assert_eq!(first["yields"]["total"]["generated"], 40);
    assert_eq!(first["yields"]["total"]["new"], new.len());
    assert_eq!(first["queued"], 0);
    assert_eq!(ids(&scratch.json(&["corpus", "list"])["findings"]), new);

    let second = night().json();
    assert_eq!(
        second["yields"]["total"]["proved"],
        first["yields"]["total"]["proved"]
    );
    for change in ["new", "fixed", "regressed"] {
        assert_eq!(second[change], Value::Array(Vec::new()));
    }
}

#[test]
fn shards_share_no_program_and_merge_to_each_finding_once() {
    let scratch = Scratch::new();
    let shard = |part: &str, workspace: &str| {
        let options = [
            "--checkers",
            FAST,
            "--shard",
            part,
            "--workspace",
            workspace,
        ];
        scratch.json(&[&BOUNDED[..], &options].concat())
    };
    let (one, two) = (shard("1/2", "one"), shard("2/2", "two"));
    let originals = |night: &Value, workspace: &str| -> BTreeSet<String> {
        let read = |finding: &Value| {
            let reduced = scratch
                .path(workspace)
                .join(finding["path"].as_str().unwrap());
            fs::read_to_string(reduced.with_file_name("original.py")).unwrap()
        };
        items(&night["new"]).iter().map(read).collect()
    };
    let (first, second) = (originals(&one, "one"), originals(&two, "two"));
    assert!(!first.is_empty() && !second.is_empty());
    assert!(first.is_disjoint(&second));

    scratch.run(&["corpus", "merge", "one", "two"]).succeeded();
    let merged = scratch.json(&["corpus", "list"]);
    let both = &ids(&one["new"]) | &ids(&two["new"]);
    assert_eq!(ids(&merged["findings"]), both);
    assert_eq!(items(&merged["findings"]).len(), both.len());
}

#[test]
fn a_night_reports_what_a_release_fixed() {
    let scratch = Scratch::new();
    let case = data("reported/abstract_instantiation.py");
    let old = "pyrefly,ty@0.0.1a32,zuban";
    scratch
        .run(&["reduce", &case, "--checkers", old])
        .succeeded();
    let recheck = |checkers| {
        let only = [
            "nightly",
            "--no-github",
            "--max-programs",
            "0",
            "--fail-on-new",
        ];
        scratch.run(&[&only[..], &["--checkers", checkers]].concat())
    };
    let fixed = recheck(FAST).succeeded();
    assert!(
        fixed.stdout.contains("0 new, 0 regressed, 1 fixed"),
        "{}",
        fixed.stdout
    );
    // The release that had the bug still has it, which is no regression.
    let again = recheck(old).succeeded().stdout;
    assert!(again.contains("0 new, 0 regressed, 0 fixed"), "{again}");
}

/// zuban holds a display to the TypedDict in a union that takes anything, and has two messages for it.
const TWO_WORDINGS: &str = r#"
description = "A display for a union with object"
peps = [589]
family = "typeddict"
templates = ['''
class Film(TypedDict):
    <<title: str ;; pass>>

def show(film: object | Film) -> None: ...

show({<<"year": 1 ;; >>})
''']
"#;

#[test]
fn a_second_wording_of_a_bug_is_its_repeat_until_the_first_is_fixed() {
    let scratch = Scratch::new();
    scratch.write("mine/film.toml", TWO_WORDINGS);
    let night = |programs| {
        let own = ["--patterns", "mine", "--generators", "pattern:film"];
        let bounds = ["--checkers", FAST, "--max-programs", programs];
        scratch.json(&[&BOUNDED[..6], &own, &bounds].concat())
    };
    let first = night("20");
    let [found] = items(&first["new"]) else {
        panic!("{first:#}");
    };
    let id = found["id"].as_str().unwrap();
    let shown = scratch.json(&["corpus", "show", id]);
    let [repeat] = items(&shown["same_cause"]) else {
        panic!("{shown:#}");
    };

    scratch.json(&["corpus", "mark", id, "fixed"]);
    let listed = scratch.json(&["corpus", "list", "--status", "new"]);
    assert_eq!(
        ids(&listed["findings"]),
        [repeat.as_str().unwrap().to_owned()].into()
    );
}

/// Old ty lets an abstract class be instantiated.
fn with_a_seed_against_old_ty() -> Scratch {
    let scratch = Scratch::new();
    let seed = fs::read(data("reported/abstract_instantiation.py")).unwrap();
    scratch.write("seeds/abstract.py", seed);
    scratch
}

fn on_the_seeds(scratch: &Scratch, command: &str, checkers: &str) -> Command {
    let line =
        format!("{command} --no-github --seeds seeds --generators seed:user --checkers {checkers}");
    scratch.command(&line.split(' ').collect::<Vec<_>>())
}

#[test]
fn one_selected_checker_is_the_only_one_accused() {
    let scratch = with_a_seed_against_old_ty();
    // It crashes mypy and zuban, and not ty.
    let crash = fs::read(data("reported/crash_decorated_get_returns_owner.py")).unwrap();
    scratch.write("seeds/crash.py", crash);
    let run = |command, checkers| {
        Output::of(on_the_seeds(&scratch, command, checkers).args(["--format", "json"])).json()
    };
    let night = run("nightly", "ty@0.0.1a32");
    assert_eq!(night["references"], json!(["mypy", "pyrefly", "zuban"]));
    let [found] = items(&night["new"]) else {
        panic!("{night:#}");
    };
    assert_eq!(
        (&found["checker"], &night["queued"]),
        (&json!("ty"), &json!(0))
    );

    let full = run("full", "ty@0.0.1a32");
    let programs = items(&full["programs"]);
    assert!(programs.iter().all(|it| items(&it["failures"]).is_empty()));
    let verdicts = &programs[0]["sites"][0]["verdicts"];
    assert_eq!(verdicts["ty"]["verdict"], "false-negative");
}

#[test]
fn a_wrong_reference_is_not_accused() {
    let scratch = Scratch::new();
    let seed = "from typing import TypedDict\nclass Film(TypedDict):\n    title: str\n\
                def show(film: object | Film) -> None: ...\nshow({'year': 1})\n";
    scratch.write("seeds/film.py", seed);
    let accused = |checkers| {
        let mut command = on_the_seeds(&scratch, "nightly --format json", checkers);
        let night = Output::of(command.args(["--workspace", checkers])).json();
        items(&night["new"])
            .iter()
            .map(|it| it["checker"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(accused("zuban"), ["zuban"]);
    assert!(accused("ty").is_empty());
}

#[test]
fn a_tie_among_the_references_proves_nothing() {
    let scratch = Scratch::new();
    // mypy and pyrefly accept it. pyright, which is no reference, would side with ty and zuban.
    let seed = "class A:\n    kind: int\nclass B:\n    kind: object\n\
                def f(x: A | B) -> None:\n    if x.kind in ('halt',):\n        y: B = x\n";
    scratch.write("seeds/tie.py", seed);
    let full = Output::of(&mut on_the_seeds(&scratch, "full --format json", "ty")).json();
    let verdicts = &full["programs"][0]["sites"][0]["verdicts"];
    assert_eq!(verdicts["ty"]["verdict"], "uncertain");
}

#[test]
fn a_night_prints_what_is_new_and_its_tables_only_on_request() {
    let printed = |options: &[&str]| {
        let scratch = with_a_seed_against_old_ty();
        let mut command = on_the_seeds(&scratch, "nightly", "pyrefly,ty@0.0.1a32,zuban");
        Output::of(command.args(options)).succeeded()
    };
    let (quiet, verbose) = (printed(&[]), printed(&["--verbose"]));
    assert!(quiet.stdout.starts_with("New "), "{}", quiet.stdout);
    assert!(
        quiet
            .stdout
            .ends_with("1 new (1 in ty), 0 regressed, 0 fixed\n")
    );
    assert!(
        verbose.stdout.starts_with("generator "),
        "{}",
        verbose.stdout
    );
    assert!(verbose.stderr.contains("\nNew ") && !quiet.stderr.contains("\nNew "));
}

#[test]
fn running_out_of_time_is_a_normal_end() {
    let scratch = Scratch::new();
    let night = scratch.json(&["nightly", "--no-github", "--time", "3s", "--checkers", FAST]);
    assert_eq!(night["format"], 1);
    assert!(night["cpu_seconds"]["set-up"].is_number());
}

#[test]
fn a_bad_time_or_shard_is_refused() {
    let scratch = Scratch::new();
    for time in ["30", "0s", "soon", "1 month"] {
        scratch
            .run(&["nightly", "--no-github", "--time", time])
            .refused("such as 90s");
    }
    for shard in ["0/2", "3/2", "1/0", "2"] {
        scratch
            .run(&["nightly", "--no-github", "--shard", shard])
            .refused("I/N");
    }
}

#[test]
fn two_builds_of_one_checker_show_only_what_changed() {
    let scratch = Scratch::new();
    let files = [
        data("reported/abstract_instantiation.py"),
        data("innocent/bad_assign.py"),
    ];
    let mut command = scratch.command(&["check", "--checkers", "ty@0.0.1a32,ty"]);
    let shown = Output::of(command.args(files)).succeeded().stdout;
    assert!(shown.contains("numbers = Evens()"), "{shown}");
    assert!(!shown.contains("bad_assign"), "{shown}");
}

//! What `mine` takes from issues, and what a run does with seeds.

use std::fs;

use serde_json::{Value, json};

use crate::checkers::ty_that;
use crate::support::{FAST, Scratch, items};

/// A program that no other `number` gives.
pub fn code(number: u64) -> String {
    format!("def convert_{number}(value: int) -> str:\n    return value + {number}\n")
}

/// A closed issue as the REST API lists it. A higher number changed later.
pub fn issue(repo: &str, number: u64, labels: &[&str]) -> Value {
    let changed = jiff::Timestamp::from_second(1_780_000_000 + number.cast_signed()).unwrap();
    json!({
        "number": number,
        "html_url": format!("https://github.com/{repo}/issues/{number}"),
        "title": format!("Wrong result {number}"),
        "state": "closed",
        "state_reason": "completed",
        "labels": labels.iter().map(|name| json!({"name": name})).collect::<Vec<_>>(),
        "updated_at": changed.to_string(),
        "comments": 0,
        "body": format!("This is checked wrongly:\n\n```python\n{}```", code(number)),
    })
}

pub fn with(mut issue: Value, key: &str, value: impl Into<Value>) -> Value {
    issue[key] = value.into();
    issue
}

/// The numbers of the issues that the seed files came from.
pub fn mined(scratch: &Scratch) -> Vec<u64> {
    let files = fs::read_dir(scratch.path("pytifex-out/seeds"))
        .into_iter()
        .flatten();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut numbers: Vec<u64> = names
        .filter_map(|name| name.strip_suffix(".py")?.split('-').nth(1)?.parse().ok())
        .collect();
    numbers.sort_unstable();
    numbers
}

pub fn index(scratch: &Scratch, name: &str) -> Value {
    let path = scratch.path(&format!("pytifex-out/seeds/{name}.json"));
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn each_tracker_is_read_by_its_own_signals() {
    let (mypy, pyright) = ("python/mypy", "microsoft/pyright");
    let comment = |role, body| json!([{"authorAssociation": role, "body": body}]);
    let issues = json!([
        issue(mypy, 1, &["bug", "false-positive"]),
        with(
            issue(mypy, 2, &["bug"]),
            "comments",
            comment("NONE", "Is it not a bug?")
        ),
        issue(pyright, 3, &["bug", "addressed in next version"]),
        issue("facebook/pyrefly", 4, &["typechecking"]),
        issue("astral-sh/ty", 5, &["fatal"]),
        with(
            issue("zubanls/zuban", 6, &[]),
            "comments",
            comment("OWNER", "Fixed, thanks.")
        ),
        with(
            issue(mypy, 11, &["bug"]),
            "comments",
            comment("MEMBER", "That is by design.")
        ),
        with(
            issue(mypy, 12, &["topic-enum"]),
            "state_reason",
            "not_planned"
        ),
        with(issue(mypy, 13, &["topic-enum"]), "pull_request", json!({})),
        issue(mypy, 14, &["topic-enum", "wontfix"]),
        issue(pyright, 15, &["bug", "as designed"]),
        issue("facebook/pyrefly", 16, &["typechecking", "duplicate"]),
        issue("astral-sh/ty", 17, &[]),
        with(issue("astral-sh/ty", 18, &["bug"]), "state", "open"),
        with(issue("astral-sh/ty", 19, &["bug"]), "body", Value::Null),
        with(
            issue("zubanls/zuban", 20, &["bug"]),
            "body",
            format!("```\n# Again.\n{}```", code(1))
        ),
    ]);
    let scratch = Scratch::new();
    scratch.write("issues.json", issues.to_string());
    let output = scratch.run(&["mine", "--from", "issues.json"]).succeeded();
    assert_eq!(mined(&scratch), [1, 2, 3, 4, 5, 6]);
    for line in [
        "Skipped 9 issues",
        "1  as designed",
        "Skipped 1 snippet:\n     1  a duplicate",
    ] {
        assert!(output.stdout.contains(line), "{}", output.stdout);
    }
    let first = &index(&scratch, "python+mypy")["issues"]["1"];
    assert_eq!(first["url"], "https://github.com/python/mypy/issues/1");
    assert_eq!(first["title"], "Wrong result 1");
    assert_eq!(first["labels"], json!(["bug", "false-positive"]));
    assert_eq!(first["state"], "closed");
    assert_eq!(first["kind"], "false-positive");

    scratch
        .run(&["mine", "--from", "issues.json", "--open"])
        .succeeded();
    assert_eq!(mined(&scratch), [1, 2, 3, 4, 5, 6]);
    let ty = &index(&scratch, "astral-sh+ty")["issues"];
    assert_eq!(ty["5"]["kind"], "crash");
    assert_eq!(ty["18"]["state"], "open");
    assert_eq!(ty["18"]["code"], json!([code(18)]));
}

#[test]
fn pyrefly_is_read_by_its_issue_types_and_not_by_its_bots() {
    let typed = |number, labels: &[&str], name| {
        let issue = issue("facebook/pyrefly", number, labels);
        with(issue, "type", json!({"name": name}))
    };
    let scratch = Scratch::new();
    let issues = json!([
        issue("facebook/pyrefly", 1, &["typechecking", "narrowing"]),
        typed(2, &[], "Bug"),
        typed(3, &["Stale"], "Bug"),
        typed(4, &["typechecking"], "Feature"),
        typed(5, &["crash"], "Task"),
        issue("astral-sh/ty", 6, &["bug", "stale"]),
    ]);
    scratch.write("issues.json", issues.to_string());
    let from = ["mine", "--from", "issues.json"];
    scratch.json(&[&from[..], &["--per-repo", "2"]].concat());
    assert_eq!(mined(&scratch), [2, 3]);
    let report = scratch.json(&from);
    assert_eq!(mined(&scratch), [1, 2, 3]);
    assert_eq!(report["repos"][1]["skipped_issues"]["not a bug report"], 2);
    let issues = &index(&scratch, "facebook+pyrefly")["issues"];
    assert_eq!(issues["2"]["signal"], "type Bug");
    let claimed = issues["1"]["signal"].as_str().unwrap();
    assert!(claimed.contains("not turned down"), "{claimed}");
}

#[test]
fn both_names_of_pyreflys_repository_share_one_index() {
    let names = ["facebook/pyrefly", "pyrefly-org/pyrefly"];
    for [first, second] in [names, [names[1], names[0]]] {
        let scratch = Scratch::new();
        for (number, name, wanted) in [(1, first, "pyrefly"), (2, second, first)] {
            let export = issue(name, number, &["conformance"]).to_string();
            scratch.write("issues.json", export);
            let report = scratch.json(&["mine", "--from", "issues.json", "--repo", wanted]);
            assert_eq!(report["repos"][0]["seeds"], number);
        }
        let issues = &index(&scratch, &first.replace('/', "+"))["issues"];
        for number in ["1", "2"] {
            assert_eq!(issues[number]["checker"], "pyrefly");
        }
    }
}

#[test]
fn a_reporter_with_a_merged_commit_is_no_maintainer() {
    let discussed = |number, reporter, role| {
        let comment = json!({
            "user": {"login": "one"}, "author_association": role, "body": "Or is it by design?",
        });
        let reported = with(
            issue("astral-sh/ty", number, &["bug"]),
            "user",
            json!({"login": reporter}),
        );
        with(reported, "comments", json!([comment]))
    };
    let issues = json!([
        discussed(1, "one", "CONTRIBUTOR"),
        discussed(2, "another", "CONTRIBUTOR"),
        discussed(3, "one", "MEMBER"),
    ]);
    let scratch = Scratch::new();
    scratch.write("issues.json", issues.to_string());
    scratch.run(&["mine", "--from", "issues.json"]).succeeded();
    assert_eq!(mined(&scratch), [1]);
}

#[test]
fn a_damaged_index_is_named_and_kept_and_the_other_trackers_are_mined() {
    let scratch = Scratch::new();
    let damaged = scratch.write("pytifex-out/seeds/astral-sh+ty.json", "{\"format\": 1, ");
    let issues = json!([
        issue("astral-sh/ty", 1, &["bug"]),
        issue("zubanls/zuban", 2, &["bug"])
    ]);
    scratch.write("issues.json", issues.to_string());
    let output = scratch.run(&["mine", "--from", "issues.json"]);
    output.refused("astral-sh+ty.json is damaged");
    assert_eq!(mined(&scratch), [2]);
    assert_eq!(fs::read_to_string(damaged).unwrap(), "{\"format\": 1, ");
}

#[test]
fn exports_come_in_several_shapes_and_the_quota_can_be_raised() {
    let bug = |number| issue("astral-sh/ty", number, &["bug"]);
    let from_gh = json!([{
        "url": "https://github.com/astral-sh/ty/issues/7", "state": "CLOSED", "labels": [{"name": "bug"}],
        "comments": [{"body": format!("Shorter:\n```py\n{}```", code(7))}],
    }, {"url": "https://github.com/astral-sh/ty/issues/8", "stateReason": "NOT_PLANNED", "body": bug(8)["body"]}]);
    let (pages, search) = (
        json!([[bug(1)], [bug(2)]]),
        json!({"items": [bug(5), bug(6)]}),
    );
    let scratch = Scratch::new();
    scratch.write(
        "all.json",
        format!("{pages}[{}]\n{}\n{search}{from_gh}", bug(3), bug(4)),
    );
    for (quota, expected) in [
        (&[][..], 5),
        (&[], 5),
        (&["--per-repo", "6"], 6),
        (&["--all"], 7),
    ] {
        let report = scratch.json(&[&["mine", "--from", "all.json"], quota].concat());
        assert_eq!(report["repos"][0]["seeds"], expected);
    }
    assert_eq!(mined(&scratch), [1, 2, 3, 4, 5, 6, 7]);

    scratch.write(
        "later.json",
        with(bug(2), "state_reason", "duplicate").to_string(),
    );
    scratch.run(&["mine", "--from", "later.json"]).succeeded();
    assert_eq!(mined(&scratch), [1, 3, 4, 5, 6, 7]);
}

#[test]
fn bad_input_is_refused() {
    let scratch = Scratch::new();
    scratch.write("table.txt", "12\tOPEN\tA title");
    scratch.write("bare.json", r#"[{"number": 1}]"#);
    scratch
        .run(&["mine", "--from", "table.txt"])
        .refused("gh issue list");
    scratch
        .run(&["mine", "--from", "bare.json"])
        .refused("--repo");
    scratch
        .run(&["mine", "--from", "bare.json", "--repo", "../.."])
        .refused("not a repository");
    scratch.run(&["mine", "--no-github"]).refused("--from");
}

#[test]
fn mined_seeds_and_a_users_own_run_as_they_are() {
    let scratch = Scratch::new();
    let program =
        fs::read_to_string(crate::support::data("reported/abstract_instantiation.py")).unwrap();
    let report = with(
        issue("astral-sh/ty", 1, &["bug"]),
        "body",
        format!("```py\n{program}```"),
    );
    scratch.write("issues.json", report.to_string());
    scratch.run(&["mine", "--from", "issues.json"]).succeeded();
    scratch.write("own/fine.py", "count: int = 1\n");
    let record = scratch.json(&[
        "generate",
        "--no-github",
        "--seeds",
        "own",
        "--generators",
        "seed:mined,seed:user",
        "--checkers",
        "ty@0.0.1a32,zuban",
    ]);
    assert_eq!(record["generated"], 2);
    let [kept] = items(&record["programs"]) else {
        panic!("{record:#}")
    };
    assert_eq!(kept["provenance"]["generator"], "seed:mined");
    assert_eq!(kept["provenance"]["seed_url"], report["html_url"]);
    assert_eq!(
        fs::read_to_string(scratch.path(kept["path"].as_str().unwrap())).unwrap(),
        program
    );
}

#[test]
fn a_seed_that_does_not_parse_can_still_crash_a_checker() {
    let scratch = Scratch::new();
    scratch.write("own/broken.py", "class trigger(:\n");
    let build = ty_that(
        &scratch,
        "echo \"thread 'main' panicked at a.rs:1:1:\" >&2; exit 101",
    );
    let arguments = [
        "--no-github",
        "--seeds",
        "own",
        "--generators",
        "seed:user",
        "--checkers",
        &build,
    ];
    let record = scratch.json(&arguments);
    assert_eq!(record["programs"][0]["failures"][0]["kind"], "crash");
}

#[test]
fn there_are_sixty_starters_and_all_compile() {
    let scratch = Scratch::new();
    let arguments = [
        "generate",
        "--no-github",
        "--generators",
        "seed:starter",
        "--checkers",
        FAST,
    ];
    let output = scratch.run(&[&arguments[..], &["--format", "json"]].concat());
    assert!(
        !output.stderr.contains("--max-attempts"),
        "{}",
        output.stderr
    );
    let record = output.json();
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/seeds")).min_depth(2);
    assert_eq!(record["generated"], files.into_iter().count());
    assert!(record["generated"].as_u64().unwrap() >= 60);
}

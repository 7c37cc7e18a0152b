//! Telling which findings the maintainers already know. The issues, tests and conformance results
//! here are stand-ins in their formats.

use serde_json::{Value, json};

use crate::support::{FAST, Scratch, items};

/// zuban 0.11.1 alone misses that `x` is passed twice.
const FOUND: &str = "def f(x: object, **y: object) -> None: ...\nf(1, x='a')\n";
/// The same bug in other words, on line 7.
const SAME_BUG: &str = "\
def connect(host: str, port: int = 80, **options: str) -> str:
    return f'{host}:{port} {options}'


print(connect('a'))

connect('a', host='b')
";
/// It has all the features of `FOUND`, and zuban reports its error.
const LOOKALIKE: &str =
    "def send(text: str, **options: str) -> None: ...\nsend('a', 'b', to='c')\n";

fn issue(repo: &str, number: u32, state: &str, title: &str, code: &str) -> Value {
    json!({
        "number": number, "url": url(repo, number), "state": state, "title": title,
        "body": format!("```python\n{code}```\n"), "labels": [{"name": "bug"}],
    })
}

fn url(repo: &str, number: u32) -> String {
    format!("https://github.com/{repo}/issues/{number}")
}

fn mine(scratch: &Scratch, issues: &[Value]) {
    scratch.write("issues.json", json!(issues).to_string());
    scratch.json(&["mine", "--from", "issues.json", "--all", "--open"]);
}

fn reduce(scratch: &Scratch) -> Value {
    scratch.write("found.py", FOUND);
    scratch.json(&["reduce", "found.py", "--checkers", FAST])["findings"][0].take()
}

#[test]
fn an_open_issue_matches_only_if_its_code_shows_the_bug_in_that_checker() {
    let (scratch, zuban) = (Scratch::new(), "zubanls/zuban");
    mine(
        &scratch,
        &[
            issue(zuban, 1, "OPEN", "Only looks alike", LOOKALIKE),
            issue(zuban, 2, "OPEN", "False positive elsewhere", SAME_BUG),
            issue("astral-sh/ty", 3, "OPEN", "In another tracker", SAME_BUG),
        ],
    );
    let finding = reduce(&scratch);
    assert_eq!(
        (&finding["status"], &finding["upstream"]),
        (&json!("new"), &json!([]))
    );

    let same = SAME_BUG.replace("connect", "dial");
    mine(&scratch, &[issue(zuban, 4, "OPEN", "Passed twice", &same)]);
    let recheck =
        || scratch.json(&["corpus", "recheck", "--checkers", FAST])["known_upstream"].take();
    let known = recheck()[0].take();
    assert_eq!(
        (&known["status"], &known["url"]),
        (&json!("reported"), &json!(url(zuban, 4)))
    );
    assert_eq!(
        known["upstream"],
        json!([{"source": "open-issue", "title": "Passed twice", "url": url(zuban, 4)}])
    );
    assert_eq!(known["unread"], true);
    // Nothing that was reduced from the issues has become a finding.
    assert_eq!(
        items(&scratch.json(&["corpus", "list", "--all"])["findings"]).len(),
        1
    );

    let id = finding["id"].as_str().unwrap();
    scratch.json(&["corpus", "mark", id, "new"]);
    assert_eq!(recheck(), json!([]));
    assert_eq!(scratch.json(&["corpus", "show", id])["url"], Value::Null);
}

#[test]
fn a_seed_reports_its_bug_only_to_the_checker_in_whose_tracker_it_is() {
    for (repo, status) in [("zubanls/zuban", "reported"), ("astral-sh/ty", "new")] {
        let scratch = Scratch::new();
        mine(
            &scratch,
            &[issue(repo, 7, "CLOSED", "Passed twice", SAME_BUG)],
        );
        let night = [
            "nightly",
            "--no-github",
            "--generators",
            "seed:mined",
            "--checkers",
            FAST,
        ];
        let finding = scratch.json(&night)["new"][0].take();
        assert_eq!(
            (&finding["checker"], &finding["status"]),
            (&json!("zuban"), &json!(status))
        );
        assert_eq!(finding["url"] == url(repo, 7), status == "reported");
    }
}

#[test]
fn a_marker_in_a_test_or_a_conformance_result_counts_only_on_the_faulty_line() {
    let scratch = Scratch::new();
    let with_todo = |call: &str| SAME_BUG.replace(call, &format!("# TODO: report this\n{call}"));
    scratch.write(
        "zuban/crates/zuban_python/tests/mypylike/tests/call.test",
        format!(
            "[case elsewhere]\n{}[case here]\n{}[case unmarked]\n{SAME_BUG}",
            with_todo("print("),
            with_todo("connect('a', host")
        ),
    );
    assert_eq!(
        scratch.json(&["mine", "--tests", "zuban"])["suites"][0]["known_bugs"],
        2
    );
    for (checker, test, line) in [
        ("zuban", "here", 7),
        ("zuban", "elsewhere", 5),
        ("ty", "other", 7),
    ] {
        scratch.write(&format!("typing/conformance/tests/{test}.py"), SAME_BUG);
        scratch.write(
            &format!("typing/conformance/results/{checker}/{test}.toml"),
            format!("conformant = 'Partial'\nerrors_diff = 'Line {line}: Expected 1 errors'\n"),
        );
    }
    scratch.write(
        "typing/conformance/results/zuban/damaged.toml",
        "errors_diff = [",
    );
    let mined = scratch
        .run(&["mine", "--conformance", "typing"])
        .succeeded();
    assert!(mined.stderr.contains("damaged.toml"), "{}", mined.stderr);
    scratch
        .run(&["mine", "--conformance", "zuban"])
        .refused("python/typing");

    let finding = reduce(&scratch);
    assert_eq!(finding["status"], "new");
    assert_eq!(
        finding["upstream"],
        json!([
            {
                "source": "test", "title": "call.test::here: TODO: report this",
                "url": "https://github.com/zubanls/zuban/blob/HEAD/crates/zuban_python/tests/mypylike/tests/call.test",
            },
            {
                "source": "conformance", "title": "here: no error on line 7",
                "url": "https://github.com/python/typing/blob/HEAD/conformance/results/zuban/here.toml",
            },
        ])
    );
    let shown = scratch.run(&["corpus", "show", finding["id"].as_str().unwrap()]);
    assert!(shown.succeeded().stdout.contains("results/zuban/here.toml"));
}

#[test]
fn a_known_bug_with_another_symptom_is_a_likely_duplicate_and_no_match() {
    let (scratch, checkers) = (Scratch::new(), "mypy,pyright,pyrefly");
    // mypy 2.5.0 ignores a metaclass's `__call__`, and counts the arguments for `__init__`.
    let too_many = "\
class Factory(type):
    def __call__(cls, size: object) -> None: ...
class Box(metaclass=Factory): ...
Box(0)
";
    let too_few = "\
class Factory(type):
    def __call__(cls) -> None: ...
class Box(metaclass=Factory):
    def __init__(self, size: object) -> None: ...
Box()
";
    for (test, line) in [("marked", 5), ("marked_elsewhere", 2)] {
        scratch.write(&format!("typing/conformance/tests/{test}.py"), too_few);
        scratch.write(
            &format!("typing/conformance/results/mypy/{test}.toml"),
            format!("conformant = 'Partial'\nerrors_diff = 'Line {line}: Unexpected errors'\n"),
        );
    }
    scratch.json(&["mine", "--conformance", "typing"]);
    scratch.write("found.py", too_many);
    let finding =
        scratch.json(&["reduce", "found.py", "--checkers", checkers])["findings"][0].take();
    let recheck = scratch.json(&["corpus", "recheck", "--checkers", checkers]);
    assert_eq!(recheck["known_upstream"], json!([]));

    let shown = scratch.json(&["corpus", "show", finding["id"].as_str().unwrap()]);
    assert_eq!(shown["checker"], "mypy");
    assert_eq!(finding["upstream"], json!([]));
    assert_eq!(
        shown["likely_duplicates"],
        json!([{
            "title": "Conformance results: marked: a false error on line 5",
            "url": "https://github.com/python/typing/blob/HEAD/conformance/results/mypy/marked.toml",
        }])
    );
}

#[test]
fn a_starter_stands_for_the_issue_that_it_is_modelled_on() {
    let scratch = crate::triage::unread_findings();
    scratch.json(&["corpus", "recheck", "--checkers", "mypy,ty,zuban"]);
    // The first was reduced from its starter, and the second from a rewrite of one.
    for (id, number) in [("c832804aaba9", 19242), ("f557f3ae9c54", 19430)] {
        let finding = scratch.json(&["corpus", "show", id]);
        assert_eq!(finding["status"], "reported");
        assert_eq!(finding["url"], url("python/mypy", number));
    }
}

//! `bench inference`: the analyzer, the built-in tools and the three kinds of plug-in.

use std::fs;

use serde_json::{Value, json};

use crate::browser;
use crate::support::{FAST, Output, Scratch};

const TEMPLATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benchmark/plugin.py");

fn variable(line: u32, name: &str, types: &[&str]) -> Value {
    json!({"file": "main.py", "line_number": line, "col_offset": 1, "variable": name, "type": types})
}

/// Snippets under `suite/lists`, each of which assigns 1 to `x`.
fn suite(names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for name in names {
        scratch.write(&format!("suite/lists/{name}/main.py"), "x = 1\n");
        let truth = json!([variable(1, "x", &["int"])]).to_string();
        scratch.write(&format!("suite/lists/{name}/main_gt.json"), truth);
    }
    scratch
}

fn bench(scratch: &Scratch, arguments: &[&str]) -> Value {
    scratch.json(&[&["bench", "inference"], arguments].concat())
}

fn totals(score: &Value) -> [u64; 4] {
    ["exact", "total", "sound", "complete"].map(|key| score[key].as_u64().unwrap())
}

fn report(scratch: &Scratch, name: &str) -> String {
    fs::read_to_string(scratch.path("pytifex-out/bench/inference").join(name)).unwrap()
}

#[test]
fn our_snippets_cover_every_category_and_hold_at_runtime() {
    let board = bench(&Scratch::new(), &["--tools", "tracer"]);
    let score = &board["tools"]["tracer"];
    let categories = score["categories"].as_object().unwrap();
    assert_eq!(categories.len(), 18);
    for (name, tally) in categories {
        let [exact, total, sound, complete] = totals(tally);
        let snippets = tally["snippets"].as_u64().unwrap();
        assert!(snippets >= 5 && total >= snippets, "{name}");
        assert_eq!(
            [exact, sound, complete],
            [total, snippets, snippets],
            "{name}"
        );
    }
}

#[test]
fn results_are_scored_and_what_they_miss_is_reported() {
    let scratch = suite(&[
        "absent",
        "broken",
        "columnless",
        "empty",
        "extra",
        "guess",
        "right",
        "wrong",
    ]);
    let right = variable(1, "x", &["INT"]);
    let (mut columnless, mut guess) = (right.clone(), variable(1, "x", &["str"]));
    columnless["col_offset"] = Value::Null;
    guess["all_type_preds"] = json!([["str", 0.6], ["bytes", 0.3], ["int", 0.1]]);
    for (name, facts) in [
        ("broken", json!({"type": "int"})),
        ("columnless", json!([columnless])),
        ("empty", json!([])),
        ("extra", json!([right, variable(2, "y", &["int"])])),
        ("guess", json!([guess])),
        ("right", json!([right, right])),
        ("wrong", json!([variable(1, "x", &["=1+1"])])),
    ] {
        scratch.write(
            &format!("given/lists/{name}/main_result.json"),
            facts.to_string(),
        );
    }
    let arguments = ["suite", "--results", "given=given"];
    let score = &bench(&scratch, &arguments)["tools"]["given"];
    assert_eq!(totals(score), [2, 8, 2, 2]);
    assert_eq!([&score["precision"], &score["recall"]], [2.0 / 6.0, 0.25]);
    assert_eq!(score["top_n"], json!({"1": 2, "3": 3, "5": 3}));
    assert_eq!(score["variables"], json!({"exact": 2, "total": 8}));
    assert_eq!(score["failures"].as_object().unwrap().len(), 2);
    assert_eq!(report(&scratch, "given_missing.csv").lines().count(), 1 + 4);
    assert!(
        report(&scratch, "given_mismatched.csv").ends_with("wrong/main.py,1,1,,,x,int,'=1+1\n")
    );
    assert!(
        report(&scratch, "leaderboard.csv")
            .contains("\ngiven,total,2,0,0,2,0.3333,0.2500,2,2,8,8,2,3,3\n")
    );

    let page = scratch.path("pytifex-out/bench/inference/leaderboard.html");
    let script = "return document.querySelector('.bars').innerText.includes('2 of 8')";
    assert_ne!(browser::evaluate(&page, 800, script), Some(json!(false)));
    assert!(report(&scratch, "leaderboard.html").contains("2 of 8"));

    let loose = bench(&scratch, &[&arguments[..], &["--ignore-columns"]].concat());
    assert_eq!(totals(&loose["tools"]["given"]), [3, 8, 3, 3]);
}

#[test]
fn promoted_cases_are_scored_apart_and_show_how_the_accused_checker_does() {
    let scratch = suite(&["shipped", "right", "wrong", "unscored"]);
    let truth = json!([variable(1, "x", &["str"])]).to_string();
    scratch.write("suite/lists/wrong/main_gt.json", truth);
    for (name, checker) in [("right", "ty"), ("wrong", "ty"), ("unscored", "mypy")] {
        let finding = json!({"finding": {"id": name, "checker": checker, "version": "1"}});
        scratch.write(
            &format!("suite/lists/{name}/provenance.json"),
            finding.to_string(),
        );
    }
    let board = bench(&scratch, &["suite", "--tools", "ty"]);
    assert_eq!(totals(&board["tools"]["ty"])[..2], [3, 4]);
    assert_eq!(totals(&board["sets"]["shipped"]["ty"])[..2], [1, 1]);
    assert_eq!(totals(&board["sets"]["promoted"]["ty"])[..2], [2, 3]);
    let result = &board["promoted"][2]["accused"][0]["results"]["ty"];
    assert_eq!(
        *result,
        json!({"exact": 0, "wrong": 1, "missing": 0, "wrong_lines": [1]})
    );
    let page = report(&scratch, "leaderboard.html");
    for text in [
        "Promoted cases: 3 snippets",
        "<td>no<",
        "yes, on line 1",
        "it was not scored",
    ] {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn the_page_says_whose_tool_infer_is_names_no_folder_and_keeps_row_names_in_view() {
    let scratch = suite(&["a"]);
    let folder = scratch.path("suite");
    let (folder, absent) = (
        folder.to_str().unwrap(),
        format!("gone={}/gone", folder.display()),
    );
    bench(
        &scratch,
        &[folder, "--tools", "infer", "--results", &absent],
    );
    let script = "const table = document.querySelector('.scroll');
        table.scrollLeft = 9000;
        const left = (element) => element.getBoundingClientRect().left;
        const slip = left(table) - left(table.querySelector('tbody th'));
        return [table.scrollLeft > 0 && Math.abs(slip) < 1, document.body.innerText];";
    let page = scratch.path("pytifex-out/bench/inference/leaderboard.html");
    let Some(seen) = browser::evaluate(&page, 500, script) else {
        return;
    };
    assert_eq!(seen[0], true);
    let text = seen[1].as_str().unwrap();
    for expected in [
        "own inferencer",
        "Sound counts",
        "suite: 1 snippet",
        "gone could not run",
    ] {
        assert!(text.contains(expected), "{text}");
    }
    assert!(!text.contains(folder), "{text}");
}

#[test]
fn checkers_and_jedi_answer_and_modules_of_one_name_stay_apart() {
    let scratch = Scratch::new();
    for (name, value, kind) in [("one", "1", "int"), ("two", "Box()", "lib.Box")] {
        let write =
            |file: &str, text: &str| scratch.write(&format!("suite/imports/{name}/{file}"), text);
        write(
            "lib.py",
            &format!(
                "class Box: ...\nvalue: {} = {value}\n",
                kind.replace("lib.", "")
            ),
        );
        write(
            "main.py",
            "import lib\nx = lib.value\ndef f() -> str: return ''\n",
        );
        let result = json!({"file": "main.py", "line_number": 3, "col_offset": 5, "function": "f", "type": ["str"]});
        write(
            "main_gt.json",
            &json!([variable(2, "x", &[kind]), result]).to_string(),
        );
    }
    let tools = format!("{FAST},mypy,jedi,jedi-direct");
    let board = bench(&scratch, &["suite", "--tools", &tools]);
    for name in tools.split(',') {
        assert_eq!(totals(&board["tools"][name])[..3], [4, 4, 2], "{name}");
    }
}

#[test]
fn a_command_that_hangs_or_fails_on_a_snippet_loses_only_that_one() {
    let scratch = suite(&["a", "b_hangs", "c", "d_fails", "e"]);
    let body = format!(
        r#"[ -z "$GITHUB_TOKEN$(find "$1" -name '*_gt.json')$(grep -r '"type"' "$1")" ] || exit 9
for folder in "$1"/*/*; do
    case $folder in *_hangs) sleep 600 ;; *_fails) echo 'no such luck' >&2; exit 3 ;; esac
    python3 {TEMPLATE} "$folder"
done"#
    );
    scratch.script("tool", &body);
    let mut command = scratch.command(&["bench", "inference", "suite", "--format", "json"]);
    command.args([
        "--command",
        "mine=./tool",
        "--command",
        "broken=false",
        "--tool-timeout",
        "4",
    ]);
    let board = Output::of(command.env("GITHUB_TOKEN", "not-a-token")).json();
    let score = &board["tools"]["mine"];
    assert_eq!(totals(score), [3, 5, 3, 3]);
    assert_eq!(score["failures"]["lists/b_hangs/main.py"], "timeout");
    assert_eq!(
        score["failures"]["lists/d_fails/main.py"],
        "no such luck (exit status: 3)"
    );
    assert!(
        board["unavailable"]["broken"]
            .as_str()
            .unwrap()
            .contains("trivial snippet")
    );
}

/// The engine is a stand-in that keeps a container's files in a folder.
#[test]
fn a_container_gets_the_snippets_and_is_removed() {
    let scratch = suite(&["a", "b"]);
    let body = format!(
        r#"inside() {{ echo "$1" | sed 's|^c1:|box|'; }}
case "$*" in
"create --interactive --tty example/tool") mkdir -p box/tmp && echo c1 ;;
cp*) cp -r "$(inside "$2")" "$(inside "$3")" ;;
"start c1") touch box/started ;;
"exec c1 python /tmp/src/runner.py") [ -e box/started ] && python3 {TEMPLATE} box/tmp/micro-benchmark ;;
"rm --force c1") rm -r box ;;
*) exit 125 ;;
esac"#
    );
    scratch.script("engine", &body);
    let board = bench(
        &scratch,
        &[
            "suite",
            "--engine",
            "./engine",
            "--container",
            "boxed=example/tool",
        ],
    );
    assert_eq!(totals(&board["tools"]["boxed"]), [2, 2, 2, 2]);
    assert!(!scratch.path("box").exists());
}

#[test]
fn mistakes_are_named() {
    let scratch = suite(&["a"]);
    scratch.write("bad/lists/a/main.py", "");
    scratch.write("bad/lists/a/main_gt.json", "{");
    scratch.write("bare/main.py", "");
    for (arguments, cause) in [
        ("bare", "found no *_gt.json"),
        ("bad", "main_gt.json: expected a list"),
        ("suite --tools pytype", "unknown tool `pytype`"),
        ("suite --categories sets", "choose from lists"),
        ("suite --results ../x=bare", "a name is made of"),
        ("suite --results x=bare", "no readable result"),
        (
            "suite --tools tracer --results tracer=bare",
            "two tools are named",
        ),
        (
            "suite --tools scalpel --python ./absent",
            "not an executable",
        ),
    ] {
        let words: Vec<&str> = ["bench", "inference"]
            .into_iter()
            .chain(arguments.split(' '))
            .collect();
        scratch.run(&words).refused(cause);
    }
}

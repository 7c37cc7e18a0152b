//! One cause gives one listed finding, and two causes give two.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::support::{FAST, Scratch, items};

/// zuban loses the errors in a method's signature if the method is used before it is checked.
const USED_EARLY: [&str; 2] = [
    "from typing import Self
class A:
    @staticmethod
    def default() -> Self: ...
print(A.default())
",
    "from typing import TypeGuard
class A:
    def present(x: object) -> TypeGuard[object]:
        return x is not None
filter(A.present, [])
",
];
/// Two false positives of zuban whose only feature is `TypedDict`.
const REDECLARED_ITEM: &str = "from typing import TypedDict
class A(TypedDict):
    x: object
class B(A):
    x: object
";
const DISPLAY_FOR_OBJECT: &str = "from typing import TypedDict
class A(TypedDict):
    title: str
def f(x: A | object) -> None: ...
f({\"title\": 1})
";

fn reduce(scratch: &Scratch, workspace: &str, text: &str) -> Value {
    scratch.write("case.py", text);
    let arguments = ["reduce", "case.py", "--checkers", FAST];
    let report = scratch.json(&[&arguments[..], &["--workspace", workspace]].concat());
    let mut findings = items(&report["findings"]).iter();
    findings
        .find(|it| it["checker"] == "zuban")
        .unwrap()
        .clone()
}

fn listed(scratch: &Scratch, workspace: &str) -> BTreeSet<String> {
    let arguments = ["corpus", "list", "--checkers", "zuban", "--workspace"];
    let list = scratch.json(&[&arguments[..], &[workspace]].concat());
    items(&list["findings"]).iter().map(id).collect()
}

fn id(finding: &Value) -> String {
    finding["id"].as_str().unwrap().to_owned()
}

#[test]
fn shards_that_met_one_bug_in_two_forms_list_it_once_in_either_order() {
    let scratch = Scratch::new();
    let first = id(&reduce(&scratch, "one", USED_EARLY[0]));
    let second = id(&reduce(&scratch, "two", USED_EARLY[1]));
    assert_ne!(first, second);
    for (workspace, [one, other]) in [("forth", ["one", "two"]), ("back", ["two", "one"])] {
        scratch.json(&["corpus", "merge", one, other, "--workspace", workspace]);
        assert_eq!(listed(&scratch, workspace), [first.clone()].into());
    }
    let hidden = scratch.json(&["corpus", "show", &second, "--workspace", "back"]);
    assert_eq!(hidden["repeats"], json!(first));
    assert_eq!(hidden["same_cause"], json!([first]));

    // A decision about either keeps that one in view.
    scratch.json(&["corpus", "mark", &second, "wontfix", "--workspace", "back"]);
    assert_eq!(listed(&scratch, "back"), [second].into());

    let again = reduce(&scratch, "one", USED_EARLY[1]);
    assert_eq!(
        (id(&again), &again["arrival"]),
        (first, &json!("duplicate"))
    );
}

#[test]
fn a_recheck_makes_a_finding_of_a_relative_that_is_another_bug() {
    let scratch = Scratch::new();
    let holder = id(&reduce(&scratch, "pytifex-out", REDECLARED_ITEM));
    let record = scratch.path(&format!("pytifex-out/corpus/zuban/{holder}/finding.json"));
    let mut finding: Value = serde_json::from_slice(&fs::read(&record).unwrap()).unwrap();
    let relative = |program: &str| json!({"program": program, "provenance": {}});
    finding.as_object_mut().unwrap().remove("cause");
    finding["relatives"] = json!({
        "reports a [TypedDict]": relative(DISPLAY_FOR_OBJECT),
        "reports b [TypedDict]": relative(&DISPLAY_FOR_OBJECT.replace("{\"title\": 1}", "{}")),
        "reports c [TypedDict]": relative("x = 1\n"),
    });
    fs::write(record, finding.to_string()).unwrap();

    let changes = scratch.json(&["corpus", "recheck", "--checkers", FAST]);
    let [other] = items(&changes["separated"]) else {
        panic!("{changes:#}");
    };
    let both = [holder.clone(), id(other)];
    assert_eq!(listed(&scratch, "pytifex-out"), both.into());
    let shown = scratch.json(&["corpus", "show", &holder]);
    assert!(shown["cause"].is_object(), "{shown:#}");
    let unproved = shown["relatives"].as_object().unwrap();
    assert!(unproved.keys().eq(["reports c [TypedDict]"]));
}

#[test]
fn a_merge_keeps_both_of_two_bugs_that_have_one_signature() {
    let scratch = Scratch::new();
    let (item, display) = (REDECLARED_ITEM, DISPLAY_FOR_OBJECT);
    let first = id(&reduce(&scratch, "pytifex-out", item));
    let second = id(&reduce(&scratch, "other", display));
    // A stand-in for a second bug that happens to have the first one's signature.
    let record = scratch.path(&format!("other/corpus/zuban/{second}/finding.json"));
    let mut finding: Value = serde_json::from_slice(&fs::read(&record).unwrap()).unwrap();
    let signature = scratch.json(&["corpus", "show", &first])["signature"].take();
    (finding["id"], finding["signature"]) = (json!(first), signature);
    fs::write(record, finding.to_string()).unwrap();
    let [from, to] = [&second, &first].map(|id| scratch.path(&format!("other/corpus/zuban/{id}")));
    fs::rename(from, to).unwrap();
    for _ in 0..2 {
        scratch.json(&["corpus", "merge", "other"]);
        assert_eq!(listed(&scratch, "pytifex-out").len(), 2);
    }
    let kept = scratch.json(&["corpus", "show", &first]);
    assert!(kept["program"].as_str().unwrap().contains("class B(A)"));
}

#[test]
fn the_code_that_only_runs_the_site_is_kept_apart() {
    let scratch = Scratch::new();
    let text = "from collections.abc import Hashable
from typing import assert_never
async def check(key: Hashable) -> None:
    if key is None:
        assert_never(key)
class Runner:
    @classmethod
    def run(cls) -> None:
        check(None).send(None)
Runner.run()
";
    let finding = reduce(&scratch, "pytifex-out", text);
    let program = finding["program"].as_str().unwrap();
    let function = "\ndef f(x: Hashable) -> None:\n    if x is None:\n        assert_never(x)\n";
    assert!(program.ends_with(function), "{program}");
    let witness = format!("pytifex-out/corpus/zuban/{}/witness.py", id(&finding));
    let witness = fs::read_to_string(scratch.path(&witness)).unwrap();
    assert!(
        witness.starts_with(program) && witness.contains("None)"),
        "{witness}"
    );
}

#[test]
fn reducing_a_stored_finding_cleans_its_program_and_keeps_its_id() {
    let scratch = Scratch::new();
    let stored = id(&reduce(&scratch, "pytifex-out", REDECLARED_ITEM));
    let folder = format!("pytifex-out/corpus/zuban/{stored}");
    let read = |name: &str| fs::read_to_string(scratch.path(&format!("{folder}/{name}"))).unwrap();
    let clean = read("repro.py");
    let cluttered = format!("{clean}async def spare() -> None: ...\n");
    scratch.write(&format!("{folder}/repro.py"), &cluttered);
    scratch.json(&["reduce", &stored, "--checkers", FAST]);
    assert_eq!((read("repro.py"), read("earlier.py")), (clean, cluttered));
    assert_eq!(listed(&scratch, "pytifex-out"), [stored].into());
}

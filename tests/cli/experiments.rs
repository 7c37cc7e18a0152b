//! Slices, controls and probes on real checkers, and the leads that they leave.

use serde_json::Value;

use crate::support::{Scratch, accusations, items, program};

/// This release of ty does not narrow through a negative index, and the other two do.
const OLD_TY: &str = "ty@0.0.1a32,pyrefly,zuban";

const OLD_PYREFLY: &str = "pyrefly@0.44.2,ty,zuban";

const NEGATIVE_INDEX: &str = "\
class Commit:
    tag: str | None = None
def head(history: list[Commit]) -> str:
    if history[-1].tag is not None:
        return history[-1].tag.upper()
    return 'untagged'
print(head([Commit()]))
";

fn evaluate(text: &str, checkers: &str) -> Value {
    let scratch = Scratch::new();
    scratch.write("case.py", text);
    program(
        &scratch.json(&["eval", "case.py", "--checkers", checkers]),
        "case.py",
    )
    .clone()
}

#[track_caller]
fn site(program: &Value, line: u32) -> &Value {
    let found = items(&program["sites"])
        .iter()
        .find(|it| it["start_line"] == line);
    found.unwrap_or_else(|| panic!("{program:#}"))
}

fn deciding<'a>(site: &'a Value, checker: &str) -> &'a Value {
    &site["evidence"][site["verdicts"][checker]["decided_by"].as_u64().unwrap() as usize]
}

#[test]
fn controls_prove_two_checkers_wrong_that_share_a_mistake() {
    let result = evaluate(NEGATIVE_INDEX, "ty@0.0.1a32,pyrefly@0.44.2,zuban,mypy");
    assert_eq!(
        accusations(&result, 0.85),
        ["5 pyrefly false-positive", "5 ty false-positive"]
    );
    let evidence = deciding(site(&result, 5), "ty");
    assert_eq!(
        (&evidence["phase"], &evidence["confidence"]),
        (&"metamorphic".into(), &0.85.into())
    );
    assert_eq!(evidence["control"]["rewrite"], "bind-narrowed-path");
    assert!(
        evidence["control"]["program"]
            .as_str()
            .unwrap()
            .contains("return value.upper()")
    );
    assert!(
        evidence["message"]
            .as_str()
            .unwrap()
            .contains("is `str | None`"),
        "{evidence:#}"
    );
}

#[test]
fn a_control_proves_nothing_unless_two_other_tools_accept_the_original() {
    let result = evaluate(NEGATIVE_INDEX, "ty@0.0.1a32,zuban");
    assert_eq!(site(&result, 5)["divergent"], true);
    assert_eq!(accusations(&result, 0.85), [""; 0]);
}

#[test]
fn a_control_that_passes_through_any_proves_nothing() {
    let text = NEGATIVE_INDEX.replace(
        "tag: str | None = None",
        "def __init__(self, tag: str | None = None) -> None: self.tag = tag",
    );
    let result = evaluate(&text, OLD_TY);
    let verdict = &site(&result, 5)["verdicts"]["ty"];
    assert_eq!(
        verdict["withheld"]["reason"], "control-not-understood",
        "{result:#}"
    );
}

/// Each passes with one member only because the test rules that member out.
#[test]
fn a_narrowing_that_another_checker_lacks_too_is_a_lead() {
    let tuples = "\
def second(row: tuple[int, str] | tuple[None]) -> None:
    if row[0] not in (None,):
        pair: tuple[object, str] = row
";
    let constraints = "\
from enum import Flag
from typing import assert_never
class Mode(Flag):
    READ = 1
def pick[T: (Mode, int)](mode: T) -> None:
    if mode == Mode.READ:
        pass
    elif mode != Mode.READ:
        pass
    else:
        assert_never(mode)
";
    let bound = "\
from typing import assert_never
def count[T: int](size: T) -> T:
    if isinstance(size, dict):
        assert_never(size)
    return size
";
    for (text, suspect) in [(tuples, "3 ty"), (constraints, "11 ty"), (bound, "4 zuban")] {
        let result = evaluate(text, "mypy,pyright,pyrefly,ty,zuban");
        assert_eq!(accusations(&result, 0.85), [""; 0], "{result:#}");
        let lead = format!("{suspect} false-positive");
        assert!(accusations(&result, 0.8).contains(&lead), "{result:#}");
    }
    let without_pyright = evaluate(tuples, "pyrefly,ty,zuban");
    assert_eq!(accusations(&without_pyright, 0.85), ["3 ty false-positive"]);
}

#[test]
fn another_error_in_the_file_does_not_keep_a_site_from_being_judged() {
    let text = NEGATIVE_INDEX.replace("= None\n", "= None\n    def age(self) -> Missing: ...\n");
    let result = evaluate(&text, OLD_TY);
    assert_eq!(accusations(&result, 0.85), ["6 ty false-positive"]);
    let slice = site(&result, 6)["isolated"].as_str().unwrap();
    assert!(
        !slice.contains("Missing") && slice.lines().nth(5) == text.lines().nth(5),
        "{slice}"
    );
}

#[test]
fn a_finding_keeps_its_control_through_reduction_rechecks_and_reports() {
    let scratch = Scratch::new();
    scratch.write("case.py", NEGATIVE_INDEX);
    let reduced = scratch.json(&["reduce", "case.py", "--checkers", OLD_TY]);
    let [finding] = items(&reduced["findings"]) else {
        panic!("{reduced:#}");
    };
    assert_eq!(finding["tier"], "finding");
    assert!(
        finding["program"].as_str().unwrap().lines().count() < 7,
        "{finding:#}"
    );
    let id = finding["id"].as_str().unwrap();
    let control = format!("pytifex-out/corpus/ty/{id}/control.py");
    let checked = scratch.json(&["check", &control, "--checkers", "ty@0.0.1a32"]);
    assert_eq!(
        items(&checked["programs"][0]["sites"]).len(),
        0,
        "{checked:#}"
    );

    let shown = scratch.run(&["corpus", "show", id]).succeeded().stdout;
    let is_heading =
        |line: &str| line.contains("ty rejects this") && line.contains("ty accepts this");
    assert!(shown.lines().any(is_heading), "{shown}");
    let sheet = scratch.run(&["report", id]).succeeded().stdout;
    assert_eq!(sheet.matches("```python").count(), 2, "{sheet}");

    let same = scratch.json(&["corpus", "recheck", "--checkers", "ty@0.0.1a32"]);
    for change in ["findings", "withdrawn", "unclear"] {
        assert_eq!(items(&same[change]).len(), 0, "{same:#}");
    }
    let later = scratch.json(&["corpus", "recheck", "--checkers", "ty"]);
    assert_eq!(later["findings"][0]["status"], "fixed", "{later:#}");
}

/// This release of ty does not check the value of an annotated attribute.
fn annotated_attribute(value: &str) -> String {
    format!(
        "import json, textwrap\nclass Page:\n    def __init__(self) -> None:\n        self.size: int = {value}\nPage()\n"
    )
}

#[test]
fn a_checker_that_knows_a_library_result_answers_for_it() {
    let result = evaluate(&annotated_attribute("textwrap.dedent('a')"), OLD_TY);
    assert_eq!(accusations(&result, 0.85), ["4 ty false-negative"]);
    let message = deciding(site(&result, 4), "ty")["message"]
        .as_str()
        .unwrap();
    assert!(
        message.contains("ty reveals that `textwrap.dedent('a')` is `str`"),
        "{message}"
    );
}

#[test]
fn a_checker_that_knows_an_attribute_answers_for_it_though_hasattr_tests_it() {
    let text = "\
class Box:
    name: str = 'a'
class Page:
    def __init__(self, box: Box) -> None:
        assert hasattr(box, 'name')
        self.size: int = box.name
Page(Box())
";
    let result = evaluate(text, OLD_TY);
    let evidence = deciding(site(&result, 6), "ty");
    let message = evidence["message"].as_str().unwrap();
    assert!(message.contains("ty reveals that"), "{result:#}");
}

#[test]
fn a_checker_that_has_any_for_a_value_is_excused() {
    let value = "dict.fromkeys(textwrap.wrap(json.loads('\"a\"')))";
    let result = evaluate(&annotated_attribute(value), OLD_TY);
    let verdict = &site(&result, 4)["verdicts"]["ty"];
    assert_eq!(verdict["withheld"]["reason"], "reveals-any", "{result:#}");
}

#[test]
fn any_is_seen_in_a_value_of_several_lines() {
    let value = "dict.fromkeys(\n textwrap.wrap(json.dumps(1)),  # one key\n json.loads('1'),\n)";
    let result = evaluate(&annotated_attribute(value), OLD_TY);
    let verdict = &site(&result, 4)["verdicts"]["ty"];
    assert_eq!(verdict["withheld"]["reason"], "reveals-any", "{result:#}");
}

#[test]
fn a_type_that_only_one_checker_loses_is_a_lead() {
    let text = "from typing import reveal_type\ndef pack[*Ts](*items: *Ts) -> tuple[*Ts]:\n    return items\nreveal_type(pack(1, 'a')[0])\n";
    let result = evaluate(text, &format!("{OLD_TY},mypy"));
    assert_eq!(accusations(&result, 0.1), ["4 ty false-negative"]);
    let verdict = &site(&result, 4)["verdicts"]["ty"];
    assert_eq!(
        (&verdict["class"], &verdict["confidence"]),
        (&"lost-precision".into(), &0.6.into())
    );
}

#[test]
fn a_lead_is_stored_apart_and_accuses_nobody() {
    let scratch = Scratch::new();
    scratch.write(
        "case.py",
        "from enum import IntEnum\nfrom typing import Literal\nclass Level(IntEnum):\n    LOW = 1\n    HIGH = 2\nlowest: Literal[1] = Level.LOW.value\nprint(lowest)\n",
    );
    let checkers = ["--checkers", "pyrefly@0.44.2,ty,zuban,mypy"];
    scratch
        .run(&[&["reduce", "case.py"], &checkers[..]].concat())
        .refused("--leads");
    let reduced = scratch.json(&[&["reduce", "case.py", "--leads"], &checkers[..]].concat());
    assert!(
        !reduced["findings"][0]["program"]
            .as_str()
            .unwrap()
            .contains("print"),
        "{reduced:#}"
    );

    assert_eq!(
        items(&scratch.json(&["corpus", "list"])["findings"]).len(),
        0
    );
    let listed = scratch.json(&["corpus", "list", "--leads"]);
    let [lead] = items(&listed["findings"]) else {
        panic!("{listed:#}");
    };
    assert_eq!(
        (&lead["tier"], &lead["checker"]),
        (&"lead".into(), &"pyrefly".into())
    );
    assert!(
        scratch
            .path("pytifex-out")
            .join(lead["path"].as_str().unwrap())
            .is_file()
    );
    let id = lead["id"].as_str().unwrap();
    let summary = |options: &[&str]| {
        scratch
            .run(&[&["report", "--format", "markdown"], options].concat())
            .stdout
    };
    assert!(!summary(&[]).contains(id) && summary(&["--leads"]).contains(id));
    for text in [
        summary(&["--leads"]),
        scratch.run(&["report", id]).stdout,
        scratch.run(&["corpus", "show", id]).stdout,
    ] {
        assert!(
            text.contains("which others accept") && !text.contains("wrong"),
            "{text}"
        );
    }

    let merged = scratch.json(&["corpus", "merge", "pytifex-out", "--workspace", "other"]);
    assert_eq!(
        (&merged["added"], &merged["added_leads"]),
        (&0.into(), &1.into())
    );
    let later = scratch.json(&["corpus", "recheck", "--checkers", "pyrefly"]);
    assert_eq!(items(&later["findings"]).len(), 0, "{later:#}");
    assert_eq!(later["leads"][0]["status"], "fixed", "{later:#}");
}

#[test]
fn a_broken_promise_of_dataclass_transform_convicts_nobody() {
    let text = "\
from typing import dataclass_transform
@dataclass_transform()
def model[T](cls: type[T], *, order: bool = False) -> type[T]:
    return cls
class Plain:
    size: int
Model = model(Plain, order=True)
Model(1)
";
    let result = evaluate(text, "ty,zuban,mypy");
    assert_eq!(site(&result, 8)["divergent"], true, "{result:#}");
    assert_eq!(accusations(&result, 0.85), [""; 0]);
}

#[test]
fn a_checker_that_finds_no_value_left_must_not_ask_for_a_return() {
    let text = "\
def name(items: list[str] | set[str]) -> str:
    if isinstance(items, list):
        return 'list'
    elif isinstance(items, set):
        return 'set'
";
    let result = evaluate(text, OLD_PYREFLY);
    assert_eq!(accusations(&result, 0.85), ["1 pyrefly false-positive"]);
    let evidence = deciding(site(&result, 1), "pyrefly");
    assert_eq!(evidence["control"]["rewrite"], "assert-exhausted");
}

#[test]
fn a_checker_must_not_solve_a_type_variable_from_the_first_argument_alone() {
    let text = "\
import os
def pair[T](first: T, second: T) -> None: ...
def add[T](first: tuple[T], second: T) -> None: ...
pair(os.getcwd(), os.getpid())
add((os.supports_bytes_environ,), os.getpid())
";
    let result = evaluate(text, OLD_PYREFLY);
    for (line, rewrite) in [(4, "pass-as-object"), (5, "reorder-parameters")] {
        let evidence = deciding(site(&result, line), "pyrefly");
        assert_eq!(evidence["control"]["rewrite"], rewrite, "{result:#}");
    }
}

/// `cast` lets a wrong value reach `reveal_type`. That says nothing for a checker that flags the line.
#[test]
fn a_value_that_breaks_a_revealed_type_is_no_fault_of_its_site() {
    let text = "\
from typing import cast, reveal_type
def first[T](one: T, other: T) -> T:
    return cast(T, None)
reveal_type(first(str(), int()))
";
    let result = evaluate(text, &format!("{OLD_PYREFLY},mypy"));
    assert_eq!(accusations(&result, 0.1), ["4 pyrefly false-positive"]);
}

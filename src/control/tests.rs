//! `tests/data/controls/ID.py` is a program that the rewrite `ID` suits, at the line marked `# site`.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use ruff_text_size::Ranged;
use walkdir::WalkDir;

use super::slice::{Criterion, slice};
use super::{Proposal, REWRITES, probe, propose};
use crate::syntax::{Module, Sites};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Reads a JSON list of programs, and prints what each one prints and raises.
const RUN_EACH: &str = r#"
import contextlib, io, json, re, sys, types
def behaviour(text):
    printed, sys.modules["__main__"] = io.StringIO(), types.ModuleType("__main__")
    with contextlib.redirect_stdout(printed):
        try:
            exec(compile(text, "program", "exec", dont_inherit=True), vars(sys.modules["__main__"]))
        except BaseException as error:
            print(type(error).__name__)
    return re.sub("0x[0-9a-f]+", "", printed.getvalue())
print(json.dumps([behaviour(text) for text in json.load(sys.stdin)]))
"#;

fn behaviours(texts: &[&str]) -> Vec<String> {
    let mut python = Command::new(crate::toolchain::python::executable());
    let piped = python.args(["-I", "-c", RUN_EACH]).stdin(Stdio::piped());
    let mut child = piped
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let input = serde_json::to_vec(texts).unwrap();
    child.stdin.take().unwrap().write_all(&input).unwrap();
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}

fn marked_line(text: &str) -> u32 {
    text.lines()
        .position(|line| line.contains("# site"))
        .unwrap() as u32
        + 1
}

fn proposals(id: &str, text: &str) -> Vec<Proposal> {
    propose(&Module::parse(text).unwrap(), marked_line(text), |it| {
        it.id == id
    })
}

#[track_caller]
fn assert_same_behaviour(text: &str, proposals: &[Proposal]) {
    // It drops the function's implementation, so its control is for checkers only.
    let runnable = proposals
        .iter()
        .filter(|it| it.rewrite.id != "one-overload");
    let controls = runnable
        .flat_map(|it| &it.cases)
        .map(|case| case.text.as_str());
    let texts: Vec<&str> = [text].into_iter().chain(controls).collect();
    let behaviours = behaviours(&texts);
    for (control, behaviour) in texts.iter().zip(&behaviours) {
        // Where the function does run off its end, no checker may accept the assertion.
        let added = |it: &str| it.matches("assert_never(").count();
        if added(control) > added(text) && behaviour.ends_with("AssertionError\n") {
            continue;
        }
        assert_eq!(*behaviour, behaviours[0], "{text}\nbecame\n{control}");
    }
}

#[test]
fn each_rewrite_suits_its_example_and_keeps_what_that_does() {
    for rewrite in &REWRITES {
        let text =
            fs::read_to_string(format!("{ROOT}/tests/data/controls/{}.py", rewrite.id)).unwrap();
        let proposals = proposals(rewrite.id, &text);
        assert!(!proposals.is_empty(), "{}", rewrite.id);
        assert_same_behaviour(&text, &proposals);
    }
}

/// Each rewrite with a program whose site it must leave alone.
const UNSUITABLE: &[(&str, &str)] = &[
    ("bind-subexpression", "pair = (1, 2)\npair[2]  # site\n"),
    ("bind-subexpression", "a, b = [1, 2, 3]  # site\n"),
    ("bind-subexpression", "def f(a): ...\nf(*[1, 2])  # site\n"),
    (
        "bind-subexpression",
        "def f(a): ...\na = None\nif a and f(a.b): ...  # site\n",
    ),
    (
        "bind-subexpression",
        "def f(a): ...\nclass C:\n    a = f(f(1))  # site\n",
    ),
    (
        "bind-narrowed-path",
        "def f(a, k):\n    if a[k]:\n        a[k].b  # site\n",
    ),
    (
        "bind-narrowed-path",
        "def f(a):\n    if a.b:\n        a.b = None\n        a.b.c  # site\n",
    ),
    (
        "each-union-member",
        "def f(a: int | str):\n    a + a  # site\n",
    ),
    (
        "each-union-member",
        "def f(a: int | str):\n    b = a\n    a + b  # site\n",
    ),
    (
        "each-union-member",
        "def g[T](a: list[T]): ...\ndef f(a: list[int] | list[str]):\n    g(a)  # site\n",
    ),
    (
        "inline-alias",
        "type A[T: int] = list[T]\na: A[str]  # site\n",
    ),
    (
        "inline-alias",
        "type A[T] = list[T]\na: A[int, str]  # site\n",
    ),
    ("inline-alias", "type A = list[A]\na: A  # site\n"),
    (
        "new-variable",
        "def f(a: object):\n    a = 1\n    a + 1  # site\n",
    ),
    (
        "rename-positional-only",
        "def f(a: int, /): ...\nf(a=1)  # site\n",
    ),
    (
        "declare-supertype",
        "def f(a: tuple[int, int]):\n    a[2]  # site\n",
    ),
    (
        "inline-alias",
        "type A[T] = list[T]\nclass B(A[int]): ...  # site\n",
    ),
    (
        "assert-exhausted",
        "def f(a: int) -> int:  # site\n    a = g()\n    if a:\n        return 1\n",
    ),
    (
        "declare-supertype",
        "class M(type): ...\ndef f(a: M):\n    b: type[int] = a  # site\n",
    ),
    (
        "declare-supertype",
        "def f[T: Enum](a: T):\n    if a == Color.RED:\n        b: Color = a  # site\n",
    ),
    (
        "declare-supertype",
        "def f[T: Enum](a: T):\n    match a:\n        case Color.RED:\n            b: Color = a  # site\n",
    ),
    (
        "declare-supertype",
        "def f[T: int](a: T):\n    match (a, 0):\n        case (b'a', _):\n            b: str = a  # site\n",
    ),
    (
        "declare-supertype",
        "def f[T: int](a: T):\n    if type(a) == str:\n        b: str = a  # site\n",
    ),
    (
        "declare-supertype",
        "class A(tuple[int]): ...\ndef f(a: A):\n    b: int = a  # site\n",
    ),
    ("rename-positional-only", "def f(a, /): ...  # site\n"),
    (
        "explicit-self",
        "from typing import Self\nclass A:\n    def f(self, a: Self): ...\nclass B(A):\n    def f(self, a: Self): ...  # site\n",
    ),
    ("name-base", "class A(make('A')): ...  # site\n"),
    (
        "each-constraint",
        "T = TypeVar('T', int, str)\nclass A(Generic[T]):\n    def f(self, a: T):\n        self.b + a  # site\n",
    ),
    (
        "pass-as-object",
        "def f[T](a: T) -> list[T]: ...\nb: list[object] = f(1)  # site\n",
    ),
    (
        "pass-as-object",
        "def f[T](a: T) -> list[T]: ...\nb = [object()]\nb = f(1)  # site\n",
    ),
    (
        "reorder-parameters",
        "def f[T](a: T, b: T): ...\ng = f\nf(1, 2)  # site\n",
    ),
    (
        "reorder-parameters",
        "def f[T](a: T, /, b: T): ...\nf(1, 2)  # site\n",
    ),
    ("inline-alias", "a: A  # site\nA = list[int]\n"),
    (
        "expect-one-member",
        "a: int | A = 1  # site\nclass A: ...\n",
    ),
    ("unquote", "a: 'A'\nb: A  # site\nclass A: ...\n"),
    (
        "each-union-member",
        "def f(a: str | None):\n    assert a\n    def g():\n        a.upper()  # site\n",
    ),
    (
        "split-literal",
        "from typing import Literal\na: Literal[1, 1.5]  # site\n",
    ),
];

#[test]
fn no_rewrite_is_made_where_it_could_hide_a_true_error() {
    for (id, text) in UNSUITABLE {
        let made: Vec<_> = proposals(id, text)
            .into_iter()
            .map(|it| it.description)
            .collect();
        assert!(made.is_empty(), "{id}: {made:?}\n{text}");
    }
}

#[test]
fn a_rewrite_reaches_beyond_annotations_and_plain_functions() {
    let generic = "T = TypeVar('T')\nA = list[T]\n";
    for (id, text, written) in [
        ("inline-alias", "from __future__ import annotations\na: A  # site\nA = set[int]\n".to_owned(), "a: set[int]"),
        ("inline-alias", format!("{generic}B = set[A[int]]  # site\n"), "B = set[list[int]]"),
        ("inline-alias", format!("{generic}class B(set[A[int]]): ...  # site\n"), "B(set[list[int]])"),
        (
            "each-constraint",
            "T = TypeVar('T', int, str)\nclass A(Generic[T]):\n    def f(self, a: T):\n        a + a  # site\n".to_owned(),
            "def f(self, a: int)",
        ),
        (
            "unpack-star-parameter",
            "class A:\n    def __call__(self, *a: *tuple[int]): ...\nb: A = len  # site\n".to_owned(),
            "(self, a_1: int, /)",
        ),
        (
            "super-call",
            "class A(Generic[T]):\n    def __new__(cls):\n        return object.__new__(cls)  # site\n".to_owned(),
            "super().__new__(cls)",
        ),
    ] {
        let control = &proposals(id, &text)[0].cases[0].text;
        assert!(control.contains(written), "{control}");
    }
}

#[test]
fn a_test_of_an_inferred_type_is_told_from_other_calls() {
    let is_type_test = |text| super::is_type_test(&Module::parse(text).unwrap(), 1);
    assert!(is_type_test("assert_type(f(), int)") && is_type_test("print(reveal_type(x))"));
    assert!(is_type_test("typing.assert_never(x)") && !is_type_test("print(x)"));
}

fn sliced(text: &str, keeps_callers: bool) -> String {
    let flagged = (1..)
        .zip(text.lines())
        .filter(|(_, line)| line.contains("# flagged"));
    let criterion = Criterion {
        line: marked_line(text),
        flagged: &flagged.map(|(number, _)| number).collect(),
        keeps_callers,
    };
    let slice = slice(&Module::parse(text).unwrap(), &criterion).unwrap();
    assert_eq!(marked_line(&slice), criterion.line);
    let lines = slice.lines().filter(|line| !line.is_empty());
    lines.flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn a_slice_keeps_the_guards_and_members_that_its_site_needs() {
    let text = "\
from typing import Missing, Final  # flagged
class Box:
    size: Final = 1
    def open(self) -> int: ...
    def close(self) -> Missing: ...
def use(box: Box | None) -> None:
    print(box)
    assert box
    box.open(1)  # flagged
    box.open()  # site
    other = 1
    return
use(Box())
";
    let needed = "\
from typing import Final  # flagged
class Box:
    size: Final = 1
    def open(self) -> int: ...
def use(box: Box | None) -> None:
    assert box
    box.open()  # site
    return
";
    assert_eq!(sliced(text, false), needed);
    assert_eq!(sliced(text, true), format!("{needed}use(Box())\n"));
}

#[test]
fn a_probe_asks_about_each_value_before_its_statement() {
    let text = "def f(rows: list[int]) -> int:\n    return max(row for row in rows[1:]) + rows[0]  # site\n";
    let probe = probe::about_sites(&Module::parse(text).unwrap(), &BTreeSet::from([2])).unwrap();
    let asked: Vec<&str> = probe
        .questions
        .iter()
        .map(|it| it.source.as_str())
        .collect();
    assert_eq!(asked, ["", "int", "rows[1:]", "rows", "rows[0]", "rows"]);
    let answer_line = probe
        .text
        .lines()
        .nth(*probe.questions[2].answer_lines.start() as usize - 1);
    assert!(
        answer_line
            .unwrap()
            .starts_with("    reveal_type((rows[1:]))")
    );
}

#[test]
fn a_probe_copies_a_value_of_several_lines_as_it_is() {
    for value in ["load(\n    'a',  # why\n)", "load(\"\"\"\n  a\n\"\"\")"] {
        let module = Module::parse(&format!("size: int = {value}\n")).unwrap();
        let call = module.body()[0].as_ann_assign_stmt().unwrap();
        let probe = probe::about_values(&module, &[call.value.as_ref().unwrap().range()]).unwrap();
        let [question] = &probe.questions[..] else {
            panic!("{}", probe.text);
        };
        assert_eq!(question.answer_lines, 1..=3);
        assert!(probe.text.starts_with(&format!("reveal_type(({value}))")));
    }
}

fn programs() -> Vec<String> {
    let folders = ["seeds", "tests/data/controls"].map(|it| format!("{ROOT}/{it}"));
    let entries = folders
        .iter()
        .flat_map(|it| WalkDir::new(it).sort_by_file_name());
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let python = paths.filter(|path| path.extension().is_some_and(|it| it == "py"));
    python
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn every_control_of_every_site_of_every_seed_does_what_its_original_does() {
    for text in programs() {
        let module = Module::parse(&text).unwrap();
        let sites = Sites::of(&module);
        let all = sites
            .iter()
            .flat_map(|site| propose(&module, site.start_line, |_| true));
        assert_same_behaviour(&text, &all.collect::<Vec<_>>());
    }
}

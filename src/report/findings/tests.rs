//! Titles, reasons and exported tests, on findings that are written out here.
//!
//! In a program, `#>` ends the line at which the site starts.

use serde_json::{Value, json};

use super::wording::Case;
use super::{fact_sheet, regression_test};
use crate::model::finding::Finding;

struct Example {
    stored: Value,
    program: String,
}

impl Example {
    /// Pyright, or mypy if pyright is accused, reports nothing.
    fn new(checker: &str, class: &str, program: &str) -> Self {
        let line = program
            .lines()
            .position(|it| it.ends_with("#>"))
            .unwrap_or(0)
            + 1;
        let verdict = match class {
            "spec" | "unsound" | "lost-precision" => "false-negative",
            "hang" => "timeout",
            same => same,
        };
        let other = if checker == "pyright" {
            "mypy"
        } else {
            "pyright"
        };
        let output = |name| json!({"checker": name, "version": "1.0", "command": "", "outcome": {"diagnostics": []}});
        let stored = json!({
            "id": "0123456789ab", "checker": checker, "version": "1.0", "python": "3.13.0",
            "verdict": verdict, "class": class, "confidence": 0.9, "line": line, "path": "",
            "signature": "reports x", "family": "", "status": "new", "generator": "", "variants": 1,
            "first_seen": "2026-01-01T00:00:00Z", "last_seen": "2026-01-01T00:00:00Z",
            "command": format!("{checker} check --python-version 3.13 repro.py"),
            "evidence": [], "outputs": [output(checker), output(other)], "provenance": {"generator": ""},
            "likely_duplicates": [], "history": [], "sightings": {}, "groups": [],
        });
        let program = program.replace("  #>", "");
        Self { stored, program }
    }

    fn with(mut self, field: &str, value: Value) -> Self {
        self.stored[field] = value;
        self
    }

    fn evidence(self, phase: &str, key: &str, message: &str) -> Self {
        let claim = json!({"phase": phase, "confidence": 0.9, "message": message, "claim": "error", "key": key});
        self.with("evidence", json!([claim]))
    }

    fn said(mut self, output: usize, diagnostic: Value) -> Self {
        let all = self.stored["outputs"][output]["outcome"]["diagnostics"].as_array_mut();
        all.unwrap().push(diagnostic);
        self
    }

    fn reports(self, (line, column): (u32, u32), rule: &str, message: &str) -> Self {
        self.said(0, json!({"line": line, "column": column, "severity": "error", "rule": rule, "message": message}))
    }

    fn reveals(self, output: usize, line: u32, ty: &str) -> Self {
        self.said(
            output,
            json!({"line": line, "column": 1, "severity": "note", "message": ty, "revealed": ty}),
        )
    }

    fn finding(&self) -> Finding {
        serde_json::from_value(self.stored.clone()).unwrap()
    }

    #[track_caller]
    fn is_worded(&self, title: &str, expected: &str) {
        let finding = self.finding();
        let case = Case::new(&finding, &self.program);
        assert_eq!(
            (case.title().as_str(), case.expected().as_str()),
            (title, expected)
        );
    }

    fn test(&self) -> String {
        regression_test(&self.finding(), &self.program).unwrap()
    }
}

const CALLBACK: &str = "\
from collections.abc import Callable
def f(x: object) -> None: ...
def g(y: Callable[[int], int]) -> None: ...
g(f)  #>
";

fn missed_callback(checker: &str) -> Example {
    Example::new(checker, "spec", CALLBACK).evidence("oracle", "argument-type", "an old wording")
}

#[test]
fn a_missed_error_names_the_part_of_the_type_that_does_not_fit() {
    missed_callback("pyrefly").is_worded(
        "accepts a function that returns `None` where one that returns `int` is required",
        "An error on line 4. `f` has type `(x: object) -> None`, which is not assignable to \
         `(int) -> int`: it returns `None` where `int` is required.",
    );
    let program = "def f(x: list[int]) -> list[object]:\n    return x  #>\n";
    Example::new("ty", "spec", program).evidence("oracle", "return-type", "").is_worded(
        "accepts `list[int]` where `list[object]` is required",
        "An error on line 2. `x` has type `list[int]`, which is not assignable to `list[object]`: \
         `list` is invariant, and `int` is not equivalent to `object`.",
    );
}

#[test]
fn a_rule_that_the_oracle_no_longer_finds_keeps_its_stored_words() {
    let example = Example::new("ty", "spec", "eval('1')  #>\n");
    example
        .evidence("oracle", "no-eval", "This is forbidden.")
        .is_worded(
            "accepts `eval('1')`, although this is forbidden",
            "An error on line 1. This is forbidden.",
        );
}

#[test]
fn a_false_positive_is_explained_at_the_argument_that_the_checker_reports() {
    let program =
        "class A: ...\nclass B(A): ...\ndef f(x: int, y: A) -> None: ...\nf(1, B())  #>\n";
    let example = || Example::new("mypy", "false-positive", program);
    example().reports((4, 6), "arg-type", "No").is_worded(
        "rejects `B` where `A` is required, in `f(1, B())`",
        "No error on line 4. `B()` has type `B`, which is assignable to `A`: `B` inherits from `A`. \
         pyright accepts it.",
    );
    let seen = "`B` inherits from `A`, which is what is declared.";
    let mut with_run = example().evidence("runtime", "is-subclass", seen);
    with_run.stored["evidence"][0]["claim"] = json!("ok");
    with_run.reports((4, 6), "arg-type", "No").is_worded(
        "rejects `B` where `A` is required, in `f(1, B())`",
        "No error on line 4. `B()` has type `B`, which is assignable to `A`: `B` inherits from `A`. \
         pyright accepts it.",
    );
    example().reports((4, 1), "call-arg", "Too many arguments\nfor f").is_worded(
        "wrongly reports “Too many arguments”",
        "No error on line 4. `f` takes `(x: int, y: A)`, and this call fits. pyright accepts it.",
    );
}

#[test]
fn a_title_names_no_unsolved_type_variable_and_none_of_our_bookkeeping() {
    let program = "def f[T](x: T) -> list[T]:\n    return [x]\ny: list[object] = f(1)  #>\n";
    let mut example =
        Example::new("mypy", "false-positive", program).reports((3, 21), "arg-type", "No");
    example.stored["signature"] = json!("reports arg-type: No [no cure, values: known]");
    example.is_worded(
        "rejects `f(1)` where `list[object]` is required",
        "No error on line 3. `f(1)` is assignable to `list[object]`: a new value takes its type \
         arguments from the expected type. pyright accepts it.",
    );
}

#[test]
fn a_false_positive_is_not_explained_by_another_part_of_its_statement() {
    let program = "def f(x: list[int], y: int) -> None:\n    x[len(x)] = y  #>\n";
    let quoted = "ty accepts the same code with `y` inlined. There it reveals that `y` is `int`.";
    let control = json!({"rewrite": "", "kind": "same-meaning", "program": "", "lines": []});
    let mut example = Example::new("ty", "false-positive", program)
        .reports((2, 5), "invalid-key", "No")
        .evidence("metamorphic", "", quoted);
    example.stored["evidence"][0]["control"] = control;
    example.is_worded(
        "wrongly reports “No”",
        "No error on line 2. `x` has type `list[int]`. `len(x)` has type `int`. `y` has type `int`. \
         ty accepts the same code with `y` inlined. pyright accepts it.",
    );
}

#[test]
fn the_marked_line_is_the_one_that_was_reported_and_not_its_decorator() {
    let program = "class A:\n    @classmethod\n    def m(cls, x: int) -> None: ...\nclass B(A):\n    \
                   @classmethod  #>\n    def m(cls, x: object) -> None: ...\n";
    let example = Example::new("pyright", "false-positive", program).reports(
        (6, 9),
        "reportIncompatibleMethodOverride",
        "No",
    );
    assert_eq!(
        Case::new(&example.finding(), &example.program).marked_lines(),
        [6]
    );
    example.is_worded(
        "rejects an override that takes `(x: object)` of a method that takes `(x: int)`",
        "No error on line 6. `B.m` can stand in for `A.m`: `(x: object)` accepts every call that \
         `(x: int)` does. mypy accepts it.",
    );
}

#[test]
fn a_run_gives_the_value_and_the_test_that_led_to_it() {
    let title = |program: &str, key: &str, message: &str| {
        let example = Example::new("ty", "unsound", program).evidence("runtime", key, message);
        Case::new(&example.finding(), &example.program).title()
    };
    let reached =
        "CPython reached assert_never on line 4 with <A>. ty reveals that `x` is `Never`.";
    let bodies = [
        (
            "match x:\n        case []:\n            assert_never(x)  #>",
            "under `case []`",
        ),
        (
            "match x:\n        case []: ...\n        case _:\n            assert_never(x)  #>",
            "after ruling out `case []`",
        ),
        (
            "if x: ...\n    elif y: ...\n    else:\n        assert_never(x)  #>",
            "after ruling out `x` and `y`",
        ),
        (
            "if x is None:\n        return\n    assert_never(x)  #>",
            "after ruling out `x is None`",
        ),
    ];
    for (body, guard) in bodies {
        assert_eq!(
            title(
                &format!("def f(x, y):\n    {body}\n"),
                "assert_never",
                reached
            ),
            format!("narrows `x` to `Never` {guard}, but it is an instance of `A` at run time")
        );
    }
    assert_eq!(
        title(
            "f(z)  #>\n",
            "argument",
            "Parameter `x` of `f` is declared `int`, but got 'a' on line 1."
        ),
        "accepts `f(z)`, although it passes `'a'` where `int` is required"
    );
    assert_eq!(
        title(
            "g(f)  #>\n",
            "TypeError",
            "CPython raised TypeError on line 6: A.f() takes no arguments."
        ),
        "accepts `g(f)`, which leads to `TypeError`: A.f() takes no arguments"
    );
    assert_eq!(
        title("g(f)  #>\n", "other", "Something else happened."),
        "accepts `g(f)`, which fails at run time: something else happened"
    );
}

#[test]
fn a_revealed_type_is_set_beside_the_real_value() {
    let message = "The value here was 'a', which does not fit the type revealed by pyright.";
    let example = Example::new("pyright", "unsound", "reveal_type(x)  #>\n")
        .evidence("runtime", "revealed-type", message)
        .reveals(0, 1, "int")
        .reveals(1, 1, "str");
    example.is_worded(
        "infers `int` for `x`, but it is `'a'` at run time",
        "A type on line 1 that allows the real value. `x` is `'a'` at run time. mypy reveals `str`.",
    );
    assert!(
        example
            .test()
            .contains("\nreveal_type(x, expected_text=\"str\")\n")
    );
}

#[test]
fn a_hang_names_what_grows() {
    let growth = json!({"seconds": {"10": 0.4}, "smallest_size": 12, "size": 18, "others": {"mypy": 0.1, "ty": 0.02}});
    Example::new("zuban", "hang", "x = 1\n")
        .with("generator", json!("scaling:nested-generic-calls"))
        .with("growth", growth)
        .is_worded(
            "slows down steeply on nested generic calls: it needs over a second at size 12, and does \
             not finish at size 18",
            "The check finishes. On a program of this kind that is at least as large, the extra CPU \
             time of mypy and ty is at most 0.10 s.",
        );
}

#[test]
fn a_lead_accuses_nobody_in_any_format() {
    for class in ["false-positive", "unsound", "lost-precision"] {
        let lead = Example::new("ty", class, CALLBACK).with("confidence", json!(0.6));
        let text = fact_sheet(&lead.finding(), &lead.program) + &lead.test();
        assert!(
            text.contains("(lead)") && text.contains("Nothing proves"),
            "{text}"
        );
        for word in ["wrong", "Expected", "valid", "should", "miss"] {
            assert!(!text.contains(word), "{word}: {text}");
        }
    }
}

#[test]
fn a_test_expects_the_missed_error_and_what_the_checker_says_elsewhere() {
    let ending = |checker: &str| {
        let test = missed_callback(checker)
            .reports((2, 1), "lint", "Unused")
            .test();
        test[test.find("def f(x").unwrap()..]
            .replace("def g(y: Callable[[int], int]) -> None: ...\n", "")
    };
    assert_eq!(
        ending("ty"),
        "def f(x: object) -> None: ...  # error: [lint]\ng(f)  # error: \"\"\n```\n"
    );
    assert_eq!(
        ending("pyrefly"),
        "def f(x: object) -> None: ...  # E: Unused\ng(f)  # E:\n\"#,\n);\n"
    );
    let mypy = ending("mypy");
    assert!(
        mypy.contains("[out]\n_program.py:3: error: Unused\n_program.py:5: error: `f` has type"),
        "{mypy}"
    );
    assert!(
        mypy.ends_with("\nFound 2 errors in 1 file (checked 1 source file)\n"),
        "{mypy}"
    );
    assert!(ending("zuban").contains("[out]\n__main__:3: error: Unused\n__main__:5: error: "));
    assert!(ending("pyright").contains("validateResults(results, 2, 0)"));
}

#[test]
fn a_program_stays_code_in_each_format_or_is_refused() {
    let rejected = |checker: &str, program: &str| {
        Example::new(checker, "false-positive", program).reports((1, 1), "misc", "No")
    };
    let mypy = rejected("mypy", "[case]\n")
        .with("support", json!({"m.py": "[x] = [1]\n"}))
        .test();
    let case = "\n# flags: --python-version=3.13 --error-summary\n\\[case]\n[file m.py]\n\\[x] = [1]\n[out]\nSuccess";
    assert!(mypy.contains(case), "{mypy}");
    assert!(
        rejected("pyrefly", "x = \"#\"\n")
            .test()
            .ends_with("r##\"\nx = \"#\"\n\"##,\n);\n")
    );
    let long_string = Example::new("ty", "unsound", "x: int = '''\n'''\n").test();
    assert!(
        long_string.contains("# error: \"\"\nx: int = '''\n'''\n"),
        "{long_string}"
    );
    for (checker, program) in [
        ("zuban", "--x\n"),
        ("ty", "x = '```'\n"),
        ("pyrefly", "x  # E: y\n"),
    ] {
        let example = rejected(checker, program);
        let refusal = regression_test(&example.finding(), program).unwrap_err();
        assert!(
            refusal.to_string().contains("misread line 1 of repro.py"),
            "{refusal}"
        );
    }
}

#[test]
fn an_edited_program_still_has_a_sheet_and_a_test() {
    for program in ["", "def (\n", "é = 'é'\n"] {
        for class in ["false-positive", "spec", "crash", "lost-precision"] {
            let example = Example::new("pyright", class, program)
                .with("line", json!(7))
                .reports((1, 90), "reportUndefinedVariable", "No");
            assert!(fact_sheet(&example.finding(), program).starts_with("# pyright "));
            assert!(example.test().contains("validateResults"));
        }
    }
}

//! Evidence from running programs. In the data, `# proved` and `# lead` mark each line that has some.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::support::{FAST, Scratch, accusations, data, items, program};

const PROVED: f64 = 0.85;

fn evaluate(checkers: &str, paths: &[&str]) -> Value {
    let options = ["eval", "--eval-method", "runtime", "--checkers", checkers];
    Scratch::new().json(&[&options, paths].concat())
}

/// The strongest claim that a site is an error, by the site's first line.
fn faults(program: &Value) -> BTreeMap<u64, &'static str> {
    let strength = |site: &Value| {
        let claims = items(&site["evidence"]).iter();
        let strongest = claims
            .filter(|evidence| evidence["phase"] == "runtime" && evidence["claim"] == "error")
            .filter_map(|evidence| evidence["confidence"].as_f64())
            .reduce(f64::max)?;
        Some(if strongest < PROVED { "lead" } else { "proved" })
    };
    items(&program["sites"])
        .iter()
        .filter_map(|site| Some((site["start_line"].as_u64()?, strength(site)?)))
        .collect()
}

fn marks(text: &str) -> BTreeMap<u64, &str> {
    (1..)
        .zip(text.lines())
        .filter_map(|(number, line)| Some((number, line.rsplit_once("  # ")?.1)))
        .filter(|(_, mark)| matches!(*mark, "proved" | "lead"))
        .collect()
}

#[test]
fn evidence_stands_on_the_marked_lines_and_nowhere_else() {
    let report = evaluate("ty", &[&data("runtime")]);
    let mut marked = 0;
    for entry in fs::read_dir(data("runtime")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let text = fs::read_to_string(&path).unwrap();
        let result = program(&report, name);
        assert_eq!(result["run"]["stopped"], Value::Null, "{name}");
        assert_eq!(faults(result), marks(&text), "{name}");
        marked += marks(&text).len();
    }
    assert!(marked > 50);
}

#[test]
fn a_fault_is_proved_beside_probes_that_the_checker_flags() {
    // pyrefly takes the branch to be dead, but an int is a valid float.
    let scratch = Scratch::new();
    let path = scratch.write(
        "probes.py",
        "from contextlib import suppress\n\
         from typing import assert_never\n\
         def flagged(value: int) -> None:\n    assert_never(value)\n\
         def missed(value: float) -> None:\n    if not isinstance(value, float):\n        \
         assert_never(value)\n\
         with suppress(AssertionError):\n    flagged(1)\n\
         with suppress(AssertionError):\n    missed(1)\n",
    );
    let report = evaluate(FAST, &[path.to_str().unwrap()]);
    let accused = accusations(program(&report, "probes.py"), PROVED);
    assert_eq!(accused, ["7 pyrefly false-negative"]);
}

#[test]
fn a_run_says_why_it_stopped_and_keeps_what_it_found() {
    let scratch = Scratch::new();
    let endings = [
        ("loops.py", "while True:\n    pass", "steps"),
        ("raises.py", "raise ValueError", "ValueError on line 2"),
        ("exits.py", "raise SystemExit(3)", "exited with 3"),
        ("dies.py", "import os; os._exit(0)", "The program"),
    ];
    for (name, ending, _) in endings {
        scratch.write(name, format!("count: int = 'a'\n{ending}\n"));
    }
    let report = evaluate("ty", &[scratch.path("").to_str().unwrap()]);
    for (name, _, reason) in endings {
        let result = program(&report, name);
        let stopped = result["run"]["stopped"].as_str().unwrap();
        assert!(stopped.contains(reason), "{name}: {stopped}");
        assert_eq!(faults(result), BTreeMap::from([(1, "proved")]), "{name}");
    }
}

/// What the examples of the reasons leave out.
const IMPORTS: &str = "import abc, contextlib, decimal, functools, json, math, sys\n\
    from typing import Any, Callable, Generator, Literal, NoReturn, Optional, Protocol, TypedDict\n\
    from typing import TYPE_CHECKING, assert_never, assert_type, cast, runtime_checkable\n\
    from typing import Hashable, Iterable, Mapping, Self, Sequence, Sized, overload\n\
    from typing_extensions import TypeIs\n";

#[test]
fn the_example_of_each_reason_is_withheld_for_that_reason() {
    let documented = include_str!("../../src/model/withheld/runtime.rs");
    let scratch = Scratch::new();
    let mut ids = Vec::new();
    for entry in documented.split("/// ```python\n").skip(1) {
        let (example, declaration) = entry.split_once("/// ```\n").unwrap();
        let id = declaration.split('"').nth(1).unwrap();
        let example = example.replace("        /// ", "");
        scratch.write(
            &format!("{id}.py"),
            format!("{IMPORTS}{}\n", example.trim()),
        );
        ids.push(id);
    }
    assert!(ids.len() > 50);

    let report = evaluate("ty", &[scratch.path("").to_str().unwrap()]);

    let is_wrong = |id: &&str| !reasons(program(&report, &format!("{id}.py"))).contains(id);
    assert_eq!(
        ids.into_iter().filter(is_wrong).collect::<Vec<_>>(),
        [""; 0]
    );
}

fn reasons(result: &Value) -> Vec<&str> {
    let withheld = result["run"]["withheld"].as_array().into_iter().flatten();
    withheld.filter_map(|it| it["reason"].as_str()).collect()
}

#[test]
fn a_hole_in_the_type_system_proves_nothing_and_a_near_miss_still_does() {
    let text = fs::read_to_string(data("holes/programs.py")).unwrap();
    let scratch = Scratch::new();
    let mut expected = Vec::new();
    for (index, block) in text.split("# == ").skip(1).enumerate() {
        let (outcome, body) = block.split_once('\n').unwrap();
        scratch.write(&format!("p{index}.py"), format!("{IMPORTS}{body}"));
        expected.push((format!("p{index}.py"), outcome, body));
    }
    assert!(expected.len() > 20);

    let report = evaluate("ty", &[scratch.path("").to_str().unwrap()]);

    for (name, outcome, body) in expected {
        let result = program(&report, &name);
        let is_proved = faults(result).values().any(|&it| it == "proved");
        assert_eq!(is_proved, outcome == "proved", "{body}");
        let reasons = reasons(result);
        assert!(
            is_proved || reasons.contains(&outcome),
            "{reasons:?} for\n{body}"
        );
    }
}

#[test]
fn every_error_about_types_is_reported_even_if_caught_and_no_proof() {
    let statements = [
        ("pow('a', 2)", true),
        ("sorted([1, 'a'])", true),
        ("sys.missing", true),
        ("str().__missing__", true),
        ("first, second = tuple([1])", true),
        ("from json import missing", true),
        ("class Both(Protocol, TypedDict): ...", true),
        ("int('a')", false),
        ("[1][2]", false),
        ("raise TypeError", false),
    ];
    let scratch = Scratch::new();
    for (index, (statement, _)) in statements.iter().enumerate() {
        let text = format!("{IMPORTS}try:\n    {statement}\nexcept Exception:\n    pass\n");
        scratch.write(&format!("p{index}.py"), text);
    }

    let report = evaluate("ty", &[scratch.path("").to_str().unwrap()]);

    for (index, (statement, is_about_types)) in statements.into_iter().enumerate() {
        let result = program(&report, &format!("p{index}.py"));
        let is_reported = !reasons(result).is_empty() || !faults(result).is_empty();
        assert_eq!(is_reported, is_about_types, "{statement}");
    }
}

#[test]
fn a_fault_is_still_found_after_text_that_is_costly_to_watch() {
    let lines = |count, line: &dyn Fn(usize) -> String| {
        let lines: Vec<String> = (1..=count).map(line).collect();
        lines.join("\n")
    };
    let chain = |count, class| lines(count, &|n| format!("v{n}: {class} = same(v{})", n - 1));
    let costly = [
        chain(2000, "int"),
        chain(300, "str"),
        lines(150, &|n| format!("if v0 > -{n}:\n    w{n}: str = v0")),
        lines(5, &|n| {
            let [a, b, c] = [0, 1, 2].map(|step| (n + step) % 5 + 1);
            format!("type J{n} = int | list[J{a}] | dict[str, J{b}] | tuple[J{c}, ...]")
        }) + "\nvalue: J1 = 1",
        lines(30, &|n| format!("type A{n} = tuple[A{0}, A{0}]", n - 1))
            + "\ndef take(pair: A30) -> None: ...\ntake((1, 1))",
    ];
    let scratch = Scratch::new();
    let start = "def same(x: int) -> int:\n    return x\nv0: int = 0\ntype A0 = int\n";
    for (index, text) in costly.iter().enumerate() {
        scratch.write(
            &format!("p{index}.py"),
            format!("{start}{text}\nlast: int = 'a'\n"),
        );
    }

    let report = evaluate("ty", &[scratch.path("").to_str().unwrap()]);

    for (index, text) in costly.iter().enumerate() {
        let result = program(&report, &format!("p{index}.py"));
        assert_eq!(result["run"]["stopped"], Value::Null, "{index}");
        let last_line = (start.lines().count() + text.lines().count() + 1) as u64;
        assert_eq!(faults(result).get(&last_line), Some(&"proved"), "{index}");
    }
}

//! Reducing programs, and telling their causes apart.

use std::fs;

use serde_json::Value;

use crate::support::{FAST, Scratch, accusations, data, items};

/// About fifteen lines that have nothing to do with any fault.
fn padding(number: usize) -> String {
    format!(
        "class Meter{number}:\n    \"\"\"Counts.\"\"\"\n\n    def __init__(self, start: int) -> None:\n        \
         self.total = start\n\n    def add(self, steps: list[int]) -> int:\n        for step in steps:\n            \
         self.total += step  # one by one\n        return self.total\n\n\nprint(Meter{number}({number}).add([1, 2]))\n\n\n"
    )
}

fn buried(case: &str, blocks: usize) -> String {
    let pad = |numbers: std::ops::Range<usize>| numbers.map(padding).collect::<String>();
    format!(
        "{}{case}\n\n{}",
        pad(0..blocks / 2),
        pad(blocks / 2..blocks)
    )
}

fn case(name: &str) -> String {
    fs::read_to_string(data(&format!("reported/{name}.py"))).unwrap()
}

fn lines(finding: &Value) -> usize {
    finding["program"].as_str().unwrap().lines().count()
}

#[test]
fn buried_bugs_come_out_no_longer_than_they_went_in_and_stay_apart() {
    let names = [
        "abstract_instantiation",
        "match_variadic_tuple_later_case",
        "crash_typeddict_class_getitem",
    ];
    let checkers = "pyrefly@0.44.2,ty@0.0.1a32,zuban@0.3.0";
    let scratch = Scratch::new();
    for name in names {
        scratch.write(&format!("in/{name}.py"), buried(&case(name), 10));
    }
    let report = scratch.json(&["reduce", "in", "--checkers", checkers]);
    for finding in items(&report["findings"]) {
        let [source] = items(&finding["sources"]) else {
            panic!("two bugs were taken for one: {finding:#}");
        };
        let name = source
            .as_str()
            .unwrap()
            .trim_start_matches("in/")
            .trim_end_matches(".py");
        assert!(lines(finding) <= case(name).lines().count(), "{finding:#}");

        let path = format!("pytifex-out/{}", finding["path"].as_str().unwrap());
        let alone = scratch.json(&["eval", &path, "--checkers", checkers])["programs"][0].take();
        let checker = finding["checker"].as_str().unwrap();
        let accusation = format!(
            "{} {checker} {}",
            finding["line"],
            finding["verdict"].as_str().unwrap()
        );
        let has_failed = items(&alone["failures"])
            .iter()
            .any(|it| it["checker"] == checker);
        assert!(
            has_failed || accusations(&alone, 0.85).contains(&accusation),
            "{alone:#}"
        );
    }
    for name in names {
        assert!(
            report.to_string().contains(name),
            "{name} is missing from {report:#}"
        );
    }
}

#[test]
fn twenty_variants_of_one_bug_are_one_finding() {
    let scratch = Scratch::new();
    for number in 0..20 {
        let first = ["str", "int", "list[bytes]"][number % 3];
        let second = ["bytes", "float", "int | None"][number / 3 % 3];
        let variant = format!(
            "class Grid{number}[*Axes{number}]:\n    def size{number}(self) -> int:\n        return {number}\n\n\n\
             grid{number} = Grid{number}[*tuple[{first}, ...], *tuple[{second}, ...]]()\n\
             print(grid{number}.size{number}())\n"
        );
        scratch.write(&format!("in/{number}.py"), buried(&variant, number % 5));
    }
    let report = scratch.json(&["reduce", "in", "--checkers", FAST]);
    let own = items(&report["findings"])
        .iter()
        .filter(|it| it["checker"] == "pyrefly");
    let [finding] = own.collect::<Vec<_>>()[..] else {
        panic!("{report:#}");
    };
    assert!(
        finding["variants"].as_u64() == Some(20) && lines(finding) <= 6,
        "{finding:#}"
    );

    let again = scratch.json(&[
        "reduce",
        finding["id"].as_str().unwrap(),
        "--checkers",
        FAST,
    ]);
    assert_eq!(again["findings"][0]["arrival"], "duplicate");
}

#[test]
fn a_fault_that_needed_a_generated_call_comes_out_of_its_function() {
    let scratch = Scratch::new();
    let text = "from collections.abc import Iterator
def moved() -> Iterator[None]:
    class Odd:
        def __bool__(self, extra: object) -> bool: return True
    assert Odd()
    yield
";
    scratch.write("moved.py", text);
    let report = scratch.json(&["reduce", "moved.py", "--checkers", FAST]);
    let reduced = report["findings"][0]["program"].as_str().unwrap();
    assert!(!reduced.contains("yield"), "{reduced}");
}

#[test]
fn a_site_that_comes_to_run_is_reduced_all_the_way() {
    let scratch = Scratch::new();
    let text = "from dataclasses import dataclass
@dataclass(frozen=True)
class Record:
    count: int
def outer() -> None:
    def never_called() -> None:
        record = Record(1)
        del record.count
";
    scratch.write("frozen.py", text);
    let report = scratch.json(&["reduce", "frozen.py", "--checkers", FAST]);
    let reduced = report["findings"][0]["program"].as_str().unwrap();
    assert!(
        !reduced.contains("def ") && !reduced.contains("Record"),
        "{reduced}"
    );
}

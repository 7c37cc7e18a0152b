//! Reducing programs, and telling their causes apart.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value, json};

use crate::support::{FAST, Output, Scratch, accusations, data, items, signal_after};

/// The old ty lets an abstract class be instantiated.
const WITH_OLD_TY: &str = "ty@0.0.1a32,pyrefly,zuban";
const SHAPE: &str = "from abc import ABC, abstractmethod
class Shape(ABC):
    @abstractmethod
    def area(self) -> int: ...
";
/// After `SHAPE`, three sites that share their unreduced signature and reduce to two.
/// They have one cause, since the old ty has no such check at all.
const THREE_SITES: &str = "from typing import Protocol
class Sized(Protocol):
    def size(self) -> int: ...
class Box(Sized):
    @abstractmethod
    def __len__(self) -> int: ...
Shape()
Box()
Shape()
";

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

#[test]
fn every_proved_site_is_reduced_though_the_unreduced_signatures_are_equal() {
    let scratch = Scratch::new();
    scratch.write("many.py", format!("{SHAPE}{THREE_SITES}"));
    let report = scratch.json(&["reduce", "many.py", "--checkers", WITH_OLD_TY]);
    let [finding] = items(&report["findings"]) else {
        panic!("{report:#}");
    };
    assert_eq!(finding["sources"], json!(["many.py"]));
    let mut lines_by_program: BTreeMap<&str, BTreeSet<u64>> = BTreeMap::new();
    for site in items(&finding["sites"]) {
        let lines = lines_by_program.entry(site["program"].as_str().unwrap());
        lines.or_default().extend(site["line"].as_u64());
    }
    let sites: BTreeSet<_> = lines_by_program.into_values().collect();
    assert_eq!(sites, [[11, 13].into(), [12].into()].into(), "{report:#}");
}

#[test]
fn a_campaign_reduces_every_site_of_a_seed_once() {
    let scratch = Scratch::new();
    scratch.write("seeds/many.py", format!("{SHAPE}{THREE_SITES}"));
    let nightly = "nightly --no-github --seeds seeds --generators seed:user --checkers";
    let nightly = [nightly.split(' ').collect(), vec![WITH_OLD_TY]].concat();
    assert_eq!(items(&scratch.json(&nightly)["new"]).len(), 1);
    let entries = scratch.json(&["corpus", "list", "--all"]);
    assert_eq!(items(&entries["findings"]).len(), 2);
    let again = Output::of(scratch.command(&nightly).env("PYTIFEX_LOG", "debug")).succeeded();
    assert!(!again.stderr.contains("reduction round"));
}

#[test]
fn an_interrupted_reduction_goes_on_from_where_it_was() {
    let scratch = Scratch::new();
    let original = buried(&case("abstract_instantiation"), 10);
    scratch.write("big.py", &original);
    let arguments = ["reduce", "big.py", "--checkers", WITH_OLD_TY];
    let queued = || {
        fs::read_dir(scratch.path("pytifex-out/queue"))
            .unwrap()
            .map(|it| it.unwrap().path())
    };
    let mut lengths = vec![original.len()];
    for (signal, round) in [("-TERM", 2), ("-INT", 1)] {
        let mut command = scratch.command(&arguments);
        let ended = signal_after(
            command.env("PYTIFEX_LOG", "debug"),
            signal,
            "reduction round",
            round,
        );
        assert_eq!(ended.status, Some(130), "{}", ended.stderr);
        let task: Value =
            serde_json::from_slice(&fs::read(queued().next().unwrap()).unwrap()).unwrap();
        lengths.push(task["progress"]["text"].as_str().unwrap().len());
    }
    // The second run was stopped in its first round, so it kept only what it was handed.
    assert!(
        lengths[0] > lengths[1] && lengths[1] >= lengths[2],
        "{lengths:?}"
    );

    let finding = scratch.json(&arguments)["findings"][0].take();
    let repro = scratch
        .path("pytifex-out")
        .join(finding["path"].as_str().unwrap());
    assert_eq!(
        fs::read_to_string(repro.with_file_name("original.py")).unwrap(),
        original
    );
    assert_eq!(queued().count(), 0);
}

#[test]
fn reduce_and_promote_take_the_latest_run_or_say_why_there_is_nothing() {
    let scratch = Scratch::new();
    scratch.run(&["reduce"]).refused("holds no run");
    let nothing = scratch.run(&["promote"]).succeeded().stdout;
    assert!(
        nothing.contains("0 cases added") && nothing.contains("pytifex promote FILE.py"),
        "{nothing}"
    );

    scratch.write("seeds/shape.py", format!("{SHAPE}sides = 4\nShape()\n"));
    let generate = "generate --no-github --seeds seeds --generators seed:user --checkers";
    scratch.json(&[generate.split(' ').collect(), vec![WITH_OLD_TY]].concat());
    let promoted = scratch.json(&["promote"]);
    assert!(
        promoted["added"][0]["path"]
            .as_str()
            .unwrap()
            .contains("/runs/"),
        "{promoted:#}"
    );
    assert_eq!(
        scratch.json(&["promote"])["note"],
        "Every program is a case already."
    );
    // Only the run's own release of ty has the fault.
    assert_eq!(
        scratch.json(&["reduce"])["findings"][0]["version"],
        "0.0.1a32"
    );
}

#[test]
fn supporting_files_and_the_environment_last_from_the_queue_to_a_recheck() {
    let scratch = Scratch::new();
    let (support, environment) = (
        json!({"sizes.py": "SIDES = 4\n"}),
        json!({"target_version": "3.13"}),
    );
    let text = format!("from sizes import SIDES\n{SHAPE}print(SIDES)\nShape()\n");
    scratch.write("run/source_files/shape.py", text);
    let record = json!({"format": 1, "pytifex": "0.1.0", "started": "2026-01-01T00:00:00Z",
        "seed": 1, "settings": {}, "generated": 1, "checkers": {}, "python": "3.13.0", "skipped": [],
        "programs": [{"path": "shape", "id": "shape", "provenance": {}, "divergent": true,
            "failures": [], "sites": [], "support": support, "environment": environment}]});
    scratch.write("run/results.json", record.to_string());
    let mut command = scratch.command(&["reduce", "run", "--checkers", WITH_OLD_TY]);
    let ended = signal_after(
        command.env("PYTIFEX_LOG", "debug"),
        "-INT",
        "reduction round",
        1,
    );
    assert_eq!(ended.status, Some(130), "{}", ended.stderr);

    let night = scratch.json(&[
        "nightly",
        "--no-github",
        "--max-programs",
        "0",
        "--checkers",
        WITH_OLD_TY,
    ]);
    let id = night["new"][0]["id"].as_str().unwrap();
    scratch.json(&["corpus", "merge", "pytifex-out", "--workspace", "other"]);
    scratch.json(&[
        "corpus",
        "recheck",
        "--checkers",
        WITH_OLD_TY,
        "--workspace",
        "other",
    ]);
    let finding = scratch.json(&["corpus", "show", id, "--workspace", "other"]);
    assert_eq!(
        (&finding["support"], &finding["environment"]),
        (&support, &environment)
    );
    assert_eq!(finding["status"], "known");
    let sheet = scratch.run(&["report", id]).succeeded().stdout;
    assert!(
        sheet.contains("Save as `sizes.py`:\n\n```python\nSIDES = 4\n"),
        "{sheet}"
    );
}

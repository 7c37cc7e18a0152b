//! `promote`: ground truth from a run, refusals, and the way from a finding to a score.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{FAST, Scratch, items};

fn json_in(folder: &Path, name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(folder.join(name)).unwrap()).unwrap()
}

fn folder_of(scratch: &Scratch, case: &Value) -> PathBuf {
    scratch.path(case["folder"].as_str().unwrap())
}

/// Each as `LINE:COLUMN FUNCTION NAME TYPES`.
fn facts(folder: &Path) -> Vec<String> {
    let line = |fact: &Value| {
        let names = ["function", "parameter", "variable"].map(|key| fact[key].as_str());
        let types = items(&fact["type"]).iter().map(Value::as_str);
        let words: Vec<&str> = names.into_iter().chain(types).flatten().collect();
        format!(
            "{}:{} {}",
            fact["line_number"],
            fact["col_offset"],
            words.join(" ")
        )
    };
    items(&json_in(folder, "main_gt.json"))
        .iter()
        .map(line)
        .collect()
}

#[test]
fn a_program_is_traced_up_to_its_exception_and_promoted_once() {
    let scratch = Scratch::new();
    scratch.write("helper.py", "class Part: ...\n");
    scratch.write("unrelated.py", "");
    scratch.write(
        "program.py",
        "\
import helper
def pick(é, *rest):
    return é
a = pick(1)
b = [pick(helper.Part())]
c = a + ''
d = 1
",
    );
    let first = scratch.json(&["promote", "program.py"]);
    let folder = folder_of(&scratch, &first["added"][0]);
    assert!(
        folder
            .parent()
            .unwrap()
            .ends_with("pytifex-out/benchmark/imports")
    );
    assert_eq!(
        facts(&folder),
        [
            "2:5 pick helper.Part int",
            "2:10 pick é helper.Part int",
            "2:14 pick rest tuple",
            "4:1 a int",
            "5:1 b list",
            "5:1 b[0] helper.Part",
        ]
    );
    assert!(folder.join("helper.py").exists() && !folder.join("unrelated.py").exists());
    assert_eq!(json_in(&folder, "provenance.json")["raised"], "TypeError");

    let changed = || {
        fs::metadata(folder.join("main_gt.json"))
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = changed();
    let second = scratch.json(&["promote", "program.py", "--category", "lists"]);
    assert_eq!(
        (items(&second["added"]), &second["present"]),
        (&[][..], &first["added"])
    );
    assert_eq!(changed(), before);
}

#[test]
fn tracing_does_not_disturb_a_program() {
    let scratch = Scratch::new();
    scratch.write(
        "program.py",
        "\
import enum
Alias = list[int]
class Colour(enum.Enum):
    RED = 1
class Box:
    def _store(self, value): self.__kept = value
    size = property(lambda self: 1 / 0, _store)
box, keys, table = Box(), iter('ab'), {}
box.size = 2.5
table[next(keys)] = box._Box__kept
table['a'] += 1j
match table:
    case {'a': found}: left = next(keys)
async def wait():
    'Text.'
    yield
text = wait.__doc__
",
    );
    let promotion = scratch.json(&["promote", "program.py"]);
    assert_eq!(
        facts(&folder_of(&scratch, &promotion["added"][0])),
        [
            "6:9 Box._store Nonetype",
            "6:22 Box._store value float",
            "6:30 Box._store self.__kept float",
            "7:5 Box.size property",
            "8:1 box Box",
            "8:6 keys str_ascii_iterator",
            "8:12 table dict",
            "9:1 box.size float",
            "11:1 table['a'] complex",
            "13:16 found complex",
            "13:24 left str",
            "17:1 text str",
        ]
    );
}

#[test]
fn only_the_elements_that_the_source_shows_become_facts() {
    let scratch = Scratch::new();
    let source = "rows = [[0] * 3 for _ in 'ab']\npair = [rows, {'k': ''}]\nrows[1][2] = 0.5\n";
    scratch.write("program.py", source);
    let promotion = scratch.json(&["promote", "program.py"]);
    assert_eq!(
        facts(&folder_of(&scratch, &promotion["added"][0])),
        [
            "1:1 rows list",
            "1:21 _ str",
            "2:1 pair list",
            "2:1 pair[0] list",
            "2:1 pair[1] dict",
            "2:1 pair[1]['k'] str",
            "3:1 rows[1][2] float",
        ]
    );
}

#[test]
fn each_refusal_has_its_reason() {
    let scratch = Scratch::new();
    let cases = [
        (
            "import random\nx = random.choice([1, ''])",
            "not deterministic: the types on line 2",
        ),
        (
            "x = {1, ''}.pop()",
            "not deterministic: the types on line 1",
        ),
        ("def unused(x): return x", "it gives no facts"),
        (
            "x = 1\nimport absent_module",
            "No module named 'absent_module'",
        ),
        ("x = 1\nwhile x: pass", "time limit"),
        ("x = (", "SyntaxError"),
    ];
    for (index, (source, _)) in cases.iter().enumerate() {
        scratch.write(&format!("programs/p{index}.py"), source);
    }
    let promotion = scratch.json(&["promote", "programs"]);
    assert_eq!(items(&promotion["refused"]).len(), cases.len());
    for (refusal, (_, reason)) in items(&promotion["refused"]).iter().zip(cases) {
        assert!(
            refusal["reason"].as_str().unwrap().contains(reason),
            "{refusal}"
        );
    }
    assert!(!scratch.path("pytifex-out/benchmark").exists());
    scratch
        .run(&["promote", "absent.py"])
        .refused("neither a file nor a finding");
}

#[test]
fn a_finding_goes_from_nightly_to_a_score() {
    let scratch = Scratch::new();
    let hunt = "nightly --no-github --time 20m --seed 7 --generators narrowing --max-programs 16";
    let night = scratch.json(&[hunt.split(' ').collect(), vec!["--checkers", FAST]].concat());
    let promotion = scratch.json(&["promote"]);
    assert_eq!(items(&promotion["added"]).len(), 0);
    let case = folder_of(&scratch, &promotion["present"][0]);
    let id = json_in(&case, "provenance.json")["finding"]["id"].clone();
    assert!(
        items(&night["new"])
            .iter()
            .any(|finding| finding["id"] == id)
    );

    let category = case
        .parent()
        .unwrap()
        .file_name()
        .unwrap()
        .to_str()
        .unwrap();
    let score = || {
        let board = scratch.json(&[
            "bench",
            "inference",
            "--tools",
            "ty",
            "--categories",
            category,
        ]);
        board["tools"]["ty"]["total"].as_u64().unwrap()
    };
    let (total, promoted) = (score(), facts(&case).len() as u64);
    let result = format!("pytifex-out/bench/inference/ty/{category}");
    let result = scratch.path(&result).join(case.file_name().unwrap());
    assert!(!items(&json_in(&result, "main_result.json")).is_empty());
    fs::remove_dir_all(&case).unwrap();
    assert_eq!(total - score(), promoted);

    let id = id.as_str().unwrap();
    scratch.run(&["corpus", "mark", id, "wontfix"]).succeeded();
    let refusal = &scratch.json(&["promote", id])["refused"][0];
    assert_eq!(refusal["reason"], "the finding is marked wontfix");
}

//! Answers that move. Each test wraps the real ty in a script that plants one such fault.

use std::fs;

use serde_json::Value;

use crate::checkers::TY;
use crate::support::{Scratch, items};

const PROGRAM: &str = "\
class Shape:
    sides: int

def unrelated(name: str) -> str:
    name = name.strip()
    return name

def corners(shape: Shape) -> int:
    print(unrelated('a'))
    return shape.sides
";

/// A ty that does not know the attribute `sides` whenever the shell's `condition` holds.
fn ty_with_fault(scratch: &Scratch, condition: &str) -> String {
    let body = format!(
        "if {condition}; then\n\
         copy=$(mktemp -d); cp -r . \"$copy\"; cd \"$copy\"; sed -i 's/[.]sides/.lost/' *.py\n\
         fi\nexec '{}' \"$@\"",
        TY.display()
    );
    format!("ty={}", scratch.script("build/ty", &body).display())
}

fn findings(scratch: &Scratch, checkers: &str) -> Vec<Value> {
    scratch.write("shapes.py", PROGRAM);
    let report = scratch.json(&["stability", "shapes.py", "--checkers", checkers]);
    items(&report["findings"]).to_vec()
}

#[test]
fn each_variation_finds_the_fault_that_only_it_shows() {
    for (variation, condition) in [
        ("second-run", "[ $PYTHONHASHSEED != 0 ]"),
        ("threads", "[ \"${TY_MAX_PARALLELISM:-1}\" != 1 ]"),
        ("module", "ls definitions*.py >/dev/null 2>&1"),
        ("stub", "ls definitions*.pyi >/dev/null 2>&1"),
    ] {
        let scratch = Scratch::new();
        let found = findings(&scratch, &ty_with_fault(&scratch, condition));
        let [finding] = &found[..] else {
            panic!("{variation}: {found:#?}");
        };
        let shown = scratch.json(&["corpus", "show", finding["id"].as_str().unwrap()]);
        assert_eq!(shown["class"], "unstable");
        assert_eq!(shown["tier"] == "lead", variation == "stub");
        assert_eq!(shown["instability"]["variation"], variation);
        let program = shown["program"].as_str().unwrap();
        assert!(
            program.contains(".sides") && !program.contains("strip"),
            "{program}"
        );
    }
}

#[test]
fn a_finding_has_its_two_files_and_is_fixed_with_the_checker() {
    let scratch = Scratch::new();
    let checkers = ty_with_fault(&scratch, "ls definitions*.py >/dev/null 2>&1");
    let found = findings(&scratch, &checkers);
    let folder = format!(
        "pytifex-out/corpus/ty/{}/split",
        found[0]["id"].as_str().unwrap()
    );
    let read = |name| fs::read_to_string(scratch.path(&folder).join(name)).unwrap();
    assert!(read("repro.py").starts_with("from definitions import "));
    assert!(read("definitions.py").starts_with("class "));

    let status_after_recheck = || {
        scratch.json(&["corpus", "recheck", "--checkers", &checkers]);
        scratch.json(&["corpus", "list"])["findings"][0]["status"].clone()
    };
    assert_eq!(status_after_recheck(), "known");
    ty_with_fault(&scratch, "false");
    assert_eq!(status_after_recheck(), "fixed");
}

#[test]
fn no_answer_of_the_real_checkers_moves_on_a_plain_program() {
    assert_eq!(
        findings(&Scratch::new(), "mypy,pyrefly,ty,zuban"),
        Vec::<Value>::new()
    );
}

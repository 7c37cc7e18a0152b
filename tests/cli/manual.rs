//! The manual shows what the binary prints.

use std::fs;
use std::path::Path;

use regex::Regex;

use crate::support::Scratch;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Runs each `console` block that follows a `python` block, on that program. Every line of the
/// block must be printed, in that order. `...` stands for lines that are left out.
fn assert_examples_hold(page: &str) {
    let text = fs::read_to_string(root().join(page)).unwrap();
    let example = r"```python\n([^`]*)```\n\n```console\n\$ pytifex (.*)\n((?s:.*?))\n```";
    let example = Regex::new(example).unwrap();
    assert!(example.is_match(&text), "{page} has no example");
    for found in example.captures_iter(&text) {
        let (_, [program, command, shown]) = found.extract();
        let arguments: Vec<&str> = command.split(' ').collect();
        let scratch = Scratch::new();
        scratch.write(arguments[1], program);
        let printed = scratch.run(&arguments).succeeded().stdout;
        let mut rest = printed.lines();
        for line in shown.lines().filter(|line| *line != "...") {
            assert!(
                rest.any(|it| it == line),
                "{page} shows\n{line}\nbut `pytifex {command}` prints\n{printed}"
            );
        }
    }
}

#[test]
fn the_examples_of_verdicts_are_what_eval_prints() {
    assert_examples_hold("docs/verdicts.md");
}

#[test]
fn the_examples_of_runtime_evidence_are_what_eval_prints() {
    assert_examples_hold("docs/runtime.md");
}

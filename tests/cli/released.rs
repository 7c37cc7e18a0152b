//! The flags and JSON fields of the last release are all still there.
//!
//! The lists in `tests/data/released` come from that release's own binary. Lines are only ever added.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::stored::restored;
use crate::support::Scratch;

#[test]
fn every_command_accepts_the_flags_that_it_did() {
    let scratch = Scratch::new();
    let lines = include_str!("../data/released/flags.txt").lines().skip(1);
    let mut entries = lines.map(|line| line.split_once(':').unwrap());
    let (_, shared) = entries.next().unwrap();
    for (command, own) in entries {
        let accepts = |flag| {
            // `--help` ends the run, but only once the arguments before it have been read.
            let words = command.split(' ').skip(1).chain([flag, "--help"]);
            scratch.run(&words.collect::<Vec<_>>()).status == Some(0)
        };
        assert!(!accepts("--no-such-flag"), "{command}");
        for flag in shared.split_whitespace().chain(own.split_whitespace()) {
            assert!(accepts(flag), "{command} {flag}");
        }
    }
}

#[test]
fn every_command_prints_the_fields_that_it_did() {
    let scratch = restored("format-1");
    scratch.write("sample.py", include_str!("../data/released/sample.py"));
    for entry in include_str!("../data/released/fields.txt")
        .split("\n$ ")
        .skip(1)
    {
        let (command, released) = entry.split_once('\n').unwrap();
        let mut printed = BTreeSet::new();
        let output = scratch.json(&command.split(' ').collect::<Vec<_>>());
        collect_fields(&output, "", &mut printed);
        let lost: Vec<&str> = (released.lines().filter(|it| !printed.contains(*it))).collect();
        assert_eq!(lost, [""; 0], "{command}: {output:#}");
    }
}

/// Adds the path of each value inside `value`, such as `/programs[]/sites[]/truth`.
fn collect_fields(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    found.insert(path.to_owned());
    for (key, inner) in value.as_object().into_iter().flatten() {
        collect_fields(inner, &format!("{path}/{key}"), found);
    }
    for item in value.as_array().into_iter().flatten() {
        collect_fields(item, &format!("{path}[]"), found);
    }
}

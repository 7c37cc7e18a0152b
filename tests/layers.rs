//! Holds the source to the table of modules in `docs/architecture.md`, which rules out cycles.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking too")]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

const ARCHITECTURE: &str = include_str!("../docs/architecture.md");

struct Source {
    /// From `src/`.
    path: String,
    module: String,
    text: String,
}

/// The row of each module, from the top.
fn rows() -> BTreeMap<&'static str, usize> {
    let section = ARCHITECTURE
        .split("\n## ")
        .find(|it| it.starts_with("Modules"));
    let cells = (section.unwrap().lines()).filter_map(|line| line.split('|').nth(1));
    let names = |(row, cell): (usize, &'static str)| {
        (cell.split('`').skip(1).step_by(2)).map(move |name| (name, row))
    };
    cells.enumerate().flat_map(names).collect()
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let source = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(&root).ok()?.to_str()?;
        let module = path.strip_suffix(".rs")?.split('/').next()?;
        (!["main", "lib"].contains(&module)).then(|| Source {
            path: path.to_owned(),
            module: module.to_owned(),
            text: fs::read_to_string(entry.path()).unwrap(),
        })
    };
    let entries = WalkDir::new(&root).into_iter().map(Result::unwrap);
    entries.filter_map(source).collect()
}

#[test]
fn the_table_lists_every_module_and_no_other() {
    let sources = sources();
    let modules: BTreeSet<&str> = sources.iter().map(|source| &*source.module).collect();
    assert_eq!(modules, rows().into_keys().collect());
}

#[test]
fn a_module_imports_only_from_rows_below_its_own() {
    let rows = rows();
    let path = Regex::new(r"\bcrate::(\w+|\{[^;]*)").unwrap();
    let (mut seen, mut upward) = (0, Vec::new());
    for source in sources() {
        let paths = path.captures_iter(&source.text).filter_map(|it| it.get(1));
        let members = paths.flat_map(|found| found.as_str().split(['{', ',', '}']));
        let heads = members.filter_map(|member| member.trim().split([':', ' ']).next());
        for head in heads.filter(|head| rows.contains_key(head) && *head != source.module) {
            seen += 1;
            if rows.get(head) <= rows.get(&*source.module) {
                upward.push(format!("{} imports {head}", source.path));
            }
        }
    }
    assert!(seen > 0 && upward.is_empty(), "{upward:#?}");
}

#[test]
fn evidence_never_names_a_checkers_output() {
    let output = Regex::new(r"\bdiagnostic::|\b(Diagnostic|Checked|ProgramResult)\b").unwrap();
    for source in sources() {
        let is_blind = ["infer", "oracle", "runtime", "types"].contains(&&*source.module);
        assert!(
            !(is_blind && output.is_match(&source.text)),
            "{}",
            source.path
        );
    }
}

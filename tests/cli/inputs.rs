//! Files as people save them, and files that are no programs.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{FAST, Scratch, items, program};

const CLEAN: &str = "\
def double(größe: int) -> int:
    return größe * 2

label = \"é\"; double(label)
";

#[test]
fn the_way_a_file_is_saved_does_not_change_its_verdicts() {
    let scratch = Scratch::new();
    let latin: Vec<u8> = CLEAN.chars().map(|c| u8::try_from(c).unwrap()).collect();
    // A first line in every file keeps the line numbers alike.
    let plain = format!("# plain\n{CLEAN}");
    let files: [(&str, Vec<u8>); 10] = [
        ("clean.py", plain.clone().into()),
        ("bom.py", format!("\u{feff}{plain}").into()),
        ("crlf.py", plain.replace('\n', "\r\n").into()),
        ("cr.py", plain.replace('\n', "\r").into()),
        ("tabs.py", plain.replace("    ", "\t").into()),
        (
            "latin.py",
            [b"# -*- coding: latin-1 -*-\n", &latin[..]].concat(),
        ),
        ("unended.py", plain.trim_end().into()),
        ("with space/né.py", plain.clone().into()),
        ("enum.py", plain.clone().into()),
        ("other/enum.py", plain.into()),
    ];
    for (name, content) in &files {
        scratch.write(&format!("in/{name}"), content);
    }
    let report = scratch.json(&["eval", "in"]);
    assert_eq!(items(&report["programs"]).len(), files.len());
    let expected = &program(&report, "clean.py")["sites"];
    assert_eq!(expected[0]["start_line"], 5);
    assert_eq!(expected[0]["truth"], "error");
    assert_eq!(expected[0]["verdicts"]["mypy"]["verdict"], "correct");
    for entry in items(&report["programs"]) {
        assert_eq!(&entry["sites"], expected, "{}", entry["path"]);
    }
}

#[test]
fn a_file_that_is_no_program_is_named_and_the_others_go_on() {
    let scratch = Scratch::new();
    let brackets = format!("x = {}{}", "(".repeat(400_000), ")".repeat(400_000));
    let files: [(&str, Vec<u8>, &str); 10] = [
        ("syntax.py", "def f(:\n".into(), "does not compile: line 1"),
        (
            "stray.py",
            "x = 1\nbreak\n".into(),
            "does not compile: line 2",
        ),
        ("binary.py", vec![0x7f, b'E', 0, 0], "is not text"),
        ("latin.py", b"x = '\xe9'\n".into(), "is not utf-8 text"),
        ("wide.py", b"\xff\xfex\0\n\0".into(), "is UTF-16"),
        (
            "import.py",
            "import no_such_package\n".into(),
            "no_such_package",
        ),
        (
            "large.py",
            "x = 1\n".repeat(200_000).into(),
            "larger than 1 MB",
        ),
        ("brackets.py", brackets.into(), "deeper than 200"),
        (
            "sum.py",
            format!("x = 1{}", "+1".repeat(300_000)).into(),
            "deeper than 200",
        ),
        (
            "signs.py",
            format!("x = {}1", "-".repeat(900_000)).into(),
            "deeper than 200",
        ),
    ];
    for (name, content, _) in &files {
        scratch.write(name, content);
    }
    scratch.write("good.py", "x: int = 1\n");
    scratch.write("empty.py", "");
    let output = scratch.run(&["eval", ".", "--checkers", FAST, "--format", "json"]);
    for (name, _, cause) in files {
        let mut lines = output.stderr.lines();
        let is_named = lines.any(|line| line.contains(name) && line.contains(cause));
        assert!(is_named, "{name}: {}", output.stderr);
    }
    let report = output.json();
    let paths = items(&report["programs"])
        .iter()
        .map(|entry| entry["path"].as_str().unwrap());
    assert_eq!(
        paths.collect::<BTreeSet<_>>(),
        ["./empty.py", "./good.py"].into()
    );
    assert_eq!(items(&report["skipped"]).len(), 10);
}

#[test]
fn every_command_skips_a_notebook_and_says_why() {
    let scratch = Scratch::new();
    let notebook =
        r#"{"cells": [{"cell_type": "code", "source": ["x: int = ''"]}], "nbformat": 4}"#;
    scratch.write("in/cells.ipynb", notebook);
    scratch.write("renamed.py", notebook);
    for command in [
        "check", "eval", "oracle", "reduce", "bisect", "promote", "infer",
    ] {
        for path in ["in/cells.ipynb", "in", "renamed.py"] {
            let output = scratch.run(&[command, path, "--checkers", FAST]);
            let printed = output.stdout + &output.stderr;
            assert!(
                printed.contains("is a Jupyter notebook"),
                "{command} {path}: {printed}"
            );
        }
    }
    scratch.write("data.json", r#"{"size": 1}"#);
    scratch.run(&["oracle", "data.json"]).refused("is JSON");
}

/// The ways in which Windows saves a text file.
fn windows_forms(text: &str) -> [Vec<u8>; 3] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let units = || marked.encode_utf16();
    [
        marked.clone().into(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
    ]
}

const PATTERN: &str = "\
description = 'Größe'
peps = [484]
family = 'own'
templates = ['''
size: int = 1
''']
";

#[test]
fn json_and_toml_load_as_windows_saves_them() {
    let rules = include_str!("../../oracle-rules/known-differences/directives.toml");
    let rules = rules.replace("\nid = \"", "\nid = \"own-");
    let export = crate::mining::issue("astral-sh/ty", 1, &["bug"]).to_string();
    for form in 0..3 {
        let scratch = Scratch::new();
        let write = |name, text: &str| scratch.write(name, &windows_forms(text)[form]);
        write("pytifex.toml", "workspace = 'größe'\n");
        write("issues.json", &export);
        write("own/size.toml", PATTERN);
        write("own/known-differences/own.toml", &rules);
        let mine = || scratch.json(&["mine", "--from", "issues.json"])["repos"][0].clone();
        assert_eq!(mine()["new_seeds"], 1);
        let index = "größe/seeds/astral-sh+ty.json";
        write(index, &fs::read_to_string(scratch.path(index)).unwrap());
        assert_eq!(mine()["new_seeds"], 0);

        let line = "generate --keep-all --patterns own --rules own --generators pattern:size --checkers ty";
        let record = scratch.json(&line.split(' ').collect::<Vec<_>>());
        assert_eq!(record["generated"], 1);
    }
    let scratch = Scratch::new();
    scratch.write("pytifex.toml", b"workspace = 'gr\xf6\xdfe'\n");
    scratch
        .run(&["corpus", "list"])
        .refused("pytifex.toml is not valid UTF-8");
}

#[test]
fn an_error_shows_the_invisible_character_that_caused_it() {
    let scratch = Scratch::new();
    scratch.write("a.py", "size\u{a0}= 1\n");
    scratch.run(&["oracle", "a.py"]).refused("\\u{a0}");
    scratch.write("pytifex.toml", "seed\u{200b}= 1\n");
    scratch.run(&["oracle", "a.py"]).refused("seed\\u{200b}=");
}

#[test]
fn nothing_to_check_is_an_error() {
    let scratch = Scratch::new();
    scratch.run(&["check", "absent.py"]).refused("absent.py");
    scratch.run(&["check", "."]).refused("no `.py` file");
    scratch.run(&["eval"]).refused("holds no run");
    scratch.write("a.pyi", "def f() -> int: ...\n");
    scratch.run(&["oracle", "a.pyi"]).refused("is a stub");
}

#[test]
fn a_program_cannot_drive_the_terminal() {
    let scratch = Scratch::new();
    scratch.write("a.py", "x: int = '\u{1b}[2J'\n");
    let output = scratch
        .run(&["eval", "a.py", "--checkers", "ty"])
        .succeeded();
    assert!(
        output.stdout.contains("x: int = '\\u{1b}[2J'"),
        "{}",
        output.stdout
    );
    assert!(!output.stdout.contains('\u{1b}'));
}

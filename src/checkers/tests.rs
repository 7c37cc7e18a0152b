//! The parsers on captured and generated output.

use std::fs;

use proptest::prelude::*;
use serde_json::json;

use super::batch::{Names, schedule};
use super::drivers::{ColumnUnit, Help, driver};
use super::{Selection, signature};
use crate::model::diagnostic::{Severity, Tool};

const CAPTURES: [(Tool, [&str; 2]); 5] = [
    (Tool::Mypy, ["1.19.0", "2.5.0"]),
    (Tool::Pyright, ["1.1.407", "1.1.414"]),
    (Tool::Pyrefly, ["0.44.2", "1.5.3"]),
    (Tool::Ty, ["0.0.1a32", "1.5.0"]),
    (Tool::Zuban, ["0.3.0", "0.11.1"]),
];

fn captured(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/checker-output");
    fs::read_to_string(format!("{folder}/{name}.txt")).unwrap()
}

/// The names that the captured programs had.
fn captured_names() -> Names {
    Names {
        prefix: "ptfx".to_owned(),
    }
}

/// What each checker printed for `sample.py`.
fn reports() -> impl Iterator<Item = (Tool, String)> {
    let read = |tool: Tool, version| (tool, captured(&format!("{}-{version}", tool.name())));
    (CAPTURES.into_iter()).flat_map(move |(tool, versions)| versions.map(|it| read(tool, it)))
}

#[test]
fn every_captured_report_gives_the_same_errors_and_revealed_type() {
    for (tool, stdout) in reports() {
        let entries = driver(tool).parse(&stdout).unwrap().entries;
        let diagnostics = || entries.iter().map(|entry| &entry.diagnostic);
        let errors: Vec<_> = (diagnostics().filter(|it| it.severity == Severity::Error))
            .map(|it| (it.line, it.rule.is_some()))
            .collect();
        assert_eq!(errors, [(5, true), (6, true)], "{stdout}");
        assert_eq!(diagnostics().find(|it| it.line == 5).unwrap().column, 17);
        let revealed: Vec<String> = diagnostics()
            .filter_map(|it| driver(tool).revealed(&it.message))
            .map(|shown| captured_names().scrub(shown).replace("builtins.", ""))
            .collect();
        assert_eq!(revealed.len(), 2, "{stdout}");
        assert_eq!(revealed[0], "list[Foo]");
    }
}

#[test]
fn a_report_that_is_cut_short_is_refused() {
    for (tool, stdout) in reports() {
        let lines: Vec<&str> = stdout.trim().lines().collect();
        for kept in 0..lines.len() {
            let start = lines[..kept].join("\n");
            assert!(driver(tool).parse(&start).is_err(), "{start}");
        }
    }
}

#[test]
fn captured_crashes_have_these_signatures() {
    let expected = [
        (
            "mypy-exception",
            "IndexError: list index out of range at store_argument_type < check_func_def < check_func_item",
        ),
        ("pyrefly-overflow", "stack overflow"),
        (
            "pyright-overflow",
            "stack overflow in retainTypeAlias, typeEvaluator.ts, typeUtils.ts",
        ),
        (
            "zuban-panic",
            "panic in inferred.rs: internal error: entered unreachable code: Union at load_bound_method_class < as_cow_type < set_is_abstract_from_super",
        ),
        (
            "zuban-panic-with-source",
            "panic in type_helpers/class.rs: internal error: entered unreachable code: NotDefinedYet at as_type < internal_as_type < as_callable_with_options",
        ),
    ];
    for (name, signature) in expected {
        let printed = captured(&format!("crashes/{name}"));
        assert_eq!(
            signature::of_report(&printed, "").unwrap().to_string(),
            signature
        );
    }
}

#[test]
fn a_panic_among_the_diagnostics_of_ty_is_an_internal_error() {
    let panic = "fatal[panic] Panicked at crates/ty/src/types/class.rs:12:3 \
                 when checking `/batch/ptfx_m3.py`: `no base for Shape at Id(4c07)`";
    let report = driver(Tool::Ty).parse(&format!("{panic}\nFound 1 diagnostic\n"));
    let diagnostic = &report.unwrap().entries[0].diagnostic;
    assert!(driver(Tool::Ty).is_internal_error(diagnostic));
    assert_eq!(
        signature::of_report(&diagnostic.message, "class Shape: ...\n")
            .unwrap()
            .to_string(),
        "panic in types/class.rs: no base for _ at Id"
    );
}

#[test]
fn names_of_the_batch_are_scrubbed_and_their_lookalikes_stay() {
    let names = Names::unguessable_by(["pass\n"].into_iter());
    let module = names.program(7).replace(".py", "");
    let message =
        format!("{module}.pylon in \"{module}\", see {module}.py, {module}.<lambda>, ptfx_m3.A");
    assert_eq!(
        names.scrub(&message),
        "pylon in \"repro\", see repro.py, <lambda>, ptfx_m3.A"
    );
    assert!(names.mentioned_in(&message).all(|index| index == 7));
}

#[test]
fn a_flag_is_not_mistaken_for_a_longer_one() {
    let help = Help("  --mode-x <X>\n  -j, --threads <N>".to_owned());
    assert!(help.offers("--threads") && !help.offers("--mode"));
}

#[test]
fn pyright_is_split_only_when_that_pays() {
    let costs = Tool::ALL.map(|tool| driver(tool).cost());
    let text = "x".repeat(1500);
    let runs = |count, cores| {
        let jobs = schedule::plan(&costs, &vec![text.as_str(); count], cores);
        assert_eq!(Tool::ALL[jobs[0].checker], Tool::Pyright);
        jobs.iter().filter(|it| it.checker == 1).count()
    };
    assert_eq!([runs(40, 8), runs(900, 1), runs(900, 2)], [1, 1, 2]);
}

/// One error as `tool` would print it.
fn printed(tool: Tool, line: u32, column: u32, message: &str) -> String {
    let file = "ptfx_m0.py";
    match tool {
        Tool::Mypy | Tool::Zuban => {
            format!("{file}:{line}:{column}: error: {message}  [rule]\nFound 1 error\n")
        }
        Tool::Ty => format!("{file}:{line}:{column}: error[rule] {message}\nFound 1 diagnostic\n"),
        Tool::Pyrefly => json!({"errors": [{"path": file, "line": line, "column": column,
            "name": "rule", "description": message}]})
        .to_string(),
        Tool::Pyright => json!({"generalDiagnostics": [{"file": file, "severity": "error",
            "rule": "rule", "message": message,
            "range": {"start": {"line": line - 1, "character": column - 1}}}]})
        .to_string(),
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(96))]

    #[test]
    fn a_diagnostic_survives_printing_and_parsing(
        line in 1..100_000_u32,
        column in 1..500_u32,
        message in r"[a-z](\n? ?[!-~é😀]|: error: |  \[misc\]){0,30}",
    ) {
        for tool in Tool::ALL {
            let report = driver(tool).parse(&printed(tool, line, column, &message)).unwrap();
            prop_assert_eq!(report.entries.len(), 1);
            let found = &report.entries[0].diagnostic;
            prop_assert_eq!((found.line, found.column), (line, column));
            prop_assert_eq!((&found.message, found.rule.as_deref()), (&message, Some("rule")));
        }
    }

    #[test]
    fn noise_is_neither_a_report_nor_a_crash(noise in r"(\PC|\n){0,200}") {
        for tool in Tool::ALL {
            prop_assert!(driver(tool).parse(&noise).is_err());
        }
        prop_assert_eq!(signature::of_report(&noise, &noise), None);
        prop_assert!(signature::normalise(&noise, &noise).chars().count() <= 120);
    }

    #[test]
    fn a_signature_ignores_names_and_numbers(name in "[A-Z][a-z]{2}[A-Z]", number: u32) {
        let report = format!(
            "Traceback (most recent call last):\n  File \"a.py\", line {number}, in visit\n\
             KeyError: no slot {number:#x} for '{name}' in {name} <Info {number}>\n"
        );
        let signature = signature::of_report(&report, &format!("class {name}: ...\n"));
        prop_assert_eq!(signature.unwrap().to_string(), "KeyError: no slot _ for _ in _ at visit");
    }

    #[test]
    fn a_recursion_has_one_signature_wherever_the_stack_ends(
        depth in 30..90_usize,
        top in prop::collection::vec("[a-z]{5}", 0..4),
    ) {
        let cycle = ["visit", "accept", "expand"].into_iter().cycle().take(depth);
        let frames: Vec<String> = (cycle.chain(top.iter().map(String::as_str)))
            .map(|name| format!("  File \"a.py\", line 1, in {name}\n"))
            .collect();
        let frames = frames.concat();
        let report = format!("Traceback (most recent call last):\n{frames}RecursionError: deep\n");
        let signature = signature::of_report(&report, "").unwrap().to_string();
        prop_assert_eq!(signature, "stack overflow in accept, expand, visit");
    }

    #[test]
    fn columns_come_out_in_characters(before in "[aé€😀]{0,9}") {
        let (line, expected) = (format!("{before}x"), before.chars().count() as u32 + 1);
        let utf16 = before.encode_utf16().count() as u32;
        prop_assert_eq!(ColumnUnit::Utf16.to_characters(&line, utf16 + 1), expected);
        prop_assert_eq!(ColumnUnit::Utf8.to_characters(&line, before.len() as u32 + 1), expected);
    }

    #[test]
    fn a_selection_that_parses_reads_back_the_same(
        text in "((ty|mypy|x)(@latest|@1\\.[0-9]a?|=[a-z/é@=]{0,4}|@|é)?,?){0,3}",
    ) {
        if let Ok(selection) = text.parse::<Selection>() {
            prop_assert_eq!(selection.to_string().parse::<Selection>().unwrap(), selection);
        }
    }

    #[test]
    fn a_plan_holds_every_pair_once(count in 0..2500_usize, cores in 0..40_usize) {
        let costs = Tool::ALL.map(|tool| driver(tool).cost());
        let mut seen = vec![[0; 5]; count];
        for job in schedule::plan(&costs, &vec!["pass\n"; count], cores) {
            prop_assert!((1..=1000).contains(&job.programs.len()));
            for program in job.programs {
                seen[program][job.checker] += 1;
            }
        }
        prop_assert!(seen.iter().all(|row| *row == [1; 5]));
    }
}

#[test]
fn the_printed_command_overrides_settings_in_the_program_as_a_batch_does() {
    let flags = |text| driver(Tool::Ty).unconfigured_flags(&Help::default(), text);
    let script = "# /// script\n# [tool.ty.rules]\n# invalid-assignment = 'ignore'\n# ///\n";
    assert_eq!(flags(script), ["--config-file", "/dev/null"]);
    assert!(flags("pass\n").is_empty());
}

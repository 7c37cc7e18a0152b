//! mypy's `[case NAME]`, which zuban also uses.
//!
//! mypy's test is for `pythoneval.test`, because its `check-*.test` files replace typeshed with
//! small fixtures, on which most findings would fail for another reason.

use std::fmt::Write;

use anyhow::Result;

use super::{Expectation, Said, Test, first_line};
use crate::model::diagnostic::{Severity, Tool};
use crate::model::witness::sentence;
use crate::report::terminal::count;

/// Both harnesses allow `...` as the body of any function.
const NOT_IN_TESTS: &str = "empty-body";

pub fn write(test: &Test<'_>) -> Result<String> {
    test.ensure_plain(|line| {
        let markers = ["# E:", "# N:", "# W:", "# flags:"];
        line.starts_with("--") || line.ends_with('\\') || markers.iter().any(|it| line.contains(it))
    })?;
    let finding = test.case.finding;
    let is_mypy = finding.checker == Tool::Mypy;
    let mut advice = vec![if is_mypy {
        "For test-data/unit/pythoneval.test. --error-summary keeps it from running the program."
    } else {
        "For a file in crates/zuban_python/tests/mypylike/tests."
    }];
    if test
        .expectations
        .iter()
        .any(|it| matches!(it.said, Said::Missed(_)))
    {
        advice.push("Replace the text of the expected error with the message that the fix gives.");
    }
    let name: String = test
        .name
        .iter()
        .map(|word| sentence(word).replace('.', ""))
        .collect();
    let mut case = format!(
        "{}[case test{name}]\n# flags: {}{}\n{}",
        test.comment("--", &advice),
        flags(&finding.command),
        if is_mypy { " --error-summary" } else { "" },
        escaped(test.case.program)
    );
    for (path, source) in finding.support.files() {
        let _ = write!(case, "[file {path}]\n{}", escaped(source));
    }
    let expected: Vec<&Expectation<'_>> = (test.expectations.iter())
        .filter(
            |it| !matches!(it.said, Said::Kept(said) if said.rule.as_deref() == Some(NOT_IN_TESTS)),
        )
        .collect();
    if is_mypy || !expected.is_empty() {
        case += "[out]\n";
    }
    let file = if is_mypy { "_program.py" } else { "__main__" };
    for Expectation { line, said } in &expected {
        let severity = if said.severity() == Severity::Note {
            "note"
        } else {
            "error"
        };
        // The flags take the first line.
        let _ = writeln!(
            case,
            "{file}:{}: {severity}: {}",
            line + 1,
            message(test, said)
        );
    }
    if is_mypy {
        let errors = (expected.iter()).filter(|it| it.said.severity() != Severity::Note);
        let _ = match errors.count() {
            0 => writeln!(case, "Success: no issues found in 1 source file"),
            errors => writeln!(
                case,
                "Found {} in 1 file (checked 1 source file)",
                count(errors, "error")
            ),
        };
    }
    Ok(case)
}

fn message(test: &Test<'_>, said: &Said<'_>) -> String {
    match said {
        Said::Kept(said) => first_line(&said.message).to_owned(),
        Said::Revealed(ty) => format!("Revealed type is \"{}\"", first_line(ty)),
        // mypy and zuban word their errors alike, so the other one's is the best guess.
        Said::Missed(reason) => {
            let case = test.case;
            let is_alike = |name| matches!(Tool::named(name), Some(Tool::Mypy | Tool::Zuban));
            let alike = case
                .others()
                .filter(|it| is_alike(Tool::name_in(&it.checker)));
            let theirs = alike.flat_map(|it| case.errors_at_site(it)).next();
            first_line(theirs.map_or(reason, |it| &it.message)).to_owned()
        }
    }
}

/// The options of the finding's command. mypy's harness reads the version only after `=`.
fn flags(command: &str) -> String {
    let words = command
        .split_whitespace()
        .skip_while(|it| !it.starts_with('-'));
    let options: Vec<&str> = words.filter(|it| *it != "repro.py").collect();
    options
        .join(" ")
        .replace("--python-version ", "--python-version=")
}

/// A backslash keeps a line of code from being read as a section.
fn escaped(source: &str) -> String {
    let lines = source.lines();
    lines
        .flat_map(|line| [if line.starts_with('[') { "\\" } else { "" }, line, "\n"])
        .collect()
}

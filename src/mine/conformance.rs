//! Reads, from a checkout of python/typing, where each checker fails the conformance suite.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::Regex;
use serde::Deserialize;
use walkdir::WalkDir;

use crate::model::diagnostic::Tool;
use crate::model::seed::Kind;
use crate::model::upstream::{KnownBug, Marker, Source, Upstream};
use crate::process::check_stop;
use crate::report::terminal::name_damaged;
use crate::store::files::read_text;

const RESULTS_URL: &str = "https://github.com/python/typing/blob/HEAD/conformance/results";

/// Such as `Line 24: Expected 1 errors`, `Lines 7, 8: Expected error` or `Line 3: Unexpected errors`.
static DIFFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^Lines? ([0-9, ]+): (Expected|Unexpected) ").expect("the expression is valid")
});

/// `results/<checker>/<test>.toml`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct TestResult {
    /// The scorer's judgement, which overrides `errors_diff`.
    conformant: String,
    errors_diff: String,
}

/// One known bug for each test that a checker fails. `checkout` may also be its `conformance` folder.
/// A file that cannot be read is named on standard error.
pub fn read(checkout: &Path) -> Result<Vec<KnownBug>> {
    let is_suite = |folder: &PathBuf| {
        ["results", "tests"]
            .iter()
            .all(|it| folder.join(it).is_dir())
    };
    let mut places = [checkout.join("conformance"), checkout.to_owned()].into_iter();
    let suite = places.find(is_suite).with_context(|| {
        let shown = checkout.display();
        format!("found no conformance results in {shown}; name a checkout of python/typing")
    })?;
    let mut bugs = Vec::new();
    for checker in Tool::ALL {
        let files = WalkDir::new(suite.join("results").join(checker.name())).max_depth(1);
        for file in files.sort_by_file_name().into_iter().flatten() {
            check_stop()?;
            let name = file.file_name().to_string_lossy();
            if let Some(test) = name.strip_suffix(".toml") {
                let failure = failure(&suite, checker, test).inspect_err(name_damaged);
                bugs.extend(failure.ok().flatten());
            }
        }
    }
    Ok(bugs)
}

/// `None` if the checker passes, or if the test is a stub, which Pytifex cannot run.
fn failure(suite: &Path, checker: Tool, test: &str) -> Result<Option<KnownBug>> {
    let file = format!("{}/{test}.toml", checker.name());
    let path = suite.join("results").join(&file);
    let result: TestResult = toml::from_str(&read_text(&path)?)
        .with_context(|| format!("{} is not a conformance result", path.display()))?;
    let (markers, program) = (markers(&result), suite.join(format!("tests/{test}.py")));
    if markers.is_empty() || !program.exists() {
        return Ok(None);
    }
    Ok(Some(KnownBug {
        checker,
        record: Upstream {
            source: Source::Conformance,
            title: test.to_owned(),
            url: format!("{RESULTS_URL}/{file}"),
        },
        code: read_text(&program)?.replace("\r\n", "\n"),
        markers,
    }))
}

fn markers(result: &TestResult) -> Vec<Marker> {
    let mut markers = Vec::new();
    let differences = DIFFERENCE.captures_iter(&result.errors_diff);
    for difference in differences.filter(|_| result.conformant != "Pass") {
        let (kind, what) = match &difference[2] {
            "Expected" => (Kind::FalseNegative, "no error"),
            _ => (Kind::FalsePositive, "a false error"),
        };
        let lines = (difference[1].split(',')).filter_map(|it| it.trim().parse::<u32>().ok());
        markers.extend(lines.map(|line| Marker {
            lines: Some(line..=line),
            kind: Some(kind),
            text: format!("{what} on line {line}"),
        }));
    }
    markers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_of_a_difference_is_marked_unless_the_test_was_scored_as_passed() {
        let marked = |conformant: &str| {
            let errors_diff = "Line 3: Expected 1 errors\nLines 7, 9: Expected error (tag 'a')\n\
                               Line 12: Unexpected errors ['a.py:12: Line 4: Expected it']\n";
            let found = markers(&TestResult {
                conformant: conformant.to_owned(),
                errors_diff: errors_diff.to_owned(),
            });
            let place = |it: Marker| (*it.lines.unwrap().start(), it.kind.unwrap());
            found.into_iter().map(place).collect::<Vec<_>>()
        };
        let (missed, wrong) = (Kind::FalseNegative, Kind::FalsePositive);
        assert_eq!(
            marked("Partial"),
            [(3, missed), (7, missed), (9, missed), (12, wrong)]
        );
        assert_eq!(marked("Pass"), []);
    }
}

//! A finding as a regression test, in the format of its checker's own suite.
//!
//! The test expects the right answer, so it fails until the fault is fixed. Whatever the checker
//! says away from the site is expected as it is, so that the test fails for this fault alone.

mod data_driven;
mod mdtest;
mod sample;
mod testcase;

use std::fmt::Write;

use anyhow::{Result, bail};
use ruff_text_size::Ranged;

use super::wording::Case;
use crate::model::diagnostic::{Diagnostic, Severity, Tool};
use crate::model::finding::{FaultKind, Finding, Tier};
use crate::report::terminal::plain;

/// Comments are wrapped to this many characters.
const WIDTH: usize = 88;

/// What the formats share.
struct Test<'a> {
    case: &'a Case<'a>,
    /// Lower-case words that end in the finding's id.
    name: Vec<String>,
    title: String,
    /// Paragraphs that say what the test expects and why.
    notes: Vec<String>,
    /// In the order of their lines.
    expectations: Vec<Expectation<'a>>,
}

struct Expectation<'a> {
    line: u32,
    said: Said<'a>,
}

enum Said<'a> {
    /// The checker says it today, and the finding does not dispute it.
    Kept(&'a Diagnostic),
    /// The error that it misses, with the reason for it.
    Missed(String),
    /// The type that it should reveal, as another checker spells it.
    Revealed(&'a str),
}

pub fn regression_test(finding: &Finding, program: &str) -> Result<String> {
    of_case(&Case::new(finding, program))
}

pub fn of_case(case: &Case<'_>) -> Result<String> {
    let finding = case.finding;
    if let Some(why) = finding.withdrawal() {
        bail!(
            "{} is withdrawn, so there is nothing to test: {why}",
            finding.id
        );
    }
    if finding.verdict == FaultKind::Unstable {
        bail!(
            "{0} takes two runs to show, and a test in the checker's suite makes one; \
             `pytifex report {0}` gives both",
            finding.id
        );
    }
    let test = Test::of(case);
    let written = match finding.checker {
        Tool::Mypy | Tool::Zuban => data_driven::write(&test)?,
        Tool::Pyright => sample::write(&test),
        Tool::Pyrefly => testcase::write(&test)?,
        Tool::Ty => mdtest::write(&test)?,
    };
    Ok(plain(&written))
}

impl<'a> Test<'a> {
    fn of(case: &'a Case<'a>) -> Self {
        let finding = case.finding;
        let features = finding.signature.features.iter().take(2);
        let name = features.chain([&finding.id]).flat_map(|it| {
            let words = it.split(|it: char| !it.is_ascii_alphanumeric());
            words
                .filter(|it| !it.is_empty())
                .map(str::to_ascii_lowercase)
        });
        let mut test = Self {
            case,
            name: name.collect(),
            title: format!(
                "{} {} {}",
                finding.checker.name(),
                finding.version,
                case.title()
            ),
            notes: Vec::new(),
            expectations: Vec::new(),
        };
        test.expect_the_right_answer();
        test.expectations.sort_by_key(|it| it.line);
        test
    }

    fn expect_the_right_answer(&mut self) {
        let (case, finding) = (self.case, self.case.finding);
        let (is_lead, is_reveal) = (finding.tier() == Tier::Lead, case.is_about_revealed_type());
        let reasons = if is_lead { Vec::new() } else { case.reasons() };
        self.notes.push(if is_lead {
            "Nothing proves who is right. This test expects the other checkers' answer.".to_owned()
        } else {
            reasons.join(" ")
        });
        let is_disputed = |said: &Diagnostic| {
            case.lines.contains(&said.line)
                && match finding.verdict {
                    _ if is_reveal => said.revealed.is_some(),
                    FaultKind::FalsePositive => said.revealed.is_none(),
                    _ => false,
                }
        };
        let kept = case.own_diagnostics().iter().filter(|it| !is_disputed(it));
        self.expectations.extend(kept.map(|said| Expectation {
            line: said.line,
            said: Said::Kept(said),
        }));
        let said = match finding.verdict {
            FaultKind::Crash | FaultKind::Timeout => {
                let advice = "Once the check finishes, add any errors that it rightly reports.";
                return self.notes.push(advice.to_owned());
            }
            _ if is_reveal => {
                let advice = "Spell the expected type as this checker does.";
                self.notes.push(advice.to_owned());
                Said::Revealed(case.revealed_by_others().map_or("...", |(_, ty)| ty))
            }
            FaultKind::FalsePositive | FaultKind::Unstable => return,
            FaultKind::FalseNegative => {
                let reason = reasons.into_iter().next();
                Said::Missed(reason.unwrap_or("Other checkers report an error here.".to_owned()))
            }
        };
        let line = case.line();
        self.expectations.push(Expectation { line, said });
    }

    /// The title, the notes and `more`, as wrapped lines that each start with `marker`.
    fn comment(&self, marker: &str, more: &[&str]) -> String {
        let notes = self.notes.iter().map(String::as_str);
        let paragraphs = [self.title.as_str()]
            .into_iter()
            .chain(notes)
            .chain(more.iter().copied());
        paragraphs
            .map(|it| wrapped(&format!("{marker} "), it))
            .collect()
    }

    /// `program`, with the comments that `comments` gives for each expectation. One goes at the
    /// end of its line if it may and can, and otherwise they go above it.
    fn annotated(
        &self,
        program: &str,
        may_trail: bool,
        comments: impl Fn(&Said<'_>) -> Vec<String>,
    ) -> String {
        let mut text = String::new();
        for (number, line) in (1..).zip(program.lines()) {
            let here = self.expectations.iter().filter(|it| it.line == number);
            let here: Vec<String> = here.flat_map(|it| comments(&it.said)).collect();
            if let [only] = &here[..]
                && may_trail
                && self.takes_comment(number, line)
            {
                let _ = writeln!(text, "{line}  # {only}");
                continue;
            }
            let indent = &line[..line.len() - line.trim_start().len()];
            for comment in here {
                let _ = writeln!(text, "{indent}# {comment}");
            }
            let _ = writeln!(text, "{line}");
        }
        text
    }

    /// Not if it has a comment already, or goes on in the next line as a string or after `\`.
    fn takes_comment(&self, number: u32, line: &str) -> bool {
        let Some(module) = &self.case.module else {
            return false;
        };
        let runs_on = module.tokens().iter().any(|token| {
            let is_line_end = module.source(token).trim().is_empty();
            !is_line_end
                && (module.line_at(token.start())..module.line_at(token.end())).contains(&number)
        });
        !runs_on && !line.contains('#') && !line.ends_with('\\')
    }

    /// Fails if the harness would take a line of the program or its modules for its own notation.
    fn ensure_plain(&self, is_notation: impl Fn(&str) -> bool) -> Result<()> {
        let finding = self.case.finding;
        for (path, text) in [("repro.py", self.case.program)]
            .into_iter()
            .chain(finding.support.files())
        {
            if let Some(index) = text.lines().position(&is_notation) {
                bail!(
                    "{}'s test harness would misread line {} of {path}; write this test by hand, \
                     from `pytifex report {}`",
                    finding.checker.name(),
                    index + 1,
                    finding.id
                );
            }
        }
        Ok(())
    }

    /// The major and minor version that the finding targets.
    fn python(&self) -> (u8, u8) {
        let mut parts = self.case.finding.python.split('.').map(str::parse);
        match (
            self.case.finding.environment.target_version,
            parts.next(),
            parts.next(),
        ) {
            (Some(target), ..) => (target.major, target.minor),
            (None, Some(Ok(major)), Some(Ok(minor))) => (major, minor),
            _ => (3, 13),
        }
    }
}

impl Said<'_> {
    fn severity(&self) -> Severity {
        match self {
            Self::Kept(said) => said.severity,
            Self::Missed(_) => Severity::Error,
            Self::Revealed(_) => Severity::Note,
        }
    }
}

/// Lines of about `WIDTH` characters, each after `prefix`.
fn wrapped(prefix: &str, paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
            _ => lines.push(format!("{prefix}{word}")),
        }
    }
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

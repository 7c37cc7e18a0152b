//! Reads one run of a checker: either diagnostics for every program, or a failure.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::names::CANARY_SUFFIX;
use super::{Batch, Names};
use crate::checkers::checker::Checker;
use crate::checkers::drivers::{Entry, Report, pattern};
use crate::checkers::signature;
use crate::model::diagnostic::{Diagnostic, Failure, FailureKind, Outcome, Severity};
use crate::model::signature::FailureSignature;
use crate::process::{Exceeded, Finished};

const DETAIL_LINES: usize = 40;

/// The folders above a checker's own files. They hold the user's name, which should not end up in a
/// public issue.
static INSTALL_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"/[^"'():]*/(site-packages|bin)/"#));

/// Why a run says nothing reliable about the programs in it.
pub struct RunFailure {
    /// What the program gets if it was the only one.
    pub outcome: Outcome,
    /// The program that the checker itself named.
    pub suspect: Option<usize>,
    /// Pytifex stopped it at its limit of time, memory or output.
    pub reached_limit: bool,
}

impl RunFailure {
    /// The only other failure is an error at which mypy gave up.
    pub fn is_crash_or_hang(&self) -> bool {
        matches!(self.outcome, Outcome::Failure(_))
    }

    pub fn is_timeout(&self) -> bool {
        matches!(&self.outcome, Outcome::Failure(failure) if failure.kind == FailureKind::Timeout)
    }
}

pub struct RunOutput<'a> {
    pub checker: &'a Checker,
    pub batch: &'a Batch<'a>,
    pub indices: &'a [usize],
    pub finished: &'a Finished,
}

impl RunOutput<'_> {
    /// One list for each of `indices`.
    pub fn diagnostics(&self) -> Result<Vec<Vec<Diagnostic>>, RunFailure> {
        let Finished { exit, stderr, .. } = self.finished;
        if let Some(limit) = self.finished.exceeded {
            return Err(self.limit_exceeded(limit));
        }
        let report = match self.checker.driver.parse(&self.finished.stdout) {
            Ok(report) => report,
            Err(cause) => {
                let printed = self.printed();
                let cause = format!("Its output cannot be read: {cause:#}");
                return Err(self.crash(&printed, FailureSignature::UnreadableOutput, &cause));
            }
        };
        let is_internal = |entry: &&Entry| self.checker.driver.is_internal_error(&entry.diagnostic);
        if let Some(Entry { file, diagnostic }) = report.entries.iter().find(is_internal) {
            let printed = format!("{}\nin {file}\n{stderr}", diagnostic.message);
            let message = self.batch.scrub(&diagnostic.message);
            let fallback =
                |text: &str| FailureSignature::message(signature::normalise(&message, text));
            return Err(self.failure(&printed, fallback, "It reported an internal error"));
        }
        let expected_codes = if report.is_blocked { 0..=2 } else { 0..=1 };
        if signature::reports_crash(stderr)
            || !(exit.code()).is_some_and(|code| expected_codes.contains(&code))
        {
            return Err(self.crash(stderr, FailureSignature::message("failed"), "It failed"));
        }
        if report.is_blocked {
            return Err(self.blocked(report));
        }
        if let Some(fault) = canary_fault(&report, &self.batch.names) {
            return Err(self.crash(stderr, FailureSignature::IncompleteOutput, fault));
        }
        let mut by_program = self.by_program(report.entries);
        let take = |index| by_program.remove(index).unwrap_or_default();
        Ok(self.indices.iter().map(take).collect())
    }

    fn limit_exceeded(&self, limit: Exceeded) -> RunFailure {
        let Finished { cpu, wall, .. } = self.finished;
        let (kind, signature, detail) = match limit {
            Exceeded::Time => (
                FailureKind::Timeout,
                FailureSignature::Timeout,
                format!("Stopped after {wall:.1?}, with {cpu:.1?} of CPU time"),
            ),
            Exceeded::Memory => (
                FailureKind::Crash,
                FailureSignature::OutOfMemory,
                format!("Stopped at {} MB", self.finished.peak_memory >> 20),
            ),
            Exceeded::Output => (
                FailureKind::Crash,
                FailureSignature::message("endless output"),
                "Stopped for printing without end".to_owned(),
            ),
        };
        RunFailure {
            outcome: Outcome::Failure(Failure {
                kind,
                signature,
                detail,
            }),
            suspect: None,
            reached_limit: true,
        }
    }

    /// `fallback` is the signature when neither `printed` nor the exit status tells more.
    fn crash(&self, printed: &str, fallback: FailureSignature, summary: &str) -> RunFailure {
        let of_exit = signature::of_exit(self.finished.exit, self.checker.id.tool);
        self.failure(printed, |_| of_exit.unwrap_or(fallback), summary)
    }

    /// `fallback` gets the program, and gives the signature when `printed` holds no crash report.
    fn failure(
        &self,
        printed: &str,
        fallback: impl FnOnce(&str) -> FailureSignature,
        summary: &str,
    ) -> RunFailure {
        let exit = self.finished.exit;
        let scrubbed = self.batch.scrub(printed);
        let suspect = self.named_in(printed);
        let text = self.text(suspect);
        let signature = signature::of_report(&scrubbed, text).unwrap_or_else(|| fallback(text));
        let detail = format!("{}\n{summary} ({exit})", abridge(&scrubbed));
        RunFailure {
            outcome: Outcome::Failure(Failure {
                kind: FailureKind::Crash,
                signature,
                detail: self.batch.scrub(detail.trim_start()),
            }),
            suspect,
            reached_limit: false,
        }
    }

    /// The program that a crash report names. Ordinary diagnostics that were printed before the
    /// crash name innocent programs, and are passed over.
    fn named_in(&self, report: &str) -> Option<usize> {
        let is_diagnostic = |line: &str| {
            line.contains(": note: ") || (line.contains(": error: ") && !line.contains("INTERNAL"))
        };
        (report.lines().filter(|line| !is_diagnostic(line))).find_map(|line| self.program_in(line))
    }

    /// The first program of this run that `text` names.
    fn program_in(&self, text: &str) -> Option<usize> {
        (self.batch.names.mentioned_in(text)).find(|index| self.indices.contains(index))
    }

    /// mypy gave up at its last error. If that lies in an imported module, the program gets it on
    /// line 1.
    fn blocked(&self, mut report: Report) -> RunFailure {
        let mut errors = report.entries.iter_mut();
        let Some(last) = errors.rfind(|entry| entry.diagnostic.severity == Severity::Error) else {
            return self.crash(
                &self.printed(),
                FailureSignature::IncompleteOutput,
                "It stopped early",
            );
        };
        last.diagnostic.rule = Some(Diagnostic::BLOCKER.to_owned());
        let suspect = self.program_in(&last.file);
        let elsewhere = Diagnostic {
            line: 1,
            column: 1,
            message: (self.batch).scrub(&format!("{}: {}", last.file, last.diagnostic.message)),
            ..last.diagnostic.clone()
        };
        let own = suspect.and_then(|index| self.by_program(report.entries).remove(&index));
        RunFailure {
            outcome: Outcome::Diagnostics(own.unwrap_or_else(|| vec![elsewhere])),
            suspect,
            reached_limit: false,
        }
    }

    /// Sites lie in main files, so whatever was reported in another file is dropped.
    fn by_program(&self, entries: Vec<Entry>) -> BTreeMap<usize, Vec<Diagnostic>> {
        let mut lists: BTreeMap<usize, Vec<Diagnostic>> = BTreeMap::new();
        for entry in entries {
            let index = self.batch.names.mentioned_in(&entry.file).last();
            let Some((index, text)) = index.and_then(|it| Some((it, self.batch.texts.get(it)?)))
            else {
                continue;
            };
            let diagnostic = self.normalised(entry.diagnostic, text);
            lists.entry(index).or_default().push(diagnostic);
        }
        for list in lists.values_mut() {
            list.sort_by_key(|diagnostic| diagnostic.line);
        }
        lists
    }

    /// A diagnostic about the file `text`, without the batch's names and with its column in characters.
    pub fn normalised(&self, mut diagnostic: Diagnostic, text: &str) -> Diagnostic {
        let driver = self.checker.driver;
        diagnostic.message = self.batch.scrub(&diagnostic.message);
        if diagnostic.severity == Severity::Note {
            diagnostic.revealed = driver.revealed(&diagnostic.message).map(str::to_owned);
        }
        if !text.is_ascii()
            && let Some(line) = text.lines().nth(diagnostic.line as usize - 1)
        {
            let unit = driver.column_unit(&self.checker.id.version);
            diagnostic.column = unit.to_characters(line, diagnostic.column);
        }
        diagnostic
    }

    fn printed(&self) -> String {
        format!("{}\n{}", self.finished.stdout, self.finished.stderr)
    }

    /// The program whose names are blanked in the signature. In a run of several with no suspect,
    /// any will do: that run is split, and its signature is not used.
    fn text(&self, suspect: Option<usize>) -> &str {
        let index = suspect.or(self.indices.first().copied());
        let of_project = self.batch.project_files.first().map_or("", |it| it.1);
        index.map_or(of_project, |index| self.batch.texts[index])
    }
}

/// How the report contradicts the canaries' known answers, if it does.
fn canary_fault(report: &Report, names: &Names) -> Option<&'static str> {
    let is_reported = |name: &str, severities: &[Severity]| {
        let mut entries = report.entries.iter();
        entries.any(|it| it.file.ends_with(name) && severities.contains(&it.diagnostic.severity))
    };
    let is_flagged = |name: &String| is_reported(name, &[Severity::Error, Severity::Warning]);
    if !names.faulty_canaries().iter().all(is_flagged) {
        Some("It reported no error in a program that has two")
    } else if is_reported(&names.valid_canary(), &[Severity::Error]) {
        Some("It reported an error in a valid program")
    } else {
        None
    }
}

/// Keeps both ends: Python puts the cause of a crash last, Rust and Node first.
fn abridge(printed: &str) -> String {
    let lines = printed.lines().filter(|line| !line.trim().is_empty());
    let mut lines: Vec<&str> = lines.filter(|line| !line.contains(CANARY_SUFFIX)).collect();
    if lines.len() > DETAIL_LINES {
        lines.splice(DETAIL_LINES / 2..lines.len() - DETAIL_LINES / 2, ["..."]);
    }
    let shown = |line: &&str| format!("{:.300}", INSTALL_FOLDER.replace_all(line, "$1/"));
    let lines: Vec<String> = lines.iter().map(shown).collect();
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_report_does_not_say_where_the_checker_is_installed() {
        let frames = "at f (/home/a b/.cache/x/site-packages/pyright/a.js:1:2)\n\
                      File \"/home/a/bin/mypy\", line 3";
        assert_eq!(
            super::abridge(frames),
            "at f (site-packages/pyright/a.js:1:2)\nFile \"bin/mypy\", line 3"
        );
    }
}

//! What each checker said about a finding's program, kept apart from what Pytifex says of its run.

use serde::Serialize;

use crate::model::diagnostic::{Diagnostic, Failure, Outcome, Tool};
use crate::model::finding::{CheckerOutput, Finding};

#[derive(Serialize)]
pub struct ShownOutput {
    pub checker: String,
    pub is_accused: bool,
    /// It crashed or hung, so `text` may be a long traceback.
    pub has_failed: bool,
    /// The checker's own words. May be empty.
    pub text: String,
    /// Ours, such as "No errors.".
    pub remark: Option<String>,
}

impl ShownOutput {
    /// One for each checker, or for an answer that moves, one for each of the two runs.
    pub fn all_of(finding: &Finding) -> Vec<Self> {
        let Some(instability) = &finding.instability else {
            let shown = |it: &CheckerOutput| {
                let heading = format!("{} {}", Tool::name_in(&it.checker), it.version);
                Self::new(heading, finding.accuses(it), &it.outcome)
            };
            return finding.outputs.iter().map(shown).collect();
        };
        let checker = format!("{} {}", finding.checker.name(), finding.version);
        let second = instability.variation.circumstance();
        [
            ("at first", &instability.first),
            (second, &instability.second),
        ]
        .map(|(when, run)| Self::new(format!("{checker} {when}"), true, &run.outcome))
        .into()
    }

    fn new(checker: String, is_accused: bool, outcome: &Outcome) -> Self {
        let (text, remark) = match outcome {
            Outcome::Failure(failure) => printed_and_ending(failure),
            Outcome::Diagnostics(all) => (
                all.iter().map(line_of).collect::<Vec<_>>().join("\n"),
                all.is_empty().then(|| "No errors.".to_owned()),
            ),
        };
        Self {
            checker,
            is_accused,
            has_failed: matches!(outcome, Outcome::Failure(_)),
            text: text.trim_end().to_owned(),
            remark,
        }
    }
}

fn line_of(diagnostic: &Diagnostic) -> String {
    format!("{}:{}: {diagnostic}", diagnostic.line, diagnostic.column)
}

/// A failure's detail is what the checker printed, then one line of ours on how its run ended.
/// After an internal error, another line of ours names the file.
fn printed_and_ending(failure: &Failure) -> (String, Option<String>) {
    let mut lines: Vec<&str> = failure
        .detail
        .lines()
        .filter(|it| *it != "in repro.py")
        .collect();
    let ending = lines.pop().map(|ours| {
        let part = |start| ours.rsplit_once(start)?.1.strip_suffix(')');
        match (part(" (exit status: "), part(" (signal: ")) {
            (Some(status), _) => format!("It ended with exit status {status}."),
            (_, Some(signal)) => format!("It was ended by signal {signal}."),
            _ => format!("{ours}."),
        }
    });
    (lines.join("\n"), ending)
}

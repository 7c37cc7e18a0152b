//! Runs one checker on a project as a whole.
//!
//! The checker gets a copy that holds only the modules. So it reads none of the project's settings
//! or ignore files, and does not take a package in `site-packages` for somebody else's code.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result};

use super::batch::{Batch, BatchRunner, RunOutput, ensure_fair_run, project_limits};
use super::checker::Checker;
use super::drivers::{Entry, Report};
use super::target::Target;
use super::{CheckerSetOptions, Pace};
use crate::model::diagnostic::{Diagnostic, Outcome, Severity};
use crate::model::project::{PLACEHOLDER, Project};
use crate::model::support::Support;

/// After this many files have stopped a checker, the others are left without its answer.
const MOST_CULPRITS: usize = 6;
/// A checker that is slow to start also reads all of a project's dependencies, whose size is unknown.
const ALLOWANCE_FOR_DEPENDENCIES: u32 = 6;

/// One checker's answers on a project.
#[derive(Debug, Default)]
pub struct ProjectAnswers {
    /// By checked file. One that the checker did not get to has no entry.
    pub outcomes: BTreeMap<String, Outcome>,
    /// The files that stopped the checker, and were replaced by a placeholder so that it could go on.
    pub replaced: Vec<String>,
}

pub struct ProjectRunner<'a> {
    pub checker: &'a Checker,
    pub target: &'a Target,
    pub options: &'a CheckerSetOptions,
}

/// Why a run gave no answers.
struct Stop {
    outcome: Outcome,
    /// The file that the checker itself named.
    file: Option<String>,
}

type RunResult = Result<BTreeMap<String, Vec<Diagnostic>>, Stop>;

impl ProjectRunner<'_> {
    pub fn check(&self, project: &Project) -> Result<ProjectAnswers> {
        let mut files = project.files.clone();
        let mut checked: Vec<&str> = project.checked.keys().map(String::as_str).collect();
        let mut answers = ProjectAnswers::default();
        let mut is_verified = self.options.is_for_reduction;
        for _ in 0..=MOST_CULPRITS {
            if checked.is_empty() {
                break;
            }
            let stop = match self.run(&files, &checked)? {
                Ok(lists) => {
                    let outcomes = lists.into_iter();
                    (answers.outcomes).extend(outcomes.map(|(k, v)| (k, Outcome::Diagnostics(v))));
                    break;
                }
                Err(stop) => stop,
            };
            // Only a checker that works without the project can be said to fail on it.
            if !std::mem::replace(&mut is_verified, true) {
                let nothing = Support::default();
                let empty = Batch::write(Vec::new(), &nothing, self.target)?;
                BatchRunner::new(self.checker, &empty, self.options, &|_| ()).verify()?;
            }
            let Some((culprit, outcome)) = self.blame(&files, &checked, stop)? else {
                self.checker.history.note_flaky(&self.checker.id);
                continue;
            };
            checked.retain(|path| *path != culprit);
            files.replace(&culprit, PLACEHOLDER);
            if project.checked.contains_key(&culprit) {
                answers.outcomes.insert(culprit.clone(), outcome);
            }
            answers.replaced.push(culprit);
        }
        Ok(answers)
    }

    /// The file that stops the checker, and how. `None` if a crash or a hang does not repeat.
    fn blame(
        &self,
        files: &Support,
        checked: &[&str],
        stop: Stop,
    ) -> Result<Option<(String, Outcome)>> {
        if let (Some(file), Outcome::Diagnostics(_)) = (&stop.file, &stop.outcome) {
            return Ok(Some((file.clone(), stop.outcome)));
        }
        if let ([only], true) = (checked, self.options.is_for_reduction) {
            return Ok(Some(((*only).to_owned(), stop.outcome)));
        }
        let alone = |file: &str| -> Result<_> {
            let again = self.run(files, &[file])?.err();
            Ok(again.map(|again| (file.to_owned(), again.outcome)))
        };
        if let Some(found) = stop.file.as_deref().map(alone).transpose()?.flatten() {
            return Ok(Some(found));
        }
        let mut suspects = checked;
        while suspects.len() > 1 {
            let (first, second) = suspects.split_at(suspects.len() / 2);
            let first_fails = self.run(files, first)?.is_err();
            suspects = if first_fails { first } else { second };
        }
        alone(suspects[0])
    }

    /// One run of the checker. The outer error is for a failure that the machine may have caused.
    fn run(&self, files: &Support, paths: &[&str]) -> Result<RunResult> {
        let checker = self.checker;
        let mut batch = Batch::write(Vec::new(), files, self.target)?;
        batch.project_files = (paths.iter())
            .map(|&path| (path, files.get(path).unwrap_or_default()))
            .collect();
        let cost = checker.driver.cost();
        let factor = match cost.pace() {
            Pace::Quick => 1,
            Pace::Moderate | Pace::Slow => ALLOWANCE_FOR_DEPENDENCIES,
        };
        let usual: f64 = files.files().map(|(_, text)| cost.of_text(text)).sum();
        let beyond: Duration = self.options.time_limit.saturating_mul(factor);
        let limits = project_limits(self.options, cost.start + usual, beyond);
        let finished = checker.run(&batch, &[], &limits, checker.is_confined())?;
        let output = RunOutput {
            checker,
            batch: &batch,
            indices: &[],
            finished: &finished,
        };
        let report = checker.driver.parse(&finished.stdout).ok();
        let Err(failure) = output.diagnostics() else {
            return Ok(Ok(by_file(&output, report.unwrap_or_default())));
        };
        ensure_fair_run(&finished, &limits, &[]).with_context(|| {
            format!(
                "{} failed, but this machine may be the cause",
                checker.id.name
            )
        })?;
        let blocker = report.as_ref().filter(|it| it.is_blocked).and_then(|it| {
            let mut entries = it.entries.iter();
            entries.rfind(|entry| entry.diagnostic.severity == Severity::Error)
        });
        let own = blocker.map(|it| (batch.scrub(&it.file), it));
        if let Some((file, Entry { diagnostic, .. })) = own.filter(|it| files.get(&it.0).is_some())
        {
            let rule = Some(Diagnostic::BLOCKER.to_owned());
            let outcome = Outcome::Diagnostics(vec![Diagnostic {
                rule,
                ..diagnostic.clone()
            }]);
            let file = Some(file);
            return Ok(Err(Stop { outcome, file }));
        }
        let internal = report.iter().flat_map(|it| &it.entries);
        let mut internal = internal.filter(|it| checker.driver.is_internal_error(&it.diagnostic));
        let crash_report = match internal.next() {
            Some(entry) => format!("{} {}", entry.file, entry.diagnostic.message),
            None => finished.stderr.clone(),
        };
        let named = paths.iter().filter(|path| crash_report.contains(**path));
        Ok(Err(Stop {
            outcome: failure.outcome,
            file: named
                .max_by_key(|path| path.len())
                .map(|it| (*it).to_owned()),
        }))
    }
}

/// A list for each checked file. mypy also reports the modules that those import, which is dropped.
fn by_file(output: &RunOutput<'_>, report: Report) -> BTreeMap<String, Vec<Diagnostic>> {
    let texts: BTreeMap<&str, &str> = output.batch.project_files.iter().copied().collect();
    let empty = texts.keys().map(|&path| (path.to_owned(), Vec::new()));
    let mut lists: BTreeMap<String, Vec<Diagnostic>> = empty.collect();
    for Entry { file, diagnostic } in report.entries {
        let file = output.batch.scrub(&file);
        let file = file.strip_prefix("./").unwrap_or(&file);
        if let Some((list, text)) = lists.get_mut(file).zip(texts.get(file)) {
            list.push(output.normalised(diagnostic, text));
        }
    }
    for list in lists.values_mut() {
        list.sort_by_key(|diagnostic| diagnostic.line);
    }
    lists
}

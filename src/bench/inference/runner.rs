//! Runs a tool on batches of snippets. A snippet that crashes the tool costs only its own answer.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::ProgressBar;

use super::suite::{Case, CaseSet, write};
use super::tools::ToolAnswer;
use crate::model::fact::Place;
use crate::process::{Exceeded, Finished, Limits, check_stop, parallel_map, scratch_folder};
use crate::promote::snippet::Snippet;
use crate::promote::tracing::Outline;
use crate::report::progress;

const PLACES_SUFFIX: &str = "_places.json";
/// Snippets in one run of a tool.
const BATCH_SIZE: usize = 50;
/// Each snippet after the first adds this fraction of the time limit to its batch.
const EXTRA_TIME: f64 = 0.1;

/// Has the tool write results into a folder of snippets.
pub type Launch<'a> = dyn Fn(&Path, &Limits) -> Result<Finished> + Sync + 'a;

type Task<'a> = (&'a Case, &'a [Place]);

pub struct Runner<'a> {
    pub launch: &'a Launch<'a>,
    /// For a run on one snippet.
    pub timeout: Duration,
    pub jobs: usize,
}

impl Runner<'_> {
    /// Fails if the tool does not work at all.
    pub fn run(&self, name: &str, cases: &[Case], outlines: &[Outline]) -> Result<Vec<ToolAnswer>> {
        self.verify()?;
        let places = outlines.iter().map(|outline| outline.places.as_slice());
        let tasks: Vec<Task> = cases.iter().zip(places).collect();
        let batches: Vec<&[Task]> = tasks.chunks(BATCH_SIZE).collect();
        let bar = progress::bar(&format!("Running {name}"), cases.len());
        let answers = parallel_map(self.jobs, &batches, |batch| self.isolate(batch, &bar));
        let answers: Vec<Vec<ToolAnswer>> = answers.into_iter().collect::<Result<_>>()?;
        Ok(answers.into_iter().flatten().collect())
    }

    /// Tries the tool on one trivial snippet. Without this, a tool that is simply broken would be
    /// retried on every snippet in turn.
    fn verify(&self) -> Result<()> {
        let canary = Case {
            set: CaseSet::Shipped,
            accusations: Vec::new(),
            path: "assignments/trial/main.py".into(),
            category: String::new(),
            snippet: Snippet {
                source: "def one():\n    return 1\n\n\nnumber = one()\n".to_owned(),
                ..Snippet::default()
            },
            truth: Vec::new(),
        };
        match self.attempt(&[(&canary, &[])])? {
            (_, Some(cause)) => bail!("it fails on a trivial snippet: {cause}"),
            _ => Ok(()),
        }
    }

    /// Keeps what a failed run finished, and tries the rest again in two halves.
    fn isolate(&self, tasks: &[Task], bar: &ProgressBar) -> Result<Vec<ToolAnswer>> {
        let (mut answers, failure) = self.attempt(tasks)?;
        let lost: Vec<usize> = match failure {
            Some(cause) if tasks.len() == 1 => {
                answers = (answers.into_iter().map(|it| it.map_err(|_| cause.clone()))).collect();
                Vec::new()
            }
            Some(_) => (0..tasks.len())
                .filter(|&it| answers[it].is_err())
                .collect(),
            None => Vec::new(),
        };
        bar.inc((tasks.len() - lost.len()) as u64);
        // If some snippets have answers, the first without one probably caused the failure, so it
        // is retried alone.
        let has_progressed = lost.len() < tasks.len();
        let cut = if has_progressed { 1 } else { lost.len() / 2 };
        let halves: [&[usize]; 2] = lost.split_at(cut.min(lost.len())).into();
        for half in halves.into_iter().filter(|half| !half.is_empty()) {
            let again: Vec<Task> = half.iter().map(|&index| tasks[index]).collect();
            for (&index, answer) in half.iter().zip(self.isolate(&again, bar)?) {
                answers[index] = answer;
            }
        }
        Ok(answers)
    }

    /// One run, and what went wrong with it.
    fn attempt(&self, tasks: &[Task]) -> Result<(Vec<ToolAnswer>, Option<String>)> {
        check_stop()?;
        let stage = scratch_folder()?;
        for (case, places) in tasks {
            case.stage(stage.path())?;
            let named = |place: &Place| Place {
                file: case.file_name(),
                ..place.clone()
            };
            let listing = serde_json::to_string(&places.iter().map(named).collect::<Vec<_>>())?;
            write(&case.companion(stage.path(), PLACES_SUFFIX), &listing)?;
        }
        let allowance = 1.0 + EXTRA_TIME * (tasks.len() - 1) as f64;
        let limits = Limits::wall_only(self.timeout.mul_f64(allowance));
        let finished = (self.launch)(stage.path(), &limits)?;
        let answers = tasks
            .iter()
            .map(|(case, _)| case.result_under(stage.path()));
        Ok((answers.collect(), failure(&finished)))
    }
}

pub fn failure(finished: &Finished) -> Option<String> {
    // The last line that is not indented names the error; indented ones are details such as a
    // traceback.
    let mut lines = finished.stderr.lines().map(str::trim_end);
    let last_error =
        lines.rfind(|line| line.starts_with(|it: char| it.is_alphanumeric() || it == '/'));
    match (finished.exceeded, last_error) {
        (Some(Exceeded::Time), _) => Some("timeout".to_owned()),
        _ if finished.exit.success() => None,
        (_, Some(words)) => Some(format!("{words:.300} ({})", finished.exit)),
        (_, None) => Some(finished.exit.to_string()),
    }
}

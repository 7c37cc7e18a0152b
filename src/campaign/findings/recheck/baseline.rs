//! Gets the answers that a recheck compares with: those of the build that had the fault, and
//! those of the other checkers. It installs a release only when the stored answer will not do.

use std::collections::BTreeMap;

use anyhow::Result;

use super::experiment::{Answered, Experiment, answers};
use crate::checkers::CheckerSet;
use crate::model::diagnostic::Tool;
use crate::model::program::Program;
use crate::model::signature::FailureSignature;
use crate::process::Stopped;
use crate::report::terminal::say;
use crate::toolchain::Toolchain;
use crate::triage::lifecycle::Conditions;

/// The answer of the build on which a finding was found, to today's program and arguments.
pub struct Baseline {
    pub answer: Answered,
    pub conditions: Conditions,
}

/// One for each experiment, or `None` where it cannot be had. `selected` holds one checker.
pub fn find(
    selected: &CheckerSet,
    experiments: &[&Experiment<'_>],
) -> Result<Vec<Option<Baseline>>> {
    let mut baselines = Vec::new();
    let mut to_run: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, experiment) in experiments.iter().enumerate() {
        let finding = &experiment.entry.finding;
        let stored = stored(selected, experiment);
        let is_current = stored.is_some() && experiment.is_as_stored();
        let is_enough = is_current && !depends_on_limits(experiment);
        // A crash that does not repeat on its own release is no longer proved.
        if is_same_release(selected, experiment) && (!is_current || finding.verdict.is_failure()) {
            baselines.push(Some(baseline(
                selected,
                selected,
                experiment,
                experiment.selected.clone(),
            )));
            continue;
        }
        if !is_enough {
            to_run.entry(&finding.version).or_default().push(index);
        }
        // It also serves if the release does not run.
        baselines.push(stored);
    }
    for (version, indices) in to_run {
        let tool = selected.ids()[0].tool.name();
        let programs: Vec<&Program> = indices.iter().map(|&it| &experiments[it].program).collect();
        let Some((release, answers)) = run(selected, &format!("{tool}@{version}"), &programs)?
        else {
            continue;
        };
        for (index, answer) in indices.into_iter().zip(answers.into_iter().flatten()) {
            baselines[index] = Some(baseline(selected, &release, experiments[index], answer));
        }
    }
    Ok(baselines)
}

/// What the pinned releases of the other four checkers say about each program. `None` if there
/// is no program, or they do not run.
pub fn references(
    selected: &CheckerSet,
    programs: &[&Program],
) -> Result<Option<Vec<Vec<Answered>>>> {
    if programs.is_empty() {
        return Ok(None);
    }
    let others = Tool::ALL
        .into_iter()
        .filter(|tool| *tool != selected.ids()[0].tool);
    let list = others.map(Tool::name).collect::<Vec<_>>().join(",");
    Ok(run(selected, &list, programs)?.map(|(_, answers)| answers))
}

/// Installs the checkers of `list` and runs them with the limits of `selected`. Only another
/// release of the same tool gets its arguments. `None`, with a message, if that fails.
fn run(
    selected: &CheckerSet,
    list: &str,
    programs: &[&Program],
) -> Result<Option<(CheckerSet, Vec<Vec<Answered>>)>> {
    let attempt = || {
        let mut options = selected.options().clone();
        let tool = selected.ids()[0].tool.name().to_owned();
        options.extra_args = [(tool, selected.extra_args(0).to_vec())].into();
        let checkers = CheckerSet::open(&Toolchain::open()?, &list.parse()?, &options)?;
        let answers = answers(&checkers, programs)?;
        anyhow::Ok((checkers, answers))
    };
    match attempt() {
        Err(error) if Stopped::behind(&error).is_none() => {
            say(format_args!("Cannot run {list} for comparison: {error:#}"));
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

/// The stored answer, unless the program or the command line has changed since.
fn stored(selected: &CheckerSet, experiment: &Experiment<'_>) -> Option<Baseline> {
    let finding = &experiment.entry.finding;
    let mut own = finding.outputs.iter().filter(|it| finding.accuses(it));
    let (Some(output), None) = (own.next(), own.next()) else {
        return None;
    };
    let answer = (output.id()?, output.outcome.clone());
    (!is_edited(experiment) && has_same_command(selected, experiment))
        .then(|| baseline(selected, selected, experiment, answer))
}

/// `source` is the build whose command line gave `answer`.
fn baseline(
    selected: &CheckerSet,
    source: &CheckerSet,
    experiment: &Experiment<'_>,
    answer: Answered,
) -> Baseline {
    let conditions = Conditions {
        is_same_release: is_same_release(selected, experiment),
        may_have_other_options: !has_same_command(source, experiment)
            || depends_on_limits(experiment),
        has_extra_arguments: !selected.extra_args(0).is_empty(),
        is_edited: is_edited(experiment),
    };
    Baseline { answer, conditions }
}

/// A local build may be fixed without changing its version, so it is never the same release.
fn is_same_release(selected: &CheckerSet, experiment: &Experiment<'_>) -> bool {
    selected.is_release(0) && experiment.selected.0.version == experiment.entry.finding.version
}

fn has_same_command(checker: &CheckerSet, experiment: &Experiment<'_>) -> bool {
    checker.command_line(0, &experiment.program) == experiment.entry.finding.command
}

/// Early findings have no `program_id`. For those, a comment or a blank line shows an edit, since
/// reduction removes both.
fn is_edited(experiment: &Experiment<'_>) -> bool {
    match experiment.entry.finding.program_id {
        Some(_) => !experiment.is_as_stored(),
        None => {
            (experiment.program.text.lines()).any(|it| it.contains('#') || it.trim().is_empty())
        }
    }
}

/// A higher `--checker-timeout` or `--checker-memory` can make it go away, and neither is stored.
fn depends_on_limits(experiment: &Experiment<'_>) -> bool {
    let failure = experiment.entry.finding.signature.symptom.failure();
    matches!(
        failure,
        Some(FailureSignature::Timeout | FailureSignature::OutOfMemory)
    )
}

//! Judges what the jobs were reduced to, and stores each as a finding or a lead.

use anyhow::Result;

use super::Job;
use crate::campaign::findings::{Filed, Findings};
use crate::campaign::pipeline::{Depth, Pipeline};
use crate::checkers::CheckerSet;
use crate::model::evaluation::ProgramResult;

/// Each job's program, judged as `eval` judges it. Its `path` is the job's index. `None` if the site
/// lies in a supporting file, where no phase can look, or the program does not compile.
pub fn judge(pipeline: &Pipeline, jobs: &[Job]) -> Result<Vec<Option<ProgramResult>>> {
    let numbered = jobs.iter().enumerate();
    let judgeable =
        numbered.filter(|(_, job)| job.best.path.is_none() || job.goal.difference.is_failure());
    let programs = judgeable.map(|(index, job)| job.program().at(index.to_string()));
    let mut results = pipeline.empty_results();
    let admitted = pipeline.admit_stored(programs.collect())?.programs;
    (pipeline.with_checkers(CheckerSet::for_search)).examine(
        &admitted,
        Depth::Evaluate,
        &mut results,
    )?;
    let mut results = results.programs.into_iter().peekable();
    let own = |index: usize| results.next_if(|it| it.path == index.to_string());
    Ok((0..jobs.len()).map(own).collect())
}

/// Stores the faults at each job's site of the checkers that `is_asked` picks. Adds
/// to `filed` as it goes, where `source` is the job's index.
pub fn file(
    [findings, leads]: [&mut Findings<'_>; 2],
    jobs: &[Job],
    results: &[Option<ProgramResult>],
    is_asked: &dyn Fn(&str) -> bool,
    filed: &mut Vec<Filed>,
) -> Result<()> {
    let with_line = |result: &'_ ProgramResult| {
        jobs.get(result.path.parse::<usize>().ok()?)
            .map(|job| job.best.draft.line)
    };
    let judged = results
        .iter()
        .flatten()
        .filter_map(|it| Some((it, with_line(it)?)));
    let mut judged: Vec<_> = judged.collect();
    leads.file_reduced(&judged, is_asked, filed)?;
    let proved = leads.take_proved();
    judged.extend(proved.iter().filter_map(|it| Some((it, with_line(it)?))));
    findings.file_reduced(&judged, is_asked, filed)
}

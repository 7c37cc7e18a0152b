//! Makes seeds of the statements of a package on which the checkers disagree.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::{disputed_errors, examine};
use crate::campaign::pipeline::{Depth, Pipeline};
use crate::campaign::shrink::{Job, Shrinker};
use crate::model::project::Project;
use crate::store::seeds;

/// A seed keeps the code around its statement, for the mutators to work on. One of more lines than
/// this is reduced, since every mutant of it would be as long.
const LONGEST_SEED: usize = 120;
/// Each job holds a copy of the package.
const TOGETHER: usize = 25;

#[derive(Serialize)]
pub struct PackageSummary {
    pub package: String,
    /// Groups of disputed errors. One statement of each is taken.
    pub disputed: usize,
    /// How many of those statements could be made one file that needs no package.
    pub seeds: usize,
    pub new_seeds: usize,
}

pub fn mine(pipeline: &Pipeline, project: &Project, workspace: &Path) -> Result<PackageSummary> {
    let files = examine(pipeline, &pipeline.checker_set, project, Depth::Compare)?.files;
    let disputed = disputed_errors(&files);
    let mut summary = PackageSummary {
        package: project.name.clone(),
        disputed: disputed.len(),
        seeds: 0,
        new_seeds: 0,
    };
    let shrinker = Shrinker::new(pipeline);
    for errors in disputed.chunks(TOGETHER) {
        let mut jobs: Vec<Job> = errors.iter().map(|it| it.job(project)).collect();
        shrinker.flatten(&mut jobs)?;
        jobs.retain(|job| job.best.is_one_file());
        let is_short = |job: &Job| job.best.draft.text.lines().count() <= LONGEST_SEED;
        let (short, mut long): (Vec<Job>, Vec<Job>) = jobs.into_iter().partition(is_short);
        shrinker.shrink_files(&mut long)?;
        for job in short
            .iter()
            .chain(&long)
            .filter(|job| job.best.environment.interpreter.is_none())
        {
            if let Some(origin) = job.origin() {
                summary.seeds += 1;
                summary.new_seeds += usize::from(seeds::packages::add(
                    workspace,
                    &job.best.draft.text,
                    origin,
                )?);
            }
        }
    }
    Ok(summary)
}

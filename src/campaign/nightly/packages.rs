//! `nightly --packages`: reduces the disputed statements of real packages, one package in each lane.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use anyhow::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::logbook::Logbook;
use super::tally::Tally;
use super::{Plan, lock};
use crate::campaign::findings::Findings;
use crate::campaign::pipeline::{Depth, Pipeline};
use crate::campaign::projects::{self, Files, disputed_errors};
use crate::campaign::shrink::{Job, Shrinker, filing};
use crate::model::program::short_hash;
use crate::model::project::Project;
use crate::process::{check_stop, parallel_map};
use crate::project::Release;
use crate::report::terminal::name_skipped;
use crate::triage::difference::Difference;

/// So many statements are reduced side by side. The deadline loses the ones under way.
const TOGETHER: usize = 16;

/// `<workspace>/packages.json`.
#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// By release.
    packages: BTreeMap<String, Visit>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Visit {
    /// When its last statement was done, and the checkers' versions then.
    finished: Option<Timestamp>,
    checkers: BTreeMap<String, String>,
    /// The statements that are done, while others are left.
    done: BTreeSet<String>,
}

/// A statement to reduce, or a file that makes a checker fail.
struct Dispute<'a> {
    file: &'a str,
    line: Option<u32>,
    difference: Difference,
}

pub struct PackageHunt<'a> {
    pipeline: &'a Pipeline,
    plan: &'a Plan<'a>,
    /// The findings and the leads.
    tiers: [&'a Findings<'a>; 2],
    tally: &'a Mutex<Tally>,
    progress: Mutex<Logbook<Progress>>,
}

impl<'a> PackageHunt<'a> {
    pub fn open(
        pipeline: &'a Pipeline,
        plan: &'a Plan<'a>,
        tiers: [&'a Findings<'a>; 2],
        tally: &'a Mutex<Tally>,
    ) -> Self {
        Self {
            pipeline,
            plan,
            tiers,
            tally,
            progress: Mutex::new(Logbook::open(plan.workspace.join("packages.json"))),
        }
    }

    pub fn run(&self) -> Result<()> {
        let due = self.due();
        let lanes = self.pipeline.jobs.min(due.len()).max(1);
        let pipeline = self.pipeline.with_jobs(self.pipeline.jobs / lanes);
        let endings = parallel_map(lanes, &due, |release| {
            check_stop()?;
            let mut skipped = Vec::new();
            let project = self
                .plan
                .packages
                .open(release, &pipeline.checker_set, &mut skipped)?;
            name_skipped(&skipped);
            project.map_or(Ok(()), |project| self.work_through(&pipeline, &project))
        });
        endings.into_iter().collect()
    }

    /// Those that were never finished, and then those that a checker has outgrown, the oldest first.
    fn due(&self) -> Vec<&'a Release> {
        let (progress, checkers) = (lock(&self.progress), self.pipeline.checker_set.builds());
        let visit = |release: &Release| progress.content.packages.get(&release.to_string());
        let mut due: Vec<&Release> = self.plan.packages.releases.iter().collect();
        due.retain(|it| self.plan.shard.holds_id(&short_hash(&it.to_string())));
        due.retain(|it| visit(it).is_none_or(|visit| visit.checkers != checkers));
        due.sort_by_key(|it| visit(it).and_then(|visit| visit.finished));
        due
    }

    fn work_through(&self, pipeline: &Pipeline, project: &Project) -> Result<()> {
        let ids = pipeline.checker_set.ids();
        let is_hunted = |name: &str| ids.iter().any(|id| id.name == name && !id.is_reference);
        let results =
            projects::examine(pipeline, &pipeline.checker_set, project, Depth::Compare)?.files;
        let mut disputes = disputes(&results);
        self.update(project, |visit| {
            disputes
                .retain(|it| is_hunted(&it.difference.reporter) && !visit.done.contains(&it.key()));
        })?;
        let shrinker = Shrinker::new(pipeline);
        let [mut findings, mut leads] = self.tiers.map(|tier| tier.share(pipeline));
        for batch in disputes.chunks(TOGETHER) {
            let job = |it: &Dispute<'_>| {
                Job::in_project(project, it.file, it.line, it.difference.clone())
            };
            let mut jobs: Vec<Job> = batch.iter().map(job).collect();
            shrinker.flatten(&mut jobs)?;
            // Shrinking modules in place takes minutes, for about one bug in fifty.
            jobs.retain(|job| job.best.is_one_file());
            shrinker.shrink_files(&mut jobs)?;
            // A finding must not depend on what the cache of this machine holds.
            jobs.retain(|job| job.best.environment.interpreter.is_none());
            let results = filing::judge(pipeline, &jobs)?;
            let mut filed = Vec::new();
            let ending = filing::file(
                [&mut findings, &mut leads],
                &jobs,
                &results,
                &is_hunted,
                &mut filed,
            );
            lock(self.tally).note_filed(&filed);
            ending?;
            tracing::debug!(
                package = project.name,
                disputes = batch.len(),
                reduced = jobs.len(),
                filed = filed.len()
            );
            self.update(project, |visit| {
                visit.done.extend(batch.iter().map(Dispute::key));
            })?;
        }
        self.update(project, |visit| {
            *visit = Visit {
                finished: Some(Timestamp::now()),
                checkers: pipeline.checker_set.builds(),
                done: BTreeSet::new(),
            };
        })
    }

    fn update(&self, project: &Project, change: impl FnOnce(&mut Visit)) -> Result<()> {
        let mut progress = lock(&self.progress);
        change(
            progress
                .content
                .packages
                .entry(project.name.clone())
                .or_default(),
        );
        progress.save()
    }
}

impl Dispute<'_> {
    fn key(&self) -> String {
        format!(
            "{} {}:{}",
            self.difference.reporter,
            self.file,
            self.line.unwrap_or(0)
        )
    }
}

/// Each crash and hang, and one error of each disputed group.
fn disputes(files: &Files) -> Vec<Dispute<'_>> {
    let failures = files.iter().flat_map(|(file, result)| {
        result.failures.iter().map(move |failed| Dispute {
            file,
            line: None,
            difference: Difference::of_failure(failed),
        })
    });
    let errors = disputed_errors(files).into_iter().map(|it| Dispute {
        file: it.file,
        line: Some(it.site.start_line),
        difference: Difference::of_error(it.site, it.checker, it.error),
    });
    failures.chain(errors).collect()
}

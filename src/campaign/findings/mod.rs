//! From proved programs to findings: group, queue, reduce, confirm and store.
//!
//! A *group* is the unreduced programs that have the same checker and signature. Only one of them
//! is reduced, and the others are counted as *variants* of the finding that it leads to.

mod backlog;
pub mod bisect;
mod causes;
mod confirm;
mod duplicates;
mod filing;
mod interestingness;
mod recheck;
mod record;
mod reduce;
mod reduced;
mod schedule;
mod task;
mod unstable;
mod upstream;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::pipeline::Pipeline;
use crate::model::diagnostic::Tool;
use crate::model::evaluation::{ProgramResult, Skipped};
use crate::model::finding::Tier;
use crate::model::program::Program;
use crate::report::terminal::say;
use crate::store::corpus::{Corpus, Entry};
use backlog::Backlog;
pub use causes::regroup;
pub use recheck::{Rechecked, Unclear};
use reduce::Unfinished;

pub struct Findings<'a> {
    pipeline: &'a Pipeline,
    workspace: PathBuf,
    /// Leads go the same way as findings, in a corpus and a queue of their own.
    tier: Tier,
    corpus: Corpus,
    backlog: Arc<Mutex<Backlog>>,
    unfinished: Unfinished,
    /// Reduced leads that are now proved, for the caller to hand to the other tier.
    proved: Vec<ProgramResult>,
}

/// The end of one reduction.
#[derive(Debug, Clone)]
pub struct Filed {
    pub entry: Entry,
    pub arrival: Arrival,
    /// This program, reduced. For a duplicate it may differ from the entry's.
    pub reduced: String,
    /// The path of the unreduced program.
    pub source: String,
    /// Where the site was in that program. A crash or a hang has none.
    pub line: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Arrival {
    New,
    Regressed,
    Duplicate,
}

impl<'a> Findings<'a> {
    /// Names damaged entries on standard error, and leaves them alone.
    pub fn open(pipeline: &'a Pipeline, workspace: &Path, tier: Tier) -> Result<Self> {
        let backlog = Backlog::open(workspace, tier, pipeline.checker_set.ids())?;
        Ok(Self {
            pipeline,
            workspace: workspace.to_owned(),
            tier,
            corpus: Corpus::of_tier(workspace, tier),
            backlog: Arc::new(Mutex::new(backlog)),
            unfinished: Unfinished::default(),
            proved: Vec::new(),
        })
    }

    /// The same corpus and queue, for a thread that reduces other tasks with `pipeline`.
    pub fn share<'b>(&self, pipeline: &'b Pipeline) -> Findings<'b> {
        Findings {
            pipeline,
            workspace: self.workspace.clone(),
            tier: self.tier,
            corpus: Corpus::of_tier(&self.workspace, self.tier),
            backlog: Arc::clone(&self.backlog),
            unfinished: Unfinished::default(),
            proved: Vec::new(),
        }
    }

    /// Counts the faults in `programs` that are known, and queues the others. Runs no checker.
    /// Gives the ids of the programs with a new fault that no finding explains.
    pub fn submit(&self, programs: &[ProgramResult]) -> Result<HashSet<String>> {
        self.backlog().submit(programs)
    }

    /// How many queued tasks are against a checker that is selected.
    pub fn queued(&self) -> usize {
        self.backlog().queued()
    }

    /// How many of those are not being reduced yet.
    pub fn unclaimed(&self) -> usize {
        self.backlog().unclaimed()
    }

    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Splits off, with the reason, the items whose program no checker can be judged on.
    /// Stored files may have been edited or damaged.
    fn usable<T>(
        &self,
        mut items: Vec<T>,
        program: impl Fn(&T) -> Program,
    ) -> Result<(Vec<T>, Vec<Skipped>)> {
        if items.is_empty() {
            return Ok((items, Vec::new()));
        }
        let admitted = self
            .pipeline
            .admit_stored(items.iter().map(&program).collect())?;
        let ids: HashSet<String> = admitted.programs.into_iter().map(|it| it.id).collect();
        items.retain(|item| ids.contains(&program(item).id));
        Ok((items, admitted.skipped))
    }

    /// The index in the checker set of the newest build of `tool`, unless that is only a reference.
    fn newest(&self, tool: Tool) -> Option<usize> {
        let ids = self.pipeline.checker_set.ids();
        self.newest_build(tool).filter(|&it| !ids[it].is_reference)
    }

    fn newest_build(&self, tool: Tool) -> Option<usize> {
        let ids = self.pipeline.checker_set.ids();
        let builds = (0..ids.len()).filter(|&index| ids[index].tool == tool);
        builds.reduce(|best, next| {
            let is_older =
                crate::triage::lifecycle::is_older(&ids[next].version, &ids[best].version);
            if is_older { best } else { next }
        })
    }
}

pub fn name_damaged(damaged: &[Skipped]) {
    for entry in damaged {
        say(format_args!("Skipped a finding: {}", entry.reason));
    }
}

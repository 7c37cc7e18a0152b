//! From proved programs to findings: group, queue, reduce, confirm and store.
//!
//! A *group* is the unreduced programs that have the same checker and signature. Only one of them
//! is reduced, and the others are counted as *variants* of the finding that it leads to.

pub mod bisect;
mod causes;
mod confirm;
mod duplicates;
mod filing;
mod intake;
mod interestingness;
mod recheck;
mod record;
mod reduce;
mod reduced;
mod schedule;
mod task;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::pipeline::Pipeline;
use crate::model::diagnostic::Tool;
use crate::model::evaluation::{ProgramResult, Skipped};
use crate::model::finding::Tier;
use crate::model::program::Program;
use crate::report::terminal::say;
use crate::store::corpus::queue::Queue;
use crate::store::corpus::{Corpus, Entry};
pub use causes::regroup;
use intake::Known;
pub use recheck::{Rechecked, Unclear};
use reduce::Unfinished;
use schedule::Scheduler;
use task::Task;

pub struct Findings<'a> {
    pipeline: &'a Pipeline,
    workspace: PathBuf,
    /// Leads go the same way as findings, in a corpus and a queue of their own.
    tier: Tier,
    corpus: Corpus,
    queue: Queue,
    /// What `queue` holds, by `Task::key`.
    waiting: BTreeMap<String, Task>,
    /// The findings that new programs may repeat, by id: all but the fixed and the withdrawn.
    known: BTreeMap<String, Known>,
    /// The id of the finding that each group leads to.
    groups: HashMap<String, String>,
    scheduler: Scheduler,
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
        let mut findings = Self {
            pipeline,
            workspace: workspace.to_owned(),
            tier,
            corpus: Corpus::of_tier(workspace, tier),
            queue: Queue::open(&workspace.join(tier.folder())),
            proved: Vec::new(),
            waiting: BTreeMap::new(),
            known: BTreeMap::new(),
            groups: HashMap::new(),
            scheduler: Scheduler::default(),
            unfinished: Unfinished::default(),
        };
        let listing = findings.corpus.list()?;
        name_damaged(&listing.damaged);
        for entry in &listing.entries {
            findings.remember(entry);
        }
        for item in findings.queue.items::<Task>()? {
            match item {
                Ok(task) => drop(findings.waiting.insert(task.key(), task)),
                Err(error) => say(format_args!("Skipped a queued program: {error:#}")),
            }
        }
        Ok(findings)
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

    /// The index in the checker set of the newest build of `tool`.
    fn newest(&self, tool: Tool) -> Option<usize> {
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

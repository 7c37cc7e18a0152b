//! Takes in programs that are small already, because they were reduced from a project.

use anyhow::Result;

use super::task::Task;
use super::{Filed, Findings};
use crate::model::evaluation::ProgramResult;
use crate::triage::target::{faults, holds_line};

impl Findings<'_> {
    /// Confirms and stores the faults at the given line of each program, as they stand. A line of
    /// `None` means its crashes and hangs.
    pub fn file_reduced(
        &mut self,
        programs: &[(&ProgramResult, Option<u32>)],
        is_asked: &dyn Fn(&str) -> bool,
        filed: &mut Vec<Filed>,
    ) -> Result<()> {
        let ids = self.pipeline.checker_set.ids();
        let mut reduced = Vec::new();
        for &(program, line) in programs {
            for proof in faults(program, self.tier) {
                let is_there = (proof.site())
                    .map_or(line.is_none(), |it| line.is_some() && holds_line(it, line));
                let task = Task::of(&proof, &ids).filter(|_| is_there && is_asked(proof.checker));
                reduced.extend(task.map(|task| {
                    let is_requested = true;
                    (
                        Task {
                            is_requested,
                            ..task
                        },
                        vec![proof.draft()],
                    )
                }));
            }
        }
        if reduced.is_empty() {
            return Ok(());
        }
        self.confirm(&reduced, filed)
    }
}

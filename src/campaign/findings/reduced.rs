//! Takes in programs that need no reducing: those shrunk from a project, and those of a scaling family.

use anyhow::Result;

use super::task::Task;
use super::{Filed, Findings};
use crate::campaign::pipeline::Depth;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::model::finding::FindingClass;
use crate::model::growth::Growth;
use crate::triage::target::{faults, holds_line, proofs};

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

    /// Stores the failure of `accused` on a program from a scaling family. It was just run, at the
    /// cost of a time limit, so it is not run again.
    pub fn file_explosion(
        &mut self,
        checked: &Checked,
        accused: &str,
        growth: Growth,
    ) -> Result<Option<Filed>> {
        let results = self
            .pipeline
            .judge(std::slice::from_ref(checked), Depth::Compare)?;
        let proof = results
            .iter()
            .flat_map(proofs)
            .find(|it| it.checker == accused);
        let ids = self.pipeline.checker_set.ids();
        let Some((task, proof)) = proof.and_then(|it| Some((Task::of(&it, &ids)?, it))) else {
            return Ok(None);
        };
        let mut confirmed = self.write_up(&task, &proof, checked, None);
        let finding = &mut confirmed.entry.finding;
        (finding.class, finding.growth) = (FindingClass::Hang, Some(growth));
        self.file(&task, confirmed)
    }
}

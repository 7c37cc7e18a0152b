//! Runs stored findings on the selected releases, and moves their status.

use anyhow::Result;

use super::Findings;
use crate::campaign::pipeline::Pipeline;
use crate::checkers::CheckerSet;
use crate::model::diagnostic::Tool;
use crate::model::evaluation::Checked;
use crate::model::finding::{FaultKind, Relative, Status};
use crate::model::program::Program;
use crate::report::progress;
use crate::store::corpus::Entry;
use crate::triage::lifecycle::{self, Standing};

/// A program, and the fault that it is known to show.
#[derive(Clone)]
pub struct Reproducer {
    pub program: Program,
    pub fault: FaultKind,
    pub line: u32,
}

impl Reproducer {
    pub fn of(entry: &Entry) -> Self {
        Self {
            program: entry.finding.program(&entry.text),
            fault: entry.finding.verdict,
            line: entry.finding.line,
        }
    }
}

impl Findings<'_> {
    /// Gives the findings that became fixed or regressed. Those of a checker that is not selected
    /// are left as they are.
    pub fn recheck(&mut self) -> Result<Vec<Entry>> {
        let _spinner = progress::spinner("Rechecking the corpus");
        let (entries, ids) = (self.corpus.list()?.entries, self.pipeline.checker_set.ids());
        let issues = self.issues();
        let mut moved = Vec::new();
        for tool in Tool::ALL {
            let own: Vec<&Entry> = entries
                .iter()
                .filter(|it| it.finding.checker == tool)
                .collect();
            let Some(checker) = self.newest(tool).filter(|_| !own.is_empty()) else {
                continue;
            };
            let cases: Vec<Reproducer> = own.iter().map(|entry| Reproducer::of(entry)).collect();
            let standings = standings(
                self.pipeline,
                &self.pipeline.checker_set.subset(&[checker]),
                &cases,
            )?;
            for (old, standing) in own.into_iter().zip(standings) {
                let duplicates = super::duplicates::among(&issues, &old.finding);
                let entry = self.corpus.update(tool, &old.finding.id, |finding| {
                    lifecycle::observe(finding, &standing, &ids[checker].version);
                    if !duplicates.is_empty() {
                        finding.likely_duplicates = duplicates;
                    }
                })?;
                self.remember(&entry);
                let status = entry.finding.status;
                if status != old.finding.status
                    && matches!(status, Status::Fixed | Status::Regressed)
                {
                    moved.push(entry);
                }
            }
        }
        self.queue_relatives(&moved)?;
        Ok(moved)
    }

    /// A relative that outlives the fix of its finding was another bug after all.
    fn queue_relatives(&mut self, moved: &[Entry]) -> Result<()> {
        let fixed = moved.iter().filter(|it| it.finding.status == Status::Fixed);
        let programs = (fixed.flat_map(|it| it.finding.relatives.values())).map(Relative::program);
        let (_, results) = self.evaluate(programs.collect())?;
        self.submit(&results)
    }

    /// The status of a fixed finding once `checker` has run it, or `None` if it is still fixed there.
    pub(super) fn revisit(&self, entry: &Entry, checker: &str) -> Result<Option<Status>> {
        let ids = self.pipeline.checker_set.ids();
        let Some(index) = ids.iter().position(|id| id.name == checker) else {
            return Ok(None);
        };
        if standings(
            self.pipeline,
            &self.pipeline.checker_set.subset(&[index]),
            &[Reproducer::of(entry)],
        )? != [Standing::Holds]
        {
            return Ok(None);
        }
        let entry = self
            .corpus
            .update(entry.finding.checker, &entry.finding.id, |finding| {
                lifecycle::observe(finding, &Standing::Holds, &ids[index].version);
            })?;
        Ok(Some(entry.finding.status))
    }
}

/// What the one checker of `checker set` does with each case.
pub fn standings(
    pipeline: &Pipeline,
    checker_set: &CheckerSet,
    cases: &[Reproducer],
) -> Result<Vec<Standing>> {
    let ids = checker_set.ids();
    let programs: Vec<&Program> = cases.iter().map(|case| &case.program).collect();
    let outcomes = checker_set.check(&programs, &|_| ())?;
    let checked: Vec<Checked> = (programs.into_iter().cloned().zip(outcomes))
        .map(|(program, outcomes)| Checked { program, outcomes })
        .collect();
    let results = pipeline
        .judge
        .rechecking()
        .evaluate(&pipeline.workers, &ids, &checked)?;
    let stand = |(case, result): (&Reproducer, _)| {
        lifecycle::standing(result, &ids[0].name, case.fault, Some(case.line))
    };
    Ok(cases.iter().zip(&results).map(stand).collect())
}

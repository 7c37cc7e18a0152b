//! Gives each stored relative an entry of its own.
//!
//! The first release stored a program inside a finding if their signatures were close. Some of
//! those are other bugs, and only the experiments on an entry can tell which.

use anyhow::Result;

use super::super::{Arrival, Findings};
use crate::model::diagnostic::Tool;
use crate::model::evaluation::ProgramResult;
use crate::model::program::Program;
use crate::store::corpus::Entry;

impl Findings<'_> {
    /// Gives the relatives that turn out to repeat no finding. One that the selected checkers do
    /// not prove stays where it is.
    pub(super) fn separate_relatives(&mut self, entries: &[Entry]) -> Result<Vec<Entry>> {
        let mut relatives = Vec::new();
        for Entry { finding, .. } in entries {
            for (number, (signature, relative)) in (1..).zip(&finding.relatives) {
                let path = format!("relative {number} of {}", finding.id);
                relatives.push((finding, signature, relative.program().at(&path)));
            }
        }
        let programs: Vec<Program> = relatives.iter().map(|it| it.2.clone()).collect();
        if programs.is_empty() {
            return Ok(Vec::new());
        }
        let (_, results) = self.evaluate(self.pipeline.admit_stored(programs)?.programs)?;
        let is_accused = |result: &ProgramResult, checker: &str| {
            let mut own = relatives.iter().filter(|it| it.2.path == result.path);
            own.any(|it| it.0.checker.name() == Tool::name_in(checker))
        };
        let mut filed = Vec::new();
        let ending = self.reduce(&results, is_accused, &mut filed);
        for (finding, signature, program) in &relatives {
            if filed.iter().any(|it| it.source == program.path) {
                (self.corpus).update(finding.checker, &finding.id, |it| {
                    it.relatives.remove(*signature);
                })?;
            }
        }
        ending?;
        let new = filed.into_iter().filter(|it| it.arrival == Arrival::New);
        Ok(new.map(|it| it.entry).collect())
    }
}

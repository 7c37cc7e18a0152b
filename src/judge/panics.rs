//! Limits a fault in the oracle, the inferencer or the judge to the program that set it off.

use anyhow::Result;

use super::Judge;
use crate::model::diagnostic::CheckerId;
use crate::model::evaluation::{Checked, ProgramResult};
use crate::process::catch_panic;
use crate::report::terminal::say;
use crate::store::panics;

impl Judge {
    /// If `plan` panics, this saves the program and gives no experiments.
    pub(super) fn experiment_on<T>(
        &self,
        result: &ProgramResult,
        plan: impl FnOnce() -> Vec<T>,
    ) -> Vec<T> {
        catch_panic(plan).unwrap_or_else(|panicked| {
            if let Some(workspace) = &self.workspace {
                say(panics::save(workspace, &result.program(), &panicked));
            }
            Vec::new()
        })
    }

    /// If `work` panics, this saves the program and gives what the checkers said, with no verdict.
    pub(super) fn survive_panic(
        &self,
        checkers: &[CheckerId],
        checked: &Checked,
        work: impl FnOnce() -> Result<ProgramResult>,
    ) -> Result<ProgramResult> {
        let panicked = match catch_panic(work) {
            Ok(result) => return result,
            Err(panicked) => panicked,
        };
        if let Some(workspace) = &self.workspace {
            say(panics::save(workspace, &checked.program, &panicked));
        }
        let compared = catch_panic(|| self.compare_one(checkers, checked));
        Ok(ProgramResult {
            internal_error: Some(panicked.to_string()),
            ..compared.unwrap_or_else(|_| Ok(ProgramResult::blank(&checked.program)))?
        })
    }
}

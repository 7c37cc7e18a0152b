//! Shows that the sandbox holds, by trying it on a file of our own.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;

use super::{Ending, Package, RunLimits, WorkerResponse, Workers};

const PACKAGE: Package = Package {
    name: "_pytifex_self_test",
    modules: &[("probe", include_str!("probe.py"))],
    preload: &["probe"],
    runs_programs: true,
};

#[derive(Deserialize)]
struct Attempt {
    action: String,
    wanted: bool,
    allowed: bool,
}

impl Workers {
    /// Fails unless a program can use its scratch folder and is refused the rest,
    /// so it always fails when the sandbox is turned off.
    pub fn self_test(&self) -> Result<()> {
        let outside = tempfile::NamedTempFile::new().context("cannot create a temporary file")?;
        let request = json!({"outside": outside.path()});
        let answer: WorkerResponse<Attempt> =
            self.call_one(&PACKAGE, "probe.probe", &request, &RunLimits::default())?;
        let ending = answer.ending;
        ensure!(ending == Ending::Finished, "in the trial, {ending}");
        for attempt in answer.replies {
            let verb = if attempt.allowed {
                "could"
            } else {
                "could not"
            };
            let action = attempt.action;
            ensure!(
                attempt.allowed == attempt.wanted,
                "a program {verb} {action}"
            );
        }
        ensure!(
            fs::read(outside.path())?.is_empty(),
            "a program changed a file outside its folder"
        );
        Ok(())
    }
}

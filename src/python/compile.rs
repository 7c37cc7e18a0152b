//! Asks CPython whether programs compile, and which of their imports would fail.

use std::time::Duration;

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::json;

use super::pool::order;
use super::{Ending, Package, RunLimits, WorkerResponse, Workers};
use crate::process;

const PACKAGE: Package = Package {
    name: "_pytifex_compile",
    modules: &[("compiler", include_str!("compiler.py"))],
    preload: &[],
};

/// Programs that share one child.
const BATCH: usize = 128;

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Compiled {
    /// Why it does not compile, as `line 3: invalid syntax`.
    pub error: Option<String>,
    /// Top-level modules that it needs and that are not installed. Relative ones keep their dots.
    pub missing_imports: Vec<String>,
}

impl Workers {
    /// Compiles each source. None of it runs, so this needs no sandbox.
    pub fn compile(&self, sources: &[&str]) -> Result<Vec<Compiled>> {
        let batches: Vec<&[&str]> = sources.chunks(BATCH).collect();
        let compiled = process::parallel_map(self.options.jobs, &batches, |batch| {
            self.compile_batch(batch)
        });
        Ok(compiled.into_iter().collect::<Result<Vec<_>>>()?.concat())
    }

    fn compile_batch(&self, sources: &[&str]) -> Result<Vec<Compiled>> {
        let limits = RunLimits {
            cpu: Duration::from_secs(10),
            ..RunLimits::default()
        };
        let mut compiled = Vec::new();
        while compiled.len() < sources.len() {
            let request = json!({"sources": sources[compiled.len()..]});
            let order = order(&PACKAGE, "compiler.compile_all", &request, &limits, false)?;
            let answer = WorkerResponse::<Compiled>::read(self.run(&PACKAGE, &order)?);
            if let Ending::Internal(traceback) = answer.ending {
                bail!("Pytifex failed while compiling a program:\n{traceback}");
            }
            // A program is blamed only when it came first, with the limits to itself.
            if answer.replies.is_empty() {
                compiled.push(Compiled {
                    error: Some(format!("CPython's compiler gave up: {}", answer.ending)),
                    missing_imports: Vec::new(),
                });
            }
            compiled.extend(answer.replies);
        }
        Ok(compiled)
    }
}

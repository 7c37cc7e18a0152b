//! Asks CPython whether programs compile, and which of their imports would fail.

use std::time::Duration;

use anyhow::{Result, bail};
use ruff_python_ast::helpers::Truthiness;
use ruff_python_ast::{AnyNodeRef, Expr};
use ruff_text_size::Ranged;
use serde::{Deserialize, Serialize};

use super::{Ending, Package, RunLimits, WorkerResponse, Workers};
use crate::model::environment::PythonVersion;
use crate::process;
use crate::syntax::{Condition, Module, SettingNames, Target, walk};
use crate::toolchain::python::minor_version;

const PACKAGE: Package = Package {
    name: "_pytifex_compile",
    modules: &[("compiler", include_str!("compiler.py"))],
    preload: &["compiler"],
    runs_programs: false,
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

#[derive(Serialize)]
struct Request<'a> {
    source: &'a str,
    /// For each `if` that the embedded Python always decides one way: its test's line, and the value.
    conditions: Vec<(u32, bool)>,
}

impl<'a> Request<'a> {
    fn new(source: &'a str, version: PythonVersion) -> Self {
        let mut conditions = Vec::new();
        if let Ok(module) = Module::parse(source) {
            let (names, target) = (SettingNames::of(&module), Target::running(version));
            walk(module.tree(), |node| {
                let test = match node {
                    AnyNodeRef::StmtIf(statement) => Some(&*statement.test),
                    AnyNodeRef::ElifElseClause(clause) => clause.test.as_ref(),
                    _ => None,
                };
                conditions.extend(test.and_then(|test| {
                    let holds = match target.decide(test, &|part| names.setting(part)) {
                        Condition::Always => true,
                        Condition::Never => false,
                        Condition::Varies | Condition::Dynamic => constant_truth(test)?,
                    };
                    Some((module.line_at(test.start()), holds))
                }));
                !node.is_expression()
            });
        }
        Self { source, conditions }
    }
}

/// The value of a test such as `if 0:`.
fn constant_truth(test: &Expr) -> Option<bool> {
    let is_literal = test.is_literal_expr();
    Truthiness::from_expr(test, |_| false)
        .into_bool()
        .filter(|_| is_literal)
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
        let version = minor_version().parse()?;
        let requests: Vec<_> = sources.iter().map(|it| Request::new(it, version)).collect();
        let mut compiled = Vec::new();
        while compiled.len() < sources.len() {
            let request = &requests[compiled.len()..];
            let answer: WorkerResponse<Compiled> =
                self.call_one(&PACKAGE, "compiler.compile_all", &request, &limits)?;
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

//! `mine --tests`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::{Summary, say_folder};
use crate::cli::session::Session;
use crate::mine::suites::Suite;
use crate::model::diagnostic::Tool;
use crate::model::seed::SuiteTest;
use crate::report::terminal::table;
use crate::store::seeds;

#[derive(Serialize)]
pub struct SuiteSummary {
    checker: Tool,
    tests: usize,
    /// The rest need further files or a package, do not parse, or are too long or too short.
    seeds: usize,
}

pub fn run(session: &Session, paths: &[PathBuf], since: Option<&str>) -> Result<()> {
    let mut by_checker: BTreeMap<Tool, (usize, Vec<SuiteTest>)> = BTreeMap::new();
    for path in paths {
        let suite = Suite::of_checkout(path)?;
        let read = suite.read(since)?;
        let (tests, seeds) = by_checker.entry(suite.tool).or_default();
        *tests += read.tests.len() + read.skipped.len();
        seeds.extend(read.into_seeds());
    }
    let mut summary = Summary::default();
    for (checker, (tests, taken)) in by_checker {
        let seeds = taken.len();
        seeds::suites::save(&session.workspace, checker, taken)?;
        summary.suites.push(SuiteSummary {
            checker,
            tests,
            seeds,
        });
    }
    session.show(&summary, |summary| {
        let row = |it: &SuiteSummary| {
            vec![
                it.checker.name().to_owned(),
                it.tests.to_string(),
                it.seeds.to_string(),
            ]
        };
        table(
            &["suite", "tests", "seeds"],
            &summary.suites.iter().map(row).collect::<Vec<_>>(),
        )
    })?;
    say_folder(session);
    Ok(())
}

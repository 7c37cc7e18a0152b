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
use crate::model::upstream::KnownBug;
use crate::report::terminal::table;
use crate::store::seeds;
use crate::store::upstream::{self, Origin};

#[derive(Serialize)]
pub struct SuiteSummary {
    checker: Tool,
    tests: usize,
    /// The rest need further files or a package, do not parse, or are too long or too short.
    seeds: usize,
    /// The tests that are marked as showing a bug.
    known_bugs: usize,
}

#[derive(Default)]
struct Mined {
    tests: usize,
    seeds: Vec<SuiteTest>,
    known_bugs: Vec<KnownBug>,
}

pub fn run(session: &Session, paths: &[PathBuf], since: Option<&str>) -> Result<()> {
    let suites = paths.iter().map(|path| Suite::of_checkout(path));
    let suites = suites.collect::<Result<Vec<_>>>()?;
    let mut by_checker: BTreeMap<Tool, Mined> = BTreeMap::new();
    for suite in &suites {
        let read = suite.read(since)?;
        let mined = by_checker.entry(suite.tool).or_default();
        mined.tests += read.tests.len() + read.skipped.len();
        mined.seeds.extend(read.into_seeds());
        mined.known_bugs.extend(suite.known_bugs(&suites)?);
    }
    let mut summary = Summary::default();
    for (checker, mined) in by_checker {
        summary.suites.push(SuiteSummary {
            checker,
            tests: mined.tests,
            seeds: mined.seeds.len(),
            known_bugs: mined.known_bugs.len(),
        });
        seeds::suites::save(&session.workspace, checker, mined.seeds)?;
        upstream::save(&session.workspace, checker, Origin::Tests, mined.known_bugs)?;
    }
    session.show(&summary, |summary| {
        let row = |it: &SuiteSummary| {
            vec![
                it.checker.name().to_owned(),
                it.tests.to_string(),
                it.seeds.to_string(),
                it.known_bugs.to_string(),
            ]
        };
        table(
            &["suite", "tests", "seeds", "known bugs"],
            &summary.suites.iter().map(row).collect::<Vec<_>>(),
        )
    })?;
    say_folder(session);
    Ok(())
}

//! `mine --conformance`.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::Summary;
use crate::cli::session::Session;
use crate::mine::conformance;
use crate::model::diagnostic::Tool;
use crate::report::terminal::{say, table};
use crate::store::upstream::{self, Origin};

#[derive(Serialize)]
pub struct ConformanceSummary {
    checker: Tool,
    failed_tests: usize,
    failed_lines: usize,
}

pub fn run(session: &Session, checkout: &Path) -> Result<()> {
    let (mut bugs, mut summary) = (conformance::read(checkout)?, Summary::default());
    for checker in Tool::ALL {
        let own: Vec<_> = bugs.extract_if(.., |it| it.checker == checker).collect();
        summary.conformance.push(ConformanceSummary {
            checker,
            failed_tests: own.len(),
            failed_lines: own.iter().map(|it| it.markers.len()).sum(),
        });
        upstream::save(&session.workspace, checker, Origin::Conformance, own)?;
    }
    session.show(&summary, |summary| {
        let row = |it: &ConformanceSummary| {
            let (tests, lines) = (it.failed_tests.to_string(), it.failed_lines.to_string());
            vec![it.checker.name().to_owned(), tests, lines]
        };
        let rows: Vec<_> = summary.conformance.iter().map(row).collect();
        table(&["checker", "failed tests", "failed lines"], &rows)
    })?;
    say("`pytifex corpus recheck` compares the stored findings with these.");
    Ok(())
}

//! `mine --package`.

use anyhow::{Result, anyhow};

use super::{Summary, say_folder};
use crate::campaign::projects::{self, seeds::PackageSummary};
use crate::cli::inputs::PackageArguments;
use crate::cli::session::Session;
use crate::report::terminal::{name_skipped, table};

pub fn run(session: &Session, arguments: &PackageArguments) -> Result<()> {
    let pipeline = session.pipeline(&session.selection(None)?)?;
    let packages = arguments.packages(session)?;
    let mut summary = Summary::default();
    let ending = packages.releases.iter().try_for_each(|release| {
        let mut skipped = Vec::new();
        let project = packages.open(release, &pipeline.checker_set, &mut skipped)?;
        name_skipped(&skipped);
        let mined = project.map(|it| projects::seeds::mine(&pipeline, &it, &session.workspace));
        summary.packages.extend(mined.transpose()?);
        Ok(())
    });
    if summary.packages.is_empty() {
        return ending.and(Err(anyhow!("no package is left to mine")));
    }
    session.show(&summary, |summary| {
        let row = |it: &PackageSummary| {
            let numbers = [it.disputed, it.new_seeds, it.seeds].map(|number| number.to_string());
            [it.package.clone()].into_iter().chain(numbers).collect()
        };
        let rows: Vec<Vec<String>> = summary.packages.iter().map(row).collect();
        table(&["package", "disputed groups", "new seeds", "seeds"], &rows)
    })?;
    say_folder(session);
    ending
}

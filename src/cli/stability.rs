//! `stability`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::inputs::Sources;
use super::reduce::show_filed;
use super::session::Session;
use crate::campaign::findings::Findings;
use crate::campaign::stability::Stability;
use crate::model::finding::Tier;
use crate::model::program::Program;
use crate::process::parallel_map;
use crate::report::progress;
use crate::report::terminal::{count, say};
use crate::store::runs::Run;

/// A crash makes Pytifex check its batch again in parts, so batches are kept this small.
const CHECKED_TOGETHER: usize = 300;

#[derive(clap::Args)]
pub struct Arguments {
    /// Python files that stand alone, folders of them, a checker's tests, or runs [default: the latest run]
    paths: Vec<PathBuf>,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let paths = match arguments.paths.as_slice() {
        [] => vec![Run::latest(&session.workspace)?.folder],
        paths => paths.to_vec(),
    };
    let mut sources = Sources::read(session, &paths)?;
    ensure!(
        sources.projects.is_empty(),
        "`stability` takes only files that import none of your other modules; \
         `pytifex reduce --at FILE:LINE` cuts such a file out of a project"
    );
    let pipeline = session.pipeline(&session.selection(None)?)?.with_jobs(1);
    sources.admit(&pipeline)?;
    sources.ensure_some_left()?;
    let programs: Vec<&Program> = sources.programs.iter().collect();
    let open = |tier| Findings::open(&pipeline, &session.workspace, tier);
    let tiers = [&open(Tier::Finding)?, &open(Tier::Lead)?];
    let checkers: Vec<usize> = (0..pipeline.checker_set.ids().len()).collect();
    let tested = count(programs.len(), "program");
    let spinner = progress::spinner(&format!("Checking {tested} in each way"));
    let outcomes = parallel_map(session.jobs, &checkers, |&checker| {
        let mut stability = Stability::of(&pipeline.checker_set, checker);
        let mut filed = Vec::new();
        let ending = (programs.chunks(CHECKED_TOGETHER))
            .try_for_each(|batch| stability.examine(batch, tiers, &mut filed));
        (filed, ending)
    });
    drop(spinner);
    let (filed, endings): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
    let (filed, ending) = (filed.concat(), endings.into_iter().collect::<Result<()>>());
    if filed.is_empty() && ending.is_ok() {
        say(format_args!("No answer moved on {tested}."));
    }
    show_filed(session, &filed).and(ending)
}

//! `doctor`: shows the set-up and tests each part of it.

use anyhow::{Result, ensure};
use serde::Serialize;

use super::oracle::examples::Trial;
use super::session::Session;
use crate::checkers::CheckerSet;
use crate::judge::{Judge, Method};
use crate::report::terminal::{count, table};
use crate::store::workspace::ensure_writable;
use crate::toolchain::{self, Toolchain};
use crate::{process, python};

#[derive(Default, Serialize)]
struct Examination {
    checks: Vec<Check>,
}

#[derive(Serialize)]
struct Check {
    name: String,
    ok: bool,
    detail: String,
}

pub fn run(session: &Session) -> Result<()> {
    let mut examination = Examination::default();
    let workspace = ensure_writable(&session.workspace);
    examination.note(
        "workspace",
        workspace.map(|path| path.display().to_string()),
    );
    examination.note("rules", rules(session));
    match Toolchain::open() {
        Ok(toolchain) => {
            examination.note("cache", Ok(toolchain.folder().display().to_string()));
            examination.note("python", interpreter(session, &toolchain));
            examination.note("sandbox", sandbox(session, &toolchain));
            examination.note_checkers(session, &toolchain)?;
        }
        Err(error) => examination.note("cache", Err(error)),
    }
    process::check_stop()?;
    session.show(&examination, Examination::text)?;
    let failed = examination.checks.iter().filter(|check| !check.ok).count();
    ensure!(failed == 0, "{} failed", count(failed, "check"));
    Ok(())
}

impl Examination {
    fn note(&mut self, name: &str, outcome: Result<String>) {
        self.checks.push(Check {
            name: name.to_owned(),
            ok: outcome.is_ok(),
            detail: outcome.unwrap_or_else(|error| format!("{error:#}")),
        });
    }

    fn note_checkers(&mut self, session: &Session, toolchain: &Toolchain) -> Result<()> {
        match CheckerSet::open(
            toolchain,
            &session.selection(None)?,
            &session.checker_options()?,
        ) {
            Ok(checker_set) => {
                for (index, checker) in checker_set.ids().iter().enumerate() {
                    let verified = checker_set.subset(&[index]).verify();
                    let reach = if checker_set.is_confined(index) {
                        "confined"
                    } else {
                        "can read any file"
                    };
                    let detail = format!(
                        "{}; tells a good program from a bad; {reach}",
                        checker.version
                    );
                    self.note(&checker.name, verified.map(|()| detail));
                }
            }
            Err(error) => self.note("checkers", Err(error)),
        }
        Ok(())
    }

    fn text(&self) -> String {
        let row = |check: &Check| {
            let state = if check.ok { "ok" } else { "FAILED" };
            vec![check.name.clone(), state.to_owned(), check.detail.clone()]
        };
        let rows: Vec<_> = self.checks.iter().map(row).collect();
        table(&["part", "state", "detail"], &rows)
    }
}

fn rules(session: &Session) -> Result<String> {
    Judge::new(&session.options.rules, Method::default(), 1)?;
    let generators = session.generators()?.names().len();
    let trial = Trial::of(&session.options.rules)?;
    ensure!(
        trial.wrong.is_empty(),
        "{} did not hold; `pytifex oracle --examples` with the same --rules says why",
        count(trial.wrong.len(), "example")
    );
    Ok(format!(
        "{} of rules hold, and {} load",
        count(trial.examples, "example"),
        count(generators, "generator")
    ))
}

fn interpreter(session: &Session, toolchain: &Toolchain) -> Result<String> {
    let compiled = session
        .workers(toolchain)?
        .compile(&["type Alias = int\n"])?;
    ensure!(
        compiled.iter().all(|program| program.error.is_none()),
        "the embedded Python cannot compile Python 3.12; reinstall Pytifex"
    );
    Ok(format!(
        "{} at {}",
        toolchain::python::version(),
        toolchain::python::executable()
    ))
}

fn sandbox(session: &Session, toolchain: &Toolchain) -> Result<String> {
    if session.options.no_sandbox {
        return Ok("switched off by --no-sandbox".to_owned());
    }
    let status = python::sandbox_status()?;
    session.workers(toolchain)?.self_test()?;
    Ok(status)
}

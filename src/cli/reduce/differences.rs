//! Shrinks the chosen differences, stores the results, and describes them.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::sites::Chosen;
use super::targets::Prover;
use crate::campaign::findings::{Filed, Findings};
use crate::campaign::shrink::saved::Saved;
use crate::campaign::shrink::{Job, Shrinker, filing};
use crate::cli::session::Session;
use crate::model::evaluation::ProgramResult;
use crate::model::finding::Tier;
use crate::model::project::Origin;
use crate::model::support::Support;
use crate::report::findings::title;
use crate::report::sites;
use crate::report::terminal::{plain, say};
use crate::toolchain::python;
use crate::triage::target::holds_line;

/// What one difference was reduced to.
#[derive(Serialize)]
pub struct Shrunk {
    checker: String,
    rule: Option<String>,
    /// In `file`, or else in `program`. `None` for a crash or a hang.
    line: Option<u32>,
    program: String,
    support: Support,
    /// The supporting file that holds the statement, if `program` does not.
    file: Option<String>,
    python: String,
    /// Set if the program still imports an installed package.
    interpreter: Option<PathBuf>,
    origin: Option<Origin>,
    /// Where `repro.py` and the supporting files are saved.
    folder: PathBuf,
    /// False after an interruption.
    finished: bool,
    /// The ids of the findings and leads that it was stored as.
    stored: Vec<String>,
    #[serde(skip)]
    place: String,
    #[serde(skip)]
    result: Option<ProgramResult>,
}

/// The caller owns it, so that an interruption keeps the best results so far.
#[derive(Default)]
pub struct Differences {
    pub shrunk: Vec<Shrunk>,
    pub filed: Vec<Filed>,
}

impl Differences {
    pub fn reduce(
        &mut self,
        session: &Session,
        prover: &Prover,
        chosen: Vec<Chosen>,
    ) -> Result<()> {
        if chosen.is_empty() {
            return Ok(());
        }
        let pipeline = &prover.pipeline;
        let (mut jobs, places): (Vec<Job>, Vec<_>) = chosen
            .into_iter()
            .map(|it| (it.job, (it.path, it.line)))
            .unzip();
        let saved = jobs.iter().map(|job| Saved::of(&session.workspace, job));
        let saved: Vec<Saved> = saved.collect::<Result<_>>()?;
        let shrinker = Shrinker::new(pipeline);
        for (saved, job) in saved.iter().zip(&mut jobs) {
            saved.resume(&shrinker, job)?;
        }
        let shrinking = shrinker.shrink(&mut jobs);
        let finished = shrinking.is_ok();
        let mut results = vec![None; jobs.len()];
        let mut filed = Vec::new();
        let ending = shrinking.and_then(|()| {
            results = filing::judge(pipeline, &jobs)?;
            let open = |tier| Findings::open(pipeline, &session.workspace, tier);
            let tiers = [&mut open(Tier::Finding)?, &mut open(Tier::Lead)?];
            filing::file(
                tiers,
                &jobs,
                &results,
                &|name| prover.is_asked(name),
                &mut filed,
            )
        });
        for (index, ((job, saved), result)) in jobs.iter().zip(saved).zip(results).enumerate() {
            let (path, line) = &places[index];
            let place = super::place(path, *line);
            if !saved.save(job)? {
                if finished {
                    say(format_args!(
                        "Could not reduce {place}: the checkers do not answer the same way twice."
                    ));
                }
                continue;
            }
            let own = filed.extract_if(.., |it| it.source == index.to_string());
            let own: Vec<Filed> = own
                .map(|it| Filed {
                    source: path.clone(),
                    line: *line,
                    ..it
                })
                .collect();
            let program = job.program();
            self.shrunk.push(Shrunk {
                checker: job.goal.difference.reporter.clone(),
                rule: job.goal.difference.rule().map(str::to_owned),
                line: job.best.draft.line,
                program: program.text,
                support: program.support,
                file: job.best.path.clone(),
                python: python::shown(program.environment.target_version),
                interpreter: program.environment.interpreter,
                origin: job.origin().cloned(),
                folder: saved.folder,
                finished,
                stored: own.iter().map(|it| it.entry.finding.id.clone()).collect(),
                place,
                result,
            });
            self.filed.extend(own);
        }
        ending
    }

    pub fn as_text(&self, session: &Session) -> String {
        let mut text = String::new();
        for shrunk in &self.shrunk {
            text += &shrunk.listing();
            let own = |it: &&Filed| {
                super::place(&it.source, it.line) == shrunk.place
                    && shrunk.stored.contains(&it.entry.finding.id)
            };
            for filed in self.filed.iter().filter(own) {
                let title = title(&filed.entry.finding, &filed.entry.text);
                text += &plain(&format!(
                    "{title}\n{}\n",
                    super::whereabouts(session, filed)
                ));
            }
            text += &plain(&format!(
                "{}The reduced code is in {}\n\n",
                shrunk.why_not_stored(),
                shrunk.folder.display()
            ));
        }
        text
    }
}

impl Shrunk {
    fn listing(&self) -> String {
        let what = self.rule.as_deref().unwrap_or(if self.line.is_some() {
            "answer"
        } else {
            "failure"
        });
        let verb = if self.finished {
            "reduces to"
        } else {
            "is so far reduced to"
        };
        let mut text = format!(
            "{}'s {what} at {} {verb}:\n\n{}",
            self.checker, self.place, self.program
        );
        for (path, source) in self.support.files() {
            let _ = write!(text, "\n# {path}\n{source}");
        }
        if let Some(interpreter) = &self.interpreter {
            let _ = writeln!(text, "\nIt needs the packages of {}", interpreter.display());
        }
        text = plain(&text) + "\n";
        match (&self.result, self.file.as_ref().zip(self.line)) {
            (Some(result), _) => {
                let own = result
                    .sites
                    .iter()
                    .filter(|it| self.line.is_some() && holds_line(it, self.line));
                text + &own
                    .map(|site| sites::site(result, site, sites::Detail::Everything))
                    .collect::<String>()
            }
            (None, Some((file, line))) => {
                text + &plain(&format!("The statement is at {file}:{line}.\n"))
            }
            (None, None) => text,
        }
    }

    fn why_not_stored(&self) -> &'static str {
        match &self.result {
            _ if !self.finished || !self.stored.is_empty() => "",
            None => {
                "It is not stored as a finding, because the statement is outside the main file and cannot be judged.\n"
            }
            Some(_) => {
                "It is not stored as a finding, because nothing suggests that a selected checker is wrong here.\n"
            }
        }
    }
}

//! One statement on which two builds differ, and what is known of who is right.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::label;
use crate::campaign::shrink::Job;
use crate::model::diagnostic::Severity;
use crate::model::diff::{Change, Direction, Effect};
use crate::model::evaluation::{ProgramResult, SiteResult};
use crate::model::program::Provenance;
use crate::model::project::Project;
use crate::model::verdict::Phase;
use crate::triage::difference::{Difference, Symptom, site_at};
use crate::triage::excerpt::Excerpt;
use crate::triage::target::{Proof, Target, holds_line, proofs};

/// The builds' names among the checkers.
pub struct Builds {
    pub base: String,
    pub new: String,
}

#[derive(Clone)]
pub enum Source {
    Program,
    /// With the file's path from the import root.
    Project(Rc<Project>, String),
}

pub struct Sighting {
    pub change: Change,
    pub difference: Difference,
    /// How many changes of its group have a proof of their own. The others only look like one that has.
    pub proved: usize,
    start: Start,
    /// The build that is proved wrong, and its fault.
    proof: Option<(String, Target)>,
}

enum Start {
    Program(Box<(Excerpt, Provenance)>),
    Project(Rc<Project>, String),
}

impl Builds {
    pub fn differ_on(&self, result: &ProgramResult) -> bool {
        !self.differences(result).is_empty()
    }

    /// Each with the first line of its site, which a crash or a hang lacks.
    pub fn differences(&self, result: &ProgramResult) -> Vec<(Option<u32>, Difference)> {
        let failure = |build: &str| result.failures.iter().find(|it| it.checker == build);
        match (failure(&self.base), failure(&self.new)) {
            (Some(_), Some(_)) => Vec::new(),
            (Some(failed), None) => vec![(None, Difference::of_failure(failed).against(&self.new))],
            (None, Some(failed)) => {
                vec![(None, Difference::of_failure(failed).against(&self.base))]
            }
            (None, None) => {
                let at = |site: &SiteResult| {
                    Some((
                        Some(site.start_line),
                        Difference::between(site, [&self.new, &self.base])?,
                    ))
                };
                result.sites.iter().filter_map(at).collect()
            }
        }
    }

    /// The proof against one build at the site that holds `line`, where the other build is not
    /// even suspected. A `line` of `None` means a crash or a hang.
    fn proof<'a>(
        &self,
        result: &'a ProgramResult,
        line: Option<u32>,
    ) -> Option<(Direction, Proof<'a>)> {
        let is_there = |site: &SiteResult| line.is_some() && holds_line(site, line);
        let against = |build: &str, other: &str| {
            let mut own = proofs(result).into_iter().filter(|it| it.checker == build);
            let proof = own.find(|it| it.site().map_or(line.is_none(), is_there))?;
            let shares_fault = proof.site().is_some_and(|site| {
                let flags = |name: &str| site.answers.get(name).map(|it| it.flags);
                let is_suspected = result
                    .accusations()
                    .any(|(at, name, _)| name == other && is_there(at));
                is_suspected || flags(build) == Some(true) && flags(other) == Some(true)
            });
            (!shares_fault).then_some(proof)
        };
        let regressed = against(&self.new, &self.base).map(|it| (Direction::Regressed, it));
        regressed.or_else(|| against(&self.base, &self.new).map(|it| (Direction::Fixed, it)))
    }
}

impl Sighting {
    pub fn new(
        builds: &Builds,
        source: &Source,
        result: &ProgramResult,
        line: Option<u32>,
        difference: Difference,
    ) -> Self {
        let (site, proof) = (site_at(result, line), builds.proof(result, line));
        let (start, program, program_line) = match source {
            Source::Project(project, file) => {
                let lines = result.text.split_inclusive('\n').zip(1..);
                let statement =
                    lines.filter(|(_, at)| site.is_some_and(|it| holds_line(it, Some(*at))));
                let start = Start::Project(Rc::clone(project), file.clone());
                (
                    start,
                    statement.map(|(text, _)| text).collect(),
                    line.map(|_| 1),
                )
            }
            Source::Program => {
                let mut excerpt = Excerpt::of_program(result, line);
                if let Some(slice) = site.and_then(|it| it.isolated.as_ref()) {
                    excerpt.draft.text.clone_from(slice);
                }
                let text = excerpt.draft.text.clone();
                (
                    Start::Program(Box::new((excerpt, result.provenance.clone()))),
                    text,
                    line,
                )
            }
        };
        let is_news = difference.reporter == builds.new;
        let change = Change {
            direction: proof.as_ref().map_or(Direction::Undecided, |it| it.0),
            effect: match difference.symptom {
                Symptom::Failure(_) if is_news => Effect::FailureAdded,
                Symptom::Failure(_) => Effect::FailureRemoved,
                Symptom::Error(_) if is_news => Effect::ErrorAdded,
                Symptom::Error(_) => Effect::ErrorRemoved,
                Symptom::Revealed(_) => Effect::TypeChanged,
            },
            rule: difference.rule().map(str::to_owned),
            path: if is_generated(result) {
                result.provenance.generator.clone()
            } else {
                result.path.clone()
            },
            generated: is_generated(result),
            line,
            program,
            program_line,
            file: None,
            support: result.support.clone(),
            reduced: false,
            count: 1,
            answers: answers(result, site),
            evidence: proof.as_ref().and_then(|it| evidence(&it.1)),
            outweighed: false,
        };
        Self {
            change,
            difference,
            proved: usize::from(proof.is_some()),
            start,
            proof: proof.map(|(_, it)| (it.checker.to_owned(), it.target)),
        }
    }

    pub fn undecided(mut self) -> Self {
        (self.change.direction, self.change.evidence) = (Direction::Undecided, None);
        self
    }

    pub fn is_in_project(&self) -> bool {
        matches!(self.start, Start::Project(..))
    }

    /// The least stands for its group: real code, then a proof that is cheap to keep, then a short one.
    pub fn rank(&self) -> (bool, bool, usize) {
        let phase = self.proof.as_ref().and_then(|(_, target)| target.phase);
        let is_costly = matches!(phase, Some(Phase::Property | Phase::Metamorphic));
        (!self.is_in_project(), is_costly, self.change.program.len())
    }

    pub fn job(&self) -> Job {
        let difference = self.difference.clone();
        let mut job = match &self.start {
            Start::Project(project, file) => {
                Job::in_project(project, file, self.change.line, difference)
            }
            Start::Program(start) => Job::new(difference, start.0.clone(), start.1.clone()),
        };
        // A crash is the difference itself, and an experiment is too slow to repeat on each candidate.
        job.goal.proof =
            (self.proof.clone()).filter(|(_, it)| it.phase.is_some() && it.experiment.is_none());
        job
    }

    /// Shows the reduced program from now on, unless the proof was lost on the way to it.
    pub fn take_reduced(&mut self, builds: &Builds, job: &Job, result: Option<&ProgramResult>) {
        let (change, line) = (&mut self.change, job.best.draft.line);
        let proof = result.and_then(|it| builds.proof(it, line));
        let direction = proof.as_ref().map_or(Direction::Undecided, |it| it.0);
        let keeps_direction = direction == change.direction || job.goal.difference.is_failure();
        if !keeps_direction && change.direction != Direction::Undecided {
            return;
        }
        if let Some(result) = result.filter(|_| line.is_some()) {
            change.answers = answers(result, site_at(result, line));
            (change.direction, change.evidence) = (direction, proof.and_then(|it| evidence(&it.1)));
        }
        self.proved = self
            .proved
            .max(usize::from(change.direction != Direction::Undecided));
        if change.generated {
            change.line = line;
        }
        let program = job.program();
        (change.program, change.support) = (program.text, program.support);
        (change.program_line, change.reduced) = (line, true);
        change.file.clone_from(&job.best.path);
    }
}

/// It has no file that the user could open.
fn is_generated(result: &ProgramResult) -> bool {
    result.provenance.random_seed.is_some() && result.path == format!("{}.py", result.id)
}

fn answers(result: &ProgramResult, site: Option<&SiteResult>) -> BTreeMap<String, Vec<String>> {
    let given = site
        .into_iter()
        .flat_map(|site| &site.answers)
        .map(|(name, answer)| {
            let said = answer
                .diagnostics
                .iter()
                .filter_map(|it| match &it.revealed {
                    Some(revealed) => Some(format!("reveals {revealed}")),
                    None => (it.severity != Severity::Note).then(|| it.to_string()),
                });
            (label(name).to_owned(), said.collect())
        });
    let failed = result.failures.iter().map(|it| {
        (
            label(&it.checker).to_owned(),
            vec![format!("fails: {}", it.failure.signature)],
        )
    });
    given.chain(failed).collect()
}

fn evidence(proof: &Proof<'_>) -> Option<String> {
    let deciding = proof.evidence().into_iter().next()?;
    let control = deciding.control.as_ref().map(|it| it.program.as_str());
    let code = control.or(deciding.script.as_deref());
    let code = code.map(|it| {
        format!(
            "\n{}",
            it.strip_prefix(&proof.program.text)
                .unwrap_or(it)
                .trim_end()
        )
    });
    Some(format!(
        "{}: {}{}",
        deciding.phase.name(),
        deciding.message,
        code.unwrap_or_default()
    ))
}

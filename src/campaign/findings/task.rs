//! A proved fault that is not reduced yet.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::checkers::{Cost, Pace};
use crate::model::diagnostic::{CheckerId, Tool};
use crate::model::environment::Environment;
use crate::model::evaluation::ProgramResult;
use crate::model::finding::{FaultKind, FindingClass, Tier};
use crate::model::program::{Program, Provenance, short_hash};
use crate::model::signature::{Features, Signature, Symptom};
use crate::model::support::Support;
use crate::triage::Draft;
use crate::triage::leads::first_rule;
use crate::triage::signature;
use crate::triage::target::{Proof, Target, faults};

/// One program to reduce, for one fault of one checker. In the queue it represents its group.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Task {
    pub tool: Tool,
    pub checker: String,
    pub class: FindingClass,
    pub target: Target,
    #[serde(with = "QueuedSignature")]
    pub signature: Signature,
    pub line: Option<u32>,
    pub variants: usize,
    pub path: String,
    pub provenance: Provenance,
    pub text: String,
    #[serde(default, skip_serializing_if = "Support::is_empty")]
    pub support: Support,
    #[serde(default, skip_serializing_if = "Environment::is_default")]
    pub environment: Environment,
    /// How far an interrupted run got with it.
    pub progress: Option<Draft>,
    /// The program was given to `reduce`, or is a seed. The task stands for its own site and for no
    /// group, and is reduced even if it seems to repeat a finding.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_requested: bool,
    /// The rule of the error that may be false.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
}

/// A signature as queue files store it.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Signature")]
struct QueuedSignature {
    #[serde(rename = "kind")]
    symptom: Symptom,
    features: Features,
    #[serde(skip)]
    predecessors: usize,
}

impl Task {
    /// `None` if the checker is only a reference.
    pub fn of(proof: &Proof<'_>, checkers: &[CheckerId]) -> Option<Self> {
        let Draft { text, line } = proof.draft();
        let answer = proof
            .site()
            .and_then(|site| site.answers.get(proof.checker));
        let accused = checkers.iter().find(|id| id.name == proof.checker);
        Some(Self {
            tool: accused.filter(|id| !id.is_reference)?.tool,
            checker: proof.checker.to_owned(),
            class: proof.class(),
            target: proof.target.clone(),
            signature: signature::of_proof(proof),
            line,
            variants: 1,
            path: proof.program.path.clone(),
            provenance: proof.program.provenance.clone(),
            text,
            support: proof.program.support.clone(),
            environment: proof.program.environment.clone(),
            progress: None,
            is_requested: false,
            rule: answer
                .filter(|it| it.flags)
                .map(|it| first_rule(it.diagnostics.iter()).to_owned()),
        })
    }

    pub fn group(&self) -> String {
        group_of(self.tool, &self.signature)
    }

    /// Its name in the queue.
    pub fn key(&self) -> String {
        if !self.is_requested {
            return self.group();
        }
        let (program, line) = (self.program(&self.original()).id, self.line.unwrap_or(0));
        short_hash(&format!("{} {program} {line}", self.tool.name()))
    }

    /// A hang, or a crash of a checker that is slow to start. Each candidate that shows one costs
    /// about a second.
    pub fn is_slow_failure(&self) -> bool {
        match self.target.fault {
            FaultKind::Crash => Cost::of(self.tool).pace() != Pace::Quick,
            fault => fault == FaultKind::Timeout,
        }
    }

    pub fn program(&self, draft: &Draft) -> Program {
        Program::new(draft.text.clone(), self.provenance.clone())
            .within(self.support.clone(), self.environment.clone())
            .at(&self.path)
    }

    /// The draft to reduce from: the saved progress, or else the original.
    pub fn start(&self) -> Draft {
        self.progress.clone().unwrap_or_else(|| self.original())
    }

    fn original(&self) -> Draft {
        Draft {
            text: self.text.clone(),
            line: self.line,
        }
    }
}

pub fn group_of(tool: Tool, signature: &Signature) -> String {
    short_hash(&format!("{} {signature}", tool.name()))
}

/// One task for each proved site of each checker.
pub fn requested_tasks(program: &ProgramResult, checkers: &[CheckerId], tier: Tier) -> Vec<Task> {
    let requested = |task| Task {
        is_requested: true,
        ..task
    };
    let proofs = faults(program, tier);
    proofs
        .iter()
        .filter_map(|it| Task::of(it, checkers))
        .map(requested)
        .collect()
}

/// The tasks that a campaign takes from a program: one for each checker and group.
///
/// Sites of one program often share a group without sharing a cause, since the features are those
/// of the whole file. So in a seed, each further site of a group gets a requested task as well.
///
/// Of several wrong types in one block only the last counts, since a checker that accepts it takes
/// the whole block for unreachable:
///
/// ```python
/// if isinstance(x, int):
///     a: str = x
///     assert_never(x)  # the task
/// ```
pub fn distinct_tasks(program: &ProgramResult, checkers: &[CheckerId], tier: Tier) -> Vec<Task> {
    let mut tasks: Vec<Task> = Vec::new();
    for proof in faults(program, tier).iter().rev() {
        let follows_on = |later: &Task| {
            let lines = proof.site().map(|site| site.start_line).zip(later.line);
            later.checker == proof.checker
                && later.target.is_wrong_type()
                && proof.target.is_wrong_type()
                && lines.is_some_and(|(first, last)| is_one_block(&program.text, first, last))
        };
        let Some(mut new) = Task::of(proof, checkers).filter(|_| !tasks.iter().any(follows_on))
        else {
            continue;
        };
        // A test asserts its checker's answers, or marks them as known bugs. None asserts a crash.
        let test = new.provenance.test.as_ref();
        if new.line.is_some() && test.is_some_and(|it| it.is_known_to(new.tool)) {
            continue;
        }
        new.is_requested = tasks.iter().any(|old| old.group() == new.group());
        let is_other_site = tasks
            .iter()
            .all(|old| old.tool != new.tool || old.line != new.line);
        if !new.is_requested || is_other_site && new.provenance.is_chosen() {
            tasks.push(new);
        }
    }
    tasks
}

/// Whether the lines from `first` to `last` are all indented, and by the same amount.
fn is_one_block(text: &str, first: u32, last: u32) -> bool {
    let lines = text.lines().take(last as usize).skip(first as usize - 1);
    let indents: BTreeSet<usize> = lines
        .map(|line| line.len() - line.trim_start().len())
        .collect();
    indents.len() == 1 && !indents.contains(&0)
}

//! A proved fault that is not reduced yet.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::checkers::{Cost, Pace};
use crate::model::diagnostic::{CheckerId, Tool};
use crate::model::evaluation::ProgramResult;
use crate::model::finding::{Class, Fault};
use crate::model::program::{Program, Provenance, short_hash};
use crate::triage::Draft;
use crate::triage::signature::Signature;
use crate::triage::target::{Proof, Target, proofs};

/// The program that stands for a group in the queue.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Suspect {
    pub tool: Tool,
    pub checker: String,
    pub class: Class,
    pub target: Target,
    pub signature: Signature,
    pub line: Option<u32>,
    pub variants: usize,
    pub path: String,
    pub provenance: Provenance,
    pub text: String,
    /// How far an interrupted run got with it.
    pub progress: Option<Draft>,
}

impl Suspect {
    pub fn of(proof: &Proof<'_>, checkers: &[CheckerId]) -> Option<Self> {
        let Draft { text, line } = proof.draft();
        Some(Self {
            tool: checkers.iter().find(|id| id.name == proof.checker)?.tool,
            checker: proof.checker.to_owned(),
            class: proof.class(),
            target: proof.target.clone(),
            signature: Signature::of(proof),
            line,
            variants: 1,
            path: proof.program.path.clone(),
            provenance: proof.program.provenance.clone(),
            text,
            progress: None,
        })
    }

    pub fn group(&self) -> String {
        short_hash(&format!("{} {}", self.tool.name(), self.signature))
    }

    pub fn pace(&self) -> Pace {
        Cost::of(self.tool).pace()
    }

    /// Each candidate that shows it costs a second or so.
    pub fn is_slow_failure(&self) -> bool {
        match self.target.fault {
            Fault::Crash => self.pace() != Pace::Quick,
            fault => fault == Fault::Timeout,
        }
    }

    pub fn program(&self, draft: &Draft) -> Program {
        Program::new(draft.text.clone(), self.provenance.clone()).at(&self.path)
    }

    /// Where reduction starts, or goes on.
    pub fn start(&self) -> Draft {
        let original = || Draft {
            text: self.text.clone(),
            line: self.line,
        };
        self.progress.clone().unwrap_or_else(original)
    }
}

/// One for each checker and group. Of several sites in one block the last says most, since a
/// checker that accepts it has given the whole branch up for dead.
pub fn distinct_suspects(program: &ProgramResult, checkers: &[CheckerId]) -> Vec<Suspect> {
    let mut suspects: Vec<Suspect> = Vec::new();
    for proof in proofs(program).iter().rev() {
        let follows_on = |later: &Suspect| {
            let lines = proof.site().map(|site| site.start_line).zip(later.line);
            later.checker == proof.checker
                && later.target.is_wrong_type()
                && proof.target.is_wrong_type()
                && lines.is_some_and(|(first, last)| is_one_block(&program.text, first, last))
        };
        if !suspects.iter().any(follows_on)
            && let Some(new) = Suspect::of(proof, checkers)
            && suspects.iter().all(|old| old.group() != new.group())
        {
            suspects.push(new);
        }
    }
    suspects
}

/// Every line from `first` to `last` has the same indentation, and some.
fn is_one_block(text: &str, first: u32, last: u32) -> bool {
    let lines = text.lines().take(last as usize).skip(first as usize - 1);
    let indents: BTreeSet<usize> = lines
        .map(|line| line.len() - line.trim_start().len())
        .collect();
    indents.len() == 1 && !indents.contains(&0)
}

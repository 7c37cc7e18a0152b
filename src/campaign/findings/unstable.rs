//! Writes up and stores an answer that moves.

use anyhow::Result;

use super::confirm::Confirmed;
use super::task::Task;
use super::{Filed, Findings, record};
use crate::model::diagnostic::CheckerId;
use crate::model::finding::{CheckerOutput, FaultKind, Finding, FindingClass};
use crate::model::instability::Instability;
use crate::model::program::Program;
use crate::model::signature::Symptom;
use crate::model::verdict::{Evidence, Phase, Truth};
use crate::store::corpus::Entry;
use crate::triage::movement::Movement;
use crate::triage::target::Target;
use crate::triage::{Draft, signature};

impl Findings<'_> {
    /// `movement` and `instability` are about `reduced`, which is what is left of `original`.
    pub fn file_instability(
        &self,
        accused: &CheckerId,
        original: &Program,
        reduced: Program,
        movement: &Movement,
        instability: Instability,
    ) -> Result<Option<Filed>> {
        let checker_set = &self.pipeline.checker_set;
        let Some(index) = checker_set
            .ids()
            .iter()
            .position(|it| it.name == accused.name)
        else {
            return Ok(None);
        };
        let variation = instability.variation.name();
        let draft = Draft {
            text: reduced.text.clone(),
            line: movement.line,
        };
        let symptom = Symptom::Moves(format!("by {variation}: {}", movement.key));
        let task = Task {
            tool: accused.tool,
            checker: accused.name.clone(),
            class: FindingClass::Unstable,
            target: Target {
                fault: FaultKind::Unstable,
                phase: Some(Phase::Metamorphic),
                key: movement.key.clone(),
                tier: self.tier,
                experiment: None,
            },
            signature: signature::of_draft(symptom, &draft),
            line: None,
            variants: 1,
            path: original.path.clone(),
            provenance: original.provenance.clone(),
            text: original.text.clone(),
            support: original.support.clone(),
            environment: original.environment.clone(),
            progress: None,
            is_requested: false,
            rule: None,
        };
        let alone = checker_set.subset(&[index]).on_command_line();
        let output = |outcome| CheckerOutput {
            checker: accused.name.clone(),
            version: accused.version.clone(),
            command: alone.command_line(0, &reduced),
            outcome,
            is_accused: true,
        };
        let outputs = alone.check(&[&reduced], &|_| ())?.concat();
        let outputs = outputs.into_iter().map(output).collect();
        let (strength, message) = (
            instability.variation.strength(),
            movement.description.clone(),
        );
        let finding = Finding {
            strength,
            line: movement.line.unwrap_or(1),
            evidence: vec![Evidence::new(
                Phase::Metamorphic,
                Truth::Either,
                strength,
                variation,
                message,
            )],
            instability: Some(instability),
            ..record::without_evidence(&task, &reduced, &task.signature, outputs)
        };
        let entry = Entry {
            finding,
            text: reduced.text,
        };
        self.file(&task, Confirmed::alone(entry, task.target.clone()))
    }
}

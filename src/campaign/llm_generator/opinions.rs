//! The `model` phase: opinions on the sites that all other evidence left uncertain.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::campaign::pipeline::{Depth, Pipeline};
use crate::judge::{self, ProposedControl};
use crate::llm::Model;
use crate::model::control::{Control, ControlKind};
use crate::model::evaluation::{ProgramResult, SiteResult};
use crate::model::verdict::{Phase, Truth};
use crate::report::progress;

pub fn consult(model: &Model, pipeline: &Pipeline, programs: &mut [ProgramResult]) -> Result<()> {
    if !pipeline.judge.uses(Phase::Model) {
        return Ok(());
    }
    let spinner = progress::spinner(&format!("Asking {}", model.name()));
    let proposed = judge::consult(model, programs)?;
    drop(spinner);
    let program = |(index, it): (usize, &ProposedControl)| {
        let text = it.text.clone();
        ProgramResult {
            text,
            ..programs[it.program].clone()
        }
        .program()
        .at(index.to_string())
    };
    let admitted = pipeline.admit_stored(proposed.iter().enumerate().map(program).collect())?;
    for control in pipeline.judge(&pipeline.check(admitted.programs)?, Depth::Compare)? {
        let ProposedControl { program, site, .. } = proposed[control.path.parse::<usize>()?];
        let result = &mut programs[program];
        keep_if_it_works(&control, &result.text, &mut result.sites[site]);
    }
    Ok(())
}

/// Adds the control to the opinion, if every checker that the model thinks wrong changes its answer
/// on it. Nobody has checked that it means the same, so it proves nothing.
fn keep_if_it_works(control: &ProgramResult, original: &str, site: &mut SiteResult) {
    let Some(opinion) = site
        .judgement
        .as_mut()
        .and_then(|it| it.evidence.last_mut())
    else {
        return;
    };
    let should_flag = opinion.claim == Truth::Error;
    let flags = |checker: &str| {
        control
            .sites
            .iter()
            .any(|it| it.answers.get(checker).is_some_and(|it| it.flags))
    };
    let mut suspects = site
        .answers
        .iter()
        .filter(|(_, it)| it.flags != should_flag && !it.allowed);
    if control.failures.is_empty() && suspects.all(|(checker, _)| flags(checker) == should_flag) {
        let old: BTreeSet<&str> = original.lines().collect();
        let changed = (1..)
            .zip(control.text.lines())
            .filter(|(_, line)| !old.contains(line));
        opinion.control = Some(Control {
            rewrite: "model".to_owned(),
            kind: ControlKind::SpelledOut,
            program: control.text.clone(),
            lines: changed.map(|(number, _)| number).collect(),
            other_cases: Vec::new(),
        });
    }
}

//! Writes up a confirmed fault as a finding.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::task::Task;
use crate::checkers::CheckerSet;
use crate::model::evaluation::Checked;
use crate::model::finding::{CheckerOutput, Finding, Status};
use crate::model::program::{Program, short_hash};
use crate::model::signature::Signature;
use crate::model::strength::Strength;
use crate::store::corpus::Corpus;
use crate::toolchain::python;
use crate::triage::target::{Basis, Proof};

pub fn finding(
    checker_set: &CheckerSet,
    task: &Task,
    proof: &Proof<'_>,
    checked: &Checked,
    signature: &Signature,
) -> Finding {
    let outputs: Vec<CheckerOutput> = (checker_set
        .ids()
        .into_iter()
        .zip(&checked.outcomes)
        .enumerate())
    .map(|(index, (id, outcome))| CheckerOutput {
        is_accused: id.name == proof.checker,
        checker: id.name,
        version: id.version,
        command: checker_set.command_line(index, &checked.program),
        outcome: outcome.clone(),
    })
    .collect();
    let (strength, failure) = match proof.basis {
        Basis::Failure(failure) => (Strength::CERTAIN, Some(failure.clone())),
        Basis::Accusation(_, ruling) => (ruling.strength, None),
    };
    let evidence: Vec<_> = proof.evidence().into_iter().cloned().collect();
    Finding {
        verdict: proof.target.fault,
        strength,
        line: proof.site().map_or(1, |site| site.start_line),
        class: proof.class(),
        spec: evidence.iter().find_map(|it| it.spec.clone()),
        evidence,
        failure,
        ..without_evidence(task, &checked.program, signature, outputs)
    }
}

/// A new finding, with all that follows from its task and the checkers' answers on `reduced`.
pub fn without_evidence(
    task: &Task,
    reduced: &Program,
    signature: &Signature,
    outputs: Vec<CheckerOutput>,
) -> Finding {
    let own = outputs.iter().find(|output| output.is_accused);
    let (version, command) = own
        .map(|it| (it.version.clone(), it.command.clone()))
        .unwrap_or_default();
    let provenance = task.provenance.clone();
    let id = Finding::id_of(task.tool, signature);
    let now = Timestamp::now();
    let mut finding = Finding {
        path: Corpus::path_of(task.target.tier, task.tool, &id),
        id,
        checker: task.tool,
        version: version.clone(),
        python: python::shown(task.environment.target_version),
        verdict: task.target.fault,
        strength: Strength::None,
        line: 1,
        signature: signature.clone(),
        support: task.support.clone(),
        environment: task.environment.clone(),
        class: task.class,
        family: provenance.family.clone().unwrap_or("other".to_owned()),
        status: Status::New,
        generator: Some(provenance.generator.clone())
            .filter(|it| !it.is_empty())
            .unwrap_or("user".to_owned()),
        first_seen: now,
        last_seen: now,
        variants: 0,
        url: None,
        introduced_in: None,
        predates_releases: false,
        fixed_in: None,
        silenced_by: None,
        unproved: None,
        program_id: Some(reduced.id.clone()),
        command,
        spec: None,
        evidence: Vec::new(),
        failure: None,
        growth: None,
        instability: None,
        outputs,
        provenance,
        likely_duplicates: Vec::new(),
        upstream: BTreeSet::new(),
        rejected_upstream: BTreeSet::new(),
        duplicate_of: None,
        notes: Vec::new(),
        history: Vec::new(),
        sightings: BTreeMap::new(),
        groups: [task.group()].into(),
        cause: None,
        repeats: None,
        relatives: BTreeMap::new(),
    };
    finding.record_sighting(&short_hash(&task.text), task.variants);
    finding.move_to(Status::New, Some(&version));
    finding
}

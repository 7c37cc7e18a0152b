//! Writes up a confirmed fault as a finding.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::task::Task;
use crate::checkers::CheckerSet;
use crate::model::evaluation::Checked;
use crate::model::finding::{CheckerOutput, Finding, Status};
use crate::model::program::short_hash;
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
    let own = outputs.iter().find(|output| output.is_accused);
    let (version, command) = own
        .map(|it| (it.version.clone(), it.command.clone()))
        .unwrap_or_default();
    let (strength, failure) = match proof.basis {
        Basis::Failure(failure) => (Strength::CERTAIN, Some(failure.clone())),
        Basis::Accusation(_, ruling) => (ruling.strength, None),
    };
    let evidence: Vec<_> = proof.evidence().into_iter().cloned().collect();
    let provenance = task.provenance.clone();
    let id = Finding::id_of(task.tool, signature);
    let now = Timestamp::now();
    let mut finding = Finding {
        path: Corpus::path_of(task.target.tier, task.tool, &id),
        id,
        checker: task.tool,
        version: version.clone(),
        python: python::shown(task.environment.target_version),
        verdict: proof.target.fault,
        strength,
        line: proof.site().map_or(1, |site| site.start_line),
        signature: signature.clone(),
        support: task.support.clone(),
        environment: task.environment.clone(),
        class: proof.class(),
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
        program_id: Some(checked.program.id.clone()),
        command,
        spec: evidence.iter().find_map(|it| it.spec.clone()),
        evidence,
        failure,
        growth: None,
        outputs,
        provenance,
        likely_duplicates: Vec::new(),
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

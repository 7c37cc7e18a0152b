//! Collects every phase's claims about one program, and has them weighed.

use anyhow::Result;
use ruff_python_ast::PythonVersion;
use ruff_python_stdlib::sys::is_known_standard_library;

use super::Judge;
use super::evidence::{
    compliance, consensus, construction, flow, oracle, refutations, revealed, witnesses,
};
use crate::judge::answers::Case;
use crate::judge::evidence::{Claim, SiteEvidence};
use crate::judge::verdict::VerdictBuilder;
use crate::model::diagnostic::CheckerId;
use crate::model::evaluation::{Checked, ProgramResult, RunResult, SiteResult};
use crate::model::program::Program;
use crate::model::verdict::{Phase, Ruling, Truth};
use crate::model::withheld::{JudgeReason, Withheld};
use crate::model::witness::{Observation, Witness, WitnessKind};
use crate::syntax::Module;

/// Each conditional witness has all the claims weighed once more.
const MOST_CONDITIONAL: usize = 4;
/// So many tools, together with a clean run, outweigh the inferencer.
const OUTWEIGH_INFERENCER: usize = 4;

/// What CPython has shown of one program so far.
#[derive(Clone, Default)]
pub(super) struct Observed {
    /// From running it as it is.
    pub run: Option<Observation>,
    /// From property tests.
    pub explored: Vec<Witness>,
}

/// What the phases that need no run make of one program.
struct StaticEvidence {
    claims: Vec<Claim>,
    /// The sites that the oracle calls neither valid nor an error, each with the reason.
    oracle_withheld: Vec<(usize, Withheld)>,
}

impl Observed {
    /// The lines that could be blamed for a type error that CPython raised, even a withheld one.
    fn raising_lines(&self) -> impl Iterator<Item = u32> {
        let shown = (self.run.iter().flat_map(|run| &run.witnesses)).chain(&self.explored);
        let withheld = self.run.iter().flat_map(|run| &run.withheld);
        let all =
            (shown.map(|it| (it.kind, &it.blame))).chain(withheld.map(|it| (it.kind, &it.blame)));
        let raised = all.filter(|(kind, _)| *kind == WitnessKind::Raised);
        raised.flat_map(|(_, blame)| blame.iter().copied())
    }
}

impl Judge {
    /// Judges `batch[index]`. The rest of the batch may hold the program that it was made from.
    pub(super) fn judge_program(
        &self,
        checkers: &[CheckerId],
        batch: &[Checked],
        index: usize,
        observed: &Observed,
    ) -> Result<ProgramResult> {
        let mut from_text = None;
        let mut result = self.weigh_evidence(checkers, batch, index, observed, &mut from_text)?;
        let Some(run) = observed.run.as_ref().filter(|_| self.uses(Phase::Runtime)) else {
            return Ok(result);
        };
        for conditional in run.conditional.iter().take(MOST_CONDITIONAL) {
            let is_open = |site: &SiteResult| {
                let is_blamed = |line: &u32| (site.start_line..=site.end_line).contains(line);
                // That the checker knows the types does not show that the fault follows from them.
                // A stub may allow the call. So it takes more than one other checker to flag it.
                (site.votes().0 > 1 || self.is_recheck)
                    && conditional.witness.blame.iter().any(is_blamed)
            };
            if !result.sites.iter().any(is_open) && !self.is_recheck {
                continue;
            }
            let mut supposed = observed.clone();
            supposed
                .run
                .iter_mut()
                .for_each(|run| run.witnesses.push(conditional.witness.clone()));
            for site in self
                .weigh_evidence(checkers, batch, index, &supposed, &mut from_text)?
                .sites
            {
                let rests_on_it = |ruling: &Ruling| {
                    ruling.is_proof()
                        && site.deciding(ruling).is_some_and(|it| {
                            it.phase == Phase::Runtime && it.key == conditional.witness.key
                        })
                };
                if is_open(&site) && site.rulings().any(rests_on_it) {
                    result.suppose(site, &conditional.values);
                }
            }
        }
        Ok(result)
    }

    /// `from_text` is filled in by the first call for a program, and serves the later ones.
    fn weigh_evidence(
        &self,
        checkers: &[CheckerId],
        batch: &[Checked],
        index: usize,
        observed: &Observed,
        from_text: &mut Option<StaticEvidence>,
    ) -> Result<ProgramResult> {
        let checked = &batch[index];
        let module = Module::parse(&checked.program.text)?;
        let mut case = Case::new(&module, checkers, checked, &self.differences);
        let mut sites: Vec<SiteEvidence> = Vec::new();
        sites.resize_with(case.disputes.len(), SiteEvidence::default);
        if let Some(run) = &observed.run {
            note_run(&case, run, &mut sites);
        }
        for site in observed
            .raising_lines()
            .filter_map(|line| case.context.sites.index_at(line))
        {
            sites[site].has_raised = true;
        }
        let mut claims = self.runtime_claims(&case, observed);
        let from_text = match from_text {
            Some(known) => known,
            None => from_text.insert(self.static_evidence(&case, batch)?),
        };
        claims.extend(from_text.claims.iter().cloned());
        for (site, withheld) in &from_text.oracle_withheld {
            sites[*site].oracle_withheld = Some(withheld.clone());
        }
        for claim in claims {
            sites[claim.site].claims.push(claim);
        }
        let has_failed = sites.iter().any(|it| it.run().shows_fault);
        for (site, evidence) in sites.iter_mut().enumerate() {
            veto_validity(evidence);
            overrule_inferencer(&case, site, evidence, observed.run.is_some() && !has_failed);
            apply_known_differences(&mut case, site, evidence);
            self.add_checkers_own_evidence(&case, site, evidence, has_failed);
            let confidence = |claim: &Claim| claim.evidence.strength.confidence();
            (evidence.claims).sort_by(|a, b| confidence(b).total_cmp(&confidence(a)));
        }
        let builder = VerdictBuilder::new(&case, &sites, self.is_recheck);
        let mut result = case.result(|site| builder.judge(site));
        for reported in &mut result.sites {
            if let Some(index) = case.context.sites.index_at(reported.start_line) {
                reported.run = sites[index].run();
            }
        }
        result.run = observed.run.as_ref().map(|seen| RunResult {
            stopped: seen.stopped.clone(),
            withheld: seen.reasons(),
        });
        Ok(result)
    }

    fn static_evidence(&self, case: &Case<'_>, batch: &[Checked]) -> Result<StaticEvidence> {
        let (mut claims, mut oracle_withheld) = (Vec::new(), Vec::new());
        let is_standard = uses_standard_library(&case.checked.program);
        if self.uses(Phase::Oracle) && !is_standard {
            let why = |site| {
                (
                    site,
                    case.context.withheld(JudgeReason::OtherEnvironment, site),
                )
            };
            oracle_withheld.extend((0..case.disputes.len()).map(why));
        } else if self.uses(Phase::Oracle) {
            let examination = self.oracle.examine(case.context.module)?;
            claims.extend(oracle::claims(case, examination.claims));
            let placed = |(line, withheld)| Some((case.context.sites.index_at(line)?, withheld));
            oracle_withheld.extend(examination.withheld.into_iter().filter_map(placed));
        }
        if self.uses(Phase::Construction) {
            claims.extend(self.construction_claims(case, batch)?);
        }
        if let Some(library) = self
            .library
            .as_ref()
            .filter(|_| self.uses(Phase::Flow) && is_standard)
        {
            claims.extend(flow::claims(case, &self.messages, library));
        }
        Ok(StaticEvidence {
            claims,
            oracle_withheld,
        })
    }

    fn construction_claims(&self, case: &Case<'_>, batch: &[Checked]) -> Result<Vec<Claim>> {
        let provenance = &case.checked.program.provenance;
        let original = (provenance.parent.as_ref())
            .filter(|_| !provenance.equivalent_lines.is_empty())
            .and_then(|id| batch.iter().find(|other| other.program.id == *id));
        let module = original
            .map(|o| Module::parse(&o.program.text))
            .transpose()?;
        let parent = (module.as_ref().zip(original)).map(|(module, original)| {
            Case::new(module, case.checkers, original, &self.differences)
        });
        let claim = |site| construction::claim(case, site, parent.as_ref());
        Ok(case.flagged_sites().filter_map(claim).collect())
    }

    fn runtime_claims(&self, case: &Case<'_>, observed: &Observed) -> Vec<Claim> {
        let place = |phase, witness| witnesses::place(case, &self.messages, phase, witness);
        let mut claims = Vec::new();
        if let Some(seen) = observed.run.as_ref().filter(|_| self.uses(Phase::Runtime)) {
            claims.extend((seen.witnesses.iter()).filter_map(|w| place(Phase::Runtime, w)));
            claims.extend(revealed::claims(case, &seen.reveals));
            claims.extend(revealed::precision::claims(
                case,
                &seen.reveals,
                self.is_recheck,
            ));
            claims.extend(refutations::claims(case, &self.messages, &seen.successes));
        }
        claims.extend((observed.explored.iter()).filter_map(|w| place(Phase::Property, w)));
        claims
    }

    /// Adds the requirement that the checkers' messages name, and their vote. `has_failed` says
    /// that the run showed a type fault somewhere in the program.
    fn add_checkers_own_evidence(
        &self,
        case: &Case<'_>,
        site: usize,
        evidence: &mut SiteEvidence,
        has_failed: bool,
    ) {
        if !case.disputes[site].is_flagged() {
            return;
        }
        if self.uses(Phase::Compliance) {
            let cited = compliance::claim(case, &self.messages, site, &evidence.claims);
            evidence.claims.extend(cited);
        }
        if self.uses(Phase::Consensus) {
            let vote = consensus::claim(case, site, evidence, has_failed, self.is_recheck);
            evidence.claims.extend(vote);
        }
    }
}

/// Whether `typing` and the like are the embedded Python's, as the oracle and the inferencer assume.
fn uses_standard_library(program: &Program) -> bool {
    let is_standard = |module| {
        module == "typing_extensions"
            || is_known_standard_library(PythonVersion::latest().minor, module)
    };
    program.environment.is_default() && !program.support.top_level_modules().any(is_standard)
}

/// Records which sites ran, and why the faults that showed at some give no claim.
fn note_run(case: &Case<'_>, run: &Observation, sites: &mut [SiteEvidence]) {
    for site in (run.ran.iter()).filter_map(|&line| case.context.site_spanning(line)) {
        sites[site].has_run = true;
    }
    for witness in &run.withheld {
        for site in case.context.sites_at(&witness.blame) {
            let withheld = Withheld::new(witness.reason, witness.line);
            sites[site].runtime_withheld.get_or_insert(withheld);
        }
    }
    for (site, withheld) in revealed::withheld(case, &run.reveals) {
        sites[site].reveal_withheld.get_or_insert(withheld);
    }
}

/// A checker that flags a site at which CPython showed a fault is never wrong, even where the
/// fault is too weak a witness to convict the silent ones.
///
/// ```python
/// def build(factory: Callable[[], Shape]) -> Shape:
///     return factory()
/// build(Shape)  # the types fit, but `Shape` is abstract: the call raises `TypeError`
/// ```
fn veto_validity(evidence: &mut SiteEvidence) {
    let is_weak_fault = |claim: &Claim| claim.is_witnessed() && !claim.evidence.strength.is_proof();
    if evidence.has_raised || evidence.claims.iter().any(is_weak_fault) {
        let vetoed = (evidence.claims).extract_if(.., |claim| claim.evidence.claim == Truth::Ok);
        let phases: Vec<Phase> = vetoed.map(|claim| claim.evidence.phase).collect();
        evidence.oracle_was_vetoed = phases.contains(&Phase::Oracle);
    }
}

/// The inferencer guesses which paths can run. It is not believed against nearly all the checkers
/// and a run that is clean, as a whole or at this site.
fn overrule_inferencer(
    case: &Case<'_>,
    site: usize,
    evidence: &mut SiteEvidence,
    is_run_clean: bool,
) {
    let accepting = case.tools(site, |checker| !case.disputes[site].is_flagged_by(checker));
    let is_clean = is_run_clean || evidence.has_run && !evidence.run().shows_fault;
    if is_clean && accepting >= OUTWEIGH_INFERENCER {
        (evidence.claims)
            .retain(|it| (it.evidence.phase, it.evidence.claim) != (Phase::Flow, Truth::Error));
    }
}

/// Works out the answers again at a site that has claims.
///
/// A site at which no checker spoke was skipped the first time. And a known difference that is
/// only about how precise a type is gives way to a proof that the type is wrong.
fn apply_known_differences(case: &mut Case<'_>, site: usize, evidence: &SiteEvidence) {
    if evidence.claims.is_empty() {
        return;
    }
    let is_proved = (evidence.claims.iter()).any(|claim| claim.evidence.strength.is_proof());
    case.settle(site, |known| !(known.precision && is_proved));
    case.disputes[site].is_refuted = evidence.claims.iter().any(revealed::divides);
}

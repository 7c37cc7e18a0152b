//! What has to stay true of a program for it to show the same fault.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Draft;
use super::complaint::{Complaint, main_error};
use super::leads::is_lead;
use crate::model::control::Experiment;
use crate::model::diagnostic::{Failure, FailureKind, Severity};
use crate::model::evaluation::{ProgramResult, SiteResult};
use crate::model::finding::{FaultKind, FindingClass, Tier};
use crate::model::verdict::{Evidence, FaultClass, Phase, Ruling, Verdict};

/// The keys of evidence that a value was not of the type that the checker had for it.
const WRONG_TYPE: [&str; 6] = [
    DEAD_CODE,
    "assignment",
    "argument",
    "return",
    "reveal_type",
    "revealed-type",
];
const DEAD_CODE: &str = "assert_never";
/// The key of a lead about a missed error.
const OUTVOTED: &str = "what others report";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub fault: FaultKind,
    /// The phase that proves it; `None` for a crash or a hang.
    pub phase: Option<Phase>,
    /// A failure's signature, the evidence's key, or the rule and shape of a false message.
    pub key: String,
    #[serde(default)]
    pub tier: Tier,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub experiment: Option<Experiment>,
}

/// One checker's fault in one program. It is proved, unless its target's tier is that of a lead.
#[derive(Debug, Clone)]
pub struct Proof<'a> {
    pub program: &'a ProgramResult,
    pub checker: &'a str,
    pub target: Target,
    pub basis: Basis<'a>,
}

#[derive(Debug, Clone, Copy)]
pub enum Basis<'a> {
    Failure(&'a Failure),
    Accusation(&'a SiteResult, &'a Ruling),
}

pub fn proofs(program: &ProgramResult) -> Vec<Proof<'_>> {
    faults(program, Tier::Finding)
}

/// The proofs, or the leads.
pub fn faults(program: &ProgramResult, tier: Tier) -> Vec<Proof<'_>> {
    let failures = program.failures.iter().map(|failed| Proof {
        program,
        checker: &failed.checker,
        target: Target::of_failure(&failed.failure),
        basis: Basis::Failure(&failed.failure),
    });
    let chosen = program
        .accusations()
        .filter(|(site, _, ruling)| match tier {
            Tier::Finding => ruling.is_proof(),
            Tier::Lead => is_lead(site, ruling),
        });
    let accusations = chosen.filter_map(|(site, checker, ruling)| {
        let evidence = site.deciding(ruling)?;
        // The other evidence for a lead comes and goes as the program shrinks. The vote must stay.
        let is_vote = tier == Tier::Lead && ruling.class != Some(FaultClass::LostPrecision);
        let (fault, key) = match ruling.verdict {
            Verdict::FalsePositive => (
                FaultKind::FalsePositive,
                Complaint::of(main_error(site.answers.get(checker)?)?).key(),
            ),
            _ if is_vote => (FaultKind::FalseNegative, OUTVOTED.to_owned()),
            _ => (FaultKind::FalseNegative, evidence.key.clone()),
        };
        let target = Target {
            fault,
            phase: Some(if is_vote {
                Phase::Consensus
            } else {
                evidence.phase
            }),
            key,
            tier,
            experiment: evidence.experiment().filter(|_| tier == Tier::Finding),
        };
        Some(Proof {
            program,
            checker,
            target,
            basis: Basis::Accusation(site, ruling),
        })
    });
    let failures = failures.filter(|_| tier == Tier::Finding);
    failures.chain(accusations).collect()
}

impl Target {
    pub fn of_failure(failure: &Failure) -> Self {
        let fault = match failure.kind {
            FailureKind::Crash => FaultKind::Crash,
            FailureKind::Timeout => FaultKind::Timeout,
        };
        let key = failure.signature.to_string();
        Self {
            fault,
            phase: None,
            key,
            tier: Tier::Finding,
            experiment: None,
        }
    }

    pub fn is_wrong_type(&self) -> bool {
        self.is_witnessed() && WRONG_TYPE.contains(&self.key.as_str())
    }

    /// CPython showed an error that the checker missed.
    pub fn is_witnessed(&self) -> bool {
        self.fault == FaultKind::FalseNegative
            && matches!(self.phase, Some(Phase::Runtime | Phase::Property))
    }

    /// Whether `found` is this fault. A run may show it in another way after an edit: a wrong type
    /// may surface at an argument in place of an assignment, and any fault as `assert_never`.
    pub fn is_met_by(&self, found: &Self) -> bool {
        let is_plainer = self.is_witnessed() && found.is_witnessed() && found.key == DEAD_CODE;
        let is_alike = self.is_wrong_type() && found.is_wrong_type();
        self.fault == found.fault && (self.key == found.key || is_plainer || is_alike)
    }

    /// The proof of this fault of `checker` at the site that holds `line`.
    pub fn find<'a>(
        &self,
        program: &'a ProgramResult,
        checker: &str,
        line: Option<u32>,
    ) -> Option<Proof<'a>> {
        faults(program, self.tier).into_iter().find(|proof| {
            let is_there = proof.site().is_none_or(|site| holds_line(site, line));
            let is_same = self.is_met_by(&proof.target) || self.is_outranked_in(proof);
            proof.checker == checker && is_there && is_same
        })
    }

    /// For a lead: whether the program now proves that fault.
    pub fn is_outgrown_in(
        &self,
        program: &ProgramResult,
        checker: &str,
        line: Option<u32>,
    ) -> bool {
        let is_same = |proof: &Proof<'_>| {
            let has_same_error =
                self.fault != FaultKind::FalsePositive || self.key == proof.target.key;
            proof.checker == checker
                && proof.target.fault == self.fault
                && has_same_error
                && proof.site().is_some_and(|site| holds_line(site, line))
        };
        self.tier == Tier::Lead && proofs(program).iter().any(is_same)
    }

    /// Whether this target's evidence is still among `proof`'s, though stronger evidence now decides.
    /// A line that only broke a rule of the spec often starts to run, and raise, once it is reduced.
    fn is_outranked_in(&self, proof: &Proof<'_>) -> bool {
        let is_ours = |it: &&Evidence| {
            Some(it.phase) == self.phase && it.key == self.key && it.strength.is_proof()
        };
        self.fault == proof.target.fault && proof.evidence().iter().any(is_ours)
    }
}

impl<'a> Proof<'a> {
    pub fn site(&self) -> Option<&'a SiteResult> {
        match self.basis {
            Basis::Failure(_) => None,
            Basis::Accusation(site, _) => Some(site),
        }
    }

    pub fn draft(&self) -> Draft {
        let slice = self.site().and_then(|site| site.isolated.as_ref());
        Draft {
            text: slice.unwrap_or(&self.program.text).clone(),
            line: self.site().map(|site| site.start_line),
        }
    }

    pub fn class(&self) -> FindingClass {
        match self.basis {
            Basis::Failure(it) if it.kind == FailureKind::Timeout => FindingClass::Hang,
            Basis::Failure(_) => FindingClass::Crash,
            Basis::Accusation(_, ruling) => match ruling.class {
                Some(FaultClass::FalsePositive) => FindingClass::FalsePositive,
                Some(FaultClass::Spec) => FindingClass::Spec,
                Some(FaultClass::LostPrecision) => FindingClass::LostPrecision,
                Some(FaultClass::Unsound) | None => FindingClass::Unsound,
            },
        }
    }

    /// The evidence against the checker, the deciding piece first.
    pub fn evidence(&self) -> Vec<&'a Evidence> {
        let Basis::Accusation(site, ruling) = self.basis else {
            return Vec::new();
        };
        let deciding = site.deciding(ruling);
        let all = site.judgement.iter().flat_map(|judged| &judged.evidence);
        let all = all.filter(|it| {
            it.checker
                .as_deref()
                .is_none_or(|only| only == self.checker)
        });
        let agreeing =
            all.filter(|it| deciding.is_some_and(|first| first != *it && first.claim == it.claim));
        deciding.into_iter().chain(agreeing).collect()
    }

    /// The rule of the specification that the checker breaks, if one is proved to apply.
    pub fn rule(&self) -> Option<&'a str> {
        let mut evidence = self.evidence().into_iter();
        let rule = evidence.find(|it| it.phase == Phase::Oracle && it.strength.is_proof());
        rule.map(|it| it.key.as_str())
    }
}

/// True of every site if `line` is `None`.
pub fn holds_line(site: &SiteResult, line: Option<u32>) -> bool {
    line.is_none_or(|line| (site.start_line..=site.end_line).contains(&line))
}

/// The checker and rule of each error away from the site that holds `line`.
pub fn stray_errors(program: &ProgramResult, line: Option<u32>) -> Vec<(&str, &str)> {
    let elsewhere = program
        .sites
        .iter()
        .filter(|site| line.is_none() || !holds_line(site, line));
    let answers = elsewhere
        .flat_map(|site| &site.answers)
        .filter(|(_, answer)| answer.flags);
    let errors = answers.flat_map(|(checker, answer)| {
        let errors = answer
            .diagnostics
            .iter()
            .filter(|it| it.severity != Severity::Note);
        let rules: BTreeSet<&str> = errors
            .map(|it| it.rule.as_deref().unwrap_or_default())
            .collect();
        rules.into_iter().map(move |rule| (checker.as_str(), rule))
    });
    errors.collect()
}

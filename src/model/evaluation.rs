//! The results of `check` and `eval`, as they are printed and stored.

mod score;

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use super::diagnostic::{CheckerId, Diagnostic, Failure, Outcome};
use super::environment::Environment;
use super::program::{Program, Provenance};
use super::project::ProjectSummary;
use super::support::Support;
use super::verdict::{Evidence, FaultClass, Ruling, Truth, Verdict};
use super::withheld::Withheld;
use super::witness::Span;
pub use score::Score;

/// A program with one outcome for each checker, in the order of the selection.
#[derive(Debug, Clone)]
pub struct Checked {
    pub program: Program,
    pub outcomes: Vec<Outcome>,
}

#[derive(Debug, Clone, Default, Deserialize)]
pub struct Results {
    /// The version of each checker, by name.
    pub checkers: BTreeMap<String, String>,
    pub python: String,
    pub programs: Vec<ProgramResult>,
    pub skipped: Vec<Skipped>,
    #[serde(default)]
    pub projects: Vec<ProjectSummary>,
}

impl Results {
    pub fn new(checkers: &[CheckerId], python: &str) -> Self {
        let versions = checkers.iter().map(|c| (c.name.clone(), c.version.clone()));
        Self {
            checkers: versions.collect(),
            python: python.to_owned(),
            ..Self::default()
        }
    }

    /// Whether these come from `eval`.
    pub fn is_judged(&self) -> bool {
        let has_verdicts = |p: &ProgramResult| p.sites.iter().any(|site| site.judgement.is_some());
        (self.programs.iter()).any(|program| program.run.is_some() || has_verdicts(program))
    }

    pub fn scores(&self) -> BTreeMap<&str, Score> {
        let names = self.checkers.keys().map(String::as_str);
        names
            .map(|name| (name, Score::of(name, &self.programs)))
            .collect()
    }
}

/// The scores are worked out on writing, so that they never lag behind the programs.
impl Serialize for Results {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("checkers", &self.checkers)?;
        map.serialize_entry("python", &self.python)?;
        map.serialize_entry("programs", &self.programs)?;
        map.serialize_entry("skipped", &self.skipped)?;
        if !self.projects.is_empty() {
            map.serialize_entry("projects", &self.projects)?;
        }
        if self.is_judged() {
            map.serialize_entry("scores", &self.scores())?;
        }
        map.end()
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Metrics {
    /// Lines that are neither blank nor a comment.
    pub loc: usize,
    pub num_functions: usize,
    /// Names imported from `typing` and `typing_extensions`.
    pub type_imports: usize,
    /// Annotations for each line of code.
    pub type_density: f64,
    /// Calls of the program's own functions and methods.
    pub internal_calls: usize,
}

/// A file that no checker was asked about.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Skipped {
    pub path: String,
    pub reason: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ProgramResult {
    pub path: String,
    pub id: String,
    #[serde(skip)]
    pub text: String,
    #[serde(default, skip_serializing_if = "Support::is_empty")]
    pub support: Support,
    #[serde(default, skip_serializing_if = "Environment::is_default")]
    pub environment: Environment,
    pub provenance: Provenance,
    #[serde(default)]
    pub metrics: Metrics,
    /// A site diverges or a checker failed.
    pub divergent: bool,
    pub failures: Vec<CheckerFailure>,
    /// The sites that drew a diagnostic or evidence.
    pub sites: Vec<SiteResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<RunResult>,
    /// Pytifex itself failed on this program, so the absence of a verdict means nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub internal_error: Option<String>,
}

impl ProgramResult {
    /// A result in which nobody has anything to say.
    pub fn blank(program: &Program) -> Self {
        Self {
            path: program.path.clone(),
            id: program.id.clone(),
            text: program.text.clone(),
            support: program.support.clone(),
            environment: program.environment.clone(),
            provenance: program.provenance.clone(),
            metrics: Metrics::default(),
            divergent: false,
            failures: Vec::new(),
            sites: Vec::new(),
            run: None,
            internal_error: None,
        }
    }

    pub fn program(&self) -> Program {
        Program::new(self.text.clone(), self.provenance.clone())
            .within(self.support.clone(), self.environment.clone())
            .at(&self.path)
    }

    /// Records `supposed`'s judgement as the one that holds if a checker knows these values' types.
    pub fn suppose(&mut self, mut supposed: SiteResult, values: &[Span]) {
        let conditional = supposed.judgement.take().map(|judgement| Conditional {
            judgement,
            values: values.to_vec(),
        });
        let position = self
            .sites
            .binary_search_by_key(&supposed.start_line, |it| it.start_line);
        let position = position.unwrap_or_else(|position| {
            // No checker has said anything here, as when only the accused one is rechecked.
            let verdicts = supposed
                .answers
                .keys()
                .map(|name| (name.clone(), Ruling::uncertain()));
            supposed.judgement = Some(Judgement {
                truth: Truth::Unknown,
                evidence: Vec::new(),
                verdicts: verdicts.collect(),
            });
            self.sites.insert(position, supposed);
            position
        });
        self.sites[position].run.if_types_known = conditional;
    }

    /// Each false negative and false positive, with its checker's name.
    pub fn accusations(&self) -> impl Iterator<Item = (&SiteResult, &str, &Ruling)> {
        self.sites.iter().flat_map(|site| {
            let rulings = site.judgement.iter().flat_map(|judged| &judged.verdicts);
            rulings
                .filter(|(_, ruling)| ruling.verdict.is_accusation())
                .map(move |(checker, ruling)| (site, checker.as_str(), ruling))
        })
    }

    /// Whether it diverges, or may turn out to once it has run.
    pub fn is_worth_evaluating(&self) -> bool {
        self.divergent || self.sites.iter().any(|site| site.differs_in_precision)
    }

    pub fn has_proof(&self) -> bool {
        !self.failures.is_empty() || self.accusations().any(|(.., ruling)| ruling.is_proof())
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CheckerFailure {
    pub checker: String,
    #[serde(flatten)]
    pub failure: Failure,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RunResult {
    /// Why CPython did not reach the end of the program.
    pub stopped: Option<String>,
    /// Why the faults that the run showed, at any line, are not proofs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withheld: Vec<Withheld>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SiteResult {
    pub start_line: u32,
    pub end_line: u32,
    pub divergent: bool,
    /// One checker's type is narrower than another's, which is a fault only if a value refutes it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub differs_in_precision: bool,
    /// By checker. One that failed on the program has none.
    pub answers: BTreeMap<String, Answer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub known_differences: Vec<Citation>,
    /// Absent from `check`.
    #[serde(flatten)]
    pub judgement: Option<Judgement>,
    /// The slice of the program on which the site was judged, if other errors kept it from being
    /// judged in place. Its lines have the same numbers as the program's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub isolated: Option<String>,
    #[serde(skip)]
    pub run: SiteRun,
}

/// What CPython showed at one site. Experiments need it, and it is not stored.
#[derive(Debug, Clone, Default)]
pub struct SiteRun {
    pub has_run: bool,
    /// A type fault could be blamed on it, even if that fault convicts no checker.
    pub shows_fault: bool,
    pub if_types_known: Option<Conditional>,
}

/// The judgement that holds for a checker which knows the types of `values`.
#[derive(Debug, Clone)]
pub struct Conditional {
    pub judgement: Judgement,
    pub values: Vec<Span>,
}

impl SiteResult {
    /// How many checkers flag it and how many accept it, known differences aside.
    pub fn votes(&self) -> (usize, usize) {
        Answer::votes(self.answers.values())
    }

    /// Empty in the results of `check`.
    pub fn rulings(&self) -> impl Iterator<Item = &Ruling> {
        (self.judgement.iter()).flat_map(|judged| judged.verdicts.values())
    }

    /// The evidence on which an accusation at this site rests.
    pub fn deciding(&self, ruling: &Ruling) -> Option<&Evidence> {
        self.judgement.as_ref()?.evidence.get(ruling.decided_by?)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Answer {
    /// It reported an error or a warning that is not a lint.
    pub flags: bool,
    /// A known difference leaves this answer to the checker.
    pub allowed: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Answer {
    /// How many of `answers` flag their site and how many accept it, known differences aside.
    pub fn votes<'a>(answers: impl Iterator<Item = &'a Self>) -> (usize, usize) {
        let bound = answers.filter(|answer| !answer.allowed);
        bound.fold((0, 0), |(flagging, accepting), answer| {
            (
                flagging + usize::from(answer.flags),
                accepting + usize::from(!answer.flags),
            )
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Citation {
    pub id: String,
    pub reason: String,
    pub source: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Judgement {
    pub truth: Truth,
    /// Strongest first.
    pub evidence: Vec<Evidence>,
    pub verdicts: BTreeMap<String, Ruling>,
}

impl Judgement {
    /// Adds the evidence of an experiment against one checker, and revises the verdicts that it
    /// outranks. A checker that shares the accused one's answer is left as it is: its reason may
    /// be another.
    pub fn accuse(
        &mut self,
        checker: &str,
        class: FaultClass,
        evidence: Evidence,
        answers: &BTreeMap<String, Answer>,
    ) {
        let (strength, claim) = (evidence.strength, evidence.claim);
        let confidence = strength.confidence();
        let index = (self.evidence).partition_point(|it| it.strength.confidence() >= confidence);
        self.evidence.insert(index, evidence);
        // A lost type says nothing about whether the site is an error.
        let decides_site = class != FaultClass::LostPrecision;
        if decides_site {
            self.truth = claim;
        }
        for (name, ruling) in &mut self.verdicts {
            ruling.decided_by = (ruling.decided_by).map(|old| old + usize::from(old >= index));
            let is_right = answers
                .get(name)
                .is_some_and(|it| it.flags == (claim == Truth::Error));
            if ruling.strength >= strength {
                continue;
            }
            if name == checker {
                *ruling = Ruling {
                    decided_by: Some(index),
                    class: Some(class),
                    ..Ruling::new(class.verdict(), strength)
                };
            } else if decides_site && is_right && ruling.verdict != class.verdict() {
                *ruling = Ruling::new(Verdict::Correct, strength);
            }
        }
    }
}

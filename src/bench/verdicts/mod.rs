//! Scores the oracle and the whole evaluation on programs marked with `# E` comments.

mod markers;
mod reasons;
mod text;

use anyhow::Result;
use serde::Serialize;

use crate::model::evaluation::{ProgramResult, SiteResult, Skipped};
use crate::model::program::{Program, Provenance};
use crate::model::verdict::{Truth, Verdict};
use crate::oracle::{Examination, Oracle};
use crate::process::{catch_panic, check_stop};
use crate::syntax::{Module, Sites};
use markers::Markers;
use reasons::ReasonCounts;
pub use text::render;

/// Programs without their markers, which are kept apart for the scoring.
#[derive(Default)]
pub struct Suite {
    pub programs: Vec<Program>,
    markers: Vec<Markers>,
    /// Files that do not parse, so that their markers cannot be read.
    pub unread: Vec<Skipped>,
}

#[derive(Serialize)]
pub struct Scores {
    pub files: usize,
    pub unread: Vec<Skipped>,
    pub oracle: OracleScore,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluation: Option<EvaluationScore>,
}

#[derive(Default, Serialize)]
pub struct OracleScore {
    /// Sites that it calls errors, and how many of those have a marker.
    findings: Share,
    /// Errors that the markers require, and how many of those it finds.
    required: Share,
    /// Sites that it calls valid, and how many of those need no error.
    valid: Share,
    mistakes: Vec<Mistake>,
    missed: Vec<Place>,
    /// Why it does not call valid the sites that need no error.
    withheld: ReasonCounts,
}

#[derive(Default, Serialize)]
pub struct EvaluationScore {
    pub checkers: std::collections::BTreeMap<String, String>,
    /// Files that only the oracle was scored on, as the checkers take one valid file at a time.
    pub skipped: Vec<Skipped>,
    /// Accusations, and how many of those the markers bear out.
    proved: Share,
    leads: Share,
    /// Answers that contradict the markers, and how many of those were proved wrong.
    faults: Share,
    /// Why the others were not.
    withheld: ReasonCounts,
    mistakes: Vec<Mistake>,
}

#[derive(Default, Serialize)]
struct Share {
    total: usize,
    right: usize,
}

#[derive(Serialize)]
struct Place {
    path: String,
    line: u32,
}

#[derive(Serialize)]
struct Mistake {
    #[serde(flatten)]
    place: Place,
    key: String,
    message: String,
}

impl Share {
    fn add(&mut self, is_right: bool) -> bool {
        self.total += 1;
        self.right += usize::from(is_right);
        is_right
    }
}

impl Suite {
    pub fn new(marked: Vec<Program>) -> Self {
        let mut suite = Self::default();
        for Program { text, path, .. } in marked {
            match Module::parse(&text) {
                Ok(module) => {
                    let (markers, text) = Markers::take_from(&module);
                    suite.markers.push(markers);
                    suite
                        .programs
                        .push(Program::new(text, Provenance::default()).at(path));
                }
                Err(error) => suite.unread.push(Skipped {
                    path,
                    reason: format!("{error:#}"),
                }),
            }
        }
        suite
    }

    pub fn score_oracle(&self, oracle: &Oracle) -> Result<OracleScore> {
        let mut score = OracleScore::default();
        for (program, markers) in self.programs.iter().zip(&self.markers) {
            let module = Module::parse(&program.text)?;
            let sites = Sites::of(&module);
            let place = |line| Place {
                path: program.path.clone(),
                line,
            };
            check_stop()?;
            let examination = match catch_panic(|| oracle.examine(&module)) {
                Ok(examination) => examination?,
                Err(panicked) => {
                    score.mistakes.push(Mistake {
                        place: place(1),
                        key: "panic".to_owned(),
                        message: panicked.to_string(),
                    });
                    Examination::default()
                }
            };
            for (&line, withheld) in &examination.withheld {
                if !markers.allows_error(|other| sites.index_at(other) == sites.index_at(line)) {
                    score.withheld.add(&withheld.reason);
                }
            }
            let mut claims = examination.claims;
            claims.sort_by_key(|claim| (claim.truth == Truth::Error, claim.line));
            claims.dedup_by_key(|claim| (claim.truth, sites.index_at(claim.line)));
            let mut found = Vec::new();
            for claim in claims {
                let site = sites.index_at(claim.line);
                let is_here = |line| sites.index_at(line) == site;
                let is_right = if claim.truth == Truth::Error {
                    found.push(site);
                    score.findings.add(markers.allows_error(is_here))
                } else {
                    let is_all_here = |lines: &[u32]| lines.iter().copied().all(is_here);
                    score
                        .valid
                        .add(!markers.required_at(is_here).any(is_all_here))
                };
                if !is_right {
                    let (key, message) = (claim.rule, claim.message);
                    score.mistakes.push(Mistake {
                        place: place(claim.line),
                        key,
                        message,
                    });
                }
            }
            for lines in &markers.required {
                let is_found = |&line: &u32| found.contains(&sites.index_at(line));
                if !score.required.add(lines.iter().any(is_found)) {
                    score.missed.push(place(lines[0]));
                }
            }
        }
        Ok(score)
    }

    pub fn score_evaluation(&self, results: &[ProgramResult]) -> EvaluationScore {
        let mut score = EvaluationScore::default();
        for (program, markers) in self.programs.iter().zip(&self.markers) {
            if let Some(result) = results.iter().find(|result| result.path == program.path) {
                score.add(result, markers);
            }
        }
        score
    }
}

impl EvaluationScore {
    fn add(&mut self, result: &ProgramResult, markers: &Markers) {
        for site in &result.sites {
            for (checker, ruling) in site.judgement.iter().flat_map(|judged| &judged.verdicts) {
                let fault = marked_fault(result, site, checker, markers);
                let is_right = fault == Some(ruling.verdict);
                if fault.is_some()
                    && !self.faults.add(is_right && ruling.is_proof())
                    && let Some(withheld) = &ruling.withheld
                {
                    self.withheld.add(&withheld.reason);
                }
                if !ruling.is_proof() {
                    if ruling.verdict.is_accusation() {
                        self.leads.add(is_right);
                    }
                } else if !self.proved.add(is_right) {
                    let place = Place {
                        path: result.path.clone(),
                        line: site.start_line,
                    };
                    self.mistakes
                        .extend(site.deciding(ruling).map(|evidence| Mistake {
                            place,
                            key: evidence.key.clone(),
                            message: format!("Accuses {checker}: {}", evidence.message),
                        }));
                }
            }
        }
    }
}

/// How a checker's answer at a site contradicts the markers, if it does.
fn marked_fault(
    result: &ProgramResult,
    site: &SiteResult,
    checker: &str,
    markers: &Markers,
) -> Option<Verdict> {
    let holds = |site: &SiteResult, line| (site.start_line..=site.end_line).contains(&line);
    let flags = |site: &SiteResult| site.answers.get(checker).is_some_and(|said| said.flags);
    let is_here = |line| holds(site, line);
    if flags(site) {
        return (!markers.allows_error(is_here)).then_some(Verdict::FalsePositive);
    }
    let is_flagged = |&line: &u32| result.sites.iter().any(|s| holds(s, line) && flags(s));
    let mut required = markers.required_at(is_here);
    (required.any(|lines| !lines.iter().any(is_flagged))).then_some(Verdict::FalseNegative)
}

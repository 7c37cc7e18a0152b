//! What has to stay true of a program for the checkers to differ on it as before, proved or not.

use std::collections::{BTreeMap, BTreeSet};

use super::complaint::{Complaint, errors_in, main_error};
use super::target::{Target, holds_line};
use crate::model::diagnostic::{Diagnostic, Severity};
use crate::model::evaluation::{Answer, CheckerFailure, ProgramResult, SiteResult};

#[derive(Debug, Clone)]
pub struct Difference {
    /// The checker that reports the error, reveals the type, crashes or hangs.
    pub reporter: String,
    pub symptom: Symptom,
    /// Another build of that checker, which must not have the symptom.
    pub contrast: Option<String>,
    /// Whether each other checker flags the site.
    flags: BTreeMap<String, bool>,
    /// The checkers whose answer a known difference covers. No other may join them, or the program
    /// would come to show only that known difference.
    allowed: BTreeSet<String>,
}

#[derive(Debug, Clone)]
pub enum Symptom {
    Error(Complaint),
    /// The types that the reporter and its other build reveal at the site.
    Revealed([Vec<String>; 2]),
    Failure(Target),
}

/// How close an error must be to the original one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    /// It names the same types. Code that was only moved should give this.
    Same,
    /// Its types may be simpler.
    Shrunk,
}

impl Difference {
    /// `reporter` gives `error` at the site, and the others answer as they do there.
    pub fn of_error(site: &SiteResult, reporter: &str, error: &Diagnostic) -> Self {
        Self::with_symptom(site, reporter, Symptom::Error(Complaint::of(error)))
    }

    fn with_symptom(site: &SiteResult, reporter: &str, symptom: Symptom) -> Self {
        let others = site.answers.iter().filter(|(name, _)| *name != reporter);
        Self {
            reporter: reporter.to_owned(),
            symptom,
            contrast: None,
            flags: others.map(|(name, it)| (name.clone(), it.flags)).collect(),
            allowed: allowed_at(site).collect(),
        }
    }

    /// How two builds of one checker differ at the site: by the rule of an error, or else by a
    /// revealed type. A message that is only worded differently is no difference.
    pub fn between(site: &SiteResult, [one, other]: [&str; 2]) -> Option<Self> {
        let answers = [site.answers.get(one)?, site.answers.get(other)?];
        for (own, (reporter, contrast)) in [(one, other), (other, one)].into_iter().enumerate() {
            let is_own = |error: &&Diagnostic| {
                let others = answers[1 - own];
                answers[own].flags && errors_in(others).all(|it| it.rule != error.rule)
            };
            let own_errors = errors_in(answers[own]).filter(is_own);
            if let Some(error) = own_errors.min_by_key(|it| it.severity != Severity::Error) {
                return Some(Self::of_error(site, reporter, error).against(contrast));
            }
        }
        let revealed = answers.map(revealed_in);
        (site.divergent && revealed[0] != revealed[1])
            .then(|| Self::with_symptom(site, one, Symptom::Revealed(revealed)).against(other))
    }

    /// The same for the reporter's main error. `None` if it has none.
    pub fn at(site: &SiteResult, reporter: &str) -> Option<Self> {
        let error = main_error(site.answers.get(reporter)?)?;
        Some(Self::of_error(site, reporter, error))
    }

    pub fn of_failure(failed: &CheckerFailure) -> Self {
        Self {
            reporter: failed.checker.clone(),
            symptom: Symptom::Failure(Target::of_failure(&failed.failure)),
            contrast: None,
            flags: BTreeMap::new(),
            allowed: BTreeSet::new(),
        }
    }

    pub fn against(self, build: &str) -> Self {
        let contrast = Some(build.to_owned());
        Self { contrast, ..self }
    }

    pub fn rule(&self) -> Option<&str> {
        match &self.symptom {
            Symptom::Error(complaint) => complaint.rule.as_deref(),
            Symptom::Revealed(_) | Symptom::Failure(_) => None,
        }
    }

    /// Equal for differences of one kind about the same kinds of type. That is only a guess at one cause.
    pub fn likely_cause(&self) -> String {
        match &self.symptom {
            Symptom::Error(complaint) => complaint.likely_cause(),
            _ => self.kind(),
        }
    }

    /// Equal for errors with the same rule and wording, and for failures with the same signature.
    pub fn kind(&self) -> String {
        match &self.symptom {
            Symptom::Error(complaint) => complaint.key(),
            Symptom::Revealed(_) => "revealed type".to_owned(),
            Symptom::Failure(target) => target.key.clone(),
        }
    }

    pub fn is_failure(&self) -> bool {
        matches!(self.symptom, Symptom::Failure(_))
    }

    /// Whether this checker's answer is part of the difference.
    pub fn involves(&self, checker: &str) -> bool {
        self.is_between(checker) || self.flags.contains_key(checker)
    }

    /// Whether it is the reporter or its other build.
    pub fn is_between(&self, checker: &str) -> bool {
        self.reporter == checker || self.contrast.as_deref() == Some(checker)
    }

    /// A known difference may show only once the code from other modules is in the same file.
    pub fn tolerate(&mut self, allowed: impl IntoIterator<Item = String>) {
        self.allowed.extend(allowed);
    }

    /// Whether `checker`, which has run, answers as it must at the site that holds `line`.
    pub fn is_kept_by(
        &self,
        checker: &str,
        result: &ProgramResult,
        line: Option<u32>,
        likeness: Likeness,
    ) -> bool {
        let failure = result.failures.iter().find(|it| it.checker == checker);
        let complaint = match &self.symptom {
            Symptom::Error(_) | Symptom::Revealed(_) if failure.is_some() => return false,
            Symptom::Error(complaint) => complaint,
            Symptom::Revealed(types) => {
                let answer = site_at(result, line).and_then(|it| it.answers.get(checker));
                let expected = &types[usize::from(checker != self.reporter)];
                return !self.is_between(checker)
                    || answer.is_some_and(|it| revealed_in(it) == *expected);
            }
            Symptom::Failure(target) if checker == self.reporter => {
                return failure.is_some_and(|it| Target::of_failure(&it.failure) == *target);
            }
            Symptom::Failure(_) => return failure.is_none(),
        };
        let Some(site) = site_at(result, line) else {
            return checker != self.reporter && self.flags.get(checker) != Some(&true);
        };
        let Some(answer) = site.answers.get(checker) else {
            return false;
        };
        let is_alike = |error: &Diagnostic| match likeness {
            Likeness::Same => *complaint == Complaint::of(error),
            Likeness::Shrunk => complaint.may_shrink_to(&Complaint::of(error)),
        };
        let mut errors = errors_in(answer);
        if likeness == Likeness::Shrunk && answer.allowed && !self.allowed.contains(checker) {
            false
        } else if checker == self.reporter {
            answer.flags && errors.any(is_alike)
        } else {
            self.flags.get(checker) == Some(&answer.flags)
                && !(self.is_between(checker) && errors.any(|it| it.rule == complaint.rule))
        }
    }
}

fn revealed_in(answer: &Answer) -> Vec<String> {
    (answer.diagnostics.iter())
        .filter_map(|it| it.revealed.clone())
        .collect()
}

/// The checkers whose answer a known difference covers.
pub fn allowed_at(site: &SiteResult) -> impl Iterator<Item = String> {
    let allowed = site.answers.iter().filter(|(_, answer)| answer.allowed);
    allowed.map(|(name, _)| name.clone())
}

/// `None` for a crash or a hang, and where no checker says anything.
pub fn site_at(result: &ProgramResult, line: Option<u32>) -> Option<&SiteResult> {
    line?;
    result.sites.iter().find(|site| holds_line(site, line))
}

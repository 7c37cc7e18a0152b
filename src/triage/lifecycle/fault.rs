//! What one checker's result says about a fault that is known to be in the program.
//!
//! Whether the fault is proved depends on Pytifex, and may change with its rules and options.
//! Whether it is fixed depends only on the checker's answers before and after.

use crate::model::diagnostic::{Diagnostic, Severity};
use crate::model::evaluation::{Answer, ProgramResult, SiteResult};
use crate::model::finding::{FaultKind, Tier};
use crate::model::signature::Symptom;
use crate::model::verdict::{Ruling, Verdict};
use crate::model::withheld::{JudgeReason, Withheld};
use crate::triage::signature::symptom_of;
use crate::triage::target::{Proof, faults, holds_line, proofs};

/// Error messages and stack frames change between releases, so only the kind and the site count.
#[derive(Debug, Clone)]
pub struct KnownFault {
    /// The accused checker's name in the results that are examined.
    pub checker: String,
    pub kind: FaultKind,
    /// A line of the site. It means nothing for a crash or a hang.
    pub line: u32,
    /// A lead counts as proved while it is still a lead.
    pub tier: Tier,
}

impl KnownFault {
    pub fn is_proved_in(&self, result: &ProgramResult) -> bool {
        let is_here = |proof: &Proof<'_>| {
            proof
                .site()
                .is_none_or(|it| holds_line(it, Some(self.line)))
        };
        self.proofs(result).iter().any(is_here)
    }

    /// The fault at the site where `result` proves it, for a file whose lines may have moved.
    pub fn relocated(&self, result: &ProgramResult, symptom: &Symptom) -> Self {
        let alike = self
            .proofs(result)
            .into_iter()
            .filter(|it| symptom_of(it) == *symptom);
        let lines = alike.filter_map(|proof| Some(proof.site()?.start_line));
        let nearest = lines.min_by_key(|line| line.abs_diff(self.line));
        Self {
            line: nearest
                .filter(|_| !self.is_proved_in(result))
                .unwrap_or(self.line),
            ..self.clone()
        }
    }

    /// Whether the error is still missed, and proved on another line. With no other checker to
    /// flag the line that causes it, the judge blames the line on which the run fails.
    pub fn is_proved_downstream(&self, result: &ProgramResult) -> bool {
        self.is_answered_as_accused(result)
            && self.ruling(result).is_none()
            && self
                .proofs(result)
                .iter()
                .any(|it| it.target.is_witnessed())
    }

    /// Whether the checker gives the answer that it was accused of, rightly or not.
    pub fn is_answered_as_accused(&self, result: &ProgramResult) -> bool {
        match self.kind {
            FaultKind::Crash | FaultKind::Timeout => self.is_proved_in(result),
            FaultKind::FalsePositive => self.errors(result).next().is_some(),
            FaultKind::FalseNegative => self.has_answered(result) && !self.flags(result),
            // It takes two runs to show.
            FaultKind::Unstable => false,
        }
    }

    /// The id of the known difference that allows the accused answer.
    pub fn silenced_by<'a>(&self, result: &'a ProgramResult) -> Option<&'a str> {
        let ruling = self.ruling(result)?;
        let is_allowed = ruling.verdict == Verdict::Allowed && ruling.withheld.is_none();
        let difference = self.site(result)?.known_differences.first()?;
        (is_allowed && self.is_answered_as_accused(result)).then_some(&difference.id)
    }

    /// Why the judge holds back a proof at the site, if it says.
    pub fn withheld<'a>(&self, result: &'a ProgramResult) -> Option<&'a Withheld> {
        self.ruling(result)?.withheld.as_ref()
    }

    pub fn is_withheld_for(&self, result: &ProgramResult, reason: JudgeReason) -> bool {
        self.ruling(result)
            .is_some_and(|it| it.is_withheld_for(reason))
    }

    /// Whether the checker gave the accused answer in `before` and no longer does in `after`.
    /// Both must be results for the same program under the same arguments.
    pub fn is_fixed(&self, before: &ProgramResult, after: &ProgramResult) -> bool {
        if !self.is_answered_as_accused(before) || !self.has_answered(after) {
            return false;
        }
        match self.kind {
            FaultKind::Crash | FaultKind::Timeout => true,
            FaultKind::Unstable => false,
            // A known difference can set an error aside, so `flags` alone does not show it gone.
            FaultKind::FalsePositive => {
                let remains = |old: &Diagnostic| self.errors(after).any(|new| new.rule == old.rule);
                !self.flags(after) && !self.errors(before).any(remains)
            }
            FaultKind::FalseNegative
                if self.is_withheld_for(after, JudgeReason::UnresolvedImport) =>
            {
                false
            }
            FaultKind::FalseNegative => {
                self.flags(after)
                    || self.now_reports_the_cause(before, after)
                    || self.now_reveals_a_true_type(before, after)
            }
        }
    }

    /// A missed error is also fixed by a new error on the line that causes it:
    ///
    /// ```python
    /// sizes: list[int] = ["large"]  # now reported
    /// sizes[0] + 1                  # the accused site, still accepted
    /// ```
    fn now_reports_the_cause(&self, before: &ProgramResult, after: &ProgramResult) -> bool {
        let at = |line| Self {
            line,
            ..self.clone()
        };
        let is_new = |there: &Self| there.flags(after) && there.errors(before).next().is_none();
        if let Some(withheld) = self.withheld(after) {
            return withheld.reason == JudgeReason::CauseReported.into()
                && is_new(&at(withheld.line));
        }
        // The judge may move the fault to the cause, and then has no verdict at the site.
        let is_right = |there: &Self| {
            there
                .ruling(after)
                .is_some_and(|it| it.verdict == Verdict::Correct)
        };
        let mut sites = after.sites.iter().map(|site| at(site.start_line));
        !self.is_proved_in(after) && sites.any(|there| is_new(&there) && is_right(&there))
    }

    /// The checker reveals another type at the site, and the run refutes only the old one.
    fn now_reveals_a_true_type(&self, before: &ProgramResult, after: &ProgramResult) -> bool {
        let (old, new) = (self.revealed(before), self.revealed(after));
        let is_cleared = !self.is_proved_in(after) && self.withheld(after).is_none();
        !new.is_empty() && new != old && self.is_proved_in(before) && is_cleared
    }

    /// False if the checker failed or gave up on the file, or if Pytifex failed on it.
    fn has_answered(&self, result: &ProgramResult) -> bool {
        let answers = result
            .sites
            .iter()
            .filter_map(|site| site.answers.get(&self.checker));
        result.internal_error.is_none()
            && result.failures.iter().all(|it| it.checker != self.checker)
            && !answers
                .flat_map(|it| &it.diagnostics)
                .any(Diagnostic::is_blocker)
    }

    fn proofs<'a>(&self, result: &'a ProgramResult) -> Vec<Proof<'a>> {
        let mut found = proofs(result);
        if self.tier == Tier::Lead {
            found.extend(faults(result, Tier::Lead));
        }
        found.retain(|it| it.checker == self.checker && it.target.fault == self.kind);
        found
    }

    fn site<'a>(&self, result: &'a ProgramResult) -> Option<&'a SiteResult> {
        result
            .sites
            .iter()
            .find(|site| holds_line(site, Some(self.line)))
    }

    fn answer<'a>(&self, result: &'a ProgramResult) -> Option<&'a Answer> {
        self.site(result)?.answers.get(&self.checker)
    }

    fn ruling<'a>(&self, result: &'a ProgramResult) -> Option<&'a Ruling> {
        self.site(result)?
            .judgement
            .as_ref()?
            .verdicts
            .get(&self.checker)
    }

    fn flags(&self, result: &ProgramResult) -> bool {
        self.answer(result).is_some_and(|answer| answer.flags)
    }

    fn errors<'a>(&self, result: &'a ProgramResult) -> impl Iterator<Item = &'a Diagnostic> {
        let said = self
            .answer(result)
            .into_iter()
            .flat_map(|it| &it.diagnostics);
        said.filter(|it| it.severity != Severity::Note)
    }

    fn revealed<'a>(&self, result: &'a ProgramResult) -> Vec<&'a str> {
        let said = self
            .answer(result)
            .into_iter()
            .flat_map(|it| &it.diagnostics);
        said.filter_map(|it| it.revealed.as_deref()).collect()
    }
}

//! The controls for one checker at one site: which of them change its answer, and what that shows.

use std::collections::BTreeSet;

use super::ask::{Asked, Replies};
use super::lab::{Lab, variant};
use crate::control::{self, Proposal, Rewrite, Rewritten};
use crate::judge::evidence::revealed::precision::LOST_PRECISION;
use crate::model::control::ControlKind;
use crate::model::diagnostic::{Diagnostic, Tool};
use crate::model::evaluation::{ProgramResult, SiteResult};
use crate::model::program::Program;
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, FaultClass, Phase};
use crate::model::withheld::{JudgeReason, Withheld};
use crate::syntax::{Module, Spelling};

/// How many of the controls that change a checker's answer it is then asked about.
const MOST_ASKED: usize = 3;

pub struct Trial {
    /// The indices of the program among the results, and of the site in it.
    pub program: usize,
    pub site: usize,
    /// Its index in the lab.
    pub checker: usize,
    class: FaultClass,
    /// The program, or the site's slice of it.
    original: String,
    /// Of `original`: the site's lines, and the lines that the checker flags.
    site_lines: BTreeSet<u32>,
    flagged: BTreeSet<u32>,
    attempts: Vec<Attempt>,
}

struct Attempt {
    proposal: Proposal,
    /// One for each of the proposal's cases.
    programs: Vec<Program>,
}

/// The probe of a trial's original, and for each attempt that of each case.
pub struct Probes {
    original: Asked,
    attempts: Vec<Option<Vec<Asked>>>,
}

impl Probes {
    pub fn all(&self) -> impl Iterator<Item = &Asked> {
        self.attempts
            .iter()
            .flatten()
            .flatten()
            .chain([&self.original])
    }
}

impl Trial {
    pub fn new(
        result: &ProgramResult,
        (program, index, checker): (usize, usize, usize),
        name: &str,
        class: FaultClass,
        suits: impl Fn(&Rewrite) -> bool,
    ) -> Option<Self> {
        let site = &result.sites[index];
        let judged = Module::parse(site.isolated.as_ref().unwrap_or(&result.text)).ok()?;
        let compact = control::without_gaps(&judged).apply(judged.text())?;
        let old_lines = compact.old_lines();
        let lines_from = |sites: &mut dyn Iterator<Item = &SiteResult>| -> BTreeSet<u32> {
            let old: BTreeSet<u32> = sites.flat_map(|it| it.start_line..=it.end_line).collect();
            let kept = (1..)
                .zip(&old_lines)
                .filter(|(_, it)| it.is_some_and(|it| old.contains(&it)));
            kept.map(|(line, _)| line).collect()
        };
        let site_lines = lines_from(&mut [site].into_iter());
        let is_flagged = |it: &&SiteResult| it.answers.get(name).is_some_and(|it| it.flags);
        let flagged = lines_from(&mut result.sites.iter().filter(is_flagged));
        let original = compact.into_text();
        let (module, line) = (Module::parse(&original).ok()?, *site_lines.first()?);
        if class == FaultClass::Unsound && control::is_type_test(&module, line) {
            return None;
        }
        let mut proposals = control::propose(&module, line, suits);
        // A checker rejects syntax that is too new for its target, which shows nothing.
        if let Some(version) = result.environment.target_version {
            let fits = |text: &str| {
                Module::parse(text).is_ok_and(|it| it.ensure_syntax_of(version).is_ok())
            };
            proposals.retain(|it| it.cases.iter().all(|case| fits(&case.text)));
        }
        let attempt = |proposal: Proposal| Attempt {
            programs: proposal
                .cases
                .iter()
                .map(|it| variant(result, it.text.clone()))
                .collect(),
            proposal,
        };
        Some(Self {
            attempts: proposals.into_iter().map(attempt).collect(),
            program,
            site: index,
            checker,
            class,
            original,
            site_lines,
            flagged,
        })
    }

    /// Drops the attempts that `budget`, in bytes of source, does not pay for.
    pub fn keep_within(&mut self, budget: &mut usize) {
        self.attempts.retain(|attempt| {
            let left = budget.checked_sub(attempt.programs.iter().map(|it| it.text.len()).sum());
            *budget = left.unwrap_or(*budget);
            left.is_some()
        });
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.attempts.iter().flat_map(|it| &it.programs)
    }

    /// Once `lab` has checked the programs, drops the attempts that left the answer as it was.
    pub fn keep_changed_answers(&mut self, lab: &Lab) {
        let mut attempts = std::mem::take(&mut self.attempts);
        attempts.retain(|attempt| self.changes_answer(lab, attempt));
        attempts.truncate(MOST_ASKED);
        self.attempts = attempts;
    }

    /// The program that the controls are compared with.
    pub fn unchanged(&self, result: &ProgramResult) -> Program {
        variant(result, self.original.clone())
    }

    /// Whether the lab's checker repeats the disputed answer. That answer may have come from another
    /// batch or from the command line, and a control must differ from it only by its rewrite.
    pub fn is_repeated(&self, lab: &Lab, unchanged: &Program) -> bool {
        lab.answer(self.checker, unchanged).is_some_and(|result| {
            let is_flagged = result.sites.iter().any(|site| {
                self.site_lines.contains(&site.start_line)
                    && site.answers.values().any(|it| it.flags)
            });
            is_flagged != self.site_lines.is_disjoint(&self.flagged)
        })
    }

    /// Whether the checker gives the other answer in every case.
    fn changes_answer(&self, lab: &Lab, attempt: &Attempt) -> bool {
        let kind = attempt.proposal.rewrite.kind;
        (attempt.proposal.cases.iter().zip(&attempt.programs)).all(|(case, program)| {
            lab.answer(self.checker, program)
                .is_some_and(|it| self.differs(kind, case, it))
        })
    }

    fn differs(&self, kind: ControlKind, case: &Rewritten, result: &ProgramResult) -> bool {
        let lines = |site: &SiteResult| site.start_line..=site.end_line;
        let (here, elsewhere): (Vec<&SiteResult>, Vec<_>) = result
            .sites
            .iter()
            .partition(|it| lines(it).any(|it| case.site_lines.contains(&it)));
        let flags = |site: &&SiteResult| site.answers.values().any(|it| it.flags);
        let was_flagged = |site: &&SiteResult| {
            lines(site)
                .filter_map(|it| case.old_line(it))
                .any(|it| self.flagged.contains(&it))
        };
        // The error may only have moved. A changed declaration, though, may fairly upset its users.
        let has_new_error = kind == ControlKind::SameMeaning
            && elsewhere
                .iter()
                .any(|site| flags(site) && !was_flagged(site));
        let said = || {
            here.iter()
                .flat_map(|site| site.answers.values())
                .flat_map(|it| &it.diagnostics)
        };
        let has_given_up = (result.sites.iter().flat_map(|site| site.answers.values()))
            .any(|it| it.diagnostics.iter().any(Diagnostic::is_blocker));
        let is_other = match self.class {
            FaultClass::FalsePositive => !here.iter().any(flags),
            FaultClass::LostPrecision => {
                let mut revealed = said().filter_map(|it| it.revealed.as_deref()).peekable();
                revealed.peek().is_some()
                    && revealed.all(Spelling::is_precise)
                    && !here.iter().any(flags)
            }
            FaultClass::Spec | FaultClass::Unsound => {
                let is_complaint =
                    |site: &&SiteResult| site.answers.values().any(|it| it.flags && !it.allowed);
                let is_disputed = |site: &&&SiteResult| {
                    lines(site)
                        .filter_map(|it| case.old_line(it))
                        .any(|it| self.site_lines.contains(&it))
                };
                here.iter().filter(is_disputed).any(is_complaint)
            }
        };
        result.failures.is_empty()
            && result.internal_error.is_none()
            && !has_given_up
            && !has_new_error
            && is_other
    }

    /// `None` if there is nothing to ask about, or no way to ask.
    pub fn probes(&self, result: &ProgramResult) -> Option<Probes> {
        let ask = |case: &Rewritten| Asked::about_sites(result, &case.text, &case.site_lines);
        let attempts = self
            .attempts
            .iter()
            .map(|it| it.proposal.cases.iter().map(ask).collect());
        self.attempts.first()?;
        Some(Probes {
            original: Asked::about_sites(result, &self.original, &self.site_lines)?,
            attempts: attempts.collect(),
        })
    }

    /// Records the first proof among the controls that the checker understands, or else the first
    /// lead, or else why none counts.
    pub fn conclude(&self, lab: &Lab, probes: &Probes, site: &mut SiteResult) {
        let name = &lab.ids[self.checker].name;
        let Some((original, judged)) = probes
            .original
            .replies(lab, self.checker)
            .zip(site.judgement.as_mut())
        else {
            return;
        };
        let is_alone = (site.answers.iter())
            .all(|(other, it)| !it.flags || Tool::name_in(other) == Tool::name_in(name));
        let mut understood = Vec::new();
        for (attempt, asked) in self.attempts.iter().zip(&probes.attempts) {
            let replies = asked
                .iter()
                .flatten()
                .map(|it| it.replies(lab, self.checker));
            let Some(replies) = replies.collect::<Option<Vec<_>>>() else {
                continue;
            };
            // Where the checker accepts, it must do so knowingly. A test may rule out some cases.
            let accepting: Vec<_> = match self.class {
                FaultClass::Spec | FaultClass::Unsound => vec![&original],
                _ => replies.iter().collect(),
            };
            let live: Vec<_> = accepting
                .into_iter()
                .filter(|it| it.is_reachable())
                .collect();
            let is_understood = live.iter().all(|it| {
                it.first_unknown().is_none()
                    && it.gradual_declarations() <= original.gradual_declarations()
            });
            if let Some(first) = live.first().filter(|_| is_understood)
                && let Some(mut evidence) = self.evidence(name, attempt, first.quoted())
            {
                // To rule a member out by itself does not bind a checker to drop it from a union,
                // nor to rule out a subtype.
                let kind = attempt.proposal.rewrite.kind;
                let asks_for_narrowing =
                    matches!(kind, ControlKind::ByCases | ControlKind::Substitution)
                        && replies.iter().any(Replies::is_ruled_out);
                if asks_for_narrowing && !is_alone {
                    evidence.strength = Strength::ANALYSIS;
                    evidence.message += " But that takes a kind of narrowing which the spec does \
                                         not require, and which another checker lacks too.";
                }
                understood.push(evidence);
            }
        }
        let proof = understood
            .iter()
            .find(|it| it.strength == Strength::CONTROL);
        if let Some(evidence) = proof.or(understood.first()) {
            judged.accuse(name, self.class, evidence.clone(), &site.answers);
            return;
        }
        if let Some(ruling) = judged.verdicts.get_mut(name).filter(|it| !it.is_proof()) {
            *ruling = ruling.clone().because(Withheld::new(
                JudgeReason::ControlNotUnderstood,
                site.start_line,
            ));
        }
    }

    fn evidence(
        &self,
        checker: &str,
        attempt: &Attempt,
        quoted: Option<String>,
    ) -> Option<Evidence> {
        let Proposal {
            rewrite,
            description,
            ..
        } = &attempt.proposal;
        let (outcome, place) = match self.class {
            FaultClass::FalsePositive => ("accepts the same code", "There"),
            FaultClass::LostPrecision => ("infers a precise type for the same code", "There"),
            FaultClass::Spec | FaultClass::Unsound => ("rejects the same code", "In the original"),
        };
        let known = quoted.map_or(String::new(), |it| {
            format!(" {place} it reveals that {it}.")
        });
        let message = format!("{} {outcome} {description}.{known}", Tool::name_in(checker));
        let strength = if rewrite.kind.can_prove() {
            Strength::CONTROL
        } else {
            Strength::ANALYSIS
        };
        let key = match self.class {
            FaultClass::LostPrecision => LOST_PRECISION,
            _ => rewrite.id,
        };
        Some(Evidence {
            checker: Some(checker.to_owned()),
            control: Some(attempt.proposal.control(&self.original)?),
            ..Evidence::new(
                Phase::Metamorphic,
                self.class.claim(),
                strength,
                key,
                message,
            )
        })
    }
}

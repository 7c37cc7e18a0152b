//! What the checker should do with this program and why, and what it does instead.

use ruff_text_size::Ranged;

use super::observed::{Observed, without_quotes};
use super::title::is_about_a_relation;
use super::{Case, clause, diagnostics, listed, shortened};
use crate::model::diagnostic::{Diagnostic, Outcome, Severity};
use crate::model::finding::{CheckerOutput, FaultKind, FindingClass};
use crate::model::growth::Growth;
use crate::model::verdict::{Phase, Truth};
use crate::model::witness::sentence;
use crate::oracle::{Step, StepKind};
use crate::syntax::Scopes;
use crate::syntax::view::View;

/// The most sentences that retell the oracle's checks.
const MOST_STEPS: usize = 4;

/// The checkers' rules that say "this value has no such attribute".
const ATTRIBUTE_RULES: [&str; 8] = [
    "attr-defined",
    "union-attr",
    "reportAttributeAccessIssue",
    "reportOptionalMemberAccess",
    "missing-attribute",
    "missing-union-attribute",
    "possibly-missing-attribute",
    "unresolved-attribute",
];

/// Those that say "this name is not defined".
const NAME_RULES: [&str; 5] = [
    "name-defined",
    "used-before-def",
    "reportUndefinedVariable",
    "unknown-name",
    "unresolved-reference",
];

impl Case<'_> {
    /// The right answer and the reasons for it. Only a proved finding has one.
    pub fn expected(&self) -> String {
        let line = self.line();
        let (answer, witnesses) = match self.finding.verdict {
            FaultKind::Crash | FaultKind::Timeout => ("The check finishes.".to_owned(), None),
            FaultKind::Unstable => ("The same answer in both runs.".to_owned(), None),
            _ if self.finding.class == FindingClass::LostPrecision => {
                (format!("A precise type on line {line}."), None)
            }
            _ if self.is_about_revealed_type() => (
                format!("A type on line {line} that allows the real value."),
                None,
            ),
            FaultKind::FalsePositive => {
                let accepts = |it: &CheckerOutput| {
                    let is_flag = |it: &Diagnostic| {
                        it.severity != Severity::Note && self.lines.contains(&it.line)
                    };
                    has_finished(it) && !diagnostics(it).iter().any(is_flag)
                };
                (
                    format!("No error on line {line}."),
                    self.those_that(accepts, ["accepts it", "accept it"]),
                )
            }
            FaultKind::FalseNegative => {
                let rejects = |it: &CheckerOutput| self.errors_at_site(it).next().is_some();
                (
                    format!("An error on line {line}."),
                    self.those_that(rejects, ["reports one", "report one"]),
                )
            }
        };
        let sentences = [answer].into_iter().chain(self.reasons()).chain(witnesses);
        sentences.collect::<Vec<_>>().join(" ")
    }

    pub fn actual(&self) -> String {
        let finding = self.finding;
        let revealed = self.revealed(self.own_diagnostics());
        match finding.verdict {
            FaultKind::Crash if finding.growth.is_some() => "It runs out of memory.".to_owned(),
            FaultKind::Crash => format!("It crashes: {}.", finding.signature.symptom),
            FaultKind::Timeout => "It runs past the time limit.".to_owned(),
            FaultKind::Unstable => (finding.evidence.first())
                .map_or("The answers differ.".to_owned(), |it| {
                    sentence(&clause(&it.message))
                }),
            _ if self.is_about_revealed_type() => revealed
                .map_or("It reveals nothing there.".to_owned(), |it| {
                    format!("It reveals `{it}`.")
                }),
            FaultKind::FalsePositive => self
                .complaints()
                .next()
                .map_or("It reports an error there.".to_owned(), |it| {
                    it.to_string().lines().next().unwrap_or_default().to_owned()
                }),
            FaultKind::FalseNegative => "It reports no error there.".to_owned(),
        }
    }

    /// Sentences that say why the expected answer is right, the most telling first.
    pub fn reasons(&self) -> Vec<String> {
        let mut reasons = match self.finding.verdict {
            FaultKind::Crash | FaultKind::Timeout => return self.why_it_should_finish(),
            FaultKind::Unstable => return Vec::new(),
            _ if self.is_about_revealed_type() => self.why_another_type(),
            FaultKind::FalsePositive => self.why_valid(),
            FaultKind::FalseNegative => self.why_invalid(),
        };
        let controls = self
            .finding
            .evidence
            .iter()
            .filter(|it| it.control.is_some());
        reasons.extend(controls.map(|it| it.message.clone()));
        reasons
            .iter()
            .map(|it| shortened(without_quotes(it), usize::MAX))
            .collect()
    }

    fn why_it_should_finish(&self) -> Vec<String> {
        if let Some(growth) = &self.finding.growth {
            return flat_others(growth).into_iter().collect();
        }
        let has_error = |it: &CheckerOutput| {
            diagnostics(it)
                .iter()
                .any(|it| it.severity == Severity::Error)
        };
        let accepts = |it: &CheckerOutput| has_finished(it) && !has_error(it);
        let valid = self.those_that(
            accepts,
            [
                "finds no error in the program",
                "find no error in the program",
            ],
        );
        let invalid = self.those_that(
            has_error,
            [
                "reports an error in it and finishes",
                "report an error in it and finish",
            ],
        );
        valid.into_iter().chain(invalid).collect()
    }

    fn why_another_type(&self) -> Vec<String> {
        let value = self
            .argument_of("reveal_type")
            .unwrap_or("The value".to_owned());
        let seen = self
            .finding
            .evidence
            .iter()
            .find_map(|it| match Observed::of(it)? {
                Observed::Revealed(seen) => Some(format!("{value} is {seen} at run time.")),
                _ => None,
            });
        let other = self
            .revealed_by_others()
            .map(|(name, ty)| format!("{name} reveals `{ty}`."));
        seen.into_iter().chain(other).collect()
    }

    fn why_valid(&self) -> Vec<String> {
        let complaint = self.complaints().next();
        let exhausted = self.argument_of("assert_never").zip(self.guard());
        let exhausted =
            exhausted.map(|(value, guard)| format!("No value of {value} is left {guard}."));
        let mut reasons = match exhausted.or_else(|| self.definition_of_name(complaint?)) {
            Some(reason) => vec![reason],
            None => self.valid_steps(complaint),
        };
        for evidence in self
            .finding
            .evidence
            .iter()
            .filter(|it| it.claim == Truth::Ok)
        {
            match evidence.phase {
                // The oracle's steps have named the base class already.
                Phase::Runtime if evidence.key == "is-subclass" && !reasons.is_empty() => {}
                Phase::Runtime | Phase::Flow => reasons.push(evidence.message.clone()),
                Phase::Oracle if reasons.is_empty() => reasons.push(sentence(&evidence.message)),
                _ => {}
            }
        }
        reasons
    }

    /// The checks that pass where the checker points. Failing those, the types of the values.
    fn valid_steps(&self, complaint: Option<&Diagnostic>) -> Vec<String> {
        let relation = complaint.filter(|it| is_about_a_relation(it));
        if let Some(step) = relation.and_then(|it| self.disputed_step(it)) {
            let is_narrowed =
                self.guard().is_some() && !matches!(step.kind, StepKind::Override { .. });
            let narrowing = "The tests on the way there can only narrow its type.".to_owned();
            return [step.sentence.clone()]
                .into_iter()
                .chain(is_narrowed.then_some(narrowing))
                .collect();
        }
        let at = complaint.and_then(|it| self.offset_of(it));
        let rule = complaint.and_then(|it| it.rule.as_deref());
        let is_about_attribute = rule.is_some_and(|it| ATTRIBUTE_RULES.contains(&it));
        let is_disputed = |step: &&Step| {
            let is_pointed_at = at.is_none_or(|at| step.range.contains(at));
            match step.kind {
                StepKind::Attribute => is_about_attribute && is_pointed_at,
                StepKind::Operation => !is_about_attribute && is_pointed_at,
                StepKind::Definition | StepKind::Override { .. } => true,
                _ => false,
            }
        };
        let steps = || {
            self.explanation()
                .steps
                .iter()
                .filter(|it| it.holds != Some(false))
        };
        // `a.b().c()` holds two calls that start where it does. The complaint is of the whole.
        let mut chosen: Vec<&Step> = steps().filter(is_disputed).collect();
        let starts = |step: &Step| Some(step.range.start()) == at;
        let widest = chosen
            .iter()
            .filter(|it| starts(it))
            .map(|it| it.range.len())
            .max();
        chosen.retain(|it| !starts(it) || Some(it.range.len()) == widest);
        if !chosen
            .iter()
            .any(|it| it.holds.is_some() || matches!(it.kind, StepKind::Definition))
        {
            chosen.extend(steps().filter(|it| matches!(it.kind, StepKind::Value)));
        }
        let sentences = chosen
            .iter()
            .take(MOST_STEPS)
            .map(|step| step.sentence.clone());
        sentences.chain(self.passed_functions()).collect()
    }

    /// The types of the functions that a call passes on. They often decide what else it must pass.
    fn passed_functions(&self) -> impl Iterator<Item = String> {
        let steps = self.explanation().steps.iter();
        steps
            .filter(|it| matches!(it.kind, StepKind::Function))
            .map(|it| it.sentence.clone())
    }

    /// Answers a complaint that a name is not defined.
    fn definition_of_name(&self, complaint: &Diagnostic) -> Option<String> {
        NAME_RULES
            .contains(&complaint.rule.as_deref()?)
            .then_some(())?;
        let (module, at) = (self.module.as_ref()?, self.offset_of(complaint)?);
        let (view, scopes) = (View::new(module, None), Scopes::of(module));
        let &(name, _) = view.mentions.iter().find(|(_, range)| range.end() > at)?;
        let mut bindings = scopes.iter().flat_map(|(id, _)| scopes.bindings(id, name));
        let only = bindings.next().filter(|_| bindings.next().is_none())?;
        let source = module.line(module.line_at(only.range.start())).trim();
        let header = source.trim_end_matches(": ...").trim_end_matches(':');
        let is_quoted = view
            .nodes
            .iter()
            .any(|it| it.is_string_literal() && it.range().contains_inclusive(at));
        let forward = if is_quoted && only.range.start() > at {
            ", and a quoted annotation may name what is defined later"
        } else {
            ""
        };
        Some(format!("`{header}` defines `{name}`{forward}."))
    }

    fn why_invalid(&self) -> Vec<String> {
        let mut reasons = Vec::new();
        if let Some(step) = self.failed_step() {
            reasons.push(step.sentence.clone());
        } else if let Some(rule) = self.broken_rule() {
            reasons.push(sentence(&clause(&rule.message)));
            let failed = self
                .explanation()
                .steps
                .iter()
                .filter(|it| it.holds == Some(false));
            let calls: Vec<String> = failed
                .map(|it| it.sentence.clone())
                .take(MOST_STEPS)
                .collect();
            if calls.is_empty() {
                let requirement =
                    (rule.requirement != rule.message).then(|| clause(&rule.requirement));
                reasons.extend(requirement.map(|it| format!("The rule: {it}.")));
            } else {
                reasons.extend(calls.into_iter().chain(self.passed_functions()));
            }
        } else if let Some(cited) = self.proof_from(&[Phase::Oracle]) {
            reasons.push(sentence(&clause(&cited.message)));
        }
        if let Some(run) = self.proof_from(&[Phase::Runtime, Phase::Property]) {
            let reached = (self.argument_of("assert_never"), Observed::of(run));
            if let (Some(value), Some(Observed::Reached(seen))) = reached {
                let guard = self.guard().map(|it| format!(" {it}")).unwrap_or_default();
                reasons.push(format!(
                    "{value} can be {seen}{guard}, so its type there is not `Never`."
                ));
            }
            reasons.push(run.message.clone());
        }
        reasons
    }

    /// "mypy and ty accept it." `verbs` are the singular and the plural.
    fn those_that(
        &self,
        does: impl Fn(&CheckerOutput) -> bool,
        verbs: [&str; 2],
    ) -> Option<String> {
        let names: Vec<&str> = self
            .others()
            .filter(|it| does(it))
            .map(|it| it.checker.as_str())
            .collect();
        let verb = verbs[usize::from(names.len() > 1)];
        (!names.is_empty()).then(|| format!("{} {verb}.", listed(&names)))
    }
}

fn has_finished(output: &CheckerOutput) -> bool {
    matches!(output.outcome, Outcome::Diagnostics(_))
}

fn flat_others(growth: &Growth) -> Option<String> {
    let slowest = growth.others.values().copied().reduce(f64::max)?;
    let names: Vec<&String> = growth.others.keys().collect();
    Some(format!(
        "On a program of this kind that is at least as large, the extra CPU time of {} is at most {slowest:.2} s.",
        listed(&names)
    ))
}

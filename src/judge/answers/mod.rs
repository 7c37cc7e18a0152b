//! One program, with every checker's diagnostics sorted into its sites.

pub mod differences;
pub mod messages;
pub mod selector;

use std::collections::BTreeSet;

use crate::judge::answers::differences::{Difference, Differences};
use crate::judge::evidence::revealed::{self, Agreement};
use crate::judge::source::Context;
use crate::judge::source::metrics;
use crate::model::diagnostic::{CheckerId, Diagnostic, Outcome, Severity, Tool};
use crate::model::evaluation::{
    Answer, Checked, CheckerFailure, Judgement, ProgramResult, SiteResult, SiteRun,
};
use crate::syntax::Module;

pub struct Case<'a> {
    pub context: Context<'a>,
    pub checkers: &'a [CheckerId],
    pub checked: &'a Checked,
    /// The known differences that can hold somewhere in this program.
    known: Vec<&'a Difference>,
    /// By checker: it neither failed nor gave up, so its silence at a site means that it accepts it.
    has_finished: Vec<bool>,
    /// By site.
    pub disputes: Vec<Dispute<'a>>,
}

/// What the checkers said at one site.
#[derive(Default)]
pub struct Dispute<'a> {
    /// By checker, as are `answers` and `complaints`.
    said: Vec<Vec<&'a Diagnostic>>,
    /// `None` for one that failed on the program or gave up on it.
    pub answers: Vec<Option<Answer>>,
    /// The flags that no known difference accounts for.
    pub complaints: Vec<Vec<&'a Diagnostic>>,
    /// By checker: it reports something after which it may give what is defined here any type.
    spoils_types: Vec<bool>,
    differences: Vec<&'a Difference>,
    revealed: Agreement,
    /// A revealed type was shown to exclude the real value.
    pub is_refuted: bool,
}

impl<'a> Case<'a> {
    pub fn new(
        module: &'a Module,
        checkers: &'a [CheckerId],
        checked: &'a Checked,
        differences: &'a Differences,
    ) -> Self {
        let context = Context::new(module);
        let blank = |_| Dispute {
            said: vec![Vec::new(); checkers.len()],
            ..Dispute::default()
        };
        let mut disputes: Vec<Dispute> = (0..context.sites.len()).map(blank).collect();
        for (checker, outcome) in checked.outcomes.iter().enumerate() {
            let Outcome::Diagnostics(diagnostics) = outcome else {
                continue;
            };
            for diagnostic in diagnostics {
                if let Some(site) = context.sites.index_at(diagnostic.line) {
                    disputes[site].said[checker].push(diagnostic);
                }
            }
        }
        let has_finished = checked.outcomes.iter().map(|outcome| match outcome {
            Outcome::Diagnostics(all) => !all.iter().any(Diagnostic::is_blocker),
            Outcome::Failure(_) => false,
        });
        let mut case = Self {
            has_finished: has_finished.collect(),
            context,
            checkers,
            checked,
            known: differences.for_file(module.text()),
            disputes,
        };
        for site in 0..case.disputes.len() {
            let is_quiet = case.disputes[site].is_quiet();
            case.settle(site, |_| !is_quiet);
            if !is_quiet {
                case.disputes[site].revealed = revealed::agreement(&case, site);
            }
        }
        case
    }

    /// Works out the answers at a site under the known differences that `holds` picks.
    pub fn settle(&mut self, site: usize, holds: impl Fn(&Difference) -> bool) {
        let applies = |difference: &&Difference| difference.applies(&self.context, site);
        let (mut answers, mut all_complaints) = (Vec::new(), Vec::new());
        let mut differences: Vec<&Difference> = Vec::new();
        let mut spoils_types = Vec::new();
        for (checker, said) in self.disputes[site].said.iter().enumerate() {
            let CheckerId {
                tool, ref version, ..
            } = self.checkers[checker];
            let known = || {
                (self.known.iter().copied()).filter(|known| holds(known) && known.holds_in(version))
            };
            let (mut reasons, mut complaints) = (Vec::new(), Vec::new());
            for &diagnostic in said.iter().filter(|d| d.severity != Severity::Note) {
                let mut covering =
                    known().filter(|known| known.allows_diagnostic(tool, diagnostic));
                match covering.find(applies) {
                    Some(difference) if difference.lint => {}
                    Some(difference) => reasons.push(difference),
                    None => complaints.push(diagnostic),
                }
            }
            let flags = !reasons.is_empty() || !complaints.is_empty();
            spoils_types.push(!complaints.is_empty() || reasons.iter().any(|it| !it.keeps_types));
            if !complaints.is_empty() {
                reasons.clear();
            }
            reasons.extend(
                known()
                    .filter(|k| k.allows_answer(tool, flags))
                    .find(applies),
            );
            let has_answered = flags || self.has_finished[checker];
            answers.push(has_answered.then(|| Answer {
                flags,
                allowed: !reasons.is_empty(),
                diagnostics: said.iter().copied().cloned().collect(),
            }));
            all_complaints.push(complaints);
            differences.extend(reasons);
        }
        differences.sort_by_key(|difference| &difference.id);
        differences.dedup_by_key(|difference| &difference.id);
        let dispute = &mut self.disputes[site];
        (dispute.answers, dispute.complaints) = (answers, all_complaints);
        (dispute.differences, dispute.spoils_types) = (differences, spoils_types);
    }

    pub fn flagged_sites(&self) -> impl Iterator<Item = usize> {
        (0..self.disputes.len()).filter(|&site| self.disputes[site].is_flagged())
    }

    /// How many different tools are among the checkers that answered at `site` and that `counts`.
    pub fn tools(&self, site: usize, counts: impl Fn(usize) -> bool) -> usize {
        let answers = self.disputes[site].answers.iter().enumerate();
        let counted = answers.filter(|(checker, answer)| answer.is_some() && counts(*checker));
        let tools = counted.map(|(checker, _)| self.checkers[checker].tool);
        tools.collect::<BTreeSet<_>>().len()
    }

    /// How many independent opinions the checkers that `counts` hold. Releases of one tool hold one,
    /// and so do mypy and zuban, which copies mypy's behaviour.
    pub fn opinions(&self, counts: impl Fn(usize) -> bool) -> usize {
        let counted = (0..self.checkers.len()).filter(|&checker| counts(checker));
        let origins = counted.map(|checker| match self.checkers[checker].tool {
            Tool::Zuban => Tool::Mypy,
            other => other,
        });
        origins.collect::<BTreeSet<_>>().len()
    }

    pub fn result(&self, judge: impl Fn(usize) -> Option<Judgement>) -> ProgramResult {
        let names = || self.checkers.iter().map(|checker| checker.name.clone());
        let mut sites = Vec::new();
        for (index, dispute) in self.disputes.iter().enumerate() {
            let judgement = judge(index);
            if dispute.is_quiet() && judgement.is_none() {
                continue;
            }
            let answers = names().zip(&dispute.answers);
            sites.push(SiteResult {
                start_line: self.context.sites[index].start_line,
                end_line: self.context.sites[index].end_line,
                divergent: dispute.diverges(),
                differs_in_precision: dispute.differs_in_precision(),
                answers: answers
                    .filter_map(|(name, answer)| Some((name, answer.clone()?)))
                    .collect(),
                known_differences: dispute.differences.iter().map(|d| d.citation()).collect(),
                judgement,
                isolated: None,
                run: SiteRun::default(),
            });
        }
        let failures: Vec<_> = (names().zip(&self.checked.outcomes))
            .filter_map(|(checker, outcome)| match outcome {
                Outcome::Failure(failure) => Some(CheckerFailure {
                    checker,
                    failure: failure.clone(),
                }),
                Outcome::Diagnostics(_) => None,
            })
            .collect();
        ProgramResult {
            metrics: metrics::of(self.context.module),
            divergent: !failures.is_empty() || sites.iter().any(|site| site.divergent),
            failures,
            sites,
            ..ProgramResult::blank(&self.checked.program)
        }
    }
}

impl Dispute<'_> {
    pub fn is_quiet(&self) -> bool {
        self.said.iter().all(Vec::is_empty)
    }

    /// How many checkers flag the site and how many accept it, known differences aside.
    pub fn votes(&self) -> (usize, usize) {
        Answer::votes(self.given())
    }

    pub fn diverges(&self) -> bool {
        let (flagging, accepting) = self.votes();
        let reveals_differ = self.is_refuted || self.revealed == Agreement::Meaning;
        (flagging > 0 && accepting > 0) || (reveals_differ && self.differences.is_empty())
    }

    fn differs_in_precision(&self) -> bool {
        let is_tolerated = self.differences.iter().any(|known| known.precision);
        !self.diverges() && (is_tolerated || self.revealed == Agreement::Precision)
    }

    /// Known differences account for all the disagreement that there is, or for every answer.
    pub fn is_known_difference(&self) -> bool {
        let (flagging, accepting) = self.votes();
        let is_split = self.is_flagged() && self.given().any(|answer| !answer.flags);
        !self.differences.is_empty() && !self.diverges() && (is_split || flagging + accepting == 0)
    }

    pub fn is_flagged(&self) -> bool {
        self.given().any(|answer| answer.flags)
    }

    pub fn is_flagged_by(&self, checker: usize) -> bool {
        (self.answers[checker].as_ref()).is_some_and(|said| said.flags)
    }

    /// Whether this checker's error here may change the types that it has further on.
    pub fn is_spoilt_for(&self, checker: usize) -> bool {
        self.spoils_types[checker]
    }

    pub fn is_spoilt(&self) -> bool {
        self.spoils_types.contains(&true)
    }

    /// Whether a checker printed something here that shows it to check this code.
    pub fn is_visited_by(&self, checker: usize) -> bool {
        let mut said = self.said[checker].iter();
        self.is_flagged_by(checker) || said.any(|diagnostic| diagnostic.revealed.is_some())
    }

    /// The types that a checker revealed here, in its own spelling.
    pub fn revealed_by(&self, checker: usize) -> Vec<&str> {
        let said = self.said[checker].iter();
        said.filter_map(|said| said.revealed.as_deref()).collect()
    }

    fn given(&self) -> impl Iterator<Item = &Answer> {
        self.answers.iter().flatten()
    }
}

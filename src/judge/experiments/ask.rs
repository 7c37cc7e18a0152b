//! Reads a checker's answers to a probe.

use std::collections::BTreeSet;

use super::lab::{Lab, variant};
use crate::control::probe::{self, Question, Subject};
use crate::model::evaluation::ProgramResult;
use crate::model::program::Program;
use crate::syntax::{Module, Spelling};

/// How many answers a sentence quotes.
const QUOTED: usize = 2;
/// A longer type, such as that of an overloaded function, is quoted only for want of another.
const LONGEST_TYPE: usize = 70;

/// A probe, ready to be checked.
pub struct Asked {
    pub program: Program,
    questions: Vec<Question>,
}

/// What one checker revealed for each question.
pub struct Replies<'a>(Vec<(&'a Question, Vec<&'a str>)>);

impl Asked {
    /// Asks about the sites that hold `lines` in `text`, which is `result`'s program or a variant.
    pub fn about_sites(result: &ProgramResult, text: &str, lines: &BTreeSet<u32>) -> Option<Self> {
        Some(Self::new(
            result,
            probe::about_sites(&Module::parse(text).ok()?, lines)?,
        ))
    }

    pub fn new(result: &ProgramResult, probe: probe::Probe) -> Self {
        Self {
            program: variant(result, probe.text),
            questions: probe.questions,
        }
    }

    /// `None` if the checker has not seen the probe, or failed on it.
    pub fn replies<'a>(&'a self, lab: &'a Lab, checker: usize) -> Option<Replies<'a>> {
        let result = lab
            .answer(checker, &self.program)
            .filter(|it| it.failures.is_empty())?;
        let said = || {
            result
                .sites
                .iter()
                .flat_map(|site| site.answers.values())
                .flat_map(|it| &it.diagnostics)
        };
        let reply = |question: &'a Question| {
            let here = said().filter(|it| question.answer_lines.contains(&it.line));
            (
                question,
                here.filter_map(|it| it.revealed.as_deref()).collect(),
            )
        };
        Some(Replies(self.questions.iter().map(reply).collect()))
    }
}

impl<'a> Replies<'a> {
    pub fn is_answered(&self) -> bool {
        self.0.iter().all(|(_, types)| !types.is_empty())
    }

    /// Whether it answers every question, and has no value for which it finds no type possible.
    /// An `assert_never` is meant to be unreachable, and does not count.
    pub fn is_reachable(&self) -> bool {
        self.0.iter().all(|(question, types)| {
            let is_never = question.subject == Subject::Value
                && types.iter().all(|it| Spelling::parse(it).is_never());
            question.subject == Subject::Exhausted || !types.is_empty() && !is_never
        })
    }

    /// Whether its narrowing leaves no value that reaches the site.
    pub fn is_ruled_out(&self) -> bool {
        !self.is_reachable() || (self.0.iter()).any(|it| it.0.subject == Subject::Exhausted)
    }

    /// The first value for which it has `Any` in any part, or declaration that is `Any` as a whole.
    pub fn first_unknown(&self) -> Option<(&'a Question, &'a str)> {
        self.each()
            .find(|(question, revealed)| match question.subject {
                Subject::Value => Spelling::gradual_parts(revealed) > 0,
                Subject::Declaration => Spelling::parse(revealed).is_gradual(),
                Subject::Exhausted => !Spelling::parse(revealed).is_never(),
                Subject::Reachability => false,
            })
    }

    /// How often `Any` stands within the signatures and annotations. Each counts once.
    pub fn gradual_declarations(&self) -> usize {
        let declared = self
            .each()
            .filter(|(question, _)| question.subject == Subject::Declaration);
        let distinct: BTreeSet<&str> = declared.map(|(_, revealed)| revealed).collect();
        distinct.into_iter().map(Spelling::gradual_parts).sum()
    }

    /// A few of the values, as in "`rows` is `list[int]` and `limit` is `int`".
    pub fn quoted(&self) -> Option<String> {
        let values = || {
            self.each().filter(|(question, _)| {
                matches!(question.subject, Subject::Value | Subject::Exhausted)
            })
        };
        let is_short = |revealed: &str| revealed.len() <= LONGEST_TYPE && !revealed.contains('\n');
        let has_short = values().any(|(_, revealed)| is_short(revealed));
        let values = values().filter(|(_, revealed)| is_short(revealed) || !has_short);
        let mut quotes: Vec<String> = Vec::new();
        for quote in
            values.map(|(question, revealed)| format!("`{}` is `{revealed}`", question.source))
        {
            if !quotes.contains(&quote) && quotes.len() < QUOTED {
                quotes.push(quote);
            }
        }
        (!quotes.is_empty()).then(|| quotes.join(" and "))
    }

    fn each(&self) -> impl Iterator<Item = (&'a Question, &'a str)> {
        (self.0.iter()).flat_map(|(question, types)| types.iter().map(|it| (*question, *it)))
    }
}

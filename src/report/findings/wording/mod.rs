//! Words a finding: its title, what was expected and why, and what the checker does instead.
//!
//! Code stands between backticks in all of these, and each format turns that into its own markup.

mod expected;
mod guard;
mod observed;
mod title;

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::TextSize;

use crate::model::diagnostic::{Diagnostic, Outcome, Severity};
use crate::model::finding::{CheckerOutput, FaultKind, Finding, FindingClass};
use crate::model::verdict::{Evidence, Phase, Truth};
use crate::oracle::{self, BrokenRule, Explanation};
use crate::syntax::{Module, Site, Sites};

/// Longer code is cut short in a title.
const LONGEST_CODE: usize = 60;

/// A finding beside its parsed program.
pub struct Case<'a> {
    pub finding: &'a Finding,
    pub program: &'a str,
    /// `None` for a program that was edited and no longer parses.
    pub module: Option<Module>,
    /// The lines of the disputed statement.
    pub lines: RangeInclusive<u32>,
    explanation: OnceCell<Explanation>,
}

/// The clause that follows the checker's name in a finding's title.
pub fn headline(finding: &Finding, program: &str) -> String {
    Case::new(finding, program).title()
}

impl<'a> Case<'a> {
    pub fn new(finding: &'a Finding, program: &'a str) -> Self {
        let mut case = Self {
            finding,
            program,
            module: Module::parse(program).ok(),
            lines: finding.line..=finding.line,
            explanation: OnceCell::new(),
        };
        if let Some(lines) = case.site().map(|(_, it)| it.start_line..=it.end_line) {
            case.lines = lines;
        }
        case
    }

    /// The lines to mark: those that the accused checker reports, or should report. A site starts
    /// at its first decorator, where no checker may have anything to say.
    pub fn marked_lines(&self) -> Vec<u32> {
        if self.finding.verdict.is_failure() {
            return Vec::new();
        }
        let mut lines: Vec<u32> = self.complaints().map(|it| it.line).collect();
        lines.dedup();
        if lines.is_empty() {
            vec![self.line()]
        } else {
            lines
        }
    }

    /// The one line that the finding is about.
    pub fn line(&self) -> u32 {
        let reported: Vec<u32> = (self.others().flat_map(|it| self.errors_at_site(it)))
            .map(|it| it.line)
            .collect();
        let votes = |line: &u32| reported.iter().filter(|it| *it == line).count();
        (self.complaints().next().map(|it| it.line))
            .or_else(|| reported.iter().copied().rev().max_by_key(votes))
            .or_else(|| Some(self.broken_rule()?.line))
            .unwrap_or(*self.lines.start())
    }

    /// All that the accused checker reports in the program.
    pub fn own_diagnostics(&self) -> &'a [Diagnostic] {
        let own = (self.finding.outputs.iter()).find(|it| self.finding.accuses(it));
        own.map_or(&[], diagnostics)
    }

    /// The disputed errors of a false positive.
    fn complaints(&self) -> impl Iterator<Item = &'a Diagnostic> {
        let is_false_positive = self.finding.verdict == FaultKind::FalsePositive;
        let here = |severity| {
            (self.own_diagnostics().iter()).filter(move |it| {
                is_false_positive && it.severity == severity && self.lines.contains(&it.line)
            })
        };
        // A warning beside an error is a lint.
        let has_error = here(Severity::Error).next().is_some();
        here(if has_error {
            Severity::Error
        } else {
            Severity::Warning
        })
    }

    pub fn others(&self) -> impl Iterator<Item = &'a CheckerOutput> {
        (self.finding.outputs.iter()).filter(|it| !self.finding.accuses(it))
    }

    pub fn errors_at_site<'o>(
        &self,
        output: &'o CheckerOutput,
    ) -> impl Iterator<Item = &'o Diagnostic> {
        (diagnostics(output).iter())
            .filter(|it| it.severity == Severity::Error && self.lines.contains(&it.line))
    }

    /// The type that a checker reveals at the site.
    pub fn revealed(&self, said: &'a [Diagnostic]) -> Option<&'a str> {
        let mut here = said.iter().filter(|it| self.lines.contains(&it.line));
        here.find_map(|it| it.revealed.as_deref())
    }

    /// Whether the fault is in the type that the checker reveals, and not in a missing error.
    pub fn is_about_revealed_type(&self) -> bool {
        let strongest = self.finding.evidence.first();
        self.finding.class == FindingClass::LostPrecision
            || strongest.is_some_and(|it| observed::is_about_reveal(&it.key))
    }

    /// What the other checkers reveal at the site: the first one's name, and its type.
    pub fn revealed_by_others(&self) -> Option<(&'a str, &'a str)> {
        let own = self.revealed(self.own_diagnostics());
        self.others().find_map(|output| {
            let ty = self.revealed(diagnostics(output))?;
            let is_precise = crate::syntax::Spelling::gradual_parts(ty) == 0 && Some(ty) != own;
            is_precise.then_some((output.checker.as_str(), ty))
        })
    }

    fn site(&self) -> Option<(&Module, Site<'_>)> {
        let module = self.module.as_ref()?;
        let sites = Sites::of(module);
        Some((module, sites[sites.index_at(self.finding.line)?].clone()))
    }

    fn explanation(&self) -> &Explanation {
        self.explanation.get_or_init(|| {
            let explained = self
                .site()
                .map(|(module, site)| oracle::explain(module, &site));
            explained.unwrap_or_default()
        })
    }

    /// The strongest proof of an error that comes from one of `phases`.
    fn proof_from(&self, phases: &[Phase]) -> Option<&'a Evidence> {
        (self.finding.evidence.iter()).find(|it| {
            phases.contains(&it.phase) && it.claim == Truth::Error && it.strength.is_proof()
        })
    }

    /// The rule that the finding cites, if the oracle still finds it broken.
    fn broken_rule(&self) -> Option<&BrokenRule> {
        let cited = self.proof_from(&[Phase::Oracle])?;
        self.explanation()
            .broken
            .iter()
            .find(|it| it.id == cited.key)
    }

    /// Where a diagnostic points.
    fn offset_of(&self, diagnostic: &Diagnostic) -> Option<TextSize> {
        let module = self.module.as_ref()?;
        let before = diagnostic.column.saturating_sub(1) as usize;
        let (bytes, _) = module.line(diagnostic.line).char_indices().nth(before)?;
        let place = (diagnostic.line, bytes as u32);
        Some(module.range_of(place, place)?.start())
    }

    /// The disputed statement on one line, between backticks. Of a definition, only the header.
    fn code(&self) -> String {
        let Some((module, site)) = self.site() else {
            let mut lines = self.program.lines();
            let line = lines.nth(self.finding.line.saturating_sub(1) as usize);
            return format!("`{}`", shortened(line.unwrap_or_default(), LONGEST_CODE));
        };
        let source = module.source(site.range);
        let header = source.strip_suffix(": ...").or(source.strip_suffix(':'));
        let text = shortened(header.unwrap_or(source), usize::MAX);
        let text = match site.nodes[0] {
            _ if text.chars().count() <= LONGEST_CODE => text,
            AnyNodeRef::StmtFunctionDef(function) => format!("def {}(…)", function.name),
            AnyNodeRef::StmtClassDef(class) => format!("class {}(…)", class.name),
            _ => shortened(&text, LONGEST_CODE),
        };
        format!("`{text}`")
    }
}

/// Empty for a checker that crashed or hung.
fn diagnostics(output: &CheckerOutput) -> &[Diagnostic] {
    match &output.outcome {
        Outcome::Diagnostics(all) => all,
        Outcome::Failure(_) => &[],
    }
}

/// `text` on one line of at most about `longest` characters. Code that is cut off is closed.
fn shortened(text: &str, longest: usize) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let Some((end, _)) = line.char_indices().nth(longest) else {
        return line;
    };
    let kept = line[..end]
        .rsplit_once(' ')
        .filter(|(words, _)| words.len() > end / 2);
    let kept = kept.map_or(&line[..end], |(words, _)| words);
    let closing = if kept.matches('`').count() % 2 == 1 {
        "`"
    } else {
        ""
    };
    format!("{kept} …{closing}")
}

/// `a`, `a and b`, `a, b and c`.
fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A sentence or a clause as a clause: no full stop, and no capital that only marks its start.
fn clause(text: &str) -> String {
    let text = text.trim_end_matches('.');
    let first = text.split(' ').next().unwrap_or_default();
    let is_plain_word = first.chars().skip(1).all(|it| it.is_ascii_lowercase());
    let mut letters = text.chars();
    match letters.next() {
        Some(capital) if is_plain_word => {
            format!("{}{}", capital.to_ascii_lowercase(), letters.as_str())
        }
        _ => text.to_owned(),
    }
}

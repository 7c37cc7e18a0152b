//! Shows each site: the source, what each checker said, the evidence and the verdicts.

use std::collections::BTreeSet;
use std::fmt::Write;

use console::{StyledObject, style};

use super::terminal::plain;
use crate::model::diagnostic::{Diagnostic, FailureKind, Severity};
use crate::model::evaluation::{Answer, ProgramResult, SiteResult};
use crate::model::verdict::{FaultClass, Phase, Ruling, Verdict};

const INDENT: &str = "       ";
const MESSAGE_WIDTH: usize = 110;
/// A program with a proved fault is shown whole up to this many lines.
const WHOLE_PROGRAM_LINES: usize = 45;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// The sites that diverge, and of a program with a proof only the proved ones.
    Findings,
    /// Every site that drew a diagnostic or evidence.
    Sites,
    /// The same, with messages in full.
    Everything,
}

pub fn program(result: &ProgramResult, detail: Detail) -> String {
    let mut text = heading(result);
    let lines: Vec<&str> = result.text.lines().collect();
    let has_proof = result.has_proof();
    let is_whole = has_proof && lines.len() <= WHOLE_PROGRAM_LINES;
    if is_whole {
        text += &source(&lines, 1, lines.len() as u32);
        text.push('\n');
    }
    for failed in &result.failures {
        let verb = match failed.failure.kind {
            FailureKind::Crash => "crashed",
            FailureKind::Timeout => "timed out",
        };
        let headline = style(format!("{} {verb}", failed.checker)).red().bold();
        let _ = writeln!(
            text,
            "{INDENT}{headline}: {}",
            plain(&failed.failure.signature.to_string())
        );
        if detail == Detail::Everything {
            text += &indented(&failed.failure.detail);
        }
        text.push('\n');
    }
    let is_shown = |site: &&SiteResult| match detail {
        Detail::Findings if has_proof => site.rulings().any(Ruling::is_proof),
        Detail::Findings => site.divergent,
        Detail::Sites | Detail::Everything => true,
    };
    let shown = result.sites.iter().filter(is_shown);
    text.extend(shown.map(|it| site(result, it, detail)));
    if detail != Detail::Findings {
        text += &excused_faults(result);
    }
    text
}

/// Why no checker is accused of missing what the run showed, unless a site has said so already.
fn excused_faults(result: &ProgramResult) -> String {
    let is_explained = |site: &SiteResult| {
        let has_evidence = (site.judgement.iter()).any(|given| !given.evidence.is_empty());
        has_evidence || site.rulings().any(|ruling| ruling.note.is_some())
    };
    let mut faulty = result.sites.iter().filter(|site| site.run.shows_fault);
    if faulty.any(is_explained) {
        return String::new();
    }
    let reasons = result.run.iter().flat_map(|run| &run.withheld);
    let line = |reason| indented(&format!("= no checker is blamed for the failure: {reason}"));
    let text: String = reasons.map(line).collect();
    if text.is_empty() { text } else { text + "\n" }
}

pub fn site(result: &ProgramResult, site: &SiteResult, detail: Detail) -> String {
    let lines: Vec<&str> = result.text.lines().take(site.end_line as usize).collect();
    let source = source(&lines, site.start_line, site.end_line);
    source + &answers(site, detail) + &grounds(site, &result.text) + "\n"
}

fn heading(result: &ProgramResult) -> String {
    let mut remarks = vec![result.provenance.generator.clone()];
    if let Some(error) = &result.internal_error {
        remarks.push(format!("Not judged: {error}"));
    } else if result.sites.is_empty() && result.failures.is_empty() {
        remarks.push("Every checker accepts it.".to_owned());
    }
    remarks.extend(result.run.as_ref().and_then(|run| run.stopped.clone()));
    remarks.retain(|remark| !remark.is_empty());
    let remarks = style(plain(&remarks.join("  "))).dim();
    let line = format!("{}  {remarks}", style(plain(&result.path)).bold());
    format!("{}\n", line.trim_end())
}

fn source(lines: &[&str], start: u32, end: u32) -> String {
    let numbered = lines.iter().skip(start as usize - 1).zip(start..=end);
    let mut text = String::new();
    for (line, number) in numbered {
        let margin = style(format!("{number:>4} │")).blue();
        let _ = writeln!(text, "{}", format!("{margin} {}", plain(line)).trim_end());
    }
    text
}

fn answers(site: &SiteResult, detail: Detail) -> String {
    let name_width = site.answers.keys().map(String::len).max().unwrap_or(0);
    let verdict_width = site
        .rulings()
        .map(|r| label(r).len() + 2)
        .max()
        .unwrap_or(0);
    let shared = shared_remark(site);
    let mut text = String::new();
    for (checker, answer) in &site.answers {
        let ruling = site
            .judgement
            .as_ref()
            .and_then(|j| j.verdicts.get(checker));
        let verdict = ruling.map_or(style(String::new()), coloured);
        let mut said = said(answer, detail);
        let remark = ruling.and_then(why_withheld);
        let shown = remark.filter(|_| shared.is_none());
        said.extend(shown.map(|it| style(plain(&it)).dim().to_string()));
        let hanging = format!("\n{INDENT}{}", " ".repeat(name_width + 2 + verdict_width));
        let said = said.join(&hanging);
        let _ = writeln!(
            text,
            "{INDENT}{checker:name_width$}  {verdict:verdict_width$}{said}"
        );
    }
    text + &shared.map_or(String::new(), |remark| indented(&format!("= {remark}")))
}

/// Why a verdict is no proof against its checker.
fn why_withheld(ruling: &Ruling) -> Option<String> {
    let outcome = match ruling.verdict {
        Verdict::Uncertain => "not judged",
        Verdict::Allowed => "not a bug",
        Verdict::Correct | Verdict::FalseNegative | Verdict::FalsePositive => "not proved",
    };
    Some(format!("{outcome}: {}", ruling.note.as_ref()?))
}

/// The one remark that holds for every checker at a site, which is then shown only once.
fn shared_remark(site: &SiteResult) -> Option<String> {
    let remarks: BTreeSet<_> = site.rulings().map(why_withheld).collect();
    let is_shared = remarks.len() == 1 && site.answers.len() > 1;
    remarks.into_iter().next()?.filter(|_| is_shared)
}

fn said(answer: &Answer, detail: Detail) -> Vec<String> {
    // mypy explains an error in notes that follow it.
    let is_shown = |diagnostic: &&Diagnostic| {
        detail == Detail::Everything
            || diagnostic.severity != Severity::Note
            || diagnostic.revealed.is_some()
    };
    let shown = answer.diagnostics.iter().filter(is_shown);
    let mut lines: Vec<String> = shown.flat_map(|said| message(said, detail)).collect();
    if !answer.flags && answer.diagnostics.iter().all(|d| d.revealed.is_none()) {
        lines.insert(0, "accepts".to_owned());
    }
    lines
}

fn message(diagnostic: &Diagnostic, detail: Detail) -> Vec<String> {
    if let Some(revealed) = &diagnostic.revealed {
        return vec![format!("reveals {}", plain(revealed))];
    }
    let whole = plain(&diagnostic.to_string());
    if detail == Detail::Everything {
        return whole.lines().map(str::to_owned).collect();
    }
    let first = whole.lines().next().unwrap_or_default();
    vec![console::truncate_str(first, MESSAGE_WIDTH, "…").into_owned()]
}

fn label(ruling: &Ruling) -> String {
    let strength = if ruling.is_proof() { "proved" } else { "lead" };
    match ruling.verdict {
        Verdict::Correct => "correct".to_owned(),
        Verdict::Allowed => "allowed".to_owned(),
        Verdict::Uncertain => "uncertain".to_owned(),
        _ if ruling.class == Some(FaultClass::LostPrecision) => {
            format!("lost precision ({strength})")
        }
        Verdict::FalseNegative => format!("false negative ({strength})"),
        Verdict::FalsePositive => format!("false positive ({strength})"),
    }
}

fn coloured(ruling: &Ruling) -> StyledObject<String> {
    let label = style(label(ruling));
    match ruling.verdict {
        Verdict::Correct => label.green(),
        Verdict::Allowed | Verdict::Uncertain => label.dim(),
        _ if ruling.is_proof() => label.red().bold(),
        _ => label.yellow(),
    }
}

fn grounds(site: &SiteResult, program: &str) -> String {
    let mut text = String::new();
    for known in &site.known_differences {
        let (id, reason, source) = (&known.id, &known.reason, &known.source);
        text += &indented(&format!("= known difference `{id}`: {reason}\n  {source}"));
    }
    for evidence in site.judgement.iter().flat_map(|given| &given.evidence) {
        if evidence.phase == Phase::Consensus && !site.divergent {
            continue;
        }
        let (phase, confidence) = (evidence.phase.name(), evidence.strength);
        let message = &evidence.message;
        text += &indented(&format!("= {phase} (confidence {confidence}): {message}"));
        if let Some(spec) = evidence
            .spec
            .as_ref()
            .filter(|_| evidence.phase == Phase::Oracle)
        {
            text += &indented(&format!("  {spec}"));
        }
        if let Some(script) = &evidence.script {
            text += &indented(&script_listing(script, program));
        }
        if let Some(control) = &evidence.control {
            let changed = (1..)
                .zip(control.program.lines())
                .filter(|(line, _)| control.lines.contains(line));
            text.extend(changed.map(|(_, code)| indented(&format!("  + {code}"))));
        }
    }
    if site.isolated.is_some() {
        text += &indented(
            "= judged with the program cut down to this line and what it uses, so that other errors play no part",
        );
    }
    text
}

/// A script that only adds lines to the program is shown by those lines.
fn script_listing(script: &str, program: &str) -> String {
    let (lead, code) = match script.strip_prefix(program) {
        Some(added) => ("To see it, add this to the program and run it:", added),
        None => ("To see it, run this:", script),
    };
    format!("  {lead}\n    {}", code.trim().replace('\n', "\n    "))
}

fn indented(text: &str) -> String {
    plain(text).lines().fold(String::new(), |mut block, line| {
        let _ = writeln!(block, "{INDENT}{line}");
        block
    })
}

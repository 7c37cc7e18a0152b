//! One finding, for the terminal.

use std::fmt::Write;

use super::facts::{Facts, headline};
use crate::model::finding::Finding;
use crate::report::terminal::{count, plain};

/// The headline, after the id and the release that it is about.
pub fn title(finding: &Finding, program: &str) -> String {
    let (id, checker, version) = (&finding.id, finding.checker.name(), &finding.version);
    format!("{id}: {checker} {version} {}", headline(finding, program))
}

pub fn in_full(finding: &Finding, program: &str) -> String {
    let facts = Facts::of(finding, program);
    let mut text = format!("{}\n\n", title(finding, program));
    if let Some(withdrawal) = &facts.withdrawal {
        let _ = writeln!(text, "{withdrawal}\n");
    }
    for (number, line) in (1..).zip(program.lines()) {
        let is_accused = number == finding.line && finding.failure.is_none();
        let mark = if is_accused { '>' } else { ' ' };
        let _ = writeln!(text, "{mark} {number:3}  {line}");
    }
    for (path, source) in &facts.support {
        let _ = writeln!(
            text,
            "\n{path}\n  {}",
            source.trim_end().replace('\n', "\n  ")
        );
    }
    if !facts.evidence.is_empty() {
        let _ = writeln!(text, "\n{}", facts.evidence.join("\n"));
    }
    for said in &facts.outputs {
        let output = said.text.replace('\n', "\n  ");
        let _ = writeln!(text, "\n{}\n  {output}", said.checker);
    }
    text.push('\n');
    for (label, fact) in bookkeeping(finding).iter().chain(&facts.details) {
        let _ = writeln!(text, "{label}: {fact}");
    }
    for (label, address) in &facts.links {
        let _ = writeln!(text, "{label}: {address}");
    }
    for (signature, relative) in &finding.relatives {
        let program = relative.program.trim_end().replace('\n', "\n  ");
        let _ = writeln!(text, "\nA similar program: {signature}\n  {program}");
    }
    plain(&text)
}

/// The finding's status and sightings. Fact sheets, which go to a checker's maintainers, omit them.
fn bookkeeping(finding: &Finding) -> Vec<(&'static str, String)> {
    let variants = count(finding.variants, "variant");
    let seen = format!("{variants}, first on {}", finding.first_seen.strftime("%F"));
    let mut facts = vec![("Status", finding.status.name().to_owned()), ("Seen", seen)];
    facts.extend(finding.silenced_by.clone().map(|id| ("Silenced by", id)));
    facts
}

//! One finding, for the terminal.

use std::fmt::Write;

use super::facts::{Facts, headline};
use super::side_by_side::{Column, side_by_side};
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
    if let Some(remark) = facts.withdrawal.as_deref().or(facts.caveat) {
        let _ = writeln!(text, "{remark}\n");
    }
    if let Some(both) = beside_control(finding, program) {
        text += &both;
    } else {
        for (number, (mark, line)) in (1..).zip(marked(finding, program)) {
            let _ = writeln!(text, "{mark} {number:3}  {line}");
        }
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

/// The program and its control in two columns, if it has one.
pub fn beside_control(finding: &Finding, program: &str) -> Option<String> {
    let control = Facts::of(finding, program).control?;
    let mark = |(number, line)| {
        (
            if control.lines.contains(&number) {
                '+'
            } else {
                ' '
            },
            line,
        )
    };
    let left = Column {
        heading: &control.headings[0],
        lines: marked(finding, program),
    };
    let right = Column {
        heading: &control.headings[1],
        lines: (1..).zip(control.program.lines()).map(mark).collect(),
    };
    Some(side_by_side(&left, &right))
}

/// Each line, with `>` for the accused one.
fn marked<'a>(finding: &Finding, program: &'a str) -> Vec<(char, &'a str)> {
    let is_accused = |number| number == finding.line && finding.failure.is_none();
    let mark = |(number, line)| (if is_accused(number) { '>' } else { ' ' }, line);
    (1..).zip(program.lines()).map(mark).collect()
}

/// The finding's status and sightings. Fact sheets, which go to a checker's maintainers, omit them.
fn bookkeeping(finding: &Finding) -> Vec<(&'static str, String)> {
    let variants = count(finding.variants, "variant");
    let seen = format!("{variants}, first on {}", finding.first_seen.strftime("%F"));
    let mut facts = vec![("Status", finding.status.name().to_owned()), ("Seen", seen)];
    facts.extend(finding.silenced_by.clone().map(|id| ("Silenced by", id)));
    facts.extend(
        finding
            .duplicated()
            .map(|id| ("Duplicate of", id.to_owned())),
    );
    let notes = finding.notes.iter();
    facts.extend(notes.map(|it| ("Note", format!("{} ({})", it.text, it.at.strftime("%F")))));
    facts
}

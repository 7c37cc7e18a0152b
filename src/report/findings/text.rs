//! One finding, for the terminal.

use std::fmt::Write;

use super::facts::{Facts, shown_control};
use super::side_by_side::{Column, side_by_side};
use super::wording::{Case, headline};
use crate::model::finding::Finding;
use crate::report::terminal::{count, plain};

/// The headline, after the id and the release that it is about.
pub fn title(finding: &Finding, program: &str) -> String {
    let (id, checker, version) = (&finding.id, finding.checker.name(), &finding.version);
    format!("{id}: {checker} {version} {}", headline(finding, program))
}

pub fn in_full(finding: &Finding, program: &str) -> String {
    let facts = Facts::of(&Case::new(finding, program));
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
        let remark = said.remark.as_ref().map(|it| format!(": {it}"));
        let _ = writeln!(text, "\n{}{}", said.checker, remark.unwrap_or_default());
        for line in said.text.lines() {
            let _ = writeln!(text, "  {line}");
        }
    }
    text.push('\n');
    let details = facts.details.into_iter().map(|it| (it.label, it.text));
    for (label, fact) in details.chain(bookkeeping(finding)) {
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
    let control = shown_control(finding)?;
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
    let accused = Case::new(finding, program).marked_lines();
    let mark = |(number, line)| (if accused.contains(&number) { '>' } else { ' ' }, line);
    (1..).zip(program.lines()).map(mark).collect()
}

/// The finding's status and sightings. Fact sheets, which go to a checker's maintainers, omit them.
fn bookkeeping(finding: &Finding) -> Vec<(&'static str, String)> {
    let variants = count(finding.variants, "variant");
    let seen = format!("{variants}, first on {}", finding.first_seen.strftime("%F"));
    let mut facts = vec![("Status", finding.status.name().to_owned()), ("Seen", seen)];
    facts.extend(finding.silenced_by.clone().map(|id| ("Silenced by", id)));
    facts
}

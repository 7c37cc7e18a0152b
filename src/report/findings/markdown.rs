//! The summary and the fact sheets. Programs and messages are escaped, so none becomes markup.

use std::fmt::Write;

use super::facts::{Facts, ShownControl, Style};
use super::tally::Tally;
use super::wording::{Case, headline};
use crate::model::finding::{Finding, Status, Tier};
use crate::report::markdown::{code, escaped, fenced, inline};
use crate::report::terminal::count;

/// The most findings in one section. GitHub limits a job's summary to 1 MB.
const LISTED: usize = 100;

/// `findings` are ranked, each with its reduced program.
pub fn summary(findings: &[(&Finding, &str)]) -> String {
    let (findings, leads): (Vec<(&Finding, &str)>, Vec<_>) = findings
        .iter()
        .partition(|(it, _)| it.tier() == Tier::Finding);
    let all: Vec<&Finding> = findings.iter().map(|&(finding, _)| finding).collect();
    let open = all.iter().filter(|finding| finding.is_open()).count();
    let mut text = format!(
        "# Pytifex findings\n\n{}, {open} open.\n",
        count(all.len(), "finding")
    );
    if open > 0 {
        text += &table("Class", &Tally::by_class(&all));
        text += &table("Feature", &Tally::by_family(&all));
    }
    let sections = [
        ("Regressed", Status::Regressed),
        ("New", Status::New),
        ("Fixed", Status::Fixed),
        ("Reported", Status::Reported),
        ("Known", Status::Known),
    ];
    let with_status = |(title, status)| {
        let listed = findings.iter().filter(|(it, _)| it.status == status);
        (title, listed.copied().collect::<Vec<_>>())
    };
    let open_leads = leads.into_iter().filter(|(it, _)| it.is_open()).collect();
    let sections = sections.into_iter().map(with_status);
    for (title, listed) in sections.chain([("Leads, not proved", open_leads)]) {
        if listed.is_empty() {
            continue;
        }
        let _ = writeln!(text, "\n## {title} ({})\n", listed.len());
        for (finding, program) in listed.iter().take(LISTED) {
            let (checker, class) = (finding.checker.name(), class_of(finding));
            let (id, headline) = (&finding.id, inline(&headline(finding, program)));
            let known = if finding.upstream.is_empty() {
                ""
            } else {
                ", already known to its maintainers"
            };
            let _ = writeln!(text, "- `{id}` {class}{known}: {checker} {headline}");
        }
        if listed.len() > LISTED {
            let _ = writeln!(text, "- and {} more", listed.len() - LISTED);
        }
    }
    text
}

pub fn fact_sheet(finding: &Finding, program: &str) -> String {
    let facts = Facts::of(&Case::new(finding, program));
    let mut text = format!(
        "# {} {}\n\n",
        finding.checker.name(),
        inline(&facts.headline)
    );
    if let Some(remark) = facts.withdrawal.as_deref().or(facts.caveat) {
        let _ = writeln!(text, "**{}**\n", escaped(remark));
    }
    let (class, status) = (class_of(finding), finding.shown_status());
    let _ = writeln!(
        text,
        "{} `{}`: {class}, {status}. Save {}as `repro.py`:\n",
        if facts.caveat.is_some() {
            "Lead"
        } else {
            "Finding"
        },
        finding.id,
        if facts.control.is_some() {
            "the first "
        } else {
            ""
        },
    );
    let listing = match &facts.control {
        // Only an HTML table can hold blocks of code. The blank lines let Markdown resume inside it.
        Some(ShownControl {
            headings: [left, right],
            program: control,
            ..
        }) => format!(
            "<table><tr><th>{left}</th><th>{right}</th></tr><tr><td>\n\n{}\n</td><td>\n\n{}\n</td></tr></table>\n",
            fenced("python", program),
            fenced("python", control),
        ),
        None => fenced("python", program),
    };
    text += &listing;
    for (path, source) in &facts.support {
        let _ = write!(
            text,
            "\nSave as {}:\n\n{}",
            code(path),
            fenced("python", source)
        );
    }
    text.push('\n');
    for detail in &facts.details {
        let shown = match detail.style {
            Style::Plain => escaped(&detail.text),
            Style::Prose => inline(&detail.text),
            Style::Code => code(&detail.text),
        };
        let _ = writeln!(text, "- **{}:** {shown}", detail.label);
    }
    for (label, address) in &facts.links {
        let address = address.replace('<', "%3C").replace('>', "%3E");
        let _ = writeln!(text, "- [{}](<{address}>)", escaped(label));
    }
    text + &evidence_and_outputs(&facts)
}

fn class_of(finding: &Finding) -> String {
    match finding.tier() {
        Tier::Finding => finding.class.name().to_owned(),
        Tier::Lead => format!("possibly {}", finding.class.name()),
    }
}

fn evidence_and_outputs(facts: &Facts) -> String {
    let mut text = String::new();
    if !facts.evidence.is_empty() {
        text += "\n## Evidence\n\n";
    }
    for evidence in &facts.evidence {
        let _ = writeln!(text, "- {}", inline(evidence));
    }
    text += "\n## What the checkers say\n";
    for said in &facts.outputs {
        let remark = said.remark.as_ref().map(|it| format!(" {}", escaped(it)));
        let _ = writeln!(
            text,
            "\n{}:{}",
            escaped(&said.checker),
            remark.unwrap_or_default()
        );
        if !said.text.is_empty() {
            let _ = write!(text, "\n{}", fenced("text", &said.text));
        }
    }
    text
}

fn table(title: &str, tally: &Tally) -> String {
    let mut text = format!(
        "\n| {title} | {} | all |\n|---|",
        tally.checkers.join(" | ")
    );
    text += &"--:|".repeat(tally.checkers.len() + 1);
    for row in &tally.rows {
        let _ = write!(text, "\n| {} |", escaped(&row.label));
        for number in row.counts.iter().chain([&row.total]) {
            let _ = write!(text, " {number} |");
        }
    }
    text + "\n"
}

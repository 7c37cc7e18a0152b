//! What someone who files a finding needs to know, worded once for every format.

use serde::Serialize;

use super::playground;
use crate::model::diagnostic::{Diagnostic, Outcome, Tool};
use crate::model::finding::{CheckerOutput, FaultKind, Finding, FindingClass, Tier};
use crate::model::verdict::Phase;
use crate::report::terminal::count;

#[derive(Serialize)]
pub struct Facts {
    pub headline: String,
    /// A sentence for a finding that no longer accuses its checker.
    pub withdrawal: Option<String>,
    /// A sentence for a lead, which accuses nobody.
    pub caveat: Option<&'static str>,
    pub control: Option<ShownControl>,
    /// The path and text of each file that the program imports.
    pub support: Vec<(String, String)>,
    /// Label and text.
    pub details: Vec<(&'static str, String)>,
    pub evidence: Vec<String>,
    pub outputs: Vec<ShownOutput>,
    /// Label and web address.
    pub links: Vec<(String, String)>,
}

#[derive(Serialize)]
pub struct ShownControl {
    /// What the checker does with the program, and with the control, as in "ty rejects this".
    pub headings: [String; 2],
    pub program: String,
    /// The lines that differ from the program's.
    pub lines: Vec<u32>,
}

#[derive(Serialize)]
pub struct ShownOutput {
    pub checker: String,
    pub is_accused: bool,
    pub text: String,
}

impl Facts {
    pub fn of(finding: &Finding, program: &str) -> Self {
        let is_lead = finding.tier() == Tier::Lead;
        let evidence = (finding.evidence.iter())
            .filter(|evidence| evidence.phase != Phase::Consensus || is_lead)
            .map(|e| format!("{} ({}): {}", e.phase.name(), e.strength, e.message));
        Self {
            headline: headline(finding, program),
            withdrawal: finding.withdrawal().map(|why| format!("This finding is withdrawn: {why}. The evidence below is what was recorded when it was found.")),
            support: finding.support.files().map(|(path, text)| (path.to_owned(), text.to_owned())).collect(),
            caveat: is_lead.then_some("This is a lead: the other checkers answer differently, and nothing proves who is right."),
            control: shown_control(finding),
            details: details(finding),
            evidence: evidence.collect(),
            outputs: finding.outputs.iter().map(|o| shown_output(finding, o)).collect(),
            links: links(finding, program),
        }
    }
}

pub fn headline(finding: &Finding, program: &str) -> String {
    let site = program.lines().nth(finding.line.saturating_sub(1) as usize);
    let (site, is_lead) = (
        site.unwrap_or_default().trim(),
        finding.tier() == Tier::Lead,
    );
    match finding.verdict {
        FaultKind::Crash | FaultKind::Timeout if finding.is_withdrawn() => {
            format!(
                "was reported to fail with {} (withdrawn)",
                finding.signature.symptom
            )
        }
        FaultKind::FalsePositive if finding.is_withdrawn() => format!("rejects {site} (withdrawn)"),
        FaultKind::FalseNegative if finding.is_withdrawn() => format!("accepts {site} (withdrawn)"),
        FaultKind::Crash => format!("crashes: {}", finding.signature.symptom),
        FaultKind::Timeout => "does not finish".to_owned(),
        FaultKind::Unstable => {
            let when = finding
                .instability
                .as_ref()
                .map(|it| it.variation.circumstance());
            let tier = if is_lead { " (lead)" } else { "" };
            format!("changes its answer {}{tier}", when.unwrap_or_default())
        }
        _ if finding.class == FindingClass::LostPrecision && is_lead => {
            format!("knows less than other checkers at {site} (lead)")
        }
        _ if finding.class == FindingClass::LostPrecision => format!("loses the type at {site}"),
        FaultKind::FalsePositive if is_lead => {
            format!("rejects {site}, which others accept (lead)")
        }
        FaultKind::FalseNegative if is_lead => {
            format!("accepts {site}, which others reject (lead)")
        }
        FaultKind::FalsePositive => format!("wrongly rejects {site}"),
        FaultKind::FalseNegative => format!("wrongly accepts {site}"),
    }
}

fn details(finding: &Finding) -> Vec<(&'static str, String)> {
    let line = finding.line;
    let (expected, actual) = match finding.verdict {
        FaultKind::Crash => ("The check finishes.".to_owned(), "It crashes."),
        FaultKind::Unstable => (
            "The same answer in both runs.".to_owned(),
            "The answers differ.",
        ),
        FaultKind::Timeout => (
            "The check finishes.".to_owned(),
            "It runs past the time limit.",
        ),
        _ if finding.class == FindingClass::LostPrecision => (
            format!("A precise type on line {line}."),
            "It reveals `Any` or `object`.",
        ),
        FaultKind::FalsePositive => (format!("No error on line {line}."), "It reports one."),
        FaultKind::FalseNegative => (
            format!("An error on line {line}."),
            "It reports none there.",
        ),
    };
    let checker = finding.checker.name();
    let versions = format!("{checker} {}, Python {}", finding.version, finding.python);
    let mut details = vec![("Versions", versions), ("Command", finding.command.clone())];
    if !finding.is_withdrawn() && finding.tier() == Tier::Finding {
        details.extend([("Expected", expected), ("Actual", actual.to_owned())]);
    }
    let or_earlier = if finding.predates_releases {
        " or earlier"
    } else {
        ""
    };
    let introduced = finding.introduced_in.as_ref();
    details.extend(introduced.map(|release| ("Introduced in", format!("{release}{or_earlier}"))));
    details.extend(
        finding
            .fixed_in
            .clone()
            .map(|release| ("Fixed in", release)),
    );
    let origin = finding.provenance.origin.as_ref();
    details.extend(origin.map(|it| ("Reduced from", it.to_string())));
    let test = finding.provenance.test.as_ref();
    details.extend(test.map(|it| ("Derived from", format!("{}'s test {it}", it.checker.name()))));
    details.extend(finding.growth.as_ref().map(|it| ("Growth", it.to_string())));
    details.push(("Signature", finding.signature.to_string()));
    details
}

fn shown_control(finding: &Finding) -> Option<ShownControl> {
    let (control, checker) = (finding.control()?, finding.checker.name());
    let (original, rewritten) = match finding.class {
        FindingClass::FalsePositive => ("rejects this", "accepts this"),
        FindingClass::LostPrecision => ("loses the type here", "knows it here"),
        _ => ("accepts this", "rejects this"),
    };
    let others = match control.other_cases.len() {
        0 => String::new(),
        more => format!(", and {}", count(more, "other case")),
    };
    Some(ShownControl {
        headings: [
            format!("{checker} {original}"),
            format!("{checker} {rewritten}{others}"),
        ],
        program: control.program.clone(),
        lines: control.lines.clone(),
    })
}

fn shown_output(finding: &Finding, output: &CheckerOutput) -> ShownOutput {
    let text = match &output.outcome {
        Outcome::Failure(failure) => format!("{}\n{}", failure.signature, failure.detail),
        Outcome::Diagnostics(all) if all.is_empty() => "No errors.".to_owned(),
        Outcome::Diagnostics(all) => all.iter().map(line_of).collect::<Vec<_>>().join("\n"),
    };
    let tool = Tool::name_in(&output.checker);
    ShownOutput {
        checker: format!("{tool} {}", output.version),
        is_accused: finding.accuses(output),
        text: text.trim_end().to_owned(),
    }
}

fn line_of(diagnostic: &Diagnostic) -> String {
    format!("{}: {diagnostic}", diagnostic.line)
}

fn links(finding: &Finding, program: &str) -> Vec<(String, String)> {
    let own = [
        ("Report", finding.url.clone()),
        ("Typing spec", finding.spec.clone()),
        ("Playground", playground::link(finding, program)),
        ("Seed issue", finding.provenance.seed_url.clone()),
    ];
    let own = (own.into_iter()).filter_map(|(label, address)| Some((label.to_owned(), address?)));
    let upstream = (finding.upstream.iter()).map(|it| {
        let title = format!("Already known: {}: {}", it.source.label(), it.title);
        (
            title.trim_end_matches([':', ' ']).to_owned(),
            it.url.clone(),
        )
    });
    let duplicates = (finding.likely_duplicates.iter()).map(|issue| {
        (
            format!("Likely duplicate: {}", issue.title),
            issue.url.clone(),
        )
    });
    // Addresses come from trackers and merged corpora; only web ones may become links.
    let on_the_web = |(label, address): (String, String)| {
        let address = url::Url::parse(&address).ok()?;
        matches!(address.scheme(), "http" | "https").then(|| (label, address.into()))
    };
    own.chain(upstream)
        .chain(duplicates)
        .filter_map(on_the_web)
        .collect()
}

//! What someone who files a finding needs to know, worded once for every format.

use serde::Serialize;

use super::outputs::ShownOutput;
use super::playground;
use super::wording::Case;
use crate::model::finding::{Finding, FindingClass, Tier};
use crate::model::verdict::Phase;
use crate::report::terminal::count;

#[derive(Serialize)]
pub struct Facts {
    pub headline: String,
    /// The lines of the program that the finding is about.
    pub marked: Vec<u32>,
    /// A sentence for a finding that no longer accuses its checker.
    pub withdrawal: Option<String>,
    /// A sentence for a lead, which accuses nobody.
    pub caveat: Option<&'static str>,
    pub control: Option<ShownControl>,
    /// The path and text of each file that the program imports.
    pub support: Vec<(String, String)>,
    pub details: Vec<Detail>,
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
pub struct Detail {
    pub label: &'static str,
    pub style: Style,
    pub text: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Plain,
    /// Text with code between backticks.
    Prose,
    Code,
}

impl Facts {
    pub fn of(case: &Case<'_>) -> Self {
        let finding = case.finding;
        let is_lead = finding.tier() == Tier::Lead;
        let evidence = (finding.evidence.iter())
            .filter(|evidence| evidence.phase != Phase::Consensus || is_lead)
            .map(|it| {
                let weight = if it.strength.is_proof() {
                    "proof"
                } else {
                    "hint"
                };
                format!("{} ({weight}): {}", it.phase.name(), it.message)
            });
        let withdrawal = finding.withdrawal().map(|why| {
            format!(
                "This finding is withdrawn: {why}. The evidence below is what was recorded when it \
                 was found."
            )
        });
        let support = finding.support.files();
        Self {
            headline: case.title(),
            marked: case.marked_lines(),
            withdrawal,
            support: support
                .map(|(path, text)| (path.to_owned(), text.to_owned()))
                .chain(split_files(finding))
                .collect(),
            caveat: is_lead.then_some(
                "This is a lead: the other checkers answer differently, and nothing proves who is \
                 right.",
            ),
            control: shown_control(finding),
            details: details(case),
            evidence: evidence.collect(),
            outputs: ShownOutput::all_of(finding),
            links: links(finding, case.program),
        }
    }
}

/// The program after its definitions moved to another module, as the finding's folder holds it.
fn split_files(finding: &Finding) -> Vec<(String, String)> {
    let Some(run) = finding.instability.as_ref().map(|it| &it.second) else {
        return Vec::new();
    };
    let program = (!run.support.is_empty()).then_some(("repro.py", run.program.as_str()));
    (program.into_iter().chain(run.support.files()))
        .map(|(path, text)| (format!("split/{path}"), text.to_owned()))
        .collect()
}

fn details(case: &Case<'_>) -> Vec<Detail> {
    use Style::{Code, Plain, Prose};
    let finding = case.finding;
    let accuses = !finding.is_withdrawn() && finding.tier() == Tier::Finding;
    let checker = finding.checker.name();
    let versions = format!("{checker} {}, Python {}", finding.version, finding.python);
    let or_earlier = if finding.predates_releases {
        " or earlier"
    } else {
        ""
    };
    let introduced = (finding.introduced_in.as_ref()).map(|it| format!("{it}{or_earlier}"));
    let origin = finding.provenance.origin.as_ref().map(ToString::to_string);
    let test = finding.provenance.test.as_ref();
    let test = test.map(|it| format!("{}'s test {it}", it.checker.name()));
    let facts = [
        ("Expected", Prose, accuses.then(|| case.expected())),
        ("Actual", Prose, accuses.then(|| case.actual())),
        ("Versions", Plain, Some(versions)),
        ("Command", Code, Some(finding.command.clone())),
        (
            "Second run",
            Code,
            (finding.instability.as_ref()).map(|it| it.second.command.clone()),
        ),
        ("Introduced in", Plain, introduced),
        ("Fixed in", Plain, finding.fixed_in.clone()),
        ("Reduced from", Plain, origin),
        ("Derived from", Plain, test),
        (
            "Growth",
            Plain,
            finding.growth.as_ref().map(ToString::to_string),
        ),
        ("Signature", Code, Some(finding.signature.to_string())),
        (
            "Duplicate of",
            Code,
            finding.duplicated().map(str::to_owned),
        ),
    ];
    let notes = finding.notes.iter().map(|note| {
        let dated = format!("{} ({})", note.text, note.at.strftime("%F"));
        ("Note", Plain, Some(dated))
    });
    let detail = |(label, style, text): (_, _, Option<String>)| {
        Some(Detail {
            label,
            style,
            text: text?,
        })
    };
    facts.into_iter().chain(notes).filter_map(detail).collect()
}

pub fn shown_control(finding: &Finding) -> Option<ShownControl> {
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

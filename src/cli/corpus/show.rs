//! `corpus show`: prints findings in full.

use anyhow::Result;
use serde::Serialize;

use super::selection::find_all;
use crate::cli::session::Session;
use crate::model::finding::{Finding, Tier};
use crate::report::findings::{headline, in_full};
use crate::store::corpus::Corpus;
use crate::triage::cause::Links;

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    tier: Tier,
    title: String,
    unread: bool,
    program: &'a str,
    #[serde(flatten)]
    links: Links,
}

#[derive(Serialize)]
struct Several<'a> {
    findings: Vec<Shown<'a>>,
}

/// As JSON, one id gives an object and several give a list of them.
pub fn run(session: &Session, ids: &[String]) -> Result<()> {
    let (named, mut findings) = (find_all(session, ids)?, Vec::new());
    let mut stored = Vec::new();
    for tier in Tier::ALL {
        if named.iter().any(|it| it.finding.tier() == tier) {
            stored.extend(Corpus::of_tier(&session.workspace, tier).list()?.entries);
        }
    }
    for entry in &named {
        let (finding, tier) = (&entry.finding, entry.finding.tier());
        let others = stored.iter().map(|it| &it.finding);
        findings.push(Shown {
            finding,
            tier,
            title: headline(finding, &entry.text),
            unread: finding.is_unread(),
            program: &entry.text,
            links: Links::of(finding, others.filter(|it| it.tier() == tier)),
        });
    }
    match (ids, &findings[..]) {
        ([_], [only]) => session.show(only, as_text),
        _ => session.show(&Several { findings }, |several| {
            let texts: Vec<String> = several.findings.iter().map(as_text).collect();
            texts.join(&format!("\n{}\n\n", "-".repeat(80)))
        }),
    }
}

fn as_text(shown: &Shown<'_>) -> String {
    format!("{}{}", in_full(shown.finding, shown.program), shown.links)
}

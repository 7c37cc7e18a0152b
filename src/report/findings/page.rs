//! The HTML page. Findings travel as data and are drawn on demand, so thousands stay usable.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::facts::Facts;
use super::tally::Tally;
use super::wording::Case;
use super::{export, labels};
use crate::model::finding::{Finding, Tier};
use crate::report::html;

/// With more days than this, the chart counts by month.
const MOST_BARS: usize = 14;

#[derive(Serialize)]
struct Card<'a> {
    id: &'a str,
    checker: &'static str,
    class: &'static str,
    status: &'static str,
    feature: &'a str,
    is_open: bool,
    is_unread: bool,
    /// The maintainers have it on record.
    is_upstream: bool,
    variants: usize,
    command: &'a str,
    /// `None` if the checker's format cannot hold the program.
    test: Option<String>,
    /// Pieces of the program, each with its CSS class.
    pieces: Vec<(&'a str, &'static str)>,
    control_pieces: Vec<(&'a str, &'static str)>,
    tier: Tier,
    #[serde(flatten)]
    facts: Facts,
}

/// `findings` are ranked, each with its reduced program.
pub fn page(findings: &[(&Finding, &str)]) -> Result<String> {
    let mut all: Vec<&Finding> = findings.iter().map(|(finding, _)| *finding).collect();
    let legend = labels::legend(&all);
    all.retain(|finding| finding.tier() == Tier::Finding);
    let cards: Vec<Card<'_>> = findings
        .iter()
        .map(|(f, program)| card(f, program))
        .collect();
    let data = json!({
        "total": all.len(),
        "leads": findings.len() - all.len(),
        "open": all.iter().filter(|finding| finding.is_open()).count(),
        "by_class": Tally::by_class(&all),
        "by_family": Tally::by_family(&all),
        "legend": legend,
        "over_time": over_time(&all),
        // With `<` escaped, a `</script>` in a program cannot end the element that holds this JSON.
        "cards": serde_json::to_string(&cards)?.replace('<', "\\u003c"),
        "card_script": include_str!("card.js"),
        "script": include_str!("page.js"),
    });
    html::page(include_str!("page.html"), &data)
}

fn pieces(program: &str) -> Vec<(&str, &'static str)> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for token in html::highlight(program) {
        pieces.push((&program[done..token.range.start], ""));
        done = token.range.end;
        pieces.push((&program[token.range], token.class));
    }
    pieces.push((program[done..].trim_end(), ""));
    pieces
}

fn card<'a>(finding: &'a Finding, program: &'a str) -> Card<'a> {
    let case = Case::new(finding, program);
    Card {
        id: &finding.id,
        checker: finding.checker.name(),
        class: finding.class.name(),
        status: finding.status.name(),
        feature: &finding.family,
        is_open: finding.is_open(),
        variants: finding.variants,
        is_unread: finding.is_unread(),
        is_upstream: finding.is_known_upstream(),
        command: &finding.command,
        test: export::of_case(&case).ok(),
        pieces: pieces(program),
        control_pieces: finding
            .control()
            .map(|it| pieces(&it.program))
            .unwrap_or_default(),
        tier: finding.tier(),
        facts: Facts::of(&case),
    }
}

fn over_time(findings: &[&Finding]) -> Vec<Value> {
    let count_by = |format: &str| {
        let mut counts: BTreeMap<String, (usize, usize)> = BTreeMap::new();
        for finding in findings {
            let period = finding.first_seen.strftime(format).to_string();
            let (found, open) = counts.entry(period).or_default();
            *found += 1;
            *open += usize::from(finding.is_open());
        }
        counts
    };
    let mut counts = count_by("%Y-%m-%d");
    if counts.len() > MOST_BARS {
        counts = count_by("%Y-%m");
    }
    let bar = |(period, (found, open))| json!({"label": period, "value": found, "text": format!("{found} found, {open} open")});
    counts.into_iter().map(bar).collect()
}

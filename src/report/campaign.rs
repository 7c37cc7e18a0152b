//! Prints what a run of `nightly` changed, and where its effort went.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::findings::headline;
use super::terminal::{count, table};
use crate::model::campaign_report::{CampaignReport, FindingChange, Yield};

/// Without `--verbose`, a list of findings is cut off after this many.
const MOST_LISTED: usize = 15;

pub fn as_text(report: &CampaignReport, verbose: bool) -> String {
    let mut text = String::new();
    if verbose {
        text += &yield_table("generator", &report.yields.generators);
        text += &yield_table("features", &report.yields.features);
        text += &cpu_shares(&report.cpu_seconds);
    }
    let most = if verbose { usize::MAX } else { MOST_LISTED };
    for (title, changed) in [
        ("Fixed", &report.fixed),
        ("Regressed", &report.regressed),
        ("New", &report.new),
    ] {
        text += &changes_table(title, changed, most);
    }
    text += &work_done(report);
    let _ = writeln!(
        text,
        "Findings: {} new{}, {} regressed, {} fixed",
        report.new.len(),
        by_checker(&report.new),
        report.regressed.len(),
        report.fixed.len(),
    );
    text
}

/// What the run did besides finding bugs, and what to look at next.
fn work_done(report: &CampaignReport) -> String {
    let programs = count(report.yields.total.generated, "program");
    let mut text = format!("Generated {programs} in {:.0} s.\n", report.wall_seconds);
    if report.queued > 0 {
        let queued = count(report.queued, "program");
        let _ = writeln!(
            text,
            "Left {queued} with a proved bug for the next run to reduce. Only then is a bug listed."
        );
    }
    if report.promoted > 0 {
        let cases = count(report.promoted, "case");
        let _ = writeln!(text, "Added {cases} to the type-inference benchmark.");
    }
    if !report.leads.is_empty() {
        let leads = count(report.leads.len(), "new lead");
        let _ = writeln!(
            text,
            "Stored {leads}. A lead is a likely bug with no proof; see `pytifex corpus list --leads`."
        );
    }
    if !report.new.is_empty() || !report.regressed.is_empty() {
        text += "`pytifex corpus show ID` prints a finding, and `pytifex report` writes a page of all.\n";
    }
    text
}

/// Such as ` (3 in mypy, 1 in ty)`.
fn by_checker(changed: &[FindingChange]) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for change in changed {
        *counts.entry(change.finding.checker).or_default() += 1;
    }
    let parts: Vec<String> = (counts.iter())
        .map(|(tool, number)| format!("{number} in {}", tool.name()))
        .collect();
    if parts.is_empty() {
        return String::new();
    }
    format!(" ({})", parts.join(", "))
}

fn cpu_shares(by_stage: &BTreeMap<&str, f64>) -> String {
    let cpu: f64 = by_stage.values().sum();
    let shares: Vec<String> = (by_stage.iter())
        .map(|(stage, seconds)| format!("{stage} {:.0}%", 100.0 * seconds / cpu.max(0.01)))
        .collect();
    format!("{cpu:.0} s of CPU: {}\n\n", shares.join(", "))
}

fn yield_table(title: &str, rows: &BTreeMap<String, Yield>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let mut ranked: Vec<_> = rows.iter().collect();
    ranked.sort_by_key(|(_, counts)| std::cmp::Reverse((counts.new, counts.proved)));
    let row = |(name, counts): &(&String, &Yield)| {
        let numbers = [
            counts.generated,
            counts.compiled,
            counts.divergent,
            counts.proved,
            counts.new,
        ];
        let numbers = numbers.iter().map(usize::to_string);
        std::iter::once((*name).clone()).chain(numbers).collect()
    };
    let shown: Vec<Vec<String>> = ranked.iter().map(row).collect();
    table(
        &[title, "programs", "compiled", "disputed", "proved", "new"],
        &shown,
    ) + "\n"
}

fn changes_table(title: &str, changed: &[FindingChange], most: usize) -> String {
    if changed.is_empty() {
        return String::new();
    }
    let mut ranked: Vec<&FindingChange> = changed.iter().collect();
    ranked.sort_by_key(|change| (change.finding.class, change.finding.checker));
    let row = |change: &&FindingChange| {
        let finding = &change.finding;
        let what = headline(finding, &change.program);
        let what = console::truncate_str(&what, 70, "…");
        let cells = [
            &finding.id,
            finding.checker.name(),
            finding.class.name(),
            &finding.family,
            &what,
        ];
        cells.map(str::to_owned).to_vec()
    };
    let rows: Vec<_> = ranked.iter().take(most).map(row).collect();
    let mut text = table(&[title, "checker", "class", "feature", "title"], &rows);
    if ranked.len() > most {
        let _ = writeln!(
            text,
            "and {} more; `pytifex corpus list` shows them all",
            ranked.len() - most
        );
    }
    text + "\n"
}

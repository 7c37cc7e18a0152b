//! Prints what a run of `nightly` changed, and where its effort went.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::findings::headline;
use super::terminal::{count, table};
use crate::model::campaign_report::{CampaignReport, FindingChange, Yield};

const FEATURE_ROWS: usize = 15;

pub fn as_text(report: &CampaignReport, verbose: bool) -> String {
    let yields = &report.yields;
    let mut text = yield_table("generator", &yields.generators, usize::MAX);
    let feature_rows = if verbose { usize::MAX } else { FEATURE_ROWS };
    text += &yield_table("features", &yields.features, feature_rows);
    for (title, changed) in [
        ("Fixed", &report.fixed),
        ("Regressed", &report.regressed),
        ("New", &report.new),
    ] {
        text += &changes_table(title, changed);
    }
    let cpu: f64 = report.cpu_seconds.values().sum();
    let shares: Vec<String> = (report.cpu_seconds.iter())
        .map(|(stage, seconds)| format!("{stage} {:.0}%", 100.0 * seconds / cpu.max(0.01)))
        .collect();
    let _ = writeln!(
        text,
        "{} in {:.0} s and {cpu:.0} s of CPU: {}\n\
         {} new, {} regressed, {} fixed; {} added to the benchmark; {} queued for the next run",
        count(yields.total.generated, "program"),
        report.wall_seconds,
        shares.join(", "),
        report.new.len(),
        report.regressed.len(),
        report.fixed.len(),
        report.promoted,
        report.queued,
    );
    if !report.leads.is_empty() {
        let leads = count(report.leads.len(), "new lead");
        let _ = writeln!(
            text,
            "{leads}, not proved; see `pytifex corpus list --leads`"
        );
    }
    text
}

fn yield_table(title: &str, rows: &BTreeMap<String, Yield>, most: usize) -> String {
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
    let shown: Vec<Vec<String>> = ranked.iter().take(most).map(row).collect();
    let mut text = table(
        &[title, "programs", "compile", "diverge", "proved", "new"],
        &shown,
    );
    if ranked.len() > most {
        let _ = writeln!(
            text,
            "and {} more; --verbose shows them",
            ranked.len() - most
        );
    }
    text + "\n"
}

fn changes_table(title: &str, changed: &[FindingChange]) -> String {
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
    let rows: Vec<_> = ranked.iter().map(row).collect();
    table(&[title, "checker", "class", "feature", ""], &rows) + "\n"
}

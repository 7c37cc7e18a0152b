//! Timing results as text, CSV and HTML, and the files that a run leaves.

use std::path::Path;

use anyhow::Result;

use super::packages::{List, Package};
use super::results::{Comparison, Measured, PackageResult, Results, Spread};
use crate::bench::page::{Bar, ResultsPage, Section, Table};
use crate::bench::sheet::{self, Grid};
use crate::report::terminal::{count, plain, table};
use crate::store::files::{write_atomically, write_json};

/// A column's title, its figure in the aggregate, and its decimals.
const SUMMARY: [(&str, &str, usize); 6] = [
    ("mean s", "avg_execution_time_s", 3),
    ("P50 s", "p50_execution_time_s", 3),
    ("P95 s", "p95_execution_time_s", 3),
    ("mean MB", "avg_peak_memory_mb", 0),
    ("P50 MB", "p50_peak_memory_mb", 0),
    ("P95 MB", "p95_peak_memory_mb", 0),
];

const MEASURES: [&str; 7] = ["mean s", "stddev", "min", "max", "CPU s", "MB", "errors"];

impl Results {
    fn heading(&self) -> String {
        format!(
            "{}; {} and {} each, {}; {}, {}, Python {}",
            count(self.package_count, "package"),
            count(self.warmup_runs, "warm-up"),
            count(self.runs_per_package, "measured run"),
            if self.keeps_cache {
                "caches kept"
            } else {
                "no caches"
            },
            self.machine,
            self.os,
            self.python
        )
    }

    fn figure(&self, checker: &str, name: &str) -> Option<f64> {
        self.aggregate.get(checker)?.figures.get(name).copied()
    }

    fn summary(&self) -> Grid<'_> {
        let mut header = vec!["checker", "version", "completed", "failed"];
        header.extend(SUMMARY.map(|(title, ..)| title));
        let row = |name: &String| {
            let totals = &self.aggregate[name];
            let mut row = vec![name.clone(), self.type_checker_versions[name].clone()];
            row.extend([totals.packages_tested, totals.packages_failed].map(|n| n.to_string()));
            row.extend(SUMMARY.map(|(_, figure, places)| shown(self.figure(name, figure), places)));
            row
        };
        (header, self.type_checkers.iter().map(row).collect())
    }

    fn pairs(&self) -> impl Iterator<Item = (&PackageResult, &String)> {
        let checkers = &self.type_checkers;
        (self.results.iter()).flat_map(move |it| checkers.iter().map(move |name| (it, name)))
    }

    fn details(&self) -> Grid<'_> {
        let row = |(package, checker): (&PackageResult, &String)| {
            let mut row = vec![package.package_name.clone(), checker.clone()];
            row.extend(measures(package.measured(checker)?));
            Some(row)
        };
        let header = [&["package", "checker"][..], &MEASURES].concat();
        (header, self.pairs().filter_map(row).collect())
    }

    fn versions(&self) -> Grid<'_> {
        let header = vec![
            "checker",
            "against",
            "packages",
            "time ratio",
            "memory ratio",
            "slower on",
            "faster on",
        ];
        let row = |it: &Comparison| {
            vec![
                it.checker.clone(),
                it.baseline.clone(),
                it.packages.to_string(),
                format!("{:.2}", it.time_ratio),
                format!("{:.2}", it.memory_ratio),
                it.slower.join(", "),
                it.faster.join(", "),
            ]
        };
        (header, self.comparisons.iter().map(row).collect())
    }

    fn tables(&self) -> [(&str, Grid<'_>); 3] {
        [
            ("Checkers", self.summary()),
            ("Versions compared", self.versions()),
            ("Packages", self.details()),
        ]
    }

    fn failures(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for package in &self.results {
            let name = &package.package_name;
            lines.extend((package.error.iter()).map(|it| format!("{name} was not set up: {it}")));
            for (checker, metrics) in &package.metrics {
                let causes = metrics.error_message.iter();
                lines.extend(causes.map(|cause| format!("{checker} failed on {name}: {cause}")));
            }
        }
        lines
    }

    pub fn text(&self) -> String {
        let mut parts = vec![self.heading() + "\n"];
        let filled = self
            .tables()
            .into_iter()
            .filter(|(_, (_, rows))| !rows.is_empty());
        parts.extend(filled.map(|(_, (header, rows))| table(&header, &rows)));
        parts.push(
            self.failures()
                .iter()
                .map(|line| plain(line) + "\n")
                .collect(),
        );
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    pub fn csv(&self) -> Result<String> {
        let row = |(package, checker): (&PackageResult, &String)| {
            let cause = || package.metrics.get(checker)?.error_message.clone();
            let revision = package.revision.clone().unwrap_or_default();
            let mut row = vec![package.package_name.clone(), revision, checker.clone()];
            row.extend(package.measured(checker).map(measures).unwrap_or_default());
            row.push(package.error.clone().or_else(cause).unwrap_or_default());
            row
        };
        let header = [
            &["package", "revision", "checker"][..],
            &MEASURES,
            &["failure"],
        ]
        .concat();
        sheet::csv(&header, self.pairs().map(row))
    }

    /// A bar for each checker, the lowest first and those that failed last.
    fn bars(&self, measure: impl Fn(&str) -> Option<(f64, String)>) -> Vec<Bar> {
        let bar = |name: &String| {
            let (value, text) = measure(name).unzip();
            let (label, text) = (name.clone(), text.unwrap_or("failed".to_owned()));
            Bar { label, value, text }
        };
        let mut bars: Vec<_> = self.type_checkers.iter().map(bar).collect();
        let rank = |bar: &Bar| bar.value.unwrap_or(f64::INFINITY);
        bars.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        bars
    }

    fn package_section(&self, package: &PackageResult) -> Section<'_> {
        let time = self.bars(|name| {
            let Spread { mean, stddev, .. } = package.measured(name)?.execution_time_stats;
            Some((mean, format!("{mean:.3} ± {stddev:.3} s")))
        });
        let memory = self.bars(|name| {
            let peak = package.measured(name)?.peak_memory_mb;
            Some((peak, format!("{peak:.0} MB")))
        });
        let revision = package.revision.as_deref().unwrap_or_default();
        let version = match revision.split_once("==") {
            Some((_, release)) => release.to_owned(),
            None => revision.chars().take(10).collect(),
        };
        Section {
            title: format!("{} {version}", package.package_name),
            charts: vec![("Wall time", time), ("Peak memory", memory)],
            ..Section::default()
        }
    }

    pub fn html(&self) -> Result<String> {
        let overall = |figure: &str, places: usize, unit: &str| {
            self.bars(|name| {
                (self.figure(name, figure)).map(|it| (it, format!("{it:.places$} {unit}")))
            })
        };
        let [checkers, versions, details] = self.tables();
        let tables = |grids: Vec<_>| {
            let filled = grids
                .into_iter()
                .filter(|(_, grid): &(_, Grid)| !grid.1.is_empty());
            filled
                .map(|(title, grid)| Table::new(title, grid))
                .collect()
        };
        let mut sections = vec![Section {
            notes: vec![
                "Shorter bars are better. P50 is the median over the packages that a checker completed.",
            ],
            charts: vec![
                ("Wall time, P50", overall("p50_execution_time_s", 3, "s")),
                ("Peak memory, P50", overall("p50_peak_memory_mb", 0, "MB")),
            ],
            tables: tables(vec![checkers, versions]),
            ..Section::default()
        }];
        let timed = self.results.iter().filter(|it| it.error.is_none());
        sections.extend(timed.map(|package| self.package_section(package)));
        sections.push(Section {
            title: "All measurements".to_owned(),
            tables: tables(vec![("", details.1)]),
            ..Section::default()
        });
        ResultsPage {
            title: "Type checker timing",
            heading: format!("Measured on {}. {}", self.date, self.heading()),
            sections,
            failures: self.failures(),
        }
        .render()
    }

    /// Writes the JSON under both names that `type_coverage_py` uses, the HTML page, and a list of
    /// packages pinned to the commits measured.
    pub(super) fn save(&self, out: &Path, packages: &[Package]) -> Result<()> {
        let Self { date, os, .. } = self;
        write_json(&out.join(format!("benchmark_{date}_{os}.json")), self)?;
        write_json(&out.join(format!("latest-{os}.json")), self)?;
        write_atomically(&out.join("timing.html"), self.html()?.as_bytes())?;
        let mut packages = packages.to_vec();
        for (package, result) in packages.iter_mut().zip(&self.results) {
            if package.github_url.is_some() && result.revision.is_some() {
                package.revision.clone_from(&result.revision);
            }
        }
        write_json(&out.join("install_envs.pinned.json"), &List { packages })
    }
}

/// In the order of `MEASURES`.
fn measures(measured: &Measured) -> [String; 7] {
    let times = &measured.execution_time_stats;
    [
        format!("{:.3}", times.mean),
        format!("{:.3}", times.stddev),
        format!("{:.3}", times.min),
        format!("{:.3}", times.max),
        format!("{:.3}", measured.cpu_time_s),
        format!("{:.0}", measured.peak_memory_mb),
        measured.errors_reported.to_string(),
    ]
}

fn shown(figure: Option<f64>, places: usize) -> String {
    figure.map_or("-".to_owned(), |figure| format!("{figure:.places$}"))
}

//! Timing results as text, CSV and HTML, and the files that a run leaves.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::packages::{List, Package};
use super::results::{Comparison, Measured, PackageResult, Results};
use crate::bench::sheet::{self, Grid};
use crate::report::html::page;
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

    pub fn html(&self) -> Result<String> {
        let bars = |text: &dyn Fn(&str) -> Option<(f64, String)>| {
            let bar = |name: &String| {
                let (value, text) = text(name).unzip();
                json!({"label": name, "value": value, "text": text.unwrap_or("failed".to_owned())})
            };
            self.type_checkers.iter().map(bar).collect::<Vec<_>>()
        };
        let overall = |figure: &str, places: usize, unit: &str| {
            bars(&|name| {
                (self.figure(name, figure)).map(|it| (it, format!("{it:.places$} {unit}")))
            })
        };
        let mut charts = vec![
            ("Wall time, P50", overall("p50_execution_time_s", 3, "s")),
            ("Peak memory, P50", overall("p50_peak_memory_mb", 0, "MB")),
        ];
        for package in self.results.iter().filter(|it| it.error.is_none()) {
            let time = |name: &str| {
                let spread = &package.measured(name)?.execution_time_stats;
                Some((
                    spread.mean,
                    format!("{:.3} ± {:.3} s", spread.mean, spread.stddev),
                ))
            };
            charts.push((&package.package_name, bars(&time)));
        }
        let data = json!({
            "title": "Type checker timing",
            "heading": self.heading(),
            "charts": charts,
            "tables": self.tables(),
            "failures": self.failures(),
        });
        page(include_str!("../results.html"), &data)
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

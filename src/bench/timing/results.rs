//! The results, in the JSON shape of `type_coverage_py` ("upstream") with a few fields added.

use std::collections::BTreeMap;
use std::env::consts;
use std::{fs, thread};

use jiff::Timestamp;
use serde::Serialize;

use super::{Record, Sample, Series, Timing};
use crate::model::diagnostic::CheckerId;
use crate::toolchain::python;

#[derive(Debug, Serialize)]
#[expect(clippy::struct_field_names, reason = "the names are upstream's")]
pub struct Results {
    pub timestamp: Timestamp,
    pub date: String,
    pub os: &'static str,
    pub machine: String,
    pub python: &'static str,
    pub type_checkers: Vec<String>,
    pub type_checker_versions: BTreeMap<String, String>,
    pub package_count: usize,
    pub runs_per_package: usize,
    pub warmup_runs: usize,
    pub keeps_cache: bool,
    pub aggregate: BTreeMap<String, Aggregate>,
    pub comparisons: Vec<Comparison>,
    pub results: Vec<PackageResult>,
}

/// Over the means of the packages that a checker completed.
#[derive(Debug, Serialize)]
pub struct Aggregate {
    pub packages_tested: usize,
    pub packages_failed: usize,
    /// Such as `p50_execution_time_s`. Empty if it completed none.
    #[serde(flatten)]
    pub figures: BTreeMap<String, f64>,
}

/// Compares one version of a checker with the version of it that was selected first.
#[derive(Debug, Serialize)]
pub struct Comparison {
    pub checker: String,
    pub baseline: String,
    /// How many both completed. The ratios are geometric means over those.
    pub packages: usize,
    pub time_ratio: f64,
    pub memory_ratio: f64,
    /// Packages on which each of its runs was slower than each of the baseline's.
    pub slower: Vec<String>,
    pub faster: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct PackageResult {
    pub package_name: String,
    pub github_url: Option<String>,
    pub revision: Option<String>,
    pub error: Option<String>,
    pub metrics: BTreeMap<String, Metrics>,
}

#[derive(Debug, Serialize)]
pub struct Metrics {
    pub ok: bool,
    pub runs: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error_message: Option<String>,
    #[serde(flatten)]
    pub measured: Option<Measured>,
}

#[derive(Debug, Serialize)]
pub struct Measured {
    pub execution_time_s: f64,
    pub peak_memory_mb: f64,
    pub cpu_time_s: f64,
    pub errors_reported: usize,
    pub execution_time_stats: Spread,
    pub peak_memory_stats: Spread,
}

#[derive(Debug, Serialize)]
pub struct Spread {
    pub min: f64,
    pub max: f64,
    pub mean: f64,
    pub median: f64,
    pub stddev: f64,
}

/// Sorted, and never empty.
struct Values(Vec<f64>);

impl Results {
    pub(super) fn new(timing: &Timing, records: &BTreeMap<String, Record>) -> Self {
        let ids = timing.checker_set.ids();
        let recorded = (timing.packages.iter()).filter_map(|it| Some((it, records.get(&it.name)?)));
        let results: Vec<PackageResult> = recorded
            .map(|(package, record)| PackageResult {
                package_name: package.name.clone(),
                github_url: package.github_url.clone(),
                revision: record.revision.clone(),
                error: record.error.clone(),
                metrics: (record.checkers.iter())
                    .filter(|_| record.error.is_none())
                    .map(|(name, series)| (name.clone(), Metrics::of(series)))
                    .collect(),
            })
            .collect();
        let compared = |id: &CheckerId| {
            let baseline = ids.iter().find(|other| other.tool == id.tool);
            Comparison::of(&id.name, &baseline.filter(|it| *it != id)?.name, &results)
        };
        let aggregate = |id: &CheckerId| (id.name.clone(), Aggregate::of(&id.name, &results));
        let timestamp = Timestamp::now();
        Self {
            timestamp,
            date: timestamp.strftime("%F").to_string(),
            os: consts::OS,
            machine: machine(),
            python: python::version(),
            type_checkers: ids.iter().map(|id| id.name.clone()).collect(),
            type_checker_versions: (ids.iter().map(|id| (id.name.clone(), id.version.clone())))
                .collect(),
            package_count: results.len(),
            runs_per_package: timing.method.runs,
            warmup_runs: timing.method.warmups,
            keeps_cache: timing.method.keeps_cache,
            aggregate: ids.iter().map(aggregate).collect(),
            comparisons: ids.iter().filter_map(compared).collect(),
            results,
        }
    }
}

impl PackageResult {
    pub fn measured(&self, checker: &str) -> Option<&Measured> {
        self.metrics.get(checker)?.measured.as_ref()
    }
}

impl Metrics {
    fn of(series: &Series) -> Self {
        let values = |field: fn(&Sample) -> f64| Values::of(series.samples.iter().map(field));
        let measured = || {
            let (times, memory) = (values(|it| it.seconds)?, values(|it| it.megabytes)?);
            Some(Measured {
                execution_time_s: times.mean(),
                peak_memory_mb: memory.mean(),
                cpu_time_s: values(|it| it.cpu_seconds)?.mean(),
                errors_reported: series.samples.last()?.errors,
                execution_time_stats: times.spread(),
                peak_memory_stats: memory.spread(),
            })
        };
        let measured = measured().filter(|_| series.failure.is_none());
        Self {
            ok: measured.is_some(),
            runs: series.samples.len(),
            error_message: series.failure.clone(),
            measured,
        }
    }
}

impl Aggregate {
    fn of(checker: &str, results: &[PackageResult]) -> Self {
        let completed: Vec<&Measured> =
            (results.iter().filter_map(|it| it.measured(checker))).collect();
        let tried = results.iter().filter(|it| it.metrics.contains_key(checker));
        let times = Values::of(completed.iter().map(|it| it.execution_time_s));
        let memory = Values::of(completed.iter().map(|it| it.peak_memory_mb));
        let mut figures = BTreeMap::new();
        figures.extend(
            times
                .as_ref()
                .map(|it| ("total_execution_time_s".to_owned(), it.sum())),
        );
        for (unit, values) in [("execution_time_s", times), ("peak_memory_mb", memory)] {
            let Some(values) = values else { continue };
            figures.insert(format!("avg_{unit}"), values.mean());
            for (name, percent) in [("p50", 50), ("p90", 90), ("p95", 95), ("max", 100)] {
                figures.insert(format!("{name}_{unit}"), values.percentile(percent));
            }
        }
        Self {
            packages_tested: completed.len(),
            packages_failed: tried.count() - completed.len(),
            figures,
        }
    }
}

impl Comparison {
    fn of(checker: &str, baseline: &str, results: &[PackageResult]) -> Option<Self> {
        let pairs: Vec<(&String, &Measured, &Measured)> = (results.iter())
            .filter_map(|it| {
                Some((
                    &it.package_name,
                    it.measured(checker)?,
                    it.measured(baseline)?,
                ))
            })
            .collect();
        let ratio = |field: fn(&Measured) -> f64| {
            let logarithms = pairs
                .iter()
                .map(|(_, new, old)| (field(new) / field(old)).ln());
            Some(Values::of(logarithms)?.mean().exp())
        };
        let packages_where = |holds: fn(&Spread, &Spread) -> bool| {
            let chosen = (pairs.iter()).filter(|(_, new, old)| {
                holds(&new.execution_time_stats, &old.execution_time_stats)
            });
            chosen.map(|(name, ..)| (*name).clone()).collect()
        };
        Some(Self {
            checker: checker.to_owned(),
            baseline: baseline.to_owned(),
            packages: pairs.len(),
            time_ratio: ratio(|it| it.execution_time_s)?,
            memory_ratio: ratio(|it| it.peak_memory_mb)?,
            slower: packages_where(|new, old| new.min > old.max),
            faster: packages_where(|new, old| new.max < old.min),
        })
    }
}

impl Values {
    fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<f64> = values.into_iter().collect();
        values.sort_by(f64::total_cmp);
        (!values.is_empty()).then_some(Self(values))
    }

    fn sum(&self) -> f64 {
        self.0.iter().sum()
    }

    fn mean(&self) -> f64 {
        self.sum() / self.0.len() as f64
    }

    /// Interpolates linearly, as upstream does.
    fn percentile(&self, percent: usize) -> f64 {
        let hundredths = (self.0.len() - 1) * percent;
        let (below, above) = (self.0[hundredths / 100], self.0[hundredths.div_ceil(100)]);
        below + (above - below) * (hundredths % 100) as f64 / 100.0
    }

    fn spread(&self) -> Spread {
        let mean = self.mean();
        let squares: f64 = self.0.iter().map(|value| (value - mean).powi(2)).sum();
        Spread {
            min: self.percentile(0),
            max: self.percentile(100),
            mean,
            median: self.percentile(50),
            stddev: (squares / (self.0.len() - 1).max(1) as f64).sqrt(),
        }
    }
}

fn machine() -> String {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let facts = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = facts
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    format!("{cores} × {}", model.map_or(consts::ARCH, |(_, name)| name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_interpolate_and_the_deviation_is_a_samples() {
        let values = Values::of([4.0, 1.0, 10.0, 5.0]).unwrap();
        let spread = values.spread();
        let figures = [
            spread.min,
            spread.median,
            values.percentile(95),
            spread.max,
            spread.stddev,
        ];
        assert_eq!(format!("{figures:.2?}"), "[1.00, 4.50, 9.25, 10.00, 3.74]");
        assert_eq!(
            format!("{:.1}", Values::of([2.0]).unwrap().spread().stddev),
            "0.0"
        );
    }
}

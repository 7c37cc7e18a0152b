//! The leaderboard as text and CSV, and the reports of what each tool missed.

use std::cmp::Reverse;
use std::path::Path;

use anyhow::Result;

use super::accused::Accused;
use super::score::{Miss, Score, Tally};
use super::suite::CaseSet;
use super::{Leaderboard, Scores};
use crate::bench::sheet::{self, Grid};
use crate::report::terminal::{count, plain, table};
use crate::store::files::{write_atomically, write_json};

const MEASURES: [&str; 8] = [
    "exact",
    "returns",
    "parameters",
    "variables",
    "precision",
    "recall",
    "sound",
    "complete",
];

const LEGEND: &str = "\
A fact is the type of one return, parameter or variable; `exact` and the categories count those that a tool got right.
`sound` counts the snippets in which it missed no fact, and `complete` those in which it gave none that is wrong or extra.
";

/// The tools' scores on one set of cases.
pub(super) struct Ranking<'a> {
    /// Empty if the benchmark has only one set.
    pub title: &'static str,
    scores: &'a Scores,
}

impl<'a> Ranking<'a> {
    /// The best first.
    pub fn ranked(&self) -> Vec<(&'a str, &'a Score)> {
        let mut tools: Vec<_> = self.scores.iter().map(|(name, it)| (&**name, it)).collect();
        tools.sort_by_key(|(_, score)| Reverse(score.all.exact));
        tools
    }

    /// How many snippets and facts the set has.
    pub fn size(&self) -> String {
        let size = |Score { all, .. }: &Score| {
            format!(
                "{}, {} ({} returns, {} parameters, {} variables)",
                count(all.snippets, "snippet"),
                count(all.total, "fact"),
                all.returns.total,
                all.parameters.total,
                all.variables.total,
            )
        };
        self.scores.values().next().map(size).unwrap_or_default()
    }

    pub fn totals(&self) -> Grid<'a> {
        let guesses = |it: &Score| it.all.top_n.values().any(|&n| n != it.all.exact);
        let shows_top = self.scores.values().any(guesses);
        let mut header = [&["tool", "version"][..], &MEASURES, &["failed"]].concat();
        header.extend(["top 1", "top 3", "top 5"].iter().filter(|_| shows_top));
        let row = |(name, score): (&str, &Score)| {
            let mut row = vec![name.to_owned(), score.version.clone().unwrap_or_default()];
            row.extend(measures(&score.all, |ratio| {
                format!("{:.1}%", ratio * 100.0)
            }));
            row.push(score.failures.len().to_string());
            row.extend(
                score
                    .all
                    .top_n
                    .values()
                    .filter(|_| shows_top)
                    .map(usize::to_string),
            );
            row
        };
        (header, self.ranked().into_iter().map(row).collect())
    }

    pub fn by_category(&self) -> Grid<'a> {
        let tools = self.ranked();
        let mut header = vec!["category", "facts"];
        header.extend(tools.iter().map(|(name, _)| name));
        let row = |(category, tally): (&String, &Tally)| {
            let exact = tools.iter().map(|(_, it)| it.categories[category].exact);
            let numbers = [tally.total]
                .into_iter()
                .chain(exact)
                .map(|n| n.to_string());
            [category.clone()].into_iter().chain(numbers).collect()
        };
        let categories = tools.iter().take(1).flat_map(|(_, it)| &it.categories);
        (header, categories.map(row).collect())
    }
}

impl Leaderboard {
    fn overall(&self) -> Ranking<'_> {
        Ranking {
            title: "",
            scores: &self.tools,
        }
    }

    /// Shipped and promoted cases are shown apart, since either could swamp the other.
    pub(super) fn rankings(&self) -> Vec<Ranking<'_>> {
        if self.sets.is_empty() {
            return vec![self.overall()];
        }
        let title = |set| match set {
            CaseSet::Shipped => "Shipped cases",
            CaseSet::Promoted => "Promoted cases",
        };
        let sets = self.sets.iter();
        sets.map(|(&set, scores)| Ranking {
            title: title(set),
            scores,
        })
        .collect()
    }

    pub(super) fn heading(&self, benchmark: &str) -> String {
        let columns = if self.ignores_columns {
            ", columns ignored"
        } else {
            ""
        };
        format!("{benchmark}: {}{columns}", self.overall().size())
    }

    /// A row for each finding behind a promoted case, and each version of its checker.
    pub(super) fn accused(&self) -> Grid<'_> {
        let header = vec![
            "case",
            "finding",
            "accused",
            "facts",
            "exact",
            "wrong",
            "missing",
            "gets facts wrong?",
        ];
        let mut rows = Vec::new();
        for case in &self.promoted {
            for Accused { finding, results } in &case.accused {
                let mut add = |checker: String, counts: [String; 3], answer: String| {
                    let folder = case.path.trim_end_matches("/main.py").to_owned();
                    let start = [folder, finding.id.clone(), checker, case.facts.to_string()];
                    rows.push(start.into_iter().chain(counts).chain([answer]).collect());
                };
                if results.is_empty() {
                    add(
                        finding.checker.name().to_owned(),
                        ["-"; 3].map(String::from),
                        "it was not scored".to_owned(),
                    );
                }
                for (name, result) in results {
                    let counts = [result.exact, result.wrong, result.missing];
                    add(
                        name.clone(),
                        counts.map(|n| n.to_string()),
                        result.summary(),
                    );
                }
            }
        }
        (header, rows)
    }

    pub fn text(&self, lists_failures: bool) -> String {
        let mut parts = vec![plain(&self.heading(&self.benchmark)) + "\n"];
        for ranking in self.rankings() {
            if !ranking.title.is_empty() {
                parts.push(format!("{}: {}\n", ranking.title, ranking.size()));
            }
            let grids = [ranking.totals(), ranking.by_category()];
            parts.extend(grids.map(|(header, rows)| table(&header, &rows)));
        }
        parts.push(LEGEND.to_owned());
        let (header, rows) = self.accused();
        if !rows.is_empty() {
            parts.push(table(&header, &rows));
        }
        for (name, score) in self.tools.iter().filter(|_| lists_failures) {
            let line = |(path, reason)| plain(&format!("{name} failed on {path}: {reason}\n"));
            parts.push(score.failures.iter().map(line).collect());
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    /// A row for each tool and category, after those for the tool's totals.
    pub fn csv(&self) -> Result<String> {
        let counts = ["snippets", "facts", "top_1", "top_3", "top_5"];
        let header = [&["tool", "category"][..], &MEASURES, &counts].concat();
        let mut rows = Vec::new();
        for (name, score) in self.overall().ranked() {
            let categories = score.categories.iter().map(|(name, it)| (&**name, it));
            let sets = self.sets.iter().map(|(set, scores)| match set {
                CaseSet::Shipped => ("total shipped", &scores[name].all),
                CaseSet::Promoted => ("total promoted", &scores[name].all),
            });
            for (category, tally) in [("total", &score.all)]
                .into_iter()
                .chain(sets)
                .chain(categories)
            {
                let mut row = vec![name.to_owned(), category.to_owned()];
                row.extend(measures(tally, |ratio| format!("{ratio:.4}")));
                let counts = [&tally.snippets, &tally.total].into_iter();
                row.extend(counts.chain(tally.top_n.values()).map(usize::to_string));
                rows.push(row);
            }
        }
        sheet::csv(&header, rows)
    }

    /// Writes the leaderboard in every form, and two reports for each tool.
    pub fn save(&self, out: &Path) -> Result<()> {
        let write = |name: &str, text: String| write_atomically(&out.join(name), text.as_bytes());
        write_json(&out.join("leaderboard.json"), self)?;
        write("leaderboard.csv", self.csv()?)?;
        write("leaderboard.html", self.html()?)?;
        for (name, score) in &self.tools {
            let (mismatched, missing): (Vec<&Miss>, _) =
                score.misses.iter().partition(|it| it.reported.is_some());
            write(&format!("{name}_missing.csv"), report(&missing)?)?;
            write(&format!("{name}_mismatched.csv"), report(&mismatched)?)?;
        }
        Ok(())
    }
}

/// In the order of `MEASURES`.
fn measures(tally: &Tally, ratio: impl Fn(f64) -> String) -> [String; 8] {
    [
        tally.exact.to_string(),
        tally.returns.exact.to_string(),
        tally.parameters.exact.to_string(),
        tally.variables.exact.to_string(),
        ratio(tally.precision),
        ratio(tally.recall),
        tally.sound.to_string(),
        tally.complete.to_string(),
    ]
}

fn report(misses: &[&Miss]) -> Result<String> {
    let header = [
        "snippet",
        "line",
        "column",
        "function",
        "parameter",
        "variable",
        "expected",
        "reported",
    ];
    let row = |miss: &&Miss| {
        let place = miss.expected.place.clone();
        vec![
            miss.snippet.clone(),
            place.line_number.to_string(),
            place.col_offset.map(|n| n.to_string()).unwrap_or_default(),
            place.function.unwrap_or_default(),
            place.parameter.unwrap_or_default(),
            place.variable.unwrap_or_default(),
            miss.expected.types.join(" | "),
            miss.reported.as_deref().unwrap_or_default().join(" | "),
        ]
    };
    sheet::csv(&header, misses.iter().map(row))
}

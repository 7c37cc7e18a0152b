//! The totals that end a listing.

use super::terminal::{count, table};
use crate::model::evaluation::{Results, Score};

const COMPARED: [&str; 4] = ["checker", "version", "statements rejected", "crashes/hangs"];
const JUDGED: [&str; 11] = [
    "checker",
    "version",
    "correct",
    "false negatives",
    "false positives",
    "proved",
    "crashes/hangs",
    "uncertain",
    "precision",
    "recall",
    "F1",
];

pub fn summary(results: &Results) -> String {
    let programs = &results.programs;
    let divergent = programs.iter().filter(|program| program.divergent).count();
    let files = count(programs.len(), "file");
    let mut text = match (programs.len(), divergent) {
        (0, _) => format!("{files}."),
        (_, 0) => format!("{files}. The checkers agree, apart from any known differences."),
        (1, _) => format!("{files}. The checkers disagree on it."),
        (_, some) => format!("{files}. The checkers disagree on {some}."),
    };
    if !results.skipped.is_empty() {
        text = format!("{text} Skipped {} more.", results.skipped.len());
    }
    let is_judged = results.is_judged();
    let row = |(name, version): (&String, &String)| {
        let score = Score::of(name, programs);
        let figures = if is_judged {
            judged(&score)
        } else {
            vec![score.flags.to_string(), score.failures.to_string()]
        };
        [vec![name.clone(), version.clone()], figures].concat()
    };
    let rows: Vec<Vec<String>> = results.checkers.iter().map(row).collect();
    let header: &[&str] = if is_judged { &JUDGED } else { &COMPARED };
    format!("{text}\n\n{}", table(header, &rows))
}

fn judged(score: &Score) -> Vec<String> {
    let counts = [
        score.correct,
        score.false_negatives,
        score.false_positives,
        score.proved,
        score.failures,
        score.uncertain,
    ];
    let ratios = [score.precision, score.recall, score.f1]
        .map(|ratio| ratio.map_or("-".to_owned(), |ratio| format!("{ratio:.2}")));
    counts.iter().map(usize::to_string).chain(ratios).collect()
}

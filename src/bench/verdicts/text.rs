//! The scores as a table, after every claim that the markers contradict.

use std::fmt::Write;

use super::{Scores, Share};
use crate::report::terminal::{count, plain, table};

const COMMONEST_REASONS: usize = 8;

/// `is_verbose` adds the errors that the oracle misses, and the rarer reasons for withholding.
pub fn render(scores: &Scores, is_verbose: bool) -> String {
    let (oracle, evaluation) = (&scores.oracle, scores.evaluation.as_ref());
    let mut text = String::new();
    for missed in oracle.missed.iter().filter(|_| is_verbose) {
        let _ = writeln!(text, "{}:{}: missed", missed.path, missed.line);
    }
    for mistake in (oracle.mistakes.iter()).chain(evaluation.iter().flat_map(|e| &e.mistakes)) {
        let (place, key, message) = (&mistake.place, &mistake.key, &mistake.message);
        let _ = writeln!(
            text,
            "{}:{}: wrong [{key}] {message}",
            place.path, place.line
        );
    }
    for unread in &scores.unread {
        let _ = writeln!(text, "{}: not scored: it {}", unread.path, unread.reason);
    }
    let mut rows = vec![
        row("oracle: findings on marked sites", &oracle.findings),
        row("oracle: required errors found", &oracle.required),
        row("oracle: valid sites that need no error", &oracle.valid),
    ];
    let mut totals = count(scores.files, "file");
    if let Some(evaluation) = evaluation {
        for skipped in &evaluation.skipped {
            let _ = writeln!(text, "{}: oracle only: it {}", skipped.path, skipped.reason);
        }
        rows.extend([
            row(
                "evaluation: proved accusations that agree",
                &evaluation.proved,
            ),
            row("evaluation: leads that agree", &evaluation.leads),
            row("evaluation: wrong answers proved wrong", &evaluation.faults),
        ]);
        let _ = write!(
            totals,
            ", {} scored by the oracle only",
            evaluation.skipped.len()
        );
    }
    let table = table(&["measure", "count", "of", "share"], &rows);
    let unread = scores.unread.len();
    let mut text = format!("{}\n{totals}, {unread} not scored\n\n{table}", plain(&text));
    let shown = if is_verbose {
        usize::MAX
    } else {
        COMMONEST_REASONS
    };
    text += &(oracle.withheld).table("why a site that needs no error is not proved valid", shown);
    if let Some(evaluation) = evaluation {
        text += &(evaluation.withheld).table("why a wrong answer is not proved wrong", shown);
    }
    text.trim_start().to_owned()
}

fn row(measure: &str, &Share { total, right }: &Share) -> Vec<String> {
    let share = match total {
        0 => "-".to_owned(),
        _ => format!("{:.1}%", 100.0 * right as f64 / total as f64),
    };
    vec![
        measure.to_owned(),
        right.to_string(),
        total.to_string(),
        share,
    ]
}

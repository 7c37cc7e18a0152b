//! Sets a reduced program beside its control, in plain text.

use std::fmt::Write;

use console::{Alignment, measure_text_width, pad_str};

/// A listing under its heading. Each line comes with its mark, or a space.
pub struct Column<'a> {
    pub heading: &'a str,
    pub lines: Vec<(char, &'a str)>,
}

/// Two columns that would be wider than this go one below the other.
const WIDEST: usize = 150;

pub fn side_by_side(left: &Column<'_>, right: &Column<'_>) -> String {
    let (left, right) = (rows(left), rows(right));
    let width = |rows: &[String]| {
        rows.iter()
            .map(|it| measure_text_width(it))
            .max()
            .unwrap_or(0)
    };
    if width(&left) + width(&right) > WIDEST {
        return format!("{}\n\n{}\n", left.join("\n"), right.join("\n"));
    }
    let mut text = String::new();
    for index in 0..left.len().max(right.len()) {
        let [one, other] = [&left, &right].map(|rows| rows.get(index).map_or("", String::as_str));
        let row = format!(
            "{}  │ {other}",
            pad_str(one, width(&left), Alignment::Left, None)
        );
        let _ = writeln!(text, "{}", row.trim_end());
    }
    text
}

fn rows(column: &Column<'_>) -> Vec<String> {
    let numbered = (1..).zip(&column.lines);
    let lines = numbered
        .map(|(number, (mark, line))| format!("{mark} {number:3}  {}", line.replace('\t', "    ")));
    [format!("       {}", column.heading)]
        .into_iter()
        .chain(lines)
        .collect()
}

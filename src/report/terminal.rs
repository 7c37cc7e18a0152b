//! Writing to standard output and standard error.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use comfy_table::{CellAlignment, Table, presets};

use crate::model::evaluation::Skipped;

/// Characters that come along with text copied from a web page, and that neither Python nor TOML
/// accepts as a space. An error that quotes one must show it, or the line looks correct.
const INVISIBLE: [char; 4] = ['\u{a0}', '\u{202f}', '\u{200b}', '\u{feff}'];

/// Prints results. A closed pipe, as after `| head`, is not an error.
pub fn print(text: &str) -> Result<()> {
    let mut output = io::stdout().lock();
    match output
        .write_all(text.as_bytes())
        .and_then(|()| output.flush())
    {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints a line of progress or a warning.
pub fn say(message: impl Display) {
    let mut line = plain(&message.to_string());
    for character in INVISIBLE {
        line = line.replace(character, &character.escape_unicode().to_string());
    }
    // There is nowhere left to report a failure to.
    super::progress::above_bar(|| drop(writeln!(io::stderr(), "{line}")));
}

pub fn name_skipped(skipped: &[Skipped]) {
    for Skipped { path, reason } in skipped {
        say(format_args!("Skipped {path}: it {reason}"));
    }
}

/// Reports a stored file that the run goes on without. `error` names the file. Several stages may
/// read the same file, so each message is printed only once.
pub fn name_damaged(error: &anyhow::Error) {
    static PRINTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let message = format!("Skipped: {error:#}");
    let mut printed = PRINTED.lock().unwrap_or_else(PoisonError::into_inner);
    if printed.insert(message.clone()) {
        say(message);
    }
}

/// Escapes control characters, so that text from a program or a checker cannot move the cursor,
/// change colours or reorder what the terminal shows.
pub fn plain(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match character {
            '\n' => shown.push('\n'),
            '\t' => shown.push_str("    "),
            _ if character.is_control() || reorders => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown
}

/// `3 programs`, `1 program`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Columns of numbers are aligned to the right.
pub fn table(header: &[&str], rows: &[Vec<String>]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header);
    table.add_rows(rows.iter().map(|row| row.iter().map(|cell| plain(cell))));
    let is_number =
        |cell: &String| cell == "-" || cell.trim_end_matches('%').parse::<f64>().is_ok();
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if rows.iter().filter_map(|row| row.get(index)).all(is_number) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

//! A checker's output, parsed but otherwise as it was printed.

use crate::model::diagnostic::{Diagnostic, Severity};

/// What a checker counts when it gives a column.
#[derive(Debug, Clone, Copy)]
pub enum ColumnUnit {
    Characters,
    Utf8,
    Utf16,
}

impl ColumnUnit {
    /// Both columns start at 1.
    pub fn to_characters(self, line: &str, column: u32) -> u32 {
        let width = match self {
            Self::Characters => return column,
            Self::Utf8 => char::len_utf8,
            Self::Utf16 => char::len_utf16,
        };
        let mut units = 0;
        let before = line.chars().take_while(|&letter| {
            units += width(letter);
            units < column as usize
        });
        before.count() as u32 + 1
    }
}

#[derive(Debug, Default)]
pub struct Report {
    pub entries: Vec<Entry>,
    /// The checker stopped at the last error and left the rest unchecked.
    pub is_blocked: bool,
}

/// A diagnostic that still has the batch's names in its message, and the checker's own column unit.
#[derive(Debug)]
pub struct Entry {
    pub file: String,
    pub diagnostic: Diagnostic,
}

impl Entry {
    /// A missing or negative position means the start.
    pub fn new(
        file: &str,
        [line, column]: [i64; 2],
        severity: &str,
        rule: Option<&str>,
        message: &str,
    ) -> Self {
        let position = |number: i64| u32::try_from(number).unwrap_or(1).max(1);
        let severity = match severity {
            "warn" | "warning" => Severity::Warning,
            "note" | "info" | "information" | "hint" | "ignore" => Severity::Note,
            _ => Severity::Error,
        };
        Self {
            file: file.to_owned(),
            diagnostic: Diagnostic {
                line: position(line),
                column: position(column),
                severity,
                rule: rule.map(str::to_owned),
                message: message.to_owned(),
                revealed: None,
            },
        }
    }
}

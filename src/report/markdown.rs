//! Puts text from a program or a checker into Markdown, so that none of it becomes markup.

use super::terminal::plain;

pub fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in plain(text).replace('\n', " ").chars() {
        if r"\`*_[]<>|#&~!$@".contains(character) {
            safe.push('\\');
        }
        safe.push(character);
    }
    safe
}

/// For text of our own that has code between backticks.
pub fn inline(text: &str) -> String {
    let parts = text
        .split('`')
        .enumerate()
        .filter(|(_, part)| !part.is_empty());
    let shown = parts.map(|(at, part)| {
        if at % 2 == 1 {
            code(part)
        } else {
            escaped(part)
        }
    });
    shown.collect()
}

pub fn code(text: &str) -> String {
    let text = plain(text).replace('\n', " ");
    let ticks = "`".repeat(longest_ticks(&text) + 1);
    let gap = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{gap}{text}{gap}{ticks}")
}

pub fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_ticks(text).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", plain(text).trim_end())
}

fn longest_ticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

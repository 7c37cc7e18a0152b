//! Reads the marks by which a checker's tests admit to a bug.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::seed::TestName;
use crate::model::upstream::Marker;

static TODO: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"#+ *((?:TODO|FIXME)\b.*)").expect("the expression is valid"));

/// The markers of a test. `whole` is what its suite says of all of it, as in pyrefly's `bug = "..."`.
pub fn markers(code: &str, whole: Option<String>) -> Vec<Marker> {
    let whole = whole.map(|text| Marker {
        text,
        ..Marker::default()
    });
    todos(code).into_iter().chain(whole).collect()
}

/// A `TODO` after code is about that line. One on a line of its own is about the code below it,
/// as far as a blank line, the end of the block or the next `TODO`.
fn todos(code: &str) -> Vec<Marker> {
    let lines: Vec<&str> = code.lines().collect();
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_comment = |line: &str| line.trim_start().starts_with('#');
    let marker = |(index, line): (usize, &&str)| {
        let text = TODO.captures(line)?[1].trim().to_owned();
        let is_covered = |below: &&&str| {
            is_comment(line)
                && !below.trim().is_empty()
                && indent(below) >= indent(line)
                && !(is_comment(below) && TODO.is_match(below))
        };
        let covered = lines[index + 1..].iter().take_while(is_covered).count();
        Some(Marker {
            lines: Some(index as u32 + 1..=(index + 1 + covered) as u32),
            kind: None,
            text,
        })
    };
    lines.iter().enumerate().filter_map(marker).collect()
}

/// zuban's file `skipped`, which names the tests that it fails: its own, and mypy's.
pub struct SkipList(BTreeSet<String>);

impl SkipList {
    /// A name with `*` skips a whole feature, such as a plugin, and admits to no particular bug.
    pub fn parse(file: &str) -> Self {
        let names =
            (file.lines().map(str::trim)).filter(|it| !it.is_empty() && !it.starts_with('#'));
        Self(names.map(str::to_owned).collect())
    }

    /// An entry is `NAME`, or `FILE:NAME` without the file's ending.
    pub fn holds(&self, test: &TestName) -> bool {
        let file = test.file.trim_end_matches(".test");
        self.0.contains(&test.name) || self.0.contains(&format!("{file}:{}", test.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::diagnostic::Tool;

    #[test]
    fn a_todo_covers_its_own_line_or_the_paragraph_below_it() {
        let code = "\
a = 1  # TODO: trailing
b = 2
def f():
    # TODO: in a block
    # error: [x]
    c = 3
d = 4
# TODO first
e = 5
# FIXME: second
g = 6
h = 7

i = 'TODO: no comment'
";
        let found = markers(code, None)
            .into_iter()
            .map(|it| (it.lines, it.text));
        let expected = [
            (1..=1, "TODO: trailing"),
            (4..=6, "TODO: in a block"),
            (8..=9, "TODO first"),
            (10..=12, "FIXME: second"),
        ];
        let expected = expected.map(|(lines, text)| (Some(lines), text.to_owned()));
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_skip_list_names_a_test_in_any_file_or_in_one() {
        let list = SkipList::parse("# three\none\r\ncheck-a:two\n*\n");
        let holds = |file: &str, name: &str| {
            list.holds(&TestName {
                checker: Tool::Mypy,
                file: file.to_owned(),
                name: name.to_owned(),
            })
        };
        assert!(holds("check-b.test", "one") && holds("check-a.test", "two"));
        assert!(!holds("check-b.test", "two") && !holds("check-a.test", "three"));
    }
}

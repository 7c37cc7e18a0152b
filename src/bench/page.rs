//! The HTML page that shows a benchmark's results.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;
use serde::Serialize;

use super::sheet::Grid;
use crate::report::html;

#[derive(Serialize)]
pub struct ResultsPage<'a> {
    pub title: &'a str,
    pub heading: String,
    pub sections: Vec<Section<'a>>,
    pub failures: Vec<String>,
}

/// Paragraphs, then charts, then tables.
#[derive(Default, Serialize)]
pub struct Section<'a> {
    pub title: String,
    pub notes: Vec<&'a str>,
    /// Each has a caption.
    pub charts: Vec<(&'a str, Vec<Bar>)>,
    pub tables: Vec<Table<'a>>,
}

#[derive(Serialize)]
pub struct Bar {
    pub label: String,
    pub value: Option<f64>,
    pub text: String,
}

/// The first column names the rows, and stays in view when the rest is scrolled.
#[derive(Serialize)]
pub struct Table<'a> {
    title: &'a str,
    header: Vec<&'a str>,
    rows: Vec<Vec<String>>,
    /// Which columns hold only numbers.
    numeric: Vec<bool>,
}

impl<'a> Table<'a> {
    pub fn new(title: &'a str, (header, rows): Grid<'a>) -> Self {
        let is_number =
            |cell: &str| cell == "-" || cell.trim_end_matches('%').parse::<f64>().is_ok();
        let is_numeric =
            |column: usize| column > 0 && rows.iter().all(|row| is_number(&row[column]));
        Self {
            title,
            numeric: (0..header.len()).map(is_numeric).collect(),
            header,
            rows,
        }
    }
}

impl ResultsPage<'_> {
    pub fn render(mut self) -> Result<String> {
        for failure in &mut self.failures {
            *failure = without_folders(failure);
        }
        html::page(include_str!("results.html"), &self)
    }
}

/// Cuts each absolute path down to its last part. Pages get published, and the messages of failed
/// tools name folders of the machine that ran them.
fn without_folders(message: &str) -> String {
    static FOLDERS: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"(^|[\s"'`(\[=]|file://)/(?:[^\s/"'`]+(?: [^\s/"'`]+)?/)+"#;
        Regex::new(pattern).expect("the pattern is valid")
    });
    FOLDERS.replace_all(message, "$1…/").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_lose_their_folders_and_addresses_stay() {
        for (message, shown) in [
            ("/home/ann/out has no result", "…/out has no result"),
            (
                "File \"/home/Ann Lee/a.py\", line 3",
                "File \"…/a.py\", line 3",
            ),
            ("cannot copy /srv/a to /tmp/b", "cannot copy …/a to …/b"),
            (
                "see https://example.org/a/b and/or c/d",
                "see https://example.org/a/b and/or c/d",
            ),
        ] {
            assert_eq!(without_folders(message), shown);
        }
    }
}

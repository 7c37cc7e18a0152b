//! The code browser: a static page for each file, and one that lists them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::index::{FileIndex, Index, Name, Position, Problem};
use crate::infer::log::Role;
use crate::report::html::{highlight, page};

/// A piece of one line with a single style and at most one link.
#[derive(Default, Serialize)]
struct Piece<'a> {
    text: &'a str,
    class: &'a str,
    name: Option<Link<'a>>,
}

#[derive(Serialize)]
struct Link<'a> {
    id: String,
    ty: &'a str,
    /// The addresses of its definitions, between spaces.
    targets: String,
    is_definition: bool,
}

/// Each page with its path. `a/b.py` becomes `a/b.py.html`.
pub fn pages(index: &Index) -> impl Iterator<Item = Result<(String, String)>> {
    let files = index.files.iter();
    let paths: BTreeMap<_, _> = files.map(|file| (file.path.as_str(), file)).collect();
    let listed = index.files.iter().map(|file| {
        json!({"path": file.path, "address": address(&file.path), "lines": file.text.lines().count(), "problems": notes(&file.problems)})
    });
    let contents = json!({"files": listed.collect::<Vec<_>>(), "skipped": index.skipped});
    let front = page(include_str!("browser_index.html"), &contents);
    let files = index
        .files
        .iter()
        .map(move |file| Ok((format!("{}.html", file.path), file_page(file, &paths)?)));
    std::iter::once(front.map(|html| ("index.html".to_owned(), html))).chain(files)
}

/// Problems as the templates show them.
fn notes(problems: &[Problem]) -> Vec<Value> {
    let note = |problem: &Problem| {
        let class = if problem.certain { "bad" } else { "faint" };
        json!({"line": problem.line, "class": class, "text": problem.text()})
    };
    problems.iter().map(note).collect()
}

/// The percent-encoded address of a file's page.
fn address(path: &str) -> String {
    let mut address = String::new();
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/._-".contains(&byte) {
            address.push(byte.into());
        } else {
            let _ = write!(address, "%{byte:02X}");
        }
    }
    address + ".html"
}

fn file_page(file: &FileIndex, paths: &BTreeMap<&str, &FileIndex>) -> Result<String> {
    let up = "../".repeat(file.path.matches('/').count());
    let target = |at: &Position| {
        let page = if at.path == file.path {
            String::new()
        } else {
            up.clone() + &address(&at.path)
        };
        // A definition need not be at a name: a module's is its first line.
        let names = &paths.get(at.path.as_str())?.names;
        let found = names.binary_search_by_key(&(at.line, at.column), |it| (it.line, it.column));
        Some(match found {
            Ok(_) => format!("{page}#n{}-{}", at.line, at.column),
            Err(_) => format!("{page}#L{}", at.line),
        })
    };
    let link = |name| {
        let Name {
            line,
            column,
            ty,
            definitions,
            role,
            ..
        }: &Name = name;
        Link {
            id: format!("n{line}-{column}"),
            ty,
            targets: definitions
                .iter()
                .filter_map(target)
                .collect::<Vec<_>>()
                .join(" "),
            is_definition: !matches!(role, Role::Reference | Role::Import),
        }
    };
    let tokens = highlight(&file.text);
    let ranges = tokens
        .iter()
        .map(|token| &token.range)
        .chain(file.names.iter().map(|name| &name.bytes));
    let mut cuts: BTreeSet<_> = ranges.flat_map(|range| [range.start, range.end]).collect();
    cuts.extend(
        file.text
            .match_indices('\n')
            .flat_map(|(place, _)| [place, place + 1]),
    );

    let (mut lines, mut pieces, mut start) = (Vec::new(), Vec::new(), 0);
    for end in cuts.into_iter().filter(|&end| end > 0) {
        let text = file.text.get(start..end).unwrap_or_default();
        if text == "\n" {
            let number = lines.len() as u32 + 1;
            let before = |line| file.problems.partition_point(|problem| problem.line < line);
            let problems = &file.problems[before(number)..before(number + 1)];
            lines.push(json!({"pieces": std::mem::take(&mut pieces), "problems": notes(problems)}));
        } else {
            let token = tokens.get(tokens.partition_point(|token| token.range.end <= start));
            let name = file
                .names
                .binary_search_by_key(&start, |name| name.bytes.start);
            pieces.push(Piece {
                text,
                class: token
                    .filter(|token| token.range.start <= start)
                    .map_or("", |token| token.class),
                name: name.ok().map(|place| link(&file.names[place])),
            });
        }
        start = end;
    }
    page(
        include_str!("browser_file.html"),
        &json!({"path": file.path, "up": up, "lines": lines, "problems": notes(&file.problems)}),
    )
}

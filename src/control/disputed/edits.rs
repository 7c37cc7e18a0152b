//! The edits that several rewrites make.

use std::collections::BTreeSet;

use ruff_python_ast::{AnyNodeRef, Expr};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::{Disputed, new};
use crate::syntax::edit::{self, Edit, Part};
use crate::syntax::view::{identifiers, is_preamble};

impl Disputed<'_> {
    /// `stem`, numbered if the program has that word already.
    pub fn fresh_name(&self, stem: &str) -> String {
        let text = self.view.module.text();
        let words: BTreeSet<&str> = identifiers(text).collect();
        let numbered = (2..=words.len() + 2).map(|number| format!("{stem}{number}"));
        let mut names = [stem.to_owned()].into_iter().chain(numbered);
        names.find(|it| !words.contains(&**it)).unwrap_or_default()
    }

    /// Adds a statement before `anchor`. A line end in `parts` starts a line at the same depth.
    pub fn insert_before(&self, anchor: impl Ranged, parts: Vec<Part>) -> Option<Edit> {
        let indent = self.view.indent(anchor.range())?;
        let indented = parts.into_iter().map(|part| match part {
            Part::New(text) => Part::New(text.replace('\n', &format!("\n{indent}"))),
            copied @ Part::Copied(_) => copied,
        });
        let mut line = vec![Part::New(indent.to_owned())];
        line.extend(indented.chain([Part::New("\n".to_owned())]));
        let start = self.view.line_start(anchor.start());
        Some(edit::compose(TextRange::empty(start), line))
    }

    /// A copy of the expression that can stand alone on the right of `=`.
    pub fn copied(&self, expression: &Expr) -> Vec<Part> {
        let copy = Part::Copied(expression.range());
        // The brackets of `sum(x for x in xs)` belong to the call.
        let is_bare = (expression.as_generator_expr()).is_some_and(|it| !it.parenthesized);
        if is_bare || expression.is_named_expr() || self.source(expression).contains('\n') {
            return vec![new("("), copy, new(")")];
        }
        vec![copy]
    }

    /// Indents these whole lines by four spaces. `None` if that would change a string.
    pub fn indent_lines(&self, lines: TextRange) -> Option<Edit> {
        let is_string = |it: &AnyNodeRef<'_>| {
            it.is_expr_string_literal() || it.is_expr_bytes_literal() || it.is_expr_f_string()
        };
        let mut strings = self.view.within(lines).filter(is_string);
        if strings.any(|it| self.source(it).contains('\n')) {
            return None;
        }
        let (mut start, mut edit) = (lines.start(), Edit::default());
        for line in self.source(lines).split_inclusive('\n') {
            if !line.trim().is_empty() {
                let depth = TextSize::of(&line[..line.len() - line.trim_start().len()]);
                edit = edit.insert(start + depth, "    ");
            }
            start += TextSize::of(line);
        }
        Some(edit)
    }

    /// Imports `name` from `typing`, unless the program does. `None` if it has another use for the name.
    pub fn import_from_typing(&self, name: &str) -> Option<Edit> {
        if self.is_unbound(name) {
            return Some(self.import(&format!("from typing import {name}")));
        }
        self.is_typing(name).then(Edit::default)
    }

    /// Adds a line at the top of the file, below any docstring and `__future__` import.
    pub fn import(&self, line: &str) -> Edit {
        let first = self.view.module.body().iter().find(|it| !is_preamble(it));
        let start = first.map(|it| self.view.line_start(it.start()));
        edit::insert(start.unwrap_or_default(), format!("{line}\n"))
    }
}

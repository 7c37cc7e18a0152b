//! A program on its way to being reduced, and how an edit turns one into the next.

use serde::{Deserialize, Serialize};

use crate::syntax::edit::{Edit, Part, Replacement};
use crate::syntax::view::View;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    /// A line of the accused site. A crash has none.
    pub line: Option<u32>,
}

impl Draft {
    /// `view` after `edit`. `None` if the edit overlaps itself, or removes the accused site.
    pub(super) fn edited(view: &View<'_>, edit: &Edit) -> Option<Self> {
        let removes_site = |replacement: &Replacement| {
            (view.site).is_some_and(|site| replacement.range.contains_range(site))
                && matches!(&replacement.parts[..], [Part::New(new)] if new.is_empty() || new == "pass")
        };
        if edit.replacements().iter().any(removes_site) {
            return None;
        }
        let edited = edit.clone().deduplicated().apply(view.module.text())?;
        Some(Self {
            line: view.site.map(|site| edited.new_line(site.start())),
            text: edited.into_text(),
        })
    }
}

/// Recognises an edit on a later draft, where its offsets differ but its lines read the same.
pub(super) fn edit_key(view: &View<'_>, edit: &Edit) -> String {
    let parts = edit.replacements().iter().flat_map(|replacement| {
        let line = view
            .module
            .line(view.module.line_at(replacement.range.start()));
        let old = [line.trim(), view.source(replacement.range).trim()];
        old.into_iter().chain(replacement.new_texts())
    });
    parts.collect::<Vec<_>>().join("\0")
}

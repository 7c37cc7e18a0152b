//! Edits source text by range, and maps positions between the old text and the new.
//!
//! Mutators and reduction passes both describe their work as an [`Edit`]. Text that an edit does
//! not touch keeps its comments and layout.

mod edited;
#[cfg(test)]
mod tests;

use ruff_text_size::{Ranged, TextRange, TextSize};

pub use edited::Edited;

/// Replacements that are applied together or not at all. Every range refers to the old text.
#[derive(Debug, Clone, Default)]
pub struct Edit(Vec<Replacement>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Replacement {
    pub range: TextRange,
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    /// A copy of this range of the old text. Positions inside it are followed to the copy.
    Copied(TextRange),
    New(String),
}

impl Edit {
    /// `None` if two replacements overlap, or a range is not within `text`.
    /// Insertions at one offset keep their order.
    pub fn apply<'a>(&self, text: &'a str) -> Option<Edited<'a>> {
        let mut replacements: Vec<&Replacement> = self.0.iter().collect();
        replacements.sort_by_key(|it| it.position());
        Edited::new(text, &replacements)
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn replace(self, old: impl Ranged, new: impl Into<String>) -> Self {
        self.and(replace(old, new))
    }

    pub fn delete(self, old: impl Ranged) -> Self {
        self.and(delete(old))
    }

    pub fn insert(self, at: TextSize, new: impl Into<String>) -> Self {
        self.and(insert(at, new))
    }

    pub fn hoist(self, outer: impl Ranged, inner: impl Ranged) -> Self {
        self.and(hoist(outer, inner))
    }

    /// Keeps one of each run of identical replacements, which would otherwise overlap.
    /// Two edits that both remove the same import can then be combined.
    pub fn deduplicated(mut self) -> Self {
        self.0.sort_by_key(Replacement::position);
        self.0.dedup();
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn replacements(&self) -> &[Replacement] {
        &self.0
    }

    /// How many bytes of the old text it replaces.
    pub fn replaced_bytes(&self) -> usize {
        self.0.iter().map(|it| it.range.len().to_usize()).sum()
    }
}

impl FromIterator<Edit> for Edit {
    fn from_iter<I: IntoIterator<Item = Self>>(edits: I) -> Self {
        edits.into_iter().fold(Self::default(), Self::and)
    }
}

impl Replacement {
    /// The parts that are not copied from the old text.
    pub fn new_texts(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::New(text) => Some(text.as_str()),
            Part::Copied(_) => None,
        })
    }

    fn position(&self) -> (TextSize, TextSize) {
        (self.range.start(), self.range.end())
    }
}

/// Replaces `old` with a mix of new text and copies of the old.
pub fn compose(old: impl Ranged, parts: Vec<Part>) -> Edit {
    let range = old.range();
    Edit(vec![Replacement { range, parts }])
}

pub fn replace(old: impl Ranged, new: impl Into<String>) -> Edit {
    compose(old, vec![Part::New(new.into())])
}

pub fn delete(old: impl Ranged) -> Edit {
    replace(old, "")
}

pub fn insert(at: TextSize, new: impl Into<String>) -> Edit {
    replace(TextRange::empty(at), new)
}

/// Replaces `target` with `form`, in which each `@` stands for the target: `list[@]`.
pub fn wrap(target: impl Ranged, form: &str) -> Edit {
    let mut parts = Vec::new();
    for text in form.split('@') {
        parts.extend([Part::New(text.to_owned()), Part::Copied(target.range())]);
    }
    parts.pop();
    compose(target, parts)
}

/// Deletes all of `outer` except `inner`. Another edit may still change `inner`.
pub fn hoist(outer: impl Ranged, inner: impl Ranged) -> Edit {
    delete(between(outer.start(), inner.start())).delete(between(inner.end(), outer.end()))
}

/// Deletes one item of a list, together with the separator beside it.
pub fn drop_item(items: &[TextRange], index: usize) -> Edit {
    let item = items[index];
    delete(match (items.get(index + 1), index.checked_sub(1)) {
        (Some(next), _) => between(item.start(), next.start()),
        (None, Some(previous)) => between(items[previous].end(), item.end()),
        (None, None) => item,
    })
}

/// Empty if the two are out of order.
pub fn between(start: TextSize, end: TextSize) -> TextRange {
    TextRange::new(start, end.max(start))
}

pub fn ranges<T: Ranged>(items: &[T]) -> Vec<TextRange> {
    items.iter().map(Ranged::range).collect()
}

/// The start of the line that holds `offset`.
pub fn line_start(text: &str, offset: TextSize) -> TextSize {
    let before = &text[..offset.to_usize()];
    TextSize::of(&before[..before.rfind('\n').map_or(0, |end| end + 1)])
}

/// The offset just past the line that holds `offset`, with its line end.
pub fn line_end(text: &str, offset: TextSize) -> TextSize {
    let after = &text[offset.to_usize()..];
    offset + TextSize::of(after.split_inclusive('\n').next().unwrap_or_default())
}

/// The whole lines that `node` stands on.
pub fn whole_lines(text: &str, node: impl Ranged) -> TextRange {
    between(line_start(text, node.start()), line_end(text, node.end()))
}

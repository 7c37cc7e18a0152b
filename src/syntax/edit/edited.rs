//! The result of an edit: the new text, and where each piece of it came from.

use ruff_source_file::LineIndex;
use ruff_text_size::{TextLen, TextRange, TextSize};

use super::{Part, Replacement};

#[derive(Debug)]
pub struct Edited<'a> {
    old: &'a str,
    text: String,
    /// Each range of the old text that was kept or copied, with its start in the new text.
    /// In the order of the new text.
    copies: Vec<(TextRange, TextSize)>,
    /// Each range that was replaced, with the start of its replacement.
    replaced: Vec<(TextRange, TextSize)>,
}

impl<'a> Edited<'a> {
    /// `replacements` are sorted by position.
    pub(super) fn new(old: &'a str, replacements: &[&Replacement]) -> Option<Self> {
        let mut edited = Self {
            old,
            text: String::with_capacity(old.len()),
            copies: Vec::new(),
            replaced: Vec::new(),
        };
        let mut done = TextSize::new(0);
        for Replacement { range, parts } in replacements {
            edited.copy(done, range.start())?;
            edited.replaced.push((*range, edited.text.text_len()));
            for part in parts {
                match part {
                    Part::Copied(source) => edited.copy(source.start(), source.end())?,
                    Part::New(text) => edited.text.push_str(text),
                }
            }
            done = range.end();
        }
        edited.copy(done, old.text_len())?;
        Some(edited)
    }

    fn copy(&mut self, start: TextSize, end: TextSize) -> Option<()> {
        let source = self.old.get(start.to_usize()..end.to_usize())?;
        (self.copies).push((TextRange::new(start, end), self.text.text_len()));
        self.text.push_str(source);
        Some(())
    }

    pub fn into_text(self) -> String {
        self.text
    }

    /// Where the character at `old` is now: at its first copy or, if it is gone, at the start of
    /// what replaced it.
    pub fn new_offset(&self, old: TextSize) -> TextSize {
        let holds = |(range, _): &&(TextRange, TextSize)| range.contains(old);
        if let Some((range, start)) = self.copies.iter().find(holds) {
            return start + (old - range.start());
        }
        (self.replaced.iter().find(holds)).map_or(self.text.text_len(), |(_, start)| *start)
    }

    /// The line of `new_offset(old)`, from 1.
    pub fn new_line(&self, old: TextSize) -> u32 {
        let before = &self.text[TextRange::up_to(self.new_offset(old))];
        before.matches('\n').count() as u32 + 1
    }

    /// For each line of the new text, the old line that its first copied word comes from.
    /// `None` for a line that is blank or wholly new.
    pub fn old_lines(&self) -> Vec<Option<u32>> {
        let (old, new) = (
            LineIndex::from_source_text(self.old),
            LineIndex::from_source_text(&self.text),
        );
        let mut origins = vec![None; self.text.lines().count()];
        for &(range, start) in &self.copies {
            let old_line = old.line_index(range.start()).get() as u32;
            let origins = origins
                .iter_mut()
                .skip(new.line_index(start).to_zero_indexed());
            for ((line, piece), origin) in (old_line..).zip(self.old[range].lines()).zip(origins) {
                if !piece.trim().is_empty() {
                    origin.get_or_insert(line);
                }
            }
        }
        origins
    }
}

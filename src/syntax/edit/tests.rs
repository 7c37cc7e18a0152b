//! The edit engine against a plain model: the same edits made one by one on a list of characters.

use proptest::prelude::*;
use ruff_text_size::{TextRange, TextSize};

use super::{Edit, Part, compose, delete, hoist, insert, replace, wrap};

const TEXT: &str = "[abé😀 \n]{0,30}";

/// A character of the new text, with its offset in the old text if it came from there.
type Traced = (char, Option<TextSize>);

fn range(start: u32, end: u32) -> TextRange {
    TextRange::new(start.into(), end.into())
}

fn traced(text: &str, within: TextRange) -> Vec<Traced> {
    let all = text
        .char_indices()
        .map(|(at, it)| (it, TextSize::new(at as u32)));
    let inside = all.filter(|(_, at)| within.contains(*at));
    inside.map(|(it, at)| (it, Some(at))).collect()
}

/// A text, and replacements in it that are in order and do not overlap.
fn edited_texts() -> impl Strategy<Value = (String, Vec<(TextRange, Vec<Part>)>)> {
    TEXT.prop_flat_map(|text| {
        let starts = text.char_indices().map(|(at, _)| at as u32);
        let offset = prop::sample::select(starts.chain([text.len() as u32]).collect::<Vec<_>>());
        let copied = (offset.clone(), offset.clone())
            .prop_map(|(one, other)| Part::Copied(range(one.min(other), one.max(other))));
        let part = prop_oneof![copied, "[xü\n]{0,4}".prop_map(Part::New)];
        let drawn = (offset.clone(), offset, prop::collection::vec(part, 0..3));
        prop::collection::vec(drawn, 0..5).prop_map(move |drawn| {
            let mut ends: Vec<u32> = drawn.iter().flat_map(|it| [it.0, it.1]).collect();
            ends.sort_unstable();
            let ranges = ends.chunks(2).map(|pair| range(pair[0], pair[1]));
            let replacements = ranges.zip(drawn.into_iter().map(|it| it.2)).collect();
            (text.clone(), replacements)
        })
    })
}

/// Works from the end, so that each replacement finds the text before it unchanged.
fn by_hand(text: &str, replacements: &[(TextRange, Vec<Part>)]) -> Vec<Traced> {
    let mut result = traced(text, TextRange::up_to(TextSize::of(text)));
    let index = |offset| text[TextRange::up_to(offset)].chars().count();
    for (range, parts) in replacements.iter().rev() {
        let new = parts.iter().flat_map(|part| match part {
            Part::Copied(source) => traced(text, *source),
            Part::New(new) => new.chars().map(|it| (it, None)).collect(),
        });
        result.splice(index(range.start())..index(range.end()), new);
    }
    result
}

fn edit_of(replacements: &[(TextRange, Vec<Part>)]) -> Edit {
    let each = replacements.iter().cloned();
    each.map(|(range, parts)| compose(range, parts)).collect()
}

proptest! {
    #![proptest_config(crate::seeded_cases(500))]

    #[test]
    fn the_text_is_that_of_the_edits_made_one_by_one((text, replacements) in edited_texts()) {
        let expected: String = by_hand(&text, &replacements).iter().map(|it| it.0).collect();
        prop_assert_eq!(edit_of(&replacements).apply(&text).unwrap().into_text(), expected);
    }

    #[test]
    fn a_character_that_survives_is_followed_to_its_first_copy((text, replacements) in edited_texts()) {
        let expected = by_hand(&text, &replacements);
        let edited = edit_of(&replacements).apply(&text).unwrap();
        for old in expected.iter().filter_map(|it| it.1) {
            let before = expected.iter().take_while(|it| it.1 != Some(old));
            let before: String = before.map(|it| it.0).collect();
            prop_assert_eq!(edited.new_offset(old), TextSize::of(&before));
            prop_assert_eq!(edited.new_line(old) as usize, before.split('\n').count());
        }
    }

    #[test]
    fn each_line_names_the_old_line_of_its_first_copied_word((text, replacements) in edited_texts()) {
        let line_of = |offset| text[TextRange::up_to(offset)].split('\n').count() as u32;
        let origin = |line: &[Traced]| {
            let mut visible = line.iter().filter(|it| !it.0.is_whitespace());
            visible.find_map(|it| it.1).map(line_of)
        };
        let expected = by_hand(&text, &replacements);
        let expected: Vec<_> = expected.split_inclusive(|it| it.0 == '\n').map(origin).collect();
        prop_assert_eq!(edit_of(&replacements).apply(&text).unwrap().old_lines(), expected);
    }

    #[test]
    fn any_two_ranges_apply_in_either_order_or_are_refused(
        text in TEXT,
        spans in [(0_u32..40, 1_u32..6), (0_u32..40, 1_u32..6)],
    ) {
        let [one, other] = spans.map(|(start, length)| range(start, start + length));
        let fits = |it: TextRange| text.get(it.start().to_usize()..it.end().to_usize()).is_some();
        let overlap = one.intersect(other).is_some_and(|shared| !shared.is_empty());
        let applied = |edit: Edit| edit.apply(&text).map(super::Edited::into_text);
        let result = applied(replace(one, "1").replace(other, "2"));
        prop_assert_eq!(result.is_some(), fits(one) && fits(other) && !overlap);
        prop_assert_eq!(result, applied(replace(other, "2").replace(one, "1")));
    }
}

#[test]
fn a_replaced_character_is_followed_to_the_start_of_its_replacement() {
    let edit = insert(0.into(), "import x\n").replace(range(2, 6), "pass");
    let edited = edit.apply("a\nf(b)\n").unwrap();
    assert_eq!(edited.new_offset(4.into()), TextSize::new(11));
    assert_eq!(edited.new_line(4.into()), 3);
}

#[test]
fn a_hoisted_range_can_be_edited_too() {
    let edit = hoist(range(0, 9), range(5, 8)).and(wrap(range(5, 8), "dict[@, @]"));
    assert_eq!(
        edit.apply("list[int]").unwrap().into_text(),
        "dict[int, int]"
    );
}

#[test]
fn a_repeated_replacement_overlaps_until_it_is_deduplicated() {
    let twice = delete(range(0, 1)).delete(range(2, 3)).delete(range(0, 1));
    assert!(twice.apply("abc").is_none());
    assert_eq!(twice.deduplicated().apply("abc").unwrap().into_text(), "b");
}

//! Splits a printed type at its top level.

/// Splits at each `separator` that stands outside brackets and quotes. Gives at least one part.
pub fn split_outside_brackets<'t>(text: &'t str, separator: &str) -> Vec<&'t str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    let (mut brackets, mut angles) = (0_usize, 0_usize);
    let (mut quote, mut is_escaped) = (None, false);
    for (at, character) in text.char_indices() {
        let is_outside = quote.is_none() && brackets + angles == 0;
        if is_outside && at >= start && text[at..].starts_with(separator) {
            parts.push(&text[start..at]);
            start = at + separator.len();
        }
        match (quote, character) {
            _ if is_escaped => is_escaped = false,
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = (character != open).then_some(open),
            (None, '"' | '\'') => quote = Some(character),
            (None, '(' | '[' | '{') => brackets += 1,
            (None, ')' | ']' | '}') => brackets = brackets.saturating_sub(1),
            // `<subclass of A, B>` encloses; mypy's bound `T <: int` and an arrow do not.
            (None, '<') if text[at + 1..].starts_with(char::is_alphabetic) => angles += 1,
            (None, '>') if !text[..at].ends_with('-') => angles = angles.saturating_sub(1),
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

#[cfg(test)]
mod tests {
    use super::split_outside_brackets;

    #[test]
    fn brackets_and_quotes_hide_a_separator() {
        for first in [
            "dict[str, int]",
            r"Literal['\', ', '\\']",
            "<subclass of A, B, and C>",
            "<bound (x: int) -> int, of A>",
            "def [T <: int] (x: T, y: T) -> T",
        ] {
            let text = format!("{first}, None");
            assert_eq!(split_outside_brackets(&text, ", "), [first, "None"]);
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded_cases(500))]

        #[test]
        fn splitting_loses_nothing(text in r#"[]\[()'"\\ |a,é<>-]{0,24}"#) {
            assert_eq!(split_outside_brackets(&text, " | ").join(" | "), text);
        }
    }
}

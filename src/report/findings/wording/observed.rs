//! Takes the exception or the value out of what a run showed.
//!
//! Findings store these only inside the evidence's sentence. A sentence in another form gives
//! `None`, and the title then quotes it whole.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::verdict::Evidence;

static RAISED: LazyLock<Regex> =
    LazyLock::new(|| form(r"CPython raised (\w+) on line (\d+): (.*?)"));
static REACHED: LazyLock<Regex> =
    LazyLock::new(|| form(r"CPython reached assert_never on line \d+ with (.*?)"));
static BROKE: LazyLock<Regex> = LazyLock::new(|| {
    form(
        r"is declared `(.*)`, but (?:got|it returned|it yielded|the override gave) (.*) on line (\d+)",
    )
});
static REVEALED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"The value here was (.*?)(?:, which does not|, on a line that|\. )")
        .expect("the expression is valid")
});

#[derive(Debug, PartialEq, Eq)]
pub enum Observed<'a> {
    Raised {
        exception: &'a str,
        detail: &'a str,
        line: u32,
    },
    /// The value that `assert_never` got.
    Reached(String),
    /// A value that does not fit the annotation which it crossed.
    Broke {
        value: String,
        declared: &'a str,
        line: u32,
    },
    /// The value that `reveal_type` got.
    Revealed(String),
}

impl<'a> Observed<'a> {
    pub fn of(evidence: &'a Evidence) -> Option<Self> {
        let message = evidence.message.as_str();
        if is_about_reveal(&evidence.key) {
            return Some(Self::Revealed(value(&REVEALED.captures(message)?[1])));
        }
        if let Some(found) = RAISED.captures(message) {
            let (_, [exception, line, detail]) = found.extract();
            return Some(Self::Raised {
                exception,
                detail,
                line: line.parse().ok()?,
            });
        }
        if let Some(found) = REACHED.captures(message) {
            return Some(Self::Reached(value(&found[1])));
        }
        let (_, [declared, shown, line]) = BROKE.captures(message)?.extract();
        Some(Self::Broke {
            value: value(shown),
            declared,
            line: line.parse().ok()?,
        })
    }
}

/// Whether evidence with this key sets a revealed type beside a real value.
pub fn is_about_reveal(key: &str) -> bool {
    ["revealed-type", "skipped-reveal", "lost-precision"].contains(&key)
}

/// Evidence without the types that the judge quotes after it, which may run over many lines.
pub fn without_quotes(message: &str) -> &str {
    let before = message.split_once(" reveals that ");
    let end = before.and_then(|(before, _)| before.rfind(". "));
    end.map_or(message, |end| &message[..=end])
}

/// A sentence, which the judge may follow with what the checker reveals.
fn form(sentence: &str) -> Regex {
    Regex::new(&format!(r"{sentence}\.(?:$| \w+ reveals that )")).expect("the expression is valid")
}

/// The observer writes `<Point>` for an instance, "the class Point", or a value as Python does.
fn value(shown: &str) -> String {
    let instance = shown.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
    match (instance, shown.strip_prefix("the class ")) {
        (Some(kind @ ("function" | "module" | "coroutine" | "generator")), _) => {
            format!("a {kind}")
        }
        (Some(class), _) => format!("an instance of `{class}`"),
        (_, Some(class)) => format!("the class `{class}`"),
        _ => format!("`{shown}`"),
    }
}

//! Compares two errors of one checker, apart from the names that happen to be in them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::model::diagnostic::{Diagnostic, Severity};
use crate::model::evaluation::Answer;

/// Quoted types and names, and numbers.
static PARTICULARS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"`[^`]*`|"[^"]*"|\B'[^']*'|[0-9]+"#).expect("the expression is valid")
});
/// A name without its module, and without the number that tells it from a namesake.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:\w+\.)*([^\W0-9]\w*?)(?:_[0-9]+)?\b").expect("the expression is valid")
});

/// What a checker is left with when it has lost track of a type.
const VAGUE: [&str; 6] = ["Any", "Unknown", "Never", "NoReturn", "None", "object"];
/// The words that say which part of the type system an error is about.
#[rustfmt::skip]
const STRUCTURAL: [&str; 16] = [
    "Callable", "Overload", "Self", "Literal", "LiteralString", "TypedDict", "Coroutine", "Awaitable",
    "Generator", "Iterable", "Module", "type", "tuple", "list", "dict", "set",
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Complaint {
    pub rule: Option<String>,
    /// The start of the message, without names, types or numbers.
    shape: String,
    /// Every word of its first line.
    words: BTreeSet<String>,
}

impl Complaint {
    pub fn of(diagnostic: &Diagnostic) -> Self {
        let first_line = diagnostic.message.lines().next().unwrap_or_default();
        let blanked = PARTICULARS.replace_all(first_line, "_");
        // The text after a colon or a bracket varies with the types, so it is cut off.
        let shape = blanked.split([':', '(', ';']).next().unwrap_or_default();
        let words = NAME.captures_iter(first_line).map(|it| it[1].to_owned());
        Self {
            rule: diagnostic.rule.clone(),
            shape: shape.trim().to_owned(),
            words: words.collect(),
        }
    }

    /// The rule and the shape of the message.
    pub fn key(&self) -> String {
        format!(
            "{}: {}",
            self.rule.as_deref().unwrap_or("error"),
            self.shape
        )
    }

    /// Equal for errors that are worded alike, about the same kinds of type. That is only a guess at
    /// one cause, and serves to choose which errors to look at.
    pub fn likely_cause(&self) -> String {
        let telling = VAGUE.iter().chain(&STRUCTURAL).copied();
        let telling: Vec<&str> = telling.filter(|it| self.words.contains(*it)).collect();
        format!("{} {}", self.key(), telling.join(" "))
    }

    /// Whether `other` can be this error in a simpler program. Its types may be other ones, but an
    /// error that is newly about `Any` or `None` has slid to another cause.
    pub fn may_shrink_to(&self, other: &Self) -> bool {
        let is_new = |word: &&str| other.words.contains(*word) && !self.words.contains(*word);
        self.key() == other.key() && !VAGUE.iter().any(is_new)
    }
}

/// Errors and warnings.
pub fn errors_in(answer: &Answer) -> impl Iterator<Item = &Diagnostic> + Clone {
    (answer.diagnostics.iter()).filter(|it| it.severity != Severity::Note)
}

/// The first error, or else the first warning.
pub fn main_error(answer: &Answer) -> Option<&Diagnostic> {
    let error = errors_in(answer).find(|it| it.severity == Severity::Error);
    error.or(errors_in(answer).next())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaint(message: &str) -> Complaint {
        Complaint::of(&Diagnostic {
            line: 1,
            column: 1,
            severity: Severity::Error,
            rule: Some("attr-defined".to_owned()),
            message: message.to_owned(),
            revealed: None,
        })
    }

    #[test]
    fn moving_a_class_to_another_module_leaves_the_error_the_same() {
        let original = complaint(r#""shop.cart.Item" has no attribute "x""#);
        assert_eq!(original, complaint(r#""Item_2" has no attribute "x""#));
        assert_ne!(original, complaint(r#""Cart" has no attribute "x""#));
    }

    #[test]
    fn an_error_may_get_simpler_types_but_no_vague_ones() {
        let original = complaint(r#""type[Item]" has no attribute "x""#);
        assert!(original.may_shrink_to(&complaint(r#""int" has no attribute "y""#)));
        assert!(!original.may_shrink_to(&complaint(r#""None" has no attribute "x""#)));
        assert!(!original.may_shrink_to(&complaint(r#"Module has no attribute "x""#)));
    }
}

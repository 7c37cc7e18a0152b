//! The comments that speak to a type checker, and the lines that each applies to.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;
use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;

use super::Module;
use crate::model::diagnostic::Tool;

/// Captures who is addressed, and the word `ignore` if that is what they are told.
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"#\s*(type|mypy|pyright|pyrefly|pyre|ty|zuban)\s*:\s*([-\w]*)")
        .expect("the pattern is valid")
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Directive {
    /// `# type: ignore`, which the typing spec defines for every checker.
    TypeIgnore,
    /// One checker's own form, such as `# pyright: ignore[reportReturnType]`.
    Ignore(Tool),
    /// Sets a checker's options for the file, as `# mypy: ignore-errors` and `# pyright: strict` do.
    Configuration(Tool),
    /// An annotation in the old style, such as `# type: list[int]`. Only some checkers read it.
    TypeComment,
}

impl Directive {
    /// The directives in the text of a comment. There may be several, each after its own `#`.
    pub fn all_in(comment: &str) -> impl Iterator<Item = Self> {
        DIRECTIVE.captures_iter(comment).filter_map(|found| {
            let (_, [addressee, word]) = found.extract();
            // pyrefly can be told to obey the comments of its predecessor.
            let tool = Tool::named(addressee).or((addressee == "pyre").then_some(Tool::Pyrefly));
            match (tool, word) {
                (None, "ignore") => Some(Self::TypeIgnore),
                (None, _) => Some(Self::TypeComment),
                (Some(tool), "ignore") => Some(Self::Ignore(tool)),
                (Some(_), "") => None,
                (Some(tool), _) => Some(Self::Configuration(tool)),
            }
        })
    }

    /// Whether it is an ignore comment, for any checker.
    pub fn is_ignore(self) -> bool {
        matches!(self, Self::TypeIgnore | Self::Ignore(_))
    }
}

/// The directives of one file.
///
/// Checkers differ in how far a comment reaches, so each is given the widest reach that any of
/// them gives it:
///
/// ```python
/// # type: ignore      <- before the first statement: the whole file
/// a = f()  # type: ignore      <- this line
/// # pyrefly: ignore      <- on a line of its own: the next line of code
/// b = g()
/// # mypy: ignore-errors      <- a configuration on a line of its own: the whole file
/// ```
#[derive(Debug, Default)]
pub struct Directives {
    whole_file: BTreeSet<Directive>,
    by_line: BTreeSet<(u32, Directive)>,
}

impl Directives {
    pub fn of(module: &Module) -> Self {
        let mut found = Self::default();
        let mut end_of_code = None;
        let mut awaiting_code = BTreeSet::new();
        for token in module.tokens() {
            match token.kind() {
                TokenKind::Comment => {
                    let line = module.line_at(token.start());
                    let stands_alone = end_of_code.is_none_or(|end| module.line_at(end) < line);
                    for directive in Directive::all_in(module.source(token)) {
                        let is_configuration = matches!(directive, Directive::Configuration(_));
                        if is_configuration && !stands_alone {
                            continue;
                        }
                        if is_configuration || (directive.is_ignore() && end_of_code.is_none()) {
                            found.whole_file.insert(directive);
                            continue;
                        }
                        found.by_line.insert((line, directive));
                        if stands_alone {
                            awaiting_code.insert(directive);
                        }
                    }
                }
                TokenKind::Newline
                | TokenKind::NonLogicalNewline
                | TokenKind::Indent
                | TokenKind::Dedent => {}
                _ => {
                    end_of_code = Some(token.end());
                    while let Some(directive) = awaiting_code.pop_first() {
                        let line = module.line_at(token.start());
                        found.by_line.insert((line, directive));
                    }
                }
            }
        }
        found
    }

    /// The directives that apply to any of these lines, including those for the whole file.
    pub fn on(&self, lines: RangeInclusive<u32>) -> impl Iterator<Item = Directive> {
        let later = self
            .by_line
            .range((*lines.start(), Directive::TypeIgnore)..);
        let within = later.take_while(move |(line, _)| line <= lines.end());
        (self.whole_file.iter().copied()).chain(within.map(|&(_, directive)| directive))
    }

    /// Whether an ignore comment, for any checker, applies to any of these lines.
    pub fn ignores(&self, lines: RangeInclusive<u32>) -> bool {
        self.on(lines).any(Directive::is_ignore)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Directive::{Configuration, Ignore, TypeComment, TypeIgnore};
    use super::{Directive, Directives, Module, Tool};

    fn ignored_lines(text: &str) -> Vec<u32> {
        let directives = Directives::of(&Module::parse(text).unwrap());
        let lines = 1..=text.lines().count() as u32;
        lines.filter(|&at| directives.ignores(at..=at)).collect()
    }

    #[test]
    fn each_form_of_comment_is_told_apart() {
        let cases: [(&str, &[Directive]); 11] = [
            ("# type: ignore", &[TypeIgnore]),
            ("#type:ignore[misc] because", &[TypeIgnore]),
            ("# noqa # type: ignore", &[TypeIgnore]),
            ("# type: ignored", &[TypeComment]),
            ("# type: (int) -> str", &[TypeComment]),
            ("# pyre: ignore", &[Ignore(Tool::Pyrefly)]),
            ("# mypy: ignore-errors", &[Configuration(Tool::Mypy)]),
            ("# pyright: strict", &[Configuration(Tool::Pyright)]),
            (
                "# ty: ignore[a] # zuban: ignore",
                &[Ignore(Tool::Ty), Ignore(Tool::Zuban)],
            ),
            ("# the type: ignore it", &[]),
            ("# mypy:", &[]),
        ];
        for (comment, expected) in cases {
            assert_eq!(Directive::all_in(comment).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn a_comment_reaches_its_line_the_next_code_or_the_file() {
        assert_eq!(ignored_lines("a\nb  # type: ignore\nc\n"), [2]);
        assert_eq!(ignored_lines("a\n# ty: ignore\n# why\n\nb\nc\n"), [2, 5]);
        assert_eq!(ignored_lines("if a:\n  b\n# ty: ignore\nc\n"), [3, 4]);
        assert_eq!(ignored_lines("#!/bin/x\n# type: ignore\na\n"), [1, 2, 3]);
        assert_eq!(ignored_lines("'doc'\n# type: ignore\na\nb\n"), [2, 3]);
        assert_eq!(ignored_lines("'''\n'''  # type: ignore\na\n"), [2]);
    }

    #[test]
    fn a_configuration_counts_only_on_a_line_of_its_own() {
        let on_first_line = |text| {
            let directives = Directives::of(&Module::parse(text).unwrap());
            directives.on(1..=1).collect::<Vec<_>>()
        };
        let strict = [Configuration(Tool::Pyright)];
        assert_eq!(on_first_line("a\nb\n# pyright: strict\n"), strict);
        assert_eq!(on_first_line("a  # pyright: strict\n"), []);
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn only_real_comments_ignore_a_line(
            lines in prop::collection::vec((any::<bool>(), any::<bool>()), 1..8),
        ) {
            let code = lines.iter().map(|&(is_quoted, is_commented)| {
                let value = if is_quoted { "'# type: ignore'" } else { "1" };
                let comment = if is_commented { "# type: ignore" } else { "# plain" };
                format!("a = {value}  {comment}")
            });
            let commented = (1..).zip(&lines).filter(|(_, line)| line.1);
            let expected: Vec<u32> = commented.map(|(number, _)| number).collect();
            prop_assert_eq!(ignored_lines(&code.collect::<Vec<_>>().join("\n")), expected);
        }
    }
}

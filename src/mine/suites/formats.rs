//! The formats in which the checkers write their tests.

use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use regex::Regex;

use crate::model::diagnostic::Tool;

/// A line such as `[case testName]` or `[builtins fixtures/tuple.pyi]`.
static SECTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\[([a-z]+[0-9]*)(?: +([^\]]*))?\]\s*$").expect("the expression is valid")
});
/// A `testcase!`, up to the quote that opens its code. What stands after the name is an environment.
static TESTCASE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"(?m)^testcase!\(\s*(?:bug = "((?:[^"\\]|\\(?s:.))*)",\s*)?(\w+),\s*((?s:.*?))r(#+)""#,
    )
    .expect("the expression is valid")
});
static MDTEST_ASSERTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"# (?:revealed: |error: (?:[0-9]+ )?[\["]|snapshot\b)"#)
        .expect("the expression is valid")
});

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Case {
    pub name: String,
    pub text: String,
    /// It is not one file that any checker could take.
    pub needs_more: bool,
    /// Set if the whole test is marked as a known bug, to what the mark says.
    pub bug: Option<String>,
}

/// Whether a file outside any suite is written in this checker's format, whatever its ending.
pub fn is_in_format(tool: Tool, file: &str) -> bool {
    let cases = cases(tool, file);
    let has_assertion = || cases.iter().any(|it| MDTEST_ASSERTION.is_match(&it.text));
    !cases.is_empty() && (tool != Tool::Ty || has_assertion() || has_only_mdtest_fences(file))
}

/// Other Markdown has blocks of shell commands and the like, or labels its code `python`.
fn has_only_mdtest_fences(file: &str) -> bool {
    Parser::new(file).all(|event| match event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
            ["py", "pyi", "toml", "text", "snapshot"].contains(&&*language)
        }
        _ => true,
    })
}

pub fn cases(tool: Tool, file: &str) -> Vec<Case> {
    let file = file.replace("\r\n", "\n");
    let mut cases = match tool {
        Tool::Mypy | Tool::Zuban => data_driven(&file),
        Tool::Pyrefly => testcases(&file),
        Tool::Ty => mdtests(&file),
        Tool::Pyright => vec![Case {
            text: file,
            ..Case::default()
        }],
    };
    cases.retain(|it| !it.text.trim().is_empty());
    for case in &mut cases {
        case.text = format!("{}\n", case.text.trim_matches('\n'));
    }
    cases
}

/// mypy's `[case NAME]`, which zuban also uses.
fn data_driven(file: &str) -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    let mut is_in_code = false;
    for line in file.lines().filter(|line| !line.starts_with("--")) {
        let section = SECTION.captures(line);
        match (
            section.as_ref().map(|it| (&it[1], it.get(2))),
            cases.last_mut(),
        ) {
            (Some(("case", Some(name))), _) => {
                let name = name.as_str().to_owned();
                let is_marked = name
                    .split('-')
                    .skip(1)
                    .any(|it| ["xfail", "skip"].contains(&it));
                cases.push(Case {
                    name,
                    bug: is_marked.then(String::new),
                    ..Case::default()
                });
                is_in_code = true;
            }
            (Some((kind, _)), Some(case)) => {
                case.needs_more |= ["file", "fixture", "delete"].contains(&kind);
                is_in_code = false;
            }
            // A backslash keeps a line of code from being read as a section.
            (None, Some(case)) if is_in_code => {
                let line = line
                    .strip_prefix('\\')
                    .filter(|it| it.starts_with('['))
                    .unwrap_or(line);
                case.text.extend([line, "\n"]);
            }
            _ => {}
        }
    }
    cases
}

fn testcases(file: &str) -> Vec<Case> {
    let case = |found: regex::Captures<'_>| {
        let (text, _) = file[found.get(0)?.end()..].split_once(&format!("\"{}", &found[4]))?;
        Some(Case {
            name: found[2].to_owned(),
            text: text.trim_end_matches(' ').to_owned(),
            needs_more: !found[3].is_empty(),
            bug: found.get(1).map(|it| unescaped(it.as_str())),
        })
    };
    TESTCASE.captures_iter(file).filter_map(case).collect()
}

/// The text of a Rust string, on one line.
fn unescaped(literal: &str) -> String {
    let text = literal.replace("\\\n", " ").replace("\\\"", "\"");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A test is a section's `py` blocks, joined. A line such as `` `other.py`: `` starts another file.
fn mdtests(file: &str) -> Vec<Case> {
    let mut cases = vec![Case::default()];
    let (mut is_in_heading, mut is_in_code) = (false, false);
    for (event, range) in Parser::new(file).into_offset_iter() {
        if let Event::Start(Tag::Heading { .. }) = event {
            cases.push(Case::default());
            is_in_heading = true;
        }
        let Some(case) = cases.last_mut() else { break };
        match event {
            Event::Start(Tag::Paragraph) => {
                let named = file[range]
                    .trim()
                    .strip_prefix('`')
                    .and_then(|it| it.strip_suffix("`:"));
                case.needs_more |=
                    named.is_some_and(|it| !it.contains([' ', '`']) && it.contains(".py"));
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                is_in_code = ["py", "python"].contains(&&*language);
                case.needs_more |= &*language == "pyi";
            }
            Event::End(TagEnd::CodeBlock | TagEnd::Heading(_)) => {
                (is_in_heading, is_in_code) = (false, false);
            }
            Event::Text(text) | Event::Code(text) if is_in_heading => case.name += &text,
            Event::Text(text) if is_in_code => {
                case.needs_more |= text.contains("ty_extensions");
                case.text += &text;
            }
            _ => {}
        }
    }
    cases
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The name and text of each test that is one file.
    fn single(tool: Tool, file: &str) -> Vec<(String, String)> {
        let alone = cases(tool, file).into_iter().filter(|it| !it.needs_more);
        alone.map(|it| (it.name, it.text)).collect()
    }

    #[test]
    fn each_format_gives_its_single_files_whatever_the_line_ends() {
        let code = "a = 1\n[b] = [a]  # E: no\n";
        let files = [
            (
                Tool::Mypy,
                "-- note\n[case one]\na = 1\n-- note\n\\[b] = [a]  # E: no\n[builtins fixtures/list.pyi]\n\
                 [out]\nmain:1: error\n\n[case two]\nimport m\n[file m.py]\nx = 1\n",
            ),
            (
                Tool::Pyrefly,
                "testcase!(\n    bug = \"a \\\"quote\\\"\",\n    one,\n    r#\"\na = 1\n[b] = [a]  # E: no\n    \"#,\n);\n\n\
                 testcase!(\n    two,\n    env(),\n    r#\"\nimport m\n\"#,\n);\n",
            ),
            (
                Tool::Ty,
                "# Title\n\n```toml\nx = 1\n```\n\n## `one`\n\n```py\na = 1\n```\n\nThen `a`:\n\n```py\n[b] = [a]  # E: no\n```\n\n\
                 ## two\n\n`m.py`:\n\n```py\nx = 1\n```\n",
            ),
        ];
        for (tool, file) in files {
            for file in [file.to_owned(), file.replace('\n', "\r\n")] {
                assert_eq!(
                    single(tool, &file),
                    [("one".to_owned(), code.to_owned())],
                    "{tool:?}"
                );
                assert_eq!(cases(tool, &file).len(), 2);
            }
        }
    }

    #[test]
    fn a_test_may_be_marked_as_a_known_bug() {
        let bugs = |tool, file| {
            cases(tool, file)
                .into_iter()
                .map(|it| it.bug)
                .collect::<Vec<_>>()
        };
        let mypy =
            "[case a-xfail]\nx\n[case b-posix-skip]\nx\n[case skip]\nx\n[case d-skip_path]\nx\n";
        let marked = Some(String::new());
        assert_eq!(bugs(Tool::Mypy, mypy), [marked.clone(), marked, None, None]);
        let pyrefly = "testcase!(\n    bug = \"a \\\"b\\\" \\\n  c\",\n    one,\n    r#\"x\"#,\n);\n\
                       testcase!(two, r#\"x\"#,);\n";
        assert_eq!(
            bugs(Tool::Pyrefly, pyrefly),
            [Some("a \"b\" c".to_owned()), None]
        );
    }

    #[test]
    fn a_file_is_a_suite_by_what_it_holds() {
        for (tool, file, expected) in [
            (Tool::Ty, "# A\n```toml\n```\n```py\nx\n```\n", true),
            (
                Tool::Ty,
                "# A\n```python\nx  # error: [a]\n```\n```json\n```\n",
                true,
            ),
            (Tool::Ty, "# Usage\n```python\nimport a\n```\n", false),
            (
                Tool::Ty,
                "# Usage\n```sh\nls\n```\n```py\nimport a\n```\n",
                false,
            ),
            (Tool::Ty, "# Words\n", false),
            (Tool::Pyrefly, "fn main() {}\n", false),
            (Tool::Mypy, "x = 1\n", false),
            (Tool::Mypy, "[case a]\nx = 1\n", true),
        ] {
            assert_eq!(is_in_format(tool, file), expected, "{file}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(300))]

        #[test]
        fn any_text_gives_only_whole_lines(parts in prop::collection::vec(prop::sample::select(vec![
            "[case a]", "[file", "]", "\n", "\n", "testcase!(", "a,", "r#\"", "\"#", "bug = \"", "\\", "# é", "```py", "```", "`a.py`:",
        ]), 0..30)) {
            for tool in Tool::ALL {
                prop_assert!(cases(tool, &parts.concat()).iter().all(|it| it.text.ends_with('\n')));
            }
        }
    }
}

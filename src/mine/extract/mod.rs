//! Finds the Python programs in an issue's text. Does no I/O, so that it can be fuzzed.

mod blocks;
mod dictionary;
mod fuzz;
mod imports;
mod join;
mod links;
mod names;
mod skip;
mod transcript;

use std::sync::LazyLock;

use regex::Regex;
use ruff_python_ast::Stmt;

use crate::syntax::Module;
pub use blocks::{Block, blocks};
pub use dictionary::dictionary_in;
pub use fuzz::fuzz_extractor;
pub use imports::{add_missing_imports, needs_a_package};
pub use links::{Link, inflate, links, project_files};
pub use names::{Names, words};
pub use skip::SnippetSkip;

const MIN_LENGTH: usize = 50;
const MAX_LENGTH: usize = 20_000;
/// Joining snippets takes quadratic time, and real bug reports have far fewer than this.
const MAX_SNIPPETS: usize = 60;
const MAX_CRASH_LENGTH: usize = 6000;

static OUTPUT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?mx)^[\ \t]*(?:
            [^\s\#"']+\.pyi?:\d+ | Traceback\ \(most | File\ "[^"]+",\ line\ \d | \$\  | -->\ |
            (?:error|warning|info)\[[\w-]+\] | (?:ERROR|WARN|INFO)\ [^=] | thread\ '.*panicked |
            Found\ \d+\ (?:error|diagnostic) | Success:\ no\ issues | \d+\ errors?,\ \d+\ warning | ```\s*$
        )"#,
    )
});
static CRASH: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)Traceback \(most recent|panicked at|internal error|overflowed its stack|maximum call stack",
    )
});

/// A piece of text that may be Python.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct File {
    pub name: Option<String>,
    pub text: String,
    /// The author labelled its fence as Python, or gave it a `.py` name.
    pub is_marked_python: bool,
}

#[derive(Debug, Default)]
pub struct Extraction {
    pub programs: Vec<String>,
    pub crash: Option<String>,
    pub skipped: Vec<SnippetSkip>,
}

/// `posts` are an issue's body and comments, and `projects` the files behind its playground links.
/// With `is_crash`, code that does not parse is kept: it may be what crashed the checker.
pub fn extract(posts: &[&str], projects: Vec<Vec<File>>, is_crash: bool) -> Extraction {
    let mut found = Extraction::default();
    let mut groups: Vec<Vec<File>> = Vec::new();
    for post in posts {
        let blocks = blocks(post);
        if found.crash.is_none() {
            found.crash = crash_in(post, &blocks);
        }
        groups.push(blocks.iter().flat_map(transcript::files).collect());
    }
    groups.extend(projects);

    let mut room = MAX_SNIPPETS;
    let mut snippets = Vec::new();
    for group in groups {
        let mut files = Vec::new();
        for file in group {
            let Some(left) = room.checked_sub(1) else {
                found.skipped.push(SnippetSkip::TooManyInIssue);
                continue;
            };
            room = left;
            let text = dedent(&file.text);
            match python_in(&text) {
                Ok(text) => files.push(File { text, ..file }),
                Err(SnippetSkip::NotPython) if is_crash && file.is_marked_python => {
                    found.keep(long_enough(text));
                }
                Err(reason) => found.skipped.push(reason),
            }
        }
        join::continue_with(&mut snippets, join::inline_siblings(&files));
    }
    for snippet in snippets {
        found.keep(long_enough(snippet).and_then(|text| standalone(&text)));
    }
    found
}

impl Extraction {
    fn keep(&mut self, program: Result<String, SnippetSkip>) {
        match program {
            Ok(text) if self.programs.contains(&text) => self.skipped.push(SnippetSkip::Duplicate),
            Ok(text) => self.programs.push(text),
            Err(reason) => self.skipped.push(reason),
        }
    }
}

/// The Python code in `text`. Reporters often paste the checker's output below their code in the
/// same block, and that is cut off.
fn python_in(text: &str) -> Result<String, SnippetSkip> {
    if text.len() > MAX_LENGTH {
        return Err(SnippetSkip::TooLong);
    } else if text.contains('\0') {
        return Err(SnippetSkip::NotText);
    }
    let before_output = OUTPUT.find(text).map(|output| &text[..output.start()]);
    let unfenced = text.trim_end().strip_suffix("```");
    // Try the cut text first, because output such as `a.py:3` can parse as Python. The whole text
    // comes next, for a program whose docstring quotes output.
    let candidates = [before_output, Some(text), unfenced].into_iter().flatten();
    let module = candidates
        .into_iter()
        .find_map(|text| Module::parse(&dedent(text)).ok());
    match module {
        Some(module) if module.body().iter().any(is_substantial) => Ok(module.text().to_owned()),
        _ if before_output.is_some() || CRASH.is_match(text) => Err(SnippetSkip::ToolOutput),
        Some(module) if module.body().is_empty() => Err(SnippetSkip::Empty),
        Some(_) => Err(SnippetSkip::SettingsOrMessage),
        None => Err(SnippetSkip::NotPython),
    }
}

/// Whether the statement shows that its block is real code. Settings (`strict = true`) and short
/// messages (`error: bad`) also parse as Python, but only to simpler statements.
fn is_substantial(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(bare) => bare.value.is_call_expr(),
        Stmt::Assign(assign) => assign.value.is_call_expr() || assign.value.is_subscript_expr(),
        Stmt::AnnAssign(assign) => assign.value.is_some() || assign.annotation.is_subscript_expr(),
        _ => true,
    }
}

fn long_enough(text: String) -> Result<String, SnippetSkip> {
    match text.trim().chars().count() {
        ..MIN_LENGTH => Err(SnippetSkip::TooShort),
        MIN_LENGTH..=MAX_LENGTH => Ok(text),
        _ => Err(SnippetSkip::TooLong),
    }
}

/// Adds missing imports, and refuses a snippet that still could not be checked on its own.
fn standalone(text: &str) -> Result<String, SnippetSkip> {
    let text = add_missing_imports(&imports::hoist_future(text));
    let module = Module::parse(&text).map_err(|_| SnippetSkip::CannotJoinFiles)?;
    let names = Names::of(&module);
    let defines = |s: &Stmt| s.is_class_def_stmt() || s.is_function_def_stmt();
    if imports::needs_a_package(&module) {
        Err(SnippetSkip::NeedsPackage)
    } else if names.free().next().is_some() && !module.body().iter().any(defines) {
        Err(SnippetSkip::UndefinedNames)
    } else {
        Ok(text)
    }
}

/// The first traceback or panic message in a post, without its middle if it is long.
fn crash_in(post: &str, blocks: &[Block]) -> Option<String> {
    let mut texts = (blocks.iter().map(|block| block.text.as_str())).chain(post.lines());
    let text: Vec<char> = texts
        .find(|text| CRASH.is_match(text))?
        .trim()
        .chars()
        .collect();
    // A panic names its cause first, and a traceback last.
    let (head, rest) = text.split_at(text.len().min(MAX_CRASH_LENGTH / 2));
    let tail = &rest[rest.len().saturating_sub(MAX_CRASH_LENGTH / 2)..];
    Some(head.iter().chain(tail).collect())
}

/// Removes the common indentation and surrounding blank lines. Line ends become `\n`, and the
/// non-breaking spaces of text copied from a browser become plain ones.
pub fn dedent(text: &str) -> String {
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ");
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let filled = text.lines().filter(|line| !line.trim().is_empty());
    let common = filled.map(margin).min().unwrap_or(0);
    let lines = text.lines().skip_while(|line| line.trim().is_empty());
    let lines: Vec<&str> = lines
        .map(|line| &line[common.min(margin(line))..])
        .collect();
    format!("{}\n", lines.join("\n").trim_end())
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

#[cfg(test)]
mod tests;

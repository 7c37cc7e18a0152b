//! Finds the Python programs in an issue's text. Does no I/O, so that it can be fuzzed.

mod blocks;
mod dictionary;
mod fuzz;
mod imports;
mod join;
mod links;
mod names;
mod transcript;

use std::sync::LazyLock;

use regex::Regex;
use ruff_python_ast::Stmt;

use crate::syntax::Module;
pub use blocks::{Block, blocks};
pub use dictionary::dictionary_in;
pub use fuzz::fuzz_extractor;
pub use imports::add_missing_imports;
pub use links::{Link, inflate, links, project_files};
pub use names::{Names, words};

const SHORTEST: usize = 50;
const LONGEST: usize = 20_000;
/// Joining is quadratic, and no honest report has more.
const MOST_SNIPPETS: usize = 60;
const LONGEST_CRASH: usize = 6000;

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

/// Why something gave no seed.
pub type Reason = &'static str;

/// A piece of text that may be Python.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct File {
    pub name: Option<String>,
    pub text: String,
    /// Its author marked it as Python.
    pub is_declared: bool,
}

#[derive(Debug, Default)]
pub struct Extraction {
    pub programs: Vec<String>,
    pub crash: Option<String>,
    pub skipped: Vec<Reason>,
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

    let mut room = MOST_SNIPPETS;
    let mut snippets = Vec::new();
    for group in groups {
        let mut files = Vec::new();
        for file in group {
            let Some(left) = room.checked_sub(1) else {
                found.skipped.push("one of too many in its issue");
                continue;
            };
            room = left;
            let text = dedent(&file.text);
            match python_in(&text) {
                Ok(text) => files.push(File { text, ..file }),
                Err(NOT_PYTHON) if is_crash && file.is_declared => found.keep(long_enough(text)),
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
    fn keep(&mut self, program: Result<String, Reason>) {
        match program {
            Ok(text) if self.programs.contains(&text) => self.skipped.push(DUPLICATE),
            Ok(text) => self.programs.push(text),
            Err(reason) => self.skipped.push(reason),
        }
    }
}

pub const DUPLICATE: Reason = "a duplicate";
const NOT_PYTHON: Reason = "not Python";
const TOO_LONG: Reason = "over 20,000 characters";

/// The text, or its part before the checker's output, if that parses.
fn python_in(text: &str) -> Result<String, Reason> {
    if text.len() > LONGEST {
        return Err(TOO_LONG);
    } else if text.contains('\0') {
        return Err("not text");
    }
    let before_output = OUTPUT.find(text).map(|output| &text[..output.start()]);
    let unfenced = text.trim_end().strip_suffix("```");
    // Output may parse too, as `a.py:3` does; a docstring that quotes some does not parse when cut.
    let candidates = [before_output, Some(text), unfenced].into_iter().flatten();
    let module = candidates
        .into_iter()
        .find_map(|text| Module::parse(&dedent(text)).ok());
    match module {
        Some(module) if module.body().iter().any(is_substantial) => Ok(module.text().to_owned()),
        _ if before_output.is_some() || CRASH.is_match(text) => {
            Err("a traceback or checker output")
        }
        Some(module) if module.body().is_empty() => Err("empty, or left from the template"),
        Some(_) => Err("settings or a message"),
        None => Err(NOT_PYTHON),
    }
}

/// TOML and short messages can parse as Python, but hold no statement like these.
fn is_substantial(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(bare) => bare.value.is_call_expr(),
        Stmt::Assign(assign) => assign.value.is_call_expr() || assign.value.is_subscript_expr(),
        Stmt::AnnAssign(assign) => assign.value.is_some() || assign.annotation.is_subscript_expr(),
        _ => true,
    }
}

fn long_enough(text: String) -> Result<String, Reason> {
    match text.trim().chars().count() {
        ..SHORTEST => Err("under 50 characters"),
        SHORTEST..=LONGEST => Ok(text),
        _ => Err(TOO_LONG),
    }
}

fn standalone(text: &str) -> Result<String, Reason> {
    let text = add_missing_imports(&imports::hoist_future(text));
    let module = Module::parse(&text).map_err(|_| "files that cannot be joined")?;
    let names = Names::of(&module);
    let defines = |s: &Stmt| s.is_class_def_stmt() || s.is_function_def_stmt();
    if imports::needs_a_package(&module) {
        Err("in need of a third-party package")
    } else if names.free().next().is_some() && !module.body().iter().any(defines) {
        Err("a fragment with undefined names")
    } else {
        Ok(text)
    }
}

fn crash_in(post: &str, blocks: &[Block]) -> Option<String> {
    let mut texts = (blocks.iter().map(|block| block.text.as_str())).chain(post.lines());
    let text: Vec<char> = texts
        .find(|text| CRASH.is_match(text))?
        .trim()
        .chars()
        .collect();
    // A panic names its cause first, and a traceback last.
    let (head, rest) = text.split_at(text.len().min(LONGEST_CRASH / 2));
    let tail = &rest[rest.len().saturating_sub(LONGEST_CRASH / 2)..];
    Some(head.iter().chain(tail).collect())
}

/// Also gives `\n` line ends and a final one, and plain spaces for a browser's non-breaking ones.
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

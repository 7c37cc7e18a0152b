//! Takes the files out of a block: a shell session, a script that writes them, or a REPL session.

use std::sync::LazyLock;

use regex::Regex;

use super::{Block, File, pattern};

const PROMPT: &str = r"(?:\(\S+\) )?(?:\S*[$❯➜]|(?:\S+@\S+ \S+ )?%|>) ";

static COMMAND: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^{PROMPT}")));
static CAT: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"^{PROMPT}\s*(?:cat|bat|type) +(\S+\.pyi?)\s*$")));
static HERE_DOCUMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"\b(?:cat|tee)\b.*<<-?\s*['"\\]?(\w+)"#));
static TARGET: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\w./-]+\.pyi?\b"));
static ECHO: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"\becho +(?:'([^']*)'|"([^"]*)") *> *(\S+\.pyi?)\b"#));
static HEADING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?mi)^#[ =-]*(?:file:? *)?([\w./-]+\.pyi?)[ :=-]*$"));

pub fn files(block: &Block) -> Vec<File> {
    let written = shell_files(&block.text);
    if !written.is_empty() {
        return written;
    }
    let headed = headed_files(&block.text, block.is_python);
    if !headed.is_empty() {
        return headed;
    }
    vec![File {
        name: block.file_name(),
        text: typed_at_prompt(&block.text).unwrap_or_else(|| block.text.clone()),
        is_marked_python: block.is_python,
    }]
}

fn shell_files(session: &str) -> Vec<File> {
    let mut found = Vec::new();
    let mut add = |name: &str, text: String| {
        found.push(File {
            name: Some(name.to_owned()),
            text,
            is_marked_python: true,
        });
    };
    let mut lines = session.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(cat) = CAT.captures(line) {
            let shown = std::iter::from_fn(|| lines.next_if(|line| !COMMAND.is_match(line)));
            add(&cat[1], shown.collect::<Vec<_>>().join("\n"));
        } else if let (Some(here), Some(name)) = (HERE_DOCUMENT.captures(line), TARGET.find(line)) {
            let body = lines.by_ref().take_while(|line| line.trim() != &here[1]);
            add(name.as_str(), body.collect::<Vec<_>>().join("\n"));
        }
    }
    for echo in ECHO.captures_iter(session) {
        let text = echo.get(1).or(echo.get(2));
        add(&echo[3], text.map_or("", |text| text.as_str()).to_owned());
    }
    found
}

/// Files that each begin with a comment such as `# shapes.py`.
fn headed_files(text: &str, is_marked_python: bool) -> Vec<File> {
    if HEADING
        .find(text.trim_start())
        .is_none_or(|first| first.start() != 0)
    {
        return Vec::new();
    }
    let names = HEADING.captures_iter(text.trim_start());
    let bodies = HEADING.split(text.trim_start()).skip(1);
    let files = names.zip(bodies).map(|(name, body)| File {
        name: Some(name[1].to_owned()),
        text: body.to_owned(),
        is_marked_python,
    });
    files.collect()
}

fn typed_at_prompt(session: &str) -> Option<String> {
    let is_banner = |line: &&str| {
        let starts = ["$ ", "Python 3", "Type \"help\"", "[GCC", "[Clang"];
        line.trim().is_empty() || starts.iter().any(|start| line.starts_with(start))
    };
    let mut lines = session.lines().skip_while(is_banner).peekable();
    lines.peek().filter(|first| first.starts_with(">>>"))?;
    let typed = lines.filter_map(|line| {
        let code = line.strip_prefix(">>>").or(line.strip_prefix("..."))?;
        Some(code.strip_prefix(' ').unwrap_or(code))
    });
    Some(typed.collect::<Vec<_>>().join("\n"))
}

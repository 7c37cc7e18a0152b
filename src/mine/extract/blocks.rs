//! The code blocks of a Markdown text.

use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use regex::Regex;

use super::pattern;

const PYTHON_LABELS: [&str; 6] = ["python", "py", "python3", "py3", "pyi", "pycon"];

/// Markdown reads a fence directly after one of these tags as HTML, so a blank line is inserted.
static WRAPPER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?mi)^ {0,3}</?(?:details|summary|p|div)\b[^>\n]*>(?:.*>)?"));
static PREFORMATTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?is)<!--.*?-->|<pre[^>]*>(?:\s*<code[^>]*>)?(.*?)(?:</code>\s*)?</pre>")
});
static FILE_NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\w./-]*\w\.pyi?\b"));
/// What normally follows an opening fence: a language, perhaps with attributes such as `title="a.py"`.
static PLAIN_INFO: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[\w+./:-]*(?:\s+(?:\w+=\S+|\{.*\}|\S+\.pyi?))*$"));

#[derive(Debug, Default)]
pub struct Block {
    pub text: String,
    pub is_python: bool,
    /// False when the text ended before the closing fence.
    pub is_closed: bool,
    /// The paragraph or heading above it.
    pub caption: String,
}

impl Block {
    pub(super) fn file_name(&self) -> Option<String> {
        let name = FILE_NAME.find_iter(&self.caption).last()?;
        Some(name.as_str().to_owned())
    }
}

pub fn blocks(markdown: &str) -> Vec<Block> {
    let markdown = markdown.replace("\r\n", "\n");
    let markdown = WRAPPER.replace_all(&markdown, "$0\n\n");
    let mut found = Vec::new();
    let (mut open, mut caption) = (None::<Block>, String::new());
    for (event, range) in Parser::new(&markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let mut block = Block {
                    caption: std::mem::take(&mut caption),
                    is_closed: true,
                    ..Block::default()
                };
                if let CodeBlockKind::Fenced(info) = kind {
                    read_info(&info, &mut block);
                    let source = markdown[range].trim_end();
                    block.is_closed = source.ends_with("```") || source.ends_with("~~~");
                }
                open = Some(block);
            }
            Event::End(TagEnd::CodeBlock) => found.extend(open.take()),
            Event::Text(text) | Event::Code(text) => match &mut open {
                Some(block) => block.text.push_str(&text),
                None => caption.push_str(&text),
            },
            Event::SoftBreak | Event::HardBreak => caption.push(' '),
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::Item) => caption.clear(),
            Event::Start(Tag::HtmlBlock) => found.extend(preformatted(&markdown[range])),
            _ => {}
        }
    }
    found
}

/// Reads the rest of the opening fence's line. Some reporters put their first line of code there,
/// with or without a language before it.
fn read_info(info: &str, block: &mut Block) {
    let (label, rest) = info.split_once([' ', '\t']).unwrap_or((info, ""));
    block.is_python = PYTHON_LABELS.contains(&label.to_lowercase().as_str());
    if PLAIN_INFO.is_match(info) {
        block.caption = format!("{} {info}", block.caption);
    } else {
        let code = if block.is_python { rest.trim() } else { info };
        block.text = format!("{code}\n");
    }
}

fn preformatted(html: &str) -> impl Iterator<Item = Block> {
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&amp;", "&"),
    ];
    PREFORMATTED.captures_iter(html).filter_map(move |found| {
        let escaped = found.get(1)?.as_str().to_owned();
        Some(Block {
            text: (entities.iter()).fold(escaped, |text, (from, to)| text.replace(from, to)),
            is_closed: true,
            ..Block::default()
        })
    })
}

//! A parsed file whose tree is shallow enough to walk recursively.

use anyhow::{Result, anyhow, ensure};
use ruff_python_ast::token::{TokenKind, Tokens};
use ruff_python_ast::visitor::source_order::{SourceOrderVisitor, TraversalSignal};
use ruff_python_ast::{AnyNodeRef, ModModule, Stmt};
use ruff_python_parser::{Mode, Parsed, lexer, parse_module};
use ruff_source_file::{LineIndex, OneIndexed};
use ruff_text_size::{Ranged, TextRange, TextSize};

/// The deepest syntax tree accepted. CPython itself stops at 200 open brackets.
const MAX_DEPTH: usize = 200;

pub struct Module {
    text: String,
    parsed: Parsed<ModModule>,
    lines: LineIndex,
}

impl Module {
    /// Accepts a little that CPython refuses; the worker's `compile` has the last word.
    pub fn parse(text: &str) -> Result<Self> {
        let too_deep = || anyhow!("nests deeper than {MAX_DEPTH} levels; flatten it");
        ensure!(!opens_too_deep(text), too_deep());
        let lines = LineIndex::from_source_text(text);
        let parsed = parse_module(text).map_err(|error| {
            let line = lines.line_index(error.location.start());
            anyhow!("does not compile: line {line}: {}", error.error)
        })?;
        let mut depth = Depth::default();
        depth.visit_body(parsed.suite());
        if depth.exceeded {
            // Dropping the tree would recurse as deep as it goes.
            std::mem::forget(parsed);
            return Err(too_deep());
        }
        Ok(Self {
            text: text.to_owned(),
            parsed,
            lines,
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn tree(&self) -> &ModModule {
        self.parsed.syntax()
    }

    pub fn body(&self) -> &[Stmt] {
        self.parsed.suite()
    }

    pub fn tokens(&self) -> &Tokens {
        self.parsed.tokens()
    }

    pub fn source(&self, node: impl Ranged) -> &str {
        &self.text[node.range()]
    }

    /// From 1.
    pub fn line_at(&self, offset: TextSize) -> u32 {
        self.lines.line_index(offset).get() as u32
    }

    /// From 1, in characters.
    pub fn column_at(&self, offset: TextSize) -> u32 {
        self.lines.line_column(offset, &self.text).column.get() as u32
    }

    /// Each end is a line from 1 and a column in bytes from 0. `None` if one is not in the file.
    pub fn range_of(&self, start: (u32, u32), end: (u32, u32)) -> Option<TextRange> {
        let offset = |(line, column): (u32, u32)| {
            let line =
                OneIndexed::new(line as usize).filter(|it| it.get() <= self.lines.line_count())?;
            (self.lines.line_start(line, &self.text)).checked_add(TextSize::new(column))
        };
        let (start, end) = (offset(start)?, offset(end)?);
        (self.text.get(start.to_usize()..end.to_usize())).map(|_| TextRange::new(start, end))
    }

    /// Without its line end; empty past the end of the file.
    pub fn line(&self, number: u32) -> &str {
        OneIndexed::new(number as usize)
            .filter(|line| line.get() <= self.lines.line_count())
            .map_or("", |line| {
                self.text[self.lines.line_range(line, &self.text)].trim_end_matches('\n')
            })
    }
}

/// Spares the parser the gigabytes of stack that a megabyte of `(` or `-` would take.
fn opens_too_deep(text: &str) -> bool {
    let mut tokens = lexer::lex(text, Mode::Module);
    let (mut brackets, mut prefixes) = (0_usize, 0);
    while brackets <= MAX_DEPTH && prefixes <= MAX_DEPTH {
        let token = tokens.next_token();
        match token {
            TokenKind::EndOfFile => return false,
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => brackets += 1,
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => {
                brackets = brackets.saturating_sub(1);
            }
            _ => {}
        }
        let is_prefix = token.as_unary_operator().is_some() || token == TokenKind::Star;
        prefixes = if is_prefix { prefixes + 1 } else { 0 };
    }
    true
}

#[derive(Default)]
struct Depth {
    current: usize,
    exceeded: bool,
}

impl SourceOrderVisitor<'_> for Depth {
    fn enter_node(&mut self, _node: AnyNodeRef<'_>) -> TraversalSignal {
        self.current += 1;
        self.exceeded |= self.current > MAX_DEPTH;
        if self.exceeded {
            TraversalSignal::Skip
        } else {
            TraversalSignal::Traverse
        }
    }

    fn leave_node(&mut self, _node: AnyNodeRef<'_>) {
        self.current -= 1;
    }
}

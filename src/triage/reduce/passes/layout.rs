//! Removes comments and blank lines, and joins lines that brackets continue.

use ruff_python_ast::token::TokenKind;
use ruff_text_size::{Ranged, TextRange};

use crate::syntax::Directive;
use crate::syntax::edit::{Edit, between, delete, replace};
use crate::syntax::view::View;

/// Proposes removing them all, and then all but the comments that a checker reads (`# type: ignore`).
pub fn compact(view: &View<'_>) -> Vec<Edit> {
    let is_directive = |gap: &str| Directive::all_in(gap).next().is_some();
    let gaps = gaps(view);
    let plain = gaps
        .iter()
        .filter(|(gap, _)| !is_directive(view.source(gap)));
    let plain = plain.map(|(_, edit)| edit.clone()).collect();
    vec![gaps.into_iter().map(|(_, edit)| edit).collect(), plain]
}

/// Each stretch of comments and needless line ends, with the edit that closes it.
fn gaps(view: &View<'_>) -> Vec<(TextRange, Edit)> {
    let mut gaps = Vec::new();
    let mut previous = (TokenKind::Newline, TextRange::default());
    let mut has_filler = false;
    let tokens = view
        .module
        .tokens()
        .iter()
        .map(|it| (it.kind(), it.range()));
    let end = (
        TokenKind::EndOfFile,
        TextRange::empty(view.everything().end()),
    );
    for (kind, range) in tokens.chain([end]) {
        match kind {
            TokenKind::Comment | TokenKind::NonLogicalNewline => has_filler = true,
            TokenKind::Indent | TokenKind::Dedent => {}
            _ => {
                let gap = between(previous.1.end(), range.start());
                if has_filler {
                    gaps.push((gap, close(view, previous, gap, kind)));
                }
                (previous, has_filler) = ((kind, range), false);
            }
        }
    }
    gaps
}

fn close(
    view: &View<'_>,
    before: (TokenKind, TextRange),
    gap: TextRange,
    after: TokenKind,
) -> Edit {
    use TokenKind::{Comma, Dot, Lbrace, Lpar, Lsqb, Newline, Rbrace, Rpar, Rsqb};
    match (before.0, after) {
        (Newline, _) => delete(between(gap.start(), view.line_start(gap.end()))),
        (Comma, Rsqb | Rbrace) => delete(gap.cover(before.1)),
        (Lpar | Lsqb | Lbrace, _) | (_, Newline | Rpar | Rsqb | Rbrace | Dot) => delete(gap),
        _ => replace(gap, " "),
    }
}

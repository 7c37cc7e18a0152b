//! Takes the programs out of a model's reply, which may be cut off or ignore the format.

use std::sync::LazyLock;

use regex::Regex;

use super::dropped::Dropped;
use crate::llm::{Finish, Reply};
use crate::mine::extract::{Block, add_missing_imports, blocks, dedent};
use crate::model::program::Program;
use crate::syntax::Module;

static SEED_COMMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?mi)^# *seed\w*:? *(.*)\n?").expect("the pattern is valid"));

pub struct Draft {
    pub text: String,
    /// What the model wrote after `# seed:`.
    named: Option<String>,
}

impl Draft {
    /// The parent that the model named, by its number in the prompt or by the address of its issue.
    pub fn parent_among<'a>(&self, parents: &[&'a Program]) -> Option<&'a Program> {
        let named = self.named.as_deref()?.split_whitespace().next()?;
        let by_url = |parent: &&&Program| parent.provenance.seed_url.as_deref() == Some(named);
        let number = named
            .trim_matches(|c: char| !c.is_ascii_digit())
            .parse::<usize>();
        let by_number = || parents.get(number.ok()?.checked_sub(1)?);
        parents.iter().find(by_url).or_else(by_number).copied()
    }
}

/// An `Err` says why a block is no program.
pub fn drafts(reply: &Reply) -> Vec<Result<Draft, Dropped>> {
    let is_whole = reply.finish == Finish::Complete;
    let mut found = blocks(&reply.text);
    // Bare code would otherwise be read as Markdown, with its indented parts as blocks.
    if !reply.text.contains("```") && !reply.text.contains("~~~") {
        let bare = is_code(&reply.text).then(|| Block {
            text: reply.text.clone(),
            is_python: true,
            ..Block::default()
        });
        found = bare.into_iter().collect();
    }
    found.retain(|block| block.is_python || is_code(&block.text));
    let draft = |block: Block| {
        // A program that the token limit cut off often still parses, so go by the missing fence.
        if !block.is_closed && !is_whole {
            return Err(Dropped::CutOff);
        }
        let text = dedent(&block.text);
        let named = SEED_COMMENT
            .captures(&text)
            .map(|found| found[1].to_owned());
        let text = add_missing_imports(&dedent(&SEED_COMMENT.replace_all(&text, "")));
        if Module::parse(&text).is_ok_and(|module| module.body().is_empty()) {
            return Err(Dropped::Empty);
        }
        Ok(Draft { text, named })
    };
    found.into_iter().map(draft).collect()
}

/// Whether `text` is a program. JSON or prose may parse too, but only to bare expressions.
fn is_code(text: &str) -> bool {
    let has_statement = |module: Module| module.body().iter().any(|s| !s.is_expr_stmt());
    Module::parse(&dedent(text)).is_ok_and(has_statement)
}

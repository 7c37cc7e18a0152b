//! Makes one program of files that import each other, and of snippets that continue one another.

use std::collections::BTreeSet;
use std::fmt::Write;

use ruff_python_ast::{AnyNodeRef, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::imports::is_importable;
use super::{File, MAX_LENGTH, Names};
use crate::syntax::{Module, walk};

/// A file with its imports of sibling files removed. `needs` holds the indices of those siblings.
struct Part {
    text: String,
    needs: Vec<usize>,
}

/// One text for each file that no other imports, with what it imports put in front.
pub fn inline_siblings(files: &[File]) -> Vec<String> {
    let parts: Vec<Part> = (0..files.len()).map(|index| part(files, index)).collect();
    let imported: BTreeSet<usize> = parts.iter().flat_map(|p| p.needs.clone()).collect();
    let (roots, others): (Vec<_>, Vec<_>) = (0..parts.len()).partition(|i| !imported.contains(i));
    let mut covered = BTreeSet::new();
    let mut programs = Vec::new();
    // No root reaches files that only import each other, so `others` are tried afterwards.
    for root in roots.into_iter().chain(others) {
        if !covered.contains(&root) {
            let (mut seen, mut texts) = (BTreeSet::new(), Vec::new());
            gather(&parts, root, &mut seen, &mut texts);
            covered.extend(seen);
            programs.push(texts.join("\n"));
        }
    }
    programs
}

fn gather<'a>(
    parts: &'a [Part],
    index: usize,
    seen: &mut BTreeSet<usize>,
    texts: &mut Vec<&'a str>,
) {
    if seen.insert(index) {
        for &needed in &parts[index].needs {
            gather(parts, needed, seen, texts);
        }
        texts.push(parts[index].text.trim_start_matches('\n'));
    }
}

fn part(files: &[File], index: usize) -> Part {
    let (mut text, mut needs) = (files[index].text.clone(), Vec::new());
    let Ok(module) = Module::parse(&text) else {
        return Part { text, needs };
    };
    let sibling = |dotted: &str| {
        let last = dotted.rsplit('.').next();
        (0..files.len()).find(|&other| other != index && module_name(&files[other]) == last)
    };
    let mut edits: Vec<(TextRange, String)> = Vec::new();
    let mut prefixes: Vec<&str> = Vec::new();
    for statement in module.body() {
        let (source, aliases) = match statement {
            Stmt::Import(import) => (None, &import.names),
            Stmt::ImportFrom(import) => (import.module.as_deref().and_then(sibling), &import.names),
            _ => continue,
        };
        let mut renamings = String::new();
        if let Some(source) = source {
            needs.push(source);
            for alias in aliases {
                if let Some(new) = alias.asname.as_ref().filter(|new| new.id != alias.name.id) {
                    let _ = writeln!(renamings, "{new} = {}", alias.name);
                }
            }
        } else if aliases.iter().all(|alias| sibling(&alias.name).is_some()) {
            needs.extend(aliases.iter().filter_map(|alias| sibling(&alias.name)));
            prefixes.extend(
                aliases
                    .iter()
                    .map(|a| a.asname.as_ref().unwrap_or(&a.name).as_str()),
            );
        } else {
            continue;
        }
        edits.push((statement.range(), renamings));
    }
    walk(module.tree(), |node| match node {
        AnyNodeRef::ExprAttribute(it) if prefixes.contains(&module.source(&*it.value)) => {
            edits.push((it.range(), it.attr.to_string()));
            false
        }
        _ => true,
    });
    edits.sort_by_key(|(range, _)| range.start());
    for (range, replacement) in edits.iter().rev() {
        text.replace_range(
            range.start().to_usize()..range.end().to_usize(),
            replacement,
        );
    }
    Part { text, needs }
}

/// `b` for `a/b.py` and for `b/__init__.py`.
fn module_name(file: &File) -> Option<&str> {
    let (path, _) = file.name.as_deref()?.rsplit_once('.')?;
    path.rsplit('/').find(|step| *step != "__init__")
}

/// Adds one post's snippets to `snippets`. A snippet that uses a name from an earlier one gets
/// that one put in front of it. If both are from the same post they are one example, so only the
/// joined text is kept.
pub fn continue_with(snippets: &mut Vec<String>, post: Vec<String>) {
    let first_of_post = snippets.len();
    let mut absorbed = BTreeSet::new();
    for mut text in post {
        for (index, earlier) in snippets.iter().enumerate().rev() {
            if text.len() + earlier.len() <= MAX_LENGTH && continues(&text, earlier) {
                text = format!("{earlier}\n{text}");
                absorbed.insert(index);
            }
        }
        snippets.push(text);
    }
    for &index in absorbed.range(first_of_post..).rev() {
        snippets.remove(index);
    }
}

fn continues(text: &str, earlier: &str) -> bool {
    let (Ok(module), Ok(earlier)) = (Module::parse(text), Module::parse(earlier)) else {
        return false;
    };
    let (names, offered) = (Names::of(&module), Names::of(&earlier).bound);
    (names.free()).any(|name| offered.contains(name) && !is_importable(name, &names))
}

//! Drops statements, members and imports.

use ruff_python_ast::Stmt;

use crate::syntax::edit::Edit;
use crate::syntax::view::{View, defined_name, is_filler, span};
use crate::triage::reduce::cleanup;

/// A block longer than this is also cut into runs.
const LONG: usize = 4;

pub fn drop_statements(view: &View<'_>) -> Vec<Edit> {
    let blocks = view.blocks();
    let mut edits = vec![keep_only_the_path(view, &blocks)];
    let unused = cleanup::unused(view);
    edits.push(cleanup::remove(view, &unused));
    let is_free = |block: &[Stmt], index: usize| !view.overlaps_site(&block[index]);
    for block in blocks.iter().skip(1) {
        edits.push(view.drop_from(block, |index| is_free(block, index)));
    }
    for block in &blocks {
        let mut length = block.len() / 2;
        while block.len() > LONG && length > 1 {
            for start in (0..block.len()).step_by(length) {
                let is_in_run = |index| (start..start + length).contains(&index);
                edits.push(view.drop_from(block, |it| is_in_run(it) && is_free(block, it)));
            }
            length /= 2;
        }
    }
    for block in &blocks {
        edits.extend((0..block.len()).map(|only| view.drop_from(block, |it| it == only)));
    }
    edits.extend(
        unused
            .into_iter()
            .map(|name| cleanup::remove(view, &[name].into())),
    );
    edits
}

/// Empties every block of the accused function but for the statements that lead to the site.
fn keep_only_the_path(view: &View<'_>, blocks: &[&[Stmt]]) -> Edit {
    let Some(function) = view.functions().filter(|it| view.overlaps_site(it)).last() else {
        return Edit::default();
    };
    let path: Vec<&Stmt> = (blocks.iter().copied().flatten())
        .filter(|statement| view.overlaps_site(statement))
        .collect();
    let mut emptied: Vec<ruff_text_size::TextRange> = Vec::new();
    let mut edit = Edit::default();
    for block in blocks
        .iter()
        .filter(|it| function.range.contains_range(span(it)))
    {
        if emptied.iter().any(|gone| gone.contains_range(span(block))) {
            continue;
        }
        let is_dropped = |statement: &Stmt| {
            let name = defined_name(statement);
            let is_read = name.is_some_and(|name| !view.reads(name, function).is_empty());
            !is_read && !path.iter().any(|kept| std::ptr::eq(*kept, statement))
        };
        let dropped = block.iter().filter(|it| is_dropped(it) && !is_filler(it));
        emptied.extend(dropped.map(ruff_text_size::Ranged::range));
        edit = edit.and(view.drop_from(block, |index| is_dropped(&block[index])));
    }
    edit
}

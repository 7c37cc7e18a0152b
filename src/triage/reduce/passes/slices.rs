//! Keeps one top-level statement, the accused one and what they need, and drops all else.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

use crate::syntax::edit::Edit;
use crate::triage::view::{View, aliases, bound_by, defined_name};

pub fn keep_one_slice(view: &View<'_>) -> Vec<Edit> {
    let body = view.module.body();
    let links: Vec<Links<'_>> = body.iter().map(|it| Links::of(view, it)).collect();
    let accused = body.iter().position(|it| view.overlaps_site(it));
    let mut slices = BTreeSet::new();
    for root in (0..body.len()).filter(|&root| aliases(&body[root]).is_empty()) {
        let own = closure(&links, root, false);
        // A statement that has nothing to do with the accused one cannot bring its fault about.
        if accused.is_none_or(|accused| own.contains(&accused)) {
            slices.insert(own);
        }
        if accused.is_none_or(|accused| accused == root) {
            slices.insert(closure(&links, root, true));
        }
    }
    let mut edits: Vec<Edit> = (slices.iter())
        .filter(|kept| kept.len() + 1 < body.len())
        .map(|kept| view.drop_from(body, |index| !kept.contains(&index)))
        .collect();
    edits.sort_by_key(|edit| Reverse(edit.replaced_bytes()));
    edits
}

struct Links<'a> {
    binds: BTreeSet<&'a str>,
    mentions: BTreeSet<&'a str>,
    is_import: bool,
}

impl<'a> Links<'a> {
    fn of(view: &View<'a>, statement: &'a Stmt) -> Self {
        let mut binds: BTreeSet<&str> = aliases(statement).iter().map(bound_by).collect();
        let is_import = !binds.is_empty();
        if let Some(name) = defined_name(statement) {
            binds.insert(name);
        } else {
            for node in view.within(statement) {
                let stored = node.expr_name().filter(|name| name.ctx.is_store());
                binds.extend(stored.map(|name| name.id.as_str()));
                binds.extend(node.stmt_function_def().map(|it| it.name.as_str()));
                binds.extend(node.stmt_class_def().map(|it| it.name.as_str()));
                binds.extend(node.alias().map(bound_by));
            }
        }
        let inside = view
            .mentions
            .iter()
            .filter(|it| statement.range().contains_range(it.1));
        let mut mentions: BTreeSet<&str> = inside.map(|(name, _)| *name).collect();
        // Any statement may rely on these imports without naming them.
        mentions.extend(["*", "annotations"]);
        Self {
            binds,
            mentions,
            is_import,
        }
    }
}

/// The statements that `root` depends on. With `both_ways`, also those that use any of them.
fn closure(links: &[Links<'_>], root: usize, both_ways: bool) -> BTreeSet<usize> {
    let mut kept = BTreeSet::from([root]);
    let mut waiting = vec![root];
    while let Some(next) = waiting.pop() {
        let here = &links[next];
        for (index, other) in links.iter().enumerate() {
            let is_user = || !here.is_import && !other.mentions.is_disjoint(&here.binds);
            let is_linked = !here.mentions.is_disjoint(&other.binds) || both_ways && is_user();
            if is_linked && kept.insert(index) {
                waiting.push(index);
            }
        }
    }
    kept
}

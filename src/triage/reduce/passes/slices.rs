//! Keeps one top-level statement, the accused one and what they need, and drops all else.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

use crate::process::check_stop;
use crate::syntax::edit::Edit;
use crate::syntax::view::{View, aliases, bound_by, defined_name};

pub fn keep_one_slice(view: &View<'_>) -> Vec<Edit> {
    let body = view.module.body();
    let links: Vec<Links<'_>> = body.iter().map(|it| Links::of(view, it)).collect();
    let accused = body.iter().position(|it| view.overlaps_site(it));
    let graph = Graph::of(&links);
    // A statement that does not depend on the accused one cannot bring its fault about.
    let roots = match accused {
        Some(accused) => reachable(accused, &[&graph.needed_by]),
        None => (0..body.len()).collect(),
    };
    let mut slices = BTreeSet::new();
    for root in roots
        .into_iter()
        .filter(|&root| aliases(&body[root]).is_empty())
    {
        if check_stop().is_err() {
            break;
        }
        slices.insert(reachable(root, &[&graph.needs]));
        if accused.is_none_or(|accused| accused == root) {
            slices.insert(reachable(root, &[&graph.needs, &graph.users]));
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

/// For each top-level statement, the indices of some others.
type Neighbours = Vec<Vec<usize>>;

struct Graph {
    /// The statements that bind a name which it mentions.
    needs: Neighbours,
    /// The statements that mention a name which it binds.
    needed_by: Neighbours,
    /// As `needed_by`, but empty for an import: sharing an import does not relate two statements.
    users: Neighbours,
}

impl Graph {
    fn of(links: &[Links<'_>]) -> Self {
        let mut binders: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, statement) in links.iter().enumerate() {
            for name in &statement.binds {
                binders.entry(name).or_default().push(index);
            }
        }
        let empty = vec![Vec::new(); links.len()];
        let (mut needs, mut needed_by, mut users) = (empty.clone(), empty.clone(), empty);
        for (index, statement) in links.iter().enumerate() {
            for &binder in statement
                .mentions
                .iter()
                .filter_map(|it| binders.get(it))
                .flatten()
            {
                needs[index].push(binder);
                needed_by[binder].push(index);
                users[binder].extend((!links[binder].is_import).then_some(index));
            }
        }
        Self {
            needs,
            needed_by,
            users,
        }
    }
}

/// `root`, and the statements that any of `edges` lead to from there.
fn reachable(root: usize, edges: &[&Neighbours]) -> BTreeSet<usize> {
    let mut found = BTreeSet::from([root]);
    let mut waiting = vec![root];
    while let Some(next) = waiting.pop() {
        let neighbours = edges.iter().flat_map(|it| &it[next]);
        waiting.extend(neighbours.filter(|&&index| found.insert(index)));
    }
    found
}

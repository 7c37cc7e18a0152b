//! Turns an edit into a candidate. It removes definitions that the edit leaves unused, and rejects
//! a result with an undefined name, an endless loop or a new oddity before any checker runs on it.

use std::collections::{BTreeSet, HashMap};

use ruff_python_ast::{AnyNodeRef, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::{Draft, oddities};
use crate::syntax::edit::{Edit, replace};
use crate::syntax::view::{View, aliases, bound_by, defined_name, is_builtin, span};
use crate::syntax::{Module, Scopes};

/// The unused names, undefined names, endless loops and oddities that a draft has before an edit.
pub struct Baseline {
    unused: BTreeSet<String>,
    undefined: BTreeSet<String>,
    endless_loops: usize,
    oddities: usize,
}

impl Baseline {
    pub fn of(view: &View<'_>) -> Self {
        Self {
            unused: unused(view).into_iter().map(str::to_owned).collect(),
            undefined: undefined(view.module),
            endless_loops: endless_loops(view),
            oddities: oddities::count(view),
        }
    }

    pub fn candidate(&self, view: &View<'_>, edit: &Edit) -> Option<Draft> {
        let mut draft = Draft::edited(view, edit)?;
        loop {
            let module = Module::parse(&draft.text).ok()?;
            let view = View::new(&module, draft.line);
            let mut unused = unused(&view);
            unused.retain(|name| !self.unused.contains(*name));
            let removal = remove(&view, &unused);
            if removal.is_empty() {
                let is_no_worse = undefined(&module).is_subset(&self.undefined)
                    && endless_loops(&view) <= self.endless_loops
                    && oddities::count(&view) <= self.oddities;
                return is_no_worse.then_some(draft);
            }
            draft = Draft::edited(&view, &removal)?;
        }
    }
}

/// Top-level names that nothing else mentions. With no accused site any definition may be the
/// cause of the crash, so only imports count.
pub fn unused<'a>(view: &View<'a>) -> BTreeSet<&'a str> {
    let mut mentioned: HashMap<&str, TextRange> = HashMap::new();
    for &(name, place) in &view.mentions {
        let extent = mentioned.entry(name).or_insert(place);
        *extent = extent.cover(place);
    }
    let mut names = BTreeSet::new();
    for statement in view
        .module
        .body()
        .iter()
        .filter(|it| !view.overlaps_site(it))
    {
        let defined = defined_name(statement).filter(|_| view.site.is_some());
        let bound = aliases(statement).iter().map(bound_by).chain(defined);
        names.extend(bound.filter(|name| {
            mentioned
                .get(name)
                .is_none_or(|extent| statement.range().contains_range(*extent))
        }));
    }
    names
}

/// Removes the top-level imports and definitions of `names`.
pub fn remove(view: &View<'_>, names: &BTreeSet<&str>) -> Edit {
    let body = view.module.body();
    let kept = |statement: &Stmt| -> Vec<&str> {
        let kept = aliases(statement)
            .iter()
            .filter(|it| !names.contains(bound_by(it)));
        kept.map(|alias| view.source(alias)).collect()
    };
    let is_unused = |statement: &Stmt| match defined_name(statement) {
        Some(name) => names.contains(name) && !view.overlaps_site(statement),
        None => !aliases(statement).is_empty() && kept(statement).is_empty(),
    };
    let thinned = body.iter().filter_map(|statement| {
        let (all, kept) = (aliases(statement), kept(statement));
        let list = all.first()?.range.cover(all.last()?.range);
        (!kept.is_empty() && kept.len() < all.len()).then(|| replace(list, kept.join(", ")))
    });
    if body.is_empty() {
        return Edit::default();
    }
    (view.drop_from(body, |index| is_unused(&body[index]))).and(thinned.collect())
}

pub fn undefined(module: &Module) -> BTreeSet<String> {
    let scopes = Scopes::of(module);
    let reads = scopes.uses().iter();
    let unresolved = reads.filter(|read| scopes.resolve(read.scope, read.name).is_none());
    let names = unresolved
        .map(|read| read.name)
        .filter(|name| !is_builtin(name));
    names.map(str::to_owned).collect()
}

/// Loops whose body plainly cannot end them. Each would cost a whole time limit to run.
fn endless_loops(view: &View<'_>) -> usize {
    let loops = view.nodes.iter().filter_map(|node| node.stmt_while());
    let endless = loops.filter(|it| {
        let may_end = |node: AnyNodeRef<'_>| match node {
            AnyNodeRef::StmtBreak(_)
            | AnyNodeRef::StmtReturn(_)
            | AnyNodeRef::StmtRaise(_)
            | AnyNodeRef::ExprCall(_) => true,
            AnyNodeRef::ExprName(name) => {
                name.ctx.is_store() && !view.reads(&name.id, &*it.test).is_empty()
            }
            _ => false,
        };
        !view.within(span(&it.body)).any(may_end)
    });
    endless.count()
}

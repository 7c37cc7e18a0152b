//! Finds the top-level statements, in all modules, that the site needs.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use ruff_python_ast::{AnyNodeRef, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::modules::{FIRST, Loaded, Modules, Symbol};
use super::trim::Trimmer;
use super::{Detail, MOST_BYTES, Plan};
use crate::syntax::edit::{Edit, replace};
use crate::syntax::imports::is_stub;
use crate::syntax::view::{aliases, is_builtin, is_preamble, span};
use crate::syntax::{BindingKind, ScopeId, walk};

/// A module's index, and the index of one of its top-level statements.
pub type Place = (usize, usize);

/// One statement, as it will be copied.
#[derive(Default)]
pub struct Piece<'a> {
    pub trimming: Edit,
    pub uses: Vec<Use<'a>>,
    /// The builtins that it reads, whose names no copied definition may take.
    pub builtins: BTreeSet<&'a str>,
}

/// A reference in the part of a statement that is copied.
pub struct Use<'a> {
    pub symbol: Symbol,
    /// The parts that name the symbol, such as `shapes.Grid` in `shapes.Grid.empty`.
    pub range: TextRange,
    pub first_part: &'a str,
    pub scope: ScopeId,
    /// The statements that define the symbol, if they must run before this one.
    pub follows: Vec<Place>,
}

/// `None` if the site is an import, which has no place in a single file, or too much is needed.
pub fn select<'a>(modules: &mut Modules<'a>, plan: Plan) -> Option<BTreeMap<Place, Piece<'a>>> {
    let first = Rc::clone(&modules.loaded[FIRST]);
    let keeps_all = plan.detail == Detail::Whole || first.view.site.is_none();
    let mut depths: BTreeMap<Place, usize> = BTreeMap::new();
    for (index, statement) in first.statements.iter().enumerate() {
        let is_import = !aliases(statement).is_empty();
        if first.view.overlaps_site(statement) && is_import {
            return None;
        }
        if first.view.overlaps_site(statement) || keeps_all && !is_import && !is_preamble(statement)
        {
            depths.insert((FIRST, index), 0);
        }
    }
    // A member at the site is checked against its namesakes, as an override is.
    let around = first
        .view
        .nodes
        .iter()
        .filter(|it| first.view.overlaps_site(it));
    let around = around.filter_map(|node| match *node {
        AnyNodeRef::StmtFunctionDef(it) => Some(it.name.as_str()),
        AnyNodeRef::ExprName(it) => Some(it.id.as_str()),
        _ => None,
    });
    let mut mentioned: BTreeSet<&'a str> = around.collect();
    loop {
        let before = (depths.clone(), mentioned.len());
        let (mut pieces, mut bytes) = (BTreeMap::new(), 0);
        for (&place, &depth) in &before.0 {
            let loaded = Rc::clone(&modules.loaded[place.0]);
            let statement = loaded.statements[place.1];
            let trimming = trimming(&loaded, place, plan, depth > plan.depth, &mentioned);
            bytes += (statement.range().len().to_usize()).saturating_sub(trimming.replaced_bytes());
            let members = within(&loaded.references.members, statement, |it| it.0).iter();
            mentioned.extend(
                members
                    .filter(|it| is_copied(&trimming, it.0))
                    .map(|it| it.1),
            );
            let piece = follow(modules, place, trimming, depth, &mut depths);
            pieces.insert(place, piece);
        }
        if bytes > MOST_BYTES {
            return None;
        }
        if before == (depths.clone(), mentioned.len()) {
            return Some(pieces);
        }
    }
}

fn trimming<'a>(
    loaded: &Loaded<'a>,
    (module, index): Place,
    plan: Plan,
    is_hollow: bool,
    mentioned: &BTreeSet<&'a str>,
) -> Edit {
    let may_hold_cause = module == FIRST && loaded.view.site.is_none();
    let trimmer = Trimmer {
        view: &loaded.view,
        is_stub: is_stub(&loaded.path),
        detail: if may_hold_cause {
            Detail::Whole
        } else {
            plan.detail
        },
        mentioned,
    };
    let (statement, next) = (loaded.statements[index], loaded.statements.get(index + 1));
    let mut edit = trimmer.trim(statement, is_hollow);
    // What an import inside it binds is defined or imported at the top of the new file.
    let mut imports = Vec::new();
    walk(statement, |node| {
        let is_import = node.is_stmt_import() || node.is_stmt_import_from();
        imports.extend((is_import && is_copied(&edit, node.start())).then(|| node.range()));
        !node.is_expression()
    });
    edit = edit.and(imports.into_iter().map(|it| replace(it, "pass")).collect());
    edit.and(trimmer.implementation_after(statement, next.copied()))
}

/// Resolves the references in what is left of a statement, and adds their definitions to `depths`.
fn follow<'a>(
    modules: &mut Modules<'a>,
    place: Place,
    trimming: Edit,
    depth: usize,
    depths: &mut BTreeMap<Place, usize>,
) -> Piece<'a> {
    let loaded = Rc::clone(&modules.loaded[place.0]);
    let statement = loaded.statements[place.1];
    let class_body = statement.as_class_def_stmt().map(|it| span(&it.body));
    let mut piece = Piece::default();
    let references = within(&loaded.references.dotted, statement, |it| it.start).iter();
    for reference in references.filter(|it| is_copied(&trimming, it.start)) {
        let first_part = reference.parts[0].0;
        let Some((symbol, parts)) = modules.resolve(place.0, reference) else {
            piece
                .builtins
                .extend(is_builtin(first_part).then_some(first_part));
            continue;
        };
        let defining = definitions(modules, &symbol);
        let is_in_member = class_body.is_some_and(|body| body.contains(reference.start));
        for &definition in &defining {
            let known = depths.entry(definition).or_insert(usize::MAX);
            *known = (*known).min(depth + usize::from(is_in_member));
        }
        // A later assignment to the same variable need not have run.
        let is_earlier = |other: &Place| other.0 != place.0 || other.1 < place.1;
        let follows = defining
            .into_iter()
            .filter(|it| reference.is_eager && is_earlier(it));
        piece.uses.push(Use {
            symbol,
            range: TextRange::new(reference.start, reference.parts[parts - 1].1),
            first_part,
            scope: reference.scope,
            follows: follows.collect(),
        });
    }
    Piece { trimming, ..piece }
}

/// The statements that bind a symbol. A function that binds it with `global` counts only if no
/// other does.
fn definitions(modules: &Modules<'_>, symbol: &Symbol) -> Vec<Place> {
    let Symbol::Defined(module, name) = symbol else {
        return Vec::new();
    };
    let loaded = &modules.loaded[*module];
    let is_import = |kind| matches!(kind, BindingKind::Import(_) | BindingKind::ImportFrom(..));
    let bindings =
        || (loaded.live_bindings(ScopeId::MODULE, name)).filter(|it| !is_import(it.kind));
    let has_direct = bindings().any(|it| it.scope == ScopeId::MODULE);
    let chosen = bindings().filter(|it| !has_direct || it.scope == ScopeId::MODULE);
    let statements = chosen.filter_map(|binding| loaded.statement_at(binding.range));
    let is_deletion = |index: &usize| {
        let statement = loaded.statements[*index];
        statement.is_delete_stmt()
    };
    (statements
        .filter(|it| !is_deletion(it))
        .map(|it| (*module, it)))
    .collect()
}

/// The items of a list in source order that lie in `statement`.
fn within<'l, T>(items: &'l [T], statement: &Stmt, at: impl Fn(&T) -> TextSize) -> &'l [T] {
    let first = items.partition_point(|it| at(it) < statement.start());
    &items[first..items.partition_point(|it| at(it) < statement.end())]
}

fn is_copied(trimming: &Edit, at: TextSize) -> bool {
    !(trimming.replacements().iter()).any(|it| it.range.contains(at))
}

//! Which other sites the types at a site may depend on.
//!
//! The answer only ever excuses a checker, so too many sites cost a proof, while too few
//! could cost a false accusation.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::Ranged;

use crate::judge::source::Context;
use crate::syntax::{BindingKind, ScopeId};

pub struct Dependencies<'a> {
    /// By site: where its names are bound. A class has its members, and a method its class.
    edges: Vec<Vec<usize>>,
    /// By site: the variables and attributes that it names.
    names: Vec<Vec<&'a str>>,
}

impl<'a> Dependencies<'a> {
    pub fn of(context: &Context<'a>) -> Self {
        let (outline, scopes) = (context.outline(), context.scopes());
        let count = context.sites.len();
        let (mut edges, mut names) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let stars = scopes[ScopeId::MODULE].star_imports.iter();
        let lines: Vec<u32> = stars.map(|s| context.module.line_at(s.start())).collect();
        let stars = context.sites_at(&lines);
        // By variable and attribute: the sites so far that assign it, and so may narrow it.
        let mut stores: BTreeMap<(&str, &str), Vec<usize>> = BTreeMap::new();
        for (index, site) in context.sites.iter().enumerate() {
            let mut stores_attribute = false;
            site.walk(|node| match node {
                AnyNodeRef::ExprName(name) => {
                    names[index].push(name.id.as_str());
                    edges[index].extend(binders(context, index, &name.id, name.ctx.is_store()));
                }
                AnyNodeRef::ExprAttribute(attribute) => {
                    names[index].push(attribute.attr.as_str());
                    let owner = attribute.value.as_name_expr();
                    if let Some(owner) = owner {
                        let earlier = stores.entry((&owner.id, &attribute.attr)).or_default();
                        if attribute.ctx.is_store() {
                            earlier.push(index);
                        } else {
                            edges[index].extend(&*earlier);
                        }
                    }
                    stores_attribute |= attribute.ctx.is_store()
                        && owner.is_some_and(|owner| ["self", "cls"].contains(&&*owner.id));
                }
                // It may be a quoted annotation.
                AnyNodeRef::ExprStringLiteral(text) => {
                    let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
                    for word in text.value.to_str().split(is_gap) {
                        edges[index].extend(binders(context, index, word, false));
                    }
                }
                _ => {}
            });
            edges[index].extend(&stars);
            let is_member = |outer: usize| context.is_class(outer);
            let mut around = outline.ancestors(index);
            let owner = if stores_attribute {
                around.find(|&outer| is_member(outer))
            } else {
                (around.find(|&outer| is_member(outer) || context.function_at(outer).is_some()))
                    .filter(|&outer| is_member(outer))
            };
            if let Some(class) = owner {
                edges[class].push(index);
                edges[index].push(class);
            }
        }
        Self { edges, names }
    }

    /// The sites that bind the names at `start`, those that bind theirs, and so on.
    pub fn behind(&self, start: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let mut reached = BTreeSet::new();
        let mut waiting: Vec<usize> = start.into_iter().collect();
        while let Some(site) = waiting.pop() {
            if reached.insert(site) {
                waiting.extend(&self.edges[site]);
            }
        }
        reached
    }

    pub fn names(&self, site: usize) -> &[&'a str] {
        &self.names[site]
    }
}

/// The sites that give `name`, as written at `site`, its type.
fn binders(context: &Context<'_>, site: usize, name: &str, is_store: bool) -> Vec<usize> {
    let (scopes, here) = (context.scopes(), context.outline().scope(site));
    let Some(home) = scopes.resolve(here, name) else {
        return Vec::new();
    };
    let end = context.sites[site].range.end();
    let bindings = scopes.bindings(home, name).iter().enumerate();
    let relevant = bindings.filter(|(position, binding)| match binding.kind {
        BindingKind::Assigned(_) | BindingKind::Walrus | BindingKind::Other => {
            let comes_later = binding.scope == here && binding.range.start() > end;
            *position == 0 || !(is_store || comes_later)
        }
        _ => true,
    });
    let lines = relevant.map(|(_, binding)| context.module.line_at(binding.range.start()));
    context.sites_at(&lines.collect::<Vec<_>>())
}

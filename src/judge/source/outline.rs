//! How sites nest in blocks and scopes.

use std::ops::Range;

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::{Ranged, TextRange};

use crate::syntax::{ScopeId, Scopes, Sites};

pub struct Outline {
    /// By site: the header that it stands under. For `elif` and `case`, the `if` and `match`.
    parents: Vec<Option<usize>>,
    /// By site: the first site after it that does not stand under it.
    ends: Vec<usize>,
    scopes: Vec<ScopeId>,
}

impl Outline {
    pub fn of(sites: &Sites<'_>, table: &Scopes<'_>) -> Self {
        let (mut parents, mut ends, mut scopes) = (Vec::new(), Vec::new(), Vec::new());
        let mut open: Vec<(usize, TextRange, ScopeId)> = Vec::new();
        for (index, site) in sites.iter().enumerate() {
            open.retain(|(_, range, _)| range.contains(site.range.start()));
            let scope = open.last().map_or(ScopeId::MODULE, |(.., scope)| *scope);
            parents.push(open.last().map(|(parent, ..)| *parent));
            scopes.push(scope);
            ends.push(index + 1);
            for &(outer, ..) in &open {
                ends[outer] = index + 1;
            }
            for node in &site.nodes {
                let inner = match node {
                    AnyNodeRef::StmtFunctionDef(_) | AnyNodeRef::StmtClassDef(_) => {
                        table.opened_by(node)
                    }
                    _ => None,
                };
                open.push((index, node.range(), inner.unwrap_or(scope)));
            }
        }
        Self {
            parents,
            ends,
            scopes,
        }
    }

    pub fn parent(&self, site: usize) -> Option<usize> {
        self.parents[site]
    }

    pub fn scope(&self, site: usize) -> ScopeId {
        self.scopes[site]
    }

    /// Innermost first.
    pub fn ancestors(&self, site: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent(site), |&inner| self.parent(inner))
    }

    /// The sites under a header, at any depth.
    pub fn descendants(&self, site: usize) -> Range<usize> {
        site + 1..self.ends[site]
    }
}

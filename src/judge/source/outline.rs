//! How sites nest, and which of them a checker may take for unreachable.

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::{Ranged, TextRange};

use crate::judge::source::Context;
use crate::syntax::{BindingKind, ScopeId, Scopes, Sites, last_name};

/// Library functions that never return.
const EXITS: [&str; 6] = ["assert_never", "exit", "_exit", "quit", "abort", "fail"];

pub struct Outline {
    /// By site: the header that it stands under. For `elif` and `case`, the `if` and `match`.
    parents: Vec<Option<usize>>,
    scopes: Vec<ScopeId>,
}

impl Outline {
    pub fn of(sites: &Sites<'_>, table: &Scopes<'_>) -> Self {
        let (mut parents, mut scopes) = (Vec::new(), Vec::new());
        let mut open: Vec<(usize, TextRange, ScopeId)> = Vec::new();
        for (index, site) in sites.iter().enumerate() {
            open.retain(|(_, range, _)| range.contains(site.range.start()));
            let scope = open.last().map_or(ScopeId::MODULE, |(.., scope)| *scope);
            parents.push(open.last().map(|(parent, ..)| *parent));
            scopes.push(scope);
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
        Self { parents, scopes }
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
    pub fn descendants(&self, site: usize) -> impl Iterator<Item = usize> {
        (site + 1..self.parents.len())
            .take_while(move |&later| self.ancestors(later).any(|outer| outer == site))
    }

    /// The sites before this one in its own block and in the blocks around it.
    pub fn predecessors(&self, site: usize) -> impl Iterator<Item = usize> {
        (0..site).filter(move |&earlier| {
            (self.parent(earlier))
                .is_none_or(|parent| self.ancestors(site).any(|outer| outer == parent))
        })
    }
}

impl Context<'_> {
    /// Whether reaching the site depends on a condition, or on a call's returning.
    ///
    /// Checkers say nothing about code that their narrowing rules out, and narrow differently.
    pub fn is_guarded(&self, site: usize) -> bool {
        let outline = self.outline();
        let is_skippable = |outer: usize| self.branches(outer);
        let may_not_finish = |earlier: usize| {
            let mut inside = outline
                .descendants(earlier)
                .take_while(|&inner| inner < site);
            let is_plain = self.function_at(earlier).is_none() && !self.is_class(earlier);
            is_plain && (self.leaves(earlier) || inside.any(|inner| self.leaves(inner)))
        };
        self.branches(site) && self.sites[site].nodes.len() > 1
            || outline.ancestors(site).any(is_skippable)
            || outline.predecessors(site).any(may_not_finish)
            || self.has_short_circuit(site)
    }

    /// Whether the site reads a variable that an earlier test mentions, itself or through a copy.
    pub fn may_be_narrowed(&self, site: usize) -> bool {
        let (outline, dependencies) = (self.outline(), self.dependencies());
        let around = outline.ancestors(site).chain([site]);
        let scopes: Vec<ScopeId> = around.map(|outer| outline.scope(outer)).collect();
        let is_test = |&other: &usize| {
            let is_header = self.branches(other) || self.sites[other].nodes[0].is_stmt_assert();
            scopes.contains(&outline.scope(other))
                && (is_header && other < site || self.has_short_circuit(other))
        };
        let tests: Vec<usize> = (0..=site).filter(is_test).collect();
        let mut copies = dependencies.behind(tests.iter().copied());
        copies.retain(|&other| self.sites[other].nodes[0].is_stmt_assign());
        let is_tested = |name: &&str| {
            (tests.iter().chain(&copies)).any(|&other| dependencies.names(other).contains(name))
        };
        let is_variable = |name: &&str| {
            self.bindings(site, name).iter().any(|binding| {
                !matches!(
                    binding.kind,
                    BindingKind::Import(_)
                        | BindingKind::ImportFrom(..)
                        | BindingKind::Class(_)
                        | BindingKind::Function(_)
                )
            })
        };
        (dependencies.names(site).iter()).any(|name| is_variable(name) && is_tested(name))
    }

    fn branches(&self, site: usize) -> bool {
        self.sites[site].nodes.iter().any(|node| {
            matches!(
                node,
                AnyNodeRef::StmtIf(_)
                    | AnyNodeRef::ElifElseClause(_)
                    | AnyNodeRef::StmtWhile(_)
                    | AnyNodeRef::StmtMatch(_)
                    | AnyNodeRef::MatchCase(_)
            )
        })
    }

    fn has_short_circuit(&self, site: usize) -> bool {
        let mut found = false;
        self.sites[site].walk(|node| {
            found |= matches!(node, AnyNodeRef::ExprIf(_) | AnyNodeRef::ExprBoolOp(_));
        });
        found
    }

    fn leaves(&self, site: usize) -> bool {
        let jumps = |node: &AnyNodeRef<'_>| {
            matches!(
                node,
                AnyNodeRef::StmtReturn(_)
                    | AnyNodeRef::StmtRaise(_)
                    | AnyNodeRef::StmtBreak(_)
                    | AnyNodeRef::StmtContinue(_)
                    | AnyNodeRef::StmtAssert(_)
                    | AnyNodeRef::StmtWhile(_)
            )
        };
        let never_returns = |name| EXITS.contains(&name) || self.survey().never_returns(name);
        self.sites[site].nodes.iter().any(jumps)
            || (self.calls(site).iter())
                .any(|call| last_name(&call.func).is_some_and(never_returns))
    }
}

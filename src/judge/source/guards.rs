//! Which sites a checker may take for unreachable, and which variables it may have narrowed.
//!
//! The typing spec leaves narrowing open, so each checker may know more here than a rule does.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ruff_python_ast::AnyNodeRef;

use crate::judge::source::Context;
use crate::syntax::{BindingKind, ScopeId, last_name};

/// Library functions that never return.
const EXITS: [&str; 6] = ["assert_never", "exit", "_exit", "quit", "abort", "fail"];

pub struct Guards<'a> {
    /// The sites after which control may not go on, such as `return` and `assert`.
    exits: BTreeSet<usize>,
    /// By header, or `None` for the module: the first statement under it that holds an exit.
    first_exits: BTreeMap<Option<usize>, usize>,
    /// By site: the first site after it that is outside its block.
    block_ends: Vec<usize>,
    /// By scope and name: the first site at which a test in that scope may have narrowed it.
    tested: BTreeMap<(ScopeId, &'a str), usize>,
}

impl<'a> Guards<'a> {
    pub fn of(context: &Context<'a>) -> Self {
        let (outline, sites) = (context.outline(), 0..context.sites.len());
        let exits: BTreeSet<usize> = sites.clone().filter(|&it| context.leaves(it)).collect();
        let mut first_exits = BTreeMap::new();
        for site in sites.filter(|&site| !context.is_definition(site)) {
            if (exits.range(site..outline.descendants(site).end).next()).is_some() {
                first_exits.entry(outline.parent(site)).or_insert(site);
            }
        }
        Self {
            exits,
            first_exits,
            block_ends: block_ends(context),
            tested: tested_names(context),
        }
    }
}

fn block_ends(context: &Context<'_>) -> Vec<usize> {
    let (outline, count) = (context.outline(), context.sites.len());
    let column = |site: usize| context.module.column_at(context.sites[site].range.start());
    let end_of_parent =
        |site| (outline.parent(site)).map_or(count, |parent| outline.descendants(parent).end);
    let mut ends: Vec<usize> = (0..count).map(end_of_parent).collect();
    // An `elif` stands under the `if`, but ends the block before it.
    let mut open: Vec<usize> = Vec::new();
    for site in 0..count {
        while let Some(deeper) = open.pop_if(|earlier| column(*earlier) > column(site)) {
            ends[deeper] = ends[deeper].min(site);
        }
        open.push(site);
    }
    ends
}

/// A test also narrows what went into its variables: `is_text = isinstance(x, str); if is_text:`.
fn tested_names<'a>(context: &Context<'a>) -> BTreeMap<(ScopeId, &'a str), usize> {
    let dependencies = context.dependencies();
    let mut tests: BTreeMap<ScopeId, Vec<(usize, usize)>> = BTreeMap::new();
    for (index, site) in context.sites.iter().enumerate() {
        let narrows_from = if context.has_short_circuit(index) {
            index
        } else if context.branches(index) || site.nodes[0].is_stmt_assert() {
            index + 1
        } else {
            continue;
        };
        let scope = context.outline().scope(index);
        tests.entry(scope).or_default().push((narrows_from, index));
    }
    let mut tested = BTreeMap::new();
    for (scope, tests) in tests {
        let mut seen = BTreeSet::new();
        for (narrows_from, test) in tests {
            let behind = dependencies.graph().reach_further([test], &mut seen);
            let is_copy = |&node: &usize| {
                (context.sites.get(node)).is_some_and(|site| site.nodes[0].is_stmt_assign())
            };
            for site in behind.into_iter().filter(is_copy).chain([test]) {
                for &name in dependencies.names(site) {
                    tested.entry((scope, name)).or_insert(narrows_from);
                }
            }
        }
    }
    tested
}

impl Context<'_> {
    /// Whether reaching the site depends on a condition, or on a call's returning.
    pub fn is_guarded(&self, site: usize) -> bool {
        let (outline, guards) = (self.outline(), self.guards());
        let follows_exit = |inner: usize| {
            (guards.first_exits.get(&outline.parent(inner))).is_some_and(|&exit| exit < inner)
        };
        let guards_it = |outer: usize| {
            let has_left = guards.exits.range(outer..site).next().is_some();
            self.branches(outer) || follows_exit(outer) || has_left && !self.is_definition(outer)
        };
        self.branches(site) && self.sites[site].nodes.len() > 1
            || self.has_short_circuit(site)
            || follows_exit(site)
            || outline.ancestors(site).any(guards_it)
    }

    /// The site and those after it, to the end of its block.
    pub fn rest_of_block(&self, site: usize) -> Range<usize> {
        site..self.guards().block_ends[site]
    }

    /// Whether the site reads a variable that an earlier test mentions, itself or through a copy.
    pub fn may_be_narrowed(&self, site: usize) -> bool {
        let outline = self.outline();
        let is_tested = |name: &str| {
            outline.ancestors(site).chain([site]).any(|outer| {
                let from = self.guards().tested.get(&(outline.scope(outer), name));
                from.is_some_and(|&from| from <= site)
            })
        };
        let is_variable = |name: &str| {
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
        (self.dependencies().names(site).iter()).any(|name| is_variable(name) && is_tested(name))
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
        let never_returns = |name| EXITS.contains(&name) || self.never_returns(name);
        self.sites[site].nodes.iter().any(jumps)
            || (self.calls(site).iter())
                .any(|call| last_name(&call.func).is_some_and(never_returns))
    }
}

#[cfg(test)]
#[expect(
    clippy::redundant_closure_for_method_calls,
    reason = "a method's path is tied to one lifetime"
)]
mod tests {
    use crate::judge::source::Context;
    use crate::syntax::Module;

    /// The lines at which `holds`, in a program with one site on each line.
    fn lines_where(text: &str, holds: fn(&Context<'_>, usize) -> bool) -> Vec<usize> {
        let module = Module::parse(text).unwrap();
        let context = Context::new(&module);
        let sites = (0..context.sites.len()).filter(|&site| holds(&context, site));
        sites.map(|site| site + 1).collect()
    }

    #[test]
    fn a_site_is_guarded_under_a_condition_or_after_an_exit_in_its_own_scope() {
        let text = "def f(x):\n    print(1)\n    if x:\n        return\n    print(2)\n\
                    print(3)\nassert f\nprint(4)\n";
        assert_eq!(lines_where(text, |it, site| it.is_guarded(site)), [4, 5, 8]);
    }

    #[test]
    fn a_test_may_narrow_its_variables_and_what_went_into_them() {
        let text = "def f(x, y):\n    print(x)\n    is_text = isinstance(x, str)\n    \
                    if is_text:\n        print(x)\n    print(y)\n";
        assert_eq!(lines_where(text, |it, site| it.may_be_narrowed(site)), [5]);
    }
}

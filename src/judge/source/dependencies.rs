//! Which other sites the types at a site may depend on.
//!
//! The answer only ever excuses a checker, so too many sites cost a proof, while too few
//! could cost a false accusation.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::{Ranged, TextSize};

use crate::judge::source::Context;
use crate::judge::source::graph::{Graph, Labels};
use crate::syntax::view::identifiers;
use crate::syntax::{BindingKind, ScopeId};

/// A site depends on the sites that bind its names. A class depends on its members, and a member
/// on its class.
pub struct Dependencies<'a> {
    /// The first nodes are the sites. Each further one stands for a group of sites, such as all
    /// the assignments to `x` so far, which keeps the number of edges linear.
    graph: Graph,
    /// By site: the node for the site, the headers that it stands under, and their earlier clauses.
    surroundings: Vec<usize>,
    /// By site: the variables and attributes that it names.
    names: Vec<Vec<&'a str>>,
}

impl<'a> Dependencies<'a> {
    pub fn of(context: &Context<'a>) -> Self {
        let mut builder = Builder {
            context,
            graph: Graph::default(),
            variables: BTreeMap::new(),
            attribute_stores: BTreeMap::new(),
        };
        let sites = 0..context.sites.len();
        for _ in sites.clone() {
            builder.graph.add_node([]);
        }
        let star_imports = context.scopes()[ScopeId::MODULE].star_imports.iter();
        let star_imports = star_imports.filter_map(|import| builder.site_at(import.start()));
        let star_imports = builder.graph.add_node(star_imports.collect::<Vec<_>>());
        let names = sites.map(|site| {
            builder.graph.add_edges(site, [star_imports]);
            builder.link(site)
        });
        Self {
            names: names.collect(),
            surroundings: builder.surroundings(),
            graph: builder.graph,
        }
    }

    /// The sites of `start`, those that bind their names, those that bind theirs, and so on.
    ///
    /// This walks all of them. To ask the same of every site, use `marked_behind`.
    pub fn behind(&self, start: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let nodes = self.graph.reachable(start);
        nodes.filter(|&node| node < self.names.len()).collect()
    }

    /// For each site, the first two of `marked` that are `behind` it. `marked` is in order.
    pub fn marked_behind(&self, marked: impl Iterator<Item = usize>) -> Labels {
        self.graph
            .spread_to_sources(marked.map(|site| (site, site)))
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The graph's node for a site with the headers over it and their earlier `elif` and `case`.
    pub fn surroundings(&self, site: usize) -> usize {
        self.surroundings[site]
    }

    pub fn names(&self, site: usize) -> &[&'a str] {
        &self.names[site]
    }
}

struct Builder<'c, 'a> {
    context: &'c Context<'a>,
    graph: Graph,
    variables: BTreeMap<(ScopeId, &'a str), Variable>,
    /// By variable and attribute: the node for the sites so far that assign it, and so narrow it.
    attribute_stores: BTreeMap<(&'a str, &'a str), usize>,
}

/// The nodes for the bindings of one name in one scope.
struct Variable {
    /// The first binding, and all that are not plain assignments.
    declarations: usize,
    /// By the scope in which they stand: each assignment's offset, and the node for it and those
    /// before it.
    assignments: BTreeMap<ScopeId, Vec<(TextSize, usize)>>,
}

impl<'a> Builder<'_, 'a> {
    /// Adds the edges from a site, and gives the names in it.
    fn link(&mut self, site: usize) -> Vec<&'a str> {
        let context = self.context;
        let mut names = Vec::new();
        let mut stores_on_self = false;
        context.sites[site].walk(|node| match node {
            AnyNodeRef::ExprName(name) => {
                names.push(name.id.as_str());
                self.link_name(site, &name.id, name.ctx.is_store());
            }
            AnyNodeRef::ExprAttribute(attribute) => {
                names.push(attribute.attr.as_str());
                if let Some(owner) = attribute.value.as_name_expr() {
                    let is_store = attribute.ctx.is_store();
                    self.link_attribute(site, (&owner.id, &attribute.attr), is_store);
                    stores_on_self |= is_store && ["self", "cls"].contains(&&*owner.id);
                }
            }
            // It may be a quoted annotation.
            AnyNodeRef::ExprStringLiteral(text) => {
                for word in identifiers(text.value.to_str()) {
                    self.link_name(site, word, false);
                }
            }
            _ => {}
        });
        // `self.size = 1` declares a member from inside a method.
        let owner = (context.outline().ancestors(site)).find(|&outer| {
            context.is_class(outer) || !stores_on_self && context.function_at(outer).is_some()
        });
        if let Some(class) = owner.filter(|&outer| context.is_class(outer)) {
            self.graph.add_edges(class, [site]);
            self.graph.add_edges(site, [class]);
        }
        names
    }

    fn link_name(&mut self, site: usize, name: &'a str, is_store: bool) {
        let here = self.context.outline().scope(site);
        let Some(home) = self.context.scopes().resolve(here, name) else {
            return;
        };
        if !self.variables.contains_key(&(home, name)) {
            let variable = self.variable(home, name);
            self.variables.insert((home, name), variable);
        }
        let variable = &self.variables[&(home, name)];
        self.graph.add_edges(site, [variable.declarations]);
        if is_store {
            return;
        }
        // Another scope's assignments may run at any time; this scope's later ones have not yet.
        let end = self.context.sites[site].range.end();
        for (&scope, assignments) in &variable.assignments {
            let count = assignments.partition_point(|&(start, _)| scope != here || start <= end);
            let so_far = assignments[..count].last().map(|&(_, node)| node);
            self.graph.add_edges(site, so_far);
        }
    }

    fn variable(&mut self, home: ScopeId, name: &str) -> Variable {
        let declarations = self.graph.add_node([]);
        let mut assigned = Vec::new();
        for (position, binding) in (self.context.scopes().bindings(home, name).iter()).enumerate() {
            let site = self.site_at(binding.range.start());
            match binding.kind {
                BindingKind::Assigned(_) | BindingKind::Walrus | BindingKind::Other
                    if position > 0 =>
                {
                    assigned.push((binding.range.start(), binding.scope, site));
                }
                _ => self.graph.add_edges(declarations, site),
            }
        }
        assigned.sort_unstable();
        let mut assignments: BTreeMap<ScopeId, Vec<(TextSize, usize)>> = BTreeMap::new();
        for (start, scope, site) in assigned {
            let earlier = assignments.entry(scope).or_default();
            let before = earlier.last().map(|&(_, node)| node);
            earlier.push((start, self.graph.add_node(site.into_iter().chain(before))));
        }
        Variable {
            declarations,
            assignments,
        }
    }

    fn link_attribute(&mut self, site: usize, path: (&'a str, &'a str), is_store: bool) {
        let earlier = self.attribute_stores.get(&path).copied();
        if is_store {
            let so_far = self.graph.add_node(earlier.into_iter().chain([site]));
            self.attribute_stores.insert(path, so_far);
        } else {
            self.graph.add_edges(site, earlier);
        }
    }

    fn surroundings(&mut self) -> Vec<usize> {
        let mut nodes: Vec<usize> = Vec::new();
        // By `if` or `match`: its latest `elif`, `else` or `case`.
        let mut clauses: BTreeMap<usize, usize> = BTreeMap::new();
        for (index, site) in self.context.sites.iter().enumerate() {
            let parent = self.context.outline().parent(index);
            let clause = parent.and_then(|parent| clauses.get(&parent).copied());
            let outer = parent.into_iter().chain(clause).map(|outer| nodes[outer]);
            let node = self.graph.add_node(outer.chain([index]));
            nodes.push(node);
            if let (Some(parent), AnyNodeRef::ElifElseClause(_) | AnyNodeRef::MatchCase(_)) =
                (parent, site.nodes[0])
            {
                clauses.insert(parent, index);
            }
        }
        nodes
    }

    fn site_at(&self, offset: TextSize) -> Option<usize> {
        let line = self.context.module.line_at(offset);
        self.context.sites.index_at(line)
    }
}

#[cfg(test)]
mod tests {
    use crate::judge::source::Context;
    use crate::syntax::Module;

    /// The lines behind `line`, in a program with one site on each line.
    fn behind(text: &str, line: usize) -> Vec<usize> {
        let module = Module::parse(text).unwrap();
        let sites = Context::new(&module).dependencies().behind([line - 1]);
        sites.into_iter().map(|site| site + 1).collect()
    }

    #[test]
    fn a_read_depends_on_the_assignments_that_may_have_run() {
        let text = "x = 1\nx = 2\nprint(x)\nx = 3\ndef show():\n    print(x)\n";
        assert_eq!(behind(text, 3), [1, 2, 3]);
        assert_eq!(behind(text, 4), [1, 4]);
        assert_eq!(behind(text, 6), [1, 2, 4, 6]);
    }

    #[test]
    fn a_class_brings_its_members_but_not_the_rest_of_their_bodies() {
        let text = "class Box:\n    def fill(self):\n        print(1)\n        self.size = 1\n\
                    box: 'Box'\n";
        assert_eq!(behind(text, 5), [1, 2, 4, 5]);
    }

    #[test]
    fn reading_an_attribute_depends_on_its_earlier_stores() {
        let text = "import box\nbox.size = 1\nbox.name = ''\nprint(box.size)\nbox.size = 2\n";
        assert_eq!(behind(text, 4), [1, 2, 4]);
    }
}

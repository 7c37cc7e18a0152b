//! Which definitions a site rests on, and which sites rest on a doubtful definition.
//!
//! After an invalid definition, each checker recovers in its own way. So nothing is claimed of a
//! site that uses such a definition, directly or through other names.
//!
//! ```python
//! class Pair(Generic[T, T]): ...  # an error
//! pair: Pair[int]  # no claim
//! first: int = pair.first  # no claim
//! ```

use std::collections::VecDeque;

use ruff_python_ast::AnyNodeRef;
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use super::checker::OracleChecker;
use crate::model::withheld::{OracleReason, Withheld};
use crate::syntax::{BindingKind, Directive, Directives, ScopeId, Site, Sites};

/// Of a variable's bindings, a claim lists the first and at most this many that are near the use.
const MAX_NEARBY_BINDINGS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node<'a> {
    Site(usize),
    Variable(ScopeId, &'a str),
}

/// What the pass over a program has found out about its definitions.
#[derive(Default)]
pub struct Definitions<'a> {
    /// The definitions on which nothing may be built, and why.
    pub doubtful: Vec<(TextRange, OracleReason)>,
    /// The same for variables, with the place that casts the doubt.
    pub doubtful_variables: Vec<(ScopeId, &'a str, TextRange, OracleReason)>,
    /// The variables that are named inside string annotations, and where.
    pub quoted_uses: Vec<(ScopeId, &'a str, TextRange)>,
    /// For each attribute expression, where its member is defined.
    pub members: FxHashMap<TextRange, TextRange>,
    /// The name of a function, with each of its `return` statements.
    pub returns: Vec<(TextRange, TextRange)>,
    /// Statements that any use of a class may depend on, such as the fields of a dataclass, each
    /// with the variable that holds the class.
    pub class_parts: Vec<(ScopeId, &'a str, TextRange)>,
}

impl<'a> OracleChecker<'_, 'a> {
    /// The lines that define the names and members which a site uses.
    pub fn dependencies(&self, site: &Site<'_>) -> Vec<u32> {
        let scopes = &self.model.scopes;
        let mut ranges = Vec::new();
        site.walk(|node| match node {
            AnyNodeRef::ExprName(name) => {
                let scope = self.read_in.get(&name.range);
                let home = scope.and_then(|scope| scopes.resolve(*scope, &name.id));
                let all = home.map_or(&[][..], |home| scopes.bindings(home, &name.id));
                let before = all.partition_point(|binding| binding.range.start() < name.start());
                let from = before.saturating_sub(MAX_NEARBY_BINDINGS / 2);
                let from = from.min(all.len().saturating_sub(MAX_NEARBY_BINDINGS));
                let nearby = all[from..].iter().take(MAX_NEARBY_BINDINGS);
                ranges.extend(nearby.chain(all.first()).map(|binding| binding.range));
            }
            AnyNodeRef::ExprAttribute(part) => {
                ranges.extend(self.definitions.members.get(&part.range));
            }
            _ => {}
        });
        let lines = ranges
            .iter()
            .map(|range| self.model.module.line_at(range.start()));
        lines.collect()
    }

    /// By the index of a site: the doubtful definition that it rests on, if there is one.
    pub fn doubts(&self, sites: &Sites<'_>, directives: &Directives) -> FxHashMap<usize, Withheld> {
        let line = |range: TextRange| self.model.module.line_at(range.start());
        let site_of = |range| sites.index_at(line(range));
        let mut sources = Vec::new();
        for &(range, reason) in &self.definitions.doubtful {
            let withheld = Withheld::new(reason, line(range));
            // The site of an invalid definition keeps its own error.
            let spared = site_of(range);
            sources.extend(spared.map(|site| (Node::Site(site), spared, withheld)));
        }
        for &(home, name, range, reason) in &self.definitions.doubtful_variables {
            sources.push((
                Node::Variable(home, name),
                None,
                Withheld::new(reason, line(range)),
            ));
        }
        for (index, site) in sites.iter().enumerate() {
            let mut comments = directives.on(site.start_line..=site.end_line);
            if comments.any(|it| it == Directive::TypeComment) {
                let withheld = Withheld::new(OracleReason::TypeComment, site.start_line);
                sources.push((Node::Site(index), None, withheld));
            }
        }
        if sources.is_empty() {
            return FxHashMap::default();
        }

        let dependents = self.dependents(&site_of);
        let mut doubts = FxHashMap::default();
        // Each source spares at most one site. So once two sources that spare different sites
        // have reached a node, no other can change anything beyond it.
        let mut reached: FxHashMap<Node<'a>, Vec<Option<usize>>> = FxHashMap::default();
        let mut queue: VecDeque<_> = sources
            .iter()
            .map(|(node, spared, why)| (*node, *spared, why))
            .collect();
        while let Some((node, spared, withheld)) = queue.pop_front() {
            let earlier = reached.entry(node).or_default();
            if earlier.len() == 2 || earlier.contains(&spared) {
                continue;
            }
            earlier.push(spared);
            if let Node::Site(site) = node
                && spared != Some(site)
            {
                doubts.entry(site).or_insert_with(|| withheld.clone());
            }
            let next = dependents.get(&node).into_iter().flatten();
            queue.extend(next.map(|&next| (next, spared, withheld)));
        }
        doubts
    }

    /// For each site and variable, those that directly depend on it.
    fn dependents(
        &self,
        site_of: &dyn Fn(TextRange) -> Option<usize>,
    ) -> FxHashMap<Node<'a>, Vec<Node<'a>>> {
        let (scopes, definitions) = (&self.model.scopes, &self.definitions);
        let site = |range| site_of(range).map(Node::Site);
        let variable = |home, name| Some(Node::Variable(home, name));
        let mut dependents: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut link = |cause: Option<Node<'a>>, dependent: Option<Node<'a>>| {
            if let Some((cause, dependent)) = cause.zip(dependent) {
                dependents.entry(cause).or_default().push(dependent);
            }
        };
        for (home, scope) in scopes.iter() {
            for (&name, bindings) in &scope.symbols {
                for binding in bindings {
                    link(site(binding.range), variable(home, name));
                    // An assignment is checked against what the other bindings declare.
                    if matches!(
                        binding.kind,
                        BindingKind::Assigned(_) | BindingKind::Walrus | BindingKind::Other
                    ) {
                        link(variable(home, name), site(binding.range));
                    }
                }
            }
        }
        for read in scopes.uses() {
            let home = scopes.resolve(read.scope, read.name);
            link(
                home.and_then(|home| variable(home, read.name)),
                site(read.range),
            );
        }
        for &(home, name, range) in &definitions.quoted_uses {
            link(variable(home, name), site(range));
        }
        for (&attribute, &member) in &definitions.members {
            link(site(member), site(attribute));
        }
        for &(header, statement) in &definitions.returns {
            link(site(header), site(statement));
        }
        for &(home, name, range) in &definitions.class_parts {
            link(site(range), variable(home, name));
        }
        dependents
    }

    /// Where the variable `name` lives, and its name as the scopes hold it.
    pub fn locate(&self, scope: ScopeId, name: &str) -> Option<(ScopeId, &'a str)> {
        let scopes = &self.model.scopes;
        let home = scopes.resolve(scope, name)?;
        Some((home, *scopes[home].symbols.get_key_value(name)?.0))
    }

    /// Withholds every claim that depends on the variable `name`.
    pub fn doubt_variable(&mut self, name: &str, cause: impl Ranged, reason: OracleReason) {
        if let Some((home, name)) = self.locate(self.place.scope, name) {
            self.definitions
                .doubtful_variables
                .push((home, name, cause.range(), reason));
        }
    }
}

//! A parsed program, with facts about its sites worked out when first asked for.

pub mod constructs;
pub mod dependencies;
pub mod graph;
mod guards;
pub mod metrics;
pub mod outline;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use regex::Regex;
use ruff_python_ast::{self as ast, AnyNodeRef};

use crate::judge::source::constructs::Constructs;
use crate::judge::source::dependencies::Dependencies;
use crate::judge::source::graph::Labels;
use crate::judge::source::guards::Guards;
use crate::judge::source::outline::Outline;
use crate::model::withheld::{JudgeReason, Withheld};
use crate::syntax::{Binding, Module, ScopeId, Scopes, Sites, last_name};
use crate::types::SemanticModel;

pub struct Context<'a> {
    pub module: &'a Module,
    pub sites: Sites<'a>,
    scopes: OnceCell<Scopes<'a>>,
    outline: OnceCell<Outline>,
    dependencies: OnceCell<Dependencies<'a>>,
    guards: OnceCell<Guards<'a>>,
    constructs: Constructs,
    semantic_model: OnceCell<SemanticModel<'a>>,
    scopes_by_name: OnceCell<BTreeMap<&'a str, Vec<ScopeId>>>,
    /// By regular expression: the matching sites behind each site.
    matches: RefCell<BTreeMap<String, Labels>>,
}

impl<'a> Context<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            sites: Sites::of(module),
            scopes: OnceCell::new(),
            outline: OnceCell::new(),
            dependencies: OnceCell::new(),
            guards: OnceCell::new(),
            constructs: Constructs::default(),
            semantic_model: OnceCell::new(),
            scopes_by_name: OnceCell::new(),
            matches: RefCell::default(),
        }
    }

    pub fn scopes(&self) -> &Scopes<'a> {
        self.scopes.get_or_init(|| Scopes::of(self.module))
    }

    pub fn outline(&self) -> &Outline {
        (self.outline).get_or_init(|| Outline::of(&self.sites, self.scopes()))
    }

    pub fn dependencies(&self) -> &Dependencies<'a> {
        self.dependencies.get_or_init(|| Dependencies::of(self))
    }

    fn guards(&self) -> &Guards<'a> {
        self.guards.get_or_init(|| Guards::of(self))
    }

    pub fn semantic_model(&self) -> &SemanticModel<'a> {
        (self.semantic_model).get_or_init(|| SemanticModel::new(self.module))
    }

    /// The bindings of the variable that `name` means at `site`.
    pub fn bindings(&self, site: usize, name: &str) -> &[Binding<'a>] {
        let home = self.scopes().resolve(self.outline().scope(site), name);
        home.map_or(&[], |home| self.scopes().bindings(home, name))
    }

    /// Every scope that binds `name`. A checker's message gives a name without its scope.
    pub fn scopes_binding(&self, name: &str) -> &[ScopeId] {
        let by_name = self.scopes_by_name.get_or_init(|| {
            let mut by_name: BTreeMap<&str, Vec<ScopeId>> = BTreeMap::new();
            for (id, scope) in self.scopes().iter() {
                for &name in scope.symbols.keys() {
                    by_name.entry(name).or_default().push(id);
                }
            }
            by_name
        });
        by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn lines_of(&self, site: usize) -> String {
        let numbers = self.sites[site].start_line..=self.sites[site].end_line;
        let lines: Vec<&str> = numbers.map(|number| self.module.line(number)).collect();
        lines.join("\n")
    }

    /// Whether `pattern` matches the site, a header over it, or a site that these depend on.
    pub fn builds_on(&self, site: usize, pattern: &Regex) -> bool {
        let mut matches = self.matches.borrow_mut();
        let behind = matches.entry(pattern.to_string()).or_insert_with(|| {
            let sites = 0..self.sites.len();
            let matching = sites.filter(|&site| pattern.is_match(&self.lines_of(site)));
            self.dependencies().marked_behind(matching)
        });
        (behind.of(self.dependencies().surroundings(site)).next()).is_some()
    }

    pub fn spans(&self, site: usize, line: u32) -> bool {
        (self.sites[site].start_line..=self.sites[site].end_line).contains(&line)
    }

    /// Unlike `Sites::index_at`, this gives nothing for a line between sites.
    pub fn site_spanning(&self, line: u32) -> Option<usize> {
        (self.sites.index_at(line)).filter(|&site| self.spans(site, line))
    }

    /// `site` is the line that stands in the way of the proof, such as the one with an ignore comment.
    /// It need not be the disputed one.
    pub fn withheld(&self, reason: JudgeReason, site: usize) -> Withheld {
        Withheld::new(reason, self.sites[site].start_line)
    }

    pub fn sites_at(&self, lines: &[u32]) -> Vec<usize> {
        let sites = lines.iter().filter_map(|&line| self.sites.index_at(line));
        sites.collect()
    }

    pub fn calls(&self, site: usize) -> Vec<&'a ast::ExprCall> {
        let mut calls = Vec::new();
        self.sites[site].walk(|node| {
            if let AnyNodeRef::ExprCall(call) = node {
                calls.push(call);
            }
        });
        calls
    }

    pub fn calls_of(&self, site: usize, name: &str) -> Vec<&'a ast::ExprCall> {
        let mut calls = self.calls(site);
        calls.retain(|call| last_name(&call.func) == Some(name));
        calls
    }

    /// The function whose header is this site; for overloads, the implementation.
    pub fn function_at(&self, site: usize) -> Option<&'a ast::StmtFunctionDef> {
        (self.sites[site].nodes.iter().rev()).find_map(|node| match node {
            AnyNodeRef::StmtFunctionDef(function) => Some(*function),
            _ => None,
        })
    }

    /// Whether the site is the header of a function or a class.
    pub fn is_definition(&self, site: usize) -> bool {
        self.is_class(site) || self.function_at(site).is_some()
    }

    pub fn is_class(&self, site: usize) -> bool {
        matches!(self.sites[site].nodes[0], AnyNodeRef::StmtClassDef(_))
    }
}

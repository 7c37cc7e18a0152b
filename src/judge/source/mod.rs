//! A parsed program, with facts about its sites worked out when first asked for.

pub mod constructs;
pub mod dependencies;
pub mod graph;
mod guards;
mod inferred;
pub mod metrics;
pub mod outline;

use std::cell::OnceCell;

use ruff_python_ast::{self as ast, AnyNodeRef};

use crate::judge::source::constructs::Survey;
use crate::judge::source::dependencies::Dependencies;
use crate::judge::source::guards::Guards;
use crate::judge::source::outline::Outline;
use crate::model::withheld::{JudgeReason, Withheld};
use crate::syntax::{Module, Scopes, Sites, last_name};

pub struct Context<'a> {
    pub module: &'a Module,
    pub sites: Sites<'a>,
    scopes: OnceCell<Scopes<'a>>,
    outline: OnceCell<Outline>,
    dependencies: OnceCell<Dependencies<'a>>,
    guards: OnceCell<Guards<'a>>,
    survey: OnceCell<Survey>,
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
            survey: OnceCell::new(),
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

    pub fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(self.module))
    }

    pub fn lines_of(&self, site: usize) -> String {
        let numbers = self.sites[site].start_line..=self.sites[site].end_line;
        let lines: Vec<&str> = numbers.map(|number| self.module.line(number)).collect();
        lines.join("\n")
    }

    pub fn spans(&self, site: usize, line: u32) -> bool {
        (self.sites[site].start_line..=self.sites[site].end_line).contains(&line)
    }

    /// Unlike `Sites::index_at`, this gives nothing for a line between sites.
    pub fn site_spanning(&self, line: u32) -> Option<usize> {
        (self.sites.index_at(line)).filter(|&site| self.spans(site, line))
    }

    /// A reason whose obstacle is at `site`.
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

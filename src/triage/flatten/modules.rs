//! Loads modules as they are needed, and follows a name through imports to what it stands for.

use std::collections::HashMap;
use std::rc::Rc;

use ruff_python_ast::Stmt;
use ruff_text_size::{Ranged, TextRange};
use typed_arena::Arena;

use super::references::{Reference, References};
use super::{ReadModule, Start};
use crate::model::environment::PythonVersion;
use crate::syntax::imports::{imported_module, is_library_module, module_name};
use crate::syntax::view::View;
use crate::syntax::{
    Binding, BindingKind, Condition, Module, ScopeId, Scopes, SettingNames, Target,
};

/// The index of the module that holds the site.
pub const FIRST: usize = 0;
/// Their members are imported by name, which is how the reducer and the oracle know them.
const IMPORTED_BY_NAME: [&str; 3] = ["typing", "typing_extensions", "collections.abc"];

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    /// A top-level name of the loaded module with this index.
    Defined(usize, String),
    /// A module, and a name in it that is not copied.
    Imported(String, String),
    Module(String),
}

pub struct Loaded<'a> {
    pub path: String,
    pub view: View<'a>,
    pub scopes: Scopes<'a>,
    /// The top-level statements, with each `if` that checkers decide replaced by its live branch.
    pub statements: Vec<&'a Stmt>,
    pub references: References<'a>,
}

pub struct Modules<'a> {
    arena: &'a Arena<Module>,
    read: ReadModule<'a>,
    version: PythonVersion,
    pub loaded: Vec<Rc<Loaded<'a>>>,
    by_name: HashMap<String, Option<usize>>,
    /// The names that are being looked up, which ends a cycle of imports.
    following: Vec<(usize, String)>,
}

impl<'a> Modules<'a> {
    pub fn starting_at(
        arena: &'a Arena<Module>,
        start: &Start<'_>,
        read: ReadModule<'a>,
    ) -> Option<Self> {
        let mut modules = Self {
            arena,
            read,
            version: start.version,
            loaded: Vec::new(),
            by_name: HashMap::from([(module_name(start.path), Some(FIRST))]),
            following: Vec::new(),
        };
        modules.add(start.path, start.text, start.line)?;
        Some(modules)
    }

    /// What a reference in a module stands for, and how many of its parts name that. `None` for a
    /// local variable or a builtin.
    pub fn resolve(&mut self, index: usize, reference: &Reference<'_>) -> Option<(Symbol, usize)> {
        let parts: Vec<&str> = reference.parts.iter().map(|part| part.0).collect();
        let mut symbol = self.lookup(index, reference.scope, parts[0])?;
        let mut used = 1;
        while let (Symbol::Module(module), Some(part)) = (&symbol, parts.get(used)) {
            let inner = format!("{module}.{part}");
            // The folders of a namespace package have no file of their own.
            let leads_to_file = |modules: &mut Self| {
                let mut deeper = (used + 1..=parts.len()).map(|end| parts[used..end].join("."));
                deeper.any(|rest| modules.load(&format!("{module}.{rest}")).is_some())
            };
            symbol = if self.load(module).is_some() || IMPORTED_BY_NAME.contains(&&**module) {
                self.member(module, part)
            } else if IMPORTED_BY_NAME.contains(&&*inner) || leads_to_file(self) {
                Symbol::Module(inner)
            } else {
                break;
            };
            used += 1;
        }
        Some((symbol, used))
    }

    fn lookup(&mut self, index: usize, scope: ScopeId, name: &str) -> Option<Symbol> {
        let key = (index, name.to_owned());
        if self.following.contains(&key) {
            return None;
        }
        self.following.push(key);
        let symbol = self.follow(index, scope, name);
        self.following.pop();
        symbol
    }

    fn follow(&mut self, index: usize, scope: ScopeId, name: &str) -> Option<Symbol> {
        let loaded = Rc::clone(&self.loaded[index]);
        let Some(home) = loaded.scopes.resolve(scope, name) else {
            let stars = loaded.scopes[ScopeId::MODULE].star_imports.iter().rev();
            return stars.into_iter().find_map(|star| {
                let source = self.load(&imported_module(star, &loaded.path)?)?;
                self.lookup(source, ScopeId::MODULE, name)
            });
        };
        match loaded.live_bindings(home, name).next()?.kind {
            BindingKind::Import(alias) if alias.asname.is_some() => {
                Some(Symbol::Module(alias.name.to_string()))
            }
            BindingKind::Import(_) => Some(Symbol::Module(name.to_owned())),
            BindingKind::ImportFrom(statement, alias) => {
                Some(self.member(&imported_module(statement, &loaded.path)?, &alias.name))
            }
            _ => (home == ScopeId::MODULE).then(|| Symbol::Defined(index, name.to_owned())),
        }
    }

    fn member(&mut self, module: &str, name: &str) -> Symbol {
        let own = self.load(module);
        let own = own.and_then(|index| self.lookup(index, ScopeId::MODULE, name));
        own.unwrap_or_else(|| {
            let submodule = format!("{module}.{name}");
            if IMPORTED_BY_NAME.contains(&&*submodule) || self.load(&submodule).is_some() {
                Symbol::Module(submodule)
            } else {
                Symbol::Imported(module.to_owned(), name.to_owned())
            }
        })
    }

    fn load(&mut self, name: &str) -> Option<usize> {
        if let Some(&known) = self.by_name.get(name) {
            return known;
        }
        let source = (!is_library_module(name)).then(|| (self.read)(name));
        let index = (source.flatten()).and_then(|(path, text)| self.add(&path, &text, None));
        self.by_name.insert(name.to_owned(), index);
        index
    }

    fn add(&mut self, path: &str, text: &str, line: Option<u32>) -> Option<usize> {
        let module: &'a Module = self.arena.alloc(Module::parse(text).ok()?);
        let (view, scopes) = (View::new(module, line), Scopes::of(module));
        let mut statements = Vec::new();
        let decider = (Target::checking(self.version), SettingNames::of(module));
        add_live(module.body(), &view, &decider, &mut statements);
        self.loaded.push(Rc::new(Loaded {
            path: path.to_owned(),
            references: References::of(&view, &scopes),
            view,
            scopes,
            statements,
        }));
        Some(self.loaded.len() - 1)
    }
}

impl<'a> Loaded<'a> {
    /// The index in `statements` of the one that holds `range`. `None` in a dead branch.
    pub fn statement_at(&self, range: TextRange) -> Option<usize> {
        let after = (self.statements).partition_point(|it| it.start() <= range.start());
        (after.checked_sub(1)).filter(|&it| self.statements[it].range().contains(range.start()))
    }

    pub fn live_bindings(&self, scope: ScopeId, name: &str) -> impl Iterator<Item = &Binding<'a>> {
        let all = self.scopes.bindings(scope, name).iter();
        all.filter(|binding| self.statement_at(binding.range).is_some())
    }
}

fn add_live<'a>(
    block: &'a [Stmt],
    view: &View<'a>,
    decider: &(Target, SettingNames<'a>),
    statements: &mut Vec<&'a Stmt>,
) {
    for statement in block {
        let conditional = statement.as_if_stmt();
        let conditional = conditional.filter(|_| !view.overlaps_site(statement));
        let live = conditional.and_then(|it| {
            let clauses = it.elif_else_clauses.iter();
            let rest = clauses.map(|clause| (clause.test.as_ref(), &clause.body[..]));
            for (test, body) in [(Some(&*it.test), &it.body[..])].into_iter().chain(rest) {
                match test.map(|test| decider.0.decide(test, &|part| decider.1.setting(part))) {
                    None | Some(Condition::Always) => return Some(body),
                    Some(Condition::Never) => {}
                    Some(Condition::Varies | Condition::Dynamic) => return None,
                }
            }
            Some(&[])
        });
        match live {
            Some(body) => add_live(body, view, decider, statements),
            None => statements.push(statement),
        }
    }
}

//! The names that a stub declares for this Python and platform.

use ruff_python_ast::{self as ast, Expr, Stmt};
use rustc_hash::FxHashMap;

use crate::infer::classes::Member;
use crate::syntax::{Condition, SettingNames, Target};
use crate::toolchain::python::minor_version;

#[derive(Clone)]
pub enum Symbol<'a> {
    Class(&'a ast::StmtClassDef),
    Overloads(Vec<&'a ast::StmtFunctionDef>),
    Declared(&'a ast::StmtAnnAssign),
    Assigned(&'a Expr),
    Alias(&'a Expr),
    Module(&'a str),
    Imported(&'a ast::StmtImportFrom, &'a str),
    Evaluated(Member<'a>),
}

/// The body of a stub, or of a class in one.
#[derive(Default)]
pub struct SymbolTable<'a> {
    pub symbols: FxHashMap<&'a str, Symbol<'a>>,
    /// In source order.
    pub names: Vec<&'a str>,
    /// Those that are annotated variables.
    pub declared: Vec<&'a str>,
    pub stars: Vec<&'a ast::StmtImportFrom>,
    /// The modules that it imports without `as`, which `import *` does not pass on.
    pub private_modules: Vec<&'a str>,
}

impl<'a> SymbolTable<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let (mut table, mut elsewhere) = (Self::default(), Vec::new());
        table.read(body, &mut elsewhere);
        // Code may test for another platform or release, and use what exists only there.
        while let Some(body) = elsewhere.pop() {
            let mut other = Self::default();
            other.read(body, &mut elsewhere);
            for (name, symbol) in other.symbols {
                table.symbols.entry(name).or_insert(symbol);
            }
        }
        table
    }

    fn read(&mut self, body: &'a [Stmt], elsewhere: &mut Vec<&'a [Stmt]>) {
        let name_of = |target: &'a Expr| target.as_name_expr().map(|name| name.id.as_str());
        for statement in body {
            match statement {
                Stmt::ClassDef(class) => self.add(Some(&class.name), Symbol::Class(class)),
                Stmt::FunctionDef(function) => match self.symbols.get_mut(function.name.as_str()) {
                    Some(Symbol::Overloads(earlier)) => earlier.push(function),
                    _ => self.add(Some(&function.name), Symbol::Overloads(vec![function])),
                },
                Stmt::AnnAssign(item) => {
                    self.declared.extend(name_of(&item.target));
                    self.add(name_of(&item.target), Symbol::Declared(item));
                }
                Stmt::Assign(item) => {
                    for target in &item.targets {
                        self.add(name_of(target), Symbol::Assigned(&item.value));
                    }
                }
                Stmt::TypeAlias(item) => self.add(name_of(&item.name), Symbol::Alias(&item.value)),
                Stmt::Import(import) => {
                    for alias in &import.names {
                        let first = alias.name.split('.').next();
                        if let Some(name) = &alias.asname {
                            self.add(Some(name), Symbol::Module(&alias.name));
                        } else {
                            self.private_modules.extend(first);
                            self.add(first, Symbol::Module(first.unwrap_or_default()));
                        }
                    }
                }
                Stmt::ImportFrom(import) => {
                    for alias in &import.names {
                        let local = alias.asname.as_ref().unwrap_or(&alias.name);
                        match alias.name.as_str() {
                            "*" => self.stars.push(import),
                            name => self.add(Some(local), Symbol::Imported(import, name)),
                        }
                    }
                }
                Stmt::If(choice) => {
                    let later = choice.elif_else_clauses.iter();
                    let later = later.map(|clause| (clause.test.as_ref(), &clause.body[..]));
                    let mut is_taken = false;
                    for (test, body) in [(Some(&*choice.test), &choice.body[..])]
                        .into_iter()
                        .chain(later)
                    {
                        if !is_taken && test.is_none_or(holds_here) {
                            is_taken = true;
                            self.read(body, elsewhere);
                        } else {
                            elsewhere.push(body);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, name: Option<&'a str>, symbol: Symbol<'a>) {
        if let Some(name) = name
            && self.symbols.insert(name, symbol).is_none()
        {
            self.names.push(name);
        }
    }

    pub fn is_import(&self, name: &str) -> bool {
        matches!(
            self.symbols.get(name),
            Some(Symbol::Module(_) | Symbol::Imported(..))
        )
    }
}

/// Decides a stub's test of `sys.version_info` or `sys.platform`.
fn holds_here(test: &Expr) -> bool {
    let names = SettingNames::default();
    minor_version().parse().is_ok_and(|version| {
        Target::checking(version).decide(test, &|part| names.setting(part)) == Condition::Always
    })
}

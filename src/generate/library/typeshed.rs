//! Reads signatures, type variables and base classes from typeshed.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow};
use ruff_python_ast::{self as ast, Stmt};

use super::ty::{INT_LITERAL, Solution, Ty};
use crate::model::environment::PythonVersion;
use crate::syntax::imports::module_files;
use crate::syntax::{Condition, Module, SettingNames, Target, last_name, read_source};

/// The oldest Python that Pytifex embeds, so that a seed gives the same program under each.
const VERSION: PythonVersion = PythonVersion {
    major: 3,
    minor: 12,
};
/// These define what the others' signatures name.
const FOUNDATIONS: [&str; 4] = ["typing", "_typeshed", "_collections_abc", "builtins"];

/// The classes of all modules share one namespace, in which a later definition does not replace an earlier one.
#[derive(Default)]
pub struct Typeshed {
    pub classes: BTreeMap<String, Class>,
    /// By module and name, with their overloads.
    pub functions: BTreeMap<(String, String), Vec<Signature>>,
    /// Each type variable, as `MODULE.NAME`, with its bound or its constraints.
    pub variables: BTreeMap<String, Vec<Ty>>,
    /// The module that is being read.
    current: String,
}

pub struct Class {
    pub module: String,
    pub parameters: Vec<String>,
    bases: Vec<Ty>,
    pub methods: BTreeMap<String, Vec<Signature>>,
}

pub struct Signature {
    pub binding: Binding,
    /// The annotation of `self`.
    pub receiver: Option<Ty>,
    pub parameters: Vec<Parameter>,
    pub result: Ty,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    /// A function, or a method that is called on its class.
    Unbound,
    Instance,
    Property,
}

pub struct Parameter {
    pub name: String,
    pub kind: Kind,
    /// `None` if it cannot be read.
    pub ty: Option<Ty>,
    pub is_optional: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    PositionalOnly,
    Standard,
    KeywordOnly,
    Star,
    DoubleStar,
}

impl Typeshed {
    /// `folder` holds `stdlib`.
    pub fn read<'a>(folder: &Path, modules: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut names: Vec<&str> = FOUNDATIONS.into();
        names.extend(modules.filter(|it| !FOUNDATIONS.contains(it)));
        let mut parsed = Vec::new();
        for name in names {
            // Much of `operator` and `heapq` is declared in `_operator` and `_heapq`.
            let files = [name.to_owned(), format!("_{name}")]
                .into_iter()
                .flat_map(|it| module_files(&it));
            for path in files
                .map(|it| folder.join("stdlib").join(it))
                .filter(|it| it.is_file())
            {
                let module = read_source(&path).and_then(|text| Module::parse(&text));
                parsed.push((
                    name,
                    module.map_err(|error| anyhow!("{} {error:#}", path.display()))?,
                ));
            }
        }
        let mut typeshed = Self::default();
        for (name, module) in &parsed {
            (*name).clone_into(&mut typeshed.current);
            for statement in live(module, module.body()) {
                typeshed.add_variable(statement);
            }
        }
        for (name, module) in &parsed {
            (*name).clone_into(&mut typeshed.current);
            for statement in live(module, module.body()) {
                match statement {
                    Stmt::FunctionDef(function) => {
                        let signature = typeshed.signature(function, false);
                        let key = ((*name).to_owned(), function.name.to_string());
                        typeshed.functions.entry(key).or_default().extend(signature);
                    }
                    Stmt::ClassDef(class) => {
                        let read = typeshed.class(module, class);
                        typeshed
                            .classes
                            .entry(class.name.to_string())
                            .or_insert(read);
                    }
                    _ => {}
                }
            }
        }
        Ok(typeshed)
    }

    /// `ty`, and then its nominal supertypes, the nearest first.
    pub fn supertypes(&self, ty: &Ty) -> Vec<Ty> {
        let mut all = vec![ty.clone()];
        let mut next = 0;
        while let Some(current) = all.get(next).cloned() {
            next += 1;
            let Some((class, arguments)) = current
                .class()
                .and_then(|it| Some((self.classes.get(it.0)?, it.1)))
            else {
                continue;
            };
            let solution: Solution = class
                .parameters
                .iter()
                .cloned()
                .zip(arguments.iter().cloned())
                .collect();
            for base in class.bases.iter().map(|base| base.solved(&solution)) {
                if !all.contains(&base) {
                    all.push(base);
                }
            }
        }
        all
    }

    /// A type variable that the current module does not define is taken to be imported.
    fn ty(&self, annotation: &ast::Expr) -> Option<Ty> {
        let variable = |name: &str| {
            let modules = [self.current.as_str()].into_iter().chain(FOUNDATIONS);
            let mut names = modules.map(|module| format!("{module}.{name}"));
            // `_typeshed` has a type variable named `Self`, which the signatures here do not mean.
            names.find(|it| name != "Self" && self.variables.contains_key(it))
        };
        Ty::read(annotation, &variable)
    }

    fn add_variable(&mut self, statement: &Stmt) {
        let call = statement
            .as_assign_stmt()
            .and_then(|it| Some((last_name(it.targets.first()?)?, it.value.as_call_expr()?)));
        if let Some((name, call)) = call.filter(|(_, it)| last_name(&it.func) == Some("TypeVar")) {
            let bound = call.arguments.find_keyword("bound").map(|it| &it.value);
            let limits = call.arguments.args.iter().skip(1).chain(bound);
            // A limit that cannot be read has no values, which rules the variable out.
            let limits = limits
                .map(|it| self.ty(it).unwrap_or_else(|| Ty::named("Never")))
                .collect();
            self.variables
                .insert(format!("{}.{name}", self.current), limits);
        }
    }

    fn class(&self, module: &Module, class: &ast::StmtClassDef) -> Class {
        let bases = class.bases().iter().filter_map(|base| self.ty(base));
        let declares_order = |base: &Ty| matches!(base.class(), Some(("Generic" | "Protocol", _)));
        let (declared, bases): (Vec<Ty>, Vec<Ty>) = bases.partition(declares_order);
        let mut parameters: Vec<String> = Vec::new();
        for name in declared.iter().chain(&bases).flat_map(Ty::variables) {
            if !parameters.iter().any(|it| it == name) {
                parameters.push(name.to_owned());
            }
        }
        let mut methods: BTreeMap<String, Vec<Signature>> = BTreeMap::new();
        for method in live(module, &class.body)
            .into_iter()
            .filter_map(Stmt::as_function_def_stmt)
        {
            methods
                .entry(method.name.to_string())
                .or_default()
                .extend(self.signature(method, true));
        }
        Class {
            module: self.current.clone(),
            parameters,
            bases,
            methods,
        }
    }

    fn signature(&self, function: &ast::StmtFunctionDef, is_method: bool) -> Option<Signature> {
        let has = |name| {
            function
                .decorator_list
                .iter()
                .any(|it| last_name(&it.expression) == Some(name))
        };
        let listed = &function.parameters;
        let plain = |it: &ast::ParameterWithDefault, kind| {
            self.parameter(&it.parameter, kind, it.default.is_some())
        };
        let mut parameters: Vec<Parameter> = Vec::new();
        parameters.extend(
            listed
                .posonlyargs
                .iter()
                .map(|it| plain(it, Kind::PositionalOnly)),
        );
        parameters.extend(listed.args.iter().map(|it| plain(it, Kind::Standard)));
        parameters.extend(
            listed
                .vararg
                .iter()
                .map(|it| self.parameter(it, Kind::Star, true)),
        );
        parameters.extend(
            listed
                .kwonlyargs
                .iter()
                .map(|it| plain(it, Kind::KeywordOnly)),
        );
        parameters.extend(
            listed
                .kwarg
                .iter()
                .map(|it| self.parameter(it, Kind::DoubleStar, true)),
        );
        let has_receiver = is_method && !has("staticmethod") && !parameters.is_empty();
        let receiver = has_receiver.then(|| parameters.remove(0).ty).flatten();
        let binding = match () {
            () if has("property") => Binding::Property,
            () if !has_receiver || has("classmethod") || &function.name == "__new__" => {
                Binding::Unbound
            }
            () => Binding::Instance,
        };
        let result = self.ty(function.returns.as_ref()?)?;
        let result =
            result.rewritten(&|it| (*it == Ty::named(INT_LITERAL)).then(|| Ty::named("int")));
        (!has("deprecated") && !function.is_async).then_some(Signature {
            binding,
            receiver,
            parameters,
            result,
        })
    }

    fn parameter(&self, parameter: &ast::Parameter, kind: Kind, is_optional: bool) -> Parameter {
        let is_any = |ty: &Ty| *ty == Ty::named("Any");
        let ty = parameter.annotation().and_then(|it| self.ty(it));
        Parameter {
            name: parameter.name.to_string(),
            kind,
            ty: ty.map(|ty| ty.rewritten(&|it| is_any(it).then(|| Ty::named("object")))),
            is_optional,
        }
    }
}

/// The statements of `block`, with each test of the version replaced by the branch that holds.
fn live<'a>(module: &'a Module, block: &'a [Stmt]) -> Vec<&'a Stmt> {
    let (target, names) = (Target::checking(VERSION), SettingNames::of(module));
    let holds = |test| target.decide(test, &|part| names.setting(part)) == Condition::Always;
    let mut statements = Vec::new();
    let mut pending: Vec<&Stmt> = block.iter().rev().collect();
    while let Some(statement) = pending.pop() {
        match statement {
            Stmt::If(it) if holds(&it.test) => pending.extend(it.body.iter().rev()),
            Stmt::If(it) => {
                let taken = it
                    .elif_else_clauses
                    .iter()
                    .find(|it| it.test.as_ref().is_none_or(holds));
                pending.extend(taken.into_iter().flat_map(|it| it.body.iter().rev()));
            }
            _ => statements.push(statement),
        }
    }
    statements
}

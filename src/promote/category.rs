//! Chooses which of the benchmark's 18 categories a program belongs in.

use ruff_python_ast::{AnyNodeRef, Expr, ExprCall, Stmt, StmtClassDef};
use ruff_python_stdlib::builtins::is_python_builtin;

use super::snippet::{Snippet, imported_names};
use crate::syntax::{Module, last_name, walk};

/// The rarest feature first, since a program that has one is usually about it.
pub const CATEGORIES: [&str; 18] = [
    "imports",
    "external",
    "dynamic",
    "generators",
    "mro",
    "decorators",
    "lambdas",
    "exceptions",
    "kwargs",
    "classes",
    "dicts",
    "lists",
    "direct_calls",
    "returns",
    "builtins",
    "args",
    "functions",
    "assignments",
];

/// Modules that ordinary typed code imports. They do not put a program in the `external` category.
const TYPING_MODULES: [&str; 9] = [
    "__future__",
    "abc",
    "builtins",
    "collections",
    "dataclasses",
    "enum",
    "types",
    "typing",
    "typing_extensions",
];

const DECLARING_DECORATORS: [&str; 8] = [
    "abstractmethod",
    "classmethod",
    "final",
    "overload",
    "override",
    "property",
    "setter",
    "staticmethod",
];

pub fn of(snippet: &Snippet) -> &'static str {
    let mut found = vec!["assignments"];
    found.extend((!snippet.modules.is_empty()).then_some("imports"));
    let imported = imported_names(&snippet.source);
    let is_foreign = |name: &String| !TYPING_MODULES.contains(&name.as_str());
    found.extend(imported.iter().any(is_foreign).then_some("external"));
    if let Ok(module) = Module::parse(&snippet.source) {
        walk(module.tree(), |node| {
            found.extend(category_of_node(node, &module));
            // Subscripts are skipped, so that `Callable[[int], str]` does not count as a use of
            // lists.
            !matches!(node, AnyNodeRef::ExprSubscript(_))
        });
    }
    let rarest = CATEGORIES.into_iter().find(|name| found.contains(name));
    rarest.unwrap_or("assignments")
}

fn category_of_node(node: AnyNodeRef, module: &Module) -> Option<&'static str> {
    Some(match node {
        AnyNodeRef::ExprYield(_) | AnyNodeRef::ExprYieldFrom(_) | AnyNodeRef::ExprGenerator(_) => {
            "generators"
        }
        AnyNodeRef::StmtClassDef(class) if inherits(class, module) => "mro",
        AnyNodeRef::StmtClassDef(_) => "classes",
        AnyNodeRef::StmtFunctionDef(function) => {
            let mut names = (function.decorator_list.iter()).map(|it| last_name(&it.expression));
            if names.any(|name| !name.is_some_and(|name| DECLARING_DECORATORS.contains(&name))) {
                "decorators"
            } else if function.body.iter().any(Stmt::is_function_def_stmt) {
                "returns"
            } else if function.parameters.kwarg.is_some() {
                "kwargs"
            } else if function.parameters.is_empty() {
                "functions"
            } else {
                "args"
            }
        }
        AnyNodeRef::ExprLambda(_) => "lambdas",
        AnyNodeRef::StmtTry(_) | AnyNodeRef::StmtRaise(_) => "exceptions",
        AnyNodeRef::ExprDict(_) | AnyNodeRef::ExprDictComp(_) => "dicts",
        AnyNodeRef::ExprList(_) | AnyNodeRef::ExprListComp(_) => "lists",
        AnyNodeRef::ExprCall(call) => return category_of_call(call),
        _ => return None,
    })
}

fn category_of_call(call: &ExprCall) -> Option<&'static str> {
    match &*call.func {
        Expr::Call(_) => Some("direct_calls"),
        Expr::Name(name) => match name.id.as_str() {
            "eval" | "exec" | "compile" | "getattr" | "setattr" => Some("dynamic"),
            "print" | "TypeVar" => None,
            name if is_python_builtin(name, 13, false) => Some("builtins"),
            _ => (!call.arguments.keywords.is_empty()).then_some("kwargs"),
        },
        _ => None,
    }
}

/// Whether the class has a base that the program itself defines.
fn inherits(class: &StmtClassDef, module: &Module) -> bool {
    let mut classes = module.body().iter().filter_map(Stmt::as_class_def_stmt);
    classes.any(|own| (class.bases().iter()).any(|base| last_name(base) == Some(&own.name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rarest_feature_decides() {
        for (source, category) in [
            ("x = 1", "assignments"),
            (
                "from typing import Callable\nf: Callable[[int], int]",
                "assignments",
            ),
            ("import json\nx = [1]", "external"),
            ("def f(x): return len(x)", "builtins"),
            ("def f(x): return [x]", "lists"),
            ("class A:\n    @property\n    def f(self): ...", "classes"),
            ("class A: ...\nclass B(A): ...", "mro"),
            ("class A:\n    def f(self): yield", "generators"),
            ("@wrap\ndef f(): ...", "decorators"),
            ("f()()", "direct_calls"),
        ] {
            let source = source.to_owned();
            let modules = std::collections::BTreeMap::new();
            assert_eq!(of(&Snippet { source, modules }), category);
        }
    }
}

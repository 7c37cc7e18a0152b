//! Tests of the type model on plain values. Each gives a few lines of Python, and then a table in
//! which every line is a question, `=>`, and the expected answer.

mod annotations;
mod assignability;
mod calls;
mod classes;
mod limits;
mod properties;

use ruff_python_ast::Expr;

use crate::syntax::{Module, ScopeId};
use crate::types::annotations::reader::parse_quoted;
use crate::types::{
    Argument, ClassId, OperationResult, Place, SemanticModel, Symbol, Ternary, Type, constant,
};

const IMPORTS: &str = "
from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, InitVar, dataclass, field
from enum import Enum, Flag, auto, nonmember
from typing import *
from elsewhere import Imported
import sys
";

/// A Python file, and the model of its types.
struct File<'a> {
    model: SemanticModel<'a>,
}

fn parse(source: &str) -> Module {
    Module::parse(&format!("{IMPORTS}{source}")).unwrap()
}

/// Asks each question of `table` about `source`, and reports every answer that differs.
#[track_caller]
fn check(source: &str, table: &str, ask: impl Fn(&File<'_>, &str) -> String) {
    let module = parse(source);
    let file = File::new(&module);
    let rows = table.lines().map(str::trim).filter(|row| !row.is_empty());
    let wrong = rows.filter_map(|row| {
        let (question, expected) = row.split_once(" => ").unwrap();
        let answer = ask(&file, question.trim());
        (answer != expected).then(|| format!("{row}, but the answer is {answer}"))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// `A -> B`: whether `A` is assignable to `B`.
fn assignable(file: &File<'_>, question: &str) -> String {
    let (from, to) = question.split_once(" -> ").unwrap();
    format!(
        "{:?}",
        file.model.is_assignable(&file.ty(from), &file.ty(to))
    )
}

/// An expression: its type if it is valid, the rule that it breaks, or that neither is known.
fn evaluated(file: &File<'_>, question: &str) -> String {
    let result = file.evaluate(&parse_quoted(question).unwrap());
    match (result.answer, result.fault) {
        (Ternary::Yes, None) => file.model.show(&result.ty),
        (Ternary::No, Some((rule, _))) => format!("error: {rule}"),
        (Ternary::Unknown, None) => "unknown".to_owned(),
        other => panic!("an answer and a fault that disagree: {other:?}"),
    }
}

impl<'a> File<'a> {
    fn new(module: &'a Module) -> Self {
        Self {
            model: SemanticModel::new(module),
        }
    }

    fn top() -> Place {
        Place::of(ScopeId::MODULE)
    }

    fn ty(&self, annotation: &str) -> Type {
        (self.model).type_of(Self::top(), &parse_quoted(annotation).unwrap())
    }

    fn class(&self, name: &str) -> ClassId {
        match self.model.lookup(Self::top(), name) {
            Symbol::Class(class) => class,
            other => panic!("`{name}` is {other:?}"),
        }
    }

    /// Evaluates constants, classes, functions, attributes and calls. `a[T]` is a value of type `T`.
    fn evaluate(&self, expression: &Expr) -> OperationResult {
        let model = &self.model;
        let value = |expression| self.evaluate(expression).ty;
        OperationResult::valid(match expression {
            Expr::Subscript(typed) => model.type_of(Self::top(), &typed.slice),
            Expr::Attribute(part) => {
                return (self.evaluate(&part.value)).then(|it| model.attribute(it, &part.attr));
            }
            Expr::Call(call) => {
                let positional = call.arguments.args.iter().map(|each| match each {
                    Expr::Starred(starred) => Argument::Star(value(&starred.value)),
                    _ => Argument::Positional(value(each)),
                });
                let keywords = call.arguments.keywords.iter().map(|each| match &each.arg {
                    Some(name) => Argument::Keyword(name.as_str().into(), value(&each.value)),
                    None => Argument::DoubleStar(value(&each.value)),
                });
                let arguments: Vec<_> = positional.chain(keywords).collect();
                return (self.evaluate(&call.func)).then(|callee| model.call(callee, &arguments));
            }
            Expr::Dict(dict) => {
                let pairs = dict
                    .iter()
                    .map(|item| (item.key.as_ref().unwrap(), &item.value));
                Type::Display(pairs.map(|(key, item)| (value(key), value(item))).collect())
            }
            _ => match model.symbol(Self::top(), expression) {
                Symbol::Class(class) => Type::Class(class, None),
                Symbol::Function(home, name) => {
                    model.function_type(&model.function(home, name).unwrap())
                }
                _ => constant(expression).unwrap(),
            },
        })
    }
}

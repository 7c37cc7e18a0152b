//! Counts code that nobody writes, which some checkers let pass. A reduction may not add any: a
//! maintainer would take it for the cause of the fault, or for a reason to dismiss the report.

use std::collections::HashSet;

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt, TypeParam};
use ruff_text_size::Ranged;

use crate::syntax::view::{View, is_filler, items, span, union_members};
use crate::syntax::{has_decorator, last_name};

/// Special methods whose result `CPython` checks, with the class that it requires.
const REQUIRED_RESULTS: [(&str, &str); 10] = [
    ("__bool__", "bool"),
    ("__bytes__", "bytes"),
    ("__float__", "float"),
    ("__format__", "str"),
    ("__hash__", "int"),
    ("__index__", "int"),
    ("__int__", "int"),
    ("__len__", "int"),
    ("__repr__", "str"),
    ("__str__", "str"),
];

pub fn count(view: &View<'_>) -> usize {
    let is_odd = |node: &&AnyNodeRef<'_>| match **node {
        AnyNodeRef::ExprBinOp(it) if it.op.is_bit_or() => {
            let members = [union_members(&it.left), union_members(&it.right)].concat();
            let mut members = members.into_iter().map(|member| view.source(member));
            has_repeat(members.clone()) || members.any(|it| it == "object")
        }
        AnyNodeRef::TypeParamTypeVar(it) => {
            (it.bound.as_deref()).is_some_and(|bound| is_pointless_bound(view, bound))
        }
        AnyNodeRef::StmtFunctionDef(it) => {
            has_wrong_special_result(view, it)
                || has_unsolvable_type_variable(view, it)
                || has_pointless_receiver_type(view, it)
        }
        // What is left of `Switch.OFF` once the class is simplified away.
        AnyNodeRef::ExprAttribute(it) => {
            view.source(&*it.value) == "object" && !it.attr.starts_with("__")
        }
        // `case object(_)` is an error of its own, whatever was wrong with `case Point(_)`.
        AnyNodeRef::PatternMatchClass(it) => {
            view.source(&*it.cls) == "object" && !it.arguments.patterns.is_empty()
        }
        AnyNodeRef::StmtClassDef(it) => has_unused_type_variable(view, it),
        _ => false,
    };
    let blocks = view.blocks().into_iter();
    view.nodes.iter().filter(is_odd).count()
        + blocks
            .map(|block| repeated_overloads(view, block) + unfinished_functions(block))
            .sum::<usize>()
}

fn has_repeat<Item: Eq + std::hash::Hash>(mut all: impl Iterator<Item = Item>) -> bool {
    let mut seen = HashSet::new();
    all.any(|it| !seen.insert(it))
}

/// `T: (int, int)`, `T: object` or `T: None`.
fn is_pointless_bound(view: &View<'_>, bound: &Expr) -> bool {
    let mut choices = items(bound).iter().map(|it| view.source(it));
    has_repeat(choices.clone()) || choices.any(|it| it == "object") || bound.is_none_literal_expr()
}

/// `def size(self: object)`
fn has_pointless_receiver_type(view: &View<'_>, function: &ast::StmtFunctionDef) -> bool {
    let first = function.parameters.iter_non_variadic_params().next();
    let declared = first
        .filter(|it| it.name() == "self")
        .and_then(|it| it.annotation());
    declared.is_some_and(|it| view.source(it) == "object")
}

/// `def __bool__(self) -> None`, or `def __new__(cls) -> None`.
fn has_wrong_special_result(view: &View<'_>, function: &ast::StmtFunctionDef) -> bool {
    if &function.name == "__new__" {
        return function
            .returns
            .as_deref()
            .is_some_and(Expr::is_none_literal_expr);
    }
    let required = REQUIRED_RESULTS.iter().find(|it| function.name == *it.0);
    (required.zip(function.returns.as_deref()))
        .is_some_and(|((_, class), declared)| view.source(declared) != *class)
}

/// `def f[T]() -> T`, where no argument decides what `T` is.
fn has_unsolvable_type_variable(view: &View<'_>, function: &ast::StmtFunctionDef) -> bool {
    type_variables(function.type_params.as_deref())
        .any(|name| !is_mentioned(view, name, &*function.parameters))
}

/// `class A[T](TypedDict): ...`. Such a class is compared by its members, so `T` means nothing.
fn has_unused_type_variable(view: &View<'_>, class: &ast::StmtClassDef) -> bool {
    let is_structural = |base: &Expr| matches!(last_name(base), Some("TypedDict" | "Protocol"));
    class.bases().iter().any(is_structural)
        && type_variables(class.type_params.as_deref())
            .any(|name| !is_mentioned(view, name, span(&class.body)))
}

fn type_variables(parameters: Option<&ast::TypeParams>) -> impl Iterator<Item = &str> {
    let all = parameters.into_iter().flat_map(|it| it.iter());
    all.filter_map(TypeParam::as_type_var)
        .map(|it| it.name.as_str())
}

fn is_mentioned(view: &View<'_>, name: &str, within: impl Ranged) -> bool {
    (view.mentions.iter()).any(|it| it.0 == name && within.range().contains_range(it.1))
}

fn functions(block: &[Stmt]) -> impl Iterator<Item = &ast::StmtFunctionDef> {
    block.iter().filter_map(Stmt::as_function_def_stmt)
}

/// 1 if two overloads of a function have the same parameters.
fn repeated_overloads(view: &View<'_>, block: &[Stmt]) -> usize {
    let overloads = functions(block).filter(|it| has_decorator(&it.decorator_list, &["overload"]));
    has_repeat(overloads.map(|it| (it.name.as_str(), view.source(&*it.parameters)))).into()
}

/// `def f() -> int | None: ...`, which only some checkers report.
fn unfinished_functions(block: &[Stmt]) -> usize {
    let is_unfinished = |function: &&ast::StmtFunctionDef| {
        let members = function.returns.as_deref().map(union_members);
        let is_optional = members
            .is_some_and(|all| all.len() > 1 && all.iter().any(|it| it.is_none_literal_expr()));
        is_optional && function.decorator_list.is_empty() && function.body.iter().all(is_filler)
    };
    functions(block).filter(is_unfinished).count()
}

#[cfg(test)]
mod tests {
    use super::{View, count};
    use crate::syntax::Module;

    #[test]
    fn each_oddity_counts_and_its_ordinary_form_does_not() {
        let overloads =
            |second| format!("@overload\ndef f(x: int): ...\n@overload\ndef f(x: {second}): ...\n");
        for (odd, ordinary) in [
            ("x: int | int", "x: int | str"),
            ("class A[T: (int, int)]: ...", "class A[T: (int, str)]: ..."),
            ("x: object | str", "x: int | str"),
            ("class A[T: object]: ...", "class A[T: int]: ..."),
            ("class A[T: None]: ...", "class A[T: int | None]: ..."),
            (
                "def __bool__(self) -> None: ...",
                "def __bool__(self) -> bool: ...",
            ),
            ("def f[T](x: int) -> T: ...", "def f[T](x: 'T') -> T: ..."),
            (
                "class A[T](TypedDict): ...",
                "class A[T](TypedDict):\n  x: T",
            ),
            ("def f() -> int | None: ...", "def f() -> None: ..."),
            (
                "def __new__(cls) -> None: ...",
                "def __new__(cls) -> Self: ...",
            ),
            ("def size(self: object): ...", "def size(self: A): ..."),
            (
                "match x:\n  case object(_): ...",
                "match x:\n  case object(): ...",
            ),
            ("object.OFF", "object.__new__"),
            (&overloads("int"), &overloads("str")),
        ] {
            let of = |text| count(&View::new(&Module::parse(text).unwrap(), None));
            assert_eq!((of(odd), of(ordinary)), (1, 0), "{odd}");
        }
    }
}
